//! Words for each step of Treasure: what was asked, and the rule that decides it.

use super::map::direction_name;
use super::rules::{Command, GameResult, Key, Setup, State};
use super::script;
use crate::engine::Caption;

const SIGHT: &str = "In the dark, the player sees a cell if rows apart plus columns apart is at most 3, or 6 \
                     with the lantern. An empty cell in sight is `.`, and any cell out of sight is a space.";

pub fn setup(setup: &Setup) -> Caption {
    if setup.dark {
        return Caption { action: "draw the map in the dark".into(), rule: SIGHT };
    }
    Caption {
        action: "read and draw the map".into(),
        rule: "The map file gives the rows and columns, then the number of walls, then the cells: 0 is a \
               space, 1 the letter `O`, 2 `@`, 3 `P`, 4 `~` and 5 `$`.",
    }
}

pub fn key(before: &State, key: Key, after: &State) -> Caption {
    let (action, rule) = match key.command() {
        Some(Command::Move(step)) => (format!("move {}", direction_name(step)), moving(before, after)),
        Some(Command::Undo) => ("undo".into(), undoing(before, after)),
        None => (
            format!("press {}, which is not a command", script::name(key)),
            "Any key but `w`, `a`, `s`, `d` and `u` is ignored. Neither the player nor the snake moves.",
        ),
    };
    Caption { action, rule }
}

fn moving(before: &State, after: &State) -> &'static str {
    let (was, now) = (before.pieces, after.pieces);
    match after.result() {
        Some(GameResult::Won) => {
            "Reaching the treasure wins: the program draws the player on it, prints `You win!` and ends."
        }
        Some(GameResult::Lost) if now.snake == was.snake => {
            "Walking onto the snake loses: the program draws the snake, prints `You lose!` and ends."
        }
        Some(GameResult::Lost) => {
            "If the player moves to any of the eight cells around the snake, the snake moves onto the \
             player. The program draws that, prints `You lose!` and ends."
        }
        None if now.player == was.player => {
            "A move into a wall or the border changes nothing. The snake does not move either."
        }
        None if now.lantern != was.lantern => {
            "The lantern disappears when the player reaches it. In the dark, sight grows from 3 to 6 at once."
        }
        None if after.dark => SIGHT,
        None if now.snake == was.snake => {
            "The player moves one cell. A snake with no free cell around it stays where it is."
        }
        None => {
            "The player moves one cell. Then the snake moves to one of the eight cells around it, at \
             random, but never onto a wall, the border, the treasure or the lantern."
        }
    }
}

fn undoing(before: &State, after: &State) -> &'static str {
    if before.moves() == 0 {
        "When there is no move left to undo, `u` changes nothing."
    } else if before.pieces.lantern != after.pieces.lantern {
        "Undoing the move that took the lantern puts the lantern back. In the dark, sight returns to 3."
    } else {
        "Undo puts the player and the snake back where they were before the latest move that has not \
         been undone."
    }
}
