//! Telling, by what the reference prints before it reads, a new command from the next line of one.

use std::collections::{BTreeMap, BTreeSet};

use super::script::Answer;
use super::words::Echoes;

const ASKING_WORDS: [&str; 10] =
    ["enter", "please", "what", "which", "how", "type", "choose", "select", "give", "input"];
/// The most lines that a command may take without a prompt.
const MOST_SILENT_LINES: usize = 6;

/// How the reference's output ends when it waits to read.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Prompt {
    /// With a question, whose numbers are left out.
    Asked(String),
    Answered,
    Silent,
}

impl Prompt {
    pub fn ending(reply: &str) -> Self {
        let Some(last) = reply.lines().rfind(|line| !line.trim().is_empty()) else { return Self::Silent };
        let first_word = last.split_whitespace().next().unwrap_or_default().to_lowercase();
        let asks = !reply.ends_with('\n')
            || last.trim_end().ends_with([':', '?', '>'])
            || ASKING_WORDS.contains(&&*first_word);
        if asks { Self::Asked(Echoes::of("").shape(last)) } else { Self::Answered }
    }
}

/// An example's lines, and the prompt before each that was read. One more follows if the reference then waited.
pub struct Dialogue<'a> {
    pub lines: &'a [&'a str],
    pub prompts: Vec<Prompt>,
}

#[derive(Default)]
pub struct Prompts {
    /// The question at which a command starts, if the program has one.
    main: Option<String>,
    /// Without one, how many more lines each command takes in silence.
    silent_lines: BTreeMap<String, usize>,
}

impl Prompts {
    pub fn learn(dialogues: &[Dialogue]) -> Self {
        match main_prompt(dialogues) {
            Some(Prompt::Asked(main)) => Self { main: Some(main), silent_lines: BTreeMap::new() },
            _ => Self { main: None, silent_lines: silent_lines(dialogues) },
        }
    }

    pub fn has_main(&self) -> bool {
        self.main.is_some()
    }

    pub fn is_main(&self, prompt: &Prompt) -> bool {
        matches!(prompt, Prompt::Asked(question) if Some(question) == self.main.as_ref())
    }

    /// What `command` is asked next. `None` if it is over, so that another starts.
    pub fn question(&self, prompt: &Prompt, command: &[Answer]) -> Option<String> {
        let keyword = command.first()?.text.split_whitespace().next().unwrap_or_default();
        let unasked = || Some(format!("{keyword} line {}", command.len()));
        match prompt {
            _ if self.is_main(prompt) => None,
            Prompt::Asked(question) => Some(question.clone()),
            _ if self.has_main() => unasked(),
            Prompt::Silent if self.silent_lines.get(keyword).is_some_and(|&more| command.len() <= more) => {
                unasked()
            }
            _ => None,
        }
    }
}

/// Of the prompts that come round again until the end of an input, the one that comes first.
fn main_prompt(dialogues: &[Dialogue]) -> Option<Prompt> {
    let times =
        |dialogue: &Dialogue, prompt: &Prompt| dialogue.prompts.iter().filter(|one| *one == prompt).count();
    let recurs = |prompt: &&Prompt| {
        let users = dialogues.iter().filter(|dialogue| times(dialogue, prompt) > 0).count();
        **prompt != Prompt::Silent
            && 3 * users >= 2 * dialogues.len()
            && dialogues.iter().any(|dialogue| times(dialogue, prompt) > 1)
    };
    let all: BTreeSet<&Prompt> = dialogues.iter().flat_map(|dialogue| &dialogue.prompts).collect();
    let recurring: Vec<&Prompt> = all.into_iter().filter(recurs).collect();
    let mut votes = BTreeMap::<&Prompt, usize>::new();
    for Dialogue { prompts, .. } in dialogues {
        let Some(last) = prompts.iter().rfind(|prompt| recurring.contains(prompt)) else { continue };
        let since = prompts.iter().position(|prompt| prompt == last).unwrap_or(0);
        let first =
            prompts.iter().find(|prompt| recurring.contains(prompt) && prompts[since..].contains(prompt));
        *votes.entry(first.unwrap_or(last)).or_default() += prompts.len();
    }
    votes.into_iter().max_by_key(|(_, votes)| *votes).map(|(prompt, _)| prompt.clone())
}

/// A word alone on its line takes more lines if it is always met with silence, and what follows it is no command.
fn silent_lines(dialogues: &[Dialogue]) -> BTreeMap<String, usize> {
    let steps = || {
        dialogues.iter().flat_map(|one| (0..one.lines.len().min(one.prompts.len())).map(move |at| (one, at)))
    };
    let starts = || steps().filter(|(dialogue, at)| dialogue.prompts[*at] == Prompt::Answered || *at == 0);
    let keywords: BTreeSet<&str> =
        starts().filter_map(|(one, at)| one.lines[at].split_whitespace().next()).collect();
    let mut least = BTreeMap::<String, usize>::new();
    for (dialogue, at) in starts() {
        let more =
            dialogue.prompts[at + 1..].iter().position(|prompt| *prompt != Prompt::Silent).unwrap_or(0);
        let is_command = |line: &&str| {
            line.split_whitespace()
                .next()
                .is_some_and(|word| keywords.contains(word) && word.parse::<i64>().is_err())
        };
        let takes_them =
            more <= MOST_SILENT_LINES && !dialogue.lines.iter().skip(at + 1).take(more).any(is_command);
        let more = if takes_them { more } else { 0 };
        least.entry(dialogue.lines[at].trim().into()).and_modify(|old| *old = more.min(*old)).or_insert(more);
    }
    least
}
