//! One program that holds many mutants behind a switch, so that it is built once.
//!
//! The smallest statement around a mutant is its *host*. The host is copied once for each of its mutants, and the
//! variable `PLAYMARK_MUTANT` chooses a copy when the program runs. With 0, the program is the original, and ends by
//! writing [`REPORT`] and a count for each *site* to standard error. Sites are hosts and the outcomes of conditions.
//! Each site and each turn of a loop uses one unit of `PLAYMARK_FUEL`, so a mutant that never ends is stopped at once,
//! and at the same place on every machine.

mod hosts;
mod probes;
mod writer;

use std::ops::Range;

use super::mutation::Mutant;
use super::{Language, SourceFile};
use hosts::host_of;
use probes::Insertion;
pub use probes::OUTCOMES;

pub const MUTANT_VARIABLE: &str = "PLAYMARK_MUTANT";
pub const FUEL_VARIABLE: &str = "PLAYMARK_FUEL";
/// After this come pairs of a site and its count. Site 0 counts all fuel that was used.
pub const REPORT: &str = "\nplaymark-sites:";
/// The programs' tables have room for this many.
pub const MOST_SITES: usize = 1 << 15;

/// The name and text of a file that must be built with the program, or lie beside it. C and C++ need none.
pub fn runtime(language: Language) -> Option<(&'static str, &'static str)> {
    match language {
        Language::C | Language::Cpp | Language::JavaScript | Language::Racket => None,
        Language::Java => Some(("playmark/Probe.java", include_str!("Probe.java"))),
        Language::Python => Some(("playmark_probe.py", include_str!("playmark_probe.py"))),
    }
}

/// Where one file's switches and probes go.
pub struct Schema<'a> {
    file: &'a SourceFile,
    /// Outer ones come first. A host's site is its index, plus `first_site`.
    hosts: Vec<Range<usize>>,
    /// Their sites follow those of the hosts.
    conditions: Vec<Range<usize>>,
    insertions: Vec<Insertion>,
    first_site: usize,
    /// The first site that is free for another file.
    pub next_site: usize,
}

/// A file with mutants in it.
pub struct Rendered {
    pub text: String,
    /// The number of each mutant, with the lines of its copy, counting from 1.
    pub copies: Vec<(usize, Range<usize>)>,
}

impl<'a> Schema<'a> {
    /// `first_site` is at least 1.
    pub fn new(file: &'a SourceFile, mutants: &[Mutant], first_site: usize) -> Self {
        let mut hosts: Vec<_> = mutants.iter().filter_map(|mutant| host_of(file, &mutant.range)).collect();
        hosts.sort_by_key(|host| (host.start, std::cmp::Reverse(host.end)));
        hosts.dedup();
        let (insertions, conditions) = probes::insertions(file, first_site + hosts.len());
        let next_site = first_site + hosts.len() + OUTCOMES * conditions.len();
        Self { file, hosts, conditions, insertions, first_site, next_site }
    }

    /// The outcomes of the conditions on the mutant's line. Runs that differ in these are the likeliest to show it.
    pub fn sites_beside(&self, mutant: &Mutant) -> Vec<usize> {
        let line = self.file.line_around(mutant.range.start);
        let first_sites = (self.first_site + self.hosts.len()..).step_by(OUTCOMES);
        let beside = self.conditions.iter().zip(first_sites).filter(|(place, _)| line.contains(&place.start));
        beside.flat_map(|(_, first)| first..first + OUTCOMES).collect()
    }

    /// The site that a run must reach for this mutant to matter. `None` if the mutant cannot be switched, as in a
    /// `#define`. It then needs a build of its own.
    pub fn site_of(&self, mutant: &Mutant) -> Option<usize> {
        let host = host_of(self.file, &mutant.range)?;
        Some(self.first_site + self.hosts.iter().position(|other| *other == host)?)
    }
}
