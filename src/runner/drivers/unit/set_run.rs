//! What every way of running a set of tests shares: the folder, the launch, and the results.

use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use indexmap::IndexMap;

use crate::base::file_set::{FileSet, has_exact_extension};
use crate::base::run_outcome::{Ending, Limits};
use crate::exec::frameworks::{HOST_FOLDER, user_packages};
use crate::exec::{Bundle, Finished, Launch, StdioMode};
use crate::judge::Dialogue;
use crate::judge::unit::{Problem, TestResult, steady};
use crate::marks::results::ResourceUsage;
use crate::runner::build::{BuildOutput, PreparedSubmission};
use crate::runner::error::NotRun;
use crate::runner::log_subject::subject;
use crate::suite::{Case, ChanceSigns, TestGroup, TestSet, TestTool, is_source};

/// A submission's files of these names would change how the tests run.
const SETTINGS: &[&str] = &[
    "conftest.py",
    "pytest.ini",
    ".pytest.ini",
    "pytest.toml",
    ".pytest.toml",
    "tox.ini",
    "setup.cfg",
    "pyproject.toml",
    "sitecustomize.py",
    "usercustomize.py",
    "junit-platform.properties",
    "META-INF",
    "__pycache__",
    HOST_FOLDER,
];

/// One set of tests, about to run on one submission.
pub struct SetRun<'a> {
    pub prepared: &'a PreparedSubmission<'a>,
    /// Any case of the set. It gives the limits and the environment.
    pub case: &'a Case,
    pub group: &'a TestGroup,
    pub set: &'a TestSet,
}

#[derive(Default)]
pub struct SetResults {
    /// In the order in which the tests ended.
    pub by_name: IndexMap<String, TestResult>,
    pub notes: Vec<String>,
    /// What the compiler said of the submission's files, before any of its code ran.
    pub compile_errors: Vec<Problem>,
    /// The files in which a command's report was found.
    pub reports: Vec<PathBuf>,
    pub usage: ResourceUsage,
}

impl SetResults {
    /// Of several results for one test, the first that is not a pass counts.
    pub fn enter(&mut self, name: &str, result: TestResult) {
        let known = self.by_name.entry(name.into()).or_insert(TestResult::Passed);
        if let TestResult::Passed = known {
            *known = result;
        }
    }

    /// Those of `names` that have no result yet.
    pub fn pending<'n>(&self, names: &[&'n str]) -> Vec<&'n str> {
        names.iter().copied().filter(|name| !self.by_name.contains_key(*name)).collect()
    }

    pub fn add_usage(&mut self, finished: &Finished) {
        self.usage.cpu += finished.usage.cpu;
        self.usage.wall += finished.usage.wall;
        self.usage.peak_memory = self.usage.peak_memory.max(finished.usage.peak_memory);
    }
}

/// One process of a set's run.
pub struct Process<'a> {
    pub command: &'a [String],
    pub env: &'a [(&'a str, &'a str)],
    /// Laid over the submission's files.
    pub over: &'a [&'a Bundle],
    pub limits: Limits,
    pub stdio: StdioMode,
    pub keep_files: bool,
}

impl SetRun<'_> {
    /// The files that the tests expect of a submission.
    pub fn work_files(&self) -> Vec<PathBuf> {
        self.set.record.files.iter().chain(&self.prepared.suite.files).cloned().collect()
    }

    /// Where each of the set's files is put.
    pub fn staff_paths(&self) -> Vec<PathBuf> {
        self.set.files.by_path.keys().map(|path| self.group.folder.join(path)).collect()
    }

    /// The set's files in their folder. A test may open its data by a bare name, so that is put at the top too.
    pub fn staff_files(&self) -> FileSet {
        let (mut files, work) = (FileSet::default(), self.work_files());
        for (path, data) in &self.set.files.by_path {
            let is_data = !is_source(path) && !has_exact_extension(path, &["jar"]) && !is_settings(path);
            if is_data && matches!(self.group.tool, TestTool::Framework(_)) && !work.contains(path) {
                files.by_path.insert(path.clone(), data.clone());
            }
            files.by_path.insert(self.group.folder.join(path), data.clone());
        }
        files
    }

    /// Whether a file or folder of the submission is kept from the tests.
    pub fn leaves_out(&self, path: &Path) -> bool {
        let suite = self.prepared.suite;
        let mut meant =
            self.set.record.files.iter().chain(&suite.files).chain(suite.supplied.files.by_path.keys());
        let is_meant = meant.any(|file| file.starts_with(path));
        self.set.record.reports.iter().any(|report| report == path)
            || (!is_meant
                && (is_settings(path)
                    || self.group.is_copy_of_tests(path)
                    || path == Path::new("__init__.py")))
    }

    /// `files` without those that [`Self::leaves_out`] or `also` names.
    pub fn work(&self, files: &Bundle, also: impl Fn(&Path) -> bool) -> Result<BuildOutput, NotRun> {
        let kept = files.without(|path| {
            let is_left_out = self.leaves_out(path) || also(path);
            if is_left_out {
                log::debug!("{}: the tests do not get the submission's {}", subject(), path.display());
            }
            is_left_out
        })?;
        self.built(kept)
    }

    /// The tests may wait for a thread too, which a seeded clock would not see pass.
    pub fn built(&self, files: Bundle) -> Result<BuildOutput, NotRun> {
        let mut signs = self.prepared.chance_signs;
        let has_timeouts = self
            .set
            .files
            .by_path
            .iter()
            .any(|(path, data)| is_source(path) && data.bytes.contains_str("Timeout"));
        signs.concurrent |= has_timeouts || ChanceSigns::in_files(&self.set.files).concurrent;
        Ok(BuildOutput::new(files, signs)?)
    }

    /// Starts a process as any case's program is started.
    pub fn launch(
        &self,
        work: &BuildOutput,
        process: &Process,
        dialogue: impl Dialogue + Clone,
    ) -> Result<Finished, NotRun> {
        let user_base = user_packages().map(|(base, _)| base.to_string_lossy().into_owned());
        let user_base: Vec<_> = user_base.iter().map(|base| ("PYTHONUSERBASE", base.as_str())).collect();
        self.prepared.with_launch(self.case, work, process.limits, process.stdio, |usual| {
            let launch = Launch {
                command: process.command,
                env: &[process.env, usual.env, &user_base].concat(),
                files: &[usual.files, process.over].concat(),
                keep_files: process.keep_files,
                ..usual
            };
            self.prepared.jobs.run(&launch, dialogue)
        })
    }

    pub fn not_reported(&self) -> TestResult {
        TestResult::NotReported {
            ending: Ending::Exited(0),
            limits: self.case.run.limits,
            said: String::new(),
        }
    }

    /// Text from a process, without what differs from run to run.
    pub fn steady_text(&self, text: &[u8]) -> String {
        steady(&String::from_utf8_lossy(&self.prepared.jobs.without_scratch_path(text)))
    }

    pub fn made_steady(&self, mut result: TestResult) -> TestResult {
        if let TestResult::Failed(problem) = &mut result {
            for text in [&mut problem.message, &mut problem.row, &mut problem.printed] {
                *text = self.steady_text(text.as_bytes());
            }
        }
        result
    }
}

fn is_settings(path: &Path) -> bool {
    path.iter().any(|part| {
        SETTINGS.iter().any(|name| part == *name)
            || has_exact_extension(part.as_ref(), &["dist-info", "egg-info", "pth"])
    })
}
