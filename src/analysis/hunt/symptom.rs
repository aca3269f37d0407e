//! A quick look at how a run went wrong, by which failures are sorted before any is shrunk.

use super::programs::Mismatch;
use crate::analysis::guess::{Echoes, is_message};
use crate::base::file_set::Digest;
use crate::judge::Verdict;
use crate::suite::Case;

const LARGEST_ECHOED_FILE: usize = 64 << 10;

#[derive(Clone, PartialEq, Eq)]
pub struct Symptom {
    pub verdict: Verdict,
    pub difference: Difference,
}

/// The first line that differs, without what belongs to one input.
#[derive(Clone, PartialEq, Eq)]
pub enum Difference {
    /// The shapes of the two lines, or else the cause.
    Words(String),
    /// The marks of a board that differ. Many bugs can give the same.
    Marks(String),
    /// Standard output is right, or is not why the run failed.
    Elsewhere,
}

impl Symptom {
    pub fn of(case: &Case, mismatch: &Mismatch) -> Self {
        let difference = match (&mismatch.cause, first_difference(case, &mismatch.stdout)) {
            (Some(cause), _) => Difference::Words(cause.clone()),
            (None, Some((_, [expected, actual])))
                if mismatch.verdict == Verdict::WrongOutput && case.expected.checker.is_none() =>
            {
                let echoes = Echoes::of(&all_that_is_given(case));
                if case.expectation().is_cut_short(&mismatch.stdout) {
                    Difference::Words("it stops early".into())
                } else if is_message(&expected) || is_message(&actual) {
                    let shape =
                        |line: &str| if is_message(line) { echoes.shape(line) } else { String::new() };
                    let word =
                        expected.split(' ').zip(actual.split(' ')).position(|(one, other)| one != other);
                    let word = word.filter(|_| shape(&expected) == shape(&actual));
                    Difference::Words(format!("{} {} {word:?}", shape(&expected), shape(&actual)))
                } else {
                    let marks = expected.chars().zip(actual.chars()).find(|(one, other)| one != other);
                    Difference::Marks(
                        marks.map(|(one, other)| [one.min(other), one.max(other)]).iter().flatten().collect(),
                    )
                }
            }
            _ => Difference::Elsewhere,
        };
        Self { verdict: mismatch.verdict, difference }
    }

    /// Whether each run that has it goes on until a limit of time or memory ends it.
    pub fn is_slow(&self) -> bool {
        matches!(self.verdict, Verdict::Timeout | Verdict::MemoryLimit)
    }

    pub fn is_limit(&self) -> bool {
        self.is_slow() || self.verdict == Verdict::OutputLimit
    }

    /// Whether two failures that both have it are likely to be one bug.
    pub fn is_telling(&self) -> bool {
        match &self.difference {
            Difference::Marks(marks) => !marks.is_empty() && !marks.contains(char::is_numeric),
            Difference::Words(_) | Difference::Elsewhere => true,
        }
    }
}

/// Its input, its arguments and its smaller files, as one text.
fn all_that_is_given(case: &Case) -> String {
    let files = case.run.files.by_path.values().map(|data| &data.bytes[..]);
    let files = files.filter(|bytes| bytes.len() <= LARGEST_ECHOED_FILE);
    let arguments = case.run.command.iter().skip(1).map(String::as_bytes);
    let texts: Vec<&[u8]> = files.chain(arguments).chain([&case.run.input[..]]).collect();
    String::from_utf8_lossy(&texts.join(&b'\n')).into()
}

/// How many lines agree, and the next of each side.
fn first_difference(case: &Case, stdout: &[u8]) -> Option<(usize, [String; 2])> {
    let found = case.expected.compare.first_mismatch(case.expectation().output, stdout)?;
    let lines = [found.expected, found.actual]
        .map(|line| String::from_utf8_lossy(line.map_or(b"", |line| line.text)).into());
    Some((found.agreed, lines))
}

impl Mismatch {
    /// The same for two programs that end cleanly, and first part from the oracle at one place in one way.
    pub fn own_answer(&self, case: &Case) -> Option<u64> {
        let (agreed, [_, actual]) = first_difference(case, &self.stdout)?;
        let is_an_answer = self.verdict == Verdict::WrongOutput && self.cause.is_none();
        is_an_answer.then(|| Digest::default().add(agreed.to_string()).add(actual.trim_end()).number())
    }
}
