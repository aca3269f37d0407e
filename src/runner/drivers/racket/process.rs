//! One running Racket driver: an order goes in, and a reply comes out.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::adaptations::Adaptations;
use crate::base::run_outcome::Limits;
use crate::engine::referee::racket::{CallError, Racket, Raised, Site};
use crate::exec::{ExecError, Finished, Session};
use crate::judge::{Evidence, Failure, Keep, Verdict};
use crate::runner::examination::Examination;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reply {
    Ready,
    Loaded(Adaptations),
    Answer(Value),
    Examined(Box<Examination>),
    Raised(Raised),
    Timeout(Site),
    /// A timeout on the wall, while the process was kept waiting.
    Delayed(Site),
    Memory(Site),
    /// It needs something that this machine does not have.
    Unclear(String),
    /// Each of these files may be the program.
    Ambiguous(Vec<String>),
    /// The fault is the driver's.
    Broken(String),
}

#[derive(Deserialize)]
struct Line {
    reply: Reply,
    /// Milliseconds.
    cpu: u64,
    #[serde(default)]
    placeholder: bool,
}

/// Why a process can take no more orders.
pub enum Halt {
    Ended,
    Broken(String),
    Failed(ExecError),
}

pub struct Process<'a> {
    session: Session<'a>,
    /// How much of its output has been taken as replies.
    taken: usize,
    /// The processor time of its orders, since this was last reset.
    pub cpu: Duration,
    /// Whether any reply was [`Reply::Delayed`].
    pub was_delayed: bool,
    /// Whether any order has used a placeholder picture, since this was last reset.
    pub used_placeholder: bool,
}

impl<'a> Process<'a> {
    pub fn new(session: Session<'a>) -> Self {
        Self { session, taken: 0, cpu: Duration::ZERO, was_delayed: false, used_placeholder: false }
    }

    pub fn order(&mut self, kind: &str, content: &Value, limits: Limits) -> Result<Reply, Halt> {
        let order = json!({kind: content, "limits": limits_to_json(limits)});
        self.session.send(format!("{order}\n").as_bytes());
        self.reply()
    }

    pub fn reply(&mut self) -> Result<Reply, Halt> {
        let mut running = true;
        loop {
            let unread = &self.session.printed().stdout[self.taken..];
            if let Some(end) = unread.iter().position(|&byte| byte == b'\n') {
                let line = serde_json::from_slice::<Line>(&unread[..end]);
                let Line { reply, cpu, placeholder } =
                    line.map_err(|error| Halt::Broken(error.to_string()))?;
                self.taken += end + 1;
                self.cpu += Duration::from_millis(cpu);
                self.used_placeholder |= placeholder;
                self.was_delayed |= matches!(reply, Reply::Delayed(_));
                return if let Reply::Broken(why) = reply { Err(Halt::Broken(why)) } else { Ok(reply) };
            }
            if !running {
                return Err(Halt::Ended);
            }
            running = self.session.observe().map_err(Halt::Failed)?;
        }
    }

    pub fn end(mut self) -> Result<Finished, ExecError> {
        self.session.stop()?;
        self.session.finish()
    }
}

/// One case's use of a process.
pub struct CaseChannel<'a, 'b> {
    pub process: &'a mut Process<'b>,
    pub limits: Limits,
    pub halt: Option<Halt>,
}

impl Racket for CaseChannel<'_, '_> {
    fn ask(&mut self, request: &Value) -> Result<Value, CallError> {
        if self.halt.is_some() {
            return Err(CallError::Halted);
        }
        let error = match self.process.order("ask", request, self.limits) {
            Ok(Reply::Answer(answer)) => return Ok(answer),
            Ok(Reply::Raised(error)) => CallError::Raised(error),
            Ok(Reply::Timeout(site) | Reply::Delayed(site)) => CallError::Timeout(site),
            Ok(Reply::Memory(site)) => CallError::Memory(site),
            other => {
                self.halt = Some(other.err().unwrap_or(Halt::Broken("a reply came out of turn".into())));
                CallError::Halted
            }
        };
        Err(error)
    }
}

pub fn limits_to_json(limits: Limits) -> Value {
    json!({"cpu": limits.cpu.as_millis() as u64, "wall": limits.wall.as_millis() as u64, "memory": limits.memory})
}

pub fn driver_failed(words: &[u8]) -> Failure {
    Failure::new(Verdict::HarnessError, "playmark's Racket driver failed").with(Evidence::quote(
        "It said:",
        words,
        Keep::Start(10),
    ))
}
