//! A script in parts that can be changed one at a time.

use crate::engine::Source;
use crate::engine::scripts::{Options, removals};
use crate::games::bricks::text;
use crate::games::tetra::rules::{Event, WIDTH};
use crate::games::tetra::script::{self, word};

/// Whether each cell of a row has a brick.
pub type Row = [bool; WIDTH];

#[derive(Clone, Default)]
pub struct Draft {
    pub seed: u64,
    pub options: Options,
    /// Top first.
    pub pile: Vec<Row>,
    pub events: Vec<Event>,
}

impl Draft {
    pub fn read(source: &Source) -> Option<Self> {
        let script = script::read(source).ok()?;
        let rows = text::board(&script.setup.pile, |_| 'x', 'x', []);
        let rows = rows.iter().skip_while(|row| !row.contains('x'));
        let pile = rows.map(|row| std::array::from_fn(|column| row.as_bytes()[column] == b'x')).collect();
        Some(Self { seed: source.seed, options: source.options.clone(), pile, events: script.events })
    }

    pub fn source(&self) -> Source {
        let mut script = String::new();
        for row in self.pile.iter().skip_while(|row| !row.contains(&true)) {
            let cells = String::from_iter(row.map(|has_brick| if has_brick { 'x' } else { '.' }));
            script.extend(["pile ", &cells, "\n"]);
        }
        for run in self.events.chunk_by(|one, next| one == next) {
            let times = if run.len() > 1 { format!(" {}", run.len()) } else { String::new() };
            script.extend([word(run[0]), &times, "\n"]);
        }
        Source { seed: self.seed, options: self.options.clone(), ..Source::new(script) }
    }

    pub fn without_bricks(&self, is_gone: impl Fn(usize, usize) -> bool) -> Option<Vec<Row>> {
        let rows = self.pile.iter().enumerate();
        let pile = rows.map(|(y, row)| std::array::from_fn(|x| row[x] && !is_gone(x, y))).collect();
        Some(pile).filter(|pile| *pile != self.pile)
    }

    /// The options with `name` left out, or cut down to some of its parts.
    pub fn with_less_of(&self, name: &str, parts: &[String], separator: &str) -> Vec<Self> {
        let shorter = removals(parts).map(|parts| {
            let mut draft = self.clone();
            draft.options.remove(name);
            draft.options.extend((!parts.is_empty()).then(|| (name.into(), parts.join(separator))));
            draft
        });
        shorter.collect()
    }
}
