//! `audit` for a suite with a reference, and `--wrong`.

use std::process::Command;

use crate::support::{Run, TestDir, files_under, repo};

const C_GRADES: &str = r#"#include <stdio.h>
#define PASS 50
int main(void) {
    int mark, fails = 0;
    while (scanf("%d", &mark) == 1) {
        if (mark >= PASS) puts("pass");
        else printf("fail number %d\n", ++fails);
        for (int star = 0; star < 2; star++) putchar('*');
    }
    return 0;
}
"#;

const PYTHON_GRADES: &str = r#"import sys

NOTE = """all
    done"""
fails = 0
for line in sys.stdin:
    if int(line) >= 50:
        print("pass")
    else:
        fails += 1
        print("fail number", fails)
with open("log.txt", "w") as log:
    log.write(NOTE)
"#;

const JAVA_GRADES: &str = r#"public class Grades {
    static int fails;
    public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        while (in.hasNextInt()) {
            if (in.nextInt() >= 50) System.out.println("pass");
            else System.out.println("fail number " + ++fails);
        }
        System.exit(0);
    }
}
"#;

/// `suite/`, whose only input passes every mark.
fn weak_suite(file: &str, code: &str, keys: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write(&format!("suite/solution/{file}"), code)
        .write("suite/suite.yaml", format!("# My suite\nreference: solution\n{keys}"))
        .write("suite/tests/high/input.txt", "70\n90\n");
    dir.run("bless suite").exits(0);
    dir
}

fn c_suite(keys: &str) -> TestDir {
    weak_suite("main.c", C_GRADES, &format!("build: gcc -Wall -Werror -o main main.c\nrun: ./main\n{keys}"))
}

const GRAMMAR: &str = "generator:\n  commands: ['<48..51>']\n";

#[test]
fn a_missed_mistake_is_listed_and_then_caught_with_the_total_unchanged() {
    let dir = c_suite("");
    dir.write("work/main.c", C_GRADES.replace(">=", ">"));
    dir.check("").0.exits(0);
    let before = dir.snapshot("suite");
    dir.run("audit suite --scripts 40")
        .exits(1)
        .says("MISSED suite/solution/main.c:6")
        .says("`mark >= PASS` becomes `mark > PASS`")
        .says("`#define PASS 50` becomes `#define PASS 51`")
        .never_says("star")
        .fits_80_columns();
    assert_eq!(dir.snapshot("suite"), before);

    dir.run("audit suite --scripts 40 --fix")
        .exits(0)
        .says("added suite/tests/audit/")
        .says("against the handout");
    assert!(dir.read("suite/suite.yaml").starts_with("# My suite\n"));
    let (run, marked) = dir.check("");
    run.exits(1).says("FAIL tests/audit/");
    assert_eq!(marked["max"], 1);
    assert!(marked["score"].as_f64().unwrap() >= 0.5);
    // `star != 2` does the same as `star < 2`, and so does a count that is `static` in `main`.
    dir.run("audit suite --scripts 40 --all")
        .exits(0)
        .says("; 0 missed")
        .says("alike suite/solution/main.c:4");
}

#[test]
fn added_cases_ignore_prompts_if_the_suite_does() {
    let code = C_GRADES.replace("while (scanf(", "while (printf(\"Mark: \") && scanf(");
    let code = code.replace("putchar('*');", "puts(\"*\");");
    let keys = format!("build: gcc -o main main.c\nrun: ./main\ncompare: {{prompts: ignore}}\n{GRAMMAR}");
    let dir = weak_suite("main.c", &code, &keys);
    dir.run("audit suite --scripts 10 --fix").exits(0).says("added suite/tests/audit/");
    dir.write("work/main.c", code.replace("Mark: ", "Your score? "));
    dir.check("").0.exits(0);
}

#[test]
fn no_case_is_added_to_a_suite_that_lets_output_vary() {
    let dir = weak_suite("main.sh", "echo Hello\n", "run: sh main.sh\ncompare: {patterns: true}\n");
    dir.write("suite/tests/high/expected.txt", "{{*}}\n");
    dir.run("audit suite --fix").exits(2).says("lets some output vary with a pattern");
}

fn fixed_python_suite(jobs: usize) -> (Run, TestDir) {
    let keys = format!("run: python3 main.py\noutput_files: [log.txt]\n{GRAMMAR}");
    let dir = weak_suite("main.py", &PYTHON_GRADES.replace('\n', "\r\n"), &keys);
    (dir.run(&format!("audit suite --scripts 10 --fix --all -v -j {jobs}")), dir)
}

#[test]
fn python_is_audited_with_its_files() {
    let (run, dir) = fixed_python_suite(2);
    run.exits(0).says("main.py:7: `int(line) >= 50` becomes `int(line) > 50`");
    run.never_says("against the handout")
        .never_says("`log.write(NOTE)` is left out")
        .never_says("as the reference");
    dir.run("check suite").exits(0);
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn an_audit_is_the_same_at_any_number_of_jobs() {
    assert_eq!(fixed_python_suite(1).0.exits(0).stdout, fixed_python_suite(3).0.stdout);
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn java_runs_share_no_static_field() {
    let dir = weak_suite(
        "Grades.java",
        JAVA_GRADES,
        &format!("build: javac Grades.java\nrun: java Grades\n{GRAMMAR}"),
    );
    let run = dir.run("audit suite --scripts 40 --fix --all -v");
    run.exits(0).says("Grades.java:7: `++fails` becomes `--fails`").never_says("as the reference");
    dir.run("check suite").exits(0);
}

#[test]
fn wrong_programs_are_marked_and_hunted_in_any_language() {
    let program = |test| format!("while read mark; do [ $mark {test} ] && echo pass || echo fail; done\n");
    let dir =
        weak_suite("main.sh", &program("-ge 50"), &format!("run: sh main.sh\nfiles: [main.sh]\n{GRAMMAR}"));
    dir.run("audit suite").exits(2).says("needs C, C++, Python or Java");
    dir.write("wrong/strict/main.sh", program("-gt 50"))
        .write("wrong/backwards/main.sh", program("-lt 50"))
        .write("wrong/empty/notes.txt", "");
    let audit = |flags| dir.run(&format!("audit suite --wrong wrong --scripts 20 {flags}"));
    audit("").exits(1).says("MISSED strict").says("not run empty").says("catches 1 of 2 wrong programs");
    audit("--fix --into nowhere").exits(2).says("unknown group `nowhere`");
    audit("--fix").exits(0).says("It fails the new case");
    audit("").exits(0).says("catches 2 of 2 wrong programs");
    dir.write("wrong/right/main.sh", program("-gt 49"));
    audit("--fix").exits(1).says("passed every input that was tried");
}

#[test]
fn a_reference_that_fails_its_own_suite_is_not_audited() {
    let dir = weak_suite("main.py", "print(1 + 1)\n", "run: python3 main.py\n");
    dir.write("suite/tests/high/expected.txt", "3\n");
    dir.run("audit suite").exits(2).says("the reference fails the case tests/high").says("playmark bless");
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn a_check_catches_mutants_and_a_case_without_points_does_not() {
    let dir = c_suite(GRAMMAR);
    let keys = "groups: {tests: {points: 9}, trials: {points: 0}}\n\
                checks: {edge: {points: 1, run: 'gcc main.c && echo 50 | ./a.out | grep pass'}}\n";
    dir.write("suite/suite.yaml", dir.read("suite/suite.yaml") + keys);
    dir.write("suite/trials/low/input.txt", "1\n2\n").run("bless suite").exits(0);
    dir.run("audit suite --scripts 40")
        .exits(1)
        .says("`++fails` becomes `--fails`")
        .never_says("mark > PASS");
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn a_reference_that_cannot_hold_probes_gives_the_same_findings() {
    let audit = |guard: &str| {
        let keys = format!("build: '{guard} gcc -o main main.c'\nrun: ./main\n{GRAMMAR}");
        weak_suite("main.c", C_GRADES, &keys).run("audit suite --scripts 40 -v")
    };
    let (switched, alone) = (audit(""), audit("! grep -q playmark main.c &&"));
    switched.exits(1).never_says("building each mutant on its own");
    alone.exits(1).says("building each mutant on its own");
    assert_eq!(switched.stdout, alone.stdout);
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn a_wrong_program_gets_a_case_in_a_games_suite() {
    let dir = TestDir::new();
    dir.write("suite/suite.yaml", "game: freefall\n").write("suite/laser/shot/input.txt", "1\n3 6 3 1\n2\n");
    dir.write(
        "wrong/edge/freefall.c",
        format!("#define NO_LEFT_EDGE\n{}", include_str!("programs/freefall.c")),
    );
    dir.run("bless suite").exits(0);
    let audit = |flags| dir.run(&format!("audit suite --group move --wrong wrong --scripts 200 {flags}"));
    audit("").exits(1).says("MISSED edge");
    audit("--fix").exits(0).says("suite/move/catches-edge");
    audit("").exits(0).says("catches 1 of 1 wrong program");
}

/// A model planted the bugs. They were in sight while `audit` was built, so this is no blind measure.
#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn the_audited_sokoban_suite_catches_its_bugs() {
    let (dir, example) = (TestDir::new(), repo("examples/sokoban"));
    dir.run(&format!("init suite --reference '{example}/solution' --inputs '{example}/inputs'")).exits(0);
    dir.run("audit suite --fix").exits(0);
    dir.run(&format!("check suite --submission '{example}/class/correct'")).exits(0);
    let patches = files_under(repo("tests/fixtures/course-bugs/sokoban").as_ref());
    let is_missed = |patch: &&std::path::PathBuf| {
        dir.write("work/sokoban.c", dir.read("suite/solution/sokoban.c"));
        let patched = Command::new("patch").arg("-si").arg(patch).arg(dir.path("work/sokoban.c")).status();
        assert!(patched.unwrap().success());
        dir.check("").0.code == 0
    };
    let missed: Vec<_> = patches.iter().filter(is_missed).collect();
    assert!(patches.len() == 6 && missed.len() <= 1, "{missed:?}");
}
