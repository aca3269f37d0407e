//! The trait that every game implements, and the script that it reads.

use super::{Chance, Frame, ScriptError, Source};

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
    /// The option names that [`Game::read`] understands.
    const OPTIONS: &'static [&'static str] = &[];
    /// The files of a case, beside its script, that [`Game::read`] understands.
    const FILES: &'static [&'static str] = &[];
    /// The lines with which a program says that the game is over.
    const CLOSING_LINES: &'static [&'static str] = &[];
    /// How many more lines than the right step a wrong one may have. [`Game::read_frame`]
    /// is given that many more, and must itself see where the step ends.
    const SPARE_LINES: usize = 0;

    /// The state before the first event.
    fn start(setup: &Self::Setup, chance: &mut dyn Chance) -> Self::State;
    /// The state after one more event.
    fn step(state: Self::State, event: &Self::Event, chance: &mut dyn Chance) -> Self::State;
    /// Whether the game has ended, so that the rest of the script is not read.
    fn is_over(state: &Self::State) -> bool;
    /// The board of this state.
    fn frame(state: &Self::State) -> Frame;

    /// Parses a script, with its options and files.
    fn read(source: &Source) -> Result<Script<Self>, ScriptError>;
    /// Writes what a program receives before the first event.
    fn write_setup(setup: &Self::Setup, seed: u64, out: &mut String);
    /// Writes one event as a program receives it, with its line end if it has one.
    fn write_event(event: &Self::Event, out: &mut String);
    /// Each of [`Game::FILES`] as a program receives it.
    fn write_files(_setup: &Self::Setup) -> Vec<(&'static str, String)> {
        Vec::new()
    }
    /// Which of the assignment's builds plays this set-up, if not the default one.
    fn variant(_setup: &Self::Setup) -> Option<&'static str> {
        None
    }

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
    /// The name and shell line of each way to build it. The first is the default, and a later one that fails
    /// in a clean folder is tried again after it.
    pub builds: &'static [(&'static str, &'static str)],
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

/// A recorded game: its set-up and its events.
pub struct Script<G: Game> {
    pub(crate) setup: G::Setup,
    pub(crate) events: Vec<G::Event>,
    pub(super) malformed_rest: Option<ScriptError>,
}

impl<G: Game> Script<G> {
    /// A script that was read to its end.
    pub fn new(setup: G::Setup, events: Vec<G::Event>) -> Self {
        Self { setup, events, malformed_rest: None }
    }

    /// Notes that the text after the last event is malformed. That is an error
    /// only if the game is still going on when it gets there.
    #[must_use]
    pub fn with_malformed_rest(mut self, error: ScriptError) -> Self {
        self.malformed_rest = Some(error);
        self
    }

    /// The script in the one form in which programs receive it.
    pub(crate) fn canonical(&self, seed: u64) -> String {
        let mut text = String::new();
        G::write_setup(&self.setup, seed, &mut text);
        for event in &self.events {
            G::write_event(event, &mut text);
        }
        text
    }
}
