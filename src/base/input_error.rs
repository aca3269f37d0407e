//! Something wrong with a file or path that the user gave.

use std::fmt;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use super::text::escape_control;

/// Why a value cannot be used, in words for the user. The caller knows where the value was, and makes this
/// an [`InputError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InvalidValue(pub String);

impl From<String> for InvalidValue {
    fn from(cause: String) -> Self {
        Self(cause)
    }
}

impl From<&str> for InvalidValue {
    fn from(cause: &str) -> Self {
        Self(cause.into())
    }
}

impl From<InvalidValue> for String {
    fn from(error: InvalidValue) -> Self {
        error.0
    }
}

/// Prints as `FILE:LINE: CAUSE`, which editors can jump to.
#[derive(Clone, Debug, thiserror::Error)]
pub struct InputError {
    pub path: PathBuf,
    pub line: Option<usize>,
    pub cause: String,
}

impl InputError {
    pub fn new(path: &Path, cause: impl Into<String>) -> Self {
        Self::at(path, None, cause)
    }

    pub fn at(path: &Path, line: Option<usize>, cause: impl Into<String>) -> Self {
        Self { path: path.into(), line, cause: cause.into() }
    }

    pub fn unreadable(path: &Path, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::new(path, "there is no such file or folder"),
            _ => Self::new(path, format!("cannot read it: {error}")),
        }
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        write!(out, "{}{line}: {}", display_path(&self.path), escape_control(&self.cause))
    }
}

/// A path as it is safe to print.
pub fn display_path(path: &Path) -> String {
    escape_control(path.as_os_str().as_bytes())
}

/// An absolute path as the user would type it: from the current folder, if it lies below.
pub fn from_here(path: &Path) -> PathBuf {
    match std::env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok()) {
        Some(below) if below == Path::new("") => ".".into(),
        Some(below) => below.into(),
        None => path.into(),
    }
}
