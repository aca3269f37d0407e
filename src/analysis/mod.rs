//! Finding what a suite misses: hunting for a program's bugs, shrinking them, and auditing the cases.

pub mod audit;
mod guess;
pub mod hunt;
mod shrink;

pub use shrink::shrink;
