//! Running as a step of GitHub Actions, which takes some lines of a step's output as commands.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};

use crate::marks::results::Results;
use crate::report::github;

pub struct Actions {
    /// Commands are off until this is printed, and no program can guess it.
    token: String,
    pub annotations: Vec<String>,
}

impl Actions {
    /// If this is such a step, turns commands off, so that nothing a student printed can be taken for one.
    pub fn enter(out: &mut dyn Write) -> Option<Self> {
        std::env::var_os("GITHUB_ACTIONS").filter(|value| value == "true")?;
        let token = [0, 1].map(|part| format!("{:016x}", RandomState::new().hash_one(part))).concat();
        let _ = writeln!(out, "::stop-commands::{token}").and_then(|()| out.flush());
        Some(Self { token, annotations: Vec::new() })
    }

    pub fn leave(self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "::{}::", self.token)?;
        self.annotations.iter().try_for_each(|line| writeln!(out, "{line}"))?;
        out.flush()
    }
}

pub fn add_to_summary(results: &Results) -> io::Result<()> {
    let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY") else { return Ok(()) };
    File::options().create(true).append(true).open(path)?.write_all(&github::summary(results)?)
}
