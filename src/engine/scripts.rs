//! The generator of a built-in game, and what its code works with.

pub use super::generator::Options;
use super::generator::{self, Generator};
use super::{Chance, Source};

/// A built-in game's topic names are constants, so that its code can match on them.
pub type Topic = generator::Topic<&'static str>;
pub type Scope = generator::Scope<&'static str>;

/// A built-in game's [`Generator`], as one function for each method.
#[derive(Clone, Copy, Debug)]
pub struct GameGenerator {
    pub topics: fn(&Options) -> Vec<Topic>,
    pub generate: fn(&Scope, &mut dyn Chance) -> Source,
    pub allows: fn(&Scope, &Source) -> bool,
    pub simpler: fn(&Source) -> Vec<Source>,
}

impl GameGenerator {
    /// A name that is none of the game's topics becomes the empty name.
    fn game_scope(&self, scope: &generator::Scope) -> Scope {
        let topics = (self.topics)(&scope.options);
        scope.map_names(|name| topics.iter().find(|topic| topic.name == name).map_or("", |topic| topic.name))
    }
}

impl Generator for GameGenerator {
    fn topics(&self, options: &Options) -> Vec<generator::Topic> {
        let owned =
            |Topic { name, stage, is_ruling }| generator::Topic { name: name.into(), stage, is_ruling };
        (self.topics)(options).into_iter().map(owned).collect()
    }

    fn generate(&self, scope: &generator::Scope, chance: &mut dyn Chance) -> Source {
        (self.generate)(&self.game_scope(scope), chance)
    }

    fn allows(&self, scope: &generator::Scope, source: &Source) -> bool {
        (self.allows)(&self.game_scope(scope), source)
    }

    fn simpler(&self, source: &Source) -> Vec<Source> {
        (self.simpler)(source)
    }
}

/// Some lists that are `items` less one run of them: the longest runs first, and last each single item.
pub fn removals<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    runs_to_remove(items.len()).map(|run| [&items[..run.start], &items[run.end..]].concat())
}

/// The runs that [`removals`] takes out of so many items.
pub fn runs_to_remove(items: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
    let lengths = std::iter::successors(Some(items), |&length| (length > 1).then(|| length.div_ceil(2)));
    lengths.filter(|&length| length > 0).flat_map(move |length| {
        (0..items).step_by(length).rev().map(move |start| start..items.min(start + length))
    })
}

#[cfg(test)]
mod tests {
    use super::removals;

    #[test]
    fn removals_end_with_each_single_item() {
        let all: Vec<Vec<u8>> = removals(&[1, 2, 3]).collect();
        assert_eq!(all, [vec![], vec![1, 2], vec![3], vec![1, 2], vec![1, 3], vec![2, 3]]);
        assert_eq!(removals::<u8>(&[]).count(), 0);
    }
}
