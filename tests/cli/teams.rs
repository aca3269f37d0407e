//! Teams: marked once, with a mark and feedback for each member.

use std::collections::BTreeMap;

use crate::downloads;
use crate::gradebook::{UTF_8, assert_filled};
use crate::marks::{HEAD, entry, grade, remark};
use crate::support::{SHELL_SUITE, TestDir};

const TEAMS: &str = "student,team\nz1,Team Red\nz2,Team Red\nz3,Blue\nz4,Blue\n";
pub const LATE: &str = "late: {deadline: '2026-03-02 10:00', zone: UTC, deduct: 50% per day}\n";
/// Programs that earn 2 and 1.
pub const FULL: &str = "cat";
pub const HALF: &str = "echo one";

/// A suite out of 2 with these further keys, and a class of (path, program).
pub fn class(keys: &str, files: &[(&str, &str)]) -> TestDir {
    let dir = downloads::dir();
    dir.write("suite/suite.yaml", dir.read("suite/suite.yaml") + keys).write("teams.csv", TEAMS);
    files.iter().for_each(|(path, program)| _ = dir.write(&format!("class/{path}"), program));
    dir
}

/// Each row of grades.csv, as `id=mark`.
pub fn marks(dir: &TestDir) -> String {
    let rows = csv::Reader::from_path(dir.path("out/grades.csv")).unwrap().into_deserialize();
    let rows = rows.map(|row: Result<BTreeMap<String, String>, _>| row.unwrap());
    rows.map(|row| format!("{}={}", row["id"], row["mark"])).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_teams_mark_reaches_each_member_and_is_remembered_until_it_is_forgotten() {
    let dir = class("", &[("team-red/main.sh", FULL), ("z4/main.sh", HALF), ("z9/main.sh", FULL)]);
    dir.write("teams.csv", format!("{TEAMS}z5,Green\nz6,Green\n"));
    grade(&dir, "--teams teams.csv")
        .exits(0)
        .says("z2 (Team Red)")
        .says("5 of 5 students marked")
        .says("No submission was found for 1 team of --teams, whose members get no mark: `Green` (z5, z6)")
        .says("marked as one person's work: `z9`");
    assert_eq!(marks(&dir), "z1=2 z2=2 z3=1 z4=1 z9=2");
    assert!(dir.read("out/feedback/z3.txt").contains("for z3\nTeam: Blue\n\nMark: 1 out of 2"));
    assert_eq!(dir.json("out/results.json")["submissions"].as_array().unwrap().len(), 3);
    let first = dir.read("out/results.json");
    grade(&dir, "").exits(0).says("--teams teams.csv");
    assert_eq!(dir.read("out/results.json"), first);

    let roster = "id,mark\nz1,{2}\nz2,{2}\nz3,{1}\nZ4,\nz5,\nz9,{2}\n";
    assert_filled(&dir, roster, UTF_8, "--teams teams.csv")
        .exits(1)
        .says("The team member `z4` may be the student on line 5");
    dir.run("report out --forget teams,gradebook").exits(0);
    assert_eq!(marks(&dir), "team-red=2 z4=1 z9=2");
    assert!(!dir.path("out/feedback/z1.html").exists());
}

#[test]
fn what_is_decided_for_one_member_reaches_and_is_seen_by_no_other() {
    let keys = format!("{LATE}manual: {{style: {{points: 2}}}}\n");
    let dir = class(&keys, &[("Team Red/main.sh", FULL), ("z3/main.sh", HALF)]);
    dir.write("times.csv", "team,time\nTeam Red,2026-03-02 11:00\nBlue,2026-03-01 11:00\n")
        .write("style.csv", "student,style,comment\nz2,2,Tidy\nBlue,1,\n")
        .write("extensions.csv", "student,extension\nz1,2026-03-29 09:00\n")
        .write(
            "adjust.csv",
            format!("{HEAD}z3,total,add,-2,Was away\n*,total,add,1,All\nBlue,total,add,0.5,Appeal\n"),
        );
    let flags = "--teams teams.csv --handed-in times.csv --manual style.csv --extensions extensions.csv --adjust adjust.csv";
    grade(&dir, flags).exits(0);
    assert_eq!(marks(&dir), "z1=4 z2=3 z3=1.5 z4=3.5");
    assert_eq!(entry(&dir, "z3")["mark"], 1.5);
    for end in ["txt", "html"] {
        let [z1, z2, z3, z4] =
            ["z1", "z2", "z3", "z4"].map(|id| dir.read(&format!("out/feedback/{id}.{end}")));
        assert!(
            z1.contains("extended") && z1.contains("Tidy") && z2.contains("Tidy") && z3.contains("Was away")
        );
        assert!(!z2.contains("extended") && !z2.contains("03-29") && !z2.contains("29 Mar"), "{z2}");
        assert!(!z4.contains("Was away") && z4.contains("Appeal"), "{z4}");
    }
    let stored = dir.read("out/results.json");
    remark(&dir, flags).exits(0);
    assert_eq!(dir.read("out/results.json"), stored);
    remark(dir.write("style.csv", "student,style\nz1,2\nz2,1\n"), flags)
        .exits(2)
        .says("style.csv:3")
        .says("an earlier row");
}

#[test]
fn several_hand_ins_of_one_team_count_once_or_go_to_a_person_in_shards_too() {
    let files = [("z1/main.sh", FULL), ("z2/main.sh", FULL), ("z3/main.sh", HALF), ("z4/main.sh", FULL)];
    let dir = class(LATE, &files);
    dir.write("class/z5/who-did-what.txt", "z6 wrote it").write("class/z6/main.sh", FULL);
    let teams = format!("{TEAMS}z5,Green\nz6,Green\n");
    let times = "student,time\nz1,2026-03-09 10:00\nz2,2026-03-01 10:00\nBlue,2026-03-01 10:00\nGreen,2026-03-01 10:00\n";
    dir.write("teams.csv", &teams).write("times.csv", times);
    dir.write("adjust.csv", format!("{HEAD}*,total,add,-0.5,All\nz5,total,add,-0.5,Own\n"));
    let flags = "--teams teams.csv --handed-in times.csv --adjust adjust.csv";
    grade(&dir, flags)
        .exits(1)
        .says("team `Blue` handed in different files (`z3` scores 1, `z4` scores 2)")
        .says("`z6` counts for its team, as the rest lack the program. Set aside: `z5`");
    assert_eq!(marks(&dir), "z1=1.5 z2=1.5 z3= z4= z5=1 z6=1.5");

    for shard in ["1", "2"] {
        dir.run(&format!("grade suite class --shard {shard}/2 --out shard{shard} {flags}"));
    }
    dir.run("report shard2 shard1 --out merged").exits(1);
    for file in ["results.json", "grades.csv", "feedback/z5.html"] {
        assert_eq!(dir.read(&format!("merged/{file}")), dir.read(&format!("out/{file}")));
    }

    let chosen =
        |id: &str| teams.replace("team\n", "team,submission\n").replace("z3,Blue", &format!("z3,Blue,{id}"));
    remark(dir.write("teams.csv", chosen("z1")), flags).exits(2).says("`z1` is no submission of this team");
    remark(dir.write("teams.csv", chosen("z4")), flags).exits(0).says("as --teams says. Set aside: `z3`");
    assert_eq!(marks(&dir), "z1=1.5 z2=1.5 z3=1.5 z4=1.5 z5=1 z6=1.5");
    dir.run("report out --forget teams,adjust,handed-in");
    assert_eq!(entry(&dir, "z3")["as_run"]["exact_score"], "1");
}

#[test]
fn an_empty_folder_gives_way_and_a_sheet_may_have_a_column_for_teams_too() {
    let dir = class("", &[("z2/main.sh", FULL)]);
    std::fs::create_dir(dir.path("class/z1")).unwrap();
    dir.write("suite/suite.yaml", SHELL_SUITE).write(
        "adjust.csv",
        "student,team,target,action,value,reason\n,Team Red,total,add,-0.5,Both\nz1,Team Red,total,add,-1,One\n",
    );
    grade(&dir, "--teams teams.csv --adjust adjust.csv").exits(0).says("Set aside: `z1`");
    assert_eq!(marks(&dir), "z1=0.5 z2=1.5");
}

#[test]
fn an_accent_makes_one_team_however_it_is_encoded() {
    let dir = class("", &[("z1/main.sh", FULL)]);
    dir.write("teams.csv", "student,team\nz1,Caf\u{e9}\nz2,Cafe\u{301}\n");
    grade(&dir, "--teams teams.csv").exits(0).says("2 of 2 students marked");
}

#[test]
fn a_teams_file_that_could_misdirect_a_mark_is_refused() {
    let dir = class("", &[("z1/main.sh", FULL), ("2/main.sh", HALF)]);
    grade(&dir, "").exits(0);
    for (rows, error) in [
        ("z1,Red\nz1,Blue\n", "teams.csv:3: `z1` is in `Blue` here, and in `Red` on line 2"),
        ("z1,Red\nZ1,Blue\n", "`Z1` is the same student as `z1` on line 2"),
        ("Z1,Red\nz7,Red\n", "teams.csv:2: unknown student `Z1`; did you mean `z1`?"),
        ("z1,Red\nz7,red\n", "the team `red` is spelt `Red` on line 2"),
        ("z1,Red\nz7,Ｒｅｄ\n", "is spelt `Red` on line 2"),
        ("z1,Red\n,Red\n", "this row has the team `Red`, and no student"),
        ("2,1\nz7,2\n", "the submission `2` has the name of the team `2`, and the id of this student"),
    ] {
        remark(dir.write("teams.csv", format!("student,team\n{rows}")), "--teams teams.csv")
            .exits(2)
            .says(error);
    }
    remark(dir.write("teams.csv", "student,tutor\nz1,A\n"), "--teams teams.csv")
        .exits(2)
        .says("headed `team`");
    remark(dir.write("teams.csv", "student,team\nz1,\n"), "--teams teams.csv")
        .exits(0)
        .says("puts nobody in a team");
    // A roster's groups are no teams for being numbered as its students are.
    assert_filled(&dir, "id,group,mark\nz1,2,{2}\n2,1,{1}\n3,2,\n", UTF_8, "").exits(0);
}

#[test]
fn folders_from_github_classroom_join_its_roster() {
    let roster = |groups: [&str; 3]| {
        let [ann, jo, sam] = groups;
        format!(
            "\"identifier\",\"github_username\",\"github_id\",\"name\",\"group_name\"\n\
             \"z1\",\"Ann\",\"9001\",\"Ann Example\",\"{ann}\"\n\"z2\",\"jo-ann\",\"9002\",\"\",\"{jo}\"\n\
             \"z3\",\"sam\",\"9003\",\"\",\"{sam}\"\n\"z4\",\"\",\"\",\"\",\"\"\n"
        )
    };
    let dir = class("", &[("lab-1-ann/main.sh", FULL), ("lab-1-jo-ann/main.sh", HALF)]);
    grade(dir.write("roster.csv", roster(["", "", ""])), "--gradebook roster.csv")
        .exits(0)
        .says("with 2 marks");
    assert_eq!(marks(&dir), "z1=2 z2=1");
    assert!(dir.read("out/gradebook.csv").contains("\"9002\",\"\",\"\",\"1\"\n"));
    dir.write("adjust.csv", format!("{HEAD}jo-ann,total,add,0.5,Appeal\n"));
    let canvas = "Student,ID,SIS User ID,Section,Suite (7)\nA,71,z1,A,{2}\nB,72,z2,A,{1.5}\nC,73,z3,A,\n";
    assert_filled(&dir, canvas, UTF_8, "--teams roster.csv --adjust adjust.csv").exits(0);

    let unlinked = roster(["A", "A", "A"]).replace("\"z2\"", "\"\"");
    remark(dir.write("roster.csv", unlinked), "--gradebook roster.csv").exits(0).says("with 2 marks");
    assert_eq!(marks(&dir), "jo-ann=1 z1=2");
    remark(
        dir.write("own.csv", "student,github_username,team\nz1,ann,A\nz3,sam,A\nz2,jo-ann,\n"),
        "--teams own.csv",
    )
    .exits(0);
    assert_eq!(marks(&dir), "z1=2 z2=1 z3=2");

    let dir = class("", &[("lab-1-equipe-no-1/main.sh", FULL), ("lab-1-no-1/main.sh", HALF)]);
    grade(dir.write("roster.csv", roster(["Équipe No. 1", "No 1", "Équipe No. 1"])), "--teams roster.csv")
        .exits(0);
    assert_eq!(marks(&dir), "z1=2 z2=1 z3=2");
    remark(&dir, "--gradebook roster.csv").exits(0).says("with 3 marks");
}

#[test]
fn a_canvas_group_reaches_its_members_by_any_id_of_the_gradebook() {
    let dir = class("", &[("teamred_4471_99001_main.sh", FULL), ("samplecy_4473_99003_main.sh", HALF)]);
    grade(&dir, "").exits(0);
    // Bo's student number is Cy's id in Canvas.
    let sheet = "Student,ID,SIS User ID,Section,Suite (7)\n\"Example, Al\",4471,s1,A,{2}\n\
                 \"Example, Bo\",4472,4473,A,{2}\n\"Sample, Cy\",4473,s3,A,{1}\n\"Sample, Di\",4474,s4,A,{1}\n";
    let alone = sheet.replace("4473,A,{2}", "4473,A,").replace("s4,A,{1}", "s4,A,");
    assert_filled(&dir, &alone, UTF_8, "").says("The work named `teamred` may be a group's");
    dir.write("teams.csv", "student,team\ns1,Team Red\n4473,Team Red\ns3,Blue\ns4,Blue\n");
    assert_filled(&dir, sheet, UTF_8, "--teams teams.csv").exits(0).never_says("may be a group's");

    let files =
        ["red_4471_99001", "red_4472_99001", "samplecy_4473_99003"].map(|start| format!("{start}_main.sh"));
    let dir = class("", &[(&files[0], FULL), (&files[1], FULL), (&files[2], HALF)]);
    grade(dir.write("adjust.csv", format!("{HEAD}red,total,add,-1,Copied\n")), "--adjust adjust.csv")
        .exits(0);
    assert_eq!(marks(&dir), "4471=1 4472=1 4473=1");
}

#[test]
fn blackboards_groups_and_gradescopes_submitters_are_teams() {
    let dir = class("", &[]);
    for (group, program) in [("Team_1", FULL), ("Team_2", HALF)] {
        let stem = format!("class/Lab 1_{group}_attempt_2026-03-01-16-30-00");
        dir.write(&format!("{stem}.txt"), format!("Name: {group}\n"))
            .write(&format!("{stem}_main.sh"), program);
    }
    dir.write("teams.csv", "\"Group Code\",\"User Name\"\nTeam_gc_1,z1\nTeam_gc_1,z2\nTeam_gc_2,z3\n");
    grade(&dir, "--teams teams.csv").exits(0);
    assert_eq!(marks(&dir), "z1=2 z2=2 z3=1");

    let metadata = "submission_7:\n  :submitters:\n  - :sid: z1\n  - :sid: z2\n";
    let dir = class(
        "manual: {style: {points: 2}}\n",
        &[("submission_7/main.sh", HALF), ("submission_metadata.yml", metadata)],
    );
    dir.write("style.csv", "student,style\nz2,2\n")
        .write("adjust.csv", format!("{HEAD}z1,total,add,-1,Away\n"));
    grade(&dir, "--manual style.csv --adjust adjust.csv").exits(0);
    assert_eq!(marks(&dir), "z1=2 z2=3");
    assert_eq!([&entry(&dir, "z1")["mark"], &entry(&dir, "z2")["mark"]], [2, 3]);
}
