//! `hunt` in suites that have a `reference` and no engine.

use crate::planted_bugs;
use crate::support::{Run, TestDir, files_under, repo};

const BANK: &str = include_str!("programs/bank.c");
const C_SUITE: &str = "reference: solution\nfiles: [main.c]\nbuild: gcc -o main main.c\nrun: ./main\n";
const SHELL_SUITE: &str = "reference: solution\nrun: sh main.sh\n";

/// A blessed suite whose reference is `program`. In an input, `;` ends a line.
fn suite(yaml: &str, program: &str, inputs: &[&str]) -> TestDir {
    let (dir, name) = (TestDir::new(), if yaml.contains("main.c") { "main.c" } else { "main.sh" });
    dir.write("suite/suite.yaml", yaml).write(&format!("suite/solution/{name}"), program);
    for (number, input) in inputs.iter().enumerate() {
        dir.write(&format!("suite/tests/{number}/input.txt"), input.replace(';', "\n"));
    }
    dir.run("bless suite").exits(0);
    dir
}

/// No input withdraws all that there is, has five customers, or makes choice 4.
fn bank() -> TestDir {
    let inputs =
        ["2;ann;bob;1;ann;50;2;ann;20;3;9;", "1;cy;2;cy;5;3;9;", "3;di;ed;flo;1;flo;7;1;ed;12;2;zed;9;"];
    suite(C_SUITE, BANK, &inputs)
}

fn bank_with(bugs: &[&str]) -> String {
    bugs.iter().map(|bug| format!("#define {bug}\n")).collect::<String>() + BANK
}

fn hunt(dir: &TestDir, flags: &str) -> Run {
    dir.run(&format!("hunt suite --submission work --out found {flags}"))
}

/// The saved inputs, shortest first, with `;` at the end of each line.
fn saved(dir: &TestDir, out: &str) -> Vec<String> {
    let inputs = files_under(&dir.path(out)).into_iter().filter(|path| path.ends_with("input.txt"));
    let mut inputs: Vec<String> =
        inputs.map(|path| std::fs::read_to_string(path).unwrap().replace('\n', ";")).collect();
    inputs.sort_by_key(|input| input.matches(';').count());
    inputs
}

#[test]
fn three_inputs_lead_to_one_small_find_for_each_bug_at_any_number_of_jobs() {
    let dir = bank();
    dir.write("work/main.c", bank_with(&["KEEPS_LAST_COIN", "MISCOUNTS"]));
    dir.run("check suite --submission work").exits(0);
    let before = dir.snapshot("suite");
    let run = hunt(&dir, "--scripts 80 -j 1");
    run.exits(1).says("2 finds in 80 scripts").fits_80_columns();
    run.says("may break the handout's assumptions").says("carries no marks until staff adopt it");
    let finds = saved(&dir, "found");
    assert!(
        finds
            .iter()
            .any(|find| find.starts_with("5;") && find.ends_with(";4;9;") && find.matches(';').count() == 8),
        "{finds:?}"
    );
    assert!(finds.iter().all(|find| find.matches(';').count() <= 9), "{finds:?}");
    assert_eq!(dir.snapshot("suite"), before);
    assert_eq!(hunt(&dir, "--scripts 80 -j 3").stdout, run.stdout);

    std::fs::rename(dir.path("found/found"), dir.path("suite/adopted")).unwrap();
    dir.run("check suite --submission work").exits(1).says("3 of 5");
    dir.run("bless suite --check").exits(0);
}

#[test]
fn a_class_gets_one_input_for_each_missed_bug_with_who_fails_it() {
    let dir = bank();
    for (name, bugs) in
        [("ann", &["MISCOUNTS"][..]), ("bob", &["MISCOUNTS"]), ("cy", &["KEEPS_LAST_COIN"]), ("di", &[])]
    {
        dir.write(&format!("class/{name}/main.c"), bank_with(bugs));
    }
    dir.write("class/ed/main.c", "int main(void) {").write("class/flo/main.c", "int main(void) {}");
    let run = dir.run("hunt suite --class class --scripts 80 --out found");
    run.exits(1).says("2 finds in 4 programs").never_says("suspect").fits_80_columns();
    run.says("misses this in 1 program: cy.").says("misses this in 2 programs: ann, bob.");
    run.says("cannot be built or run: ed.").says("fail most of the suite: flo.");
    assert_eq!(saved(&dir, "found").len(), 2);
}

#[test]
fn the_reference_is_the_suspect_if_most_of_the_class_agrees_against_it() {
    let sign = |test: &str| format!("read n; if [ $n {test} 0 ]; then echo positive; else echo not; fi");
    let dir = suite(&format!("{SHELL_SUITE}generator: {{setup: <-3..3>}}"), &sign("-ge"), &["2;", "-2;"]);
    for (name, test) in [("ann", "-gt"), ("bob", "-gt"), ("cy", "-ge")] {
        dir.write(&format!("class/{name}/main.sh"), sign(test));
    }
    dir.run("hunt suite --class class --scripts 30 --out found")
        .exits(1)
        .says("The reference is the suspect: 2 of the 3");
    assert_eq!(saved(&dir, "found/suspect"), ["0;"]);
}

#[test]
fn a_class_can_be_hunted_with_a_game() {
    let dir = TestDir::new();
    dir.write("suite/suite.yaml", "game: freefall\n").write("suite/a/b/input.txt", "1\n0 7 1 1\n");
    dir.write(
        "class/ann/freefall.c",
        format!("#define ADJACENT_LASER\n{}", include_str!("programs/freefall.c")),
    );
    dir.run("bless suite").exits(0);
    dir.run("hunt suite --class class --group laser --scripts 20 --out found")
        .exits(1)
        .says("in 1 program: ann.");
    dir.run("check found --submission class/ann").exits(1);
}

#[test]
fn a_find_is_shrunk_within_its_grammar() {
    let grammar =
        "generator:\n  setup: {count: 2..6, each: <10..99>}\n  commands: [sum, count]\n  ending: bye\n";
    let program = |limit: &str| {
        format!(
            "read n; sum=0; i=0
             while [ $i -lt $n ]; do read x; [ $x -lt {limit} ] && sum=$((sum + x)); i=$((i + 1)); done
             while read word; do case $word in sum) echo Sum $sum;; count) echo Count $n;; esac; done"
        )
    };
    let dir = suite(&format!("{SHELL_SUITE}{grammar}"), &program("100"), &["2;10;11;sum;bye;"]);
    dir.write("work/main.sh", program("99"));
    hunt(&dir, "--scripts 20").exits(1).says("1 find").never_says("may break");
    let finds = saved(&dir, "found");
    assert!(finds == ["2;10;99;sum;bye;"] || finds == ["2;99;10;sum;bye;"], "{finds:?}");
}

#[test]
fn arguments_and_files_are_changed_too_and_are_saved_with_the_find() {
    let dir = TestDir::new();
    dir.write("suite/suite.yaml", SHELL_SUITE).write("suite/solution/main.sh", "head -n $1 $2");
    for (name, args, text) in [("a", "2", "fig 3\nnut 8\nyam 1\n"), ("b", "3", "oat 2\nrye 5\n")] {
        dir.write(&format!("suite/tests/{name}/input.txt"), "")
            .write(&format!("suite/tests/{name}/stock.txt"), text);
        dir.write(
            &format!("suite/tests/{name}/case.yaml"),
            format!("args: {args} stock.txt\nhint: Not for finds\n"),
        );
    }
    dir.run("bless suite").exits(0);
    dir.write("work/main.sh", "[ $1 -gt 3 ] && set 3 $2; exec head -n $1 $2");
    hunt(&dir, "--scripts 150").exits(1).says("1 find").says("sh main.sh 4 stock.txt");
    let run = dir.run("check found --submission work");
    run.exits(1).never_says("Not for finds");
    dir.run("check found --submission suite/solution").exits(0);
}

#[test]
fn inputs_on_which_the_reference_fails_varies_or_trips_a_sanitizer_are_discarded() {
    let reference =
        "#include <stdio.h>\n#include <unistd.h>\nint main(void) { int n; static volatile int cells[2]; scanf(\"%d\", &n);
        if (n == 4) return 1; printf(\"%d\\n\", n == 3 ? getpid() : (cells[n] = 7)); }";
    let dir = suite(&format!("{C_SUITE}generator: {{setup: <0..4>}}"), reference, &["0;"]);
    dir.write(
        "work/main.c",
        "#include <stdio.h>\nint main(void) { puts(getchar() < '2' ? \"7\" : \"no\"); }",
    );
    let run = hunt(&dir, "--scripts 40");
    run.exits(0).says("Nothing found").says("the reference failed").says("gave output that varies");
    run.says("tripped a sanitizer");

    dir.write("suite/suite.yaml", format!("{C_SUITE}generator: {{setup: 4}}"));
    hunt(&dir, "--scripts 5").exits(2).says("every input had to be discarded").says("exited with status 1");
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn a_grammar_for_freefall_finds_the_planted_bugs_and_nothing_in_the_correct_programs() {
    let yaml = include_str!("../fixtures/freefall-by-reference.yaml");
    assert!(yaml.lines().count() < 30);
    let dir = TestDir::new();
    dir.write("suite/suite.yaml", yaml).write("suite/tests/a/input.txt", "1\n0 7 1 1\n2\n");
    dir.write("suite/freefall.c", std::fs::read(repo("examples/freefall/correct/freefall.c")).unwrap());
    dir.run("bless suite").exits(0);
    for correct in [dir.read("suite/freefall.c"), include_str!("programs/freefall.c").into()] {
        dir.write("work/freefall.c", correct);
        hunt(&dir, "").exits(0).says("Nothing found");
    }
    let mut left = planted_bugs::all().unwrap();
    assert_eq!(left.len(), 40);
    // A grammar's first scripts are the same in a longer hunt, so what a short hunt finds, the usual one does.
    for flags in ["--scripts 150", "--scripts 1000", ""] {
        let mut missed = left.len();
        left.retain(|bug| {
            let is_found =
                missed > 4 && hunt(dir.write("work/freefall.c", bug.source()), flags).times("FIND 1") == 1;
            missed -= usize::from(is_found);
            !is_found
        });
    }
    assert!(left.len() <= 4, "{:?}", left.iter().map(|bug| &bug.name).collect::<Vec<_>>());
}

#[test]
fn a_grammars_input_looks_for_a_file_that_only_a_case_expects() {
    let yaml = format!("{SHELL_SUITE}generator: {{setup: <2..9>}}\n");
    let dir = suite(&yaml, "read n; echo saved; echo $n > log.txt", &["1;"]);
    dir.write("suite/tests/0/case.yaml", "output_files: [log.txt]\n").run("bless suite").exits(0);
    dir.write("work/main.sh", "read n; echo saved; echo 1 > log.txt");
    hunt(&dir, "--scripts 8").exits(1).says("log.txt");
}

#[test]
fn a_hunt_in_a_suite_with_only_checks_asks_for_run() {
    let yaml = "reference: solution\nchecks: {any: {points: 1, run: 'true'}}\ngenerator: {setup: <1..5>}\n";
    let dir = TestDir::new();
    dir.write("suite/suite.yaml", yaml).write("suite/solution/main.sh", "echo").write("work/main.sh", "echo");
    hunt(&dir, "--scripts 2").exits(2).says("the suite has no `run`");
}
