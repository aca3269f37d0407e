//! The faults of a shift that leaves a wrong map: in falling, marching, entering from above, or losing.

use super::drawn::{Step, differences};
use super::{Edge, Fault, Outcome, placing};
use crate::games::freefall::rules::{Command, EMPTY, MARCHER, Map, SIZE, State, neighbour};

type Square = (usize, usize);

/// `says_lost` is whether `Game Lost!` followed the map.
pub fn fault(step: &Step, drawn: &Map, says_lost: bool) -> Fault {
    let (before, right) = (step.before, &step.after.map);
    match (step.after.result.is_some(), says_lost) {
        (true, true) => return Fault::ShiftedWhenLost,
        (true, false) => return Fault::NotAnnounced { result: Outcome::Loss },
        (false, true) if *drawn == before.map => return Fault::EarlyLoss,
        (false, _) => {}
    }
    let wrong = differences(right, drawn);
    let is_kept = |&(row, column): &Square| {
        row == 0 && drawn[0][column] == before.map[0][column] && drawn[0][column] != EMPTY
    };
    let is_lost =
        |&(row, column): &Square| row == 1 && drawn[1][column] == EMPTY && before.map[0][column] != MARCHER;
    let only_marchers = before.map.as_flattened().iter().all(|&block| block == EMPTY || block == MARCHER);
    let is_empty = before.map.as_flattened().iter().all(|&block| block == EMPTY);
    if *drawn == before.map && !is_empty && !(only_marchers && before.next_sidestep().is_some()) {
        return Fault::ShiftDidNothing;
    }
    let keeps_all =
        |column: usize| [EMPTY, MARCHER].contains(&before.map[0][column]) || drawn[0][column] != EMPTY;
    if wrong.iter().all(is_kept) && (0..SIZE).all(keeps_all) {
        return Fault::TopRowKept;
    }
    if let Some(fault) = marching(before, right, drawn, &wrong) {
        return fault;
    }
    if step.setup.iter().any(|line| line.row < 0) && wrong.iter().all(|square| square.0 == 0) {
        let entered: Vec<_> = wrong.iter().map(|&(_, column)| (column, drawn[0][column])).collect();
        return if drawn[0].iter().all(|&block| block == EMPTY) {
            Fault::NothingEntered
        } else if let Some(edge) = placing::unfit_entering(step.setup, step.after.shifts, &entered) {
            Fault::UnfitLinePlaced { edge }
        } else if wrong.iter().any(|&(_, column)| right[0][column] == MARCHER) {
            Fault::WrongMarcherEntry
        } else {
            Fault::WrongEntry
        };
    }
    if wrong.iter().all(is_lost) { Fault::TopRowLost } else { Fault::WrongShift }
}

/// `None` unless a marching block that was already on the map has gone wrong.
fn marching(before: &State, right: &Map, drawn: &Map, wrong: &[Square]) -> Option<Fault> {
    let is_beside_marcher = |&(row, column): &Square| {
        let near = |index: usize| index.saturating_sub(1)..(index + 2).min(SIZE);
        near(row).any(|row| near(column).any(|column| before.map[row][column] == MARCHER))
    };
    let shows_marcher =
        |&(row, column): &Square| [right, drawn].iter().any(|map| map[row][column] == MARCHER);
    let sidestep = before.next_sidestep();
    if !wrong.iter().any(|square| is_beside_marcher(square) && (shows_marcher(square) || sidestep.is_some()))
    {
        return None;
    }
    // If other blocks are wrong too, the shift itself is at fault.
    if !wrong.iter().all(|square| is_beside_marcher(square) || shows_marcher(square) || square.0 == 0) {
        return None;
    }
    let edge = sidestep.map(|way| if way < 0 { (Edge::Left, 0) } else { (Edge::Right, SIZE - 1) });
    let is_held = |column: usize| before.map.iter().any(|row| row[column] == MARCHER);
    if let Some((edge, column)) = edge
        && is_held(column)
        && wrong.iter().all(|square| square.1 == column || square.1 == SIZE - 1 - column)
        && !wrong.iter().all(|&square| is_collision(before, right, square))
    {
        return Some(Fault::WrongMarchAtEdge { edge });
    }
    let is_as_after = |shifts| is_as_after(shifts, before, right, drawn);
    Some(if is_as_after(0) {
        Fault::MarchersFell
    } else if is_as_after(1) || is_as_after(3) {
        Fault::MarchOutOfStep
    } else if sidestep.is_some() && wrong.iter().all(|&square| is_collision(before, right, square)) {
        Fault::WrongCollision
    } else {
        Fault::WrongMarch
    })
}

/// Whether `drawn` is what this shift would give after so many others. Blocks that fail to enter from
/// above make no difference.
fn is_as_after(shifts: usize, before: &State, right: &Map, drawn: &Map) -> bool {
    let mut state = State { shifts, ..before.clone() };
    state.obey(Command::Shift);
    let mut differing = differences(&state.map, drawn).into_iter();
    state.map != *right
        && differing
            .all(|(row, column)| row == 0 && before.map[0] == [EMPTY; SIZE] && drawn[0][column] == EMPTY)
}

/// The state after a shift in which the marching blocks were at another point of their pattern.
pub fn out_of_step(before: &State, drawn: &Map) -> Option<State> {
    let shifted = |ahead: usize| {
        let mut state = State { shifts: before.shifts + ahead, ..before.clone() };
        state.obey(Command::Shift);
        state
    };
    (1..4).map(shifted).find(|state| state.map == *drawn)
}

/// The simpler faults that could have given this map.
pub fn causes(fault: Fault, before: &State, right: &Map, drawn: &Map) -> Vec<Fault> {
    let wrong = differences(right, drawn);
    let all_in = |column: usize| wrong.iter().all(|square| square.1 == column);
    match fault {
        Fault::WrongMarchAtEdge { .. } if is_as_after(0, before, right, drawn) => vec![Fault::MarchersFell],
        Fault::WrongMarchAtEdge { .. }
            if [1, 3].iter().any(|&shifts| is_as_after(shifts, before, right, drawn)) =>
        {
            vec![Fault::MarchOutOfStep]
        }
        Fault::WrongCollision if all_in(0) || all_in(SIZE - 1) => {
            [Edge::Right, Edge::Left].map(|edge| Fault::WrongMarchAtEdge { edge }).into()
        }
        _ => Vec::new(),
    }
}

/// Whether a marching block should end in a square into which another kind of block falls.
fn is_collision(before: &State, right: &Map, (row, column): Square) -> bool {
    let falling = match neighbour(row, -1) {
        Some(above) => before.map[above][column],
        None => before.sky.front().map_or(EMPTY, |entering| entering[column]),
    };
    right[row][column] == MARCHER && falling != EMPTY && falling != MARCHER
}
