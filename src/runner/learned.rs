//! What is worked out from a suite's reference once, for all submissions.

use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;

use super::build::BuildOutput;
use super::build::shared::Shared;
use super::error::NotRun;
use crate::judge::Steps;
use crate::submissions::Submission;

#[derive(Default)]
pub struct Learned {
    pub reference: OnceLock<Result<Submission, NotRun>>,
    pub context: OnceLock<String>,
    /// By variant.
    pub builds: Shared<usize, BuildOutput>,
    /// By the case's fingerprint.
    pub steps: Shared<String, Option<Steps>>,
    /// Whether the machine once kept steps from being learned.
    pub has_gaps: AtomicBool,
}
