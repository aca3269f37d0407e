//! Words for each step of Tetris: what was asked, and the rule that decides it.

use super::clearing::Clear;
use super::piece::Piece;
use super::rules::{Event, Extra, Setup, State};
use crate::engine::Caption;

pub fn setup(setup: &Setup) -> Caption {
    let rule = if setup.mountains {
        "The mountains are drawn before any piece: the height of column 0, a step for each later \
         column, and then the one column that is left empty."
    } else if let Some(extra) = setup.show.first() {
        match extra {
            Extra::Size => {
                "With `show size`, a frame gives the size, and the canvas in pixels, after the score."
            }
            Extra::Level => "With `show level`, a frame gives the level and its delay: 880 - 80 * level.",
            Extra::Next => "With `show next`, a frame names the piece that will follow the falling one.",
            Extra::Effects => "With `show effects`, the first frame has `shake no` and `explode none`.",
        }
    } else if setup.pile.bricks().next().is_some() {
        "The `pile` lines are stored blocks, top row first; the last is the bottom row of the grid. \
         The first piece appears at the top."
    } else if setup.pieces.is_empty() {
        "A random piece is draw(7), counting I, O, T, S, Z, J, L from 0. It appears at the top."
    } else {
        "A piece appears with the top left of its box, of side n, at row 0 and column (width - n) / 2."
    };
    Caption { action: "start the game".into(), rule }
}

pub fn event(before: &State, event: Event, after: &State) -> Caption {
    const SIZE: &str = "A button changes the size by 5, within 10 to 30. The grid keeps its cells.";
    const LEVEL: &str = "A button changes the level by 1, within 1 to 10. The delay is 880 - 80 * level.";
    let (action, rule) = match event {
        Event::Tick if after.effects.shake => ("the piece lands", landing(before, after)),
        Event::Tick if before.gravity => {
            ("the piece falls", "With gravity on, a tick moves the piece down one row if it fits there.")
        }
        Event::Tick => ("a tick with gravity off", "With gravity off, a tick changes nothing."),
        Event::Up => ("turn gravity off", "`up` turns gravity off. It does not move the piece."),
        Event::Down if before.gravity => (
            "drop the piece",
            "With gravity on, `down` moves the piece down until the floor or a stored block stops it. \
             It lands only at the next tick.",
        ),
        Event::Down => ("turn gravity on", "With gravity off, `down` turns it on and moves nothing."),
        Event::Left => ("move left", moving(before, before.piece.moved(0, -1))),
        Event::Right => ("move right", moving(before, before.piece.moved(0, 1))),
        Event::Rotate => ("turn the piece", turning(before)),
        Event::Bigger => ("make the blocks bigger", SIZE),
        Event::Smaller => ("make the blocks smaller", SIZE),
        Event::Faster => ("raise the level", LEVEL),
        Event::Slower => ("lower the level", LEVEL),
        Event::Wait { .. } => (
            "let time go by",
            "Waiting adds to the clock. Each whole delay on the clock is taken off it and makes one \
             tick. What is left over is kept.",
        ),
    };
    Caption { action: action.into(), rule }
}

fn moving(state: &State, moved: Piece) -> &'static str {
    if state.fits(moved) {
        "`left` and `right` move the piece one column, with gravity on or off."
    } else if state.is_inside(moved) {
        "A move onto a stored block changes nothing."
    } else {
        "A move that would take a block of the piece out of the grid changes nothing."
    }
}

fn turning(state: &State) -> &'static str {
    let turned = state.piece.turned();
    if state.fits(turned) {
        "A turn takes the block at row r, column c of the piece's box to row c, column n - 1 - r. \
         Only where the four blocks end up has to be free."
    } else if state.is_inside(turned) {
        "A turn onto a stored block changes nothing. The piece is not nudged."
    } else {
        "A turn that would take a block of the piece out of the grid changes nothing. The piece is not nudged."
    }
}

fn landing(before: &State, after: &State) -> &'static str {
    let shows = |extra| after.setup.show.contains(&extra);
    let clears = !after.effects.exploded.is_empty();
    if after.effects.game_over {
        "If the next piece does not fit, the game starts anew with that piece: the grid, score and \
         level are reset, and the frame ends with `game over`."
    } else if shows(Extra::Effects) {
        "The frame of a landing has `shake yes`, and `explode` lists each row that was cleared, by \
         the number that it had when it was full."
    } else if clears && (after.setup.multiply || (shows(Extra::Level) && before.level != after.level)) {
        "Every tenth row of a game raises the level by 1. With `multiply on`, a row scores the level \
         at which its piece landed, from before any rise."
    } else if clears && after.setup.clear == Clear::Shift {
        "With `clear shift`, each full row scores 1 and is taken out, and all above it moves down one."
    } else if clears {
        "Each full row scores 1 and is emptied. Then each group of joined blocks falls as far as it \
         can, and any row that this fills is cleared too."
    } else if shows(Extra::Next) {
        "When a piece lands, the one that `next` named appears, and `next` names the one after it."
    } else {
        "A tick that cannot move the piece down stores its blocks, and the next piece appears at the top."
    }
}
