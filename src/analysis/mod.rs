//! Finding what marks do not show: a program's other bugs, the gaps in a suite, and submissions that are alike.

pub mod audit;
mod guess;
pub mod hunt;
mod shrink;
pub mod similarity;

pub use shrink::shrink;
