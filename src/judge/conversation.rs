//! A case's `dialogue`: following its steps while the program runs, and saying which one failed.

use bstr::ByteSlice;

use super::dialogue::{Dialogue, Move};
use super::patterns::ANY_LINES;
use super::{Compare, Evidence, ExitRule, Failure, Keep, TypedRun, Verdict, diff_of};
use crate::base::run_outcome::{Ending, Outcome, Printed, Wait};
use crate::base::text::quoted;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DialogueStep {
    /// One or more lines, with their newlines. Output that no step has matched by then is passed over.
    Send(String),
    Expect(String),
    ExpectOnStderr(String),
    /// The program must wait for input again.
    Reject,
    EndInput,
    /// The program must have printed nothing more.
    EndOutput,
    Exit(ExitRule),
}

const UNFLUSHED: &str = "It had printed nothing at all. If it does print that, the text may still be in a buffer: flush the \
                         output before reading.";

/// How far a program has come through the steps.
#[derive(Clone)]
pub struct Conversation<'a> {
    steps: &'a [DialogueStep],
    compare: &'a Compare,
    /// The first step that is not done.
    step: usize,
    /// How much of the output has been matched or passed over.
    read: usize,
    sent: Vec<u8>,
    has_pressed_enter: bool,
    is_awaited: bool,
    closed: bool,
}

impl<'a> Conversation<'a> {
    pub fn new(steps: &'a [DialogueStep], compare: &'a Compare) -> Self {
        Self {
            steps,
            compare,
            step: 0,
            read: 0,
            sent: Vec::new(),
            has_pressed_enter: false,
            is_awaited: false,
            closed: false,
        }
    }

    /// Does all the steps that `stdout` allows, up to one that gives the program something.
    fn advance(&mut self, stdout: &[u8], is_waiting: bool) -> Move<'a> {
        while let Some(step) = self.steps.get(self.step) {
            let unread = &stdout[self.read..];
            match step {
                DialogueStep::Send(text) if is_waiting => {
                    (self.step, self.read) = (self.step + 1, stdout.len());
                    self.sent.extend_from_slice(text.as_bytes());
                    return Move::Send(text.as_bytes());
                }
                DialogueStep::EndInput if is_waiting => {
                    (self.step, self.closed) = (self.step + 1, true);
                    return Move::CloseInput;
                }
                DialogueStep::Exit(_) if is_waiting => {
                    if self.has_pressed_enter
                        || !self.compare.ignores_prompts
                        || !TypedRun::ends_with_pause(stdout)
                    {
                        break;
                    }
                    self.has_pressed_enter = true;
                    self.sent.push(b'\n');
                    return Move::Send(b"\n");
                }
                DialogueStep::Expect(text) => match self.compare.search(text, unread) {
                    Ok(Some(end)) => self.read += end,
                    _ => break,
                },
                DialogueStep::Reject if is_waiting => {}
                DialogueStep::EndOutput if unread.trim_ascii().is_empty() => {}
                DialogueStep::EndInput | DialogueStep::Exit(_) | DialogueStep::ExpectOnStderr(_) => {}
                DialogueStep::Send(_) | DialogueStep::Reject | DialogueStep::EndOutput => break,
            }
            self.step += 1;
        }
        Move::Stop
    }

    /// Goes through the steps again on a finished run. Returns the first that failed, and the run as a terminal
    /// would show it.
    pub fn review(mut self, outcome: &Outcome, waits: &[Wait]) -> (Option<Failure>, Vec<u8>) {
        let Printed { stdout, stderr } = &outcome.printed;
        let mut is_waiting = false;
        for wait in waits {
            is_waiting = matches!(self.advance(&stdout[..wait.printed], true), Move::Stop);
        }
        if !is_waiting {
            self.advance(stdout, false);
        }
        let shown = TypedRun { stdout, waits, input: &self.sent }.as_in_terminal();
        let failure = self.fault_on_stderr(stderr).or_else(|| {
            let failure = self.fault(&stdout[self.read..], is_waiting, outcome.ending)?;
            let seems_buffered =
                is_waiting && stdout.is_empty() && matches!(self.steps[self.step], DialogueStep::Expect(_));
            Some(failure.with(seems_buffered.then(|| Evidence::text(UNFLUSHED))))
        });
        (failure, shown)
    }

    fn fault_on_stderr(&self, mut unread: &[u8]) -> Option<Failure> {
        for (index, step) in self.steps[..self.step].iter().enumerate() {
            let DialogueStep::ExpectOnStderr(text) = step else { continue };
            let Ok(Some(end)) = self.compare.search(text, unread) else {
                let fault = format!("the program should write {} to standard error", first_line(text));
                return Some(at_step(index, &fault));
            };
            unread = &unread[end..];
        }
        None
    }

    fn fault(&self, unread: &[u8], is_waiting: bool, ending: Ending) -> Option<Failure> {
        let instead = match ending {
            _ if is_waiting => "but it waited for input",
            Ending::Exited(_) => "but it ended",
            _ => "but it never did",
        };
        let failure = |fault: String| at_step(self.step, &fault);
        Some(match self.steps.get(self.step)? {
            DialogueStep::Expect(text) if unread.trim_ascii().is_empty() => {
                failure(format!("the program should print {}, {instead}", first_line(text))).with(
                    Evidence::quote("It should print:", text.as_bytes(), Keep::Ends(12, 4))
                        .filter(|_| text.trim().contains('\n')),
                )
            }
            DialogueStep::Expect(text) => failure(format!("the program did not print {}", first_line(text)))
                .with(self.nearest_miss(text, unread)),
            DialogueStep::Send(text) => {
                failure(format!("the program should read {}, {instead}", first_line(text)))
            }
            DialogueStep::Reject => {
                failure(format!("the program should refuse that input and ask again, {instead}"))
            }
            DialogueStep::EndOutput => failure("the program should print nothing more".into())
                .with(Evidence::quote("It went on to print:", unread.trim_ascii_start(), Keep::Start(6))),
            DialogueStep::Exit(_) => failure(format!("the program should end, {instead}")),
            DialogueStep::EndInput | DialogueStep::ExpectOnStderr(_) => return None,
        })
    }

    /// A diff of `wanted` and the lines of `unread` that are most like it.
    fn nearest_miss(&self, wanted: &str, unread: &[u8]) -> Option<Evidence> {
        let compare = Compare { patterns: true, mode: super::CompareMode::Lines, ..self.compare.clone() };
        let anywhere = format!("{ANY_LINES}\n{}\n{ANY_LINES}\n", wanted.trim_end_matches('\n'));
        diff_of(&compare, &compare.fill_patterns(anywhere.as_bytes(), unread), unread).map(Evidence::Diff)
    }
}

fn at_step(index: usize, fault: &str) -> Failure {
    Failure::new(Verdict::WrongOutput, format!("step {}: {fault}", index + 1))
}

fn first_line(text: &str) -> String {
    let mut lines = text.trim_matches('\n').as_bytes().lines();
    let first = quoted(lines.next().unwrap_or_default());
    if lines.next().is_some() { format!("the lines that start with {first}") } else { first }
}

impl Dialogue for Conversation<'_> {
    fn next(&mut self, printed: &Printed) -> Move<'_> {
        if self.closed {
            return Move::Finish;
        }
        self.is_awaited = !self.is_awaited;
        if self.is_awaited { Move::AwaitRead } else { self.advance(&printed.stdout, true) }
    }
}
