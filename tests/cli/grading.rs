//! Points, the gate, and runs that the machine or the user cuts short.

use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{
    C_SUITE, Run, SHELL_SUITE, TestDir, eventually, find, is_running, non_empty, unique_minute, verdicts,
};

/// A suite in which `cat` passes just the cases marked true, with `cat` as `work/` and `class/ada/`.
fn scoring(keys: &str, cases: &[(&str, bool)]) -> TestDir {
    let cases: Vec<_> =
        cases.iter().map(|&(id, passes)| (id, "a\n", if passes { "a\n" } else { "b\n" })).collect();
    let dir = TestDir::with_suite(&format!("{SHELL_SUITE}{keys}"), &cases);
    dir.write("work/main.sh", "cat").write("class/ada/main.sh", "cat");
    dir
}

const THIRDS: &[(&str, bool)] = &[("g/a", true), ("g/b", true), ("g/deep/c", false)];
const HUNDRED: &str = "groups: {g: {points: 100}}";

#[test]
fn points_add_up_exactly_and_are_rounded_once() {
    let ids: Vec<String> = (0..15).map(|index| format!("case-{index}")).collect();
    let dir =
        scoring("", &ids.iter().enumerate().map(|(index, id)| (id.as_str(), index < 10)).collect::<Vec<_>>());
    dir.check("").0.says("score 10 of 15");
    assert!(dir.read("out/results.json").contains("\"score\": 10,\n      \"max\": 15,\n      \"mark\": 10,"));

    let all = scoring(HUNDRED, &[("g/a", true), ("g/b", true), ("g/c", true)]);
    assert_eq!(all.check("--min-score 100").1["score"], 100);
    let dir = scoring(HUNDRED, THIRDS);
    assert_eq!(dir.check("").1["exact_score"], "200/3");
    assert!(dir.read("out/grades.csv").contains("work,suite,marked,66.67,100,66.67,66.67"));
}

#[test]
fn min_score_tests_the_unrounded_score_of_the_selected_cases() {
    let dir = scoring(HUNDRED, THIRDS);
    for (flags, code) in [
        ("", 1),
        ("--min-score 66.66", 0),
        ("--min-score 66.67", 1),
        ("--min-score 100 --filter '*/?' --filter '*c'", 1),
        ("--min-score 100 --filter 'g/[ab]'", 0),
    ] {
        dir.check(flags).0.exits(code);
    }
    dir.run("grade suite class").exits(0);
    dir.run("grade suite class --min-score 66.66").exits(0);
    dir.run("grade suite class --min-score 66.67").exits(1).says("ada");
    dir.run("check suite --submission work --min-score 101").exits(2);
}

#[test]
fn a_filter_matches_whole_ids_and_its_star_crosses_slashes() {
    let dir = scoring(HUNDRED, THIRDS);
    assert_eq!(verdicts(&dir.check("--filter 'g/*'").1).len(), 3);
    assert_eq!(dir.check("--filter g/a").1["exact_score"], "100/3");
    dir.run("check suite/g/a suite/g/b/input.txt --submission work").exits(0).says("score 66.67 of 66.67");
}

#[test]
fn weights_bonuses_curves_and_worthless_groups() {
    let groups = "groups:\n  core: {points: 8}\n  bent: {points: 2, curve: {50: 75}}\n  extra: {points: 1, bonus: true}\n  free: {points: 0}\n";
    let dir = scoring(
        groups,
        &[
            ("core/big", true),
            ("core/small", false),
            ("bent/a", true),
            ("bent/b", false),
            ("extra/a", true),
            ("free/a", false),
        ],
    );
    let marked = dir.write("suite/core/big/case.yaml", "points: 3").check("").1;
    assert_eq!((&marked["score"], &marked["max"]), (&8.5.into(), &10.into()));
    dir.check("--filter 'free/*' --min-score 50").0.exits(1);
}

#[test]
fn part_of_a_suite_cannot_replace_real_marks() {
    let dir = scoring(HUNDRED, THIRDS);
    dir.run("grade suite class --filter g/a").exits(2).says("needs --out");
    dir.run("grade suite/g/a class").exits(2).says("needs --out");
    assert!(!dir.path("reports").exists());
    dir.run("grade suite class --filter g/a --out part").exits(0);
}

#[test]
fn check_takes_a_folder_of_suites_and_defaults_to_cases() {
    let dir = TestDir::new();
    for suite in ["one", "more/two"] {
        dir.write(&format!("cases/{suite}/suite.yaml"), "format: 1\ngame: freefall\n")
            .write(&format!("cases/{suite}/a/input.txt"), "1 0 0 1 1");
    }
    dir.run("bless").exits(0);
    dir.run("check").exits(0).says("reference on one").says("reference on two");
    assert_eq!(dir.path("").read_dir().unwrap().count(), 1, "check wrote files without --out");
    dir.run("grade cases cases").exits(2).says("several suites");
}

#[test]
fn a_missing_or_broken_compiler_withholds_marks_and_keeps_the_earlier_ones() {
    let dir = TestDir::with_suite(C_SUITE, &[("one", "", "right\n")]);
    dir.write_c("class/ada/main.c", r#"puts("right");"#).write("class/bob/main.c", "nonsense");
    dir.run("grade suite class --out out").exits(0);
    let earlier = dir.snapshot("out");
    assert!(!earlier.is_empty());
    dir.write_script("broken/gcc", "#!/bin/sh\necho 'cc1: cannot execute' >&2; exit 1\n");
    for (mode, variable, value, words) in [
        ("auto", "PATH", dir.path("nowhere"), "`gcc` is not installed"),
        ("auto", "PATH", dir.path("broken"), "sandbox hides"),
        ("off", "PATH", dir.path("broken"), "`gcc` cannot build a trial program"),
        ("landlock", "TMPDIR", dir.path("nowhere"), "make a scratch folder"),
    ] {
        let mut command = dir.command(&["grade", "suite", "class", "--out", "out", "--sandbox", mode]);
        command.env(variable, value);
        assert_eq!(Run::of(command).exits(3).times(words), 1);
        assert!(earlier.iter().all(|(file, before)| dir.snapshot("out")[file] == *before));
        let results = dir.json("out/incomplete/results.json");
        assert_eq!(results["complete"], false);
        for marked in non_empty(&results["submissions"]) {
            assert!(
                marked["status"] == "error" && marked["score"].is_null() && marked["mark"].is_null(),
                "{marked}"
            );
            assert_eq!(verdicts(marked), ["harness-error"]);
        }
        assert!(dir.read("out/incomplete/grades.csv").contains("ada,suite,error,,1,,"));
    }
    dir.run("grade suite class --out out").exits(0);
    assert!(!dir.path("out/incomplete").exists());
}

#[test]
fn a_missing_tool_is_the_machines_fault_and_a_missing_program_the_students() {
    for (yaml, verdict) in [
        ("run: no-such-interpreter main.sh", "harness-error"),
        ("run: sh main.sh\nrequires: [no-such-tool]", "harness-error"),
        ("run: sh main.sh\nbuild: true && no-such-tool main.sh", "harness-error"),
        ("run: sh main.sh\nbuild: ./no-such-script", "build-failed"),
        ("run: sh main.sh\nbuild: make broken", "build-failed"),
        ("run: sh main.sh\nbuild: make exotic", "needs-review"),
        ("run: ./main\nbuild: 'true'", "build-failed"),
        ("run: ./main", "missing-file"),
        ("run: sh -c 'no-such-interpreter main.sh'", "harness-error"),
        ("run: env A=1 no-such-interpreter main.sh", "harness-error"),
        ("run: ./main\nbuild: gcc main.c -lno-such-library", "harness-error"),
        ("run: ./main\nbuild: gcc -std=c1066 main.c", "harness-error"),
        ("run: ./main\nbuild: gcc -std=c99 main.c -lm", "build-failed"),
        ("run: ./script", "needs-review"),
    ] {
        let dir = TestDir::with_suite(yaml, &[("one", "", "")]);
        dir.write("work/main.c", "nonsense").write("work/script", "#!/usr/bin/env no-such-interpreter\n");
        dir.write("work/main.sh", "")
            .write("work/Makefile", "broken:\n\tfalse\nexotic:\n\tno-such-compiler\n")
            .expect(verdict);
    }
}

#[test]
fn an_interrupt_keeps_what_was_finished_and_the_earlier_marks() {
    let dir = scoring("limits: {wall: 50s}", &[("one", true)]);
    dir.run("grade suite class --out out").exits(0);
    let earlier = dir.read("out/results.json");
    for signal in [Signal::INT, Signal::TERM] {
        let minute = unique_minute();
        dir.write("class/bob/main.sh", format!("sleep {minute}"));
        let mut command = dir.command(&["grade", "suite", "class", "--out", "out", "-j", "1"]);
        let playmark = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        eventually("the second submission starts", || is_running(&minute));
        kill_process(Pid::from_child(&playmark), signal).unwrap();
        Run::from(playmark.wait_with_output().unwrap()).exits(130).says("out/incomplete");

        assert!(!is_running(&minute));
        assert_eq!(dir.read("out/results.json"), earlier);
        let results = dir.json("out/incomplete/results.json");
        assert_eq!(
            (&results["complete"], results["submissions"].as_array().unwrap().len()),
            (&false.into(), 1)
        );
        assert_eq!(find(&results["submissions"], "ada")["score"], 1);
    }
}

#[test]
fn a_closed_pipe_does_not_turn_a_failure_into_a_success() {
    let dir = scoring(HUNDRED, THIRDS);
    let mut command = dir.command(&["check", "suite", "--submission", "work", "--out", "out"]);
    command.stdout(std::io::pipe().unwrap().1);
    Run::of(command).exits(1);
    assert!(dir.path("out/results.json").exists());
}

#[test]
fn a_class_in_which_nothing_builds_gets_no_marks() {
    let dir = scoring("build: exit 1", &[("one", true)]);
    (1..5).for_each(|index| _ = dir.write(&format!("class/{index}/main.sh"), "cat"));
    dir.run("grade suite class --out out").exits(3).says("submission could be built");
    assert!(!dir.path("out/grades.csv").exists());
}

#[test]
fn a_suite_does_not_replace_the_marks_of_another_with_the_same_name() {
    let dir = scoring("", &[("one", true)]);
    dir.write("other/suite/suite.yaml", SHELL_SUITE)
        .write("other/suite/a/input.txt", "")
        .write("other/suite/a/expected.txt", "");
    dir.run("grade suite class").exits(0);
    dir.run("grade other/suite class").exits(2).says("marks of another suite");
    dir.run("grade ./suite/ class").exits(0);
}
