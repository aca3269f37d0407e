//! playmark replays recorded input through a reference and through a student's
//! program, and says where they part.
//!
//! It is used through its command line. The library offers only [`engine`], for
//! writing a game; `docs/internals/architecture.md` maps the rest.

mod analysis;
mod authoring;
mod base;
mod cli;
pub mod engine;
mod exec;
mod games;
mod judge;
mod marks;
mod records;
mod report;
mod runner;
mod source;
mod submissions;
mod suite;
#[cfg(any(test, fuzzing))]
mod testing;

#[cfg(fuzzing)]
pub use testing::fuzzing::PARSERS;

/// Runs the `playmark` command with this process's arguments.
///
/// Call it first thing in `main`: playmark starts its own program again for each worker.
#[cfg(not(fuzzing))] // The fuzzer then compiles only what the parsers use.
pub fn run() -> std::process::ExitCode {
    if std::env::args_os().nth(1).is_some_and(|argument| argument == exec::worker::ARGUMENT) {
        exec::worker::main()
    } else {
        cli::main()
    }
}

#[cfg(doctest)]
#[doc = include_str!("../docs/internals/example-game.md")]
struct AddingAGame;
