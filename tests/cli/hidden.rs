//! Hidden cases.

use crate::support::{SHELL_SUITE, TestDir, find};

const SECRET: &str = "sesame";

fn dir() -> TestDir {
    let yaml = format!("{SHELL_SUITE}groups:\n  open: {{points: 6}}\n  shut: {{points: 4, hidden: true}}\n");
    let dir = TestDir::with_suite(
        &yaml,
        &[
            ("open/a", "a\n", "b\n"),
            ("open/b", "b\n", "b\n"),
            ("open/sesame", "sesame\n", "b\n"),
            ("shut/sesame-1", "sesame\n", "b\n"),
            ("shut/sesame-2", "sesame\n", "sesame\n"),
        ],
    );
    dir.write("suite/open/sesame/case.yaml", "hidden: true\nhint: Say sesame.");
    dir
}

#[test]
fn check_tells_only_the_count_and_points_of_hidden_cases_unless_staff_ask() {
    let dir = dir();
    for program in
        ["cat", "cat >&2; exit 1", "read word; [ $word = sesame ] && echo $word >&2 && kill -SYS $$"]
    {
        dir.write("work/main.sh", program).check("--explain all").0.exits(1).never_says(SECRET);
    }
    let (run, marked) = dir.write("work/main.sh", "cat").check("");
    run.says("FAIL open/a")
        .says("1 of 3 hidden cases passed, for 2 of their 6 points")
        .says("2 of 5 cases passed");
    assert_eq!(find(&marked["cases"], "open/sesame")["hidden"], true);
    dir.check("--show-hidden").0.says("FAIL open/sesame").says("Say sesame.");
    dir.check("--filter 'shut/*'").0.exits(1).never_says(SECRET).says("score 2 of 4");
}

#[test]
fn a_build_that_fails_is_explained_though_every_case_is_hidden() {
    let dir = dir();
    dir.write("suite/suite.yaml", dir.read("suite/suite.yaml") + "build: echo no semicolon; false");
    dir.write("work/main.sh", "cat").check("--filter 'shut/*'").0.says("no semicolon").never_says(SECRET);
}

#[test]
fn a_hidden_cases_own_build_and_warnings_and_the_seed_stay_hidden() {
    let dir = dir();
    let yaml = dir.read("suite/suite.yaml") + "build: {default: 'true', edge: 'echo sesame; false'}";
    dir.write("suite/suite.yaml", yaml).write("suite/open/sesame/case.yaml", "hidden: true\nbuild: edge");
    dir.write("work/main.sh", "cat").check("").0.says("only hidden cases use").never_says(SECRET);
    dir.check("--show-hidden").0.says("echo sesame");

    let dir = TestDir::with_suite(
        "game: freefall\nfiles: [main.sh]\nbuild: 'true'\nrun: sh main.sh",
        &[("a", "1 0 0 1 1", "stale"), ("sesame", "1 0 0 1 1", "stale")],
    );
    dir.write("suite/sesame/case.yaml", "hidden: true").write("suite/secret-seed.txt", SECRET);
    dir.write("suite/main.sh", "cat *.txt")
        .run("check suite --submission suite")
        .says("1 warning about hidden cases")
        .never_says(SECRET);
}
