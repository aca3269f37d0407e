//! The folder `feedback/`: what its files may hold, and how they are replaced.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::support::{Run, SHELL_SUITE, TestDir, files_under};

fn names(dir: &TestDir, folder: &str) -> Vec<String> {
    let files = files_under(&dir.path(folder)).into_iter();
    files.map(|file| file.file_name().unwrap().to_str().unwrap().into()).collect()
}

fn both_files(dir: &TestDir, id: &str) -> [String; 2] {
    ["html", "txt"].map(|kind| dir.read(&format!("out/feedback/{id}.{kind}")))
}

fn class_of(ids: &[&str]) -> TestDir {
    let dir = TestDir::with_suite(SHELL_SUITE, &[("one", "", "right\n")]);
    ids.iter().for_each(|id| _ = dir.write(&format!("class/{id}/main.sh"), "echo right"));
    dir.run("grade suite class --out out").exits(0);
    dir
}

#[test]
fn a_hidden_case_whose_input_the_program_echoes_is_in_nothing_for_students() {
    let dir = TestDir::with_suite(
        SHELL_SUITE,
        &[("shown", "open input\n", "right\n"), ("SECRET-id", "SECRET input\n", "SECRET output\n")],
    );
    dir.write("suite/SECRET-id/case.yaml", "hidden: true\ndescription: SECRET words\nhint: SECRET hint\n");
    dir.write("class/z111/main.sh", "read line; echo $line; echo $line >&2");
    dir.write("class/z222/main.sh", "read line; echo $line >&2; kill -ABRT $$");
    Run::of(dir.command(&[
        "grade",
        dir.path("suite").to_str().unwrap(),
        dir.path("class").to_str().unwrap(),
        "--out",
        "out",
    ]))
    .exits(0);
    assert!(dir.read("out/index.html").contains("SECRET input"));
    for (id, other) in [("z111", "z222"), ("z222", "z111")] {
        for file in both_files(&dir, id) {
            assert!(
                file.contains("open input") && file.contains("0 of 1 hidden case passed, for 0 of 1 points"),
                "{file}"
            );
            for private in ["SECRET", other, dir.path("").to_str().unwrap()] {
                assert!(!file.contains(private), "{private} in {file}");
            }
        }
    }
}

#[test]
fn no_board_of_a_hidden_game_is_in_a_students_player() {
    let dir = TestDir::new();
    dir.write(
        "suite/suite.yaml",
        "format: 1\ngame: freefall\nfiles: [main.sh]\nbuild: 'true'\nrun: sh main.sh\n",
    );
    dir.write("suite/shown/input.txt", "1\n0 0 9 4\n2\n").write("suite/veiled/input.txt", "1\n0 0 9 8\n2\n");
    dir.write("suite/veiled/case.yaml", "hidden: true\n").run("bless suite").exits(0);
    dir.write("class/z1/main.sh", "").run("grade suite class --out out").exits(0);
    let [page, _] = both_files(&dir, "z1");
    assert!(dir.read("out/index.html").contains("8{9}"));
    assert!(
        page.contains("4{9}")
            && !page.contains("8{9}")
            && !page.contains("0 0 9 8")
            && !page.contains("veiled")
    );
}

#[test]
fn why_the_machine_failed_is_for_staff_alone() {
    let dir = TestDir::with_suite("format: 1\nrun: /no/such/staff-tool\n", &[("one", "", "right\n")]);
    dir.write("class/z1/main.sh", "").run("grade suite class --out out").exits(3);
    assert!(dir.read("out/incomplete/index.html").contains("staff-tool"));
    for kind in ["html", "txt"] {
        let file = dir.read(&format!("out/incomplete/feedback/z1.{kind}"));
        assert!(
            file.contains("no fault of the submission") && file.contains("nothing here is final"),
            "{file}"
        );
        assert!(!file.contains("staff-tool"), "{file}");
    }
    dir.write("suite/suite.yaml", SHELL_SUITE).run("grade suite class --out out").exits(0);
    assert!(!dir.path("out/incomplete").exists());
}

#[test]
fn a_regrade_touches_only_the_files_that_change() {
    let dir = class_of(&["leaves", "mends", "stays"]);
    dir.write("out/feedback/tutors-notes.txt", "mine");
    fs::set_permissions(dir.path("out/feedback/mends.txt"), fs::Permissions::from_mode(0o600)).unwrap();
    let before = dir.snapshot("out/feedback");
    fs::remove_dir_all(dir.path("class/leaves")).unwrap();
    dir.write("class/mends/main.sh", "echo wrong").run("grade suite class --out out --replace").exits(0);
    assert_eq!(
        names(&dir, "out/feedback"),
        ["mends.html", "mends.txt", "stays.html", "stays.txt", "tutors-notes.txt"]
    );
    for (path, file) in dir.snapshot("out/feedback") {
        assert_eq!(file != before[&path], path.file_stem().unwrap() == "mends", "{}", path.display());
    }
    assert!(dir.read("out/feedback/mends.txt").contains("Mark: 0 out of 1"));
    assert_eq!(dir.path("out/feedback/mends.txt").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn stored_results_give_the_same_pages_again() {
    let dir = class_of(&["z1", "a b"]);
    dir.write("class/z1/main.sh", "echo wrong").run("grade suite class --out out").exits(0);
    dir.run("report out --out again").exits(0);
    assert_eq!(names(&dir, "out/feedback").len(), 4);
    for name in
        names(&dir, "out/feedback").iter().map(|name| format!("feedback/{name}")).chain(["index.html".into()])
    {
        assert_eq!(dir.read(&format!("out/{name}")), dir.read(&format!("again/{name}")));
    }
}

#[test]
fn a_failed_write_replaces_nothing() {
    let dir = class_of(&["z1", "z2"]);
    dir.write("class/z1/main.sh", "echo wrong").run("grade suite class --out newer").exits(0);
    let reports = || {
        let mut files = dir.snapshot("out");
        files.retain(|path, _| !path.to_str().unwrap().contains("/.playmark-"));
        files
    };
    let before = reports();
    // A page is too large for this limit, and results.json is not.
    for signal in ["trap '' XFSZ", "ulimit -c 0"] {
        let mut limited = Command::new("sh");
        let line = format!("{signal}; ulimit -f 16; exec \"$0\" report newer --out out");
        limited.args(["-c", &line, env!("CARGO_BIN_EXE_playmark")]).current_dir(dir.path(""));
        assert_ne!(Run::of(limited).code, 0);
        assert!(reports() == before, "{signal}");
    }

    fs::remove_file(dir.path("out/feedback/z2.txt")).unwrap();
    fs::create_dir(dir.path("out/feedback/z2.txt")).unwrap();
    let before = reports();
    dir.run("report newer --out out").exits(3).says("z2.txt is a folder");
    assert!(reports() == before);

    fs::remove_dir(dir.path("out/feedback/z2.txt")).unwrap();
    dir.run("report newer --out out").exits(0);
    assert_eq!(fs::read_dir(dir.path("out/feedback")).unwrap().count(), 4);
    assert_eq!(dir.read("out/feedback/z1.html"), dir.read("newer/feedback/z1.html"));
}
