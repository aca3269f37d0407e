//! Looking for scripts that a program fails, shrinking them, and telling its bugs apart.
//!
//! There are two searches. [`hunt`] is for one program and a game, and steers by the game's topics and
//! known mistakes. An [`InputStream`] is made from any oracle before a program is looked at, so any
//! number of programs can share it.
//!
//! This is the strategy alone. It reaches programs through [`Target`] and [`Program`], and takes results in
//! the order in which it asked for them, so the number of jobs makes no difference.

mod adaptive_limits;
mod class;
mod differences;
mod inputs;
mod labelling;
mod programs;
mod search;
mod signature;
mod suppressions;
mod symptom;
mod triage;

use std::sync::Arc;

pub use class::{Class, ClassFinding, ClassResult, Standing};
pub use differences::Wanted;
pub use inputs::{Discards, Input, InputStream, Origin};
pub use programs::{Answered, Answers, Discard, DiscardReason, Mismatch, Program, Typist};
pub use search::hunt;
pub use suppressions::Suppressions;

use crate::base::file_set::Digest;
use crate::engine::generator::Topic;
use crate::engine::mistake::Mistake;
use crate::engine::{Seeded, Source};
use crate::judge::{Failure, Judgement, Verdict};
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

impl HuntPlan {
    /// The draws for one purpose of the script with this number.
    fn chance(&self, purpose: &str, number: usize) -> Seeded {
        Seeded::new(Digest::default().add(format!("{} {purpose} {number}", self.seed)).number())
    }
}

/// A script to try, and what a referee is to judge in it.
#[derive(Clone)]
pub struct Probe {
    pub rule: String,
    pub source: Source,
}

impl Probe {
    /// For a suite that has no referee.
    pub fn of(source: &Source) -> Self {
        Self { rule: Topic::whole_program().name, source: source.clone() }
    }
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
    /// The suite's reference or generator is at fault.
    NoInputs(Box<Failure>),
}

impl HuntError {
    pub fn no_inputs(why: &str) -> Self {
        Self::NoInputs(Failure::new(Verdict::NeedsReview, why).into())
    }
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
    pub source: Source,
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

impl Finding {
    /// One of which nothing more is known.
    fn new(topic: String, source: Source, case: Arc<Case>, failure: Failure) -> Self {
        Self {
            topic,
            source,
            case,
            failure,
            mistake: None,
            quiet_step: None,
            was_steered: false,
            was_overlooked: false,
            is_minimal: true,
            dropped_topics: Vec::new(),
            may_be_unwritten: false,
        }
    }
}

pub struct HuntResult {
    /// Bugs in what is written come first.
    pub findings: Vec<Finding>,
    /// Fewer than were planned if no topic was left, or the program kept running into limits.
    pub scripts: usize,
}
