//! Small programs with the faults of real ones lose what a careful tutor would take.
//!
//! The ranges in `tests/fixtures/faults/expected.csv` are model-judged.

use serde::Deserialize;
use serde_json::Value;

use crate::support::{TestDir, find, repo};

#[derive(Deserialize)]
struct Expected {
    program: String,
    suite: String,
    /// `*` stands for the whole suite.
    group: String,
    least_lost: f64,
    most_lost: f64,
    fault: String,
}

fn lost(marked: &Value, group: &str) -> f64 {
    let part = if group == "*" { marked } else { find(&marked["groups"], group) };
    part["max"].as_f64().unwrap() - part["score"].as_f64().unwrap_or_else(|| panic!("no mark: {marked}"))
}

/// Grades the suite's faulty programs, holds each to its range, and returns their results.
fn assert_fair(suite: &str) -> Value {
    let (dir, class) = (TestDir::new(), repo(&format!("tests/fixtures/faults/{suite}")));
    dir.run(&format!("grade '{}' '{class}' --out out", repo(&format!("cases/{suite}")))).exits(0);
    let class = dir.json("out/results.json")["submissions"].take();
    let mut table = csv::Reader::from_path(repo("tests/fixtures/faults/expected.csv")).unwrap();
    let rows: Vec<Expected> =
        table.deserialize::<Expected>().map(Result::unwrap).filter(|row| row.suite == suite).collect();
    assert_eq!(rows.len(), class.as_array().unwrap().len());
    for Expected { program, group, least_lost, most_lost, fault, .. } in rows {
        let lost = lost(find(&class, &program), &group);
        assert!((least_lost..=most_lost).contains(&lost), "{program} ({fault}) lost {lost} in {group}");
        let feedback = dir.read(&format!("out/feedback/{program}.txt"));
        assert!(feedback.lines().count() <= 125, "{feedback}");
    }
    class
}

#[test]
fn freefall_faults_cost_what_a_tutor_would_take() {
    let class = assert_fair("freefall");
    let storm = |program| lost(find(&class, program), "storm");
    assert!(storm("storm-left-only") < storm("storm-repeats-unseen"));
    assert!(storm("storm-repeats-unseen") < storm("no-storm-told-about-eof"));
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn treasure_faults_cost_what_a_tutor_would_take() {
    assert_fair("treasure");
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn tetra_faults_cost_what_a_tutor_would_take() {
    assert_fair("tetra");
    assert_fair("tetra-full");
}
