//! The keys of `suite.yaml` and `case.yaml`, and how each value is read.

pub mod comparison;
pub mod dialogue;
pub mod generator;
pub mod json_schema;
pub mod keys;
pub mod late;
pub mod limits;
pub mod makefile_keys;
pub mod manual_items;
pub mod racket_keys;
pub mod source_keys;
pub mod steps;
pub mod test_keys;
pub mod values;
pub mod yaml;
