//! Guessing with the reference's help: watching it read the examples, answering its questions, and
//! learning from what it prints.

use rayon::prelude::*;

use super::constants::Constants;
use super::discover::Discovery;
use super::guesser::Guesser;
use super::layout::Slot;
use super::novelty::{Sight, sights};
use super::player::Player;
use super::prompts::Prompt;
use super::script::Script;
use crate::analysis::hunt::{Answered, Answers, HuntError, Probe, Typist};
use crate::engine::{Chance, Source};
use crate::suite::Case;

/// Watching costs more than a compiled program's whole run. So this many inputs are watched at first, and about
/// as many are spread over the rest. If no command asks a question, only the first are.
const WATCHED: usize = 200;
/// A longer example is not watched.
const MOST_WATCHED_LINES: usize = 1000;

/// An input, and what the reference made of it.
pub struct Guess {
    pub source: Source,
    pub answered: Answered,
    script: Script,
    sights: Vec<(Sight, usize)>,
    /// Whether the set-up led to the first command, if that could be seen.
    is_set_up: Option<bool>,
}

/// Types an example line by line, and keeps the prompts.
struct Recital<'a> {
    lines: Vec<&'a str>,
    prompts: Vec<Prompt>,
}

impl Typist for Recital<'_> {
    fn restart(&mut self) {
        self.prompts.clear();
    }

    fn next(&mut self, reply: &str) -> Option<String> {
        self.prompts.push(Prompt::ending(reply));
        self.lines.get(self.prompts.len() - 1).map(|line| format!("{line}\n"))
    }
}

struct Watching<'a> {
    guesser: &'a Guesser,
    at_first: Player<'a>,
    player: Player<'a>,
    stage: Stage,
    is_set_up: Option<bool>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Setup,
    FirstCommand,
    Commands,
    Ended,
}

impl Typist for Watching<'_> {
    fn restart(&mut self) {
        (self.player, self.stage, self.is_set_up) = (self.at_first.clone(), Stage::Setup, None);
    }

    fn next(&mut self, reply: &str) -> Option<String> {
        if self.stage == Stage::Setup && self.player.setup().iter().any(|lines| !lines.is_empty()) {
            self.stage = Stage::FirstCommand;
            return Some(self.player.script.text());
        }
        let prompts = &self.guesser.input.prompts;
        match self.stage {
            Stage::Ended => return None,
            Stage::FirstCommand if prompts.has_main() => {
                self.is_set_up = Some(prompts.is_main(&Prompt::ending(reply)))
            }
            _ => {}
        }
        self.stage = Stage::Commands;
        // What it asks after a set-up that it has refused is no question of a command.
        let line = self.player.next_line(Some(reply).filter(|_| self.is_set_up != Some(false)));
        line.map(|line| line + "\n").or_else(|| {
            self.stage = Stage::Ended;
            Some(self.player.end()).filter(|ending| !ending.is_empty())
        })
    }
}

impl Guesser {
    /// There is at least one example.
    pub fn study(
        examples: Vec<(&Case, Source)>,
        constants: Constants,
        answers: &dyn Answers,
    ) -> Result<Self, HuntError> {
        let watch = |(_, source): &(&Case, Source)| {
            let mut recital = Recital { lines: source.script.lines().collect(), prompts: Vec::new() };
            let is_watched = recital.lines.len() <= MOST_WATCHED_LINES
                && answers.play(&Probe::of(source), &mut recital)?.is_ok();
            Ok(if is_watched { recital.prompts } else { Vec::new() })
        };
        let prompts: Vec<Vec<Prompt>> = examples.par_iter().map(watch).collect::<Result<_, HuntError>>()?;
        let can_watch =
            prompts.iter().any(|prompts| prompts.iter().skip(1).any(|prompt| *prompt != Prompt::Silent));
        let output: String = examples.iter().map(|(case, _)| printed(case)).collect();
        let mut guesser =
            Self::new(examples.into_iter().map(|(_, source)| source).collect(), prompts, constants);
        guesser.can_watch = can_watch;
        let mut fitting = guesser
            .examples
            .iter()
            .zip(&guesser.input.examples)
            .filter_map(|(source, script)| Some((source, script.as_ref()?)));
        if let Some((source, script)) =
            fitting.next().filter(|_| can_watch && guesser.input.keywords.is_some())
        {
            let mut opening = Script { setup: script.setup.clone(), ..Script::default() };
            guesser
                .input
                .layout
                .command_count
                .iter()
                .for_each(|slot| slot.set(&mut opening.setup, MOST_WATCHED_LINES));
            let discovery = Discovery {
                model: &guesser.input,
                vocabulary: &guesser.vocabulary,
                constants: &guesser.constants,
                output: &output,
                setup: opening.text(),
                play: &|typist| answers.play(&Probe::of(source), typist).map(drop),
            };
            guesser.input.kinds = discovery.kinds()?;
        }
        Ok(guesser)
    }

    /// Makes the input of this number, out of `total`, and has the reference answer it.
    pub fn guess(
        &self,
        number: usize,
        total: usize,
        chance: &mut dyn Chance,
        answers: &dyn Answers,
    ) -> Result<Guess, HuntError> {
        let library = self.library(chance);
        let (source, mut player) = self.start(&library, chance);
        let asks =
            self.input.plays_to_the_end || self.input.kinds.iter().any(|kind| !kind.questions.is_empty());
        let is_watched =
            number < WATCHED || (asks && number.is_multiple_of((total / WATCHED).saturating_sub(1).max(1)));
        let (mut played, mut is_set_up) = (None, None);
        if self.can_watch && is_watched {
            let mut watching =
                Watching { guesser: self, at_first: player.clone(), player, stage: Stage::Setup, is_set_up };
            played = Some(answers.play(&Probe::of(&source), &mut watching)?);
            (player, is_set_up) = (watching.player, watching.is_set_up);
            player.end();
        } else {
            player.play_unwatched();
        }
        let source = Self::with_script(source, &player.script);
        let answered = match played {
            // The program may have stopped before it was given the ending.
            Some(Ok(mut case)) if !case.expected.compare.ignores_prompts => {
                case.run.input = source.script.clone().into_bytes();
                Ok(case)
            }
            Some(Err(discard)) => Err(discard),
            _ => answers.answer(&Probe::of(&source))?,
        };
        let mut sights = answered.as_ref().map_or(Vec::new(), |case| sights(&source.script, &printed(case)));
        if answered.is_ok() {
            sights.extend(answers.reached(&source)?.into_iter().map(|code| (Sight::Code(code), 1000)));
        }
        Ok(Guess { source, answered, script: player.script, sights, is_set_up })
    }

    pub fn learn(&mut self, guess: &Guess) {
        let is_taken = guess.is_set_up.unwrap_or(guess.answered.is_ok());
        let slots =
            (0..guess.script.setup.len()).flat_map(|part| (0..8).map(move |word| Slot { part, word }));
        for slot in slots.filter(|slot| self.input.layout.is_a_size(*slot)) {
            let Some(size) = slot.value(&guess.script.setup) else { continue };
            let outcomes = self.input.sizes.entry((slot, size)).or_default();
            outcomes.taken +=
                usize::from(is_taken && (guess.is_set_up.is_some() || !self.input.prompts.has_main()));
            outcomes.refused += usize::from(!is_taken);
        }
        if is_taken && guess.answered.is_ok() {
            guess.script.commands.iter().for_each(|command| self.input.learn_questions(command));
            let sizes = guess
                .script
                .setup
                .iter()
                .enumerate()
                .map(|(part, lines)| (Sight::size(part, lines.len()), 0));
            let sights: Vec<_> = guess.sights.iter().copied().chain(sizes).collect();
            self.corpus.learn(&guess.source, &guess.script, &sights);
        }
    }
}

fn printed(case: &Case) -> String {
    String::from_utf8_lossy(case.expectation().output).into()
}
