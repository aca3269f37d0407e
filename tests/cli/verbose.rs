//! `-v` says why playmark did what it did.

use crate::support::TestDir;

const GRADE: &str = "-v grade suite class --out out --sandbox off";

fn class(yaml: &str, program: &str) -> TestDir {
    let dir = TestDir::with_suite(yaml, &[("one", "", "right\n")]);
    dir.write("class/ada/main.sh", program);
    dir
}

#[test]
fn it_names_the_sandbox_and_says_why_the_cache_was_used_or_not() {
    let dir = class("build: sh -n main.sh\nrun: sh main.sh", "echo right");
    dir.run(GRADE)
        .exits(0)
        .says("debug: using the `off` sandbox")
        .says("debug: ada: building, as nothing is stored")
        .says("debug: ada: running 1 case, as nothing is stored");
    dir.write("suite/two/input.txt", "2\n").write("suite/two/expected.txt", "right\n");
    dir.run(GRADE)
        .exits(0)
        .says("debug: ada: reusing 1 stored result, as the files, settings and tools have not changed")
        .says("debug: ada: running 1 case, as each is new, changed")
        .says("debug: ada: reusing the stored build");
    dir.run(&GRADE.replace("-v ", "")).exits(0).never_says("debug:");
}

#[test]
fn it_says_why_a_case_was_run_again() {
    let dir = class("run: sh main.sh", "kill -KILL $$");
    dir.run(GRADE).says("debug: ada, one: running again alone, as it was killed, and not by playmark");
}

#[test]
fn it_says_what_was_tried_to_find_whose_fault_it_is() {
    let dir = class("build: gcc main.c\nrun: ./a.out", "");
    dir.write("class/ada/main.c", "not C");
    dir.run(GRADE).says("debug: ada: trying gcc on a program of our own");
}
