//! Invariants of the rules as seeded properties, and the script's errors.

use proptest::prelude::*;

use super::rules::Freefall;
use super::rules::*;
use crate::engine::{AnyGame, Place, Script, Source, transcript};
use crate::games::tests::assert_frame_reads_back;
use crate::testing::seeded;

fn lines() -> impl Strategy<Value = Vec<Line>> {
    let row = prop_oneof![8 => 0..13, 2 => -6..16, 1 => -152..-148];
    let value = prop_oneof![3 => Just(1u8), 2 => Just(2u8), 1 => 3..=9u8];
    let line = (row, -1..15, 1..9, value).prop_map(|(row, column, length, value)| Line {
        row,
        column,
        length,
        block: Block(value),
    });
    prop::collection::vec(line, 1..25)
}

fn commands() -> impl Strategy<Value = Vec<Command>> {
    let command = prop_oneof![
        4 => (-2..=2).prop_map(Command::Move),
        3 => Just(Command::Fire),
        3 => Just(Command::Shift),
        1 => Just(Command::Flip),
        1 => (0..=5).prop_map(Command::Storm),
    ];
    prop::collection::vec(command, 0..20)
}

/// A game in progress, with its flip and storm still to come.
fn states() -> impl Strategy<Value = State> {
    (lines(), commands()).prop_map(|(lines, commands)| {
        let mut state = State::with_lines(&lines);
        commands.into_iter().for_each(|command| state.obey(command));
        State { flip_used: false, storm_used: false, result: None, ..state }
    })
}

fn after(state: &State, command: Command) -> State {
    let mut state = state.clone();
    state.obey(command);
    state
}

fn blocks(map: &Map) -> Vec<Block> {
    let mut blocks: Vec<_> = map.as_flattened().iter().copied().filter(|&block| block != EMPTY).collect();
    blocks.sort();
    blocks
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_storm_keeps_the_blocks_and_leaves_no_gap_downwind(state in states(), direction in 1..=4) {
        let blown = after(&state, Command::Storm(direction));
        prop_assert_eq!(blocks(&blown.map), blocks(&state.map));
        let wind = wind(direction).unwrap();
        for (row, column) in squares().filter(|&(row, column)| blown.map[row][column] != EMPTY) {
            if let (Some(row), Some(column)) = (neighbour(row, wind.down), neighbour(column, wind.right)) {
                prop_assert_ne!(blown.map[row][column], EMPTY);
            }
        }
    }

    #[test]
    fn a_sideways_storm_keeps_the_order_of_each_row(state in states(), left in any::<bool>()) {
        let blown = after(&state, Command::Storm(if left { 1 } else { 4 }));
        for (old, new) in state.map.iter().zip(&blown.map) {
            prop_assert!(old.iter().filter(|&&block| block != EMPTY).eq(new.iter().filter(|&&block| block != EMPTY)));
        }
    }

    #[test]
    fn only_the_first_storm_and_flip_count(state in states(), first in 0..=5, second in 1..=4) {
        let blown = after(&state, Command::Storm(first));
        prop_assert_eq!(&after(&blown, Command::Storm(second)), &blown);
        let flipped = after(&state, Command::Flip);
        prop_assert!(flipped.map.iter().eq(state.map.iter().rev()));
        prop_assert_eq!(&after(&flipped, Command::Flip), &flipped);
    }

    #[test]
    fn only_a_shift_touches_the_sky_and_only_a_move_the_player(state in states(), commands in commands()) {
        for command in commands {
            let next = after(&state, command);
            prop_assert!(command == Command::Shift || next.sky == state.sky);
            prop_assert!(matches!(command, Command::Move(_)) || next.player == state.player);
            prop_assert!(next.player < SIZE && next.player.abs_diff(state.player) <= 1);
        }
    }

    #[test]
    fn a_shot_only_removes_blocks_and_wins_exactly_when_none_is_left(state in states()) {
        let shot = after(&state, Command::Fire);
        prop_assert!(squares().all(|(row, column)| [EMPTY, state.map[row][column]].contains(&shot.map[row][column])));
        prop_assert_eq!(shot.result == Some(GameResult::Won), blocks(&shot.map).is_empty());
        let column: Vec<_> = state.map.iter().map(|row| row[state.player]).filter(|&block| block != EMPTY).collect();
        if column.iter().all(|block| block.blast_radius().is_none()) {
            prop_assert_eq!(blocks(&state.map).len() - blocks(&shot.map).len(), column.len().min(3));
        }
    }

    #[test]
    fn a_shift_loses_with_the_map_unchanged_or_else_makes_no_block(state in states()) {
        let shifted = after(&state, Command::Shift);
        if state.map[SIZE - 1] == [EMPTY; SIZE] {
            let arriving = state.sky.front().map_or(0, |row| row.iter().filter(|&&block| block != EMPTY).count());
            let most = blocks(&state.map).len() + arriving;
            let can_collide = state.next_sidestep().is_some() && blocks(&state.map).contains(&MARCHER);
            let count = blocks(&shifted.map).len();
            prop_assert!(count == most || (can_collide && count < most));
            prop_assert_eq!(shifted.result, None);
        } else {
            prop_assert_eq!((shifted.map, shifted.result), (state.map, Some(GameResult::Lost)));
        }
    }

    #[test]
    fn a_replay_repeats_however_its_script_is_spaced(lines in lines(), commands in commands()) {
        let script = Script::<Freefall>::new(lines, commands).canonical(0);
        let respaced = script.replace('\n', " \t").replace(' ', "\n\n");
        let recording = (AnyGame::of::<Freefall>().read)(&Source::new(respaced)).unwrap();
        prop_assert_eq!(recording.canonical(), script.as_str());
        prop_assert_eq!(recording.transcript(1 << 20), transcript::<Freefall>(&Source::new(&script)).ok());
    }

    #[test]
    fn a_printed_board_reads_back_as_its_frame(state in states()) {
        assert_frame_reads_back::<Freefall>(&state);
    }

    #[test]
    fn any_text_is_a_script_or_an_error_on_one_of_its_lines(text in "([-+]?[0-9]{1,2}[ \n]|[0-9]{10}|[x \n]){0,30}") {
        if let Err(error) = transcript::<Freefall>(&Source::new(&text)) {
            let places: Vec<_> = (1..=text.lines().count().max(1)).map(|line| Place::Script { line }).collect();
            prop_assert!(places.contains(&error.place));
        }
    }
}

#[test]
fn a_malformed_script_names_its_line_and_cause() {
    for (script, line, cause) in [
        ("", 1, "ends where the number of lines"),
        ("0\n", 1, "at least 1, not 0"),
        ("2\n0 0 1 1\n", 2, "ends where the row"),
        ("1\n0 0 0 1\n", 2, "length of a line of stone must be at least 1"),
        ("1\n0 0 1 10\n", 2, "from 1 to 9, not 10"),
        ("1\n0 0 1 1\n\n6\n", 4, "no command 6"),
        ("1\n0 0 1 1\n2\n1 left\n", 4, "found `left`"),
        ("1\n0 0 1 1\n5\n", 3, "direction of the storm"),
        ("1\n0 2147483648 1 1\n", 2, "too large"),
    ] {
        let error = transcript::<Freefall>(&Source::new(script)).unwrap_err();
        assert!(error.place == Place::Script { line } && error.cause.contains(cause), "{script:?}: {error}");
    }
}

#[test]
fn nothing_is_read_after_the_game_ends() {
    let play = |script: &str| transcript::<Freefall>(&Source::new(script)).unwrap();
    assert_eq!(play("1\n0 7 1 1\n2\n3\nnonsense\n"), play("1\n0 7 1 1\n2\n"));
}

#[test]
fn a_line_whose_end_overflows_an_int_is_ignored() {
    let line = Line { row: 0, column: i32::MAX, length: i32::MAX, block: Block(1) };
    assert_eq!(blocks(&State::with_lines(&[line]).map), []);
}

#[test]
fn an_empty_map_is_a_win_only_after_a_shot() {
    let waiting = State::with_lines(&[Line { row: -5, column: 0, length: 1, block: Block(1) }]);
    for command in [Command::Move(1), Command::Shift, Command::Flip, Command::Storm(1)] {
        assert_eq!(after(&waiting, command).result, None);
    }
    assert_eq!(after(&waiting, Command::Fire).result, Some(GameResult::Won));
}
