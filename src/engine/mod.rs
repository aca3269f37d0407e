//! What a game is, and how a recorded script is replayed through one.
//!
//! Nothing here knows about files, processes, clocks, threads or any one game.

mod any_game;
pub(crate) mod arcade;
mod canvas;
mod chance;
mod dyn_script;
pub(crate) mod examine;
mod frame;
mod game;
pub(crate) mod generator;
pub(crate) mod lines;
pub(crate) mod mistake;
pub(crate) mod referee;
mod replay;
pub(crate) mod scripts;
mod source;

pub(crate) use any_game::AnyGame;
pub(crate) use canvas::{Canvas, Colour, Ink};
pub(crate) use chance::ChanceExt;
pub use chance::{Chance, Seeded};
pub(crate) use dyn_script::{DynScript, ReplayStep};
pub use frame::Frame;
pub use game::{Assignment, Caption, Game, Script};
pub use lines::Line;
pub use replay::{final_state, transcript};
pub(crate) use source::Place;
pub use source::{ScriptError, Source};
