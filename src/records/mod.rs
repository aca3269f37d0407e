//! What people record beside a run: teams, marks by hand, times, extensions, adjustments and the gradebook.
//! [`run`] opens a folder of reports, applies those records to its results, and saves it.

mod adjustments;
mod gradebook;
mod manual;
pub mod marking;
mod reader;
mod repairs;
pub mod run;
mod saved;
mod sheet_choice;
mod sheets;
pub mod similarity_folder;
pub mod sources;
mod student_index;
pub mod table;
mod teams;
mod times;

pub use repairs::Repairs;
pub use saved::{InputKind, SavedInputs, split_sheet_name};
pub use teams::Teams;
