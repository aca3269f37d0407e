//! What a suite and its cases are, once they have been read and checked.

pub mod answer;
pub mod blessed;
pub mod case;
pub mod case_kind;
pub mod checker;
pub mod defaults;
pub mod expected;
pub mod fingerprint;
pub mod game;
pub mod oracle;
pub mod reference;
pub mod source_rule;
pub mod staff_files;
pub mod steps;
pub mod tools;
