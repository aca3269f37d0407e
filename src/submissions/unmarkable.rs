//! Why a submission needs a person before it can be marked.

use crate::base::file_set::ReadError;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Unmarkable {
    /// It cannot be read, or is past a limit.
    #[error("{0}")]
    Refused(String),
    /// It may well hold the work, but not where the suite looks.
    #[error("{0}")]
    Unclear(String),
}

impl From<ReadError> for Unmarkable {
    fn from(error: ReadError) -> Self {
        Self::Refused(error.to_string())
    }
}
