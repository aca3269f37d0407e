//! Looking for scripts that a program fails, shrinking them, and telling its bugs apart.
//!
//! This is the strategy alone. It reaches the program through [`Target`], and takes results in
//! the order in which it asked for them, so the number of jobs makes no difference.

mod adaptive_limits;
mod labelling;
mod search;
mod signature;
mod suppressions;
mod triage;

use std::sync::Arc;

pub use search::hunt;
pub use suppressions::Suppressions;

use crate::engine::Source;
use crate::engine::generator::Topic;
use crate::engine::mistake::Mistake;
use crate::judge::{Failure, Judgement};
use crate::marks::results::{Diagnosis, ResourceUsage};
use crate::suite::Case;

/// What a hunt sets out to do.
pub struct HuntPlan {
    /// In the handout's order.
    pub topics: Vec<Topic>,
    pub seed: u64,
    /// How many scripts to make up. Shrinking comes on top.
    pub scripts: usize,
}

/// A script to try, and what a referee is to judge in it.
#[derive(Clone)]
pub struct Probe {
    pub rule: String,
    pub source: Source,
}

pub struct Run {
    pub case: Arc<Case>,
    pub judgement: Judgement,
    pub measured: ResourceUsage,
}

/// Why a hunt cannot go on.
pub enum HuntError {
    Interrupted,
    /// The program cannot be run at all, or the machine failed.
    NotRun(Box<Failure>),
}

/// The program that is hunted in.
pub trait Target {
    /// One result for each probe, in order. It is `None` if the suite has no room for the script.
    fn run(&mut self, probes: &[Probe], suppressions: &Suppressions) -> Result<Vec<Option<Run>>, HuntError>;
    /// The known mistakes that these runs point to, and that further scripts confirm.
    fn diagnose(&mut self, runs: &[&Run], suppressions: &Suppressions) -> Result<Vec<Diagnosis>, HuntError>;
    /// So many more of the plan's scripts are done.
    fn advance(&mut self, scripts: usize);
}

/// One bug, with the simplest script that shows it.
pub struct Finding {
    pub topic: String,
    pub case: Arc<Case>,
    pub failure: Failure,
    /// The known mistake that it is.
    pub mistake: Option<&'static Mistake>,
    /// An earlier step that changes nothing on the board, but without which all goes well.
    pub quiet_step: Option<usize>,
    /// Whether the failing step is one of a referee's own, and not the script's.
    pub was_steered: bool,
    /// Whether later scripts were judged as if this had been fixed.
    pub was_overlooked: bool,
    /// False if shrinking was given up because each try ran into a limit.
    pub is_minimal: bool,
    /// The topics in which nearly every script fails like this, and which were then left out.
    pub dropped_topics: Vec<String>,
    /// It is no known mistake, and lies in a topic that nearly always fails.
    pub may_be_unwritten: bool,
}

pub struct HuntResult {
    /// Bugs in what is written come first.
    pub findings: Vec<Finding>,
    /// Fewer than were planned if no topic was left, or the program kept running into limits.
    pub scripts: usize,
}
