//! Choosing a sandbox mode, and telling it what a suite needs.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::frameworks::{add_needs, frameworks_of};
use crate::exec::{ExecError, Executor, Mode, Needs, Policy, SandboxInfo};
use crate::suite::Suite;

/// The sandbox that a run got.
pub struct Sandbox {
    pub policy: Arc<Policy>,
    /// Absent if the machine failed in some other way, which each case will then report.
    pub facts: Option<SandboxInfo>,
    /// Each stronger mode that was tried, and why the machine does not offer it.
    pub passed_over: Vec<(Mode, String)>,
}

/// What a run that asks for no mode does on a machine that offers no isolation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unisolated {
    Warn,
    /// The same, and root's programs run as `nobody`.
    DropRoot,
    Refuse,
}

/// Takes the mode that was `asked` for, or else the strongest that works, and returns it with an executor
/// that is already inside.
pub fn choose(
    asked: Option<Mode>,
    unisolated: Unisolated,
    needs: &Needs,
    interrupted: &Arc<AtomicBool>,
) -> Result<(Sandbox, Executor), Vec<(Mode, String)>> {
    let modes: &[Mode] = match (asked, unisolated) {
        (Some(_), _) => asked.as_slice(),
        (None, Unisolated::Refuse) => &[Mode::Full, Mode::Landlock],
        (None, Unisolated::Warn | Unisolated::DropRoot) => &[Mode::Full, Mode::Landlock, Mode::Off],
    };
    let mut passed_over = Vec::new();
    for &mode in modes {
        let policy = Arc::new(Policy::new(mode, needs));
        let mut executor = Executor::new(Arc::clone(&policy), Arc::clone(interrupted));
        match executor.sandbox_info() {
            Err(ExecError::NoSandbox(why)) => {
                log::debug!("not using the `{mode}` sandbox: {why}");
                passed_over.push((mode, why));
            }
            facts => {
                log::debug!(
                    "using the `{mode}` sandbox, the first of those allowed that this machine offers"
                );
                return Ok((Sandbox { policy, facts: facts.ok(), passed_over }, executor));
            }
        }
    }
    Err(passed_over)
}

pub fn needs(suite: &Suite, secret: &[PathBuf]) -> Needs {
    let mut needs = Needs {
        tools: suite.tools(),
        allowed: suite.allow.clone(),
        secret: secret.into(),
        runs_browser: suite.plays_pages(),
        disk: suite.cases.iter().map(|case| case.run.limits.disk).fold(suite.build_limits.disk, u64::max),
        ..Needs::default()
    };
    add_needs(&mut needs, frameworks_of(suite));
    needs
}
