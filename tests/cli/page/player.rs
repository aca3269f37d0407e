//! Stepping through a failure.

use serde_json::json;

use super::browser::Browser;
use crate::support::{TestDir, find, repo};

const CAPTION: &str = ".player .caption";

/// Four stones above the player, who steps aside and back, fires, steps aside and back, and fires again.
const SCRIPT: &str = "4\n3 7 1 1\n4 7 1 1\n5 7 1 1\n6 7 1 1\n1 -1\n1 1\n2\n1 1\n1 -1\n2\n";

/// Marks shell programs that each pass the right transcript of `script` through a filter.
fn graded(suite: &str, script: &str, filters: &[(&str, &str)]) -> TestDir {
    let dir = TestDir::new();
    dir.write(
        "suite/suite.yaml",
        format!("format: 1\n{suite}\nfiles: [main.sh]\nbuild: 'true'\nrun: sh main.sh\n"),
    );
    dir.write("suite/one/input.txt", script).run("bless suite").exits(0);
    for (id, filter) in filters {
        dir.write(&format!("class/{id}/right"), dir.read("suite/one/expected.txt"));
        dir.write(&format!("class/{id}/main.sh"), format!("<right {filter}"));
    }
    dir.run("grade suite class --out out").exits(0);
    dir
}

/// The row and column of each ringed cell, on both boards.
fn rings(browser: &mut Browser) -> serde_json::Value {
    browser.eval(
        "[...document.querySelectorAll('rect.ring')].map(r => [r.y, r.x].map(at => at.baseVal.value / 20))",
    )
}

#[test]
fn the_player_opens_at_the_first_wrong_step_and_rings_what_differs() {
    // After a line of prompts, a step is 16 lines. These are row 3 of steps 3 to 5.
    let loses_a_stone = "sed '53s/1/0/; 69s/1/0/; 85s/1/0/'";
    let dir = graded("game: freefall", SCRIPT, &[("loses", loses_a_stone), ("stops", "head -n 33")]);
    let mut browser = Browser::start();
    browser.open(&dir.path("out/index.html"), "#student/loses");
    browser.shows(CAPTION, "Step 3, 2: fire the laser First wrong step: 1 cell differs");
    assert_eq!(rings(&mut browser), json!([[3, 7], [3, 7]]));
    assert_eq!(browser.texts(".drawn figcaption"), ["Expected", "Actual"]);
    assert_eq!(browser.texts(".glyph"), ["1", "P", "P"]);
    assert_eq!(browser.texts(".ticks .wrong"), ["3", "4", "5"]);
    let on_a_phone = "[document.querySelector('.glyph').getBoundingClientRect().height >= 11,
        document.documentElement.scrollWidth <= innerWidth,
        new Set([...document.querySelectorAll('.drawn figcaption')].map(e => e.offsetHeight)).size]";
    assert_eq!(browser.resize(390).eval(on_a_phone), json!([true, true, 1]));
    browser.resize(1280);

    browser
        .tab_to(".player")
        .press(&["ArrowLeft"])
        .shows(CAPTION, "Step 2, 1 1: move the player right Right");
    assert_eq!(rings(&mut browser), json!([]));
    browser.press(&["Home", "ArrowLeft"]).shows(CAPTION, "Step 0: place the lines of stone");
    assert_eq!(browser.texts(".glyph").concat(), "1111P1111P");
    browser
        .press(&["End"])
        .shows(CAPTION, "Step 6, 2: fire the laser Right")
        .press(&["w"])
        .shows(CAPTION, "Step 3");
    browser
        .tab_to(".next")
        .press(&["Enter"])
        .shows(CAPTION, "Step 4, 1 1: move the player right 1 cell differs");

    browser.open(&dir.path("out/feedback/stops.html"), "");
    browser.shows(CAPTION, "Step 2, 1 1: move the player right First wrong step: nothing was printed");

    browser.call("Emulation.setScriptExecutionDisabled", json!({"value": true}));
    browser.open(&dir.path("out/feedback/loses.html"), "").shows(".mark", "0 / 1");
    assert_eq!(browser.texts(".board figcaption"), ["The board before this step", "Expected", "Actual"]);
    assert_eq!(browser.texts(".board mark"), ["1", "0"]);
    assert!(browser.texts(".player").is_empty());
    browser.call("Emulation.setScriptExecutionDisabled", json!({"value": false}));

    a_refereed_step_has_the_boards_before_allowed_and_drawn(&mut browser);
    browser.assert_quiet();
}

fn a_refereed_step_has_the_boards_before_allowed_and_drawn(browser: &mut Browser) {
    let dir = TestDir::new();
    let (case, program) =
        (repo("cases/treasure/undo/long-walk"), repo("examples/treasure/first-undo-does-nothing"));
    dir.run(&format!("check '{case}' --submission '{program}' --out out")).exits(1);
    browser.open(&dir.path("out/index.html"), "").shows(CAPTION, ", u First wrong step");
    assert_eq!(browser.texts(".drawn figcaption"), ["One board that is allowed", "Drawn"]);
    assert_ne!(rings(browser), json!([]));
    browser
        .shows(".player .key", "P player")
        .tab_to(".player")
        .press(&["ArrowLeft"])
        .shows(CAPTION, "the board before");
    assert_eq!(browser.texts(".drawn figcaption"), ["Before"]);
}

#[test]
fn only_the_steps_near_a_failure_are_stored_and_the_right_ones_only_once() {
    let script = format!("1\n0 0 1 1\n{}", "1 1\n1 -1\n".repeat(100));
    let wrong_from = |step: usize| format!("sed '{},$s/^1/0/'", 2 + 16 * step);
    let (early, late) = (wrong_from(2), wrong_from(100));
    let dir = graded("game: freefall", &script, &[("early", &early), ("late", &late), ("late-too", &late)]);
    let results = dir.json("out/results.json");
    let stored = results["suites"][0]["replays"]["one"].as_object().unwrap();
    let mut steps: Vec<usize> = stored.keys().map(|step| step.parse().unwrap()).collect();
    steps.sort();
    assert_eq!(steps, (0..14).chain(80..112).collect::<Vec<_>>());
    assert_eq!(stored["1"]["frame"], format!("10{{14}}\n0{{15}}{}\t {{8}}P", "\n=".repeat(13)));
    let footage = &find(&results["submissions"], "late")["failures"][0]["footage"];
    assert_eq!((&footage["from"], footage["frames"].as_array().unwrap().len()), (&json!(100), 12));
}

#[test]
fn boards_stay_with_their_steps_when_a_step_has_more_lines_than_it_should() {
    let script = "wall 1 600 570 blue\ntick\ntick\ntick\n";
    let dir = graded("game: ducks", script, &[("more", "sed 's/blocks 1/blocks 2\\nwall 1 0 570 red/'")]);
    let results = dir.json("out/results.json");
    let frames = results["submissions"][0]["failures"][0]["footage"]["frames"].as_array().unwrap();
    assert_eq!(frames.len(), 4);
    assert!(
        frames.iter().all(|frame| frame.as_str().unwrap().contains("2 blocks\n1 red from 0, 570\n1 blue"))
    );
}

#[test]
fn the_player_steps_through_boards_that_were_learned_from_a_reference() {
    let dir = crate::steps::walker("");
    dir.write("class/jumps/main.c", crate::steps::jumping_walker())
        .run("grade suite class --out out")
        .exits(0);
    let mut browser = Browser::start();
    browser.open(&dir.path("out/feedback/jumps.html"), "");
    browser.shows(CAPTION, "Step 2, d First wrong step: 2 cells differ");
    assert_eq!(rings(&mut browser), json!([[1, 2], [1, 3], [1, 2], [1, 3]]));
    // A dot may mean something in this game, so all 14 on each board are drawn.
    assert_eq!(browser.texts(".blank"), ["."; 28]);
    browser.tab_to(".player").press(&["ArrowRight"]).shows(CAPTION, "Step 3, r Right");
    browser.press(&["End"]).shows(".player .notes", "Goodbye.");
    browser.press(&["Home"]).shows(CAPTION, "Step 0: before any input Right").assert_quiet();
}
