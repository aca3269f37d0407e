//! `bless` and `bless --check`.

use std::fs;

use crate::support::{SHELL_SUITE, TestDir, files_under};

const REFERENCE: &str = "format: 1\nreference: solution/\nrun: sh main.sh\n";

fn freefall() -> TestDir {
    let dir = TestDir::with_suite("format: 1\ngame: freefall\n", &[("a/stale", "1\n0 0 1 1\n", "old\n")]);
    dir.write("suite/b/new/input.txt", "1\n0 7 1 1\n2\n");
    dir
}

#[test]
fn bless_check_names_what_is_stale_or_missing_and_writes_nothing() {
    let dir = freefall();
    let before = dir.snapshot("");
    dir.run("bless suite --check")
        .exits(1)
        .says("stale: suite/a/stale/expected.txt")
        .says("missing: suite/b/new/expected.txt");
    dir.run("check suite/a").exits(1);
    assert_eq!(dir.snapshot(""), before);

    dir.run("bless suite").exits(0).says("2 written");
    assert_eq!(dir.read("suite/b/new/expected.txt"), dir.run("replay suite/b/new").stdout);
    dir.run("bless suite --check").exits(0);
    dir.run("check suite").exits(0).says("reference on suite");
}

#[test]
fn unselected_cases_keep_their_bytes() {
    for selection in ["suite --filter 'b/*'", "suite/b", "suite/b/new"] {
        let dir = freefall();
        dir.run(&format!("bless {selection}")).exits(0);
        assert_eq!(dir.read("suite/a/stale/expected.txt"), "old\n");
        assert!(dir.read("suite/b/new/expected.txt").ends_with("Game Won!\n"));
    }
}

#[test]
fn a_reference_that_crashes_on_one_case_leaves_that_case_alone() {
    let dir = TestDir::with_suite(REFERENCE, &[("bad", "crash\n", "old\n"), ("good", "fine\n", "old\n")]);
    dir.write(
        "suite/solution/main.sh",
        "read word; echo $word; if [ $word = crash ]; then kill -SEGV $$; fi",
    );
    dir.run("bless suite").exits(1).says("bad").says("SIGSEGV");
    assert_eq!(
        [dir.read("suite/bad/expected.txt"), dir.read("suite/good/expected.txt")],
        ["old\n", "fine\n"]
    );
    dir.run("check suite/good").exits(0);
    dir.run("bless suite --check").exits(1);
}

#[test]
fn a_reference_that_cannot_be_built_or_run_changes_nothing() {
    for (keys, code) in [("build: exit 1\n", 1), ("requires: [no-such-compiler]\n", 3)] {
        let dir = TestDir::with_suite(&format!("{REFERENCE}{keys}"), &[("one", "", "old\n")]);
        dir.write("suite/solution/main.sh", "echo new").run("bless suite").exits(code);
        assert_eq!(dir.read("suite/one/expected.txt"), "old\n");
    }
}

#[test]
fn a_checkout_with_crlf_line_ends_passes_and_is_not_rewritten() {
    let by_reference = TestDir::with_suite(REFERENCE, &[("one", "a\nb\n", "")]);
    by_reference.write("suite/one/data.txt", "c\n").write("suite/solution/main.sh", "cat - data.txt | od -c");
    for dir in [freefall(), by_reference] {
        dir.run("bless suite").exits(0);
        for file in files_under(&dir.path("suite")) {
            fs::write(&file, fs::read_to_string(&file).unwrap().replace('\n', "\r\n")).unwrap();
        }
        let before = dir.snapshot("");
        for command in ["bless suite", "check suite", "bless suite --check", "bless suite"] {
            dir.run(command).exits(0);
        }
        assert_eq!(dir.snapshot(""), before);
    }
}

#[test]
fn expected_files_written_by_hand_are_refused() {
    let dir = TestDir::with_suite(SHELL_SUITE, &[("one", "", "mine\n")]);
    dir.run("bless suite").exits(2).says("written by hand");
    dir.run("check suite").exits(2).says("give --submission");
    assert_eq!(dir.read("suite/one/expected.txt"), "mine\n");
}

#[test]
fn one_bad_script_stops_bless_before_it_writes() {
    let dir = freefall();
    let before = dir.write("suite/c/bad/input.txt", "1\n0 0 1\n").snapshot("");
    dir.run("bless suite").exits(2).says("suite/c/bad/input.txt:2:");
    assert_eq!(dir.snapshot(""), before);
}

#[test]
fn marking_against_a_stale_transcript_warns() {
    let dir = freefall();
    dir.write("work/freefall.c", "int main(void) { return 0; }");
    dir.run("check suite/a --submission work")
        .exits(1)
        .says("warning: suite/a/stale/expected.txt: this is not the engine's transcript");
}
