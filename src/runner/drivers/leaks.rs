//! Running a suite's cases under valgrind, until one of them leaks.

use super::dialogue::DialogueDriver;
use super::driver::{Driver, Judged, judge_alone};
use super::transcript::TranscriptDriver;
use super::valgrind;
use crate::base::run_outcome::Ending;
use crate::exec::{Launch, StdioMode, Usage};
use crate::judge::{Conversation, Evidence, Failure, Judgement, LeakSites, Verdict};
use crate::runner::build::PreparedSubmission;
use crate::runner::error::{Interrupted, NotRun};
use crate::runner::log_subject::subject;
use crate::suite::language::{C, CPP};
use crate::suite::{Case, CaseKind};

/// The last two are C++'s `new` and `new[]`.
const ALLOCATORS: &[&str] =
    &["malloc", "calloc", "realloc", "strdup", "strndup", "getline", "_Znwm", "_Znam"];
/// The search ends once so many runs have met a limit, as each costs several times that limit.
const MOST_STOPPED: usize = 2;

pub struct LeakDriver {
    pub counts_reachable: bool,
}

impl Driver for LeakDriver {
    fn judge_batch(
        &self,
        prepared: &PreparedSubmission,
        cases: &[&Case],
    ) -> Result<Vec<Judged>, Interrupted> {
        let judge = |case: &Case| {
            judge_alone(prepared, case, |program| {
                Ok((program.judge_leaks(&case.covers, self.counts_reachable)?, Usage::default()))
            })
        };
        cases.iter().copied().map(judge).collect()
    }
}

impl PreparedSubmission<'_> {
    fn judge_leaks(&self, cases: &[Case], counts_reachable: bool) -> Result<Judgement, NotRun> {
        let files = &self.submission.files;
        let (mut any_ended, mut stopped) = (false, 0);
        for case in cases {
            if self.is_left_waiting(case)? {
                any_ended = true;
                continue;
            }
            let (ending, log) = self.run_under_valgrind(case)?;
            stopped += usize::from(matches!(ending, Ending::Exceeded(_)));
            if stopped == MOST_STOPPED {
                break;
            }
            // A program that crashes has paid for that, and had no chance to free anything.
            if !matches!(ending, Ending::Exited(_)) {
                continue;
            }
            any_ended = true;
            let sites = LeakSites::read(&log, counts_reachable, files, &self.suite.supplied.files);
            if !sites.is_empty() {
                return Ok(Judgement::not_run(sites.explain((!case.hidden).then_some(&case.id), files)));
            }
        }
        let why = match (any_ended, self.does_some_work(cases)?) {
            (true, true) => return Ok(Judgement::PASS),
            (false, _) => "The program crashed or met a limit in each case that was tried.",
            (true, false) => "The program passes no case, and allocates no memory.",
        };
        let failure =
            Failure::new(Verdict::WrongOutput, "the program has not shown that it frees its memory");
        Ok(Judgement::not_run(failure.with([Evidence::text(why)])))
    }

    /// Whether it passes a dialogue that stops while it still runs. Nothing says what it must do if its input ends there.
    fn is_left_waiting(&self, case: &Case) -> Result<bool, NotRun> {
        let CaseKind::Dialogue(steps) = &case.kind else { return Ok(false) };
        let conversation = Conversation::new(steps, &case.expected.compare);
        let stdio = StdioMode::Stepwise { terminal_output: false };
        let run = self.launch(case, self.built(case)?, case.run.limits, stdio, conversation.clone())?;
        Ok(run.outcome.ending == Ending::Stopped && conversation.review(&run.outcome, &run.waits).0.is_none())
    }

    /// An empty program leaks nothing either, and must not earn points by that.
    fn does_some_work(&self, cases: &[Case]) -> Result<bool, NotRun> {
        for case in cases {
            if self.built(case)?.files.imports_any(ALLOCATORS)? {
                return Ok(true);
            }
            let judged = match &case.kind {
                CaseKind::Dialogue(steps) => DialogueDriver(steps).judge_batch(self, &[case]),
                _ => TranscriptDriver.judge_batch(self, &[case]),
            };
            let judged = judged.map_err(|_| NotRun::Interrupted)?;
            if judged.iter().any(|(judgement, _)| judgement.verdict == Verdict::Pass) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Returns how the program ended, and valgrind's log.
    fn run_under_valgrind(&self, case: &Case) -> Result<(Ending, String), NotRun> {
        self.built(case)?;
        let files = &self.submission.files;
        let Some(built) = self.debuggable(case) else {
            let is_c = files.has_extension(C.extensions) || files.has_extension(CPP.extensions);
            let why = if is_c { "it could not be built again with `-g`" } else { "it is not in C or C++" };
            let headline = format!("the program's leaks cannot be counted, because {why}");
            return Err(NotRun::Failed(Failure::new(Verdict::NeedsReview, headline)));
        };
        let program = &case.run.command[0];
        if program.starts_with("./") && !built.files.holds(program)? {
            // The usual run says whose fault that is.
            self.run(case)?;
        }
        log::debug!("{}: running {} under valgrind", subject(), case.id);
        let command = valgrind::command(&["--trace-children=yes", "--num-callers=40"], &case.run.command);
        let finished =
            self.with_launch(case, built, valgrind::limits(case.run.limits), StdioMode::Pipes, |usual| {
                let launch = Launch { command: &command, keep_files: false, ..usual };
                let finished = self.jobs.run_case(case, launch)?;
                valgrind::check_log(&finished.outcome).map(|()| finished)
            })?;
        Ok((finished.outcome.ending, String::from_utf8_lossy(&finished.outcome.printed.stderr).into()))
    }
}
