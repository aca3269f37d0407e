//! Small pieces that every part uses. None of them knows anything about marking.

pub mod atomic_write;
pub mod file_set;
pub mod grouping;
pub mod input_error;
pub mod notices;
pub mod run_outcome;
pub mod text;
pub mod transaction;
