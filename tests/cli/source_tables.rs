//! For each source rule, look-alikes that must pass and disguises that must fail.
//! `tests/fixtures/source-rules` has the tables.

use std::collections::BTreeSet;
use std::fs;

use crate::support::{TestDir, find, repo};

/// Writes one row's files. Returns its verdict, and the places that must have findings.
fn write_row(dir: &TestDir, id: &str, row: &str) -> (&'static str, BTreeSet<String>) {
    let (outcome, files) = row.split_once(' ').unwrap();
    let mut places = BTreeSet::new();
    for file in files.split("\n-- ") {
        let (heading, text) = file.split_once('\n').unwrap();
        let name = heading.split(':').next().unwrap();
        let marked = (1..).zip(text.lines()).filter(|(_, line)| line.ends_with(" <<"));
        places.extend(marked.map(|(line, _)| format!("{name}:{line}")));
        dir.write(&format!("class/{id}/{name}"), format!("{text}\n").replace(" <<\n", "\n"));
    }
    let verdicts = [("kept", "pass"), ("broken", "broken-rule"), ("unsure", "needs-review")];
    (verdicts.iter().find(|(word, _)| *word == outcome).unwrap().1, places)
}

fn run_tables(name: &str) {
    let text = fs::read_to_string(repo(&format!("tests/fixtures/source-rules/{name}.txt"))).unwrap();
    let mut faults = Vec::new();
    for table in text.strip_prefix("rule: ").unwrap().split("\n\nrule: ") {
        let (rule, rows) = table.split_once("\n== ").unwrap();
        let (dir, rows) = (TestDir::new(), Vec::from_iter(rows.split("\n== ")));
        dir.write("suite/suite.yaml", format!("source:\n  style:\n    points: 1\n    {rule}\n"));
        let id = |index: usize| format!("row{index}");
        let expected =
            Vec::from_iter(rows.iter().enumerate().map(|(index, row)| write_row(&dir, &id(index), row)));
        let run = dir.run("grade suite class --out out --no-cache");
        assert!(run.code < 2, "{run}");
        let results = dir.json("out/results.json");
        for (index, (verdict, places)) in expected.into_iter().enumerate() {
            let marked = find(&results["submissions"], &id(index));
            let findings = marked["findings"].as_array().into_iter().flatten();
            let found =
                findings.filter_map(|it| Some(format!("{}:{}", it["file"].as_str()?, it["line"].as_u64()?)));
            let (actual, found) = (&marked["cases"][0]["verdict"], BTreeSet::from_iter(found));
            if actual != verdict || found != places {
                let heading = rows[index].lines().next().unwrap();
                faults.push(format!("{rule}, {heading}: {actual} at {found:?}, not at {places:?}"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn jumps_and_returns() {
    run_tables("jumps");
}

#[test]
fn global_variables() {
    run_tables("globals");
}

#[test]
fn calls() {
    run_tables("calls");
}

#[test]
fn imports_and_headers() {
    run_tables("imports");
}

#[test]
fn recursion() {
    run_tables("recursion");
}

#[test]
fn constructs_length_and_queries() {
    run_tables("constructs");
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn everyday_code() {
    run_tables("everyday");
}

#[test]
fn language_standards() {
    run_tables("standard");
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn standards_of_cpp_and_java() {
    run_tables("other-standards");
}
