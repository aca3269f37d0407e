//! What the host of a test framework says as it runs, one line of JSON for each event.
//!
//! Each line starts with a token that the host was given on its standard input, so that nothing
//! which a program merely prints can be taken for a result.

use bstr::ByteSlice;
use serde::Deserialize;

use crate::base::run_outcome::{Limits, Printed};
use crate::judge::dialogue::{Dialogue, Move, WholeScript};

#[derive(Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum Event {
    /// A file or class of tests is being loaded or set up. An empty name stands for all the tests.
    Load {
        name: String,
    },
    Start {
        name: String,
    },
    /// With a problem, `name` may be a file or class, and then each test in it has that problem.
    End {
        name: String,
        problem: Option<Box<Problem>>,
    },
    /// What was adapted so that the submission could be tested.
    Note {
        text: String,
    },
    /// A file of the submission was left out.
    CompileError {
        problem: Box<Problem>,
    },
    /// The host ended itself, because the current test met this limit.
    OutputLimit,
    MemoryLimit,
    NoFramework,
    /// The host ended itself, and must be started again for the tests that are left.
    Again,
    Done,
}

/// Why a test did not pass.
#[derive(Clone, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct Problem {
    pub kind: ProblemKind,
    /// The name of its class.
    pub exception: String,
    pub message: String,
    /// More about a missing name, or a sign of where a Java exception came from.
    pub detail: String,
    /// The values that a parametrised test was given, if its name does not show them.
    pub row: String,
    pub printed: String,
    /// The innermost line of staff's code, and of the student's, that was running.
    pub test_place: Option<Place>,
    pub student_place: Option<Place>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ProblemKind {
    /// A report says that it failed.
    #[default]
    Reported,
    Assertion,
    PythonException,
    JavaException,
    Exit,
    Skipped,
    MissingName,
    MissingFile,
    TestNotCompiled,
    WorkNotCompiled,
}

#[derive(Clone, PartialEq, Eq, Deserialize)]
pub struct Place {
    /// Java's stack traces give no folder.
    pub file: String,
    pub line: usize,
}

pub fn events_in<'a>(stdout: &'a [u8], token: &'a str) -> impl Iterator<Item = Event> + 'a {
    stdout.lines().filter_map(move |line| {
        // Python writes half of a surrogate pair as an escape, which is no text.
        let json = line.strip_prefix(token.as_bytes())?;
        serde_json::from_slice(json).or_else(|_| serde_json::from_slice(&json.replace("\\ud", "ud"))).ok()
    })
}

/// Whether `scope` is this test, or a function, class or file that holds it.
pub fn is_within(test: &str, scope: &str) -> bool {
    let rest = test.strip_prefix(scope);
    scope.is_empty()
        || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with("::") || rest.starts_with('['))
}

/// Sends a host its plan, and then gives each test that it starts the full time limits.
#[derive(Clone)]
pub struct TestLaps<'a> {
    plan: WholeScript<'a>,
    token: &'a str,
    for_loading: Limits,
    for_test: Limits,
    due: Option<Limits>,
    /// How much of the output has been read.
    read: usize,
}

impl<'a> TestLaps<'a> {
    pub fn new(plan: &'a [u8], token: &'a str, for_loading: Limits, for_test: Limits) -> Self {
        Self { plan: WholeScript::new(plan), token, for_loading, for_test, due: Some(for_loading), read: 0 }
    }
}

impl Dialogue for TestLaps<'_> {
    fn next(&mut self, printed: &Printed) -> Move<'_> {
        let unread = &printed.stdout[self.read..];
        let whole_lines = &unread[..unread.rfind_byte(b'\n').map_or(0, |end| end + 1)];
        self.read += whole_lines.len();
        for event in events_in(whole_lines, self.token) {
            match event {
                Event::Load { .. } => self.due = Some(self.for_loading),
                Event::Start { .. } => self.due = Some(self.for_test),
                _ => {}
            }
        }
        match (self.due.take(), &mut self.plan) {
            (Some(limits), _) => Move::RenewTime { cpu: limits.cpu, wall: limits.wall },
            (None, plan) => match plan.next(printed) {
                Move::Finish => Move::Observe,
                sending => sending,
            },
        }
    }
}
