//! What a game is, and how a recorded script is replayed through one.
//!
//! Nothing here knows about files, processes, clocks, threads or any one game.

mod chance;
mod frame;
mod game;
mod recording;
mod replay;
mod script;

pub use chance::{Chance, Seeded};
pub use frame::Frame;
pub use game::{Assignment, Caption, Game};
pub(crate) use recording::{AnyGame, Recording, Scene};
pub use replay::transcript;
pub use script::{Options, Script, ScriptError};
