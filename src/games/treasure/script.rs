//! Treasure's script: the keys pressed, as in `ddw` or `d 5`.

use super::rules::Key;
use crate::base::text::{quoted, unknown};
use crate::engine::lines::{MAX_EVENTS, MAX_REPEAT, write_with_repeats};
use crate::engine::{Line, ScriptError};

/// Keys that cannot stand for themselves in a script.
const NAMED_KEYS: [(&str, Key); 3] = [("<space>", Key(' ')), ("<enter>", Key('\n')), ("<hash>", Key('#'))];

/// Words that are surely not meant as a run of keys, and what to write instead.
const MISTAKEN_WORDS: [(&str, &str); 8] = [
    ("up", "write `w`"),
    ("down", "write `s`"),
    ("left", "write `a`"),
    ("right", "write `d`"),
    ("undo", "write `u`"),
    ("space", "write `<space>`"),
    ("enter", "write `<enter>`"),
    ("tick", "this game has no clock"),
];

pub fn read(text: &str) -> Result<Vec<Key>, ScriptError> {
    let mut keys = Vec::new();
    for mut line in Line::all(text) {
        let mut next = Some(line.command());
        while let Some(word) = next {
            let run = read_word(word).map_err(|cause| line.error(cause))?;
            let mut times = 1;
            next = line.word();
            if let Some(count) = next.filter(|word| looks_like_a_number(word)) {
                times = read_count(count).map_err(|cause| line.error(cause))?;
                next = line.word();
            }
            if run.len().saturating_mul(times) > MAX_EVENTS - keys.len() {
                return Err(line.error(format!("a script may have {MAX_EVENTS} keys at most")));
            }
            keys.extend(run.repeat(times));
        }
    }
    Ok(keys)
}

fn looks_like_a_number(word: &str) -> bool {
    word.trim_start_matches(['-', '+']).starts_with(|first: char| first.is_ascii_digit())
}

fn read_count(word: &str) -> Result<usize, String> {
    word.parse().ok().filter(|count| (1..=MAX_REPEAT).contains(count)).ok_or_else(|| {
        format!("expected a repeat count, a number from 1 to {MAX_REPEAT}, found {}", quoted(word))
    })
}

fn read_word(word: &str) -> Result<Vec<Key>, String> {
    if let Some((_, advice)) = MISTAKEN_WORDS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)) {
        return Err(format!("{} would press each of its letters as a key; {advice}", quoted(word)));
    }
    if word.len() > 2 && word.starts_with('<') && word.ends_with('>') {
        let named = NAMED_KEYS.iter().find(|(name, _)| *name == word).map(|&(_, key)| vec![key]);
        return named.ok_or_else(|| unknown("key", word, NAMED_KEYS.map(|(name, _)| name)));
    }
    if let Some((name, _)) = NAMED_KEYS.iter().find(|(name, _)| word.contains(name)) {
        return Err(format!("put a space between `{name}` and the keys beside it"));
    }
    match word.chars().find(|key| !key.is_ascii_graphic()) {
        Some(other) => {
            Err(format!("a key must be printable ASCII, and {} is not", quoted(other.to_string())))
        }
        // One key past the limit is enough to have the script refused.
        None => Ok(word.chars().take(MAX_EVENTS + 1).map(Key).collect()),
    }
}

/// A key as a script writes it.
pub fn name(key: Key) -> String {
    let named = NAMED_KEYS.iter().find(|(_, named)| *named == key);
    named.map_or_else(|| key.0.into(), |(name, _)| (*name).into())
}

pub fn write(keys: &[Key], out: &mut String) {
    write_with_repeats(keys.iter().copied().map(name), out);
}
