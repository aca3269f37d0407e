//! Guessing new inputs from a suite's own, when it has no generator.
//!
//! Each text that the program reads is taken to be a set-up, some commands and an ending. The examples
//! show the set-up's counted lists and the values of each word. Watching the reference shows which lines
//! belong to one command, and which commands the examples lack. What it prints shows which inputs are
//! worth going on from.

mod arguments;
mod constants;
mod discover;
mod exploring;
mod find_layout;
mod guesser;
mod layout;
mod model;
mod novelty;
mod pen;
mod player;
mod prompts;
mod script;
mod setup;
mod simpler;
#[cfg(test)]
mod tests;
mod vocabulary;
mod words;

pub use constants::Constants;
pub use guesser::Guesser;
pub use words::{Echoes, is_message};
