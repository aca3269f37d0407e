//! Trying what this machine offers, for `doctor`.

use std::sync::Arc;

use super::jobs::Jobs;
use super::sandbox::choose;
use super::toolchain::{Builder, Flavour};
use crate::exec::{Facts, Mode, Needs, Whereabouts};
use crate::problem::shown;
use crate::suite::BUILD_LIMITS;

/// A tool's state: where it is, or why it cannot be used.
pub type Finding = Result<String, String>;

/// Starts a worker in this mode and runs a command in it.
pub fn try_mode(mode: Mode, tools: &[&str]) -> Result<Checkup, String> {
    let needs = Needs {
        tools: tools.iter().map(|&tool| tool.into()).collect(),
        disk: BUILD_LIMITS.disk,
        ..Needs::default()
    };
    let interrupted = Arc::default();
    let (sandbox, mut executor) =
        choose(&[mode], &needs, &interrupted).map_err(|mut reasons| reasons.remove(0).1)?;
    let facts = executor.facts().map_err(|error| error.to_string())?;
    let checkup = Checkup {
        facts,
        jobs: Jobs::new(1, sandbox.policy, executor, interrupted).map_err(|error| error.to_string())?,
    };
    let ran = checkup
        .builder(Flavour::Plain)
        .run("true", &Default::default())
        .map_err(|error| error.to_string())?;
    if ran.files.is_some() { Ok(checkup) } else { Err("a shell does not run in it".into()) }
}

pub struct Checkup {
    pub facts: Facts,
    jobs: Jobs,
}

impl Checkup {
    pub fn tool(&self, name: &str) -> Finding {
        self.try_with(name, Flavour::Plain)
    }

    pub fn sanitizers(&self) -> Finding {
        self.try_with("gcc", Flavour::Sanitized).map(|_| "AddressSanitizer and UBSan".into())
    }

    fn try_with(&self, name: &str, flavour: Flavour) -> Finding {
        match self.jobs.policy().locate(name) {
            Whereabouts::Missing => Err("not installed".into()),
            Whereabouts::Outside(path) => Err(format!(
                "{} is outside the sandbox; a suite must list its folder under `allow`",
                shown(&path)
            )),
            _ => match self.builder(flavour).try_tool(name, &[]).map_err(|error| error.to_string())? {
                Some(failure) => Err(failure.headline),
                None => Ok(shown(&crate::exec::find_program(name).unwrap_or_default())),
            },
        }
    }

    fn builder(&self, flavour: Flavour) -> Builder<'_> {
        Builder { jobs: &self.jobs, limits: BUILD_LIMITS, flavour }
    }
}
