//! Words for each step of Ducks: the function that was called, and the rule that decides it.

use super::launch::{Launch, Mouse};
use super::rules::{Drawing, Event, State};
use crate::engine::Caption;

pub fn setup() -> Caption {
    Caption {
        action: "make the walls with gen-blocks".into(),
        rule: "`wall n x y colour` is n blocks of that colour. The top one has its top left corner at \
               x, y, and each of the others is 30 pixels below the one before.",
    }
}

pub fn event(before: &State, event: Event, after: &State) -> Caption {
    let (function, rule) = match event {
        Event::Remove(_) => (
            "remove-blocks",
            "Every block that touches the point goes, and the others stay. A block reaches 30 pixels \
             right and down from its position, and its edges and corners count.",
        ),
        Event::Draw(Drawing::BlocksOn(_)) => (
            "add-blocks-to-scene",
            "Each block is added to the given scene as a 30 by 30 square of its own colour. Its \
             position is its top left corner, not its centre.",
        ),
        Event::Draw(Drawing::Game) => (
            "game-scene",
            "The scene of a game shows all of its blocks, and the duck where the launch has it.",
        ),
        Event::Mouse(mouse, _) => ("mouse-game", mousing(before.launch, mouse)),
        Event::Drop => ("drop-blocks", dropping(before)),
        Event::Tick => ("step-game", ticking(before, after)),
    };
    Caption { action: format!("call {function}"), rule }
}

fn mousing(launch: Launch, mouse: Mouse) -> &'static str {
    match (launch, mouse) {
        (Launch::Waiting, Mouse::ButtonDown) | (Launch::Dragging(_), Mouse::Drag) => {
            "`button-down` picks up a waiting duck, and `drag` moves a dragged one. It goes towards \
             the mouse, but at most 80 pixels from 200, 400. The blocks stay as they are."
        }
        (Launch::Dragging(_), Mouse::ButtonUp) => {
            "`button-up` flings a dragged duck from where it is let go. Its velocity is 4 times the \
             way from there to 200, 400. The blocks stay as they are."
        }
        _ => {
            "Only `button-down` affects a waiting duck, and only `drag` and `button-up` a dragged \
             one. Any other mouse event leaves the game as it is."
        }
    }
}

fn dropping(before: &State) -> &'static str {
    if before.has_falling_blocks() {
        "A block moves down 1 pixel unless it is on the ground or touches a block with a greater y. \
         Each is judged by where the others were before any of them moved."
    } else {
        "A block stays put if its bottom edge is on the ground (600), or if a block with a greater \
         y touches it, even at a side or a corner."
    }
}

fn ticking(before: &State, after: &State) -> &'static str {
    let smashes = after.blocks.len() < before.blocks.len();
    match (before.launch, after.launch) {
        _ if before.has_falling_blocks() => {
            "Every tick steps the launch, then drops the blocks as drop-blocks does, and only then \
             removes those that the centre of a flying duck touches."
        }
        _ if smashes => {
            "Once the launch is stepped, every block that the flying duck's centre touches goes. The \
             duck flies on, and no block falls into the gap until the next tick."
        }
        (Launch::Flying(_), Launch::Flying(_)) => {
            "A tick moves a flying duck by 1/28 of its velocity, and then adds 200/28 to dy, even \
             above or left of the scene. A block stays unless the duck's new centre touches it."
        }
        (Launch::Flying(_), _) => {
            "A duck whose centre passes the right or bottom edge goes back to waiting, and smashes \
             nothing on that tick."
        }
        _ => "A tick leaves a waiting or dragged duck where it is, and such a duck smashes nothing.",
    }
}
