//! Holding a running program to its limits.

use std::io::{self, Read};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

use super::descendants::{ProcessTree, Sample};
use super::folder::Scratch;
use super::input::Input;
use crate::base::run_outcome::{Ending, Limit, Limits};
use crate::exec::Usage;
use crate::exec::wire::{Job, JobKind, Reply, Request, Wire};

const SAMPLE_EVERY: Duration = Duration::from_millis(10);
/// For a browser, and for a server of an audit, which may run for hours.
const SAMPLE_SELDOM_EVERY: Duration = Duration::from_millis(100);
const FIRST_POLL: Duration = Duration::from_micros(200);
/// Time spent queueing for a processor is not counted against the wall limit,
/// up to this many times the limit in all.
pub const MOST_WALL_STRETCH: u32 = 10;

pub struct Watcher<'a> {
    wire: &'a Wire,
    /// Has a byte to read after each `SIGCHLD`.
    child_signals: UnixStream,
}

impl<'a> Watcher<'a> {
    pub fn new(wire: &'a Wire) -> io::Result<Self> {
        let (child_signals, writer) = UnixStream::pair()?;
        child_signals.set_nonblocking(true)?;
        signal_hook::low_level::pipe::register(libc::SIGCHLD, writer)?;
        Ok(Self { wire, child_signals })
    }

    /// Returns once the program and every descendant of it is gone.
    pub fn watch(
        &mut self,
        mut tree: ProcessTree,
        job: &Job,
        scratch: &mut Scratch,
        mut input: Option<Input>,
    ) -> io::Result<(Ending, Usage)> {
        let mut meter = Meter::new(job);
        let ending = self.wait_for_end(&mut tree, &mut meter, scratch, input.as_mut());
        let left_behind = tree.end_all();
        meter.record(tree.totals(job.limits.memory));
        meter.written = meter.written.max(scratch.finally_written());
        meter.most_processes = meter.most_processes.max(left_behind);
        let ending = match (meter.resource_exceeded(), ending?) {
            (Some(limit), _) => Ending::Exceeded(limit),
            (None, Ending::Signalled(libc::SIGXFSZ)) => Ending::Exceeded(Limit::Disk),
            // This is how `shortcuts/terminal.c` ends an endless loop.
            (None, Ending::Signalled(libc::SIGXCPU)) if job.on_terminal => Ending::Exceeded(Limit::Cpu),
            (None, ending) => ending,
        };
        let left_running = left_behind > 0 && matches!(ending, Ending::Exited(_));
        Ok((ending, Usage { left_running, ..meter.usage() }))
    }

    fn wait_for_end(
        &mut self,
        tree: &mut ProcessTree,
        meter: &mut Meter,
        scratch: &Scratch,
        mut input: Option<&mut Input>,
    ) -> io::Result<Ending> {
        let mut next_sample = meter.started + meter.sample_every;
        let mut awaiting_input: Option<Instant> = None;
        loop {
            // Nothing announces a read, so it is looked for, less often as time goes by.
            let poll_after =
                awaiting_input.map_or(meter.sample_every, |since| FIRST_POLL + since.elapsed() / 4);
            let pause = next_sample.saturating_duration_since(Instant::now()).min(poll_after);
            let mut watched =
                [&self.child_signals, &self.wire.0].map(|socket| PollFd::new(socket, PollFlags::IN));
            let pause = Timespec::try_from(pause).map_err(io::Error::other)?;
            let was_signalled = match poll(&mut watched, Some(&pause)) {
                Ok(_) => false,
                Err(Errno::INTR) => true,
                Err(error) => return Err(error.into()),
            };
            let [child_signals, request] = watched.map(|socket| !socket.revents().is_empty());
            // A byte that was left would wake this worker in the next run.
            if child_signals || was_signalled {
                let _ = self.child_signals.read(&mut [0; 64]);
            }
            if let Some(ending) = tree.reap_finished() {
                return Ok(ending);
            }
            // An error here is the harness hanging up.
            match request.then(|| self.wire.receive()).transpose()? {
                Some((Request::AwaitInput, _)) => awaiting_input = Some(Instant::now()),
                Some((Request::RenewTime { cpu, wall }, _)) => meter.renew_time(cpu, wall),
                Some(_) => return Ok(Ending::Stopped),
                None => {}
            }
            if let (Some(since), Some(input)) = (awaiting_input, &mut input)
                && input.is_awaited(tree, since.elapsed())
            {
                self.wire.send(
                    &Reply::Waiting { line_mode: input.is_in_line_mode(), may_wake: input.may_wake() },
                    &[],
                )?;
                awaiting_input = None;
            }
            if Instant::now() >= next_sample {
                meter.paused |= next_sample.elapsed() > meter.limits.wall / 20;
                meter.record(tree.sample(meter.limits.memory));
                // A disk of its own counts the files that are open but have no name.
                meter.written =
                    scratch.written() + if scratch.is_own_disk() { 0 } else { tree.nameless_bytes() };
                if let Some(limit) = meter.resource_exceeded().or(meter.wall_exceeded()) {
                    return Ok(Ending::Exceeded(limit));
                }
                next_sample = Instant::now() + meter.sample_every;
            }
        }
    }
}

/// The most that any sample has shown.
struct Meter {
    limits: Limits,
    sample_every: Duration,
    started: Instant,
    cpu: Duration,
    peak_memory: u64,
    most_processes: usize,
    written: u64,
    /// `None` where the system does not say.
    queued: Option<Duration>,
    /// Time spent waiting for a disk, to the nearest sample.
    blocked: Duration,
    /// Whether the worker itself was kept from running.
    paused: bool,
    /// How long it had run, and for how much of that it had been queued, when its time was last renewed.
    renewed: (Duration, Duration),
    /// The processor time that no renewal may go beyond.
    most_cpu: Duration,
}

impl Meter {
    fn new(job: &Job) -> Self {
        let is_seldom = job.kind == JobKind::Browser || job.limits.wall > Duration::from_secs(3600);
        Self {
            limits: job.limits,
            sample_every: if is_seldom { SAMPLE_SELDOM_EVERY } else { SAMPLE_EVERY },
            started: Instant::now(),
            cpu: Duration::ZERO,
            peak_memory: 0,
            most_processes: 0,
            written: 0,
            queued: None,
            blocked: Duration::ZERO,
            paused: false,
            renewed: Default::default(),
            most_cpu: job.limits.cpu,
        }
    }

    fn renew_time(&mut self, cpu: Duration, wall: Duration) {
        (self.limits.cpu, self.limits.wall) = ((self.cpu + cpu).min(self.most_cpu), wall);
        self.renewed = (self.started.elapsed(), self.queued.unwrap_or_default());
    }

    fn record(&mut self, sample: Sample) {
        self.cpu = self.cpu.max(sample.cpu);
        self.peak_memory = self.peak_memory.max(sample.memory);
        self.most_processes = self.most_processes.max(sample.processes);
        self.queued = self.queued.max(sample.queued);
        self.blocked += self.sample_every * u32::from(sample.blocked);
    }

    fn resource_exceeded(&self) -> Option<Limit> {
        let checks = [
            (Limit::Disk, self.written > self.limits.disk),
            (Limit::Memory, self.peak_memory > self.limits.memory),
            (Limit::Cpu, self.cpu > self.limits.cpu),
            (Limit::Processes, self.most_processes > self.limits.processes as usize),
        ];
        checks.into_iter().find_map(|(limit, exceeded)| exceeded.then_some(limit))
    }

    fn wall_exceeded(&self) -> Option<Limit> {
        let queued = self.queued.unwrap_or_default().saturating_sub(self.renewed.1);
        let allowed = (self.limits.wall + queued).min(self.limits.wall * MOST_WALL_STRETCH);
        (self.started.elapsed() > self.renewed.0 + allowed).then_some(Limit::Wall)
    }

    fn usage(&self) -> Usage {
        let delayed = self.queued.is_none_or(|queued| queued + self.blocked > self.limits.wall / 20);
        Usage {
            cpu: self.cpu,
            wall: self.started.elapsed(),
            peak_memory: self.peak_memory,
            held_back: delayed || self.paused,
            ..Usage::default()
        }
    }
}
