//! The small suite in which a hunt saves its finds. Nothing that is there already is changed.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::new_case::{CaseMetadata, NewCase};
use crate::base::atomic_write::AtomicWrite;
use crate::base::file_set::stays_inside;
use crate::base::input_error::{InputError, display_path, from_here};
use crate::engine::Source;
use crate::suite::{
    Case, EXPECTED_FILE, INPUT_FILE, SUITE_FILE, Suite, copy_staff_files, digest_of, read_keys, suite_above,
};

/// The keys that say how a program is built, run and judged. The rest are about marks, and may be secret.
const SETTINGS: &[&str] = &[
    "format",
    "game",
    "options",
    "files",
    "requires",
    "allow",
    "build",
    "build_limits",
    "sanitize",
    "clock",
    "random",
    "run",
    "args",
    "env",
    "limits",
    "input",
    "compare",
    "exit",
    "judge",
    "supply",
];
const HEADING: &str =
    "# Scripts that `playmark hunt` found, with the settings of the suite that it was given.\n";

pub struct HuntOutputFolder<'a> {
    suite: &'a Suite,
    path: &'a Path,
    settings: String,
    /// The settings name supplied files and a checker by these paths from `suite.yaml`.
    staff_files: Vec<String>,
    /// It has a `suite.yaml` already, with other settings.
    pub differs: bool,
}

impl<'a> HuntOutputFolder<'a> {
    /// Finds out before a hunt whether its finds can go here. It writes nothing.
    pub fn inspect(suite: &'a Suite, path: &'a Path) -> Result<Self, InputError> {
        let refuse =
            |cause: String| Err(InputError::new(path, format!("{cause}; name another folder with --out")));
        let settings = HEADING.to_owned() + &suite.yaml().only(SETTINGS)?;
        let (_, own) = read_keys(&suite.root)?;
        let checker = own.compare.and_then(|comparison| comparison.checker?.source);
        let staff_files = own.supply.into_iter().chain(checker).collect();
        let whole = std::path::absolute(path).map_err(|error| InputError::unreadable(path, &error))?;
        let nearest = whole.ancestors().find_map(|place| place.canonicalize().ok()).unwrap_or_default();
        let is_there = path.exists();
        if !nearest.is_dir() {
            return refuse("this must be a folder, but a file is in the way".into());
        }
        if is_there && suite.root.canonicalize().is_ok_and(|root| root.starts_with(&nearest)) {
            return refuse("this contains the suite being tested".into());
        }
        let Some(root) = suite_above(&nearest) else {
            return Ok(Self { suite, path, settings, staff_files, differs: false });
        };
        if !is_there || root != nearest {
            return refuse(format!("this lies inside {}, which is a suite", display_path(&from_here(root))));
        }
        let (yaml, keys) = read_keys(path)?;
        if keys.game.map(|game| game.0.0.name) != suite.game().map(|game| game.name) {
            return refuse("this is a suite for another game or program".into());
        }
        if keys.groups.is_some() {
            return refuse("this suite has `groups`, so adding cases would change its marks".into());
        }
        let differs = HEADING.to_owned() + &yaml.only(SETTINGS)? != settings;
        Ok(Self { suite, path, settings, staff_files, differs })
    }

    /// Staff's files that the saved settings will name by a path that may not lead there from this folder.
    pub fn unreachable_files(&self) -> impl Iterator<Item = &str> {
        let is_unreachable = |name: &&str| !stays_inside(name) && Path::new(name).is_relative();
        let is_new = !self.path.join(SUITE_FILE).exists();
        self.staff_files.iter().map(String::as_str).filter(move |name| is_new && is_unreachable(name))
    }

    /// Returns the case's folder. It is named after the script, so a script that is found again is saved once.
    pub fn save(&self, topic: &str, source: &Source, case: &Case) -> io::Result<PathBuf> {
        fs::create_dir_all(self.path)?;
        if !self.path.join(SUITE_FILE).exists() {
            for name in self.staff_files.iter().filter(|name| stays_inside(name)) {
                copy_staff_files(&self.suite.root.join(name), &self.path.join(name))?;
            }
            let settings = self.settings.as_bytes();
            AtomicWrite::prepare(&self.path.join(SUITE_FILE), |file| file.write_all(settings))?.commit()?;
        }
        let name = format!("{topic}/{}", &digest_of(source).hex()[..6]);
        let (mut folder, mut number) = (self.path.join(&name), 1);
        while folder.symlink_metadata().is_ok() {
            let holds = |name: &str, text: &[u8]| fs::read(folder.join(name)).is_ok_and(|own| own == text);
            // The reference may have been mended since an earlier hunt.
            let is_current = self.suite.game().is_some() || holds(EXPECTED_FILE, case.expectation().output);
            if holds(INPUT_FILE, source.script.as_bytes()) && is_current {
                return Ok(folder);
            }
            number += 1;
            folder = self.path.join(format!("{name}-{number}"));
        }
        let new_case = NewCase::reserve(&folder).map_err(|error| io::Error::other(error.to_string()))?;
        match self.suite.game() {
            Some(game) => new_case.save(game, source, CaseMetadata::default())?,
            None => new_case.save_answered(self.suite, case, self.suite.base_of(source))?,
        }
        Ok(folder)
    }
}
