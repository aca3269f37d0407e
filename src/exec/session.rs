//! Talking to a running program: send, observe, finish.

use std::collections::VecDeque;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

use super::error::Context;
use super::streams::Streams;
use super::wire::{Reply, Request};
use super::worker::MOST_WALL_STRETCH;
use super::worker_handle::WorkerHandle;
use super::{Bundle, ExecError, Finished};
use crate::base::run_outcome::{Ending, Limit, Limits, Outcome, Printed, Wait};

/// How long to wait before looking for an interrupt.
const TICK: Timespec = Timespec { tv_sec: 0, tv_nsec: 50_000_000 };
const QUICK_RUN: Timespec = Timespec { tv_sec: 0, tv_nsec: 4_000_000 };
/// A tick that takes this long means that the harness was itself stopped or starved.
const STALL: Duration = Duration::from_millis(500);
/// How long past its own deadline a worker may stay silent.
const WORKER_GRACE: Duration = Duration::from_secs(30);

/// What a program on a terminal is waiting for.
pub enum AwaitedInput {
    Key,
    Line,
    /// It has ended, in this way if it got that far.
    Nothing(Option<Ending>),
}

/// How a program waits that has taken all of its input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Waiting {
    ForInputOnly,
    /// A timer or another thread may also make it go on.
    ForInputOrItself,
}

pub struct Session<'a> {
    worker: &'a mut WorkerHandle,
    streams: Streams,
    limits: Limits,
    kept: Option<Bundle>,
    interrupted: &'a AtomicBool,
    unsent: VecDeque<u8>,
    sent: usize,
    waits: Vec<Wait>,
    /// How much had been sent when the worker was asked about waiting, until it answers.
    asked_at: Option<usize>,
    last_waiting: Option<Waiting>,
    close_when_sent: bool,
    printed: Printed,
    overflowed: bool,
    stop_sent: bool,
    stalled: bool,
    waited: Duration,
    reply: Option<Reply>,
}

impl<'a> Session<'a> {
    pub(super) fn new(
        worker: &'a mut WorkerHandle,
        streams: Streams,
        limits: Limits,
        kept: Option<Bundle>,
        interrupted: &'a AtomicBool,
    ) -> Self {
        Self {
            worker,
            streams,
            limits,
            kept,
            interrupted,
            unsent: VecDeque::new(),
            sent: 0,
            waits: Vec::new(),
            asked_at: None,
            last_waiting: None,
            close_when_sent: false,
            printed: Printed::default(),
            overflowed: false,
            stop_sent: false,
            stalled: false,
            waited: Duration::ZERO,
            reply: None,
        }
    }

    /// Queues input. It is written as the program takes it, so this never blocks.
    pub fn send(&mut self, bytes: &[u8]) {
        self.unsent.extend(bytes);
        self.sent += bytes.len();
    }

    /// Ends the input once all that is queued has gone.
    pub fn close_input(&mut self) {
        self.close_when_sent = true;
    }

    pub fn printed(&self) -> &Printed {
        &self.printed
    }

    /// Waits until there is more on standard output, or the program has ended.
    /// Returns whether it is still running.
    pub fn observe(&mut self) -> Result<bool, ExecError> {
        let before = self.printed.stdout.len();
        while self.reply.is_none() && self.printed.stdout.len() == before {
            self.pump()?;
        }
        Ok(self.reply.is_none())
    }

    /// Takes what has come on standard output, after waiting up to about this long for there to be any.
    pub fn take_output(&mut self, patience: Duration) -> Result<Vec<u8>, ExecError> {
        let started = Instant::now();
        while self.reply.is_none() && self.printed.stdout.is_empty() && started.elapsed() < patience {
            self.pump()?;
        }
        Ok(std::mem::take(&mut self.printed.stdout))
    }

    /// Waits until a program on a terminal has taken all that was sent and wants more, or has ended.
    pub fn await_key(&mut self) -> Result<AwaitedInput, ExecError> {
        while self.reply.is_none() && !self.unsent.is_empty() && self.streams.stdin.is_some() {
            self.write_input();
            if !self.unsent.is_empty() {
                self.pump()?;
            }
        }
        self.worker.wire.send(&Request::AwaitInput, &[]).context("reach a worker process")?;
        loop {
            match self.reply {
                None => self.pump()?,
                Some(Reply::Waiting { line_mode, .. }) => {
                    self.reply = None;
                    if !self.overflowed {
                        return Ok(if line_mode { AwaitedInput::Line } else { AwaitedInput::Key });
                    }
                }
                Some(Reply::Ended(ending, _)) if !self.overflowed => {
                    return Ok(AwaitedInput::Nothing(Some(ending)));
                }
                Some(_) => return Ok(AwaitedInput::Nothing(None)),
            }
        }
    }

    /// Gives the program this much time from now. The limits that it was started with must have room for that.
    pub fn renew_time(&mut self, cpu: Duration, wall: Duration) -> Result<(), ExecError> {
        self.worker.wire.send(&Request::RenewTime { cpu, wall }, &[]).context("reach a worker process")
    }

    /// Waits until a program that was started [`Stepwise`](super::StdioMode::Stepwise) has taken all that was
    /// sent and wants more, or has ended. Returns whether it is still running. All that it had printed by
    /// then is in [`Self::printed`], and the moment is added to [`Finished::waits`].
    pub fn await_read(&mut self) -> Result<bool, ExecError> {
        if let AwaitedInput::Nothing(_) = self.await_key()? {
            return Ok(false);
        }
        self.waits.push(Wait { sent: self.sent, printed: self.printed.stdout.len() });
        Ok(true)
    }

    pub(super) fn has_ended(&self) -> bool {
        self.reply.is_some()
    }

    pub(super) fn ending(&self) -> Option<Ending> {
        if let Some(Reply::Ended(ending, _)) = self.reply { Some(ending) } else { None }
    }

    pub(super) fn has_waited(&self) -> bool {
        !self.waits.is_empty()
    }

    /// The answer to [`Self::ask_if_waiting`], as long as nothing has been sent or printed since.
    pub(super) fn waiting(&self) -> Option<Waiting> {
        let now = Wait { sent: self.sent, printed: self.printed.stdout.len() };
        self.last_waiting.filter(|_| self.waits.last() == Some(&now))
    }

    /// Like [`Self::await_read`], but it returns at once. [`Self::pump_with`] takes the answer.
    pub(super) fn ask_if_waiting(&mut self) -> Result<(), ExecError> {
        self.write_input();
        if !self.has_ended() && self.unsent.is_empty() && self.asked_at.is_none() && self.waiting().is_none()
        {
            self.asked_at = Some(self.sent);
            self.worker.wire.send(&Request::AwaitInput, &[]).context("reach a worker process")?;
        }
        Ok(())
    }

    /// Waits for anything to happen in this session or in `other`. At least one must still be running.
    pub(super) fn pump_with(&mut self, other: &mut Self) -> Result<(), ExecError> {
        let (first, second) = if self.has_ended() { (other, self) } else { (self, other) };
        if second.has_ended() {
            first.pump()?;
        } else {
            second.write_input();
            first.pump_for(&TICK, second.watched())?;
            second.pump_for(&Timespec::default(), Vec::new())?;
        }
        for session in [first, second] {
            let Some(Reply::Waiting { may_wake, .. }) = session.reply else { continue };
            session.reply = None;
            session.last_waiting =
                Some(if may_wake { Waiting::ForInputOrItself } else { Waiting::ForInputOnly });
            let printed = session.printed.stdout.len();
            session.waits.extend(session.asked_at.take().map(|sent| Wait { sent, printed }));
        }
        Ok(())
    }

    /// Has the program ended now, if it has not ended by itself.
    pub fn stop(&mut self) -> Result<(), ExecError> {
        if self.worker.busy && !std::mem::replace(&mut self.stop_sent, true) {
            self.worker.wire.send(&Request::Stop, &[]).context("reach a worker process")?;
        }
        Ok(())
    }

    /// Waits for the end of the program and of all its descendants.
    pub fn finish(mut self) -> Result<Finished, ExecError> {
        // Most programs end within moments, with output that fits in the pipe. Sleeping
        // through its writes, and reading them all at once, spares a wake-up for each.
        self.write_input();
        if self.reply.is_none() && self.unsent.is_empty() {
            let _ = poll(&mut [PollFd::new(&self.worker.wire.0, PollFlags::IN)], Some(&QUICK_RUN));
        }
        let (ending, mut usage) = loop {
            match self.reply.take() {
                None | Some(Reply::Waiting { .. }) => self.pump()?,
                Some(Reply::Ended(ending, usage)) => break (ending, usage),
                Some(Reply::NotStarted { errno }) => {
                    return Err(ExecError::NotStarted(io::Error::from_raw_os_error(errno)));
                }
                Some(Reply::Failed(cause)) => return Err(ExecError::Machine(cause)),
            }
        };
        usage.held_back |= self.stalled;
        let ending = if self.overflowed { Ending::Exceeded(Limit::Output) } else { ending };
        let kept = self.kept.filter(|_| matches!(ending, Ending::Exited(_) | Ending::Signalled(_)));
        let files = kept.map(|files| files.note_build_folder(&self.worker.folder)).transpose();
        let files = files.context("read the files of a build")?;
        Ok(Finished { outcome: Outcome { printed: self.printed, ending }, usage, files, waits: self.waits })
    }

    /// Waits for anything to happen, and moves whatever bytes can move.
    fn pump(&mut self) -> Result<(), ExecError> {
        self.pump_for(&TICK, Vec::new())
    }

    /// The same, but it waits only for `timeout`, or until one of `also` is ready.
    fn pump_for(&mut self, timeout: &Timespec, also: Vec<PollFd>) -> Result<(), ExecError> {
        if self.interrupted.load(Ordering::Relaxed) {
            return Err(ExecError::Interrupted);
        }
        if self.waited > self.limits.wall * MOST_WALL_STRETCH + WORKER_GRACE {
            return Err(ExecError::Machine("a worker process stopped answering".into()));
        }
        let started = Instant::now();
        self.write_input();
        if self.wait(timeout, also).context("wait for a program")? {
            self.reply = Some(self.worker.wire.receive().context("hear from a worker process")?.0);
            self.worker.busy = matches!(self.reply, Some(Reply::Waiting { .. }));
        }
        // After the reply no writer is left, so this takes the last of the output.
        let limit = self.limits.output as usize;
        self.overflowed |= drain(&mut self.streams.stdout, &mut self.printed.stdout, limit)?;
        self.overflowed |= drain(&mut self.streams.stderr, &mut self.printed.stderr, limit)?;
        self.stalled |= started.elapsed() > STALL;
        self.waited += started.elapsed().min(STALL);
        if self.overflowed { self.stop() } else { Ok(()) }
    }

    fn write_input(&mut self) {
        while let Some(stdin) = &self.streams.stdin
            && !self.unsent.is_empty()
        {
            match rustix::io::write(stdin, self.unsent.as_slices().0) {
                Ok(count) => drop(self.unsent.drain(..count)),
                Err(Errno::AGAIN | Errno::INTR) => return,
                // A program need not read all of its input.
                Err(_) => self.streams.stdin = None,
            }
        }
        if self.close_when_sent {
            self.streams.stdin = None;
        }
    }

    /// The worker's wire comes first.
    fn watched(&self) -> Vec<PollFd<'_>> {
        let mut watched = vec![PollFd::new(&self.worker.wire.0, PollFlags::IN)];
        let outputs = self.streams.stdout.iter().chain(&self.streams.stderr);
        watched.extend(outputs.filter(|_| !self.overflowed).map(|fd| PollFd::new(fd, PollFlags::IN)));
        let input = self.streams.stdin.iter().filter(|_| !self.unsent.is_empty());
        watched.extend(input.map(|fd| PollFd::new(fd, PollFlags::OUT)));
        watched
    }

    /// Returns whether the worker has replied.
    fn wait(&self, timeout: &Timespec, also: Vec<PollFd>) -> Result<bool, Errno> {
        let mut watched = self.watched();
        watched.extend(also);
        match poll(&mut watched, Some(timeout)) {
            Ok(_) | Err(Errno::INTR) => Ok(!watched[0].revents().is_empty()),
            Err(error) => Err(error),
        }
    }
}

/// Reads what is ready, keeping exactly `limit` bytes at most. Returns whether there was more.
fn drain(stream: &mut Option<OwnedFd>, into: &mut Vec<u8>, limit: usize) -> Result<bool, ExecError> {
    while let Some(fd) = stream {
        into.reserve(16 << 10);
        match rustix::io::read(fd.as_fd(), spare_capacity(into)) {
            Ok(0) => *stream = None,
            Ok(_) if into.len() > limit => {
                into.truncate(limit);
                return Ok(true);
            }
            Ok(_) | Err(Errno::INTR) => {}
            // A terminal whose other end is closed says EIO, and may yet hold output.
            Err(Errno::AGAIN | Errno::IO) => break,
            Err(error) => return Err(error).context("read a program's output"),
        }
    }
    Ok(false)
}
