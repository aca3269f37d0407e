//! Making one input from a grammar.
//!
//! Even draws seldom reach a boundary, a collision or a long run. So each input has habits of its own: it
//! leaves out some choices and favours others, and it keeps some ranges near one value.
//!
//! Generated cases are marked, so the order of draws here is part of the suite format.

use std::collections::HashMap;

use super::node::{Bounds, Grammar, List, Node};
use crate::base::text::Numeral;
use crate::engine::{Chance, ChanceExt, Source};

/// How often an item of a `distinct` list is drawn, before the list is left short.
const DISTINCT_TRIES: usize = 200;

/// How many inputs are begun, while each has a `distinct` list that runs out of items.
pub const DRAFTS: usize = 200;

impl Grammar {
    pub fn draft(&self, chance: &mut dyn Chance) -> Option<Source> {
        let (mut writer, mut source) = (Writer::new(self.variables, chance), Source::default());
        for (text, node) in &self.texts {
            text.write_to(&mut source, writer.write(node));
        }
        (!writer.fell_short).then_some(source)
    }
}

struct Writer<'a> {
    chance: &'a mut dyn Chance,
    variables: Vec<String>,
    /// By the address of each choice, this input's weights.
    weights: HashMap<*const Node, Vec<usize>>,
    /// The same for each range that is kept near a value: that value, and how near.
    centres: HashMap<*const Node, Option<(i64, i64)>>,
    /// While this is set, every draw is even.
    is_even: bool,
    /// Whether a `distinct` list ran out of items.
    fell_short: bool,
}

impl<'a> Writer<'a> {
    fn new(variables: usize, chance: &'a mut dyn Chance) -> Self {
        let variables = vec![String::new(); variables];
        Self {
            chance,
            variables,
            weights: HashMap::new(),
            centres: HashMap::new(),
            is_even: false,
            fell_short: false,
        }
    }

    fn write(&mut self, node: &Node) -> String {
        match node {
            Node::Literal(text) => text.clone(),
            Node::Number { range, decimals } => {
                Numeral { units: self.number(node, *range), decimals: *decimals }.to_string()
            }
            Node::Choice(each) => {
                let chosen = self.choose(node, each);
                self.write(&each[chosen].1)
            }
            Node::Sequence(all) => all.iter().map(|node| self.write(node)).collect(),
            Node::Shared(node) => self.write(node),
            Node::Assign(variable, node) => {
                self.variables[*variable] = self.write(node);
                self.variables[*variable].clone()
            }
            Node::Variable(variable) => self.variables[*variable].clone(),
            Node::List(list) => self.items(list).join(&list.separator),
        }
    }

    fn choose(&mut self, node: &Node, each: &[(usize, Node)]) -> usize {
        let stated = || each.iter().map(|(weight, _)| *weight).collect::<Vec<_>>();
        if self.is_even {
            return self.chance.weighted(&stated());
        }
        let weights = self.weights.entry(node).or_insert_with(|| {
            if self.chance.one_in(3) {
                return stated();
            }
            let own: Vec<usize> =
                stated().iter().map(|weight| weight * self.chance.one_of(&[0, 1, 1, 4])).collect();
            if own.iter().all(|&weight| weight == 0) { stated() } else { own }
        });
        self.chance.weighted(weights)
    }

    fn number(&mut self, node: &Node, range: Bounds) -> i64 {
        let (low, high) = range.given(|variable| &self.variables[variable]);
        if self.is_even {
            return self.chance.within(low, high);
        }
        let centre = *self.centres.entry(node).or_insert_with(|| {
            let is_kept_near = self.chance.one_in(2);
            is_kept_near.then(|| (notable(self.chance, low, high), self.chance.one_of(&[0, 1, 2])))
        });
        match centre {
            Some((centre, reach)) if !self.chance.one_in(5) => {
                self.chance.within(centre - reach, centre + reach).clamp(low, high)
            }
            _ => notable(self.chance, low, high),
        }
    }

    fn items(&mut self, list: &List) -> Vec<String> {
        let (low, high) = list.length.given(|variable| &self.variables[variable]);
        let most = if self.chance.one_in(2) { self.chance.within(low, high) } else { high };
        let length = self.chance.within(low, most).max(0) as usize;
        let repeats = !list.is_distinct && list.is_commands && !self.chance.one_in(4);
        let mut items: Vec<String> = Vec::new();
        while items.len() < length {
            if repeats && !items.is_empty() && self.chance.one_in(6) {
                let period = self.chance.one_of(&[1, 1, 1, 2, 3]).min(items.len());
                let longest = self.chance.one_of(&[2, 4, 8, 16, length]);
                for _ in 0..(1 + self.chance.pick(longest)).min(length - items.len()) {
                    items.push(items[items.len() - period].clone());
                }
            } else if !list.is_distinct {
                items.push(self.write(&list.item));
            } else if let Some(item) = self.new_item(list, &items) {
                items.push(item);
            } else {
                self.fell_short = true;
                break;
            }
        }
        items
    }

    fn new_item(&mut self, list: &List, items: &[String]) -> Option<String> {
        let was_even = std::mem::replace(&mut self.is_even, true);
        let item = (0..DISTINCT_TRIES).map(|_| self.write(&list.item)).find(|item| !items.contains(item));
        self.is_even = was_even;
        item
    }
}

/// Any value of the range, but more often one at its ends, in its middle, or near 0.
fn notable(chance: &mut dyn Chance, low: i64, high: i64) -> i64 {
    let value = match chance.pick(16) {
        0 | 1 => low,
        2 | 3 => high,
        4 => low + 1,
        5 => high - 1,
        6 => low + (high - low) / 2,
        7 if low < 0 && high > 0 => chance.within(-1, 1),
        8 => {
            let most = chance.within(low, high);
            chance.within(low, most)
        }
        _ => chance.within(low, high),
    };
    value.clamp(low, high)
}
