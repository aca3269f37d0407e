//! Why a unit test did not pass, in words for a beginner.

use super::events::{Problem, ProblemKind};
use crate::base::run_outcome::{Ending, Limits};
use crate::base::text::{clip, quoted};
use crate::judge::ending::usual_cause;
use crate::judge::{
    Evidence, ExitRule, Failure, Keep, Verdict, describe_ending, explain_build_error, explain_runtime_error,
    missing_library,
};

/// What became of one test.
#[derive(Clone)]
pub enum TestResult {
    Passed,
    Failed(Box<Problem>),
    /// Its process ended like this, within these limits, while it ran or while its file was loaded.
    CutShort {
        ending: Ending,
        limits: Limits,
        while_loading: bool,
    },
    /// The tests ended, in this way and with these last words, and gave no result for it.
    NotReported {
        ending: Ending,
        limits: Limits,
        said: String,
    },
}

/// Some lines of a source file.
pub struct Excerpt {
    pub file: String,
    /// The number of the line that matters.
    pub line: usize,
    pub text: String,
}

/// The code around a failure.
#[derive(Default)]
pub struct Surroundings {
    /// The test, up to the statement that failed if that is known.
    pub test: Option<Excerpt>,
    /// The student's line that was running.
    pub student: Option<Excerpt>,
    /// The name and the first line of each of the student's functions that those lines of the test call.
    pub called: Vec<(String, Excerpt)>,
}

impl TestResult {
    /// `function` is the test's name without its row. The rows of one test that fail alike are shown once.
    pub fn failure(&self, function: &str, around: &Surroundings) -> Option<Failure> {
        let mut failure = match self {
            Self::Passed => return None,
            Self::Failed(problem) => return Some(problem.failure(function, around)),
            &Self::CutShort { ending, limits, while_loading: true } => {
                let headline =
                    format!("the program {} before the test could start", describe_ending(ending, limits));
                let advice =
                    "Look at the code that runs when your file is loaded, or when the test is set up.";
                return Some(Failure::new(verdict_of(ending), headline).with([Evidence::text(advice)]));
            }
            &Self::CutShort { ending, limits, .. } => Failure::new(
                verdict_of(ending),
                format!("the program {} during the test", describe_ending(ending, limits)),
            )
            .with(usual_cause(ending).map(Evidence::text)),
            Self::NotReported { ending, limits, said } => return Some(not_reported(*ending, *limits, said)),
        };
        failure.cause += function;
        Some(failure.with(around.test_evidence(false)).with(around.called_evidence()))
    }
}

fn verdict_of(ending: Ending) -> Verdict {
    ExitRule::Status(0).fault(ending).unwrap_or(Verdict::BadExit)
}

fn not_reported(ending: Ending, limits: Limits, said: &str) -> Failure {
    let headline = match ending {
        Ending::Exited(0) => "the tests ended with no result for this one".into(),
        _ => format!("the tests {} with no result for this one", describe_ending(ending, limits)),
    };
    let meaning = explain_runtime_error(said).or_else(|| explain_build_error(said));
    let meaning = meaning.or(usual_cause(ending).map(String::from));
    Failure { is_general: true, ..Failure::new(verdict_of(ending), headline) }
        .with(meaning.map(Evidence::text))
        .with(Evidence::log("They said:", said.as_bytes(), Keep::Ends(12, 8)))
}

impl Surroundings {
    fn test_evidence(&self, has_line: bool) -> Option<Evidence> {
        let Excerpt { file, line, text } = self.test.as_ref()?;
        let title = if has_line {
            format!("The test, up to line {line} of {}:", quoted(file))
        } else {
            format!("The test, in {}:", quoted(file))
        };
        Evidence::log(&title, text.as_bytes(), Keep::Ends(4, 12))
    }

    fn student_evidence(&self) -> Option<Evidence> {
        let Excerpt { file, line, text } = self.student.as_ref()?;
        Evidence::log(&format!("Line {line} of {}:", quoted(file)), text.as_bytes(), Keep::Start(1))
    }

    fn called_evidence(&self) -> Option<Evidence> {
        let places = self.called.iter().map(|(name, Excerpt { file, line, .. })| {
            format!("{} (line {line} of {})", quoted(name), quoted(file))
        });
        let places: Vec<String> = places.collect();
        (!places.is_empty()).then(|| Evidence::text(format!("Look at your {}.", places.join(" and "))))
    }
}

impl Problem {
    fn failure(&self, function: &str, around: &Surroundings) -> Failure {
        let mut failure = match self.kind {
            ProblemKind::Assertion if self.exception == "AssertionError" && around.student.is_some() => {
                self.exception(around)
            }
            ProblemKind::Assertion => self.assertion(around),
            ProblemKind::PythonException | ProblemKind::JavaException => self.exception(around),
            ProblemKind::Reported => Failure::new(Verdict::WrongOutput, "the test failed")
                .with(Evidence::log("It said:", self.message.as_bytes(), Keep::Ends(16, 6))),
            ProblemKind::Exit => {
                Failure::new(Verdict::BadExit, "the program ended itself before the test had finished").with(
                    [Evidence::text(
                        "A function should return its result, or raise an error. It should not call `exit`.",
                    )],
                )
            }
            ProblemKind::Skipped => {
                Failure::new(Verdict::WrongOutput, "the test was skipped, so it earns nothing")
                    .with(Evidence::log("The reason:", self.message.as_bytes(), Keep::Start(4)))
            }
            ProblemKind::MissingName => Failure::new(Verdict::WrongOutput, &self.message)
                .with((!self.detail.is_empty()).then(|| Evidence::text(&self.detail))),
            ProblemKind::MissingFile => {
                return Failure::new(Verdict::MissingFile, format!("the submission has no {}", self.message));
            }
            ProblemKind::TestNotCompiled | ProblemKind::WorkNotCompiled => self.compile_error(around),
        };
        match (&around.student, self.kind) {
            (Some(Excerpt { file, line, .. }), _) => failure.cause += &format!("{file}:{line}"),
            (None, ProblemKind::MissingName | ProblemKind::TestNotCompiled) => {}
            (None, ProblemKind::PythonException | ProblemKind::JavaException) => {
                failure.cause += &format!("{:?}", self.test_place.as_ref().map(|place| place.line))
            }
            (None, _) => {
                failure.cause = format!("{function} {:?}", self.test_place.as_ref().map(|place| place.line))
            }
        }
        failure = failure.with(around.student_evidence());
        // This is shown even for a hidden test, so it must say nothing of the test.
        if self.kind == ProblemKind::WorkNotCompiled {
            return failure;
        }
        let is_placed = around.student.is_some()
            || matches!(self.kind, ProblemKind::MissingName | ProblemKind::TestNotCompiled);
        failure
            .with(
                (!self.row.is_empty())
                    .then(|| Evidence::text(format!("The test was run with {}.", quoted(&self.row)))),
            )
            .with(around.test_evidence(self.test_place.is_some()))
            .with(around.called_evidence().filter(|_| !is_placed))
            .with(Evidence::log(
                "During the test, the program printed:",
                self.printed.as_bytes(),
                Keep::Start(10),
            ))
    }

    fn assertion(&self, around: &Surroundings) -> Failure {
        let is_advice =
            |line: &&str| line.contains("Use -v") || line.contains("use '-vv'") || line.trim().is_empty();
        let (values, lines): (Vec<&str>, Vec<&str>) = self
            .message
            .lines()
            .filter(|line| !is_advice(line))
            .partition(|line| where_clause(line).is_some());
        let first = lines.first().map_or("", |line| line.trim());
        let headline = match first {
            "" => "a check in the test failed".into(),
            _ => format!("a check in the test failed: {}", clip(first, 200)),
        };
        let calls =
            values.iter().filter_map(|line| where_clause(line)).filter(|(_, call)| call.ends_with(')'));
        let calls = calls.filter(|(value, _)| !value.starts_with('<')).take(3);
        let calls =
            calls.map(|(value, call)| format!("{} gave {}.", quoted(plain_call(call)), quoted(value)));
        let statement = around.test.as_ref().and_then(|test| test.text.lines().next_back());
        let sides = statement.and_then(|statement| compared_sides(statement, first));
        let calls = sides.map_or_else(|| calls.collect(), |sides| vec![sides]).into_iter();
        let meaning = if first.starts_with("assert None ") || first.starts_with("None != ") {
            Some(
                "A function gives `None` when it ends without a `return`. Printing a value does not return it.",
            )
        } else if first.starts_with("DID NOT RAISE")
            || first.ends_with(" not raised")
            || first.ends_with("nothing was thrown.")
        {
            Some("The test expects an exception here, and there was none.")
        } else {
            None
        };
        // The difference between two short values says nothing that the first line does not.
        let is_short = first.len() < 60 && !first.contains("...") && !first.contains("\\n");
        let is_diff = |line: &&str| is_short && line.trim_start().starts_with(['-', '+', '?']);
        let says_more = first.len() > 200 || !lines.iter().skip(1).all(is_diff);
        let more = if says_more { lines.join("\n") } else { String::new() };
        Failure::new(Verdict::WrongOutput, headline)
            .with(calls.chain(meaning.map(String::from)).map(Evidence::text))
            .with(Evidence::log("The whole message:", more.as_bytes(), Keep::Start(14)))
    }

    fn exception(&self, around: &Surroundings) -> Failure {
        let first = self.message.lines().next().unwrap_or_default();
        let place = around.student.as_ref().or(around.test.as_ref().filter(|_| self.test_place.is_some()));
        // The words for common errors are found from a trace as the language prints it.
        let trace = place.map_or(String::new(), |Excerpt { file, line, .. }| match self.kind {
            ProblemKind::JavaException => {
                format!(
                    "Exception in thread \"main\" {}: {first} {}\n\tat m({file}:{line})",
                    self.exception, self.detail
                )
            }
            _ => format!("  File \"{file}\", line {line}\n{}: {first}", self.exception),
        });
        let name = self.exception.rsplit('.').next().unwrap_or_default();
        let error = if first.is_empty() { name.into() } else { format!("{name}: {}", clip(first, 200)) };
        match missing_library(&format!("{name}: {first}")) {
            Some(lack) if around.student.is_some() => {
                Failure::new(Verdict::NeedsReview, format!("the program needs {lack}"))
            }
            Some(lack) => Failure::new(Verdict::HarnessError, format!("the tests need {lack}")),
            None => Failure::new(Verdict::Crash, format!("the test stopped with an error: {error}"))
                .with(explain_runtime_error(&trace).map(Evidence::text)),
        }
    }

    fn compile_error(&self, around: &Surroundings) -> Failure {
        let said = Evidence::log("The compiler said:", self.message.as_bytes(), Keep::Start(10));
        let lack = missing_library(&format!(": error: {}", self.message));
        if self.kind == ProblemKind::WorkNotCompiled {
            let (file, line) = around.student.as_ref().map_or(("", 1), |place| (&place.file, place.line));
            let failure = match lack {
                Some(lack) => Failure::new(Verdict::NeedsReview, format!("the program needs {lack}")),
                None => Failure::new(Verdict::BuildFailed, format!("{} does not compile", quoted(file))),
            };
            let meaning = explain_build_error(&format!("{file}:{line}: error: {}", self.message));
            return failure.with(meaning.map(Evidence::text)).with(said);
        }
        let field =
            |name: &str| self.message.lines().find_map(|line| Some(line.trim().strip_prefix(name)?.trim()));
        let (verdict, headline) = match (lack, field("symbol:").and_then(|symbol| symbol.split_once(' '))) {
            (Some(lack), _) => (Verdict::HarnessError, format!("the tests need {lack}")),
            (None, Some((kind, name))) => {
                let kind = if ["method", "class"].contains(&kind) { kind } else { "name" };
                let name = quoted(name.replace("java.lang.", ""));
                (
                    Verdict::WrongOutput,
                    format!("the test needs the {kind} {name}, and cannot find it in the submission"),
                )
            }
            (None, None) => {
                let first =
                    clip(self.message.lines().next().unwrap_or_default().replace("java.lang.", ""), 200);
                (Verdict::WrongOutput, format!("the test does not compile with the submission: {first}"))
            }
        };
        let advice = "Check that each name, parameter and return type is just as the assignment gives it, and that it is not `private`.";
        Failure::new(verdict, headline).with([Evidence::text(advice)]).with(said)
    }
}

/// "`add(1, 2)` gave `-1`, and the test compares that with `3`", from Python's `assert` and the same with values in place.
fn compared_sides(statement: &str, with_values: &str) -> Option<String> {
    let sides = |line: &str| {
        let rest = line.trim().strip_prefix("assert ")?;
        let is_plain = ![" and ", " or ", "not ", " if ", "#"].iter().any(|word| rest.contains(word));
        let (left, right) =
            rest.split_once(" == ").filter(|(_, right)| is_plain && !right.contains(" == "))?;
        Some((quoted(left), quoted(right)))
    };
    let ((code, _), (value, other)) = sides(statement).zip(sides(with_values))?;
    (code != value && code.ends_with(")`"))
        .then(|| format!("{code} gave {value}, and the test compares that with {other}."))
}

/// The value and the expression in a line of pytest's such as ` +  where 3 = add(1, 2)`.
fn where_clause(line: &str) -> Option<(&str, &str)> {
    let rest = line.trim_start().strip_prefix('+')?.trim_start();
    rest.strip_prefix("where ").or(rest.strip_prefix("and "))?.trim_start().split_once(" = ")
}

/// `add(1, 2)` for `<function add>(1, 2)` and for `<bound method Sum.add of <Sum object>>(1, 2)`.
fn plain_call(call: &str) -> String {
    let inner = call.strip_prefix("<function ").or(call.strip_prefix("<bound method "));
    let parts = inner.and_then(|inner| Some((inner.split([' ', '>']).next()?, inner.split_once(">(")?.1)));
    parts.map_or(call.into(), |(name, arguments)| format!("{name}({arguments}"))
}
