//! Running one program under limits. It knows nothing of expected output or marks.
//!
//! Each job has an [`Executor`], which owns a small worker process. The worker
//! confines itself once, and then for each run
//! lays out a fresh folder, starts the program, watches its limits and ends all
//! of its descendants. The program's input and output go straight between it and
//! a [`Session`] in the harness.

#![allow(unsafe_code)]

pub mod browser;
mod bundle;
mod clock;
mod error;
mod executor;
pub mod frameworks;
mod interrupt;
mod launch;
mod python_start;
pub mod racket;
mod relay;
mod sandbox;
mod search;
mod session;
mod shortcuts;
mod streams;
mod wire;
pub mod worker;
mod worker_handle;

pub use bundle::{Bundle, Packed};
pub use clock::{Clock, ClockPinning, InterpreterPinning};
pub use error::ExecError;
pub use executor::Executor;
pub use interrupt::{listen_for_interrupts, survive_file_size_limit};
pub use launch::{Finished, Launch, SandboxInfo, Usage};
pub use python_start::Forking;
pub use relay::{Relayed, relay};
pub use sandbox::{Mode, Needs, Policy, ToolLocation};
pub use search::find_program;
pub use session::{AwaitedInput, Session};
pub use shortcuts::{LostBlock, Shortcuts, lost_blocks};
pub use streams::StdioMode;
