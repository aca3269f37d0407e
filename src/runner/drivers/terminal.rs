//! Joining a referee to a program on a terminal: one key at a time, read through an emulator.

use std::num::NonZeroU16;
use std::time::Duration;

use super::driver::{Driver, Judged, judge_alone};
use super::{leak_log, valgrind};
use crate::base::run_outcome::{Ending, Outcome};
use crate::engine::referee::RefereeResult;
use crate::engine::referee::terminal::{
    Activity, Launcher, Purpose, Report, ScreenState, Start, Terminal, TerminalReferee,
};
use crate::exec::{
    AwaitedInput, Bundle, Clock, ExecError, Executor, Finished, Launch, Session, Shortcuts, StdioMode, Usage,
    lost_blocks,
};
use crate::judge::{Failure, Judgement, Verdict};
use crate::runner::build::sanitize::SANITIZER_ENV;
use crate::runner::build::{BuildOutput, PreparedSubmission};
use crate::runner::error::{Interrupted, NotRun};
use crate::runner::log_subject::subject;
use crate::suite::Case;

/// Pauses between frames are part of such a program, so they count against no limit.
const MOST_SLEEP: Duration = Duration::from_secs(24 * 3600);

pub struct TerminalDriver<'a>(pub &'a dyn TerminalReferee);

impl Driver for TerminalDriver<'_> {
    fn judge_batch(
        &self,
        prepared: &PreparedSubmission,
        cases: &[&Case],
    ) -> Result<Vec<Judged>, Interrupted> {
        let judge = |case| judge_alone(prepared, case, |program| program.judge_on_terminal(case, self.0));
        cases.iter().copied().map(judge).collect()
    }
}

impl PreparedSubmission<'_> {
    fn judge_on_terminal(
        &self,
        case: &Case,
        referee: &dyn TerminalReferee,
    ) -> Result<(Judgement, Usage), NotRun> {
        if !cfg!(target_os = "linux") {
            return Err(NotRun::Failed(Failure::new(
                Verdict::HarnessError,
                "refereeing a program on a terminal needs Linux",
            )));
        }
        let (result, judged) = self.referee_marked_build(case, referee)?;
        let memory_error = matches!(judged.outcome.ending, Ending::Signalled(_)).then(|| {
            let report = if self.suite.sanitize {
                None
            } else {
                log::debug!("{}: trying a build with sanitizers, to find the line that crashed", subject());
                Some(self.referee(case, referee, self.sanitized(case)?, Attempt::Explain).ok()?.judged.1)
            };
            self.find_in_report(&report.as_ref().unwrap_or(&judged).outcome)
        });
        Ok((
            case.expectation().judge_refereed(result, judged.outcome.ending, memory_error.flatten()),
            judged.usage,
        ))
    }

    /// valgrind takes half a second to start, so it is kept for a program whose blocks cannot be counted.
    fn referee_marked_build(
        &self,
        case: &Case,
        referee: &dyn TerminalReferee,
    ) -> Result<(RefereeResult, Finished), NotRun> {
        let built = self.built(case)?;
        if !referee.requires().contains(&"valgrind") || self.suite.sanitize {
            return self.referee(case, referee, built, Attempt::Mark).map(|played| played.judged);
        }
        // A program that leaks nothing needs no second build.
        let mut may_count = true;
        if built.safe_shortcuts() == Shortcuts::CountBlocks {
            let played = self.referee(case, referee, built, Attempt::ProveNoLeak)?;
            if played.is_counted && matches!(played.judged.0, RefereeResult::Pass) {
                return Ok(played.judged);
            }
            may_count = lost_blocks(&played.judged.1.outcome).is_some();
        }
        let debuggable = self.debuggable(case);
        if let Some(built) =
            debuggable.filter(|built| may_count && built.safe_shortcuts() == Shortcuts::CountBlocks)
        {
            let played = self.referee(case, referee, built, Attempt::CountBlocks)?;
            if played.is_counted {
                return Ok(played.judged);
            }
        }
        log::debug!("{}: running under valgrind, as the program's blocks could not be counted", subject());
        self.referee(case, referee, debuggable.unwrap_or(built), Attempt::Mark).map(|played| played.judged)
    }

    fn referee(
        &self,
        case: &Case,
        referee: &dyn TerminalReferee,
        built: &BuildOutput,
        attempt: Attempt,
    ) -> Result<Played, NotRun> {
        let own_files = Bundle::of(&case.run.files)?;
        let ordinary = self.built_variant(0).ok();
        let play = |executor: &mut Executor| {
            let sanitized = attempt == Attempt::Explain || self.suite.sanitize;
            let mut launcher = TerminalLauncher {
                executor,
                case,
                built,
                ordinary,
                own_files: &own_files,
                sanitized,
                attempt,
                is_counted: true,
                judged: None,
                error: None,
            };
            let result = referee.judge(&mut launcher);
            match (launcher.error, launcher.judged) {
                (Some(error), _) => Err(error),
                (None, judged) => judged
                    .map(|judged| Played { judged: (result, judged), is_counted: launcher.is_counted })
                    .ok_or(ExecError::Machine("the referee never ran the program".into())),
            }
        };
        self.jobs.run_with_retry(play, |played| &played.judged.1).map_err(|error| self.not_run(case, error))
    }
}

/// Why a case is being played.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Attempt {
    Mark,
    /// To show that nothing leaks, without valgrind.
    ProveNoLeak,
    /// To find its leaks without valgrind, in a build with line numbers.
    CountBlocks,
    /// To find the line that crashed, in a build with sanitizers.
    Explain,
}

struct Played {
    /// The referee's result, and the run that it is about.
    judged: (RefereeResult, Finished),
    /// If not, the referee was not told of every leak, and its result is worthless.
    is_counted: bool,
}

struct TerminalLauncher<'a> {
    executor: &'a mut Executor,
    case: &'a Case,
    built: &'a BuildOutput,
    /// The default variant, if it builds.
    ordinary: Option<&'a BuildOutput>,
    own_files: &'a Bundle,
    sanitized: bool,
    attempt: Attempt,
    is_counted: bool,
    judged: Option<Finished>,
    /// Once there is one, the referee's result is not used.
    error: Option<ExecError>,
}

impl Launcher for TerminalLauncher<'_> {
    fn run(&mut self, start: Start, play: &mut dyn FnMut(&mut dyn Terminal)) -> Report {
        let mut report = Report::default();
        match (self.try_run(start, play), start.purpose) {
            (Ok(_) | Err(ExecError::NotStarted(_)), Purpose::Consult) => {}
            (Ok(finished), _) => {
                if let Some(finished) = finished.as_ref().filter(|_| start.purpose == Purpose::CountLeaks) {
                    let log = self.leak_log(&finished.outcome);
                    self.is_counted &= log.is_some();
                    report.leak_log = log.unwrap_or_default();
                }
                report.exited = finished
                    .as_ref()
                    .is_some_and(|finished| matches!(finished.outcome.ending, Ending::Exited(_)));
                self.judged = finished;
            }
            (Err(error), _) => _ = self.error.get_or_insert(error),
        }
        report
    }

    fn calls_any(&mut self, functions: &[&str]) -> bool {
        self.built
            .files
            .imports_any(functions)
            .map_err(|error| self.error.get_or_insert(error))
            .unwrap_or(true)
    }
}

impl TerminalLauncher<'_> {
    /// What valgrind said, or would have said.
    fn leak_log(&mut self, outcome: &Outcome) -> Option<String> {
        if matches!(self.attempt, Attempt::Mark | Attempt::Explain) {
            return Some(String::from_utf8_lossy(&outcome.printed.stderr).into());
        }
        match lost_blocks(outcome)? {
            blocks if blocks.is_empty() => Some(String::new()),
            _ if self.attempt == Attempt::ProveNoLeak => None,
            blocks => {
                let (program, limits) = (&self.case.run.command[0], valgrind::limits(self.case.run.limits));
                leak_log::of_blocks(self.executor, &self.built.files, program, limits, &blocks)
            }
        }
    }

    fn try_run(
        &mut self,
        start: Start,
        play: &mut dyn FnMut(&mut dyn Terminal),
    ) -> Result<Option<Finished>, ExecError> {
        let Some(built) = (if start.purpose == Purpose::Consult { self.ordinary } else { Some(self.built) })
        else {
            return Ok(None);
        };
        let case = self.case;
        let counts_leaks = start.purpose == Purpose::CountLeaks && self.attempt != Attempt::Explain;
        let uses_valgrind = counts_leaks && self.attempt == Attempt::Mark;
        if counts_leaks && self.sanitized {
            return Err(ExecError::Machine(
                "valgrind cannot count leaks in a suite that has `sanitize: true`".into(),
            ));
        }
        // valgrind would start, and then blame the machine for a program that is not there.
        if counts_leaks && !built.files.holds(&case.run.command[0])? {
            return Err(ExecError::NotStarted(std::io::ErrorKind::NotFound.into()));
        }
        let command =
            if uses_valgrind { &valgrind::command(&[], &case.run.command) } else { &case.run.command };
        let wanted =
            if counts_leaks && !uses_valgrind { Shortcuts::CountBlocks } else { Shortcuts::Terminal };
        let shortcuts = wanted.min(built.safe_shortcuts());
        let stdio = StdioMode::Terminal {
            rows: start.rows,
            columns: start.columns,
            errors_apart: counts_leaks || self.sanitized,
        };
        let launch = Launch {
            command,
            env: &case.environment(SANITIZER_ENV),
            files: &[&built.files, self.own_files],
            limits: if uses_valgrind || self.attempt == Attempt::Explain {
                valgrind::limits(case.run.limits)
            } else {
                case.run.limits
            },
            stdio,
            clock: Clock { shortcuts, ..built.clock(case, stdio, MOST_SLEEP) },
            keep_files: false,
        };
        let size = |length| NonZeroU16::new(length).unwrap_or(NonZeroU16::MIN);
        let emulator = vt100::Parser::new(size(start.rows), size(start.columns), 0);
        let mut screen = Screen {
            session: self.executor.start(&launch)?,
            emulator,
            read: (0, 0),
            counts_leaks,
            seen: ScreenState::default(),
            error: None,
        };
        screen.watch();
        play(&mut screen);
        screen.error.map_or(Ok(()), Err)?;
        screen.session.stop()?;
        let finished = screen.session.finish()?;
        if uses_valgrind {
            valgrind::check_log(&finished.outcome)?;
        }
        Ok(Some(finished))
    }
}

struct Screen<'a> {
    session: Session<'a>,
    emulator: vt100::Parser,
    /// How much of each output has been seen.
    read: (usize, usize),
    counts_leaks: bool,
    seen: ScreenState,
    error: Option<ExecError>,
}

impl Screen<'_> {
    /// Waits until the program wants a key or has ended.
    fn watch(&mut self) {
        self.seen.activity = match self.session.await_key() {
            Ok(AwaitedInput::Key) => Activity::AwaitsKey,
            Ok(AwaitedInput::Line) => Activity::AwaitsLine,
            Ok(AwaitedInput::Nothing(Some(Ending::Exited(_)))) => Activity::Exited,
            Ok(AwaitedInput::Nothing(_)) => Activity::Died,
            Err(error) => {
                self.error = Some(error);
                Activity::Died
            }
        };
        let printed = self.session.printed();
        let (output, errors) = (&printed.stdout[self.read.0..], &printed.stderr[self.read.1..]);
        self.read = (printed.stdout.len(), printed.stderr.len());
        self.emulator.process(output);
        let both = [output, if self.counts_leaks { &[] } else { errors }].concat();
        self.seen.printed = String::from_utf8_lossy(&anstream::adapter::strip_bytes(&both).into_vec()).into();
        let screen = self.emulator.screen();
        self.seen.screen = screen.rows(0, screen.size().1.get()).collect();
    }
}

impl Terminal for Screen<'_> {
    fn seen(&self) -> &ScreenState {
        &self.seen
    }

    fn press(&mut self, key: char) {
        if matches!(self.seen.activity, Activity::AwaitsKey | Activity::AwaitsLine) {
            self.session.send(key.encode_utf8(&mut [0; 4]).as_bytes());
            self.watch();
        }
    }
}
