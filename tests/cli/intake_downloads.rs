//! Classes as the learning platforms hand them over.

use serde_json::{Value, json};
use zip::CompressionMethod;
use zip::write::SimpleFileOptions;

use crate::downloads::{CLASS, Format, Member, attempt, dir, member, members, zip, zip_with};
use crate::support::{Run, TestDir, find};

/// Grades `class`. Returns the run, and the submissions of results.json.
pub fn grade(dir: &TestDir, class: &str) -> (Run, Value) {
    let run = dir.run(&format!("grade suite {class} --out out --replace"));
    assert!(run.code <= 1, "{run}");
    (run, dir.json("out/results.json")["submissions"].clone())
}

pub fn grade_zip(members: &[Member]) -> (Run, Value) {
    grade(dir().write_members("class.zip", members), "class.zip")
}

pub fn ids(class: &Value) -> Vec<&str> {
    class.as_array().unwrap().iter().map(|marked| marked["id"].as_str().unwrap()).collect()
}

/// Asserts that the student has full marks, with a note that has these words.
#[track_caller]
pub fn is_right(class: &Value, id: &str, note: &str) {
    let marked = find(class, id);
    assert!(marked["score"] == marked["max"] && marked["notes"].to_string().contains(note), "{marked}");
}

/// Asserts that the student has no mark, for a reason that has these words.
#[track_caller]
pub fn is_held(class: &Value, id: &str, status: &str, reason: &str) {
    let marked = find(class, id);
    assert!(marked["status"] == status && marked["score"].is_null(), "{marked}");
    assert!(marked["reason"].as_str().unwrap().contains(reason), "{marked}");
}

#[test]
fn every_download_gives_the_marks_and_hashes_of_the_plain_folder() {
    let dir = dir();
    let plain = grade(dir.write_members("plain", &members(Format::Plain)), "plain").1;
    for (format, words) in [
        (Format::Plain, "a plain zip of 3 submissions"),
        (Format::Canvas, "a Canvas download of 3 students"),
        (Format::Moodle, "a Moodle download of 3 students"),
        (Format::MoodleFlat, "a Moodle download of 3 students"),
        (Format::Blackboard, "a Blackboard download of 3 students"),
        (Format::Gradescope, "a Gradescope download of 3 students"),
    ] {
        let bare = members(format);
        let enclosed = bare.iter().map(|(path, content)| member(&format!("Lab 1/{path}"), content));
        let enclosed: Vec<_> = enclosed.chain([member("__MACOSX/Lab 1/._x", "")]).collect();
        for (class, members) in [("a.zip", &bare), ("b.zip", &enclosed), ("a", &bare), ("b", &enclosed)] {
            if format == Format::Plain && !class.ends_with(".zip") {
                continue;
            }
            let class = format!("{format:?}-{class}");
            let (run, marked) = grade(dir.write_members(&class, members), &class);
            run.exits(0).says(words);
            assert_eq!(ids(&marked).len(), CLASS.len(), "{class}");
            for student in &CLASS {
                let (one, other) = (find(&marked, student.id(format)), find(&plain, student.username));
                assert_eq!(one["score"], student.score, "{class}");
                assert_eq!((&one["cases"], &one["hash"]), (&other["cases"], &other["hash"]), "{class}");
            }
        }
    }
}

#[test]
fn each_platform_says_who_and_when() {
    let zoe = &CLASS[1];
    for (format, student, handed_in) in [
        (Format::Plain, Value::Null, Value::Null),
        (Format::Canvas, json!({"platform": "canvas", "name": "samplezoë"}), json!("late")),
        (Format::Moodle, json!({"platform": "moodle", "name": zoe.name}), Value::Null),
        (
            Format::Blackboard,
            json!({"platform": "blackboard", "name": zoe.name}),
            json!({"local": "2026-03-02T09:15:00"}),
        ),
        (
            Format::Gradescope,
            json!({"platform": "gradescope", "name": zoe.name, "other_ids": [zoe.email()]}),
            json!({"at": "2026-03-02T09:15:00Z"}),
        ),
    ] {
        let class = grade_zip(&members(format)).1;
        let marked = find(&class, zoe.id(format));
        assert_eq!((&marked["student"], &marked["handed_in"]), (&student, &handed_in));
    }
}

#[test]
fn a_member_that_is_nobodys_is_reported() {
    for format in [Format::Canvas, Format::Moodle, Format::Blackboard, Format::Gradescope] {
        let (run, class) = grade_zip(&[members(format), vec![member("grades.csv", "")]].concat());
        run.exits(1).says("1 other entry belongs to no student").fits_80_columns();
        is_held(&class, "grades.csv", "needs-review", "cannot be matched to a student");
        assert_eq!(find(&class, CLASS[0].id(format))["score"], 2);
    }
    let strays = vec![member("by-email/main.sh", "cat"), member("../x", ""), member("/y", "")];
    let class = grade_zip(&[members(Format::Canvas), strays].concat()).1;
    is_held(&class, "by-email", "needs-review", "cannot be matched to a student");
    is_held(&class, "../x", "refused", "leads outside");
    is_held(&class, "/y", "refused", "leads outside");
}

#[test]
fn a_plain_class_is_not_taken_for_a_download() {
    for stems in [
        &["ada_2026_3_main", "bob_2026_3_main"][..],
        &["ada_5101_1511_main", "bob_5102_1511_main"],
        &["ada_20260301_1200_main", "bob_20260302_1315_main"],
        &["lab_1_5101_ada", "lab_1_5102_bob"],
        &["Ada_5101_11_main", "Bob_5102_12_main"],
        &["ada", "bob", "cy_4471_990213_main"],
        &["submission_1", "submission_2"],
    ] {
        let files: Vec<_> = stems.iter().map(|stem| member(&format!("{stem}.sh"), "cat")).collect();
        let (run, class) = grade_zip(&files);
        run.exits(0).never_says("download");
        assert_eq!(ids(&class), stems);
    }
}

#[test]
fn canvas_uploads_lose_their_numbers_and_the_latest_counts() {
    let class = grade_zip(&[
        member("again_11_999_main.sh", "echo old"),
        member("again_LATE_11_1000_main-1.sh", "cat"),
        member("van_der_zed_12_1001_Main-2.SH", "cat"),
        member("levels_13_1002_main.sh", "test -f level-1.txt -a -f level-$((2)).txt && . ./lib.sh"),
        member("levels_13_1003_level-1.txt", "1"),
        member("levels_13_1004_level-2.txt", "2"),
        member("levels_13_1005_lib-3.sh", "cat"),
        member("packed_late_14_1006_5101_Lab-1.zip", zip(&[member("lab/main.sh", "cat")])),
        member("typed_15_text.html", "<p>cat</p>"),
        member("linked_LATE_16_link.html", ""),
        member("LATE_anon_x7Yq2_1007_main.sh", "cat"),
        member("zoe\u{308}_17_1008_main.sh", "cat"),
    ])
    .1;
    is_right(&class, "11", "main.sh was left out, as main-1.sh was uploaded later");
    is_right(&class, "12", "Main-2.SH was taken as main.sh");
    is_right(&class, "13", "lib-3.sh was taken as lib.sh");
    is_right(&class, "14", "5101_Lab-1.zip was opened");
    is_held(&class, "15", "needs-review", "text or a link");
    is_held(&class, "16", "needs-review", "text or a link");
    let lateness = ["11", "12", "14", "anon_x7Yq2"].map(|id| find(&class, id)["handed_in"].clone());
    assert_eq!(lateness, ["late", "on-time", "late", "late"]);
    assert_eq!(find(&class, "17")["student"]["name"], "zoë");

    let teams = [member("team_1_4471_901_main.sh", "cat"), member("team_2_LATE_4472_902_main.sh", "cat")];
    assert_eq!(ids(&grade_zip(&teams).1), ["4471", "4472"]);
}

#[test]
fn moodle_keeps_folders_and_refers_typed_text() {
    let class = grade_zip(&[
        member("Participant_1_assignsubmission_file/main.sh", ". lib/echo.sh"),
        member("Participant_1_assignsubmission_file/lib/echo.sh", "cat"),
        member("Participant_1_assignsubmission_onlinetext/onlinetext.html", ""),
        member("Al Example_2_assignsubmission_onlinetext_onlinetext.html", ""),
        member("Bo Example_3_assignsubmission_file_main.sh", ". lib/echo.sh"),
        member("Bo Example_3_assignsubmission_file_lib/echo.sh", "cat"),
    ])
    .1;
    is_right(&class, "1", "was not marked");
    is_held(&class, "2", "needs-review", "text or a link");
    is_right(&class, "3", "");
    assert_eq!(find(&class, "1")["student"], json!({"platform": "moodle"}));
}

#[test]
fn blackboard_counts_the_latest_attempt_and_believes_the_receipt() {
    let (early, late) = ("2026-03-01 09:00:00", "2026-03-01 18:00:00");
    let mut saved_by_notepad = attempt("Di (Dee) Example", "di", late, &[("main.sh", "cat")]);
    let receipt = String::from_utf8(saved_by_notepad[1].1.clone()).unwrap().replace('\n', "\r\n");
    saved_by_notepad[1].1 = format!("\u{feff}{receipt}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let class = grade_zip(
        &[
            attempt("Al", "al", late, &[("main.sh", ". './my lib.sh'"), ("my lib.sh", "cat")]),
            attempt("Al", "al", early, &[("main.sh", "echo old")]),
            attempt("Bo", "bo", early, &[("main.sh", "cat")]),
            attempt("Bo", "bo", late, &[("notes.txt", "I forgot these")]),
            attempt("Cy", "cy", late, &[]),
            saved_by_notepad,
            attempt("Ed", "no_receipt", late, &[("main.sh", "cat")])[..1].to_vec(),
            attempt("Fi", "fi", late, &[("lib.sh", ""), ("main.sh", "cat")])[1..].to_vec(),
        ]
        .concat(),
    )
    .1;
    assert_eq!(ids(&class), ["al", "bo", "cy", "di", "fi", "no_receipt"]);
    is_right(&class, "al", "the latest of 2 attempts");
    assert_eq!(find(&class, "al")["handed_in"]["local"], "2026-03-01T18:00:00");
    is_held(&class, "bo", "needs-review", "may be in an earlier one");
    is_held(&class, "cy", "needs-review", "text or a link");
    assert_eq!(find(&class, "di")["student"]["name"], "Di (Dee) Example");
    is_right(&class, "no_receipt", "no receipt gives the username");
    is_held(&class, "fi", "needs-review", "lists 2 files, and the download holds 1");
}

#[test]
fn gradescope_gives_each_submitter_an_entry() {
    let metadata = "---
submission_1:
  :submitters:
  - :name: Al
    :sid: 007
    :email: al@example.edu
  - :name: Bo
    :sid:
    :email: bo@example.edu
  :created_at: 2026-03-01 09:00:00.123456000 -08:00
  :results:
    output: |
      :created_at: never
submission_2:
  :submitters:
  - {':name': Al, ':sid': '007', ':email': al@example.edu}
  :created_at: 2026-03-01 16:00:00.000000000 Z
submission_3:
  :submitters:
submission_4:
  :submitters:
  - :sid: gone
";
    let files = |metadata: &str| {
        let folders = [(1, "cat"), (2, "echo old"), (3, "cat")];
        let folders = folders.map(|(id, program)| member(&format!("submission_{id}/main.sh"), program));
        [&folders[..], &[member("submission_metadata.yml", metadata)]].concat()
    };
    let class = grade_zip(&files(metadata)).1;
    assert_eq!(ids(&class), ["007", "bo@example.edu", "gone", "submission_3"]);
    is_right(&class, "007", "the latest of 2 attempts");
    is_right(&class, "bo@example.edu", "a team of 2");
    assert_eq!(find(&class, "007")["handed_in"]["at"], "2026-03-01T17:00:00.123456Z");
    is_held(&class, "gone", "needs-review", "does not hold");
    is_held(&class, "submission_3", "needs-review", "cannot be matched to a student");

    dir()
        .write_members("class.zip", &files(&metadata.replace("2026-03-01 16", "noon")))
        .run("grade suite class.zip")
        .exits(2)
        .says("class.zip/submission_metadata.yml:17: `noon");
}

#[test]
fn a_damaged_member_costs_one_student_and_a_damaged_download_is_an_error() {
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let whole = zip_with(&members(Format::Canvas), stored);
    let dir = dir();
    let class = grade(
        dir.write("class.zip", bstr::ByteSlice::replace(&whole[..], "neither", "NEITHER")),
        "class.zip",
    )
    .1;
    is_held(&class, "4473", "refused", "the download has a damaged member");
    assert_eq!(find(&class, "4471")["score"], 2);
    dir.write("class.zip", &whole[..200]).run("grade suite class.zip").exits(2).says("this zip is damaged");
    let of_zips = zip_with(&[member("ada.zip", &whole), member("bob.zip", &whole)], stored);
    dir.write("class.zip", &of_zips[..of_zips.len() - 50])
        .run("grade suite class.zip")
        .exits(2)
        .says("damaged");
    dir.write("class.rar", "Rar!").run("grade suite class.rar").exits(2).says("unpack this archive first");
}

#[test]
fn the_command_to_see_it_again_finds_the_student() {
    let dir = dir();
    dir.write_members(
        "the class.zip",
        &[member("-o'neil/main.sh", "echo one"), member("ada/main.sh", "cat")],
    );
    let first = dir.run("check suite --submission 'the class.zip' --student \"-o'neil\"");
    let again = first.exits(1).stdout.split("playmark check").nth(1).unwrap().split("\n\n").next().unwrap();
    dir.run(&format!("check{again}")).exits(1).says("FAIL two");

    dir.write_members("canvas.zip", &members(Format::Canvas));
    dir.run("check suite --submission canvas.zip --student 4471").exits(0);
    dir.run("check suite --submission canvas.zip --student Ada")
        .exits(2)
        .says("did you mean 4471 (exampleada)?");
    dir.run("check suite --submission canvas.zip").exits(2).says("choose one with --student");
}
