//! Parsing code with tree-sitter, holding it to rules, and planting mistakes in it. Nothing here knows files or marks.

pub mod design;
pub mod evidence;
mod finding;
pub mod fingerprint;
mod highlight;
mod language;
pub mod mutation;
mod names;
mod parse;
mod paths;
mod preprocess;
mod program;
pub mod rules;
pub mod schemata;
mod syntax;
mod unit;
mod wxme;

pub use finding::{Finding, FindingKind, MOST_FINDINGS, without_repeats};
pub use highlight::{Token, highlight};
pub use language::Language;
pub use parse::SourceFile;
pub use program::{Code, Program, ProgramFiles, language_of};
pub use wxme::racket_text;
