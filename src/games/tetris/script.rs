//! Tetris's script and options as staff write them, and as the protocol sends them.

use std::fmt::Write;

use super::clearing::Clear;
use super::piece::SHAPES;
use super::rules::{ENTRY_ROWS, Event, Extra, LEVELS, Setup, Tetris};
use crate::base::text::unknown;
use crate::engine::{Script, ScriptError, Source};
use crate::games::bricks::{Grid, text};

const LONGEST_WAIT: usize = 10_000;
const EVENTS: [(&str, Event); 10] = [
    ("tick", Event::Tick),
    ("up", Event::Up),
    ("down", Event::Down),
    ("left", Event::Left),
    ("right", Event::Right),
    ("rotate", Event::Rotate),
    ("bigger", Event::Bigger),
    ("smaller", Event::Smaller),
    ("faster", Event::Faster),
    ("slower", Event::Slower),
];
const CLEARS: [(&str, Clear); 2] = [("cascade", Clear::Cascade), ("shift", Clear::Shift)];
const SIZES: [(&str, usize); 5] = [("10", 10), ("15", 15), ("20", 20), ("25", 25), ("30", 30)];
const EXTRAS: [(&str, Extra); 4] =
    [("size", Extra::Size), ("level", Extra::Level), ("next", Extra::Next), ("effects", Extra::Effects)];

pub fn read(source: &Source) -> Result<Script<Tetris>, ScriptError> {
    let width = source.number("width", 10, 4..=32)? as usize;
    let height = source.number("height", 20, 4..=40)? as usize;
    let mountains = source.flag("mountains")?;
    let (pile, lines) = text::split_pile(&source.script);
    if let Some(line) = pile.first().filter(|_| mountains) {
        return Err(line.error("a game starts on a pile or on mountains, so turn the option `mountains` off"));
    }
    let pieces = text::read_pieces(source, &SHAPES.map(|shape| shape.letter))?;
    let setup = Setup {
        pile: text::read_pile(pile, Grid::empty(width, height), height - ENTRY_ROWS)?,
        pieces: pieces.into_iter().map(|place| SHAPES[place]).collect(),
        clear: source.choice("clear", Clear::Cascade, &CLEARS)?,
        size: source.choice("size", 20, &SIZES)?,
        mountains,
        level: source.number("level", 1, *LEVELS.start() as i64..=*LEVELS.end() as i64)? as usize,
        multiply: source.flag("multiply")?,
        show: read_show(source)?,
    };

    let mut events = Vec::new();
    for mut line in lines {
        let event = match (line.command(), meaning(&EVENTS, line.command())) {
            (_, Some(event)) => event,
            ("wait", _) => Event::Wait { milliseconds: line.number("milliseconds", 1..=LONGEST_WAIT)? },
            _ => return Err(text::not_an_event(&line, words(&EVENTS).chain(["wait"]))),
        };
        line.repeat(event, &mut events)?;
    }
    Ok(Script::new(setup, events))
}

fn read_show(source: &Source) -> Result<Vec<Extra>, ScriptError> {
    let text =
        source.options.get("show").map(|text| text.to_lowercase().replace(',', " ")).unwrap_or_default();
    let mut show = Vec::new();
    for word in text.split_whitespace().filter(|&word| word != "none") {
        let error = || ScriptError::in_option("show", unknown("part of a frame", word, words(&EXTRAS)));
        show.push(meaning(&EXTRAS, word).ok_or_else(error)?);
    }
    show.sort();
    show.dedup();
    Ok(show)
}

pub fn write_setup(setup: &Setup, seed: u64, out: &mut String) {
    let or = |text: String, otherwise: &str| if text.is_empty() { otherwise.into() } else { text };
    let switch = |on| String::from(if on { "on" } else { "off" });
    let show: Vec<&str> = setup.show.iter().map(|&extra| word(&EXTRAS, extra)).collect();
    let settings = [
        ("seed", seed.to_string()),
        ("width", setup.pile.width().to_string()),
        ("height", setup.pile.height().to_string()),
        ("pieces", or(setup.pieces.iter().map(|shape| shape.letter).collect(), "random")),
        ("clear", word(&CLEARS, setup.clear).into()),
        ("size", setup.size.to_string()),
        ("mountains", switch(setup.mountains)),
        ("level", setup.level.to_string()),
        ("multiply", switch(setup.multiply)),
        ("show", or(show.join(" "), "none")),
    ];
    for (name, value) in settings {
        // Writing to a String cannot fail.
        let _ = writeln!(out, "{name} {value}");
    }
    text::write_pile(&setup.pile, out);
    out.push_str("start\n");
}

/// An event's line, with no line end.
pub fn line(event: Event) -> String {
    match event {
        Event::Wait { milliseconds } => format!("wait {milliseconds}"),
        _ => word(&EVENTS, event).into(),
    }
}

fn meaning<T: Copy>(table: &[(&str, T)], word: &str) -> Option<T> {
    table.iter().find(|(known, _)| *known == word).map(|&(_, value)| value)
}

fn word<T: PartialEq>(table: &[(&'static str, T)], value: T) -> &'static str {
    table.iter().find(|(_, known)| *known == value).map_or("", |(word, _)| word)
}

fn words<T>(table: &[(&'static str, T)]) -> impl Iterator<Item = &'static str> {
    table.iter().map(|(word, _)| *word)
}
