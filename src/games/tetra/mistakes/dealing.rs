//! Mistakes in new pieces.

use super::steering::between;
use super::{Sighting, Slip};
use crate::engine::Chance;
use crate::games::tetra::piece::Shape;
use crate::games::tetra::rules::{State, WIDTH};

pub fn slips() -> Vec<Slip> {
    vec![
        Slip::new(
            "shapes",
            "no-s-piece",
            "Your program deals Z pieces, but never their mirror image, the S.",
            |it| showed_only(it, "I, J, L, O, T, Z"),
        )
        .deals(|state, _| mirror(state, "S")),
        Slip::new(
            "shapes",
            "no-j-piece",
            "Your program deals L pieces, but never their mirror image, the J.",
            |it| showed_only(it, "I, L, O, S, T, Z"),
        )
        .deals(|state, _| mirror(state, "J")),
        Slip::new(
            "shapes",
            "no-mirror-images",
            "Your program deals only five shapes: it has an L and a Z, but not their mirror images, J and S.",
            |it| showed_only(it, "I, L, O, T, Z"),
        )
        .deals(|state, _| mirror(state, "JS")),
        Slip::new(
            "spawn",
            "starts-through-a-wall",
            "Some of your new pieces start so far to one side that bricks are beyond the wall.",
            |it| it.is("a new piece sticks out through a wall"),
        )
        .deals(any_column)
        .steps(|state, event, chance| between(state, event, 0..WIDTH as i32, chance)),
        Slip::new(
            "spawn",
            "starts-in-one-column",
            "Where your new piece starts does not vary: each shape always has the same column.",
            |it| it.is("each shape always starts in the same column"),
        )
        .deals(|state, _| put_at(state, 3))
        .only_in_the_homework(),
        Slip::new(
            "spawn",
            "starts-far-down",
            "Your new pieces appear well below the top of the grid.",
            |it| it.is("a new piece starts far below the top"),
        )
        .deals(|state, _| state.piece = state.piece.moved(0, -6)),
    ]
}

/// Whether these shapes came, and no misshapen piece.
fn showed_only(it: &Sighting, letters: &str) -> bool {
    it.remarks(&format!("which showed {letters}.")) && it.foul.drawn.is_none()
}

fn corner(state: &State) -> (i32, i32) {
    let bricks = || state.piece.bricks.iter();
    (bricks().map(|brick| brick.x).min().unwrap_or(0), bricks().map(|brick| brick.y).min().unwrap_or(0))
}

fn put_at(state: &mut State, column: i32) {
    state.piece = state.piece.moved(column - corner(state).0, 0);
}

fn any_column(state: &mut State, chance: &mut dyn Chance) {
    put_at(state, chance.pick(WIDTH) as i32);
}

/// A J or an S that is one of these letters comes out as an L or a Z.
fn mirror(state: &mut State, letters: &str) {
    if letters.contains(state.piece.letter) {
        let ((x, y), twin) = (corner(state), if state.piece.letter == 'J' { 'L' } else { 'Z' });
        if let Some(shape) = Shape::classic().iter().find(|shape| shape.letter == twin) {
            state.piece = shape.at(x, y);
        }
    }
}
