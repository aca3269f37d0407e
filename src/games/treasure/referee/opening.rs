//! Before the first key: arguments, and the board that the map file gives.

use super::board::{Board, Glyphs};
use super::screen::{Reader, Sighting};
use super::{Judged, Stop};
use crate::engine::referee::Violation;
use crate::engine::referee::terminal::{Activity, Terminal};
use crate::games::treasure::map::Map;
use crate::games::treasure::rules::Misuse;

/// The game as the program understood the map file.
#[derive(Clone)]
pub struct Opening {
    pub map: Map,
    pub glyphs: Glyphs,
}

/// Reads the opening board of a build that is not dark.
pub fn read(map: &Map, terminal: &mut dyn Terminal) -> Judged<Opening> {
    let right = Board::of(map, map.start, None);
    let sighting = sight(&mut Reader::new(map.rows, map.columns), &right, terminal)?;
    understand(map, &sighting.board, terminal)
}

/// Finds the first board, going past a title page if there is one.
pub fn sight(reader: &mut Reader, likely: &Board, terminal: &mut dyn Terminal) -> Judged<Sighting> {
    for key in ['\n', ' '] {
        match (reader.read(&terminal.seen().screen, likely), terminal.seen().activity) {
            (Some(sighting), _) => return Ok(sighting),
            (None, Activity::Died) => return Err(Stop::Broken(Box::default())),
            (None, Activity::Exited) => break,
            (None, _) => terminal.press(key),
        }
    }
    reader
        .read(&terminal.seen().screen, likely)
        .ok_or_else(|| unread("no board was found on the screen", terminal))
}

pub fn understand(map: &Map, drawn: &Board, terminal: &dyn Terminal) -> Judged<Opening> {
    let glyphs = drawn.glyphs(&Board::of(map, map.start, None));
    let board = drawn.translated(&glyphs);
    // A program that is dark in every build shows too little to go on.
    let map = if board.looks_dark() { Some(map.clone()) } else { board.map() };
    map.map(|map| Opening { map, glyphs })
        .ok_or_else(|| unread("the opening board has no player on it", terminal))
}

fn unread(fault: &str, terminal: &dyn Terminal) -> Stop {
    let tried = "The referee looked for a box of border characters with cells one to three columns apart, and then for \
                 the map's own layout around a `P`. It also tried Enter and Space, in case of a title page.";
    Stop::Unread(Box::new(Violation {
        fault: fault.into(),
        remarks: vec![tried.into()],
        quote: screen(terminal),
        ..Violation::default()
    }))
}

pub fn screen(terminal: &dyn Terminal) -> Option<(&'static str, String)> {
    Some(("Its screen:", terminal.seen().screen.join("\n")))
}

/// 3.4 and 3.5: the first board is the map file's, in the handout's characters.
pub fn judge_map(map: &Map, sighting: &Sighting) -> Judged {
    let (right, drawn) = (Board::of(map, map.start, None), &sighting.board);
    let wrong: Vec<(char, char)> = right
        .cells()
        .map(|(cell, glyph)| (glyph, drawn.at(cell)))
        .filter(|(want, got)| want != got)
        .collect();
    let glyphs = |board: &Board| board.cells().map(|(_, glyph)| glyph).collect::<Vec<_>>();
    let fault = match wrong.first() {
        _ if drawn.size() != right.size() => "the board is not the size that the map file gives".into(),
        // Being dark in the ordinary build is the dark rule's to judge.
        _ if drawn.looks_dark()
            && wrong.iter().all(|&(want, got)| got == ' ' || (want, got) == (' ', '.')) =>
        {
            return Ok(());
        }
        None if sighting.is_starred => return Ok(()),
        None => "the board has no border of `*`".into(),
        Some(&(want, got))
            if wrong.iter().all(|&pair| pair == (want, got)) && right.places_of(got).next().is_none() =>
        {
            format!("the board has `{got}` where it should have `{want}`")
        }
        _ if glyphs(drawn)[1..] == glyphs(&right)[..map.rows * map.columns - 1] => {
            "the whole map is one cell late, as if the wall count were read as a cell".into()
        }
        _ if right.places_of('P').ne(drawn.places_of('P'))
            && drawn.places_of('O').all(|cell| right.at(cell) == 'O') =>
        {
            "the player does not start where the map file says".into()
        }
        _ => "the opening board is not the one in the map file".into(),
    };
    let rule = "The file gives the rows and columns, then the number of walls, and then each cell: \
                0 is a space, 1 is `O`, 2 is `@`, 3 is `P`, 4 is `~` and 5 is `$`.";
    Err(Stop::Broken(Box::new(Violation {
        fault: fault.into(),
        remarks: vec![rule.into()],
        allowed: Some(right.frame()),
        drawn: Some(drawn.frame()),
        ..Violation::default()
    })))
}

/// 3.2: with the wrong arguments, or a file that will not open, it says so and ends.
pub fn judge_misuse(misuse: Misuse, map: &Map, terminal: &mut dyn Terminal) -> Judged {
    let given = match misuse {
        Misuse::NoArgument => "no argument",
        Misuse::TwoArguments => "two arguments",
        Misuse::MissingFile => "a file that does not exist",
    };
    let seen = terminal.seen().clone();
    let starts_game =
        Reader::new(map.rows, map.columns).read(&seen.screen, &Board::of(map, map.start, None)).is_some();
    if !starts_game && matches!(seen.activity, Activity::AwaitsKey | Activity::AwaitsLine) {
        terminal.press('\n');
    }
    let fault = match terminal.seen().activity {
        Activity::Died => String::new(),
        _ if starts_game => format!("given {given}, it starts a game"),
        Activity::Exited if seen.printed.trim().is_empty() => {
            format!("given {given}, it ends without a message")
        }
        Activity::Exited => return Ok(()),
        _ => format!("given {given}, it does not end"),
    };
    let rule = format!("Given {given}, the program must print a message and end.");
    Err(Stop::Broken(Box::new(Violation {
        fault: fault.into(),
        remarks: vec![rule],
        quote: screen(terminal),
        ..Violation::default()
    })))
}
