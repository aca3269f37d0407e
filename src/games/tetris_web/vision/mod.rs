//! From pixels to cells. Nothing here knows the rules of the game, or which colours a page uses.

mod blobs;
mod ground;
mod lattice;
mod reader;
mod reading;
mod view;

pub use blobs::{Blob, Mask};
pub use ground::Ground;
pub use lattice::Lattice;
pub use reader::{Reader, Style};
pub use reading::Reading;
pub use view::{Area, CONTRAST, View, distance};
