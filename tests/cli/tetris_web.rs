//! The referee of Tetris pages, on the example submissions in a real browser.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::support::{TestDir, copy_of_suite, files_under, find, non_empty, repo, seeds};

/// Each correct example, and the bonus groups that it has.
const CORRECT: [(&str, &[&str]); 4] = [
    ("correct-2d-mountains-draws-on-change", &["mountains", "levels", "effects", "next"]),
    ("correct-2d-polling-waits-for-space", &[]),
    ("correct-webgl-library-smooth-fall-keyup", &[]),
    ("correct-webgl-textures-in-client-folder", &["levels", "effects", "next"]),
];
/// Each faulty example, the group that it loses in, how much of that it keeps, and the code of its fault.
const FAULTY: [(&str, &str, f64, &str); 7] = [
    ("moves-sideways-into-blocks", "overlap", 14.0, "moved-onto-block"),
    ("up-does-not-stop-falling", "gravity", 10.0, "not-suspended"),
    ("only-four-kinds-of-piece", "objects", 8.0, "missing-shapes"),
    ("leaves-by-the-right-wall", "walls", 15.0, "through-wall"),
    ("full-rows-stay", "score", 0.0, "not-cleared"),
    ("no-new-game-after-game-over", "game-over", 1.0, "no-new-game"),
    ("size-buttons-do-nothing", "size", 0.0, "size-is-fixed"),
];

/// Marks these examples, with the library that some of them load from another site.
fn grade(examples: &[&str], seed: u64) -> (TestDir, Value) {
    let dir = copy_of_suite("tetris-web", |_| seed, |_| true);
    let keys = dir.read("suite/suite.yaml") + "libraries: {\"*/tiny-matrix.js\": tiny-matrix.js}\n";
    let library = fs::read(repo("examples/tetris-web-libraries/tiny-matrix.js")).unwrap();
    dir.write("suite/suite.yaml", keys).write("suite/tiny-matrix.js", library);
    let root = repo("examples/tetris-web");
    for file in examples.iter().flat_map(|example| files_under(&Path::new(&root).join(example))) {
        dir.write(
            &format!("class/{}", file.strip_prefix(&root).unwrap().display()),
            fs::read(&file).unwrap(),
        );
    }
    dir.run("grade suite class --out out").exits(0);
    let class = dir.json("out/results.json")["submissions"].clone();
    (dir, class)
}

/// The name and score of each core group that loses points, and the bonus groups that earn any.
fn losses_and_bonuses(marked: &Value) -> (Vec<(&str, f64)>, Vec<&str>) {
    assert_eq!(marked["status"], "marked", "{}: {}", marked["id"], marked["failures"]);
    let (mut losses, mut bonuses) = (Vec::new(), Vec::new());
    for group in non_empty(&marked["groups"]) {
        let (name, score) = (group["name"].as_str().unwrap(), group["score"].as_f64().unwrap());
        if group["bonus"] == true {
            bonuses.extend((score > 0.0).then_some(name));
        } else if group["score"] != group["max"] {
            losses.push((name, score));
        }
    }
    (losses, bonuses)
}

fn assert_correct(examples: &[(&str, &[&str])], seed: u64) {
    let (_dir, class) = grade(&examples.iter().map(|(name, _)| *name).collect::<Vec<_>>(), seed);
    for (name, bonuses) in examples {
        let marked = find(&class, name);
        assert_eq!(
            losses_and_bonuses(marked),
            (vec![], bonuses.to_vec()),
            "{name}, seed {seed}: {}",
            marked["failures"]
        );
    }
}

fn assert_faulty(examples: &[(&str, &str, f64, &str)]) -> TestDir {
    let (dir, class) = grade(&examples.iter().map(|(name, ..)| *name).collect::<Vec<_>>(), 0);
    for &(name, group, kept, code) in examples {
        let marked = find(&class, name);
        assert_eq!(losses_and_bonuses(marked).0, [(group, kept)], "{name}: {}", marked["failures"]);
        assert!(marked["failures"].to_string().contains(&format!("\"code\":\"{code}\"")), "{name}");
    }
    dir
}

#[test]
fn a_correct_webgl_page_earns_the_core_and_the_bonus_items_that_it_has() {
    assert_correct(&CORRECT[3..], 0);
}

#[test]
fn a_faulty_2d_page_loses_one_behaviour_and_is_shown_its_own_screen() {
    let dir = assert_faulty(&FAULTY[..1]);
    let pictures = dir.read("out/pictures/list.json");
    assert!(pictures.contains("with rings on the cells that were taken"), "{pictures}");
    assert!(pictures.contains("Just after a row was filled"), "{pictures}");
}

#[test]
fn a_case_with_a_script_or_an_unknown_rule_is_refused() {
    let dir = TestDir::new();
    dir.run("init suite --game tetris-web").exits(0);
    dir.write("work/index.html", "<canvas></canvas>");
    dir.write("suite/gravity/falls/input.txt", "tick\n");
    dir.run("check suite --submission work").exits(2).says("a case has no script");
    dir.write("suite/gravity/falls/input.txt", "");
    dir.write("suite/gravity/falls/case.yaml", "rule: fals\nbehaviours: [falls]\n");
    dir.run("check suite --submission work").exits(2).says("did you mean `falls`?");
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn every_correct_page_loses_nothing_on_several_seeds() {
    (0..seeds().end.max(3)).for_each(|seed| assert_correct(&CORRECT, seed));
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn every_faulty_page_loses_in_its_own_group_only() {
    assert_faulty(&FAULTY[1..]);
}
