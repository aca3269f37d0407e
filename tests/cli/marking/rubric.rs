//! Deductions, typed marks, and overruling an automatic line.

use serde_json::json;

use super::marker::Marker;
use super::{SUITE, assert_has, class_of, graded, result};

fn with_items(items: &str) -> String {
    format!("{}    items: {items}\n", SUITE.split("    items:").next().unwrap())
}

#[test]
fn items_are_read_in_each_natural_spelling() {
    let dir = class_of(SUITE, &["z1"]);
    let lines = [
        "{Long: 1.5}",
        "{Long: -1.5}",
        "{Long: {points: 1.5}}",
        "[{name: Long, points: -1.5}]",
        "[{Long: 1.5}]",
        "[{Long: {deduct: 1.5}}]",
        "[{description: Long, points: 1.5}]",
    ];
    let more = lines
        .iter()
        .enumerate()
        .map(|(index, items)| format!("  line{index}: {{points: 2, items: {items}}}\n"));
    dir.write("suite/suite.yaml", SUITE.to_owned() + &more.collect::<String>())
        .run("grade suite class --out out")
        .exits(0);
    for index in 1..=lines.len() {
        assert_eq!(
            dir.json("out/results.json")["suites"][0]["manual"][index]["items"],
            json!([{"name": "Long", "points": 1.5}])
        );
    }
    for (items, cause) in [
        ("{Long: lots}", "expected the points to take off"),
        ("{Long: {pionts: 2}}", "did you mean `points`"),
        ("[Long]", "`Long` has no `points`"),
        ("[{points: 2}]", "has no `name`"),
        ("[{Long: 1}, {Long: 2}]", "two items are called `Long`"),
    ] {
        dir.write("suite/suite.yaml", with_items(items))
            .run("grade suite class --out out")
            .exits(2)
            .says("suite.yaml:")
            .says(cause);
    }
}

#[test]
fn a_deduction_counts_once_and_follows_the_suite() {
    let dir = graded(&["z1", "z2"]);
    let ana = Marker::start(&dir, "out --as ana");
    for line in [2, 3] {
        ana.change("z1", json!({"do": "comment", "line": "style", "item": "Too long", "at": line}));
    }
    ana.finish("z1")
        .deduct("z2", "Too long")
        .change("z2", json!({"do": "points", "line": "style", "points": "50%"}))
        .finish("z2");
    ana.publish();
    assert_eq!(dir.read("out/gradebook.csv"), "id,mark\nz1,17\nz2,15\n");
    assert_has(dir.read("out/feedback/z1.txt"), "Too long (style, counted once)");
    assert_has(dir.read("out/feedback/z2.txt"), "-3 Too long\n    -2 for the work as a whole");

    ana.change(
        "z1",
        json!({"do": "item", "line": "style", "name": "Too long", "title": "Long", "points": "1"}),
    );
    dir.run("grade suite class --out out").exits(0);
    assert_eq!(dir.read("out/gradebook.csv"), "id,mark\nz1,19\nz2,17\n");
    dir.write("suite/suite.yaml", with_items("{Too long: 9}")).run("grade suite class --out out").exits(0);
    assert_eq!(dir.read("out/gradebook.csv"), "id,mark\nz1,11\nz2,10\n");
    dir.write("suite/suite.yaml", SUITE.replace("points: 10", "points: 5").replace("Too long", "Other"))
        .run("grade suite class --out out")
        .exits(1);
    assert_has(&result(&dir, "z2")["reason"], "ana marked `style` out of 10, and it is now out of 5");
}

#[test]
fn markers_can_take_a_line_each() {
    let dir = class_of(&format!("{SUITE}  report: {{points: 5}}\n"), &["z1"]);
    dir.run("grade suite class --out out").exits(0);
    Marker::start(&dir, "out --as ana --only style").deduct("z1", "Too long").finish("z1").publish();
    assert_eq!(result(&dir, "z1")["reason"], "nobody has marked `report` yet");
    let ben = Marker::start(&dir, "out --as ben --only report");
    assert_eq!(ben.row("z1")["isFinished"], false);
    ben.change("z1", json!({"do": "points", "line": "report", "points": "4"})).finish("z1").publish();
    assert_eq!(result(&dir, "z1")["mark"], 21);
}

#[test]
fn a_finding_about_a_whole_file_names_it() {
    let line = "manual:\n  commenting: {points: 1, evidence: [comments]}\n";
    let dir = class_of(&SUITE.replace("[main.sh]", "[main.sh, bare.c]").replace("manual:\n", line), &["z1"]);
    dir.write("class/z1/bare.c", "int main(void) { return 0; }\n")
        .run("grade suite class --out out")
        .exits(0);
    let section = Marker::start(&dir, "out --as ana").student("z1")["sections"][1].clone();
    assert_has(&section, "This file has comments");
    assert_has(&section, "bare.c");
}

#[test]
fn a_finding_is_shown_on_its_line_and_can_be_overruled() {
    let rules = "source:\n  standard: {points: 4, forbid: [goto]}\n";
    let dir = class_of(&format!("{}{rules}", SUITE.replace("[main.sh]", "[main.sh, jump.c]")), &["z1", "z2"]);
    for id in ["z1", "z2"] {
        dir.write(&format!("class/{id}/jump.c"), "int main(void) {\n    goto end;\nend:\n    return 0;\n}\n");
    }
    dir.run("grade suite class --out out").exits(0);
    let ana = Marker::start(&dir, "out --as ana");
    let at = ana.offered("z1", "data-go").remove(0);
    let notes =
        ana.post("view", &json!({"student": ana.row("z1")["handle"], "file": at[0]})).1["student"]["notes"]
            .clone();
    assert_eq!((&at[1], &notes[0][0]), (&json!(2), &json!(2)));
    assert_has(&notes[0][1], "Rule broken");

    ana.change("z1", json!({"do": "points", "line": "standard", "points": "3"}));
    ana.change("z1", json!({"do": "comment", "line": "standard", "text": "It only cleans up"})).publish();
    // Overruling alone does not begin the marking of the class.
    assert_eq!(["z1", "z2"].map(|id| result(&dir, id)["mark"].clone()), [13, 10]);
    ana.finish("z1").publish();
    assert_eq!(result(&dir, "z1")["mark"], 23);
    assert_has(dir.read("out/feedback/z1.html"), "It only cleans up");
}
