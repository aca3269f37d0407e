//! Mistakes in falling, moving and turning.

use super::mutant::MutantProgram;
use crate::engine::Chance;
use crate::games::tetra::piece::{Brick, Piece, Shape};
use crate::games::tetra::referee::{CELL, Change, Fault, Keys};
use crate::games::tetra::rules::Event::{self, Clockwise, Counterclockwise, Left, Right, Tick};
use crate::games::tetra::rules::State;

pub fn mutants() -> Vec<MutantProgram> {
    [falling(), moving(), turning(), centres()].into_iter().flatten().collect()
}

fn falling() -> Vec<MutantProgram> {
    vec![
        MutantProgram::new("fall", "never-falls", "Your piece stays where it is as the clock ticks.", |it| {
            *it == Fault::DoesNotFall { change: Change::NONE }
        })
        .steps(|state, event, chance| instead(state, event, &[(Tick, &[])], chance))
        // A piece that waits above the grid is never seen, so its program goes to a person.
        .only_in_the_homework(),
        MutantProgram::new(
            "fall",
            "falls-two-rows",
            "Your piece falls two rows at a time, so it skips every other row.",
            |it| *it == Fault::FallsOddly { change: Change::Moved { right: 0, down: 2 * CELL } },
        )
        .steps(|state, event, chance| instead(state, event, &[(Tick, &[Tick, Tick])], chance)),
    ]
}

fn moving() -> Vec<MutantProgram> {
    vec![
        MutantProgram::new("move", "arrows-do-nothing", "Neither arrow key moves your piece.", |it| {
            *it == Fault::DoesNotMove { keys: Keys::Arrows }
        })
        .steps(|state, event, chance| instead(state, event, &[(Left, &[]), (Right, &[])], chance)),
        MutantProgram::new("move", "arrows-swapped", "Each arrow key moves your piece the opposite way.", |it| {
            *it == Fault::MovesWrongWay { keys: Keys::Arrows }
        })
        .steps(|state, event, chance| instead(state, event, &[(Left, &[Right]), (Right, &[Left])], chance)),
        MutantProgram::new("move", "both-arrows-go-left", "Your right arrow key moves the piece to the left.", |it| {
            *it == Fault::MovesWrongWay { keys: Keys::Right }
        })
        .steps(|state, event, chance| instead(state, event, &[(Right, &[Left])], chance)),
        MutantProgram::new("move", "arrows-also-drop", "An arrow key moves your piece down a row as well as sideways.", |it| {
            matches!(it, Fault::MovesOddly { change: Change::Moved { right, down: CELL } } if *right != 0)
        })
        .steps(|state, event, chance| {
            instead(state, event, &[(Left, &[Left, Tick]), (Right, &[Right, Tick])], chance);
        }),
    ]
}

fn turning() -> Vec<MutantProgram> {
    vec![
        MutantProgram::new("turn", "keys-do-not-turn", "Neither `a` nor `s` turns your piece.", |it| {
            *it == Fault::DoesNotTurn { keys: Keys::Turns }
        })
        .steps(|state, event, chance| {
            instead(state, event, &[(Clockwise, &[]), (Counterclockwise, &[])], chance)
        }),
        MutantProgram::new("turn", "s-does-not-turn", "The `s` key does not turn your piece.", |it| {
            *it == Fault::DoesNotTurn { keys: Keys::S }
        })
        .steps(|state, event, chance| instead(state, event, &[(Clockwise, &[])], chance)),
        MutantProgram::new(
            "turn",
            "turns-one-way",
            "Your `a` and `s` both turn the piece the same way, so one does not undo the other.",
            |it| *it == Fault::TurnsOneWay,
        )
        .steps(|state, event, chance| instead(state, event, &[(Clockwise, &[Counterclockwise])], chance)),
        MutantProgram::new(
            "turn",
            "s-turns-half-way",
            "Your `s` key turns the piece by two quarter turns, not one.",
            |it| *it == Fault::TurnsHalfWay { keys: Keys::S },
        )
        .steps(|state, event, chance| match event {
            Clockwise => try_to_put(state, state.piece.clockwise().clockwise()),
            _ => state.obey(event, chance),
        }),
        MutantProgram::new(
            "turn",
            "turn-breaks-the-piece",
            "After a turn, your piece no longer has the shape that it had.",
            |it| matches!(it, Fault::TurnBreaksPiece { .. }),
        )
        .steps(|state, event, chance| match event {
            Clockwise | Counterclockwise => {
                let mut piece = state.wanted(event);
                piece.bricks[0].y += 3;
                try_to_put(state, piece);
            }
            _ => state.obey(event, chance),
        }),
    ]
}

fn centres() -> Vec<MutantProgram> {
    vec![
        MutantProgram::new(
            "turn",
            "centre-ignores-arrows",
            "After an arrow has moved your piece, it turns about a point that has not moved with it.",
            |it| matches!(it, Fault::CentreLeftBehind { by } if *by != Keys::Tick),
        )
        .steps(|state, event, chance| leaving_the_centre(state, event, &[Left, Right], chance)),
        MutantProgram::new(
            "turn",
            "centre-does-not-fall",
            "Once your piece has fallen, it turns about a point that has not fallen with it.",
            |it| *it == Fault::CentreLeftBehind { by: Keys::Tick },
        )
        .steps(|state, event, chance| leaving_the_centre(state, event, &[Tick], chance)),
        MutantProgram::new(
            "turn",
            "centre-ignores-the-column",
            "Your new pieces start in different columns, but the point that they turn about does not.",
            |it| *it == Fault::CentreIgnoresColumn,
        )
        .deals(|state, _| {
            let middle = Shape { letter: state.piece.letter, picture: "#".into() }.at(4, state.piece.bricks[0].y);
            take_centre(state, middle);
        }),
        MutantProgram::new(
            "turn",
            "centre-lags-a-step",
            "Your centre does not move just as the bricks do, so where a turn puts the piece depends on the step before it.",
            |it| matches!(it, Fault::CentreSlips { .. }),
        )
        .steps(|state, event, chance| {
            let (Brick { x, y }, landed) = (state.piece.bricks[1], state.landed);
            state.obey(event, chance);
            if [Left, Right, Tick].contains(&event) && state.landed == landed && state.piece.bricks[1] != (Brick { x, y }) {
                let centre = Shape { letter: state.piece.letter, picture: "#".into() }.at(x, y);
                take_centre(state, centre);
            }
        }),
    ]
}

/// Some events have the effect of others.
fn instead(state: &mut State, event: Event, table: &[(Event, &[Event])], chance: &mut dyn Chance) {
    let (landed, itself) = (state.landed, [event]);
    for &effect in
        table.iter().find(|(cause, _)| *cause == event).map_or(&itself[..], |&(_, effects)| effects)
    {
        if state.landed == landed && !state.is_over {
            state.obey(effect, chance);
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

/// These events move only the bricks.
fn leaving_the_centre(state: &mut State, event: Event, events: &[Event], chance: &mut dyn Chance) {
    let (piece, landed) = (state.piece.clone(), state.landed);
    state.obey(event, chance);
    if events.contains(&event) && state.landed == landed {
        take_centre(state, piece);
    }
}
