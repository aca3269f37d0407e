//! Scripts, transcripts and frames.

use proptest::prelude::*;

use super::super::rules::Ducks;
use super::super::script;
use super::{events, play, setups, states};
use crate::engine::{Game, Place, Script, Source, transcript};
use crate::testing::seeded;

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_script_reads_back_from_both_ways_of_writing_it(setup in setups(), events in events()) {
        let mut recorded = String::new();
        script::write_setup(&setup, &mut recorded);
        script::write_events(&events, &mut recorded);
        for text in [recorded, Script::<Ducks>::new(setup.clone(), events.clone()).canonical(0)] {
            let read = script::read(&text).unwrap();
            prop_assert_eq!((&read.setup, &read.events), (&setup, &events));
        }
    }

    #[test]
    fn a_printed_step_reads_back_as_its_frame_whatever_follows(state in states(), next in states()) {
        let mut printed = String::new();
        [&state, &next].into_iter().for_each(|state| Ducks::print(state, &mut printed));
        let frame = Ducks::frame(&state);
        prop_assert!(frame.board.iter().chain(&frame.notes).all(|text| text.len() < 32));
        prop_assert_eq!(Ducks::read_frame(&printed.lines().collect::<Vec<_>>()), Some(frame));
    }

    #[test]
    fn any_text_is_a_script_or_an_error_on_one_of_its_lines(
        text in "((wall|duck flying|duck|tick|remove|drag|draw-blocks|#|é)( (-?[0-9]{1,3}|[0-9]{11}|1e308|NaN|red)){0,4}\n){0,4}"
    ) {
        match transcript::<Ducks>(&Source::new(&text)) {
            Ok(printed) => prop_assert!(printed.starts_with("duck ") && !printed.contains("NaN")),
            Err(error) => prop_assert!((1..=text.lines().count()).any(|line| error.place == Place::Script { line }), "{error}"),
        }
    }
}

#[test]
fn a_malformed_script_names_its_line_and_cause() {
    for (script, line, cause) in [
        ("tick\n\ntock", 3, "did you mean `tick`?"),
        ("wall 3 10 10", 1, "expected a colour"),
        ("wall 3 10 10 bleu", 1, "did you mean `blue`?"),
        ("wall -1 10 10 red", 1, "how many blocks, a number from 0 to 200, found `-1`"),
        ("wall 1 10 569.5 red", 1, "y in whole pixels"),
        ("wall 10 600 301 red", 1, "reaches down to 601, but the ground is at 600"),
        (&"wall 70 0 -2000 red\n".repeat(3), 3, "200 blocks at most"),
        ("tick\nwall 1 0 0 red", 2, "before the first event"),
        ("duck waiting\nduck waiting", 2, "already a `duck` line"),
        ("duck", 1, "expected `waiting`, `dragging` or `flying`"),
        ("duck flyng 1 2 3 4", 1, "did you mean `flying`?"),
        ("duck flying 1 2 3", 1, "expected dy"),
        ("duck flying NaN 2 3 4", 1, "found `NaN`"),
        ("duck flying 1 2 inf 4", 1, "found `inf`"),
        ("duck dragging 1 -infinity", 1, "found `-infinity`"),
        ("remove 1e300 0", 1, "from -2000 to 2000, found `1e300`"),
        ("remove 20,5 20", 1, "found `20,5`"),
        ("drag 2001 0", 1, "from -2000 to 2000"),
        ("drag 1 2 3", 1, "expected the end of the line"),
        ("drop 0", 1, "a repeat count"),
        (&format!("{}draw-game", "tick 10000\n".repeat(100)), 101, "1000000 events at most"),
    ] {
        let error = transcript::<Ducks>(&Source::new(script)).unwrap_err();
        assert!(error.place == Place::Script { line } && error.cause.contains(cause), "{script:?}: {error}");
    }
}

#[test]
fn a_transcript_folds_solid_columns_and_has_no_negative_zero() {
    let script = "wall 1 90 60 red\nwall 1 30 61 Red\nwall 2 30 0 red\nwall 1 90 0 blue\nwall 1 90 30 red\n\
                  duck flying 0.126 -0.001 -0 5";
    assert_eq!(
        transcript::<Ducks>(&Source::new(script)).unwrap(),
        "duck flying 0.13 0.00 0.00 5.00\nblocks 6\n\
         wall 2 30 0 red\nwall 1 30 61 red\nwall 1 90 0 blue\nwall 2 90 30 red\n"
    );
}

#[test]
fn a_frame_has_each_block_in_the_cell_of_its_middle() {
    let frame =
        Ducks::frame(&play("wall 2 14 15 red\nwall 1 770 570 blue\nwall 1 -90 0 red\nduck dragging 95 40"));
    let rows = [0, 1, 2, 19].map(|row| frame.board[row].trim_end_matches('.'));
    assert_eq!(rows, ["", "r..@", "r", &format!("{}b", ".".repeat(26))]);
    let notes = ["duck dragging", "@ at 95.00, 40.00", "4 blocks", "1 red from -90, 0"];
    assert_eq!(frame.notes[..4], notes);
}

#[test]
fn a_step_that_makes_no_sense_has_no_frame() {
    for printed in [
        "",
        "duck waiting",
        "duck flying NaN 0 0 0\nblocks 0",
        "duck dragging 1e300 0\nblocks 0",
        "duck waiting\nblocks 2\nwall 1 0 0 red\nduck waiting",
        "duck waiting\nblocks 2\nwall 3 0 0 red",
        "duck waiting\nblocks 1\nwall 1 0 2147483647 red",
        "duck waiting\nblocks 999999999999\nwall 999999999999 0 0 red",
    ] {
        assert_eq!(Ducks::read_frame(&printed.lines().collect::<Vec<_>>()), None, "{printed}");
    }
}
