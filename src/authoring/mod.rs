//! Making and sharing suites: `init`, `import`, `bless`, `pack`, and playing a game to record a case.

pub mod bless;
mod hunt_output;
pub mod import;
mod new_case;
pub mod pack;
pub mod play;
mod staging;

pub use hunt_output::HuntOutputFolder;
pub use new_case::{CaseMetadata, NewCase};
