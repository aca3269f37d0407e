//! What a run is judged by: what its case asks, and what other runs have shown.

use super::{Compare, ExitRule, Failure, MemoryError};
use crate::base::run_outcome::Limits;
use crate::engine::DynScript;

/// What one case asks of a program.
#[derive(Clone, Copy)]
pub struct Expectation<'a> {
    pub input: &'a [u8],
    pub output: &'a [u8],
    pub compare: &'a Compare,
    pub exit: ExitRule,
    pub limits: Limits,
    /// How the program is started, where that differs from case to case.
    pub invocation: Option<&'a str>,
    /// The replay whose transcript `output` is, if it is one.
    pub script: Option<&'a dyn DynScript>,
}

/// What running other programs, or a failed program again, has shown.
#[derive(Default)]
pub struct Findings {
    /// The outcome holds output that the first run had not flushed.
    pub recovered_output: bool,
    pub memory_error: Option<MemoryError>,
    /// What it printed when it was run again with [`Expectation::question`].
    pub answer: Option<Vec<u8>>,
    pub stdout: Stdout,
    /// What is wrong with its standard error or its files.
    pub wrong_elsewhere: Option<Failure>,
    /// Where its standard output goes wrong, if the case has steps and is no built-in game's.
    pub wrong_step: Option<StepFailure>,
}

/// The first step that a program answers wrongly.
pub struct StepFailure {
    pub step: usize,
    /// If the program `stops` and ended badly, its headline only names the step.
    pub failure: Failure,
    /// Whether the output is right as far as it goes, and stops in this step.
    pub stops: bool,
}

/// What a checker, or a comparison after a filter, has made of standard output.
#[derive(Default)]
pub enum Stdout {
    /// The case has neither.
    #[default]
    ToCompare,
    Accepted,
    Rejected(Failure),
    /// The program ended badly, so there was no need to ask.
    Unjudged,
}
