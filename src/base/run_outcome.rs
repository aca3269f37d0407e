//! What `exec` and `judge` say to each other: limits, output and endings.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// What a program and its descendants may use between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    pub wall: Duration,
    /// Bytes of memory in use, as opposed to reserved.
    pub memory: u64,
    /// Bytes on standard output, and as many again on standard error.
    pub output: u64,
    /// Bytes in the files that it writes.
    pub disk: u64,
    pub processes: u32,
    /// Bytes of stack for each process. Going past it is a crash.
    pub stack: u64,
}

/// One of the [`Limits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    Output,
    Disk,
    Memory,
    Cpu,
    Wall,
    Processes,
}

/// How a program's run came to an end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    Exceeded(Limit),
    /// The judge had seen enough, and had it ended.
    Stopped,
}

/// What a program has printed.
#[derive(Clone, Debug, Default)]
pub struct Printed {
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

/// A finished run.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub printed: Printed,
    pub ending: Ending,
}

impl Outcome {
    /// A run that printed `stdout` and exited with status 0.
    pub fn clean(stdout: Vec<u8>) -> Self {
        Self { printed: Printed { stdout, stderr: Vec::new() }, ending: Ending::Exited(0) }
    }
}

/// A moment at which a program had taken all of its input so far, and waited for more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wait {
    /// How many bytes it had been sent.
    pub sent: usize,
    /// How many bytes it had printed on standard output.
    pub printed: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speaker {
    Program,
    Interactor,
}

/// The next `length` bytes of one side's standard output.
#[derive(Clone, Copy, Debug)]
pub struct Message {
    pub speaker: Speaker,
    pub length: usize,
}

/// What passed between a program and an interactor.
#[derive(Clone, Debug, Default)]
pub struct Exchange {
    /// In order. The speakers alternate.
    pub messages: Vec<Message>,
    /// Whether there were so many that the order of the later ones depends on timing.
    pub is_long: bool,
    /// Whether the interactor ended without being told that the program had.
    pub interactor_ended_first: bool,
    /// Whether the interactor came as far as waiting for the program.
    pub interactor_read: bool,
    /// Whether each was waiting for the other.
    pub is_deadlocked: bool,
}

impl Exchange {
    pub fn add(&mut self, message: Message) {
        match self.messages.last_mut() {
            Some(last) if last.speaker == message.speaker => last.length += message.length,
            _ if message.length > 0 => self.messages.push(message),
            _ => {}
        }
    }
}
