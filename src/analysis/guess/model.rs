//! What the examples show of one text that the program reads: its standard input, or one of its files.

use std::collections::{BTreeMap, BTreeSet};

use super::constants::Constants;
use super::find_layout::{Extent, find_layout};
use super::layout::{Layout, Part, Slot};
use super::prompts::{Dialogue, Prompt, Prompts};
use super::script::{Answer, Command, Script};
use super::vocabulary::{Place, Role, Sighting};
use super::words::{Class, Line};

/// The weight of a command that the examples use.
pub const USUAL_WEIGHT: usize = 12;
/// A menu has no higher choice than this.
const HIGHEST_CHOICE: i64 = 20;

/// One form of one command.
#[derive(Clone)]
pub struct CommandKind {
    /// Empty if the program's commands have none, as when each is a move or a guess.
    pub keyword: String,
    /// Of the rest of its first line.
    pub arguments: Place,
    /// The most that it has been asked after that line.
    pub questions: Vec<String>,
    pub weight: usize,
}

/// How often a size has led to a good input, and to one that the reference would not take.
#[derive(Clone, Copy, Default)]
pub struct Outcomes {
    pub taken: usize,
    pub refused: usize,
}

#[derive(Default)]
pub struct TextModel {
    /// Empty for standard input.
    name: String,
    pub layout: Layout,
    pub prompts: Prompts,
    /// The class of the word that names a command, if commands have names.
    pub keywords: Option<Class>,
    pub kinds: Vec<CommandKind>,
    /// One for each example. `None` if it does not fit the layout.
    pub examples: Vec<Option<Script>>,
    /// Whether the program stopped by itself in every example, with no command to do so.
    pub plays_to_the_end: bool,
    pub sizes: BTreeMap<(Slot, usize), Outcomes>,
}

impl TextModel {
    pub fn learn(name: &str, dialogues: &[Dialogue], constants: &Constants) -> Self {
        let prompts = Prompts::learn(dialogues);
        let setups: Vec<&[&str]> = dialogues.iter().map(|dialogue| setup_lines(&prompts, dialogue)).collect();
        let asked = |one: &Dialogue| {
            one.prompts.iter().take_while(|prompt| matches!(prompt, Prompt::Asked(_))).count()
        };
        let least = dialogues.iter().map(asked).min().unwrap_or(0);
        let layout =
            find_layout(&setups, if prompts.has_main() { Extent::Exact } else { Extent::AtLeast(least) });
        let mut model = Self { name: name.into(), layout, prompts, ..Self::default() };
        model.examples = dialogues.iter().zip(setups).map(|(one, setup)| model.split(one, setup)).collect();
        model.keywords = model.keyword_class(constants);
        model.find_endings(dialogues);
        model.find_command_count();
        for script in model.scripts().cloned().collect::<Vec<_>>() {
            script.commands.iter().for_each(|command| model.add_kind(command));
        }
        log::debug!(
            "the examples' {} has the set-up {:?}",
            if name.is_empty() { "input" } else { name },
            model.layout
        );
        model
    }

    pub fn scripts(&self) -> impl Iterator<Item = &Script> {
        self.examples.iter().flatten()
    }

    fn split(&self, dialogue: &Dialogue, setup: &[&str]) -> Option<Script> {
        let mut script = Script { setup: self.layout.split(setup)?, ..Script::default() };
        let start = script.setup.iter().map(Vec::len).sum();
        if self.prompts.has_main() && start < setup.len() {
            return None;
        }
        for (at, &text) in dialogue.lines.iter().enumerate().skip(start) {
            let command = script.commands.last_mut();
            let question = dialogue.prompts.get(at).zip(command.as_deref());
            match (question.and_then(|(prompt, command)| self.prompts.question(prompt, command)), command) {
                (Some(question), Some(command)) => command.push(Answer { question, text: text.into() }),
                _ => script.commands.push(vec![Answer::unasked(text)]),
            }
        }
        Some(script)
    }

    /// The script of a text that this model has written. With no `starts`, each command has one line.
    pub fn script_of(&self, text: &str, starts: &[usize]) -> Option<Script> {
        let lines: Vec<&str> = text.lines().collect();
        let setup = self.layout.split(lines.get(..starts.first().copied().unwrap_or(lines.len()))?)?;
        let mut script = Script { setup, ..Script::default() };
        for (at, &text) in lines.iter().enumerate().skip(script.setup.iter().map(Vec::len).sum()) {
            match script.commands.last_mut() {
                Some(command) if !starts.is_empty() && !starts.contains(&at) => {
                    command.push(Answer::unasked(text))
                }
                _ => script.commands.push(vec![Answer::unasked(text)]),
            }
        }
        let is_ending = |last: &mut Command| {
            self.scripts().filter_map(|one| one.ending.as_ref()).any(|ending| ending[0].text == last[0].text)
        };
        script.ending = script.commands.pop_if(is_ending);
        Some(script)
    }

    fn keyword_class(&self, constants: &Constants) -> Option<Class> {
        let commands = || self.scripts().flat_map(|script| &script.commands);
        let lines: Vec<Line> = commands().map(|command| Line::read(&command[0].text)).collect();
        let firsts = |class| {
            lines.iter().filter_map(|line| line.words.first()).filter(move |word| word.class == class)
        };
        if 2 * firsts(Class::Word).count() >= lines.len() {
            let words: BTreeSet<&String> = firsts(Class::Word).map(|word| &word.text).collect();
            let is_quoted =
                |word: &&&String| constants.words.iter().any(|other| other.eq_ignore_ascii_case(word));
            let are_named = 2 * words.iter().filter(is_quoted).count() >= words.len();
            return (are_named || 2 * words.len() <= lines.len()).then_some(Class::Word);
        }
        let are_choices = firsts(Class::Number)
            .all(|word| word.text.parse().is_ok_and(|one: i64| one.abs() <= HIGHEST_CHOICE));
        let lengths: BTreeSet<usize> = lines.iter().map(|line| line.words.len()).collect();
        let have_forms = lengths.contains(&1) || lengths.len() > 1;
        (are_choices && have_forms && firsts(Class::Number).count() > 0).then_some(Class::Number)
    }

    /// A last command is an ending if it comes nowhere else, and the program stops at it or most examples have it.
    fn find_endings(&mut self, dialogues: &[Dialogue]) {
        let last = |script: &Script| script.commands.last().map(|command| command[0].text.clone());
        let lasts: Vec<String> = self.scripts().filter_map(last).collect();
        let earlier = self.scripts().flat_map(|script| script.commands.iter().rev().skip(1));
        let earlier: BTreeSet<String> = earlier.map(|command| self.name_of(&command[0].text)).collect();
        let has_stopped = |one: &Dialogue| !one.prompts.is_empty() && one.prompts.len() <= one.lines.len();
        let is_ending = |(script, dialogue): (&Option<Script>, &Dialogue)| {
            let Some(line) = script.as_ref().and_then(last) else { return false };
            let is_common =
                3 * lasts.iter().filter(|other| **other == line).count() >= 2 * lasts.len().max(2);
            let is_bare = self.keywords.is_some() && Line::read(&line).words.len() == 1;
            let stops = has_stopped(dialogue) || dialogue.prompts.is_empty();
            !earlier.contains(&self.name_of(&line))
                && stops
                && (is_common || (is_bare && has_stopped(dialogue)))
        };
        let endings: Vec<bool> = self.examples.iter().zip(dialogues).map(is_ending).collect();
        self.plays_to_the_end = dialogues.iter().all(has_stopped) && !endings.contains(&true);
        for (script, is_ending) in self.examples.iter_mut().zip(endings) {
            if let (Some(script), true) = (script, is_ending) {
                script.ending = script.commands.pop();
            }
        }
    }

    fn find_command_count(&mut self) {
        let headings = (0..self.layout.parts.len()).filter(|&part| self.layout.parts[part] == Part::Line);
        let mut slots = headings.rev().flat_map(|part| (0..8).map(move |word| Slot { part, word }));
        let counts = |slot: &Slot| {
            self.scripts().all(|script| slot.value(&script.setup) == Some(script.commands.len()))
        };
        let has_some = self.scripts().any(|script| script.commands.len() > 1);
        self.layout.command_count =
            slots.find(|slot| has_some && !self.layout.is_a_size(*slot) && counts(slot));
        self.plays_to_the_end &= self.layout.command_count.is_none() && has_some;
    }

    /// A command's keyword, or all of its line if it has none.
    fn name_of(&self, line: &str) -> String {
        Some(self.keyword_and_rest(line).0)
            .filter(|keyword| !keyword.is_empty())
            .unwrap_or_else(|| line.into())
    }

    pub fn keyword_and_rest(&self, text: &str) -> (String, Line) {
        let mut line = Line::read(text);
        if self.keywords.is_none() || line.words.is_empty() {
            return (String::new(), line);
        }
        let first = line.words.remove(0);
        (first.gap + &first.text, line)
    }

    /// Its keyword, and what follows that.
    pub fn sighting_of_command(&self, text: &str) -> (String, Sighting) {
        let (keyword, line) = self.keyword_and_rest(text);
        let (form, role) = match self.keywords {
            Some(_) => (line.classes(), Role::Arguments),
            None => (line.rough_classes(), Role::Other),
        };
        let place = format!("{} command {keyword} {form:?}", self.name).into();
        (keyword, Sighting { place, line, role })
    }

    pub fn place_of_answer(&self, question: &str) -> Place {
        format!("{} answer {question}", self.name).into()
    }

    pub fn place_in_setup(&self, part: usize, line: usize) -> Place {
        let period = match self.layout.parts[part] {
            Part::Rest => usize::MAX,
            ref other => other.item_lines().unwrap_or(1),
        };
        format!("{} setup {part} {}", self.name, line % period).into()
    }

    fn add_kind(&mut self, command: &Command) {
        let (keyword, Sighting { place: arguments, .. }) = self.sighting_of_command(&command[0].text);
        match self.kinds.iter_mut().find(|kind| kind.arguments == arguments) {
            Some(kind) => kind.weight = (kind.weight + 2).min(2 * USUAL_WEIGHT),
            None => self.kinds.push(CommandKind {
                keyword,
                arguments,
                questions: Vec::new(),
                weight: USUAL_WEIGHT,
            }),
        }
        self.learn_questions(command);
    }

    pub fn learn_questions(&mut self, command: &Command) {
        if command.len() == 1 {
            return;
        }
        let keyword = self.keyword_and_rest(&command[0].text).0;
        for kind in self
            .kinds
            .iter_mut()
            .filter(|kind| kind.keyword == keyword && kind.questions.len() + 1 < command.len())
        {
            kind.questions = command[1..].iter().map(|answer| answer.question.clone()).collect();
        }
    }

    pub fn sightings_in_setup(&self, setup: &[Vec<String>]) -> Vec<Sighting> {
        let mut sightings = Vec::new();
        for (part, lines) in setup.iter().enumerate() {
            let role = match self.layout.parts[part] {
                _ if self.layout.width_of(part).is_some() => Role::Sized,
                Part::Line => Role::Heading,
                _ => Role::Item,
            };
            for (index, text) in lines.iter().enumerate() {
                sightings.push(Sighting {
                    place: self.place_in_setup(part, index),
                    line: Line::read(text),
                    role,
                });
            }
        }
        sightings
    }

    pub fn sightings(&self, script: &Script) -> Vec<Sighting> {
        let mut sightings = self.sightings_in_setup(&script.setup);
        for command in &script.commands {
            sightings.push(self.sighting_of_command(&command[0].text).1);
            sightings.extend(command[1..].iter().map(|Answer { question, text }| Sighting {
                place: self.place_of_answer(question),
                line: Line::read(text),
                role: Role::Other,
            }));
        }
        sightings
    }

    /// Whether the reference has never taken a set-up of this size, though it was offered some.
    pub fn refuses(&self, slot: Slot, size: usize) -> bool {
        self.sizes.get(&(slot, size)).is_some_and(|outcomes| outcomes.taken == 0 && outcomes.refused > 1)
    }
}

/// The lines before the first command, or all of them if the prompts do not show where that is.
fn setup_lines<'a>(prompts: &Prompts, dialogue: &Dialogue<'a>) -> &'a [&'a str] {
    let first = dialogue.prompts.iter().position(|prompt| prompts.is_main(prompt));
    &dialogue.lines[..first.unwrap_or(usize::MAX).min(dialogue.lines.len())]
}
