//! Freefall's script generator: its topics, and which scripts keep to them.

mod layout;
mod player;
mod simpler;
#[cfg(test)]
mod tests;

use super::rules::{Command, EMPTY, GameResult, Line, MARCHER, State};
use super::{Freefall, script};
use crate::engine::scripts::{GameGenerator, Scope, Topic};
use crate::engine::{Chance, Script, Source};

pub const GENERATOR: GameGenerator =
    GameGenerator { topics: |_| TOPICS.into(), generate, allows, simpler: simpler::simpler };

const TOPICS: [Topic; 12] = [
    Topic::new("place", 1),
    Topic::new("ending", 1),
    Topic::new("move", 1),
    Topic::new("laser", 1),
    Topic::new("shift", 2),
    Topic::new("win", 2),
    Topic::new("lose", 2),
    Topic::new("flip", 3),
    Topic::new("tnt", 3),
    Topic::new("marching", 4),
    Topic::new("above", 4),
    Topic::new("storm", 4),
];

/// Whether the scope has this topic, or one that cannot be tested without it.
fn may_use(scope: &Scope, topic: &str) -> bool {
    let dependants: &[&str] = match topic {
        // A game lasts until the top of the sky arrives only if blocks are shot on the way.
        "laser" => &["win", "tnt", "above"],
        "shift" => &["lose", "marching", "above"],
        _ => &[],
    };
    scope.includes(topic) || dependants.iter().any(|dependant| scope.includes(dependant))
}

fn topic_of(command: Command) -> &'static str {
    match command {
        Command::Move(_) => "move",
        Command::Fire => "laser",
        Command::Shift => "shift",
        Command::Flip => "flip",
        Command::Storm(_) => "storm",
    }
}

fn may_end(scope: &Scope, result: Option<GameResult>) -> bool {
    match result {
        Some(GameResult::Won) => scope.includes("win"),
        Some(GameResult::Lost) => scope.includes("lose"),
        None => true,
    }
}

/// A script in the making.
#[derive(Clone)]
struct Draft {
    lines: Vec<Line>,
    commands: Vec<Command>,
}

impl Draft {
    fn read(source: &Source) -> Option<Self> {
        crate::engine::final_state::<Freefall>(source).ok()?;
        let Script { setup, events, .. } = script::read(&source.script).ok()?;
        Some(Self { lines: setup, commands: events })
    }

    fn source(&self) -> Source {
        let mut text = String::new();
        script::write_lines(&self.lines, &mut text);
        self.commands.iter().for_each(|&command| script::write_command(command, &mut text));
        Source::new(text)
    }

    /// The game after this many commands, or at its end.
    fn state_after(&self, commands: usize) -> State {
        let mut state = State::with_lines(&self.lines);
        for &command in self.commands.iter().take(commands) {
            if state.result.is_none() {
                state.obey(command);
            }
        }
        state
    }

    fn result(&self) -> Option<GameResult> {
        self.state_after(usize::MAX).result
    }
}

fn has_blocks(state: &State) -> bool {
    state.map.as_flattened().iter().any(|&block| block != EMPTY)
}

fn generate(scope: &Scope, chance: &mut dyn Chance) -> Source {
    let mut dice = Dice(chance);
    let layout = layout::lay_out(scope, &mut dice);
    let commands = player::play(scope, &layout, &mut dice);
    Draft { lines: layout.lines, commands }.source()
}

fn allows(scope: &Scope, source: &Source) -> bool {
    let Some(draft) = Draft::read(source) else { return false };
    let shifts = draft.commands.contains(&Command::Shift);
    let is_fair = |line: &Line| {
        // Until stage 4 a line above the map is ignored, which looks the same until a shift.
        let is_placed_fairly = match line.row {
            ..0 => scope.includes("above") || (scope.includes("place") && !shifts),
            _ => line.fits() || scope.includes("place"),
        };
        is_placed_fairly
            && (line.block != MARCHER || scope.includes("marching"))
            && (line.block.blast_radius().is_none() || scope.includes("tnt"))
    };
    // The handout promises a block on the opening map.
    has_blocks(&draft.state_after(0))
        && draft.lines.iter().all(is_fair)
        && draft.commands.iter().all(|&command| may_use(scope, topic_of(command)))
        && may_end(scope, draft.result())
}

struct Dice<'a>(&'a mut dyn Chance);

impl Dice<'_> {
    /// From `low` to `high`, both included.
    fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.0.pick((high - low + 1) as usize) as i32
    }

    /// The same, but often at or next to either end.
    fn edgy(&mut self, low: i32, high: i32) -> i32 {
        if self.one_in(3) {
            self.of(&[low, low, low + 1, high - 1, high, high]).clamp(low, high)
        } else {
            self.between(low, high)
        }
    }

    fn one_in(&mut self, n: usize) -> bool {
        self.0.pick(n) == 0
    }

    fn of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.pick(choices.len())]
    }
}
