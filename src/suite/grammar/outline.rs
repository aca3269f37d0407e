//! Recognising an input of a grammar, and finding the lists and values by which it can be made simpler.

use std::collections::HashSet;
use std::ops::Range;
use std::rc::Rc;

use super::node::{Grammar, List, Node, Text};
use crate::base::text::Numeral;
use crate::engine::Source;
use crate::engine::scripts::runs_to_remove;

/// No more readings of an ambiguous text are followed.
const MOST_READINGS: usize = 256;

/// The parts of one text. Each range is of its bytes.
#[derive(Default)]
pub struct Outline {
    lists: Vec<ListOutline>,
    /// Each with what could stand in its place, plainest first.
    values: Vec<(Range<usize>, Vec<String>)>,
}

#[derive(Clone)]
struct ListOutline {
    items: Vec<Range<usize>>,
    /// Where the number of items is written.
    count: Option<Range<usize>>,
    is_commands: bool,
}

/// One way to read the text so far.
#[derive(Clone)]
struct Reading {
    at: usize,
    /// Each one's text, and where that is if it is in this text.
    variables: Rc<Vec<(String, Option<Range<usize>>)>>,
    lists: Chain<ListOutline>,
    values: Chain<(Range<usize>, Vec<String>)>,
}

/// A list that shares its start with the list that it was made from.
#[derive(Clone)]
struct Chain<T>(Option<Rc<(T, Chain<T>)>>);

impl<T: Clone> Chain<T> {
    fn and(&self, last: T) -> Self {
        Self(Some(Rc::new((last, self.clone()))))
    }

    fn to_vec(&self) -> Vec<T> {
        let links = std::iter::successors(self.0.as_deref(), |(_, before)| before.0.as_deref());
        let mut all: Vec<T> = links.map(|(item, _)| item.clone()).collect();
        all.reverse();
        all
    }
}

impl<T> Drop for Chain<T> {
    /// Link by link, since a long chain would overflow the stack.
    fn drop(&mut self) {
        while let Some((_, mut before)) = self.0.take().and_then(Rc::into_inner) {
            self.0 = before.0.take();
        }
    }
}

/// One for each of the grammar's texts. `None` if the grammar cannot give `source`.
pub fn outlines(grammar: &Grammar, source: &Source) -> Option<Vec<Outline>> {
    let mut values = vec![String::new(); grammar.variables];
    let outline = |(part, node): &(Text, Node)| {
        let text = part.read_from(source);
        let variables = Rc::new(values.iter().map(|value| (value.clone(), None)).collect());
        let start = Reading { at: 0, variables, lists: Chain(None), values: Chain(None) };
        let reader = Reader { text: &text, skips_spaces: *part == Text::Arguments };
        let whole = reader.read(node, start).into_iter().find(|reading| reading.at == text.len())?;
        values = whole.variables.iter().map(|(value, _)| value.clone()).collect();
        Some(Outline { lists: whole.lists.to_vec(), values: whole.values.to_vec() })
    };
    grammar.texts.iter().map(outline).collect()
}

struct Reader<'a> {
    text: &'a str,
    /// Arguments keep no trace of the spaces around a choice that was empty.
    skips_spaces: bool,
}

impl Reader<'_> {
    /// Every way in which `node` can come next.
    fn read(&self, node: &Node, from: Reading) -> Vec<Reading> {
        match node {
            Node::Literal(text) => Vec::from_iter(self.literal(text, from)),
            Node::Variable(variable) => {
                Vec::from_iter(self.literal(&from.variables[*variable].0.clone(), from))
            }
            Node::Number { range, decimals } => {
                self.numbers(range.given(|variable| &from.variables[variable].0), *decimals, &from)
            }
            Node::Choice(each) => {
                let mut readings = Vec::new();
                for (index, (_, choice)) in each.iter().enumerate() {
                    for mut reading in self.read(choice, from.clone()) {
                        if let (Node::Literal(first), 1..) = (&each[0].1, index) {
                            reading.values = reading.values.and((from.at..reading.at, vec![first.clone()]));
                        }
                        readings.push(reading);
                    }
                }
                distinct(readings, |reading| reading)
            }
            Node::Sequence(all) => all.iter().fold(vec![from], |readings, node| {
                let further = readings.into_iter().flat_map(|reading| self.read(node, reading));
                distinct(further.collect(), |reading| reading)
            }),
            Node::Shared(node) => self.read(node, from),
            Node::Assign(variable, node) => {
                let start = from.at;
                let mut readings = self.read(node, from);
                for Reading { at, variables, .. } in &mut readings {
                    Rc::make_mut(variables)[*variable] = (self.text[start..*at].into(), Some(start..*at));
                }
                readings
            }
            Node::List(list) => self.list(list, from),
        }
    }

    fn literal(&self, text: &str, from: Reading) -> Option<Reading> {
        let mut rest = &self.text[from.at..];
        if !self.skips_spaces {
            return rest.starts_with(text).then(|| Reading { at: from.at + text.len(), ..from });
        }
        for piece in text.split_inclusive(' ') {
            rest = rest.strip_prefix(piece).or_else(|| rest.strip_prefix(piece.trim_end()))?;
        }
        Some(Reading { at: self.text.len() - rest.len(), ..from })
    }

    /// A number may be followed at once by another, so each of its beginnings is a reading.
    fn numbers(&self, (low, high): (i64, i64), decimals: u32, from: &Reading) -> Vec<Reading> {
        let rest = &self.text[from.at..];
        let is_numeric = |byte: &u8| byte.is_ascii_digit() || b"-.".contains(byte);
        let reading = |length: usize| {
            let number = Numeral::read(&rest[..length])?;
            if number.decimals != decimals || !(low..=high).contains(&number.units) {
                return None;
            }
            let (units, plainest) = (number.units, 0.clamp(low, high));
            let step = (units - plainest).signum();
            let mut plainer = vec![plainest, plainest + step, plainest + (units - plainest) / 2];
            plainer.extend(((units - plainest).abs() < 20).then_some(units - step));
            plainer.retain(|&other| other != units);
            let plainer = plainer.into_iter().map(|units| Numeral { units, decimals }.to_string()).collect();
            let at = from.at + length;
            Some(Reading { at, values: from.values.and((from.at..at, plainer)), ..from.clone() })
        };
        (1..=rest.bytes().take(21).take_while(is_numeric).count()).rev().filter_map(reading).collect()
    }

    fn list(&self, list: &List, from: Reading) -> Vec<Reading> {
        let (low, high) = list.length.given(|variable| &from.variables[variable].0);
        let counter = list.length.low.variable.filter(|_| list.length.low == list.length.high);
        let count = counter.and_then(|variable| from.variables[variable].1.clone());
        let outer = Rc::clone(&from.variables);
        let (mut open, mut ends) = (vec![(from, Chain::<Range<usize>>(None))], Vec::new());
        for length in 0..=high.max(0) {
            if length >= low {
                ends.extend(open.iter().cloned());
            }
            if length >= high || open.is_empty() {
                break;
            }
            let mut longer = Vec::new();
            for (reading, items) in open {
                let separator = if length == 0 { "" } else { &list.separator };
                let Some(start) = self.literal(separator, reading) else { continue };
                for reading in self.read(&list.item, start.clone()) {
                    let item = start.at..reading.at;
                    let is_same = |other: &Range<usize>| self.text[other.clone()] == self.text[item.clone()];
                    if !(list.is_distinct && items.to_vec().iter().any(is_same)) {
                        longer.push((Reading { variables: Rc::clone(&outer), ..reading }, items.and(item)));
                    }
                }
            }
            open = distinct(longer, |(reading, _)| reading);
        }
        // The longest readings are the likeliest.
        ends.reverse();
        let close = |(reading, items): (Reading, Chain<Range<usize>>)| {
            let outline =
                ListOutline { items: items.to_vec(), count: count.clone(), is_commands: list.is_commands };
            Reading { lists: reading.lists.and(outline), ..reading }
        };
        distinct(ends, |(reading, _)| reading).into_iter().map(close).collect()
    }
}

/// Of the readings that would go on in the same way, only the first.
fn distinct<T>(mut all: Vec<T>, reading: impl Fn(&T) -> &Reading) -> Vec<T> {
    if all.len() > 1 {
        let mut seen = HashSet::new();
        all.retain(|one| seen.insert((reading(one).at, Rc::clone(&reading(one).variables))));
        all.truncate(MOST_READINGS);
    }
    all
}

impl Outline {
    pub fn commands(self) -> Vec<Range<usize>> {
        self.lists.into_iter().find(|list| list.is_commands).map(|list| list.items).unwrap_or_default()
    }

    /// `text` less each run of items of each list, with the list's count kept in step.
    pub fn with_fewer_items(&self, text: &str) -> Vec<String> {
        let mut texts = Vec::new();
        for ListOutline { items, count, .. } in self.lists.iter().rev() {
            for run in runs_to_remove(items.len()) {
                // One separator goes with the items.
                let cut = match (items.get(run.end), run.start.checked_sub(1)) {
                    (Some(next), _) => items[run.start].start..next.start,
                    (None, Some(before)) => items[before].end..items[run.end - 1].end,
                    (None, None) => items[0].start..items[run.end - 1].end,
                };
                let mut shorter = text.to_owned();
                shorter.replace_range(cut, "");
                if let Some((count, Ok(old))) =
                    count.clone().map(|count| (count.clone(), text[count].parse::<i64>()))
                {
                    shorter.replace_range(count, &(old - run.len() as i64).to_string());
                }
                texts.push(shorter);
            }
        }
        texts
    }

    pub fn with_plainer_values(&self, text: &str) -> Vec<String> {
        let replacements = self.values.iter().flat_map(|(span, plainer)| {
            plainer.iter().map(|value| [&text[..span.start], value, &text[span.end..]].concat())
        });
        replacements.collect()
    }
}
