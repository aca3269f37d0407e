//! A course's own exported sheet, with the marks and any feedback filled in, and all else kept.

mod feedback;
mod join;
mod layout;
mod members;
mod titles;

use std::collections::HashMap;

use feedback::FeedbackColumn;
pub use feedback::without_own_feedback;
use join::{Join, Joined};
use layout::{Columns, NEW_COLUMN, known_as};
pub use titles::mentions;

use super::table::{Row, Table, Value, normalize_heading, number};
use crate::base::input_error::InputError;
use crate::base::text::{abbreviate_list, escape_control, pluralize, quoted, quoted_list};
use crate::marks::Points;
use crate::marks::results::{Person, Platform, Results, RosterReport, SuiteInfo, Who};

/// How the headings of columns start that name or list things by number.
const LABELS: &str = "section secci group grupo grupp team class room raum cohort stream";

pub struct Gradebook {
    pub table: Table,
    layout: Columns,
    joined: Joined,
    /// The member of a team who is on each row, by index of row.
    members: HashMap<usize, String>,
}

pub struct Filled {
    pub bytes: Result<Vec<u8>, InputError>,
    pub roster: RosterReport,
    /// How many marks went in.
    pub entered: usize,
    /// The heading of the column that feedback went in, if any did.
    pub feedback: Option<String>,
    /// What they are out of.
    pub out_of: Points,
}

/// How sure it is that this sheet has a column for the suite's marks: 0 is not at all.
pub fn fitness(table: &Table, suite: &str) -> usize {
    let Ok(layout) = Columns::of(table, None, suite) else { return 1 };
    let heading = table.headings.get(layout.marks);
    usize::from(!heading.is_empty()) + usize::from(mentions(heading, suite))
}

impl Gradebook {
    pub fn read(
        table: Table,
        column: Option<&str>,
        suite: &str,
        class: &[Person],
    ) -> Result<Self, InputError> {
        table.refuse_spare_cells()?;
        let layout = Columns::of(&table, column, suite)?;
        let joined = Join { table: &table, layout: &layout, class }.run()?;
        let mut headings = joined.columns.iter().map(|&column| table.headings.get(column));
        if let Some(id) = headings.find(|heading| joined.strays.iter().any(|stray| stray == heading)) {
            let cause = format!(
                "the gradebook has no header row (its first row is student {}); add one, such as `id,name,mark`",
                quoted(id)
            );
            return Err(table.error_at(&table.headings, cause));
        }
        Ok(Self { table, layout, joined, members: HashMap::new() })
    }

    pub fn column(&self) -> &str {
        self.table.headings.cells.get(self.layout.marks).map_or(NEW_COLUMN, |cell| &cell.text)
    }

    /// Refuses a sheet that is about another class. Call it once the teams have their rows.
    pub fn require_a_match(&self, class: &[Person]) -> Result<(), InputError> {
        if !self.joined.rows.is_empty() || !self.joined.remarks.is_empty() || class.is_empty() {
            return Ok(());
        }
        self.table.require_values(self.layout.ids.iter().copied())?;
        let ids = quoted_list(&self.joined.strays, 3);
        let is_from_moodle = class[0].student.platform == Some(Platform::Moodle);
        let advice = match is_from_moodle && self.layout.platform != Some(Platform::Moodle) {
            true => "; a Moodle download goes with the assignment's grading worksheet",
            false => "",
        };
        Err(InputError::new(
            &self.table.path,
            format!("no row has the id of any submission, such as {ids}{advice}"),
        ))
    }

    /// Each id and name that the gradebook gives a student, with whose row it is if they have a submission.
    pub fn aliases(&self) -> impl Iterator<Item = (&str, Option<Who<'_>>)> {
        self.students().flat_map(move |(row, who)| {
            let columns = self.joined.columns.iter().chain(&self.layout.ids).chain(self.layout.full_name());
            columns.map(move |&column| (self.layout.id(row, column), who))
        })
    }

    fn students(&self) -> impl Iterator<Item = (&Row, Option<Who<'_>>)> {
        let rows = self.table.rows.iter().enumerate().filter(|(_, row)| self.layout.is_student(row));
        rows.map(|(index, row)| {
            let member = self.members.get(&index).map(String::as_str);
            (row, self.joined.rows.get(&index).map(|submission| Who { submission, member }))
        })
    }

    pub fn fill(&self, results: &Results, suite: &SuiteInfo) -> Filled {
        let column = self.layout.marks;
        let mut remarks = Vec::from_iter(self.joined.remarks.iter().map(|(_, words)| words.clone()));
        let factor = self.factor(results, suite, &mut remarks);
        let point = if self.has_decimal_comma() { "," } else { "." };
        let by_id = results.by_id();
        let out_of =
            results.submissions.first().map_or_else(|| suite.full_mark(), |result| result.out_of.clone());
        let out_of = &out_of * &factor;
        let feedback = FeedbackColumn::of(&self.table, self.layout.platform, column);
        let is_new = column >= self.table.headings.cells.len();
        let mut cells =
            Vec::from_iter(is_new.then(|| (&self.table.headings, column, Value::Heading(NEW_COLUMN.into()))));
        let (mut locked, mut without_feedback) = (Vec::new(), Vec::new());
        let (mut without_submission, mut kept, mut excused, mut replaced) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let (mut entered, mut unmarked) = (0, Vec::new());
        for (row, owner) in self.students() {
            let (old, who) = (row.get(column), known_as(&self.layout, &self.joined.columns, row));
            let is_excused = ["ex", "excused", "exempt"].contains(&&*old.to_lowercase());
            let is_filled = !["", "-"].contains(&old);
            let result = owner.and_then(|owner| owner.result(&by_id));
            match result.as_ref().map(|result| &result.mark) {
                None if is_excused => {}
                None => {
                    kept.extend(is_filled.then(|| who.clone()));
                    without_submission.push(who);
                }
                Some(_) if is_excused => excused.push(who),
                // Uploading a blank cell would erase the figure that the platform holds.
                Some(None) => unmarked.extend(is_filled.then(|| format!("{who} has {old}"))),
                Some(Some(mark)) if row.is_locked(column) => {
                    locked.push(format!("{who} should have {}", mark * &factor))
                }
                Some(Some(mark)) => {
                    let mark = mark * &factor;
                    let new = mark.to_string();
                    entered += 1;
                    if is_filled && !number(old).is_ok_and(|old| old.to_string() == new) {
                        replaced.push(format!("{who} had {old}"));
                    }
                    let share = mark.share_of(self.layout.maximum.as_ref().unwrap_or(&out_of));
                    cells.push((row, column, Value::Mark { figure: new.replace('.', point), share }));
                    match feedback
                        .as_ref()
                        .zip(result.as_ref())
                        .map(|(column, result)| column.cells(row, result))
                    {
                        Some(None) => without_feedback.push(who),
                        written => cells.extend(written.flatten().into_iter().flatten()),
                    }
                }
            }
        }
        for (who, what) in [
            (excused, "Excused in the gradebook, so no mark was entered"),
            (locked, "The cell holds a formula or is merged, so no mark was entered"),
            (without_feedback, "The cell for feedback is full or holds a formula, so it was left as it was"),
            (kept, "With no submission, so the figure in the gradebook was kept"),
            (unmarked, "With no mark yet, so the figure in the gradebook was left as it was"),
            (replaced, "An earlier figure in the gradebook was replaced"),
        ] {
            remarks.extend((!who.is_empty()).then(|| {
                format!("{what} ({}): {}.", pluralize(who.len(), "student"), abbreviate_list(&who, 10))
            }));
        }
        if is_new {
            remarks.push(format!(
                "The roster had no column for marks, so `{NEW_COLUMN}` was added; --column names another."
            ));
        }
        let roster = RosterReport {
            without_submission,
            without_student: self.joined.strays.clone(),
            remarks: remarks.iter().map(escape_control).collect(),
        };
        cells.sort_by_key(|(row, column, _)| (row.line, *column));
        Filled {
            bytes: self.table.with_cells(&cells),
            roster,
            entered,
            feedback: feedback.map(|column| self.table.headings.get(column.text).into()),
            out_of,
        }
    }

    /// What a mark is multiplied by to fit the column.
    fn factor(&self, results: &Results, suite: &SuiteInfo, remarks: &mut Vec<String>) -> Points {
        let (full, automated) = (suite.full_mark(), suite.rules.automated());
        let is_partial = results.submissions.iter().any(|result| result.out_of != full);
        let is_for_part = is_partial && self.layout.maximum.as_ref() == Some(&automated);
        if is_partial && !is_for_part {
            remarks.push(format!(
                "The gradebook has the automated part only, which is {automated} of {full}; --manual adds the rest."
            ));
        }
        match &self.layout.maximum {
            Some(most) if *most != full && !is_for_part && !full.is_zero() => {
                remarks.push(format!(
                    "The column {} is out of {most} and the suite is out of {full}, so the marks were scaled to fit it.",
                    quoted(self.column())
                ));
                most.share_of(&full)
            }
            _ => Points::whole(1),
        }
    }

    /// As the sheet's own figures are written, and those of its marks above all.
    /// Where it has none, semicolons between the cells say that the comma is taken.
    fn has_decimal_comma(&self) -> bool {
        let separator = |text: &str| {
            let (whole, fraction) = text.split_once(['.', ','])?;
            (fraction.len() <= 2 && whole.len() <= 4 && number(text).is_ok()).then(|| text.contains(','))
        };
        let own = self.table.rows.iter().map(|row| row.get(self.layout.marks));
        let heading = self.column().split([' ', ']']).filter(|_| self.column().contains('|'));
        // `1,2` under `Sections` is a list, and `2.1` under `Group` is a name.
        let is_label =
            |heading: &str| LABELS.split(' ').any(|label| normalize_heading(heading).starts_with(label));
        let is_figures = |column: &usize| {
            let mut cells = self.table.rows.iter().map(|row| row.get(*column));
            !cells.any(|text| text.matches(['.', ',']).count() > 1 && number(text).is_err())
        };
        let columns = self.table.columns(|heading| !is_label(heading)).into_iter().filter(is_figures);
        let others = columns.flat_map(|column| self.table.rows.iter().map(move |row| row.get(column)));
        let mut figures = own.chain(heading).chain(others);
        figures.find_map(separator).unwrap_or(self.table.delimiter == ';')
    }
}
