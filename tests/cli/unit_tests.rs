//! Points for each unit test. Most of these use `unittest`, which starts fastest, for what the frameworks share.

mod commands;
mod java;
mod python;

use serde_json::Value;

use crate::support::{Run, TestDir, files_under};

const CALC: &str = "def add(a, b):\n    return a + b\n\n\ndef half(a):\n    return a / 2\n";
const TESTS: &str = "\
import unittest
from calc import add, half

# TRAP: what the secret test is about.
TRAP_VALUES = (4141, 5959)


class T(unittest.TestCase):
    def test_add(self):
        self.assertEqual(add(1, 2), 3)

    def test_half(self):
        self.assertEqual(half(3), 1.5)

    def test_secret(self):
        self.assertEqual(add(*TRAP_VALUES), int(open('trap.txt').read()))
";

/// A blessed suite with the group `unit`, which has these keys, and the reference as `work/` too.
fn blessed(keys: &str, reference: &[(&str, &str)], tests: &[(&str, &str)]) -> TestDir {
    let dir = TestDir::new();
    dir.write(
        "suite/suite.yaml",
        format!("reference: solution/\ntests:\n  unit: {{source: tests/, {keys}}}\n"),
    );
    for (path, text) in reference {
        dir.write(&format!("suite/solution/{path}"), text).write(&format!("work/{path}"), text);
    }
    for (path, text) in tests {
        dir.write(&format!("suite/tests/{path}"), text);
    }
    dir.run("bless suite").exits(0);
    dir
}

fn calc(keys: &str) -> TestDir {
    blessed(
        &format!("framework: unittest, {keys}"),
        &[("calc.py", CALC)],
        &[("test_calc.py", TESTS), ("trap.txt", "10100")],
    )
}

/// Checks `work/`, and gives each test that did not pass, by the last part of its name, with its verdict.
fn failures(dir: &TestDir) -> (Run, Vec<String>) {
    let (run, marked) = dir.check("--show-hidden");
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let failed = marked["cases"].as_array().unwrap().iter().filter(|case| case["verdict"] != "pass");
    let shown = |case: &Value| {
        format!("{} {}", text(&case["id"]).rsplit([':', '/']).next().unwrap(), text(&case["verdict"]))
    };
    (run, failed.map(shown).collect())
}

fn all_text_under(dir: &TestDir, folder: &str) -> String {
    let read = |path| format!("{path:?} {}", String::from_utf8_lossy(&std::fs::read(&path).unwrap()));
    files_under(&dir.path(folder)).into_iter().map(read).collect()
}

#[test]
fn each_test_earns_its_weight_and_can_be_checked_alone() {
    let dir = calc("points: 10, weights: {test_half: 3}");
    dir.write("work/calc.py", CALC.replace("a / 2", "a // 2"));
    dir.check("").0.exits(1).says("score 4 of 10").says("1 != 1.5").says("`half` (line 5 of `calc.py`)");
    dir.run("check suite/unit/test_calc.py::T::test_add --submission work").exits(0).says("score 2 of 2");
    dir.run("bless suite --check").exits(0).says("3 cases up to date");
}

#[test]
fn a_hidden_test_reaches_no_student_by_feedback_or_by_a_copy() {
    let dir = calc("points: 6, hidden: [test_secret], weights: {test_secret: 4}");
    let spy = "import glob\ndef add(a, b):\n    raise Exception([open(f).read() for f in glob.glob('**/t*.*', recursive=True)])\n\
               def half(a):\n    print(open('tests/test_calc.py').read()[60:]); add(0, 0)\n";
    dir.write("class/z1/calc.py", spy);
    dir.run("grade suite class --out out").exits(0);
    dir.run("pack student suite --out copy").exits(0).says("2 visible cases");
    let for_students = all_text_under(&dir, "out/feedback") + &all_text_under(&dir, "copy");
    assert!(for_students.contains("import unittest"));
    for secret in ["secret", "TRAP", "4141", "trap.txt", "10100"] {
        assert!(!for_students.contains(secret), "{secret} in {for_students}");
    }
    dir.run("check copy --submission work").exits(0).says("score 2 of 2, for the visible");

    dir.write("suite/tests/test_calc.py", format!("{TESTS}\n    def test_new(self):\n        pass\n"));
    dir.run("pack student suite --out later").exits(2).says("run `playmark bless` first");
}

#[test]
fn unit_tests_mix_with_cases_and_go_to_gradescope() {
    let dir = calc("points: 6, hidden: test_secret");
    let program = format!("{CALC}\nprint(add(int(input()), 1))\n");
    dir.write(
        "suite/suite.yaml",
        dir.read("suite/suite.yaml") + "run: python3 calc.py\ngroups: {io: {points: 4}}\n",
    );
    dir.write("suite/io/one/input.txt", "1\n")
        .write("suite/solution/calc.py", &program)
        .write("work/calc.py", &program);
    dir.run("bless suite").exits(0);
    dir.expect("pass").says("score 10 of 10").says("asks for input at line 8");

    dir.write_script("stand-in", "#!/bin/sh\n");
    dir.run("pack gradescope suite --out a.zip --binary stand-in").exits(0).says("Points to 10");
    zip::ZipArchive::new(std::fs::File::open(dir.path("a.zip")).unwrap())
        .unwrap()
        .extract(dir.path("a"))
        .unwrap();
    dir.run("check a/suite/suite --submission work").exits(0).says("score 10 of 10");
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn a_changed_test_is_never_answered_from_the_cache() {
    let dir = calc("points: 3");
    dir.check("--cache cache").0.exits(0);
    dir.write("suite/tests/trap.txt", "7");
    dir.check("--cache cache").0.exits(1).says("10100 != 7").says("the tests have changed");
    dir.run("bless suite").exits(1).says("The reference fails `test_calc.py::T::test_secret`");
}

#[test]
fn mistakes_in_the_keys_name_their_line() {
    let dir = calc("points: 3");
    for (keys, cause) in [
        ("source: tests/", "needs a `framework`"),
        ("framework: unittest", "needs `source`"),
        ("framework: nose, source: tests/", "expected one of `pytest`"),
        ("framework: unittest, run: x, source: tests/", "not both"),
        ("framework: unittest, source: nowhere/", "there is no `nowhere/`"),
        (
            "framework: unittest, source: tests/, hidden: [test_secert]",
            "`test_secert` under `hidden` matches no test",
        ),
        ("framework: unittest, source: tests/, points: 1, weights: {'*': 0}", "each of its tests weighs 0"),
    ] {
        dir.write("suite/suite.yaml", format!("reference: solution/\ntests:\n  unit: {{{keys}}}\n"));
        dir.run("check suite").exits(2).says("suite.yaml:3").says(cause);
    }
    dir.write(
        "suite/suite.yaml",
        "reference: solution/\ntests:\n  other: {framework: unittest, source: tests/}\n",
    );
    dir.run("check suite").exits(2).says("other.tests.yaml").says("`playmark bless` writes it");
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn init_finds_tests_in_the_solution_or_beside_it() {
    for place in ["lab/solution", "lab/solution/tests", "lab/tests"] {
        let dir = TestDir::new();
        dir.write("lab/solution/calc.py", CALC)
            .write(&format!("{place}/test_calc.py"), TESTS.split("    def test_secret").next().unwrap());
        dir.run("init suite --reference lab/solution").exits(0).says("2 written");
        assert!(dir.read("suite/suite.yaml").contains("framework: unittest"));
        assert_eq!(files_under(&dir.path("suite/solution")), [dir.path("suite/solution/calc.py")]);
    }
}
