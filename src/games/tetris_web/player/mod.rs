//! Playing a page whose board has been found. After every key it looks to see what really happened.

mod landing;
mod state;
mod steering;

pub use landing::{Descent, Landing};
pub use state::{Player, Turning};
pub use steering::Response;
