//! Deadlines, extensions and what late work costs.

use crate::downloads::{self, Format};
use crate::marks::{HEAD, class, entry, grade, mark, remark, shipped_policy};
use crate::support::{Run, TestDir};

const DUE: &str = "--deadline '2020-07-12 18:00' --zone Australia/Sydney --handed-in times.csv";

/// `bob`'s mark, from a score of 70, for each time of hand-in.
#[track_caller]
fn assert_marks(dir: &TestDir, flags: &str, expected: &[(&str, f64)]) {
    for (time, expected) in expected {
        dir.write("times.csv", format!("student,time\nada,2000-01-01 00:00\nbob,{time}\n"));
        remark(dir, flags).exits(0);
        assert_eq!(mark(dir, "bob"), Some(*expected), "{time}");
    }
}

fn graded(keys: &str) -> TestDir {
    let dir = class(keys);
    assert!(grade(&dir, "").code < 2);
    dir
}

#[test]
fn the_freefall_handouts_74_stays_at_10_hours_and_is_70_at_30() {
    let dir = graded(&shipped_policy("freefall", "scale"));
    dir.write("style.csv", "student,style\nada,20\nbob,18\n");
    assert_marks(
        &dir,
        &format!("{DUE} --manual style.csv"),
        &[
            ("2020-07-13 04:00", 74.0),
            ("2020-07-14 00:00:01", 69.0),
            ("2020-07-20 00:00", 0.0),
            ("2020-07-14 00:00", 70.0),
        ],
    );
    dir.run("report out").says("30 hours late: capped at 70 -> 70").fits_80_columns();
}

#[test]
fn treasure_gives_late_work_nothing() {
    let dir = graded(&shipped_policy("treasure", "late"));
    assert_marks(&dir, DUE, &[("2020-07-12 18:00:00", 70.0), ("2020-07-12 18:00:01", 0.0)]);
}

#[test]
fn deductions_grace_and_a_last_moment() {
    let dir = graded("late: {deduct: 5% per day, grace: 15m, zero_after: 3 days}\n");
    assert_marks(
        &dir,
        DUE,
        &[
            ("2020-07-12 18:15", 70.0),
            ("2020-07-12 18:16", 65.0),
            ("2020-07-13 18:01", 60.0),
            ("2020-07-15 18:00", 55.0),
            ("2020-07-15 18:01", 0.0),
        ],
    );
    let dir = graded("late: {deduct: 10% of earned per hour, zero_after: 2020-07-12 21:00}\n");
    assert_marks(&dir, DUE, &[("2020-07-12 19:30", 56.0), ("2020-07-12 21:01", 0.0)]);
    assert_marks(&graded("late: {cap: 50%}\n"), DUE, &[("2020-08-12 19:30", 50.0)]);
}

#[test]
fn across_a_clock_change_lateness_is_the_time_that_passed_on_any_host() {
    let dir = graded("late: {deduct: 1 per hour, deadline: 2025-03-29 23:00, zone: Europe/Paris}\n");
    // Paris skipped an hour on 30 March, and had 02:30 twice on 26 October.
    assert_marks(&dir, "--handed-in times.csv", &[("2025-03-30 02:00Z", 66.0), ("2025-03-30 04:00", 66.0)]);
    let here = dir.read("out/results.json");
    for zone in ["America/Los_Angeles", "Pacific/Auckland"] {
        let mut command = dir.command(&["report", "out", "--out", "elsewhere"]);
        command.env("TZ", zone);
        Run::of(command).exits(0);
        assert_eq!(dir.read("elsewhere/results.json"), here);
    }
    let due = |time: &str| format!("--handed-in times.csv --deadline '{time}'");
    assert_marks(&dir, &due("2025-10-25 23:00"), &[("2025-10-26 04:00", 64.0), ("2025-10-26 02:30", 66.0)]);
    assert_marks(&dir, &due("2025-10-26 02:30"), &[("2025-10-26 02:30 +01:00", 70.0)]);
}

#[test]
fn an_extension_moves_one_students_deadline() {
    let dir = graded("late: {deduct: 1 per hour, zero_after: 10h}\n");
    for sheet in [
        "student,extension\nbob,2 days\n",
        "id,days\nbob,2\nada,\n",
        "Student;New deadline\nbob;14/07/2020 18:00\n",
    ] {
        dir.write("more.csv", sheet);
        assert_marks(&dir, &format!("{DUE} --extensions more.csv"), &[("2020-07-14 21:00", 67.0)]);
    }
    grade(&dir, "").exits(0).says("Deadline extended to 2020-07-14 18:00");
    assert_eq!(mark(&dir, "bob"), Some(67.0));
    let extend = |row: &str| {
        remark(
            dir.write("more.csv", format!("student,extension\n{row}\n")),
            &format!("{DUE} --extensions more.csv"),
        )
    };
    extend("Bob,2d").exits(2).says("more.csv:2: unknown student `Bob`; did you mean `bob`?");
    extend("bob,2").exits(2).says("such as `48h` or `2 days`");
    extend("bob,2020-07-14").exits(2).says("needs a date and a time of day");
    extend("bob,08/09/2020 10:00").exits(2).says("the day first or the month first");
    extend("bob,2020-07-01 10:00").exits(2).says("comes before the deadline");
    extend("zed,2d").exits(0).says("No submission fits 1 row of --extensions: `zed` (line 2)");
}

#[test]
fn a_time_that_nobody_gave_is_never_guessed() {
    let dir = graded("late: {cap: 1 per hour}\n");
    dir.write("times.csv", "student,time\nada,2020-07-01 10:00\n");
    remark(&dir, DUE).exits(1).says("time of hand-in is not known");
    assert_eq!((entry(&dir, "bob")["status"].as_str(), mark(&dir, "bob")), (Some("needs-review"), None));
    dir.write("adjust.csv", format!("{HEAD}bob,total,set,60,Sent by email\n"));
    remark(&dir, &format!("{DUE} --adjust adjust.csv")).exits(0);
    assert_eq!(mark(&dir, "bob"), Some(60.0));
    remark(&dir, "--deadline '2020-07-12 18:00'").exits(2).says("has no time zone");
    remark(&dir, "--deadline '2020-07-12 18:00Z' --handed-in times.csv")
        .exits(2)
        .says("times.csv:2: the time");
    remark(&dir, "--handed-in times.csv").exits(2).says("give --deadline");
    grade(&class(""), "--deadline '2020-07-12 18:00Z'").exits(2).says("add `late`");
}

#[test]
fn a_bad_policy_names_its_line() {
    for (keys, error) in [
        ("late: {cap: 1 per week}", "suite.yaml:4: "),
        ("late: {cap: 1 per hour, zero: true}", "suite.yaml:4: `late` takes just one"),
        ("late:\n  zero: true\n  zone: Europe/Pairs", "suite.yaml:6: "),
        ("late: {zero: true, dedline: x}", "did you mean `deadline`?"),
        ("scale: 0", "suite.yaml:4: a `scale` of 0"),
    ] {
        grade(&class(keys), "").exits(2).says(error);
    }
}

#[test]
fn times_come_from_the_download_or_moodles_worksheet() {
    const DUE: &str = "--deadline '2026-03-01 17:00' --zone UTC";
    let download = |format, late: &str| {
        let dir = downloads::dir();
        dir.write("suite/suite.yaml", dir.read("suite/suite.yaml") + late)
            .write_members("class", &downloads::members(format));
        dir
    };
    let hourly = "late: {deduct: 0.01 per hour}\n";
    for format in [Format::Blackboard, Format::Gradescope] {
        let dir = download(format, hourly);
        grade(&dir, DUE).exits(0);
        assert_eq!((mark(&dir, "z101"), mark(&dir, "z_102")), (Some(2.0), Some(0.83)));
    }

    let dir = download(Format::Canvas, hourly);
    grade(&dir, "").exits(0).says("shows 1 submission as late");
    remark(&dir, DUE).exits(1).says("late, but not how late");
    assert_eq!((mark(&dir, "4471"), mark(&dir, "4472")), (Some(2.0), None));
    let dir = download(Format::Canvas, "late: {zero: true}\n");
    grade(&dir, DUE).exits(0);
    assert_eq!((mark(&dir, "4471"), mark(&dir, "4472")), (Some(2.0), Some(0.0)));

    let dir = download(Format::Moodle, hourly);
    dir.write(
        "sheet.csv",
        "Identifier,Full name,Grade,Last modified (submission),Last modified (grade)\n\
         Participant 801,Ada Example,,\"Sunday, 1 March 2026, 4:30 PM\",-\n\
         Participant 802,Zoë Sample,,\"Monday, 2 March 2026, 9:15 AM\",-\n\
         Participant 803,Cy Placeholder,,\"Friday, 27 February 2026, 8:00 AM\",-\n\
         Participant 804,Di Absent,,-,-\n",
    );
    grade(&dir, &format!("{DUE} --handed-in sheet.csv")).exits(0).never_says("No submission fits");
    assert_eq!((mark(&dir, "801"), mark(&dir, "802")), (Some(2.0), Some(0.83)));
}
