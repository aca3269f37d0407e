//! A clock that starts from the case's seed, for programs that were compiled from a submission,
//! and for interpreters if the suite asks.
//!
//! `clock.c` is the clock. This decides from a program's imports how much of it is safe to use.

mod interpreters;

use std::path::Path;
use std::time::Duration;
use std::{fs, io};

pub use interpreters::InterpreterPinning;
use serde::{Deserialize, Serialize};

use super::shortcuts::{self, Shortcuts};

pub(super) const LIBRARY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/clock.so"));

const LIBRARY_FILE: &str = "clock.so";
/// It is made from `worker/python/fork.c`.
const FORK_LIBRARY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/python-fork.so"));
pub(super) const FORK_LIBRARY_FILE: &str = "python-fork.so";

/// Makes the folder that [`Clock::add_to`] points programs to, with every library that they may be given.
pub(super) fn write_files(folder: &Path) -> io::Result<()> {
    fs::create_dir(folder)?;
    let files = [
        (LIBRARY_FILE, LIBRARY),
        (FORK_LIBRARY_FILE, FORK_LIBRARY),
        interpreters::PYTHON_FILE,
        interpreters::NODE_FILE,
    ];
    files
        .iter()
        .chain(&shortcuts::FILES)
        .try_for_each(|(name, content)| fs::write(folder.join(name), content))
}

/// Seed 0 is a moment in November 2023, and no seed reaches 2038.
const EPOCH: u64 = 1_700_000_000;
const SEEDS: u64 = 400_000_000;

const READS_TIME: &[&str] = &[
    "time",
    "gettimeofday",
    "clock_gettime",
    "timespec_get",
    "sleep",
    "usleep",
    "nanosleep",
    "clock_nanosleep",
];
/// With any of these a program may sleep in order to wait for something real.
const WAITS_FOR_OTHERS: &[&str] = &[
    "fork",
    "vfork",
    "clone",
    "daemon",
    "popen",
    "posix_spawn",
    "posix_spawnp",
    "pthread_create",
    "thrd_create",
    "GOMP_parallel",
    "alarm",
    "ualarm",
    "setitimer",
    "timer_create",
    "timerfd_create",
];
const SETS_DEADLINES: &[&str] =
    &["sem_timedwait", "pthread_cond_timedwait", "pthread_mutex_timedlock", "cnd_timedwait", "mtx_timedlock"];

/// How much of the clock to pin. The greatest of a build's programs decides for all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum ClockPinning {
    /// It never asks the time, so it is spared the library.
    #[default]
    Nothing,
    /// Every calendar clock, and its sleeps take no real time.
    Everything,
    /// It calls `system`, and may sleep to wait for something that it started so. By itself this pins only `time()`.
    CallsSystem,
    /// Only `time()`.
    TimeOnly,
    /// It hands the kernel deadlines, which must be in real time.
    UsesDeadlines,
}

impl ClockPinning {
    pub(super) fn for_program(imports: &[&str]) -> Self {
        // The prefixes are C++'s `std::chrono` and `std::thread`.
        let imports_any = |list: &[&str], prefix| {
            imports.iter().any(|name| list.contains(name) || name.starts_with(prefix))
        };
        match (imports_any(READS_TIME, "_ZNSt6chrono"), imports_any(WAITS_FOR_OTHERS, "_ZNSt6thread")) {
            _ if imports.iter().any(|name| SETS_DEADLINES.contains(name)) => Self::UsesDeadlines,
            (false, _) => Self::Nothing,
            (_, false) if imports.contains(&"system") => Self::CallsSystem,
            (_, false) => Self::Everything,
            (_, true) => Self::TimeOnly,
        }
    }
}

/// The clock of one run.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Clock {
    pub pinning: ClockPinning,
    pub interpreters: InterpreterPinning,
    pub seed: u64,
    /// A program that sleeps for longer than this in all never wakes.
    pub most_sleep: Duration,
    /// Whether the program needs the library's `tmpfile`, even if no clock is pinned.
    pub lends_tmpfile: bool,
    /// No part of the clock, but they are preloaded with it.
    pub shortcuts: Shortcuts,
}

impl Clock {
    pub const REAL: Self = Self {
        pinning: ClockPinning::Nothing,
        interpreters: InterpreterPinning::Nothing,
        seed: 0,
        most_sleep: Duration::ZERO,
        lends_tmpfile: false,
        shortcuts: Shortcuts::Nothing,
    };

    fn start(&self) -> u64 {
        EPOCH + self.seed % SEEDS
    }

    /// The value of `PLAYMARK_SEED`, if interpreters are seeded.
    pub(super) fn seed_value(&self) -> Option<String> {
        match self.interpreters {
            InterpreterPinning::Nothing => None,
            InterpreterPinning::Chance => Some(format!("{} 0", self.seed)),
            InterpreterPinning::ChanceAndClock => Some(format!("{} {}", self.seed, self.start())),
        }
    }

    /// Adds the variables that start it, for programs in `work`. [`write_files`] has made `files`.
    pub(super) fn add_to(&self, env: &mut Vec<String>, files: &str, work: &str) {
        let (start, seed) = (self.start(), self.seed_value());
        let budget = match self.pinning {
            ClockPinning::Nothing | ClockPinning::UsesDeadlines => None,
            ClockPinning::TimeOnly | ClockPinning::CallsSystem => Some(0),
            ClockPinning::Everything => Some(self.most_sleep.as_millis().max(1)),
        };
        if budget.is_some() || seed.is_some() || self.lends_tmpfile {
            env.push(format!("LD_PRELOAD={files}/{LIBRARY_FILE}"));
        }
        self.shortcuts.add_to(env, files);
        env.extend(budget.map(|budget| format!("PLAYMARK_CLOCK={start} {budget} {work}/")));
        if let Some(seed) = seed {
            env.push(format!("PLAYMARK_SEED={seed}"));
            interpreters::load_files(env, files);
        }
    }
}

/// Adds the variables that make a program show what it has printed before it waits to read.
pub(super) fn add_flushing(env: &mut Vec<String>, files: &str) {
    for (name, value) in [
        ("LD_PRELOAD", &*format!("{files}/{LIBRARY_FILE}")),
        ("PLAYMARK_FLUSH", "1"),
        ("PYTHONUNBUFFERED", "1"),
    ] {
        if !env.iter().any(|setting| setting.split('=').next() == Some(name)) {
            env.push(format!("{name}={value}"));
        }
    }
}
