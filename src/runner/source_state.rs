//! What one submission's source rules work out once, and share.

use std::sync::OnceLock;

use crate::source::Program;

#[derive(Default)]
pub struct SourceState {
    pub program: OnceLock<Program>,
}
