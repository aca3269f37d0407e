//! A copy of a sheet with some cells changed.

use super::encoding::Encoding;
use super::workbook::{Changes, with_changes};
use super::{Row, Source, Table, Value};
use crate::base::input_error::InputError;

/// A row, a column, and what goes there.
pub type NewCell<'a> = (&'a Row, usize, Value);

impl Table {
    /// The same file, but for these cells, which are in order of row and then of column.
    pub fn with_cells(&self, cells: &[NewCell]) -> Result<Vec<u8>, InputError> {
        let cells = cells.iter().filter(|(row, column, value)| row.verbatim(*column).trim() != value.text());
        match &self.source {
            Source::Text { text, encoding } => Ok(self.spliced(text, encoding, cells)),
            Source::Workbook { bytes, place } => {
                let mut changes = Changes::new();
                for (row, column, value) in cells {
                    changes.entry(row.line).or_default().insert(place.margin + column, value);
                }
                with_changes(bytes, place, self.headings.line, changes)
                    .map_err(|cause| InputError::new(&self.path, cause))
            }
        }
    }

    fn spliced<'a>(
        &self,
        old: &str,
        encoding: &Encoding,
        cells: impl Iterator<Item = &'a NewCell<'a>>,
    ) -> Vec<u8> {
        let (mut text, mut copied) = (String::with_capacity(old.len()), 0);
        // The line and column of the cell that was written last.
        let mut last = (0, 0);
        for (row, column, value) in cells {
            let present = (*column).min(row.cells.len() - 1);
            let span = &row.cells[present].span;
            if *column == present {
                text += &old[copied..span.start];
            } else {
                text += &old[copied..span.end];
                let reached = if last.0 == row.line { last.1.max(present) } else { present };
                text.extend(std::iter::repeat_n(self.delimiter, column - reached));
            }
            let has_quotes = old[span.clone()].trim_start().starts_with('"');
            if has_quotes || matches!(value, Value::Text(_)) || value.text().contains(self.delimiter) {
                text.extend(["\"", &value.text().replace('"', "\"\""), "\""]);
            } else {
                text += value.text();
            }
            (copied, last) = (span.end, (row.line, *column));
        }
        encoding.encode(&(text + &old[copied..]))
    }
}
