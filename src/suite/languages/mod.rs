//! What playmark knows of programming languages and of shell lines.

pub mod chance;
pub mod java;
pub mod recipe;
pub mod shell;
pub mod table;
