//! The DevTools protocol over a pipe: messages of JSON, each ended by a zero byte.

use std::collections::VecDeque;
use std::time::Duration;

use bstr::ByteSlice;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::base::run_outcome::{Ending, Limit};
use crate::engine::referee::page::Site;
use crate::exec::{ExecError, Session, Usage};

#[derive(Debug, thiserror::Error)]
pub enum BrowserError {
    /// The page's own code ran past its limit. This is where the function that never returns begins.
    #[error("the page stopped responding")]
    Stuck(Option<Site>),
    #[error("the page used up its memory")]
    OutOfMemory,
    #[error("the browser's tab crashed")]
    Crashed,
    #[error("the browser stopped answering")]
    Silent,
    #[error("the page is so slow that the time for playing it was used up")]
    TooSlow,
    #[error("the browser ended")]
    Ended,
    #[error("the browser could not do what playmark asked: {0}")]
    Refused(String),
    #[error(transparent)]
    Exec(#[from] ExecError),
}

/// An answer, which has an `id`, or an event, which has a `method`.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Message {
    pub id: Option<u64>,
    pub method: String,
    pub session_id: Option<String>,
    #[serde(alias = "params")]
    pub result: Value,
    pub error: Option<Value>,
}

pub struct DevTools<'a> {
    session: Session<'a>,
    last_id: u64,
    /// The start of a message whose end has not come.
    partial: Vec<u8>,
    received: VecDeque<Message>,
}

impl<'a> DevTools<'a> {
    pub fn new(session: Session<'a>) -> Self {
        Self { session, last_id: 0, partial: Vec::new(), received: VecDeque::new() }
    }

    /// Sends a command to a tab's session, or to the browser itself. Returns the id that its answer will have.
    pub fn send(&mut self, session: Option<&str>, method: &str, params: Value) -> u64 {
        self.last_id += 1;
        let mut message = json!({"id": self.last_id, "method": method});
        message["params"] = params;
        session.iter().for_each(|&session| message["sessionId"] = session.into());
        self.session.send(format!("{message}\0").as_bytes());
        self.last_id
    }

    /// The next message, unless none is complete within about this long.
    pub fn receive(&mut self, patience: Duration) -> Result<Option<Message>, BrowserError> {
        if self.received.is_empty() {
            let output = self.session.take_output(patience)?;
            if output.is_empty() && self.session.has_ended() {
                return Err(match self.session.ending() {
                    Some(Ending::Exceeded(Limit::Memory | Limit::Disk)) => BrowserError::OutOfMemory,
                    Some(Ending::Exceeded(Limit::Cpu | Limit::Wall)) => BrowserError::TooSlow,
                    _ => BrowserError::Ended,
                });
            }
            let mut parts = output.split_str(b"\0");
            self.partial.extend(parts.next().unwrap_or_default());
            for part in parts {
                let whole = std::mem::replace(&mut self.partial, part.into());
                self.received.extend(parse_json(&whole.to_str_lossy()).ok());
            }
        }
        Ok(self.received.pop_front())
    }

    /// What the browser has said on its standard error.
    pub fn log(&self) -> &[u8] {
        &self.session.printed().stderr
    }

    pub fn has_ended(&self) -> bool {
        self.session.has_ended()
    }

    /// Ends the browser.
    pub fn finish(mut self) -> Result<Usage, ExecError> {
        self.session.stop()?;
        self.session.finish().map(|finished| finished.usage)
    }
}

/// A JavaScript string may hold half of a surrogate pair, which is no character. Each such half becomes U+FFFD.
pub fn parse_json<T: serde::de::DeserializeOwned>(json: &str) -> serde_json::Result<T> {
    serde_json::from_str(json).or_else(|_| {
        let mut pieces = json.split("\\ud");
        let first = pieces.next().unwrap_or_default().to_owned();
        serde_json::from_str(&pieces.fold(first, |mended, piece| match piece.split_at_checked(3) {
            Some((digits, rest)) if digits >= "800" => mended + "\\ufffd" + rest,
            _ => mended + "\\ud" + piece,
        }))
    })
}
