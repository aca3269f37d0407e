//! A script of any game, with its types erased, as the harness holds it.

use std::collections::BTreeSet;
use std::ops::{ControlFlow, Range};

use super::examine::Examiner;
use super::replay::{Replay, print_step};
use super::{Caption, Frame, Game};

/// A valid script of some game, ready to replay.
pub trait DynScript: Send + Sync {
    /// The script as programs receive it.
    fn canonical(&self) -> String;
    /// The game's files as programs receive them.
    fn files(&self) -> Vec<(&'static str, String)>;
    /// The build that plays it, if not the default one.
    fn variant(&self) -> Option<&'static str>;
    /// Hands over the transcript one step at a time, so that a long one needs no memory.
    fn print(&self, sink: &mut dyn FnMut(&str) -> ControlFlow<()>);
    /// The step that prints this line of the transcript (from 0), or else the last step.
    fn step_at_line(&self, line: usize) -> StepContext;
    /// Those of these steps that the game reaches.
    fn replay_steps(&self, steps: &BTreeSet<usize>) -> Vec<ReplayStep>;
    /// For each of these steps that the game reaches, the most lines that a program's board may take.
    fn most_lines(&self, steps: Range<usize>) -> Vec<usize>;
    /// Finds a board in the lines that a program printed for one step.
    fn read_frame(&self, printed: &[&str]) -> Option<Frame>;
    /// Whether a program says with this line that the game is over.
    fn is_closing_line(&self, line: &[u8]) -> bool;
    /// What finds the violations in a program's output, if the game classifies them.
    fn examiner(&self) -> Option<&dyn Examiner>;

    /// The whole transcript, unless it is longer than `limit` bytes.
    fn transcript(&self, limit: u64) -> Option<String> {
        let mut text = String::new();
        self.print(&mut |step| {
            text.push_str(step);
            if text.len() as u64 > limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        (text.len() as u64 <= limit).then_some(text)
    }
}

/// One step of a replay, with all that is needed to explain it.
pub struct StepContext {
    /// Events count from 1; 0 is the set-up.
    pub step: usize,
    /// The event, or for step 0 the set-up, as the program received it.
    pub input: String,
    pub caption: Caption,
    /// Step 0 has no board before it.
    pub before: Option<Frame>,
    pub after: Frame,
    /// The lines of the transcript that this step prints, from 0.
    pub lines: Range<usize>,
    /// The most lines that a program's board for this step may take.
    pub most_lines: usize,
    pub ends_game: bool,
    /// How many events of the script follow this one.
    pub events_left: usize,
}

/// One step of a replay, as a player shows it.
pub struct ReplayStep {
    pub step: usize,
    /// The event as the program received it. Step 0 has none.
    pub input: String,
    pub caption: Caption,
    pub frame: Frame,
}

impl<G: Game> DynScript for Replay<G> {
    fn canonical(&self) -> String {
        self.script.canonical(self.seed)
    }

    fn files(&self) -> Vec<(&'static str, String)> {
        G::write_files(&self.script.setup)
    }

    fn variant(&self) -> Option<&'static str> {
        G::variant(&self.script.setup)
    }

    fn print(&self, sink: &mut dyn FnMut(&str) -> ControlFlow<()>) {
        let mut text = String::new();
        self.walk(|step, state| {
            text.clear();
            print_step::<G>(step, state, &mut text);
            sink(&text)
        });
    }

    fn step_at_line(&self, line: usize) -> StepContext {
        let (mut step, mut lines, mut text) = (0, 0..0, String::new());
        let (mut before, mut latest) = (None, None);
        let after = self.walk(|number, state| {
            text.clear();
            print_step::<G>(number, state, &mut text);
            step = number;
            lines = lines.end..lines.end + text.lines().count();
            before = latest.replace(state.clone());
            if line < lines.end { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let mut input = String::new();
        let caption = match &before {
            Some(before) => {
                let event = &self.script.events[step - 1];
                G::write_event(event, &mut input);
                G::caption(before, event, &after)
            }
            None => {
                G::write_setup(&self.script.setup, self.seed, &mut input);
                input.extend(self.files().into_iter().map(|(name, text)| format!("{name}:\n{text}")));
                G::caption_setup(&self.script.setup)
            }
        };
        StepContext {
            step,
            input,
            caption,
            before: before.as_ref().map(G::frame),
            after: G::frame(&after),
            most_lines: lines.len() + G::SPARE_LINES,
            lines,
            ends_game: G::is_over(&after),
            events_left: self.script.events.len() - step,
        }
    }

    fn replay_steps(&self, steps: &BTreeSet<usize>) -> Vec<ReplayStep> {
        let (mut replayed, mut before) = (Vec::new(), None);
        self.walk(|step, state| {
            if steps.contains(&step) {
                let mut input = String::new();
                let caption = match &before {
                    Some(before) => {
                        let event = &self.script.events[step - 1];
                        G::write_event(event, &mut input);
                        G::caption(before, event, state)
                    }
                    None => G::caption_setup(&self.script.setup),
                };
                replayed.push(ReplayStep { step, input, caption, frame: G::frame(state) });
            }
            before = steps.contains(&(step + 1)).then(|| state.clone());
            if steps.last() > Some(&step) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        replayed
    }

    fn most_lines(&self, steps: Range<usize>) -> Vec<usize> {
        let (mut sizes, mut text) = (Vec::new(), String::new());
        self.walk(|step, state| {
            if steps.contains(&step) {
                text.clear();
                print_step::<G>(step, state, &mut text);
                sizes.push(text.lines().count() + G::SPARE_LINES);
            }
            if step + 1 < steps.end { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        sizes
    }

    fn read_frame(&self, printed: &[&str]) -> Option<Frame> {
        G::read_frame(printed)
    }

    fn is_closing_line(&self, line: &[u8]) -> bool {
        G::CLOSING_LINES.iter().any(|closing| closing.as_bytes() == line.trim_ascii())
    }

    fn examiner(&self) -> Option<&dyn Examiner> {
        self.as_examiner.map(|as_examiner| as_examiner(self))
    }
}
