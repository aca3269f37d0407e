//! The handout's rules for a landing, on boards that are written out.

use crate::games::bricks::{Cell, DEBRIS, Grid};
use crate::games::tetris_web::behaviours;
use crate::games::tetris_web::fault::Fault;
use crate::games::tetris_web::landing::{Outcome, judge};
use crate::games::tetris_web::piece::Piece;
use crate::testing::shipped;

/// The cells with this sign. Rows are separated by spaces.
fn cells(rows: &str, sign: char) -> Vec<Cell> {
    let in_row = |(row, text): (i32, &str)| -> Vec<Cell> {
        (0..)
            .zip(text.chars())
            .filter(|(_, own)| *own == sign)
            .map(|(column, _)| Cell { row, column })
            .collect()
    };
    (0..).zip(rows.split(' ')).flat_map(in_row).collect()
}

/// `#` is a stored block, and `o` is the piece where it has landed.
fn outcome(before: &str, after: &str) -> Outcome {
    let grid = |rows: &str| {
        let mut grid = Grid::empty(rows.find(' ').unwrap(), rows.split(' ').count());
        cells(rows, '#').into_iter().for_each(|cell| grid.set(cell, Some(DEBRIS)));
        grid
    };
    judge(&grid(before), &Piece::of(&cells(before, 'o')).unwrap(), &grid(after))
}

#[test]
fn blocks_may_fall_by_rows_or_as_far_as_they_can_but_must_fall() {
    let before = "..... #..oo ###oo .#.##";
    assert_eq!(outcome(before, "..... ..... #..## .#.##"), Outcome::Cleared(1));
    assert_eq!(outcome(before, "..... ..... ...## ##.##"), Outcome::Cleared(1));
    assert_eq!(outcome(before, "..... #..## ..... .#.##"), Outcome::Wrong(Fault::NotSettled));
    assert_eq!(outcome(before, "..... #..## ##### .#.##"), Outcome::Wrong(Fault::NotCleared));
    assert_eq!(outcome(before, "..... ..... ...## .#.##"), Outcome::Unexplained);
}

#[test]
fn a_row_that_falling_blocks_fill_may_go_too() {
    let before = "..... #..oo ###oo .####";
    assert_eq!(outcome(before, "..... ..... ..... ...##"), Outcome::Cleared(2));
    assert_eq!(outcome(before, "..... ..... ...## #####"), Outcome::Cleared(1));
}

#[test]
fn a_piece_must_be_stored_where_it_lands() {
    let before = "..... oo... oo... #.#..";
    assert_eq!(outcome(before, "..... ##... ##... #.#.."), Outcome::Stored);
    assert_eq!(outcome(before, "..... ..... ##... ###.."), Outcome::Wrong(Fault::FellThrough));
    assert_eq!(outcome(before, "##... ##... ..... #.#.."), Outcome::Wrong(Fault::StoppedInTheAir));
    assert_eq!(outcome(before, "..... ..... ..... #.#.."), Outcome::Wrong(Fault::Vanished));
    assert_eq!(outcome("..... oo... oo##.", "..... ..... ##..."), Outcome::Wrong(Fault::ClearedTooSoon));
}

#[test]
fn the_suite_has_a_case_for_each_behaviour_and_the_groups_of_the_protocols_suite() {
    let [web, protocol] = ["tetris-web", "tetris"].map(shipped);
    let mut rules: Vec<&str> = web.cases.iter().map(|case| &*case.game.as_ref().unwrap().rule).collect();
    let mut known: Vec<&str> = behaviours::all().collect();
    rules.sort_unstable();
    known.sort_unstable();
    assert_eq!(rules, known);
    let [web, protocol] = [&web, &protocol].map(|suite| {
        let groups = suite.scheme.groups.iter().filter(|group| !group.points.is_zero());
        groups.map(|group| (group.name.clone(), group.points.exact(), group.bonus)).collect::<Vec<_>>()
    });
    assert_eq!(web, protocol);
}
