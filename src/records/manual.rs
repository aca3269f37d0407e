//! `--manual`: the lines of the rubric that a person marked.

use std::collections::HashMap;

use super::reader::SheetReader;
use super::saved::InputKind;
use super::table::{Row, Table, is_blank, normalize_heading, number};
use crate::base::input_error::{InputError, InvalidValue};
use crate::base::text::quoted;
use crate::marks::results::Awarded;
use crate::marks::{ManualLine, Points};

type ManualMarks = HashMap<String, HashMap<String, Awarded>>;

impl SheetReader<'_> {
    pub(super) fn manual(
        &mut self,
        tables: &[Table],
        lines: &[ManualLine],
    ) -> Result<Option<ManualMarks>, InputError> {
        let Some(first) = tables.first() else { return Ok(None) };
        let with_points: Vec<&ManualLine> = lines.iter().filter(|line| !line.points.is_zero()).collect();
        if with_points.is_empty() {
            let cause = "the suite has no `manual` lines for this sheet to fill";
            return Err(InputError::new(&first.path, cause));
        }
        let (mut sheet, mut unseen) = (ManualMarks::new(), with_points.clone());
        let mut comments = Vec::new();
        for table in tables {
            let mut columns = Vec::new();
            for line in &with_points {
                columns.extend(column(table, line, with_points.len() == 1)?.map(|column| (*line, column)));
            }
            if columns.is_empty() {
                return Err(table.lacks(&with_points[0].name));
            }
            unseen.retain(|line| columns.iter().all(|(seen, _)| seen.name != line.name));
            let mut comment_columns = table.columns(|heading| is_comment(heading, lines));
            comment_columns.retain(|column| columns.iter().all(|(_, taken)| taken != column));
            self.remark_on_unused_comments(table, lines, &columns);
            let used = || columns.iter().map(|(_, column)| column).chain(&comment_columns);
            let says_something = |row: &Row| used().any(|&column| !is_blank(row.get(column)));
            for (id, row) in self.rows(table, says_something, InputKind::Manual)? {
                let filled = || columns.iter().filter(|(_, column)| !is_blank(row.get(*column)));
                for (line, column) in filled() {
                    let error =
                        |cause: InvalidValue| table.error_at(row, format!("{}: {cause}", quoted(&line.name)));
                    let points =
                        value(row.get(*column), &line.points, holds_percentages(table.headings.get(*column)))
                            .map_err(error)?;
                    let awarded = Awarded { points: points.clone(), comment: None };
                    let earlier =
                        sheet.entry(id.into()).or_default().entry(line.name.clone()).or_insert(awarded);
                    if earlier.points != points {
                        let cause = format!("an earlier row gives {} {}", quoted(id), earlier.points);
                        return Err(error(cause.into()));
                    }
                }
                for &column in comment_columns.iter().filter(|&&column| !is_blank(row.get(column))) {
                    // A comment on no one line goes with the first that the row marks.
                    let general = filled().next().unwrap_or(&columns[0]).0;
                    let line = line_commented_on(table.headings.get(column), lines).unwrap_or(general);
                    comments.push((id.to_owned(), line, row.prose(column).to_owned()));
                }
            }
        }
        comments
            .into_iter()
            .for_each(|(id, line, comment)| add_comment(sheet.entry(id).or_default(), line, comment));
        unseen.first().map_or(Ok(Some(sheet)), |line| Err(first.lacks(&line.name)))
    }

    fn remark_on_unused_comments(
        &mut self,
        table: &Table,
        lines: &[ManualLine],
        marks: &[(&ManualLine, usize)],
    ) {
        let seems_one =
            |heading: &str| COMMENT_WORDS.iter().any(|word| normalize_heading(heading).contains(word));
        for column in table.columns(|heading| seems_one(heading) && !is_comment(heading, lines)) {
            let is_used = marks.iter().any(|(_, taken)| *taken == column);
            if !is_used && table.rows.iter().any(|row| !is_blank(row.get(column))) {
                let heading = quoted(table.headings.get(column));
                self.remarks.push(format!(
                    "Students do not see the column {heading} of --manual. If they should, rename it to `comment`."
                ));
            }
        }
    }
}

/// A line with points that has no value yet cannot hold one, but its student has no feedback yet either.
fn add_comment(own: &mut HashMap<String, Awarded>, line: &ManualLine, comment: String) {
    if line.points.is_zero() {
        own.entry(line.name.clone()).or_insert(Awarded { points: Points::default(), comment: None });
    }
    let Some(awarded) = own.get_mut(&line.name) else { return };
    match &mut awarded.comment {
        Some(earlier) if earlier.contains(&comment) => {}
        Some(earlier) => *earlier += &format!("\n{comment}"),
        None => awarded.comment = Some(comment),
    }
}

const COMMENT_WORDS: [&str; 5] = ["comment", "comments", "feedback", "feedbackcomment", "feedbackcomments"];

/// Whether a column is plainly for the student. One such as `private comment` must not reach them.
fn is_comment(heading: &str, lines: &[ManualLine]) -> bool {
    let is_general = |word: &&str| {
        ["", "general", "overall"].iter().any(|lead| normalize_heading(heading) == format!("{lead}{word}"))
    };
    COMMENT_WORDS.iter().any(is_general) || line_commented_on(heading, lines).is_some()
}

/// The line that a heading such as `style comment` or `Feedback on style` names.
fn line_commented_on<'a>(heading: &str, lines: &'a [ManualLine]) -> Option<&'a ManualLine> {
    let heading = normalize_heading(heading);
    lines.iter().find(|line| {
        let name = normalize_heading(&line.name);

        let ends = ["", "on", "for"].map(|link| format!("{link}{name}"));
        COMMENT_WORDS.iter().any(|word| {
            heading == format!("{name}{word}") || ends.iter().any(|end| heading == format!("{word}{end}"))
        })
    })
}

/// `style`, `Style (20)` or `Style /20`. If the suite has but one line, `mark` will do.
fn column(table: &Table, line: &ManualLine, is_alone: bool) -> Result<Option<usize>, InputError> {
    let (name, most) = (normalize_heading(&line.name), normalize_heading(&line.points.to_string()));
    let maxima = ["", &most, &format!("outof{most}"), &format!("max{most}")];
    let words = ["", "mark", "marks", "points", "score"];
    let names: Vec<_> =
        words.iter().flat_map(|word| maxima.map(|most| format!("{name}{word}{most}"))).collect();
    let is_about_it = |heading: &str| {
        normalize_heading(heading).starts_with(&name)
            && !["comment", "feedback"].iter().any(|word| normalize_heading(heading).contains(word))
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
fn value(text: &str, most: &Points, is_percentage: bool) -> Result<Points, InvalidValue> {
    let points = match (text.strip_suffix('%'), text.split_once('/')) {
        (Some(percent), _) => number(percent)?.percent_of(most),
        (_, Some((points, out_of))) if number(out_of).as_ref() == Ok(most) => number(points)?,
        _ if is_percentage => number(text)?.percent_of(most),
        _ => number(text)?,
    };
    if points > *most {
        Err(InvalidValue(format!("{} is more than the maximum of {most}", quoted(text))))
    } else {
        Ok(points)
    }
}
