//! `timings.json`: what each submission used. These figures differ from run to
//! run, which is why `results.json` has none of them.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use serde_json::json;

use crate::problem::shown;
use crate::results::{Marked, Results};

pub fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let submissions: Vec<_> = results.submissions.iter().map(submission).collect();
    serde_json::to_writer_pretty(
        &mut *out,
        &json!({"playmark": env!("CARGO_PKG_VERSION"), "suite_folder": results.submissions.first().map(|marked| shown(&marked.places.suite)), "submissions": submissions}),
    )?;
    writeln!(out)
}

/// The folder of the suite whose reports are in `out`, if any are.
pub fn suite_reported_in(out: &Path) -> Option<String> {
    let timings: serde_json::Value =
        serde_json::from_slice(&std::fs::read(out.join("timings.json")).ok()?).ok()?;
    timings["suite_folder"].as_str().map(String::from)
}

fn submission(marked: &Marked) -> serde_json::Value {
    let measured = || marked.cases.iter().map(|case| case.measured);
    let slowest = marked.cases.iter().max_by_key(|case| case.measured.cpu);
    json!({
        "id": marked.id,
        "suite": marked.suite,
        "environment": marked.facts,
        "wall_seconds": measured().map(|case| case.wall).sum::<Duration>().as_secs_f64(),
        "cpu_seconds": measured().map(|case| case.cpu).sum::<Duration>().as_secs_f64(),
        "peak_memory_bytes": measured().map(|case| case.peak_memory).max(),
        "slowest_case": slowest.map(|case| json!({"id": &*case.id, "cpu_seconds": case.measured.cpu.as_secs_f64()})),
    })
}
