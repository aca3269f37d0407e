//! Running a suite's reference for a person: to play it, or to print one case again.

use super::Runner;
use super::error::{Interrupted, NotRun};
use super::schedule::jobs::{Concurrency, without_java_notices};
use crate::base::run_outcome::{Ending, Limits, Printed};
use crate::exec::{ExecError, Executor, Finished, Launch, StdioMode};
use crate::judge::Failure;
use crate::suite::{Case, Suite};

/// Time spent thinking counts against the wall limit, so there must be plenty.
const TIME_TO_PLAY: std::time::Duration = std::time::Duration::from_secs(24 * 3600);

/// Whoever plays.
pub trait Player {
    /// Shows what the program has printed since the last call.
    fn show(&mut self, stdout: &[u8], stderr: &[u8]);
    /// The next line, with its newline. `None` ends the input.
    fn next_line(&mut self) -> Option<Vec<u8>>;
}

impl Runner {
    /// Builds the reference for `case` now, so that a failure is known before anything is played.
    pub fn build_reference(&self, suite: &Suite, case: &Case) -> Result<Result<(), Failure>, Interrupted> {
        NotRun::sort_out(self.reference_build(suite, case).map(drop))
    }

    /// Runs the reference as `case` would, on the lines that `player` gives. Returns how it ended.
    pub fn play(
        &self,
        suite: &Suite,
        case: &Case,
        player: &mut dyn Player,
    ) -> Result<Result<Ending, Failure>, Interrupted> {
        let mut play = || {
            let (reference, built) = (self.prepare_reference(suite)?, self.reference_build(suite, case)?);
            let limits = Limits { wall: TIME_TO_PLAY, ..case.run.limits };
            let stdio = StdioMode::Stepwise { terminal_output: false };
            let finished = reference.with_launch(case, &built, limits, stdio, |launch| {
                self.jobs.with_executor(Concurrency::Lasting, |executor| converse(executor, launch, player))
            })?;
            Ok(finished.outcome.ending)
        };
        NotRun::sort_out(play())
    }

    /// Lets programs run again after an interrupt, so that what was played can still be saved.
    pub fn resume(&self) {
        self.jobs.resume();
    }

    /// What the reference prints for `case`.
    pub fn reference_output(
        &self,
        suite: &Suite,
        case: &Case,
    ) -> Result<Result<Vec<u8>, Failure>, Interrupted> {
        NotRun::sort_out(
            self.prepare_reference(suite).and_then(|reference| Ok(reference.answer(case)?.stdout)),
        )
    }

    /// The case's expected output with its input in place, if its steps are known.
    pub fn with_input_in_place(&self, suite: &Suite, case: &Case) -> Option<Vec<u8>> {
        let steps = self.steps_of(suite, case).ok()??;
        Some(steps.with_input_in_place(&case.run.input, case.expected.stdout.as_ref()?))
    }
}

fn converse(executor: &mut Executor, launch: Launch, player: &mut dyn Player) -> Result<Finished, ExecError> {
    let mut session = executor.start(&launch)?;
    let mut is_waiting = session.await_read()?;
    // It may be in a language that shows its output only on a terminal.
    if is_waiting && session.printed().stdout.is_empty() {
        session.stop()?;
        session.finish()?;
        session =
            executor.start(&Launch { stdio: StdioMode::Stepwise { terminal_output: true }, ..launch })?;
        is_waiting = session.await_read()?;
    }
    let mut shown = (0, 0);
    let mut show = |player: &mut dyn Player, Printed { stdout, stderr }: &Printed| {
        player.show(&stdout[shown.0..], &without_java_notices(&stderr[shown.1..]));
        shown = (stdout.len(), stderr.len());
    };
    while is_waiting {
        show(player, session.printed());
        let Some(line) = player.next_line() else { break };
        session.send(&line);
        is_waiting = session.await_read()?;
    }
    session.close_input();
    let finished = session.finish()?;
    show(player, &finished.outcome.printed);
    Ok(finished)
}
