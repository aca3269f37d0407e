//! Known mistakes. Each is a homework with one of the handout's functions written wrongly.

mod blocks;
mod game;
mod mutant;
mod scene;
mod stand_in;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use super::part::Part;
use crate::engine::mistake::Mistake;
use mutant::Entry;
pub use mutant::MutantProgram;

#[cfg(test)]
pub use mutant::{RIGHT, fly};
#[cfg(test)]
pub use scene::Scene;

pub fn all() -> &'static [Mistake] {
    static ALL: LazyLock<Vec<Mistake>> = LazyLock::new(|| {
        let parts = [
            (Part::Generate, blocks::GENERATING),
            (Part::Remove, blocks::REMOVING),
            (Part::Scene, blocks::DRAWING),
            (Part::Game, game::JOINING),
            (Part::Smash, game::SMASHING),
            (Part::Drop, blocks::DROPPING),
            (Part::Play, game::PLAYING),
        ];
        let entries =
            parts.iter().flat_map(|&(part, entries)| entries.iter().map(move |entry| (part, entry)));
        let with_relations = |(part, entry): (Part, &Entry)| {
            let related = blocks::RELATIONS.iter().filter(|relation| relation.0 == entry.0);
            mistake(part, entry, Vec::from_iter(related.map(|relation| mistake(part, relation, &[]))).leak())
        };
        entries.map(with_relations).collect()
    });
    &ALL
}

fn mistake(part: Part, &(name, hint, spoil): &Entry, relations: &'static [Mistake]) -> Mistake {
    let mut own = MutantProgram { relations, ..mutant::RIGHT };
    spoil(&mut own);
    Mistake { name, topic: part.topic().name, hint, mutant: Box::new(own) }
}
