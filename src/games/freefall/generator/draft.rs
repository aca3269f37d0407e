//! A script as data, which can be changed and played.

use crate::engine::{Script, Source};
use crate::games::freefall::rules::{Command, EMPTY, Freefall, GameResult, Line, State};
use crate::games::freefall::script;

/// A script in the making.
#[derive(Clone)]
pub struct Draft {
    pub lines: Vec<Line>,
    pub commands: Vec<Command>,
}

impl Draft {
    pub fn read(source: &Source) -> Option<Self> {
        crate::engine::final_state::<Freefall>(source).ok()?;
        let Script { setup, events, .. } = script::read(&source.script).ok()?;
        Some(Self { lines: setup, commands: events })
    }

    pub fn source(&self) -> Source {
        let mut text = String::new();
        script::write_lines(&self.lines, &mut text);
        self.commands.iter().for_each(|&command| script::write_command(command, &mut text));
        Source::new(text)
    }

    /// The game after this many commands, or at its end.
    pub fn state_after(&self, commands: usize) -> State {
        let mut state = State::with_lines(&self.lines);
        for &command in self.commands.iter().take(commands) {
            if state.result.is_none() {
                state.obey(command);
            }
        }
        state
    }

    pub fn result(&self) -> Option<GameResult> {
        self.state_after(usize::MAX).result
    }
}

pub fn has_blocks(state: &State) -> bool {
    state.map.as_flattened().iter().any(|&block| block != EMPTY)
}
