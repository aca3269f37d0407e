//! Version managers, whose programs live outside the system folders.
//!
//! When a suite names a program that one of them provides, its folders are made
//! readable, so that marks come from the version that the user would get.

use std::env;
use std::path::{Path, PathBuf};

/// These choose a toolchain or say where it is, and are passed on if set.
const VARIABLES: &[&str] = &["PYENV_VERSION", "RBENV_VERSION", "RUSTUP_TOOLCHAIN"];

/// The folders that this program needs, if a known manager provides it.
pub fn folders_of(program: &Path, home: &Path) -> Vec<PathBuf> {
    let Some((folder, prefix)) = program.parent().and_then(|folder| Some((folder, folder.parent()?))) else {
        return Vec::new();
    };
    let mut folders = Vec::new();
    if folder.join("rustup").is_file() {
        // Not the folder above, which holds cargo's credentials.
        folders.extend([folder.into(), rustup_home()]);
    } else if let Some(root) =
        program.ancestors().find(|root| root.join("shims").is_dir() && root.join("versions").is_dir())
    {
        // pyenv and rbenv.
        folders.push(root.into());
    } else if ["conda-meta", "pyvenv.cfg"].iter().any(|mark| prefix.join(mark).exists()) {
        // A virtual environment may share its folder with a project, so only its own parts are taken.
        let parts = ["bin", "lib", "lib64", "libexec", "include", "share", "etc", "pyvenv.cfg"]
            .map(|part| prefix.join(part));
        folders.extend(if prefix.join("conda-meta").exists() && prefix != home {
            vec![prefix.into()]
        } else {
            parts.into()
        });
    }
    // A virtual environment's python is a link into another installation.
    if let Some(real) = program.canonicalize().ok().filter(|real| real != program && !folders.is_empty()) {
        folders.extend(folders_of(&real, home));
    }
    folders.retain(|folder: &PathBuf| !home.starts_with(folder));
    folders
}

fn rustup_home() -> PathBuf {
    env::var_os("RUSTUP_HOME")
        .map_or_else(|| env::home_dir().unwrap_or_default().join(".rustup"), PathBuf::from)
}

pub fn environment() -> Vec<String> {
    let chosen = VARIABLES.iter().filter_map(|name| Some(format!("{name}={}", env::var(name).ok()?)));
    // rustup looks under HOME, which is not the user's in a run.
    let rustup = Some(rustup_home()).filter(|home| home.is_dir());
    chosen.chain(rustup.map(|home| format!("RUSTUP_HOME={}", home.display()))).collect()
}
