//! Trying what this machine offers, for `doctor`.

use std::sync::Arc;

use super::build::toolchain::{BuildMode, Builder};
use super::sandbox::choose;
use super::schedule::jobs::Jobs;
use crate::base::input_error::display_path;
use crate::exec::{Mode, Needs, SandboxInfo, ToolLocation};
use crate::suite::BUILD_LIMITS;

/// A tool's state: where it is, or why it cannot be used.
pub type ToolStatus = Result<String, String>;

/// Starts a worker in this mode and runs a command in it.
pub fn try_mode(mode: Mode, tools: &[&str]) -> Result<MachineProbe, String> {
    let needs = Needs {
        tools: tools.iter().map(|&tool| tool.into()).collect(),
        disk: BUILD_LIMITS.disk,
        ..Needs::default()
    };
    let interrupted = Arc::default();
    let (sandbox, mut executor) =
        choose(&[mode], &needs, &interrupted).map_err(|mut reasons| reasons.remove(0).1)?;
    let facts = executor.sandbox_info().map_err(|error| error.to_string())?;
    let checkup = MachineProbe {
        facts,
        jobs: Jobs::new(1, sandbox.policy, executor, interrupted).map_err(|error| error.to_string())?,
    };
    let ran = checkup
        .builder(BuildMode::Plain)
        .run("true", &Default::default())
        .map_err(|error| error.to_string())?;
    if ran.files.is_some() { Ok(checkup) } else { Err("a shell does not run in it".into()) }
}

pub struct MachineProbe {
    pub facts: SandboxInfo,
    jobs: Jobs,
}

impl MachineProbe {
    pub fn tool(&self, name: &str) -> ToolStatus {
        self.try_with(name, BuildMode::Plain)
    }

    pub fn sanitizers(&self) -> ToolStatus {
        self.try_with("gcc", BuildMode::Sanitized).map(|_| "AddressSanitizer and UBSan".into())
    }

    fn try_with(&self, name: &str, build_mode: BuildMode) -> ToolStatus {
        match self.jobs.policy().locate(name) {
            ToolLocation::Missing => Err("not installed".into()),
            ToolLocation::Outside(path) => Err(format!(
                "{} is outside the sandbox; a suite must list its folder under `allow`",
                display_path(&path)
            )),
            _ => match self.builder(build_mode).try_tool(name, &[]).map_err(|error| error.to_string())? {
                Some(failure) => Err(failure.headline),
                None => Ok(display_path(&crate::exec::find_program(name).unwrap_or_default())),
            },
        }
    }

    fn builder(&self, build_mode: BuildMode) -> Builder<'_> {
        Builder { jobs: &self.jobs, limits: BUILD_LIMITS, build_mode }
    }
}
