//! Starting a program under valgrind, which writes its log to standard error.

use crate::base::run_outcome::{Ending, Limits, Outcome};
use crate::exec::ExecError;

const VALGRIND: &[&str] = &[
    "valgrind",
    "--leak-check=full",
    "--show-leak-kinds=all",
    "--undef-value-errors=no",
    "--child-silent-after-fork=yes",
    "--vgdb=no",
];

pub fn command(options: &[&str], program: &[String]) -> Vec<String> {
    VALGRIND.iter().chain(options).map(|&word| word.into()).chain(program.iter().cloned()).collect()
}

/// The limits that leave room for valgrind itself.
pub fn limits(usual: Limits) -> Limits {
    Limits { cpu: usual.cpu * 10, wall: usual.wall * 5, memory: usual.memory * 4, ..usual }
}

/// Fails if a program exited and valgrind made no report on it.
pub fn check_log(outcome: &Outcome) -> Result<(), ExecError> {
    let log = String::from_utf8_lossy(&outcome.printed.stderr);
    if !matches!(outcome.ending, Ending::Exited(_)) || log.contains("HEAP SUMMARY") {
        return Ok(());
    }
    let said = log.lines().rfind(|line| line.starts_with("valgrind:")).unwrap_or("it gave no summary");
    Err(ExecError::Machine(format!("valgrind does not work on this machine: {said}")))
}
