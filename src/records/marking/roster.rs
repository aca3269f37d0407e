//! Dividing the class that is being marked, perhaps by a column of a roster.

use std::collections::BTreeMap;
use std::path::Path;

use super::division::{Division, Plan, Sample};
use super::entry::Change;
use super::name::MarkerName;
use super::session::{Draft, SaveError, Session};
use super::work::Work;
use crate::base::input_error::{InputError, InvalidValue};
use crate::base::text::quoted;
use crate::marks::results::{Person, SubmissionResult};
use crate::records::saved::{InputFile, InputKind};
use crate::records::student_index::{Lookup, StudentIndex};
use crate::records::table::{Row, Table, is_blank, normalize_heading};
use crate::records::teams::slug;

impl Session {
    /// Without a `roster`, the column is one of the remembered gradebook. It saves nothing if the class is
    /// divided in this way already, so every marker can give the same command.
    pub fn divide(
        &mut self,
        id: &str,
        markers: Vec<MarkerName>,
        sample: Sample,
        column: Option<&str>,
        roster: Option<&Path>,
    ) -> Result<(), SaveError> {
        let read =
            |column: &str| Ok((column.to_owned(), self.column_values(column, roster, markers.is_empty())?));
        let column =
            column.map(read).transpose().map_err(|error: InputError| InvalidValue(error.to_string()))?;
        let class: Vec<&str> = self.class().map(|(_, result)| &*result.id).collect();
        let first_on = |id| Some(Work::all(self.history.about(id), "").first()?.marker);
        let begun = class.iter().filter_map(|&id| Some((id, first_on(id)?))).collect();
        let earlier = self.history.division();
        let division = Division::new(Plan { class, markers, column, sample, begun, earlier })?;
        if earlier == Some(&division) {
            return Ok(());
        }
        let entries = self.entries(id, vec![Draft::shared(Change::Divide(division), Vec::new())]);
        self.save(&entries)
    }

    /// A team goes by the first of its members' rows.
    fn column_values(
        &self,
        column: &str,
        roster: Option<&Path>,
        names_markers: bool,
    ) -> Result<BTreeMap<&str, String>, InputError> {
        let has_column =
            |table: &Table| (table.names_anyone(), table.require(&[&normalize_heading(column)]).is_ok());
        let given = roster
            .map(|path| InputFile::read(InputKind::Gradebook, path)?.best_table(has_column))
            .transpose()?;
        let table = match (&given, &self.records().gradebook) {
            (Some(table), _) => table,
            (None, Some(gradebook)) => &gradebook.table,
            (None, None) => {
                let cause = format!(
                    "this run has no gradebook to find the column {} in; give --roster",
                    quoted(column)
                );
                return Err(InputError::new(&self.folder, cause));
            }
        };
        let place = table.require(&[&normalize_heading(column)])?;
        let class: Vec<Person> = self.submissions().iter().map(SubmissionResult::person).collect();
        let students =
            StudentIndex::new(&class, &self.records().teams, self.records().gradebook.as_ref(), false);
        let (sheet, mut values) = (students.for_sheet(table)?, BTreeMap::new());
        let mut used = Vec::new();
        for row in table.rows.iter().filter(|row| !is_blank(row.get(place))) {
            if let Lookup::Submission(who) = sheet.look_up(row)?
                && let Some(result) = self.submissions().iter().find(|result| result.id == who.submission)
            {
                let counted = result.team.as_ref().map_or(&result.id, |team| &team.counted);
                values.entry(counted.as_str()).or_insert_with(|| row.get(place).to_owned());
                used.push(row);
            }
        }
        if values.is_empty() {
            let cause = format!("no student of this class has a value in the column {}", quoted(column));
            return Err(InputError::new(&table.path, cause));
        }
        if names_markers {
            check_names(table, &used, place)?;
        }
        Ok(values)
    }
}

/// A second spelling of a name would make a marker who never marks.
fn check_names(table: &Table, rows: &[&Row], column: usize) -> Result<(), InputError> {
    let mut spellings = BTreeMap::new();
    for row in rows {
        let name: MarkerName =
            row.get(column).parse().map_err(|InvalidValue(cause)| table.error_at(row, cause))?;
        let (first, line) = spellings.entry(slug(name.key())).or_insert((name.clone(), row.line));
        if *first != name {
            let (name, first) = (quoted(row.get(column)), quoted(first.to_string()));
            let cause = format!("the marker {name} is spelt {first} on line {line}; spell it one way");
            return Err(table.error_at(row, cause));
        }
    }
    Ok(())
}
