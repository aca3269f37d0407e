//! Staff's files as editors save and name them.

use crate::adapting::utf_16;
use crate::marks::{grade, mark};
use crate::support::{SHELL_SUITE, TestDir};

fn class_of_cats() -> TestDir {
    let dir = TestDir::with_suite(SHELL_SUITE, &[("one", "café\nb\n", "")]);
    dir.write("class/ada/main.sh", "tee out.txt");
    dir
}

#[test]
fn an_expected_file_counts_as_the_text_that_an_editor_shows() {
    let dir = class_of_cats();
    dir.write("class/bob/main.sh", "echo cafe; echo b");
    for saved in [&b"caf\xe9\r\nb\r\n"[..], "café\rb\r".as_bytes(), &utf_16("café\rb\r")] {
        dir.write("suite/one/expected.txt", saved).write("suite/one/expected-files/out.txt", saved);
        grade(&dir, "").exits(0).never_says("warning");
        assert_eq!([mark(&dir, "ada"), mark(&dir, "bob")], [Some(1.0), Some(0.0)]);
    }
}

#[test]
fn an_expected_file_still_counts_as_its_bytes() {
    let dir = TestDir::with_suite(SHELL_SUITE, &[("one", "", "")]);
    dir.write("suite/one/expected.txt", b"\xe9\r1\r")
        .write("work/main.sh", r"printf '\351\r1\r'")
        .expect("pass");
}

#[test]
fn a_case_that_nobody_passes_is_named_with_its_likely_cause() {
    let dir = class_of_cats();
    grade(dir.write("suite/one/expected.txt", "café\nb\n\n"), "")
        .says("warning: no program passed one: its expected.txt ends with a blank line");
    grade(dir.write("suite/one/expected.txt", "cafe\u{301}\nb\n"), "")
        .says("an accent apart from its letter");
    grade(dir.write("suite/one/expected.txt", "tea\n"), "").never_says("warning");
    grade(dir.write("class/bob/main.sh", "cat").write("class/cy/main.sh", "cat"), "")
        .says("warning: no program passed 1 case (one)");
    grade(dir.write("class/cy/main.sh", "echo tea"), "").never_says("no program passed");
}

#[test]
fn a_reference_that_changed_since_bless_is_noticed() {
    let dir = TestDir::with_suite(
        &format!("{SHELL_SUITE}reference: solution\n"),
        &[("one", "", ""), ("two", "", "")],
    );
    dir.write("suite/solution/main.sh", "echo old\n").run("bless suite").exits(0);
    dir.write("suite/solution/main.sh", "echo old\r\n").run("check suite").exits(0).never_says("has changed");
    dir.write("suite/solution/main.sh", "echo new\n").write("class/ada/main.sh", "echo new");
    dir.run("bless suite/one").exits(0);
    grade(&dir, "").says("warning: suite/solution: the reference has changed");
    dir.run("bless suite").exits(0);
    grade(&dir, "").never_says("has changed");
}

#[test]
fn a_cases_file_under_a_near_name_is_refused() {
    for (name, meant) in [
        ("one/case.yaml.txt", "case.yaml"),
        ("one/Case.YAML", "case.yaml"),
        ("one/case.yml.txt", "case.yaml"),
        ("one/expected_stderr.txt", "expected-stderr.txt"),
        ("two/input.txt.txt", "input.txt"),
    ] {
        let dir = class_of_cats();
        grade(dir.write(&format!("suite/{name}"), "hidden: true\n"), "")
            .exits(2)
            .says(&format!("rename {} to {meant}", &name[4..]));
    }
    grade(class_of_cats().write("suite/one/case.txt", "data"), "").exits(0);
}

#[test]
fn a_file_that_is_not_read_cannot_seem_to_hide_a_case() {
    for name in ["case (1).yaml", "case.yaml.bak", "Case", "testcase.yaml"] {
        grade(class_of_cats().write(&format!("suite/one/{name}"), "points: 1\r\nhidden: true\r\n"), "")
            .exits(2)
            .says(&format!("{name}:2: only case.yaml can hide a case"));
    }
    grade(class_of_cats().write("suite/suite.yaml.txt", ""), "")
        .says("suite.yaml.txt: this file is not read");
}

#[test]
fn yaml_that_is_huge_as_data_is_refused_with_its_line() {
    let doubling: String = (1..30).map(|level| format!(", &a{level} [*a{0}, *a{0}]", level - 1)).collect();
    for (value, cause) in [
        ("[".repeat(200_000) + &"]".repeat(200_000), "more than 100 deep"),
        ("{a: ".repeat(100_000), "more than 100 deep"),
        ("[\"]\", ".repeat(50_000), "more than 100 deep"),
        (format!("[&a {}{}]", "x".repeat(10_000), ", *a".repeat(1000)), "repeat more than 1 MiB"),
        (format!("[&a0 x{doubling}]"), "repeat more than 1 MiB"),
    ] {
        let dir = class_of_cats();
        dir.write("suite/suite.yaml", format!("{SHELL_SUITE}args: {value}\n"));
        grade(&dir, "").exits(2).says("suite.yaml:3:").says(cause);
    }
    grade(class_of_cats().write("suite/suite.yaml", format!("{SHELL_SUITE}args: [&a x, *a]\n")), "").exits(0);
}

#[test]
fn a_roster_row_with_a_cell_too_many_is_refused() {
    let dir = class_of_cats();
    for (rows, line) in [("bob,B,\nada,Lee, Jo,\n", 3), ("ada,Lee, Jo,\nbob,Ng, Al,\n", 2)] {
        grade(dir.write("roster.csv", format!("id,name,mark\n{rows}")), "--gradebook roster.csv")
            .exits(2)
            .says(&format!("roster.csv:{line}: this row has 4 cells and the headings have 3"));
    }
}

#[test]
fn a_weekday_does_not_change_the_order_of_a_date() {
    let dir = class_of_cats();
    let late = "late: {deadline: '2025-04-05 12:00 UTC', zone: UTC, zero_after: 1h}\n";
    dir.write("suite/suite.yaml", format!("{SHELL_SUITE}{late}"))
        .write("suite/one/expected.txt", "café\nb\n");
    dir.write("class/bob/main.sh", "cat");
    dir.write("times.csv", "student,time\nada,Sat. 04/05/2025 10:00\nbob,Fri. 04/25/2025 10:00\n");
    grade(&dir, "--handed-in times.csv").exits(0);
    assert_eq!([mark(&dir, "ada"), mark(&dir, "bob")], [Some(1.0), Some(0.0)]);
}
