//! A sheet as a person or a learning system saved it: any delimiter, encoding and line ends.

mod encoding;
mod headings;
mod moodle;
mod split;

use std::path::{Path, PathBuf};

use encoding::Encoding;
pub use headings::{GITHUB_HEADING, fuzzy_key, is_id, is_name, normalize_heading};
pub use moodle::{MoodleColumns, Owner};
pub use split::Row;
use split::Rows;

use crate::base::input_error::{InputError, InvalidValue};
use crate::base::text::{pluralize, quoted, quoted_list};
use crate::marks::Points;

pub const MAX_SHEET_BYTES: u64 = 32 << 20;
/// How far down the headings may be.
const TOP_ROWS: usize = 30;

pub struct Table {
    pub path: PathBuf,
    pub headings: Row,
    /// Those below the headings, without blank ones and comments.
    pub rows: Vec<Row>,
    pub delimiter: char,
    /// Its columns, if it is a Moodle grading worksheet.
    pub worksheet: Option<MoodleColumns>,
    text: String,
    encoding: Encoding,
}

impl Table {
    pub fn read(path: &Path, bytes: &[u8]) -> Result<Self, InputError> {
        let (encoding, text) = Encoding::of(bytes).map_err(|cause| InputError::new(path, cause))?;
        let fit = |delimiter: &char| {
            let top: Vec<Row> = Rows::new(&text, *delimiter).take(TOP_ROWS).flatten().collect();
            let headings = top.get(heading_row(&top)).filter(|row| row.cells.len() > 1)?;
            let alike = top.iter().filter(|row| row.cells.len() == headings.cells.len()).count();
            Some((known_headings(headings).min(1), alike, headings.cells.len()))
        };
        let delimiter = ['|', '\t', ';', ','].into_iter().max_by_key(fit).unwrap_or(',');
        let mut rows = (Rows::new(&text, delimiter).collect::<Result<Vec<Row>, usize>>())
            .map_err(|line| InputError::at(path, Some(line), "a quote opens here and is never closed"))?;
        let top = heading_row(&rows[..rows.len().min(TOP_ROWS)]);
        let headings = rows.drain(..rows.len().min(top + 1)).next_back();
        let headings = headings
            .ok_or_else(|| InputError::new(path, "it is empty; its first row should hold headings"))?;
        let is_comment =
            |row: &Row| row.get(0).starts_with("# ") || (row.width() == 1 && row.get(0).starts_with('#'));
        rows.retain(|row| !is_comment(row) && !row.texts().eq(headings.texts()));
        let mut table =
            Self { path: path.into(), headings, rows, delimiter, worksheet: None, text, encoding };
        table.worksheet = table.moodle();
        // Some programs end every row but the headings with a delimiter.
        let shortest = table.rows.iter().map(|row| row.cells.len()).min().unwrap_or(0);
        let most = table.headings.cells.len();
        table.refuse_long_row(|row| row.width() > most || row.cells.len() > most.max(shortest))?;
        Ok(table)
    }

    /// For a sheet that will be written to. Even a blank cell too many may mean that the others have shifted.
    pub fn refuse_spare_cells(&self) -> Result<(), InputError> {
        self.refuse_long_row(|row| row.cells.len() > self.headings.cells.len())
    }

    fn refuse_long_row(&self, is_long: impl Fn(&Row) -> bool) -> Result<(), InputError> {
        let Some(row) = self.rows.iter().find(|row| is_long(row)) else { return Ok(()) };
        let delimiter = quoted(self.delimiter.to_string());
        let spare = match row.width() > self.headings.cells.len() {
            true => String::new(),
            false => format!(", or remove the last {delimiter}"),
        };
        let cause = format!(
            "this row has {} and the headings have {}; put quotes round a cell that holds {delimiter}{spare}",
            pluralize(row.cells.len(), "cell"),
            self.headings.cells.len(),
        );
        Err(self.error_at(row, cause))
    }

    pub fn error_at(&self, row: &Row, cause: impl Into<String>) -> InputError {
        InputError::at(&self.path, Some(row.line), cause)
    }

    /// The columns whose heading, as it is written, passes a test.
    pub fn columns(&self, test: impl Fn(&str) -> bool) -> Vec<usize> {
        self.headings.texts().enumerate().filter(|(_, text)| test(text)).map(|(column, _)| column).collect()
    }

    /// The column with the first of these [`normalize_heading`] names that any has.
    pub fn column(&self, names: &[&str]) -> Result<Option<usize>, InputError> {
        let mut found = names.iter().map(|name| self.columns(|heading| normalize_heading(heading) == *name));
        match found.find(|columns| !columns.is_empty()).as_deref() {
            Some(&[first, _, ..]) => Err(self.error_at(
                &self.headings,
                format!("two columns are headed {}", quoted(self.headings.get(first))),
            )),
            columns => Ok(columns.map(|columns| columns[0])),
        }
    }

    pub fn require(&self, names: &[&str]) -> Result<usize, InputError> {
        self.column(names)?.ok_or_else(|| self.lacks(names[0]))
    }

    pub fn lacks(&self, name: &str) -> InputError {
        let found = quoted_list(self.headings.texts().filter(|text| !text.is_empty()), 12);
        let cause = format!("no column is headed {}; this row has {found}", quoted(name));
        self.error_at(&self.headings, cause)
    }

    /// The same bytes, but for one column's cell in each of these rows, which are in order.
    pub fn with_cells(&self, column: usize, cells: &[(&Row, String)]) -> Vec<u8> {
        let (mut text, mut copied) = (String::with_capacity(self.text.len()), 0);
        for (row, value) in cells.iter().filter(|(row, value)| row.get(column) != value) {
            let lacking = (column + 1).saturating_sub(row.cells.len());
            let span = &row.cells[column - lacking].span;
            text += &self.text[copied..if lacking > 0 { span.end } else { span.start }];
            text.extend(std::iter::repeat_n(self.delimiter, lacking));
            let has_quotes = self.text[span.clone()].trim_start().starts_with('"');
            let quote = if has_quotes || value.contains(self.delimiter) { "\"" } else { "" };
            text.extend([quote, value, quote]);
            copied = span.end;
        }
        self.encoding.encode(&(text + &self.text[copied..]))
    }
}

fn known_headings(row: &Row) -> usize {
    row.texts().filter(|text| is_id(text) || is_name(text)).count()
}

/// Passes over a title, and whatever else is above the headings.
fn heading_row(top: &[Row]) -> usize {
    let filled = |row: &Row| row.texts().filter(|text| !text.is_empty()).count();
    let widest = top.iter().map(filled).max().unwrap_or(0);
    let is_wide = |row: &Row| 2 * filled(row) > widest && !row.get(0).starts_with("# ");
    // A word that other rows have in the same place is data, as `Student` is in a column of roles.
    let is_heading = |row: &Row, (column, text): (usize, &str)| {
        (is_id(text) || is_name(text))
            && !top.iter().any(|other| other.get(column) == text && other.get(0) != row.get(0))
    };
    let is_known =
        |row: &Row| row.texts().enumerate().any(|cell| is_heading(row, cell)) && !row.get(0).ends_with(':');
    (top.iter().position(|row| is_known(row) && is_wide(row)))
        .or_else(|| top.iter().position(is_known))
        .or_else(|| top.iter().position(is_wide))
        .unwrap_or(0)
}

/// Whether a cell says that it has no value.
pub fn is_blank(text: &str) -> bool {
    ["", "-", "?", "na", "n/a", "#n/a", "tbd", "none"].contains(&&*text.to_lowercase())
}

/// A number that is 0 or more, with a decimal point or a decimal comma, and perhaps a spreadsheet's exponent.
pub fn number(text: &str) -> Result<Points, InvalidValue> {
    let text = text.trim();
    if let Some(number) = scientific(text) {
        return Ok(number);
    }
    // With both signs, the first groups the thousands.
    if let Some(first) = text.find(['.', ',']).filter(|_| text.contains('.') && text.contains(','))
        && text.rfind(['.', ',']) == Some(first + 4)
    {
        return number(&[&text[..first], &text[first + 1..]].concat());
    }
    if let Some((whole, fraction)) = text.split_once(',')
        && fraction.len() == 3
        && whole.parse::<u16>().is_ok_and(|whole| whole > 0)
    {
        return Err(InvalidValue(format!(
            "the comma in {} may mark thousands or decimals; use a decimal point",
            quoted(text)
        )));
    }
    text.replacen(',', ".", 1).parse().or_else(|_| text.parse())
}

/// Such as `1.75E+01`. The sign is required, since `1E2` may be a name.
fn scientific(text: &str) -> Option<Points> {
    let (digits, exponent) = text.split_once(['E', 'e']).filter(|(_, rest)| rest.starts_with(['+', '-']))?;
    let (digits, exponent) =
        (digits.replacen(',', ".", 1).parse::<Points>().ok()?, exponent.parse::<i8>().ok()?);
    let power = (0..exponent.unsigned_abs()).fold(Points::whole(1), |power, _| &power * &Points::whole(10));
    match exponent {
        0..=9 => Some(&digits * &power),
        -9..0 => Some(digits.share_of(&power)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_number_may_be_in_a_spreadsheets_formats() {
        for (text, plain) in [
            ("1.75E+01", "17.5"),
            ("1,750E+01", "17.5"),
            ("5.00e-01", "0.5"),
            ("0E+00", "0"),
            ("1,000.00", "1000"),
            ("1.000,50", "1000.5"),
        ] {
            assert_eq!(number(text), plain.parse(), "{text}");
        }
        for text in ["1E2", "1,0.5", "1.2.3,4", "E+01", "-1E+01", "1E+", "1E+99", "1E-128"] {
            assert!(number(text).is_err(), "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn any_sheet_that_loads_is_written_back_to_the_byte(
            bytes in prop::collection::vec(prop::sample::select(&b"ab1,,;\t\"\"= \r\n\n\xe9\x81\xc3\xa9"[..]), 0..60)
        ) {
            if let Ok(table) = Table::read(Path::new("sheet"), &bytes) {
                prop_assert_eq!(table.with_cells(0, &[]), bytes);
            }
        }
    }
}
