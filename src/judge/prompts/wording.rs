//! Telling from its words whether a line asks for input.

/// What a prompt ends with, in any language.
pub const CUES: [char; 5] = [':', '?', '>', '：', '？'];
/// What one may also end with, if the answer is typed on the same line.
const OPEN_CUES: [char; 6] = ['=', ')', ']', '$', '-', '»'];

const OPENERS: &[&str] = &["please", "now", "ok", "okay", "and", "then", "kindly"];
const REQUESTS: &[&str] = &["enter", "press", "choose", "select"];
/// These begin answers too, as in `Input is valid`, so one of [`OBJECTS`] must follow.
const WEAK_REQUESTS: &[&str] =
    &["type", "input", "give", "guess", "write", "provide", "insert", "pick", "tell", "try"];
const OBJECTS: &[&str] = &["a", "an", "the", "your", "in", "me", "two", "three", "some", "another", "again"];
const VERDICTS: &[&str] =
    &["invalid", "error", "wrong", "incorrect", "correct", "yes", "no", "not", "true", "false", "too"];

pub fn words(text: &str) -> Vec<String> {
    text.split(|one: char| !one.is_alphabetic())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

pub fn has_letter(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

pub fn has_digit(text: &str) -> bool {
    text.contains(|one: char| one.is_ascii_digit())
}

/// Whether it begins as `Enter a number` or `Please type your name` does.
pub fn is_request(text: &str) -> bool {
    let words = words(text);
    let mut words = words.iter().map(String::as_str).skip_while(|word| OPENERS.contains(word));
    let (verb, object) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    REQUESTS.contains(&verb)
        || (WEAK_REQUESTS.contains(&verb) && OBJECTS.contains(&object))
        || (["what", "how", "which"].contains(&verb) && text.trim_end().ends_with('?'))
}

/// `is_open` says that no newline follows it.
pub fn ends_with_cue(text: &str, is_open: bool) -> bool {
    let text = text.trim();
    if !has_letter(text) {
        return !has_digit(text) && (text.ends_with(CUES) || text == "$");
    }
    text.ends_with(CUES) || (is_open && text.ends_with(OPEN_CUES))
}

/// Whether it is a line such as `Press Enter to exit`.
pub fn is_pause(text: &str) -> bool {
    let words = words(text);
    let says = |among: &[&str]| words.iter().take(4).any(|word| among.contains(&word.as_str()));
    words.iter().take(2).any(|word| word == "press" || word == "hit") && says(&["enter", "return", "key"])
}

/// Whether it has a word that passes judgement on the input, as `Invalid` does.
pub fn is_verdict(text: &str) -> bool {
    words(text).iter().any(|word| VERDICTS.contains(&word.as_str()))
}

/// The places within a line at which a prompt may follow an answer. None is inside a word or a number.
pub fn later_starts(text: &str) -> impl Iterator<Item = usize> {
    let starts = text.char_indices().skip(1).filter(|&(at, first)| {
        let (before, rest) = text.split_at(at);
        if !first.is_alphabetic() {
            return first == '>'
                && !before.ends_with(['>', '-', '='])
                && !has_letter(rest)
                && !has_digit(rest);
        }
        let is_new_word = !before.ends_with(char::is_alphabetic);
        before.ends_with(". ")
            || before.ends_with("! ")
            || (first.is_uppercase() && !before.ends_with(char::is_uppercase))
            || (is_new_word && is_request(rest))
    });
    starts.map(|(at, _)| at)
}
