//! Changing a program's arguments, in the ways in which the examples' differ from each other.

use super::pen::Pen;
use super::simpler::with_smaller_numbers;
use super::vocabulary::{Place, Role, Sighting};
use super::words::Line;
use crate::engine::{Chance, Source};

fn is_flag(argument: &str) -> bool {
    argument.starts_with('-') && argument.parse::<f64>().is_err()
}

/// An argument after a flag is taken to be its value.
fn place(arguments: &[String], index: usize) -> Place {
    match index.checked_sub(1).map(|before| &arguments[before]).filter(|before| is_flag(before)) {
        Some(flag) => format!("argument after {flag}").into(),
        None => format!("argument {index}").into(),
    }
}

pub fn sightings(source: &Source) -> Vec<Sighting> {
    let arguments = source.args.as_deref().unwrap_or_default();
    let sighting = |(index, argument): (usize, &String)| Sighting {
        place: place(arguments, index),
        line: Line::read(argument),
        role: Role::Arguments,
    };
    arguments.iter().enumerate().filter(|(_, argument)| !is_flag(argument)).map(sighting).collect()
}

/// Whether so many arguments are no fewer than some example has.
fn may_have(examples: &[Source], length: usize) -> bool {
    examples.iter().any(|example| example.args.as_ref().map_or(0, Vec::len) <= length)
}

fn names_a_file(argument: &str) -> bool {
    argument.contains('/')
        || argument.rsplit_once('.').is_some_and(|(_, end)| end.starts_with(char::is_alphabetic))
}

pub fn change(pen: &mut Pen, examples: &[Source], source: &mut Source) {
    let Some(arguments) = &mut source.args else { return };
    for _ in 0..pen.chance.pick(3 * arguments.len().min(4) + 2) {
        let index = pen.chance.pick(arguments.len());
        let other = pen.choose(examples).and_then(|example| example.args.as_deref()).unwrap_or_default();
        let from = pen.chance.pick(other.len());
        let are_of_many_lengths = other.len() != arguments.len();
        match (pen.chance.pick(8), other.get(from)) {
            (0 | 1, Some(flag)) if is_flag(flag) && !arguments.contains(flag) => {
                let value = other.get(from + 1).filter(|value| !is_flag(value) && !names_a_file(value));
                let at =
                    other[..from].iter().take_while(|before| !is_flag(before)).count().min(arguments.len());
                arguments.splice(at..at, [flag].into_iter().chain(value).cloned());
            }
            (2, _) if !arguments.is_empty() && may_have(examples, arguments.len() - 1) => {
                _ = arguments.remove(index)
            }
            (3, _) if are_of_many_lengths => arguments.extend(arguments.last().cloned()),
            _ if arguments
                .get(index)
                .is_none_or(|own| is_flag(own) || names_a_file(own) || source.files.contains_key(own)) => {}
            _ => {
                let place = (0..=index)
                    .rev()
                    .map(|index| place(arguments, index))
                    .find(|place| pen.vocabulary.places.contains_key(place));
                let text = place.map(|place| pen.line(&place, None).to_string());
                if let Some(text) = text.filter(|text| !names_a_file(text)) {
                    arguments[index] = text;
                }
            }
        }
    }
}

pub fn simpler(examples: &[Source], source: &Source) -> Vec<Source> {
    let arguments = source.args.as_deref().unwrap_or_default();
    let mut lists = Vec::new();
    for (index, argument) in arguments.iter().enumerate().filter(|(_, argument)| !names_a_file(argument)) {
        let lengths = if is_flag(argument) { 1..=2 } else { 1..=1 };
        for length in lengths.filter(|length| {
            index + length <= arguments.len() && may_have(examples, arguments.len() - length)
        }) {
            lists.push([&arguments[..index], &arguments[index + length..]].concat());
        }
        for smaller in with_smaller_numbers(argument, |_| is_flag(argument)) {
            lists.push([&arguments[..index], &[smaller], &arguments[index + 1..]].concat());
        }
    }
    lists.into_iter().map(|list| Source { args: Some(list), ..source.clone() }).collect()
}
