//! What both imports promise: a working program passes, and a key is carried over or named.

use crate::support::TestDir;

fn autotest(spec: &str, beside: &[(&str, &str)]) -> TestDir {
    let dir = TestDir::new();
    dir.write("spec/tests.txt", spec).write("work/greet.sh", "#!/bin/sh\necho hey\n");
    beside.iter().for_each(|(name, text)| _ = dir.write(&format!("spec/{name}"), text));
    dir
}

#[test]
fn autotests_files_and_helpers_are_found_as_it_finds_them() {
    let spec = r#"files=greet.sh pre_compile_command=prepare
empty    expected_stdout="hey\n" expected_files={"errors.txt": ""}
implicit command="./greet.sh > said.txt" expected_file_name="said.txt"
line     command="drive.sh | cat" expected_stdout="hey\n"
list     command=["drive.sh"] expected_stdout="hey\n"
nested   command=./drive.sh expected_stdout="HEY\n" postprocess_output_command=shout
"#;
    let beside = [
        ("implicit.expected_file", "hey\n"),
        ("drive.sh", "#!/bin/sh\ngreet.sh\n"),
        ("prepare", "#!/bin/sh\n"),
        ("shout", "#!/bin/sh\ntr a-z A-Z\n"),
    ];
    let dir = autotest(spec, &beside);
    dir.run("import autotest spec suite").exits(0);
    dir.expect("pass");
    assert!(!dir.path("suite/supplied-files/implicit.expected_file").exists());
}

#[test]
fn a_driver_in_files_is_staffs_and_a_solution_is_not() {
    let spec = "files=front.sh greet.sh\none expected_stdout='hey\\n'";
    let dir = autotest(spec, &[("front.sh", "#!/bin/sh\n. ./greet.sh\n")]);
    dir.run("import autotest spec suite").exits(0).says("front.sh: this is in `files` and is supplied");
    dir.expect("pass");
    dir.write("work/front.sh", "exit 1").expect("pass");

    let dir = autotest(
        "files=greet.sh notes.txt\none expected_stdout='ho\\n'",
        &[("greet.sh", "#!/bin/sh\necho ho\n")],
    );
    dir.write("work/notes.txt", "").run("import autotest spec suite").exits(0);
    dir.expect("wrong-output");
}

#[test]
fn autotests_idle_parameters_and_unknown_languages_are_named() {
    let spec =
        "files=greet.hs program=greet\none command=./greet arguments=x\ntwo unicode_stdout=0 ignore_case=1";
    let dir = autotest(spec, &[]);
    dir.write("work/greet.hs", "main = return ()")
        .run("import autotest spec suite")
        .says("tests.txt:1: playmark has no recipe")
        .says("tests.txt:2: `arguments` is not used")
        .says("tests.txt:3: `ignore_case` is not used");
    dir.expect("needs-review");
}

fn kattis(problem: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write("p/problem.yaml", problem)
        .write("p/data/sample/1.in", "4\n")
        .write("p/data/sample/1.ans", "8\n");
    dir
}

#[test]
fn constants_are_filled_in_and_included_files_join_the_submission() {
    let dir = kattis("problem_format_version: 2025-09\nconstants: {factor: 2, mode: {value: strict}}");
    dir.write(
        "p/output_validator/judge.sh",
        "test $4 = {{mode.value}} -a $(cat) = $((4 * {{factor}})) && exit 42; exit 43",
    )
    .write("p/data/sample/test_group.yaml", "output_validator_args: [{{mode}}]")
    .write("p/include/python3/aid.py", "FACTOR = {{factor}}")
    .write(
        "p/include/default/main.c",
        "int twice(int); int printf(const char *, ...);\nint main() { printf(\"%d\", twice(4)); }",
    )
    .write("p/include/kotlin/Aid.kt", "");
    dir.run("import kattis p suite")
        .exits(0)
        .says("kotlin: this is for none of the languages")
        .never_says("constants");
    dir.write("class/a/two.py", "import aid\nprint(aid.FACTOR * int(input()))")
        .write("class/a/aid.py", "FACTOR = 3")
        .write("class/b/two.py", "print(8)")
        .write("class/c/twice.c", "int twice(int n) { return 2 * n; }");
    dir.run("grade suite class --out out").exits(0);
    let results = dir.json("out/results.json");
    let scores = results["submissions"].as_array().unwrap().iter().map(|marked| &marked["score"]);
    assert_eq!(Vec::from_iter(scores), [1, 1, 1], "{results}");
}

#[test]
fn new_cpp_builds_and_a_language_with_no_recipe_goes_to_a_person() {
    let dir = kattis("");
    dir.run("import kattis p suite").exits(0);
    dir.write("work/twice.go", "package main").expect("needs-review");
    dir.write("work/main.go", "package main").write("work/generate.py", "").expect("needs-review");
    let source = "#include <cstdio>\nconsteval int eight() { return 8; }\nint main() { std::printf(\"%d\", eight()); }";
    dir.write("work/main.cc", source).expect("pass");
}

#[test]
fn a_draft_package_scores_by_the_keys_that_it_uses() {
    let dir = kattis("problem_format_version: 2023-07-draft\ntype: scoring");
    dir.write("p/data/testdata.yaml", "grader_flags: ignore_sample").write("work/main.sh", "echo 8");
    for points in [30, 70] {
        let group = format!("p/data/secret/g{points}");
        dir.write(&format!("{group}/1.in"), "")
            .write(&format!("{group}/1.ans"), "8")
            .write(&format!("{group}/testdata.yaml"), format!("accept_score: {points}\ngrader_flags: min"));
    }
    dir.run("import kattis p suite --language shell").exits(0).never_says("accept_score");
    dir.expect("pass").says("score 100 of 100");
    dir.write("p/data/secret/g30/testdata.yaml", "max_score: 30")
        .run("import kattis p mixed")
        .says("g70/testdata.yaml:1: `accept_score` has no counterpart");
}
