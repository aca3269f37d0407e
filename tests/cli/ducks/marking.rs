//! Marking Racket submissions to Ducks.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::support::{Desk, files_under, find, repo};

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

/// A desk whose `suite/` has each chosen shipped case once for each seed.
fn desk(chosen: impl Fn(&str) -> bool, seeds: u64) -> Desk {
    let (desk, root) = (Desk::new(), repo("cases/ducks/"));
    desk.write("suite/suite.yaml", fs::read_to_string(format!("{root}suite.yaml")).unwrap());
    for file in files_under(root.as_ref()) {
        let id = file.to_str().unwrap()[root.len()..].strip_suffix("/input.txt").filter(|id| chosen(id));
        for (id, seed) in id.into_iter().flat_map(|id| (0..seeds).map(move |seed| (id, seed))) {
            desk.write(&format!("suite/{id}-{seed}/input.txt"), fs::read(&file).unwrap())
                .write(&format!("suite/{id}-{seed}/case.yaml"), format!("seed: {seed}\n"));
        }
    }
    desk
}

fn enrol(desk: &Desk, example: &str) {
    for file in files_under(repo(&format!("examples/ducks/{example}")).as_ref()) {
        let name = file.file_name().unwrap().to_str().unwrap();
        desk.write(&format!("class/{example}/{name}"), fs::read(&file).unwrap());
    }
}

fn examples() -> BTreeSet<String> {
    let entries = fs::read_dir(repo("examples/ducks")).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

fn grade(desk: &Desk, jobs: usize) -> Value {
    desk.run(&format!("grade suite class --out out{jobs} -j {jobs}")).exits(0);
    desk.json(&format!("out{jobs}/results.json"))["submissions"].clone()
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

#[test]
fn correct_examples_pass_every_case() {
    let desk = desk(|_| true, crate::support::seeds().end);
    let correct: Vec<_> = examples().into_iter().filter(|name| name.starts_with("correct")).collect();
    correct.iter().for_each(|example| enrol(&desk, example));
    let class = grade(&desk, 2);
    assert_eq!(correct.len(), 4);
    for example in &correct {
        loses(find(&class, example), &[]);
        assert_eq!(find(&class, example)["score"], 70);
        assert_eq!(diagnoses(find(&class, example)), [""; 0]);
    }
}

#[test]
fn faulty_examples_lose_their_own_groups() {
    let by_centre = ("part3-scene", "with its centre, not its corner");
    let four_edges = ("earlier-homework", "the launch does not behave as the earlier homework asked");
    let no_smash = "kept a block that the duck's centre touches";
    let faults: &[(&str, &[(&str, &str)])] = &[
        ("blocks-by-centre", &[by_centre]),
        ("duck-reset-at-four-edges", &[four_edges]),
        (
            "missing-drop-blocks",
            &[("part6-drop", "drop-blocks is not defined"), ("part7-play", "did not drop")],
        ),
        ("one-block-too-many", &[("part1-generate", "the wrong number of blocks")]),
        (
            "several-centre-edges-no-smash",
            &[by_centre, four_edges, ("part5-smash", no_smash), ("part7-play", no_smash)],
        ),
        (
            "several-no-drawing-strict-edges",
            &[
                ("part2-remove", "kept a block whose edge the point touches"),
                ("part3-scene", "add-blocks-to-scene is not defined"),
                ("part4-game", "game-scene is not defined"),
                ("part6-drop", "moved a block that is on the ground"),
            ],
        ),
    ];
    let desk = desk(|id| SAMPLE.contains(&id), 1);
    examples().iter().filter(|name| !name.starts_with("correct")).for_each(|example| enrol(&desk, example));
    let class = grade(&desk, 2);
    assert_eq!(class.as_array().unwrap().len(), faults.len() + 1);
    faults.iter().for_each(|(example, expected)| loses(find(&class, example), expected));
    // The sample is too small to be sure of every mistake, but none may be named wrongly.
    for (example, mistakes) in [
        ("blocks-by-centre", &["drawn-by-centre"][..]),
        ("duck-reset-at-four-edges", &[]),
        ("missing-drop-blocks", &["tick-never-drops"]),
        ("one-block-too-many", &["one-block-too-many"]),
        ("several-centre-edges-no-smash", &["drawn-by-centre", "never-smashes"]),
        ("several-no-drawing-strict-edges", &["edges-do-not-touch", "sinks-into-the-ground"]),
        ("undefined-name", &[]),
    ] {
        let named = diagnoses(find(&class, example));
        assert!(named.iter().all(|name| mistakes.contains(name)), "{example}: {named:?}");
    }
    assert_eq!(diagnoses(find(&class, "blocks-by-centre")), ["drawn-by-centre"]);
    assert_eq!(find(&class, "duck-reset-at-four-edges")["score"], 70);
    let unloaded = find(&class, "undefined-name");
    assert_eq!((&unloaded["score"], &unloaded["cases"][0]["verdict"]), (&0.into(), &"build-failed".into()));
    assert!(unloaded["reason"].is_null());
    assert!(
        unloaded.to_string().contains("homework4.rkt, line 90: BACKGROUND: this variable is not defined")
    );
}

#[test]
fn a_function_that_fails_costs_only_its_own_cases_at_any_number_of_jobs() {
    let desk = desk(|id| SAMPLE.contains(&id), 1);
    let right = fs::read_to_string(repo("examples/ducks/correct-no-header/ducks.rkt")).unwrap();
    let stuck = right.replace("(if (= n 0) '()", "(if (or (= n 0) (and (= x 90) (spin x))) '()");
    let stuck = stuck.replace("(define (mouse-game g x y e)", "(define (unused g x y e)");
    let more = "(define (spin x) (spin x)) (define (mouse-game g x y e) (first '()))";
    desk.write("class/stuck/hw.rkt", stuck + more);
    desk.write(
        "class/no-gen-blocks/hw.rkt",
        right
            .replace("gen-blocks", "gen-block")
            .replace("launch blocks))", "launch lob))")
            .replace("game-blocks", "game-lob"),
    );
    let class = grade(&desk, 1);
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
        [verdict("part1-generate/two-blocks-0"), verdict("part4-game/handout-fling-0")],
        ["timeout", "crash"]
    );
    loses(find(&class, "no-gen-blocks"), &[("part1-generate", "gen-blocks is not defined")]);
    grade(&desk, 8);
    assert_eq!(desk.read("out1/results.json"), desk.read("out8/results.json"));
}

#[test]
fn a_drop_blocks_that_crashes_costs_neither_part_4_nor_part_5() {
    let desk = desk(|id| SAMPLE.contains(&id), 1);
    // Beginning Student hides a function's variable behind a macro.
    let beginner = fs::read_to_string(repo("examples/ducks/blocks-by-centre/blocks.rkt")).unwrap();
    desk.write("class/crashes/hw.rkt", beginner.replace("(drop-blocks* l l))", "(first empty))"));
    let crash = "first: expects";
    loses(
        find(&grade(&desk, 1), "crashes"),
        &[
            ("part3-scene", "with its centre"),
            ("part6-drop", crash),
            ("part7-play", crash),
            ("rulings", crash),
        ],
    );
}
