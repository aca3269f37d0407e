//! Finding settings of macros that between them compile every branch of a file.
//!
//! Two macros are defined together only where some branch needs both. So `#ifdef LIGHT` and `#ifdef DARK` are
//! never seen at once, unless one lies inside the other.

use std::collections::{HashSet, VecDeque};

use super::pass::{Branch, Missed, PreprocessError, Sources, pass};
use super::writer::Output;
use crate::source::language::Language;

const MOST_PASSES: usize = 400;

pub struct Variant {
    /// Such as `DARK=1`. The plain variant has none.
    pub defines: Vec<String>,
    /// The file itself, and each file that it includes.
    pub outputs: Vec<Output>,
}

struct Trial {
    defines: Vec<String>,
    /// The branch that they may lead into, and how many `#error` lines were met without them.
    aim: Option<(Branch, usize)>,
}

/// `given` are the definitions that the build may make, such as `DARK` or `SIZE=3`.
pub fn variants<'a>(
    sources: &Sources<'a>,
    path: &'a str,
    language: Language,
    given: &[String],
) -> Result<Vec<Variant>, PreprocessError> {
    // A name that the build defines as another name may stand for any function.
    let renames =
        |define: &&String| define.split_once('=').is_some_and(|(_, to)| to.starts_with(char::is_alphabetic));
    let settings =
        [Vec::new()].into_iter().chain(given.iter().filter(renames).map(|define| vec![define.clone()]));
    let mut queue: VecDeque<Trial> = settings.map(|defines| Trial { defines, aim: None }).collect();
    let (mut taken, mut proposed) = (HashSet::new(), HashSet::new());
    let (mut found, mut passes) = (Vec::new(), 0);
    while let Some(Trial { defines, aim }) = queue.pop_front() {
        if aim.as_ref().is_some_and(|(branch, _)| taken.contains(branch)) {
            continue;
        }
        passes += 1;
        if passes > MOST_PASSES {
            return Err(PreprocessError::TooManyVariants);
        }
        let line = |define: &String| format!("#define {}\n", define.replacen('=', " ", 1));
        let result = pass(sources, path, language, &defines.iter().map(line).collect::<String>())?;
        let is_new = result.taken.iter().any(|branch| !taken.contains(branch));
        // No build has a setting that leads to an `#error`.
        if aim.is_some_and(|(_, errors)| !is_new || result.errors > errors) {
            continue;
        }
        for missed in &result.missed {
            for added in proposals(missed, given) {
                if proposed.insert((missed.branch.clone(), added.clone())) {
                    let aim = Some((missed.branch.clone(), result.errors));
                    queue.push_back(Trial { defines: [&defines[..], &added].concat(), aim });
                }
            }
        }
        taken.extend(result.taken);
        found.push(Variant { defines, outputs: result.outputs });
    }
    Ok(found)
}

/// Sets of definitions that might lead into a branch, the simplest first.
fn proposals(missed: &Missed, given: &[String]) -> Vec<Vec<String>> {
    // The rest describe other compilers and systems, whose code is never built here.
    let can_be_set = |name: &&String| {
        !(name.starts_with('_') || ["WIN32", "WIN64", "true", "false"].contains(&name.as_str()))
            || *name == "__STDC_VERSION__"
            || given.iter().any(|define| define.split('=').next() == Some(name))
    };
    let names: indexmap::IndexSet<&String> = missed.names.iter().filter(can_be_set).collect();
    let near = missed.numbers.iter().flat_map(|&number| [number, number.saturating_add(1)]);
    let values: indexmap::IndexSet<i64> = [1].into_iter().chain(near).chain([0]).collect();
    let mut sets = Vec::new();
    for value in values {
        let defines: Vec<String> = names.iter().map(|name| format!("{name}={value}")).collect();
        sets.extend(defines.iter().map(|define| vec![define.clone()]));
        if defines.len() > 1 {
            sets.extend(defines.windows(2).map(<[_]>::to_vec));
            sets.push(defines);
        }
    }
    sets
}
