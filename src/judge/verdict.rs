//! The one-word result of a case.

use std::fmt;

/// A case gets the first of these that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    Pass,
}

impl Verdict {
    /// Whether this says nothing about the student's work, so that no mark can be given.
    pub fn withholds_mark(self) -> bool {
        matches!(self, Self::HarnessError | Self::NeedsReview)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(match self {
            Self::HarnessError => "harness-error",
            Self::NeedsReview => "needs-review",
            Self::MissingFile => "missing-file",
            Self::BuildFailed => "build-failed",
            Self::OutputLimit => "output-limit",
            Self::MemoryLimit => "memory-limit",
            Self::Timeout => "timeout",
            Self::Crash => "crash",
            Self::BadExit => "bad-exit",
            Self::WrongOutput => "wrong-output",
            Self::Pass => "pass",
        })
    }
}

impl serde::Serialize for Verdict {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
