//! Patterns in expected files, and cases with a `dialogue`.

use crate::support::{SHELL_SUITE, TestDir};

const STEPS: &str = "dialogue:
  - expect: 'Height:'
  - send: -1
  - expect_stderr: too small
  - reject
  - send: 2
  - expect: |2
       #
      ##
  - expect: took {{number}} ms
  - end_output
  - exit: 3
";
const RIGHT: &str = r#"
while printf 'Height: '; read n; test $n -lt 1; do echo too small >&2; done
printf ' #\n##\n'; echo "took $$ ms"; exit 3
"#;

fn with_dialogue(steps: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write("suite/suite.yaml", SHELL_SUITE).write("suite/one/case.yaml", steps);
    dir
}

#[test]
fn each_step_of_a_dialogue_can_fail_and_is_named() {
    let dir = with_dialogue(STEPS);
    dir.write("work/main.sh", RIGHT).expect("pass");
    for (old, new, verdict, words) in [
        ("Height: ", "Size: ", "wrong-output", "step 1: the program did not print `Height:`"),
        (
            "printf 'Height: ';",
            "",
            "wrong-output",
            "step 1: the program should print `Height:`, but it waited for input",
        ),
        ("too small", "no", "wrong-output", "step 3: the program should write `too small` to standard error"),
        (
            ">&2;",
            ">&2; exit 3;",
            "wrong-output",
            "step 4: the program should refuse that input and ask again, but it ended",
        ),
        ("' #", "'  #", "wrong-output", "| Height: -1 | Height: 2 | # | ##"),
        (" ms", " s", "wrong-output", "step 7: the program did not print `took {{number}} ms`"),
        ("; exit 3", "; echo bye; exit 3", "wrong-output", "step 8: the program should print nothing more"),
        (
            "; exit 3",
            "; read more",
            "wrong-output",
            "step 9: the program should end, but it waited for input",
        ),
        ("exit 3", "exit 0", "bad-exit", "status 0 instead of 3"),
        ("printf ' #", "kill -SEGV $$; printf ' #", "crash", "goes wrong at step 6"),
    ] {
        dir.write("work/main.sh", RIGHT.replace(old, new)).expect(verdict).says(words).fits_80_columns();
    }
}

#[test]
fn a_dialogue_may_leave_a_program_waiting_or_end_its_input() {
    let dir = with_dialogue("dialogue: [send: 1, expect: 1, send: '', send: 2, expect: 2]");
    dir.write("work/main.sh", "cat").expect("pass");
    dir.write("work/main.sh", "read one; echo 1 2; cat >/dev/null").expect("wrong-output").says("step 5");
    dir.write("suite/one/case.yaml", "dialogue: [send: 1, send: 2, end_input, expect: 2, exit: 0]");
    dir.write("work/main.sh", "wc -l").expect("pass");
    dir.write("work/main.sh", "exit").expect("wrong-output").says("should read `1`, but it ended");
}

#[test]
fn a_dialogue_is_packed_and_bless_holds_the_reference_to_it() {
    let dir = with_dialogue(STEPS);
    dir.write("suite/suite.yaml", format!("{SHELL_SUITE}reference: solution\n"))
        .write("suite/solution/main.sh", RIGHT);
    dir.run("bless suite").exits(0).says("1 case up to date");
    dir.run("pack student suite --out copy").exits(0);
    dir.run("check copy --submission suite/solution --cache cache").exits(0);
    dir.write("copy/one/case.yaml", STEPS.replace("took", "spent"));
    dir.run("check copy --submission suite/solution --cache cache").exits(1);
    dir.write("suite/solution/main.sh", "exit 3")
        .run("bless suite")
        .exits(1)
        .says("reference does not pass: step 1");
}

#[test]
fn a_faulty_dialogue_is_refused_with_its_line() {
    for (step, words) in [
        ("- expect: '{{(}}'", "is not a valid pattern: unclosed group"),
        ("- expect: 'a {{**}}'", "needs a line of its own"),
        ("- expect: ''", "could never fail"),
        ("- expect: # note", "this step has no value"),
        ("- {send: 1, expect: 2}", "a line of its own"),
        ("- rejct", "did you mean `reject`?"),
        ("- sned: 1", "did you mean `send`?"),
        ("- send: 2", "`end_input` has closed"),
    ] {
        let dir = with_dialogue(&format!("dialogue:\n  - end_input\n  {step}\n"));
        dir.write("work/main.sh", "")
            .run("check suite --submission work")
            .exits(2)
            .says("case.yaml:3:")
            .says(words);
    }
    let dir = with_dialogue(STEPS);
    dir.write("suite/one/input.txt", "1\n").write("work/main.sh", "");
    dir.run("check suite --submission work").exits(2).says("this file would not be used");
}

#[test]
fn patterns_are_opt_in_and_bless_keeps_those_that_match() {
    let expected = "pid {{number}}\n{{**}}\nsum 7\n";
    let dir = TestDir::with_suite(SHELL_SUITE, &[("one", "", expected)]);
    dir.write("work/main.sh", "echo pid $$; echo a; echo sum 7").expect("wrong-output");
    dir.write("suite/suite.yaml", format!("{SHELL_SUITE}compare: {{patterns: true}}\nreference: solution\n"));
    dir.write("suite/solution/main.sh", "echo pid $$; echo sum 7").expect("pass");
    dir.run("bless suite").exits(0).says("1 case up to date");
    dir.write("suite/solution/main.sh", "echo pid $$; echo sum 8").run("bless suite").exits(0);
    assert_eq!(dir.read("suite/one/expected.txt"), expected.replace('7', "8"));
    dir.expect("wrong-output").says("line 3, column 5: expected `8`, got `7`").never_says("{{");
    dir.write("suite/one/expected.txt", "a\n{{[}}\n").run("check suite").exits(2).says("expected.txt:2:");
}
