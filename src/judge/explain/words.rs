//! Finding the whole word or number around a character, so that a difference can be named as a reader sees it.

use bstr::ByteSlice;
use unicode_normalization::char::is_combining_mark;

use crate::base::text::Glyph;

/// In characters. A longer word is harder to read than the one character that differs.
const LONGEST: usize = 30;

/// The word or number that holds the byte `at` of `line`, or that ends just before it.
pub fn word_at(line: &[u8], at: usize) -> Option<&str> {
    // This takes in every word that is short enough, so one that it cuts is too long.
    let reach = 4 * (LONGEST + 5);
    let window = &line[at.saturating_sub(reach)..line.len().min(at + reach)];
    let (starts, characters): (Vec<usize>, Vec<char>) =
        window.char_indices().map(|(start, _, character)| (start, character)).unzip();
    let here = starts.partition_point(|&start| start < at.min(reach));
    let belongs = |index: &usize| is_in_word(&characters, *index);
    let first = here - (0..here).rev().take_while(belongs).count();
    let end = here + (here..characters.len()).take_while(belongs).count();
    if first == end || end - first > LONGEST {
        return None;
    }
    str::from_utf8(&window[starts[first]..starts.get(end).copied().unwrap_or(window.len())]).ok()
}

/// A sign, a decimal point and a comma between thousands are part of their number.
fn is_in_word(characters: &[char], index: usize) -> bool {
    let before = index.checked_sub(1).map(|before| characters[before]);
    let digits_after = characters[index + 1..].iter().take_while(|next| next.is_ascii_digit()).count();
    let follows_digit = before.is_some_and(|before| before.is_ascii_digit());
    match characters[index] {
        '-' => digits_after > 0 && !before.is_some_and(char::is_alphanumeric),
        '.' => follows_digit && digits_after > 0,
        ',' => follows_digit && digits_after == 3,
        other => other.is_alphanumeric() || other == '_' || is_combining_mark(other),
    }
}

/// The name of the character that `text` starts with, and of any accents that are stored apart from it.
pub fn name_with_accents(first: Glyph, text: &[u8]) -> String {
    let code = |mark: char| format!("U+{:04X}", u32::from(mark));
    if let Glyph::Char(mark) = first
        && is_combining_mark(mark)
    {
        return format!("the combining mark {}", code(mark));
    }
    let marks: Vec<String> =
        text.chars().skip(1).take_while(|&next| is_combining_mark(next)).take(4).map(code).collect();
    if marks.is_empty() {
        return first.name();
    }
    format!("{} followed by the combining mark {}", first.name(), marks.join(" "))
}
