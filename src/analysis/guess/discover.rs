//! Finding commands that no example uses. A word is one if the reference does not answer it as it does nonsense.

use std::collections::BTreeSet;

use indexmap::{IndexMap, IndexSet};

use super::constants::Constants;
use super::model::{CommandKind, TextModel, USUAL_WEIGHT};
use super::prompts::Prompt;
use super::script::Answer;
use super::vocabulary::{Place, Vocabulary};
use super::words::{Class, Echoes, is_message};
use crate::analysis::hunt::{HuntError, Typist};

const MOST_TRIALS: usize = 400;
/// A trial that stops the program costs a run.
const MOST_RUNS: usize = 10;
const MOST_NEW_KINDS: usize = 24;
/// How many questions a trial is helped through.
const MOST_ANSWERS: usize = 8;

/// Types some lines as commands, and keeps what each is answered with.
struct Trials<'a> {
    model: &'a TextModel,
    setup: &'a str,
    lines: &'a [String],
    /// The first is what the set-up is answered with.
    replies: Vec<String>,
    command: Vec<Answer>,
    has_set_up: bool,
}

impl Typist for Trials<'_> {
    fn restart(&mut self) {
        (self.replies, self.command, self.has_set_up) = Default::default();
    }

    fn next(&mut self, reply: &str) -> Option<String> {
        if !std::mem::replace(&mut self.has_set_up, true) && !self.setup.is_empty() {
            return Some(self.setup.into());
        }
        if self.command.len() <= 1 {
            self.replies.push(reply.into());
        }
        if let Some(question) = self.model.prompts.question(&Prompt::ending(reply), &self.command) {
            self.command.push(Answer { question, text: "1".into() });
            return (self.command.len() <= MOST_ANSWERS).then(|| "1\n".into());
        }
        let line = self.lines.get(self.replies.len() - 1)?;
        self.command = vec![Answer::unasked(line)];
        Some(format!("{line}\n"))
    }
}

pub struct Discovery<'a> {
    pub model: &'a TextModel,
    pub vocabulary: &'a Vocabulary,
    pub constants: &'a Constants,
    /// All that the reference prints for the examples.
    pub output: &'a str,
    pub setup: String,
    /// Runs the reference, with the settings of the example that `setup` is from.
    pub play: &'a dyn Fn(&mut dyn Typist) -> Result<(), HuntError>,
}

impl Discovery<'_> {
    /// The model's kinds, and then the new ones. One that the reference takes for nonsense has little weight.
    pub fn kinds(&self) -> Result<Vec<CommandKind>, HuntError> {
        let mut kinds = self.model.kinds.clone();
        let nonsense = if self.model.keywords == Some(Class::Number) { "97" } else { "zqzq" }.to_owned();
        let control = self.replies(&[nonsense.clone(), nonsense.clone()])?;
        let (greeting, refusals) = control.split_first().map_or(("", &[][..]), |(first, rest)| (first, rest));
        let survives = refusals.len() == 2;
        // Where a board moves on by itself, only messages can be compared.
        let reads_boards = survives && refusals[0] == refusals[1];
        let gist = |reply: &str, echoes: &Echoes| -> Vec<String> {
            let lines = reply.lines().filter(|line| reads_boards || is_message(line));
            lines.map(|line| if is_message(line) { echoes.shape(line) } else { line.into() }).collect()
        };
        let complains =
            survives && refusals[0].lines().any(|line| is_message(line) && !greeting.contains(line));

        let mut trials = self.candidates();
        if complains {
            trials.splice(..0, kinds.iter().cloned());
        }
        let mut left = &trials[..trials.len().min(MOST_TRIALS)];
        for _ in 0..MOST_RUNS {
            if left.is_empty() {
                break;
            }
            let step = 1 + usize::from(survives);
            let lines = left
                .iter()
                .flat_map(|kind| survives.then(|| nonsense.clone()).into_iter().chain([self.line(kind)]));
            let replies = self.replies(&lines.collect::<Vec<_>>())?;
            let answered = replies.get(1..).unwrap_or_default().chunks_exact(step);
            for (kind, replies) in left.iter().zip(answered.clone()) {
                let echoes = Echoes::of(&format!("{nonsense} {}", self.line(kind)));
                let is_refused = survives && gist(&replies[0], &echoes) == gist(&replies[1], &echoes);
                let known = kinds
                    .iter()
                    .position(|own| own.keyword == kind.keyword && own.arguments == kind.arguments);
                match known {
                    Some(known) if is_refused => kinds[known].weight = 1,
                    None if !is_refused && kinds.len() < self.model.kinds.len() + MOST_NEW_KINDS => {
                        log::debug!("the reference also takes the command `{}`", self.line(kind));
                        kinds.push(kind.clone());
                    }
                    _ => {}
                }
            }
            left = left.get(answered.len() + 1..).unwrap_or_default();
        }
        Ok(kinds)
    }

    fn replies(&self, lines: &[String]) -> Result<Vec<String>, HuntError> {
        let (replies, command) = Default::default();
        let mut trials =
            Trials { model: self.model, setup: &self.setup, lines, replies, command, has_set_up: false };
        (self.play)(&mut trials)?;
        Ok(trials.replies)
    }

    fn line(&self, kind: &CommandKind) -> String {
        format!("{}{}", kind.keyword, self.vocabulary.places[&kind.arguments].lines[0])
    }

    fn form(&self, place: &Place) -> Vec<Class> {
        self.vocabulary.places[place].lines[0].classes()
    }

    /// Known keywords in the forms that others like them have, and then new words in every form.
    fn candidates(&self) -> Vec<CommandKind> {
        let kinds = &self.model.kinds;
        let mut forms = IndexMap::<Vec<Class>, &Place>::new();
        kinds.iter().for_each(|kind| _ = forms.entry(self.form(&kind.arguments)).or_insert(&kind.arguments));
        let has_form = |keyword: &str, form: &[Class]| {
            kinds.iter().any(|kind| kind.keyword == keyword && self.form(&kind.arguments) == form)
        };
        let mut candidates = IndexSet::<(String, &Place)>::new();
        for (own, peer) in kinds.iter().flat_map(|own| kinds.iter().map(move |peer| (own, peer))) {
            if has_form(&peer.keyword, &self.form(&own.arguments))
                && !has_form(&own.keyword, &self.form(&peer.arguments))
            {
                candidates.insert((own.keyword.clone(), forms[&self.form(&peer.arguments)]));
            }
        }
        let endings = self.model.scripts().filter_map(|script| Some(&*script.ending.as_ref()?[0].text));
        let known: BTreeSet<&str> = kinds.iter().map(|kind| &*kind.keyword).chain(endings).collect();
        for word in self.words(&known).into_iter().filter(|word| !known.contains(word.as_str())) {
            candidates.extend(forms.values().map(|&place| (word.clone(), place)));
        }
        let kind = |(keyword, place): (String, &Place)| CommandKind {
            keyword,
            arguments: place.clone(),
            questions: Vec::new(),
            weight: 2 * USUAL_WEIGHT / 3,
        };
        candidates.into_iter().map(kind).collect()
    }

    /// The likeliest first.
    fn words(&self, known: &BTreeSet<&str>) -> IndexSet<String> {
        let quoted = self.constants.words.iter().cloned();
        if self.model.keywords == Some(Class::Number) {
            let highest = known.iter().flat_map(|keyword| keyword.parse::<i64>()).max().unwrap_or(0);
            let quoted = quoted.filter(|word| word.parse::<u8>().is_ok());
            return (1..=highest + 6).chain([0]).map(|number| number.to_string()).chain(quoted).collect();
        }
        let is_upper = known.iter().all(|keyword| keyword.to_uppercase() == **keyword);
        let styled = |word: &str| if is_upper { word.to_uppercase() } else { word.to_lowercase() };
        let letters = known.iter().filter(|keyword| keyword.len() == 1).count();
        if 2 * letters > known.len() {
            let alphabet = ('a'..='z').map(|letter| styled(&letter.to_string()));
            let longest = known.iter().map(|keyword| keyword.len()).max().unwrap_or(1);
            return alphabet.chain(quoted.filter(|word| word.len() == 1 || longest > 1)).collect();
        }
        let printed = self.output.split(|next: char| !next.is_alphabetic()).filter(|word| word.len() > 1);
        quoted.chain(printed.map(styled)).collect()
    }
}
