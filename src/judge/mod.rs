//! Deciding whether a run was right, and explaining it if not.
//!
//! All of it is pure: it knows no files, no processes and no one game.

mod compare;
mod conversation;
pub mod diagnosis;
mod dialogue;
mod ending;
mod expectation;
mod explain;
mod interaction;
mod patterns;
mod prompts;
mod refereed;
mod roots;
mod steps;
mod typed_input;
pub mod unit;
mod verdict;

pub use compare::{Characters, Compare, Mode as CompareMode, Tolerance};
use compare::{Gap, Mismatch};
pub use conversation::{Conversation, DialogueStep};
pub use diagnosis::matching::{MistakeMatch, MistakeProbe, ObservedFailure, PredictedFailure, Resemblance};
pub use dialogue::{Dialogue, Move, UntilAnswered, WholeScript};
pub use ending::{ExitRule, describe_ending};
pub use expectation::{Expectation, Findings, Stdout, StepFailure};
pub use explain::Stream;
pub use explain::actual_frames::{ActualFrames, PackedFrame};
pub use explain::common_errors::{explain_build_error, explain_runtime_error, missing_library};
pub use explain::diff::{Diff, Side, diff_of};
pub use explain::failure::{Evidence, Failure, Keep, ViolationData};
pub use explain::leaks::LeakSites;
pub use explain::sanitizer::{MemoryError, find_memory_error};
pub use explain::screenshot::{Png, Screenshot};
pub use explain::source_diff::diff_of_sources;
pub use interaction::Interaction;
pub use prompts::{Answers, TypedRun, has_marked_prompts};
pub use roots::{kin, roots};
pub use steps::{BoardRule, StepSearch, Steps, WhileAnswered};
pub use typed_input::{MOST_TYPED_LINES, TypedInput};
pub use verdict::Verdict;

use crate::base::run_outcome::{Ending, Outcome};
use crate::engine::examine::{Examination, Printout};
use crate::engine::referee::Charge;

/// The decision on one run.
pub struct Judgement {
    pub verdict: Verdict,
    /// Whether all that was asked for was printed, so that at most the ending is at fault.
    pub output_right: bool,
    /// The step at which the output first went wrong.
    pub step: Option<usize>,
    /// Whether a referee could not find the board or the entry point.
    pub unread: bool,
    /// Present unless the verdict is a pass.
    pub failure: Option<Failure>,
    /// What else was found in the same case, each with its step.
    pub other_failures: Vec<(usize, Failure)>,
    /// In a case that failed, the behaviours that were seen to be right all the same.
    pub held: Vec<String>,
    /// What was adapted so that the program would run, or was done after it. Each goes once into the submission's notes.
    pub notes: Vec<String>,
    /// Pictures for whoever marks the suite's `manual` lines, each with its line's name.
    pub for_manual_lines: Vec<(String, Screenshot)>,
    /// What a source rule found.
    pub findings: Vec<crate::source::Finding>,
    /// What a game's program did, if that was wrong, to hold against the known mistakes.
    pub observed: Option<ObservedFailure>,
}

impl Judgement {
    pub const PASS: Self = Self {
        verdict: Verdict::Pass,
        output_right: true,
        step: None,
        unread: false,
        failure: None,
        other_failures: Vec::new(),
        held: Vec::new(),
        notes: Vec::new(),
        for_manual_lines: Vec::new(),
        findings: Vec::new(),
        observed: None,
    };

    /// For a case that never ran, or whose run cannot be trusted.
    pub fn not_run(failure: Failure) -> Self {
        Self { verdict: failure.verdict, output_right: false, failure: Some(failure), ..Self::PASS }
    }

    /// Relates a transcript's violations to the `behaviours` that its case names.
    pub fn for_behaviours(mut self, behaviours: &[&str]) -> Self {
        let Some(ObservedFailure::Printed(_, _, Some(examination))) = &self.observed else { return self };
        let held =
            behaviours.iter().filter(|name| examination.holds_the_rest || examination.held.contains(name));
        self.held = held.map(|&name| name.into()).collect();
        for failure in self.failure.iter_mut().chain(self.other_failures.iter_mut().map(|(_, other)| other)) {
            if let Charge::Behaviours(charged) = failure.charge() {
                let is_its_own = charged.iter().any(|name| behaviours.contains(&name.as_str()));
                failure.is_general |= !behaviours.is_empty() && !is_its_own;
            }
        }
        self
    }
}

impl Expectation<'_> {
    pub fn judge(&self, outcome: &Outcome, findings: &Findings) -> Judgement {
        let (mismatch, rejection) = match &findings.stdout {
            Stdout::ToCompare => (self.compare.first_mismatch(self.output, &outcome.printed.stdout), None),
            Stdout::Rejected(failure) => (None, Some(failure)),
            Stdout::Accepted | Stdout::Unjudged => (None, None),
        };
        let other_fault = rejection.or(findings.wrong_elsewhere.as_ref());
        let verdict = match self.exit.fault(outcome.ending) {
            Some(verdict) => verdict,
            None if mismatch.is_some() || other_fault.is_some() => Verdict::WrongOutput,
            None => return Judgement::PASS,
        };
        let (stdout, ending) = (&outcome.printed.stdout, outcome.ending);
        let examination = match mismatch {
            Some(_) => self.examine(stdout, ending, findings.answer.as_deref()),
            None => None,
        };
        let (mismatch, failures) = match &examination {
            Some(found) if found.findings.is_empty() => (None, Vec::new()),
            Some(found) => (mismatch, explain::explain_examined(self, outcome, verdict, found, findings)),
            None => (mismatch.filter(|mismatch| !self.only_ran_on(mismatch, outcome)), Vec::new()),
        };
        let output_right =
            mismatch.is_none() && other_fault.is_none() && !matches!(findings.stdout, Stdout::Unjudged);
        let mut failures = failures.into_iter();
        let (step, failure) = match failures.next() {
            Some((step, failure)) => (Some(step), failure),
            None => explain::explain(self, outcome, verdict, mismatch, other_fault, findings),
        };
        // Only standard output is held against the known mistakes.
        let observed = (self.script.filter(|_| other_fault.is_none()))
            .map(|_| ObservedFailure::Printed(stdout.clone(), ending, examination.map(Box::new)));
        let (failure, other_failures) = (Some(failure), failures.collect());
        Judgement { verdict, output_right, step, failure, other_failures, observed, ..Judgement::PASS }
    }

    /// `None` unless the game classifies its faults, and can account for this wrong output.
    fn examine(&self, output: &[u8], ending: Ending, answer: Option<&[u8]>) -> Option<Examination> {
        let is_same = &|right: &[u8], printed: &[u8]| self.compare.first_mismatch(right, printed).is_none();
        let was_cut_off = matches!(ending, Ending::Exceeded(_));
        let found = self.script?.examiner()?.examine(Printout { output, is_same, was_cut_off, answer });
        (found.ran_on || !found.findings.is_empty()).then_some(found)
    }

    /// An input to run the program with as well, if that would tell which fault this output shows.
    pub fn question(&self, stdout: &[u8], ending: Ending) -> Option<String> {
        self.examine(stdout, ending, None)?.question
    }

    /// Whether [`Self::judge`] would give a pass. This spares the explanation.
    pub fn passes(&self, outcome: &Outcome, findings: &Findings) -> bool {
        self.exit.fault(outcome.ending).is_none()
            && findings.wrong_elsewhere.is_none()
            && match findings.stdout {
                Stdout::ToCompare => {
                    self.compare.first_mismatch(self.output, &outcome.printed.stdout).is_none()
                }
                Stdout::Accepted => true,
                Stdout::Rejected(_) | Stdout::Unjudged => false,
            }
    }

    /// Whether [`Self::judge`] would find fault with what was printed, as opposed to only how it ended.
    pub fn has_wrong_output(&self, outcome: &Outcome) -> bool {
        let mismatch = self.compare.first_mismatch(self.output, &outcome.printed.stdout);
        mismatch.is_some_and(|mismatch| !self.only_ran_on(&mismatch, outcome))
    }

    /// Whether `stdout` is right as far as it goes, but stops early.
    pub fn is_cut_short(&self, stdout: &[u8]) -> bool {
        self.compare.first_mismatch(self.output, stdout).is_some_and(|mismatch| mismatch.gap == Gap::Missing)
    }

    /// Whether the program printed everything right, and then merely failed to stop
    /// at the end of its input. Playing on after the game is over breaks a rule of
    /// the game instead, and so does announcing an end that has not come.
    fn only_ran_on(&self, mismatch: &Mismatch, outcome: &Outcome) -> bool {
        if mismatch.gap != Gap::Extra {
            return false;
        }
        let was_cut_off = matches!(outcome.ending, Ending::Exceeded(_));
        let Some(script) = self.script else { return was_cut_off };
        let last = script.step_at_line(usize::MAX);
        if last.ends_game {
            return was_cut_off && last.events_left == 0;
        }
        let surplus = self.compare.text_from(&outcome.printed.stdout, mismatch.agreed, last.lines.len());
        let surplus: Vec<&str> = surplus.iter().map(AsRef::as_ref).collect();
        let announces_end = surplus.first().is_some_and(|line| script.is_closing_line(line.as_bytes()));
        !announces_end && (was_cut_off || script.read_frame(&surplus).is_some())
    }
}
