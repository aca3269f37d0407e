//! Reading the rows of a sheet that are about this class.

use super::saved::InputKind;
use super::student_index::{Lookup, StudentIndex};
use super::table::{Row, Table};
use crate::base::input_error::InputError;
use crate::base::text::{abbreviate_list, escape_control, pluralize, quoted};
use crate::marks::results::Who;

pub struct SheetReader<'a> {
    pub students: &'a StudentIndex<'a>,
    /// What a person should look at, such as rows that match nobody.
    pub remarks: Vec<String>,
}

impl SheetReader<'_> {
    /// The rows that say something about a submission, each with its id. A sheet may well list students
    /// who handed nothing in. But a near miss is an error where passing over the row could cost marks.
    pub fn rows<'t>(
        &mut self,
        table: &'t Table,
        says_something: impl Fn(&Row) -> bool,
        kind: InputKind,
    ) -> Result<Vec<(&'t str, &'t Row)>, InputError>
    where
        Self: 't,
    {
        let rows = self.rows_by_member(table, says_something, kind)?;
        Ok(rows.into_iter().map(|(who, row)| (who.submission, row)).collect())
    }

    /// The same, for a sheet whose rows may be about one member of a team.
    pub fn rows_by_member<'t>(
        &mut self,
        table: &'t Table,
        says_something: impl Fn(&Row) -> bool,
        kind: InputKind,
    ) -> Result<Vec<(Who<'t>, &'t Row)>, InputError>
    where
        Self: 't,
    {
        let sheet = self.students.for_sheet(table)?;
        let (mut rows, mut strays) = (Vec::new(), Vec::new());
        for row in table.rows.iter().filter(|row| says_something(row)) {
            let id = quoted(sheet.text(row));
            match sheet.look_up(row)? {
                Lookup::Submission(who) => rows.push((who, row)),
                Lookup::Absent => {}
                Lookup::Unknown(Some(near)) if kind != InputKind::Manual => {
                    let near = quoted(near);
                    let cause = format!("unknown student {id}; did you mean {near}? If not, remove the row");
                    return Err(table.error_at(row, cause));
                }
                Lookup::Unknown(Some(near)) => {
                    strays.push(format!("{id} (line {}; is it {}?)", row.line, quoted(near)))
                }
                Lookup::Unknown(None) => strays.push(format!("{id} (line {})", row.line)),
            }
        }
        if !strays.is_empty() {
            let rows = pluralize(strays.len(), "row");
            let remark =
                format!("No submission fits {rows} of --{}: {}.", kind.name(), abbreviate_list(&strays, 20));
            self.remarks.push(escape_control(remark));
        }
        Ok(rows)
    }
}
