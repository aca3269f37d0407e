//! Steps for a program that is no built-in game: which output answers which line of input.
//!
//! Step 0 is what a program prints before it first waits to read. Step `n` is what it prints between
//! taking line `n` and waiting again. One more step may answer the end of the input.

mod boundaries;
mod explain;
mod grid;
mod locate;
mod symptoms;
mod words;

pub use boundaries::{Steps, WhileAnswered};
pub use grid::BoardRule;
pub use locate::StepSearch;
pub(super) use symptoms::traits_of_lines;
