//! Text laid out in 80 columns. Colour only repeats what the text already shows.

pub mod audit;
mod boards;
mod command;
mod cropped;
mod diff;
mod failure;
mod findings;
mod hunt;
pub mod mark_changes;
mod planted;
pub mod progress;
pub mod similarity;
pub mod summary;
pub mod watch;

use std::fmt::{Display, Write};

use anstyle::{AnsiColor, Style};
pub use command::reproduce;
pub use failure::{Detail, is_drawing, lead};
pub use findings::Availability;
use unicode_width::UnicodeWidthStr;

use crate::base::text::escape_control;

pub const COLUMNS: usize = 80;

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const WARY: Style = AnsiColor::Yellow.on_default();

/// Lines with colour codes. All text that goes in is made inert first.
#[derive(Default)]
pub struct TextBuffer(String);

impl TextBuffer {
    pub fn coloured(&self) -> &str {
        &self.0
    }

    pub fn plain(&self) -> String {
        // Every escape is one of our own colour codes, and ends at the next `m`.
        let mut pieces = self.0.split('\x1b');
        let first = pieces.next();
        first.into_iter().chain(pieces.filter_map(|piece| Some(piece.split_once('m')?.1))).collect()
    }

    pub fn lines(&self) -> usize {
        self.0.lines().count()
    }

    pub fn append(&mut self, other: &Self) -> &mut Self {
        self.0.push_str(&other.0);
        self
    }

    /// Adds to the current line.
    pub fn put(&mut self, style: Style, text: impl Display) -> &mut Self {
        let text = escape_control(text.to_string());
        if !text.is_empty() {
            // Writing to a String cannot fail.
            let _ = write!(self.0, "{style}{text}{style:#}");
        }
        self
    }

    /// Ends the current line.
    pub fn end(&mut self) -> &mut Self {
        self.0.truncate(self.0.trim_end_matches(' ').len());
        self.0.push('\n');
        self
    }

    /// Wraps `text` at spaces. A word too long for a line, such as a path, stays whole.
    pub fn paragraph(&mut self, indent: usize, style: Style, text: &str) -> &mut Self {
        let options =
            textwrap::Options::new(COLUMNS - indent).word_splitter(textwrap::WordSplitter::NoHyphenation);
        let text = escape_control(text);
        let is_path = |word: &str| word.contains('/') && word.len() < 1000;
        let keeps_words = text.split(' ').all(|word| word.width() <= COLUMNS - indent || is_path(word));
        for line in textwrap::wrap(&text, options.break_words(!keeps_words)) {
            self.put(PLAIN, " ".repeat(indent)).put(style, line).end();
        }
        self
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        self.paragraph(0, PLAIN, text)
    }

    pub fn indented(&mut self, text: &str) -> &mut Self {
        self.paragraph(2, PLAIN, text)
    }

    pub fn heading(&mut self, text: &str) -> &mut Self {
        self.paragraph(0, STRONG, text)
    }

    /// Someone else's line behind a bar. It is never folded, so that a caret under it stays in its place.
    fn quoted_line(&mut self, line: &str) {
        self.put(FAINT, "    |").put(PLAIN, format_args!(" {line}")).end();
    }
}

/// `text` with spaces after it, to fill `columns`.
pub fn padded(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(text.width())))
}

/// A headline as a sentence.
pub fn sentence(headline: &str) -> String {
    let mut characters = headline.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).chain(['.']).collect()
}
