//! The preprocessor of C and C++, for one submission's own files.
//!
//! It differs from a compiler's in what rules need. Each file keeps its own lines. System headers are not read, so
//! `assert` stays `assert`. And it finds the settings under which each branch of an `#if` is compiled, whatever a
//! makefile calls them.

mod condition;
mod macros;
mod pass;
mod tokens;
mod variants;
mod writer;

pub use condition::constant_truth;
pub use pass::Sources;
pub use tokens::{Line, Token, lines, tokens};
pub use variants::{Variant, variants};
pub use writer::{Include, Output};
