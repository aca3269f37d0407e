//! Filling one column of a course's own sheet. In each sheet here, `{N}` is a cell that is blank and becomes N.

use crate::downloads::{self, Format};
use crate::marks::{HEAD, class, grade, mark, remark};
use crate::support::{Run, TestDir};

type Encode = fn(&str) -> Vec<u8>;

pub const UTF_8: Encode = |text| text.into();
const UTF_16: Encode = |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
const WINDOWS_1252: Encode = |text| encoding_rs::WINDOWS_1252.encode(text).0.into();

const CANVAS: &str = "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (70),Suite 1 (71),Current Score\n\
    ,,,,,Manual Posting,,\n    Points Possible,,,,,10.00,2.00,(read only)\n\
    \"Example, Ada\",4471,4472,z101,A,9.50,{2},95.00\n\"Sample, Zoë\",4472,s2,z_102,A,EX,{1},\n\
    \"Absent, Di\",4474,s4,z104,B,,,\n\"Placeholder, Cy\",4473,s3,007,B,,{0},\n";
const MOODLE: &str = "\u{feff}Identifier,\"Full name\",\"Email address\",Status,Grade,\"Maximum Grade\",\
    \"Grade can be changed\",\"Last modified (submission)\",\"Last modified (grade)\"\n\
    \"Participant 801\",\"Ada Example\",z101@example.edu,Submitted,{2},2.00,Yes,-,-\n\
    \"Participant 802\",\"Zoë Sample\",z_102@example.edu,Submitted,{1},2.00,Yes,-,-\n\
    \"Participant 803\",\"Cy Placeholder\",007@example.edu,Submitted,{0},2.00,Yes,-,-\n\
    \"Participant 804\",\"Di Absent\",z104@example.edu,\"No submission\",,2.00,Yes,-,-\n";
const MOODLE_IN_FRENCH: &str = "Identifiant,\"Nom complet\",Statut,Note,\"Note maximale\",Modifiable,\
    \"Dernière modification (travail remis)\",\"Dernière modification (note)\"\r\n\
    Participant801,\"Ada Example\",Remis,{5},\"5,00\",Oui,-,-\r\n\
    Participant802,\"Zoë Sample\",Remis,{\"2,5\"},\"5,00\",Oui,-,-\r\n\
    Participant803,\"Cy Placeholder\",Remis,{0},\"5,00\",Oui,-,-\r\n\
    Participant804,\"Di Absent\",Aucun,,\"5,00\",Oui,-,-";
const BLACKBOARD: &str = "\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Student ID\"\t\"Lab_1 [Total Pts: 2 Score] |123\"\r\n\
    \"Example\"\t\"Ada\"\t\"z101\"\t\"007\"\t\"{2}\"\r\n\"Sample\"\t\"Zoë\"\t\"z_102\"\t\"\"\t\"{1}\"\r\n\
    \"Placeholder\"\t\"Cy\"\t\"007\"\t\"\"\t\"{0}\"\r\n\"Absent\"\t\"Di\"\t\"z104\"\t\"\"\t\"\"\r\n";
const GRADESCOPE: &str = "Name,SID,Email,Total Score,Max Points,Status\n\
    Ada Example,z101,z101@example.edu,{2},2.0,Graded\nZoë Sample,,z_102@example.edu,{1},2.0,Graded\n\
    Cy Placeholder,007,007@example.edu,{0},2.0,Graded\nDi Absent,z104,z104@example.edu,,2.0,Missing\n";

/// Marks `out` again with the sheet, and asserts that the copy differs from it in just the cells in braces.
#[track_caller]
pub fn assert_filled(dir: &TestDir, sheet: &str, encode: Encode, flags: &str) -> Run {
    let blank: String = sheet.split(['{', '}']).step_by(2).collect();
    let run = remark(dir.write("sheet.csv", encode(&blank)), &format!("--gradebook sheet.csv {flags}"));
    assert!(run.code < 2, "{run}");
    let filled = std::fs::read(dir.path("out/gradebook.csv")).unwrap();
    assert!(filled == encode(&sheet.replace(['{', '}'], "")), "{}\n{run}", String::from_utf8_lossy(&filled));
    assert_eq!(std::fs::read(dir.path("sheet.csv")).unwrap(), encode(&blank));
    run
}

fn downloaded(format: Format) -> TestDir {
    let dir = downloads::dir();
    dir.write_members("class.zip", &downloads::members(format))
        .run("grade suite class.zip --out out")
        .exits(0);
    dir
}

#[test]
fn each_platforms_sheet_comes_back_differing_in_one_column() {
    for (format, sheet, encode) in [
        (Format::Canvas, CANVAS, UTF_8),
        (Format::Moodle, MOODLE, UTF_8),
        (Format::MoodleFlat, MOODLE_IN_FRENCH, WINDOWS_1252),
        (Format::Blackboard, BLACKBOARD, UTF_16),
        (Format::Gradescope, GRADESCOPE, UTF_8),
    ] {
        let dir = downloaded(format);
        assert_filled(&dir, sheet, encode, "")
            .exits(0)
            .says("with 3 marks")
            .says("with no submission (1)")
            .says("Absent");
        assert!(dir.read("out/summary.md").contains("Absent"));
    }
}

#[test]
fn a_plain_folder_joins_on_whichever_column_names_it() {
    let dir = downloaded(Format::Plain);
    assert_filled(&dir, CANVAS, UTF_8, "").exits(0);
    assert_filled(&dir, BLACKBOARD, UTF_16, "").exits(0);
    assert_filled(&dir, "Seat;Account;Mark /5\n1;z101;{5}\n2;z_102;{2,5}\n3;007;{0}\n", UTF_8, "")
        .says("is out of 5 and the suite is out of 2");
    dir.write("two.csv", "id,login,mark\nz101,007,\n007,z101,\n");
    remark(&dir, "--gradebook two.csv").exits(2).says("fit both `id` and `login`");
    remark(dir.write("other.csv", "id,mark\nx,\n"), "--gradebook other.csv")
        .exits(2)
        .says("no row has the id");
}

#[test]
fn other_sheets_may_use_any_id_that_the_gradebook_knows() {
    let dir = downloaded(Format::Canvas);
    dir.write("adjust.csv", format!("{HEAD}z_102,total,add,0.5,Appeal\n"));
    assert_filled(&dir, &CANVAS.replace("{1}", "{1.5}"), UTF_8, "--adjust adjust.csv").exits(0);
    assert_eq!(mark(&dir, "4472"), Some(1.5));
    for (student, error) in
        [("z104", "has no submission to adjust"), ("4472", "may be any of the submissions")]
    {
        dir.write("adjust.csv", format!("{HEAD}{student},total,add,0.5,Appeal\n"));
        dir.run("report out --adjust adjust.csv").exits(2).says(error);
    }
}

#[test]
fn a_teams_number_is_not_taken_for_a_participants() {
    let dir = downloads::dir();
    dir.write("class/Ada Example_801_assignsubmission_file/main.sh", "cat");
    grade(dir.write("class/Team Red_802_assignsubmission_file/main.sh", "cat"), "").exits(0);
    assert_filled(&dir, &MOODLE.replace("{1}", "").replace("{0}", ""), UTF_8, "")
        .exits(1)
        .says("is from `Team Red`");
}

#[test]
fn ids_stay_text_and_near_matches_are_reported() {
    let dir = downloads::dir();
    for id in ["z123", "007", "7"] {
        dir.write(&format!("class/{id}/main.sh"), if id == "7" { "echo one" } else { "cat" });
    }
    grade(&dir, "").exits(0);
    assert_filled(&dir, "id,mark\nZ123,\n007,{2}\n", UTF_8, "")
        .exits(1)
        .says("The submission `z123` may be the student on line 2, whose `id` is `Z123`")
        .says("The submission `7` may be the student on line 3, whose `id` is `007`");
    let roll = &dir.json("out/results.json")["roll"];
    assert_eq!(roll["without_submission"], serde_json::json!(["Z123"]));
    assert_eq!(roll["without_student"], serde_json::json!(["7", "z123"]));
    assert_filled(&dir, "id,mark\n7,\n007,{2}\n7,\nz123,{2}\n", UTF_8, "").exits(1).says("fits several rows");
}

#[test]
fn a_roster_loads_however_it_is_saved_and_its_names_stay_text() {
    let dir = class("");
    grade(&dir, "").exits(0);
    let roster =
        "id,name,mark\nada,\"Lee, \"\"Jo\"\"\",{100}\n\ncy,=1+1 <b>\x1b[2J,\nbob,\"Zoë\nSample\"{,\"70\"}\n";
    let semicolons =
        "\u{feff}id;name;mark\r\nada;\"Lee, \"\"Jo\"\"\";{100}\r\ncy;=1+1 <b>\x1b[2J;\r\nbob;Zoë;{70}";
    let titled = format!("Marks for the lab\r\r{}", roster.replace('\n', "\r"));
    for (sheet, encode) in
        [(roster, UTF_8), (roster, UTF_16), (roster, WINDOWS_1252), (semicolons, UTF_8), (&titled, UTF_8)]
    {
        assert_filled(&dir, sheet, encode, "").exits(0).says("cy (=1+1 <b><ESC>[2J)");
    }
    assert!(dir.read("out/summary.md").contains("cy (=1+1 &lt;b&gt;&lt;ESC&gt;\\[2J)"));
    assert_filled(&dir, "id,name{,mark}\nada,A{,100}\nbob,B{,70}\n", UTF_8, "").says("`mark` was added");
}

#[test]
fn the_column_is_asked_for_where_it_cannot_be_told() {
    let dir = downloaded(Format::Canvas);
    let sheet = CANVAS.replace("Suite 1", "Lab 1");
    assert_filled(&dir, &sheet, UTF_8, "--column 'lab 1'").says("in the column `Lab 1 (71)`");
    remark(&dir, "--gradebook sheet.csv")
        .exits(2)
        .says("give --column with one of `Quiz (70)`, `Lab 1 (71)`");
    remark(&dir, "--gradebook sheet.csv --column lab2").exits(2).says("`Lab 1`");
    remark(&dir, "--gradebook sheet.csv --column ID").exits(2).says("cannot take marks");
    remark(&dir, "--column ID").exits(2).says("needs --gradebook");
}

#[test]
fn old_cells_are_kept_or_replaced_and_the_copy_follows_each_regrade() {
    let dir = class("scale: 80\nmanual: {style: {points: 20}}\n");
    dir.write("class/cy.zip", "not an archive");
    dir.write("sheet.csv", "id,Mark /100\nada,EX\nbob,3\ncy,4\ndee,5\n");
    grade(&dir, "--gradebook sheet.csv")
        .exits(1)
        .says("Excused")
        .says("bob had 3")
        .says("left as it was (1 student): cy has 4")
        .says("was kept (1 student): dee");
    assert_eq!(dir.read("out/gradebook.csv"), "id,Mark /100\nada,EX\nbob,56\ncy,4\ndee,5\n");
    grade(dir.write("class/bob/main.sh", "cat"), "").exits(1).says("automated part only");
    let regraded = dir.read("out/gradebook.csv");
    assert!(regraded.contains("bob,80\n"), "{regraded}");

    let suite = dir.read("suite/suite.yaml");
    grade(dir.write("suite/suite.yaml", format!("{suite}requires: [no-such-tool]\n")), "")
        .exits(3)
        .says("no gradebook was written");
    assert_eq!(dir.read("out/gradebook.csv"), regraded);
    assert!(!dir.path("out/incomplete/gradebook.csv").exists());

    assert_filled(&dir, "id,Mark /80\nada,{80}\nbob,{80}\ncy,\n", UTF_8, "").never_says("scaled to fit");
    dir.run("report out --forget gradebook").exits(1);
    assert!(!dir.path("out/gradebook.csv").exists());
}
