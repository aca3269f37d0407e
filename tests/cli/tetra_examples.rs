//! The Tetra referee, on the example submissions.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::support::{Desk, Run, copy_of_suite, files_under, find, repo, seeds};

/// Marks an example on the cases that a filter selects.
fn check(suite: &str, example: &str, filter: &str) -> (Run, Value) {
    let desk = Desk::new();
    let example = repo(&format!("examples/{example}"));
    let run = Run::of(desk.command(&[
        "check",
        suite,
        "--submission",
        &example,
        "--filter",
        filter,
        "--out",
        "out",
    ]));
    (run, desk.json("out/results.json")["submissions"][0].clone())
}

/// Marks these examples on the desk's suite in one run, which compiles the Racket driver once.
fn grade(desk: &Desk, suite: &str, examples: &[&str]) -> Value {
    for example in examples {
        for file in files_under(repo(&format!("examples/{suite}/{example}")).as_ref()) {
            desk.write(
                &format!("class/{example}/{}", file.file_name().unwrap().display()),
                fs::read(&file).unwrap(),
            );
        }
    }
    desk.run("grade suite class --out out").exits(0);
    desk.json("out/results.json")["submissions"].clone()
}

fn groups_that_fail(marked: &Value) -> Vec<&str> {
    let failed = marked["cases"].as_array().unwrap().iter().filter(|case| case["verdict"] != "pass");
    let groups: BTreeSet<&str> =
        failed.map(|case| case["id"].as_str().unwrap().split('/').next().unwrap()).collect();
    groups.into_iter().collect()
}

/// A copy of a suite with `round` added to each seed, and only the cases that are `wanted`.
fn reseeded(suite: &str, round: u64, wanted: impl Fn(&str) -> bool) -> Desk {
    copy_of_suite(suite, |seed| seed + 1000 * round, wanted)
}

/// With `PLAYMARK_SEEDS` set, every case is run. Otherwise a few of each group are, which tries every rule.
fn is_sampled(case: &str) -> bool {
    const SAMPLE: &str = "shapes/j shapes/s spawn/random-1 spawn/after-a-landing spawn/at-the-top \
        spawn/random-column fall/steady-rate move/between-ticks turn/opposites turn/centre-goes-along walls/right-1 \
        walls/turn-a-at-the-left pile/stacks-at-the-left pile/blocks-a-move rows/one-row rows/two-rows \
        game-over/left-alone-1 extra-shapes/one-brick \
        rulings/new-piece-on-landing rulings/turn-at-the-floor";
    std::env::var_os("PLAYMARK_SEEDS").is_some() || SAMPLE.split(' ').any(|sampled| sampled == case)
}

fn assert_correct_examples_pass(suite: &str) {
    let names = fs::read_dir(repo(&format!("examples/{suite}"))).unwrap();
    let names = names.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let correct: Vec<String> = names.filter(|name| name.starts_with("correct")).collect();
    assert!(correct.len() >= 3);
    for round in seeds() {
        let class = grade(
            &reseeded(suite, round, is_sampled),
            suite,
            &Vec::from_iter(correct.iter().map(String::as_str)),
        );
        for marked in correct.iter().map(|name| find(&class, name)) {
            assert_eq!(groups_that_fail(marked), [""; 0], "{}: {}", marked["id"], marked["failures"]);
            assert!(marked["diagnoses"].is_null());
        }
    }
}

#[test]
fn correct_programs_pass_every_case_of_the_homework() {
    assert_correct_examples_pass("tetra");
}

#[test]
fn correct_programs_pass_every_case_of_the_full_game() {
    assert_correct_examples_pass("tetra-full");
}

/// The known mistakes that are true of an example.
fn mistakes_of(example: &str) -> &'static [&'static str] {
    match example {
        "centre-left-behind" => &["centre-ignores-arrows"],
        "missing-key-handler" => &["arrows-do-nothing", "keys-do-not-turn"],
        "several-five-shapes-one-way-walls" => &["no-mirror-images", "turns-one-way", "passes-right-wall"],
        "several-spawn-outside-never-lands" | "spawns-outside-walls" => &["starts-through-a-wall"],
        "turns-one-way" => &["turns-one-way"],
        "walks-through-walls" => &["passes-both-walls"],
        "falls-through-pile" => &["falls-through-the-pile"],
        "never-clears-rows" => &["full-rows-stay"],
        "several-one-row-soft-pile" => &["moves-into-the-pile", "one-row-a-landing", "never-ends"],
        _ => &[],
    }
}

fn assert_faults(suite: &str, examples: &[(&str, &[&str], &[&str])]) {
    let class = grade(
        &reseeded(suite, 0, is_sampled),
        suite,
        &Vec::from_iter(examples.iter().map(|example| example.0)),
    );
    let mut named = 0;
    for &(name, groups, messages) in examples {
        let marked = find(&class, name);
        assert_eq!(groups_that_fail(marked), groups, "{name}");
        let failures = marked["failures"].to_string();
        assert!(messages.iter().all(|message| failures.contains(message)), "{name}: {failures}");
        for diagnosis in marked["diagnoses"].as_array().into_iter().flatten() {
            assert!(
                mistakes_of(name).contains(&diagnosis["mistake"].as_str().unwrap()),
                "{name}: {diagnosis}"
            );
            named += 1;
        }
    }
    assert!(named > 0);
}

#[test]
fn a_fault_in_the_homework_costs_its_own_groups_and_is_named() {
    assert_faults(
        "tetra",
        &[
            ("centre-left-behind", &["turn"], &["about its centre"]),
            ("loops-on-respawn", &["rulings", "spawn"], &["did not finish in time"]),
            ("missing-key-handler", &["move", "turn", "walls"], &["did not move", "did not turn"]),
            (
                "several-five-shapes-one-way-walls",
                &["shapes", "turn", "walls"],
                &["had the shape J", "turn the piece the same way", "through the right wall"],
            ),
            (
                "several-spawn-outside-never-lands",
                &["rulings", "spawn"],
                &["sticks out through a wall", "fell through the floor"],
            ),
            ("five-shapes", &["shapes"], &["had the shape S"]),
            ("spawns-outside-walls", &["spawn"], &["sticks out through a wall"]),
            ("turns-one-way", &["turn"], &["turn the piece the same way"]),
            ("walks-through-walls", &["walls"], &["through the left wall"]),
        ],
    );
}

#[test]
fn a_fault_in_the_full_game_costs_its_own_groups_and_is_named() {
    assert_faults(
        "tetra-full",
        &[
            ("falls-through-pile", &["game-over", "pile"], &["sank into the pile", "never ends"]),
            ("never-clears-rows", &["rows"], &["a full row was not deleted"]),
            (
                "several-one-row-soft-pile",
                &["game-over", "pile", "rows"],
                &["goes on after the pile", "moved into the pile", "only some of the full rows"],
            ),
        ],
    );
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
fn a_case_fails_in_the_same_way_whatever_ran_before_it() {
    let [alone, among_others] = ["turn/opposites", "turn/*"].map(|filter| {
        let (_, marked) = check(&repo("cases/tetra"), "tetra/turns-one-way", filter);
        let case = find(&marked["cases"], "turn/opposites");
        (case["verdict"].clone(), case["step"].clone())
    });
    assert_eq!(alone.0, "wrong-output");
    assert_eq!(alone, among_others);
}
