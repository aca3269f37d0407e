//! Getting what a case should expect, from a reference program.
//!
//! A reference is run twice. The sandbox pins the clock, the process id and Python's hash order, but a
//! student's right program would not use them as the reference does. So the second run has them all changed.

use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use bstr::ByteSlice;
use rayon::prelude::*;

use super::build::PreparedSubmission;
use super::drivers::driver_for;
use super::drivers::unit::bless_group;
use super::error::NotRun;
use super::log_subject::subject;
use super::typed_run::typed;
use super::{Interrupted, Runner};
use crate::base::run_outcome::{Ending, Limit, Limits};
use crate::exec::{Clock, ClockPinning, Finished, Launch, StdioMode};
use crate::judge::{
    Answers, Evidence, ExitRule, Expectation, Failure, Keep, Stdout, Verdict, describe_ending,
    explain_runtime_error, has_marked_prompts,
};
use crate::submissions::{SubmissionEntry, Unmarkable};
use crate::suite::{Answer, Blessing, Case, Change, ExtraExpectations, LoadPurpose, Suite};

/// In seconds: every part of the date and the time of day differs.
const CLOCK_SHIFT: u64 = 37_090_871;
/// A shell that outlives the program takes its process id, and leaves it the next.
const AS_A_CHILD: [&str; 4] = ["/bin/sh", "-c", "\"$@\"; exit $?", "sh"];

/// How many more runs, each just like the first, are used to look for true chance.
const REPEATS: usize = 5;

const BY_CHANCE: &str = "Its output changes even when it is run in just the same way, so it depends on chance or on the real \
                         time. No student's program could match that. For Python, Node or Java, add `random: seeded` to \
                         suite.yaml. Or have programs read a seed from the input, let `compare` ignore the part that varies, \
                         or judge the output with a checker.";
const UNSTEADY: &str = "The second run had another clock, date, process id and hash order. A student's right \
                        program could not match output that depends on those. Sort what is printed, take a \
                        seed from the input, or let `compare` ignore the part that varies.";
const SEEDING_THE_CLOCK: &str =
    "If students must use the clock just as the reference does, say `clock: seeded` in suite.yaml.";
const RECORDING_EXITS: &str =
    "If that status is meant, add `exit: recorded` to suite.yaml or to the case's case.yaml.";

impl Runner {
    /// Runs the reference at `path`. There is one result for each case, in order.
    pub fn bless(&self, suite: &Suite, path: &Path) -> Result<Vec<Blessing>, Interrupted> {
        let submission = match SubmissionEntry::reference(path.into()).read(suite, &self.foreign) {
            Ok(submission) => submission,
            Err(Unmarkable::Refused(why) | Unmarkable::Unclear(why)) => {
                return Ok(vec![Err(Failure::new(Verdict::NeedsReview, &why)); suite.cases.len()]);
            }
        };
        self.jobs.pool().install(|| {
            let prepared = PreparedSubmission::unbuilt(self, suite, SubmissionEntry::REFERENCE, submission);
            prepared.build_for(&suite.cases)?;
            let answer = |case: &Case| case.is_compared(LoadPurpose::Expected).then(|| prepared.answer(case));
            let answers: Vec<_> = suite.cases.par_iter().map(answer).collect();
            if answers.iter().flatten().any(Result::is_ok) {
                wait_for_next_second();
            }
            let changes =
                |case: &Case, answer: Option<Result<Answer, NotRun>>| match (case.unit_test(), answer) {
                    (Some(test), _) => bless_group(&prepared, case, &test.group),
                    (None, Some(answer)) => prepared.confirm(case, answer?),
                    (None, None) => prepared.require_pass(case),
                };
            let confirm = |(case, answer)| NotRun::sort_out(changes(case, answer));
            suite.cases.par_iter().zip(answers).map(confirm).collect()
        })
    }
}

/// What to do about a reference that ended in this way. `may_be_meant` is for an exit status.
fn advice_on_ending(ending: Ending, stderr: &[u8], may_be_meant: bool) -> Option<Evidence> {
    let Ending::Exceeded(limit) = ending else {
        let error = explain_runtime_error(&String::from_utf8_lossy(stderr));
        return error.or(may_be_meant.then(|| RECORDING_EXITS.into())).map(Evidence::text);
    };
    let key = match limit {
        Limit::Output => "output",
        Limit::Disk => "disk",
        Limit::Memory => "memory",
        Limit::Cpu => "cpu",
        Limit::Wall => "wall",
        Limit::Processes => "processes",
    };
    Some(Evidence::text(format!(
        "If it needs that much, raise `{key}` under `limits` in suite.yaml or in the case's case.yaml, and leave room \
         for students' programs, which may need more. If not, look for a loop that never ends on this input."
    )))
}

/// An interpreter keeps real time, so the two runs must not fall in the same second.
pub fn wait_for_next_second() {
    std::thread::sleep(Duration::from_millis((1020 - since_1970().subsec_millis()).into()));
}

fn since_1970() -> Duration {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
}

impl PreparedSubmission<'_> {
    pub(super) fn answer(&self, case: &Case) -> Result<Answer, NotRun> {
        self.log_as(case);
        let run = self.run(case)?;
        let answer = self.answer_if_clean(case, &run)?;
        let Some((name, _)) = answer.extra.files.iter().find(|(_, text)| text.is_none()) else {
            return Ok(answer);
        };
        let headline = format!("the reference did not make the file `{}`", name.display());
        Err(self.with_standard_error(Failure::new(Verdict::WrongOutput, headline), &run))
    }

    /// Whether the sandbox leaves it the real clock.
    pub(super) fn may_read_real_time(&self, case: &Case) -> bool {
        !self.built(case).is_ok_and(|built| built.pinning == ClockPinning::Everything && !case.run.real_clock)
    }

    /// What a run gave, if it ended as the case allows. A file that it did not make has no text.
    pub(super) fn answer_if_clean(&self, case: &Case, run: &Finished) -> Result<Answer, NotRun> {
        let ending = run.outcome.ending;
        // A shell's word for a missing program must never be recorded as the right status.
        let could_not_start = matches!(ending, Ending::Exited(126 | 127));
        // Even where a student's crash is overlooked, the reference's is no answer.
        let (exit, status) = (case.expected.exit, case.expected.extra.status);
        let exit = if status.is_some() || exit == ExitRule::Unchecked { ExitRule::Any } else { exit };
        let would_record_it = status.is_some_and(|status| ending != Ending::Exited(status.into()));
        let fault = exit.fault(ending).or((could_not_start && would_record_it).then_some(Verdict::BadExit));
        if (fault.is_some() || could_not_start)
            && let Some(failure) = self.machine_at_fault(case, &run.outcome, run.usage)
        {
            return Err(NotRun::Failed(failure));
        }
        let Some(verdict) = fault else { return self.answer_in(case, run) };
        let may_be_meant = verdict == Verdict::BadExit && !could_not_start;
        let failure =
            Failure::new(verdict, format!("the reference {}", describe_ending(ending, case.run.limits)))
                .with(advice_on_ending(ending, &run.outcome.printed.stderr, may_be_meant));
        Err(self.with_standard_error(failure, run))
    }

    fn with_standard_error(&self, failure: Failure, run: &Finished) -> NotRun {
        let stderr = self.jobs.without_scratch_path(&run.outcome.printed.stderr);
        NotRun::Failed(failure.with(Evidence::log("Its standard error:", &stderr, Keep::Ends(6, 10))))
    }

    /// For a case that has no expected files to write.
    fn require_pass(&self, case: &Case) -> Result<Vec<Change>, NotRun> {
        self.log_as(case);
        let judged = driver_for(&case.kind).judge_batch(self, &[case]).map_err(|_| NotRun::Interrupted)?;
        let failure = judged.into_iter().find_map(|(judgement, _)| judgement.failure);
        let Some(failure) = failure.filter(|failure| failure.exact_share.is_none()) else {
            return Ok(Vec::new());
        };
        let for_staff = Evidence::quote(
            "The message for staff:",
            failure.for_staff.join("\n").as_bytes(),
            Keep::Start(20),
        );
        let headline = format!("the reference does not pass: {}", failure.headline);
        Err(NotRun::Failed(Failure { headline, ..failure }.with(for_staff)))
    }

    /// A run's standard output as an expected file holds it.
    fn stdout_as_expected(&self, case: &Case, run: &Finished) -> Vec<u8> {
        let (compare, old) = (&case.expected.compare, case.expected.stdout.as_deref());
        if !compare.ignores_prompts {
            return compare.keep_patterns(old, run.outcome.printed.stdout.clone());
        }
        // Staff may have moved a mark, or added one.
        if let Some(old) = old.filter(|old| has_marked_prompts(old)) {
            let Answers { expected, actual } = compare.without_prompts(old, typed(case, run));
            if compare.first_mismatch(&compare.fill_patterns(&expected, &actual), &actual).is_none() {
                return old.into();
            }
        }
        let files = self.submission.files.by_path.values();
        let source = files.map(|data| data.bytes.to_str_lossy()).collect::<Vec<_>>().join("\n");
        compare
            .keep_patterns(old, typed(case, run).with_prompts_marked(&source, &|text| source.contains(text)))
    }

    /// The parts of a run that the case looks at.
    fn answer_in(&self, case: &Case, run: &Finished) -> Result<Answer, NotRun> {
        let compare = &case.expected.compare;
        let (wanted, printed) = (&case.expected.extra, &run.outcome.printed);
        let stderr = wanted
            .stderr
            .as_deref()
            .map(|old| compare.keep_patterns(Some(old), self.jobs.without_scratch_path(&printed.stderr)));
        let status = match run.outcome.ending {
            Ending::Exited(status) => wanted.status.and(status.try_into().ok()),
            _ => None,
        };
        let mut extra = ExtraExpectations { stderr, status, ..ExtraExpectations::default() };
        for (name, old) in &wanted.files {
            let text = run.files.as_ref().map(|files| files.read(name)).transpose()?;
            extra
                .files
                .insert(name.clone(), text.flatten().map(|text| compare.keep_patterns(old.as_deref(), text)));
        }
        Ok(Answer { stdout: self.stdout_as_expected(case, run), extra })
    }

    /// Marks a second run against the first, as a student's would be.
    pub(super) fn confirm(&self, case: &Case, first: Answer) -> Result<Vec<Change>, NotRun> {
        self.log_as(case);
        let mut again = self.run_differently(case, false)?;
        again.outcome.printed.stderr = self.jobs.without_scratch_path(&again.outcome.printed.stderr);
        if let ending @ Ending::Exceeded(_) = again.outcome.ending {
            let headline =
                format!("the reference {} when it was run again", describe_ending(ending, case.run.limits));
            let failure = Failure::new(case.expected.exit.fault(ending).unwrap_or(Verdict::Crash), headline);
            return Err(NotRun::Failed(failure.with(advice_on_ending(ending, b"", false))));
        }
        let exit = first.extra.status.map_or(case.expected.exit, ExitRule::Status);
        let expectation = Expectation { output: &first.stdout, exit, ..case.expectation() };
        let findings = self.examine(case, &expectation, &first.extra, &again)?;
        let is_the_same = self.answer_in(case, &again)? == first;
        let wrong = expectation.judge(&again.outcome, &findings).failure;
        // In a contest of scores, the reference need not earn them all.
        if let Some(wrong) = wrong.filter(|wrong| wrong.exact_share.is_none()) {
            let headline = match findings.stdout {
                Stdout::Rejected(_) if is_the_same && case.expected.checker.is_some() => {
                    "the checker does not accept the reference's own output"
                }
                _ => "the reference gave a different result when it was run again",
            };
            let advice = if is_the_same { Vec::new() } else { self.why_it_varies(case, &first)? };
            let for_staff = wrong.for_staff.join("\n");
            return Err(NotRun::Failed(
                Failure::new(Verdict::WrongOutput, headline)
                    .with(advice.into_iter().map(Evidence::text))
                    .with([Evidence::text(format!(
                        "The second run, marked against the first: {}.",
                        wrong.headline
                    ))])
                    .with(wrong.evidence)
                    .with(Evidence::quote(
                        "The checker's message for staff:",
                        for_staff.as_bytes(),
                        Keep::Start(20),
                    )),
            ));
        }
        // What varies in ways that do not count would otherwise be rewritten every time.
        let is_blessed =
            case.expected.stdout.is_some() && case.expected.extra.files.values().all(Option::is_some);
        let stands = !is_the_same && is_blessed && {
            let expectation = case.expectation();
            expectation
                .passes(&again.outcome, &self.examine(case, &expectation, &case.expected.extra, &again)?)
        };
        Ok(if stands { Vec::new() } else { case.changes(first) })
    }

    /// Advice for a reference whose second run differed from its `first`.
    fn why_it_varies(&self, case: &Case, first: &Answer) -> Result<Vec<&'static str>, NotRun> {
        log::debug!("{}: running again in the same way, to see if the output depends on chance", subject());
        for _ in 0..REPEATS {
            if self.answer_in(case, &self.run(case)?)? != *first {
                return Ok(vec![BY_CHANCE]);
            }
        }
        let pinning = self.built(case)?.pinning;
        if case.run.clock_is_given || matches!(pinning, ClockPinning::Nothing | ClockPinning::UsesDeadlines) {
            return Ok(vec![UNSTEADY]);
        }
        Ok(vec![UNSTEADY, SEEDING_THE_CLOCK])
    }

    /// What the suite has chosen for itself, by `env`, `clock` or `seed`, stays as it is.
    pub(super) fn run_differently(&self, case: &Case, keeps_files: bool) -> Result<Finished, NotRun> {
        let built = self.built(case)?;
        let is_morning = since_1970().as_secs() % 86_400 < 43_200;
        let changed = [
            ("PYTHONHASHSEED", "1"),
            ("PLAYMARK_OTHER_HASH_ORDER", "1"),
            ("TZ", if is_morning { "WEST+23" } else { "EAST-23" }),
        ];
        let changed = changed.into_iter().filter(|(name, _)| !case.run.env.contains_key(*name));
        let changed: Vec<_> =
            changed.filter(|(name, _)| !(case.run.clock_is_given && *name == "TZ")).collect();
        let limits = Limits { processes: case.run.limits.processes + 1, ..case.run.limits };
        self.with_launch(case, built, limits, StdioMode::Pipes, |usual| {
            let shift = if case.run.clock_is_given || case.run.seeds_interpreters { 0 } else { CLOCK_SHIFT };
            let launch = Launch {
                command: &[&AS_A_CHILD.map(String::from)[..], &case.run.command].concat(),
                env: &[usual.env, &changed].concat(),
                clock: Clock { seed: usual.clock.seed + shift, ..usual.clock },
                keep_files: usual.keep_files || keeps_files,
                ..usual
            };
            self.jobs.run_case(case, launch)
        })
    }
}
