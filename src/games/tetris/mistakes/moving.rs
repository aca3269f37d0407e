//! Mistakes in how the falling piece moves.

use super::mutant::{instead, stepping, ticking};
use crate::engine::mistake::{Mistake, Mutant, mistake};
use crate::engine::{Chance, Game};
use crate::games::tetris::piece::Piece;
use crate::games::tetris::rules::{Event, State, Tetris};

/// Where a move or a turn would take the piece.
fn aimed_at(state: &State, event: &Event) -> Option<Piece> {
    match event {
        Event::Left => Some(state.piece.moved(0, -1)),
        Event::Right => Some(state.piece.moved(0, 1)),
        Event::Rotate => Some(state.piece.turned()),
        _ => None,
    }
}

/// With these events, the piece goes where it is aimed if that place passes the test.
fn checking(events: &'static [Event], test: fn(&State, Piece) -> bool) -> impl Mutant {
    stepping(move |state, event, chance| match aimed_at(&state, event) {
        Some(place) if events.contains(event) => trying(state, [place], test),
        _ => Tetris::step(state, event, chance),
    })
}

/// The piece goes to the first of these places that passes the test.
fn trying(state: State, places: impl IntoIterator<Item = Piece>, test: fn(&State, Piece) -> bool) -> State {
    let place = places.into_iter().find(|&piece| test(&state, piece));
    instead(state, |state| state.piece = place.unwrap_or(state.piece))
}

/// A turn or a drop takes the piece to the first of these places where it fits.
fn placing<P: IntoIterator<Item = Piece>>(own: Event, places: fn(&State) -> P) -> impl Mutant {
    stepping(move |state, event, chance| match places(&state) {
        places if *event == own && (own != Event::Down || state.gravity) => {
            trying(state, places, State::fits)
        }
        _ => Tetris::step(state, event, chance),
    })
}

pub fn gravity() -> Vec<Mistake> {
    vec![
        mistake("gravity", "up-toggles-gravity")
            .saying("Your `up` turns gravity back on when it is already off.")
            .made_by(stepping(|state, event, chance| match event {
                Event::Up => instead(state, |state| state.gravity = !state.gravity),
                _ => Tetris::step(state, event, chance),
            })),
        mistake("gravity", "down-restores-and-drops")
            .saying("With gravity off, your `down` drops the piece as well as turning gravity on.")
            .made_by(stepping(|mut state, event, chance| {
                state.gravity |= *event == Event::Down;
                Tetris::step(state, event, chance)
            })),
        mistake("gravity", "down-moves-one-row")
            .saying("Your `down` moves the piece one row, and not as far as it can go.")
            .made_by(placing(Event::Down, |state| [state.piece.moved(1, 0)])),
        mistake("gravity", "drop-lands-at-once")
            .saying("Your dropped piece lands at once, without waiting for the next tick.")
            .made_by(stepping(|state, event, chance| {
                let drops = *event == Event::Down && state.gravity;
                let state = Tetris::step(state, event, chance);
                if drops { Tetris::step(state, &Event::Tick, chance) } else { state }
            })),
    ]
}

pub fn steering() -> Vec<Mistake> {
    vec![
        mistake("overlap", "slides-into-blocks")
            .saying("Your piece can move sideways onto stored blocks.")
            .made_by(checking(&[Event::Left, Event::Right], State::is_inside)),
        mistake("overlap", "turns-into-blocks")
            .saying("Your piece can turn onto stored blocks.")
            .made_by(checking(&[Event::Rotate], State::is_inside)),
        mistake("overlap", "drop-passes-through-blocks")
            .saying(
                "Your drop takes the piece to the lowest place where it fits, even past blocks that are in the way.",
            )
            .made_by(placing(Event::Down, |&State { piece, ref grid, .. }| {
                (0..grid.height() as i32).rev().map(move |down| piece.moved(down, 0))
            })),
        mistake("walls", "turns-anticlockwise")
            .saying("Your pieces turn anticlockwise.")
            .made_by(placing(Event::Rotate, |state| [state.piece.turned().turned().turned()])),
        mistake("walls", "turns-through-walls")
            .saying("Your piece can turn so that part of it is beyond a side wall.")
            .made_by(stepping(turn_ignoring_walls)),
        mistake("walls", "turn-is-nudged")
            .saying("When a turn does not fit, your program moves the piece a column to make room.")
            .made_by(placing(Event::Rotate, |state| {
                [0, 1, -1].map(|right| state.piece.turned().moved(0, right))
            })),
        mistake("walls", "box-stops-at-the-wall")
            .saying(
                "Your piece stops when an empty part of its box reaches the wall, although its blocks could go further.",
            )
            .made_by(checking(&[Event::Left, Event::Right, Event::Rotate], fits_with_its_box)),
        mistake("walls", "frozen-with-gravity-off")
            .saying("Your piece cannot be moved or turned while gravity is off.")
            .made_by(stepping(|state, event, chance| match aimed_at(&state, event) {
                Some(_) if !state.gravity => instead(state, |_| {}),
                _ => Tetris::step(state, event, chance),
            })),
    ]
}

/// As [`State::fits`], but blind to the side walls.
fn clears_floor_and_blocks(state: &State, piece: Piece) -> bool {
    piece
        .cells()
        .into_iter()
        .all(|cell| cell.row < state.grid.height() as i32 && state.grid.brick(cell).is_none())
}

/// A piece that has turned into a wall still falls.
fn turn_ignoring_walls(state: State, event: &Event, chance: &mut dyn Chance) -> State {
    let fall = |state: &mut State| {
        let lower = Some(state.piece.moved(1, 0)).filter(|&lower| clears_floor_and_blocks(state, lower));
        lower.map(|lower| state.piece = lower).is_some()
    };
    match (event, state.piece) {
        (Event::Rotate, piece) => trying(state, [piece.turned()], clears_floor_and_blocks),
        (Event::Down, _) if state.gravity => instead(state, |state| while fall(state) {}),
        _ => ticking(state, event, chance, |state, chance| {
            if !fall(state) {
                state.land(chance);
            }
        }),
    }
}

/// Between them, the four turns of a piece reach every side of its box.
fn fits_with_its_box(state: &State, piece: Piece) -> bool {
    let turns = std::iter::successors(Some(piece), |piece| Some(piece.turned())).take(4);
    state.fits(piece)
        && turns.flat_map(Piece::cells).all(|cell| (0..state.grid.width() as i32).contains(&cell.column))
}
