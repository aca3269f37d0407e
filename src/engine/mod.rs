//! What a game is, and how a recorded script is replayed through one.
//!
//! Nothing here knows about files, processes, clocks, threads or any one game.

mod any_game;
pub(crate) mod arcade;
mod canvas;
mod chance;
pub(crate) mod examine;
mod frame;
mod game;
pub(crate) mod lines;
pub(crate) mod mistake;
mod recording;
pub(crate) mod referee;
mod replay;
mod script;
pub(crate) mod scripts;
mod source;

pub(crate) use any_game::AnyGame;
pub(crate) use canvas::{Canvas, Colour, Ink};
pub use chance::{Chance, Seeded};
pub use frame::Frame;
pub use game::{Assignment, Caption, Game};
pub use lines::Line;
pub(crate) use recording::{DynScript, ReplayStep};
pub use replay::{final_state, transcript};
pub use script::Script;
pub(crate) use source::Place;
pub use source::{ScriptError, Source};
