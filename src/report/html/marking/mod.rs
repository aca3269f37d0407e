//! The marking page. All its markup is made here; the script places it, and sends the marker's changes.

mod adjustments;
mod context;
mod mask;
mod overview;
mod reading;
mod rubric;
mod shell;
mod view;

pub use overview::overview;
pub use shell::{ASSETS, identity, shell};
pub use view::{Wanted, view};
