//! The two scripts of a Gradescope autograder.

use std::collections::BTreeSet;

use elf::ElfBytes;
use elf::abi::{ELFOSABI_LINUX, ELFOSABI_NONE, EM_X86_64, ET_DYN, ET_EXEC};
use elf::endian::LittleEndian;
use elf::file::Class;

use crate::base::file_set::has_exact_extension;
use crate::exec::browser::BROWSERS_MEMORY;
use crate::suite::language::PYTHON;
use crate::suite::{Framework, Suite, TestTool};

/// In the zip, and so under `source/` once Gradescope has unpacked it.
pub const SUITES: &str = "suite";
pub const PROGRAM: &str = "playmark";
/// The memory of Gradescope's default container.
const USUAL_MEMORY: u64 = 768_000_000;
/// What playmark needs beside the programs that it runs.
const OWN_MEMORY: u64 = 64 << 20;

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
    (&["pytest", "pytest-3"], "python3-pytest"),
    (&["flake8"], "flake8"),
    (&["pylint"], "pylint"),
    (&["pycodestyle"], "pycodestyle"),
    (&["mypy"], "mypy"),
    (&["cppcheck"], "cppcheck"),
    (&["clang-format"], "clang-format"),
    (&["clang-tidy"], "clang-tidy"),
    (&["checkstyle"], "checkstyle"),
    (&["shellcheck"], "shellcheck"),
    (&["cmake"], "cmake make gcc g++ libc6-dev"),
    (&["ghc", "runghc"], "ghc"),
    (&["go"], "golang-go"),
    (&["perl"], "perl"),
    (&["bc"], "bc"),
];
/// Python's modules that Ubuntu has as `python3-NAME`.
const MODULES: &[&str] = &[
    "pytest",
    "hypothesis",
    "coverage",
    "flake8",
    "pycodestyle",
    "pyflakes",
    "mypy",
    "numpy",
    "scipy",
    "pandas",
    "matplotlib",
    "sympy",
    "yaml",
];

/// `more` are further packages. `is_program` tells a tool from the other words of a shell line.
pub fn setup(suite: &Suite, more: &[String], is_program: impl Fn(&str) -> bool) -> String {
    let (tools, modules) = (suite.tools(), python_modules(suite));
    let is_needed =
        |names: &[&str]| tools.iter().any(|tool| names.contains(&tool.rsplit('/').next().unwrap_or(tool)));
    let usual =
        PACKAGES.iter().filter(|(names, _)| is_needed(names)).flat_map(|(_, packages)| packages.split(' '));
    let mut packages: BTreeSet<String> = usual.map(String::from).chain(more.iter().cloned()).collect();
    packages
        .extend(MODULES.iter().filter(|name| modules.contains(**name)).map(|name| format!("python3-{name}")));
    if modules.contains("pylint") {
        packages.insert("pylint".into());
    }
    packages.extend(suite.test_groups().filter_map(|test| match test.group.tool {
        TestTool::Framework(Framework::Pytest) => Some("python3-pytest".into()),
        TestTool::Framework(Framework::Junit) => Some("junit5".into()),
        _ => None,
    }));
    let programs = suite.cases.iter().filter_map(|case| case.run.command.first());
    let started = programs.filter(|program| tools.contains(program));
    let required: BTreeSet<&String> =
        suite.requires.iter().chain(started).chain(tools.iter().filter(|tool| is_program(tool))).collect();

    // Each check and each group of unit tests has tools of its own, while one case stands for the rest.
    let mut kinds = BTreeSet::new();
    let mut tried: Vec<_> = suite.cases.iter().collect();
    tried.retain(|case| kinds.insert((case.is_check() || case.unit_test().is_some()).then(|| case.group())));
    tried.sort_by_key(|case| case.is_check());
    let tried = tried.iter().map(|case| format!("--filter={}", globset::escape(&case.id)));
    // With no page to open, the trial would not start the browser.
    let page = suite.plays_pages().then_some("index.html".into());
    let files = suite.files.iter().map(|file| file.to_string_lossy()).chain(page);
    let values = [
        ("PACKAGES", shell_words::join(packages)),
        (
            "BROWSER",
            if suite.plays_pages() { include_str!("install-browser.sh").into() } else { String::new() },
        ),
        ("TOOLS", shell_words::join(required)),
        ("FILES", shell_words::join(files)),
        ("FILTERS", shell_words::join(tried)),
    ];
    fill(include_str!("setup.sh"), &values)
}

/// The modules that the suite starts with `python3 -m`, or that staff's own files import.
fn python_modules(suite: &Suite) -> BTreeSet<String> {
    let top = |name: &str| name.trim().split(['.', ' ']).next().unwrap_or_default().to_owned();
    let mut modules = BTreeSet::new();
    for command in suite.commands().iter().filter(|command| command[0].contains("python")) {
        modules.extend(command.windows(2).filter(|pair| pair[0] == "-m").map(|pair| top(&pair[1])));
    }
    let checkers = suite.cases.iter().filter_map(|case| Some(&case.validator()?.source.files));
    let tests = suite.test_groups().map(|test| &test.group.files);
    let sets = suite
        .cases
        .iter()
        .map(|case| &case.run.files)
        .chain(checkers)
        .chain(tests)
        .chain([&suite.supplied.files]);
    let files = sets.flat_map(|files| &files.by_path);
    for (_, data) in files.filter(|(path, _)| has_exact_extension(path, PYTHON.extensions)) {
        for line in crate::base::text::decode(&data.bytes).lines().map(str::trim_start) {
            modules.extend(line.strip_prefix("from ").map(top));
            modules
                .extend(line.strip_prefix("import ").into_iter().flat_map(|names| names.split(',')).map(top));
        }
    }
    modules
}

/// Whether Gradescope's machines could start this file. A script may start playmark from the base image.
pub fn can_run_there(program: &[u8]) -> bool {
    let is_native =
        ElfBytes::<LittleEndian>::minimal_parse(program).is_ok_and(|ElfBytes { ehdr, .. }| {
            (ehdr.class, ehdr.e_machine) == (Class::ELF64, EM_X86_64)
                && [ELFOSABI_NONE, ELFOSABI_LINUX].contains(&ehdr.osabi)
                && [ET_EXEC, ET_DYN].contains(&ehdr.e_type)
        });
    is_native || program.starts_with(b"#!")
}

/// The most memory that a case may use. A check has a build's limit, which it seldom comes near.
fn memory_of_a_case(suite: &Suite) -> u64 {
    let own = suite.cases.iter().filter(|case| !case.is_check()).map(|case| case.run.limits.memory).max();
    own.unwrap_or(0).saturating_add(if suite.plays_pages() { BROWSERS_MEMORY } else { 0 })
}

/// That memory, if the default container does not have so much.
pub fn excess_memory(suite: &Suite) -> Option<u64> {
    Some(memory_of_a_case(suite)).filter(|memory| memory.saturating_add(OWN_MEMORY) > USUAL_MEMORY)
}

/// How many cases can use all of their memory at once in this container, if it has a limit.
pub fn jobs_that_fit(suite: &Suite) -> Option<u64> {
    let limits = ["/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"];
    let memory: u64 =
        limits.iter().find_map(|path| std::fs::read_to_string(path).ok()?.trim().parse().ok())?;
    memory.saturating_sub(OWN_MEMORY).checked_div(memory_of_a_case(suite))
}

/// `flags` are for `playmark autograde`.
pub fn run_autograder(flags: &[String]) -> String {
    fill(include_str!("run_autograder"), &[("FLAGS", shell_words::join(flags))])
}

fn fill(template: &str, values: &[(&str, String)]) -> String {
    let value = |name: &str| values.iter().find(|(other, _)| *other == name).map_or("", |(_, value)| value);
    let parts = template.split("@@").enumerate();
    parts.map(|(index, part)| if index % 2 == 0 { part } else { value(part) }).collect()
}
