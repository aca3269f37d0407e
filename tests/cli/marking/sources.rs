//! The run's own copy of each student's code.

use std::fs;

use serde_json::json;

use super::marker::Marker;
use super::{PROGRAM, SUITE, assert_has, assert_lacks, class_of, graded, result};

#[test]
fn the_folder_of_reports_is_enough_to_mark_from() {
    let dir = class_of(SUITE, &["z1", "z2"]);
    dir.write("class/z1/photo.png", b"\x89PNG\0").write("class/z1/data.txt", "1\n".repeat(200_000));
    dir.write("class/z1/notes.txt", b"caf\xe9\r\n\x1b[2J\r\n");
    for shard in [1, 2] {
        dir.run(&format!("grade suite class --shard {shard}/2 --out shard{shard}")).exits(0);
    }
    dir.run("mark shard1 --as ana").exits(2).says("merge the shards");
    dir.run("report shard1 shard2 --out merged").exits(0);
    dir.write("late/z3/main.sh", format!("{PROGRAM}# z3\n"))
        .run("grade suite late --out merged --add")
        .exits(0);
    Marker::start(&dir, "merged --as ana")
        .change("z2", json!({"do": "comment", "text": "Good", "at": 5}))
        .finish("z2");
    dir.run("report merged --out out").exits(1);
    for folder in ["class", "late", "suite", "shard1", "shard2", "merged"] {
        fs::remove_dir_all(dir.path(folder)).unwrap();
    }

    let ben = Marker::start(&dir, "out --as ben");
    for id in ["z1", "z2", "z3"] {
        assert_has(&ben.student(id)["code"], &format!("# {id}"));
    }
    assert_has(&ben.student("z2")["notes"], "Good");
    assert_has(dir.read("out/feedback/z2.html"), "factor=2");
    let z1 = ben.student("z1");
    assert_has(&z1["tabs"], "data.txt, photo.png");
    let notes = z1["tabs"].as_str().unwrap().split("data-file=\"").nth(2).unwrap().split('"').next();
    let code =
        ben.post("view", &json!({"student": z1["handle"], "file": notes})).1["student"]["code"].clone();
    assert_has(code, "café</div><div class=\\\"line\\\" data-line=\\\"2\\\">&lt;ESC&gt;[2J</div>");
}

#[test]
fn a_run_that_kept_no_code_finds_the_files_that_are_unchanged() {
    let dir = graded(&["z1", "z2"]);
    fs::remove_dir_all(dir.path("out/sources")).unwrap();
    dir.write("class/z2/main.sh", "echo changed\n");
    let ana = Marker::start(&dir, "out --as ana");
    assert_has(&ana.student("z1")["code"], "# z1");
    assert_has(&ana.student("z2")["code"], "The code cannot be shown");
    assert_lacks(ana.student("z2"), "echo changed");
    ana.change("z1", json!({"do": "comment", "text": "Good", "at": 3})).finish("z1");
    ana.stop().exits(0).says("the code of `z2` cannot be shown");
    assert_has(dir.read("out/feedback/z1.html"), "read number");

    // A regrade keeps the marks, and only the code that is in use.
    dir.write("class/z2/main.sh", PROGRAM).run("grade suite class --out out").exits(1);
    dir.write("class/z2/main.sh", "echo 2\n").run("grade suite class --out out").exits(1);
    assert_eq!(result(&dir, "z1")["mark"], 20);
    assert_eq!(fs::read_dir(dir.path("out/sources")).unwrap().count(), 3);
}
