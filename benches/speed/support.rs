//! A scratch folder with Freefall cases in it, and timing.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

pub fn repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub struct Bench(tempfile::TempDir);

impl Bench {
    pub fn new() -> Result<Self> {
        Ok(Self(tempfile::tempdir()?))
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) -> Result<()> {
        fs::create_dir_all(self.path(path).parent().ok_or("no folder")?)?;
        Ok(fs::write(self.path(path), content)?)
    }

    /// Makes `suite/` from this many of the shipped Freefall cases, taken in turn and over again.
    pub fn suite(&self, keys: &str, count: usize) -> Result<()> {
        self.write("suite/suite.yaml", format!("format: 1\ngame: freefall\n{keys}"))?;
        let mut inputs = Vec::new();
        for entry in walkdir::WalkDir::new(repo("cases/freefall")).sort_by_file_name() {
            inputs.extend(Some(entry?.into_path()).filter(|path| path.ends_with("input.txt")));
        }
        for index in 0..count {
            // A stride with no factor in common with the count spreads a few cases over all groups.
            let input = &inputs[index * 101 % inputs.len()];
            for name in ["input.txt", "expected.txt"] {
                self.write(&format!("suite/{index:04}/{name}"), fs::read(input.with_file_name(name))?)?;
            }
        }
        Ok(())
    }

    /// The same with nothing to build, and the correct example compiled as `work/freefall`.
    pub fn prebuilt_suite(&self, count: usize) -> Result<()> {
        self.suite("files: [freefall]\n", count)?;
        fs::create_dir_all(self.path("work"))?;
        seconds(self.command("gcc").arg(repo("examples/freefall/correct/freefall.c")).args([
            "-o",
            "work/freefall",
            "-lm",
        ]))
        .map(drop)
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        // cargo's library path would slow the start of every peer's programs.
        command
            .current_dir(self.0.path())
            .env_remove("LD_LIBRARY_PATH")
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        command
    }

    pub fn playmark(&self, line: &str) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_playmark"));
        command.args(line.split(' '));
        command
    }
}

/// How long a command takes. It must succeed.
pub fn seconds(command: &mut Command) -> Result<f64> {
    let started = Instant::now();
    let status = command.status()?;
    if status.success() {
        Ok(started.elapsed().as_secs_f64())
    } else {
        Err(format!("{command:?} ended with {status}").into())
    }
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Runs playmark, and returns the most that [`own_memory`] gave.
pub fn peak_memory(command: &mut Command) -> Result<(u64, std::process::ExitStatus)> {
    let (mut playmark, mut peak) = (command.spawn()?, 0);
    while playmark.try_wait()?.is_none() {
        peak = peak.max(own_memory(playmark.id()));
        std::thread::sleep(std::time::Duration::from_millis(25));
    }
    Ok((peak, playmark.wait()?))
}

/// The sum in kB of the peak memory of playmark and its workers, and of the Python interpreters that they keep, but
/// not of their programs.
fn own_memory(pid: u32) -> u64 {
    let read = |path: String| fs::read_to_string(path).unwrap_or_default();
    let status = read(format!("/proc/{pid}/status"));
    // An interpreter that waits is the one process to block every signal.
    let is_waiting = status.starts_with("Name:\tpython") && status.contains("SigBlk:\tfffffff");
    let command = read(format!("/proc/{pid}/cmdline"));
    let is_playmark = command.split('\0').next().is_some_and(|name| name.ends_with("playmark"));
    if !is_playmark && !is_waiting {
        return 0;
    }
    let peak =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse().ok());
    let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    let children: String =
        threads.map(|thread| read(format!("{}/children", thread.path().display()))).collect();
    peak.unwrap_or(0) + children.split_whitespace().flat_map(str::parse).map(own_memory).sum::<u64>()
}
