//! What the heading of a column of marks says: its assignment, and its maximum.

use crate::marks::Points;
use crate::records::table::{normalize_heading, number};

const MARKS: [&str; 6] = ["marks", "mark", "grade", "score", "points", "result"];
/// These may stand beside a suite's name in a column for its marks, as `late days` may not.
const FILLERS: [&str; 5] = ["assignment", "real", "total", "final", "auto"];

/// `Freefall (1234)`
pub fn canvas_title(heading: &str) -> Option<&str> {
    let (title, id) = heading.strip_suffix(')')?.rsplit_once('(')?;
    id.parse::<u64>().ok().map(|_| title.trim())
}

/// `Freefall [Total Pts: 100 Score] |1234`
pub fn blackboard_title(heading: &str) -> Option<&str> {
    let (title, id) = heading.rsplit_once('|')?;
    id.trim().parse::<u64>().ok().map(|_| title.rsplit_once('[').map_or(title, |parts| parts.0).trim())
}

/// The title and maximum of `Mark /20`, `Mark (out of 20)`, `Mark (max 20)`, `Mark [20]` or `Mark (%)`.
pub fn out_of(heading: &str) -> Option<(&str, Points)> {
    let inner = heading.trim_end_matches([')', ']', ' ']);
    let is_digit = |character: char| character.is_ascii_digit();
    // In `Lab 1 %`, the number is the lab's.
    let is_weight = |title: &str| {
        title.ends_with(is_digit)
            || title.rsplit_once(['(', '[']).is_some_and(|(_, inside)| inside.contains(is_digit))
    };
    if let Some(title) = inner.strip_suffix('%') {
        // `Lab (10%)` gives its weight in the course.
        return (!is_weight(title)).then(|| (title, Points::whole(100)));
    }
    let unit =
        [" marks", " points", " pts"].into_iter().find(|unit| inner.to_ascii_lowercase().ends_with(unit));
    let inner = &inner[..inner.len() - unit.map_or(0, str::len)];
    let before = inner.trim_end_matches(|character| is_digit(character) || ".,".contains(character));
    let most = number(inner[before.len()..].trim_start_matches('.')).ok()?;
    let before = before.trim_end_matches([' ', ':', '.']);
    let lower = before.to_ascii_lowercase();
    let sign = ["out of", "maximum", "max", "/", "(", "["].into_iter().find(|sign| lower.ends_with(sign))?;
    let title = &before[..before.len() - sign.len()];
    let is_maximum = match sign {
        // Not a date, nor `Lab 1/2`.
        "/" if title.ends_with(is_digit) => {
            title.trim_end_matches(is_digit).ends_with(char::is_alphabetic) && most >= Points::whole(5)
        }
        "/" => !title.rsplit([' ', '(', '[']).next().is_some_and(is_month),
        // Not a year, nor the number of an attempt.
        "(" | "[" => (Points::whole(5)..=Points::whole(1000)).contains(&most),
        _ => true,
    };
    is_maximum.then_some((title, most))
}

fn is_month(word: &str) -> bool {
    let months = "january february march april may june july august september october november december";
    word.len() >= 3 && months.split(' ').any(|month| month.starts_with(&word.to_lowercase()))
}

pub fn title(heading: &str) -> &str {
    canvas_title(heading)
        .or(blackboard_title(heading))
        .or(out_of(heading).map(|parts| parts.0))
        .unwrap_or(heading)
}

/// Its letters, and its numbers as wholes, so that `Lab 01` is `lab1` and no part of `Lab 10`.
fn key(title: &str) -> String {
    let characters: Vec<char> = title.chars().collect();
    let runs = characters.chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit());
    let part = |run: String| match run.starts_with(|first: char| first.is_ascii_digit()) {
        true => format!("<{}>", run.trim_start_matches('0')),
        false => normalize_heading(&run),
    };
    runs.map(String::from_iter).map(part).collect()
}

pub fn is_named(title: &str, suite: &str) -> bool {
    key(title) == key(suite)
}

/// As `Lab 1: Loops` and `Lab 1 (10%)` do.
pub fn leads_with(heading: &str, suite: &str) -> bool {
    heading.match_indices([':', '(', '-', '–']).any(|(end, _)| is_named(&heading[..end], suite))
}

pub fn mentions(title: &str, suite: &str) -> bool {
    key(title).contains(&key(suite))
}

/// Whether a plain roster's column is for marks: by a word for them, or by the suite's name and no more.
pub fn is_for_marks(title: &str, suite: &str) -> bool {
    let rest = key(title).replacen(&key(suite), "", 1);
    let rest = MARKS.iter().chain(&FILLERS).fold(rest, |rest, word| rest.replace(word, ""));
    MARKS.contains(&&*normalize_heading(title)) || (mentions(title, suite) && rest.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_maximum_is_read_as_people_write_it_and_no_other_number_is() {
        for heading in [
            "Mark /20",
            "Mark (20)",
            "Lab1 [20]",
            "Lab1/20",
            "Mark (Out of 20)",
            "Mark (max. 20,0)",
            "Mark max: 20",
            "Mark/20",
            "Lab1 (20 marks)",
            "Lab1 [20 Pts]",
        ] {
            assert_eq!(out_of(heading).unwrap().1, Points::whole(20), "{heading}");
        }
        assert_eq!(out_of("Mark (%)").unwrap().1, Points::whole(100));
        for heading in [
            "Lab 20",
            "Lab 1/2",
            "Quiz 12/10",
            "Lab1 (2026)",
            "Mark (2)",
            "Lab (10%)",
            "Lab (10 %)",
            "Lab (due Mar/26)",
            "Lab 20 marks",
            "20",
            "",
        ] {
            assert_eq!(out_of(heading), None, "{heading}");
        }
    }

    #[test]
    fn a_suites_name_is_not_found_in_another_assignments() {
        assert!(
            is_named("Lab 01", "lab1") && mentions("Lab 1: loops", "lab1") && !mentions("Lab 10", "lab1")
        );
        for heading in ["Lab 1", "lab1 marks", "Assignment: Lab1 (Real)", "Grade"] {
            assert!(is_for_marks(heading, "lab1"), "{heading}");
        }
        for heading in ["Lab1 late days", "Lab1 comments", "Lab 10", "Total", "Lab 2 mark"] {
            assert!(!is_for_marks(heading, "lab1"), "{heading}");
        }
    }
}
