//! Knowing that a program has taken all that is in its input pipe and waits for more, without guessing
//! how long it needs.
//!
//! It waits when the pipe is empty, one of its threads is asleep on that pipe, and no other thread of any
//! of its processes has work left. The last part is for a program that reads in one thread, or one
//! process, and answers in another.

use std::fs::{self, File};
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::fs::{FileExt, MetadataExt};
use std::time::{Duration, Instant};

use super::descendants::ProcessTree;

/// A program that has wanted input for this long, and still has work in hand, is taken to have a timer
/// or a thread that never rests.
const PATIENCE: Duration = Duration::from_secs(1);
/// A timer that is further off than this is taken to be Node's own, for collecting garbage.
const LATER_TIMER: Duration = Duration::from_secs(5);
/// A thread that only compiles Java's own code prints nothing, and may be busy for long.
const IGNORED_THREADS: [&str; 2] = ["C1 Compiler", "C2 Compiler"];
/// This many reads that bring nothing show a program that asks for input without ever sleeping.
const EMPTY_READS: u64 = 50;
/// No more of the files given to `poll` or `select` are looked at.
const MOST_WATCHED: u64 = 1024;

/// The program's end of its input pipe.
pub struct InputPipe {
    pipe: File,
    inode: u64,
    /// When it was first seen to want input while it had other work, and the processor time used by then.
    busy_since: Option<(Instant, Duration)>,
    never_rests: bool,
    /// Whether it still had a timer or a busy thread when it was last looked at.
    pub may_wake: bool,
    /// The program's count of reads, and of bytes read and written, when it was last looked at.
    traffic: Option<(u64, u64)>,
}

#[derive(PartialEq, Eq)]
struct Thread {
    /// Its folder in `/proc`.
    folder: String,
    is_asleep: bool,
    /// How often it has gone to sleep.
    sleeps: u64,
}

/// What a sleeping thread waits for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sleep {
    Input,
    /// Input, or a timer that is soon due.
    InputOrTimer,
    /// Input, or a timer that is due later.
    InputOrLaterTimer,
    /// The end of a pause, or room for its output. It will then go on by itself.
    Work,
    Other,
}

impl InputPipe {
    pub fn new(pipe: OwnedFd) -> io::Result<Self> {
        let pipe = File::from(pipe);
        Ok(Self {
            inode: pipe.metadata()?.ino(),
            pipe,
            busy_since: None,
            never_rests: false,
            may_wake: false,
            traffic: None,
        })
    }

    /// Whether all that was sent has been taken and answered, and the program wants more.
    pub fn is_awaited(&mut self, tree: &ProcessTree) -> bool {
        // Writing to a pipe wakes its reader at once, so one that is asleep after this is in a new read.
        let is_awaited = rustix::io::ioctl_fionread(&self.pipe) == Ok(0) && self.has_reader(tree);
        if is_awaited {
            (self.busy_since, self.traffic) = (None, None);
        }
        is_awaited
    }

    fn has_reader(&mut self, tree: &ProcessTree) -> bool {
        let before = threads(tree);
        let sleeps: Vec<Sleep> =
            before.iter().filter(|thread| thread.is_asleep).map(|thread| self.sleep_of(thread)).collect();
        let all_asleep = sleeps.len() == before.len();
        self.may_wake =
            self.never_rests || sleeps.iter().any(|sleep| !matches!(sleep, Sleep::Input | Sleep::Other));
        if !sleeps
            .iter()
            .any(|sleep| matches!(sleep, Sleep::Input | Sleep::InputOrTimer | Sleep::InputOrLaterTimer))
        {
            return !all_asleep && self.spins(tree);
        }
        let has_work = sleeps.iter().any(|sleep| matches!(sleep, Sleep::InputOrTimer | Sleep::Work));
        // The threads are looked at one by one. If none has woken since, they were all asleep at one moment.
        if self.never_rests || (all_asleep && !has_work && threads(tree) == before) {
            return true;
        }
        let used = tree.sample(u64::MAX).cpu;
        let (since, used_then) = *self.busy_since.get_or_insert((Instant::now(), used));
        // A thread that is only queueing for a processor has not had its chance yet.
        let had_its_chance = (all_asleep && has_work) || used > used_then + PATIENCE / 2;
        self.never_rests = since.elapsed() > PATIENCE && had_its_chance;
        self.may_wake |= self.never_rests;
        self.never_rests
    }

    fn sleep_of(&self, thread: &Thread) -> Sleep {
        let read = |name: &str| fs::read_to_string(format!("{}/{name}", thread.folder));
        // The number and arguments of the call that it is asleep in. Some systems keep this from us.
        let Ok(call) = read("syscall") else {
            let place = read("wchan").unwrap_or_default();
            let reads = ["pipe_read", "pipe_wait", "poll", "select"].iter().any(|name| place.contains(name));
            return if reads { Sleep::Input } else { Sleep::Other };
        };
        let mut words = call.split_whitespace();
        let Some(number) = words.next().and_then(|word| word.parse::<libc::c_long>().ok()) else {
            // It has woken.
            return Sleep::Work;
        };
        let arguments: Vec<u64> =
            words.filter_map(|word| u64::from_str_radix(word.trim_start_matches("0x"), 16).ok()).collect();
        let [first, second, third, fourth, fifth, ..] = arguments[..] else { return Sleep::Other };
        let is_input = |fd: u64| {
            fs::read_link(format!("{}/fd/{fd}", thread.folder))
                .is_ok_and(|file| file.as_os_str() == &*format!("pipe:[{}]", self.inode))
        };
        let kind = call_kind(number);
        let has_timeout = match kind {
            Some(Call::Poll) if number == libc::SYS_ppoll => third != 0,
            Some(Call::Poll) => third as i32 >= 0,
            Some(Call::Select) => fifth != 0,
            _ => false,
        };
        let reads = match kind {
            Some(Call::Read) => is_input(first),
            Some(Call::Poll) => polled(thread, first, second).into_iter().any(is_input),
            // With nothing to watch, it is only a way to sleep.
            Some(Call::Select) if first == 0 => return Sleep::Work,
            Some(Call::Select) => selected(thread, second, first).into_iter().any(is_input),
            Some(Call::Epoll) => {
                let watches = read(&format!("fdinfo/{first}")).is_ok_and(|list| self.is_in_epoll(&list));
                if watches && (0..=PATIENCE.as_millis() as i32).contains(&(fourth as i32)) {
                    return Sleep::InputOrTimer;
                }
                if watches && (0..=LATER_TIMER.as_millis() as i32).contains(&(fourth as i32)) {
                    return Sleep::InputOrLaterTimer;
                }
                watches
            }
            Some(Call::Pause | Call::Write) => return Sleep::Work,
            None => false,
        };
        match (reads, has_timeout) {
            (true, true) => Sleep::InputOrLaterTimer,
            (true, false) => Sleep::Input,
            (false, _) => Sleep::Other,
        }
    }

    /// `list` has a line for each file that an event loop watches: `tfd: 0 events: 19 data: 0 pos:0 ino:2a`.
    fn is_in_epoll(&self, list: &str) -> bool {
        let inode = format!("ino:{:x}", self.inode);
        list.lines().any(|line| {
            let words: Vec<&str> = line.split_whitespace().collect();
            let ["tfd:", _, "events:", events, rest @ ..] = &words[..] else { return false };
            let wants_input =
                u32::from_str_radix(events, 16).is_ok_and(|set| set & libc::EPOLLIN as u32 != 0);
            wants_input && rest.contains(&&*inode)
        })
    }

    /// A program that has asked for reads that never block shows itself by reading nothing, over and over.
    fn spins(&mut self, tree: &ProcessTree) -> bool {
        let never_blocks = rustix::fs::fcntl_getfl(&self.pipe)
            .is_ok_and(|flags| flags.contains(rustix::fs::OFlags::NONBLOCK));
        if !never_blocks {
            return false;
        }
        let counts = tree.members(true).into_iter().flat_map(|pid| procfs::process::Process::new(pid)?.io());
        let (reads, bytes) =
            counts.fold((0, 0), |(reads, bytes), io| (reads + io.syscr, bytes + io.rchar + io.wchar));
        match self.traffic {
            Some((reads_then, bytes_then)) if bytes == bytes_then => reads > reads_then + EMPTY_READS,
            _ => {
                self.traffic = Some((reads, bytes));
                false
            }
        }
    }
}

enum Call {
    Read,
    Poll,
    Select,
    Epoll,
    Pause,
    Write,
}

fn call_kind(number: libc::c_long) -> Option<Call> {
    Some(match number {
        libc::SYS_read | libc::SYS_readv | libc::SYS_preadv2 | libc::SYS_splice | libc::SYS_tee => Call::Read,
        libc::SYS_ppoll => Call::Poll,
        libc::SYS_pselect6 => Call::Select,
        libc::SYS_epoll_pwait => Call::Epoll,
        libc::SYS_nanosleep | libc::SYS_clock_nanosleep => Call::Pause,
        libc::SYS_write | libc::SYS_writev => Call::Write,
        #[cfg(target_arch = "x86_64")]
        libc::SYS_poll => Call::Poll,
        #[cfg(target_arch = "x86_64")]
        libc::SYS_select => Call::Select,
        #[cfg(target_arch = "x86_64")]
        libc::SYS_epoll_wait => Call::Epoll,
        _ => return None,
    })
}

/// Every living thread of the program and of its descendants.
fn threads(tree: &ProcessTree) -> Vec<Thread> {
    let folders = tree.members(true).into_iter().flat_map(|pid| fs::read_dir(format!("/proc/{pid}/task")));
    let describe = |entry: fs::DirEntry| {
        let folder = entry.path().into_os_string().into_string().ok()?;
        let status = fs::read(format!("{folder}/status")).ok()?;
        let status = String::from_utf8_lossy(&status);
        let field = |name: &str| Some(status.lines().find_map(|line| line.strip_prefix(name))?.trim());
        let (name, state) = (field("Name:")?, field("State:")?);
        if state.starts_with(['Z', 'X']) || IGNORED_THREADS.iter().any(|ignored| name.starts_with(ignored)) {
            return None;
        }
        let sleeps = field("voluntary_ctxt_switches:").and_then(|count| count.parse().ok()).unwrap_or(0);
        Some(Thread { is_asleep: state.starts_with('S'), sleeps, folder })
    };
    folders.flatten().flatten().filter_map(describe).collect()
}

/// `length` bytes of a thread's memory, or none if they cannot be read.
fn memory(thread: &Thread, address: u64, length: u64) -> Vec<u8> {
    let mut bytes = vec![0; length as usize];
    let read =
        File::open(format!("{}/mem", thread.folder)).and_then(|all| all.read_exact_at(&mut bytes, address));
    read.map_or_else(|_| Vec::new(), |()| bytes)
}

/// The files that a call of `poll` waits to read.
fn polled(thread: &Thread, list: u64, count: u64) -> Vec<u64> {
    let entries = memory(thread, list, count.min(MOST_WATCHED) * size_of::<libc::pollfd>() as u64);
    let wanted = entries.as_chunks().0.iter().filter_map(|&[a, b, c, d, low, high, _, _]| {
        let wants_input = i16::from_ne_bytes([low, high]) & libc::POLLIN != 0;
        u64::try_from(i32::from_ne_bytes([a, b, c, d])).ok().filter(|_| wants_input)
    });
    wanted.collect()
}

/// The files that a call of `select` waits to read.
fn selected(thread: &Thread, set: u64, count: u64) -> Vec<u64> {
    let count = count.min(MOST_WATCHED);
    let bits = memory(thread, set, count.div_ceil(8));
    (0..count).filter(|fd| bits.get(*fd as usize / 8).is_some_and(|byte| byte >> (fd % 8) & 1 == 1)).collect()
}
