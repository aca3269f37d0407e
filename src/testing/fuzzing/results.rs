//! A stored `results.json`, on its way to every report.

use std::path::Path;
use std::time::Duration;

use serde_json::{Value, json};

use super::scratch_file;
use crate::marks::results::{Baseline, Decisions, Results, changes, merge};
use crate::records::run::{read_results, write_all};
use crate::report::gradescope::{Report, Visibility};
use crate::report::terminal::{mark_changes, summary};
use crate::report::{REPORTS, github};

const SAMPLE: &[u8] = include_bytes!("../../../tests/fixtures/fuzz/results/seed.json");

pub fn stored(bytes: &[u8]) -> bool {
    let Ok(results) = read_results(scratch_file(".json", bytes).path()) else { return false };
    show(&results);
    let out = tempfile::tempdir().expect("a temporary folder");
    let folder = write_all(&results, out.path(), &REPORTS, &[]).expect("reports that can be written");
    if let Err(problem) = read_results(&folder) {
        panic!("what was written cannot be read: {problem}");
    }
    if let Ok(mut again) = merge(vec![results.clone()]) {
        again.finalize(&Decisions::default());
        mark_changes::render(&changes(&results, &again), again.submissions.len());
        summary::class(&again);
    }
    true
}

fn show(results: &Results) {
    summary::class(results);
    github::of_class(results);
    let baseline = Baseline::of(results, results.suites.len(), results.submissions.len()).ok();
    github::of_submission(&results.for_student(), baseline.as_ref(), true);
    github::summary(&results.for_student()).expect("a summary in memory");
    for result in &results.submissions {
        for suite in results.suites.iter().filter(|suite| suite.name == result.suite) {
            summary::submission(result, suite, 3, Path::new("playmark"));
            summary::submission(&result.for_student(), suite, 0, Path::new("playmark"));
            Report::of(result, suite, Visibility::Visible, Visibility::Hidden, Duration::ZERO);
        }
    }
}

/// Few changes to its bytes leave JSON valid. So here each three bytes pick a value of the sample, and change it.
pub fn edited(bytes: &[u8]) -> bool {
    let mut sample: Value = serde_json::from_slice(SAMPLE).expect("a sample in JSON");
    for &[high, low, how] in bytes.as_chunks().0.iter().take(8) {
        let mut skipped = usize::from(u16::from_be_bytes([high, low])) % size(&sample);
        if let Some(value) = nth(&mut sample, &mut skipped) {
            edit(value, how.into());
        }
    }
    stored(sample.to_string().as_bytes())
}

fn size(value: &Value) -> usize {
    1 + match value {
        Value::Array(items) => items.iter().map(size).sum(),
        Value::Object(fields) => fields.values().map(size).sum(),
        _ => 0,
    }
}

fn nth<'a>(value: &'a mut Value, skipped: &mut usize) -> Option<&'a mut Value> {
    let Some(fewer) = skipped.checked_sub(1) else { return Some(value) };
    *skipped = fewer;
    match value {
        Value::Array(items) => items.iter_mut().find_map(|item| nth(item, skipped)),
        Value::Object(fields) => fields.values_mut().find_map(|field| nth(field, skipped)),
        _ => None,
    }
}

fn edit(value: &mut Value, how: usize) {
    const WORDS: &str = "|a|a/one|b/three|z1|../..|`|\u{1b}[2J\n\0|e\u{301}日本\u{202e}|1/0|1/3|pass|timeout|\
        build-failed|harness-error|needs-review|refused|error|marked|late|score|both";
    let (is_first, which) = (how.is_multiple_of(2), how / 2);
    match value {
        Value::Bool(flag) => *flag = !*flag,
        Value::Number(_) if is_first => *value = json!([0, 1, 2, 100, 1 << 32, u64::MAX][which % 6]),
        Value::Number(_) => *value = json!([Some(0.1), Some(1e-300), Some(1e300), None][which % 4]),
        Value::String(text) if how >= 240 => *text = text.chars().cycle().take(300).collect(),
        Value::String(text) => *text = WORDS.split('|').cycle().nth(how).unwrap_or_default().into(),
        Value::Array(items) if how >= 224 || items.is_empty() => items.clear(),
        Value::Array(items) if is_first => _ = items.remove(which % items.len()),
        Value::Array(items) => items.push(items[which % items.len()].clone()),
        Value::Object(fields) if is_first => {
            let key = fields.keys().cycle().nth(which).cloned();
            fields.remove(&key.unwrap_or_default());
        }
        Value::Object(fields) => {
            let flags = ["hidden", "check", "output_right", "bonus", "visible_only"];
            fields.insert(flags[which % flags.len()].into(), true.into());
        }
        Value::Null => *value = json!(1),
    }
}
