//! `sources/`: the text of each submission as it was marked, so that a folder of reports is enough to mark from.

mod place;
mod recover;
pub mod store;
mod text;

pub use place::Place;
pub use recover::recover;
pub use text::{SourceText, Sources};
