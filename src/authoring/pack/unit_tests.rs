//! Putting a suite's groups of unit tests into a copy of it.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

use indexmap::IndexMap;

use crate::base::file_set::FileSet;
use crate::marks::Points;
use crate::suite::{Case, Suite, TestGroup, TestRecord, UnitTest, YamlTree};

/// One test of each group among `cases`, by the group's name.
pub fn groups_among<'a>(cases: impl Iterator<Item = &'a Case>) -> IndexMap<&'a str, &'a UnitTest> {
    cases.filter_map(Case::unit_test).map(|test| (&*test.group.name, test)).collect()
}

/// Writes a group's whole source and record.
pub fn write_for_staff(group: &TestGroup, to: &Path) -> io::Result<()> {
    write_source(group, &group.files, to)?;
    fs::copy(&group.record_path, to.join(TestRecord::file_name(&group.name))).map(drop)
}

/// Writes the source and the record of the visible set that `test` is in.
pub fn write_for_students(test: &UnitTest, to: &Path) -> io::Result<()> {
    write_source(&test.group, &test.set.files, to)?;
    fs::write(to.join(TestRecord::file_name(&test.group.name)), test.set.record.text()?)
}

fn write_source(group: &TestGroup, files: &FileSet, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for (path, data) in &files.by_path {
        let target = to.join(group.path_in_suite(path));
        fs::create_dir_all(target.parent().unwrap_or(to))?;
        fs::write(&target, &data.bytes)?;
        fs::set_permissions(
            &target,
            fs::Permissions::from_mode(if data.executable { 0o755 } else { 0o644 }),
        )?;
    }
    Ok(())
}

/// Whether the source has changed since `bless`. It may then hold a test that was meant to be hidden.
pub fn is_stale(group: &TestGroup) -> bool {
    !group.hidden.is_empty()
        && TestRecord::read(&group.record_path).is_ok_and(|record| group.differs_from(&record))
}

/// The suite's files that students must not get as they are.
pub fn secret_files(suite: &Suite) -> Vec<PathBuf> {
    let visible = groups_among(suite.cases.iter().filter(|case| !case.hidden));
    let mut secrets = Vec::new();
    for (name, UnitTest { group, .. }) in groups_among(suite.cases.iter().filter(|case| case.hidden)) {
        let seen =
            |path: &Path| visible.get(name).and_then(|test| test.set.files.get(path)).map(|data| &data.bytes);
        let changed = group.files.by_path.iter().filter(|(path, data)| seen(path) != Some(&data.bytes));
        secrets.extend(changed.map(|(path, _)| suite.root.join(group.path_in_suite(path))));
    }
    secrets
}

/// Edits `tests` for students. Its patterns could name hidden tests, so each weight is given by a whole name.
pub fn withhold(suite: &Suite, groups: &mut IndexMap<String, YamlTree>) {
    let visible = groups_among(suite.cases.iter().filter(|case| !case.hidden));
    groups.retain(|name, _| visible.contains_key(&**name));
    for (name, keys) in groups.iter_mut().filter_map(|(name, keys)| Some((name, keys.map_at(&[])?))) {
        let (Some(test), Some(whole)) = (visible.get(&**name), suite.scheme.group(name)) else { continue };
        if test.group.hidden.is_empty() {
            continue;
        }
        keys.retain(|key, _| !["hidden", "weights", "withheld"].contains(&key.as_str()));
        let weights: Vec<_> =
            test.set.record.tests.iter().map(|name| (name, test.group.weight(name))).collect();
        let withheld = &whole.weight - &weights.iter().map(|(_, weight)| weight).sum();
        if weights.iter().any(|(_, weight)| *weight != Points::whole(1)) {
            let weights =
                weights.iter().map(|(name, weight)| ((*name).clone(), YamlTree::word(weight.in_full())));
            keys.insert("weights".into(), YamlTree::Map(weights.collect()));
        }
        keys.insert("withheld".into(), YamlTree::word(withheld.in_full()));
    }
}
