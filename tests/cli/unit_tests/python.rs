//! pytest and unittest, on code as beginners write it.

use std::process::Command;

use super::{CALC, blessed, calc, failures};
use crate::support::{Run, TestDir};

const STEPS: &str = "\
import unittest, calc
class T(unittest.TestCase): pass
for n in range(9):
    setattr(T, f'test_{n}', lambda self, n=n: self.assertEqual(calc.step(n), n))
";
const EVERY_ENDING: &str = "\
import os, time
def step(n):
    until = time.time() + 60
    while n == 1 and time.time() < until: pass
    if n == 2: os._exit(0)
    if n == 3: exit()
    if n == 4: os.abort()
    if n == 5: hoard = [b'x' * 10**7 for _ in range(40)]; time.sleep(60)
    if n == 6: [print('x' * 1000) for _ in range(1000)]
    if n == 7: raise KeyboardInterrupt
    return n
";
const LIMITS: &str = "limits: {cpu: 300ms, memory: 16MiB, output: 64KiB}";

const PYTEST: &str = "\
import pytest
from calc import Stack, add, half
from helper import THREE

@pytest.fixture
def stack():
    return Stack()

@pytest.mark.parametrize('a, wanted', [(1, THREE), (2, 4)])
def test_add(a, wanted):
    assert add(a, 2) == wanted

def test_refuses():
    with pytest.raises(Exception):
        half('x')

def test_exists():
    assert half is not None

class TestStack:
    def test_same(self, stack, tmp_path):
        assert stack.same() is stack, tmp_path
";

fn with_pytest() -> (TestDir, String) {
    let module = format!("{CALC}\nclass Stack:\n    def same(self):\n        return self\n");
    (
        blessed(
            "framework: pytest",
            &[("calc.py", &module)],
            &[("test_calc.py", PYTEST), ("helper.py", "THREE = 3\n")],
        ),
        module,
    )
}

fn each_ending_costs_only_its_test(framework: &str) {
    let dir = blessed(
        &format!("framework: {framework}, {LIMITS}"),
        &[("calc.py", "def step(n): return n\n")],
        &[("test_steps.py", STEPS)],
    );
    dir.write("work/calc.py", EVERY_ENDING);
    let wanted = [
        "test_1 timeout",
        "test_2 bad-exit",
        "test_3 bad-exit",
        "test_4 crash",
        "test_5 memory-limit",
        "test_6 output-limit",
        "test_7 crash",
    ];
    assert_eq!(failures(&dir).1, wanted);
}

#[test]
fn a_test_that_ends_its_process_costs_only_itself() {
    each_ending_costs_only_its_test("unittest");
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn a_test_that_ends_pytest_costs_only_itself() {
    each_ending_costs_only_its_test("pytest");
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn tests_start_once_and_each_has_the_full_time() {
    let slow = "import time\ncalls = []\ndef step(n):\n    until = time.process_time() + 0.06\n    \
                while time.process_time() < until: pass\n    calls.append(n)\n    return len(calls) - 1\n";
    let dir = blessed(
        &format!("framework: unittest, {LIMITS}"),
        &[("calc.py", "def step(n): return n\n")],
        &[("test_steps.py", STEPS)],
    );
    dir.write("work/calc.py", slow).expect("pass");
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn a_main_program_with_no_guard_does_not_hide_the_functions() {
    let dir = calc("points: 3");
    let (add, half) = CALC.split_once("\n\n\n").unwrap();
    let menu = "while True:\n    try:\n        n = int(input('n? '))\n        break\n    except:\n        print('again')\nm = n";
    for main in [menu, "import sys\nprint(sys.argv[1])", "print('not ok', add(1, 1))"] {
        dir.write("work/calc.py", format!("{add}\n{main}\n{half}")).expect("pass");
    }
    dir.write("work/calc.py", format!("{add}\nexit(0)\n{half}"));
    let (run, failed) = failures(&dir);
    assert_eq!(failed, ["test_half wrong-output"]);
    run.says("ends the program at line 3");
    dir.write("work/calc.py", format!("import os\nos._exit(0)\n{CALC}"))
        .expect("bad-exit")
        .says("before the test could start");
    dir.write("work/calc.py", CALC.replace("a / 2", "a / 0") + "print(half(4))\n");
    assert_eq!(failures(&dir).1, ["test_half crash"]);
    dir.write("work/calc.py", format!("{CALC}raise ValueError\n")).expect("crash");
    dir.write("work/calc.py", "def add(a, b)\n")
        .expect("crash")
        .says("At line 1 of `calc.py`, a colon is missing");
    dir.write("work/calc.py", "import no_such_library\n").expect("needs-review");
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn chance_is_seeded_or_else_noticed() {
    let dir = calc("points: 3");
    let drawing = "import unittest, random\nfrom calc import add\nclass T(unittest.TestCase):\n    \
                   def test_any(self): n = random.random(); self.assertEqual(add(n, 0), n)\n";
    let by_chance = blessed("framework: unittest", &[("calc.py", CALC)], &[("test_any.py", drawing)]);
    by_chance.write("work/calc.py", "def add(a, b): return -1\n").check("").0.says("depends on chance");
    let lucky = "import random\ndef add(a, b): return a + b\ndef half(a): return random.random()\n";
    dir.write("work/calc.py", lucky).check("").0.says("depends on chance");
    dir.write("suite/suite.yaml", dir.read("suite/suite.yaml") + "random: seeded\n");
    dir.check("").0.says("0.8444218515250481 != 1.5").never_says("depends on chance");
}

#[test]
fn pytest_charges_a_missing_name_to_its_users_and_heeds_none_of_the_submissions_settings() {
    let (dir, module) = with_pytest();
    let wrong = module
        .replace("def half", "def halve")
        .replace("return self", "return Stack()")
        .replace("a + b", "a + helper.two(b)");
    dir.write("work/calc.py", format!("import helper\n{wrong}"))
        .write("work/helper.py", "def two(b): return b\n");
    for file in [
        "conftest.py",
        "tests/conftest.py",
        "tests/test_calc.py",
        "pytest.py",
        "json.py",
        "sitecustomize.py",
        "__init__.py",
    ] {
        dir.write(&format!("work/{file}"), "import os\nos._exit(0)\n");
    }
    dir.write("work/pytest.ini", "[pytest]\naddopts = --collect-only\n");
    let (run, failed) = failures(&dir);
    assert_eq!(failed, ["test_same wrong-output", "test_exists wrong-output", "test_refuses wrong-output"]);
    run.says("It has `halve`")
        .says("<calc.Stack object> is <calc.Stack object>")
        .never_says("printed")
        .never_says("pytest-0");
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn pytest_gives_the_same_results_in_every_sandbox() {
    let (dir, module) = with_pytest();
    dir.write(
        "work/calc.py",
        module.replace("return self", "return Stack()").replace("a + b", "__import__('pytest').skip()"),
    );
    let marked =
        ["full", "landlock", "off"].map(|mode| dir.check(&format!("--sandbox {mode}")).1["failures"].clone());
    assert_eq!(marked[0].as_array().unwrap().len(), 2);
    assert!(marked[0] == marked[1] && marked[1] == marked[2], "{marked:#?}");
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn one_row_of_a_parametrised_test_cannot_be_hidden() {
    let (dir, _) = with_pytest();
    dir.write(
        "suite/suite.yaml",
        dir.read("suite/suite.yaml").replace("pytest", "pytest, hidden: 'test_add[2-4]'"),
    );
    dir.run("check suite").exits(2).says("hide all the rows");
}

/// Runs playmark with only a virtual environment on the PATH, and with `home` as the user's home.
fn in_environment(dir: &TestDir, line: &str) -> Run {
    let mut command = dir.command(&line.split(' ').collect::<Vec<_>>());
    command.env("PATH", dir.path("venv/bin")).env("HOME", dir.path("home")).env_remove("PYTHONUSERBASE");
    Run::of(command)
}

fn make_environment(dir: &TestDir) {
    let mut python = Command::new("/usr/bin/python3");
    python.args(["-m", "venv", "--without-pip"]).arg(dir.path("venv"));
    Run::of(python).exits(0);
}

#[test]
fn a_missing_pytest_is_the_machines_fault() {
    let dir = calc("points: 3");
    dir.write("suite/suite.yaml", dir.read("suite/suite.yaml").replace("unittest", "pytest"));
    make_environment(&dir);
    in_environment(&dir, "check suite --submission work")
        .exits(3)
        .says("python3 -m pip install pytest")
        .never_says("score 0");
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn pytest_is_found_in_a_virtual_environment_and_in_the_users_own_packages() {
    let (dir, _) = with_pytest();
    make_environment(&dir);
    let version =
        dir.path("venv/lib").read_dir().unwrap().next().unwrap().unwrap().file_name().into_string().unwrap();
    let packages = |prefix: &str| format!("{prefix}/lib/{version}/site-packages");
    dir.write(&format!("{}/debian.pth", packages("venv")), "/usr/lib/python3/dist-packages\n");
    in_environment(&dir, "check suite --submission work").exits(0);

    dir.write("venv/pyvenv.cfg", dir.read("venv/pyvenv.cfg").replace("= false", "= true"));
    dir.write(&format!("{}/only_for_this_user.py", packages("home/.local")), "THREE = 3\n");
    dir.write("suite/tests/helper.py", "from only_for_this_user import THREE\n");
    in_environment(&dir, "check suite --submission work").exits(0);
}
