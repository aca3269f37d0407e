//! The referee against simulated pages: correct ones in many looks, and one for each fault.

mod game;
mod page;
mod rules;

use super::behaviours::{self, *};
use super::trials::examine;
use crate::engine::referee::page::Finding;
use crate::engine::referee::{Charge, RefereeResult};
use game::{Bug, Entry, Habits};
use page::{Backdrop, Look, Preview, SimulatedPage};

const HABITS: Habits = Habits {
    columns: 10,
    rows: 20,
    frames_per_row: 30,
    keys: ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "1"],
    busy_frames: 0,
    deaf_frames: 0,
    waits_for_space: false,
    entry: Entry::Middle,
    has_mountains: false,
    cascades: false,
    bug: None,
};
const LOOK: Look = Look {
    cell: [12.0; 2],
    margin: 0,
    backdrop: Backdrop::Plain,
    has_grid_lines: false,
    gutter: 0.0,
    is_textured: false,
    is_hollow: false,
    stores_faintly: false,
    has_ghost: false,
    falls_smoothly: false,
    shakes: false,
    preview: Preview::None,
    has_level_buttons: false,
};

/// The core behaviours that are wrong and that go to a person, and the bonus behaviours that are earned.
#[derive(Debug, Default, PartialEq)]
struct Marked {
    wrong: Vec<&'static str>,
    for_a_person: Vec<&'static str>,
    bonus: Vec<&'static str>,
}

fn mark(habits: Habits, look: Look, seed: u64) -> Marked {
    let (findings, mut marked) = (examine(&mut SimulatedPage::new(habits, look), seed), Marked::default());
    for behaviour in behaviours::all() {
        match (findings.ruling(behaviour).finding, BONUS.contains(&behaviour)) {
            (Finding::Judged(RefereeResult::Pass), true) => marked.bonus.push(behaviour),
            (Finding::Judged(RefereeResult::Violations(found)), false)
                if found.first.charge != Charge::Nothing =>
            {
                marked.wrong.push(behaviour);
            }
            (Finding::NeedsReview(why), false) => {
                eprintln!("{behaviour}: {}", why.fault);
                marked.for_a_person.push(behaviour);
            }
            _ => {}
        }
    }
    marked
}

/// A page with every extra, and most of what makes one hard to read.
fn showy() -> (Habits, Look) {
    let keys = ["a", "d", "w", "s", "e"];
    let habits =
        Habits { keys, busy_frames: 9, waits_for_space: true, has_mountains: true, cascades: true, ..HABITS };
    let look = Look {
        cell: [17.5; 2],
        margin: 11,
        backdrop: Backdrop::Gradient,
        has_grid_lines: true,
        gutter: 1.0,
        ..LOOK
    };
    (
        habits,
        Look { has_ghost: true, shakes: true, preview: Preview::Beside, has_level_buttons: true, ..look },
    )
}

fn correct_pages() -> Vec<(&'static str, Habits, Look)> {
    let mountains = Habits { has_mountains: true, ..HABITS };
    let smooth = Look { falls_smoothly: true, cell: [20.0; 2], ..LOOK };
    vec![
        ("plain", HABITS, LOOK),
        ("showy", showy().0, showy().1),
        (
            "smooth",
            Habits { busy_frames: 12, entry: Entry::FromAbove, ..HABITS },
            Look { gutter: 2.0, ..smooth },
        ),
        ("smooth ghost", mountains, Look { has_ghost: true, backdrop: Backdrop::Chequers, ..smooth }),
        ("picture", HABITS, Look { backdrop: Backdrop::Picture, is_textured: true, ..smooth }),
        ("mountains on a picture", mountains, Look { backdrop: Backdrop::Picture, cell: [21.0; 2], ..LOOK }),
        ("stretched", Habits { columns: 12, rows: 16, ..HABITS }, Look { cell: [25.0, 18.75], ..LOOK }),
        ("small", Habits { columns: 8, rows: 12, ..HABITS }, Look { margin: 20, ..LOOK }),
        ("wide", Habits { columns: 20, rows: 24, ..HABITS }, LOOK),
        ("quick", Habits { frames_per_row: 8, busy_frames: 10, ..HABITS }, LOOK),
        ("slow", Habits { frames_per_row: 120, entry: Entry::FromAbove, ..HABITS }, LOOK),
        ("misses keys", Habits { deaf_frames: 12, busy_frames: 6, ..HABITS }, LOOK),
        ("sluggish", Habits { busy_frames: 45, frames_per_row: 60, ..HABITS }, LOOK),
        ("corner", Habits { entry: Entry::LeftCorner, ..mountains }, LOOK),
        ("any column", Habits { entry: Entry::AnyColumn, ..HABITS }, Look { margin: 30, ..LOOK }),
        ("faint", HABITS, Look { stores_faintly: true, ..LOOK }),
        ("hollow", HABITS, Look { is_hollow: true, cell: [24.0; 2], ..LOOK }),
        ("preview on the board", HABITS, Look { preview: Preview::OnTheBoard, cell: [20.0; 2], ..LOOK }),
    ]
}

fn extras(habits: &Habits, look: &Look) -> Vec<&'static str> {
    let has = [habits.has_mountains, habits.has_mountains, look.has_level_buttons, look.has_level_buttons];
    let has = has.into_iter().chain([look.shakes, look.preview != Preview::None]);
    BONUS.iter().zip(has).filter(|(_, has)| *has).map(|(name, _)| *name).collect()
}

/// Each bug, what it costs, and what it keeps from being tried.
fn bugs() -> Vec<(Bug, &'static [&'static str], Vec<&'static str>)> {
    let no_second_piece = [&OBJECTS[1..], OVERLAP, &[TURN_AT_WALL], SCORE, GAME_OVER].concat();
    vec![
        (
            Bug::NoGravity,
            &[FALLS, PLAYABLE, STEADY, SUSPENDS, RESTORES],
            vec![BLOCKED_MOVE, BLOCKED_TURN, TURN_AT_WALL],
        ),
        (Bug::TooFast, &[PLAYABLE], vec![]),
        (Bug::TooSlow, &[PLAYABLE], vec![]),
        (Bug::Accelerates, &[STEADY], vec![]),
        (Bug::UpTurns, &[SUSPENDS, RESTORES], vec![]),
        (Bug::DownNeverRestores, &[RESTORES], vec![]),
        (Bug::DownAlwaysDrops, &[RESTORES], vec![]),
        (Bug::SoftDrop, &[DROPS], vec![]),
        (Bug::NoSecondPiece, &[LANDS], no_second_piece),
        (Bug::OnlySquares, &[SEVERAL_SHAPES, SEVEN_SHAPES, RANDOM_PIECES], vec![BLOCKED_TURN, TURN_AT_WALL]),
        (Bug::NoLongPiece, &[SEVEN_SHAPES], vec![]),
        (Bug::FixedOrder, &[RANDOM_PIECES], vec![]),
        (Bug::PiecesVanish, &[STORES], [&OVERLAP[1..], SCORE, GAME_OVER].concat()),
        (Bug::DropIgnoresBlocks, &[RESTS_ON_BLOCKS], vec![]),
        (Bug::MovesIgnoreBlocks, &[BLOCKED_MOVE], vec![]),
        (Bug::TurnsIgnoreBlocks, &[BLOCKED_TURN], vec![]),
        (Bug::NoLeftWall, &[LEFT_WALL], vec![]),
        (Bug::RightWallOneOut, &[RIGHT_WALL], vec![]),
        (Bug::RightWallOneIn, &[], SCORE.into()),
        (Bug::TurnsIgnoreWalls, &[TURN_AT_WALL], vec![]),
        (Bug::NeverClears, SCORE, vec![]),
        (Bug::ClearsOneRow, &[MANY_ROWS], vec![]),
        (Bug::NothingFalls, &[SETTLES], vec![]),
        (Bug::ScoreStays, &[SCORES, COUNTS_ROWS], vec![]),
        (Bug::ScoresTens, &[COUNTS_ROWS], vec![]),
        (Bug::Freezes, &[TOPS_OUT, NEW_GAME, SCORE_RESETS], vec![]),
        (Bug::HangsAtTheTop, &[TOPS_OUT, NEW_GAME, SCORE_RESETS], vec![]),
        (Bug::EndsHalfway, &[NOT_TOO_SOON], vec![]),
        (Bug::KeepsScore, &[SCORE_RESETS], vec![]),
        (Bug::SizeFixed, SIZE, vec![]),
        (Bug::OnlyGrows, &[SMALLER], vec![]),
    ]
}

/// Returns a line for each page that is not marked as it should be.
fn misjudged_correct(names: impl Fn(&str) -> bool, seed: u64) -> Vec<String> {
    let check = |(name, habits, look): (&str, Habits, Look)| {
        let marked = mark(habits, look, seed);
        (marked != Marked { bonus: extras(&habits, &look), ..Marked::default() })
            .then(|| format!("{name}, seed {seed}: {marked:?}"))
    };
    correct_pages().into_iter().filter(|(name, ..)| names(name)).filter_map(check).collect()
}

fn misjudged_bugs(chosen: impl Fn(Bug) -> bool, (habits, look): (Habits, Look), seed: u64) -> Vec<String> {
    let check = |(bug, wrong, untried): (Bug, &[&str], Vec<&str>)| {
        let marked = mark(Habits { bug: Some(bug), ..habits }, look, seed);
        let is_right =
            marked.wrong == wrong && marked.for_a_person.iter().all(|behaviour| untried.contains(behaviour));
        (!is_right).then(|| format!("{bug:?}, seed {seed}: {marked:?}"))
    };
    bugs().into_iter().filter(|(bug, ..)| chosen(*bug)).filter_map(check).collect()
}

#[test]
fn a_correct_page_earns_the_core_and_just_the_extras_that_it_has() {
    assert_eq!(misjudged_correct(|name| ["plain", "showy"].contains(&name), 0), [""; 0]);
}

#[test]
fn a_bug_costs_only_its_own_behaviours() {
    let chosen =
        |bug| [Bug::UpTurns, Bug::TurnsIgnoreBlocks, Bug::NeverClears, Bug::HangsAtTheTop].contains(&bug);
    assert_eq!(misjudged_bugs(chosen, (HABITS, LOOK), 0), [""; 0]);
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn every_look_of_a_correct_page_is_read() {
    assert_eq!(misjudged_correct(|_| true, 1), [""; 0]);
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn every_bug_costs_only_its_own_behaviours() {
    assert_eq!(misjudged_bugs(|_| true, (HABITS, LOOK), 1), [""; 0]);
}

#[test]
fn a_page_with_no_piece_in_sight_goes_to_a_person() {
    let marked = mark(HABITS, Look { gutter: 6.0, ..LOOK }, 0);
    assert_eq!(marked, Marked { for_a_person: CORE.concat(), ..Marked::default() });
}
