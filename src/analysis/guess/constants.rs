//! The numbers and quoted words in the reference's source. Limits and commands are usually among them.

use std::collections::BTreeSet;

use crate::base::file_set::FileSet;
use crate::base::text::decode;
use crate::suite::is_source;

const GREATEST_NUMBER: i64 = 1_000_000;
const LONGEST_WORD: usize = 16;

#[derive(Default)]
pub struct Constants {
    /// All are above 2.
    pub numbers: Vec<i64>,
    pub words: Vec<String>,
}

impl Constants {
    /// It knows no language, so it may take some words of a comment too. They cost only a few tries.
    pub fn in_source(files: &FileSet) -> Self {
        let (mut numbers, mut words) = (BTreeSet::new(), BTreeSet::new());
        let sources =
            files.by_path.iter().filter(|(path, data)| is_source(path) || data.bytes.starts_with(b"#!"));
        for text in sources.map(|(_, data)| decode(&data.bytes)) {
            let tokens = text.split(|next: char| !next.is_alphanumeric() && next != '_');
            numbers.extend(
                tokens.flat_map(str::parse::<i64>).filter(|number| (3..=GREATEST_NUMBER).contains(number)),
            );
            for quote in ['"', '\''] {
                let quoted = text.lines().flat_map(|line| line.split(quote).skip(1).step_by(2));
                let is_word = |word: &&str| {
                    let is_plain = word.chars().all(|next| next.is_alphanumeric() || "-_".contains(next));
                    let is_sign = word.len() == 1 && word.starts_with(|sign: char| sign.is_ascii_graphic());
                    (1..=LONGEST_WORD).contains(&word.len()) && (is_plain || is_sign)
                };
                words.extend(quoted.map(str::trim).filter(is_word).map(String::from));
            }
        }
        Self { numbers: numbers.into_iter().collect(), words: words.into_iter().collect() }
    }
}
