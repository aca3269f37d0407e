//! What one submission's source rules work out once, and share.

use std::sync::OnceLock;

use super::build::shared::Shared;
use super::error::NotRun;
use super::examination::Examination;
use super::make_log::MakeLog;
use crate::source::Program;
use crate::suite::MakeCommand;

#[derive(Default)]
pub struct SourceState {
    pub program: OnceLock<Program>,
    pub makefile_logs: Shared<MakeCommand, MakeLog>,
    pub examination: OnceLock<Result<Examination, NotRun>>,
}
