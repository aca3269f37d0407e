//! Writing the lines of one input, with values like the examples' own.
//!
//! Each input has habits: a field keeps mostly to one way of choosing values, so that some inputs count
//! upwards, some name one thing again and again, and some sit on a limit.

use std::collections::BTreeMap;

use super::constants::Constants;
use super::vocabulary::{Field, FieldName, Place, Vocabulary};
use super::words::{Class, Line};
use crate::base::text::Numeral;
use crate::engine::{Chance, ChanceExt, Seeded};

/// For when the examples have too few names.
const SPARE_WORDS: [&str; 20] = [
    "ant", "bee", "cat", "dog", "elk", "fox", "gnu", "hen", "ibis", "jay", "kiwi", "lynx", "moth", "newt",
    "owl", "pig", "quail", "ram", "yak", "zebra",
];
/// How many of the numbers that the program has printed are remembered.
const MOST_SHOWN: usize = 12;
/// How many of the words that a field has had may be used again.
const MOST_RECALLED: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Habit {
    /// A value from the examples.
    Seen,
    /// One that this input has used, and the last that it has.
    Earlier,
    Last,
    /// A word that it has not used, or the number after the last.
    Next,
    /// A word with other capitals, or a little longer or shorter.
    Variant,
    /// A number within or just beyond the examples' range, and one well beyond it.
    Near,
    Wide,
    Small,
    /// A number that the program has just printed, one from its source, and the sum of an earlier one and that.
    Shown,
    Constant,
    Sum,
}

#[derive(Clone)]
pub struct Pen<'a> {
    pub vocabulary: &'a Vocabulary,
    pub constants: &'a Constants,
    pub chance: Seeded,
    /// One value in so many is one that the program may well refuse.
    pub odd_one_in: usize,
    habits: BTreeMap<FieldName, Habit>,
    used: BTreeMap<FieldName, Vec<String>>,
    lines: BTreeMap<Place, Vec<Line>>,
    shown: Vec<i64>,
}

impl<'a> Pen<'a> {
    pub fn new(vocabulary: &'a Vocabulary, constants: &'a Constants, mut chance: Seeded) -> Self {
        let odd_one_in = chance.one_of(&[1000, 60, 25, 10]);
        let (habits, used, lines) = Default::default();
        Self { vocabulary, constants, chance, odd_one_in, habits, used, lines, shown: Vec::new() }
    }

    pub fn is_odd(&mut self) -> bool {
        self.chance.one_in(self.odd_one_in)
    }

    pub fn choose<'t, T>(&mut self, choices: &'t [T]) -> Option<&'t T> {
        choices.get(self.chance.pick(choices.len()))
    }

    /// Takes note of what the program has printed.
    pub fn read(&mut self, reply: &str) {
        let numbers = reply.split(|next: char| !next.is_ascii_digit() && next != '.');
        let numbers = numbers.filter_map(|word| Numeral::read(word.trim_matches('.')));
        self.shown.extend(numbers.map(|number| number.units));
        self.shown.drain(..self.shown.len().saturating_sub(MOST_SHOWN));
    }

    /// Takes note of a line of the input, so that later ones can refer to it.
    pub fn note(&mut self, place: &Place, line: &Line) {
        for (index, word) in line.words.iter().enumerate() {
            let name = self.vocabulary.field_name(place, index, word.class);
            self.used.entry(name).or_default().push(word.text.clone());
        }
        self.lines.entry(place.clone()).or_default().push(line.clone());
    }

    /// A new line, which has not been noted. A list has `length` words, if that is given.
    pub fn line(&mut self, place: &Place, length: Option<usize>) -> Line {
        let Some(samples) = self.vocabulary.places.get(place) else { return Line::read("") };
        let mut line = self.choose(&samples.lines).cloned().unwrap_or_else(|| Line::read(""));
        if line.words.len() > 1 && length.is_none_or(|length| length > 1) && self.chance.one_in(6) {
            let earlier = self.lines.get(place).map_or(&[][..], Vec::as_slice);
            if let Some(again) = earlier.get(self.chance.pick(earlier.len())).cloned() {
                return if self.chance.one_in(4) { self.with_other_capitals(again) } else { again };
            }
        }
        if samples.is_list {
            let longest = samples.lines.iter().map(|line| line.words.len()).max().unwrap_or(0);
            let drawn =
                if self.chance.one_in(3) { 1 + self.chance.pick(longest + 2) } else { line.words.len() };
            line.resize(length.unwrap_or(drawn));
        }
        (0..line.words.len()).for_each(|index| self.rewrite(place, &mut line, index));
        if samples.counts_itself && !line.words.is_empty() {
            line.words[0].text = (line.words.len() - 1).to_string();
        }
        if samples.is_list && self.is_odd() { self.with_other_capitals(line) } else { line }
    }

    /// `text` with one of its numbers a little changed, unless it has none from the word `first` on.
    pub fn nudged(&mut self, text: &str, first: usize) -> String {
        let mut line = Line::read(text);
        let words = line.words.iter().enumerate().skip(first);
        let numbers: Vec<(usize, Numeral)> =
            words.filter_map(|(index, word)| Some((index, Numeral::read(&word.text)?))).collect();
        if let Some(&(index, number)) = self.choose(&numbers) {
            let reach = self.chance.one_of(&[1, 1, 2, 5, 12]).min(1 + number.units.abs() / 2);
            let units = number.units + self.chance.one_of(&[-1, 1]) * self.chance.within(1, reach);
            line.words[index].text = Numeral { units, ..number }.to_string();
        }
        line.to_string()
    }

    fn with_other_capitals(&mut self, mut line: Line) -> Line {
        let change = self.chance.one_of(&[str::to_lowercase, str::to_uppercase]);
        line.words.iter_mut().for_each(|word| word.text = change(&word.text));
        line
    }

    /// Gives one word of a line a new value.
    pub fn rewrite(&mut self, place: &Place, line: &mut Line, index: usize) {
        let (class, old) = (line.words[index].class, line.words[index].text.clone());
        let name = self.vocabulary.field_name(place, index, class);
        let Some(field) = self.vocabulary.fields.get(&name) else { return };
        let may_repeat = field.repeats_in_line || class != Class::Word || self.is_odd();
        let before = line.words[..index].iter().filter(|_| !may_repeat);
        let taken: Vec<&str> = before.map(|word| &*word.text).collect();
        line.words[index].text = match (class, Numeral::read(&old)) {
            (Class::Number, Some(number)) => self.numeral(&name, field, number, &old),
            (Class::Word, _) => self.word(&name, field, &taken).unwrap_or(old),
            _ => self.choose(&field.values).cloned().unwrap_or(old),
        };
    }

    fn habit(&mut self, name: &FieldName, weights: &[(usize, Habit)]) -> Habit {
        let drawn =
            weights[self.chance.weighted(&weights.iter().map(|(weight, _)| *weight).collect::<Vec<_>>())].1;
        let own = *self.habits.entry(name.clone()).or_insert(drawn);
        if self.chance.one_in(3) { drawn } else { own }
    }

    fn word(&mut self, name: &FieldName, field: &Field, taken: &[&str]) -> Option<String> {
        use Habit::{Earlier, Last, Next, Seen, Variant};
        let is_fixed = field.values.iter().all(|value| self.constants.words.contains(value));
        let habit = if self.is_odd() {
            self.chance.one_of(&[Seen, Earlier, Next, Variant, Variant])
        } else if is_fixed {
            Seen
        } else if field.refers_back() {
            self.habit(name, &[(7, Earlier), (1, Last)])
        } else if field.is_in_setup && !field.repeats_in_input {
            Next
        } else {
            self.habit(name, &[(3, Seen), (3, Earlier), (3, Last), (3, Next), (2, Variant)])
        };
        let used_in = |name: &FieldName| {
            let latest = self.used.get(name).into_iter().flatten().rev().take(MOST_RECALLED);
            latest.filter(|word| !taken.contains(&word.as_str())).cloned()
        };
        if let Some(last) = used_in(name).next().filter(|_| habit == Last) {
            return Some(last);
        }
        let mut earlier: Vec<String> =
            field.sources.iter().filter(|source| *source != name).flat_map(used_in).collect();
        // What a field has made up is not something that it can refer to.
        if earlier.is_empty() || !field.refers_back() {
            earlier.extend(used_in(name));
        }
        earlier.sort();
        earlier.dedup();
        let seen = self.choose(&field.values)?.clone();
        let known = self.choose(&earlier).cloned().unwrap_or_else(|| seen.clone());
        Some(match habit {
            Earlier | Last => known,
            Variant if is_fixed && self.chance.one_in(2) => self.choose(&self.constants.words)?.clone(),
            Variant => self.variant(&known),
            Next => self.new_word(name, field, &seen),
            _ => seen,
        })
    }

    fn new_word(&mut self, name: &FieldName, field: &Field, like: &str) -> String {
        let mut word = like.to_owned();
        for attempt in 0..30 {
            if !self.used.get(name).is_some_and(|used| used.contains(&word)) && !self.chance.one_in(4) {
                break;
            }
            let stem = like.trim_end_matches(|last: char| last.is_ascii_digit());
            let spare = self.chance.one_of(&SPARE_WORDS);
            word = match attempt {
                _ if stem.len() < like.len() => format!("{stem}{}", self.chance.pick(4 + attempt)),
                _ if like.len() == 1 => in_the_style_of(like, &spare[..1]),
                0..2 => self.choose(&field.values).cloned().unwrap_or_default(),
                2..12 => in_the_style_of(like, spare),
                _ => in_the_style_of(like, &[spare, self.chance.one_of(&SPARE_WORDS)].concat()),
            };
        }
        word
    }

    fn variant(&mut self, word: &str) -> String {
        let letters: Vec<char> = word.chars().collect();
        let cut = 1 + self.chance.pick(letters.len().saturating_sub(1));
        match self.chance.pick(10) {
            0..3 if word.to_lowercase() != word => word.to_lowercase(),
            0..5 => word.to_uppercase(),
            5 => letters.iter().take(cut).collect(),
            6 if cut < letters.len() => letters[cut..].iter().collect(),
            7 => {
                let limit = self.choose(&self.constants.numbers).map_or(20, |&limit| limit.min(70));
                letters.iter().cycle().take((limit + self.chance.within(-1, 1)) as usize).collect()
            }
            8 if word.starts_with(|first: char| first.is_ascii_lowercase()) => {
                format!("{}{}", char::from(b'a' + self.chance.pick(9) as u8), &word[1..])
            }
            _ => format!("{word}s"),
        }
    }

    /// It has as many decimals as `old`, and as many digits if that starts with 0.
    fn numeral(&mut self, name: &FieldName, field: &Field, old: Numeral, written: &str) -> String {
        let whole = self.number(name, field);
        let one = 10_i64.pow(old.decimals);
        let fraction = match self.chance.pick(4) {
            0 => 0,
            1 => one / 2,
            _ => self.chance.within(0, one - 1),
        };
        let text = Numeral { units: whole.saturating_mul(one).saturating_add(fraction), ..old }.to_string();
        let is_padded =
            field.values.iter().any(|value| value.len() > 1 && value.starts_with('0') && old.decimals == 0);
        if is_padded && whole >= 0 { format!("{text:0>0$}", written.len()) } else { text }
    }

    fn used_numbers(&self, name: &FieldName) -> Vec<i64> {
        self.used.get(name).into_iter().flatten().rev().take(8).filter_map(|text| whole_part(text)).collect()
    }

    fn number(&mut self, name: &FieldName, field: &Field) -> i64 {
        use Habit::{Constant, Earlier, Last, Near, Next, Seen, Shown, Small, Sum, Wide};
        let (low, high) = field.range.unwrap_or_default();
        let ceiling =
            field.ceilings.iter().filter(|_| field.values.len() > 3).find_map(|(heading, is_reached)| {
                Some(self.used_numbers(heading).first()? - i64::from(!is_reached && low == 0))
            });
        if self.is_odd() {
            let beyond = ceiling.unwrap_or(high) + 1;
            return self.chance.one_of(&[
                0,
                0,
                0,
                -1,
                -1,
                low - 1,
                -high,
                beyond,
                beyond,
                10,
                99,
                100,
                1000,
                high.saturating_mul(5),
            ]);
        }
        // A field of one digit is more likely a choice or an id than an amount.
        let far = if high < 10 && low > -10 { 1 } else { 3 };
        let weights = [
            (3, Seen),
            (4, Near),
            (3, Small),
            (2, Earlier),
            (2, Last),
            (3, Next),
            (far, Shown),
            (far, Constant),
            (far, Sum),
            (far, Wide),
        ];
        let (used, least) = (self.used_numbers(name), low.min(1));
        let seen = self.choose(&field.values).and_then(|text| whole_part(text)).unwrap_or(low);
        let constant = self.choose(&self.constants.numbers).copied().unwrap_or(high);
        let earlier = self.choose(&used).copied().unwrap_or(seen);
        let beside = self.chance.one_of(&[0, 0, 0, -1, 1]);
        let number = match self.habit(name, &weights) {
            Near => self
                .chance
                .within(if low < 0 { low - 1 } else { least }, ceiling.unwrap_or(high + 2).max(least)),
            Small => {
                let most = self.chance.one_of(&[2, 4, 9]);
                self.chance.within(least.max(0), most)
            }
            Earlier => earlier,
            Last => used.first().copied().unwrap_or(seen),
            Next => used.first().map_or(least, |last| last.saturating_add(1)),
            Shown => self.shown.get(self.chance.pick(self.shown.len())).map_or(seen, |shown| shown + beside),
            Constant => constant + beside,
            Sum => earlier.saturating_add(constant + beside),
            Wide => self.chance.within(low.min(0) * 2, high.max(0) * 2 + 10),
            _ => seen,
        };
        match ceiling {
            Some(ceiling) if number > ceiling || number < least => {
                self.chance.within(least, ceiling.max(least))
            }
            _ => number,
        }
    }
}

fn whole_part(text: &str) -> Option<i64> {
    Numeral::read(text).map(|number| number.units / 10_i64.pow(number.decimals))
}

/// `word`, which is in small letters, with capitals as `like` has them.
fn in_the_style_of(like: &str, word: &str) -> String {
    match like.chars().position(char::is_lowercase) {
        None => word.to_uppercase(),
        Some(0) => word.into(),
        Some(_) => word[..1].to_uppercase() + &word[1..],
    }
}
