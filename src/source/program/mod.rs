//! A submission's code, parsed once for all the rules.

mod code;
mod load;
mod page;
mod staff;

pub use code::{Code, Gap, Program};
pub use load::{ProgramFiles, language_of};
