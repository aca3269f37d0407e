//! One file for each command.

pub mod audit;
pub mod autograde;
pub mod bless;
pub mod check;
pub mod completions;
pub mod doctor;
pub mod grade;
pub mod hunt;
pub mod import;
pub mod init;
pub mod mark;
pub mod pack;
mod pack_feedback;
pub mod play;
mod play_reference;
pub mod replay;
pub mod report;
pub mod schema;
pub mod similar;
mod watch;
