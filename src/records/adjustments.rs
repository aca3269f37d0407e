//! `--adjust`: appeals, and a marker's decisions.

use std::collections::HashMap;

use super::student_index::{Lookup, StudentIndex};
use super::table::{Table, number};
use crate::base::input_error::{InputError, InvalidValue};
use crate::base::text::{quoted, unknown};
use crate::marks::results::{Person, SuiteInfo, Who};
use crate::marks::{Action, Adjustment, Amount, Points, Rules, Target};

const EVERYONE: [&str; 3] = ["*", "all", "everyone"];

/// `out_of` is the most that a total can be.
pub fn read(
    tables: &[Table],
    suite: &SuiteInfo,
    out_of: &Points,
    class: &[Person],
    students: &StudentIndex,
) -> Result<HashMap<String, Vec<Adjustment>>, InputError> {
    let mut all = HashMap::<String, Vec<Adjustment>>::new();
    for table in tables {
        let sheet = students.for_sheet(table)?;
        let columns = [&["target"][..], &["action"], &["value", "amount"], &["reason"]]
            .map(|sheet| table.require(sheet));
        let columns = columns.into_iter().collect::<Result<Vec<usize>, InputError>>()?;
        table.require_values(columns.iter().copied())?;
        for row in &table.rows {
            let error = |cause: String| table.error_at(row, cause);
            let cells =
                [row.get(columns[0]), row.get(columns[1]), row.get(columns[2]), row.prose(columns[3])];
            let adjustment = parse(cells, suite, out_of).map_err(|cause| table.error_at(row, cause))?;
            let student = sheet.text(row);
            let ids = match sheet.look_up(row)? {
                _ if student.is_empty() => {
                    return Err(error("this row names no student; `*` is everyone".into()));
                }
                Lookup::Submission(who) => vec![who],
                _ if EVERYONE.contains(&&*student.to_lowercase()) && adjustment.sets_total() => {
                    return Err(error("this would give everyone the same mark; name a student".into()));
                }
                _ if EVERYONE.contains(&&*student.to_lowercase()) => {
                    let everyone = class.iter().map(|person| Who { submission: &person.id, member: None });
                    everyone.filter(|who| students.teams.canonical(*who) == *who).collect()
                }
                Lookup::Absent if students.is_shard => Vec::new(),
                Lookup::Absent => {
                    return Err(error(format!("{} has no submission to adjust", quoted(student))));
                }
                Lookup::Unknown(near) => {
                    let nearest = near.or_else(|| students.nearest(student));
                    let advice =
                        nearest.map(|id| format!("; the nearest is {}", quoted(id))).unwrap_or_default();
                    return Err(error(format!("unknown student {}{advice}", quoted(student))));
                }
            };
            for Who { submission: id, member } in ids {
                let adjustment = Adjustment { member: member.map(String::from), ..adjustment.clone() };
                let own = all.entry(id.into()).or_default();
                // A row that was pasted twice must not count twice.
                if own.contains(&adjustment) {
                    let cause = format!(
                        "{} already has this adjustment, for the same reason",
                        quoted(member.unwrap_or(id))
                    );
                    return Err(error(cause));
                }
                own.push(adjustment);
            }
        }
    }
    Ok(all)
}

pub(super) fn parse(
    [target, action, value, reason]: [&str; 4],
    suite: &SuiteInfo,
    out_of: &Points,
) -> Result<Adjustment, InvalidValue> {
    let (target, most) = find_target(target, suite)?;
    let (action, value) = (parse_action(action, value)?, quoted(value));
    if let Action::Set(amount) | Action::Cap(amount) = &action
        && amount.out_of(&most) > most
    {
        return Err(format!("{value} is more than the {most} that this can earn; `100%` is all of it").into());
    }
    if let (Target::Total, Action::Set(amount)) = (&target, &action)
        && amount.out_of(out_of) > *out_of
    {
        return Err(format!(
            "{value} is more than the {out_of} that marks are out of until --manual is given"
        )
        .into());
    }
    if reason.is_empty() {
        return Err("an adjustment needs a reason, which the student will read".into());
    }
    Ok(Adjustment { target, action, reason: reason.into(), member: None })
}

/// The target, and the most that it can earn.
fn find_target(text: &str, suite: &SuiteInfo) -> Result<(Target, Points), InvalidValue> {
    let rules: &Rules = &suite.rules;
    let case = |id: &str| Some((Target::Case(id.into()), rules.worth(id)?));
    let group = |name: &str| Some((Target::Group(name.into()), rules.group(name)?.points.clone()));
    let cases = || rules.weights.keys().map(String::as_str);
    let groups = || rules.scheme.groups.iter().map(|group| group.name.as_str());
    let named = |kind: &str| text.strip_prefix(kind)?.strip_prefix([':', ' ']).map(str::trim);
    if text.is_empty() {
        Err("this row has no target; give a case, a group or `total`".into())
    } else if text.eq_ignore_ascii_case("total") {
        Ok((Target::Total, suite.full_mark()))
    } else if let Some(found) = case(text).or_else(|| group(text)) {
        Ok(found)
    } else if let Some(id) = named("case").or(text.contains('/').then_some(text)) {
        case(id).ok_or_else(|| unknown("case", id, nearest_few(id, cases())).into())
    } else if let Some(name) = named("group") {
        group(name).ok_or_else(|| unknown("group", name, nearest_few(name, groups())).into())
    } else if suite.manual.iter().any(|line| line.name == text) {
        Err(InvalidValue(format!(
            "{} is marked by a person; change it in the sheet given with --manual",
            quoted(text)
        )))
    } else {
        Err(unknown("case or group", text, nearest_few(text, groups().chain(["total"]))).into())
    }
}

fn nearest_few<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut known: Vec<&str> = known.collect();
    known.sort_by_cached_key(|other| strsim::damerau_levenshtein(name, other));
    known.truncate(8);
    known
}

fn parse_action(action: &str, value: &str) -> Result<Action, InvalidValue> {
    let less = value.strip_prefix(['-', '\u{2212}', '\u{2013}']);
    let amount = |text: &str| match text.strip_suffix('%') {
        Some(percent) => number(percent).map(Amount::Percent),
        None => number(text).map(Amount::Points),
    };
    match (action.to_lowercase().as_str(), less) {
        ("set", _) => amount(value).map(Action::Set),
        ("cap", _) => amount(value).map(Action::Cap),
        ("add", Some(less)) => amount(less).map(Action::Subtract),
        ("add", None) => amount(value.trim_start_matches('+')).map(Action::Add),
        ("multiply", _) => match amount(value)?.out_of(&Points::whole(1)) {
            factor if factor > Points::whole(10) => {
                Err(InvalidValue(format!("{} is too large a factor; write 0.95 or 95%", quoted(value))))
            }
            factor => Ok(Action::Multiply(factor)),
        },
        _ => Err(unknown("action", action, ["set", "add", "cap", "multiply"]).into()),
    }
}
