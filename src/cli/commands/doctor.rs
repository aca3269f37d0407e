//! `playmark doctor`

use clap::Args;

use crate::cli::{Console, Error, Exit};
use crate::exec::Mode;
use crate::report::TextBuffer;
use crate::report::terminal::Availability;
use crate::runner::try_mode;

/// Say what this machine offers, what is missing, and how to get it
#[derive(Args)]
#[command(after_help = "Example:\n  playmark doctor")]
pub struct Doctor {}

/// Each tool, what needs it, and the Debian package that has it.
const TOOLS: &[(&str, &str, &str)] = &[
    ("gcc", "C submissions", "gcc"),
    ("valgrind", "leak checks", "valgrind"),
    ("g++", "C++ submissions", "g++"),
    ("make", "Makefiles", "make"),
    ("python3", "Python submissions", "python3"),
    ("javac", "Java submissions", "default-jdk-headless"),
    ("racket", "Racket submissions", "racket"),
];

const HOW_TO_GET_FULL: &str = "It needs Linux 5.14 and user namespaces. On Ubuntu 24.04, run `sudo sysctl \
    kernel.apparmor_restrict_unprivileged_userns=0`. Elsewhere, check that `sysctl user.max_user_namespaces` is \
    not 0. Docker forbids them by default, so use `landlock` there.";
const HOW_TO_GET_LANDLOCK: &str = "It needs Linux 5.13, with `landlock` among the kernel's `lsm=` boot options. \
    In a container, it needs Docker 23 or later.";
const HOW_TO_GET_BROWSER: &str = "Only web pages need it. On Debian: `sudo apt-get install chromium`. On Ubuntu, \
    install Google Chrome, since a snap cannot run in the sandbox. PLAYMARK_BROWSER chooses among several.";

impl Doctor {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        let tools: Vec<&str> = TOOLS.iter().map(|(tool, ..)| *tool).collect();
        let mut buffer = TextBuffer::default();
        let mut best = None;
        buffer.heading("Sandbox");
        for (mode, gives, advice) in [
            (Mode::Full, "namespaces, Landlock and seccomp", HOW_TO_GET_FULL),
            (Mode::Landlock, "Landlock and seccomp", HOW_TO_GET_LANDLOCK),
            (Mode::Off, "limits only", "Set TMPDIR to a folder that you can write to and run programs from."),
        ] {
            let probe = try_mode(mode, &tools);
            let lacks_landlock =
                mode == Mode::Full && probe.as_ref().is_ok_and(|probe| !probe.facts.landlock);
            let gives = if lacks_landlock { "namespaces and seccomp" } else { gives };
            buffer.finding(&mode.to_string(), Availability::of(probe.as_ref().map(|_| gives)), advice);
            best = best.or(probe.ok());
        }
        let Some(best) = best else {
            console.show(&buffer);
            return Err(Error::machine("no program can be run on this machine"));
        };
        match best.facts.sandbox {
            Mode::Off => buffer.end().indented(
                "There is no isolation here. `check` will warn, and `grade` needs `--sandbox off`.",
            ),
            mode => buffer.end().indented(&format!("`--sandbox auto` will use {mode}.")),
        };

        buffer.end().heading("The same on every run");
        let pinned = |holds: bool, what| Availability::of(holds.then_some(what).ok_or("not pinned"));
        let (facts, needs_full) = (best.facts, "It needs the `full` sandbox.");
        let why = "The system forbids `personality`, as Docker does by default.";
        buffer.finding("addresses", pinned(facts.pinned_addresses, "no random layout"), why);
        buffer.finding("clock", pinned(facts.pinned_clock, "starts from the case's seed"), "It needs Linux.");
        buffer.finding("process id", pinned(facts.pinned_process_ids, "always 2"), needs_full);
        buffer.finding("folder", pinned(facts.pinned_folder, "always /playmark/work"), needs_full);

        buffer.end().heading("Tools, each tried in that sandbox");
        for (tool, purpose, package) in TOOLS {
            let advice =
                format!("Only {purpose} need it. On Debian or Ubuntu: `sudo apt-get install {package}`.");
            buffer.finding(tool, Availability::of(best.tool(tool)), &advice);
        }
        for (name, found, install) in [
            ("pytest", best.pytest(), "Run `python3 -m pip install pytest`."),
            ("junit", best.junit(), "On Debian or Ubuntu: `sudo apt-get install junit5`."),
        ] {
            let advice = format!("Only suites with `framework: {name}` need it. {install}");
            buffer.finding(name, Availability::of(found), &advice);
        }
        buffer.finding("browser", Availability::of(best.browser()), HOW_TO_GET_BROWSER);
        buffer.finding("sanitizers", Availability::of(best.sanitizers()), "Without them a crash is not traced to its line. They come with Debian's gcc; on Fedora install libasan and libubsan.");
        console.show(&buffer);
        Ok(Exit::Success)
    }
}
