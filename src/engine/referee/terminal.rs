//! A program on a terminal, as a referee sees it.

use super::{FaultKind, RefereeResult};

pub trait TerminalReferee: Send + Sync {
    fn judge(&self, launcher: &mut dyn Launcher) -> RefereeResult;
    /// The programs that the machine must have for it.
    fn requires(&self) -> &'static [&'static str];
    /// Whether it reports the faults of the rule with this name.
    fn judges(&self, rule: &str) -> bool;
}

/// Where a referee runs the submission, as often as it needs.
pub trait Launcher {
    /// Starts the program and lets `play` drive it. A program that is still waiting
    /// afterwards is ended, through no fault of its own.
    fn run(&mut self, start: Start, play: &mut dyn FnMut(&mut dyn Terminal)) -> Report;
    /// Whether the program calls any of these functions of its library.
    fn calls_any(&mut self, functions: &[&str]) -> bool;
}

#[derive(Clone, Copy)]
pub struct Start {
    pub rows: u16,
    pub columns: u16,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// The run that the case is about. How it ends counts.
    Judge,
    /// The same, under valgrind.
    CountLeaks,
    /// A look at the default build, to learn something. How it ends does not count.
    Consult,
}

#[derive(Default)]
pub struct Report {
    /// Whether the program ended by itself, without a crash.
    pub exited: bool,
    /// What valgrind said, after [`Purpose::CountLeaks`].
    pub leak_log: String,
}

pub trait Terminal {
    /// How things stand, now that the program is waiting for a key or has ended.
    fn seen(&self) -> &ScreenState;
    /// Presses a key, and returns once the program is waiting again or has ended.
    fn press(&mut self, key: char);
}

#[derive(Clone, Default)]
pub struct ScreenState {
    /// The rows of the screen.
    pub screen: Vec<String>,
    /// The text printed since the last key, even if it has been cleared away.
    pub printed: String,
    pub activity: Activity,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Activity {
    /// Waiting for a single key.
    AwaitsKey,
    /// Waiting for a whole line, so that it sees no key until Enter is pressed.
    AwaitsLine,
    Exited,
    /// It crashed or met a limit. The harness says which.
    #[default]
    Died,
}

/// What can go wrong with any program on a terminal.
#[derive(Debug, PartialEq, Eq, serde::Serialize, thiserror::Error)]
#[serde(tag = "code", rename_all = "kebab-case")]
pub enum TerminalFault {
    /// It crashed or met a limit, which the harness describes.
    #[error("the program stopped")]
    Died,
}

impl FaultKind for TerminalFault {}
