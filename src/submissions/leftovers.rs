//! Folders that tools make, and that students pack by accident. They are known by name, so none is read.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use crate::base::file_set::MAX_FILES;
use crate::suite::Suite;

const CACHES: &[&str] = &[
    "__pycache__",
    ".mypy_cache",
    ".pytest_cache",
    ".ruff_cache",
    ".ipynb_checkpoints",
    ".tox",
    ".gradle",
    ".vs",
    ".stack-work",
    "CMakeFiles",
];
/// Each holds a folder for each installed package.
const PACKAGE_FOLDERS: &[&str] = &["site-packages", "node_modules"];
/// What Cargo and Maven put in `target`.
const IN_TARGET: &[&str] = &["debug", "release", "classes", "test-classes"];

#[derive(Default)]
pub struct Leftovers {
    /// The outermost folder or file of each thing that was left out.
    pub found: BTreeSet<PathBuf>,
    /// The installed packages among them, which the program may need.
    pub packages: BTreeSet<String>,
    /// Names that the suite asks for, or whose content it may need.
    kept: Vec<PathBuf>,
    /// The packages in `node_modules` that a web page loads.
    kept_packages: BTreeSet<String>,
    suite_builds: bool,
}

impl Leftovers {
    pub fn new(suite: &Suite, keeps_node_modules: bool) -> Self {
        let required = suite.files.iter().flat_map(|path| path.iter()).map(PathBuf::from);
        let kept = required.chain(keeps_node_modules.then(|| "node_modules".into())).collect();
        Self { kept, suite_builds: !suite.builds.is_empty(), ..Self::default() }
    }

    pub fn of_every_kind() -> Self {
        Self { suite_builds: true, ..Self::default() }
    }

    pub fn keeping_packages(self, kept_packages: BTreeSet<String>) -> Self {
        Self { kept_packages, ..self }
    }

    /// Whether a path is one of them or lies in one. If so, it is remembered.
    pub fn take(&mut self, path: &Path) -> bool {
        let parts: Vec<&OsStr> = path.iter().collect();
        let is_any = |part: &OsStr, names: &[&str]| names.iter().any(|name| part == *name);
        let holds_kept_package = |index: usize| {
            self.kept_packages
                .iter()
                .any(|kept| parts.get(index + 1).is_none_or(|package| *package == &**kept))
        };
        let is_leftover = |&index: &usize| {
            let part = parts[index];
            let is_built = (index > 0 && parts[index - 1] == "target" && is_any(part, IN_TARGET))
                || part.as_encoded_bytes().ends_with(b".dSYM")
                || part.as_encoded_bytes().starts_with(b"cmake-build-");
            (is_any(part, CACHES) || is_any(part, PACKAGE_FOLDERS) || (is_built && self.suite_builds))
                && !self.kept.iter().any(|kept| kept == part)
                && !(part == "node_modules" && holds_kept_package(index))
        };
        let Some(index) = (0..parts.len()).find(is_leftover) else { return false };
        if self.found.len() + self.packages.len() < MAX_FILES {
            self.found.insert(parts[..=index].iter().collect());
            let package = parts.get(index + 1).filter(|_| is_any(parts[index], PACKAGE_FOLDERS));
            self.packages.extend(package.map(|name| name.to_string_lossy().trim_end_matches(".py").into()));
        }
        true
    }

    /// Learns the names in a folder of packages that is on disk, and was passed over whole.
    pub fn list_packages_below(&mut self, root: &Path) {
        let is_packages = |path: &&PathBuf| PACKAGE_FOLDERS.iter().any(|name| path.ends_with(name));
        let folders = self.found.iter().filter(is_packages).map(|path| root.join(path));
        let entries =
            folders.filter(|path| !path.is_symlink()).flat_map(|path| path.read_dir()).flatten().flatten();
        let names =
            entries.map(|entry| entry.file_name().to_string_lossy().trim_end_matches(".py").to_owned());
        self.packages.extend(names.take(MAX_FILES).collect::<Vec<_>>());
    }
}
