//! From a score to a mark: scaling, marks by a person, and adjustments.

use serde_json::Value;

use crate::support::{Run, SHELL_SUITE, TestDir, find, repo};

pub const HEAD: &str = "student,target,action,value,reason\n";

/// A suite out of 100. `ada` scores all of it, and `bob` 70, for he fails `edge/b`, `edge/c` and `edge/secret-tail`.
pub fn class(keys: &str) -> TestDir {
    let groups = "groups: {core: {points: 60}, edge: {points: 40}}\n";
    let dir = TestDir::with_suite(
        &format!("{SHELL_SUITE}{groups}{keys}"),
        &[
            ("core/a", "a\n", "a\n"),
            ("edge/a", "a\n", "a\n"),
            ("edge/b", "b\n", "b\n"),
            ("edge/c", "c\n", "c\n"),
            ("edge/secret-tail", "d\n", "d\n"),
        ],
    );
    dir.write("suite/edge/secret-tail/case.yaml", "hidden: true");
    dir.write("class/ada/main.sh", "cat").write("class/bob/main.sh", "echo a");
    dir
}

pub fn grade(dir: &TestDir, flags: &str) -> Run {
    dir.run(&format!("grade suite class --out out {flags}"))
}

/// Marks `out` again with nothing but these flags, and runs no program.
pub fn remark(dir: &TestDir, flags: &str) -> Run {
    dir.run(&format!("report out --forget all {flags}"))
}

pub fn entry(dir: &TestDir, id: &str) -> Value {
    find(&dir.json("out/results.json")["submissions"], id).clone()
}

pub fn mark(dir: &TestDir, id: &str) -> Option<f64> {
    entry(dir, id)["mark"].as_f64()
}

/// The keys of a shipped suite from `scale` or `late` on.
pub fn shipped_policy(game: &str, first_key: &str) -> String {
    let yaml = std::fs::read_to_string(repo(&format!("cases/{game}/suite.yaml"))).unwrap();
    yaml[yaml.find(&format!("\n{first_key}:")).unwrap()..].into()
}

#[test]
fn without_a_sheet_the_mark_is_the_automated_part_and_says_so() {
    let dir = class(&shipped_policy("freefall", "scale"));
    grade(&dir, "")
        .exits(0)
        .says("70/100 56/80")
        .says("automated part only, 80 of the 100")
        .fits_80_columns();
    let bob = entry(&dir, "bob");
    assert_eq!([&bob["score"], &bob["max"], &bob["mark"], &bob["out_of"]], [70, 100, 56, 80]);
    assert!(dir.read("out/grades.csv").contains("bob,suite,marked,70,100,56,60,10,,80,"));
    assert!(dir.read("out/summary.md").contains("| 70/100 | 56/80 |"));
    dir.run("grade suite class --filter 'core/*' --out part").exits(0).never_says("/80");
    grade(&dir, "--filter 'core/*' --deadline '2025-01-01 10:00Z'")
        .exits(2)
        .says("only when all of one suite is marked");
}

#[test]
fn a_persons_marks_are_added_and_a_missing_one_is_never_a_zero() {
    let dir = class("scale: 80\nmanual: {style: {points: 20}}\n");
    dir.write("style.csv", "Student;Style (20);Comment\nada;17,5;Tidy\nBob;12;\ncy;;\n");
    grade(&dir, "--manual style.csv")
        .exits(1)
        .says("no value for `style`")
        .says("`Bob` (line 3; is it `bob`?)");
    let bob = entry(&dir, "bob");
    assert_eq!(mark(&dir, "ada"), Some(97.5));
    assert!(bob["status"] == "needs-review" && bob["score"].is_null() && bob["mark"].is_null(), "{bob}");
    assert!(dir.read("out/summary.md").contains("| Marked by a person: style 17.5 of 20 | Tidy | 97.5 |"));

    dir.write("second.csv", "id,style\nbob,0\n");
    remark(&dir, "--manual style.csv --manual second.csv").exits(0).never_says("Left for a person");
    assert_eq!((mark(&dir, "bob"), entry(&dir, "bob")["score"].as_u64()), (Some(56.0), Some(70)));
    for (sheet, error) in [
        ("student,style\nada,21\n", "bad.csv:2: `style`: `21` is more than the maximum of 20"),
        ("student,style\nada,good\n", "bad.csv:2: `style`: expected a number"),
        ("student,style\nada,17,5\n", "bad.csv:2: this row has 3 cells and the headings have 2"),
        ("student,style\nada,1\n\nada,2\n", "bad.csv:4: `style`: an earlier row gives `ada` 1"),
        ("student,stile\nada,1\n", "bad.csv:1: no column is headed `style`"),
        ("student,style\n\"ada,1\nbob,2\n", "bad.csv:2: a quote opens here"),
        ("PK\x03\x04", "save the sheet as CSV"),
        ("", "bad.csv: it is empty"),
    ] {
        remark(dir.write("bad.csv", sheet), "--manual bad.csv").exits(2).says(error);
    }
    assert_eq!(mark(&dir, "bob"), Some(56.0));
}

#[test]
fn the_tetris_labs_70_becomes_66_point_5() {
    let dir = class("");
    dir.write("adjust.csv", format!("{HEAD}bob,total,multiply,0.95,Did not follow the lab procedures\n"));
    grade(&dir, "--adjust adjust.csv")
        .exits(0)
        .says("Total multiplied by 0.95 (Did not follow the lab procedures) -> 66.5");
    assert_eq!((entry(&dir, "bob")["score"].as_u64(), mark(&dir, "bob")), (Some(70), Some(66.5)));
    assert_eq!(entry(&dir, "ada").get("working"), None);
}

#[test]
fn cases_are_adjusted_before_groups_and_the_total_after_scaling() {
    let dir = class("scale: 50\n");
    grade(&dir, "").exits(0);
    for (rows, ada, bob) in [
        ("bob,edge/b,set,100%,r", 50.0, 40.0),
        ("bob,case:edge/b,add,2.5,r", 50.0, 36.25),
        ("*,edge/b,set,10,r", 50.0, 40.0),
        ("*,edge,cap,20,r", 40.0, 35.0),
        ("bob,edge,add,-15,r", 50.0, 30.0),
        ("bob,total,add,1,r\nbob,edge,multiply,50%,r\nbob,edge/c,set,10,r", 50.0, 36.0),
        ("*,total,add,+5,r", 50.0, 40.0),
        ("bob,total,add,-99,r", 50.0, 0.0),
        ("bob,total,set,20,r\nbob,total,add,1,r", 50.0, 21.0),
    ] {
        remark(dir.write("adjust.csv", format!("{HEAD}{rows}\n")), "--adjust adjust.csv").exits(0);
        assert_eq!((mark(&dir, "ada"), mark(&dir, "bob")), (Some(ada), Some(bob)), "{rows}");
    }
}

#[test]
fn an_adjusted_case_goes_through_its_curve_and_can_lift_the_charge_for_an_ending() {
    let keys = "unclean_end: {group: end}\ngroups: {g: {points: 80, curve: {50: 75}}, end: {points: 20}}\n";
    let dir = TestDir::with_suite(&format!("{SHELL_SUITE}{keys}"), &[("g/a", "", "a\n"), ("g/b", "", "b\n")]);
    grade(dir.write("class/ada/main.sh", "echo a; exit 1"), "").exits(0);
    assert_eq!(mark(&dir, "ada"), Some(60.0));
    for (row, expected) in [("g/b,set,50%", 70.0), ("g/a,multiply,0.5", 30.0), ("g/a,set,100%", 80.0)] {
        remark(dir.write("adjust.csv", format!("{HEAD}ada,{row},r\n")), "--adjust adjust.csv").exits(0);
        assert_eq!(mark(&dir, "ada"), Some(expected), "{row}");
    }
}

#[test]
fn a_bad_adjustment_stops_the_run_before_it_starts() {
    let dir = class("");
    for (row, error) in [
        ("bbo,total,add,1,r", "adjust.csv:2: unknown student `bbo`; the nearest is `bob`"),
        ("bob,edge/bb,set,1,r", "adjust.csv:2: unknown case `edge/bb`; did you mean `edge/b`?"),
        ("bob,egde,set,1,r", "did you mean `edge`?"),
        ("bob,total,mutliply,1,r", "did you mean `multiply`?"),
        ("bob,total,add,1,", "needs a reason"),
        ("bob,total,set,-1,r", "0 or more"),
        ("bob,edge/b,set,11,r", "more than the 10"),
        ("bob,total,multiply,95,r", "too large a factor"),
        ("*,total,set,5,r", "everyone the same mark"),
        (",total,add,5,r", "names no student"),
        ("bob,total,add,1,r\nbob,total,add,1,r", "adjust.csv:3: `bob` already has this adjustment"),
    ] {
        grade(dir.write("adjust.csv", format!("{HEAD}{row}\n")), "--adjust adjust.csv").exits(2).says(error);
    }
    assert!(dir.snapshot("out").is_empty());
}

#[test]
fn the_working_never_names_a_hidden_case() {
    let dir = class("");
    dir.write(
        "adjust.csv",
        format!("{HEAD}bob,edge/secret-tail,set,100%,edge/secret-tail (secret-tail) was unfair\n"),
    );
    grade(&dir, "--adjust adjust.csv").exits(0);
    let working = entry(&dir, "bob")["working"].to_string();
    assert!(working.contains("A hidden case set to 100%") && working.contains("was unfair"), "{working}");
    assert!(!working.contains("secret"), "{working}");
    assert_eq!(mark(&dir, "bob"), Some(80.0));
}

#[test]
fn setting_the_total_settles_a_refused_submission_and_can_be_undone() {
    let dir = class("");
    grade(dir.write("class/cy.zip", "not an archive"), "").exits(1);
    let before = dir.read("out/results.json");
    remark(dir.write("adjust.csv", format!("{HEAD}cy,total,add,5,r\n")), "--adjust adjust.csv").exits(1);
    dir.write("adjust.csv", format!("{HEAD}cy,total,set,55,Marked from a printout\n"));
    remark(&dir, "--adjust adjust.csv").exits(0).says("3 of 3 submissions marked").never_says("No mark");
    assert_eq!((entry(&dir, "cy")["status"].as_str(), mark(&dir, "cy")), (Some("marked"), Some(55.0)));
    assert!(!dir.read("out/junit.xml").contains("<error"));
    remark(&dir, "").exits(1);
    assert_eq!(dir.read("out/results.json"), before);
}

#[test]
fn records_survive_a_regrade_until_they_are_forgotten() {
    let dir = class("scale: 80\nmanual: {style: {points: 20}}\n");
    dir.write("adjust.csv", format!("{HEAD}bob,total,add,4,Appeal\n"))
        .write("style.csv", "id,style\nada,20\nbob,10\n");
    grade(&dir, "--adjust adjust.csv --manual style.csv").exits(0);
    let first = dir.read("out/results.json");
    std::fs::remove_file(dir.path("style.csv")).unwrap();
    dir.write("adjust.csv", format!("{HEAD}ada,total,add,-1,Another\n"));
    grade(&dir, "").exits(0).says("remembered").says("--manual style.csv").says("adjust.csv has changed");
    assert_eq!(dir.read("out/results.json"), first);

    grade(&dir, "--adjust adjust.csv")
        .exits(0)
        .says("is missing 1 row that the previous file had, such as `bob,total,add,4,Appeal`");
    assert_eq!((mark(&dir, "ada"), mark(&dir, "bob")), (Some(99.0), Some(66.0)));
    dir.write("alone/results.json", dir.read("out/results.json"));
    dir.run("report alone").exits(0).says("99/100");
    dir.run("report alone --out copy").exits(0).says("99/100");
    dir.run("report copy --forget manual").exits(2).says("made with --adjust");
    grade(&dir, "--forget adjust").exits(0);
    grade(&dir, "").exits(0).never_says("--adjust");
    assert_eq!((mark(&dir, "ada"), mark(&dir, "bob")), (Some(100.0), Some(66.0)));

    dir.write("out/records/index.json", "{");
    grade(&dir, "").exits(2).says("index.json:1: it is damaged");
    grade(&dir, "--forget all").exits(0);
    assert_eq!(mark(&dir, "bob"), Some(56.0));
}

#[test]
fn merged_shards_and_a_later_report_end_as_one_run_does() {
    let dir = class("scale: 70\nmanual: {style: {points: 30}}\nlate: {deduct: 3% of earned per day}\n");
    dir.write("class/cy.zip", "not an archive")
        .write("class/dee/main.sh", "echo b")
        .write("adjust.csv", format!("{HEAD}cy,total,set,9,r\n*,edge/c,set,33%,r\n"))
        .write("style.csv", "id,style\nada,20\nbob,10.1\nstray,3\n")
        .write("times.csv", "id,time\nada,2025-01-03 10:00Z\nbob,2025-01-01 09:00Z\n")
        .write("roster.csv", "id,mark\nada,\nbob,\ncy,\ndee,\neve,\n");
    let flags = "--adjust adjust.csv --manual style.csv --handed-in times.csv --deadline '2025-01-01 10:00Z'";
    grade(&dir, &format!("{flags} --gradebook roster.csv")).exits(1);
    for shard in 1..=2 {
        let run = dir.run(&format!("grade suite class --shard {shard}/2 --out shard{shard} {flags}"));
        assert!(run.code < 2, "{run}");
    }
    dir.run("grade suite class --shard 1/2 --out shard1 --gradebook roster.csv")
        .exits(2)
        .says("merges the shards");
    dir.run("report shard1 shard2 --out merged --gradebook roster.csv").exits(1);
    dir.run("grade suite class --out later").exits(1);
    dir.run(&format!("report later {flags} --gradebook roster.csv")).exits(1);
    for file in ["results.json", "gradebook.csv", "grades.csv"] {
        for folder in ["merged", "later"] {
            assert_eq!(dir.read(&format!("{folder}/{file}")), dir.read(&format!("out/{file}")), "{folder}");
        }
    }
    assert_eq!(dir.read("out/gradebook.csv"), "id,mark\nada,80.19\nbob,61.41\ncy,9\ndee,\neve,\n");
    dir.write("adjust.csv", HEAD).run("report merged --adjust adjust.csv");
    dir.run("report shard1 shard2 --out merged").exits(2).says("different --adjust");
}
