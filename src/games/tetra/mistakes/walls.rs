//! Mistakes at the walls.

use std::ops::Range;

use super::mutant::{Entry, mistake};
use super::steering::take_centre;
use crate::engine::Chance;
use crate::games::tetra::piece::Brick;
use crate::games::tetra::referee::{Fault, Keys, Side, Step};
use crate::games::tetra::rules::Event::{self, Clockwise, Counterclockwise, Left, Right, Tick};
use crate::games::tetra::rules::{Obstacle, State, WIDTH};

const COLUMNS: i32 = WIDTH as i32;

pub fn mutants() -> Vec<Entry> {
    vec![
        mistake("walls", "passes-both-walls")
            .saying("Your piece can go out through either side of the grid.")
            .known_by(|it| *it == Fault::NoWalls)
            .steps(keeping_to(i32::MIN..i32::MAX)),
        mistake("walls", "passes-left-wall")
            .saying("Your piece can go out through the left side of the grid.")
            .known_by(|it| matches!(it, Fault::MovesThroughWall { side: Side::Left, .. }))
            .steps(keeping_to(-1..COLUMNS)),
        mistake("walls", "passes-right-wall")
            .saying("Your piece can go out through the right side of the grid.")
            .known_by(|it| matches!(it, Fault::MovesThroughWall { side: Side::Right, .. }))
            .steps(keeping_to(0..COLUMNS + 1)),
        mistake("walls", "stops-short-on-the-left")
            .saying("Your piece can be stopped before it is in the leftmost column.")
            .known_by(|it| *it == Fault::StopsShortOfWall { side: Side::Left })
            .steps(keeping_to(1..COLUMNS)),
        mistake("walls", "stops-short-on-the-right")
            .saying("Your piece can be stopped before it is in the rightmost column.")
            .known_by(|it| *it == Fault::StopsShortOfWall { side: Side::Right })
            .steps(keeping_to(0..COLUMNS - 1)),
        mistake("walls", "sticks-to-a-wall")
            .saying("Once your piece touches a wall, it gets stuck there.")
            .known_by(|it| matches!(it, Fault::SticksToWall { .. }))
            .steps(|state, event, chance| {
                let touches = state.piece.bricks.iter().any(|brick| [0, COLUMNS - 1].contains(&brick.x));
                if !(touches && [Left, Right].contains(&event)) {
                    state.obey(event, chance);
                }
            }),
        mistake("walls", "refused-move-leaves-a-trace")
            .saying(
                "A move that your program refuses still changes something unseen, so a later key goes wrong.",
            )
            .known_by(|it| *it == Fault::RefusalLeavesTrace { refused: Keys::Arrows })
            .steps(|state, event, chance| {
                let wanted = state.wanted(event);
                state.obey(event, chance);
                if [Left, Right].contains(&event) {
                    take_centre(state, wanted);
                }
            }),
        mistake("walls", "turns-through-walls")
            .saying("A wall stops your arrow keys, but a turn can still put bricks beyond it.")
            .known_by(|it| matches!(it, Fault::TurnsThroughWall { .. }))
            .steps(|state, event, chance| match event {
                Left | Right => state.obey(event, chance),
                _ => between(state, event, i32::MIN..i32::MAX, chance),
            }),
        mistake("walls", "turn-refused-at-a-wall")
            .saying(
                "Beside a wall, your program refuses some turns that would keep every brick inside the grid.",
            )
            .known_by(|it| matches!(it, Fault::TurnRefusedByWall { .. }))
            .steps(|state, event, chance| match event {
                Clockwise | Counterclockwise => between(state, event, 1..COLUMNS - 1, chance),
                _ => state.obey(event, chance),
            }),
        mistake("walls", "checks-the-other-turn")
            .saying("One of your turn keys is allowed or refused by whether the opposite turn would fit.")
            .known_by(|it| matches!(it, Fault::ChecksOtherTurn { .. }))
            .steps(|state, event, chance| match event {
                Clockwise if state.obstacle(&state.wanted(Counterclockwise)).is_none() => {
                    state.piece = state.wanted(Clockwise);
                }
                Clockwise => {}
                _ => state.obey(event, chance),
            }),
    ]
}

pub fn keeping_to(columns: Range<i32>) -> impl Step {
    move |state: &mut State, event: Event, chance: &mut dyn Chance| {
        between(state, event, columns.clone(), chance)
    }
}

/// Keys keep the piece to these columns, and not to the grid's. It falls wherever it is.
pub fn between(state: &mut State, event: Event, columns: Range<i32>, chance: &mut dyn Chance) {
    let wanted = state.wanted(event);
    let mut inside = wanted.clone();
    inside.bricks.retain(|brick| (0..COLUMNS).contains(&brick.x));
    let is_free = state.obstacle(&inside).is_none() && wanted.bricks.iter().all(|brick| brick.y >= 0);
    if is_free && (event == Tick || wanted.bricks.iter().all(|Brick { x, .. }| columns.contains(x))) {
        state.piece = wanted;
    } else if event == Tick || state.obstacle(&wanted) == Some(Obstacle::Pile) {
        state.obey(event, chance);
    }
}
