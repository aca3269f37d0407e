//! Groups of unit tests: their source, the tests that `bless` recorded, and keeping hidden ones apart.

pub mod group;
pub mod outline;
pub mod pattern;
pub mod record;
mod split;
