//! Groups of flags that several commands share.

mod cache;
mod game;
mod gate;
mod records;
mod run;
mod selection;
mod topics;

pub use cache::CacheArgs;
pub use game::GameArgs;
pub use gate::GateArgs;
pub use records::RecordArgs;
pub use run::{RunArgs, Runners, mark_with_progress};
pub use selection::SelectionArgs;
pub use topics::TopicArgs;
