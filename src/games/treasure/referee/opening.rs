//! Before the first key: finding the board, and learning how the program understood the map file.

use std::collections::BTreeSet;

use super::board::{Board, NOWHERE};
use super::fault::Fault;
use super::glyphs::Glyphs;
use super::rule::Rule;
use super::screen::{BoardMatch, Reader};
use crate::engine::referee::terminal::{Activity, Terminal, TerminalFault};
use crate::engine::referee::{RefereeResult, Violation};
use crate::games::treasure::map::{Cell, Map, Pieces};

/// The game as the program understood the map file.
#[derive(Clone)]
pub struct Opening {
    /// The player starts [`NOWHERE`] if the board does not show one.
    pub map: Map,
    pub glyphs: Glyphs,
    /// Cells that may not be what they look like. No step into one is judged, and the referee keeps out.
    pub doubtful: BTreeSet<Cell>,
    pub looks_dark: bool,
}

impl Opening {
    pub fn as_filed(file: &Map) -> Self {
        Self { map: file.clone(), glyphs: Glyphs::default(), doubtful: BTreeSet::new(), looks_dark: false }
    }

    pub fn as_drawn(file: &Map, board_match: &BoardMatch) -> Self {
        let drawn = &board_match.board;
        let empty = drawn.at(Cell { row: 0, column: 1 });
        let fit = |map: &Map| {
            let right = Board::of(map, map.start, None);
            let inked = right
                .cells()
                .filter(|&(cell, glyph)| glyph != ' ' && ![' ', '.', empty].contains(&drawn.at(cell)));
            inked.count() + drawn.shared_ink(&right)
        };
        let late = file.one_cell_late();
        let likeliest = if fit(&late) > fit(file) { late } else { file.clone() };
        let glyphs = Glyphs::learn(drawn, &Board::of(&likeliest, likeliest.start, None));
        let board = glyphs.translate(drawn);
        // A program that is dark in every build shows too little to go on.
        if board.looks_dark() {
            return Self { map: likeliest, glyphs, doubtful: BTreeSet::new(), looks_dark: true };
        }

        // Of two players, the one that the file did not put there is more often the live one.
        let place = |glyph, filed: Cell| board.places_of(glyph).min_by_key(|&cell| cell == filed);
        let item = |glyph| board.places_of(glyph).last();
        let (rows, columns) = board.size();
        let map = Map {
            rows,
            columns,
            walls: board.places_of('O').collect(),
            treasure: item('$').unwrap_or(NOWHERE),
            start: Pieces {
                player: place('P', likeliest.start.player).unwrap_or(NOWHERE),
                snake: place('~', likeliest.start.snake).unwrap_or(NOWHERE),
                lantern: item('@'),
            },
        };
        let mut doubtful: BTreeSet<Cell> = board.places_of('?').collect();
        doubtful.extend(board_match.uneven_rows.iter().flat_map(|&row| map.row(row)));
        doubtful.extend(board.places_of('$').filter(|&cell| cell != map.treasure));
        doubtful.extend(board.places_of('@').filter(|&cell| Some(cell) != map.start.lantern));
        // What is never drawn may still be there, and so may what a misplaced piece covers.
        for (cell, glyph) in Board::of(&likeliest, likeliest.start, None).cells() {
            let is_never_drawn = board.at(cell) == ' ' && board.count(glyph) == 0;
            if "O$@".contains(glyph) && (is_never_drawn || "P~".contains(board.at(cell))) {
                doubtful.insert(cell);
            }
        }
        Self { map, glyphs, doubtful, looks_dark: false }
    }
}

/// Finds the first board, going past a title page if there is one.
pub fn sight(
    reader: &mut Reader,
    likely: &Board,
    rule: Rule,
    terminal: &mut dyn Terminal,
) -> Result<BoardMatch, RefereeResult> {
    let mut keys = ['\n', ' '].into_iter();
    loop {
        if let Some(board_match) = reader.read(&terminal.seen().screen, likely) {
            return Ok(board_match);
        }
        match (terminal.seen().activity, keys.next()) {
            (Activity::Died, _) => return Err(RefereeResult::broken(Violation::new(TerminalFault::Died))),
            // A program that can be read on other maps has failed to read this one.
            (Activity::Exited, _) if rule == Rule::Map => {
                return Err(RefereeResult::broken(unread(Fault::NoBoard, terminal)));
            }
            (Activity::Exited, _) | (_, None) => {
                return Err(RefereeResult::Unreadable(unread(Fault::NoBoard, terminal)));
            }
            (_, Some(key)) => terminal.press(key),
        }
    }
}

pub fn unread(fault: Fault, terminal: &dyn Terminal) -> Box<Violation> {
    let tried = "The referee looked for a box of border characters with cells one to three columns apart, and then for \
                 the map's own layout around a `P`.";
    Box::new(Violation {
        remarks: vec![tried.into()],
        quote: quote_screen(terminal),
        ..Violation::new(fault)
    })
}

pub fn quote_screen(terminal: &dyn Terminal) -> Option<(&'static str, String)> {
    Some(("Its screen:", terminal.seen().screen.join("\n")))
}
