//! One driver for each kind of case.

pub mod check;
pub mod racket;
pub mod terminal;
pub mod transcript;
