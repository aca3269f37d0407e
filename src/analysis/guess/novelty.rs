//! Keeping the inputs that made the reference print something new, to go on from.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use indexmap::IndexMap;

use super::script::Script;
use super::words::{Echoes, is_message};
use crate::engine::{Chance, ChanceExt, Source};

/// Beyond this many sights, only messages are new.
const MOST_SIGHTS: usize = 20_000;
/// A longer opening would leave an input too long to go on from.
const LONGEST_OPENING: usize = 120;

/// Something that an output can show, in rising order of detail.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sight {
    /// A kind of message, or one kind after another.
    Message(u64),
    /// A message with the rough sizes of its numbers.
    Amounts(u64),
    /// A row of a board.
    Row(u64),
    /// Not in the output, but a part of the reference's code that ran. Only an audit sees these.
    Code(u64),
}

impl Sight {
    /// A part of a set-up with about so many lines. The output may not show that, but it leads to new things.
    pub fn size(part: usize, lines: usize) -> Self {
        Self::Amounts((part << 8 | lines.min(8 + lines / 8)) as u64)
    }
}

struct Witness {
    /// How many inputs have shown it.
    inputs: usize,
    /// The input that shows it soonest, and after about how many commands.
    kept: usize,
    commands: usize,
}

#[derive(Default)]
pub struct Corpus {
    pub kept: Vec<(Source, Script)>,
    sights: IndexMap<Sight, Witness>,
    sees_code: bool,
}

/// Each thing that `output` shows, with the share of it, in thousandths, that is printed by then.
pub fn sights(input: &str, output: &str) -> Vec<(Sight, usize)> {
    let hash = |parts: [&str; 2]| {
        let mut hasher = DefaultHasher::new();
        parts.hash(&mut hasher);
        hasher.finish()
    };
    let (echoes, mut seen, mut sights) = (Echoes::of(input), HashSet::new(), IndexMap::new());
    let (mut printed, mut last_message) = (0, "");
    for line in output.lines() {
        printed += line.len() + 1;
        let mut see = |sight| _ = sights.entry(sight).or_insert(1000 * printed / output.len());
        if !is_message(line) {
            see(Sight::Row(hash([line, ""])));
            continue;
        }
        if seen.insert((last_message, line)) {
            let shape = echoes.shape(line);
            see(Sight::Message(hash([&shape, ""])));
            see(Sight::Message(hash([&echoes.shape(last_message), &shape])));
            see(Sight::Amounts(hash([&echoes.shape_with_sizes(line), ""])));
        }
        last_message = line;
    }
    sights.into_iter().collect()
}

impl Corpus {
    pub fn learn(&mut self, source: &Source, script: &Script, sights: &[(Sight, usize)]) {
        let (kept, mut is_kept) = (self.kept.len(), false);
        for &(sight, share) in sights {
            let commands = (script.commands.len() * share).div_ceil(1000) + 1;
            if self.sights.len() >= MOST_SIGHTS
                && !matches!(sight, Sight::Message(_))
                && !self.sights.contains_key(&sight)
            {
                continue;
            }
            let witness =
                self.sights.entry(sight).or_insert(Witness { inputs: 0, kept, commands: usize::MAX });
            self.sees_code |= matches!(sight, Sight::Code(_));
            witness.inputs += 1;
            if commands < witness.commands {
                (witness.kept, witness.commands, is_kept) = (kept, commands, true);
            }
        }
        if is_kept {
            self.kept.push((source.clone(), script.clone()));
        }
    }

    /// An input that shows something rare, and how many of its commands lead there.
    pub fn opening(&self, chance: &mut dyn Chance) -> Option<(&Source, &Script, usize)> {
        let detail = std::mem::discriminant(&chance.one_of(&[
            Sight::Message(0),
            Sight::Message(0),
            Sight::Amounts(0),
            Sight::Row(0),
        ]));
        let detail =
            if self.sees_code && chance.one_in(2) { std::mem::discriminant(&Sight::Code(0)) } else { detail };
        let weight = |(sight, witness): (&Sight, &Witness)| match witness.commands {
            ..=LONGEST_OPENING if std::mem::discriminant(sight) == detail => 1 + 4096 / witness.inputs,
            _ => 0,
        };
        let (_, witness) =
            self.sights.get_index(chance.weighted(&self.sights.iter().map(weight).collect::<Vec<_>>()))?;
        let (source, script) = &self.kept[witness.kept];
        Some((source, script, witness.commands.min(script.commands.len())))
    }
}
