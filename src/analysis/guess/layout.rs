//! The form of a set-up: its single lines, its lists, and the numbers that give their sizes.

use super::script::{Script, Setup};
use super::words::{Class, Line};

/// A number on one of a set-up's single lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot {
    pub part: usize,
    pub word: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    Line,
    /// So many items, each of so many lines.
    Counted {
        count: Slot,
        lines: usize,
    },
    /// The lines before this one.
    Until(String),
    /// The line that ends the list before it.
    Marker,
    /// The rows of a board whose size is not given.
    Rows,
    /// All else that comes before the first command.
    Rest,
}

/// Each line of a part is as wide as a number says.
#[derive(Clone, Copy, Debug)]
pub struct Width {
    pub part: usize,
    pub slot: Slot,
    pub unit: Unit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Characters,
    Numbers,
    /// These may be meant to be fewer, as on a ballot, so nothing is padded.
    Words,
}

#[derive(Debug, Default)]
pub struct Layout {
    pub parts: Vec<Part>,
    pub widths: Vec<Width>,
    /// The number of commands, if the set-up gives it.
    pub command_count: Option<Slot>,
}

impl Slot {
    pub fn value(self, setup: &[Vec<String>]) -> Option<usize> {
        Line::read(setup.get(self.part)?.first()?).count_at(self.word)
    }

    pub fn set(self, setup: &mut [Vec<String>], value: usize) {
        let Some(text) = setup.get_mut(self.part).and_then(|lines| lines.first_mut()) else { return };
        let mut line = Line::read(text);
        line.words.iter_mut().skip(self.word).take(1).for_each(|word| word.text = value.to_string());
        *text = line.to_string();
    }
}

impl Part {
    /// How many lines one item has. `None` if it is no list.
    pub fn item_lines(&self) -> Option<usize> {
        match self {
            Self::Counted { lines, .. } => Some(*lines),
            Self::Until(_) | Self::Rows => Some(1),
            Self::Line | Self::Marker | Self::Rest => None,
        }
    }

    /// How many of `rest` it takes, after the parts in `setup`.
    pub fn length(&self, setup: &[Vec<String>], rest: &[&str]) -> Option<usize> {
        let length = match self {
            Self::Line | Self::Marker => 1,
            Self::Counted { count, lines } => count.value(setup)?.checked_mul(*lines)?,
            Self::Until(marker) => rest.iter().position(|line| line == marker)?,
            Self::Rows => rest.iter().take_while(|line| Line::read(line).classes() == [Class::Row]).count(),
            Self::Rest => rest.len(),
        };
        (length <= rest.len()).then_some(length)
    }
}

impl Layout {
    /// The set-up that `lines` start with. `None` if they do not have this form.
    pub fn split(&self, mut lines: &[&str]) -> Option<Setup> {
        let mut setup = Setup::new();
        for part in &self.parts {
            let (own, rest) = lines.split_at(part.length(&setup, lines)?);
            setup.push(own.iter().map(|&line| line.into()).collect());
            lines = rest;
        }
        Some(setup)
    }

    pub fn width_of(&self, part: usize) -> Option<Width> {
        self.widths.iter().copied().find(|width| width.part == part)
    }

    pub fn counts_a_list(&self, slot: Slot) -> bool {
        self.parts.iter().any(|part| matches!(part, Part::Counted { count, .. } if *count == slot))
    }

    /// Whether a number must not change unless something else does.
    pub fn is_a_size(&self, slot: Slot) -> bool {
        self.counts_a_list(slot)
            || self.command_count == Some(slot)
            || self.widths.iter().any(|width| width.slot == slot)
    }

    /// Makes each count say how long its list is, after the part `changed` has gained or lost items. Other
    /// lists with the same count, and lines of a stated width, are cut or padded to match.
    pub fn keep_in_step(&self, setup: &mut Setup, changed: usize) {
        if let Part::Counted { count, lines } = self.parts[changed] {
            let items = setup[changed].len() / lines;
            count.set(setup, items);
        }
        for (index, part) in self.parts.iter().enumerate() {
            if let Part::Counted { count, lines } = part {
                let length = count.value(setup).unwrap_or(0) * lines;
                setup[index] = setup[index].iter().cycle().take(length).cloned().collect();
            }
        }
        for Width { part, slot, unit } in self.widths.iter().filter(|width| width.unit != Unit::Words) {
            let width = slot.value(setup).unwrap_or(0);
            for text in &mut setup[*part] {
                if *unit == Unit::Characters {
                    *text = text.chars().chain(text.chars().last().into_iter().cycle()).take(width).collect();
                } else {
                    let mut line = Line::read(text);
                    line.resize(width);
                    *text = line.to_string();
                }
            }
        }
    }

    pub fn count_commands(&self, script: &mut Script) {
        self.command_count.iter().for_each(|slot| slot.set(&mut script.setup, script.commands.len()));
    }
}
