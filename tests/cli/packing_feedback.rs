//! Feedback on its way back to a platform: `pack feedback`, and the feedback columns of gradebooks.

use std::collections::BTreeMap;
use std::io::Read;

use crate::marks::{HEAD, grade, remark};
use crate::support::TestDir;
use crate::teams::{FULL, HALF, class};

/// The members of a zip, by name.
pub fn unzipped(dir: &TestDir, path: &str) -> BTreeMap<String, String> {
    let mut zip = zip::ZipArchive::new(std::fs::File::open(dir.path(path)).unwrap()).unwrap();
    let length = zip.len();
    let member = |index| {
        let (mut member, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
        member.read_to_end(&mut bytes).unwrap();
        (member.name().unwrap().into(), String::from_utf8_lossy(&bytes).into())
    };
    (0..length).map(member).collect()
}

/// A class whose suite has a third case, which is hidden and which [`HALF`] fails.
fn with_hidden_case(keys: &str, files: &[(&str, &str)]) -> TestDir {
    let dir = class(keys, files);
    dir.write("suite/secret-name/input.txt", "secret-text\n")
        .write("suite/secret-name/expected.txt", "secret-text\n")
        .write("suite/secret-name/case.yaml", "hidden: true");
    dir
}

const WORKSHEET: &str = "Identifier,Full name,Status,Group,Grade,Maximum Grade,Last modified (submission),\
    Last modified (grade),Feedback comments\n\
    Participant 11,Al Example,Submitted,Red,,3,-,-,\nParticipant 12,Bo Example,Submitted,Red,,3,-,-,\n\
    Participant 13,Cy Sample,Submitted,Blue,,3,-,-,\"Come  and \"\"see\"\" me\"\nParticipant 14,Di Sample,None,Green,,3,-,-,Absent\n";

#[test]
fn moodle_gets_a_page_for_each_person_with_a_mark() {
    let dir = with_hidden_case(
        "",
        &[
            ("Al Example_11_assignsubmission_file/main.sh", FULL),
            ("Cy Sample_13_assignsubmission_file/main.sh", HALF),
            ("Di Sample_14_assignsubmission_onlinetext/onlinetext.html", "See my email"),
        ],
    );
    dir.write("teams.csv", "student,team\n11,One\n12,One\n").write("sheet.csv", WORKSHEET);
    dir.write("adjust.csv", format!("{HEAD}12,total,add,-1,Was away\n"));
    grade(&dir, "--teams teams.csv --gradebook sheet.csv --adjust adjust.csv").exits(1);
    dir.run("pack feedback out --for moodle --out up.zip")
        .exits(0)
        .says("holds 3 feedback files")
        .says("no mark yet (1 id): 14");
    let files = unzipped(&dir, "up.zip");
    let names = ["Al Example_11", "Bo Example_12", "Cy Sample_13"]
        .map(|who| format!("{who}_assignsubmission_file_/feedback.html"));
    assert_eq!(files.keys().cloned().collect::<Vec<_>>(), names);
    for (name, id) in names.iter().zip(["11", "12", "13"]) {
        assert_eq!(files[name], dir.read(&format!("out/feedback/{id}.html")));
        assert!(!files[name].contains("secret-") && files[name].contains("Was away") == (id == "12"));
    }
    dir.run("pack feedback out --for moodle").exits(0);
    assert_eq!(
        std::fs::read(dir.path("suite-feedback.zip")).unwrap(),
        std::fs::read(dir.path("up.zip")).unwrap()
    );
    dir.run("pack feedback out --for canvas")
        .exits(2)
        .says("this run is of a Moodle download, and Canvas takes");
    dir.run("pack feedback out --for moodle --out sheet.csv").exits(2).says("is not a zip");
}

#[test]
fn a_moodle_group_gets_one_page_and_each_member_their_own_cell() {
    let dir = with_hidden_case(
        "",
        &[("Red_13_assignsubmission_file/main.sh", FULL), ("Blue_11_assignsubmission_file/main.sh", HALF)],
    );
    dir.write("adjust.csv", format!("{HEAD}Al Example,total,add,-1,\"Was <b>away</b> & \"\"ill\"\"\"\n"));
    grade(dir.write("sheet.csv", WORKSHEET), "--gradebook sheet.csv --adjust adjust.csv")
        .exits(0)
        .says("feedback in `Feedback comments`");
    dir.run("pack feedback out --for moodle --out up.zip")
        .exits(0)
        .says("own marks differ; their reasons are in feedback/ (1 id): 11");
    let files = unzipped(&dir, "up.zip");
    let red = &files["Red_13_assignsubmission_file_/feedback.html"];
    assert!(files.len() == 2 && red.contains("the mark of the whole team") && !red.contains("Was "), "{red}");

    let filled = dir.read("out/gradebook.csv");
    let cells = |sheet: &str| -> Vec<String> {
        csv::Reader::from_reader(sheet.as_bytes()).into_records().map(|row| row.unwrap()[8].into()).collect()
    };
    let [al, bo, cy, di] = &cells(&filled)[..] else { panic!("{filled}") };
    assert!(
        al.starts_with("Mark from playmark: 2 out of 3.<br>")
            && al.contains("Was &lt;b&gt;away&lt;/b&gt; &amp; \"ill\""),
        "{al}"
    );
    assert!(bo.starts_with("Mark from playmark: 3 out of 3.") && !bo.contains("away"), "{bo}");
    assert!(
        cy.starts_with("Come  and \"see\" me<br><br>Mark from playmark: 1 out of 3.") && cy.contains("Case "),
        "{cy}"
    );
    assert!(di == "Absent" && !filled.contains("secret-"));

    // Downloaded again, our own text is replaced, unless a person has edited it.
    remark(dir.write("again.csv", filled.replace("Was &lt;", "Was not &lt;")), "--gradebook again.csv")
        .exits(0);
    let again = dir.read("out/gradebook.csv");
    assert_eq!(cells(&again)[1..], cells(&filled)[1..]);
    assert!(cells(&again)[0].contains("Was not") && cells(&again)[0].contains("3 out of 3"));
    remark(dir.write("again.csv", &again), "--gradebook again.csv").exits(0);
    assert_eq!(dir.read("out/gradebook.csv"), again);
}

#[test]
fn canvas_gets_text_under_the_name_of_each_students_own_file() {
    let dir = with_hidden_case(
        "",
        &[
            ("exampleal_LATE_4471_99001_main.sh", HALF),
            ("exampleal_LATE_4471_99002_report.pdf", "%PDF"),
            ("team_101_4473_99003_main.sh", FULL),
            ("team_101_4473_99004_linked.sh", ""),
        ],
    );
    dir.write("teams.csv", "student,team\n4473,Team 101\n4474,Team 101\n");
    dir.write("adjust.csv", format!("{HEAD}4473,total,add,-1,Was away\n"));
    grade(&dir, "--teams teams.csv --adjust adjust.csv").exits(0);
    dir.run("pack feedback out --for canvas --out up.zip")
        .exits(0)
        .says("only if it is a group assignment in Canvas (1 id): 4474");
    let files = unzipped(&dir, "up.zip");
    assert_eq!(
        files.keys().collect::<Vec<_>>(),
        ["exampleal_LATE_4471_99001_main.sh", "team_4473_99004_feedback-linked.sh"]
    );
    let [own, team] = &files.values().collect::<Vec<_>>()[..] else { panic!() };
    assert!(own.contains("Mark: 1 out of 3") && !own.contains("secret-") && !own.contains("page"), "{own}");
    assert!(team.contains("Mark: 3 out of 3") && !team.contains("away"), "{team}");

    std::fs::remove_file(dir.path("out/timings.json")).unwrap();
    dir.run("pack feedback out --for canvas --out up.zip").exits(2).says("grade the download again");
    dir.run("grade suite class --shard 1/2 --out shard").exits(0);
    dir.run("pack feedback shard --for canvas").exits(2).says("merge any shards");
}

#[test]
fn blackboards_feedback_columns_are_filled_within_their_limit() {
    let dir = class("", &[("z1/main.sh", HALF), ("z2/main.sh", FULL), ("z3/main.sh", FULL)]);
    let long = "word ".repeat(199);
    dir.write("adjust.csv", format!("{HEAD}z1,total,add,0.5,{long}\n")).write("sheet.csv", format!(
        "\"Username\",\"Suite [Total Pts: 2 Score] |1\",\"Grading Notes\",\"Notes Format\",\"Feedback to Learner\",\"Feedback Format\"\n\
         \"z1\",\"\"\n\"z2\",\"\",\"Private\",\"SMART_TEXT\",\"Good\",\"PLAIN_TEXT\"\n\"z3\",\"\",\"\",\"\",\"{long}\",\"HTML\"\n"
    ));
    grade(&dir, "--gradebook sheet.csv --adjust adjust.csv")
        .exits(0)
        .says("is full or holds a formula, so it was left as it was (1 student): z3");
    let rows = csv::Reader::from_path(dir.path("out/gradebook.csv")).unwrap().into_records();
    let rows: Vec<_> = rows.map(Result::unwrap).collect();
    assert!(rows[0][4].contains("The rest does not fit here.") && rows[0][4].len() <= 1000);
    assert_eq!(
        [&rows[0][1], &rows[0][5], &rows[1][2], &rows[1][5], &rows[2][4]],
        ["1.5", "SMART_TEXT", "Private", "PLAIN_TEXT", &long]
    );
    assert!(rows[1][4].starts_with("Good\n\nMark from playmark: 2 out of 2.\n"));
    dir.run("pack feedback out --for moodle").exits(2).says("this run is of a plain folder or zip");
}
