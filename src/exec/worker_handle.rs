//! Starting a worker process, and ending it.

use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use super::error::Context;
use super::wire::{Greeting, Refusal, Wire};
use super::{ExecError, Policy, SandboxInfo, worker};

pub struct WorkerHandle {
    pub wire: Wire,
    pub sandbox_info: SandboxInfo,
    pub folder: String,
    /// Set from a request until its reply. A worker left busy is not used again.
    pub busy: bool,
    _process: Process,
}

struct Process {
    child: Child,
    socket: UnixStream,
}

impl WorkerHandle {
    pub fn ready<'a>(slot: &'a mut Option<Self>, policy: &Policy) -> Result<&'a mut Self, ExecError> {
        let worker = slot.take().filter(|worker| !worker.busy).map_or_else(|| Self::start(policy), Ok)?;
        Ok(slot.insert(worker))
    }

    fn start(policy: &Policy) -> Result<Self, ExecError> {
        let start = || {
            let (socket, theirs) = UnixStream::pair()?;
            let wire = Wire(socket.try_clone()?);
            let child = Command::new(own_program()?)
                .arg0("playmark")
                .arg(worker::ARGUMENT)
                .stdin(OwnedFd::from(theirs))
                .stdout(Stdio::null())
                // Ctrl-C goes to the harness alone, which then ends its workers in order.
                .process_group(0)
                .spawn()?;
            let process = Process { child, socket };
            wire.send(policy, &[])?;
            wire.receive::<Greeting>().map(|(greeting, _)| (process, wire, greeting))
        };
        match start().context("start a worker process")? {
            (_process, wire, Ok((sandbox_info, folder))) => {
                Ok(Self { wire, sandbox_info, folder, busy: false, _process })
            }
            (.., Err(Refusal::Unavailable(why))) => Err(ExecError::NoSandbox(why)),
            (.., Err(Refusal::Failed(why))) => Err(ExecError::Machine(why)),
        }
    }
}

fn own_program() -> std::io::Result<std::path::PathBuf> {
    // This link still works if the file is replaced during a run.
    if cfg!(target_os = "linux") { Ok("/proc/self/exe".into()) } else { std::env::current_exe() }
}

impl Drop for Process {
    /// Hanging up makes the worker end its program, remove its folder and exit.
    /// One that does not hang up in turn is stuck, and is killed.
    fn drop(&mut self) {
        let socket = &mut self.socket;
        let hung_up = socket
            .shutdown(Shutdown::Write)
            .and_then(|()| socket.set_read_timeout(Some(Duration::from_secs(10))))
            .and_then(|()| std::io::copy(socket, &mut std::io::sink()));
        if hung_up.is_err() {
            let _ = self.child.kill();
        }
        let _ = self.child.wait();
    }
}
