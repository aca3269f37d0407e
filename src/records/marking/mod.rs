//! Marking by hand: the markers' files, what they add up to for each submission, and one marker's session.
//!
//! Every change is an [`Entry`] that is added to its marker's own file. A [`History`] is all the files together.
//! An [`Assessment`] is worked out from that and the sheets, afresh each time, so nothing is ever overwritten.

mod adjusting;
mod apply;
mod assessment;
mod division;
mod entry;
mod feedback;
mod files;
mod history;
mod name;
mod progress;
mod request;
mod roster;
mod rubric;
mod saving;
mod session;
mod work;

pub use adjusting::{AdjustmentState, Given};
pub use assessment::{Author, HoldKind, LineState};
pub use division::Sample;
pub use entry::{Change, Choice, Comment, Entry};
pub use feedback::is_on_rubric_line;
pub use files::FOLDER;
pub use history::History;
pub use name::MarkerName;
pub use progress::{Spread, Stage, StudentView};
pub use rubric::{Item, is_manual};
pub use session::{SaveError, Session};
pub use work::{Work, version};
