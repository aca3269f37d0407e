//! Inputs with one mistyped line, or cut short, for the code that turns such inputs away.
//!
//! Guessed inputs keep close to the examples, since most handouts promise valid input. So a slip is used only where
//! the reference shows that it expects one, and only for a mistake that no other input shows.

use std::cmp::Reverse;

use indexmap::IndexMap;
use rayon::prelude::*;

use super::{Programs, Traced};
use crate::analysis::hunt::HuntError;
use crate::engine::Source;

/// How many kinds of line are mistyped, at most.
const MOST_KINDS: usize = 24;
const REFUSALS: [&str; 16] = [
    "bad ",
    "invalid",
    "unknown",
    "error",
    "illegal",
    "unrecogni",
    "not ",
    "no such",
    "nothing",
    "again",
    "enter a ",
    "usage",
    "must ",
    "cannot",
    "sorry",
    "please",
];

pub struct Slip {
    pub traced: Traced,
    /// Whether the reference complains more than it does without the slip.
    pub is_refused: bool,
}

/// Each kind of line is mistyped in each way, in the shortest input that has it.
pub fn slips(inputs: &[Traced], programs: &dyn Programs) -> Result<Vec<Slip>, HuntError> {
    let mut shortest_first: Vec<&Traced> = inputs.iter().collect();
    shortest_first.sort_by_key(|one| one.input.source.script.len());
    let mut kinds = IndexMap::<_, (usize, &Traced, usize)>::new();
    for &parent in &shortest_first {
        for (index, line) in parent.input.source.script.lines().enumerate() {
            let kind = (line.split_whitespace().next(), line.split_whitespace().count());
            kinds.entry(kind).or_insert((0, parent, index)).0 += 1;
        }
    }
    let mut places: Vec<_> = kinds.into_values().collect();
    places.sort_by_key(|&(uses, ..)| Reverse(uses));
    // Counted lines of a set-up are rare beside commands, and each has checks of its own.
    let set_up =
        shortest_first.first().into_iter().flat_map(|&parent| (0..8).map(move |index| (0, parent, index)));
    let places = places.into_iter().take(MOST_KINDS).chain(set_up);
    let all = places.flat_map(|(_, parent, index)| {
        mistyped(&parent.input.source, index).into_iter().map(move |source| (parent, source))
    });
    let traced = all.collect::<Vec<_>>().into_par_iter().map(|(parent, source)| {
        let traced = programs.trace(&parent.input.scope, &source)?;
        Ok(traced.map(|traced| Slip { is_refused: refusals(&traced) > refusals(parent), traced }))
    });
    traced.filter_map(Result::transpose).collect()
}

fn refusals(traced: &Traced) -> usize {
    let printed = String::from_utf8_lossy(traced.input.case.expectation().output).to_lowercase();
    REFUSALS.iter().map(|words| printed.matches(words).count()).sum()
}

/// `source` with the line at `index` mistyped in each way, and then ending before it.
fn mistyped(source: &Source, index: usize) -> Vec<Source> {
    let lines: Vec<&str> = source.script.lines().collect();
    let Some(&line) = lines.get(index) else { return Vec::new() };
    let (first, rest) = line.split_at(line.find(' ').unwrap_or(line.len()));
    let start = line.rsplit_once(' ').map_or(String::new(), |(start, _)| format!("{start} "));
    let mut others = vec![
        format!("{line} 2"),
        format!("{line} x"),
        format!("{line}x"),
        format!("{line}0"),
        format!(" {line} "),
        format!("{first} {rest}"),
        format!("{first}{}", rest.replacen(' ', "-", 1)),
        format!("z{rest}"),
        format!("{start}0"),
        format!("{start}x"),
        format!("{line} {}", line.rsplit(' ').next().unwrap_or_default()),
        start.trim_end().into(),
        line.to_uppercase(),
    ];
    others.sort();
    others.dedup();
    let text = |parts: &[&[&str]]| parts.concat().iter().flat_map(|line| [line, "\n"]).collect::<String>();
    let changed = others.iter().filter(|other| *other != line);
    let changed = changed.map(|other| Source {
        script: text(&[&lines[..index], &[other], &lines[index + 1..]]),
        ..source.clone()
    });
    let command_starts = source.command_starts.iter().copied().filter(|&start| start < index).collect();
    changed.chain([Source { script: text(&[&lines[..index]]), command_starts, ..source.clone() }]).collect()
}
