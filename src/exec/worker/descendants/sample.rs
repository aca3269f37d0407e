//! What a program and its descendants have used so far.

use std::time::Duration;

#[derive(Clone, Copy, Default)]
pub struct Sample {
    pub cpu: Duration,
    pub memory: u64,
    pub processes: usize,
    /// The longest that any one thread has queued for a processor, where the system says.
    pub queued: Option<Duration>,
    /// Whether any process is waiting for a disk.
    pub blocked: bool,
}
