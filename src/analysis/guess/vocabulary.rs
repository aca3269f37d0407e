//! What the examples have at each place: its lines, the values of each word, and where those came from.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::words::{Class, Line};
use crate::base::text::Numeral;

/// A kind of line: a line of a set-up, the rest of one form of a command, or the answer to a question.
pub type Place = Arc<str>;

/// One word of a place's lines, or every word of them if they are lists.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct FieldName {
    pub place: Place,
    index: usize,
    class: Class,
}

#[derive(Default)]
pub struct Field {
    /// With repeats, so that the common ones are drawn more.
    pub values: Vec<String>,
    /// The other fields in which its words had appeared earlier in the same input, and how many had.
    pub sources: BTreeSet<FieldName>,
    pub borrowed: usize,
    /// Whether a value comes twice in one line, and twice in one input.
    pub repeats_in_line: bool,
    pub repeats_in_input: bool,
    pub is_in_setup: bool,
    /// Its least and greatest numbers, without their decimals.
    pub range: Option<(i64, i64)>,
    /// The numbers of the set-up that it has never exceeded, each with whether it has reached it.
    pub ceilings: BTreeMap<FieldName, bool>,
}

#[derive(Default)]
pub struct Samples {
    pub lines: Vec<Line>,
    /// Whether the words of a line are all of one kind, and could be more or fewer.
    pub is_list: bool,
    pub counts_itself: bool,
}

/// One line of an example.
pub struct Sighting {
    pub place: Place,
    pub line: Line,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A single line of a set-up, whose numbers may limit later ones.
    Heading,
    /// Its width is stated.
    Sized,
    /// Any other line of a set-up.
    Item,
    /// What follows a command's keyword.
    Arguments,
    Other,
}

#[derive(Default)]
pub struct Vocabulary {
    pub places: BTreeMap<Place, Samples>,
    pub fields: BTreeMap<FieldName, Field>,
}

impl Vocabulary {
    /// Each example's lines are in the order in which the program is likely to read them.
    pub fn learn(examples: &[Vec<Sighting>]) -> Self {
        let mut vocabulary = Self::default();
        let mut roles = BTreeMap::new();
        for Sighting { place, line, role } in examples.iter().flatten() {
            vocabulary.places.entry(place.clone()).or_default().lines.push(line.clone());
            roles.insert(place, *role);
        }
        for (place, Samples { lines, is_list, counts_itself }) in &mut vocabulary.places {
            let classes: BTreeSet<Class> = lines.iter().flat_map(Line::classes).collect();
            let lengths: BTreeSet<usize> = lines.iter().map(|line| line.words.len()).collect();
            let is_phrase = classes.contains(&Class::Word) && lengths.last() > Some(&1);
            *counts_itself = lengths.len() > 1 && lines.iter().all(Line::counts_itself);
            *is_list = *counts_itself
                || (classes.len() == 1
                    && (lengths.len() > 1
                        || roles[place] == Role::Sized
                        || (is_phrase
                            && matches!(roles[place], Role::Item | Role::Other)
                            && lines.iter().all(is_spaced))));
        }
        examples.iter().for_each(|example| vocabulary.learn_values(example));
        vocabulary
    }

    pub fn field_name(&self, place: &Place, index: usize, class: Class) -> FieldName {
        let samples = self.places.get(place).filter(|samples| samples.is_list);
        let index = samples.map_or(index, |samples| index.min(usize::from(samples.counts_itself)));
        FieldName { place: place.clone(), index, class }
    }

    fn learn_values(&mut self, example: &[Sighting]) {
        let mut earlier = BTreeMap::<String, BTreeSet<FieldName>>::new();
        let mut headings = BTreeMap::<FieldName, i64>::new();
        for Sighting { place, line, role } in example {
            let mut own_headings = Vec::new();
            for (index, word) in line.words.iter().enumerate() {
                let name = self.field_name(place, index, word.class);
                let field = self.fields.entry(name.clone()).or_default();
                let holders = earlier.entry(word.text.to_lowercase()).or_default();
                field.repeats_in_line |= line.words[..index].iter().any(|other| other.text == word.text);
                field.is_in_setup = matches!(role, Role::Heading | Role::Sized | Role::Item);
                field.repeats_in_input |= holders.contains(&name);
                if let Some(number) = Numeral::read(&word.text).filter(|_| word.class == Class::Number) {
                    let whole = number.units / 10_i64.pow(number.decimals);
                    field.learn_number(whole, &headings);
                    own_headings.extend((*role == Role::Heading).then(|| (name.clone(), whole)));
                } else if holders.iter().any(|holder| *holder != name) {
                    field.sources.extend(holders.iter().cloned());
                    field.borrowed += 1;
                }
                field.values.push(word.text.clone());
                holders.insert(name);
            }
            headings.extend(own_headings);
        }
    }
}

fn is_spaced(line: &Line) -> bool {
    line.words.iter().all(|word| word.gap.trim().is_empty())
}

impl Field {
    fn learn_number(&mut self, number: i64, headings: &BTreeMap<FieldName, i64>) {
        if self.range.is_none() {
            self.ceilings = headings.keys().map(|name| (name.clone(), false)).collect();
        }
        self.ceilings.retain(|name, is_reached| {
            *is_reached |= headings.get(name) == Some(&number);
            headings.get(name).is_some_and(|ceiling| (0..=*ceiling).contains(&number))
        });
        let (low, high) = self.range.unwrap_or((number, number));
        self.range = Some((low.min(number), high.max(number)));
    }

    /// Whether its words mostly name something that the input has given earlier.
    pub fn refers_back(&self) -> bool {
        2 * self.borrowed >= self.values.len()
    }
}
