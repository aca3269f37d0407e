//! What Racket itself found out about a submission, for the source rules. `examine.rkt` writes it.

use std::collections::BTreeMap;

use serde::Deserialize;

#[derive(Deserialize)]
pub struct Examination {
    /// The program's files, and those that test it. Supplied files are among them.
    pub files: Vec<ExaminedFile>,
    /// Why the program could not be compiled, or its tests could not all be run.
    pub trouble: Option<Trouble>,
    pub tests: Vec<TestResult>,
    /// Whether something ran out of time on the wall while the process was kept waiting.
    pub was_delayed: bool,
}

#[derive(Deserialize)]
pub struct ExaminedFile {
    pub name: String,
    pub header: Option<Header>,
    /// For a file without a header: the languages that it does not compile in, of those that were asked about.
    pub misfits: BTreeMap<String, Trouble>,
    /// Whether its source has anything that looks like a test.
    pub has_checks: bool,
    /// Why it would compile only without some of its tests.
    pub tests_left_out: Option<String>,
    pub branches: Vec<Branch>,
}

#[derive(Deserialize)]
pub struct Header {
    /// As it is written there.
    pub language: String,
    pub line: usize,
}

#[derive(Deserialize)]
pub struct Trouble {
    pub words: String,
    /// A file and a line.
    #[serde(default)]
    pub place: Option<(String, usize)>,
    /// False if it might not have happened on the student's own machine.
    pub sure: bool,
}

#[derive(Deserialize)]
pub struct TestResult {
    pub file: String,
    pub line: usize,
    /// What went wrong, as the end of a sentence.
    pub failure: Option<String>,
    /// Whether it failed with some random numbers, and then passed with others.
    pub lucky: bool,
    /// Whether it used a placeholder for a picture.
    pub placeholder: bool,
}

/// A function's body, or a part of one that is worked out only sometimes.
#[derive(Deserialize)]
pub struct Branch {
    pub function: String,
    /// Where that function starts.
    pub function_line: usize,
    pub line: usize,
    pub reach: Reach,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reach {
    Reached,
    /// It is the whole of its function.
    NeverCalled,
    Unreached,
    /// It lies in another that was not reached.
    InsideUnreached,
}
