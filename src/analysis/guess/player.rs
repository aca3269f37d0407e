//! Writing the commands of one input, a line at a time.
//!
//! A player that watches the reference answers whatever it is asked. One that does not takes each command
//! to ask all that it can.

use std::collections::{BTreeMap, VecDeque};

use super::model::TextModel;
use super::pen::Pen;
use super::prompts::Prompt;
use super::script::{Answer, Command, Script, Setup};
use super::vocabulary::Place;
use super::words::Line;
use crate::engine::{Chance, ChanceExt};

/// No input goes on for longer than this, even to reach the end of a game.
const MOST_COMMANDS: usize = 400;
/// A command that has been asked this much is taken to ask for ever.
const MOST_ANSWERS: usize = 40;

#[derive(Clone)]
enum Planned {
    Exactly(Command),
    /// One of the model's kinds, with new values.
    Kind(usize),
}

#[derive(Clone)]
pub struct Player<'a> {
    model: &'a TextModel,
    /// Scripts to take runs of commands from.
    library: &'a [&'a Script],
    pub pen: Pen<'a>,
    pub script: Script,
    ending: Option<Command>,
    length: usize,
    weights: Vec<usize>,
    planned: VecDeque<Planned>,
    /// The kind of each command so far, where it is known.
    kinds: Vec<Option<usize>>,
    /// What the current command expects to be asked, each with its answer if that is settled.
    expected: VecDeque<(String, Option<String>)>,
    /// For a question that no example answers, the place whose answers this input gives to it.
    stand_ins: BTreeMap<String, Place>,
}

impl<'a> Player<'a> {
    /// It gives the commands of `opening`, and then `more` of its own.
    pub fn new(
        model: &'a TextModel,
        library: &'a [&'a Script],
        mut pen: Pen<'a>,
        opening: Script,
        more: usize,
    ) -> Self {
        let is_even = pen.chance.one_in(4);
        let mut weights: Vec<usize> = model.kinds.iter().map(|kind| kind.weight).collect();
        // Leaving out some commands lets others build something up.
        weights
            .iter_mut()
            .filter(|_| !is_even)
            .for_each(|weight| *weight *= pen.chance.one_of(&[0, 2, 4, 4, 12]));
        weights.iter_mut().for_each(|weight| *weight += 1);
        let Script { setup, commands, ending } = opening;
        let length = commands.len() + if model.kinds.is_empty() { 0 } else { more };
        let mut script = Script { setup, ..Script::default() };
        model.layout.command_count.iter().for_each(|slot| slot.set(&mut script.setup, length));
        Self {
            model,
            library,
            pen,
            script,
            ending,
            length,
            weights,
            planned: commands.into_iter().map(Planned::Exactly).collect(),
            kinds: Vec::new(),
            expected: VecDeque::new(),
            stand_ins: BTreeMap::new(),
        }
    }

    pub fn setup(&self) -> &Setup {
        &self.script.setup
    }

    /// The next line, now that the program has printed `reply`. `None` once only the ending is left.
    pub fn next_line(&mut self, reply: Option<&str>) -> Option<String> {
        let command = self.script.commands.last().map_or(&[][..], Vec::as_slice);
        let question = match reply {
            Some(reply) => self.model.prompts.question(&Prompt::ending(reply), command),
            None => self.expected.front().map(|(question, _)| question.clone()),
        };
        if command.len() >= MOST_ANSWERS && question.is_some() {
            return None;
        }
        reply.iter().for_each(|reply| self.pen.read(reply));
        if let Some(question) = question {
            let text = self.answer(&question);
            self.script.commands.last_mut()?.push(Answer { question, text: text.clone() });
            return Some(text);
        }
        let goes_on = self.model.plays_to_the_end && reply.is_some() && !self.weights.is_empty();
        if self.script.commands.len() >= if goes_on { MOST_COMMANDS } else { self.length } {
            return None;
        }
        let text = self.start_command()?;
        self.script.commands.push(vec![Answer::unasked(&text)]);
        Some(text)
    }

    /// Adds the ending, and returns its lines.
    pub fn end(&mut self) -> String {
        self.script.ending = self.ending.take().or(self.script.ending.take());
        self.script.ending.iter().flatten().flat_map(|answer| [&answer.text, "\n"]).collect()
    }

    pub fn play_unwatched(&mut self) {
        while self.next_line(None).is_some() {}
        self.end();
    }

    fn start_command(&mut self) -> Option<String> {
        if self.planned.is_empty() {
            self.plan();
        }
        match self.planned.pop_front()? {
            Planned::Exactly(command) => {
                let (_, seen) = self.model.sighting_of_command(&command[0].text);
                self.kinds.push(self.model.kinds.iter().position(|kind| kind.arguments == seen.place));
                self.pen.note(&seen.place, &seen.line);
                self.expected =
                    command[1..].iter().map(|one| (one.question.clone(), Some(one.text.clone()))).collect();
                Some(command[0].text.clone())
            }
            Planned::Kind(index) => {
                let kind = self.model.kinds.get(index)?;
                let mut rest = self.pen.line(&kind.arguments, None);
                self.pen.note(&kind.arguments, &rest);
                if self.pen.is_odd() && self.pen.chance.one_in(4) && self.model.prompts.has_main() {
                    rest.resize(rest.words.len() + 1);
                }
                self.kinds.push(Some(index));
                self.expected = kind.questions.iter().map(|question| (question.clone(), None)).collect();
                Some(format!("{}{rest}", kind.keyword))
            }
        }
    }

    fn plan(&mut self) {
        let (done, chance) = (self.script.commands.len(), &mut self.pen.chance);
        let period = chance.one_of(&[1, 1, 1, 2, 2, 3, 5]).min(done);
        let most_times = chance.one_of(&[1, 2, 3, 3, 5, 5, 12, 12, 40]);
        let repeats = period * (1 + chance.pick(most_times));
        match chance.pick(20) {
            0 | 1 if !self.library.is_empty() => {
                let commands = &chance.one_of(self.library).commands;
                let start = if chance.one_in(3) { 0 } else { chance.pick(commands.len()) };
                let run = commands[start..].iter().take(2 + chance.pick(10));
                self.planned.extend(run.cloned().map(Planned::Exactly));
            }
            2 => {
                let again = self.script.commands[done - period..].iter().cycle().take(repeats);
                self.planned.extend(again.cloned().map(Planned::Exactly));
            }
            3..6 => {
                let again = self.kinds[done - period..].iter().cycle().take(repeats);
                self.planned.extend(again.flatten().copied().map(Planned::Kind));
            }
            6 => {
                let run = self.script.commands[chance.pick(done)..].iter().take(1 + chance.pick(8));
                self.planned.extend(run.cloned().map(Planned::Exactly));
            }
            _ => {}
        }
        // A long run must leave room for a command that shows what it has done.
        if self.model.layout.command_count.is_none()
            && 2 * self.planned.len() > self.length - done.min(self.length)
        {
            self.length = (self.length + self.planned.len() / 2).min(MOST_COMMANDS);
        }
        if self.planned.is_empty() {
            self.planned.push_back(Planned::Kind(chance.weighted(&self.weights)));
        }
    }

    fn answer(&mut self, question: &str) -> String {
        let own = self.model.place_of_answer(question);
        let position = self.expected.iter().position(|(expected, _)| expected == question);
        let settled = position.and_then(|position| self.expected.drain(..=position).next_back()?.1);
        let is_known = self.pen.vocabulary.places.contains_key(&own);
        let Some(place) = (if is_known { Some(own) } else { self.stand_in(question) }) else {
            return settled
                .unwrap_or_else(|| self.pen.chance.one_of(&["1", "2", "0", "y", "n", "cat"]).into());
        };
        let offered = offered_answers(question);
        let line = match (settled, self.pen.choose(&offered)) {
            (Some(text), _) => Line::read(&text),
            (None, Some(text)) if !is_known || self.pen.chance.one_in(2) => Line::read(text),
            (None, _) if self.pen.is_odd() && self.pen.chance.one_in(4) => Line::read(""),
            (None, _) => self.pen.line(&place, None),
        };
        self.pen.note(&place, &line);
        line.to_string()
    }

    /// Some other place, and more likely one whose question has words in common with this one.
    fn stand_in(&mut self, question: &str) -> Option<Place> {
        if !self.stand_ins.contains_key(question) {
            let places = self.pen.vocabulary.places.iter();
            let places: Vec<&Place> = places
                .filter(|(_, samples)| !samples.lines[0].words.is_empty())
                .map(|(place, _)| place)
                .collect();
            let words = question.to_lowercase();
            let likeness = |place: &&Place| {
                let place = place.to_lowercase();
                1 + 8 * words
                    .split_whitespace()
                    .filter(|word| place.split_whitespace().any(|own| own == *word))
                    .count()
                    .pow(2)
            };
            let chosen =
                places.get(self.pen.chance.weighted(&places.iter().map(likeness).collect::<Vec<_>>()))?;
            self.stand_ins.insert(question.into(), Place::clone(chosen));
        }
        self.stand_ins.get(question).cloned()
    }
}

/// The answers that a question such as `Sure? (y/n)` names.
fn offered_answers(question: &str) -> Vec<&str> {
    let inside = question.split(['(', '[']).skip(1).filter_map(|rest| Some(rest.split_once([')', ']'])?.0));
    let choices =
        inside.filter(|inside| inside.contains(['/', '|'])).flat_map(|inside| inside.split(['/', '|']));
    choices.map(str::trim).filter(|choice| !choice.contains('#')).collect()
}
