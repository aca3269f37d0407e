//! A script in parts that can be changed one at a time.

use std::collections::HashSet;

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
    fn read(source: &Source) -> Option<Self> {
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

    fn without_bricks(&self, is_gone: impl Fn(usize, usize) -> bool) -> Option<Vec<Row>> {
        let rows = self.pile.iter().enumerate();
        let pile = rows.map(|(y, row)| std::array::from_fn(|x| row[x] && !is_gone(x, y))).collect();
        Some(pile).filter(|pile| *pile != self.pile)
    }

    /// The options with `name` left out, or cut down to some of its parts.
    fn with_less_of(&self, name: &str, parts: &[String], separator: &str) -> Vec<Self> {
        let shorter = removals(parts).map(|parts| {
            let mut draft = self.clone();
            draft.options.remove(name);
            draft.options.extend((!parts.is_empty()).then(|| (name.into(), parts.join(separator))));
            draft
        });
        shorter.collect()
    }
}

pub fn simpler(source: &Source) -> Vec<Source> {
    let Some(draft) = Draft::read(source) else { return Vec::new() };
    let with_pile = |pile| Draft { pile, ..draft.clone() };
    let with_events = |events| Draft { events, ..draft.clone() };
    let option = |name| draft.options.get(name).map_or("", String::as_str);
    let letters: Vec<String> = match option("pieces") {
        random if random.trim().eq_ignore_ascii_case("random") => vec![random.into()],
        letters => letters.chars().filter(char::is_ascii_alphabetic).map(String::from).collect(),
    };
    let shapes: Vec<String> =
        option("shapes").replace(',', " ").split_whitespace().map(String::from).collect();

    let lines: Vec<&[Event]> = draft.events.chunk_by(|one, next| one == next).collect();
    let columns = (0..WIDTH).filter_map(|column| draft.without_bricks(|x, _| x == column));
    let cells = (0..draft.pile.len()).flat_map(|y| (0..WIDTH).map(move |x| (x, y)));
    let drafts = (removals(&lines).map(|lines| with_events(lines.concat())))
        .chain(removals(&draft.pile).chain(columns).map(with_pile))
        .chain(removals(&draft.events).map(with_events))
        .chain(draft.with_less_of("pieces", &letters, ""))
        .chain(draft.with_less_of("shapes", &shapes, " "))
        .chain((draft.seed != 0).then(|| Draft { seed: 0, ..draft.clone() }))
        .chain(cells.filter_map(|cell| draft.without_bricks(|x, y| (x, y) == cell)).map(with_pile));
    let mut seen = HashSet::new();
    drafts.map(|draft| draft.source()).filter(|source| seen.insert(source.clone())).collect()
}
