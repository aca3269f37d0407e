//! Joining a referee to a program on a terminal: one key at a time, read through an emulator.

use std::num::NonZeroU16;
use std::time::Duration;

use super::driver::{Driver, Judged, judge_alone};
use super::valgrind;
use crate::base::run_outcome::Ending;
use crate::engine::referee::RefereeResult;
use crate::engine::referee::terminal::{
    Activity, Launcher, Purpose, Report, ScreenState, Start, Terminal, TerminalReferee,
};
use crate::exec::{AwaitedInput, Bundle, ExecError, Executor, Finished, Launch, Session, StdioMode, Usage};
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
        let built = self.built(case)?;
        let (result, judged) = self.referee(case, referee, built, false)?;
        let memory_error = matches!(judged.outcome.ending, Ending::Signalled(_)).then(|| {
            let report = if self.suite.sanitize {
                None
            } else {
                log::debug!("{}: trying a build with sanitizers, to find the line that crashed", subject());
                Some(self.referee(case, referee, self.sanitized(case)?, true).ok()?.1)
            };
            self.find_in_report(&report.as_ref().unwrap_or(&judged).outcome)
        });
        Ok((
            case.expectation().judge_refereed(result, judged.outcome.ending, memory_error.flatten()),
            judged.usage,
        ))
    }

    /// Returns the referee's result, and the run that it is about.
    fn referee(
        &self,
        case: &Case,
        referee: &dyn TerminalReferee,
        built: &BuildOutput,
        to_explain: bool,
    ) -> Result<(RefereeResult, Finished), NotRun> {
        let own_files = Bundle::of(&case.run.files)?;
        let ordinary = self.built_variant(0).ok();
        let counts_leaks = referee.requires().contains(&"valgrind") && !to_explain && !self.suite.sanitize;
        let built = if counts_leaks { self.debuggable(case).unwrap_or(built) } else { built };
        let attempt = |executor: &mut Executor| {
            let sanitized = to_explain || self.suite.sanitize;
            let mut launcher = TerminalLauncher {
                executor,
                case,
                built,
                ordinary,
                own_files: &own_files,
                sanitized,
                to_explain,
                judged: None,
                error: None,
            };
            let result = referee.judge(&mut launcher);
            match (launcher.error, launcher.judged) {
                (Some(error), _) => Err(error),
                (None, judged) => judged
                    .map(|judged| (result, judged))
                    .ok_or(ExecError::Machine("the referee never ran the program".into())),
            }
        };
        self.jobs.run_with_retry(attempt, |(_, judged)| judged).map_err(|error| self.not_run(case, error))
    }
}

struct TerminalLauncher<'a> {
    executor: &'a mut Executor,
    case: &'a Case,
    built: &'a BuildOutput,
    /// The default variant, if it builds.
    ordinary: Option<&'a BuildOutput>,
    own_files: &'a Bundle,
    sanitized: bool,
    to_explain: bool,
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
                report.leak_log = finished
                    .iter()
                    .map(|finished| String::from_utf8_lossy(&finished.outcome.printed.stderr))
                    .collect();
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
    fn try_run(
        &mut self,
        start: Start,
        play: &mut dyn FnMut(&mut dyn Terminal),
    ) -> Result<Option<Finished>, ExecError> {
        let Some(built) = (if start.purpose == Purpose::Consult { self.ordinary } else { Some(self.built) })
        else {
            return Ok(None);
        };
        let (case, counts_leaks) = (self.case, start.purpose == Purpose::CountLeaks && !self.to_explain);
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
            if counts_leaks { &valgrind::command(&[], &case.run.command) } else { &case.run.command };
        let stdio = StdioMode::Terminal {
            rows: start.rows,
            columns: start.columns,
            errors_apart: counts_leaks || self.sanitized,
        };
        let launch = Launch {
            command,
            env: &case.environment(SANITIZER_ENV),
            files: &[&built.files, self.own_files],
            limits: if counts_leaks || self.to_explain {
                valgrind::limits(case.run.limits)
            } else {
                case.run.limits
            },
            stdio,
            clock: built.clock(case, stdio, MOST_SLEEP),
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
        if counts_leaks {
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
