//! A sheet as a person or a learning system saved it: a workbook, or text with any delimiter, encoding and line ends.

mod encoding;
mod fill;
mod headings;
mod moodle;
mod split;
mod workbook;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding::Encoding;
pub use fill::NewCell;
pub use headings::{GITHUB_HEADING, fuzzy_key, is_id, is_name, normalize_heading};
pub use moodle::{MoodleColumns, Owner};
use split::{CellKind, Rows};
pub use split::{Row, Value};
pub use workbook::is_workbook;
use workbook::{SheetPlace, Workbook};

use crate::base::input_error::{InputError, InvalidValue};
use crate::base::text::{pluralize, quoted, quoted_list, unknown};
use crate::marks::Points;

pub const MAX_SHEET_BYTES: u64 = 32 << 20;
/// How far down the headings may be.
const TOP_ROWS: usize = 30;
const EMPTY: &str = "it is empty; its first row should hold headings";

pub struct Table {
    pub path: PathBuf,
    pub headings: Row,
    /// Those below the headings, without blank ones and comments.
    pub rows: Vec<Row>,
    pub delimiter: char,
    /// Its columns, if it is a Moodle grading worksheet.
    pub worksheet: Option<MoodleColumns>,
    source: Source,
}

enum Source {
    Text { text: String, encoding: Encoding },
    Workbook { bytes: Arc<[u8]>, place: SheetPlace },
}

impl Table {
    /// Of a workbook, it takes the sheet that is `wanted`, or else the visible one that `rank` puts highest.
    pub fn read_best<Rank: Ord>(
        path: &Path,
        bytes: &[u8],
        wanted: Option<&str>,
        rank: impl Fn(&Self) -> Rank,
    ) -> Result<Self, InputError> {
        let refuse = |cause: InvalidValue| InputError::new(path, cause);
        if !is_workbook(bytes) {
            return match wanted {
                Some(name) => {
                    Err(refuse(format!("this is no workbook, so it has no sheet {}", quoted(name)).into()))
                }
                None => Self::read_text(path, bytes),
            };
        }
        let mut workbook = Workbook::open(bytes).map_err(refuse)?;
        let (names, bytes, mut tables) = (workbook.sheet_names(), Arc::<[u8]>::from(bytes), Vec::new());
        let is_wanted = |(name, is_visible): &&(String, bool)| {
            wanted.map_or(*is_visible, |wanted| wanted.to_lowercase() == name.to_lowercase())
        };
        if let (Some(wanted), false) = (wanted, names.iter().any(|sheet| is_wanted(&sheet))) {
            return Err(refuse(unknown("sheet", wanted, names.iter().map(|(name, _)| &**name)).into()));
        }
        for (name, _) in names.iter().filter(is_wanted) {
            let (rows, place) = workbook.rows(name).map_err(refuse)?;
            tables.extend(Self::of_rows(path, rows, ',', Source::Workbook { bytes: bytes.clone(), place }));
        }
        let best = tables.iter().map(&rank).max();
        tables.retain(|table| Some(rank(table)) == best);
        if tables.len() > 1 && tables[0].names_anyone() {
            let names = quoted_list(tables.iter().filter_map(Self::sheet_name), 12);
            let example =
                quoted(format!("{}#{}", path.display(), tables[0].sheet_name().unwrap_or_default()));
            return Err(refuse(
                format!("any of the sheets {names} may be meant; name one, as in {example}").into(),
            ));
        }
        let table = tables.into_iter().next().ok_or_else(|| InputError::new(path, EMPTY))?;
        log::debug!(
            "{}: reading the sheet {}",
            path.display(),
            quoted(table.sheet_name().unwrap_or_default())
        );
        Ok(table)
    }

    fn read_text(path: &Path, bytes: &[u8]) -> Result<Self, InputError> {
        let (encoding, text) = Encoding::of(bytes).map_err(|cause| InputError::new(path, cause))?;
        let fit = |delimiter: &char| {
            let top: Vec<Row> = Rows::new(&text, *delimiter).take(TOP_ROWS).flatten().collect();
            let headings = top.get(heading_row(&top)).filter(|row| row.cells.len() > 1)?;
            let alike = top.iter().filter(|row| row.cells.len() == headings.cells.len()).count();
            Some((known_headings(headings).min(1), alike, headings.cells.len()))
        };
        let delimiter = ['|', '\t', ';', ','].into_iter().max_by_key(fit).unwrap_or(',');
        let rows = (Rows::new(&text, delimiter).collect::<Result<Vec<Row>, usize>>())
            .map_err(|line| InputError::at(path, Some(line), "a quote opens here and is never closed"))?;
        let table = Self::of_rows(path, rows, delimiter, Source::Text { text, encoding });
        let table = table.ok_or_else(|| InputError::new(path, EMPTY))?;
        // Some programs end every row but the headings with a delimiter.
        let shortest = table.rows.iter().map(|row| row.cells.len()).min().unwrap_or(0);
        let most = table.headings.cells.len();
        table.refuse_long_row(|row| row.width() > most || row.cells.len() > most.max(shortest))?;
        Ok(table)
    }

    /// `None` if there are none.
    fn of_rows(path: &Path, mut rows: Vec<Row>, delimiter: char, source: Source) -> Option<Self> {
        let top = heading_row(&rows[..rows.len().min(TOP_ROWS)]);
        let mut headings = rows.drain(..rows.len().min(top + 1)).next_back()?;
        let is_comment =
            |row: &Row| row.get(0).starts_with("# ") || (row.width() == 1 && row.get(0).starts_with('#'));
        rows.retain(|row| !is_comment(row) && !row.texts().eq(headings.texts()));
        // A workbook's cells cannot shift, so a note beyond its headings is just a column without one.
        if let Source::Workbook { .. } = source {
            let widest = rows.iter().chain([&headings]).map(|row| row.cells.len()).max().unwrap_or(0);
            headings.cells.resize_with(widest, Default::default);
        }
        let mut table = Self { path: path.into(), headings, rows, delimiter, worksheet: None, source };
        table.worksheet = table.moodle();
        Some(table)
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
        let sheet = self.sheet_name().map(|name| format!("sheet {}, row {}: ", quoted(name), row.line));
        InputError::at(&self.path, Some(row.line), sheet.unwrap_or_default() + &cause.into())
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

    /// The name of its sheet, if it is from a workbook.
    pub fn sheet_name(&self) -> Option<&str> {
        let Source::Workbook { place, .. } = &self.source else { return None };
        Some(&place.name)
    }

    /// Whether any column says who a row is about.
    pub fn names_anyone(&self) -> bool {
        known_headings(&self.headings) > 0 || self.worksheet.is_some() || !self.group_columns(None).is_empty()
    }

    /// Refuses a workbook whose formulas give no value in these columns. `#N/A` is left to stand for a blank.
    pub fn require_values(&self, columns: impl IntoIterator<Item = usize>) -> Result<(), InputError> {
        let Source::Workbook { place, .. } = &self.source else { return Ok(()) };
        for column in columns {
            for (row, cell) in self.rows.iter().filter_map(|row| Some((row, row.cells.get(column)?))) {
                let cause = match cell.kind {
                    CellKind::Error if !is_blank(&cell.text) => format!("holds the error {}", quoted(&cell.text)),
                    CellKind::Uncalculated => "has a formula that was never calculated; open the workbook in a spreadsheet, and save it".into(),
                    _ => continue,
                };
                let name = workbook::column_name(place.margin + column);
                return Err(self.error_at(row, format!("the cell {name}{} {cause}", row.line)));
            }
        }
        Ok(())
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
            if let Ok(table) = Table::read_text(Path::new("sheet"), &bytes) {
                prop_assert_eq!(table.with_cells(&[]).unwrap(), bytes);
            }
        }
    }
}
