//! Lines of input and output as words, with no knowledge of what they mean.

use std::collections::HashSet;
use std::fmt;

use crate::base::text::Numeral;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Class {
    Number,
    Word,
    /// A row of a board, such as `#@$.#`.
    Row,
}

/// A line, which prints as it was read.
#[derive(Clone, PartialEq, Eq)]
pub struct Line {
    pub words: Vec<Word>,
    /// What follows the last word.
    end: String,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Word {
    /// The spaces and punctuation before it.
    pub gap: String,
    pub class: Class,
    pub text: String,
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn is_row(text: &str) -> bool {
    let marks = text.chars().filter(|mark| !mark.is_whitespace());
    let symbols = marks.clone().filter(|&mark| !is_in_word(mark)).count();
    let is_spaced = text.contains(' ') && text.trim().split(' ').all(|cell| cell.chars().count() == 1);
    text.trim().chars().count() >= 3 && 2 * symbols > marks.count() && !is_spaced
}

/// The class and the length of the word that `text` starts with. `is_apart` if a space or a comma is before it.
fn first_word(text: &str, is_apart: bool) -> Option<(Class, usize)> {
    let run = |text: &str, belongs: fn(char) -> bool| text.find(|next| !belongs(next)).unwrap_or(text.len());
    let sign = usize::from(is_apart && text.starts_with('-'));
    let digits = sign + run(&text[sign..], |next| next.is_ascii_digit());
    let fraction = text[digits..].strip_prefix('.').map_or(0, |rest| run(rest, |next| next.is_ascii_digit()));
    let length = if fraction > 0 { digits + 1 + fraction } else { digits };
    if Numeral::read(&text[..length]).is_some() {
        return Some((Class::Number, length));
    }
    let piece = &text[..run(text, |next| !next.is_whitespace())];
    match run(text, is_in_word) {
        0 if is_apart && is_row(piece) => Some((Class::Row, piece.len())),
        0 if is_apart && !piece.is_empty() && !piece.contains(is_in_word) => Some((Class::Word, piece.len())),
        0 => None,
        length => Some((Class::Word, length)),
    }
}

impl Line {
    pub fn read(text: &str) -> Self {
        if is_row(text) {
            let row = Word { gap: String::new(), class: Class::Row, text: text.into() };
            return Self { words: vec![row], end: String::new() };
        }
        let (mut words, mut gap, mut rest) = (Vec::new(), String::new(), text);
        while let Some(next) = rest.chars().next() {
            let is_apart = gap.ends_with([' ', '\t', ',', '(']) || rest.len() == text.len();
            let Some((class, length)) = first_word(rest, is_apart) else {
                gap.push(next);
                rest = &rest[next.len_utf8()..];
                continue;
            };
            words.push(Word { gap: std::mem::take(&mut gap), class, text: rest[..length].into() });
            rest = &rest[length..];
        }
        Self { words, end: gap }
    }

    pub fn classes(&self) -> Vec<Class> {
        self.words.iter().map(|word| word.class).collect()
    }

    /// Its classes, with each run of one class counted once.
    pub fn rough_classes(&self) -> Vec<Class> {
        let mut classes = self.classes();
        classes.dedup();
        classes
    }

    /// The word at `index`, if it could be a number of things.
    pub fn count_at(&self, index: usize) -> Option<usize> {
        self.words.get(index)?.text.parse().ok()
    }

    /// Whether it is a number and then so many words, as `3 7 1 4` is.
    pub fn counts_itself(&self) -> bool {
        self.count_at(0).is_some_and(|count| count + 1 == self.words.len())
    }

    /// Drops words from the end, or repeats the last.
    pub fn resize(&mut self, length: usize) {
        let Some(mut last) = self.words.last().cloned() else { return };
        if self.words.len() == 1 {
            last.gap = " ".into();
        }
        self.words.resize(length, last);
    }

    /// What was before the first word stays there.
    pub fn retain(&mut self, mut keeps: impl FnMut(usize, &Word) -> bool) {
        let Some(indent) = self.words.first().map(|first| first.gap.clone()) else { return };
        let words = std::mem::take(&mut self.words).into_iter().enumerate();
        self.words = words.filter(|(index, word)| keeps(*index, word)).map(|(_, word)| word).collect();
        if let Some(first) = self.words.first_mut() {
            first.gap = indent;
        }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.words.iter().try_for_each(|word| write!(out, "{}{}", word.gap, word.text))?;
        out.write_str(&self.end)
    }
}

/// Whether a line of output is words for a person, and not a row of a board or of numbers.
pub fn is_message(line: &str) -> bool {
    let is_word = |letters: &[u8]| letters.iter().all(u8::is_ascii_alphabetic) && letters[0] != letters[1];
    line.as_bytes().windows(3).any(is_word)
        || line.chars().any(|next| !next.is_ascii() && next.is_alphabetic())
}

/// The words of an input, which its output may only be echoing.
pub struct Echoes(HashSet<String>);

impl Echoes {
    pub fn of(input: &str) -> Self {
        let words: HashSet<&str> = input.split(|next| !is_in_word(next)).collect();
        Self(
            words
                .into_iter()
                .filter(|word| word.starts_with(char::is_alphabetic))
                .map(str::to_lowercase)
                .collect(),
        )
    }

    /// A line of output with `_` for each run of echoes and `#` for each number.
    pub fn shape(&self, line: &str) -> String {
        self.shape_with(line, |_| '#')
    }

    /// The same, but numbers that differ much in size, or are among the smallest, are told apart.
    pub fn shape_with_sizes(&self, line: &str) -> String {
        let size = |number: u64| if number < 4 { number as u32 } else { (number.ilog2() + 2).min(9) };
        self.shape_with(line, |digits| char::from_digit(digits.parse().map_or(9, size), 10).unwrap_or('#'))
    }

    fn shape_with(&self, line: &str, number: impl Fn(&str) -> char) -> String {
        let (mut shape, mut rest) = (String::new(), line.trim());
        while let Some(start) = rest.find(is_in_word) {
            let (gap, after) = rest.split_at(start);
            let (word, after) = after.split_at(after.find(|next| !is_in_word(next)).unwrap_or(after.len()));
            rest = after;
            let is_echo = self.0.contains(&word.to_lowercase());
            if is_echo && shape.ends_with('_') {
                continue;
            }
            shape += gap;
            match word {
                _ if is_echo => shape.push('_'),
                _ if word.starts_with(|first: char| first.is_ascii_digit()) => shape.push(number(word)),
                _ => shape += word,
            }
        }
        shape + rest
    }
}
