//! The generator of a suite that has none: what it has learnt, and how it starts an input.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::arguments;
use super::constants::Constants;
use super::model::TextModel;
use super::novelty::Corpus;
use super::pen::Pen;
use super::player::Player;
use super::prompts::{Dialogue, Prompt};
use super::script::Script;
use super::vocabulary::Vocabulary;
use crate::engine::generator::{Generator, Options, Scope, Topic};
use crate::engine::{Chance, ChanceExt, Seeded, Source};

/// The most commands that an input adds to its opening. Starting a program costs more than many commands do.
const LENGTHS: [usize; 6] = [6, 20, 40, 80, 80, 160];

pub struct Guesser {
    pub(super) examples: Vec<Source>,
    pub(super) input: TextModel,
    /// By name. Each has one example for each of `examples` that has the file.
    files: BTreeMap<String, TextModel>,
    pub(super) vocabulary: Vocabulary,
    pub(super) constants: Constants,
    pub(super) corpus: Corpus,
    /// Whether the reference answers a line before it has read the next.
    pub(super) can_watch: bool,
}

impl Guesser {
    /// `prompts` has a list for each example, which is empty if the reference could not be watched.
    pub fn new(examples: Vec<Source>, prompts: Vec<Vec<Prompt>>, constants: Constants) -> Self {
        let learn = |name: &str, texts: Vec<(&String, Vec<Prompt>)>| {
            let lines: Vec<Vec<&str>> = texts.iter().map(|(text, _)| text.lines().collect()).collect();
            let dialogues = lines
                .iter()
                .zip(&texts)
                .map(|(lines, (_, prompts))| Dialogue { lines, prompts: prompts.clone() });
            TextModel::learn(name, &dialogues.collect::<Vec<_>>(), &constants)
        };
        let prompts = prompts.into_iter().chain(std::iter::repeat(Vec::new()));
        let input = learn("", examples.iter().map(|example| &example.script).zip(prompts).collect());
        let names: BTreeSet<&String> = examples.iter().flat_map(|example| example.files.keys()).collect();
        let versions =
            |name: &str| examples.iter().filter_map(|one| Some((one.files.get(name)?, Vec::new()))).collect();
        let files: BTreeMap<String, TextModel> =
            names.into_iter().map(|name| (name.clone(), learn(name, versions(name)))).collect();
        let sightings = |(source, script): (&Source, &Option<Script>)| {
            let mut sightings = arguments::sightings(source);
            for (name, text) in &source.files {
                sightings.extend(
                    files[name].script_of(text, &[]).iter().flat_map(|script| files[name].sightings(script)),
                );
            }
            sightings.extend(script.iter().flat_map(|script| input.sightings(script)));
            sightings
        };
        let vocabulary =
            Vocabulary::learn(&examples.iter().zip(&input.examples).map(sightings).collect::<Vec<_>>());
        Self { examples, input, files, vocabulary, constants, corpus: Corpus::default(), can_watch: false }
    }

    /// The scripts that a player may take runs of commands from.
    pub(super) fn library(&self, chance: &mut dyn Chance) -> Vec<&Script> {
        let kept = (0..3).filter_map(|_| self.corpus.kept.get(chance.pick(self.corpus.kept.len())));
        self.input.scripts().chain(kept.map(|(_, script)| script)).collect()
    }

    /// All of an input but its script, and the player who will write that.
    pub(super) fn start<'a>(
        &'a self,
        library: &'a [&'a Script],
        chance: &mut dyn Chance,
    ) -> (Source, Player<'a>) {
        let mut pen =
            Pen::new(&self.vocabulary, &self.constants, Seeded::new(chance.pick(usize::MAX) as u64));
        let fitting: Vec<_> = self
            .examples
            .iter()
            .zip(&self.input.examples)
            .filter_map(|(source, script)| Some((source, script.as_ref()?)))
            .collect();
        let unfitting = Script::default();
        let (example, script) = pen.choose(&fitting).copied().unwrap_or((&self.examples[0], &unfitting));
        let (source, script, opening) = match (pen.chance.pick(10), self.corpus.opening(chance)) {
            (0..3, Some(kept)) => kept,
            // With a set-up to vary, more inputs start afresh.
            (3 | 4, Some(kept)) if script.setup.is_empty() => kept,
            (5, _) if pen.chance.one_in(2) => (example, script, script.commands.len()),
            _ => (example, script, 0),
        };
        let mut source = source.clone();
        if opening == 0 || pen.chance.one_in(2) {
            arguments::change(&mut pen, &self.examples, &mut source);
        }
        for (name, text) in &mut source.files {
            pen = self.change_file(pen, &self.files[name], text);
        }
        let opening = self.input.opening(&mut pen, script, opening);
        let most = pen.chance.one_of(&LENGTHS);
        let more = 1 + most / 2 + pen.chance.pick(most / 2);
        (source, Player::new(&self.input, library, pen, opening, more))
    }

    fn change_file<'a>(&'a self, mut pen: Pen<'a>, model: &'a TextModel, text: &mut String) -> Pen<'a> {
        let Some(script) = model.script_of(text, &[]) else { return pen };
        if pen.chance.one_in(4) {
            model.sightings(&script).iter().for_each(|seen| pen.note(&seen.place, &seen.line));
            return pen;
        }
        let kept =
            if pen.chance.one_in(2) { script.commands.len() } else { pen.chance.pick(script.commands.len()) };
        let opening = model.opening(&mut pen, &script, kept);
        let most = pen.chance.one_of(&[1, 4, 4, 12, 30]);
        let more = pen.chance.pick(most);
        let mut player = Player::new(model, &[], pen, opening, more);
        player.play_unwatched();
        *text = player.script.text();
        player.pen
    }

    pub(super) fn with_script(source: Source, script: &Script) -> Source {
        Source { script: script.text(), command_starts: script.command_starts(), ..source }
    }
}

impl TextModel {
    /// A set-up like that of `script`, about its first `commands`, and its ending.
    fn opening(&self, pen: &mut Pen, script: &Script, commands: usize) -> Script {
        let setup =
            if commands == 0 && self.can_write_setup() && !script.setup.is_empty() && !pen.chance.one_in(8) {
                self.new_setup(pen, &script.setup)
            } else {
                let changes = pen.chance.one_of(if commands == 0 { &[0, 1, 3, 8] } else { &[0, 0, 1, 2] });
                self.changed_setup(pen, script.setup.clone(), changes)
            };
        let mut commands = script.commands[..commands].to_vec();
        for _ in 0..pen.chance.one_of(&[0, 0, 0, 1, 2]).min(commands.len()) {
            let (from, to) = (pen.chance.pick(commands.len()), pen.chance.pick(commands.len()));
            match pen.chance.pick(3) {
                0 => _ = commands.remove(from),
                1 => commands.insert(to, commands[from].clone()),
                _ => commands.swap(from, to),
            }
        }
        // What led to something rare is often just beside a limit.
        for _ in 0..pen.chance.one_of(&[0, 0, 1, 2]).min(commands.len()) {
            let from_end = pen.chance.pick(commands.len().min(6));
            let Some(command) = commands.iter_mut().nth_back(from_end) else { continue };
            let line = command.len() - 1 - pen.chance.pick(command.len()) / 2;
            command[line].text =
                pen.nudged(&command[line].text, usize::from(line == 0 && self.keywords.is_some()));
        }
        Script { setup, commands, ending: script.ending.clone() }
    }
}

impl Generator for Guesser {
    fn topics(&self, _: &Options) -> Vec<Topic> {
        vec![Topic::whole_program()]
    }

    fn generate(&self, _: &Scope, chance: &mut dyn Chance) -> Source {
        let library = self.library(chance);
        let (source, mut player) = self.start(&library, chance);
        player.play_unwatched();
        Self::with_script(source, &player.script)
    }

    /// Only the reference can tell.
    fn allows(&self, _: &Scope, _: &Source) -> bool {
        true
    }

    fn simpler(&self, source: &Source) -> Vec<Source> {
        let scripts = self
            .input
            .script_of(&source.script, &source.command_starts)
            .map(|script| self.input.simpler(&script));
        let mut simpler: Vec<Source> =
            scripts.iter().flatten().map(|script| Self::with_script(source.clone(), script)).collect();
        for (name, model) in &self.files {
            let Some(script) = source.files.get(name).and_then(|text| model.script_of(text, &[])) else {
                continue;
            };
            simpler.extend(
                model.simpler(&script).iter().map(|script| source.clone().with_file(name, script.text())),
            );
        }
        simpler.extend(arguments::simpler(&self.examples, source));
        simpler
    }

    fn commands(&self, source: &Source) -> Vec<Range<usize>> {
        let Some(script) = self.input.script_of(&source.script, &source.command_starts) else {
            return Vec::new();
        };
        let ends = source.script.match_indices('\n').map(|(at, _)| at + 1);
        let starts: Vec<usize> = [0].into_iter().chain(ends).collect();
        let offset = |line: usize| starts.get(line).copied().unwrap_or(source.script.len());
        let lines = script.command_starts().into_iter().zip(&script.commands);
        lines.map(|(first, command)| offset(first)..offset(first + command.len())).collect()
    }
}
