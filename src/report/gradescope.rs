//! Gradescope's `results.json`. All of it is for the student.

use std::time::Duration;

use serde::Serialize;

use super::terminal::summary;
use super::terminal::{Detail, TextBuffer, sentence};
use crate::base::text::{escape_control, pluralize};
use crate::judge::Verdict;
use crate::marks::results::{CaseResult, HiddenTally, SubmissionResult, SuiteInfo};
use crate::marks::{Attempt, Points, Rules};

#[derive(Clone, Copy, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
#[value(rename_all = "snake_case")]
pub enum Visibility {
    Visible,
    AfterDueDate,
    AfterPublished,
    Hidden,
}

#[derive(Serialize)]
pub struct Report {
    /// It replaces the sum of the tests, which knows nothing of curves, or of a cap on bonuses.
    score: Points,
    execution_time: f64,
    output: String,
    /// The default is HTML, which would not keep a student's text as text.
    output_format: &'static str,
    test_output_format: &'static str,
    test_name_format: &'static str,
    visibility: Visibility,
    stdout_visibility: Visibility,
    extra_data: serde_json::Value,
    tests: Vec<Test>,
}

#[derive(Serialize)]
struct Test {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Points>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_score: Option<Points>,
    status: &'static str,
    #[serde(skip_serializing_if = "String::is_empty")]
    output: String,
    visibility: Visibility,
}

impl Test {
    fn new(name: &str, has_passed: bool, visibility: Visibility, out: &TextBuffer) -> Self {
        let status = if has_passed { "passed" } else { "failed" };
        Self {
            name: escape_control(name),
            score: None,
            max_score: None,
            status,
            output: out.coloured().into(),
            visibility,
        }
    }

    fn worth(self, (score, max): (Points, Points)) -> Self {
        Self { score: Some(score), max_score: Some(max), ..self }
    }
}

impl Report {
    /// `of_hidden` is for whatever tells of the hidden cases, the totals of groups included.
    pub fn of(
        result: &SubmissionResult,
        suite: &SuiteInfo,
        visibility: Visibility,
        of_hidden: Visibility,
        took: Duration,
    ) -> Self {
        let public = result.for_student();
        let mut output = TextBuffer::default();
        if let Some(reason) = &public.reason {
            output.heading("This submission has no mark yet. The 0 is only a placeholder.");
            output.text(&sentence(reason)).text("Fix this and submit again, or ask your tutor.");
        }
        summary::remarks(&mut output, &public);

        let mut tests = Vec::new();
        if result.score.is_some() {
            let all: Vec<Attempt> =
                result.cases.iter().filter_map(|case| attempt(&suite.rules, case)).collect();
            for case in &public.cases {
                let points = suite.rules.scheme.part(&Vec::from_iter(&attempt(&suite.rules, case)), &all);
                let is_bonus = suite.rules.group(Rules::group_of(&case.id)).is_some_and(|group| group.bonus);
                let test =
                    Test::new(&case.id, case.verdict == Verdict::Pass, visibility, &explain(&public, case));
                tests.push(test.worth(if is_bonus { (points.0, Points::default()) } else { points }));
            }
            if let Some(HiddenTally { cases, passed, score, max }) = result.hidden.clone() {
                let words = format!("{passed} of {} passed.", pluralize(cases, "hidden case"));
                let test =
                    Test::new("Hidden cases", passed == cases, of_hidden, TextBuffer::default().text(&words));
                tests.push(test.worth((score, max)));
            }
            if !suite.groups.is_empty() {
                let mut table = TextBuffer::default();
                summary::groups(&mut table, &public.groups);
                let seen = if result.hidden.is_some() { of_hidden } else { visibility };
                let is_full = result.score.as_ref() == Some(&result.max);
                tests.push(Test::new("Points by group", is_full, seen, &table));
            }
        } else {
            for index in 0..public.failures.len().min(1) {
                output.end().explanation(&public, index, Detail::Whole);
            }
        }
        Self {
            score: result.score.clone().unwrap_or_default(),
            execution_time: took.as_secs_f64(),
            output: output.coloured().into(),
            output_format: "ansi",
            test_output_format: "ansi",
            test_name_format: "text",
            visibility,
            stdout_visibility: Visibility::Hidden,
            extra_data: serde_json::json!({"status": result.status, "suite_hash": suite.hash, "submission_hash": result.hash}),
            tests,
        }
    }
}

fn attempt<'a>(rules: &'a Rules, case: &'a CaseResult) -> Option<Attempt<'a>> {
    Some(Attempt {
        group: Rules::group_of(&case.id),
        weight: rules.weights.get(&*case.id)?,
        credit: case.credit(),
    })
}

/// Each cause is explained once, under the first case that shows it best.
fn explain(result: &SubmissionResult, case: &CaseResult) -> TextBuffer {
    let mut out = TextBuffer::default();
    for index in case.failures() {
        let example = &result.failures[index].case;
        if **example == *case.id || example.is_empty() {
            out.explanation(result, index, Detail::Whole);
        } else if case.failure == Some(index) {
            out.text(&sentence(case.message.as_deref().unwrap_or_default()));
            out.text(&format!("The same cause is explained under {example}."));
        } else {
            out.text(&format!("It also has the fault that is explained under {example}."));
        }
    }
    out
}
