//! `tests`: groups of unit tests. Each test that `bless` has recorded is a case.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use crate::base::file_set::{Digest, FileSet, has_exact_extension};
use crate::base::input_error::{InputError, InvalidValue};
use crate::base::run_outcome::Limits;
use crate::base::text::{decode, quoted};
use crate::marks::{Group, Points, Scheme};
use crate::suite::config::keys::SuiteFile;
use crate::suite::config::limits::BUILD_LIMITS;
use crate::suite::config::test_keys::{Framework, TestKeys};
use crate::suite::config::yaml::YamlFile;
use crate::suite::languages::shell::path_words;
use crate::suite::model::case::{Expected, RunSettings, Worth};
use crate::suite::model::defaults::Defaults;
use crate::suite::unit::group::{TestGroup, TestSet, TestTool, UnitTest};
use crate::suite::unit::pattern::Pattern;
use crate::suite::unit::record::TestRecord;
use crate::suite::{Case, CaseKind, LoadPurpose, StaffFiles};

/// The least time for a `run` line, which may compile the tests and then runs them all.
const COMMAND_CPU: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct UnitTests {
    pub cases: Vec<Case>,
    groups: Vec<Group>,
    pub warnings: Vec<InputError>,
}

impl UnitTests {
    /// `is_folder` says whether the suite has cases under a name. To be blessed, each group is one case.
    pub fn read(
        root: &Path,
        keys: &SuiteFile,
        defaults: &Defaults,
        purpose: LoadPurpose,
        is_folder: impl Fn(&str) -> bool,
    ) -> Result<Self, InputError> {
        let (mut all, yaml) = (Self::default(), &defaults.yaml);
        for (name, own) in &keys.tests {
            if let Some(fault) = fault(name, own, keys, is_folder(name)) {
                return Err(yaml.error_at(&["tests", name], format!("the group {} {fault}", quoted(name))));
            }
            let group = Arc::new(group(root, name, own, keys, yaml)?);
            let case = |set: &Arc<TestSet>, test: &str| {
                case(
                    root,
                    defaults,
                    own,
                    UnitTest { group: Arc::clone(&group), set: Arc::clone(set), name: test.into() },
                )
            };
            let first = all.cases.len();
            if purpose == LoadPurpose::InputOnly {
                all.cases.push(case(&Arc::new(TestSet::new(group.files.clone(), TestRecord::default())), ""));
            } else {
                let record = TestRecord::read(&group.record_path)?;
                if let Some((key, cause)) = group.idle_pattern(&record.tests) {
                    return Err(yaml.error_at(
                        &["tests", name, key],
                        format!("{cause}; for a new test, run `playmark bless`"),
                    ));
                }
                let cause = "the tests have changed since they were recorded here; run `playmark bless`";
                let stale = group.differs_from(&record).then(|| InputError::new(&group.record_path, cause));
                let sets = group.sets(&record).map_err(|cause| {
                    stale.clone().unwrap_or_else(|| yaml.error_at(&["tests", name, "hidden"], cause))
                })?;
                all.warnings.extend(stale);
                for set in sets.map(Arc::new) {
                    all.cases.extend(set.record.tests.iter().map(|test| case(&set, test)));
                }
            }
            let weights = all.cases[first..].iter().map(|case| &case.worth.weight);
            let weight: Points = weights.chain(own.withheld.iter().map(|withheld| &withheld.0)).sum();
            let points = own.points.as_ref().map_or(weight.clone(), |points| points.0.clone());
            if weight.is_zero() && !points.is_zero() {
                return Err(yaml.error_at(
                    &["tests", name, "weights"],
                    "the group has points, but each of its tests weighs 0",
                ));
            }
            all.groups.push(Group { name: name.clone(), points, weight, ..Group::default() });
        }
        Ok(all)
    }

    /// Adds each group that still has a case.
    pub fn add_groups(&self, scheme: &mut Scheme) {
        for group in &self.groups {
            let cases = || self.cases.iter().filter(|case| case.group() == group.name);
            // A bonus makes up for no test that a student's copy lacks.
            let present: Points = cases().map(|case| &case.worth.weight).sum();
            scheme.cap =
                scheme.cap.take().map(|cap| &cap + &(&group.points * &present.share_of(&group.weight)));
            if cases().next().is_some() {
                scheme.groups.push(group.clone());
            }
        }
    }
}

/// Words that follow "the group NAME".
fn fault(name: &str, own: &TestKeys, keys: &SuiteFile, is_folder: bool) -> Option<&'static str> {
    let is_listed = keys.groups.as_ref().is_some_and(|groups| groups.contains_key(name));
    if !super::checks::is_plain_name(name) {
        return Some("needs a name of letters, digits and dashes");
    }
    if is_listed || is_folder || keys.checks.contains_key(name) || keys.manual.contains_key(name) {
        return Some("has the name of a folder of cases, or of a line under `groups`, `checks` or `manual`");
    }
    match (own.framework, &own.run) {
        _ if keys.game.is_some() => {
            Some("needs a `reference` to record its tests, so the suite cannot have a `game`")
        }
        (Some(_), Some(_)) => Some("has a `framework` or a `run` line, not both"),
        (Some(_), None) if own.source.is_none() => {
            Some("needs `source`, the folder or file that holds its tests")
        }
        (Some(_), None) => None,
        (None, Some(line)) if !line.0.0.trim().is_empty() => None,
        (None, _) => Some(
            "needs a `framework` (pytest, unittest or junit), or a `run` line that gives JUnit XML or TAP",
        ),
    }
}

fn group(
    root: &Path,
    name: &str,
    own: &TestKeys,
    keys: &SuiteFile,
    yaml: &YamlFile,
) -> Result<TestGroup, InputError> {
    let pattern =
        |key, text: &str| Pattern::new(text).map_err(|cause| yaml.error_at(&["tests", name, key], cause));
    let hidden =
        own.hidden.patterns().iter().map(|text| pattern("hidden", text)).collect::<Result<_, _>>()?;
    let weights = own.weights.iter().map(|(text, weight)| Ok((pattern("weights", text)?, weight.0.clone())));
    let line = own.run.as_ref().map_or("", |line| &line.0.0);
    let mut group = TestGroup {
        name: name.into(),
        tool: own.framework.map_or_else(|| TestTool::Command(line.into()), TestTool::Framework),
        source: None,
        folder: PathBuf::new(),
        files: FileSet::default(),
        record_path: root.join(TestRecord::file_name(name)),
        hidden,
        weights: weights.collect::<Result<_, InputError>>()?,
    };
    let Some(source) = &own.source else { return Ok(group) };
    group.files = source_files(root, name, source, keys)
        .map_err(|cause| yaml.error_at(&["tests", name, "source"], cause))?;
    let is_file = root.join(source).is_file();
    // A line such as `sh run.sh` wants the files beside the submission, and `sh tests/run.sh` in their folder.
    let names_a_file = path_words(line).any(|word| group.files.get(word.trim_start_matches("./")).is_some());
    if !is_file && !names_a_file {
        group.folder = Path::new(source).file_name().unwrap_or("tests".as_ref()).into();
    }
    group.source = Some((source.into(), is_file));
    Ok(group)
}

/// The files of one group. Another group's source that lies among them is left out.
fn source_files(root: &Path, name: &str, source: &str, keys: &SuiteFile) -> Result<FileSet, InvalidValue> {
    let mut files = FileSet { by_path: StaffFiles::named(root, source)?.files.by_path, ..FileSet::default() };
    let real = |path: &str| root.join(path).canonicalize().unwrap_or_default();
    let (own, hides) = (real(source), !keys.tests[name].hidden.patterns().is_empty());
    let for_checks = keys.checks.values().filter(|check| !check.hidden).flat_map(|check| &check.supply);
    if hides && keys.supply.iter().chain(for_checks).any(|supply| own.starts_with(real(supply))) {
        return Err("these tests lie in a `supply` folder, where students could read the hidden ones".into());
    }
    if keys.reference.as_ref().is_some_and(|reference| real(reference).starts_with(&own)) {
        return Err("this holds the reference; give the tests a folder of their own".into());
    }
    for (other, path) in
        keys.tests.iter().filter_map(|(other, keys)| Some((other, real(keys.source.as_ref()?))))
    {
        match path.strip_prefix(&own) {
            _ if other == name => {}
            Ok(inner) if inner != Path::new("") => files.by_path.retain(|file, _| !file.starts_with(inner)),
            Ok(_) if hides => {
                return Err(format!(
                    "the group {} has the same source, and would show the hidden tests",
                    quoted(other)
                )
                .into());
            }
            _ => {}
        }
    }
    files.by_path.retain(|path, _| !path.iter().any(|part| part == ".pytest_cache"));
    for (_, data) in files.by_path.iter_mut().filter(|(path, _)| has_exact_extension(path, &["py", "java"])) {
        data.bytes = decode(&data.bytes).into();
    }
    Ok(files)
}

fn case(root: &Path, defaults: &Defaults, keys: &TestKeys, test: UnitTest) -> Case {
    let UnitTest { group, set, name } = &test;
    let id = if name.is_empty() { group.name.clone() } else { format!("{}/{name}", group.name) };
    let usual = defaults.limits;
    let (command, limits) = match &group.tool {
        TestTool::Framework(Framework::Junit) => (vec!["java".into()], usual),
        TestTool::Framework(_) => (vec!["python3".into()], usual),
        TestTool::Command(line) => {
            let limits = Limits {
                cpu: usual.cpu.max(COMMAND_CPU),
                wall: usual.wall.max(2 * COMMAND_CPU),
                memory: usual.memory.max(BUILD_LIMITS.memory / 4),
                processes: usual.processes.max(BUILD_LIMITS.processes),
                ..usual
            };
            (vec!["/bin/sh".into(), "-c".into(), line.clone()], limits)
        }
    };
    let weight = if name.is_empty() { Points::whole(1) } else { group.weight(name) };
    let blank = defaults.blank_case(&id);
    Case {
        folder: root.join(&id),
        hash: Digest::default().add(&id).add(&set.hash).finish(),
        hint: keys.hint.clone(),
        hidden: group.is_hidden(name),
        worth: Worth { points: weight.clone(), weight, parts: Vec::new() },
        run: RunSettings { command, limits: keys.limits.over(limits), ..blank.run },
        expected: Expected::clean_exit(),
        kind: CaseKind::UnitTest(test),
        ..blank
    }
}
