//! `--manual`: the lines of the rubric that a person marked.

use std::collections::HashMap;

use super::{Kind, Reader};
use crate::marks::{ManualLine, Points};
use crate::problem::Problem;
use crate::results::Awarded;
use crate::table::{Table, is_blank, number, plain};
use crate::text::quoted;

type Sheet = HashMap<String, HashMap<String, Awarded>>;

impl Reader<'_> {
    pub(super) fn manual(
        &mut self,
        tables: &[Table],
        lines: &[ManualLine],
    ) -> Result<Option<Sheet>, Problem> {
        let Some(first) = tables.first() else { return Ok(None) };
        let lines: Vec<&ManualLine> = lines.iter().filter(|line| !line.points.is_zero()).collect();
        if lines.is_empty() {
            return Err(Problem::new(&first.path, "the suite has no `manual` lines for this sheet to fill"));
        }
        let (mut sheet, mut unseen) = (Sheet::new(), lines.clone());
        for table in tables {
            let mut columns = Vec::new();
            for line in &lines {
                columns.extend(column(table, line, lines.len() == 1)?.map(|column| (*line, column)));
            }
            if columns.is_empty() {
                return Err(table.lacks(&lines[0].name));
            }
            unseen.retain(|line| columns.iter().all(|(seen, _)| seen.name != line.name));
            let is_free = |column: &usize| columns.iter().all(|(_, taken)| taken != column);
            let comments =
                table.column(&["comment", "feedback", "feedbackcomments", "comments"])?.filter(is_free);
            let has_value =
                |row: &crate::table::Row| columns.iter().any(|(_, column)| !is_blank(row.get(*column)));
            for (id, row) in self.rows(table, has_value, Kind::Manual)? {
                let mut comment =
                    comments.map(|column| row.get(column).to_owned()).filter(|text| !text.is_empty());
                for (line, column) in columns.iter().filter(|(_, column)| !is_blank(row.get(*column))) {
                    let problem = |cause| table.problem(row, format!("{}: {cause}", quoted(&line.name)));
                    let points =
                        value(row.get(*column), &line.points, holds_percentages(table.headings.get(*column)))
                            .map_err(problem)?;
                    let awarded = Awarded { points: points.clone(), comment: comment.take() };
                    let earlier = sheet.entry(id.into()).or_default().insert(line.name.clone(), awarded);
                    if let Some(earlier) = earlier.filter(|earlier| earlier.points != points) {
                        return Err(problem(format!(
                            "an earlier row gives {} {}",
                            quoted(id),
                            earlier.points
                        )));
                    }
                }
            }
        }
        unseen.first().map_or(Ok(Some(sheet)), |line| Err(first.lacks(&line.name)))
    }
}

/// `style`, `Style (20)` or `Style /20`. If the suite has but one line, `mark` will do.
fn column(table: &Table, line: &ManualLine, is_alone: bool) -> Result<Option<usize>, Problem> {
    let (name, most) = (plain(&line.name), plain(&line.points.to_string()));
    let maxima = ["", &most, &format!("outof{most}"), &format!("max{most}")];
    let words = ["", "mark", "marks", "points", "score"];
    let names: Vec<_> =
        words.iter().flat_map(|word| maxima.map(|most| format!("{name}{word}{most}"))).collect();
    let is_about_it = |heading: &str| {
        plain(heading).starts_with(&name)
            && !["comment", "feedback"].iter().any(|word| plain(heading).contains(word))
    };
    let general = words[1..].iter().copied().filter(|_| is_alone && table.columns(is_about_it).is_empty());
    table.column(&names.iter().map(String::as_str).chain(general).collect::<Vec<_>>())
}

/// `Style (%)`, but not `Style (20%)`, which gives its weight.
fn holds_percentages(heading: &str) -> bool {
    heading
        .split_once('%')
        .is_some_and(|(before, _)| !before.trim_end().ends_with(|last: char| last.is_ascii_digit()))
}

/// `17.5`, `17.5/20` or `87.5%`.
fn value(text: &str, most: &Points, is_percentage: bool) -> Result<Points, String> {
    let points = match (text.strip_suffix('%'), text.split_once('/')) {
        (Some(percent), _) => number(percent)?.percent_of(most),
        (_, Some((points, out_of))) if number(out_of).as_ref() == Ok(most) => number(points)?,
        _ if is_percentage => number(text)?.percent_of(most),
        _ => number(text)?,
    };
    if points > *most {
        Err(format!("{} is more than the {most} on offer", quoted(text)))
    } else {
        Ok(points)
    }
}
