//! Steps that are learned from a reference: the wrong step, its boards, and one failure for each bug.

use serde_json::Value;

use crate::support::{TestDir, find};

/// A dot on a board of 3 by 5. `a` and `d` move it, `r` restarts, and its prompt is never flushed.
const WALKER: &str = r#"#include <stdio.h>
int main(void) {
    int column = 0, moves = 0;
    char line[80];
    for (;;) {
        for (int row = 0; row < 3; row++, puts(""))
            for (int at = 0; at < 5; at++) putchar(row == 1 && at == column ? '@' : '.');
        printf("Moves: %d\n> ", moves);
        if (!fgets(line, sizeof line, stdin) || line[0] == 'q') break;
        int by = (line[0] == 'd') - (line[0] == 'a');
        if (line[0] == 'r') column = 0, moves = 0;
        else if (column + by < 0 || column + by > 4) puts("Blocked.");
        else column += by, moves++;
    }
    puts("Goodbye.");
}
"#;
const WALKS: &[&str] = &["d\nd\nr\nq\n", "a\nd\n", "d\nd\nd\nd\nd\nq\n", "d\nr\nd\n"];
const KEEPS_MOVES: (&str, &str) = ("column = 0, moves = 0;\n        else", "column = 0;\n        else");
const SAYS_NOTHING: (&str, &str) = ("puts(\"Blocked.\");", ";");
const JUMPS: (&str, &str) = ("column += by,", "column += moves == 1 ? 2 * by : by,");

/// Adds numbers, and has no prompt. `add N` prints nothing.
const ADDER: &str = "total=0\nwhile read word n; do case $word in\nadd) total=$((total + n));;\n\
                     show) echo \"Total: $total\";;\nhalf) echo \"Total: $((total / 2))\";;\nesac; done\n";
const SUMS: &[&str] = &["add 2\nadd 4\nshow\nhalf\n", "add 10\nhalf\nadd 1\nshow\n"];

/// A blessed suite whose reference is one file, with a case for each input.
fn course(keys: &str, name: &str, source: &str, inputs: &[&str]) -> TestDir {
    let dir = TestDir::new();
    dir.write("suite/suite.yaml", format!("reference: solution\n{keys}"));
    dir.write(&format!("suite/solution/{name}"), source);
    for (index, input) in inputs.iter().enumerate() {
        dir.write(&format!("suite/tests/{index}/input.txt"), input);
    }
    dir.run("bless suite").exits(0);
    dir
}

pub fn walker(keys: &str) -> TestDir {
    course(&format!("build: gcc -o main main.c\nrun: ./main\n{keys}"), "main.c", WALKER, WALKS)
}

fn adder(keys: &str) -> TestDir {
    course(&format!("run: sh main.sh\n{keys}"), "main.sh", ADDER, SUMS)
}

fn changed(source: &str, changes: &[(&str, &str)]) -> String {
    changes.iter().fold(source.into(), |source: String, (old, new)| {
        assert!(source.contains(old), "{old}");
        source.replacen(old, new, 1)
    })
}

pub fn jumping_walker() -> String {
    changed(WALKER, &[JUMPS])
}

fn steps(marked: &Value) -> Vec<Option<u64>> {
    marked["cases"].as_array().unwrap().iter().map(|case| case["step"].as_u64()).collect()
}

fn headlines(marked: &Value) -> Vec<&str> {
    marked["failures"]
        .as_array()
        .unwrap()
        .iter()
        .map(|failure| failure["headline"].as_str().unwrap())
        .collect()
}

#[test]
fn a_wrong_board_names_its_step_row_and_column_and_a_students_copy_does_too() {
    let dir = walker("");
    dir.write("work/main.c", jumping_walker());
    let (run, marked) = dir.check("");
    assert_eq!(steps(&marked), [Some(2), None, Some(2), None]);
    assert_eq!(headlines(&marked), ["step 2, `d`: row 1, column 2 should be `@`, but is `.`"]);
    run.says("The board before this step:").says("1 | . .[@ .]. | 1 | . .[. @]. |").fits_80_columns();

    dir.write("suite/tests/2/case.yaml", "hidden: true\n").run("pack student suite --out copy").exits(0);
    assert_eq!(dir.json("copy/steps.json").as_object().unwrap().len(), 3);
    assert!(!dir.path("copy/solution").exists());
    dir.run("check copy --submission work").exits(1).says("step 2, `d`: row 1, column 2");
    dir.write("copy/steps.json", "{\n\"a\": 1}")
        .run("check copy --submission work")
        .exits(2)
        .says("steps.json:2");
}

#[test]
fn one_bug_is_one_failure_and_two_stay_two_whatever_the_cache_and_the_jobs() {
    let dir = walker("");
    dir.write("class/one/main.c", changed(WALKER, &[SAYS_NOTHING]));
    dir.write("class/two/main.c", changed(WALKER, &[SAYS_NOTHING, KEEPS_MOVES]));
    dir.run("grade suite class --out out -j 4").exits(0);
    let results = dir.read("out/results.json");
    let class = &dir.json("out/results.json")["submissions"];
    assert_eq!(headlines(find(class, "one")), ["step 1, `a`: `Blocked.` is missing"]);
    assert_eq!(steps(find(class, "two")), [Some(3), Some(1), Some(5), Some(2)]);
    assert_eq!(headlines(find(class, "two")).len(), 2);
    assert!(dir.read("out/feedback/two.txt").contains("step 2, `r`: expected `0`, got `1`"));

    dir.run("grade suite class --out out").exits(0).says("8 of 8 results reused");
    assert_eq!(dir.read("out/results.json"), results);
    std::fs::remove_dir_all(dir.path("out/cache/results")).unwrap();
    dir.run("grade suite class --out out -j 1 -v")
        .says("reusing the stored steps")
        .never_says("to learn the steps");
    assert_eq!(dir.read("out/results.json"), results);

    // Only the failures are explained again.
    dir.write("suite/suite.yaml", dir.read("suite/suite.yaml") + "steps: off\n");
    dir.run("grade suite class --out out").exits(0).says("2 of 8 results reused");
    assert_eq!(steps(find(&dir.json("out/results.json")["submissions"], "two")), [None; 4]);
}

#[test]
fn a_crash_is_put_at_the_line_that_was_being_answered_though_its_output_was_lost() {
    let dir = walker("");
    dir.write("work/main.c", changed(WALKER, &[(KEEPS_MOVES.0, "__builtin_trap();\n        else")]));
    let (_, marked) = dir.check("");
    assert_eq!(steps(&marked), [Some(3), None, None, Some(2)]);
    assert!(
        matches!(headlines(&marked)[..], [only] if only.contains("crashed") && only.ends_with("at step 2, `r`"))
    );
}

#[test]
fn with_no_prompt_a_stray_line_or_a_hang_is_still_put_at_its_own_step() {
    let dir = adder("limits: {cpu: 400ms}\n");
    dir.write("work/main.sh", changed(ADDER, &[("n));;", "n)); [ $n != 4 ] || echo added;;")]));
    let (run, marked) = dir.check("");
    assert_eq!(headlines(&marked), ["step 2, `add 4`: `added` should not be printed"]);
    run.says("with the input in place: | add 2 | add 4");

    dir.write("work/main.sh", changed(ADDER, &[("n));;", "n)); while [ $n = 1 ]; do :; done;;")]));
    assert_eq!(steps(&dir.check("").1), [None, Some(3)]);

    // Two commands that print the same kind of line have a bug each.
    dir.write("work/main.sh", changed(ADDER, &[("$total\"", "1$total\""), ("/ 2", "/ 3")]));
    assert_eq!(headlines(&dir.check("").1).len(), 2);
}

#[test]
fn nothing_is_learned_for_a_pass_or_from_a_reference_that_does_not_print_what_is_expected() {
    let dir = adder("");
    dir.write("work/main.sh", ADDER).check("-v").0.exits(0).never_says("to learn the steps");
    dir.write("suite/tests/0/expected.txt", "Total: 7\nTotal: 3\n");
    let (run, marked) = dir.check("-v");
    assert_eq!(steps(&marked), [None, None]);
    run.says("it did not print the lines of expected.txt").says("line 1, column 8");
}

#[test]
fn only_a_difference_that_the_comparison_counts_is_a_wrong_step() {
    let dir = adder("");
    dir.write("suite/tests/0/expected.txt", "\u{feff}Total: 6\r\nTotal: 3\r\n");
    for (compare, label) in
        [("{ignore_case: true, ignore_whitespace: true}", "TOTAL:"), ("tokens", "Total:\n ")]
    {
        dir.write("suite/suite.yaml", format!("reference: solution\nrun: sh main.sh\ncompare: {compare}\n"));
        dir.write("work/main.sh", changed(&ADDER.replace("Total: ", label), &[("/ 2", "/ 3")]));
        assert_eq!(steps(&dir.check("").1), [Some(4), Some(2)], "{compare}");
    }
}

#[test]
fn a_program_that_reads_everything_first_keeps_the_plain_diff_until_its_prompt_is_stated() {
    let batch = "for n in $(cat); do printf '> '; echo \"Twice is $((n * 2))\"; done\n";
    let dir = course("run: sh main.sh\n", "main.sh", batch, &["2\n3\n", "0\n2\n5\n"]);
    dir.write("work/main.sh", changed(batch, &[("* 2", "* n")]));
    let (run, marked) = dir.check("");
    assert_eq!((steps(&marked), headlines(&marked).len()), (vec![None, None], 1));
    run.says("line 2, column 12");
    dir.write("suite/suite.yaml", "run: sh main.sh\nsteps: {prompt: '> '}\n");
    assert_eq!(steps(&dir.check("").1), [Some(2), Some(3)]);
}

#[test]
fn a_board_can_be_stated_and_a_bad_key_names_its_line() {
    let words = "while read word; do echo cat; echo $word; done\n";
    let dir = course("run: sh main.sh\nsteps: {board: acot}\n", "main.sh", words, &["cot\ntao\n"]);
    dir.write("work/main.sh", changed(words, &[("$word;", "$word | tr a c;")]));
    dir.check("").0.says("step 2, `tao`: row 1, column 1 should be `a`, but is `c`");
    for (keys, cause) in
        [("steps: {prompt: ''}", "asks for a line"), ("steps: {bord: x}", "board"), ("steps: on", "`off`")]
    {
        dir.write("suite/suite.yaml", format!("run: sh main.sh\n{keys}\n"));
        dir.run("check suite --submission work").exits(2).says("suite.yaml:2").says(cause);
    }
}

/// Checks that a reference that doubles each number has its steps learned, in these modes of the sandbox.
fn assert_learns(keys: &str, name: &str, source: &str, modes: &[&str]) {
    let dir = course(keys, name, source, &["0\n2\n3\n4\n"]);
    dir.write(&format!("work/{name}"), changed(source, &[("* 2", "* n")]));
    for mode in modes {
        let (run, marked) = dir.check(&format!("--sandbox {mode}"));
        assert_eq!(steps(&marked), [Some(3)], "{name} in {mode}\n{run}");
    }
}

#[test]
fn a_reference_behind_a_pipeline_is_watched_in_every_sandbox() {
    let source = "cat | while read n; do echo $((n * 2)); done | cat\n";
    assert_learns("run: sh main.sh\n", "main.sh", source, &["full", "landlock", "off"]);
}

#[test]
fn a_reference_that_reads_in_one_thread_and_answers_in_another_is_watched() {
    let source = "import queue, select, sys, threading, time\nlines = queue.Queue()\n\
                  def read():\n    while select.select([0], [], []) and (line := sys.stdin.readline()):\n        lines.put(int(line))\n    lines.put(None)\n\
                  threading.Thread(target=read).start()\n\
                  while (n := lines.get()) is not None:\n    sum(range(100000))\n    print(n * 2)\n";
    assert_learns("run: python3 main.py\n", "main.py", source, &["auto"]);
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn references_in_java_node_cpp_and_perl_are_watched_in_every_sandbox() {
    let java = "public class Main { public static void main(String[] all) { var in = new java.util.Scanner(System.in);\n\
                while (in.hasNextInt()) { int n = in.nextInt(); System.out.println(n * 2); } } }\n";
    let node = "require('readline').createInterface({input: process.stdin}).on('line', (n) => setTimeout(() => console.log(n * 2), 5));\n";
    let cpp = "#include <iostream>\nint main() { std::ios::sync_with_stdio(false); for (int n; std::cin >> n;) std::cout << n * 2 << '\\n'; }\n";
    let perl = "sub n { $_ } while (<STDIN>) { print $_ * 2, \"\\n\"; }\n";
    for (keys, name, source) in [
        ("build: javac Main.java\nrun: java Main\n", "Main.java", java),
        ("run: node main.js\n", "main.js", node),
        ("build: g++ -o main main.cpp\nrun: ./main\n", "main.cpp", cpp),
        ("run: perl main.pl\n", "main.pl", perl),
    ] {
        assert_learns(keys, name, source, &["full", "landlock", "off"]);
    }
}
