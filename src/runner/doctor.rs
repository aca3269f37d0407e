//! Trying what this machine offers, for `doctor`.

use std::sync::Arc;

use super::build::toolchain::{BuildMode, Builder};
use super::drivers::open_browser;
use super::drivers::unit::compile_host;
use super::error::NotRun;
use super::frameworks::add_needs;
use super::sandbox::{Unisolated, choose};
use super::schedule::jobs::{Concurrency, Jobs};
use crate::base::file_set::FileSet;
use crate::base::input_error::display_path;
use crate::exec::browser::{Site, find_browser};
use crate::exec::frameworks::{junit_jars, pythons_for_pytest, user_packages};
use crate::exec::{ExecError, Mode, Needs, SandboxInfo, ToolLocation};
use crate::judge::Failure;
use crate::suite::{BUILD_LIMITS, Framework};

/// Why a sandbox mode or a tool cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum ProbeError {
    #[error("{0}")]
    NoSandbox(String),
    #[error(transparent)]
    Exec(#[from] ExecError),
    #[error(transparent)]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error("a shell does not run in it")]
    NoShell,
    #[error("not installed")]
    NotInstalled,
    #[error("{} is outside the sandbox; a suite must list its folder under `allow`", display_path(.0))]
    OutsideSandbox(std::path::PathBuf),
    #[error("{}", .0.headline)]
    TrialFailed(Box<Failure>),
}

/// Starts a worker in this mode and runs a command in it.
pub fn try_mode(mode: Mode, tools: &[&str]) -> Result<MachineProbe, ProbeError> {
    let mut needs = Needs {
        tools: tools.iter().map(|&tool| tool.into()).collect(),
        disk: BUILD_LIMITS.disk,
        runs_browser: true,
        ..Needs::default()
    };
    add_needs(&mut needs, [Framework::Pytest, Framework::Junit].map(Some));
    let interrupted = Arc::default();
    let (sandbox, mut executor) = choose(Some(mode), Unisolated::Refuse, &needs, &interrupted)
        .map_err(|mut reasons| ProbeError::NoSandbox(reasons.remove(0).1))?;
    let facts = executor.sandbox_info()?;
    let probe = MachineProbe { facts, jobs: Jobs::new(1, sandbox.policy, executor, interrupted)? };
    let ran = probe.builder(BuildMode::Plain).run("true", &Default::default())?;
    if ran.files.is_some() { Ok(probe) } else { Err(ProbeError::NoShell) }
}

pub struct MachineProbe {
    pub facts: SandboxInfo,
    jobs: Jobs,
}

impl MachineProbe {
    /// Returns where the tool is, if it works.
    pub fn tool(&self, name: &str) -> Result<String, ProbeError> {
        self.try_with(name, BuildMode::Plain)
    }

    /// Returns the Python that has pytest.
    pub fn pytest(&self) -> Result<String, ProbeError> {
        let base = user_packages().map(|(base, _)| format!("PYTHONUSERBASE={}", base.display()));
        for python in pythons_for_pytest() {
            let words = ["env"].into_iter().chain(base.as_deref()).chain([&*python, "-c", "import pytest"]);
            if self
                .builder(BuildMode::Plain)
                .run(&shell_words::join(words), &Default::default())?
                .files
                .is_some()
            {
                return Ok(format!(
                    "in {}",
                    display_path(&crate::exec::find_program(&python).unwrap_or_default())
                ));
            }
        }
        Err(ProbeError::NotInstalled)
    }

    /// Returns one of JUnit's jars.
    pub fn junit(&self) -> Result<String, ProbeError> {
        let jars = junit_jars();
        let first = jars.first().ok_or(ProbeError::NotInstalled)?;
        match compile_host(&self.jobs, &jars, Default::default()) {
            Ok(_) => Ok(display_path(first)),
            Err(NotRun::Failed(failure)) => Err(ProbeError::TrialFailed(failure.into())),
            Err(NotRun::Interrupted) => Err(ExecError::Interrupted.into()),
        }
    }

    pub fn sanitizers(&self) -> Result<String, ProbeError> {
        self.try_with("gcc", BuildMode::Sanitized).map(|_| "AddressSanitizer and UBSan".into())
    }

    /// Returns where the browser is and its version, if it starts and has WebGL.
    pub fn browser(&self) -> Result<String, ProbeError> {
        let (program, files) = (find_browser().ok_or(ProbeError::NotInstalled)?, FileSet::default());
        self.jobs.with_executor(Concurrency::Shared, |executor| {
            match open_browser(executor, Site::new(&files, "".as_ref(), &[]), BUILD_LIMITS) {
                Ok((tab, version)) => {
                    Ok(tab.finish().map(|_| format!("{} ({version})", display_path(&program)))?)
                }
                Err(NotRun::Failed(failure)) => Err(ProbeError::TrialFailed(failure.into())),
                Err(NotRun::Interrupted) => Err(ExecError::Interrupted.into()),
            }
        })
    }

    fn try_with(&self, name: &str, build_mode: BuildMode) -> Result<String, ProbeError> {
        match self.jobs.policy().locate(name) {
            ToolLocation::Missing => Err(ProbeError::NotInstalled),
            ToolLocation::Outside(path) => Err(ProbeError::OutsideSandbox(path)),
            _ => match self.builder(build_mode).try_tool(name, &[])? {
                Some(failure) => Err(ProbeError::TrialFailed(failure.into())),
                None => Ok(display_path(&crate::exec::find_program(name).unwrap_or_default())),
            },
        }
    }

    fn builder(&self, build_mode: BuildMode) -> Builder<'_> {
        Builder { jobs: &self.jobs, limits: BUILD_LIMITS, build_mode }
    }
}
