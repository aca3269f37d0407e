//! `play` and `replay` for a suite with a reference, and the files that `init` sees it write.

use rustix::process::Signal;

use crate::support::{Run, TestDir};
use crate::terminal::Terminal;

const NOTES: &str = "while printf 'note? '; read note; do case $note in\nsave) echo \"$all\" >notes.txt;;\n\
                     log) echo $$ >log.txt; printf '\\0' >data.bin;;\ncrash) exit 3;;\n*) all=\"$all$note\"; echo \"kept $note\";;\nesac; done; echo bye\n";

fn start(inputs: &[(&str, &str)]) -> (TestDir, Run) {
    let dir = TestDir::new();
    dir.write("main.sh", NOTES);
    inputs.iter().for_each(|(name, input)| _ = dir.write(&format!("inputs/{name}.txt"), input));
    let run = dir.run("init suite --reference main.sh --inputs inputs");
    run.exits(0);
    (dir, run)
}

#[test]
fn init_expects_the_steady_text_files_that_each_case_writes_and_a_new_case_does_too() {
    let (dir, run) = start(&[("saves", "a\nsave\nlog\n"), ("plain", "b\n")]);
    run.says("writes `notes.txt` in 1 case, so students' programs must write it too");
    run.says("`log.txt` in 1 case. It is not checked, because it differs").says("because it is not text");
    assert_eq!(dir.snapshot("suite/tests/saves/expected-files").len(), 1);
    assert!(!dir.path("suite/tests/plain/expected-files").exists());
    dir.write("work/main.sh", NOTES.replace(">notes.txt", ">/dev/null"));
    dir.check("").0.exits(1).says("did not make the file `notes.txt`").says("1 of 2 cases passed");

    dir.write("suite/tests/new/input.txt", "c\nsave\n").run("bless suite").exits(0);
    assert_eq!(dir.read("suite/tests/new/expected-files/notes.txt"), "c\n");
}

#[test]
fn what_is_typed_on_a_terminal_becomes_a_case_even_after_an_interrupt() {
    let (dir, _) = start(&[("plain", "b\n")]);
    let mut terminal =
        Terminal::start(&dir.command(&["play", "suite", "--record", "suite/tests/mine"]), 80, 24);
    terminal
        .wait_for("note?")
        .send("x\n")
        .wait_for("kept x")
        .send("save\ny\n")
        .wait_for("kept y")
        .send("\x04");
    assert_eq!(terminal.wait_for("Recorded").exit_code(), 0);
    assert_eq!(dir.read("suite/tests/mine/input.txt"), "x\nsave\ny\n");
    assert_eq!(dir.read("suite/tests/mine/expected-files/notes.txt"), "x\n");
    assert_eq!(dir.run("replay suite/tests/mine").stdout, dir.read("suite/tests/mine/expected.txt"));
    let shown = dir.run("replay suite/tests/mine --echo").stdout;
    assert_eq!(shown, "note? x\nkept x\nnote? save\nnote? y\nkept y\nnote? bye\n");

    let mut terminal = Terminal::start(&dir.command(&["play", "suite", "--record", "tests/cut"]), 80, 24);
    terminal.wait_for("note?").send("z\n").wait_for("kept z").signal(Signal::INT);
    assert_eq!(terminal.wait_for("Recorded").exit_code(), 130);
    assert_eq!(dir.read("suite/tests/cut/expected.txt"), "note? kept z\nnote? bye\n");
    dir.run("check suite --submission main.sh").exits(0).says("3 of 3 cases passed");
}

#[test]
fn a_recording_keeps_its_input_when_the_reference_fails_and_is_refused_where_it_would_break_the_suite() {
    let (dir, _) = start(&[("plain", "b\n")]);
    let play =
        |place: &str| dir.run_with_input(&["play", "suite", "--record", place], b"a\r\ncrash\nunread\n");
    play("suite/tests/plain").exits(2).says("already exists");
    play("suite/tests/plain/inner").exits(2).says("inside another case");
    play("kept").exits(1).says("note? a kept a").says("no expected output yet").says("exited with status 3");
    assert_eq!(dir.read("kept/input.txt"), "a\ncrash\n");
    dir.write("suite/suite.yaml", dir.read("suite/suite.yaml") + "groups: {tests: {points: 1}}\n");
    play("suite/test/one").exits(2).says("tests");
    assert!(!dir.path("suite/test").exists());
}
