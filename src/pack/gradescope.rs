//! The two scripts of a Gradescope autograder.

use std::collections::BTreeSet;

use crate::suite::Suite;

/// In the zip, and so under `source/` once Gradescope has unpacked it.
pub const SUITES: &str = "suite";
pub const PROGRAM: &str = "playmark";

/// Ubuntu's packages for each tool. A Makefile may want either compiler.
const PACKAGES: &[(&[&str], &str)] = &[
    (&["gcc", "cc"], "gcc libc6-dev"),
    (&["g++", "c++"], "g++"),
    (&["clang", "clang++"], "clang"),
    (&["make"], "make gcc g++ libc6-dev"),
    (&["python3"], "python3"),
    (&["python"], "python-is-python3"),
    (&["java", "javac"], "default-jdk-headless"),
    (&["racket"], "racket"),
    (&["valgrind"], "valgrind"),
    (&["clear", "tput"], "ncurses-bin"),
    (&["node"], "nodejs"),
    (&["ruby"], "ruby"),
    (&["rustc"], "rustc gcc libc6-dev"),
    (&["cargo"], "cargo gcc libc6-dev"),
];

/// `more` are further packages. `is_program` tells a tool from the other words of a shell line.
pub fn setup(suite: &Suite, more: &[String], is_program: impl Fn(&str) -> bool) -> String {
    let tools = suite.tools();
    let is_needed =
        |names: &[&str]| tools.iter().any(|tool| names.contains(&tool.rsplit('/').next().unwrap_or(tool)));
    let usual =
        PACKAGES.iter().filter(|(names, _)| is_needed(names)).flat_map(|(_, packages)| packages.split(' '));
    let packages: BTreeSet<&str> = usual.chain(more.iter().map(String::as_str)).collect();
    let started =
        suite.cases.iter().filter_map(|case| case.command.first()).filter(|program| tools.contains(program));
    let required: BTreeSet<&String> =
        suite.requires.iter().chain(started).chain(tools.iter().filter(|tool| is_program(tool))).collect();
    fill(
        include_str!("setup.sh"),
        &[("PACKAGES", shell_words::join(packages)), ("TOOLS", shell_words::join(required))],
    )
}

/// `flags` are for `playmark autograde`.
pub fn run_autograder(flags: &[String]) -> String {
    fill(include_str!("run_autograder"), &[("FLAGS", shell_words::join(flags))])
}

fn fill(template: &str, values: &[(&str, String)]) -> String {
    let value = |name: &str| values.iter().find(|(other, _)| *other == name).map_or("", |(_, value)| value);
    template
        .split("@@")
        .enumerate()
        .map(|(index, part)| if index % 2 == 0 { part } else { value(part) })
        .collect()
}
