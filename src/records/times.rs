//! The deadline, `--handed-in` and `--extensions`.

use std::collections::HashMap;

use jiff::Timestamp;

use super::reader::SheetReader;
use super::saved::InputKind;
use super::table::{Row, Table, is_blank, normalize_heading, number};
use crate::base::input_error::{InputError, InvalidValue};
use crate::base::text::{quoted, quoted_list};
use crate::marks::results::Decisions;
use crate::marks::{Cutoff, DateOrder, Deadline, LatePolicy, Moment, Zone, duration};

pub const TIMES: &[&str] = &[
    "handedin",
    "handedinat",
    "submissiontime",
    "submitted",
    "submittedat",
    "datesubmitted",
    "submissiondate",
    "createdat",
    "timestamp",
    "datetime",
    "time",
    "date",
];
const ZONES: &[&str] = &["timezone", "zone", "tz"];
pub const EXTENSIONS: &[&str] = &[
    "extension",
    "newdeadline",
    "deadline",
    "until",
    "extendedto",
    "extendeduntil",
    "extendeddeadline",
    "extendedduedate",
    "extensiondate",
    "reviseddeadline",
    "revisedduedate",
    "newduedate",
    "duedate",
    "due",
    "duration",
    "days",
    "extensiondays",
    "hours",
    "extensionhours",
];

/// The suite's policy, with the deadline and zone of the command line in place of its own.
pub fn deadline(
    policy: Option<&LatePolicy>,
    given: Option<&Moment>,
    zone: Option<&Zone>,
) -> Result<Option<Deadline>, InvalidValue> {
    let Some(policy) = policy else {
        let cause = "the suite does not say what late work costs; add `late` to its suite.yaml, or `--forget deadline`";
        return given.map_or(Ok(None), |_| Err(cause.into()));
    };
    let Some(moment) = given.or(policy.deadline.as_ref()) else { return Ok(None) };
    let zone = zone.or(policy.zone.as_ref()).or(moment.zone.as_ref().filter(|zone| zone.is_place()));
    let instant = |moment: &Moment| moment.latest(zone).ok_or_else(|| needs_zone(&moment.to_string()));
    let due = instant(moment)?;
    if let Some(Cutoff::At(last)) = &policy.zero_after
        && instant(last)? < due
    {
        return Err(InvalidValue(format!(
            "the suite's `zero_after`, {last}, comes before the deadline, {moment}"
        )));
    }
    Ok(Some(Deadline { policy: policy.clone(), due, zone: zone.cloned() }))
}

pub fn needs_zone(time: &str) -> InvalidValue {
    InvalidValue(format!(
        "the time {} has no time zone; give the course's with --zone, such as `--zone Europe/Paris`",
        quoted(time)
    ))
}

impl SheetReader<'_> {
    pub(super) fn handed_in(
        &mut self,
        tables: &[Table],
        deadline: &Deadline,
    ) -> Result<HashMap<String, Timestamp>, InputError> {
        let (mut times, mut of_teams) = (HashMap::new(), HashMap::new());
        for table in tables {
            let column = table
                .moodle()
                .and_then(|moodle| moodle.handed_in)
                .map_or_else(|| table.column(TIMES)?.ok_or_else(|| table.lacks("time")), Ok)?;
            // A sheet may give the day and the time apart.
            let day = table
                .column(&["date"])?
                .filter(|day| *day != column && normalize_heading(table.headings.get(column)) == "time");
            let text = |row: &Row| {
                day.iter().chain([&column]).map(|&column| row.get(column)).collect::<Vec<_>>().join(" ")
            };
            table.require_values(day.into_iter().chain([column]))?;
            let order = date_order(table.rows.iter().map(text));
            let zones = table.column(ZONES)?;
            for (who, row) in
                self.rows_by_member(table, |row| !is_blank(row.get(column)), InputKind::HandedIn)?
            {
                let time = Moment::read(&text(row), order).and_then(|moment| {
                    moment
                        .earliest(zone_of(row, zones, deadline)?.as_ref())
                        .ok_or_else(|| needs_zone(&text(row)))
                });
                let entered = time.and_then(|time| match self.students.teams.own_submission(who) {
                    Some(id) => enter(&mut times, id, time, deadline),
                    // In a shard, this member's own submission may be in another one.
                    None => enter(&mut of_teams, who.submission, time, deadline)
                        .or_else(|cause| if self.students.is_shard { Ok(()) } else { Err(cause) }),
                });
                entered.map_err(|cause| table.error_at(row, cause))?;
            }
        }
        // A team's time stands for each of its submissions that has none of its own.
        for (id, time) in of_teams {
            for own in self.students.teams.of_submission(&id).iter().flat_map(|team| &team.record.submissions)
            {
                times.entry(own.clone()).or_insert(time);
            }
        }
        Ok(times)
    }

    pub(super) fn extensions(
        &mut self,
        tables: &[Table],
        deadline: &Deadline,
        decisions: &mut Decisions,
    ) -> Result<(), InputError> {
        for table in tables {
            table.require(EXTENSIONS)?;
            let columns = EXTENSIONS.iter().filter_map(|name| table.column(&[name]).transpose());
            let columns = columns.collect::<Result<Vec<_>, _>>()?;
            table.require_values(columns.iter().copied())?;
            let filled = |row: &Row| {
                columns.iter().copied().filter(|&column| !is_blank(row.get(column))).collect::<Vec<_>>()
            };
            let order = date_order(table.rows.iter().flat_map(Row::texts).map(String::from));
            let rows = self.rows_by_member(table, |row| !filled(row).is_empty(), InputKind::Extensions)?;
            let (mut has_any, zones) = (false, table.column(ZONES)?);
            for &(who, row) in &rows {
                let zone = zone_of(row, zones, deadline).map_err(|cause| table.error_at(row, cause))?;
                let read = |column| {
                    extended(row.get(column), table.headings.get(column), order, zone.as_ref(), deadline)
                };
                let mut dues = filled(row).into_iter().map(read).collect::<Result<Vec<_>, _>>();
                // A sheet may show the class's own deadline beside each student's.
                dues.iter_mut().for_each(|dues| dues.retain(|due| *due != deadline.due));
                dues.and_then(|dues| match dues[..] {
                    [] => Ok(()),
                    [due] => {
                        has_any = true;
                        let Some(member) = who.member else {
                            return enter(&mut decisions.extensions, who.submission, due, deadline);
                        };
                        enter(
                            decisions.member_extensions.entry(who.submission.into()).or_default(),
                            member,
                            due,
                            deadline,
                        )
                    }
                    _ => Err("this row gives an extension in more than one column; keep one".into()),
                })
                .map_err(|cause| table.error_at(row, cause))?;
            }
            let is_pending = |row: &Row| {
                let is_open = |&column: &usize| ["?", "tbd"].contains(&&*row.get(column).to_lowercase());
                filled(row).is_empty() && columns.iter().any(is_open)
            };
            let pending = self.rows(table, is_pending, InputKind::Extensions)?;
            if !pending.is_empty() {
                let who = quoted_list(pending.iter().map(|(id, _)| id), 20);
                self.remarks.push(format!("No extension is applied for {who}, as it is not yet decided."));
            }
            if !rows.is_empty() && !has_any && !self.students.is_shard {
                let headings: Vec<_> =
                    columns.iter().map(|&column| quoted(table.headings.get(column))).collect();
                self.remarks.push(format!(
                    "No extensions were found in column {}. Name the column of new deadlines `extension`.",
                    headings.join(" or ")
                ));
            }
        }
        Ok(())
    }
}

/// The row's own, or else the course's.
fn zone_of(row: &Row, column: Option<usize>, deadline: &Deadline) -> Result<Option<Zone>, InvalidValue> {
    let own = column.map(|column| row.get(column)).filter(|zone| !is_blank(zone));
    Ok(own.map(str::parse).transpose()?.or_else(|| deadline.zone.clone()))
}

/// One date such as `25/04/2025` tells how to read all the others, unless another contradicts it.
fn date_order(texts: impl Iterator<Item = String>) -> Option<DateOrder> {
    let mut shown = texts.filter_map(|text| Moment::order_shown(&text));
    shown.next().filter(|first| shown.all(|other| other == *first))
}

fn extended(
    text: &str,
    heading: &str,
    order: Option<DateOrder>,
    zone: Option<&Zone>,
    deadline: &Deadline,
) -> Result<Timestamp, InvalidValue> {
    let unit = ["days", "hours"].into_iter().find(|unit| normalize_heading(heading).ends_with(unit));
    let due = if text.contains([':', '/']) || text.matches(['-', '.']).count() > 1 {
        Moment::read(text, order)?.latest(zone).ok_or_else(|| needs_zone(text))?
    } else {
        let length =
            duration(&format!("{text}{}", unit.filter(|_| number(text).is_ok()).unwrap_or_default()))?;
        deadline.due.checked_add(length).map_err(|error| error.to_string())?
    };
    if due < deadline.due {
        let due = deadline.show(deadline.due);
        return Err(format!("{} comes before the deadline of the whole class, {due}", quoted(text)).into());
    }
    Ok(due)
}

fn enter(
    times: &mut HashMap<String, Timestamp>,
    id: &str,
    time: Timestamp,
    deadline: &Deadline,
) -> Result<(), InvalidValue> {
    let Some(earlier) = times.insert(id.into(), time).filter(|earlier| *earlier != time) else {
        return Ok(());
    };
    Err(format!("an earlier row gives {} another time, {}; keep one", quoted(id), deadline.show(earlier))
        .into())
}
