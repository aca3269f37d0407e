//! Knowing that a program on a terminal is waiting for a key, without guessing how long it needs.

use std::os::fd::OwnedFd;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::termios::{LocalModes, tcgetattr};

use super::descendants::ProcessTree;

/// Looking at every descendant is slow, so at first only the program itself is looked at.
const WIDEN_AFTER: Duration = Duration::from_millis(8);

/// The program's end of its terminal.
pub struct Keyboard {
    terminal: OwnedFd,
    /// The program's count of reads, and of bytes read and written, when it was last looked at.
    #[cfg(target_os = "linux")]
    traffic: Option<(u64, u64)>,
}

impl Keyboard {
    pub fn new(terminal: OwnedFd) -> Self {
        Self {
            terminal,
            #[cfg(target_os = "linux")]
            traffic: None,
        }
    }

    /// Whether it sees no key until Enter is pressed.
    pub fn is_in_line_mode(&self) -> bool {
        tcgetattr(&self.terminal).is_ok_and(|settings| settings.local_modes.contains(LocalModes::ICANON))
    }

    /// Whether every key sent has been taken, and the program wants another.
    pub fn is_awaited(&mut self, tree: &ProcessTree, waited: Duration) -> bool {
        // Polling also makes the kernel deliver a key that is on its way, and so wake
        // its reader. A reader that is asleep after this is therefore in a new read.
        let has_input =
            poll(&mut [PollFd::new(&self.terminal, PollFlags::IN)], Some(&Timespec::default())) != Ok(0);
        !has_input && self.has_reader(tree, waited > WIDEN_AFTER)
    }

    #[cfg(target_os = "linux")]
    fn has_reader(&mut self, tree: &ProcessTree, widely: bool) -> bool {
        let members = tree.members(widely);
        let spins = self.spins(members.first().filter(|_| widely));
        spins || members.into_iter().any(|pid| self.is_reading(pid))
    }

    /// No other system says what a process is waiting for.
    #[cfg(not(target_os = "linux"))]
    fn has_reader(&mut self, _: &ProcessTree, _: bool) -> bool {
        false
    }

    #[cfg(target_os = "linux")]
    fn is_reading(&self, pid: i32) -> bool {
        #[cfg(target_arch = "x86_64")]
        const WAITS: &[libc::c_long] =
            &[libc::SYS_poll, libc::SYS_select, libc::SYS_ppoll, libc::SYS_pselect6];
        #[cfg(not(target_arch = "x86_64"))]
        const WAITS: &[libc::c_long] = &[libc::SYS_ppoll, libc::SYS_pselect6];

        let read = |name: &str| std::fs::read_to_string(format!("/proc/{pid}/{name}"));
        // The number and arguments of the call that it is asleep in. Some systems keep this from us.
        let Ok(call) = read("syscall") else {
            return read("wchan").is_ok_and(|place| ["wait_woken", "n_tty_read"].contains(&place.trim()));
        };
        let mut words = call.split_whitespace();
        let number = words.next().and_then(|word| word.parse::<libc::c_long>().ok());
        let first = words.next().and_then(|word| u64::from_str_radix(word.trim_start_matches("0x"), 16).ok());
        match number.zip(first) {
            Some((libc::SYS_read | libc::SYS_readv, fd)) => rustix::fs::stat(format!("/proc/{pid}/fd/{fd}"))
                .is_ok_and(|file| rustix::fs::FileType::from_raw_mode(file.st_mode).is_char_device()),
            // With nothing to watch, these are only a way to sleep.
            Some((number, watched)) => WAITS.contains(&number) && watched != 0,
            None => false,
        }
    }

    /// A program that never blocks shows itself by reading nothing, over and over.
    #[cfg(target_os = "linux")]
    fn spins(&mut self, pid: Option<&i32>) -> bool {
        let counts = pid
            .and_then(|&pid| procfs::process::Process::new(pid).ok()?.io().ok())
            .map(|io| (io.syscr, io.rchar + io.wchar));
        match (self.traffic, counts) {
            (Some((reads, bytes)), Some((reads_now, bytes_now))) if bytes == bytes_now => {
                reads_now > reads + 20
            }
            _ => {
                self.traffic = counts;
                false
            }
        }
    }
}
