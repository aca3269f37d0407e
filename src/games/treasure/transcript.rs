//! What a Treasure program prints, and how to read a board back from it.

use super::map::{Cell, Map, Tile};
use super::map_file::MAX_SIDE;
use super::rules::{GameResult, Misuse, State};
use crate::engine::Frame;

pub const WON: &str = "You win!";
pub const LOST: &str = "You lose!";
const BORDER: char = '*';

/// The handout's character for a cell, given what the player sees there.
pub fn glyph(seen: Option<Tile>, dark: bool) -> char {
    match seen {
        Some(Tile::Empty) if dark => '.',
        Some(Tile::Empty) | None => ' ',
        Some(Tile::Wall) => 'O',
        Some(Tile::Lantern) => '@',
        Some(Tile::Player) => 'P',
        Some(Tile::Snake) => '~',
        Some(Tile::Treasure) => '$',
    }
}

fn glyphs(state: &State, row: usize) -> impl Iterator<Item = char> {
    state.map.row(row).map(|cell| glyph(state.seen(cell), state.dark))
}

pub fn print(state: &State, out: &mut String) {
    match state.misuse {
        Some(Misuse::MissingFile) => return out.push_str("Cannot open the map file\n"),
        Some(_) => return out.push_str("Usage: ./treasure MAP_FILE\n"),
        None => {}
    }
    print_board(&state.map, |cell| glyph(state.seen(cell), state.dark), out);
    out.extend(state.result().into_iter().flat_map(|result| [announcement(result), "\n"]));
}

pub fn print_board(map: &Map, glyph: impl Fn(Cell) -> char, out: &mut String) {
    let edge = || std::iter::repeat_n(BORDER, map.columns + 2).chain(['\n']);
    out.extend(edge());
    for row in 0..map.rows {
        out.push(BORDER);
        out.extend(map.row(row).map(&glyph));
        out.extend([BORDER, '\n']);
    }
    out.extend(edge());
}

pub fn announcement(result: GameResult) -> &'static str {
    match result {
        GameResult::Won => WON,
        GameResult::Lost => LOST,
    }
}

/// Leaves the border out, so that a failure numbers rows and columns as the map does.
pub fn frame(state: &State) -> Frame {
    Frame::new((0..state.map.rows).map(|row| glyphs(state, row).collect()).collect())
}

/// Reads the first whole rectangle of `*`, whatever printable characters it holds.
pub fn read_frame(printed: &[&str]) -> Option<Frame> {
    let mut lines = printed.iter().map(|line| line.trim_ascii_end());
    let is_edge = |line: &&str| (3..=MAX_SIDE + 2).contains(&line.len()) && line.chars().all(|c| c == BORDER);
    let edge = lines.find(is_edge)?;
    let mut rows = Vec::new();
    for line in lines {
        if line == edge {
            return (!rows.is_empty()).then(|| Frame::new(rows));
        }
        let row = line.strip_prefix(BORDER)?.strip_suffix(BORDER)?;
        if line.len() != edge.len() || !row.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            return None;
        }
        rows.push(row.into());
    }
    None
}
