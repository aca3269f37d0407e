//! Running playmark on a real pseudo-terminal, and reading its screen.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Command};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};

use crate::support::TestDir;

pub const LEFT: &str = "\x1b[D";
pub const RIGHT: &str = "\x1b[C";
pub const DOWN: &str = "\x1b[B";

pub struct Terminal {
    ours: File,
    /// Held open so that the terminal's settings outlive the program.
    theirs: File,
    child: Child,
    emulator: vt100::Parser,
    output: Vec<u8>,
}

impl Terminal {
    /// Runs `playmark play` with these arguments on 80 by 24, and waits for its first frame.
    pub fn play(dir: &TestDir, arguments: &[&str]) -> Self {
        let mut terminal = Self::start(&dir.command(&[&["play"], arguments].concat()), 80, 24);
        terminal.wait_for("q quit");
        terminal
    }

    pub fn start(command: &Command, columns: u16, rows: u16) -> Self {
        let ours = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
        grantpt(&ours).and_then(|()| unlockpt(&ours)).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let theirs =
            File::from(rustix::fs::open(ptsname(&ours, Vec::new()).unwrap(), flags, Mode::empty()).unwrap());
        tcsetwinsize(&ours, Winsize { ws_row: rows, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
        // `setsid` becomes the program, with this as its controlling terminal.
        let mut setsid = Command::new("setsid");
        setsid
            .arg("--ctty")
            .arg(command.get_program())
            .args(command.get_args())
            .env("TERM", "xterm-256color");
        for (name, value) in command.get_envs() {
            match value {
                Some(value) => setsid.env(name, value),
                None => setsid.env_remove(name),
            };
        }
        let end = || theirs.try_clone().unwrap();
        let child = setsid
            .current_dir(command.get_current_dir().unwrap())
            .stdin(end())
            .stdout(end())
            .stderr(end())
            .spawn()
            .unwrap();
        Self {
            ours: ours.into(),
            theirs,
            child,
            emulator: vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0),
            output: Vec::new(),
        }
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.ours.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
        self
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.emulator.screen_mut().set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        tcsetwinsize(&self.ours, Winsize { ws_row: rows, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 })
            .unwrap();
        self
    }

    /// Returns whether anything came.
    fn read(&mut self) -> bool {
        let mut buffer = [0; 1 << 16];
        let ready = poll(
            &mut [PollFd::new(&self.ours, PollFlags::IN)],
            Some(&Timespec { tv_sec: 0, tv_nsec: 10_000_000 }),
        );
        let count = if ready == Ok(1) { self.ours.read(&mut buffer).unwrap_or(0) } else { 0 };
        self.emulator.process(&buffer[..count]);
        self.output.extend(&buffer[..count]);
        count > 0
    }

    #[track_caller]
    pub fn wait_until(&mut self, mut happened: impl FnMut(&mut Self) -> bool) -> &mut Self {
        assert!(
            (0..6000).any(|_| (self.read(), happened(self)).1),
            "gave up waiting on:\n{}",
            self.rows().join("\n")
        );
        self
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(|terminal| terminal.rows().iter().any(|row| row.contains(text)))
    }

    /// Pauses the game once it has taken all earlier keys, and quits. Returns the screen as it then stood.
    pub fn pause_and_quit(&mut self) -> Vec<String> {
        let rows = self.send("p").wait_for("PAUSED").rows();
        assert_eq!(self.send("q").exit_code(), 0);
        rows
    }

    /// The screen, with each row as wide as the terminal.
    pub fn rows(&self) -> Vec<String> {
        let width = self.screen().size().1.get();
        self.screen().rows(0, width).map(|row| format!("{row:0$}", width.into())).collect()
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    pub fn exit_code(&mut self) -> i32 {
        self.wait_until(|terminal| terminal.child.try_wait().unwrap().is_some());
        while self.read() {}
        self.child.wait().unwrap().code().unwrap_or(-1)
    }

    pub fn all_output(&self) -> String {
        String::from_utf8(self.output.clone()).unwrap()
    }

    /// Whether a shell could use the terminal as it is now.
    pub fn is_restored(&self) -> bool {
        let screen = self.screen();
        let is_cooked =
            tcgetattr(&self.theirs).unwrap().local_modes.contains(LocalModes::ECHO | LocalModes::ICANON);
        is_cooked
            && !screen.alternate_screen()
            && !screen.hide_cursor()
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The rows inside the first border that a game drew on this screen.
pub fn inside_border(rows: &[String]) -> Vec<Vec<char>> {
    let rows: Vec<Vec<char>> = rows.iter().map(|row| row.chars().collect()).collect();
    let top = rows.iter().position(|row| row.contains(&'┌')).unwrap();
    let [left, right] = ['┌', '┐'].map(|corner| rows[top].iter().position(|&found| found == corner).unwrap());
    rows[top + 1..]
        .iter()
        .take_while(|row| row[left] != '└')
        .map(|row| row[left + 1..right].to_vec())
        .collect()
}
