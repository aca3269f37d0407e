//! Mistakes in new pieces.

use super::mutant::{Entry, mistake};
use super::walls::keeping_to;
use crate::engine::Chance;
use crate::engine::referee::Charge;
use crate::engine::referee::racket::CallError;
use crate::games::tetra::piece::Shape;
use crate::games::tetra::referee::{AFTER_A_LANDING, ALWAYS_DEALS, Fault};
use crate::games::tetra::rules::{State, WIDTH};

pub fn mutants() -> Vec<Entry> {
    vec![
        mistake("shapes", "no-s-piece")
            .saying("Your program deals Z pieces, but never their mirror image, the S.")
            .known_by(|it| lacks(it, "S"))
            .deals(|state, _| mirror(state, "S")),
        mistake("shapes", "no-j-piece")
            .saying("Your program deals L pieces, but never their mirror image, the J.")
            .known_by(|it| lacks(it, "J"))
            .deals(|state, _| mirror(state, "J")),
        mistake("shapes", "no-mirror-images")
            .saying(
                "Your program deals only five shapes: of each pair of mirror images, L and J, and S and Z, it has only one.",
            )
            .known_by(|it| ["JS", "JZ", "LS", "LZ"].iter().any(|letters| lacks(it, letters)))
            .deals(|state, _| mirror(state, "JS")),
        mistake("shapes", "one-shape-never-comes")
            .saying("Your program deals six of the seven shapes, and never the other one.")
            .known_by(|it| ["O", "I", "L", "T", "Z"].iter().any(|letter| lacks(it, letter)))
            .deals(|state, _| mirror(state, "T")),
        mistake("spawn", "starts-through-a-wall")
            .saying("Some of your new pieces start so far to one side that bricks are beyond the wall.")
            .known_by(|it| *it == Fault::StartsThroughWall)
            .deals(any_column)
            .steps(keeping_to(0..WIDTH as i32)),
        mistake("spawn", "starts-in-one-column")
            .saying("Where your new piece starts does not vary: each shape always has the same column.")
            .known_by(|it| *it == Fault::StartsInOneColumn)
            .deals(|state, _| put_at(state, 3))
            .only_in_the_homework(),
        mistake("spawn", "starts-far-down")
            .saying("Your new pieces appear well below the top of the grid.")
            .known_by(|it| *it == Fault::StartsLow)
            .deals(|state, _| state.piece = state.piece.moved(0, -6)),
        mistake("spawn", "first-piece-is-fixed")
            .saying("The first piece of your game has the same shape every time.")
            .known_by(|it| *it == Fault::FirstPieceFixed)
            .deals(|state, _| {
                if state.landed == 0 {
                    state.piece = Shape::classic()[0].at(4, corner(state).1);
                }
            }),
        mistake("spawn", "deal-sometimes-hangs")
            .saying("With some random numbers, your program never finishes making a new piece.")
            .hangs(|state| corner(state).0 >= 6, |trouble, charge| is_hang(trouble, charge, ALWAYS_DEALS)),
        mistake("spawn", "hangs-after-a-landing")
            .saying("When a piece lands, your program can get stuck and never finish that tick.")
            .hangs(|state| state.landed > 0, |trouble, charge| is_hang(trouble, charge, AFTER_A_LANDING)),
    ]
}

/// Whether just these shapes never came, and no misshapen piece did.
fn lacks(fault: &Fault, letters: &str) -> bool {
    matches!(fault, Fault::ShapesMissing { missing, has_odd_shape: false } if missing == letters)
}

fn is_hang(trouble: &CallError, charge: &Charge, behaviour: &str) -> bool {
    matches!(trouble, CallError::Timeout(_) | CallError::Memory(_)) && *charge == Charge::to(&[behaviour])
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

/// A J that is one of these letters comes out as an L, and any other as a Z.
fn mirror(state: &mut State, letters: &str) {
    if letters.contains(state.piece.letter) {
        let ((x, y), twin) = (corner(state), if state.piece.letter == 'J' { 'L' } else { 'Z' });
        if let Some(shape) = Shape::classic().iter().find(|shape| shape.letter == twin) {
            state.piece = shape.at(x, y);
        }
    }
}
