//! Marking Treasure programs as students write them.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use super::shipped;
use crate::support::{Run, TestDir, copy_of_suite, find, repo};

/// The groups on how the program plays.
const PLAY: &str = "--filter '{runs,arguments,map,redraw,movement,snake,bite,win-lose,undo,dark,rulings}/*'";
/// A few cases of every group but `leaks`.
const SAMPLE: &str = "--filter runs/* --filter arguments/none --filter map/usual-size --filter map/start-* \
    --filter redraw/no-trail --filter movement/wall-up --filter movement/down --filter snake/among-walls \
    --filter bite/up --filter bite/up-left --filter win-lose/eaten --filter win-lose/win-going-up \
    --filter undo/latest-* --filter undo/lantern-returns --filter dark/sight-*";
const CODE: &str = "--filter '{makefile,coding-standard,header-guards,generic-list}/*'";
const CORRECT: [&str; 3] =
    ["correct-reseeds-and-flushes", "correct-two-spaced-frames", "correct-unseeded-with-debug"];

/// A copy of the shipped suite, with every case on this seed.
fn suite(seed: u64) -> TestDir {
    copy_of_suite("treasure", |_| seed, |_| true)
}

fn check_example(dir: &TestDir, name: &str, flags: &str) -> (Run, Value) {
    let run = dir.run(&format!(
        "check suite --submission '{}' --out out --explain all {flags}",
        repo(&format!("examples/treasure/{name}"))
    ));
    (run, dir.json("out/results.json")["submissions"][0].clone())
}

fn groups_lost(marked: &Value) -> BTreeSet<&str> {
    assert_eq!(marked["status"], "marked");
    marked["groups"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|group| group["score"] != group["max"])
        .map(|group| group["name"].as_str().unwrap())
        .collect()
}

fn diagnoses(marked: &Value) -> Vec<&str> {
    marked["diagnoses"]
        .as_array()
        .into_iter()
        .flatten()
        .map(|named| named["mistake"].as_str().unwrap())
        .collect()
}

/// The known mistakes that an example has. Where there is doubt, it is told of none.
fn mistakes_of(example: &str) -> &'static [&'static str] {
    match example {
        "first-undo-does-nothing" => &["first-undo-does-nothing"],
        "four-way-snake" => &["snake-goes-four-ways"],
        "needs-enter" => &["keys-need-enter"],
        "skips-wall-count" => &["wall-count-read-as-a-cell"],
        "hard-coded-start" => &["starts-ignore-the-file"],
        "leaks-undo-history" => &["undo-leaks", "loss-leaks", "history-leaks"],
        "snake-moves-first" => &["snake-bites-out-of-turn"],
        "snake-steps-on-lantern" => &["snake-steps-on-lantern"],
        "walls-as-zero" => &["walls-drawn-as-zero"],
        "several-wall-count-lantern-crash" => {
            &["wall-count-read-as-a-cell", "snake-steps-on-lantern", "undo-forgets-the-lantern"]
        }
        "several-zero-walls-four-way-leak" => {
            &["walls-drawn-as-zero", "snake-goes-four-ways", "history-leaks"]
        }
        _ => &[],
    }
}

fn assert_loses_nothing(dir: &TestDir, example: &str, flags: &str) {
    let (run, marked) = check_example(dir, example, flags);
    run.exits(0);
    assert_eq!(marked["score"], marked["max"], "{example}");
    assert_eq!(diagnoses(&marked), [""; 0], "{example}");
}

#[test]
fn correct_examples_lose_nothing() {
    let dir = suite(0);
    check_example(&dir, CORRECT[2], "").0.exits(0).says("score 91 of 91").says("Left for a person to mark");
    for example in &CORRECT[..2] {
        assert_loses_nothing(&dir, example, &format!("{SAMPLE} --filter 'leaks/*undos' {CODE}"));
    }
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn every_correct_example_loses_nothing_on_20_seeds() {
    for seed in 1..=20 {
        // The snake cannot change how a leak case ends, nor what the code says.
        let (dir, flags) = (suite(seed), if seed == 1 { "" } else { PLAY });
        CORRECT.iter().for_each(|example| assert_loses_nothing(&dir, example, flags));
    }
}

/// Each faulty example, the groups in which it must lose points, and the codes of its faults.
const FAULTY: [(&str, &[&str], &[&str]); 13] = [
    (
        "several-wall-count-lantern-crash",
        &["arguments", "map", "snake", "undo"],
        &["died", "lantern-not-back", "one-cell-late", "snake-steps-on"],
    ),
    (
        "several-zero-walls-four-way-leak",
        &["leaks", "map", "snake"],
        &["died", "leak", "snake-shuns-directions", "wrong-glyph"],
    ),
    ("crashes-without-argument", &["arguments"], &["died"]),
    ("double-free-at-end", &["win-lose"], &[]),
    ("first-undo-does-nothing", &["undo"], &["first-undo-does-nothing"]),
    ("four-way-snake", &["snake"], &["snake-shuns-directions"]),
    ("hard-coded-start", &["map"], &["misplaced"]),
    ("leaks-undo-history", &["leaks"], &["leak"]),
    ("needs-enter", &["movement"], &["needs-enter"]),
    ("skips-wall-count", &["map"], &["one-cell-late"]),
    ("snake-moves-first", &["bite"], &["bite-out-of-turn", "no-straight-bite"]),
    ("snake-steps-on-lantern", &["snake"], &["snake-steps-on"]),
    ("walls-as-zero", &["map"], &["wrong-glyph"]),
];

/// The codes of the violations that cost points.
fn codes(marked: &Value) -> Vec<&str> {
    let failures = marked["failures"].as_array().into_iter().flatten();
    let costly = failures.filter(|failure| failure["cost"].as_f64() > Some(0.0));
    Vec::from_iter(BTreeSet::from_iter(costly.filter_map(|failure| failure["violation"]["code"].as_str())))
}

fn assert_each_loses_its_own_lines(examples: &[(&str, &[&str], &[&str])]) {
    let dir = suite(0);
    for &(name, groups, faults) in examples {
        let (run, marked) = check_example(&dir, name, "");
        assert_eq!(Vec::from_iter(groups_lost(&marked)), groups, "{name}\n{run}");
        assert_eq!(codes(&marked), faults, "{name}\n{run}");
        let (named, own) = (diagnoses(&marked), mistakes_of(name));
        assert!(named.iter().all(|mistake| own.contains(mistake)), "{name}: {named:?}");
        assert_eq!(named.is_empty(), own.is_empty(), "{name}");
    }
}

#[test]
fn an_example_with_four_faults_pays_once_for_each() {
    assert_each_loses_its_own_lines(&FAULTY[..1]);
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn every_other_faulty_example_loses_its_own_lines() {
    assert_each_loses_its_own_lines(&FAULTY[1..]);
}

/// The shipped suite, and the test program with these macros as `work/`.
fn styled(macros: &str) -> TestDir {
    let dir = suite(0);
    dir.write("work/treasure.c", fs::read(repo("tests/cli/programs/treasure.c")).unwrap());
    dir.write(
        "work/Makefile",
        format!("treasure:\n\tgcc -o treasure treasure.c {macros} $(if $(DARK),-DDARK)\n"),
    );
    dir
}

#[test]
fn other_correct_styles_lose_nothing() {
    for macros in ["-DCHATTY -DPOLLS -DSNAKE_BLOCKS", "-DHIDES_BORDER -DTITLE_PAGE", "-DSPINS"] {
        styled(macros).check(SAMPLE).0.exits(0);
    }
}

/// Faults in reading the map, which make every later board differ from the script's.
const MISREADINGS: [(&str, &str); 3] =
    [("-DSKIPS_WALL_COUNT", "map"), ("-DFIXED_START", "map"), ("-DSTRAY_PLAYER", "map")];

fn assert_each_costs_one_line(faults: &[(&str, &str)], flags: &str) {
    for &(macros, group) in faults {
        let (run, marked) = styled(macros).check(flags);
        assert_eq!(Vec::from_iter(groups_lost(&marked)), [group], "{macros}\n{run}");
        run.fits_80_columns();
    }
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn a_fault_that_touches_every_board_still_costs_one_line() {
    let faults = [
        ("-DNEVER_CLEARS", "redraw"),
        ("-DNEVER_CLEARS -DHIDES_BORDER", "redraw"),
        ("-DKEYS_SWAPPED", "movement"),
        ("-DNEVER_BITES", "bite"),
        ("'-DGLYPHS=\" X@pS$$+\"'", "map"),
        ("'-DGLYPHS=\" O$$P~@*\"'", "map"),
        ("-DCRASHES_AT_END", "win-lose"),
    ];
    assert_each_costs_one_line(&[&faults[..], &MISREADINGS].concat(), SAMPLE);
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn a_misread_map_costs_one_line_over_the_whole_suite() {
    assert_each_costs_one_line(&MISREADINGS, PLAY);
}

#[test]
fn a_stray_player_is_told_from_the_live_one_when_no_key_suits_both() {
    styled("-DSTRAY_PLAYER").check("--filter bite/not-after-* --filter movement/border-*").0.exits(0);
}

#[test]
fn an_undo_that_partly_works_beats_one_that_is_absent() {
    let marked = |macros| styled(macros).check("--filter undo/[n-p]* --filter undo/latest-*").1;
    let all = ["-DNO_UNDO", "-DUNDO_NOT_DRAWN", "-DONE_UNDO", "-DCRASHES_ON_EMPTY_UNDO"].map(marked);
    assert_eq!(all.each_ref().map(codes), [["no-undo"], ["undo-not-shown"], ["undo-stops-early"], ["died"]]);
    let scores = all.map(|marked| marked["score"].as_f64().unwrap());
    assert!(scores[0] == 0.0 && scores[1..].iter().all(|&score| score > 3.0), "{scores:?}");
}

#[test]
fn a_snake_that_never_bites_earns_nothing_for_holding_back() {
    let (run, marked) = styled("-DNEVER_BITES").check("--filter bite/up* --filter bite/not-from-two-cells");
    assert_eq!(marked["score"], 0, "{run}");
}

fn check_fault(name: &str, flags: &str) -> Run {
    let program = repo(&format!("tests/fixtures/faults/treasure/{name}"));
    suite(0).run(&format!("check suite --submission '{program}' {flags}"))
}

#[test]
fn a_diagonal_case_is_steered_to_a_diagonal_bite_and_shows_the_added_keys() {
    check_fault("fixed-start-hides-diagonal-bite", "--filter bite/down-left")
        .exits(1)
        .says("did not eat a player who stepped diagonally")
        .says("playmark chose those in brackets");
}

#[test]
fn the_dark_build_may_count_on_the_ordinary_one() {
    check_fault("clean-without-f", "--filter dark/opening-diamond").exits(0);
}

#[test]
fn a_leak_gives_its_size_and_line_though_the_makefile_asks_for_no_debugging() {
    let (run, marked) = styled("-DLEAKS_MOVES").check("--filter leaks/after-a-win");
    let source = fs::read_to_string(repo("tests/cli/programs/treasure.c")).unwrap();
    let line = 1 + source.lines().position(|line| line.contains("malloc(24)")).unwrap();
    run.says("25 bytes in 2 blocks from `main`").says(&format!("treasure.c:{line}"));
    let behaviours = &find(&marked["groups"], "leaks")["behaviours"];
    let [history, bulk] = ["history-freed", "bulk-freed"].map(|name| find(behaviours, name));
    assert!(history["score"] == 0 && bulk["score"] == bulk["max"], "{behaviours}");
}

#[test]
fn valgrind_is_started_only_for_a_program_whose_blocks_cannot_be_counted() {
    let check = |macros| styled(macros).check("-v --filter leaks/after-a-win").0;
    check("").exits(0).never_says("under valgrind");
    check("-DLEAKS_ROWS").exits(1).never_says("under valgrind");
    // With this it could print a count of its own, and skip the true one.
    check("-Wl,-u,_exit").exits(0).says("under valgrind");
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn counting_blocks_finds_what_valgrind_does() {
    let [counted, by_valgrind] = ["", "-Wl,-u,_exit"].map(|flag| {
        styled(&format!("-O2 -DLEAKS_MOVES -DLEAKS_ROWS {flag}")).check("--filter leaks/after-a-win").1
    });
    assert_eq!(codes(&counted), ["leak"]);
    for part in ["failures", "groups", "diagnoses"] {
        assert_eq!(counted[part], by_valgrind[part]);
    }
}

#[test]
fn a_leaked_map_costs_more_than_one_block() {
    let marked = styled("-DLEAKS_ROWS").check("--filter leaks/after-a-win").1;
    let behaviours = &find(&marked["groups"], "leaks")["behaviours"];
    let [history, bulk] = ["history-freed", "bulk-freed"].map(|name| find(behaviours, name));
    assert!(bulk["score"] == 0 && history["score"] == history["max"], "{behaviours}");
}

#[test]
fn a_player_on_the_border_does_not_hide_the_board() {
    let marked = styled("-DONTO_BORDER").check("--filter movement/border-*").1;
    assert_eq!(codes(&marked), ["through-border"]);
}

#[test]
fn a_snake_that_searches_for_ever_is_told_its_only_way() {
    let dir = styled("-DFOUR_WAYS_FOR_EVER");
    // It is ended for its draws, long before these limits.
    dir.write(
        "suite/suite.yaml",
        dir.read("suite/suite.yaml").replace("cpu: 3s, wall: 20s", "cpu: 60s, wall: 30s"),
    );
    let (run, marked) = dir.check("--filter snake/only-way-is-up-left");
    run.says("the snake could go was up and left");
    assert!(marked["failures"][0].to_string().contains("of processor time"), "{run}");
}

#[test]
fn a_crash_at_the_end_is_blamed_for_all_that_its_group_loses() {
    let marked = styled("-DCRASHES_AT_END").check("--filter win-lose/*").1;
    let [score, cost] =
        [&marked["score"], &marked["failures"][0]["cost"]].map(|points| points.as_f64().unwrap());
    assert!((score + cost - 5.0).abs() < 0.01 && cost > 1.25, "{score} {cost}");
}

#[test]
fn a_snake_that_lacks_one_direction_is_not_said_to_give_up() {
    let (run, marked) = styled("-DNEVER_UP_LEFT").check("--filter 'snake/only-*' --filter 'snake/all-*'");
    run.exits(1).says("the snake never went up and left");
    assert_eq!(diagnoses(&marked), [""; 0], "{run}");
    let (run, marked) = styled("-DGIVES_UP").check("--filter 'snake/only-*' --filter 'snake/border-*'");
    assert_eq!(diagnoses(&marked), ["snake-gives-up-when-blocked"], "{run}");
}

#[test]
fn a_program_whose_board_cannot_be_found_goes_to_a_person() {
    let (run, marked) = styled("-DNO_BOARD").check(SAMPLE);
    run.exits(1).says("no board was found").says("The referee looked for").says("You are in a maze.");
    assert!(marked["status"] == "needs-review" && marked["score"].is_null());
}

#[test]
fn the_results_are_the_same_on_every_run_at_any_number_of_jobs_and_in_every_sandbox() {
    let dir = suite(0);
    let results = ["-j 1", "-j 8", "--sandbox landlock", "--sandbox off"].map(|flags| {
        check_example(
            &dir,
            "several-wall-count-lantern-crash",
            &format!(
                "{flags} --filter 'snake/border-top' --filter 'undo/lantern-returns' --filter 'leaks/*win'"
            ),
        );
        dir.read("out/results.json")
    });
    assert_eq!(BTreeSet::from(results).len(), 1);
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn a_dark_game_of_500_keys_with_undos_is_refereed() {
    let dir = TestDir::with_suite("format: 1\ngame: treasure\nlimits: {cpu: 20s, wall: 60s}\n", &[]);
    dir.write("suite/long/input.txt", "dddauaduau 50\n")
        .write("suite/long/case.yaml", "options: {dark: true}\n");
    dir.write("suite/long/map.txt", shipped("snake/open-ground-first-walk/map.txt"));
    check_example(&dir, "correct-two-spaced-frames", "").0.exits(0);
    check_example(&dir, "first-undo-does-nothing", "").0.exits(1).says("did not take the player back");
}

#[test]
fn without_valgrind_the_machine_is_at_fault() {
    let dir = styled("");
    for tool in ["make", "gcc", "clear", "tput"] {
        fs::create_dir_all(dir.path("tools")).unwrap();
        std::os::unix::fs::symlink(format!("/usr/bin/{tool}"), dir.path(&format!("tools/{tool}"))).unwrap();
    }
    let mut command = dir.command(&["check", "suite", "--submission", "work", "--sandbox", "off"]);
    command.env("PATH", dir.path("tools"));
    Run::of(command)
        .exits(3)
        .says("harness-error")
        .says("`valgrind` is not installed")
        .says("install valgrind");
}
