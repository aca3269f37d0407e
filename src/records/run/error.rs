//! Why a run could not be opened, applied or saved.

use std::io;
use std::path::{Path, PathBuf};

use crate::base::input_error::{InputError, InvalidValue, display_path};

#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error(transparent)]
    Input(#[from] InputError),
    /// The options do not fit each other, the suite, or what the folder remembers.
    #[error(transparent)]
    Options(#[from] InvalidValue),
    /// Nothing was changed. The option `replace` goes ahead all the same, as it does for the next.
    #[error("{0}, or give --replace to drop what is there")]
    WouldDropMarks(InputError),
    #[error("nothing was changed; give --add to keep the earlier {0} too, or --replace to drop them")]
    WouldDropRecords(&'static str),
    /// The machine's fault, and not the user's.
    #[error("{}: cannot write reports there: {error}", display_path(folder))]
    CannotWrite { folder: PathBuf, error: io::Error },
}

impl RunError {
    pub fn options(cause: impl Into<InvalidValue>) -> Self {
        Self::Options(cause.into())
    }

    pub fn cannot_write(folder: &Path) -> impl FnOnce(io::Error) -> Self {
        move |error| Self::CannotWrite { folder: folder.into(), error }
    }
}
