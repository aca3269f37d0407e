//! The Tetra referee, on the example submissions.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::support::{Run, TestDir, copy_of_suite, files_under, find, repo, seeds};

/// Marks an example on the cases that a filter selects.
fn check(suite: &str, example: &str, filter: &str) -> (Run, Value) {
    let dir = TestDir::new();
    let example = repo(&format!("examples/{example}"));
    let run =
        Run::of(dir.command(&["check", suite, "--submission", &example, "--filter", filter, "--out", "out"]));
    (run, dir.json("out/results.json")["submissions"][0].clone())
}

/// Marks these examples on the folder's suite in one run, which compiles the Racket driver once.
fn grade(dir: &TestDir, suite: &str, examples: &[&str]) -> Value {
    for example in examples {
        for file in files_under(repo(&format!("examples/{suite}/{example}")).as_ref()) {
            dir.write(
                &format!("class/{example}/{}", file.file_name().unwrap().display()),
                fs::read(&file).unwrap(),
            );
        }
    }
    dir.run("grade suite class --out out").exits(0);
    dir.json("out/results.json")["submissions"].clone()
}

fn groups_that_lose(marked: &Value) -> Vec<&str> {
    let groups = marked["groups"].as_array().unwrap().iter();
    let losing = groups.filter(|group| group["score"] != group["max"]);
    losing.map(|group| group["name"].as_str().unwrap()).collect()
}

/// A few cases of each group, which between them name every behaviour.
fn sample(suite: &str) -> TestDir {
    const SAMPLE: &str = "shapes/j shapes/s spawn/random-1 spawn/after-a-landing spawn/at-the-top \
        spawn/random-column spawn/random-first-piece fall/steady-rate move/between-ticks turn/opposites \
        turn/every-shape walls/left-1 walls/right-1 walls/every-corner pile/stacks-at-the-left \
        pile/one-brick-holds pile/pressed-into-it pile/turn-at-the-floor rows/one-row rows/above-shifts-down \
        rows/gap-stays rows/two-rows rows/rows-apart game-over/left-alone-1 game-over/top-row-is-allowed \
        extra-shapes/one-brick rulings/new-piece-on-landing rulings/turn-at-the-floor";
    copy_of_suite(suite, |seed| seed, |case| SAMPLE.split(' ').any(|sampled| sampled == case))
}

fn assert_pass(dir: &TestDir, suite: &str, examples: &[&str]) {
    let class = grade(dir, suite, examples);
    for marked in examples.iter().map(|name| find(&class, name)) {
        let passes = marked["cases"].as_array().unwrap().iter().all(|case| case["verdict"] == "pass");
        assert!(passes && marked["score"] == marked["max"], "{}: {}", marked["id"], marked["failures"]);
        assert!(marked["diagnoses"].is_null());
    }
}

#[test]
fn a_correct_program_passes_each_suite() {
    assert_pass(&sample("tetra"), "tetra", &["correct-half-cells-no-header"]);
    assert_pass(&sample("tetra-full"), "tetra-full", &["correct-lang-row-lists"]);
}

/// One suite holds the cases of all 20 seeds, so that each program is loaded once. The seeds take turns
/// at each case, unless `PLAYMARK_SEEDS` asks for every case on that many.
#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn every_correct_program_loses_nothing_on_20_seeds() {
    let (rounds, stride) = std::env::var_os("PLAYMARK_SEEDS").map_or((0..20, 10), |_| (seeds(), 1));
    for suite in ["tetra", "tetra-full"] {
        let dir = copy_of_suite(suite, |seed| seed, |_| false);
        for round in rounds.clone() {
            let copy = copy_of_suite(suite, |seed| seed + 1000 * round, |_| true);
            let mut scripts = files_under(&copy.path("suite"));
            scripts.retain(|file| file.ends_with("input.txt"));
            for script in scripts.iter().skip(round as usize % stride).step_by(stride) {
                let case = script.parent().unwrap();
                let name = case.strip_prefix(copy.path("")).unwrap();
                fs::create_dir_all(dir.path("").join(name).parent().unwrap()).unwrap();
                fs::rename(case, dir.path(&format!("{}-{round}", name.display()))).unwrap();
            }
        }
        let names = fs::read_dir(repo(&format!("examples/{suite}"))).unwrap();
        let names = Vec::from_iter(names.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
        let correct =
            Vec::from_iter(names.iter().map(String::as_str).filter(|name| name.starts_with("correct")));
        assert!(correct.len() >= 4);
        assert_pass(&dir, suite, &correct);
    }
}

/// An example, the groups in which it loses points, and the known mistakes that are named.
type Faulty<'a> = (&'a str, &'a [&'a str], &'a [&'a str]);

fn assert_faults(suite: &str, examples: &[Faulty]) -> TestDir {
    let dir = sample(suite);
    let class = grade(&dir, suite, &Vec::from_iter(examples.iter().map(|example| example.0)));
    for &(name, groups, mistakes) in examples {
        let marked = find(&class, name);
        let named = marked["diagnoses"].as_array().into_iter().flatten();
        let named = BTreeSet::from_iter(named.map(|diagnosis| diagnosis["mistake"].as_str().unwrap()));
        assert_eq!(groups_that_lose(marked), groups, "{name}: {}", marked["failures"]);
        assert_eq!(Vec::from_iter(named), mistakes, "{name}");
    }
    dir
}

#[test]
fn a_fault_in_the_homework_costs_its_own_group_and_is_named() {
    let dir = assert_faults(
        "tetra",
        &[
            ("loops-on-respawn", &["spawn"], &[]),
            (
                "several-five-shapes-one-way-walls",
                &["shapes", "turn", "walls"],
                &["no-mirror-images", "passes-right-wall", "turns-one-way"],
            ),
        ],
    );
    let feedback =
        |name| Vec::from_iter(dir.read(&format!("out/feedback/{name}.txt")).split_whitespace()).join(" ");
    assert!(feedback("loops-on-respawn").contains("did not finish in time in `"));
    assert!(feedback("several-five-shapes-one-way-walls").contains("playmark chose those in brackets"));
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn a_fault_in_the_full_game_costs_its_own_group_and_is_named() {
    let mistakes = ["moves-into-the-pile", "never-ends", "one-row-a-landing", "turns-into-the-pile"];
    assert_faults("tetra-full", &[("several-one-row-soft-pile", &["pile", "rows", "game-over"], &mistakes)]);
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn the_other_faulty_examples_cost_their_own_groups_and_are_named() {
    assert_faults(
        "tetra",
        &[
            ("centre-left-behind", &["turn"], &["centre-ignores-arrows"]),
            ("five-shapes", &["shapes"], &[]),
            ("fixed-first-piece", &["spawn"], &["first-piece-is-fixed"]),
            ("missing-key-handler", &["move", "turn", "walls"], &["arrows-do-nothing", "keys-do-not-turn"]),
            ("several-spawn-outside-never-lands", &["spawn"], &["starts-through-a-wall"]),
            ("spawns-outside-walls", &["spawn"], &["starts-through-a-wall"]),
            ("turns-one-way", &["turn"], &["turns-one-way"]),
            ("walks-through-walls", &["walls"], &["passes-both-walls"]),
        ],
    );
    assert_faults(
        "tetra-full",
        &[
            ("falls-through-pile", &["pile", "game-over"], &["falls-through-the-pile"]),
            ("never-clears-rows", &["rows"], &["full-rows-stay"]),
        ],
    );
}

/// Both put bricks where they cannot be seen, and the program still counts them in their rows.
#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn a_fault_in_landing_costs_nothing_in_rows() {
    let correct = fs::read_to_string(repo("examples/tetra-full/correct-debris-nine-shapes/hw9.rkt")).unwrap();
    let one_brick_lands = "(and (fits? lower '()) (fits? (list (first lower)) (world-pile w)))";
    let dir = sample("tetra-full");
    dir.write("class/sinks/a.rkt", correct.replace("(fits? lower (world-pile w))", one_brick_lands));
    dir.write("class/low-floor/a.rkt", correct.replace("(>= (brick-y b) 0)", "(>= (brick-y b) -1)"));
    dir.run("grade suite class --out out --filter 'pile/one*' --filter 'rows/*'").exits(0);
    let class = &dir.json("out/results.json")["submissions"];
    for name in ["sinks", "low-floor"] {
        assert_eq!(groups_that_lose(find(class, name)), ["pile"], "{}", find(class, name)["failures"]);
    }
}

#[test]
fn a_program_that_cannot_be_read_goes_to_a_person_and_one_that_does_not_load_is_told_why() {
    let suite = repo("cases/tetra");
    let (run, marked) = check(&suite, "tetra/unreadable-frozen-scene", "fall/*");
    run.says("no board could be found").says("(main START)");
    assert_eq!((&marked["status"], &marked["score"]), (&"needs-review".into(), &Value::Null));
    check(&suite, "tetra/undefined-name", "fall/*").0.exits(1).says("rotate-piece");
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn a_case_fails_in_the_same_way_whatever_ran_before_it() {
    let [alone, among_others] = ["turn/opposites", "turn/[co]*"].map(|filter| {
        let (_, marked) = check(&repo("cases/tetra"), "tetra/turns-one-way", filter);
        let case = find(&marked["cases"], "turn/opposites");
        (case["verdict"].clone(), case["step"].clone())
    });
    assert_eq!(alone.0, "wrong-output");
    assert_eq!(alone, among_others);
}
