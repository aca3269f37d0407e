//! A copy of a suite that holds only what running it needs, and never its reference.
//!
//! Files are chosen one by one and not left out one by one, so that a stray note or solution stays behind.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use indexmap::IndexMap;
use walkdir::WalkDir;

use super::unit_tests;
use crate::authoring::{CaseMetadata, NewCase};
use crate::base::file_set::stays_inside;
use crate::base::input_error::{InputError, InvalidValue, display_path};
use crate::base::text::{abbreviate_list, quoted};
use crate::marks::Points;
use crate::suite::shell::names_file;
use crate::suite::{
    CASE_FILE, Case, CaseKind, EXIT_FILE, EXPECTED_FILE, FILES_FOLDER, INPUT_FILE, LoadPurpose,
    RecordedSteps, SECRET_FILE, STDERR_FILE, STEPS_FILE, SUITE_FILE, Suite, YamlFile, YamlTree,
    copy_staff_files, select, to_yaml,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    /// They get no hidden case and no secret seed.
    Students,
    Staff,
}

pub struct SuiteCopy<'a> {
    pub suite: &'a Suite,
    pub audience: Audience,
    /// What the reference has shown of the steps of the cases. A copy has no reference to learn them from.
    pub steps: &'a RecordedSteps,
}

impl SuiteCopy<'_> {
    pub fn cases(&self) -> impl Iterator<Item = &Case> {
        self.suite.cases.iter().filter(|case| self.audience == Audience::Staff || !case.hidden)
    }

    /// Makes the copy in the folder `to`, and reads it back to see that it marks as the suite does.
    pub fn write(&self, to: &Path) -> Result<(), InputError> {
        let (root, yaml) = (&self.suite.root, self.suite.root.join(SUITE_FILE));
        if self.cases().all(|case| !case.covers.is_empty()) {
            let cause = "every case is hidden, so students would have nothing to run";
            return Err(InputError::new(&yaml, cause));
        }
        let cannot = |error: io::Error| InputError::new(root, format!("cannot copy it: {error}"));
        let mut keys = YamlFile::read(&yaml)?.tree()?;
        let mut parts: BTreeSet<PathBuf> = tools_named_in(&keys).collect();
        let libraries = keys.map_at(&["libraries"]).into_iter().flat_map(|map| map.values());
        parts.extend(libraries.filter_map(|file| file.text_at(&[])).map(PathBuf::from));
        let checks = self.cases().filter(|case| case.is_check());
        let supplies = checks.filter_map(|check| keys.text_at(&["checks", &check.id, "supply"]));
        parts.extend(supplies.map(PathBuf::from));
        for case in self.cases().filter(|case| !case.is_check() && case.unit_test().is_none()) {
            match (case.source(), self.suite.game()) {
                (Some(_), _) if case.is_generated() && self.audience == Audience::Staff => {}
                (Some(source), Some(game)) if case.is_generated() => {
                    let about = CaseMetadata { rule: Some(case.rule()), description: None };
                    NewCase::reserve(&to.join(&*case.id))?.save(game, source, about).map_err(cannot)?;
                }
                // The copy has no reference to make it again.
                (None, _) if case.is_generated() => {
                    NewCase::reserve(&to.join(&*case.id))?
                        .save_answered(self.suite, case, None)
                        .map_err(cannot)?;
                }
                _ => {
                    let own = case.folder.join(CASE_FILE);
                    if own.exists() {
                        parts.extend(tools_named_in(&YamlFile::read(&own)?.tree()?));
                    }
                    let known = [INPUT_FILE, EXPECTED_FILE, CASE_FILE, STDERR_FILE, EXIT_FILE, FILES_FOLDER];
                    let given =
                        case.run.files.by_path.keys().chain(&case.run.files.folders).map(PathBuf::as_path);
                    let names = known.map(Path::new).into_iter().chain(given);
                    let names = names.filter(|name| case.folder.join(name).exists());
                    parts.extend(names.map(|name| Path::new(&*case.id).join(name)));
                }
            }
        }
        if self.audience == Audience::Staff && self.suite.game().is_some() && root.join(SECRET_FILE).exists()
        {
            parts.insert(SECRET_FILE.into());
        }
        self.refuse_secrets(&keys, &parts).map_err(|cause| InputError::new(&yaml, cause))?;
        for part in parts {
            self.may_copy(&part).map_err(|cause| {
                InputError::new(&yaml, format!("{} {cause}", quoted(display_path(&part))))
            })?;
            copy_staff_files(&root.join(&part), &to.join(&part)).map_err(cannot)?;
        }
        self.write_unit_tests(to).map_err(|cause| InputError::new(&yaml, cause))?;
        self.edit(&mut keys);
        fs::create_dir_all(to)
            .and_then(|()| fs::write(to.join(SUITE_FILE), to_yaml(&keys)?))
            .map_err(cannot)?;
        if !self.steps.is_empty() {
            let write = || fs::write(to.join(STEPS_FILE), serde_json::to_string(self.steps)? + "\n");
            write().map_err(cannot)?;
        }
        self.verify(to)
    }

    fn write_unit_tests(&self, to: &Path) -> Result<(), InvalidValue> {
        for (name, test) in unit_tests::groups_among(self.cases()) {
            if let Some((source, _)) = &test.group.source {
                self.may_copy(source).map_err(|cause| format!("{} {cause}", quoted(display_path(source))))?;
            }
            let written = match self.audience {
                Audience::Staff => unit_tests::write_for_staff(&test.group, to),
                Audience::Students if unit_tests::is_stale(&test.group) => {
                    let name = quoted(name);
                    return Err(format!("the tests of {name} have changed, and a new one may be secret; run `playmark bless` first").into());
                }
                Audience::Students => unit_tests::write_for_students(test, to),
            };
            written.map_err(|error| format!("cannot copy the tests of {}: {error}", quoted(name)))?;
        }
        Ok(())
    }

    fn may_copy(&self, part: &Path) -> Result<(), &'static str> {
        if !stays_inside(part) {
            return Err("lies outside the suite; move it in, or link to it from inside");
        }
        let (Some(reference), Audience::Students) = (self.suite.reference(), self.audience) else {
            return Ok(());
        };
        let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.into());
        let reference = real(reference);
        let mut entries = WalkDir::new(self.suite.root.join(part)).follow_links(true).into_iter().flatten();
        if entries.any(|entry| real(entry.path()).starts_with(&reference)) {
            return Err("holds the reference or a link into it, and students must not get that");
        }
        Ok(())
    }

    /// Fails if copying `parts` would give students a hidden check's own files, or a hidden case's input or output.
    fn refuse_secrets(&self, keys: &YamlTree, parts: &BTreeSet<PathBuf>) -> Result<(), InvalidValue> {
        if self.audience == Audience::Staff {
            return Ok(());
        }
        let root = &self.suite.root;
        let mut secrets: Vec<PathBuf> =
            unit_tests::secret_files(self.suite).iter().flat_map(|path| path.canonicalize()).collect();
        for case in self.suite.cases.iter().filter(|case| case.hidden && !case.is_generated()) {
            let paths = match keys.text_at(&["checks", &case.id, "supply"]) {
                Some(supply) => vec![root.join(supply)],
                None if case.is_check() || case.unit_test().is_some() => Vec::new(),
                // A link may lead to a file that was never meant to be secret.
                None => [INPUT_FILE, EXPECTED_FILE, CASE_FILE]
                    .iter()
                    .map(|name| case.folder.join(name))
                    .filter(|path| !path.is_symlink())
                    .collect(),
            };
            secrets.extend(paths.iter().flat_map(|path| path.canonicalize()));
        }
        let is_secret = |path: &Path| {
            path.canonicalize()
                .is_ok_and(|real| real.is_file() && secrets.iter().any(|secret| real.starts_with(secret)))
        };
        let entries =
            parts.iter().flat_map(|part| WalkDir::new(root.join(part)).follow_links(true)).flatten();
        let exposed = entries.map(walkdir::DirEntry::into_path).filter(|path| is_secret(path));
        let exposed: BTreeSet<String> =
            exposed.map(|path| quoted(display_path(path.strip_prefix(root).unwrap_or(&path)))).collect();
        if exposed.is_empty() {
            return Ok(());
        }
        Err(format!(
            "students would get {}, which a hidden check or case uses as its own; give each hidden check a `supply` folder that nothing visible shares",
            abbreviate_list(&Vec::from_iter(exposed), 20)
        ).into())
    }

    /// The supplied files that only the commands of what is left out name. They may be tests that were meant to be secret.
    pub fn exposed(&self) -> impl Iterator<Item = &PathBuf> {
        self.suite.supplied.files.by_path.keys().filter(|file| {
            // A module is named without its extension, and a folder of tests without its files.
            let stem = file.with_extension("");
            let names = || file.ancestors().chain([&*stem]).filter(|name| *name != Path::new(""));
            let is_in = |line: &String| names().any(|name| names_file(line, name));
            let is_for = |case: &Case| case.run.command.iter().any(is_in);
            self.suite.cases.iter().any(is_for)
                && !self.cases().any(is_for)
                && !self.suite.builds.iter().any(is_in)
        })
    }

    fn edit(&self, keys: &mut YamlTree) {
        let Some(top) = keys.map_at(&[]) else { return };
        top.shift_remove("reference");
        let had_generator = top.shift_remove("generator").is_some();
        if self.audience == Audience::Staff {
            let groups = keys.map_at(&["groups"]).filter(|_| had_generator).into_iter().flatten();
            groups
                .filter_map(|(_, group)| group.map_at(&[]))
                .for_each(|group| _ = group.shift_remove("generate"));
            return;
        }
        top.retain(|key, _| !["scale", "late", "overrule"].contains(&key.as_str()));
        top.insert("visible_only".into(), YamlTree::TRUE);
        let is_seen = |group: &str| self.cases().any(|case| case.group() == group);
        if let Some(checks) = keys.map_at(&["checks"]) {
            checks.retain(|name, _| is_seen(name));
        }
        if let Some(source) = keys.map_at(&["source"]) {
            source.retain(|name, _| is_seen(name));
            let caps = source.values_mut().filter_map(|group| group.map_at(&["caps"]));
            caps.for_each(|caps| caps.retain(|name, _| is_seen(name)));
        }
        if let Some(tests) = keys.map_at(&["tests"]) {
            unit_tests::withhold(self.suite, tests);
        }
        let Some(groups) = keys.map_at(&["groups"]) else { return };
        groups.retain(|name, _| is_seen(name) || self.suite.scheme.unclean_end.as_ref() == Some(name));
        for (name, group) in groups.iter_mut().filter_map(|(name, group)| Some((name, group.map_at(&[])?))) {
            group.retain(|key, _| !["generate", "hidden", "withheld"].contains(&key.as_str()));
            if is_seen(name) {
                self.withhold(name, group);
            }
        }
    }

    /// Writes down the weight of a group's hidden cases, so that each visible one is worth what it was.
    fn withhold(&self, name: &str, keys: &mut IndexMap<String, YamlTree>) {
        let Some(group) = self.suite.scheme.group(name) else { return };
        let seen = || self.cases().filter(|case| case.group() == name);
        let mut kept: Points =
            seen().filter(|case| case.worth.parts.is_empty()).map(|case| &case.worth.weight).sum();
        let mut listed = keys.get_mut("behaviours").and_then(|behaviours| behaviours.map_at(&[]));
        for behaviour in &group.behaviours {
            let parts =
                seen().flat_map(|case| case.worth.parts.iter().map(move |part| (&case.worth.points, part)));
            let (points, parts): (Vec<_>, Vec<_>) =
                parts.filter(|(_, part)| part.behaviour == behaviour.name).unzip();
            let (points, weight): (Points, Points) =
                (points.into_iter().sum(), parts.iter().map(|part| &part.weight).sum());
            let is_ending =
                self.suite.scheme.ending_behaviour(group).is_some_and(|own| own.name == behaviour.name);
            let Some(listed) = &mut listed else { break };
            if points.is_zero() && !is_ending {
                listed.shift_remove(&behaviour.name);
                continue;
            }
            kept = &kept + &behaviour.share;
            let withheld = &(&points * &behaviour.share.share_of(&weight)) - &points;
            let own_keys = listed.get_mut(&behaviour.name).and_then(|keys| keys.map_at(&[]));
            if let Some(own_keys) = own_keys.filter(|_| !withheld.is_zero()) {
                own_keys.insert("withheld".into(), YamlTree::word(withheld.in_full()));
            }
        }
        let withheld = &group.weight - &kept;
        if !withheld.is_zero() {
            keys.insert("withheld".into(), YamlTree::word(withheld.in_full()));
        }
    }

    fn verify(&self, to: &Path) -> Result<(), InputError> {
        let fault = |cause: String| {
            InputError::new(&self.suite.root, format!("a copy would not mark as this suite does: {cause}"))
        };
        let copy =
            select(&[to.into()], None).and_then(|mut found| found.remove(0).load(LoadPurpose::Marking, &[]));
        let copy =
            copy.map_err(|error| fault(error.to_string()))?.ok_or_else(|| fault("it has no case".into()))?;
        let (own, copied) = (self.suite.rules(), copy.rules());
        let differs = |case: &&Case| {
            let twin = copy.cases.iter().find(|twin| twin.id == case.id);
            // In a student's copy, the count of leaks and the source rules know of the visible cases only.
            let stands_alone = case.covers.is_empty() && !matches!(case.kind, CaseKind::Source(_));
            twin.is_none_or(|twin| stands_alone && twin.fingerprint() != case.fingerprint())
                || own.worth(&case.id) != copied.worth(&case.id)
        };
        match self.cases().find(differs) {
            Some(case) => Err(fault(format!("{} differs", display_path(Path::new(&*case.id))))),
            None if copy.cases.len() > self.cases().count() => Err(fault("it has more cases".into())),
            None => Ok(()),
        }
    }
}

/// Staff's files that a suite or a case needs in order to run.
fn tools_named_in(keys: &YamlTree) -> impl Iterator<Item = PathBuf> {
    let places: [&[&str]; 6] = [
        &["supply"],
        &["starter"],
        &["interactor"],
        &["interactor", "source"],
        &["compare", "checker"],
        &["compare", "checker", "source"],
    ];
    places.into_iter().filter_map(|place| keys.text_at(place).map(PathBuf::from))
}
