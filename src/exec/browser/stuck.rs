//! Noticing that a page's code has run for too long, and finding the function that never returns.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::devtools::{BrowserError, DevTools, Message};
use super::site::{ORIGIN, Site};
use crate::engine::referee::page;

const MEASURE_EVERY: Duration = Duration::from_millis(100);
/// A function that has not returned after this much more processor time is taken to be the endless one.
const TO_RETURN: Duration = Duration::from_millis(500);
const LONGEST_SEARCH: Duration = Duration::from_secs(20);
const MOST_STEPS: usize = 50;

/// Measures the processor time of the browser's pages while an answer is awaited. Unlike real time, it does not
/// depend on how busy the machine is. A prompt answer costs no measurement.
pub struct CpuMeter {
    pub used: Duration,
    /// The seconds that each process had used when it was first seen.
    first: HashMap<u64, f64>,
    asked: Option<u64>,
    measured: Instant,
}

impl CpuMeter {
    pub fn new() -> Self {
        Self { used: Duration::ZERO, first: HashMap::new(), asked: None, measured: Instant::now() }
    }

    /// The next message that is not its own, if one comes soon.
    pub fn receive(&mut self, devtools: &mut DevTools) -> Result<Option<Message>, BrowserError> {
        if self.asked.is_none() && self.measured.elapsed() >= MEASURE_EVERY {
            self.asked = Some(devtools.send(None, "SystemInfo.getProcessInfo", json!({})));
        }
        let mut message = devtools.receive(MEASURE_EVERY)?;
        if let Some(answer) = message.take_if(|message| message.id.is_some() && message.id == self.asked) {
            let processes = answer.result["processInfo"].as_array().into_iter().flatten();
            for process in processes.filter(|process| process["type"] == "renderer") {
                let seconds = process["cpuTime"].as_f64().unwrap_or_default();
                let first = self.first.entry(process["id"].as_u64().unwrap_or_default()).or_insert(seconds);
                self.used = self.used.max(Duration::try_from_secs_f64(seconds - *first).unwrap_or_default());
            }
            (self.asked, self.measured) = (None, Instant::now());
        }
        Ok(message)
    }
}

/// The page's own scripts that have been read.
#[derive(Default)]
pub struct Scripts(HashMap<String, String>);

impl Scripts {
    /// Takes in the event `Debugger.scriptParsed`.
    pub fn add(&mut self, event: &Value) {
        if let (Some(id), Some(address)) = (event["scriptId"].as_str(), event["url"].as_str())
            && address.starts_with(ORIGIN)
        {
            self.0.insert(id.into(), Site::shown(address));
        }
    }

    /// Where the function of a call frame begins, if it is in one of them.
    fn site_of(&self, frame: &Value) -> Option<page::Site> {
        let start = &frame["functionLocation"];
        let file = self.0.get(start["scriptId"].as_str()?)?.clone();
        Some(page::Site { file, line: u32::try_from(start["lineNumber"].as_u64()? + 1).ok()? })
    }
}

/// Where a loop happens to be paused differs from run to run. So this steps out of one function after another,
/// until one does not return, and gives the line on which that one begins.
pub fn find_endless_function(
    devtools: &mut DevTools,
    session: &str,
    scripts: &mut Scripts,
) -> Result<Option<page::Site>, BrowserError> {
    let (started, mut site) = (Instant::now(), None);
    for step in 0..MOST_STEPS {
        devtools.send(
            Some(session),
            if step == 0 { "Debugger.pause" } else { "Debugger.stepOut" },
            json!({}),
        );
        let mut meter = CpuMeter::new();
        let paused = loop {
            match meter.receive(devtools)? {
                Some(message) if message.method == "Debugger.paused" => break message.result,
                Some(message) if message.method == "Debugger.scriptParsed" => scripts.add(&message.result),
                _ if meter.used > TO_RETURN => return Ok(site),
                _ if started.elapsed() > LONGEST_SEARCH => return Ok(None),
                _ => {}
            }
        };
        site = paused["callFrames"].as_array().into_iter().flatten().find_map(|frame| scripts.site_of(frame));
    }
    Ok(None)
}
