//! Parsing code with tree-sitter, and planting mistakes in it. Nothing here knows files or marks.

mod language;
pub mod mutation;
mod parse;
pub mod schemata;
mod syntax;

pub use language::Language;
pub use parse::SourceFile;
