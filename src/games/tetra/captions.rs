//! Words for each step of Tetra: what was asked, and the rule that decides it.

use super::rules::{Event, Mode, Obstacle, Setup, State};
use crate::engine::Caption;

pub fn setup(setup: &Setup) -> Caption {
    let rule = match setup.mode {
        Mode::Piece => "A piece of one of the seven shapes starts at the top, wholly between the walls.",
        Mode::Full => "A piece starts just above the top of the grid, wholly between the walls.",
    };
    Caption { action: "start the game".into(), rule }
}

pub fn event(before: &State, event: Event, after: &State) -> Caption {
    let obstacle = before.obstacle(&before.wanted(event));
    let (action, rule) = match event {
        Event::Tick if obstacle.is_some() => ("the piece lands", landing(after)),
        Event::Tick => ("the piece falls", "Each tick moves every brick of the piece down one row."),
        Event::Left => ("move left", moving(obstacle)),
        Event::Right => ("move right", moving(obstacle)),
        Event::Counterclockwise => ("turn counterclockwise", turning(obstacle)),
        Event::Clockwise => ("turn clockwise", turning(obstacle)),
    };
    Caption { action: action.into(), rule }
}

fn moving(obstacle: Option<Obstacle>) -> &'static str {
    match obstacle {
        None => "An arrow key shifts every brick of the piece, and its centre, one column that way.",
        Some(Obstacle::Pile) => "A move that would put a brick on the pile changes nothing.",
        Some(_) => "A move that would take any brick past the left or right edge changes nothing.",
    }
}

fn turning(obstacle: Option<Obstacle>) -> &'static str {
    match obstacle {
        None => "`a` turns the piece a quarter turn counterclockwise about its centre, and `s` clockwise.",
        Some(Obstacle::Wall) => {
            "A turn that would take any brick past the left or right edge changes nothing."
        }
        Some(Obstacle::Floor) => "A turn that would take any brick below the floor changes nothing.",
        Some(Obstacle::Pile) => "A turn that would put a brick on the pile changes nothing.",
    }
}

fn landing(after: &State) -> &'static str {
    if after.setup.mode == Mode::Piece {
        "There is no pile yet: a piece that can fall no further is replaced by a new one at the top."
    } else if after.is_over {
        "The game is over as soon as a piece lands with any brick above the top of the grid."
    } else if after.cleared.is_empty() {
        "A piece that can fall no further joins the pile and scores 1 for each brick. A new one starts."
    } else {
        "Full rows are deleted, and all above them moves down, gaps and all. On top of a point for \
         each brick, n rows at once score 10 * n * n."
    }
}
