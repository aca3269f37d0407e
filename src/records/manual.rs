//! `--manual`: the lines of the rubric that a person marked, and the groups in which they overrule the tool.

use std::collections::HashMap;

use super::gradebook::without_own_feedback;
use super::reader::SheetReader;
use super::saved::InputKind;
use super::table::{Row, Table, is_blank, normalize_heading, number};
use crate::base::input_error::{InputError, InvalidValue};
use crate::base::text::quoted;
use crate::marks::Points;
use crate::marks::results::{Awarded, Decisions, LineKind, SheetLine, SuiteInfo};

type ManualMarks = HashMap<String, HashMap<String, Awarded>>;

impl SheetReader<'_> {
    /// The decisions that these sheets hold, and no others.
    pub(super) fn manual(&mut self, tables: &[Table], suite: &SuiteInfo) -> Result<Decisions, InputError> {
        let lines = &suite.sheet_lines();
        let Some(first) = tables.first() else { return Ok(Decisions::default()) };
        let with_points: Vec<&SheetLine> = lines.iter().filter(|line| !line.points.is_zero()).collect();
        if with_points.is_empty() {
            let cause = "the suite has no `manual` lines for this sheet to fill, and no group that a person may overrule";
            return Err(InputError::new(&first.path, cause));
        }
        let required: Vec<&SheetLine> =
            with_points.iter().copied().filter(|it| it.kind == LineKind::Manual).collect();
        let (mut sheet, mut unseen) = (ManualMarks::new(), required.clone());
        let mut comments = Vec::new();
        for table in tables {
            let mut columns = Vec::new();
            for line in &with_points {
                let found = column(table, line, false)?.filter(|&column| !is_prose(table, line, column));
                columns.extend(found.map(|column| (*line, column)));
            }
            if let ([only], []) = (&required[..], &columns[..]) {
                columns.extend(column(table, only, true)?.map(|column| (*only, column)));
            }
            if columns.is_empty() {
                return Err(table.lacks(&with_points[0].name));
            }
            unseen.retain(|line| !columns.iter().any(|(seen, _)| covers(seen, line)));
            let mut comment_columns = table.columns(|heading| is_comment(heading, lines));
            comment_columns.retain(|column| columns.iter().all(|(_, taken)| taken != column));
            self.remark_on_unused_comments(table, lines, &columns);
            self.remark_on_unused_values(table, suite, lines, &columns);
            let used = || columns.iter().map(|(_, column)| column).chain(&comment_columns);
            table.require_values(used().copied())?;
            let says_something = |row: &Row| used().any(|&column| !is_blank(row.get(column)));
            for (id, row) in self.rows(table, says_something, InputKind::Manual)? {
                let filled = || columns.iter().filter(|(_, column)| !is_blank(row.get(*column)));
                for (line, column) in filled() {
                    let error =
                        |cause: InvalidValue| table.error_at(row, format!("{}: {cause}", quoted(&line.name)));
                    let points =
                        line_value(row.get(*column), line, table.headings.get(*column)).map_err(error)?;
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
                    // A worksheet that was downloaded again has our own feedback in it.
                    let comment = without_own_feedback(row.prose(column)).trim().to_owned();
                    comments.extend((!comment.is_empty()).then(|| (id.to_owned(), line, comment)));
                }
            }
        }
        let leaves_out_manual_lines = !required.is_empty() && unseen.len() == required.len();
        if let Some(line) = unseen.first().filter(|_| !leaves_out_manual_lines) {
            return Err(first.lacks(&line.name));
        }
        let mut decisions = Decisions { leaves_out_manual_lines, ..Decisions::default() };
        for (id, line, comment) in comments {
            let own = sheet.entry(id.clone()).or_default();
            if own.contains_key(&line.name) || line.points.is_zero() {
                add_comment(own, line, comment);
            } else {
                decisions.comments.entry(id).or_default().push((line.name.clone(), comment));
            }
        }
        Ok(Decisions { manual: Some(sheet), ..decisions })
    }

    /// A person who meant to overrule the tool must not think that they have.
    fn remark_on_unused_values(
        &mut self,
        table: &Table,
        suite: &SuiteInfo,
        lines: &[SheetLine],
        marks: &[(&SheetLine, usize)],
    ) {
        let is_unused = |column: &usize| {
            marks.iter().all(|(_, taken)| taken != column)
                && table.rows.iter().any(|row| !is_blank(row.get(*column)))
        };
        for column in table.columns(|heading| !is_comment(heading, lines)).into_iter().filter(is_unused) {
            let (heading, own) = (table.headings.get(column), normalize_heading(table.headings.get(column)));
            let is_meant = |line: &&SheetLine| {
                let is_near =
                    own.len() > 4 && strsim::damerau_levenshtein(&own, &normalize_heading(&line.name)) <= 2;
                is_near
                    && line.kind != LineKind::Manual
                    && marks.iter().all(|(seen, _)| seen.name != line.name)
            };
            let advice = match lines.iter().find(is_meant) {
                Some(line) => format!("Did you mean {}?", quoted(&line.name)),
                None if suite
                    .rules
                    .scheme
                    .groups
                    .iter()
                    .any(|group| normalize_heading(&group.name) == own) =>
                {
                    "To let it replace that group's points, list the group under `overrule` in suite.yaml."
                        .into()
                }
                None => continue,
            };
            self.remarks.push(format!("The column {} of --manual is not used. {advice}", quoted(heading)));
        }
    }

    fn remark_on_unused_comments(
        &mut self,
        table: &Table,
        lines: &[SheetLine],
        marks: &[(&SheetLine, usize)],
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

/// Whether a value for `given` is one for `line`.
fn covers(given: &SheetLine, line: &SheetLine) -> bool {
    given.name == line.name || matches!(&given.kind, LineKind::Whole(parts) if parts.contains(&line.name))
}

/// Whether a column such as `comments` holds words for the student, although a line that needs no column has its name.
fn is_prose(table: &Table, line: &SheetLine, column: usize) -> bool {
    let heading = table.headings.get(column);
    let mut filled = table.rows.iter().map(|row| row.get(column)).filter(|cell| !is_blank(cell)).peekable();
    line.kind != LineKind::Manual
        && COMMENT_WORDS.contains(&&*normalize_heading(heading))
        && filled.peek().is_some()
        && filled.all(|cell| cell.contains(char::is_alphabetic) && line_value(cell, line, heading).is_err())
}

fn add_comment(own: &mut HashMap<String, Awarded>, line: &SheetLine, comment: String) {
    let awarded =
        own.entry(line.name.clone()).or_insert(Awarded { points: Points::default(), comment: None });
    match &mut awarded.comment {
        Some(earlier) if earlier.contains(&comment) => {}
        Some(earlier) => *earlier += &format!("\n{comment}"),
        None => awarded.comment = Some(comment),
    }
}

const COMMENT_WORDS: [&str; 5] = ["comment", "comments", "feedback", "feedbackcomment", "feedbackcomments"];

/// Whether a column is plainly for the student. One such as `private comment` must not reach them.
fn is_comment(heading: &str, lines: &[SheetLine]) -> bool {
    let is_general = |word: &&str| {
        ["", "general", "overall"].iter().any(|lead| normalize_heading(heading) == format!("{lead}{word}"))
    };
    COMMENT_WORDS.iter().any(is_general) || line_commented_on(heading, lines).is_some()
}

/// The line that a heading such as `style comment` or `Feedback on style` names.
fn line_commented_on<'a>(heading: &str, lines: &'a [SheetLine]) -> Option<&'a SheetLine> {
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
fn column(table: &Table, line: &SheetLine, is_alone: bool) -> Result<Option<usize>, InputError> {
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

/// A number, or for a group `kept` or `broken`, which are all of its points and none.
fn line_value(text: &str, line: &SheetLine, heading: &str) -> Result<Points, InvalidValue> {
    match (&*text.to_lowercase(), &line.kind) {
        ("kept" | "yes", LineKind::Group | LineKind::Cap) => Ok(line.points.clone()),
        ("broken" | "no", LineKind::Group | LineKind::Cap) => Ok(Points::default()),
        (_, LineKind::Cap) => {
            Err(format!("write `kept` to lift its cap or `broken` to impose it, and not {}", quoted(text))
                .into())
        }
        _ => value(text, &line.points, holds_percentages(heading)),
    }
}

/// `17.5`, `17.5/20` or `87.5%`.
pub(super) fn value(text: &str, most: &Points, is_percentage: bool) -> Result<Points, InvalidValue> {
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
