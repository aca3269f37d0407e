//! What people record beside a run: marks by hand, times, extensions, adjustments and the gradebook.

mod adjustments;
pub mod gradebook;
mod losses;
mod manual;
mod repairs;
mod saved;
mod student_index;
pub mod table;
mod times;

pub use repairs::{REPAIRS, Repairs};
pub use saved::{FOLDER, InputFile, InputKind, SavedInputs, save};
use student_index::{Lookup, StudentIndex};
pub use times::deadline;

use crate::base::input_error::InputError;
use crate::base::text::{abbreviate_list, escape_control, pluralize, quoted};
use crate::marks::Deadline;
use crate::marks::results::{Decisions, HandIn, Person, SuiteInfo};
use gradebook::Gradebook;
use table::{Row, Table};

/// Every sheet, read and checked against the suite and the class.
#[derive(Default)]
pub struct Records {
    pub decisions: Decisions,
    pub gradebook: Option<Gradebook>,
    /// Rows that were about nobody in the class.
    pub remarks: Vec<String>,
}

impl Records {
    /// `is_part` says that the class is one shard.
    pub fn read(
        memory: &SavedInputs,
        deadline: Option<Deadline>,
        suite: &SuiteInfo,
        class: &[Person],
        is_part: bool,
    ) -> Result<Self, InputError> {
        let tables = |kind| memory.of(kind).iter().map(InputFile::table).collect::<Result<Vec<_>, _>>();
        let gradebook = tables(InputKind::Gradebook)?.pop();
        let gradebook = gradebook
            .map(|table| Gradebook::read(table, memory.column.as_deref(), &suite.name, class))
            .transpose()?;
        let directory = StudentIndex::new(class, gradebook.as_ref(), is_part);
        let mut reader = Reader { directory: &directory, remarks: Vec::new() };
        let mut decisions = Decisions {
            manual: reader.manual(&tables(InputKind::Manual)?, &suite.manual)?,
            ..Decisions::default()
        };
        decisions.adjustments = adjustments::read(
            &tables(InputKind::Adjust)?,
            suite,
            &decisions.out_of(suite),
            class,
            &directory,
        )?;
        if let Some(deadline) = &deadline {
            decisions.handed_in = reader.handed_in(&tables(InputKind::HandedIn)?, deadline)?;
            decisions.extensions = reader.extensions(&tables(InputKind::Extensions)?, deadline)?;
        } else if let Some(sheet) =
            memory.of(InputKind::HandedIn).iter().chain(memory.of(InputKind::Extensions)).next()
        {
            let cause = match suite.rules.late {
                Some(_) => "these times need a deadline; give --deadline, or --forget them too",
                None => {
                    "these times are of no use until suite.yaml has `late`, which says what late work costs"
                }
            };
            return Err(InputError::new(&sheet.path, cause));
        }
        decisions.deadline = deadline;
        let remarks = reader.remarks;
        Ok(Self { decisions, gradebook, remarks })
    }

    /// Why the times of a download cannot be placed, if they cannot.
    pub fn lacks_zone(&self, class: &[Person]) -> Option<String> {
        self.decisions.deadline.as_ref().filter(|deadline| deadline.zone.is_none())?;
        let mut untimed = class.iter().filter(|person| !self.decisions.handed_in.contains_key(&person.id));
        untimed.find_map(|person| match person.handed_in {
            Some(HandIn::Local(clock)) => Some(times::needs_zone(&clock.to_string())),
            _ => None,
        })
    }
}

struct Reader<'a> {
    directory: &'a StudentIndex<'a>,
    remarks: Vec<String>,
}

impl Reader<'_> {
    /// The rows that say something about a submission, each with its id. A sheet may well list students
    /// who handed nothing in. But a near miss is an error where passing over the row could cost marks.
    fn rows<'t>(
        &mut self,
        table: &'t Table,
        says_something: impl Fn(&Row) -> bool,
        kind: InputKind,
    ) -> Result<Vec<(&'t str, &'t Row)>, InputError>
    where
        Self: 't,
    {
        let names = self.directory.names(table)?;
        let (mut rows, mut strays) = (Vec::new(), Vec::new());
        for row in table.rows.iter().filter(|row| says_something(row)) {
            let id = quoted(names.text(row));
            match names.who(row)? {
                Lookup::Submission(id) => rows.push((id, row)),
                Lookup::Absent => {}
                Lookup::Unknown(Some(near)) if kind != InputKind::Manual => {
                    let cause = format!(
                        "unknown student {id}; did you mean {}? If not, remove the row",
                        quoted(near)
                    );
                    return Err(table.problem(row, cause));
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
