//! Freefall's script: whole numbers split at any white space, as `scanf` reads them.

use std::fmt::Write;
use std::num::IntErrorKind;

use super::rules::{Block, Command, Freefall, Line};
use crate::base::text::quoted;
use crate::engine::{Script, ScriptError};

pub fn read(text: &str) -> Result<Script<Freefall>, ScriptError> {
    let words = (1..)
        .zip(text.lines())
        .flat_map(|(number, line)| line.split_whitespace().map(move |word| (number, word)));
    let mut numbers = Numbers { words: words.peekable(), line: 1 };

    let count = numbers.next("the number of lines of stone")?;
    if count < 1 {
        return Err(numbers.error(format!("the number of lines of stone must be at least 1, not {count}")));
    }
    let lines = (0..count).map(|_| numbers.line_of_stone()).collect::<Result<_, _>>()?;

    let mut commands = Vec::new();
    while numbers.words.peek().is_some() {
        match numbers.command() {
            Ok(command) => commands.push(command),
            Err(error) => return Ok(Script::new(lines, commands).with_malformed_rest(error)),
        }
    }
    Ok(Script::new(lines, commands))
}

struct Numbers<Words: Iterator> {
    words: std::iter::Peekable<Words>,
    /// The line of the last word read.
    line: usize,
}

impl<'a, Words: Iterator<Item = (usize, &'a str)>> Numbers<Words> {
    fn line_of_stone(&mut self) -> Result<Line, ScriptError> {
        let row = self.next("the row of a line of stone")?;
        let column = self.next("the column of a line of stone")?;
        let length = self.next("the length of a line of stone")?;
        if length < 1 {
            return Err(self.error(format!("the length of a line of stone must be at least 1, not {length}")));
        }
        match self.next("the value of a line of stone")? {
            value @ 1..=9 => Ok(Line { row, column, length, block: Block(value as u8) }),
            value => {
                Err(self.error(format!("the value of a line of stone must be from 1 to 9, not {value}")))
            }
        }
    }

    fn command(&mut self) -> Result<Command, ScriptError> {
        match self.next("a command")? {
            1 => self.next("the direction of the move").map(Command::Move),
            2 => Ok(Command::Fire),
            3 => Ok(Command::Shift),
            4 => Ok(Command::Flip),
            5 => self.next("the direction of the storm").map(Command::Storm),
            other => Err(self.error(format!(
                "there is no command {other}; the commands are 1 (move), 2 (fire), 3 (shift), 4 (flip) and 5 (storm)"
            ))),
        }
    }

    fn next(&mut self, what: &str) -> Result<i32, ScriptError> {
        let Some((line, word)) = self.words.next() else {
            return Err(self.error(format!("the script ends where {what} should be")));
        };
        self.line = line;
        word.parse().map_err(|error: std::num::ParseIntError| {
            let word = quoted(word);
            self.error(match error.kind() {
                IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => {
                    format!("{word} is too large for a C int")
                }
                _ => format!("expected a whole number for {what}, found {word}"),
            })
        })
    }

    fn error(&self, cause: String) -> ScriptError {
        ScriptError::new(self.line, cause)
    }
}

pub fn write_lines(lines: &[Line], out: &mut String) {
    // Writing to a String cannot fail.
    let _ = writeln!(out, "{}", lines.len());
    for Line { row, column, length, block } in lines {
        let _ = writeln!(out, "{row} {column} {length} {}", block.0);
    }
}

pub fn write_command(command: Command, out: &mut String) {
    let _ = match command {
        Command::Move(direction) => writeln!(out, "1 {direction}"),
        Command::Fire => writeln!(out, "2"),
        Command::Shift => writeln!(out, "3"),
        Command::Flip => writeln!(out, "4"),
        Command::Storm(direction) => writeln!(out, "5 {direction}"),
    };
}
