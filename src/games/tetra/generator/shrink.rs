//! Simpler scripts: fewer events, or else a smaller pile, fewer pieces or no seed.

use std::collections::HashSet;

use super::draft::Draft;
use crate::engine::Source;
use crate::engine::scripts::removals;
use crate::games::tetra::rules::{Event, WIDTH};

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
