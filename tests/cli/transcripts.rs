//! In the two transcript games, one fault is one failure, and costs only its own group.

use serde_json::Value;

use crate::support::{TestDir, find, repo};

/// A folder whose one student has an example's file, with `old` replaced by `new`.
fn dir_with(file: &str, old: &str, new: &str) -> TestDir {
    let (dir, source) = (TestDir::new(), std::fs::read_to_string(repo(&format!("examples/{file}"))).unwrap());
    assert_eq!(source.matches(old).count(), 1, "{old}");
    dir.write(&format!("class/z1/{}", file.rsplit('/').next().unwrap()), source.replace(old, new));
    dir
}

fn grade(dir: &TestDir, game: &str, groups: &[&str]) -> Value {
    let filters: String = groups.iter().map(|group| format!(" --filter '{group}/*'")).collect();
    dir.run(&format!("grade '{}' class --out out{filters}", repo(&format!("cases/{game}")))).exits(0);
    dir.json("out/results.json")["submissions"][0].take()
}

/// The groups that lost points, and the code of each failure.
fn losses(marked: &Value) -> [Vec<&str>; 2] {
    let groups = marked["groups"].as_array().unwrap().iter().filter(|group| group["score"] != group["max"]);
    let failures = marked["failures"].as_array().unwrap().iter();
    [
        groups.map(|group| group["name"].as_str().unwrap()).collect(),
        failures.map(|failure| failure["violation"]["code"].as_str().unwrap()).collect(),
    ]
}

const FREEFALL: &str = "freefall/correct/freefall.c";

#[test]
fn tnt_that_a_faulty_laser_misses_is_put_down_to_the_laser_in_a_regrade_too() {
    let dir = dir_with(FREEFALL, "row >= 0 && destroyed", "row > 0 && destroyed");
    let marked = grade(&dir, "freefall", &["laser", "tnt"]);
    assert_eq!(losses(&marked), [["laser"], ["shot-missed-row"]]);
    assert_eq!(find(&marked["cases"], "tnt/top-left-corner")["failure"], 0);
    assert_eq!(marked["failures"][0]["case"], "laser/top-row");
    assert_eq!(grade(&dir, "freefall", &["laser", "tnt"]), marked);
}

#[test]
fn a_map_that_is_printed_a_column_short_costs_only_its_layout() {
    let old = "col < SIZE; col++) {\n            printf";
    let dir = dir_with(FREEFALL, old, &old.replace("SIZE", "SIZE - 1"));
    let marked = grade(&dir, "freefall", &["place", "ending", "move"]);
    assert_eq!(losses(&marked), [["place"], ["map-cut-short"]]);
    assert!(find(&marked["groups"], "place")["score"].as_f64().unwrap() > 41.0);
}

#[test]
fn a_repeat_at_the_end_of_input_is_one_fault_even_where_it_ends_the_game() {
    let old = "    int command;\n    int direction = 0;\n    if (scanf(\"%d\", &command) != 1) {";
    let new = "    static int command, ends;\n    int direction = 0;\n    if (scanf(\"%d\", &command) != 1 && ends++) {";
    let dir = dir_with(FREEFALL, old, new);
    assert_eq!(
        losses(&grade(&dir, "freefall", &["ending", "laser", "shift"])),
        [["ending"], ["unclean-end"]]
    );
    let feedback = dir.read("out/feedback/z1.txt");
    assert!(!feedback.contains("Stops cleanly"), "{feedback}");
}

fn tetris_with(old: &str, new: &str) -> TestDir {
    let dir = dir_with("tetris/no-cascade/tetris.c", old, new);
    dir.write("class/z1/Makefile", std::fs::read(repo("examples/tetris/no-cascade/Makefile")).unwrap());
    dir
}

#[test]
fn a_tetris_piece_that_enters_a_row_low_is_charged_once() {
    let dir = tetris_with("place(SHAPES[kind], 0,", "place(SHAPES[kind], kind == 2,");
    assert_eq!(losses(&grade(&dir, "tetris", &["objects", "walls"])), [["objects"], ["wrong-entry"]]);
}

#[test]
fn a_tetris_drop_that_lands_at_once_leaves_the_landing_to_be_judged() {
    let drop = "while (place(shape, top + 1, left)) {}";
    let dir = tetris_with(drop, &format!("{{ {drop} tick(); }}"));
    assert_eq!(losses(&grade(&dir, "tetris", &["gravity", "game-over"])), [["gravity"], ["drop-landed"]]);
}

/// Each seed gives other generated cases, on every topic.
fn assert_correct_examples_pass(seeds: std::ops::Range<u64>) {
    for (game, scripts) in [("freefall", 60), ("tetris", 12)] {
        let groups: String = (seeds.clone())
            .map(|seed| {
                format!(
                    "  seed-{seed}: {{points: 1, generate: {{scripts: {scripts}, seed: 'seed {seed}'}}}}\n"
                )
            })
            .collect();
        let dir = TestDir::with_suite(&format!("format: 1\ngame: {game}\ngroups:\n{groups}"), &[]);
        let cases = scripts * seeds.clone().count();
        dir.run(&format!("check suite --submission '{}'", repo(&format!("examples/{game}/correct"))))
            .exits(0)
            .says(&format!("{cases} of {cases} cases passed"));
    }
}

#[test]
fn correct_examples_lose_nothing_on_generated_cases() {
    assert_correct_examples_pass(0..1);
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn correct_examples_lose_nothing_on_twenty_seeds() {
    assert_correct_examples_pass(0..20);
}
