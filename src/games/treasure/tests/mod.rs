//! Invariants of the rules as seeded properties, and the corners of the text formats.

mod formats;
mod properties;

use std::sync::Arc;

use super::rules::{Setup, State};
use super::{level, map_file};

/// A map file from a picture in the handout's characters, with `/` between rows and `.` for a space.
pub fn map_text(picture: &str) -> String {
    let number = |glyph| format!("{} ", ".O@P~$".find(glyph).unwrap());
    let rows: Vec<String> = picture.split('/').map(|row| row.chars().map(number).collect()).collect();
    let (columns, walls) = (rows[0].len() / 2, picture.matches('O').count());
    format!("{} {columns}\n{walls}\n{}\n", rows.len(), rows.join("\n"))
}

fn start(picture: &str, dark: bool) -> State {
    State::new(&Setup { map: Arc::new(map_file::read(&map_text(picture)).unwrap()), dark, misuse: None })
}

fn built_in(seed: u64, dark: bool) -> State {
    State::new(&Setup { map: Arc::new(level::generate(seed)), dark, misuse: None })
}
