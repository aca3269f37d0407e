//! Auditing a suite that has a reference: which planted mistakes get full marks, and which inputs would show them.
//!
//! This is the strategy alone. It reaches programs through [`Programs`]. Each step takes its results in the order in
//! which it asked for them, so the number of jobs makes no difference.

mod boundaries;
mod destination;
mod new_cases;
mod planting;
mod pool;
mod search;
mod slips;

use std::sync::Arc;
use std::time::Duration;

pub use destination::Destination;
pub use planting::{Planted, ReferenceCode};
pub use search::search;

use crate::analysis::hunt::{HuntError, Input};
use crate::engine::Source;
use crate::engine::generator::Scope;
use crate::suite::Case;

/// What one run of the reference did.
#[derive(Clone, Default)]
pub struct Trace {
    /// Each site that it reached, in order, and how often. Empty if the reference has no probes.
    pub sites: Vec<(usize, u64)>,
    /// How many probes it passed in all.
    pub work: u64,
    /// A measurement, which may only be used to set generous limits.
    pub time: Duration,
}

impl Trace {
    pub fn count(&self, site: usize) -> u64 {
        self.sites.binary_search_by_key(&site, |&(site, _)| site).map_or(0, |index| self.sites[index].1)
    }

    /// Each site with roughly how often it was reached: exactly up to 4 times, and then by powers of two.
    pub fn features(&self) -> impl Iterator<Item = u64> {
        let roughly = |count: u64| if count <= 4 { count } else { u64::from(count.min(256).ilog2()) + 3 };
        self.sites.iter().map(move |&(site, count)| (site as u64) << 4 | roughly(count))
    }

    /// Whether this run can make any difference to `suspect`.
    pub fn concerns(&self, suspect: &Suspect) -> bool {
        suspect.site.is_none_or(|site| self.count(site) > 0)
    }
}

/// An input, with what the reference did when it answered it.
#[derive(Clone)]
pub struct Traced {
    pub input: Input,
    pub trace: Arc<Trace>,
}

/// A program that ought to lose marks.
#[derive(Clone)]
pub struct Suspect {
    pub program: ProgramId,
    /// The site that a run must reach for the program to differ from the reference.
    pub site: Option<usize>,
    /// The outcomes of the conditions on its line.
    pub sites_beside: Vec<usize>,
    /// How many inputs it is tried on.
    pub tries: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ProgramId {
    /// An index into [`ReferenceCode::planted`].
    Mutant(usize),
    /// An index into staff's wrong programs.
    Wrong(usize),
}

pub trait Programs: Sync {
    /// A quick run of the reference. `None` if it fails.
    fn trace(&self, scope: &Scope, source: &Source) -> Result<Option<Traced>, HuntError>;
    /// What the reference did with an input of the stream.
    fn trace_of(&self, source: &Source) -> Arc<Trace>;
    fn fails(&self, program: ProgramId, case: &Case, trace: &Trace) -> Result<bool, HuntError>;
}

/// A part of the work, for a display of progress.
#[derive(Clone, Copy)]
pub enum Stage {
    Building,
    Marking,
    Exploring,
    Hunting,
    Nudging,
    Shrinking,
}

pub trait StageProgress: Sync {
    fn begin(&self, stage: Stage, steps: usize);
    fn advance(&self, steps: usize);
}

/// What became of a program that gets full marks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Survival {
    /// Some input shows its mistake, so the suite has a gap.
    Missed,
    /// The new case with this index shows it.
    CaughtBy(usize),
    /// No input that was tried tells it from the reference.
    Indistinguishable,
}

pub struct ReferenceAudit {
    pub code: ReferenceCode,
    /// How many mutants lose marks, and how many do not compile.
    pub caught: usize,
    pub unbuilt: usize,
    pub findings: SearchResult,
}

#[derive(Default)]
pub struct SearchResult {
    pub survivors: Vec<(ProgramId, Survival)>,
    /// Empty unless they were asked for. One that catches no survivor is a tour of much of the reference.
    pub new_cases: Vec<Traced>,
    /// How many inputs were made up.
    pub inputs: usize,
}
