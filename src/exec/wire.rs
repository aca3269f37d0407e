//! The messages between the harness and a worker, and the socket that carries them.

use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use rustix::io::retry_on_intr;
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage,
    SendFlags, recvmsg, sendmsg,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Clock, SandboxInfo, Usage};
use crate::base::run_outcome::{Ending, Limits};

/// A worker's answer to its policy: how it is confined and the folder that its
/// programs run in, or why it cannot work.
pub type Greeting = Result<(SandboxInfo, String), Refusal>;

#[derive(Serialize, Deserialize)]
pub enum Refusal {
    /// This machine does not offer the mode.
    Unavailable(String),
    Failed(String),
}

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Comes with standard input, output and error, then the bundles to unpack,
    /// then with `keep_files` an empty one to fill.
    Run(Job),
    /// Asks for [`Reply::Waiting`] once the program has taken its input and wants more.
    AwaitInput,
    /// From now on the program has this much time, in place of what was left of its limits.
    RenewTime { cpu: Duration, wall: Duration },
    /// Ends the program, if one is still running.
    Stop,
}

#[derive(Serialize, Deserialize)]
pub struct Job {
    pub command: Vec<String>,
    pub env: Vec<String>,
    pub limits: Limits,
    pub clock: Clock,
    /// Whether standard input is a terminal for it to control.
    pub on_terminal: bool,
    /// Whether standard input is a pipe whose reader the harness will wait for.
    pub stepwise: bool,
    /// Whether its libraries are told to flush as they would for a person.
    pub flushes: bool,
    /// The id of each bundle that comes with it.
    pub bundles: Vec<u64>,
    pub keep_files: bool,
    pub kind: JobKind,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum JobKind {
    Plain,
    /// The calls that the sandbox answers with `ENOSYS` get `EPERM` instead.
    WithOtherRefusals,
    /// It has a hundred threads, so it is measured less often.
    Browser,
}

/// The answer to [`Request::Run`], sent once every process of the run is gone.
#[derive(Serialize, Deserialize)]
pub enum Reply {
    /// The one reply that leaves the program running.
    Waiting {
        line_mode: bool,
        /// Whether a timer or a busy thread may make it go on with no input.
        may_wake: bool,
    },
    Ended(Ending, Usage),
    NotStarted {
        errno: i32,
    },
    Failed(String),
}

const MAX_FDS: usize = 8;

/// Each message is its length and then its postcard encoding.
pub struct Wire(pub UnixStream);

impl Wire {
    pub fn send(&self, message: &impl Serialize, fds: &[BorrowedFd]) -> io::Result<()> {
        let mut bytes = postcard::to_extend(message, vec![0; 4]).map_err(io::Error::other)?;
        let length = (bytes.len() - 4) as u32;
        bytes[..4].copy_from_slice(&length.to_le_bytes());
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(MAX_FDS))];
        let mut control = SendAncillaryBuffer::new(&mut space);
        if !fds.is_empty() && !control.push(SendAncillaryMessage::ScmRights(fds)) {
            return Err(io::Error::other("too many files for one message"));
        }
        let sent =
            retry_on_intr(|| sendmsg(&self.0, &[IoSlice::new(&bytes)], &mut control, SendFlags::empty()))?;
        (&self.0).write_all(&bytes[sent..])
    }

    /// Waits for a message. When the other side has gone, that is `UnexpectedEof`.
    pub fn receive<T: DeserializeOwned>(&self) -> io::Result<(T, Vec<OwnedFd>)> {
        #[cfg(target_os = "linux")]
        let flags = RecvFlags::CMSG_CLOEXEC;
        #[cfg(not(target_os = "linux"))]
        let flags = RecvFlags::empty();
        let mut length = [0; 4];
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(MAX_FDS))];
        let mut control = RecvAncillaryBuffer::new(&mut space);
        let got =
            retry_on_intr(|| recvmsg(&self.0, &mut [IoSliceMut::new(&mut length)], &mut control, flags))?;
        let mut fds = Vec::new();
        for message in control.drain() {
            if let RecvAncillaryMessage::ScmRights(rights) = message {
                fds.extend(rights);
            }
        }
        #[cfg(not(target_os = "linux"))]
        for fd in &fds {
            rustix::io::fcntl_setfd(fd, rustix::io::FdFlags::CLOEXEC)?;
        }
        (&self.0).read_exact(&mut length[got.bytes..])?;
        let mut bytes = vec![0; u32::from_le_bytes(length) as usize];
        (&self.0).read_exact(&mut bytes)?;
        Ok((postcard::from_bytes(&bytes).map_err(io::Error::other)?, fds))
    }
}
