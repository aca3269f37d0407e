//! Tetra's script and options.

use std::fmt::Write;

use super::piece::Shape;
use super::rules::{Event, HEIGHT, Mode, Setup, Tetra, WIDTH};
use crate::base::text::quoted;
use crate::engine::{Script, ScriptError, Source};
use crate::games::bricks::{DEBRIS, Grid, text};

/// The most rows, and the most columns, of an extra shape.
const LARGEST_SHAPE: usize = 5;
pub const EVENTS: [Event; 5] =
    [Event::Tick, Event::Left, Event::Right, Event::Counterclockwise, Event::Clockwise];

/// Apart from `tick`, these are the names that `big-bang` gives the keys.
pub fn word(event: Event) -> &'static str {
    match event {
        Event::Tick => "tick",
        Event::Left => "left",
        Event::Right => "right",
        Event::Counterclockwise => "a",
        Event::Clockwise => "s",
    }
}

pub fn read(source: &Source) -> Result<Script<Tetra>, ScriptError> {
    let mode = source.choice("mode", Mode::Piece, &[("piece", Mode::Piece), ("full", Mode::Full)])?;
    let shapes = read_shapes(source, mode).map_err(|cause| ScriptError::in_option("shapes", cause))?;
    let letters: Vec<char> = shapes.iter().map(|shape| shape.letter).collect();
    let pieces =
        text::read_pieces(source, &letters)?.into_iter().map(|place| shapes[place].clone()).collect();
    let (pile, lines) = text::split_pile(&source.script);
    if let Some(line) = pile.first().filter(|_| mode == Mode::Piece) {
        return Err(line.error("a pile needs the option `mode: full`"));
    }
    let pile = text::read_pile(pile, Grid::empty(WIDTH, HEIGHT), HEIGHT)?;

    let mut events = Vec::new();
    for line in lines {
        let event = EVENTS.into_iter().find(|&event| word(event) == line.command());
        let event = event.ok_or_else(|| text::not_an_event(&line, EVENTS.map(word)))?;
        line.repeat(event, &mut events)?;
    }
    Ok(Script::new(Setup { mode, shapes, pieces, pile }, events))
}

/// The classic shapes, and then those of the option `shapes`.
fn read_shapes(source: &Source, mode: Mode) -> Result<Vec<Shape>, String> {
    let mut shapes = Shape::classic();
    let text = source.options.get("shapes").map(|text| text.replace(',', " ")).unwrap_or_default();
    for entry in text.split_whitespace() {
        if mode == Mode::Piece {
            return Err("extra shapes need the option `mode: full`".into());
        }
        let shape = read_shape(entry).map_err(|need| format!("the shape {} must {need}", quoted(entry)))?;
        if shape.letter == DEBRIS || shapes.iter().any(|other| other.letter == shape.letter) {
            return Err(format!("the letter of the shape {} is taken", quoted(entry)));
        }
        shapes.push(shape);
    }
    Ok(shapes)
}

fn read_shape(entry: &str) -> Result<Shape, String> {
    let Some((&[letter @ b'A'..=b'Z'], picture)) =
        entry.split_once('=').map(|(name, rest)| (name.as_bytes(), rest))
    else {
        return Err("be a capital letter, `=` and a picture, as in `U=#.#/###`".into());
    };
    let rows: Vec<&str> = picture.split('/').collect();
    let width = rows[0].len();
    if rows.iter().any(|row| row.len() != width || row.contains(|cell| !matches!(cell, '#' | '.'))) {
        return Err("have rows of `#` and `.`, all of one length, with `/` between them".into());
    }
    if width.max(rows.len()) > LARGEST_SHAPE {
        return Err(format!("be {LARGEST_SHAPE} by {LARGEST_SHAPE} at most"));
    }
    let touches_each_side = [rows[0], rows[rows.len() - 1]].iter().all(|row| row.contains('#'))
        && rows.iter().any(|row| row.starts_with('#'))
        && rows.iter().any(|row| row.ends_with('#'));
    if !touches_each_side {
        return Err("have a brick in its first and last rows, and in its first and last columns".into());
    }
    Ok(Shape { letter: letter.into(), picture: picture.into() })
}

pub fn write_setup(setup: &Setup, seed: u64, out: &mut String) {
    let mode = if setup.mode == Mode::Full { "full" } else { "piece" };
    let pieces: String = setup.pieces.iter().map(|shape| shape.letter).collect();
    // Writing to a String cannot fail.
    let _ = writeln!(
        out,
        "seed {seed}\nmode {mode}\npieces {}",
        if pieces.is_empty() { "random" } else { &pieces }
    );
    for Shape { letter, picture } in setup.shapes.iter().filter(|shape| !shape.is_classic()) {
        let _ = writeln!(out, "shape {letter} {picture}");
    }
    text::write_pile(&setup.pile, out);
    out.push_str("start\n");
}
