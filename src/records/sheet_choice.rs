//! Which sheet of a workbook a flag is about.

use super::gradebook;
use super::saved::{InputFile, InputKind};
use super::table::{Table, normalize_heading};
use super::times::{EXTENSIONS, TIMES};
use crate::base::input_error::InputError;
use crate::marks::results::SuiteInfo;

impl InputFile {
    /// Of several sheets, takes the one with the right columns, and then the one named after the suite or the flag.
    pub fn table_for(&self, kind: InputKind, suite: Option<&SuiteInfo>) -> Result<Table, InputError> {
        self.best_table(|table| {
            let name = table.sheet_name().unwrap_or_default();
            let is_for_suite = suite.is_some_and(|suite| gradebook::mentions(name, &suite.name));
            let is_for_flag =
                normalize_heading(name).starts_with(normalize_heading(kind.name()).trim_end_matches('s'));
            let columns = match (kind, suite) {
                // Another assignment's sheet may have a column for marks where this one's has none yet.
                (InputKind::Gradebook, _) if is_for_suite => usize::MAX,
                (InputKind::Gradebook, Some(suite)) => gradebook::fitness(table, &suite.name),
                _ => has_columns_for(table, kind, suite).into(),
            };
            (table.names_anyone(), columns, is_for_suite, is_for_flag)
        })
    }
}

fn has_columns_for(table: &Table, kind: InputKind, suite: Option<&SuiteInfo>) -> bool {
    let has = |names: &[&str]| !matches!(table.column(names), Ok(None));
    match kind {
        InputKind::Teams => !table.group_columns(table.worksheet).is_empty() || table.is_from_classroom(),
        InputKind::HandedIn => has(TIMES) || table.worksheet.is_some(),
        InputKind::Extensions => has(EXTENSIONS),
        InputKind::Adjust => has(&["action"]),
        InputKind::Manual => suite.iter().flat_map(|suite| &suite.manual).any(|line| {
            !table
                .columns(|heading| normalize_heading(heading).starts_with(&normalize_heading(&line.name)))
                .is_empty()
        }),
        InputKind::Gradebook => true,
    }
}
