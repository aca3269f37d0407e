//! The one-word result of a case.

use serde::{Deserialize, Serialize};

/// A case gets the first of these that applies.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, schemars::JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    HarnessError,
    NeedsReview,
    MissingFile,
    BuildFailed,
    OutputLimit,
    MemoryLimit,
    Timeout,
    Crash,
    BadExit,
    WrongOutput,
    /// A rule about the code itself is broken.
    BrokenRule,
    Pass,
}

impl Verdict {
    /// Whether this says nothing about the student's work, so that no mark can be given.
    pub fn withholds_mark(self) -> bool {
        matches!(self, Self::HarnessError | Self::NeedsReview)
    }

    /// Whether the program never came to be started.
    pub fn precedes_every_case(self) -> bool {
        matches!(self, Self::MissingFile | Self::BuildFailed)
    }
}

crate::base::text::display_as_stored!(Verdict);
