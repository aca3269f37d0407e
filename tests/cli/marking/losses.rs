//! Kills, regrades, resubmissions, and what drives and git do to a marker's file.

use std::fs;

use serde_json::{Value, json};

use super::marker::Marker;
use super::{PROGRAM, assert_has, assert_lacks, graded, result};

#[test]
fn a_markers_file_reads_alike_however_it_was_merged_or_saved() {
    let dir = graded(&["z1", "z2"]);
    let ana = Marker::start(&dir, "out --as Ana");
    let comment = json!({"id": "same-1", "do": "comment", "text": "Très bien", "at": 2});
    ana.change("z1", comment.clone()).change("z1", comment).deduct("z1", "Too long").finish("z1");
    ana.change("z2", json!({"do": "points", "line": "style", "points": "4"}));
    ana.change("z2", json!({"do": "points", "line": "style", "points": "7.5"})).finish("z2");
    drop(ana);
    dir.run("report out").exits(0);
    assert_eq!(dir.read("out/gradebook.csv"), "id,mark\nz1,17\nz2,17.5\n");
    assert_eq!(dir.read("out/feedback/z1.txt").matches("Très bien").count(), 1);

    let (path, clean, results) =
        ("out/marking/Ana.jsonl", dir.read("out/marking/Ana.jsonl"), dir.read("out/results.json"));
    let lines: Vec<&str> = clean.lines().collect();
    let (early, late) = (lines[..3].join("\n"), lines[3..].join("\n"));
    let reversed: Vec<&str> = clean.lines().rev().collect();
    // Cut at every byte, which takes in the middle of a letter and of a number.
    let cut =
        lines.iter().flat_map(|line| (1..line.len()).map(|end| [&line.as_bytes()[..end], b"\n"].concat()));
    for (own, copy) in [
        (format!("\u{feff}{}\r\n\r\n", lines.join("\r\n")).into_bytes(), String::new()),
        (
            format!("<<<<<<< HEAD\n{early}\n||||||| base\n=======\n{late}\n>>>>>>> theirs\n").into(),
            String::new(),
        ),
        (reversed.join("\n").into(), clean.clone()),
        (early.clone().into(), late.clone()),
        (
            [cut.flatten().collect(), format!("{clean}{}\0\0", &lines[0][..30]).into_bytes()].concat(),
            String::new(),
        ),
    ] {
        dir.write(path, own).write("out/marking/Ana (conflicted copy 2026-03-04).jsonl", copy);
        dir.run("report out --out out").exits(0);
        assert_eq!(dir.read("out/results.json"), results);
    }
    Marker::start(&dir, "out --as ana").deduct("z1", "Magic numbers").publish();
    assert_eq!(result(&dir, "z1")["mark"], 15);
    assert_eq!(fs::read_dir(dir.path("out/marking")).unwrap().count(), 2);

    let before = dir.snapshot("out/feedback");
    dir.write(path, format!("{early}\nnot a change\n{late}\n"));
    dir.run("report out").exits(2).says("Ana.jsonl:4: this is not a marker's change");
    assert_has(
        Marker::start(&dir, "out --as ben").post("view", &json!({})).1["problem"].clone(),
        "Ana.jsonl:4",
    );
    dir.write(path, &early);
    dir.run("grade suite class --out out").exits(2).says("made from 7 changes by ana, and this has 3");
    assert_eq!(dir.snapshot("out/feedback"), before);
    dir.run("report out --replace").exits(1);
}

#[test]
fn a_tab_cannot_replace_a_value_that_it_has_not_seen() {
    let dir = graded(&["z1"]);
    let ana = Marker::start(&dir, "out --as ana");
    ana.change("z1", json!({"id": "one-1", "do": "points", "line": "style", "points": "4"}));
    ana.change("z1", json!({"id": "one-2", "do": "comment", "text": "First"}));
    ana.change("z1", json!({"do": "comment", "text": "Edited here", "replaces": ["one-2"]})).new_tab();
    ana.change("z1", json!({"do": "comment", "text": "Edited there", "replaces": ["one-2"]}));
    ana.refuses("z1", json!({"do": "points", "line": "style", "points": "9"}), "changed this somewhere else");
    ana.change("z1", json!({"do": "points", "line": "style", "points": "5", "replaces": ["one-1"]}))
        .finish("z1")
        .publish();
    let z1 = result(&dir, "z1");
    assert_eq!(
        (&z1["mark"], &z1["comments"]),
        (&json!(15), &json!([{"text": "Edited here"}, {"text": "Edited there"}]))
    );
}

#[test]
fn a_regrade_is_picked_up_and_a_resubmission_is_flagged_with_no_comment_on_a_wrong_line() {
    let dir = graded(&["z1", "z2"]);
    let ana = Marker::start(&dir, "out --as ana");
    for (line, text) in [(2, "Stays"), (5, "Goes")] {
        ana.change("z1", json!({"do": "comment", "text": text, "at": line}));
    }
    ana.deduct("z1", "Too long").finish("z1").finish("z2");
    ana.change(
        "z2",
        json!({"do": "adjust", "target": "total", "action": "add", "value": "-1", "reason": "Lab rules"}),
    );
    let before = ana.student("z1");

    dir.write("class/z1/main.sh", format!("# new\n# lines\n{PROGRAM}# other\n"))
        .write("class/z3/main.sh", PROGRAM);
    dir.run("grade suite class --out out").exits(1).says("The files have changed since ana marked them");
    assert_eq!(
        ["z1", "z2", "z3"].map(|id| result(&dir, id)["mark"].clone()),
        [Value::Null, json!(19), Value::Null]
    );
    assert_has(&result(&dir, "z3")["reason"], "nobody has marked `style` yet");
    assert_lacks(dir.read("out/feedback/z1.txt"), "Stays");
    assert_eq!((ana.rows().len(), &ana.row("z1")["stage"][1]), (3, &json!("Files changed")));

    // A tab that still shows the old files.
    ana.change(
        "z1",
        json!({"do": "comment", "text": "Late", "at": [before["file"], 1], "files": before["files"]}),
    );
    ana.refuses(
        "z1",
        json!({"do": "done", "lines": ["style"], "files": before["files"]}),
        "have just changed",
    );
    ana.finish("z1").publish();
    assert_eq!(result(&dir, "z1")["mark"], 17);
    let text = dir.read("out/feedback/z1.txt");
    assert_has(&text, "  main.sh, line 4: read number\n    Stays");
    assert_has(&text, "An earlier version of main.sh, line 5: # z1\n    Goes");
    assert_has(&text, "An earlier version of main.sh, line 1: # doubles\n    Late");

    dir.write("class/z2/main.sh", PROGRAM).run("grade suite class --out out").exits(1);
    ana.finish("z2").publish();
    assert_has(&result(&dir, "z2")["reason"], "the files have changed since ana adjusted `total`");
    let keep = ana.offered("z2", "data-change").into_iter().find(|change| change["reason"] == "Lab rules");
    ana.change("z2", keep.unwrap()).publish();
    assert_eq!(result(&dir, "z2")["mark"], 19);
}

#[test]
fn saving_does_not_wait_for_a_run_that_has_the_folder() {
    let dir = graded(&["z1"]);
    let ana = Marker::start(&dir, "out --as ana");
    let lock = fs::File::open(dir.path("out")).unwrap();
    lock.lock().unwrap();
    ana.deduct("z1", "Too long").finish("z1");
    drop(lock);
    ana.stop().exits(0).says("a mark for 1 of 1");
    assert_eq!(dir.read("out/gradebook.csv"), "id,mark\nz1,17\n");

    let ana = Marker::start(&dir, "out --as ana --no-publish");
    ana.deduct("z1", "Magic numbers");
    ana.stop().exits(0);
    assert_eq!(result(&dir, "z1")["mark"], 17);
}
