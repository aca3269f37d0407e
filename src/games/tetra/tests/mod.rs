//! Invariants of the rules as seeded properties, and the handout's formula.

use proptest::prelude::*;

use super::piece::{Brick, Shape};
use super::rules::{Event, Mode, Tetra};
use crate::engine::arcade::Arcade;
use crate::engine::{Game, Source, final_state};
use crate::games::tests::{assert_frame_reads_back, states};
use crate::testing::seeded;

/// In full mode the pile is high and nearly full, so that rows fill and games end often.
fn sources() -> impl Strategy<Value = Source> {
    let lines = "((tick|tick 4|left|left 6|right|right 6|a|s)\n){0,59}";
    (any::<u64>(), prop::option::weighted(0.8, 0..18usize), lines).prop_map(|(seed, pile, lines)| {
        let source = Source { seed, ..Source::new("pile xxxxxxxx..\n".repeat(pile.unwrap_or(0)) + &lines) };
        match pile {
            Some(_) => {
                source.with_option("mode", "full").with_option("shapes", "D=# U=#.#/### V=#./## B=#####")
            }
            None => source,
        }
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn bricks_never_overlap_or_leave_the_walls(source in sources()) {
        for state in states::<Tetra>(&source) {
            let bricks = &state.piece.bricks;
            prop_assert!(bricks.iter().all(|brick| (0..10).contains(&brick.x) && brick.y >= 0));
            // A brick on another would be missing from the picture.
            let in_view = bricks.iter().filter(|brick| brick.y < 20).count();
            let drawn = Tetra::frame(&state).board.concat().replace('.', "").len();
            prop_assert_eq!(drawn, in_view + state.pile.bricks().count());
            prop_assert!(state.pile.full_rows().is_empty());
            prop_assert!(state.setup.mode == Mode::Full || (in_view > 0 && drawn == in_view));
        }
    }

    #[test]
    fn the_score_counts_each_brick_once_and_each_row(source in sources()) {
        for pair in states::<Tetra>(&source).windows(2) {
            let (before, after, rows) = (&pair[0], &pair[1], pair[1].cleared.len());
            let placed = after.pile.bricks().count() + 10 * rows - before.pile.bricks().count();
            prop_assert!(placed == 0 || placed == before.piece.bricks.len());
            prop_assert_eq!(after.score - before.score, placed + 10 * rows * rows);
        }
    }

    #[test]
    fn four_turns_are_the_identity_and_the_two_ways_are_opposites(source in sources()) {
        let piece = final_state::<Tetra>(&source).unwrap().piece;
        prop_assert_eq!(&(0..4).fold(piece.clone(), |piece, _| piece.counterclockwise()), &piece);
        prop_assert_eq!(&(0..4).fold(piece.clone(), |piece, _| piece.clockwise()), &piece);
        prop_assert_eq!(&piece.clockwise().counterclockwise(), &piece);
        prop_assert_eq!(piece.moved(-3, 2).clockwise(), piece.clockwise().moved(-3, 2));
    }

    #[test]
    fn a_printed_frame_reads_back_and_a_recording_replays(source in sources()) {
        let state = final_state::<Tetra>(&source).unwrap();
        assert_frame_reads_back::<Tetra>(&state);
        let (events, mut script): (Vec<Event>, _) = (Tetra::read(&source).unwrap().events, String::new());
        Tetra::write_script(&events, &mut script);
        prop_assert_eq!(Tetra::read(&Source::new(script)).unwrap().events, events);
    }
}

#[test]
fn a_turn_follows_the_formula_of_the_handout() {
    // An L at (3, 7) has its centre at (4, 7), so (x, y) goes to (4 + 7 - y, 7 + x - 4).
    let piece = Shape::classic()[2].at(3, 7);
    let bricks = |places: [(i32, i32); 4]| places.map(|(x, y)| Brick { x, y });
    assert_eq!(piece.bricks, bricks([(3, 7), (4, 7), (5, 7), (5, 8)]));
    assert_eq!(piece.counterclockwise().bricks, bricks([(4, 6), (4, 7), (4, 8), (3, 8)]));
}

#[test]
fn every_shape_spawns_in_every_column_that_it_fits_and_in_no_other() {
    let spawn = |seed| {
        let piece = final_state::<Tetra>(&Source { seed, ..Source::default() }).unwrap().piece;
        (piece.letter, piece.bricks.iter().map(|brick| brick.x).min().unwrap())
    };
    let seen: std::collections::BTreeSet<_> = (0..1000).map(spawn).collect();
    let last_columns = [('O', 8), ('I', 6), ('L', 7), ('J', 7), ('T', 7), ('Z', 7), ('S', 7)];
    assert_eq!(
        seen,
        last_columns.into_iter().flat_map(|(letter, last)| (0..=last).map(move |x| (letter, x))).collect()
    );
}
