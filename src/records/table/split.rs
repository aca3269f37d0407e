//! Splitting text into rows and cells. The `csv` crate does not say where a cell lies, which
//! is what it takes to change one and keep the rest.

use std::ops::Range;

use crate::marks::Points;

#[derive(Clone, Default)]
pub struct Cell {
    /// Without its quotes, and with each run of blanks and line ends made one space.
    pub text: String,
    /// The same with its line ends, if it has several lines.
    pub(super) lines: Option<String>,
    /// In the sheet's text, with any quotes.
    pub span: Range<usize>,
    /// The same with all its blanks, if that differs.
    pub(super) verbatim: Option<String>,
    pub kind: CellKind,
    /// Whether writing to it would destroy a formula, or be hidden by merged cells.
    pub is_locked: bool,
}

/// Only a workbook has any but plain cells.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum CellKind {
    #[default]
    Plain,
    /// Such as `#DIV/0!`.
    Error,
    /// A formula that was saved without its value.
    Uncalculated,
}

/// What is written to a cell.
pub enum Value {
    Heading(String),
    Text(String),
    /// `share` is the mark as a part of its maximum, for a cell that shows a percentage.
    Mark {
        figure: String,
        share: Points,
    },
}

impl Value {
    pub fn text(&self) -> &str {
        let (Self::Heading(text) | Self::Text(text) | Self::Mark { figure: text, .. }) = self;
        text
    }
}

impl Cell {
    pub fn new(mut text: String, span: Range<usize>) -> Self {
        text.retain(|character| !matches!(character, '\u{feff}' | '\u{200b}' | '\u{1a}' | '\0'));
        let spaced = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        let lines = text.trim().contains(['\r', '\n']).then(|| {
            text.trim().replace("\r\n", "\n").split(['\r', '\n']).map(spaced).collect::<Vec<_>>().join("\n")
        });
        let plain = spaced(&text);
        Self {
            verbatim: Some(text).filter(|text| *text != plain),
            text: plain,
            lines,
            span,
            ..Self::default()
        }
    }
}

pub struct Row {
    pub line: usize,
    /// Never empty.
    pub cells: Vec<Cell>,
}

impl Row {
    pub fn get(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| &cell.text)
    }

    /// A cell that a person will read, with its line ends.
    pub fn prose(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.lines.as_ref().unwrap_or(&cell.text))
    }

    /// A cell just as it was typed.
    pub fn verbatim(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.verbatim.as_ref().unwrap_or(&cell.text))
    }

    pub fn is_locked(&self, column: usize) -> bool {
        self.cells.get(column).is_some_and(|cell| cell.is_locked)
    }

    /// Up to its last cell that is not blank.
    pub fn width(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.text.is_empty()).map_or(0, |last| last + 1)
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.text.as_str())
    }
}

/// The rows that are not blank. An error is the line of a quote that is not closed.
pub struct Rows<'a> {
    text: &'a str,
    delimiter: char,
    at: usize,
    line: usize,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, delimiter: char) -> Self {
        Self { text, delimiter, at: 0, line: 1 }
    }

    fn cell(&mut self) -> Result<Cell, usize> {
        let rest = &self.text[self.at..];
        let ends = [self.delimiter, '\r', '\n'];
        let (mut text, mut length) = (String::new(), 0);
        // Excel's `="007"` keeps a number as text.
        if let Some(inside) = rest.trim_start_matches([' ', '=']).strip_prefix('"') {
            let mut close = 0;
            loop {
                close += inside[close..].find('"').ok_or(self.line)?;
                if !inside[close + 1..].starts_with('"') {
                    break;
                }
                close += 2;
            }
            let (quoted, after) = (&inside[..close], &inside[close + 1..]);
            let lines = quoted.replace("\r\n", "\n").matches(['\r', '\n']).count();
            // A stray quote would swallow every row up to the next one.
            if lines > 0 && after.trim_start_matches(' ').starts_with(|next| !ends.contains(&next)) {
                return Err(self.line);
            }
            self.line += lines;
            (text, length) = (quoted.replace("\"\"", "\""), rest.len() - after.len());
        }
        let bare = rest[length..].split(ends).next().unwrap_or_default();
        let span = self.at..self.at + length + bare.len();
        self.at = span.end;
        Ok(Cell::new(text + bare, span))
    }

    fn skip(&mut self, what: &str) -> bool {
        let is_next = self.text[self.at..].starts_with(what);
        self.at += if is_next { what.len() } else { 0 };
        is_next
    }

    fn row(&mut self) -> Result<Row, usize> {
        let mut row = Row { line: self.line, cells: vec![self.cell()?] };
        while self.skip(self.delimiter.encode_utf8(&mut [0; 4])) {
            row.cells.push(self.cell()?);
        }
        self.line += usize::from(["\r\r\n", "\r\n", "\n", "\r"].iter().any(|end| self.skip(end)));
        Ok(row)
    }
}

impl Iterator for Rows<'_> {
    type Item = Result<Row, usize>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.at < self.text.len() {
            match self.row() {
                Ok(row) if row.width() == 0 => {}
                Ok(row) => return Some(Ok(row)),
                Err(line) => {
                    self.at = self.text.len();
                    return Some(Err(line));
                }
            }
        }
        None
    }
}
