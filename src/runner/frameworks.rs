//! What a suite's test frameworks need of the sandbox.

use std::path::PathBuf;

use crate::exec::Needs;
use crate::exec::frameworks::{junit_jars, pythons_for_pytest, user_packages};
use crate::suite::{Framework, Suite, TestTool};

/// Adds the programs and the paths of these frameworks. `None` is a `run` line, which may start pytest itself.
pub fn add_needs(needs: &mut Needs, frameworks: impl IntoIterator<Item = Option<Framework>>) {
    for framework in frameworks {
        if framework == Some(Framework::Pytest) {
            needs.tools.extend(pythons_for_pytest());
        }
        let paths: Vec<PathBuf> = match framework {
            Some(Framework::Junit) => junit_jars(),
            _ => user_packages().map(|(_, folders)| folders).unwrap_or_default(),
        };
        // Allowing a system folder again would change nothing.
        needs.allowed.extend(paths.into_iter().filter(|path| !path.starts_with("/usr/share")));
    }
}

pub fn frameworks_of(suite: &Suite) -> impl Iterator<Item = Option<Framework>> {
    suite.test_groups().map(|test| match test.group.tool {
        TestTool::Framework(framework) => Some(framework),
        TestTool::Command(_) => None,
    })
}
