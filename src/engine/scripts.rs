//! Making up scripts for a game, and making them simpler.

use std::collections::{BTreeMap, BTreeSet};

use super::{Chance, Source};

pub type Options = BTreeMap<String, String>;

/// A game's script generator.
#[derive(Clone, Copy, Debug)]
pub struct Generator {
    /// The topics of a suite with these options, in the handout's order.
    pub topics: fn(&Options) -> Vec<Topic>,
    /// A script that the scope allows, steered towards what is rare in its focus.
    /// Generated cases are marked, so what a seed gives is part of the suite format.
    pub generate: fn(&Scope, &mut dyn Chance) -> Source,
    /// Whether a source can be read, is one that the handout allows, and keeps to the scope.
    pub allows: fn(&Scope, &Source) -> bool,
    /// Sources that are strictly simpler, boldest first. Among them is every removal of one event
    /// or of one part of the set-up. They need not be allowed.
    pub simpler: fn(&Source) -> Vec<Source>,
}

/// A part of a handout. It has the name of the shipped suite's group, which is also a referee's rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Topic {
    pub name: &'static str,
    /// The handout's stage or part, from 1.
    pub stage: usize,
    /// Whether it holds rulings that the handout leaves open. It is then used only when asked for.
    pub is_ruling: bool,
}

impl Topic {
    pub const fn new(name: &'static str, stage: usize) -> Self {
        Self { name, stage, is_ruling: false }
    }
}

/// What a script is held to.
#[derive(Clone, Debug)]
pub struct Scope {
    /// The topic to test. A script may also use whatever that cannot be tested without.
    pub focus: &'static str,
    /// Further topics that it may draw on.
    pub others: BTreeSet<&'static str>,
    /// The suite's options, which the script's own must agree with.
    pub options: Options,
}

impl Scope {
    pub fn includes(&self, topic: &str) -> bool {
        self.focus == topic || self.others.contains(topic)
    }
}

/// Some lists that are `items` less one run of them: the longest runs first, and last each single item.
pub fn removals<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    let lengths =
        std::iter::successors(Some(items.len()), |&length| (length > 1).then(|| length.div_ceil(2)));
    lengths.filter(|&length| length > 0).flat_map(move |length| {
        let starts = (0..items.len()).step_by(length).rev();
        starts.map(move |start| [&items[..start], &items[items.len().min(start + length)..]].concat())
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
