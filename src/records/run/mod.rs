//! A run in its folder of reports: open it, apply people's records to it, and save it.
//!
//! [`ClassRun`] is for programs that are about to be run, and [`StoredRun`] for results that are on disk. Neither
//! needs a terminal. Notes and warnings go to the caller's `Notices`, and `save` is handed the [`Reports`] to write.

mod class_run;
mod error;
pub mod feedback_folder;
mod marking;
mod options;
mod out_folder;
pub mod pictures;
mod prepared;
mod read;
mod recall;
mod shard;
mod stored_run;
mod timings;
mod write;

pub use class_run::{ClassRun, default_folder};
pub use error::RunError;
pub use marking::publish;
pub(super) use marking::remembered_records;
pub use options::{Forget, RecordOptions};
pub use out_folder::OutFolder;
pub use read::{read_baseline, read_results};
pub use shard::ShardNumber;
pub use stored_run::{StoredRun, finish_interrupted_save, has_new_marking};
#[cfg(any(test, fuzzing))]
pub use write::write_all;
pub use write::{INCOMPLETE, RESULTS_FILE, Reports};
