//! `import autotest`: each rule, by the verdicts that small programs get.

use crate::support::{Run, TestDir};

/// Imports `spec/tests.txt`, and checks `work/`. A label says its verdict: `pass_*`, `wrong_*` and so on.
fn verdicts_are_as_labelled(dir: &TestDir, spec: &str) -> Run {
    let imported = dir.write("spec/tests.txt", spec).run("import autotest spec suite");
    imported.exits(0);
    let (run, marked) = dir.check("--explain all");
    assert!(!marked["cases"].as_array().unwrap().is_empty());
    for case in marked["cases"].as_array().unwrap() {
        let (id, verdict) = (case["id"].as_str().unwrap(), case["verdict"].as_str().unwrap());
        assert!(verdict.starts_with(id.split('_').next().unwrap()), "{id} got {verdict}\n{run}");
    }
    imported
}

/// The program runs its first argument as a shell line.
fn shell() -> TestDir {
    let dir = TestDir::new();
    dir.write("work/p.sh", "#!/bin/sh\neval \"$1\"\n");
    dir
}

#[test]
fn output_is_compared_as_autotest_compares_it() {
    let spec = r#"
files=p.sh arguments=cat expected_stdout="a b\nc\n"
pass_same           stdin="a b\nc\n"
pass_line_ends      stdin="a b\rc\r\n"
pass_trailing       stdin="a b \t\nc \n"
wrong_trailing      stdin="a b \nc\n"  ignore_trailing_white_space=0
wrong_no_newline    stdin="a b\nc"
wrong_extra_newline stdin="a b\nc\n\n"
wrong_last_blanks   stdin="a " expected_stdout="a"
wrong_case          stdin="A b\nc\n"
pass_case           stdin="A b\nc\n"  ignore_case=1
wrong_case_false    stdin="A b\nc\n"  ignore_case=False
pass_no_is_true     stdin="A b\nc\n"  ignore_case=no
pass_spaces         stdin=" ab\nc\n"  ignore_white_space=True
wrong_joined        stdin="a b c\n"   ignore_whitespace=1
pass_blank          stdin="\na b\n \n\nc\n\n" ignore_blank_lines=1
wrong_first_blank   stdin=" \na b\nc\n" ignore_blank_lines=1
pass_ignored        stdin="a, b!\nc\n" ignore_characters=",!\n"
pass_only           stdin="xaé b\nc.\n" compare_only_characters="abc"
wrong_only_wide     stdin="a→b\nc\n" compare_only_characters="abc"
wrong_only_outranks stdin="b\nc\n" compare_only_characters="abc" ignore_characters=a
pass_only_capitals  stdin="Z\nZ\n" compare_only_characters=AZ ignore_case=1
wrong_not_empty     stdin="\n" expected_stdout="" ignore_blank_lines=1
wrong_empty         expected_stdout="\n" ignore_blank_lines=1
pass_bad_bytes      stdin=b"\xff\n" expected_stdout=b"\xfe\n"
wrong_bytes         stdin=b"\xff\n" expected_stdout=b"\xfe\n" unicode_stdout=0
pass_filter         stdin="c\ra b\n" prediff_filter=sort
wrong_filter        stdin="c\nb\n" postprocess_output_command="sort | cat"
wrong_filter_empty  postprocess_output_command="tr -d a-z"
pass_filtered_away  stdin="xyz" expected_stdout="abc\n" ignore_blank_lines=1 post_process_output_command=['tr', '-d', 'a-z']
harness_filter      stdin="x\n" postprocess_output_command=false
"#;
    verdicts_are_as_labelled(&shell(), spec).says("spec/tests.txt:13: `no` is taken as true");
}

#[test]
fn streams_files_environment_and_limits_are_carried_over() {
    let dir = shell();
    for (name, text) in [
        ("one.txt", "1\r\n"),
        ("two.txt", "2\n"),
        ("answer.txt", "1\n2\n"),
        ("pass_implicit.stdin", "x\n"),
        ("pass_implicit.stdout", "x\n"),
        ("pass_documented.expected_stdout", "y\n"),
        ("pass_documented.stderr", "z\n"),
        ("p.sh", "the solution"),
        ("automarking.txt", ""),
    ] {
        dir.write(&format!("spec/{name}"), text);
    }
    let spec = r#"
program=p.sh max_cpu=5 no_reproduce_command=1
_word=hello
pass_status     arguments="exit 3"
pass_dies       arguments="echo a; kill -SEGV $$" expected_stdout="a\n"
wrong_stderr    arguments="echo oops >&2"
pass_allowed    arguments="echo oops >&2" allow_unexpected_stderr=1
pass_stderr     arguments="echo oops >&2" expected_stderr="oops\n"
wrong_silent    arguments=true expected_stderr="oops\n"
pass_joined     arguments=cat stdin=['one.txt', 'two.txt'] expected_stdout_file=answer.txt
pass_implicit   arguments=cat
pass_documented arguments="echo y; echo z >&2"
pass_supplied   arguments="ls" expected_stdout="one.txt\np.sh\ntwo.txt\n"
pass_list       command=./p.sh 'echo "$2"' '$HOME' expected_stdout="$HOME\n"
pass_shell      command="echo $HOME | p.sh cat" expected_stdout=".\n" arguments=unused
pass_format     arguments=f"echo {_word}"
pass_format     expected_stdout=f"""{_word}
"""
pass_env        arguments='echo $A $LC_COLLATE' environment_set={'A': 1, 'PATH': '/'} expected_stdout="1 POSIX\n"
pass_setup      setup_command="echo s > made; echo noise" arguments="cat made" expected_stdout="s\n"
pass_files      arguments="echo 2 > out; exit 1" expected_files={'out': ['answer2.txt']}
wrong_file      arguments="echo 1 > out" expected_file_name=out expected_file_contents="2\n"
wrong_no_file   arguments=true expected_files={"out": "2"}
timeout_cpu     arguments="head -c 9000000000 /dev/zero | cksum" cpu=0.1 max_open_files=1
timeout_wall    arguments="sleep 30" timeout=0.2
output_usual    arguments="head -c 10001 /dev/zero"
wrong_within    arguments="head -c 10000 /dev/zero"
pass_raised     arguments="echo abc" expected_stdout="abc\n" max_stdout_bytes=1
output_set      arguments="echo 'abc   '" expected_stdout="abc\n" max_stdout_bytes=5
output_file     arguments="head -c 99999 /dev/zero > big" max_file_size_bytes=9000
"#;
    verdicts_are_as_labelled(dir.write("spec/answer2.txt", "2\n"), spec)
        .says("spec/tests.txt:2: `no_reproduce_command` only changes how")
        .says("spec/tests.txt:19: the variable `PATH`")
        .says("spec/tests.txt:24: `max_open_files` is a limit")
        .says("spec/p.sh: students hand in their own")
        .says("spec/automarking.txt: these marking tests are left out");
    assert!(dir.read("suite/suite.yaml").contains("# Not carried over: tests.txt:24:"));
}

#[test]
fn programs_are_checked_and_built_as_autotest_builds_them() {
    let dir = TestDir::new();
    dir.write("work/a.c", "#include <stdio.h>\n#ifndef N\n#define N 1\n#endif\nint f(void) { return N; }\nint main(void) { printf(\"%d\\n\", f()); }")
        .write("work/bad.sh", "if")
        .write("spec/driver.c", "#undef main\n#include <stdio.h>\nint f(void);\nint main(void) { printf(\"%d\\n\", f() + 10); }");
    let spec = r#"
files=a.c
pass_usual     expected_stdout="1\n"
pass_first     compilers=[[['no-such-cc'], ['gcc', '-DN=2']]] expected_stdout="2\n"
pass_both      compilers="gcc -O0:gcc -O1" expected_stdout="1\n"
pass_commands  compile_commands=[['gcc', '-DN=3', '-o', '%']] expected_stdout="3\n"
build_checker  checkers=["grep -q goto"]
build_syntax   files=bad.sh
build_glob     files=z*.c program=a
pass_before    pre_compile_command=sed -i s/1$/4/ a.c pre_compile_command_shell=1 expected_stdout="4\n"
compiler_args=-Dmain=_main driver.c a.c -o a
pass_driver    expected_stdout="11\n"
"#;
    verdicts_are_as_labelled(&dir, spec).says("tests.txt:9: `z*.c` is not required");
    dir.write(
        "work/a.c",
        "#include <stdio.h>\nint main(void) {\n#ifndef __OPTIMIZE__\nputs(\"1\");\n#endif\n}",
    );
    dir.run("check suite/pass_both --submission work").says("1 of 2 cases passed; score 0 of 1");
}

#[test]
fn a_bad_spec_makes_nothing() {
    for (line, words) in [
        ("t stdin=['nowhere']", "cannot read `nowhere`"),
        ("t cpu=fast", "must be a number"),
        ("t expected_files={'../x': ''}", "is not a file inside"),
        ("t ignore_cas=1", "did you mean `ignore_case`?"),
    ] {
        let dir = TestDir::new();
        dir.write("spec/tests.txt", format!("files=a.c\n{line}"));
        dir.run("import autotest spec/tests.txt suite").exits(2).says("spec/tests.txt:2:").says(words);
        assert_eq!(std::fs::read_dir(dir.path("")).unwrap().count(), 1);
    }
}

#[test]
fn the_program_is_told_from_the_other_files_of_a_command() {
    let dir = TestDir::new();
    dir.write("spec/data.txt", "5\n").write("spec/run.sh", "#!/bin/sh\n./prog").write(
        "work/prog.c",
        r#"#include <stdio.h>
        int deep(int n) { volatile char room[100]; room[0] = 0; return n ? deep(n - 1) + room[0] : 0; }
        int main(int count, char **words) { int n = 0; scanf("%d", &n); printf("%d\n", n + count + deep(100000)); }"#,
    );
    let spec = r#"
files=prog.c expected_stdout="6\n"
pass_piped      command="cat ./data.txt | ./prog"
pass_redirected command="./prog<data.txt|sort"
pass_driven     command=./run.sh stdin="5"
pass_empty_word arguments=['', 'x'] stdin="3"
"#;
    verdicts_are_as_labelled(&dir, spec);
}

#[test]
fn students_are_supplied_with_what_they_need_and_no_more() {
    let dir = TestDir::new();
    for name in
        ["hi.sh", "aid.sh", "poem.txt", "pass_own.stdin", "common.h", "secret.txt", "automarking.txt.bak"]
    {
        dir.write(&format!("spec/{name}"), "verse\n");
    }
    dir.write("spec/automarking.txt", "# with common.h\nm stdin=['secret.txt']\n");
    dir.write("work/hi.sh", "read name; cat \"$name\" 2>/dev/null || echo \"$name\"");
    let spec = "files=*.sh command='sh hi.sh' expected_stdout=['poem.txt']\npass_named stdin='poem.txt\\n'\npass_own\n";
    verdicts_are_as_labelled(&dir, spec)
        .says("hi.sh: this fits `files`, so it is taken for a solution")
        .says("aid.sh: this is supplied")
        .says("only these tests name `secret.txt`");
    let supplied = crate::support::files_under(&dir.path("suite/supplied-files"));
    let mut names: Vec<_> = supplied.iter().map(|file| file.file_name().unwrap()).collect();
    names.sort();
    assert_eq!(names, ["aid.sh", "common.h", "poem.txt"]);
}

#[test]
fn staffs_built_solution_is_never_what_runs() {
    let dir = TestDir::new();
    dir.write("spec/sum", std::fs::read("/bin/true").unwrap()).write_c("work/sum.c", r#"puts("mine");"#);
    let spec =
        "files=sum.c compilers=[] pre_compile_command='make -s sum'\npass_own expected_stdout='mine\\n'\n";
    verdicts_are_as_labelled(&dir, spec).says("sum: this is built from what students hand in");
}

#[test]
fn neither_a_written_file_nor_staffs_script_is_taken_for_the_program() {
    let dir = TestDir::new();
    dir.write("spec/run_test", "#!/bin/sh\n./mine\n").write_c("work/mine.c", r#"puts("mine");"#);
    let spec = "files=mine.c expected_stdout='mine\\n'\npass_script command='./run_test 1'\n\
                pass_written command='true | mine > ./out; cat ./out'\n";
    verdicts_are_as_labelled(&dir, spec);
}

#[test]
fn the_marking_tests_keep_their_own_files_and_take_no_others() {
    let dir = shell();
    for name in ["words.txt", "m1.in", "m1.out", "fixed.txt"] {
        dir.write(&format!("spec/{name}"), "verse\n");
    }
    let marking =
        "files=p.sh _n=m1\nm stdin=[f'{_n}.in'] expected_stdout=[f'{_n}.out'] arguments=words.txt\n";
    let spec =
        "files=p.sh expected_stdout=['fixed.txt']\npass_asks arguments='xargs cat' stdin='words.txt\\n'\n";
    verdicts_are_as_labelled(dir.write("spec/automarking.txt", marking), spec)
        .says("only these tests name `m1.in`, `m1.out`")
        .says("what tests expect is not supplied: `fixed.txt`");
    dir.run("pack student suite").exits(0).says("They can read the supplied `words.txt`.");
}
