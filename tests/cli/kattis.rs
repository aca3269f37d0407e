//! `import kattis`: each rule, by the verdicts that small programs get.

use crate::support::{TestDir, find, verdicts};

/// A package whose cases are (name, input, answer), and a program that runs its input as a shell line.
fn package(problem: &str, cases: &[(&str, &str, &str)]) -> TestDir {
    let dir = TestDir::new();
    dir.write("p/problem.yaml", problem).write("work/any name.sh", "eval \"$(cat)\"");
    for (name, input, answer) in cases {
        dir.write(&format!("p/data/{name}.in"), input).write(&format!("p/data/{name}.ans"), answer);
    }
    dir
}

const IMPORT: &str = "import kattis p suite --language shell";
const CURRENT: &str = "problem_format_version: 2025-09\n";

/// A case's name says its verdict: `pass-*`, `wrong-*` and so on.
fn verdicts_are_as_named(dir: &TestDir) -> serde_json::Value {
    let (run, marked) = dir.check("--explain all");
    assert!(!verdicts(&marked).is_empty());
    for case in marked["cases"].as_array().unwrap() {
        let (id, verdict) = (case["id"].as_str().unwrap(), case["verdict"].as_str().unwrap());
        let wanted = id.rsplit('/').next().unwrap().split('-').next().unwrap();
        assert!(verdict.starts_with(wanted), "{id} got {verdict}\n{run}");
    }
    marked
}

#[test]
fn the_default_validator_and_each_of_its_flags_are_followed() {
    let dir = package(
        &format!("{CURRENT}name: Example\nlimits:\n  time_limit: 0.3\n  memory: 32\n  code: 128\n"),
        &[
            ("sample/pass-spaces", r"printf ' YES\v1\r\n\f2\t'", "yes 1 2\n"),
            ("sample/wrong-count", "echo 1 2 3", "1 2\n"),
            ("sample/wrong-number", "echo 1.0", "1\n"),
            ("sample/wrong-not-ascii", "echo É", "é\n"),
            ("sample/bad-status", "echo 1; exit 1", "1\n"),
            ("sample/timeout-loop", "head -c 9000000000 /dev/zero | cksum", ""),
            ("sample/memory-hog", "head -c 200000000 /dev/zero | tail -c 200000000 | cksum", ""),
            ("sample/pass-own.1", "echo $1; cat given.txt", "arg file\n"),
            ("secret/case/wrong-case", "echo YES", "yes\n"),
            ("secret/case/deep/wrong-inherited", "echo YES", "yes\n"),
            ("secret/space/pass-same", "echo 'A  b'", "a  b\n"),
            ("secret/space/wrong-kind", r"printf 'a\tb\n'", "a b\n"),
            ("secret/space/wrong-end", "printf 'a b'", "a b\n"),
            ("secret/float/pass-absolute", "echo 1e-2", "0\n"),
            ("secret/float/pass-relative", "echo 1090", "1000\n"),
            ("secret/float/wrong-of-answer", "echo 1000", "905\n"),
            ("secret/float/wrong-attached", "echo 1.001,", "1.0,\n"),
            ("secret/float/pass-override", "echo 3", "1\n"),
        ],
    );
    for (path, text) in [
        ("secret/case/test_group.yaml", "output_validator_args: [case_sensitive]"),
        ("secret/space/test_group.yaml", "output_validator_args: [space_change_sensitive]"),
        (
            "secret/float/test_group.yaml",
            "output_validator_args: [float_absolute_tolerance, 0.01, float_relative_tolerance, '0.1']",
        ),
        ("secret/float/pass-override.yaml", "output_validator_args: [float_tolerance, 2]"),
        ("sample/pass-own.1.yaml", "args: [arg]\nfull_feedback: true"),
        ("sample/pass-own.1.files/given.txt", "file"),
        ("sample/wrong-count.hint", "Count them."),
        ("invalid_input/odd.in", ""),
    ] {
        dir.write(&format!("p/data/{path}"), text);
    }
    dir.run(IMPORT)
        .exits(0)
        .says("p/problem.yaml:6: `code`")
        .says("pass-own.1.yaml:2: `full_feedback`")
        .says("invalid_input/odd.in");
    let marked = verdicts_are_as_named(&dir);
    assert_eq!((&marked["hidden"]["cases"], &marked["max"]), (&10.into(), &18.into()));
    assert!(dir.read("suite/sample/wrong-count/case.yaml").contains("Count them."));
}

#[test]
fn a_custom_validator_is_built_and_given_its_flags() {
    let cases = [
        ("sample/pass-1", "echo 7", "never read"),
        ("secret/wrong-1", "echo 8", ""),
        ("secret/harness-1", "echo 0", ""),
    ];
    let legacy = package("validation: custom score\nvalidator_flags: 3\n", &cases);
    legacy.write("p/data/testdata.yaml", "output_validator_flags: 4").write("p/.timelimit", "3\n").write(
        "p/output_validators/sum/sum.c",
        "#include <stdio.h>\n#include <stdlib.h>\nint main(int count, char **words) { int got = 0; scanf(\"%d\", &got);\n\
         return !got || count != 6 ? 0 : got == atoi(words[4]) + atoi(words[5]) ? 42 : 43; }",
    );
    legacy.run(IMPORT).exits(0).says("p/problem.yaml:1: no case may score more").never_says("no time limit");
    let current = package(CURRENT, &cases);
    current.write("p/output_validator/build", "#!/bin/sh\ncp source run; chmod +x run").write(
        "p/output_validator/source",
        "#!/bin/sh\ntest -d \"$3\" && read got && case $got in 7) exit 42;; 8) exit 43;; esac",
    );
    current.run(IMPORT).exits(0).says("no time limit is given");
    [legacy, current].iter().for_each(|dir| _ = verdicts_are_as_named(dir));
}

#[test]
fn groups_are_summed_or_need_every_case() {
    let names = [
        "sample/pass-1",
        "secret/a/pass-1",
        "secret/a/wrong-1",
        "secret/b/pass-1",
        "secret/b/wrong-1",
        "secret/c/pass-1",
    ];
    let cases = names.map(|name| (name, "echo 1", if name.contains("pass") { "1" } else { "2" }));
    let current = [
        "max_score: 20",
        "max_score: 30\nscore_aggregation: sum",
        "max_score: 50\nscore_aggregation: min\nrequire_pass: sample",
    ];
    let legacy = [
        "accept_score: 20\ngrader_flags: min",
        "accept_score: 15\ngrader_flags: sum",
        "accept_score: 50\ngrader_flags: min\non_reject: break",
    ];
    for (version, file, groups) in [(CURRENT, "test_group.yaml", current), ("", "testdata.yaml", legacy)] {
        let dir = package(&format!("{version}type: scoring"), &cases);
        for (group, keys) in ["a", "b", "c"].iter().zip(groups) {
            dir.write(&format!("p/data/secret/{group}/{file}"), keys);
        }
        dir.write("p/data/testdata.yaml", "grader_flags: ignore_sample")
            .run(IMPORT)
            .exits(0)
            .says(&format!("c/{file}:3:"));
        let marked = verdicts_are_as_named(&dir);
        assert_eq!((&marked["score"], &marked["max"]), (&65.into(), &100.into()));
        assert_eq!(find(&marked["groups"], "secret-b")["score"], 15);
    }
}

#[test]
fn any_folder_of_inputs_and_answers_takes_any_usual_language() {
    let dir = TestDir::new();
    dir.write("p/1.in", "20\r\n").write("p/1.out", "Twice 40\r\n");
    dir.run("import kattis p suite --validator-flags case_sensitive").exits(0).never_says("warning");
    dir.write(
        "class/z1/a.c",
        "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"Twice %d\", 2 * n); }",
    )
    .write("class/z2/main.py", "import aid\nprint('Twice', 2 * int(input()))")
    .write("class/z2/aid.py", "")
    .write("class/z3.py", "print('twice 40')")
    .write(
        "class/z4/Two.java",
        "class Two { public static void main(String[] words) { System.out.println(\"Twice 40\"); } }",
    );
    dir.write("class/z5/sol.c", dir.read("class/z1/a.c")).write("class/z5/tests/gen.py", "");
    dir.write("class/z6/main.py", "print('Twice 40')").write("class/z6/old.c", "");
    dir.write("class/z7/Two.java", format!("package hw.one;\n{}", dir.read("class/z4/Two.java")));
    dir.write("class/y1/aid.py", "two = 2")
        .write("class/y1/two.py", "import sys, aid\nprint('Twice', 20 * aid.two)");
    dir.write("class/y2/Main.java", dir.read("class/z4/Two.java"))
        .write("class/y2/Aid.java", "class Aid { public static void main(String[] words) {} }");
    dir.write("class/z8/inner/two.py", "print('Twice 40')");
    dir.write_c(
        "class/z9/deep.c",
        r#"volatile char room[64 << 20]; room[0] = 0; printf("Twice %d", 40 + room[0]);"#,
    );
    dir.run("grade suite class --out out").exits(0);
    let results = dir.json("out/results.json");
    let found: Vec<_> = results["submissions"].as_array().unwrap().iter().flat_map(verdicts).collect();
    assert_eq!(found, [&["pass"; 4][..], &["wrong-output"], &["pass"; 6]].concat());
}

#[test]
fn what_would_be_marked_wrongly_is_refused() {
    for (problem, words) in [
        ("type: [pass-fail, multi-pass]", "`multi-pass` problem cannot be imported"),
        ("type: interactive", "needs a validator"),
        ("validation: custom", "there is no validator"),
        ("validator_flags: float_tolerance 1 float_relative_tolerance 1", "has set already"),
        ("validator_flags: float_absolute_tolerance 1 float_absolute_tolerance 1", "has set already"),
        ("validator_flags: case_sensitiv", "did you mean `case_sensitive`?"),
    ] {
        let dir = package(&format!("name: Example\n{problem}"), &[("sample/1", "", "")]);
        dir.run(IMPORT).exits(2).says("p/problem.yaml:2:").says(words);
        assert!(!dir.path("suite").exists());
    }
    let dir = package("", &[("sample/1", "", "")]);
    dir.write("notes.txt", "").run(IMPORT).exits(0);
    dir.run("check suite --submission notes.txt").exits(1).says("No file ends in one of: .sh");
    package("", &[]).write("p/data/secret/1.in", "").run(IMPORT).exits(2).says("1.in: this has no `.ans`");
}

#[test]
fn settings_that_are_not_followed_are_named() {
    let dir = package("type: scoring", &[("secret/g/pass-1", "echo 1", "1")]);
    dir.write("p/data/secret/testdata.yaml", "grader_flags: accept_if_any_accepted");
    dir.run(IMPORT).exits(0).says("testdata.yaml:1").says("`accept_if_any_accepted` is not followed");
    dir.run("import kattis p/data loose")
        .exits(0)
        .says("p/problem.yaml: its limits and validator are left out");
}
