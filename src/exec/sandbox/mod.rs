//! What a program may see. The worker's `confine` module enforces it.

mod toolchains;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::browser::readable_for_browser;
use super::python_start::Forking;
use super::search::{find_in, user_path};

/// Every mode lets programs read these, where they exist.
const SYSTEM_FOLDERS: &[&str] =
    &["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32", "/etc", "/nix/store"];
/// Containers often keep a project here, inside a system folder.
const PROJECT_FOLDERS: &[&str] = &["/usr/src", "/usr/local/src"];

/// From strongest to weakest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Namespaces, Landlock and seccomp.
    Full,
    /// Landlock and seccomp, for where user namespaces are forbidden.
    Landlock,
    /// Limits only.
    Off,
}

crate::base::text::display_as_stored!(Mode);

/// What a run asks of the sandbox.
#[derive(Clone, Default)]
pub struct Needs {
    /// Programs that the suite names.
    pub tools: Vec<String>,
    /// Paths that it allows.
    pub allowed: Vec<PathBuf>,
    /// Paths that must stay unseen even if they lie inside a readable one.
    pub secret: Vec<PathBuf>,
    /// The largest `disk` limit.
    pub disk: u64,
    /// Whether root's programs run as `nobody` even in the mode `off`.
    pub drops_root: bool,
    /// Whether a browser is among the programs.
    pub runs_browser: bool,
    pub forking: Forking,
}

/// All that a worker needs to confine itself.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Policy {
    pub mode: Mode,
    pub(super) readable: Vec<Grant>,
    /// Real paths. Each lies inside a readable one.
    pub(super) hidden: Vec<PathBuf>,
    /// The `PATH` that programs get.
    pub path: String,
    /// What toolchains need to find their files.
    pub(super) env: Vec<String>,
    pub(super) disk: u64,
    pub(super) drops_root: bool,
    pub(super) runs_browser: bool,
    pub forking: Forking,
}

/// A path that programs may read and run from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Grant {
    /// As programs will name it, which may be through a link.
    pub name: PathBuf,
    pub real: PathBuf,
}

/// Where a program is, as far as a sandboxed one can tell.
pub enum ToolLocation {
    System,
    /// In a version manager's folder, or one that the suite allows.
    Allowed,
    /// The user has it at this path, which the sandbox hides.
    Outside(PathBuf),
    Missing,
}

impl Policy {
    pub fn new(mode: Mode, needs: &Needs) -> Self {
        let home = std::env::home_dir().unwrap_or_default();
        let found: Vec<PathBuf> = needs.tools.iter().filter_map(|tool| find_in(user_path(), tool)).collect();
        let toolchains = found.iter().flat_map(|program| toolchains::folders_of(program, &home));
        let names =
            SYSTEM_FOLDERS.iter().map(PathBuf::from).chain(toolchains).chain(needs.allowed.iter().cloned());
        let for_browser = if needs.runs_browser { readable_for_browser() } else { Vec::new() };
        let grants = names.chain(for_browser).filter_map(|name| Some((name.canonicalize().ok()?, name)));
        let mut readable: Vec<Grant> = grants
            .flat_map(|(real, name)| [Grant { name: real.clone(), real: real.clone() }, Grant { name, real }])
            .collect();
        readable.sort();
        readable.dedup();

        // Some system accounts have a folder of programs as their home.
        let mut program_folders = user_path().split(':').chain(SYSTEM_FOLDERS.iter().copied());
        let mut secret = needs.secret.clone();
        if !program_folders.any(|folder| home == Path::new(folder)) {
            secret.push(home);
        }
        secret.extend(PROJECT_FOLDERS.iter().map(PathBuf::from).chain([std::env::temp_dir()]));
        let mut hidden: Vec<PathBuf> = secret.iter().filter_map(|path| path.canonicalize().ok()).collect();
        hidden.retain(|path| readable.iter().any(|grant| path.starts_with(&grant.real)));
        hidden.sort();
        hidden.dedup();

        let mut policy = Self {
            mode,
            readable,
            hidden,
            path: String::new(),
            env: toolchains::environment(),
            disk: needs.disk,
            drops_root: needs.drops_root,
            runs_browser: needs.runs_browser,
            forking: needs.forking,
        };
        let folders: Vec<&str> = user_path()
            .split(':')
            .filter(|folder| mode == Mode::Off || policy.shows_some_of(Path::new(folder)))
            .collect();
        // An empty PATH would mean the current folder.
        policy.path = if folders.is_empty() { "/nonexistent".into() } else { folders.join(":") };
        policy
    }

    pub fn env(&self) -> &[String] {
        &self.env
    }

    /// Where the user's own program of this name, or at this absolute path, is.
    pub fn locate(&self, tool: &str) -> ToolLocation {
        let Some(path) = find_in(user_path(), tool) else { return ToolLocation::Missing };
        let real = path.canonicalize().unwrap_or_else(|_| path.clone());
        match [&path, &real].into_iter().find(|path| self.mode != Mode::Off && !self.shows(path)) {
            Some(outside) => ToolLocation::Outside(outside.clone()),
            None if SYSTEM_FOLDERS.iter().any(|folder| real.starts_with(folder)) => ToolLocation::System,
            None => ToolLocation::Allowed,
        }
    }

    /// Whether a sandboxed program finds any program of this name.
    pub fn offers(&self, tool: &str) -> bool {
        find_in(&self.path, tool)
            .and_then(|path| path.canonicalize().ok())
            .is_some_and(|real| self.mode == Mode::Off || self.shows(&real))
    }

    /// Whether this absolute path is there for the user, but not for a sandboxed program.
    pub fn hides(&self, path: &Path) -> bool {
        let is_provided = path.parent().is_none()
            || path == Path::new("/tmp")
            || path.starts_with("/dev")
            || path.starts_with("/proc");
        self.mode != Mode::Off && path.is_absolute() && !is_provided && !self.shows(path) && path.exists()
    }

    /// The nearest readable or hidden path above it decides, and hidden wins a tie.
    fn shows(&self, path: &Path) -> bool {
        let depth = |above: &PathBuf| path.starts_with(above).then(|| above.iter().count());
        self.readable.iter().filter_map(|grant| depth(&grant.name)).max()
            > self.hidden.iter().filter_map(depth).max()
    }

    fn shows_some_of(&self, folder: &Path) -> bool {
        self.shows(folder) || self.readable.iter().any(|grant| grant.name.parent() == Some(folder))
    }
}
