//! Marking Racket submissions to Ducks.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::support::{TestDir, copy_of_suite, files_under, find, repo};

/// A case or two from each group, which between them meet every example's fault.
const SAMPLE: &[&str] = &[
    "earlier-homework/past-the-left-edge",
    "part1-generate/two-blocks",
    "part2-remove/handout-example",
    "part2-remove/left-edge",
    "part3-scene/keeps-the-given-scene",
    "part4-game/handout-fling",
    "part4-game/past-the-left-edge",
    "part4-game/scene-flying",
    "part5-smash/from-the-left",
    "part5-smash/release-inside-a-block",
    "part6-drop/lands-on-the-ground",
    "part7-play/falls-on-the-next-tick",
    "rulings/mouse-on-the-rest-point",
];

fn dir(chosen: impl Fn(&str) -> bool) -> TestDir {
    copy_of_suite("ducks", |seed| seed, chosen)
}

fn enrol(dir: &TestDir, example: &str) {
    for file in files_under(repo(&format!("examples/ducks/{example}")).as_ref()) {
        let name = file.file_name().unwrap().to_str().unwrap();
        dir.write(&format!("class/{example}/{name}"), fs::read(&file).unwrap());
    }
}

fn examples() -> BTreeSet<String> {
    let entries = fs::read_dir(repo("examples/ducks")).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

fn grade(dir: &TestDir, jobs: usize) -> Value {
    dir.run(&format!("grade suite class --out out{jobs} -j {jobs}")).exits(0);
    dir.json(&format!("out{jobs}/results.json"))["submissions"].clone()
}

/// Asserts that just these groups have a failure, and that one in each has these words.
#[track_caller]
fn loses(marked: &Value, expected: &[(&str, &str)]) {
    let failed = marked["cases"].as_array().unwrap().iter().filter(|case| case["verdict"] != "pass");
    let failed: Vec<_> = failed
        .map(|case| {
            (case["id"].as_str().unwrap().split('/').next().unwrap(), case["message"].as_str().unwrap())
        })
        .collect();
    let groups =
        |list: &[(&str, &str)]| list.iter().map(|(group, _)| group.to_string()).collect::<BTreeSet<_>>();
    assert_eq!(groups(&failed), groups(expected), "{}: {failed:#?}", marked["id"]);
    for (group, words) in expected {
        let is_named = failed.iter().any(|(other, message)| other == group && message.contains(words));
        assert!(is_named, "{} should be told `{words}`: {failed:#?}", marked["id"]);
    }
}

fn diagnoses(marked: &Value) -> Vec<&str> {
    let all = marked["diagnoses"].as_array().into_iter().flatten();
    all.map(|diagnosis| diagnosis["mistake"].as_str().unwrap()).collect()
}

fn correct_examples() -> Vec<String> {
    examples().into_iter().filter(|name| name.starts_with("correct")).collect()
}

fn assert_full_marks(dir: &TestDir, examples: &[String]) {
    examples.iter().for_each(|example| enrol(dir, example));
    let class = grade(dir, 2);
    for marked in examples.iter().map(|example| find(&class, example)) {
        loses(marked, &[]);
        assert_eq!((&marked["score"], diagnoses(marked)), (&70.into(), Vec::new()));
    }
}

/// The behaviours on which points were lost.
fn lost_on(marked: &Value) -> Vec<&str> {
    let groups = marked["groups"].as_array().unwrap().iter();
    let behaviours = groups.filter_map(|group| group["behaviours"].as_array()).flatten();
    behaviours.filter(|one| one["score"] != one["max"]).map(|one| one["name"].as_str().unwrap()).collect()
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn a_correct_example_with_unusual_data_passes_the_sample() {
    assert_full_marks(&dir(|id| SAMPLE.contains(&id)), &["correct-two-files-centres".into()]);
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn correct_examples_pass_every_case_and_one_of_each_part_on_20_seeds() {
    let dir = dir(|_| true);
    for id in SAMPLE.chunk_by(|one, next| one[..5] == next[..5]).map(|group| group[0]) {
        let [keys, script] = ["case.yaml", "input.txt"].map(|file| dir.read(&format!("suite/{id}/{file}")));
        for seed in 1..20 {
            dir.write(&format!("suite/{id}-{seed}/input.txt"), &script).write(
                &format!("suite/{id}-{seed}/case.yaml"),
                keys.replace("seed: 0", &format!("seed: {seed}")),
            );
        }
    }
    assert_eq!(correct_examples().len(), 4);
    assert_full_marks(&dir, &correct_examples());
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn faulty_examples_pay_once_for_each_fault() {
    let expected: &[(&str, f64, &[&str])] = &[
        ("blocks-by-centre", 67.0, &["drawn-by-centre"]),
        ("duck-reset-at-four-edges", 70.0, &[]),
        ("missing-drop-blocks", 50.0, &["tick-never-drops"]),
        ("one-block-too-many", 66.5, &["one-block-too-many"]),
        ("several-centre-edges-no-smash", 57.0, &["drawn-by-centre", "never-smashes"]),
        ("several-no-drawing-strict-edges", 52.5, &["edges-do-not-touch", "sinks-into-the-ground"]),
        ("undefined-name", 0.0, &[]),
    ];
    assert_eq!(expected.len() + correct_examples().len(), examples().len());
    let dir = dir(|_| true);
    expected.iter().for_each(|(example, ..)| enrol(&dir, example));
    let class = grade(&dir, 2);
    for &(example, score, mistakes) in expected {
        let marked = find(&class, example);
        assert_eq!((marked["score"].as_f64(), &diagnoses(marked)[..]), (Some(score), mistakes), "{example}");
    }
    loses(
        find(&class, "duck-reset-at-four-edges"),
        &[("earlier-homework", "the launch does not behave as the earlier homework asked")],
    );
    let unloaded = find(&class, "undefined-name");
    assert!(unloaded["cases"][0]["verdict"] == "build-failed" && unloaded["reason"].is_null());
    assert!(
        unloaded.to_string().contains("homework4.rkt, line 90: BACKGROUND: this variable is not defined")
    );
}

#[test]
fn a_missing_function_costs_only_the_behaviours_that_need_it() {
    let dir = dir(|id| SAMPLE.contains(&id));
    enrol(&dir, "several-no-drawing-strict-edges");
    let marked = &grade(&dir, 1)[0];
    loses(
        marked,
        &[
            ("part2-remove", "kept a block whose edge the point touches"),
            ("part3-scene", "add-blocks-to-scene is not defined"),
            ("part4-game", "game-scene is not defined"),
            ("part6-drop", "moved a block that is on the ground"),
        ],
    );
    assert_eq!(
        lost_on(marked),
        ["remove-edges", "draw-on-scene", "scene-blocks", "scene-duck", "drop-ground"]
    );
    assert_eq!(diagnoses(marked), ["edges-do-not-touch", "sinks-into-the-ground"]);
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn a_function_that_fails_costs_only_its_own_cases_at_any_number_of_jobs() {
    let dir = dir(|id| SAMPLE.contains(&id));
    let right = fs::read_to_string(repo("examples/ducks/correct-no-header/ducks.rkt")).unwrap();
    let stuck = right.replace("(if (= n 0) '()", "(if (or (= n 0) (and (= x 90) (spin x))) '()");
    let stuck = stuck.replace("(define (mouse-game g x y e)", "(define (unused g x y e)");
    let more = "(define (spin x) (spin x)) (define (mouse-game g x y e) (first '()))";
    dir.write("class/stuck/hw.rkt", stuck + more);
    dir.write(
        "class/no-gen-blocks/hw.rkt",
        right
            .replace("gen-blocks", "gen-block")
            .replace("launch blocks))", "launch lob))")
            .replace("game-blocks", "game-lob"),
    );
    let class = grade(&dir, 1);
    loses(
        find(&class, "stuck"),
        &[
            ("part1-generate", "did not finish in time"),
            ("part4-game", "first: expects"),
            ("rulings", "first: expects"),
        ],
    );
    let verdict = |id| find(&find(&class, "stuck")["cases"], id)["verdict"].clone();
    assert_eq!(
        [verdict("part1-generate/two-blocks"), verdict("part4-game/handout-fling")],
        ["timeout", "crash"]
    );
    loses(find(&class, "no-gen-blocks"), &[("part1-generate", "gen-blocks is not defined")]);
    grade(&dir, 8);
    assert_eq!(dir.read("out1/results.json"), dir.read("out8/results.json"));
}

/// Marks a program in Beginning Student, which hides a function's variable behind a macro, with these edits.
fn mark_beginner(dir: &TestDir, edits: &[(&str, &str)]) -> Value {
    let mut text = fs::read_to_string(repo("examples/ducks/blocks-by-centre/blocks.rkt")).unwrap();
    for (old, new) in edits {
        assert!(text.contains(old), "{old}");
        text = text.replace(old, new);
    }
    grade(dir.write("class/beginner/hw.rkt", text), 1)[0].clone()
}

#[test]
fn a_function_that_crashes_is_named_and_costs_nothing_in_those_that_call_it() {
    let edits = [("(drop-blocks* l l))", "(first empty))"), ("[(empty? l) s]", "[(empty? l) (rest l)]")];
    let marked = mark_beginner(&dir(|id| SAMPLE.contains(&id)), &edits);
    loses(
        &marked,
        &[("part3-scene", "in `add-blocks-to-scene` (line"), ("part6-drop", "in `drop-blocks` (line")],
    );
    assert_eq!(marked["score"], 50);
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn a_fault_that_shows_in_several_parts_is_charged_in_one() {
    let cases = [
        "part3-scene/one-block",
        "part6-drop/one-pixel-at-a-time",
        "part6-drop/wall-stands",
        "part7-play/falls-while-waiting",
        "part7-play/handout-game",
    ];
    let edits = [
        ("(<= (left-edge b)", "(< (left-edge b)"),
        ("[(duck? l) (make-game l (remove", "[true (make-game l (remove"),
    ];
    let marked = mark_beginner(&dir(|id| SAMPLE.contains(&id) || cases.contains(&id)), &edits);
    let codes = marked["failures"].as_array().unwrap().iter().map(|failure| &failure["violation"]["code"]);
    assert_eq!(Vec::from_iter(codes), ["drawn-by-centre", "raised", "kept-at-edge", "shares-wrong-touch"]);
    assert_eq!(lost_on(&marked), ["remove-edges", "draw-place", "play-at-rest"]);
}
