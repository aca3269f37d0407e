//! Running a case that ignores prompts: its input is typed, so that it is known when the program waits.

use std::time::Duration;

use bstr::ByteSlice;

use super::log_subject::subject;
use crate::base::run_outcome::{Ending, Limit};
use crate::exec::{ExecError, Finished, Launch, StdioMode};
use crate::judge::{MOST_TYPED_LINES, TypedInput, TypedRun, WholeScript};
use crate::runner::schedule::jobs::Jobs;
use crate::suite::Case;

/// Noticing that a program waits takes less than this, and the program is not charged for it.
const WAIT_ALLOWANCE: Duration = Duration::from_millis(3);
/// How Python and Java complain of reading past the end of the input.
const END_OF_INPUT_ERRORS: [&str; 2] = ["EOFError", "NoSuchElementException"];

/// What the program of a `case` that ignores prompts did in this `run`.
pub fn typed<'a>(case: &'a Case, run: &'a Finished) -> TypedRun<'a> {
    let input = &case.run.input;
    // A program may end before it has been sent all of the input.
    let asked_for = run.waits.last().map_or(0, |last| {
        let sent = last.sent.min(input.len());
        sent + input[sent..].lines_with_terminator().next().map_or(0, <[u8]>::len)
    });
    TypedRun { stdout: &run.outcome.printed.stdout, waits: &run.waits, input: &input[..asked_for] }
}

impl Jobs {
    /// Gives the program the case's input, in the way that the case asks.
    pub fn run_case(&self, case: &Case, launch: Launch) -> Result<Finished, ExecError> {
        let input = &case.run.input;
        if !case.expected.compare.ignores_prompts {
            return self.run(&launch, WholeScript::new(input));
        }
        let type_in = |typing: TypedInput| {
            let mut typed = Launch { stdio: StdioMode::Stepwise { terminal_output: false }, ..launch };
            typed.limits.wall += WAIT_ALLOWANCE * typing.clone().sends() as u32;
            self.run(&typed, typing)
        };
        let mut typing = TypedInput::new(input);
        let mut run = type_in(typing.clone())?;
        let is_clean = |run: &Finished| case.expected.exit.fault(run.outcome.ending).is_none();
        if matches!(run.outcome.ending, Ending::Exceeded(Limit::Wall | Limit::Cpu)) && run.waits.is_empty() {
            log::debug!("{}: running again with all of the input, as it was never seen to wait", subject());
            return self.run(&launch, WholeScript::new(input));
        }
        if !is_clean(&run) && may_have_paused(typed(case, &run), input) {
            log::debug!("{}: running again with one more Enter, as it may end with a pause", subject());
            let again = type_in(typing.clone().pressing_enter())?;
            let paused_at = run.waits.last().map_or(0, |wait| wait.printed);
            let said = &run.outcome.printed.stdout[..paused_at];
            if is_clean(&again) && again.outcome.printed.stdout.trim_ascii_end() == said.trim_ascii_end() {
                (typing, run) = (typing.pressing_enter(), again);
            }
        }
        let [lines, words] = [typing.clone(), typing.clone().by_words()].map(TypedInput::sends);
        let has_prompts = run.waits.first().is_some_and(|first| first.printed > 0);
        if has_prompts
            && words > lines
            && words <= MOST_TYPED_LINES
            && matches!(run.outcome.ending, Ending::Exited(_))
        {
            log::debug!("{}: running again a word at a time, to find the prompts within a line", subject());
            let again = type_in(typing.by_words())?;
            if again.outcome.printed.stdout == run.outcome.printed.stdout {
                run.waits = again.waits;
            }
        }
        // No key can be pressed for a program that has read to the end of its input.
        let printed = &run.outcome.printed;
        if run.outcome.ending == Ending::Exited(1)
            && !is_clean(&run)
            && TypedRun::ends_with_pause(&printed.stdout)
            && END_OF_INPUT_ERRORS.iter().any(|error| printed.stderr.contains_str(error))
        {
            run.outcome.ending = Ending::Exited(0);
        }
        Ok(run)
    }
}

/// Whether it waited for more than all of the `input`, and not at a prompt that it had shown before.
fn may_have_paused(run: TypedRun, input: &[u8]) -> bool {
    let [.., before, last] = run.waits else { return input.is_empty() && !run.waits.is_empty() };
    let (earlier, said) = run.stdout[..last.printed].split_at(before.printed);
    let prompt = said.rsplit_str("\n").next().unwrap_or_default();
    last.sent >= input.len() && (prompt.is_empty() || !earlier.contains_str(prompt))
}
