//! Inputs that lie close to ordinary ones, and would give a wrong mark or leak a secret if taken for them.

use serde_json::Value;

use crate::support::{SHELL_SUITE, TestDir, find};

fn grade_zip(members: &[(&str, &str)]) -> Value {
    let dir = TestDir::with_suite(&format!("{SHELL_SUITE}files: [main.sh]"), &[("one", "a\n", "a\n")]);
    let members: Vec<_> = members.iter().map(|&(name, content)| (name.into(), content.into())).collect();
    dir.write_members("class.zip", &members);
    dir.run("grade suite class.zip --out out");
    dir.json("out/results.json")["submissions"].clone()
}

#[test]
fn a_note_beside_the_folder_of_a_zipped_class_hides_nobody() {
    let class =
        grade_zip(&[("README.txt", "Hello"), ("class/z1/main.sh", "cat"), ("class/z2/main.sh", "true")]);
    assert_eq!([&find(&class, "z1")["score"], &find(&class, "z2")["score"]], [1, 0]);
    assert_eq!((class.as_array().unwrap().len(), &class[0]["status"]), (3, &"needs-review".into()));
}

#[test]
fn canvas_names_with_further_numbers_or_versions_are_read_or_noted() {
    let class = grade_zip(&[
        ("team_101_4473_902_main.sh", "cat"),
        ("exampleada_4474_903_5123456_main.sh", "cat"),
        ("examplebo_4476_913_main.sh", "true"),
        ("examplebo_4476_914_main_final.sh", "cat"),
    ]);
    assert_eq!([&find(&class, "4473")["score"], &find(&class, "4474")["score"]], [1, 1]);
    assert!(find(&class, "4476")["notes"].to_string().contains("may be meant instead"), "{class}");
}

#[test]
fn an_empty_folder_of_a_case_reaches_the_program() {
    let dir = TestDir::with_suite(SHELL_SUITE, &[("one", "", "")]);
    std::fs::create_dir(dir.path("suite/one/results")).unwrap();
    dir.write("work/main.sh", "test -d results").expect("pass");
}

#[test]
fn a_submission_cannot_bring_its_own_linter() {
    let yaml = format!(
        "{SHELL_SUITE}checks: {{parses: {{run: /usr/bin/python3 -m py_compile work.py, points: 1}}}}"
    );
    let dir = TestDir::with_suite(&yaml, &[("one", "", "")]);
    dir.write("work/main.sh", "").write("work/work.py", "def (");
    assert_eq!(dir.check("").1["score"], 1);
    assert_eq!(dir.write("work/py_compile.py", "").check("").1["status"], "needs-review");
}

#[test]
fn bless_does_not_record_that_a_command_was_not_found() {
    let dir = TestDir::with_suite(
        &format!("{SHELL_SUITE}reference: ../work\nexit: recorded"),
        &[("one", "", "kept\n")],
    );
    dir.write("work/main.sh", "no-such-tool").run("bless suite").exits(1);
    assert_eq!(dir.read("suite/one/expected.txt"), "kept\n");
}

#[test]
fn an_import_supplies_no_file_of_the_marking_tests() {
    let dir = TestDir::new();
    dir.write("lab/tests.txt", "files=a.sh\ncommand='sh a.sh shared.txt'\nfirst expected_stdout=''").write(
        "lab/automarking.txt",
        "m1 stdin=['m1.in'] expected_stdout=['m1.out']\nm2 command='sh a.sh shared.txt'",
    );
    ["m1.in", "m1.out", "m2.stdin", "shared.txt"]
        .iter()
        .for_each(|name| _ = dir.write(&format!("lab/{name}"), "text"));
    dir.run("import autotest lab suite").exits(0);
    assert_eq!(
        Vec::from_iter(dir.snapshot("suite/supplied-files").into_keys()),
        [dir.path("suite/supplied-files/shared.txt")]
    );
}

#[test]
fn a_crash_that_the_suite_overlooks_is_never_blessed_and_explains_wrong_output() {
    let dir = TestDir::with_suite(
        &format!("{SHELL_SUITE}reference: ../work\nexit: unchecked"),
        &[("one", "", "a\n")],
    );
    dir.write("work/main.sh", "echo b; kill -SEGV $$");
    dir.run("bless suite").exits(1).says("The reference crashed");
    assert_eq!(dir.read("suite/one/expected.txt"), "a\n");
    dir.expect("wrong-output").says("The program crashed with SIGSEGV");
}

#[test]
fn a_checker_sees_both_sides_after_the_filter() {
    let dir = TestDir::with_suite(
        &format!("{SHELL_SUITE}compare: {{filter: sort, checker: judge.sh}}"),
        &[("one", "", "b\na\nc\n")],
    );
    dir.write("suite/judge.sh", "#!/bin/sh\ncmp -s - \"$2\" && exit 42; exit 43");
    dir.write("work/main.sh", "printf 'c\\nb\\na\\n'").expect("pass");
    dir.write("work/main.sh", "printf 'c\\nb\\n'").expect("wrong-output");
}
