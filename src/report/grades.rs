//! `grades.csv`: a row for each student.

use std::io::{self, Write};

use indexmap::IndexSet;

use crate::base::text::escape_control;
use crate::marks::Points;
use crate::marks::results::Results;

pub fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let groups: IndexSet<&str> =
        results.suites.iter().flat_map(|suite| &suite.groups).map(String::as_str).collect();
    let mut sheet = csv::Writer::from_writer(out);
    let heading = ["id", "suite", "status", "score", "max", "mark"].map(String::from).into_iter();
    let heading = heading.chain(groups.iter().map(|name| format!("group:{}", escape_control(name))));
    let has_marks = super::marks::has_breakdowns(results);
    let last = if has_marks { &["notes", "out_of", "working"][..] } else { &["notes"] };
    let has_teams = results.submissions.iter().any(|result| result.team.is_some());
    let last = last.iter().chain(if has_teams { &["team", "submission"][..] } else { &[] });
    sheet.write_record(heading.chain(last.map(|name| name.to_string())))?;
    for result in &results.submissions {
        let figure = |points: Option<&Points>| points.map(Points::to_string).unwrap_or_default();
        let mut row = vec![text(&result.id), text(&result.suite), result.status.to_string()];
        row.extend([result.score.as_ref(), Some(&result.max), result.mark.as_ref()].map(figure));
        row.extend(groups.iter().map(|name| {
            figure(result.groups.iter().find(|group| group.name == *name).map(|group| &group.score))
        }));
        row.push(text(&result.reason.iter().chain(&result.notes).cloned().collect::<Vec<_>>().join("; ")));
        if has_marks {
            let steps: Vec<String> = result.breakdown.iter().map(ToString::to_string).collect();
            row.extend([result.out_of.to_string(), text(&steps.join("; "))]);
        }
        if has_teams {
            let counted = result.team.as_ref().map_or(&result.id, |team| &team.counted);
            row.extend([result.team_name().unwrap_or_default(), counted].map(text));
        }
        sheet.write_record(row)?;
    }
    sheet.flush()
}

/// An apostrophe keeps a spreadsheet from running text as a formula. It also goes
/// after a semicolon, where a spreadsheet in some languages would start a new cell.
pub fn text(text: &str) -> String {
    let defuse = |part: &str| match part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']) {
        true => format!("'{part}"),
        false => part.into(),
    };
    escape_control(text).split(';').map(defuse).collect::<Vec<_>>().join(";")
}
