//! Sheets in which one thing could pass for another, and so give a mark to the wrong student or column.

use crate::downloads::{self, Format};
use crate::marks::{HEAD, class, entry, grade, mark, remark};
use crate::support::TestDir;

const WITH_STYLE: &str = "scale: 80\nmanual: {style: {points: 20}}\n";
const LATE: &str = "late: {deadline: '2026-03-01 18:00', zone: Australia/Sydney, deduct: 10 per day}\n";

fn filled(dir: &TestDir, sheet: &str, flags: &str) -> String {
    remark(dir.write("sheet.csv", sheet), &format!("--gradebook sheet.csv {flags}")).exits(0);
    dir.read("out/gradebook.csv")
}

#[test]
fn one_students_adjustment_moves_no_other_mark_and_no_maximum() {
    let dir = class(WITH_STYLE);
    grade(dir.write("adjust.csv", format!("{HEAD}ada,total,add,1,r\n")), "").exits(0);
    assert_eq!(
        filled(&dir, "id,Mark /80\nada,\nbob,\n", "--adjust adjust.csv"),
        "id,Mark /80\nada,80\nbob,56\n"
    );
    remark(dir.write("adjust.csv", format!("{HEAD}bob,total,set,75%,r\n")), "--adjust adjust.csv")
        .says("60/80");
    remark(dir.write("adjust.csv", format!("{HEAD}bob,total,set,90,r\n")), "--adjust adjust.csv")
        .exits(2)
        .says("adjust.csv:2: `90` is more than the 80");
}

#[test]
fn a_column_of_marks_or_of_row_numbers_is_not_taken_for_ids() {
    let dir = downloads::dir();
    dir.write("class/Ada Example_85_assignsubmission_file/main.sh", "cat");
    grade(&dir, "").exits(0);
    for sheet in ["Name,ID number,Quiz,Suite\nAda Ex,z1,70,\nCy Third,z3,85,\n", "Seat,Quiz\na,85\n"] {
        remark(dir.write("sheet.csv", sheet), "--gradebook sheet.csv").exits(2).says("grading worksheet");
    }

    let dir = downloads::dir();
    grade(dir.write("class/1/main.sh", "cat").write("class/3/main.sh", "cat"), "").exits(0);
    let appeal = |heading: &str| {
        dir.write("adjust.csv", format!("ID,{heading},target,action,value,reason\n1,3,total,set,0,r\n"));
        remark(&dir, "--adjust adjust.csv")
    };
    appeal("student").exits(0);
    assert_eq!([mark(&dir, "1"), mark(&dir, "3")], [Some(2.0), Some(0.0)]);
    appeal("login").exits(2).says("`ID` and `login` name different students");
}

#[test]
fn a_teams_folder_takes_no_row_or_time_of_a_participant() {
    let dir = downloads::dir();
    dir.write("suite/suite.yaml", dir.read("suite/suite.yaml") + LATE);
    dir.write("class/Team Li_6_assignsubmission_file/main.sh", "cat").write(
        "sheet.csv",
        "Identifier,Full name,Group,Grade,Last modified (submission),Last modified (grade)\n\
         Participant 6,Bo Li,Team Red,,2026-03-09 10:00,-\nParticipant 7,Al Li,Team Li,,2026-02-01 10:00,-\n",
    );
    grade(&dir, "--gradebook sheet.csv --handed-in sheet.csv").exits(0);
    assert_eq!(entry(&dir, "6")["mark"], 2);
    let filled = dir.read("out/gradebook.csv");
    assert!(filled.contains("Bo Li,Team Red,,") && filled.contains("Al Li,Team Li,2,"), "{filled}");
}

#[test]
fn a_roster_is_not_taken_for_something_else() {
    let dir = downloads::dir();
    grade(dir.write("class/jsmith12/main.sh", "cat").write("class/aexample3/main.sh", "echo one"), "")
        .exits(0);
    for (sheet, expected) in [
        ("id,Lab (a),Lab (b),mark\njsmith12,,,\naexample3,,,\n", "jsmith12,,,2\naexample3,,,1\n"),
        (
            "Candidate,Role,Mark\njsmith12,Student,\naexample3,Student,\n",
            "jsmith12,Student,2\naexample3,Student,1\n",
        ),
        ("id,Suite late days\njsmith12,0\naexample3,3\n", "jsmith12,0,2\naexample3,3,1\n"),
    ] {
        assert_eq!(filled(&dir, sheet, "").split_once('\n').unwrap().1, expected);
    }
    remark(dir.write("sheet.csv", "jsmith12,J\naexample3,A\n"), "--gradebook sheet.csv")
        .exits(2)
        .says("sheet.csv:1: the gradebook has no header row (its first row is student `jsmith12`)");
    remark(dir.write("sheet.csv", "id,mark\njsmith12,B+\naexample3,-\n"), "--gradebook sheet.csv")
        .says("replaced (1 student): jsmith12 had B+")
        .says("out of 2, is");
    grade(dir.write("class/roster.csv", "id\njsmith12\naexample3\n"), "--gradebook class/roster.csv")
        .exits(0);
    remark(&dir, "--gradebook out/gradebook.csv").exits(2).says("would overwrite this file");
}

#[test]
fn a_persons_marks_come_from_their_own_column() {
    let dir = class(WITH_STYLE);
    grade(&dir, "").exits(0);
    for sheet in ["student,mark,Style mark /20\nada,5,10\nbob,5,10\n", "student,Style (%)\nada,50\nbob,50\n"]
    {
        remark(dir.write("style.csv", sheet), "--manual style.csv").exits(0);
        assert_eq!(mark(&dir, "ada"), Some(90.0), "{sheet}");
    }
    remark(dir.write("style.csv", "student,mark,Style /10\nada,5,10\n"), "--manual style.csv").exits(2);
}

#[test]
fn a_time_is_read_with_the_columns_beside_it() {
    let dir = class(LATE);
    dir.write("times.csv", "student,time,Time zone\nada,2026-03-01 17:00,UTC\nbob,2026-03-01 17:00,\n");
    grade(&dir, "--handed-in times.csv").exits(0);
    assert_eq!([mark(&dir, "ada"), mark(&dir, "bob")], [Some(90.0), Some(70.0)]);
    let extend = |heading: &str| {
        dir.write("more.csv", format!("student,Due date,{heading}\nada,2026-03-01 18:00,2026-03-04 18:00\n"));
        dir.run("report out --extensions more.csv")
    };
    extend("Granted").exits(0).says("No extensions were found in column `Due date`");
    extend("Extended due date").exits(0).never_says("nobody");
    assert_eq!(mark(&dir, "ada"), Some(100.0));
}

#[test]
fn results_without_their_records_keep_a_deadline_that_cost_nobody_anything() {
    let dir = downloads::dir();
    dir.write("suite/suite.yaml", dir.read("suite/suite.yaml") + LATE);
    dir.write_members("class.zip", &downloads::members(Format::Blackboard));
    dir.run("grade suite class.zip --out out --deadline '2026-04-01 18:00'").exits(0);
    dir.write("lone/results.json", dir.read("out/results.json")).write("sheet.csv", "id\nz101\nz_102\n007\n");
    dir.run("report lone --gradebook sheet.csv").exits(2).says("were made with --deadline");
    dir.run("report lone --gradebook sheet.csv --forget deadline").exits(0).says("late");
}

#[test]
fn a_report_that_waits_for_a_folder_reads_it_afterwards() {
    use std::io::{BufRead, BufReader};

    let dir = class("");
    grade(dir.write("adjust.csv", format!("{HEAD}ada,total,add,-1,r\n")), "").exits(0);
    dir.write("class/bob/main.sh", "cat").run("grade suite class --out newer").exits(0);
    let lock = std::fs::File::open(dir.path("out")).unwrap();
    lock.lock().unwrap();
    let mut command = dir.command(&["report", "out", "--adjust", "adjust.csv"]);
    let mut report =
        command.stdout(std::process::Stdio::null()).stderr(std::process::Stdio::piped()).spawn().unwrap();
    let mut said = BufReader::new(report.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(said.any(|line| line.contains("waiting for another run")));
    dir.write("out/results.json", dir.read("newer/results.json"));
    lock.unlock().unwrap();
    said.for_each(drop);
    assert!(report.wait().unwrap().success());
    assert_eq!([mark(&dir, "ada"), mark(&dir, "bob")], [Some(99.0), Some(100.0)]);
}

#[test]
fn a_list_of_sections_or_weeks_does_not_choose_the_decimal_sign() {
    let dir = class("scale: 25\n");
    grade(&dir, "").exits(0);
    for (sheet, bobs) in [
        ("id,Sections,Mark\nada,\"1,2\",\nbob,3,\n", "bob,3,17.5\n"),
        ("id,Weeks,Mark\nada,\"1,2\",\nbob,\"1,2,3\",\n", "\",17.5\n"),
        ("id;Group;Mark\nada;2.1;\nbob;2.2;\n", "bob;2.2;17,5\n"),
        ("id;Quiz;Mark\nada;7.5;\nbob;3;\n", "bob;3;17.5\n"),
    ] {
        let filled = filled(&dir, sheet, "");
        assert!(filled.ends_with(bobs), "{filled}");
    }
}

#[test]
fn a_short_sheet_of_moodles_identifiers_has_no_names() {
    let dir = downloads::dir();
    dir.write("class/Ada Example_85_assignsubmission_file/main.sh", "cat");
    dir.write("adjust.csv", "Identifier,target,action,value,reason\nParticipant 85,total,set,1,r\n");
    dir.write("sheet.csv", "Identifier,Status,Grade\nParticipant 85,Submitted for grading,\n");
    grade(&dir, "--adjust adjust.csv --gradebook sheet.csv").exits(0);
    assert!(dir.read("out/gradebook.csv").ends_with("grading,1\n"));
}

#[test]
fn a_name_that_two_students_share_adjusts_neither() {
    let dir = class("");
    dir.write("sheet.csv", "id,name,mark\nada,Wei Zhang,\nbob,Bo,\ncy,Wei Zhang,\n");
    dir.write("adjust.csv", format!("{HEAD}Wei Zhang,total,set,0,r\n"));
    grade(&dir, "--gradebook sheet.csv --adjust adjust.csv")
        .exits(2)
        .says("adjust.csv:2: `Wei Zhang` fits several");
}

#[test]
fn neither_a_quiz_nor_the_courses_grade_is_overwritten() {
    let dir = class("");
    grade(&dir, "").exits(0);
    assert_eq!(
        filled(&dir, "ID,Student,Quiz (5),Mark (20)\nada,A,3,\nbob,B,4,\n", ""),
        "ID,Student,Quiz (5),Mark (20)\nada,A,3,20\nbob,B,4,14\n"
    );
    dir.write("sheet.csv", "id,Suite: Loops,Grade\nada,,HD\nbob,,CR\n");
    remark(&dir, "--gradebook sheet.csv").exits(2).says("give --column with one of `Suite: Loops`, `Grade`");
}

#[test]
fn an_extension_is_read_in_its_own_zone_and_one_that_is_pending_is_reported() {
    let dir = class(LATE);
    dir.write("times.csv", "student,time\nada,2026-03-03 01:00\nbob,2026-03-01 12:00\n");
    dir.write("more.csv", "student,extension,time zone\nada,2026-03-02 18:00,Europe/London\nbob,TBD,\n");
    grade(&dir, "--handed-in times.csv --extensions more.csv")
        .exits(0)
        .says("No extension is applied for `bob`");
    assert_eq!(entry(&dir, "ada")["mark"], entry(&dir, "ada")["out_of"]);
}

#[test]
fn a_regrade_neither_loses_nor_blindly_trusts_the_sheets_of_the_last() {
    let dir = class(LATE);
    dir.write("class/times.csv", "student,time\nada,2026-03-01 12:00\nbob,2026-03-01 12:00\n");
    grade(&dir, "--handed-in class/times.csv").exits(0);
    grade(&dir, "").exits(0).says("2 of 2 submissions").never_says("have changed");
    grade(dir.write("class/bob/main.sh", "cat # again"), "").exits(0).says("the files of `bob` have changed");
    std::fs::remove_file(dir.path("class/times.csv")).unwrap();
    std::fs::remove_dir_all(dir.path("out/records")).unwrap();
    grade(&dir, "").exits(2).says("--handed-in");
}
