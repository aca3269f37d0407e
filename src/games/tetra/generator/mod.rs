//! Making up Tetra scripts, and making them simpler.

mod builder;
mod draft;
mod piles;
mod scope;
mod shrink;
#[cfg(test)]
pub mod tests;

use crate::engine::scripts::GameGenerator;
pub use scope::is_full;

pub const GENERATOR: GameGenerator = GameGenerator {
    topics: scope::topics,
    generate: builder::generate,
    allows: scope::allows,
    simpler: shrink::simpler,
};
