//! Finding the prompts in text that comes with no record of when its program waited.

use std::ops::Range;

use bstr::ByteSlice;

use super::wording::{CUES, has_letter, is_pause, is_request};
use crate::judge::patterns::PROMPT_MARK;

/// Each line that is valid UTF-8, with its place, newline included.
fn lines(text: &[u8]) -> impl Iterator<Item = (Range<usize>, &str)> {
    let placed = text.lines_with_terminator().scan(0, |end, line| {
        *end += line.len();
        Some((*end - line.len()..*end, line))
    });
    placed.filter_map(|(place, line)| Some((place, str::from_utf8(line).ok()?.trim_end())))
}

/// The place and words of each `{{prompt: WORDS}}`, which must end its line.
pub fn marked(text: &[u8]) -> Vec<(Range<usize>, &str)> {
    let marks = lines(text).filter_map(|(place, line)| {
        let (before, rest) = line.split_once(PROMPT_MARK)?;
        Some((place.start + before.len()..place.end, rest.strip_suffix("}}")?.trim_start_matches(':').trim()))
    });
    marks.collect()
}

pub fn mark(words: &str) -> String {
    let words = words.trim().replace("{{", "{ {");
    format!("{PROMPT_MARK}{}{words}}}}}\n", if words.is_empty() { "" } else { ": " })
}

/// The pieces that `line` starts with, each of which ends as a prompt does.
fn leading_pieces(line: &str) -> Vec<&str> {
    let (mut pieces, mut rest) = (Vec::new(), line);
    while let Some((at, cue)) = rest.match_indices(CUES).next() {
        let after = rest[at + cue.len()..].trim_start_matches(CUES).trim_start();
        pieces.push(&rest[..rest.len() - after.len()]);
        rest = after;
    }
    pieces
}

/// The prompts that their words give away. `Sum: 7` might be a prompt and an answer, so it stays whole.
pub fn guessed(text: &[u8], input: &[u8]) -> Vec<Range<usize>> {
    let inputs = input.lines().count();
    let (mut found, mut bare_requests) = (Vec::new(), Vec::new());
    for (place, line) in lines(text) {
        if is_pause(line) && text[place.end..].trim_ascii().is_empty() {
            found.push(place);
            break;
        }
        let pieces = leading_pieces(line);
        let is_sign = |piece: &str| !has_letter(piece) && piece.starts_with('>');
        let mut count = pieces.iter().take_while(|piece| is_request(piece) || is_sign(piece)).count();
        // As in `Name: Age: Hello`, where there is one for each line of input.
        if found.is_empty() && pieces.len() >= inputs.max(2) && !pieces.iter().any(|piece| is_request(piece))
        {
            count = count.max(inputs);
        }
        let mut start = place.start;
        for piece in pieces.iter().take(if inputs == 0 { 0 } else { count }) {
            let end = start + piece.len();
            found.push(start..if end == place.start + line.len() { place.end } else { end });
            start = end;
        }
        if pieces.is_empty() && is_request(line) {
            bare_requests.push(place);
        }
    }
    // Fewer may be complaints, such as `Please enter a positive number`.
    if inputs > 0 && found.len() < inputs && found.len() + bare_requests.len() >= inputs {
        found.extend(bare_requests);
        found.sort_by_key(|place| place.start);
    }
    found
}

/// `prompts` with the input after each, if the text shows all of the input so, as a handout's sample run does.
pub fn with_typed_input(text: &[u8], prompts: &[Range<usize>], input: &[u8]) -> Option<Vec<Range<usize>>> {
    let (mut unseen, mut widened) = (input.lines().peekable(), prompts.to_vec());
    for (index, place) in widened.iter_mut().enumerate() {
        let rest = text[place.end..].lines_with_terminator().next().unwrap_or_default();
        let is_free = prompts.get(index + 1).is_none_or(|next| next.start >= place.end + rest.len());
        if unseen.next_if(|line| is_free && line.trim_ascii() == rest.trim_ascii()).is_some() {
            place.end += rest.len();
        }
    }
    let has_answer = !text[widened.last()?.end..].trim_ascii().is_empty();
    (unseen.next().is_none() && has_answer).then_some(widened)
}

/// Where lines of `text` start with the `known` prompts.
pub fn repeated(text: &[u8], known: &[&str]) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    for (place, line) in lines(text) {
        let mut rest = line;
        while let Some(after) = known.iter().find_map(|prompt| rest.trim_start().strip_prefix(prompt)) {
            let (start, after) =
                (place.start + line.len() - rest.len(), after.strip_prefix(' ').unwrap_or(after));
            found.push(
                start..if after.is_empty() { place.end } else { place.start + line.len() - after.len() },
            );
            rest = after;
        }
    }
    found
}
