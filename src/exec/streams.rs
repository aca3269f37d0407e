//! What a program's standard input, output and error are joined to.

use std::io;
use std::os::fd::OwnedFd;

use rustix::fs::{Mode, OFlags};
use rustix::io::{FdFlags, fcntl_setfd, ioctl_fionbio};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{OptionalActions, Winsize, tcgetattr, tcsetattr, tcsetwinsize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StdioMode {
    /// Three pipes.
    Pipes,
    /// Standard error goes down standard output's pipe, which keeps their order.
    Merged,
    /// Standard output is a terminal that passes bytes unchanged, so that a
    /// program's library flushes it at each line.
    LineByLine,
    /// For a dialogue that waits until the program reads. Input is a pipe, and the libraries of C and Python
    /// are told to flush as they would for a person. With `terminal_output`, output is as in `LineByLine`, which
    /// makes most other languages flush each line too, but which a program can tell from a pipe.
    Stepwise { terminal_output: bool },
    /// Three pipes, as in `Pipes`, but the harness can learn when the program waits to read.
    Watched,
    /// A terminal of the program's own, as a person would give it. Standard error may be a pipe instead.
    Terminal { rows: u16, columns: u16, errors_apart: bool },
}

/// The harness's ends, none of which blocks. `None` is one that is closed.
pub struct Streams {
    pub stdin: Option<OwnedFd>,
    pub stdout: Option<OwnedFd>,
    pub stderr: Option<OwnedFd>,
}

impl StdioMode {
    pub(super) fn is_terminal(self) -> bool {
        matches!(self, Self::Terminal { .. })
    }

    /// Returns the harness's ends, and the program's three.
    pub(super) fn open(self) -> io::Result<(Streams, [OwnedFd; 3])> {
        let (stdout, their_stdout) = match self {
            Self::Pipes | Self::Merged | Self::Watched | Self::Stepwise { terminal_output: false } => pipe()?,
            Self::LineByLine | Self::Stepwise { .. } | Self::Terminal { .. } => terminal(self)?,
        };
        let (their_stdin, stdin) =
            if self.is_terminal() { (their_stdout.try_clone()?, stdout.try_clone()?) } else { pipe()? };
        let (stderr, their_stderr) = match self {
            Self::Merged | Self::Terminal { errors_apart: false, .. } => (None, their_stdout.try_clone()?),
            _ => pipe().map(|(ours, theirs)| (Some(ours), theirs))?,
        };
        // A program that runs as another user must still be able to open /dev/stdout.
        if rustix::process::geteuid().is_root() {
            for theirs in [&their_stdin, &their_stdout, &their_stderr] {
                rustix::fs::fchmod(theirs, Mode::from_raw_mode(0o666))?;
            }
        }
        for ours in [&stdin, &stdout].into_iter().chain(&stderr) {
            ioctl_fionbio(ours, true)?;
        }
        let ours = Streams { stdin: Some(stdin), stdout: Some(stdout), stderr };
        Ok((ours, [their_stdin, their_stdout, their_stderr]))
    }
}

fn pipe() -> io::Result<(OwnedFd, OwnedFd)> {
    io::pipe().map(|(reader, writer)| (reader.into(), writer.into()))
}

fn terminal(stdio: StdioMode) -> io::Result<(OwnedFd, OwnedFd)> {
    let ours = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
    fcntl_setfd(&ours, FdFlags::CLOEXEC)?;
    grantpt(&ours)?;
    unlockpt(&ours)?;
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let theirs = rustix::fs::open(ptsname(&ours, Vec::new())?, flags, Mode::empty())?;
    if let StdioMode::Terminal { rows, columns, .. } = stdio {
        tcsetwinsize(&ours, Winsize { ws_row: rows, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 })?;
    } else {
        let mut settings = tcgetattr(&theirs)?;
        settings.make_raw();
        tcsetattr(&theirs, OptionalActions::Now, &settings)?;
    }
    Ok((ours, theirs))
}
