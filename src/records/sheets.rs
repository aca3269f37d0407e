//! All of a run's sheets together.

use std::collections::HashMap;

use super::adjustments;
use super::gradebook::Gradebook;
use super::reader::SheetReader;
use super::saved::{InputKind, SavedInputs};
use super::student_index::StudentIndex;
use super::teams::Teams;
use super::times::needs_zone;
use crate::base::input_error::{InputError, InvalidValue};
use crate::marks::Deadline;
use crate::marks::results::{Decisions, HandIn, Member, Person, SuiteInfo};

/// Every sheet, read and checked against the suite and the class.
#[derive(Default)]
pub struct Records {
    pub decisions: Decisions,
    pub gradebook: Option<Gradebook>,
    pub teams: Teams,
    /// Rows that were about nobody in the class.
    pub remarks: Vec<String>,
}

impl Records {
    /// `is_shard` says that the class is one shard.
    pub fn read(
        inputs: &SavedInputs,
        deadline: Option<Deadline>,
        suite: &SuiteInfo,
        class: &[Person],
        is_shard: bool,
    ) -> Result<Self, InputError> {
        let tables = |kind| {
            inputs
                .of(kind)
                .iter()
                .map(|file| file.table_for(kind, Some(suite)))
                .collect::<Result<Vec<_>, _>>()
        };
        let gradebook = tables(InputKind::Gradebook)?.pop();
        let mut gradebook = gradebook
            .map(|table| Gradebook::read(table, inputs.column.as_deref(), &suite.name, class))
            .transpose()?;
        let (manual, times) = (tables(InputKind::Manual)?, tables(InputKind::HandedIn)?);
        let worksheets = manual.iter().chain(&times).filter(|table| table.worksheet.is_some());
        let rosters: Vec<_> = gradebook.iter().map(|gradebook| &gradebook.table).chain(worksheets).collect();
        let teams = Teams::read(&tables(InputKind::Teams)?, &rosters, class, gradebook.as_ref(), is_shard)?;
        if let Some(gradebook) = &mut gradebook {
            gradebook.seat(teams.placed.iter().map(|team| (&team.record, &team.rows[..])));
            gradebook.require_a_match(class)?;
            gradebook.remark_on_canvas_groups(class);
        }
        let students = StudentIndex::new(class, &teams, gradebook.as_ref(), is_shard);
        let mut reader = SheetReader { students: &students, remarks: teams.remarks.clone() };
        let mut decisions = Decisions { teams: teams.records(), ..reader.manual(&manual, suite)? };
        let (appeals, out_of) = (tables(InputKind::Adjust)?, decisions.out_of(suite));
        decisions.adjustments = adjustments::read(&appeals, suite, &out_of, class, &students)?;
        if let Some(deadline) = &deadline {
            decisions.handed_in = reader.handed_in(&times, deadline)?;
            reader.extensions(&tables(InputKind::Extensions)?, deadline, &mut decisions)?;
        } else if let Some(sheet) =
            inputs.of(InputKind::HandedIn).iter().chain(inputs.of(InputKind::Extensions)).next()
        {
            let cause = match suite.rules.late {
                Some(_) => "these times need a deadline; give --deadline, or --forget them too",
                None => {
                    "suite.yaml does not say what late work costs; add `late` to it, or leave out this sheet"
                }
            };
            return Err(InputError::new(&sheet.path, cause));
        }
        decisions.deadline = deadline;
        let remarks = reader.remarks;
        Ok(Self { decisions, gradebook, teams, remarks })
    }

    /// Refuses times of a download that have no time zone, if the course has none either.
    pub fn require_zone(&self, class: &[Person]) -> Result<(), InvalidValue> {
        if self.decisions.deadline.as_ref().is_none_or(|deadline| deadline.zone.is_some()) {
            return Ok(());
        }
        for person in class.iter().filter(|person| !self.decisions.handed_in.contains_key(&person.id)) {
            if let Some(HandIn::Local(clock)) = person.handed_in {
                return Err(needs_zone(&clock.to_string()));
            }
        }
        Ok(())
    }

    /// The students for whom `old` had a mark, a time, an extension or an adjustment of this kind, and
    /// these records have none. `None` if the old sheets can no longer be read.
    pub fn lacking_from(
        &self,
        old: &SavedInputs,
        kind: InputKind,
        suite: &SuiteInfo,
        class: &[Person],
    ) -> Option<Vec<String>> {
        // The gradebook and the teams give students their other ids, and `manual` sets the most that a total can be.
        let mut needed = old.clone();
        needed.sheets.retain(|other, _| {
            [kind, InputKind::Gradebook, InputKind::Teams, InputKind::Manual].contains(other)
        });
        let old = Self::read(&needed, self.decisions.deadline.clone(), suite, class, true).ok()?.decisions;
        let ids = class.iter().map(|person| &person.id);
        Some(ids.filter(|id| lacks(&self.decisions, &old, kind, id)).cloned().collect())
    }
}

fn has_comment(decisions: &Decisions, id: &str) -> bool {
    let mut given = decisions.manual.iter().filter_map(|sheet| sheet.get(id)).flat_map(|own| own.values());
    decisions.comments.contains_key(id) || given.any(|awarded| awarded.comment.is_some())
}

fn lacks(new: &Decisions, old: &Decisions, kind: InputKind, id: &str) -> bool {
    match kind {
        InputKind::Manual if old.comments.contains_key(id) && !has_comment(new, id) => true,
        InputKind::Manual => {
            let [new, old] =
                [new, old].map(|decisions| decisions.manual.as_ref().and_then(|sheet| sheet.get(id)));
            old.into_iter().flatten().any(|(line, was)| {
                let is = new.and_then(|new| new.get(line));
                is.is_none_or(|is| is.comment.is_none() && was.comment.is_some())
            })
        }
        InputKind::HandedIn => old.handed_in.contains_key(id) && !new.handed_in.contains_key(id),
        InputKind::Extensions => {
            let mut members = old.member_extensions.get(id).into_iter().flat_map(HashMap::keys);
            (old.extensions.contains_key(id) && !new.extensions.contains_key(id))
                || members
                    .any(|member| new.member_extensions.get(id).is_none_or(|own| !own.contains_key(member)))
        }
        InputKind::Teams => {
            let team = old.teams.iter().find(|team| team.submissions.iter().any(|own| own == id));
            let is_kept =
                |was: &Member| new.teams.iter().flat_map(|team| &team.members).any(|is| is.id == was.id);
            team.is_some_and(|team| !team.members.iter().all(is_kept))
        }
        InputKind::Adjust => {
            let [new, old] =
                [new, old].map(|decisions| decisions.adjustments.get(id).map_or(&[][..], Vec::as_slice));
            old.iter().any(|was| {
                new.iter()
                    .all(|is| (&is.target, &is.reason, &is.member) != (&was.target, &was.reason, &was.member))
            })
        }
        InputKind::Gradebook => false,
    }
}
