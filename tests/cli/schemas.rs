//! The JSON Schemas, tried with an independent validator.

use std::path::PathBuf;
use std::process::Command;

use crate::support::{Run, TestDir, files_under, repo};

/// A line for each file that the schema rejects.
pub fn rejected(schema: &str, files: &[PathBuf]) -> Vec<String> {
    assert!(!files.is_empty());
    let mut python = Command::new("/usr/bin/python3");
    python
        .args([repo("tests/cli/programs/validate.py"), repo(&format!("schemas/{schema}.schema.json"))])
        .args(files);
    Run::of(python).exits(0).stdout.lines().map(String::from).collect()
}

#[test]
fn the_published_schemas_are_those_of_the_types() {
    for name in ["suite", "case", "results"] {
        let published = std::fs::read_to_string(repo(&format!("schemas/{name}.schema.json"))).unwrap();
        let current = TestDir::new().run(&format!("schema {name}")).exits(0).stdout.clone();
        assert!(published == current, "run `playmark schema {name} > schemas/{name}.schema.json`");
    }
}

#[test]
fn every_suite_case_and_result_in_the_repository_keeps_to_its_schema() {
    let files = ["cases", "tests/fixtures", "reports/sample"]
        .map(|folder| files_under(repo(folder).as_ref()))
        .concat();
    for (schema, name) in [("suite", "suite.yaml"), ("case", "case.yaml"), ("results", "results.json")] {
        let files: Vec<PathBuf> = files.iter().filter(|file| file.ends_with(name)).cloned().collect();
        assert_eq!(rejected(schema, &files), [""; 0]);
    }
}

#[test]
fn the_schemas_reject_what_playmark_does() {
    let dir = TestDir::with_suite("", &[("a", "", "")]);
    let keys = [
        "limts: {cpu: 1s}",
        "game: fritz",
        "limits: {cpus: 1}",
        "compare: loosely",
        "compare: {ignore_case: 2}",
        "groups: {a: 10}",
        "groups: {a: {bonus: true}}",
        "unclean_end: never",
        "files: {a: b}",
    ];
    let write = |(index, line): (usize, &&str)| {
        let yaml = format!("run: cat\n{line}");
        dir.write("suite/suite.yaml", &yaml).run("check suite --submission suite/a").exits(2);
        dir.write(&format!("{index}.yaml"), yaml).path(&format!("{index}.yaml"))
    };
    let files: Vec<PathBuf> = keys.iter().enumerate().map(write).collect();
    assert_eq!(rejected("suite", &files).len(), keys.len());
    let results = std::fs::read_to_string(repo("reports/sample/results.json")).unwrap();
    dir.write("results.json", results.replace("\"verdict\": \"pass\"", "\"verdict\": \"fine\""));
    assert_eq!(rejected("results", &[dir.path("results.json")]).len(), 1);
}
