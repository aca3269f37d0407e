//! `checks`: commands that earn points.

use crate::support::{SHELL_SUITE, TestDir, files_under, find, repo};

const TIDY: &str =
    "checks:\n  tidy:\n    run: '! grep -n sloppy main.sh'\n    points: 5\n    hint: Tidy up.\n";

fn dir(keys: &str) -> TestDir {
    TestDir::with_suite(&format!("{SHELL_SUITE}files: [main.sh]\n{keys}"), &[("core/one", "", "a\n")])
}

#[test]
fn a_check_earns_its_points_and_its_output_explains_a_loss() {
    let dir = dir(TIDY);
    dir.write("work/main.sh", "echo a").expect("pass").says("score 6 of 6");
    let (run, marked) = dir.write("work/main.sh", "echo a # sloppy").check("");
    run.exits(1).says("score 1 of 6").says("1:echo a # sloppy").says("Hint: Tidy up.");
    assert_eq!(find(&marked["cases"], "tidy")["verdict"], "bad-exit");
    run.says("playmark check suite/tidy --submission work");
    dir.run("check suite/tidy --submission work").exits(1).says("score 0 of 5");
    dir.run("check suite --filter 'core/*' --submission work").exits(0).says("score 1 of 1");
}

#[test]
fn a_check_needs_the_required_files_but_not_the_build() {
    let dir = dir(&format!("build: exit 1\n{TIDY}"));
    dir.write("work/other.txt", "").expect("missing-file").says("score 0 of 6");
    dir.write("work/main.sh", "echo a").check("").0.says("score 5 of 6");
    for student in 1..=5 {
        dir.write(&format!("class/z{student}/main.sh"), "echo a");
    }
    dir.run("grade suite class --out marks").exits(3).says("No submission could be built");
}

#[test]
fn a_missing_tool_withholds_the_mark_however_it_is_called() {
    for line in [
        "no-such-linter main.sh",
        "no-such-linter main.sh 2>/dev/null",
        "! no-such-linter main.sh",
        "no-such-linter main.sh | cat",
        "find . -name main.sh -exec no-such-linter {} +",
        "python3 -m no_such_linter main.sh",
        "gcc -Wno-such-thing=3 --no-such-option -c main.sh",
    ] {
        let dir = dir(&format!("checks: {{lint: {{run: '{line}', points: 1}}}}"));
        let (run, marked) = dir.write("work/main.sh", "echo a").check("");
        run.exits(3).says("such");
        assert_eq!(find(&marked["cases"], "lint")["verdict"], "harness-error", "{line}");
    }
    let dir = dir("checks: {lint: {run: make lint, points: 1}}");
    dir.write("work/main.sh", "echo a").write("work/Makefile", "lint:\n\tno-such-linter\n");
    assert_eq!(dir.check("").1["status"], "needs-review");
}

#[test]
fn a_check_has_limits_and_is_no_clean_end() {
    let groups = "groups: {core: {points: 8}, ending: {points: 2}}\nunclean_end: {group: ending}\n";
    let dir = dir(&format!("{groups}{TIDY}  slow: {{run: sleep 30, points: 1, limits: {{wall: 100ms}}}}"));
    let (run, marked) = dir.write("work/main.sh", "echo wrong").check("");
    run.says("score 5 of 16");
    assert_eq!(find(&marked["cases"], "slow")["verdict"], "timeout");
    dir.write("work/main.sh", "echo a").check("").0.says("score 15 of 16");
}

#[test]
fn a_reference_is_checked_and_an_engine_is_not() {
    let dir = dir(&format!("reference: solution\n{TIDY}"));
    dir.write("suite/solution/main.sh", "echo a # sloppy");
    dir.run("bless suite --check").exits(0).says("1 case up to date");
    dir.run("check suite").exits(1).says("FAIL tidy");
    dir.write("game/suite.yaml", format!("game: freefall\n{TIDY}")).write("game/a/input.txt", "1\n0 0 1 1\n");
    dir.run("bless game").exits(0);
    dir.run("check game").exits(0).says("score 1 of 1");
}

#[test]
fn checks_stand_beside_refereed_cases() {
    for (game, group) in [("ducks", "part1-generate"), ("treasure", "runs")] {
        let dir = TestDir::new();
        let files = files_under(repo(&format!("cases/{game}/{group}")).as_ref());
        for file in files.iter().filter(|file| file.parent() == files[0].parent()) {
            let name = file.file_name().unwrap().display();
            dir.write(&format!("suite/{group}/one/{name}"), std::fs::read(file).unwrap());
        }
        let check = "checks: {notes: {run: test -s notes.txt, points: 3}}";
        dir.write("suite/suite.yaml", format!("game: {game}\nfiles: []\n{check}"))
            .write("work/notes.txt", "some");
        let (run, marked) = dir.check("");
        assert_eq!(
            (&find(&marked["cases"], "notes")["verdict"], &marked["max"]),
            (&"pass".into(), &4.into()),
            "{run}"
        );
        assert_ne!(find(&marked["cases"], &format!("{group}/one"))["verdict"], "pass");
    }
}

#[test]
fn only_a_suite_of_checks_alone_needs_no_run() {
    let dir = TestDir::new();
    dir.write("suite/suite.yaml", TIDY).write("work/main.sh", "").expect("pass");
    dir.write("suite/one/input.txt", "").run("bless suite").exits(2).says("a suite needs `run`");
}

#[test]
fn a_check_cannot_take_the_name_of_a_group() {
    let dir = dir("checks:\n  core: {run: 'true', points: 1}\n");
    dir.write("work/main.sh", "")
        .run("check suite --submission work")
        .exits(2)
        .says("suite.yaml:5: the check `core`");
}
