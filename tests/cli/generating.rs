//! A suite's `generator`, and the cases that it gives from a secret seed.

use crate::support::TestDir;

const START: &str = "reference: solution\nrun: sh main.sh\n";
const GROUPS: &str = "groups:\n  fresh: {points: 6, generate: {scripts: 3}}\n";
/// It fails on an odd number.
const HALVES: &str = "read n; [ $((n % 2)) = 0 ] && echo half $((n / 2))";

fn suite(generator: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write("suite/suite.yaml", format!("{START}{generator}\n{GROUPS}"))
        .write("suite/solution/main.sh", HALVES);
    dir.write("suite/secret-seed.txt", "hush\n")
        .write("right/main.sh", HALVES)
        .write("wrong/main.sh", "echo half 0");
    dir
}

fn input(dir: &TestDir, number: usize) -> String {
    dir.run(&format!("replay suite/fresh/generated-00{number} --input")).exits(0).stdout.clone()
}

#[test]
fn generated_cases_are_hidden_follow_the_secret_and_skip_what_the_reference_fails() {
    let dir = suite("generator: {setup: <1000..999999>}");
    // What a secret gives is part of the suite format.
    assert_eq!([input(&dir, 1), input(&dir, 2)], ["609884\n", "1000\n"]);
    dir.run("check suite --submission right --out one -j 1").exits(0);
    dir.run("check suite --submission right --out other -j 3").exits(0);
    assert_eq!(dir.read("one/results.json"), dir.read("other/results.json"));
    dir.run("check suite --submission wrong").exits(1).never_says("half").never_says("generated-001");

    dir.write("suite/secret-seed.txt", "another");
    dir.run("check suite --submission right --out other").exits(0);
    let hash = |out: &str| {
        dir.json(&format!("{out}/results.json"))["suites"][0]["hash"].as_str().unwrap().to_owned()
    };
    assert_ne!(hash("one"), hash("other"));
}

#[test]
fn a_packed_suite_has_the_generated_cases_that_its_audience_may_see_and_no_generator() {
    let dir = suite("");
    let groups = format!("{GROUPS}  open: {{points: 2, hidden: false, generate: {{scripts: 1}}}}\n");
    let grammar = "generator: {setup: <2|4|6>, args: <a|b>, files: {notes.txt: <1..9>}}\n";
    dir.write("suite/suite.yaml", format!("{START}{grammar}{groups}"));
    dir.run("pack student suite --out copy").exits(0).says("1 visible case");
    assert!(dir.path("copy/open/generated-001/notes.txt").exists() && !dir.path("copy/fresh").exists());
    assert!(!dir.read("copy/suite.yaml").contains("generat") && !dir.path("copy/secret-seed.txt").exists());
    dir.run("check copy --submission right").exits(0);
    // Packing reads its copy back, and refuses one that would mark in another way.
    dir.write("small", "#!/bin/sh\n");
    dir.run("pack gradescope suite --binary small --out autograder.zip").exits(0);
}

#[test]
fn a_generator_program_is_given_a_seed_and_must_keep_to_it() {
    let dir = suite("generator: make.sh");
    dir.write("suite/make.sh", "#!/bin/sh\necho $(($1 % 1000 * 2 + 2))");
    assert_ne!(input(&dir, 1), input(&dir, 2));
    dir.run("hunt suite --submission wrong --scripts 5")
        .exits(1)
        .says("1 find")
        .says("shrunk from the generator's");
    dir.write("suite/make.sh", "#!/bin/sh\nod -An -N8 -tu8 /dev/urandom");
    dir.run("check suite --submission right").exits(2).says("two different inputs for one seed");
    dir.write("suite/make.sh", "#!/bin/sh\necho broken >&2; exit 4");
    dir.run("check suite --submission right").exits(2).says("generator exited with status 4").says("broken");
}

#[test]
fn a_bad_grammar_is_reported_with_its_line() {
    for (grammar, line, words) in [
        ("  setup:\n    - fine\n    - <9..1>", 6, "this range is empty"),
        (
            "  words: {colour: red|blue}\n  commands:\n    look: 1\n    paint <color>: 2",
            7,
            "did you mean `colour`?",
        ),
        ("  commands:\n    - up\n    - go <1..5", 6, "has no `>`"),
        ("  commands:\n    - up\n    - go {1..5}", 6, "as in `<1..5>`"),
        ("  commands:\n    up: 1\n    down: often", 6, "expected u16"),
        ("  setup:\n    - fine\n    - {count: 1..3}", 6, "needs `each`"),
        ("  setup:\n    count: 1..3\n    eech: x", 6, "did you mean `each`?"),
        ("  setup:\n    - {repeat: 2, each: <n=1..3>}\n    - <1..n>", 6, "a name that is set earlier"),
        ("  commands: [up]\n  length: -1..4", 5, "at least 0"),
        ("  commands: {up: 0}", 4, "nothing to choose from"),
        ("  setup:\n    count: 5\n    each: <1..3>\n    distinct: true", 7, "more items than"),
        ("  setup: {count: 1..99999999, each: x}", 3, "more than 1 MiB"),
        ("  setup: x\n  program: make.sh", 3, "not both"),
    ] {
        suite(&format!("generator:\n{grammar}"))
            .run("bless suite")
            .exits(2)
            .says(&format!("suite.yaml:{line}:"))
            .says(words);
    }
    let dir = suite("");
    dir.run("check suite --submission right").exits(2).says("a `reference` and a `generator`");
    dir.write("suite/suite.yaml", "run: sh main.sh\ngenerator: {setup: x}\n");
    dir.run("bless suite").exits(2).says("suite.yaml:2:").says("needs a `reference`");
}
