//! `playmark play SUITE`: playing a suite's reference, a line at a time.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

use crate::authoring::NewCase;
use crate::base::input_error::{InputError, display_path};
use crate::base::notices::Notices;
use crate::base::run_outcome::Ending;
use crate::base::text::{normalize_newlines, unknown};
use crate::cli::args::RunArgs;
use crate::cli::{Console, Error, Exit};
use crate::judge::{Failure, Verdict, describe_ending};
use crate::report::TextBuffer;
use crate::runner::{Player, Runner, Unisolated};
use crate::suite::{CASE_FILE, INPUT_FILE, Suite};

/// How long to wait for a key before looking for an interrupt.
const TICK: Timespec = Timespec { tv_sec: 0, tv_nsec: 100_000_000 };

pub struct PlayReference<'a> {
    pub suite: Suite,
    pub record: Option<&'a Path>,
    pub seed: Option<u64>,
    pub run_args: &'a RunArgs,
}

impl PlayReference<'_> {
    pub fn run(mut self, console: &mut Console) -> Result<Exit, Error> {
        let place = self.record.map(|path| self.place_for(path, console)).transpose()?;
        let mut case = self.suite.new_case("recording", self.seed.unwrap_or(0));
        let mut runners = self.run_args.runners(std::slice::from_ref(&self.suite), &[], Unisolated::Warn)?;
        let runner = runners.start(&self.suite, console)?;
        if let Err(failure) = runner.build_reference(&self.suite, &case)? {
            return Ok(cannot_run(&failure, console));
        }
        let new_case = place.as_deref().map(NewCase::reserve).transpose()?;
        let is_typed = io::stdin().is_terminal();
        if is_typed {
            console.note("type each line and press Enter; Ctrl-D ends the input");
        }
        let mut keyboard = Keyboard {
            typed: Vec::new(),
            echoes: !is_typed,
            is_mid_line: false,
            interrupted: runners.interrupted(),
        };
        let played = runner.play(&self.suite, &case, &mut keyboard);
        if keyboard.is_mid_line {
            keyboard.show(b"\n", b"");
        }
        let mut exit = match &played {
            Err(_) => Exit::Interrupted,
            Ok(Err(failure)) => cannot_run(failure, console),
            Ok(Ok(ending @ (Ending::Exceeded(_) | Ending::Signalled(_)))) => {
                console.warn(&format!("the reference {}", describe_ending(*ending, case.run.limits)));
                Exit::Failed
            }
            Ok(Ok(_)) => Exit::Success,
        };
        if let (Some(new_case), Some(place)) = (new_case, place) {
            runner.resume();
            case.run.input = keyboard.typed;
            self.suite.cases = vec![case];
            let saved = self.save(&runner, new_case, &place, console)?;
            exit = if exit == Exit::Success { saved } else { exit };
        }
        Ok(exit)
    }

    /// Where the case goes. A path that starts with one of the suite's groups is taken to lie in the suite.
    fn place_for(&self, given: &Path, console: &mut Console) -> Result<PathBuf, InputError> {
        let (suite, first) = (&self.suite, given.iter().next().unwrap_or_default());
        let is_group = |name: &str| suite.scheme.group(name).is_some();
        let starts_with_group = first.to_str().is_some_and(is_group) && !Path::new(first).exists();
        let place = if starts_with_group { suite.root.join(given) } else { given.into() };
        let (real, root) = (real_path(&place), real_path(&suite.root));
        let Ok(id) = real.strip_prefix(&root) else {
            console.warn(&format!(
                "{} is outside the suite, so it will not be one of its cases",
                display_path(&place)
            ));
            return Ok(place);
        };
        let in_reference = suite.reference().is_some_and(|reference| real.starts_with(real_path(reference)));
        if in_reference || id.ancestors().skip(1).any(|above| root.join(above).join(INPUT_FILE).exists()) {
            return Err(InputError::new(
                &place,
                "this lies inside another case, or inside the reference; choose another folder",
            ));
        }
        let group = id.iter().next().unwrap_or_default().to_string_lossy();
        if suite.lists_groups && !is_group(&group) {
            return Err(InputError::new(
                &place,
                unknown("group", &group, suite.scheme.groups.iter().map(|group| &*group.name)),
            ));
        }
        Ok(place)
    }

    /// Saves what was typed, whatever becomes of blessing it.
    fn save(
        &mut self,
        runner: &Runner,
        new_case: NewCase,
        place: &Path,
        console: &mut Console,
    ) -> Result<Exit, Error> {
        let mut files = vec![(PathBuf::from(INPUT_FILE), self.suite.cases[0].run.input.clone())];
        files.extend(self.seed.map(|seed| (CASE_FILE.into(), format!("seed: {seed}\n").into_bytes())));
        let noticed = runner.expect_written_files(&mut self.suite, &|_| true, console);
        let blessed =
            noticed.and_then(|()| runner.bless(&self.suite, self.suite.reference().unwrap_or(place)));
        let blessed = blessed.map(|mut all| all.pop());
        if let Ok(Some(Ok(changes))) = &blessed {
            files.extend(changes.iter().map(|change| (change.path.clone(), change.new.clone())));
        }
        new_case.save_files(&files).map_err(|error| Error::cannot_write(place, &error))?;
        let place = display_path(place);
        if let Ok(Some(Ok(_))) = blessed {
            console.say(&format!("Recorded {place}"));
            return Ok(Exit::Success);
        }
        console.say(&format!("What you typed is in {place}, but it has no expected output yet. Run `playmark bless` on it, or remove it."));
        Ok(blessed?.and_then(Result::err).map_or(Exit::Failed, |failure| cannot_run(&failure, console)))
    }
}

/// Shows why the reference gave no answer.
pub fn cannot_run(failure: &Failure, console: &mut Console) -> Exit {
    console.say(&format!("The reference did not give an answer ({}):", failure.verdict));
    console.show(TextBuffer::default().failure(failure).end());
    if failure.verdict == Verdict::HarnessError { Exit::Machine } else { Exit::Failed }
}

/// `path` with the links followed in as much of it as exists.
fn real_path(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let real = |above: &Path| Some(above.canonicalize().ok()?.join(path.strip_prefix(above).ok()?));
    path.ancestors().find_map(real).unwrap_or_else(|| path.clone())
}

struct Keyboard<'a> {
    typed: Vec<u8>,
    /// Whether the lines come from a pipe or a file, which unlike a terminal does not show them.
    echoes: bool,
    is_mid_line: bool,
    interrupted: &'a AtomicBool,
}

impl Player for Keyboard<'_> {
    // The recording is worth saving even if the terminal has gone.
    fn show(&mut self, stdout: &[u8], stderr: &[u8]) {
        let _ = io::stderr().write_all(stderr);
        let _ = io::stdout().write_all(stdout).and_then(|()| io::stdout().flush());
        self.is_mid_line = stdout.last().map_or(self.is_mid_line, |last| *last != b'\n');
    }

    fn next_line(&mut self) -> Option<Vec<u8>> {
        let mut line = Vec::new();
        while !line.ends_with(b"\n") {
            match self.next_byte() {
                Some(byte) => line.push(byte),
                None if line.is_empty() || self.interrupted.load(Ordering::Relaxed) => return None,
                None => line.push(b'\n'),
            }
        }
        let line = normalize_newlines(&line);
        if self.echoes {
            self.show(&line, b"");
        }
        self.is_mid_line = false;
        self.typed.extend(&line);
        Some(line)
    }
}

impl Keyboard<'_> {
    /// `None` at the end of the input, or after an interrupt, which a plain read would sleep through.
    fn next_byte(&self) -> Option<u8> {
        let (stdin, mut byte) = (io::stdin(), [0]);
        while !self.interrupted.load(Ordering::Relaxed) {
            let is_ready = poll(&mut [PollFd::new(&stdin, PollFlags::IN)], Some(&TICK));
            if !matches!(is_ready, Ok(0) | Err(Errno::INTR)) {
                return (rustix::io::read(&stdin, &mut byte) == Ok(1)).then_some(byte[0]);
            }
        }
        None
    }
}
