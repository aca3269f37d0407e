//! Mistakes in the full game: the pile, full rows and the end.

use super::mutant::{Entry, mistake};
use crate::engine::Chance;
use crate::games::bricks::{Cell, Grid};
use crate::games::tetra::referee::{Clearing, Fault, Shift, Step};
use crate::games::tetra::rules::Event::{self, Clockwise, Counterclockwise, Left, Right, Tick};
use crate::games::tetra::rules::{HEIGHT, Obstacle, State, WIDTH, cells};

pub fn mutants() -> Vec<Entry> {
    vec![
        mistake("pile", "nothing-piles-up")
            .saying("A piece that lands in your game disappears, so no pile forms.")
            .known_by(|it| *it == Fault::PieceNotKept)
            .steps(landing(|pile, _| *pile = Grid::empty(WIDTH, HEIGHT))),
        mistake("pile", "only-the-last-piece-stays")
            .saying("When a piece lands in your game, the pieces that landed before it disappear.")
            .known_by(|it| *it == Fault::PileChanges { is_replaced: true })
            .steps(landing(|pile, piece| {
                let others: Vec<Cell> = pile.bricks().map(|(cell, _)| cell).collect();
                others.into_iter().filter(|cell| !piece.contains(cell)).for_each(|cell| pile.set(cell, None));
            })),
        mistake("pile", "falls-through-the-pile")
            .saying("Your piece falls through the pile, and stops only at the floor.")
            .known_by(|it| *it == Fault::PileDoesNotHold { to_the_floor: true })
            .steps(ignoring_the_pile(&[Tick])),
        mistake("pile", "moves-into-the-pile")
            .saying("An arrow key can push your piece into bricks of the pile.")
            .known_by(|it| *it == Fault::MovesIntoPile)
            .steps(ignoring_the_pile(&[Left, Right])),
        mistake("pile", "turns-into-the-pile")
            .saying("A turn can put your piece on top of bricks of the pile.")
            .known_by(|it| matches!(it, Fault::TurnsIntoPile { .. }))
            .steps(ignoring_the_pile(&[Clockwise, Counterclockwise])),
        mistake("pile", "some-bricks-sink")
            .saying("Your piece sometimes goes on falling when one of its bricks has already landed.")
            .known_by(|it| *it == Fault::LandsLate)
            .steps(allowing(|state, event| {
                let mut lowest = state.wanted(event);
                let bottom = lowest.bricks.iter().map(|brick| brick.y).min();
                lowest.bricks.retain(|brick| Some(brick.y) == bottom);
                event == Tick && state.obstacle(&lowest).is_none()
            })),
        mistake("pile", "turns-through-the-floor")
            .saying("A turn can put bricks of your piece below the floor.")
            .known_by(|it| matches!(it, Fault::TurnsThroughFloor { .. }))
            .steps(allowing(|state, event| {
                let wanted = state.wanted(event);
                let is_clear = cells(&wanted).all(|cell| state.pile.brick(cell).is_none());
                event != Tick && is_clear && state.obstacle(&wanted) == Some(Obstacle::Floor)
            })),
        mistake("pile", "refused-beside-the-pile")
            .saying("Near the pile, your program refuses some keys that would put no brick on it.")
            .known_by(|it| matches!(it, Fault::RefusedByPile { .. }))
            .steps(|state, event, chance| {
                let is_covered = |cell: Cell| {
                    state.pile.bricks().any(|(brick, _)| brick.column == cell.column && brick.row < cell.row)
                };
                if event == Tick || !cells(&state.wanted(event)).any(is_covered) {
                    state.obey(event, chance);
                }
            }),
        mistake("rows", "full-rows-stay")
            .saying("A row with no gap in it stays in your pile.")
            .known_by(|it| *it == Fault::NoRowDeleted)
            .steps(landing(|_, _| {})),
        mistake("rows", "rows-above-stay-up")
            .saying("Your game deletes a full row, but the bricks above it stay where they were.")
            .known_by(|it| matches!(it, Fault::WrongShift { shift: Shift::NotAtAll, .. }))
            .steps(landing(|pile, _| pile.full_rows().into_iter().for_each(|row| pile.empty_row(row)))),
        mistake("rows", "one-row-a-landing")
            .saying("When one piece fills several rows, your game deletes only one of them.")
            .known_by(|it| matches!(it, Fault::SomeFullRowsStay { deleted: 1, .. }))
            .steps(landing(|pile, _| {
                pile.full_rows().last().into_iter().for_each(|&row| pile.delete_row(row));
            })),
        mistake("rows", "split-rows-shift-too-far")
            .saying(
                "When two full rows have another row between them, your game moves that row down too far.",
            )
            .known_by(|it| matches!(it, Fault::WrongShift { shift: Shift::BetweenTooFar, .. }))
            .steps(landing(|pile, _| shift_by(pile, <[_]>::len))),
        mistake("rows", "rows-shift-by-one")
            .saying("When your game deletes several rows at once, the bricks above move down only one row.")
            .known_by(|it| matches!(it, Fault::WrongShift { shift: Shift::OneRow, .. }))
            .steps(landing(|pile, _| shift_by(pile, |_| 1))),
        mistake("rows", "rows-below-shift-too")
            .saying("When your game deletes a row, the bricks below it move down as well as those above.")
            .known_by(|it| matches!(it, Fault::WrongShift { shift: Shift::BelowToo, .. }))
            .steps(landing(|pile, _| {
                let full = pile.full_rows();
                full.iter().for_each(|&row| pile.empty_row(row));
                full.iter().for_each(|_| pile.delete_row(HEIGHT - 1));
            })),
        mistake("rows", "only-the-bottom-row-goes")
            .saying(
                "Your game deletes the bottom row when it is full, but it leaves a full row that is higher up.",
            )
            .known_by(|it| *it == Fault::FullRowStays { clearing: Clearing::Raised })
            .steps(landing(|pile, _| {
                while let Some(&row) = pile.full_rows().last().filter(|&&row| row == HEIGHT - 1) {
                    pile.delete_row(row);
                }
            })),
        mistake("rows", "rows-go-a-piece-late")
            .saying("Your game deletes a full row only when the next piece lands.")
            .known_by(|it| *it == Fault::RowDeletedLate)
            .steps(landing(|pile, piece| {
                let is_old = |row: &usize| piece.iter().all(|cell| cell.row != *row as i32);
                pile.full_rows().into_iter().filter(is_old).for_each(|row| pile.delete_row(row));
            })),
        mistake("rows", "row-with-a-gap-goes")
            .saying("Your game can delete a row that still has a gap in it.")
            .known_by(|it| *it == Fault::GapRowDeleted)
            .steps(landing(|pile, _| {
                for row in 0..HEIGHT {
                    let has_brick = |column| pile.brick(Cell { row: row as i32, column }).is_some();
                    if (0..WIDTH as i32 - 1).all(has_brick) {
                        pile.delete_row(row);
                    }
                }
            })),
        mistake("game-over", "never-ends")
            .saying("Your game carries on after the pile has reached the top of the grid.")
            .known_by(|it| *it == Fault::NeverEnds)
            .steps(|state, event, chance| {
                state.obey(event, chance);
                if state.is_over {
                    cells(&state.piece).for_each(|cell| state.pile.set(cell, Some(state.piece.letter)));
                    (state.piece, state.is_over) = (State::new(&state.setup, chance).piece, false);
                }
            }),
        mistake("game-over", "ends-inside-the-grid")
            .saying("Your game ends while the whole pile is still inside the grid.")
            .known_by(|it| *it == Fault::EndsInsideGrid)
            .steps(|state, event, chance| {
                state.obey(event, chance);
                state.is_over |= state.pile.bricks().any(|(cell, _)| cell.row == 0);
            }),
        mistake("game-over", "ends-at-the-first-landing")
            .saying("Your game ends as soon as its first piece lands.")
            .known_by(|it| *it == Fault::EndsEarly { at_first_landing: true })
            .steps(|state, event, chance| {
                state.is_over = event == Tick && state.obstacle(&state.wanted(Tick)).is_some();
                if !state.is_over {
                    state.obey(event, chance);
                }
            }),
    ]
}

/// At a landing, `tidy` has the pile with the piece just frozen into it, in place of the clearing of rows.
fn landing(tidy: fn(&mut Grid, &[Cell])) -> impl Step {
    move |state: &mut State, event: Event, chance: &mut dyn Chance| {
        let is_landing = event == Tick && state.obstacle(&state.wanted(Tick)).is_some();
        let before = is_landing.then(|| (state.pile.clone(), state.piece.clone()));
        state.obey(event, chance);
        if let Some((mut pile, piece)) = before.filter(|_| !state.is_over) {
            let frozen: Vec<Cell> = cells(&piece).collect();
            frozen.iter().for_each(|&cell| pile.set(cell, Some(piece.letter)));
            tidy(&mut pile, &frozen);
            state.pile = pile;
        }
    }
}

/// An event that `is_allowed` takes the piece where it wants, whatever is in the way.
fn allowing(is_allowed: impl Fn(&State, Event) -> bool + Send + Sync + 'static) -> impl Step {
    move |state: &mut State, event: Event, chance: &mut dyn Chance| {
        if is_allowed(state, event) { state.piece = state.wanted(event) } else { state.obey(event, chance) }
    }
}

fn ignoring_the_pile(events: &'static [Event]) -> impl Step {
    allowing(|state, event| {
        events.contains(&event) && state.obstacle(&state.wanted(event)) == Some(Obstacle::Pile)
    })
}

/// Deletes the full rows, and moves all that is above the lowest of them down by the same `distance`.
fn shift_by(pile: &mut Grid, distance: fn(&[usize]) -> usize) {
    let full = pile.full_rows();
    let Some(&lowest) = full.last() else { return };
    let kept = Vec::from_iter(pile.bricks().filter(|(cell, _)| !full.contains(&(cell.row as usize))));
    *pile = Grid::empty(WIDTH, HEIGHT);
    for (Cell { row, column }, letter) in kept {
        let fall = if row < lowest as i32 { distance(&full) as i32 } else { 0 };
        pile.set(Cell { row: row + fall, column }, Some(letter));
    }
}
