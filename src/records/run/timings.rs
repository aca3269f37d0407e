//! `timings.json`: where each submission lay, and what it used. These differ from run to
//! run, which is why `results.json` has none of them.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::base::input_error::display_path;
use crate::exec::SandboxInfo;
use crate::marks::results::{ResourceUsage, Results, SubmissionResult};

pub const FILE: &str = "timings.json";

#[derive(Deserialize)]
struct Timings {
    suite_folder: Option<String>,
    submissions: Vec<Submission>,
}

#[derive(Serialize, Deserialize)]
struct Submission {
    id: String,
    suite: String,
    /// Null if a path is not UTF-8.
    places: serde_json::Value,
    environment: Option<SandboxInfo>,
    wall_seconds: f64,
    cpu_seconds: f64,
    peak_memory_bytes: Option<u64>,
    slowest_case: Option<SlowestCase>,
    /// Wall and CPU microseconds and peak bytes, in the order of `results.json`.
    cases: Vec<[u64; 3]>,
}

#[derive(Serialize, Deserialize)]
struct SlowestCase {
    id: String,
    cpu_seconds: f64,
}

/// Each submission takes one line.
pub fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let folder =
        serde_json::to_string(&results.submissions.first().map(|result| display_path(&result.paths.suite)))?;
    let version = env!("CARGO_PKG_VERSION");
    write!(out, r#"{{"playmark": "{version}", "suite_folder": {folder}, "submissions": ["#)?;
    for (index, result) in results.submissions.iter().enumerate() {
        let comma = if index == 0 { "" } else { "," };
        write!(out, "{comma}\n  {}", serde_json::to_string(&submission(result))?)?;
    }
    writeln!(out, "\n]}}")
}

fn read(path: &Path) -> Option<Timings> {
    serde_json::from_slice(&std::fs::read(path).ok()?).ok()
}

/// The folder of the suite whose reports are in `out`, if any are.
pub fn suite_reported_in(out: &Path) -> Option<String> {
    read(&out.join(FILE))?.suite_folder
}

/// The ids in the reports in `out`, for when its results cannot be read.
pub fn students_reported_in(out: &Path) -> Option<Vec<String>> {
    Some(read(&out.join(FILE))?.submissions.into_iter().map(|submission| submission.id).collect())
}

/// Puts back what `results.json` leaves out. Without the file, a suite's name stands for its folder.
pub fn restore(results: &mut Results, path: &Path) {
    results.submissions.iter_mut().for_each(|result| result.paths.suite = (&result.suite).into());
    let stored = read(path).map(|timings| timings.submissions).unwrap_or_default();
    for (result, stored) in results.submissions.iter_mut().zip(stored) {
        if (&result.id, &result.suite, result.cases.len()) != (&stored.id, &stored.suite, stored.cases.len())
        {
            continue;
        }
        if let Ok(places) = serde_json::from_value(stored.places) {
            result.paths = places;
        }
        result.sandbox = stored.environment;
        for (case, [wall, cpu, peak_memory]) in result.cases.iter_mut().zip(stored.cases) {
            let [wall, cpu] = [wall, cpu].map(Duration::from_micros);
            case.usage = ResourceUsage { wall, cpu, peak_memory };
        }
    }
}

fn submission(result: &SubmissionResult) -> Submission {
    let usages = || result.cases.iter().map(|case| case.usage);
    let slowest = result.cases.iter().max_by_key(|case| case.usage.cpu);
    Submission {
        id: result.id.clone(),
        suite: result.suite.clone(),
        places: serde_json::to_value(&result.paths).unwrap_or_default(),
        environment: result.sandbox,
        wall_seconds: usages().map(|case| case.wall).sum::<Duration>().as_secs_f64(),
        cpu_seconds: usages().map(|case| case.cpu).sum::<Duration>().as_secs_f64(),
        peak_memory_bytes: usages().map(|case| case.peak_memory).max(),
        slowest_case: slowest
            .map(|case| SlowestCase { id: case.id.to_string(), cpu_seconds: case.usage.cpu.as_secs_f64() }),
        cases: usages()
            .map(|case| [case.wall.as_micros() as u64, case.cpu.as_micros() as u64, case.peak_memory])
            .collect(),
    }
}
