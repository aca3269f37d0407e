//! Which of the lines before a wait are prompts.
//!
//! A program with no prompts prints an answer there, so the place alone never makes a line a prompt. The
//! reference is judged the more strictly, since nobody has to print what is taken for its prompt.

use std::collections::HashSet;

use bstr::ByteSlice;

use super::candidates::Candidate;
use super::wording::{ends_with_cue, has_digit, has_letter, is_request, is_verdict, later_starts, words};

/// The most prompts that are remembered, to know them when they come again.
pub const MOST_KNOWN: usize = 64;

/// What a program has done before one of its candidates.
#[derive(Default)]
struct History<'a> {
    /// How many candidates it has had.
    count: usize,
    /// Its prompt for the first input.
    first: Option<&'a Candidate<'a>>,
    prompts: Vec<&'a str>,
}

/// For each candidate, where its prompt starts, if it has one.
fn decide_each<'a>(
    candidates: &'a [Candidate],
    decide: impl Fn(&Candidate, &History) -> Option<usize>,
) -> Vec<Option<usize>> {
    let (mut starts, mut history) = (Vec::new(), History::<'a>::default());
    for candidate in candidates {
        let start = decide(candidate, &history);
        if let Some(prompt) = start.map(|start| &candidate.text[start..]) {
            history.first = history.first.or(candidate.precedes_input().then_some(candidate));
            if history.prompts.len() < MOST_KNOWN && !history.prompts.contains(&prompt) {
                history.prompts.push(prompt);
            }
        }
        history.count += 1;
        starts.push(start);
    }
    starts
}

/// The rules for a reference.
pub struct ReferenceRules<'a> {
    /// Whether the reference's code spells out some text, which is then no result of a calculation.
    pub is_in_source: &'a dyn Fn(&str) -> bool,
    /// All of that code.
    pub source: &'a str,
}

impl ReferenceRules<'_> {
    pub fn starts(&self, candidates: &[Candidate]) -> Vec<Option<usize>> {
        decide_each(candidates, |line, history| self.start(line, history))
    }

    fn start(&self, line: &Candidate, history: &History) -> Option<usize> {
        let (text, is_in_source) = (line.text, self.is_in_source);
        let is_fixed = is_in_source(text);
        // `Second number:` is one prompt, and `Too low. Guess:` is an answer and a prompt.
        let is_repeat = |&at: &usize| at == 0 || !is_fixed || text[..at].trim_end().ends_with(['.', '!']);
        if let Some(start) = line.repeats(&history.prompts).filter(is_repeat) {
            return Some(start);
        }
        if let Some(start) = line.pause().filter(|_| !line.echoes()) {
            return Some(if is_fixed { 0 } else { start });
        }
        if let Some(start) = later_starts(text).find(|&at| self.follows_hint(line, at, is_fixed)) {
            return Some(start);
        }
        let is_prompt = self.is_prompt(line, history.first, is_fixed);
        if is_fixed {
            return is_prompt.then_some(0);
        }
        match later_starts(text).find(|&at| follows_answer(text, at)) {
            Some(start) if is_prompt || (line.asks() && is_in_source(&text[start..])) => Some(start),
            _ => (is_prompt && !self.holds_result(line, history.count)).then_some(0),
        }
    }

    /// Whether a question starts at `at`, after a sentence that the reference chose from several, as `Too low.` is.
    fn follows_hint(&self, line: &Candidate, at: usize, is_fixed: bool) -> bool {
        let (hint, question) = line.text.split_at(at);
        let ending = hint.trim_end();
        let is_sentence = ending.ends_with(['.', '!']) || (ending.ends_with(',') && is_verdict(hint));
        if line.precedes_input() || !is_sentence || !has_letter(hint) || is_request(hint) {
            return false;
        }
        if !line.asks_from(at) || !self.source.contains(question) {
            return false;
        }
        if !is_fixed {
            // The line was put together, and from nothing that was typed, as `Hello Ann! Age:` is.
            let mut parts = hint.split(|one: char| !one.is_alphanumeric());
            return parts.all(|part| self.source.contains(part));
        }
        // The code has the same question after a sentence that differs in one word.
        let own = words(hint);
        let befores = self.source.match_indices(question).map(|(start, _)| &self.source[..start]);
        befores.filter(|before| !before.ends_with(hint)).any(|before| {
            let other =
                words(&before.rsplit(['"', '\'', '`', '\n']).next().unwrap_or_default().replace("\\n", " "));
            other.len() == own.len() && other.iter().zip(&own).filter(|(one, two)| one != two).count() == 1
        })
    }

    fn is_prompt(&self, line: &Candidate, first: Option<&Candidate>, is_fixed: bool) -> bool {
        let text = line.text;
        if line.precedes_input() {
            return line.asks() || (has_letter(text) && !has_digit(text) && (is_fixed || line.is_open));
        }
        if line.is_above_sign && !is_request(text) {
            return false;
        }
        // Python's own way to prompt shows one in any language.
        let is_argument =
            ['"', '\''].iter().any(|quote| self.source.contains(&format!("input({quote}{text}")));
        if is_argument && line.is_open && !is_verdict(text) && !text.ends_with(['.', '!']) {
            return true;
        }
        let Some(first) = first else { return is_fixed && line.asks() && (line.is_open || is_request(text)) };
        if line.asks() {
            return text
                .split(|one: char| !one.is_alphabetic())
                .find(|word| !word.is_empty())
                .is_none_or(self.is_in_source);
        }
        // As `Second number` is to `First number`.
        let is_alike =
            if line.is_open { first.is_open } else { words(text).last() == words(first.text).last() };
        is_alike && is_fixed && !first.asks() && line.always_prompts && has_letter(text) && !is_verdict(text)
    }

    /// Whether it has a number that was worked out, as in `Is it 50?`, and that does more than count the prompts.
    fn holds_result(&self, line: &Candidate, earlier: usize) -> bool {
        let is_order = is_request(line.text) && !line.text.ends_with('?');
        if is_order || words(line.text).iter().any(|word| word == "left" || word == "remaining") {
            return false;
        }
        let mut numbers =
            line.text.split(|one: char| !one.is_ascii_digit()).filter(|number| !number.is_empty());
        numbers.any(|number| {
            let counts = number.parse().is_ok_and(|number: usize| number <= earlier + 1);
            !counts && !(self.is_in_source)(number) && line.last_input != Some(number.as_bytes())
        })
    }
}

/// Whether the text before `at` is a statement with a number in it, as in `Total is 7. Next:`.
fn follows_answer(text: &str, at: usize) -> bool {
    let before = text[..at].trim_end();
    has_digit(before)
        && !before.ends_with([':', ',', '-', ')', ']'])
        && text[at..].starts_with(char::is_alphabetic)
}

/// The rules for a student's program.
pub struct StudentRules {
    /// The words of each expected line.
    answers: HashSet<Vec<String>>,
    /// All of the expected text, with its numbers blanked out.
    shape: String,
    /// How many prompts the expected output had.
    prompts: usize,
}

fn shape_of(text: &str) -> String {
    text.split(|one: char| one.is_ascii_digit()).filter(|part| !part.is_empty()).collect::<Vec<_>>().join("0")
}

impl StudentRules {
    /// `expected` has had its `prompts` prompts taken out.
    pub fn new(expected: &[u8], prompts: usize) -> Self {
        let expected = expected.to_str_lossy();
        Self { answers: expected.lines().map(words).collect(), shape: shape_of(&expected), prompts }
    }

    /// The plainest reading comes first. The other also takes doubtful text that ends with no newline for a prompt.
    pub fn readings(&self, candidates: &[Candidate]) -> [Vec<Option<usize>>; 2] {
        [false, true]
            .map(|is_lenient| decide_each(candidates, |line, history| self.start(line, history, is_lenient)))
    }

    fn start(&self, line: &Candidate, history: &History, is_lenient: bool) -> Option<usize> {
        let text = line.text;
        let is_like_answer = |text: &str| self.answers.contains(&words(text));
        if is_like_answer(text) && !line.is_open && !line.asks() {
            return None;
        }
        if !is_lenient && has_digit(text) && self.shape.contains(&shape_of(text)) {
            return None;
        }
        if let Some(start) = line.repeats(&history.prompts) {
            let before = &text[..start];
            let is_answer = if has_letter(before) { is_like_answer(before) } else { has_digit(before) };
            return Some(if is_answer { start } else { 0 });
        }
        if line.asks() {
            return Some(0);
        }
        if line.precedes_input() {
            return (line.is_open || has_letter(text)).then_some(0);
        }
        if is_lenient && line.is_open && !line.echoes() {
            // Without words, it is a sign or a counter, such as `2:` or `#2`.
            let is_counter = history.prompts.iter().any(|prompt| shape_of(prompt) == shape_of(text));
            let is_sign = is_counter || !text.ends_with(|last: char| last.is_ascii_digit());
            let is_prompt = if has_letter(text) { !is_like_answer(text) } else { is_sign };
            return is_prompt.then_some(0);
        }
        let first = history.first?;
        if !has_letter(text) || is_like_answer(text) || is_verdict(text) || line.echoes() {
            return None;
        }
        let is_numbered = history.prompts.iter().any(|prompt| words(prompt) == words(text));
        let is_due = history.count < self.prompts || !ends_with_cue(first.text, first.is_open);
        (is_due && line.always_prompts && (is_lenient || is_numbered || !has_digit(text))).then_some(0)
    }
}
