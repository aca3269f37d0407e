//! Finding programs by name.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use rustix::fs::{Access, access};

/// The user's `PATH`, less its relative entries, which would let a submission stand in for a tool.
pub(super) fn user_path() -> &'static str {
    static PATH: LazyLock<String> = LazyLock::new(|| {
        let path = std::env::var_os("PATH").unwrap_or_else(|| "/usr/local/bin:/usr/bin:/bin".into());
        let mut folders: indexmap::IndexSet<String> =
            path.to_string_lossy().split(':').map(String::from).collect();
        folders.retain(|folder| folder.starts_with('/'));
        if folders.is_empty() { "/nonexistent".into() } else { Vec::from_iter(folders).join(":") }
    });
    &PATH
}

/// Where the program with this bare name or absolute path is, for the user.
pub fn find_program(name: &str) -> Option<PathBuf> {
    find_in(user_path(), name)
}

pub(super) fn find_in(path: &str, name: &str) -> Option<PathBuf> {
    path.split(':')
        .map(|folder| Path::new(folder).join(name))
        .find(|path| path.is_file() && access(path, Access::EXEC_OK).is_ok())
}
