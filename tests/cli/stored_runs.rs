//! A stored run loses nothing: late batches, more sheets, damage, failures and kills.

mod sequences;

use std::fs;
use std::process::Command;

use crate::marks::{HEAD, class, entry, grade, mark};
use crate::support::{Run, SHELL_SUITE, TestDir};

const STYLE: &str = "manual: {style: {points: 10}, limits: {points: 0}}\n";

fn ids(dir: &TestDir) -> Vec<String> {
    let results = dir.json("out/results.json");
    results["submissions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|marked| marked["id"].as_str().unwrap().into())
        .collect()
}

#[test]
fn a_late_batch_is_refused_until_it_is_added_and_then_gives_what_one_class_would() {
    let dir = class("");
    dir.write("adjust.csv", format!("{HEAD}bob,total,add,4,Appeal\n*,core,add,-1,Everyone\n"));
    grade(&dir, "--adjust adjust.csv").exits(0);
    dir.write("late/cy/main.sh", "cat").write("later/ada/main.sh", "echo a");
    let before = dir.snapshot("out");
    dir.run("grade suite late --out out").exits(2).says("2 students (`ada`, `bob`); give --add");
    dir.run("grade suite late --out other").exits(0);
    dir.run("grade suite late --out other --filter 'core/*'").exits(2).says("only some of its cases");
    dir.run("report other --out out").exits(2).says("would drop the marks and feedback of 2 students");
    assert!(dir.snapshot("out") == before);

    dir.run("grade suite late --out out --add").exits(0).says("3 of 3 submissions marked");
    dir.run("grade suite later --out out --add").exits(0).says("replaces the earlier submissions of `ada`");
    grade(&dir, "").exits(2).says("1 student (`cy`)");
    dir.write("all/ada/main.sh", "echo a").write("all/bob/main.sh", "echo a").write("all/cy/main.sh", "cat");
    dir.run("grade suite all --out whole --adjust adjust.csv").exits(0);
    for file in ["results.json", "grades.csv", "feedback/bob.txt", "feedback/cy.html"] {
        assert_eq!(dir.read(&format!("out/{file}")), dir.read(&format!("whole/{file}")), "{file}");
    }

    dir.write("suite/core/a/expected.txt", "changed\n");
    dir.run("grade suite late --out out --add").exits(2).says("another version of the suite");
    grade(&dir, "--replace").exits(0);
    assert_eq!(ids(&dir), ["ada", "bob"]);
}

#[test]
fn marks_are_not_replaced_by_another_assignments_or_because_their_results_were_deleted() {
    let dir = class("");
    grade(&dir, "").exits(0);
    dir.write("lab2/suite.yaml", SHELL_SUITE).write("lab2/x/input.txt", "").write("lab2/x/expected.txt", "");
    dir.run("grade lab2 class --out out").exits(2).says("the marks for another suite, `suite`");
    fs::remove_file(dir.path("out/results.json")).unwrap();
    dir.write("late/cy/main.sh", "cat").run("grade suite late --out out").exits(2).says("(`ada`, `bob`)");
    dir.run("grade suite late --out out --add").exits(2).says("grade the whole class again");
    grade(&dir, "").exits(0);
}

#[test]
fn a_filled_gradebook_that_someone_typed_in_is_kept() {
    let dir = class("");
    grade(dir.write("roster.csv", "id,mark\nada,\nbob,\n"), "--gradebook roster.csv").exits(0);
    grade(&dir, "").exits(0).never_says("is kept as");
    grade(dir.write("out/gradebook.csv", "typed"), "").exits(0).says("is kept as out/previous/gradebook.csv");
    assert_eq!(dir.read("out/previous/gradebook.csv"), "typed");
}

#[test]
fn one_more_sheet_is_refused_until_it_is_added() {
    let dir = class(STYLE);
    dir.write("first.csv", "student,style\nada,9\nbob,\n")
        .write("second.csv", "student,style\nada,\nbob,6\n");
    grade(&dir, "--manual first.csv").exits(1);
    dir.run("report out --manual second.csv")
        .exits(2)
        .says("warning: this --manual leaves out first.csv")
        .says("`ada`");
    assert_eq!(mark(&dir, "ada"), Some(109.0));
    dir.run("report out --manual second.csv --add").exits(0);
    dir.write("second.csv", "student,style\nbob,7\n").run("report out --manual second.csv --add").exits(0);
    assert_eq!((mark(&dir, "ada"), mark(&dir, "bob")), (Some(109.0), Some(77.0)));

    dir.write("both.csv", "student,style\nada,8\nbob,8\n");
    dir.run("report out --manual both.csv").exits(0).never_says("warning");
    dir.write("week1.csv", format!("{HEAD}bob,total,add,1,One\n"))
        .write("week2.csv", format!("{HEAD}bob,total,add,2,Two\n"));
    dir.run("report out --adjust week1.csv").exits(0);
    dir.run("report out --adjust week2.csv").exits(2).says("leaves out week1.csv");
    dir.run("report out --adjust week2.csv --replace").exits(0);
    assert_eq!(mark(&dir, "bob"), Some(80.0));
}

#[test]
fn every_comment_for_a_student_reaches_them_under_its_line() {
    let dir = class("manual: {style: {points: 10}, comments: {points: 2}, limits: {points: 0}}\n");
    dir.write(
        "sheet.csv",
        "student,style,style comment,comments,Feedback on comments,limits comment,private comment\n\
         ada,9,\"Good names.\r\n<b>Long</b> functions.\",2,Clear,No cap applies,Seems copied\nbob,5,,1,,,\n",
    );
    dir.write("more.csv", "student,style,comment\nbob,5,Second reader agrees\n");
    grade(&dir, "--manual sheet.csv --manual more.csv")
        .exits(0)
        .says("do not see the column `private comment`");
    let text = dir.read("out/feedback/ada.txt");
    let expected = "  Marked by a person: style 9 of 10 -> 109\n    Good names.\n    <b>Long</b> functions.\n  \
                    Marked by a person: comments 2 of 2 (Clear) -> 111\n  Comment on limits (No cap applies) -> 111\n";
    assert!(text.contains(expected) && !text.contains("copied"), "{text}");
    assert!(dir.read("out/feedback/ada.html").contains("Good names.</bdi><br><bdi>&lt;b&gt;Long"));
    assert!(dir.read("out/feedback/bob.txt").contains("style 5 of 10 (Second reader agrees)"));
}

#[test]
fn an_appeal_on_one_case_does_not_earn_the_group_for_endings() {
    let keys = "format: 1\nbuild: sh -n main.sh\nrun: sh main.sh\nunclean_end: {group: end}\n\
                groups: {core: {points: 10}, end: {points: 10}}\n";
    let dir = TestDir::with_suite(keys, &[("core/c1", "", "a\n"), ("core/c2", "", "b\n")]);
    dir.write("class/broken/main.sh", "if");
    for (row, expected) in [("add,0.5", 0.5), ("set,100%", 5.0), ("multiply,2", 0.0)] {
        grade(dir.write("adjust.csv", format!("{HEAD}*,core/c1,{row},Unfair\n")), "--adjust adjust.csv")
            .exits(0);
        assert_eq!(mark(&dir, "broken"), Some(expected), "{row}");
    }
}

#[test]
fn a_failed_run_keeps_the_gradebook_that_a_finished_one_would_remove() {
    let dir = class("");
    dir.write("r.csv", "id,mark\nada,\nbob,\n").write("r.tsv", "id\tmark\nada\t\nbob\t\n");
    grade(&dir, "--gradebook r.csv").exits(0);
    let suite = dir.read("suite/suite.yaml");
    grade(dir.write("suite/suite.yaml", format!("{suite}requires: no-such-tool\n")), "--gradebook r.tsv")
        .exits(3);
    assert_eq!(dir.read("out/gradebook.csv"), "id,mark\nada,100\nbob,70\n");
    grade(dir.write("suite/suite.yaml", suite), "").exits(0);
    assert!(dir.path("out/gradebook.tsv").exists() && !dir.path("out/gradebook.csv").exists());
}

#[test]
fn a_damaged_record_stops_the_run_and_damaged_results_replace_nothing_good() {
    let dir = class("");
    grade(&dir, "").exits(0);
    dir.write("adjust.csv", format!("{HEAD}ada,total,add,-1,One\nbob,total,add,4,Two\n"));
    grade(&dir, "--adjust adjust.csv").exits(0);
    let copy =
        dir.snapshot("out/records").into_keys().find(|path| path.extension().unwrap() == "csv").unwrap();
    fs::write(copy, format!("{HEAD}ada,total,add,-1,One\n")).unwrap();
    for command in ["grade suite class --out out", "report out --out again"] {
        dir.run(command).exits(2).says("this copy is damaged").says("give --adjust again");
    }

    let (good, cut) = (dir.read("out/previous/results.json"), dir.read("out/results.json")[..100].to_owned());
    dir.write("out/results.json", &cut).write("late/cy/main.sh", "cat");
    dir.run("grade suite late --out out").exits(2).says("would drop the marks and feedback of 2 students");
    dir.run("grade suite late --out out --add").exits(2).says("grade the whole class again");
    grade(&dir, "--adjust adjust.csv").exits(0).says("results.json:").says("unreadable-results.json");
    assert_eq!(entry(&dir, "bob")["mark"], 74);
    assert_eq!(
        (dir.read("out/previous/results.json"), dir.read("out/previous/unreadable-results.json")),
        (good, cut)
    );
}

#[test]
fn a_save_that_was_cut_short_is_completed_by_the_next_command() {
    let dir = class("");
    dir.write("r.csv", "id,mark\nada,\nbob,\n");
    grade(&dir, "--gradebook r.csv").exits(0);
    dir.write("class/bob/main.sh", "cat").run("grade suite class --out new --gradebook r.csv").exits(0);
    // As a kill leaves it: one file has been moved, and the others still wait.
    let names = ["grades.csv", "gradebook.csv", "results.json", "feedback/bob.txt"];
    let moves = names.map(|name| {
        let (folder, file) = name.rsplit_once('/').unwrap_or((".", name));
        let place = if name == "grades.csv" { name.into() } else { format!("{folder}/.playmark-{file}") };
        dir.write(&format!("out/{place}"), dir.read(&format!("new/{name}")));
        serde_json::json!({"target": name, "source": format!(".playmark-{file}")})
    });
    dir.write("out/unfinished-save.json", serde_json::json!(moves).to_string());
    dir.run("report out").exits(0).says("was interrupted as it saved").says("mean score 100");
    for name in names {
        assert_eq!(dir.read(&format!("out/{name}")), dir.read(&format!("new/{name}")), "{name}");
    }
    dir.run("report out").never_says("interrupted");
}

#[test]
fn a_limit_on_the_size_of_files_is_the_machines_fault() {
    let dir = TestDir::with_suite(SHELL_SUITE, &[("one", "", "ok\n")]);
    dir.write("class/z1/main.sh", "echo ok");
    let mut limited = Command::new("sh");
    let line = "ulimit -c 0; ulimit -f 40; exec \"$0\" grade suite class --out out";
    limited.args(["-c", line, env!("CARGO_BIN_EXE_playmark")]).current_dir(dir.path(""));
    Run::of(limited).exits(3).says("error:");
    assert!(!dir.path("out/results.json").exists());
}
