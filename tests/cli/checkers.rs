//! Staff's own checkers and filters.

use crate::support::{SHELL_SUITE, TestDir};

const ANY_PAIR: &str = r#"
read sum < "$1"; read left right
test -e main.sh && exit 1
test $((left + right)) = $((sum + $4)) && exit 42
echo "the answer is $(cat "$2")" > "$3"judgemessage.txt
echo "those do not add up to $sum" > "$3"teammessage.txt
exit 43
"#;

fn dir(compare: &str) -> TestDir {
    TestDir::with_suite(&format!("{SHELL_SUITE}compare: {compare}\n"), &[("one", "10\n", "3 7 secret\n")])
}

#[test]
fn a_checker_decides_and_only_its_team_message_reaches_the_student() {
    let dir = dir("{checker: {source: judge.sh, args: [0]}}");
    dir.write("suite/judge.sh", ANY_PAIR);
    dir.write("work/main.sh", "echo 4 6").expect("pass");
    dir.write("work/main.sh", "echo 4 5; ls -R >&2")
        .expect("wrong-output")
        .says("those do not add up to 10")
        .never_says("secret")
        .never_says("judge.sh")
        .never_says("playmark-case");
    dir.write("class/z1/main.sh", "echo 4 5").run("grade suite class --out marks").exits(0);
    assert_eq!(
        dir.json("marks/results.json")["submissions"][0]["failures"][0]["for_staff"][0],
        "the answer is 3 7 secret"
    );
    for (path, (bytes, _)) in dir.snapshot("marks") {
        let is_staffs = path.ends_with("results.json") || path.ends_with("index.html");
        assert!(is_staffs || !String::from_utf8_lossy(&bytes).contains("3 7 secret"), "{path:?}");
    }
}

#[test]
fn a_checker_is_built_and_a_broken_one_withholds_the_mark() {
    let dir = dir("{checker: judge/}");
    dir.write("work/main.sh", "echo 4 6");
    dir.write_c("suite/judge/judge.c", "return getchar() == '4' ? 42 : 43;").expect("pass");
    dir.write_c("suite/judge/judge.c", "return 0;")
        .expect("harness-error")
        .says("checker exited with status 0");
    // A program that has crashed is not shown to it.
    dir.write("work/main.sh", "kill -SEGV $$").expect("crash").never_says("output was right");
    dir.write("work/main.sh", "echo")
        .write("suite/judge/judge.c", "oops")
        .expect("harness-error")
        .says("could not be built");
}

#[test]
fn a_filter_is_applied_to_both_sides() {
    let dir = dir("{filter: 'sed s/[a-z]//g'}");
    dir.write("work/main.sh", "echo 3 7 other").expect("pass");
    dir.write("work/main.sh", "echo 3 8 other")
        .expect("wrong-output")
        .says("column 3: expected `7`, got `8`");
}

#[test]
fn the_headline_names_the_difference_that_counted() {
    for (compare, printed, words) in [
        (
            "{float_absolute_tolerance: 0.01}",
            "3.001 7.5 secret",
            "column 7: expected `7`, got `7.5` (it may be off by at most 0.01)",
        ),
        (
            "{ignore_case: true, ignore_whitespace: true}",
            "37SECRXT",
            "column 7: expected `secret`, got `37SECRXT`",
        ),
        ("{keep_characters: '0123456789'}", "it is 3 and 8", "column 13: expected `7`, got `8`"),
        ("tokens", "3\\n7\\n  secrets", "line 3, column 3: expected `secret`, got `secrets`"),
        ("tokens", "3 7", "expected `secret`, got the end of the output"),
    ] {
        dir(compare)
            .write("work/main.sh", format!("printf '{printed}\\n'"))
            .expect("wrong-output")
            .says(words);
    }
}

#[test]
fn keys_that_do_not_go_together_are_refused() {
    for (compare, words) in [
        ("{mode: exact, ignore_case: true}", "`ignore_case` needs the `mode` to be"),
        ("{float_tolerance: 1, float_absolute_tolerance: 1}", "sets both"),
        ("{float_tolerance: -1}", "not negative"),
        ("{checker: nowhere.py}", "there is no `nowhere.py`"),
        ("{checker: .}", "holds the whole suite"),
    ] {
        dir(compare)
            .write("work/main.sh", "")
            .run("check suite --submission work")
            .exits(2)
            .says("suite.yaml:3:")
            .says(words);
    }
}
