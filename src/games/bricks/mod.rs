//! What Tetris and Tetra have in common: a grid of settled bricks, its text, and its picture.
//!
//! Their pieces, turns, landings and scores differ, so each game has its own.

mod grid;
pub mod text;
pub mod well;

pub use grid::{Cell, DEBRIS, Grid};
