//! A line of output without its data, so that two lines from one `print` look alike.

use std::collections::HashSet;

use bstr::ByteSlice;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Number,
    /// A word that came from the input, such as a name, or one capital letter, such as a player's.
    Data,
    /// Any other word, sign or space.
    Fixed,
}

pub struct Word<'a> {
    pub kind: Kind,
    pub text: &'a str,
}

impl Word<'_> {
    pub fn shape(&self) -> &str {
        match self.kind {
            Kind::Number => "0",
            Kind::Data => "_",
            Kind::Fixed => self.text,
        }
    }
}

/// The words of an input, in lower case.
pub struct Vocabulary(HashSet<String>);

impl Vocabulary {
    pub fn of(input: &[u8]) -> Self {
        let input = input.to_str_lossy().to_lowercase();
        let words = input.split(|character: char| !character.is_alphanumeric());
        Self(words.filter(|word| word.len() > 1).map(String::from).collect())
    }

    /// Several words of data in a row are one word.
    pub fn split<'a>(&self, line: &'a str) -> Vec<Word<'a>> {
        let (mut words, mut at) = (Vec::<Word>::new(), 0);
        while at < line.len() {
            let word = self.first_word(&line[at..]);
            at += word.text.len();
            match &mut words[..] {
                [.., data, space] if (data.kind, space.text, word.kind) == (Kind::Data, " ", Kind::Data) => {
                    data.text = &line[at - word.text.len() - 1 - data.text.len()..at];
                    words.pop();
                }
                _ => words.push(word),
            }
        }
        words
    }

    fn first_word<'a>(&self, text: &'a str) -> Word<'a> {
        let end_of = |from: usize, goes_on: fn(char) -> bool| {
            text[from..].find(|next| !goes_on(next)).map_or(text.len(), |end| from + end)
        };
        let digits_from = |from| end_of(from, |next| next.is_ascii_digit());
        let sign = usize::from(text.starts_with('-'));
        let whole = digits_from(sign);
        if whole > sign {
            let has_decimals = text[whole..].starts_with('.') && digits_from(whole + 1) > whole + 1;
            return Word {
                kind: Kind::Number,
                text: &text[..if has_decimals { digits_from(whole + 1) } else { whole }],
            };
        }
        let first = text.chars().next().map_or(0, char::len_utf8);
        let text = &text[..end_of(0, char::is_alphanumeric).max(first)];
        let is_data =
            self.0.contains(&text.to_lowercase()) || text.parse::<char>().is_ok_and(char::is_uppercase);
        Word { kind: if is_data { Kind::Data } else { Kind::Fixed }, text }
    }
}

pub fn shape(words: &[Word]) -> String {
    words.iter().map(Word::shape).collect()
}
