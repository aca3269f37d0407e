//! Arguments, environment, exit status, standard error and files, and how `bless` records them.

use crate::support::{SHELL_SUITE, TestDir};

const REFERENCE: &str = "format: 1\nreference: solution/\nrun: sh main.sh\n";

#[test]
fn bless_records_everything_and_each_part_is_marked() {
    let keys = "args: [usual]\nenv: {WHO: all, TZ: GMT-1}\nexit: recorded\nstderr: compare\noutput_files: [out/log.txt]\n";
    let right =
        "echo $1 $WHO $TZ; mkdir out; ls -A > out/log.txt; test $1 = usual || { echo bad >&2; exit 3; }";
    let dir = TestDir::with_suite(&format!("{REFERENCE}{keys}"), &[("one", "", "old\n"), ("two", "", "")]);
    dir.write("suite/solution/main.sh", right).write("suite/two/case.yaml", "args: odd\nenv: {WHO: me}");
    dir.run("check suite").exits(2).says("no expected-files/out/log.txt");
    dir.run("bless suite")
        .exits(0)
        .says("-old")
        .says("+usual·all·GMT-1")
        .says("created: suite/two/expected-exit.txt");
    let read = |name: &str| dir.read(&format!("suite/two/expected{name}"));
    assert_eq!(
        [".txt", "-stderr.txt", "-exit.txt", "-files/out/log.txt"].map(read),
        ["odd me GMT-1\n", "bad\n", "3\n", "main.sh\nout\n"]
    );
    // The listing is the same now that the expected files are there.
    dir.write("work/main.sh", right).expect("pass");
    for (from, to, words) in [
        ("exit 3", "exit 4", "exited with status 4 instead of 3"),
        ("exit 3", "exit 4", "WHO=me sh main.sh odd"),
        ("echo bad", "echo sad", "Its standard error is wrong at line 1, column 1"),
        ("echo bad >&2;", "", "should write a message to standard error"),
        ("bad >&2", "bad", "Besides that, the program should write a message to standard error"),
        ("mkdir", "echo oops >&2; mkdir", "which should stay empty"),
        ("log.txt", "Log.txt", "did not make the file `out/log.txt`"),
        ("ls -A >", "ls -A > real; ln -s ../real", "did not make the file"),
        ("ls -A", "echo mine", "The file `out/log.txt` is wrong at line 1, column 2"),
    ] {
        dir.write("work/main.sh", right.replace(from, to)).check("").0.exits(1).says(words);
    }
}

#[test]
fn a_wrong_file_is_not_excused_as_an_unclean_end() {
    let keys = "groups: {a: {points: 8}, end: {points: 2}}\nunclean_end: {group: end}";
    let dir = TestDir::with_suite(&format!("{SHELL_SUITE}{keys}"), &[("a/one", "", "")]);
    dir.write("suite/a/one/expected-files/out.txt", "right\r\n");
    dir.write("work/main.sh", "echo right > out.txt; kill -SEGV $$").expect("crash").says("score 8 of 10");
    dir.write("work/main.sh", "echo wrong > out.txt; kill -SEGV $$").expect("crash").says("score 0 of 10");
}

#[test]
fn bless_refuses_a_reference_that_depends_on_what_the_sandbox_pins() {
    let dir = TestDir::with_suite(&format!("{REFERENCE}build: gcc -o clock clock.c\nrequires: python3"), &[]);
    dir.write_c("suite/solution/clock.c", "printf(\"%ld\\n\", time(0) / 86400);")
        .write("suite/solution/main.sh", "eval \"$(cat)\"");
    let unsteady = [
        ("clock", "./clock"),
        ("second", "date +%s"),
        ("day", "date +%F"),
        ("pid", "echo $$"),
        ("order", "python3 -c 'print(set(\"abcdefghij\"))'"),
    ];
    for (name, line) in unsteady {
        dir.write(&format!("suite/{name}/input.txt"), line);
    }
    dir.write("suite/chosen/input.txt", "./clock").write("suite/chosen/case.yaml", "seed: 7");
    dir.write("suite/ignored/input.txt", "echo took $$")
        .write("suite/ignored/case.yaml", "compare: {ignore_characters: '0123456789'}");
    dir.run("bless suite")
        .exits(1)
        .says("different result when it was run again")
        .says("2 written, 5 failed");
    assert!(unsteady.iter().all(|(name, _)| !dir.path(&format!("suite/{name}/expected.txt")).exists()));
    dir.run("bless suite/ignored suite/chosen --check").exits(0);
}

#[test]
fn the_output_of_a_students_own_last_run_earns_and_costs_nothing() {
    let dir = TestDir::with_suite(SHELL_SUITE, &[("one", "", "")]);
    dir.write("suite/one/expected-files/report.txt", "a\n").write("work/report.txt", "a\n");
    dir.write("work/main.sh", "true").expect("wrong-output").says("must write them itself");
    dir.write("work/main.sh", "echo a >> report.txt").expect("pass");
}

#[test]
fn supplied_files_are_built_in_and_win() {
    let dir =
        TestDir::with_suite(&format!("{SHELL_SUITE}files: lib.sh\nsupply: given"), &[("one", "", "4\n")]);
    dir.write("suite/given/main.sh", ". ./lib.sh; double 2").write("work/notes.txt", "");
    dir.run("check suite --submission work").exits(1).says("notes.txt").never_says("main.sh");
    dir.write("work/main.sh", "echo 4");
    dir.write("work/lib.sh", "double() { echo 5; }").expect("wrong-output");
    dir.write("work/lib.sh", "double() { echo $(($1 * 2)); }").expect("pass");
    dir.write("suite/given/lib.sh", "")
        .run("check suite --submission work")
        .exits(2)
        .says("would replace each student's own");
}

#[test]
fn a_changed_expectation_is_never_answered_from_the_cache() {
    let dir = TestDir::with_suite(SHELL_SUITE, &[("one", "", "a\n")]);
    dir.write("class/z1/main.sh", "echo ${WORD:-a}; echo b >&2; echo c > out")
        .write("suite/judge.sh", "exit ${4:-42}");
    let passes = |path: &str, text: &str| {
        dir.write(&format!("suite/{path}"), text).run("grade suite class --out marks").exits(0);
        let results = dir.json("marks/results.json");
        (results["submissions"][0]["score"] == 1, results["suites"][0]["hash"].to_string())
    };
    let mut hashes = std::collections::HashSet::new();
    for (path, right, wrong) in [
        ("one/case.yaml", "env: {WORD: a}", "env: {WORD: x}"),
        (
            "one/case.yaml",
            "compare: {checker: judge.sh}",
            "compare: {checker: {source: judge.sh, args: [43]}}",
        ),
        ("judge.sh", "exit 42", "exit 43"),
        ("one/expected-stderr.txt", "b", "x"),
        ("one/expected-files/out", "c", "x"),
        ("one/expected-exit.txt", "0", "1"),
    ] {
        for (text, pass) in [(wrong, false), (right, true)] {
            let (passed, hash) = passes(path, text);
            assert_eq!((passed, hashes.insert(hash)), (pass, true), "{path}: {text}");
        }
    }
}
