//! Finding programs by name.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use rustix::fs::{Access, access};

/// The `PATH` that programs get: the user's own, less its relative entries,
/// which would let a submission stand in for a tool.
pub fn search_path() -> &'static str {
    static PATH: LazyLock<String> = LazyLock::new(|| {
        let path = std::env::var_os("PATH").unwrap_or_else(|| "/usr/local/bin:/usr/bin:/bin".into());
        let path = path.to_string_lossy();
        let absolute: Vec<&str> = path.split(':').filter(|folder| folder.starts_with('/')).collect();
        // An empty PATH means the current folder.
        if absolute.is_empty() { "/nonexistent".into() } else { absolute.join(":") }
    });
    &PATH
}

/// Where the program with this bare name or absolute path is.
pub fn find_program(name: &str) -> Option<PathBuf> {
    search_path()
        .split(':')
        .map(|folder| Path::new(folder).join(name))
        .find(|path| path.is_file() && access(path, Access::EXEC_OK).is_ok())
}
