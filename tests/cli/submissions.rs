//! What is taken as a submission, and what of it is used.

use std::os::unix::fs::symlink;

use crate::support::{C_SUITE, SHELL_SUITE, TestDir, find, verdicts};

fn class() -> TestDir {
    TestDir::with_suite(&format!("{SHELL_SUITE}files: [main.sh]\n"), &[("one", "", "right\n")])
}

#[test]
fn odd_names_are_paths_and_ids_stay_text() {
    let dir = class();
    let ids = ["-x", "007", "7", "Z123", "my game", "o'neil", "x; touch y", "z123"];
    ids.iter().for_each(|id| _ = dir.write(&format!("class/{id}.sh"), "echo right"));
    dir.write("class/.DS_Store", "")
        .write("class/__MACOSX/junk", "")
        .run("grade suite class --out out --min-score 100")
        .exits(0);
    let results = dir.json("out/results.json");
    assert!(results["submissions"].as_array().unwrap().iter().map(|marked| &marked["id"]).eq(ids.iter()));
    assert_eq!(results["submissions"][0]["notes"][0], "-x.sh was taken as main.sh");
}

#[test]
fn what_may_hold_the_work_goes_to_a_person_instead_of_getting_zero() {
    let dir = class();
    dir.write("class/fine/main.sh", "echo right")
        .write("class/none/notes.txt", "")
        .write("class/nested/task/a.sh", "echo right")
        .write("class/nested/task/b.sh", "echo wrong");
    dir.write("class/twice/main.sh", "echo right")
        .write("class/twice.sh", "echo right")
        .write("class/packed.zip", "PK");
    dir.write("class/huge/main.sh", "echo right").write("class/linked/notes.txt", "");
    std::fs::File::create(dir.path("class/huge/film")).unwrap().set_len(1 << 40).unwrap();
    symlink(dir.path("class/fine/main.sh"), dir.path("class/linked/main.sh")).unwrap();
    dir.run("grade suite class --out out")
        .exits(1)
        .says("a.sh, b.sh may be meant")
        .says("more than 64 MiB")
        .fits_80_columns();

    let results = dir.json("out/results.json");
    let marked = |id| find(&results["submissions"], id);
    assert_eq!(
        (&results["complete"], &marked("fine")["score"], &marked("none")["score"]),
        (&true.into(), &1.into(), &0.into())
    );
    assert_eq!(verdicts(marked("none")), ["missing-file"]);
    for (id, status) in [
        ("nested", "needs-review"),
        ("twice", "needs-review"),
        ("linked", "needs-review"),
        ("packed", "refused"),
        ("huge", "refused"),
    ] {
        assert!(marked(id)["status"] == status && marked(id)["score"].is_null(), "{}", marked(id));
    }
}

#[test]
fn a_submissions_own_suite_and_answers_count_for_nothing() {
    let dir = class();
    dir.write("work/suite.yaml", "format: 1\nrun: 'true'\n")
        .write("work/one/input.txt", "")
        .write("work/one/expected.txt", "mine\n");
    symlink(dir.path("suite/one/expected.txt"), dir.path("work/answer")).unwrap();
    let before = dir.write("work/expected.txt", "mine\n").snapshot("suite");
    dir.write("work/main.sh", "cat answer || echo mine").expect("wrong-output").says("left out");
    assert_eq!(dir.snapshot("suite"), before);
}

#[test]
fn a_suite_inside_the_submission_is_not_given_to_it() {
    let dir = TestDir::with_suite(SHELL_SUITE, &[("one", "", "./main.sh\n")]);
    symlink("suite/one/expected.txt", dir.write("main.sh", "find . ! -type d").path("answer")).unwrap();
    for _ in 0..2 {
        dir.run("check suite --submission . --out reports").exits(0);
    }
}

#[test]
fn stale_objects_and_programs_are_not_built_on() {
    let dir =
        TestDir::with_suite(&C_SUITE.replace("gcc -o main main.c", "make main"), &[("one", "", "right\n")]);
    dir.write_c("work/main.c", r#"puts("right");"#).write("work/main.o", "stale");
    std::fs::copy("/bin/sh", dir.path("work/main")).unwrap();
    dir.expect("pass");
}

#[test]
fn a_script_runs_without_its_permission_bit() {
    let dir = TestDir::with_suite("format: 1\nrun: ./main.sh\n", &[("one", "", "right\n")]);
    dir.write("work/main.sh", "#!/bin/sh\necho right\n").expect("pass");
    dir.write("work/main.sh", "#!/bin/sh\r\necho right\r\n").expect("pass").says("Windows line ends");
    dir.write("work/main.sh", "#!/no/such/sh\necho right\n")
        .expect("needs-review")
        .says("cannot be started here");
}

#[test]
fn hashes_follow_the_content_of_suite_and_submission() {
    let dir = class();
    let hashes = || {
        let submission = dir.check("").1["hash"].clone();
        (dir.json("out/results.json")["suites"][0]["hash"].clone(), submission)
    };
    dir.write("work/main.sh", "echo right");
    let first = hashes();
    dir.write("work/main.sh", "echo  right");
    let second = hashes();
    dir.write("suite/one/input.txt", "more");
    let third = hashes();
    assert!(first.0 == second.0 && first.1 != second.1 && second.0 != third.0 && second.1 == third.1);
}

#[test]
fn an_emptied_folder_stays_and_a_stale_library_goes() {
    let dir = TestDir::with_suite("build: ./build.sh\nrun: ./main\n", &[("one", "", "right\n")]);
    let rules = "main: libmain.a\n\tgcc -o main libmain.a\nlibmain.a: main.c\n\tgcc -c main.c -o obj/main.o && ar rc $@ obj/main.o\n";
    dir.write("work/Makefile", rules).write("work/obj/main.o", "stale").write("work/libmain.a", "!<arch>\n");
    dir.write("work/build.sh", "#!/bin/sh\nmake\n")
        .write_c("work/main.c", r#"puts("right");"#)
        .expect("pass");
}
