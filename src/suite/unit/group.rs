//! A group under `tests`, and the two sets of its tests that never meet: the visible and the hidden.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::outline::names_word;
use super::pattern::Pattern;
use super::record::TestRecord;
use super::split::without_hidden;
use crate::base::file_set::{Digest, FileSet, has_exact_extension};
use crate::base::input_error::InvalidValue;
use crate::base::text::{abbreviate_list, decode, normalize_newlines, quoted};
use crate::marks::Points;
use crate::suite::config::test_keys::Framework;
use crate::suite::languages::java::JavaFile;
use crate::suite::languages::table::is_source;

/// What runs the tests.
#[derive(Debug)]
pub enum TestTool {
    Framework(Framework),
    /// A shell line that gives a report.
    Command(String),
}

pub struct TestGroup {
    pub name: String,
    pub tool: TestTool,
    /// The key `source`, and whether it is one file.
    pub source: Option<(PathBuf, bool)>,
    /// Where the source is put in the folder that the tests run in. Empty for the top of that folder.
    pub folder: PathBuf,
    /// The whole source, with paths below `folder`.
    pub files: FileSet,
    pub record_path: PathBuf,
    pub hidden: Vec<Pattern>,
    pub weights: Vec<(Pattern, Points)>,
}

/// The tests that run together, and all of staff's files that they get.
pub struct TestSet {
    pub files: FileSet,
    /// Lists only this set's tests. With none, every test in `files` is meant, which is how `bless` finds them.
    pub record: TestRecord,
    pub hash: String,
}

/// What a case of this kind runs.
pub struct UnitTest {
    pub group: Arc<TestGroup>,
    pub set: Arc<TestSet>,
    /// Empty in the one case that stands for the whole group while it is blessed.
    pub name: String,
}

impl TestSet {
    pub fn new(files: FileSet, record: TestRecord) -> Self {
        let mut digest = Digest::default();
        files.digest_with_modes_into(&mut digest);
        digest.add(format!("{:?}", (&record.files, &record.packages, &record.reports, &record.tests)));
        Self { hash: digest.finish(), record: TestRecord { source: source_hash(&files), ..record }, files }
    }
}

/// Line ends do not count, since a checkout may change them.
fn source_hash(files: &FileSet) -> String {
    let mut digest = Digest::default();
    for (path, data) in &files.by_path {
        digest.add(path.as_os_str().as_encoded_bytes()).add(normalize_newlines(&data.bytes));
    }
    digest.finish()
}

impl TestGroup {
    pub fn is_junit(&self) -> bool {
        matches!(self.tool, TestTool::Framework(Framework::Junit))
    }

    /// Where one of `files` lies below the suite's folder.
    pub fn path_in_suite(&self, file: &Path) -> PathBuf {
        match &self.source {
            Some((source, true)) => source.clone(),
            Some((source, false)) => source.join(file),
            None => file.into(),
        }
    }

    /// Whether the source has changed since `bless` wrote this record. One that was written by hand has no hash.
    pub fn differs_from(&self, record: &TestRecord) -> bool {
        !record.source.is_empty() && record.source != source_hash(&self.files)
    }

    pub fn is_hidden(&self, test: &str) -> bool {
        self.hidden.iter().any(|pattern| pattern.matches(test))
    }

    /// A pattern that is the test's whole name comes before the others.
    pub fn weight(&self, test: &str) -> Points {
        let exact = self.weights.iter().find(|(pattern, _)| pattern.text == test);
        let found = exact.or_else(|| self.weights.iter().find(|(pattern, _)| pattern.matches(test)));
        found.map_or(Points::whole(1), |(_, weight)| weight.clone())
    }

    /// The first pattern that matches none of `tests`, as its key and a cause. A slip in one would show a secret.
    pub fn idle_pattern(&self, tests: &[String]) -> Option<(&'static str, String)> {
        let is_idle = |pattern: &&Pattern| !tests.iter().any(|test| pattern.matches(test));
        let names_a_file = |pattern: &Pattern| {
            self.files.by_path.keys().any(|path| pattern.matches(&path.to_string_lossy()))
        };
        let hidden = self.hidden.iter().filter(is_idle).find(|pattern| !names_a_file(pattern));
        let weighted = self.weights.iter().map(|(pattern, _)| pattern).find(is_idle);
        let (key, pattern) =
            hidden.map(|pattern| ("hidden", pattern)).or(weighted.map(|pattern| ("weights", pattern)))?;
        let (pattern, tests) = (quoted(&pattern.text), abbreviate_list(tests, 6));
        Some((key, format!("the pattern {pattern} under `{key}` matches no test; the tests are {tests}")))
    }

    /// The visible set and then the hidden one. Either may have no tests.
    pub fn sets(&self, record: &TestRecord) -> Result<[TestSet; 2], InvalidValue> {
        let (hidden, visible): (Vec<String>, Vec<String>) =
            record.tests.iter().cloned().partition(|test| self.is_hidden(test));
        let visible_files = match (&visible[..], &self.hidden[..]) {
            ([], _) => FileSet::default(),
            (_, []) => self.files.clone(),
            _ => without_hidden(&self.files, &self.hidden, &visible, &hidden)?,
        };
        let hidden_files = if hidden.is_empty() { FileSet::default() } else { self.files.clone() };
        Ok([(visible_files, visible), (hidden_files, hidden)]
            .map(|(files, tests)| TestSet::new(files, TestRecord { tests, ..record.clone() })))
    }

    /// A record with no tests yet, which says which of the reference's files the tests use.
    pub fn record_of_reference(&self, reference: &FileSet) -> TestRecord {
        let sources = self.files.by_path.iter().filter(|(path, _)| is_source(path));
        let mut texts: Vec<String> = sources.map(|(_, data)| decode(&data.bytes)).collect();
        if let TestTool::Command(line) = &self.tool {
            texts.push(line.clone());
        }
        let is_used = |path: &Path| {
            let module = if path.ends_with("__init__.py") { path.parent().unwrap_or(path) } else { path };
            let stem = module.file_stem().unwrap_or_default().to_string_lossy();
            let is_loadable = match self.tool {
                TestTool::Framework(Framework::Junit) => has_exact_extension(path, &["java"]),
                TestTool::Framework(_) => has_exact_extension(path, &["py"]),
                TestTool::Command(_) => is_source(path),
            };
            is_loadable && !self.is_copy_of_tests(path) && texts.iter().any(|text| names_word(text, &stem))
        };
        let used: Vec<_> = reference.by_path.iter().filter(|(path, _)| is_used(path)).collect();
        let mut record = TestRecord { source: source_hash(&self.files), ..TestRecord::default() };
        if !self.is_junit() {
            record.files = used.into_iter().map(|(path, _)| path.clone()).collect();
            return record;
        }
        // Java's files are compiled wherever they lie.
        record.files = used.iter().filter_map(|(path, _)| path.file_name().map(PathBuf::from)).collect();
        record.packages =
            used.iter().map(|(_, data)| JavaFile::read(&decode(&data.bytes)).package_name().into()).collect();
        record
    }

    /// Whether a submission's file lies where the tests go, or has the name of one of their files of tests.
    pub fn is_copy_of_tests(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_tests = is_source(path) && (name.contains("test") || name.contains("spec"));
        (self.folder != Path::new("") && path.starts_with(&self.folder))
            || (is_tests && self.files.by_path.keys().any(|own| own.file_name() == path.file_name()))
    }
}

impl UnitTest {
    /// The files whose place marks the top folder of a submission.
    pub fn anchors(&self) -> &[PathBuf] {
        let TestRecord { files, packages, .. } = &self.set.record;
        // The files of several packages lie in several folders.
        if packages.len() > 1 { &files[..files.len().min(1)] } else { files }
    }

    /// Whether a path that the group's command names is one of staff's.
    pub fn gives(&self, path: &Path) -> bool {
        let TestGroup { folder, files, .. } = &*self.group;
        files.get(path).is_some() || (folder != Path::new("") && path.starts_with(folder))
    }
}
