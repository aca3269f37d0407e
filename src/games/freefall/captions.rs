//! Words for each step of Freefall: what was asked, and the rule that decides it.

use super::rules::{self, Command, EMPTY, GameResult, Line, MARCHER, State};
use crate::engine::Caption;

pub fn setup(lines: &[Line]) -> Caption {
    let rule = if lines.iter().any(|line| !line.fits()) {
        "A line that does not fit on the map is ignored whole. The other lines are placed."
    } else if lines.iter().any(|line| line.row < 0) {
        "A line in a negative row is above the map, so the first board does not show it."
    } else {
        "Each line is `row column length value`. It fills `length` squares with `value`, \
         going right from that row and column. A later line replaces an earlier one."
    };
    Caption { action: "place the lines of stone".into(), rule }
}

pub fn command(before: &State, command: Command, after: &State) -> Caption {
    let (action, rule) = match command {
        Command::Move(direction) => moving(direction, before.player == after.player),
        Command::Fire => ("fire the laser".into(), firing(before, after)),
        Command::Shift => ("shift everything down".into(), shifting(before, after)),
        Command::Flip if before.flip_used => {
            ("flip the map".into(), "Only the first flip of a game changes the map.")
        }
        Command::Flip => (
            "flip the map".into(),
            "A flip swaps row 0 with row 14, row 1 with row 13, and so on. Blocks keep their columns.",
        ),
        Command::Storm(direction) => storming(direction, before.storm_used),
    };
    Caption { action, rule }
}

fn moving(direction: i32, stays: bool) -> (String, &'static str) {
    let action = match direction {
        -1 => "move the player left",
        1 => "move the player right",
        _ => return ("an invalid move".into(), "A direction other than -1 or 1 changes nothing."),
    };
    let rule = if stays {
        "A move that would take the player off the map changes nothing."
    } else {
        "A move takes the player one column left (-1) or right (1). The map stays as it is."
    };
    (action.into(), rule)
}

fn firing(before: &State, after: &State) -> &'static str {
    let hits_tnt = before.laser_targets().any(|row| before.map[row][before.player].blast_radius().is_some());
    if after.result == Some(GameResult::Won) {
        "When the map is empty after a shot, the program prints it, prints `Game Won!` and ends."
    } else if hits_tnt {
        "TNT that the laser reaches explodes, and the shot ends. The blast empties every square \
         whose distance from the TNT is less than the TNT's value."
    } else {
        "A shot destroys the three blocks nearest the player in the player's column, or all of \
         them if there are fewer."
    }
}

fn shifting(before: &State, after: &State) -> &'static str {
    let has_marchers = before.map.as_flattened().contains(&MARCHER);
    if after.result == Some(GameResult::Lost) {
        "If the bottom row holds any block, nothing moves: the program prints the map, prints \
         `Game Lost!` and ends."
    } else if has_marchers && before.next_sidestep().is_some() {
        "Marching blocks (2) go down, right, down, left, and so on; this shift is a sideways one. \
         One at the edge stays put. They replace any block that lands on the same square."
    } else if before.sky.front().is_some_and(|row| row.iter().any(|&block| block != EMPTY)) {
        "Blocks above the map come down one row with each shift, and enter at row 0."
    } else {
        "A shift moves every block down one row, and leaves the top row empty."
    }
}

fn storming(direction: i32, used: bool) -> (String, &'static str) {
    let wind = rules::wind(direction);
    let action = wind
        .map_or("an invalid gravity storm".into(), |wind| format!("a gravity storm to the {}", wind.name));
    let rule = match wind {
        _ if used => "Only the first storm of a game can change the map, even if that one was invalid.",
        None => "A storm direction other than 1, 2, 3 or 4 changes nothing, but uses up the storm.",
        Some(_) => "Every block slides that way until it meets an edge or another block. None is lost.",
    };
    (action, rule)
}
