//! The trait that every game implements.

use super::{Chance, Frame, Options, Script, ScriptError};

/// A game: a pure state machine, with the text formats of its script and transcript.
///
/// Time is an event like any other, and all randomness comes through [`Chance`].
pub trait Game: Sized + 'static {
    /// What a script says before its first event.
    type Setup: Send + Sync;
    /// One command, key press or tick.
    type Event: Send + Sync;
    /// Everything that the rules need to know between two events.
    type State: Clone;

    /// The name that `game:` and `--game` use.
    const NAME: &'static str;
    /// How the handout has submissions built and run.
    const ASSIGNMENT: Assignment;
    /// The option names that [`Game::read_script`] understands.
    const OPTIONS: &'static [&'static str] = &[];
    /// The lines with which a program says that the game is over.
    const CLOSING_LINES: &'static [&'static str] = &[];

    /// The state before the first event.
    fn start(setup: &Self::Setup, chance: &mut dyn Chance) -> Self::State;
    /// The state after one more event.
    fn step(state: Self::State, event: &Self::Event, chance: &mut dyn Chance) -> Self::State;
    /// Whether the game has ended, so that the rest of the script is not read.
    fn is_over(state: &Self::State) -> bool;
    /// The board of this state.
    fn frame(state: &Self::State) -> Frame;

    /// Parses a script whose line ends are LF.
    fn read_script(text: &str, options: &Options) -> Result<Script<Self>, ScriptError>;
    /// Writes the set-up as a program receives it, line ends included.
    fn write_setup(setup: &Self::Setup, out: &mut String);
    /// Writes one event as a program receives it, without its line end.
    fn write_event(event: &Self::Event, out: &mut String);

    /// Writes the whole lines that a correct program prints before the first event.
    fn print_opening(state: &Self::State, out: &mut String) {
        Self::print(state, out);
    }
    /// Writes the whole lines that a correct program prints on reaching this state.
    fn print(state: &Self::State, out: &mut String);
    /// Finds the board in the lines that a program printed for one step.
    fn read_frame(printed: &[&str]) -> Option<Frame>;

    /// Says in words what the set-up does.
    fn caption_setup(setup: &Self::Setup) -> Caption;
    /// Says in words what an event does.
    fn caption(before: &Self::State, event: &Self::Event, after: &Self::State) -> Caption;
}

/// The defaults that `game:` gives a suite.
#[derive(Clone, Copy, Debug)]
pub struct Assignment {
    /// The files that a submission must hold.
    pub files: &'static [&'static str],
    /// The shell line that builds it.
    pub build: Option<&'static str>,
    /// The command that runs it, where the handout names one.
    pub run: Option<&'static str>,
}

/// One step, as a failure describes it to a beginner.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caption {
    /// What the command asks for, such as "fire the laser".
    pub action: String,
    /// The rule that decides this step. Failures under one rule count as one cause.
    pub rule: &'static str,
}
