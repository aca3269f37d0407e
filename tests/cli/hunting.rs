//! `hunt`, on programs with bugs planted in them.

use crate::support::{Run, TestDir, files_under, repo};

const PROGRAM: &str = include_str!("programs/freefall.c");
const SUITE: &str = "format: 1\ngame: freefall\nlimits: {cpu: 300ms}\ngroups:\n  all: {points: 7, generate: {scripts: 1, seed: hush}}\n";

fn dir_with(bugs: &[&str]) -> TestDir {
    let dir = TestDir::new();
    let defines: String = bugs.iter().map(|bug| format!("#define {bug}\n")).collect();
    dir.write("suite/suite.yaml", SUITE).write("work/freefall.c", defines + PROGRAM);
    dir
}

fn hunt(dir: &TestDir, flags: &str) -> Run {
    dir.run(&format!("hunt suite --submission work {flags}"))
}

/// The topic and the script of each find.
fn saved(dir: &TestDir, out: &str) -> Vec<(String, Vec<String>)> {
    let scripts = files_under(&dir.path(out)).into_iter().filter(|path| path.ends_with("input.txt"));
    let find = |path: std::path::PathBuf| {
        let topic = path.iter().nth_back(2).unwrap().to_str().unwrap().into();
        (topic, std::fs::read_to_string(path).unwrap().lines().map(String::from).collect())
    };
    scripts.map(find).collect()
}

#[test]
fn a_correct_program_gives_no_find_and_no_folder() {
    let dir = dir_with(&[]);
    let example = repo("examples/freefall/correct");
    dir.run(&format!("hunt suite --submission '{example}' --scripts 240"))
        .exits(0)
        .says("Nothing found in 240 scripts");
    assert!(!dir.path("reports").exists());
}

#[test]
fn two_bugs_are_two_small_named_finds_that_check_and_replay_accept() {
    let dir = dir_with(&["NO_LEFT_EDGE", "ADJACENT_LASER"]);
    let run = hunt(&dir, "--stage 2 --scripts 150 -j 1");
    run.exits(1)
        .says("2 finds in 150 scripts")
        .says("Step 8 should change nothing on the board")
        .fits_80_columns();
    run.says("can move off the left edge").says("empty ones included");
    let finds = saved(&dir, "reports/suite-hunt");
    let sizes: Vec<_> = finds.iter().map(|(topic, script)| (&**topic, script.len() - 1)).collect();
    // Two lines and a shot; a line, eight moves out and one back.
    assert_eq!(sizes, [("laser", 3), ("move", 10)]);

    dir.run("check reports/suite-hunt").exits(0).says("2 of 2 cases passed");
    dir.run("check reports/suite-hunt --submission work").exits(1).says("0 of 2 cases passed");
    let expected =
        files_under(&dir.path("reports")).into_iter().find(|path| path.ends_with("expected.txt")).unwrap();
    let replayed = dir.run(&format!("replay '{}'", expected.parent().unwrap().display()));
    assert_eq!(replayed.exits(0).stdout, std::fs::read_to_string(expected).unwrap());
    let settings = dir.read("reports/suite-hunt/suite.yaml");
    assert!(settings.contains("cpu: 300ms") && !settings.contains("hush"), "{settings}");

    dir.write("reports/suite-hunt/notes.txt", "mine");
    let before = dir.snapshot("reports");
    assert_eq!(hunt(&dir, "--stage 2 --scripts 150 -j 5").exits(1).stdout, run.stdout);
    assert!(dir.snapshot("reports") == before);
}

#[test]
fn faults_in_every_run_hide_no_other() {
    let dir = dir_with(&["WRONG_PROMPT", "HANGS_AT_END", "FLIP_SPARES_A_CELL"]);
    let run = hunt(&dir, "--group flip --scripts 80 --out finds");
    run.exits(1).says("3 finds in 80 scripts").says("How many lines?").says("until the input ran out");
    assert_eq!(run.times("ignored this bug"), 2, "{run}");
    let flips: Vec<_> = saved(&dir, "finds").into_iter().filter(|(topic, _)| topic == "flip").collect();
    assert_eq!(flips, [("flip".into(), ["1", "13 13 1 1", "4"].map(String::from).into())]);
}

#[test]
fn parts_that_are_not_written_are_each_said_once_and_left_out() {
    let (dir, example) = (dir_with(&[]), repo("examples/freefall/stops-at-stage-2"));
    let run = dir.run(&format!(
        "hunt suite --submission '{example}' --scripts 150 --group move --group flip --group storm"
    ));
    run.exits(1).says("2 finds in 150 scripts").says("Nearly every script about `storm` fails");
    assert_eq!((run.times("Either this part is not written yet"), run.times("The script:")), (2, 1), "{run}");
}

#[test]
fn a_loop_is_one_find_and_is_told_with_the_suites_own_limit() {
    let run = hunt(&dir_with(&["STORM_HANGS"]), "--group storm --scripts 12");
    run.exits(1).says("FIND 1: storm (timeout)").says("used up its 300ms").says("1 find in");
}

#[test]
fn a_referee_hunts_too() {
    let (dir, suite) = (TestDir::new(), repo("cases/treasure"));
    let example = repo("examples/treasure/walls-as-zero");
    dir.run(&format!("hunt '{suite}' --submission '{example}' --group map --scripts 4 --out finds"))
        .exits(1)
        .says("Its map.txt:")
        .never_says("its own moves");
    dir.run(&format!("check finds --submission '{example}'")).exits(1).says("0 of 1 case passed");

    let (suite, example) = (repo("cases/tetra"), repo("examples/tetra/turns-one-way"));
    dir.run(&format!("hunt '{suite}' --submission '{example}' --group turn --scripts 4 --out turns"))
        .exits(1)
        .says("playmark chose its own moves");
}

#[test]
fn staffs_own_files_go_with_the_finds() {
    let dir = dir_with(&[]);
    dir.write("suite/suite.yaml", format!("{SUITE}supply: given\n")).write("suite/given/game.h", PROGRAM);
    dir.write("work/freefall.c", "#define WRONG_PROMPT\n#include \"game.h\"\n");
    hunt(&dir, "--scripts 1 --out finds").exits(1).says("1 find");
    dir.run("check finds --submission work").exits(1).says("(wrong-output)");

    dir.write("suite/suite.yaml", format!("{SUITE}supply: ../finds/given\n"));
    hunt(&dir, "--scripts 1 --out far/finds").exits(1).says("`../finds/given` lies outside the suite");
}

#[test]
fn what_stops_a_hunt_is_said_plainly() {
    let dir = dir_with(&[]);
    dir.write("work/freefall.c", "int main(").write("file", "");
    hunt(&dir, "").exits(1).says("The build failed").says("freefall.c:1");
    dir.write("other/suite.yaml", "format: 1\ngame: tetris\n").write("twin/suite.yaml", SUITE);
    for (flags, words) in [
        ("--out file/finds", "a file is in the way"),
        ("--out suite/finds", "this lies inside suite"),
        ("--out .", "contains the suite being tested"),
        ("--out other", "a suite for another game"),
        ("--out twin", "would change its marks"),
        ("--group lazer", "laser"),
        ("--stage 5", "from 1 to 4"),
        ("--scripts 0", "--scripts"),
    ] {
        hunt(&dir, flags).exits(2).says(words);
    }
    dir.write("suite/suite.yaml", format!("{SUITE}requires: [no-such-tool]\n"));
    hunt(&dir, "").exits(3).says("no-such-tool");
    assert!(!dir.path("reports").exists());
    let plain = TestDir::with_suite("format: 1\nrun: sh main.sh\n", &[("a", "", "")]);
    plain.write("work/main.sh", "");
    hunt(&plain, "").exits(2).says("needs a suite with a `game`");
}
