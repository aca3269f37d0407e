//! Several markers, sheets beside them, and teams.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::marker::Marker;
use super::{PROGRAM, SUITE, assert_has, assert_lacks, class_of, graded, result};

fn choose(marker: &Marker, id: &str, choice: &Value) {
    let offered = marker.offered(id, "data-change").into_iter();
    marker.change(
        id,
        offered.rev().find(|change| change["do"] == "decide" && change["choice"] == *choice).unwrap(),
    );
}

#[test]
fn a_disagreement_holds_the_mark_until_someone_decides() {
    let dir = graded(&["z1", "z2", "z3", "z4"]);
    let (ana, ben) = (Marker::start(&dir, "out --as ana"), Marker::start(&dir, "out --as ben"));
    ben.change("z1", json!({"do": "comment", "text": "Tidy"}));
    ana.deduct("z1", "Too long").finish("z1").deduct("z2", "Too long").finish("z2").finish("z3");
    ben.finish("z1");
    // Someone who comes after, and only comments, leaves the mark as it is.
    ben.change("z2", json!({"do": "comment", "text": "Seen"})).finish("z2");
    dir.write("style.csv", "student,style,comment\nz3,6,From the lab\nz4,9,\n");
    dir.run("report out --manual style.csv")
        .exits(1)
        .says("ana gave 7, ben gave 10")
        .says("ana gave 10, the sheet gave 6");
    assert_eq!(dir.read("out/gradebook.csv"), "id,mark\nz1,\nz2,17\nz3,\nz4,19\n");
    assert_lacks(dir.read("out/feedback/z1.txt"), "gave");
    assert_eq!(
        (&ben.row("z1")["stage"][1], &ben.row("z4")["stage"][1]),
        (&json!("Disagreement"), &json!("Marked"))
    );
    assert_has(ben.post("overview", &Value::Null).1, "+3.00 on 1 student");

    choose(&ben, "z1", &json!({"marker": "ana"}));
    choose(&ben, "z3", &json!("sheet"));
    ben.publish();
    assert_eq!(dir.read("out/gradebook.csv"), "id,mark\nz1,17\nz2,17\nz3,16\nz4,19\n");
    assert_has(dir.read("out/feedback/z1.txt"), "Tidy");
    assert_has(dir.read("out/feedback/z3.txt"), "From the lab");

    // The decision follows a shared deduction, and lapses when a marker's own mark changes.
    ana.change(
        "z1",
        json!({"do": "item", "line": "style", "name": "Too long", "title": "Too long", "points": "4"}),
    )
    .publish();
    assert_eq!(result(&dir, "z1")["mark"], 16);
    ben.deduct("z1", "Magic numbers").deduct("z4", "Magic numbers").publish();
    assert_has(&result(&dir, "z1")["reason"], "ana gave 6, ben gave 8");
    assert_has(&result(&dir, "z4")["reason"], "ben has begun to mark it");
}

#[test]
fn work_that_was_done_apart_is_merged_and_never_charged_twice() {
    let dir = graded(&["z1", "z2", "z3"]);
    dir.run("report out --out copy").exits(0);
    let (ana, ben) = (Marker::start(&dir, "out --as ana"), Marker::start(&dir, "copy --as ben"));
    let adjust = |value| json!({"do": "adjust", "target": "total", "action": "add", "value": value, "reason": "Lab rules"});
    for (marker, points, value) in [(&ana, "1", "-1"), (&ben, "2", "-5")] {
        marker
            .change("z1", json!({"do": "item", "line": "style", "title": "No tests", "points": points}))
            .finish("z1");
        marker.change("z2", adjust("-2")).finish("z2").change("z3", adjust(value)).finish("z3");
    }
    dir.write("out/marking/ben.jsonl", dir.read("copy/marking/ben.jsonl"));
    ana.publish();
    assert_has(&result(&dir, "z1")["reason"], "gave the deduction `No tests` different points");
    assert_eq!(result(&dir, "z2")["mark"], 18);
    assert_has(&result(&dir, "z3")["reason"], "adjusted `total` in different ways");

    let mut item = ana.offered("z1", "data-item").pop().unwrap();
    (item["do"], item["points"]) = (json!("item"), json!("1.5"));
    let delete =
        ana.offered("z3", "data-change").into_iter().find(|change| change["do"] == "remove").unwrap();
    ana.change("z1", item).change("z3", delete).publish();
    assert_eq!(result(&dir, "z1")["mark"], 18.5);
    assert!([json!(15), json!(19)].contains(&result(&dir, "z3")["mark"]));
}

#[test]
fn a_class_is_divided_and_a_sample_is_marked_blind() {
    let ids: Vec<String> = (1..=8).map(|number| format!("z{number}")).collect();
    let dir = graded(&ids.iter().map(String::as_str).collect::<Vec<_>>());
    let ana = Marker::start(&dir, "out --as ana --divide ana,ben --twice 25%");
    let ben = Marker::start(&dir, "out --as Ben --divide ben,ana");
    assert!(!dir.path("out/marking/Ben.jsonl").exists());
    let (hers, his) = (BTreeSet::from_iter(ana.students()), BTreeSet::from_iter(ben.students()));
    let twice: Vec<&String> = hers.intersection(&his).collect();
    assert_eq!((hers.len(), his.len(), twice.len()), (5, 5, 2));

    ana.change(twice[0], json!({"do": "comment", "text": "Her words"}))
        .deduct(twice[0], "Too long")
        .finish(twice[0]);
    assert_eq!(
        (&ben.row(twice[0])["points"], &ben.row(twice[0])["isFinished"]),
        (&Value::Null, &json!(false))
    );
    for hidden in ["Her words", "ana gave", "<b>17"] {
        assert_lacks(ben.student(twice[0]), hidden);
    }
    assert_lacks(ben.post("overview", &Value::Null).1, "7.00");
    dir.run("report out").exits(1).says("have only one marker's marks so far");
    ben.finish(twice[0]);
    assert_has(ben.student(twice[0]), "Her words");
    assert_eq!(ben.row(twice[0])["stage"][1], "Disagreement");

    dir.write("late/z9/main.sh", PROGRAM).run("grade suite late --out out --add").exits(1);
    let (hers_now, his_now) = (BTreeSet::from_iter(ana.students()), BTreeSet::from_iter(ben.students()));
    assert!(hers.is_subset(&hers_now) && his.is_subset(&his_now) && hers_now.union(&his_now).count() == 9);

    let rows = ids
        .iter()
        .enumerate()
        .map(|(index, id)| format!("{id},{},T{}\n", ["Cy", "ana"][index / 6], index / 3));
    dir.write("tutors.csv", format!("student,Tutor,class\n{}z9,ana,T2\n", rows.collect::<String>()));
    assert_eq!(Marker::start(&dir, "out --as cy --by tutor --roster tutors.csv").students(), ids[..6]);
    assert_eq!(ana.students(), ["z7", "z8", "z9"]);
    assert_eq!(
        Marker::start(&dir, "out --as b --divide a,b,c --by class --roster tutors.csv").students(),
        ids[3..6]
    );
    dir.run("mark out --as ana --by room").exits(2).says("no column is headed `room`");
    dir.run("mark out --as ana --by tutor --roster tutors.csv --divide ana,ben").exits(2).says("names `Cy`");
    dir.run("mark out --as ana --divide ana --twice 1").exits(2).says("at least two markers");
    for (second, error) in [
        ("ana.", "typos.csv:3: the marker `ana.` is spelt `ana` on line 2"),
        ("**ana**", "typos.csv:3: `**ana**` cannot be a marker's name"),
    ] {
        dir.write("typos.csv", format!("student,tutor\nz1,ana\nz2,{second}\n"));
        dir.run("mark out --as ana --by tutor --roster typos.csv").exits(2).says(error);
    }
}

#[test]
fn a_team_is_marked_once_and_one_member_can_be_adjusted() {
    let dir = class_of(SUITE, &["z1", "z2", "z3"]);
    dir.write("class/z2/main.sh", dir.read("class/z1/main.sh"))
        .write("teams.csv", "student,team\nz1,Red\nz2,Red\n");
    dir.run("grade suite class --out out --gradebook roster.csv --teams teams.csv").exits(0);
    let ana = Marker::start(&dir, "out --as ana");
    assert_eq!((ana.rows().len(), &ana.row("z1")["name"]), (2, &json!("Red")));
    ana.change("z1", json!({"do": "comment", "line": "style", "item": "Too long", "at": 3})).finish("z1");
    let adjust = json!({"do": "adjust", "member": "1", "target": "total", "action": "multiply", "value": "50%", "reason": "Absent"});
    ana.change("z1", adjust).publish();
    assert_eq!(dir.read("out/gradebook.csv"), "id,mark\nz1,17\nz2,8.5\nz3,\n");
    assert_has(dir.read("out/feedback/z2.html"), "factor=2");
    assert_has(dir.read("out/feedback/z2.txt"), "Absent");
    assert_lacks(dir.read("out/feedback/z1.txt"), "Absent");

    ana.stop();
    dir.write("sheet.csv", "Username,Lab [Total Pts: 20 Score] |1,Feedback to Learner\nz1,,\nz2,,\nz3,,\n");
    dir.run("report out --gradebook sheet.csv").exits(1);
    let filled = dir.read("out/gradebook.csv");
    assert_eq!(
        [": Too long (style -", "Absent"].map(|words| filled.matches(words).count()),
        [2, 1],
        "{filled}"
    );
}
