//! The feedback columns of Moodle's worksheet and Blackboard's sheet.

use std::borrow::Cow;
use std::sync::LazyLock;

use quick_xml::escape::partial_escape;
use regex::Regex;

use super::titles::blackboard_title;
use crate::base::text::{escape_control, pluralize};
use crate::marks::results::{MarkerComment, Platform, SubmissionResult};
use crate::records::table::{NewCell, Row, Table, Value, normalize_heading};

/// In characters. Moodle has no limit, but a spreadsheet's cell has.
const MOODLE_LIMIT: usize = 30_000;
const BLACKBOARD_LIMIT: usize = 1000;
const MOST_FAILURES: usize = 5;

const START: &str = "Mark from playmark:";
/// Ours, in a sheet that was uploaded and downloaded again. The code shows whether a person has since changed it.
static OWN_TEXT: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(&format!(r"(?s)^(.*?)(?:<br ?/?>|\s)*({START}.*)\(playmark ([0-9a-f]{{6}})\)(.*)$")).ok()
});
static MARKUP: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"<[^>]*>|&#?\w+;").ok());

pub struct FeedbackColumn {
    pub text: usize,
    /// Blackboard's, which says how to read the text.
    format: Option<usize>,
    limit: usize,
}

impl FeedbackColumn {
    /// The one that goes with the column `marks`, if the sheet was downloaded with it.
    pub fn of(table: &Table, platform: Option<Platform>, marks: usize) -> Option<Self> {
        let heading = |column: usize| table.headings.get(column);
        let is = |column: &usize, name: &str| normalize_heading(heading(*column)) == name;
        let after = marks + 1..table.headings.width();
        match platform? {
            Platform::Moodle => {
                // In any language, it follows the date of the grade. Each plugin adds its column there.
                let (&date, is_english) =
                    (table.date_columns().last()?, is(&table.worksheet?.identifier, "identifier"));
                let follows = Some(date + 1).filter(|&next| !is_english && next + 1 == after.end);
                let text = after.into_iter().find(|column| is(column, "feedbackcomments")).or(follows)?;
                Some(Self { text, format: None, limit: MOODLE_LIMIT })
            }
            Platform::Blackboard => {
                // In any language, notes and their format come before feedback and its format.
                let own: Vec<usize> =
                    after.take_while(|&column| blackboard_title(heading(column)).is_none()).collect();
                let is_english = !table.columns(|heading| heading == "Username").is_empty();
                let find = |name: &str, place: usize| {
                    let by_place = || own.get(place).filter(|_| !is_english && own.len() == 4);
                    own.iter().find(|column| is(column, name)).or_else(by_place).copied()
                };
                Some(Self {
                    text: find("feedbacktolearner", 2)?,
                    format: find("feedbackformat", 3),
                    limit: BLACKBOARD_LIMIT,
                })
            }
            Platform::Canvas | Platform::Gradescope => None,
        }
    }

    /// The cells that give a student their feedback, below whatever a person wrote. `None` if there is no room.
    pub fn cells<'a>(&self, row: &'a Row, result: &SubmissionResult) -> Option<Vec<NewCell<'a>>> {
        if row.is_locked(self.text) {
            return None;
        }
        let kept = without_own_feedback(row.verbatim(self.text));
        let format = self.format.map(|column| (column, row.get(column)));
        // Both platforms read the cell as HTML, unless it says otherwise.
        let is_plain = format.is_some_and(|(_, format)| format == "PLAIN_TEXT");
        let line_end = if is_plain { "\n" } else { "<br>" };
        let lead = if kept.trim().is_empty() { String::new() } else { format!("{kept}{line_end}{line_end}") };
        let lines = summary(&result.for_feedback(), &kept);
        let cell = |shown: usize| {
            let rest = (shown < lines.len()).then(|| "The rest does not fit here.".into());
            let lines = lines[..shown].iter().chain(&rest);
            let lines =
                lines.map(|line| if is_plain { line.into() } else { partial_escape(line) } + line_end);
            let own: String = lines.collect();
            format!("{lead}{own}(playmark {})", code(&own))
        };
        let text = (1..=lines.len()).rev().map(cell).find(|text| text.chars().count() <= self.limit)?;
        let mut cells = vec![(row, self.text, Value::Text(text))];
        if let Some((column, "")) = format {
            cells.push((row, column, Value::Text("SMART_TEXT".into())));
        }
        Some(cells)
    }
}

/// What people wrote in a cell. That includes feedback of ours that one of them has edited.
pub fn without_own_feedback(cell: &str) -> Cow<'_, str> {
    let Some(parts) = OWN_TEXT.as_ref().and_then(|pattern| pattern.captures(cell)) else {
        return cell.into();
    };
    let [before, texts, stated, after] = parts.extract().1;
    // An edited one may come before ours.
    let Some((start, _)) = texts.rmatch_indices(START).find(|(start, _)| code(&texts[*start..]) == stated)
    else {
        return cell.into();
    };
    let before =
        if start == 0 { before } else { &cell[..parts.get(2).map_or(0, |texts| texts.start()) + start] };
    format!("{}{after}", before.trim_end().trim_end_matches("<br>")).into()
}

/// It is the same after a platform has tidied the markup.
fn code(text: &str) -> String {
    let plain = MARKUP.as_ref().map_or(text.into(), |markup| markup.replace_all(text, ""));
    let letters: String = plain.chars().filter(char::is_ascii_alphanumeric).collect();
    blake3::hash(letters.as_bytes()).to_hex()[..6].into()
}

/// The most important lines come first. A comment that is `written` in the cell already is not repeated.
fn summary(public: &SubmissionResult, written: &str) -> Vec<String> {
    let mark = public.mark.clone().unwrap_or_default();
    let mut lines = vec![format!("{START} {mark} out of {}.", public.out_of)];
    for step in &public.breakdown {
        let reason = step.reason.as_ref().filter(|reason| !written.contains(*reason));
        let reason = reason.map(|reason| format!(" ({})", reason.replace('\n', " / "))).unwrap_or_default();
        lines.push(format!("{}{reason}. Total: {}.", step.what, step.total));
    }
    for MarkerComment { place, deduction, text } in &public.comments {
        let place = place.as_ref().map_or("Comment".into(), ToString::to_string);
        let deduction =
            deduction.iter().map(|deduction| format!(" {} ({}).", deduction.title, deduction.cost()));
        lines.push(
            format!("{place}:{} {}", String::from_iter(deduction), text.replace('\n', " / "))
                .trim_end()
                .into(),
        );
    }
    let short = public.groups.iter().filter(|group| *group.awarded() < group.max);
    let short: Vec<_> =
        short.map(|group| format!("{} ({} of {})", group.name, group.awarded(), group.max)).collect();
    if !short.is_empty() {
        lines.push(format!("Points were lost in {}.", short.join(", ")));
    }
    for cause in public.failures.iter().take(MOST_FAILURES) {
        let case = if cause.ran { format!("Case {}: ", cause.case) } else { String::new() };
        lines.push(format!("{case}{}", cause.failure.headline));
    }
    if let rest @ 1.. = public.failures.len().saturating_sub(MOST_FAILURES) {
        lines.push(format!("And {}.", pluralize(rest, "more failure")));
    }
    lines.iter().map(escape_control).collect()
}
