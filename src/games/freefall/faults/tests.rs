//! Wrong transcripts get the right codes, and the codes fit the shipped suite.

use std::collections::BTreeSet;

use super::{Action, Edge, Fault, Outcome};
use crate::engine::examine::{Examination, Printout};
use crate::engine::referee::Charge;
use crate::engine::{Source, transcript};
use crate::games::freefall::rules::Freefall;
use crate::games::freefall::{GAME, mistakes};
use crate::judge::PredictedFailure;
use crate::testing::shipped;

/// Examines a program that prints each script's right transcript as `edit` leaves it.
fn examine(script: &str, edit: impl Fn(&str) -> String) -> Examination {
    let source = |script: &str| Source { script: script.into(), ..Source::default() };
    let run = |script: &str| edit(&transcript::<Freefall>(&source(script)).unwrap());
    let (recording, output) = ((GAME.read)(&source(script)).unwrap(), run(script));
    let printout = Printout {
        output: output.as_bytes(),
        is_same: &|one, other| one == other,
        was_cut_off: false,
        answer: None,
    };
    let examiner = recording.examiner().unwrap();
    let answer = examiner.examine(printout).question.map(|question| run(&question));
    examiner.examine(Printout { answer: answer.as_deref().map(str::as_bytes), ..printout })
}

fn faults(found: &Examination) -> Vec<(usize, Fault)> {
    found
        .findings
        .iter()
        .map(|found| (found.violation.step, *found.violation.fault.kind().unwrap()))
        .collect()
}

/// The prompts, and then these of the transcript's boards.
fn with_boards(text: &str, chosen: impl Fn(usize) -> Vec<usize>) -> String {
    let (prompts, rest) = text.split_once('\n').unwrap();
    let boards: Vec<&str> = rest.split_inclusive("P\n").collect();
    format!("{prompts}\n{}", chosen(boards.len()).into_iter().map(|board| boards[board]).collect::<String>())
}

type Edit = fn(&str) -> String;

const WALK: &str = "2  4 2 2 1  9 8 1 1  1 1  1 0  2  3";

#[test]
fn a_fault_in_the_form_of_the_output_leaves_the_rest_to_be_judged() {
    let edits: [(Fault, Edit); 6] = [
        (Fault::WrongPrompt, |text| text.replace("stone?", "stones?")),
        (Fault::ExtraText, |text| text.replace("P\n", "P\nNext command:\n")),
        (Fault::WrongLayout, |text| text.replace("0 0 \n", "0 0\n")),
        (Fault::MapCutShort, |text| text.replace("0 \n", "\n")),
        (Fault::NoFirstBoard, |text| with_boards(text, |boards| (1..boards).collect())),
        (Fault::ExtraBoard { action: Action::Place }, |text| {
            with_boards(text, |boards| [0].into_iter().chain(0..boards).collect())
        }),
    ];
    for (fault, edit) in edits {
        let found = examine(WALK, edit);
        assert_eq!((faults(&found), found.holds_the_rest, found.ran_on), (vec![(0, fault)], true, false));
    }
}

#[test]
fn a_missing_board_is_blamed_on_the_step_that_the_game_ignores() {
    let found = examine("1  4 2 2 1  1 0  2  3", |text| {
        with_boards(text, |boards| (0..boards).filter(|&board| board != 1).collect())
    });
    assert_eq!(faults(&found), [(1, Fault::NoBoard { action: Action::IgnoredMove })]);
    assert!(found.holds_the_rest);
}

#[test]
fn a_board_after_the_input_ends_is_no_fault_of_the_last_step() {
    let found = examine(WALK, |text| with_boards(text, |boards| (0..boards).chain([boards - 1]).collect()));
    assert_eq!((faults(&found), found.ran_on), (vec![], true));
}

#[test]
fn the_end_of_the_game_is_judged_apart_from_its_board() {
    let (win, result) = ("1  4 7 1 1  2", Outcome::Win);
    let ending = |words: &'static str| faults(&examine(win, |text| text.replace("Game Won!\n", words)));
    assert_eq!(ending(""), [(1, Fault::NotAnnounced { result })]);
    assert_eq!(ending("You win\n"), [(1, Fault::WrongMessage { result })]);
    assert_eq!(ending("Game Won!\nBye\n"), [(1, Fault::PlayedOn { result })]);
}

#[test]
fn known_mistakes_show_their_own_faults_and_are_charged_to_behaviours_of_the_suite() {
    let suite = shipped("freefall");
    let parts = suite.cases.iter().flat_map(|case| &case.worth.parts);
    let behaviours: BTreeSet<&String> = parts.map(|part| &part.behaviour).collect();
    let shown_by = |name: &str| {
        let mistake = mistakes::ALL.iter().find(|mistake| mistake.name == name).unwrap();
        let cases = suite.cases.iter().filter(|case| case.group() == mistake.topic);
        let mut shown = Vec::<Fault>::new();
        for departure in cases.filter_map(|case| case.mistake_probe()?.predict(mistake)) {
            let PredictedFailure::Shows(found) = departure else { panic!("{name} is not classified") };
            for violation in found.findings.iter().map(|finding| &finding.violation) {
                if let Charge::Behaviours(names) = &violation.charge {
                    assert!(names.iter().all(|name| behaviours.contains(name)), "{names:?}");
                }
                shown.extend(violation.fault.kind::<Fault>());
            }
        }
        shown.dedup();
        shown
    };
    mistakes::ALL.iter().for_each(|mistake| _ = shown_by(mistake.name));
    for (name, fault) in [
        ("overhang-not-checked", Fault::UnfitLinePlaced { edge: Edge::Right }),
        ("last-column-refused", Fault::EdgeLineMissing { edge: Edge::Right }),
        ("no-left-edge", Fault::StuckAtEdge { edge: Edge::Left }),
        ("stuck-in-last-column", Fault::StuckAtEdge { edge: Edge::Right }),
        ("laser-destroys-four", Fault::ShotTooMany),
        ("laser-counts-gaps", Fault::ShotStoppedAtGap),
        ("top-row-not-emptied", Fault::TopRowKept),
        ("loses-on-arrival", Fault::EarlyLoss),
        ("no-board-before-win", Fault::MessageBeforeBoard { result: Outcome::Win }),
        ("blast-includes-circle", Fault::BlastIncludesCircle),
        ("marcher-loses-collision", Fault::WrongCollision),
    ] {
        assert_eq!(shown_by(name), [fault], "{name}");
    }
}
