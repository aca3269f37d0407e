//! Mistakes in falling, moving and turning.

use super::mutant::{Entry, mistake};
use crate::engine::Chance;
use crate::games::tetra::piece::{Piece, Shape};
use crate::games::tetra::referee::{CELL, Change, Fault, Keys, Step};
use crate::games::tetra::rules::Event::{self, Clockwise, Counterclockwise, Left, Right, Tick};
use crate::games::tetra::rules::State;

pub fn mutants() -> Vec<Entry> {
    vec![
        mistake("fall", "never-falls")
            .saying("Your piece stays where it is as the clock ticks.")
            .known_by(|it| *it == Fault::DoesNotFall { change: Change::NONE })
            .steps(instead(&[(Tick, &[])]))
            // A piece that waits above the grid is never seen, so its program goes to a person.
            .only_in_the_homework(),
        mistake("fall", "falls-two-rows")
            .saying("Your piece falls two rows at a time, so it skips every other row.")
            .known_by(|it| *it == Fault::FallsOddly { change: Change::Moved { right: 0, down: 2 * CELL } })
            .steps(instead(&[(Tick, &[Tick, Tick])])),
        mistake("move", "arrows-do-nothing")
            .saying("Neither arrow key moves your piece.")
            .known_by(|it| *it == Fault::DoesNotMove { keys: Keys::Arrows })
            .steps(instead(&[(Left, &[]), (Right, &[])])),
        mistake("move", "arrows-swapped")
            .saying("Each arrow key moves your piece the opposite way.")
            .known_by(|it| *it == Fault::MovesWrongWay { keys: Keys::Arrows })
            .steps(instead(&[(Left, &[Right]), (Right, &[Left])])),
        mistake("move", "both-arrows-go-left")
            .saying("Your right arrow key moves the piece to the left.")
            .known_by(|it| *it == Fault::MovesWrongWay { keys: Keys::Right })
            .steps(instead(&[(Right, &[Left])])),
        mistake("move", "arrows-also-drop")
            .saying("An arrow key moves your piece down a row as well as sideways.")
            .known_by(|it| {
                matches!(it, Fault::MovesOddly { change: Change::Moved { right, down: CELL } } if *right != 0)
            })
            .steps(instead(&[(Left, &[Left, Tick]), (Right, &[Right, Tick])])),
        mistake("turn", "keys-do-not-turn")
            .saying("Neither `a` nor `s` turns your piece.")
            .known_by(|it| *it == Fault::DoesNotTurn { keys: Keys::Turns })
            .steps(instead(&[(Clockwise, &[]), (Counterclockwise, &[])])),
        mistake("turn", "s-does-not-turn")
            .saying("The `s` key does not turn your piece.")
            .known_by(|it| *it == Fault::DoesNotTurn { keys: Keys::S })
            .steps(instead(&[(Clockwise, &[])])),
        mistake("turn", "turns-one-way")
            .saying("Your `a` and `s` both turn the piece the same way, so one does not undo the other.")
            .known_by(|it| *it == Fault::TurnsOneWay)
            .steps(instead(&[(Clockwise, &[Counterclockwise])])),
        mistake("turn", "s-turns-half-way")
            .saying("Your `s` key turns the piece by two quarter turns, not one.")
            .known_by(|it| *it == Fault::TurnsHalfWay { keys: Keys::S })
            .steps(|state, event, chance| match event {
                Clockwise => try_to_put(state, state.piece.clockwise().clockwise()),
                _ => state.obey(event, chance),
            }),
        mistake("turn", "turn-breaks-the-piece")
            .saying("After a turn, your piece no longer has the shape that it had.")
            .known_by(|it| matches!(it, Fault::TurnBreaksPiece { .. }))
            .steps(|state, event, chance| match event {
                Clockwise | Counterclockwise => {
                    let mut piece = state.wanted(event);
                    piece.bricks[0].y += 3;
                    try_to_put(state, piece);
                }
                _ => state.obey(event, chance),
            }),
        mistake("turn", "centre-ignores-arrows")
            .saying("After an arrow has moved your piece, it turns about a point that has not moved with it.")
            .known_by(|it| matches!(it, Fault::CentreLeftBehind { by } if *by != Keys::Tick))
            .steps(leaving_the_centre(&[Left, Right])),
        mistake("turn", "centre-does-not-fall")
            .saying("Once your piece has fallen, it turns about a point that has not fallen with it.")
            .known_by(|it| *it == Fault::CentreLeftBehind { by: Keys::Tick })
            .steps(leaving_the_centre(&[Tick])),
        mistake("turn", "centre-ignores-the-column")
            .saying(
                "Your new pieces start in different columns, but the point that they turn about does not.",
            )
            .known_by(|it| *it == Fault::CentreIgnoresColumn)
            .deals(|state, _| centre_at(state, 4, state.piece.bricks[0].y)),
        mistake("turn", "centre-lags-a-step")
            .saying(
                "Your centre does not move just as the bricks do, so where a turn puts the piece depends on the step before it.",
            )
            .known_by(|it| matches!(it, Fault::CentreSlips { .. }))
            .steps(|state, event, chance| {
                let (brick, landed) = (state.piece.bricks[1], state.landed);
                state.obey(event, chance);
                let has_moved = state.landed == landed && state.piece.bricks[1] != brick;
                if [Left, Right, Tick].contains(&event) && has_moved {
                    centre_at(state, brick.x, brick.y);
                }
            }),
    ]
}

/// Some events have the effect of others.
fn instead(table: &'static [(Event, &[Event])]) -> impl Step {
    move |state: &mut State, event: Event, chance: &mut dyn Chance| {
        let (landed, itself) = (state.landed, [event]);
        for &effect in
            table.iter().find(|(cause, _)| *cause == event).map_or(&itself[..], |&(_, effects)| effects)
        {
            if state.landed == landed && !state.is_over {
                state.obey(effect, chance);
            }
        }
    }
}

fn try_to_put(state: &mut State, piece: Piece) {
    if state.obstacle(&piece).is_none() {
        state.piece = piece;
    }
}

/// The piece keeps its bricks, and gets the centre of `other`.
pub fn take_centre(state: &mut State, mut other: Piece) {
    other.bricks = std::mem::take(&mut state.piece.bricks);
    state.piece = other;
}

fn centre_at(state: &mut State, x: i32, y: i32) {
    take_centre(state, Shape { letter: state.piece.letter, picture: "#".into() }.at(x, y));
}

/// These events move only the bricks.
fn leaving_the_centre(events: &'static [Event]) -> impl Step {
    move |state: &mut State, event: Event, chance: &mut dyn Chance| {
        let (piece, landed) = (state.piece.clone(), state.landed);
        state.obey(event, chance);
        if events.contains(&event) && state.landed == landed {
            take_centre(state, piece);
        }
    }
}
