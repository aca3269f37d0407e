//! One submission's stored judgements: a file that is only ever added to, a batch at a time.

use std::collections::HashMap;
use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::{Cache, WholeFailure, framing};
use crate::base::file_set::read_limited;
use crate::judge::diagnosis::RunEvidence;
use crate::judge::{Failure, Judgement, Screenshot, Verdict};
use crate::marks::results::ResourceUsage;
use crate::source::Finding;

/// A longer file is started afresh.
const LONGEST: u64 = 256 << 20;

/// All that is kept of one run of one case.
#[derive(Serialize, serde::Deserialize)]
pub struct StoredJudgement {
    pub verdict: Verdict,
    output_right: bool,
    step: Option<usize>,
    unread: bool,
    failure: Option<WholeFailure>,
    other_failures: Vec<(usize, WholeFailure)>,
    held: Vec<String>,
    notes: Vec<String>,
    for_manual_lines: Vec<(String, Screenshot)>,
    findings: Vec<Finding>,
    pub run_evidence: RunEvidence,
    measured: ResourceUsage,
    /// For a failure that steps may explain, what those were learned from.
    pub steps_context: Option<String>,
}

impl StoredJudgement {
    pub fn new(judgement: Judgement, run_evidence: RunEvidence, measured: ResourceUsage) -> Self {
        let others = judgement.other_failures.iter();
        Self {
            verdict: judgement.verdict,
            output_right: judgement.output_right,
            step: judgement.step,
            unread: judgement.unread,
            failure: judgement.failure.as_ref().map(Into::into),
            other_failures: others.map(|(step, failure)| (*step, failure.into())).collect(),
            held: judgement.held,
            notes: judgement.notes,
            for_manual_lines: judgement.for_manual_lines,
            findings: judgement.findings,
            run_evidence,
            measured,
            steps_context: None,
        }
    }

    pub fn failure(&self) -> Option<Failure> {
        self.failure.clone().map(Into::into)
    }

    pub fn into_parts(self) -> (Judgement, RunEvidence, ResourceUsage) {
        let others = self.other_failures.into_iter();
        let judgement = Judgement {
            verdict: self.verdict,
            output_right: self.output_right,
            step: self.step,
            unread: self.unread,
            failure: self.failure.map(Into::into),
            other_failures: others.map(|(step, failure)| (step, failure.into())).collect(),
            held: self.held,
            notes: self.notes,
            for_manual_lines: self.for_manual_lines,
            findings: self.findings,
            observed: None,
        };
        (judgement, self.run_evidence, self.measured)
    }
}

/// The default one stores nothing.
#[derive(Default)]
pub struct Journal<'a> {
    place: Option<(&'a Cache, PathBuf, String)>,
    /// What was there when it was opened. A later entry replaces an earlier one.
    entries: HashMap<String, Box<RawValue>>,
}

impl<'a> Journal<'a> {
    pub(super) fn open(cache: &'a Cache, path: PathBuf, key: String) -> Self {
        let stored = cache.settings.reuse.then(|| read_limited(&path, LONGEST).ok()).flatten();
        if stored.is_none() {
            let _ = std::fs::remove_file(&path);
        }
        let batches = framing::read(&key, &stored.unwrap_or_default()).into_iter();
        let batches =
            batches.filter_map(|json| serde_json::from_slice::<Vec<(String, Box<RawValue>)>>(&json).ok());
        Self { entries: batches.flatten().collect(), place: Some((cache, path, key)) }
    }

    pub fn is_kept(&self) -> bool {
        self.place.is_some()
    }

    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        serde_json::from_str(self.entries.get(name)?.get()).ok()
    }

    pub fn add<T: Serialize>(&self, entries: &[(&str, &T)]) {
        let Some((cache, path, key)) = self.place.as_ref().filter(|_| !entries.is_empty()) else { return };
        // One write to a file opened for appending does not mix with another thread's or process's.
        let append = || {
            let frame = framing::write(key, &serde_json::to_vec(entries)?)?;
            File::options().create(true).append(true).open(path)?.write_all(&frame)
        };
        cache.tolerate(append());
    }
}
