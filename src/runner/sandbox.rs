//! Choosing a sandbox mode, and telling it what a suite needs.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::exec::{ExecError, Executor, Facts, Mode, Needs, Policy};
use crate::suite::{Case, Suite};

/// The sandbox that a run got.
pub struct Sandbox {
    pub policy: Arc<Policy>,
    /// Absent if the machine failed in some other way, which each case will then report.
    pub facts: Option<Facts>,
    /// Each stronger mode that was tried, and why the machine does not offer it.
    pub passed_over: Vec<(Mode, String)>,
}

/// Takes the first of `modes` that works, and returns it with an executor that is already inside.
pub fn choose(
    modes: &[Mode],
    needs: &Needs,
    interrupted: &Arc<AtomicBool>,
) -> Result<(Sandbox, Executor), Vec<(Mode, String)>> {
    let mut passed_over = Vec::new();
    for &mode in modes {
        let policy = Arc::new(Policy::new(mode, needs));
        let mut executor = Executor::new(Arc::clone(&policy), Arc::clone(interrupted));
        match executor.facts() {
            Err(ExecError::NoSandbox(why)) => passed_over.push((mode, why)),
            facts => return Ok((Sandbox { policy, facts: facts.ok(), passed_over }, executor)),
        }
    }
    Err(passed_over)
}

pub fn needs(suite: &Suite, secret: &[PathBuf]) -> Needs {
    Needs {
        tools: tools(suite),
        allowed: suite.allow.clone(),
        secret: secret.into(),
        drops_root: false,
        disk: suite.cases.iter().map(|case| case.limits.disk).fold(suite.build_limits.disk, u64::max),
    }
}

/// The machine's programs that the suite's own commands name.
pub fn tools(suite: &Suite) -> Vec<String> {
    let mut tools: indexmap::IndexSet<&str> = suite.requires.iter().map(String::as_str).collect();
    tools.extend(suite.builds.iter().flat_map(|line| commands_of(line)));
    let checker_builds = suite.cases.iter().filter_map(|case| case.checker.as_ref()?.build.as_deref());
    tools.extend(checker_builds.flat_map(commands_of));
    for command in suite.cases.iter().flat_map(Case::commands) {
        tools.extend(command.first().map(String::as_str));
        if command.first().is_some_and(|first| first == "env") {
            tools.extend(command[1..].iter().map(String::as_str).find(|word| !word.contains('=')));
        }
        if let [shell, flag, line, ..] = command
            && shell.ends_with("sh")
            && flag == "-c"
        {
            tools.extend(commands_of(line));
        }
    }
    tools
        .into_iter()
        .filter(|tool| !tool.contains('/') || Path::new(tool).is_absolute())
        .map(String::from)
        .collect()
}

/// The first word of each command in a shell line.
fn commands_of(line: &str) -> impl Iterator<Item = &str> {
    let leads_in = |word: &&str| {
        word.contains('=') || ["if", "then", "else", "elif", "do", "!", "{", "exec", "env"].contains(word)
    };
    let commands = line.split(['\n', ';', '&', '|', '(', ')']);
    commands
        .filter_map(move |command| command.split_whitespace().find(|word| !leads_in(word)))
        .map(|word| word.trim_matches(['"', '\'']))
}
