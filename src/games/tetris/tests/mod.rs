//! Invariants of the rules as seeded properties, and the examples of the protocol page.

use proptest::prelude::*;

use super::clearing::{Clear, clear_full_rows};
use super::piece::{Piece, SHAPES};
use super::rules::{Event, Tetris};
use crate::engine::arcade::Arcade;
use crate::engine::{Chance, Game, Seeded, Source, final_state, transcript};
use crate::games::bricks::{Cell, DEBRIS, Grid, text};
use crate::games::tests::{assert_frame_reads_back, states};
use crate::testing::seeded;

/// Small grids, on which rows fill and games end often.
fn sources() -> impl Strategy<Value = Source> {
    let lines = "((tick|tick 3|down\ntick|down|down|up|left|left 3|right|right 3|rotate|rotate|\
                 bigger|smaller|faster|slower|wait 2500)\n){0,79}";
    (any::<u64>(), 4..7, 4..12, any::<[bool; 2]>(), lines).prop_map(
        |(seed, width, height, [mountains, shift], lines)| {
            Source { seed, ..Source::new(lines) }
                .with_option("width", width)
                .with_option("height", height)
                .with_option("mountains", mountains)
                .with_option("clear", if shift { "shift" } else { "cascade" })
                .with_option("show", "size level next effects")
        },
    )
}

fn grid<S: AsRef<str>>(rows: &[S]) -> Grid {
    let mut grid = Grid::empty(rows[0].as_ref().len(), rows.len());
    for (row, cells) in (0..).zip(rows) {
        for (column, cell) in (0..).zip(cells.as_ref().chars()) {
            grid.set(Cell { row, column }, (cell == 'x').then_some(DEBRIS));
        }
    }
    grid
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn blocks_never_overlap_or_leave_the_grid(source in sources()) {
        for state in states::<Tetris>(&source) {
            // A block outside the grid, or on another, would be missing from the picture.
            let board = Tetris::frame(&state).board.concat();
            prop_assert_eq!(board.matches(state.piece.shape.letter).count(), 4);
            prop_assert_eq!(board.matches('x').count(), state.grid.bricks().count());
            prop_assert!(state.grid.full_rows().is_empty());
        }
    }

    #[test]
    fn blocks_are_lost_only_in_whole_rows_that_score(source in sources()) {
        let source = Source { script: source.script.replace("wait 2500", "tick"), ..source };
        for pair in states::<Tetris>(&source).windows(2).filter(|pair| !pair[1].effects.game_over) {
            let (before, after) = (&pair[0], &pair[1]);
            let cleared = (after.score - before.score) * after.grid.width();
            let landed = if after.effects.shake { 4 } else { 0 };
            prop_assert_eq!(after.grid.bricks().count() + cleared, before.grid.bricks().count() + landed);
        }
    }

    #[test]
    fn four_turns_are_the_identity(source in sources()) {
        let mut state = final_state::<Tetris>(&source).unwrap();
        let piece = state.piece;
        let turns: Vec<Piece> = std::iter::successors(Some(piece), |piece| Some(piece.turned())).take(5).collect();
        prop_assert_eq!(turns[4], piece);
        if turns.iter().all(|&turn| state.fits(turn)) {
            (0..4).for_each(|_| state.obey(Event::Rotate, &mut Seeded::new(0)));
            prop_assert_eq!(state.piece, piece);
        }
    }

    #[test]
    fn after_a_cascade_nothing_is_left_to_fall(mut rows in prop::collection::vec("[x.]{6}", 8), full in 0..8usize) {
        rows[full] = "xxxxxx".into();
        let mut fallen = grid(&rows);
        let cleared = clear_full_rows(&mut fallen, Clear::Cascade).len();
        prop_assert_eq!(fallen.bricks().count() + 6 * cleared, rows.concat().matches('x').count());
        let mut held: Vec<Cell> = (0..6).map(|column| Cell { row: 8, column }).collect();
        while let Some(cell) = held.pop() {
            fallen.set(cell, None);
            let sides = [cell.moved(-1, 0), cell.moved(1, 0), cell.moved(0, -1), cell.moved(0, 1)];
            held.extend(sides.into_iter().filter(|&side| fallen.brick(side).is_some()));
        }
        prop_assert_eq!(fallen, Grid::empty(6, 8));
    }

    #[test]
    fn a_printed_frame_reads_back_and_a_recording_replays(source in sources()) {
        let state = final_state::<Tetris>(&source).unwrap();
        assert_frame_reads_back::<Tetris>(&state);
        let mut script = String::new();
        Tetris::write_script(&Tetris::read(&source).unwrap().events, &mut script);
        prop_assert_eq!(final_state::<Tetris>(&Source { script, ..source }).unwrap(), state);
    }

    #[test]
    fn every_block_size_fits_the_terminal(width in 4..=32, size in 2..=6) {
        let source = Tetris::level(0).with_option("width", width).with_option("size", 5 * size);
        let canvas = Tetris::draw(&Default::default(), &final_state::<Tetris>(&source).unwrap());
        prop_assert!(canvas.width() <= 80 && canvas.height() <= 22);
    }
}

/// The lines of the block of the protocol page that follows these words.
fn block_after(words: &str) -> Vec<&'static str> {
    let (_, rest) = include_str!("../../../../docs/games/tetris-protocol.md").split_once(words).unwrap();
    rest.split("```").nth(1).unwrap().lines().skip(1).collect()
}

/// One of the pictures that a block has side by side.
fn picture(block: &[&'static str], index: usize, width: usize) -> Vec<&'static str> {
    block
        .iter()
        .filter_map(|line| Some(line.get(index * width..line.len().min((index + 1) * width))?.trim()))
        .collect()
}

#[test]
fn the_worked_example_is_what_is_sent_and_printed() {
    let source = Source::new("pile xx.xx\nrotate\ndown\ntick")
        .with_option("width", 5)
        .with_option("height", 5)
        .with_option("pieces", "t, o")
        .with_option("show", "effects, next");
    let sent = Tetris::read(&source).unwrap().canonical(0);
    assert_eq!(sent.lines().collect::<Vec<_>>(), block_after("Given this input"));
    let frames = block_after("these four frames");
    let expected: Vec<&str> = (0..4).flat_map(|index| picture(&frames, index, 16)).collect();
    assert_eq!(transcript::<Tetris>(&source).unwrap().lines().collect::<Vec<_>>(), expected);
}

#[test]
fn the_pieces_and_the_cascade_are_as_the_page_draws_them() {
    let pieces = block_after("Each piece lives in a square box");
    for (index, shape) in SHAPES.into_iter().enumerate() {
        let drawn: Vec<&str> =
            picture(&pieces[1..], index, 8).into_iter().filter(|row| !row.is_empty()).collect();
        let cells = Piece::at_top(shape, drawn.len()).cells();
        assert_eq!(text::board(&Grid::empty(drawn.len(), drawn.len()), |_| 'x', shape.letter, cells), drawn);
    }
    let cascade = block_after("Only then look for full rows again");
    let mut falling = grid(&picture(&cascade[1..], 0, 12));
    assert_eq!(clear_full_rows(&mut falling, Clear::Cascade), [2, 3]);
    assert_eq!(falling, grid(&picture(&cascade[1..], 3, 12)));
}

#[test]
fn looking_ahead_draws_the_numbers_that_drawing_when_needed_would() {
    let source =
        Source::new("down\ntick\n".repeat(40)).with_option("mountains", true).with_option("height", 8);
    let mut chance = Seeded::new(0);
    let mountains = |chance: &mut Seeded| (0..11).for_each(|_| _ = chance.pick(1));
    mountains(&mut chance);
    let mut resets = 0;
    for state in states::<Tetris>(&source).iter().step_by(2) {
        assert_eq!(state.piece.shape, SHAPES[chance.pick(7)]);
        if state.effects.game_over {
            mountains(&mut chance);
            resets += 1;
        }
    }
    assert!(resets > 3);
}
