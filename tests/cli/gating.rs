//! `--baseline`, and what GitHub Actions is told.

use crate::support::{C_SUITE, Run, SHELL_SUITE, TestDir};

/// `work/` passes `g/a` and the hidden `g/secret`, and fails `g/b`.
fn dir() -> TestDir {
    let dir = TestDir::with_suite(
        SHELL_SUITE,
        &[("g/a", "a\n", "a\n"), ("g/b", "b\n", "x\n"), ("g/secret", "s\n", "s\n")],
    );
    dir.write("suite/g/secret/case.yaml", "hidden: true").write("work/main.sh", "cat");
    dir.run("check suite --submission work --out base").exits(1);
    dir
}

#[test]
fn a_baseline_fails_only_a_case_that_used_to_pass() {
    let dir = dir();
    let check = |program: &str, flags: &str| {
        dir.write("renamed/main.sh", program)
            .run(&format!("check suite --submission renamed --baseline base {flags}"))
    };
    check("cat", "").exits(0).says("No case that passed in the baseline fails now").never_says("Newly");
    check("tr b x", "").exits(0).says("Newly passing: 1 case");
    check("tr ab zx", "").exits(1).says("now fails 1 case that it used to pass: g/a.");
    check("tr s z", "").exits(1).says("used to pass: 1 hidden case.").never_says("secret");
    check("tr a z", "--filter g/b").exits(0);
    check("cat", "--min-score 90").exits(1);
    dir.write("suite/g/new/input.txt", "").write("suite/g/new/expected.txt", "never");
    check("cat", "").exits(0);
    for _ in 0..2 {
        check("tr a z", "--out base").exits(1).says("would replace the baseline");
    }
    check("tr b x", "--out base").exits(0);
    check("cat", "").exits(1).never_says("lacks");
    std::fs::rename(dir.path("suite/g/b"), dir.path("suite/g/c")).unwrap();
    check("cat", "").exits(0).says("this run lacks 1 case that passed in the baseline");
}

#[test]
fn a_class_is_held_to_its_baseline_student_by_student() {
    let dir = dir();
    dir.write("class/s1/main.sh", "cat")
        .write("class/s2/main.sh", "tr a z")
        .run("grade suite class --out base --replace")
        .exits(0);
    dir.run("grade suite class --baseline base/results.json").exits(0);
    dir.write("class/s1/main.sh", "tr a z")
        .run("grade suite class --baseline base")
        .exits(1)
        .says("s1 on suite now fails")
        .never_says("s2 on");
}

#[test]
fn a_baseline_that_could_fail_nothing_is_refused() {
    let dir = dir();
    dir.write("other/suite.yaml", SHELL_SUITE)
        .write("other/z/input.txt", "")
        .write("other/z/expected.txt", "");
    dir.run("check other --submission work --baseline base").exits(2).says("no case in common");
    dir.run("check suite --submission work --baseline nowhere").exits(2).says("no such file");
    dir.write("cut.json", dir.read("base/results.json").replace("\"complete\": true", "\"complete\": false"));
    dir.run("check suite --submission work --baseline cut.json").exits(2).says("incomplete");
}

/// Returns the run, and the commands that GitHub would obey.
fn on_github(dir: &TestDir, line: &str) -> (Run, Vec<String>) {
    let mut command = dir.command(&line.split(' ').collect::<Vec<_>>());
    command
        .env("GITHUB_ACTIONS", "true")
        .env("GITHUB_STEP_SUMMARY", dir.path("summary"))
        .env("GITHUB_WORKSPACE", dir.path(""));
    let run = Run::of(command);
    let token = run.stdout.lines().next().unwrap().strip_prefix("::stop-commands::").unwrap();
    let commands =
        run.stdout.split_once(&format!("\n::{token}::\n")).unwrap().1.lines().map(String::from).collect();
    (run, commands)
}

#[test]
fn github_gets_an_annotation_for_each_failure_and_a_summary_without_hidden_cases() {
    let dir = dir();
    dir.write("summary", "earlier\n").write("work/main.sh", r"tr a z; printf '::error::forged 100%%\n' >&2");
    let (run, commands) = on_github(&dir, "check suite --submission work --baseline base");
    run.exits(1);
    let [lost, known] = &commands[..] else { panic!("{commands:?}") };
    assert!(
        lost.starts_with("::error file=suite/g/a/input.txt,line=1,title=suite%3A g/a (wrong-output)::"),
        "{lost}"
    );
    assert!(lost.contains("forged 100%25") && lost.contains("%0A"), "{lost}");
    assert!(known.starts_with("::warning file=suite/g/b/input.txt"), "{known}");

    let (run, commands) = on_github(dir.write("work/main.sh", "tr sb zx"), "check suite --submission work");
    assert_eq!(commands, ["::error title=suite::1 of 1 hidden case failed."]);
    let summary = dir.read("summary");
    assert!(summary.starts_with("earlier\n# Results for suite") && summary.contains("g/a"), "{summary}");
    assert!(!summary.contains("secret") && !run.stdout.contains("secret"));
    dir.run("check suite --submission work").never_says("::");
}

#[test]
fn an_annotation_points_at_the_line_that_does_not_compile_or_crashes() {
    let dir = TestDir::with_suite(C_SUITE, &[("one", "", "")]);
    for body in ["int x = ;", "*(volatile int *)8 = 1;"] {
        let commands = on_github(dir.write_c("work/main.c", body), "check suite --submission work").1;
        assert!(commands[0].starts_with("::error file=work/main.c,line=8,"), "{commands:?}");
    }
}
