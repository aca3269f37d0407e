//! Simpler forms of a script that keep its layout: whole commands go, and counts stay in step with their lists.

use super::layout::{Part, Slot, Unit};
use super::model::TextModel;
use super::script::Script;
use super::words::{Class, Line};
use crate::base::text::Numeral;
use crate::engine::scripts::{removals, runs_to_remove};

/// Neighbouring commands that undo each other can go only together.
const LONGEST_SHIFTED_RUN: usize = 2;

impl TextModel {
    /// Boldest first.
    pub fn simpler(&self, script: &Script) -> Vec<Script> {
        let with_commands =
            |commands| Script { setup: script.setup.clone(), commands, ending: script.ending.clone() };
        let mut simpler: Vec<Script> = removals(&script.commands).map(with_commands).collect();
        for part in (0..script.setup.len()).rev() {
            simpler.extend(self.with_fewer_items(script, part));
            simpler.extend(self.with_fewer_columns(script, part));
        }
        for start in (1..script.commands.len().saturating_sub(1)).step_by(LONGEST_SHIFTED_RUN) {
            let (before, after) =
                (&script.commands[..start], &script.commands[start + LONGEST_SHIFTED_RUN..]);
            simpler.push(with_commands([before, after].concat()));
        }
        // A command that an earlier cut has left with less to ask has lines to spare.
        for (index, command) in
            script.commands.iter().enumerate().rev().filter(|(_, command)| command.len() > 1)
        {
            for shorter in removals(command).filter(|shorter| !shorter.is_empty()) {
                let mut commands = script.commands.clone();
                commands[index] = shorter;
                simpler.push(with_commands(commands));
            }
        }
        simpler.extend(self.with_plainer_lines(script));
        simpler.iter_mut().for_each(|script| self.layout.count_commands(script));
        simpler
    }

    fn with_fewer_items(&self, script: &Script, part: usize) -> Vec<Script> {
        let Some(period) = self.layout.parts[part].item_lines() else { return Vec::new() };
        let items = script.setup[part].len() / period;
        let may_have = |size: usize| match self.layout.parts[part] {
            _ if self.scripts().any(|example| example.setup[part].len() == size * period) => true,
            Part::Counted { count, .. } => size > 0 && !self.refuses(count, size),
            _ => size > 0,
        };
        let without = |run: std::ops::Range<usize>| {
            let mut script = script.clone();
            let gone: Vec<String> = script.setup[part].drain(run.start * period..run.end * period).collect();
            // A name that is gone goes from the lists that are as wide as there are names.
            for width in
                self.layout.widths.iter().filter(|width| width.unit == Unit::Words && width.part != part)
            {
                for text in &mut script.setup[width.part] {
                    let mut line = Line::read(text);
                    line.retain(|_, word| !gone.contains(&word.text));
                    if !line.words.is_empty() {
                        *text = line.to_string();
                    }
                }
            }
            self.layout.keep_in_step(&mut script.setup, part);
            script
        };
        runs_to_remove(items).filter(|run| may_have(items - run.len())).map(without).collect()
    }

    fn with_fewer_columns(&self, script: &Script, part: usize) -> Vec<Script> {
        let width = self.layout.width_of(part).filter(|width| !self.layout.counts_a_list(width.slot));
        let Some((width, columns)) = width.and_then(|width| Some((width, width.slot.value(&script.setup)?)))
        else {
            return Vec::new();
        };
        let without = |run: std::ops::Range<usize>| {
            let mut script = script.clone();
            for text in &mut script.setup[part] {
                let mut line = Line::read(text);
                line.retain(|index, _| !run.contains(&index));
                let marks = text.chars().enumerate().filter(|(index, _)| !run.contains(index));
                *text = if width.unit == Unit::Characters {
                    marks.map(|(_, mark)| mark).collect()
                } else {
                    line.to_string()
                };
            }
            width.slot.set(&mut script.setup, columns - run.len());
            self.layout.keep_in_step(&mut script.setup, part);
            script
        };
        runs_to_remove(columns).filter(|run| run.len() < columns).map(without).collect()
    }

    fn with_plainer_lines(&self, script: &Script) -> Vec<Script> {
        let mut simpler = Vec::new();
        for (index, command) in script.commands.iter().enumerate() {
            for (number, answer) in command.iter().enumerate() {
                let is_keyword = |word: usize| word == 0 && number == 0 && self.keywords.is_some();
                let mut lines = with_smaller_numbers(&answer.text, is_keyword);
                let has_form = |line: &String| {
                    let place = self.sighting_of_command(line).1.place;
                    number > 0 || self.kinds.iter().any(|kind| kind.arguments == place)
                };
                lines.extend(without_last_word(&answer.text).filter(has_form));
                simpler.extend(lines.into_iter().map(|text| {
                    let mut script = script.clone();
                    script.commands[index][number].text = text;
                    script
                }));
            }
        }
        for (part, lines) in
            script.setup.iter().enumerate().filter(|(part, _)| self.layout.parts[*part] != Part::Marker)
        {
            let unit = self.layout.width_of(part).map(|width| width.unit);
            for (index, text) in lines.iter().enumerate().filter(|_| unit != Some(Unit::Characters)) {
                let is_size = |word| {
                    self.layout.is_a_size(Slot { part, word })
                        || (word == 0 && Line::read(text).counts_itself() && text.contains(' '))
                };
                let mut lines = with_smaller_numbers(text, is_size);
                lines.extend(without_last_word(text).filter(|_| unit == Some(Unit::Words)));
                simpler.extend(lines.into_iter().map(|text| {
                    let mut script = script.clone();
                    script.setup[part][index] = text;
                    script
                }));
            }
        }
        simpler
    }
}

fn without_last_word(text: &str) -> Option<String> {
    let mut line = Line::read(text);
    line.words.pop()?;
    (!line.words.is_empty()).then(|| line.to_string())
}

/// A number moves towards 1, which is less likely than 0 to break a handout's rules.
pub fn with_smaller_numbers(text: &str, is_fixed: impl Fn(usize) -> bool) -> Vec<String> {
    let line = Line::read(text);
    let mut texts = Vec::new();
    for (index, word) in
        line.words.iter().enumerate().filter(|(index, word)| word.class == Class::Number && !is_fixed(*index))
    {
        let Some(number) = Numeral::read(&word.text).filter(|number| number.to_string() == word.text) else {
            continue;
        };
        let (one, units) = (10_i64.pow(number.decimals), number.units);
        let mut smaller = vec![one, units / 2];
        smaller.extend((units.abs() < 10).then(|| units - units.signum()));
        smaller.retain(|&other| {
            other != 0 && (other.abs() < units.abs() || (units <= 0 && other == one)) && units != one
        });
        texts.extend(smaller.into_iter().map(|units| {
            let mut line = line.clone();
            line.words[index].text = Numeral { units, ..number }.to_string();
            line.to_string()
        }));
    }
    texts
}
