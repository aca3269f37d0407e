//! `playmark mark`: the page in a real browser, and its server over plain HTTP.

mod guards;
mod in_browser;
mod losses;
mod marker;
mod markers;
mod rubric;
mod sources;

use serde_json::Value;

use crate::support::{TestDir, find};

const SUITE: &str = "format: 1
files: [main.sh]
run: sh main.sh
groups:
  open: {points: 6}
  secret: {points: 4, hidden: true}
manual:
  style:
    points: 10
    items: {Magic numbers: {points: 2, description: Name each number.}, Too long: 3}
";
const PROGRAM: &str = "# doubles\nread number\nfactor=2\necho $((number * factor))\n";

/// A suite that is out of 20 with `style`, and a class that passes it.
fn class_of(suite: &str, ids: &[&str]) -> TestDir {
    let dir = TestDir::with_suite(suite, &[("open/one", "1\n", "2\n"), ("secret/big-one", "50\n", "100\n")]);
    for id in ids {
        dir.write(&format!("class/{id}/main.sh"), format!("{PROGRAM}# {id}\n"));
    }
    dir.write("roster.csv", format!("id,mark\n{},\n", ids.join(",\n")));
    dir
}

/// The same, graded into `out`.
fn graded(ids: &[&str]) -> TestDir {
    let dir = class_of(SUITE, ids);
    dir.run("grade suite class --out out --gradebook roster.csv").exits(0);
    dir
}

fn result(dir: &TestDir, id: &str) -> Value {
    find(&dir.json("out/results.json")["submissions"], id).clone()
}

#[track_caller]
fn assert_has(text: impl ToString, words: &str) {
    let text = text.to_string();
    assert!(text.contains(words), "expected `{words}` in {text}");
}

#[track_caller]
fn assert_lacks(text: impl ToString, words: &str) {
    let text = text.to_string();
    assert!(!text.contains(words), "did not expect `{words}` in {text}");
}
