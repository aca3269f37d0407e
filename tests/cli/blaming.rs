//! Whose fault a failure is. One student's must never withhold another's mark.

use crate::support::{C_SUITE, SHELL_SUITE, TestDir, find, is_running, unique_minute};

/// Grades a class in which `good` prints `Total 1` and `odd` is this script. Returns the status of `odd`.
fn status_of(dir: &TestDir, odd: &str) -> String {
    dir.write("class/good/main.sh", "echo Total 1; remove() { :; }").write("class/odd/main.sh", odd);
    let run = dir.run("grade suite class --out out");
    assert!(run.code < 2, "{run}");
    let marked = &dir.json("out/results.json")["submissions"];
    assert_eq!(find(marked, "good")["score"], find(marked, "good")["max"], "{run}");
    assert_ne!(find(marked, "odd")["score"], find(marked, "odd")["max"], "{run}");
    find(marked, "odd")["status"].as_str().unwrap().into()
}

fn dir(yaml: &str) -> TestDir {
    TestDir::with_suite(yaml, &[("one", "", "Total 1\n")])
}

#[test]
fn a_word_that_only_the_student_starts_is_not_the_machines() {
    for (yaml, odd) in [
        ("run: sh main.sh\nargs: [remove]", r#""$@""#),
        ("run: timeout 9 sh main.sh remove", r#""$@""#),
        ("run: sh -c '. ./main.sh; remove'", ""),
        ("run: sh main.sh\nbuild: sh main.sh remove", r#""$@""#),
        ("run: sh main.sh\nchecks: {own: {run: sh main.sh remove, points: 1}}", r#""$@"; exit 1"#),
        (
            "run: sh main.sh\nchecks: {own: {run: sh main.sh lint, points: 1}}",
            "echo 'python3: No module named lint'",
        ),
    ] {
        assert_eq!(status_of(&dir(yaml), odd), "marked", "{yaml}");
    }
}

#[test]
fn a_hidden_path_that_is_only_an_argument_touches_one_submission() {
    let dir = dir("");
    let path = dir.write("absent.txt", "").path("absent.txt");
    dir.write("suite/suite.yaml", format!("{SHELL_SUITE}args: [{}]", path.display()));
    assert_eq!(status_of(&dir, r#"cat "$1""#), "needs-review");
}

#[test]
fn a_tool_that_works_on_the_expected_output_sends_one_student_to_review() {
    let filtered = dir(&format!("{SHELL_SUITE}compare: {{filter: grep Total}}"));
    assert_eq!(status_of(&filtered, "echo total 1"), "needs-review");
    filtered.write("suite/one/expected.txt", "Sum 1\n").run("grade suite class --out out").exits(3);

    let checked = dir(&format!("{SHELL_SUITE}compare: {{checker: judge.sh}}"));
    checked.write("suite/judge.sh", "grep -q Total && exit 42; echo sesame >&2; exit 1");
    assert_eq!(status_of(&checked, "echo total 1"), "needs-review");
    assert!(checked.read("out/results.json").contains("sesame"));
    assert!(!checked.read("out/feedback/odd.txt").contains("sesame"));
}

#[test]
fn a_case_that_works_on_the_reference_shows_that_the_machine_is_sound() {
    let dir = dir("reference: solution\nrun: sh -c 'sh main.sh || no-such-debugger'");
    dir.write("suite/solution/main.sh", "echo Total 1");
    assert_eq!(status_of(&dir, "exit 1"), "needs-review");
}

#[test]
fn a_students_own_words_are_not_taken_for_the_sandboxs() {
    let dir = dir("run: python3 main.py\nchecks: {tests: {run: python3 main.py, points: 1}}");
    dir.write("work/main.py", "raise NotImplementedError('Function not ' + 'implemented')")
        .expect("bad-exit");
    dir.write("work/main.py", "import os\nos.memfd_create('mine')").expect("needs-review");
    dir.write("suite/suite.yaml", C_SUITE)
        .write_c("work/main.c", r#"puts("Function not implemented") oops"#)
        .expect("build-failed");
}

#[test]
fn a_check_whose_process_is_killed_is_tried_again() {
    for line in ["sh main.sh; exit $?", "sh main.sh || exit 1"] {
        let dir = dir(&format!("run: echo Total 1\nchecks: {{tests: {{run: '{line}', points: 1}}}}"));
        let mark = dir.path("was-killed");
        dir.write("work/main.sh", format!("test -e {0} || {{ : > {0}; kill -KILL $$; }}", mark.display()));
        dir.check("--sandbox off").0.exits(0);
        assert!(mark.exists());
    }
}

#[test]
fn a_child_that_is_left_running_is_ended_and_mentioned() {
    let (dir, minute) = (dir(SHELL_SUITE), unique_minute());
    dir.write("work/main.sh", format!("sleep {minute} & echo Total 1"))
        .expect("pass")
        .says("was still running");
    assert!(!is_running(&minute));
    dir.write("work/main.sh", "true & wait; echo Total 1").expect("pass").never_says("still running");
}
