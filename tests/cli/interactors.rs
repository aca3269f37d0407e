//! Staff's interactors, and giving part of a case's points.

use crate::support::{SHELL_SUITE, TestDir, find, verdicts};

/// It says a number, and wants twice that.
const JUDGE: &str = r#"
read number < "$1"; echo $number
read answer || exit 43
case $answer in
    break) exit 7 ;;
    half) echo 0.5 > "$3"score_multiplier.txt; exit 42 ;;
    $((2 * number))) echo right; exit 42 ;;
esac
echo "that is not twice $number" > "$3"teammessage.txt
echo "it is $((2 * number))" > "$3"judgemessage.txt
exit 43
"#;
const SPIN: &str = "while :; do :; done";

fn dir(keys: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write("suite/suite.yaml", format!("{SHELL_SUITE}interactor: judge.sh\n{keys}"))
        .write("suite/judge.sh", JUDGE)
        .write("suite/one/input.txt", "21\n");
    dir
}

fn assert_order_of_verdicts(rounds: usize) {
    let dir = dir("limits: {cpu: 100ms}\n");
    let programs = [
        ("judge-error-then-crash", "echo break; kill -SEGV $$", "needs-review"),
        ("wrong-then-crash", "echo 1; kill -SEGV $$", "wrong-output"),
        ("wrong-then-status", "echo 1; exit 1", "wrong-output"),
        ("wrong-then-spin", &*format!("echo 1; {SPIN}"), "wrong-output"),
        ("spin", SPIN, "timeout"),
        ("right-then-spin", &format!("echo 42; {SPIN}"), "timeout"),
        ("deadlock", "read more", "timeout"),
        ("crash", "kill -SEGV $$", "crash"),
        ("status", "exit 1", "bad-exit"),
        ("right-then-crash", "echo 42; read reply; kill -SEGV $$", "crash"),
        ("right-then-status", "echo 42; exit 1", "bad-exit"),
        ("silent", "exit 0", "wrong-output"),
        ("right", "echo 42; read reply; test $reply = right && ! read more", "pass"),
    ];
    for (name, rest, _) in programs {
        dir.write(&format!("class/{name}/main.sh"), format!("read number; {rest}"));
    }
    let mut first = None;
    for jobs in [1, 8].repeat(rounds) {
        let _ = std::fs::remove_dir_all(dir.path("marks"));
        dir.run(&format!("grade suite class --out marks --no-cache -j {jobs}"));
        let results = dir.json("marks/results.json");
        for (name, _, verdict) in programs {
            assert_eq!(verdicts(find(&results["submissions"], name)), [verdict], "{name} at {jobs} jobs");
        }
        assert_eq!(*first.get_or_insert(results.clone()), results);
    }
}

#[test]
fn verdicts_come_in_the_order_of_kattis() {
    assert_order_of_verdicts(1);
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn verdicts_come_in_the_order_of_kattis_twenty_times_running() {
    assert_order_of_verdicts(20);
}

#[test]
fn feedback_shows_both_sides_and_nothing_of_staffs() {
    let dir = dir("");
    dir.write("work/main.sh", "read number; echo 41")
        .expect("wrong-output")
        .says("that is not twice 21")
        .says("| interactor: 21 | program: 41")
        .never_says("it is 42");
    let suite = dir.path("suite");
    let search = format!(
        "cat judge.sh input.txt playmark-case/* ../*/judge.sh {0}/judge.sh {0}/one/input.txt",
        suite.display()
    );
    dir.write("work/main.sh", format!("read number; test -z \"$({search})\" && echo 42")).expect("pass");
    dir.write("suite/suite.yaml", dir.read("suite/suite.yaml") + "reference: solution\n");
    dir.write("suite/solution/main.sh", "read number; echo 42").run("bless suite").exits(0);
    dir.run("replay suite/one").exits(2).says("cannot be used with an interactor");
    dir.run("hunt suite --submission work").exits(2).says("cannot be used with an interactor");
    dir.run("pack student suite --out copy").exits(0);
    dir.run("check copy --submission work").exits(0);
}

#[test]
fn a_deadlock_is_found_long_before_the_limit_and_names_what_was_not_flushed() {
    let dir = dir("build: gcc -o main main.c\nlimits: {wall: 1h}\n");
    dir.write("suite/suite.yaml", dir.read("suite/suite.yaml").replace("sh main.sh", "./main"));
    let body = r#"int n; scanf("%d", &n); printf("%d\n", 2 * n); getchar(); getchar();"#;
    dir.write_c("work/main.c", body)
        .expect("timeout")
        .says("The interactor was waiting for an answer to its last line")
        .says("had printed `42`, but that was still in its buffer")
        .fits_80_columns();
    dir.write_c("work/main.c", &body.replace(r#"\n", 2 * n);"#, r#"", 2 * n); fflush(stdout);"#))
        .expect("timeout")
        .says("has no newline at its end");
}

#[test]
fn a_long_exchange_with_a_compiled_interactor_runs_freely() {
    let dir = dir("");
    dir.write("suite/suite.yaml", format!("{SHELL_SUITE}interactor: judge/\n"));
    let rounds = r#"for (int n = 0, got; n < 2000; n++) { printf("%d\n", n); fflush(stdout);
                    if (scanf("%d", &got) != 1 || got != n) return 43; } return 42;"#;
    dir.write_c("suite/judge/judge.c", rounds);
    dir.write("work/main.sh", "while read n; do echo $n; done").expect("pass");
    dir.write("work/main.sh", "while read n; do test $n = 900 || echo $n; done")
        .expect("timeout")
        .says("last line: | 900");
}

#[test]
fn a_broken_interactor_is_never_a_zero() {
    let dir = dir("");
    dir.write("work/main.sh", "read number; echo 42");
    dir.write("suite/judge.sh", "echo oops >&2; exit 1").expect("harness-error").says("oops");
    dir.write("suite/judge.sh", JUDGE.replace("exit 42", "exit 0"))
        .expect("harness-error")
        .says("must exit with 42");
    dir.write("suite/suite.yaml", format!("{SHELL_SUITE}supply: given\ninteractor: given/judge.sh\n"));
    dir.write("suite/given/judge.sh", JUDGE)
        .run("check suite --submission work")
        .exits(2)
        .says("suite.yaml:4:");
}

#[test]
fn an_interactor_a_checker_and_a_check_may_give_part_of_the_points() {
    let dir = dir(
        "groups: {one: {points: 4}}\nchecks: {style: {run: 'echo fine; cat share', points: 8, partial: true}}\n",
    );
    dir.write("work/main.sh", "read number; echo half").write("work/share", "3/4\n");
    for _ in ["run", "from the cache"] {
        let (run, marked) = dir.check("--cache cache");
        run.says("interactor gave 50% of the points").says("check `style` gave 75% of the points");
        assert_eq!(marked["score"], 8);
    }
    assert_eq!(verdicts(&dir.write("work/share", "most").check("").1), ["wrong-output", "needs-review"]);

    let dir = TestDir::with_suite("", &[("all/one", "", ""), ("all/two", "", "")]);
    dir.write("suite/judge.sh", r#"cat > "$3"score.txt; exit 42"#);
    for (points, score, earned) in [
        (10, "2.5", Some(5)),
        (10, "5e0", Some(10)),
        (5, "2.5", Some(5)),
        (10, "57", Some(10)),
        (10, "-1", None),
    ] {
        let keys = format!("compare: {{checker: judge.sh}}\ngroups: {{all: {{points: {points}}}}}\n");
        dir.write("suite/suite.yaml", SHELL_SUITE.to_owned() + &keys)
            .write("work/main.sh", format!("echo {score}"));
        let (run, marked) = dir.check("--cache cache");
        assert_eq!(marked["score"].as_i64(), earned, "{run}");
    }
}

#[test]
fn an_interactive_kattis_problem_is_imported() {
    for (problem, folder) in [
        ("problem_format_version: 2025-09\ntype: [pass-fail, interactive]", "output_validator"),
        ("validation: custom interactive", "output_validators/judge"),
    ] {
        let dir = TestDir::new();
        dir.write("p/problem.yaml", problem).write(&format!("p/{folder}/judge.sh"), JUDGE);
        dir.write("p/data/sample/1.interaction", "<1\n>2\n")
            .write("p/data/secret/1.in", "4\n")
            .write("p/data/secret/1.ans", "");
        dir.write("p/data/secret/2.in", "5\n")
            .run("import kattis p suite --language python")
            .exits(0)
            .never_says("no case");
        dir.write("work/main.py", "print(2 * int(input()))").expect("pass");
        dir.write("work/main.py", "input(); print(0)").expect("wrong-output");
    }
}
