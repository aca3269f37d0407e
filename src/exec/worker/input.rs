//! The standard input of a program that the harness will wait for.

use std::io;
use std::os::fd::OwnedFd;
use std::time::Duration;

use super::descendants::ProcessTree;
#[cfg(target_os = "linux")]
use super::input_pipe::InputPipe;
use super::keyboard::Keyboard;
use crate::exec::wire::Job;

pub enum Input {
    Keyboard(Keyboard),
    #[cfg(target_os = "linux")]
    Pipe(InputPipe),
}

impl Input {
    /// `None` if the harness will not ask when this job's program reads.
    pub fn of(job: &Job, stdin: &OwnedFd) -> io::Result<Option<Self>> {
        if job.on_terminal {
            return Ok(Some(Self::Keyboard(Keyboard::new(stdin.try_clone()?))));
        }
        if !job.stepwise {
            return Ok(None);
        }
        #[cfg(target_os = "linux")]
        return Ok(Some(Self::Pipe(InputPipe::new(stdin.try_clone()?)?)));
        #[cfg(not(target_os = "linux"))]
        Err(io::Error::other("only Linux says when a program waits to read"))
    }

    /// Whether the program has taken all that was sent, and wants more. The harness asked `waited` ago.
    pub fn is_awaited(&mut self, tree: &ProcessTree, waited: Duration) -> bool {
        match self {
            Self::Keyboard(keyboard) => keyboard.is_awaited(tree, waited),
            #[cfg(target_os = "linux")]
            Self::Pipe(pipe) => pipe.is_awaited(tree),
        }
    }

    /// Whether a program that has just been found waiting may yet go on with no input.
    pub fn may_wake(&self) -> bool {
        match self {
            Self::Keyboard(_) => true,
            #[cfg(target_os = "linux")]
            Self::Pipe(pipe) => pipe.may_wake,
        }
    }

    pub fn is_in_line_mode(&self) -> bool {
        matches!(self, Self::Keyboard(keyboard) if keyboard.is_in_line_mode())
    }
}
