//! A `run` line that gives TAP or JUnit XML.

use super::{blessed, failures};

const RIGHT: (&str, &str) = ("calc.sh", "double() { echo $(($1 * 2)); }\n");
const CRASHES: &str = "double() { [ $1 = 2 ] && kill -ABRT $$; echo $(($1 * 2)); }\n";

fn tap(numbers: &str) -> String {
    format!(
        ". ./calc.sh\nfor n in {numbers}; do [ $(double $n) = $((n + n)) ] || printf 'not '; echo \"ok - $n\"; done\n"
    )
}

#[test]
fn a_report_that_is_cut_short_keeps_what_came_before() {
    let dir = blessed("run: sh tests/all.sh", &[RIGHT], &[("all.sh", &tap("1 2 3"))]);
    dir.write("work/calc.sh", CRASHES);
    assert_eq!(failures(&dir).1.iter().map(|failure| &failure[..1]).collect::<String>(), "23");
    dir.write("work/calc.sh", "exit 0\n").expect("bad-exit").says("no result for this one");
}

#[test]
fn a_line_that_can_run_one_test_loses_only_the_one_that_crashes() {
    let dir = blessed("run: exec sh all.sh", &[RIGHT], &[("all.sh", &tap("${PLAYMARK_TEST:-1 2 3}"))]);
    dir.write("work/calc.sh", CRASHES);
    assert_eq!(failures(&dir).1, ["2 crash"]);
}

#[test]
fn only_the_report_that_the_line_writes_counts() {
    let passing = "<testsuite><testcase classname=\"calc\" name=\"two\"/></testsuite>";
    let script =
        format!(". ./calc.sh\n[ $(double 1) = 2 ] && mkdir -p out && echo '{passing}' > out/report.xml\n");
    let dir = blessed("run: sh tests/all.sh", &[RIGHT], &[("all.sh", &script)]);
    dir.expect("pass");
    dir.write("work/calc.sh", "echo 'ok - calc::two'; double() { echo 0; }\n")
        .write("work/out/report.xml", passing);
    dir.write("work/tests/all.sh", script.replace("= 2", "= 0")).expect("bad-exit");
}

#[test]
fn a_hidden_test_in_another_language_needs_a_file_of_its_own() {
    let tests = [("a.sh", "echo ok - open\n"), ("b.sh", "echo ok - secret\n")];
    let dir = blessed("run: 'for f in tests/*.sh; do sh $f; done', hidden: secret", &[RIGHT], &tests);
    dir.run("pack student suite --out copy").exits(0);
    assert!(dir.path("copy/tests/a.sh").exists() && !dir.path("copy/tests/b.sh").exists());
    dir.write("suite/tests/a.sh", "echo ok - open; echo ok - secret\n");
    dir.run("check suite").exits(2).says("the tests have changed");
    dir.run("bless suite").exits(1).says("`secret` cannot be taken out");
}

#[test]
fn a_tool_that_the_line_lacks_is_the_machines_fault() {
    let dir = blessed("run: sh tests/all.sh", &[RIGHT], &[("all.sh", &tap("1"))]);
    for line in ["no-such-runner tests/all.sh", "python3 -m no_such_runner"] {
        dir.write("suite/suite.yaml", format!("tests:\n  unit: {{source: tests/, run: {line}}}\n"));
        dir.expect("harness-error");
    }
}
