//! Suites and results of format 1, which every later version must read.

use serde_json::Value;

use crate::support::{TestDir, repo};

fn fixture(path: &str) -> String {
    repo(&format!("tests/fixtures/format-1/{path}"))
}

fn stored(run: &str) -> Value {
    serde_json::from_str(&std::fs::read_to_string(fixture(&format!("results/{run}/results.json"))).unwrap())
        .unwrap()
}

/// All that a mark rests on. The words of an explanation may improve.
fn marks(results: &Value, keys_of_case: &[&str]) -> Vec<Value> {
    let pick = |item: &Value, keys: &[&str]| Value::from_iter(keys.iter().map(|key| item[key].clone()));
    let submission = |marked: &Value| {
        let cases = marked["cases"].as_array().unwrap().iter().map(|case| pick(case, keys_of_case));
        Value::from_iter(
            cases.chain([pick(marked, &["id", "suite", "status", "exact_score", "max", "mark", "hash"])]),
        )
    };
    // A suite's hash covers its generated scripts.
    let suites = results["suites"].as_array().unwrap().iter().map(|suite| pick(suite, &["name", "hash"]));
    suites.chain(results["submissions"].as_array().unwrap().iter().map(submission)).collect()
}

#[test]
fn its_suites_give_the_marks_that_they_gave() {
    let sheets = [
        ("manual", "style"),
        ("handed-in", "times"),
        ("extensions", "extensions"),
        ("adjust", "appeals"),
        ("gradebook", "roster"),
    ];
    let sheets =
        sheets.map(|(flag, name)| format!("--{flag} {}", fixture(&format!("program/{name}.csv")))).join(" ");
    let example = repo("examples/freefall/laser-off-by-one");
    for (run, line, code) in [
        ("program", format!("grade {} {} {sheets}", fixture("program/suite"), fixture("program/class")), 1),
        ("games", format!("check {}", fixture("games")), 0),
        ("mistakes", format!("check {} --submission {example}", fixture("games/freefall")), 1),
    ] {
        let dir = TestDir::new();
        dir.run(&format!("{line} --out out")).exits(code).never_says("not the engine's transcript");
        // When these were stored, only a game's cases had steps.
        let keys = &["id", "verdict", "hidden", "step"][..if run == "program" { 3 } else { 4 }];
        assert_eq!(marks(&dir.json("out/results.json"), keys), marks(&stored(run), keys), "{run}");
    }
}

/// Whether `new` has all that `old` has.
fn keeps(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| keeps(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| keeps(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn its_results_open_whole() {
    for (run, code) in [("program", 1), ("games", 0), ("mistakes", 0)] {
        let (dir, folder) = (TestDir::new(), fixture(&format!("results/{run}")));
        dir.run(&format!("report {folder} --out out --against {folder}")).exits(code).says("0 marks moved");
        assert!(keeps(&dir.json("out/results.json"), &stored(run)), "{run}");
        assert!(dir.path("out/index.html").exists());
    }
}
