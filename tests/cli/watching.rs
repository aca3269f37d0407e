//! A student on their own computer: a bare `check`, and `check --watch`.

use std::fs::{self, File};
use std::process::Child;

use crate::support::{Run, TestDir, eventually};

const SUITE: &str = "format: 1\nfiles: [main.sh]\nrun: sh main.sh\nsupply: given\n";
const RIGHT: &str = "read n; echo $((n * 2))\n";

/// A folder with `copy/`, a student's copy of a suite that doubles numbers.
fn with_copy() -> TestDir {
    let cases = [("small/one", "1\n", "2\n"), ("small/two", "2\n", "4\n"), ("large/ten", "10\n", "20\n")];
    let dir = TestDir::with_suite(SUITE, &cases);
    dir.write("suite/given/notes.txt", "given\n");
    dir.run("pack student suite --out project/copy").exits(0);
    dir
}

fn run_in(dir: &TestDir, folder: &str, arguments: &[&str]) -> Run {
    let mut command = dir.command(arguments);
    command.current_dir(dir.path(folder));
    Run::of(command)
}

#[test]
fn a_bare_check_finds_the_work_in_or_beside_the_copy() {
    for (work, start) in [
        ("project/copy", "project/copy"),
        ("project/copy/mine", "project/copy"),
        ("project/copy/mine", "project/copy/mine"),
        ("project", "project/copy"),
        ("project", "project"),
        ("project/src", "project"),
        ("project/copy/mine/src", "project/copy"),
    ] {
        let dir = with_copy();
        dir.write(&format!("{work}/main.sh"), RIGHT);
        fs::create_dir(dir.path(&format!("{work}/build"))).unwrap();
        run_in(&dir, start, &["check"]).exits(0).says("checking your work in").says("score 3 of 3");
        dir.write(&format!("{work}/main.sh"), "echo 2\n");
        run_in(&dir, start, &["check"]).exits(1).says("score 1 of 3");
    }
}

#[test]
fn inside_the_copy_a_group_needs_no_submission() {
    let dir = with_copy();
    dir.write("project/copy/main.sh", RIGHT);
    run_in(&dir, "project/copy", &["check", "small"]).exits(0).says("score 2 of 2");
    run_in(&dir, "project/copy/large", &["check"]).exits(0).says("score 1 of 1");
    run_in(&dir, "project/copy/large", &["check", "small"]).exits(0).says("score 2 of 2");
    run_in(&dir, "project", &["check", "small/one"]).exits(0).says("score 1 of 1");
    run_in(&dir, "project", &["check", "tiny"]).exits(2).says("tiny: there is no such file");
}

#[test]
fn of_two_versions_the_student_chooses() {
    let dir = with_copy();
    dir.write("project/copy/new/main.sh", RIGHT).write("project/copy/old/main.sh", "echo 2\n");
    run_in(&dir, "project/copy", &["check"]).exits(2).says("there is work in `new`").says("`old`");
    run_in(&dir, "project/copy/new", &["check", "small"]).exits(0).says("score 2 of 2");
}

#[test]
fn a_students_own_input_file_is_no_case() {
    for (work, start) in [("copy", "copy"), ("copy/mine", "copy"), ("copy/mine", "copy/mine")] {
        let suite = "run: sh main.sh\nfiles: [main.sh]\ngroups: {small: {points: 3}}\n";
        let dir = TestDir::with_suite(suite, &[("small/one", "1\n", "2\n")]);
        dir.run("pack student suite --out copy").exits(0);
        dir.write(&format!("{work}/main.sh"), RIGHT).write(&format!("{work}/input.txt"), "5\n");
        run_in(&dir, start, &["check"]).exits(0).says("score 3 of 3");
    }
}

#[test]
fn the_copys_own_files_are_no_part_of_the_work() {
    let dir = with_copy();
    dir.write("project/copy/main.sh", "find . -type f | sort | tr '\\n' ' '; echo\n");
    run_in(&dir, "project/copy", &["check"]).exits(1).says("+./main.sh·./notes.txt\n").never_says("./given");
}

#[test]
fn a_bare_check_never_passes_off_the_engine_as_the_students_work() {
    let dir = TestDir::with_suite("format: 1\ngame: freefall\n", &[("one", "1\n0 0 3 1\n", "")]);
    dir.run("bless suite").exits(0);
    dir.run("pack student suite --out copy").exits(0);
    run_in(&dir, "copy", &["check"]).exits(2).says("your work was not found; put `freefall.c` in");
    dir.run("check copy").exits(0).says("reference on copy");
    dir.run("check suite --watch").exits(2).says("--watch needs files to watch");
    dir.write("freefall.c", "int main(void) { return 0; }\n");
    dir.run("check copy/one").exits(1).says("checking your work in this folder");
}

/// `check --watch` in the copy, with its output in a file.
struct Watching<'a> {
    dir: &'a TestDir,
    child: Child,
    rounds: usize,
}

impl<'a> Watching<'a> {
    fn start(dir: &'a TestDir, folder: &str, arguments: &[&str]) -> Self {
        let mut command = dir.command(&[&["check", "--watch"], arguments].concat());
        let log = File::create(dir.path("log")).unwrap();
        command.current_dir(dir.path(folder)).stdout(log.try_clone().unwrap()).stderr(log);
        Self { dir, child: command.spawn().unwrap(), rounds: 0 }
    }

    /// What the next check prints.
    fn round(&mut self) -> String {
        const END: &str = "Press Ctrl-C to stop.";
        eventually("a check ends", || self.dir.read("log").matches(END).count() > self.rounds);
        self.rounds += 1;
        self.dir.read("log").split(END).nth(self.rounds - 1).unwrap().to_owned()
    }

    /// Saves as many editors do, by renaming a new file.
    fn save(&self, path: &str, text: &str) {
        self.dir.write("saving", text);
        fs::rename(self.dir.path("saving"), self.dir.path(path)).unwrap();
    }

    fn interrupt(mut self) -> Option<i32> {
        let id = rustix::process::Pid::from_child(&self.child);
        rustix::process::kill_process(id, rustix::process::Signal::INT).unwrap();
        self.child.wait().unwrap().code()
    }
}

impl Drop for Watching<'_> {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[test]
fn each_save_runs_the_last_failure_first_and_shows_one_failure_and_the_count() {
    let (dir, work) = (with_copy(), "project/copy/main.sh");
    dir.write(work, "read n; [ $n = 2 ] && exit; echo $((n * 2))\n");
    let mut watching = Watching::start(&dir, "project/copy", &[]);
    let first = watching.round();
    assert!(first.contains("FAIL small/two") && first.contains("score 2 of 3"), "{first}");

    // `large/ten` comes first in the suite, but the student is working on `small/two`.
    watching.save(work, "read n; [ $n = 10 ] && kill -SEGV $$; echo 2\n");
    let second = watching.round();
    assert!(second.contains("FAIL small/two") && second.matches("FAIL").count() == 1, "{second}");
    assert!(second.contains("1 more failure") && second.contains("score 1 of 3"), "{second}");

    watching.save(work, "read n; [ $n = 10 ] && kill -SEGV $$; echo $((n * 2))\n");
    let third = watching.round();
    assert!(third.trim_start().starts_with("PASS small/two") && third.contains("FAIL large/ten"), "{third}");

    fs::remove_file(dir.path(work)).unwrap();
    assert!(watching.round().contains("FAIL (missing-file)"));

    watching.save(work, RIGHT);
    let last = watching.round();
    assert!(last.contains("PASS large/ten") && last.contains("score 3 of 3"), "{last}");
    assert_eq!(watching.interrupt(), Some(130));
    assert!(!dir.read("log").contains("error:"));
}

#[test]
fn a_save_ends_the_check_that_it_has_outdated() {
    let dir = TestDir::with_suite("run: sh main.sh\nlimits: {wall: 100s}\n", &[("one", "1\n", "2\n")]);
    let minute = crate::support::unique_minute();
    dir.write("work/main.sh", format!("exec sleep {minute}\n"));
    let mut watching = Watching::start(&dir, ".", &["suite", "--submission", "work/main.sh"]);
    eventually("the slow program starts", || crate::support::is_running(&minute));
    watching.save("work/main.sh", RIGHT);
    assert!(watching.round().contains("score 1 of 1"));
    assert!(!crate::support::is_running(&minute));
}

#[test]
fn watching_shows_nothing_of_a_hidden_case() {
    let dir = TestDir::with_suite("run: sh main.sh\n", &[("open", "1\n", "2\n"), ("secret", "7\n", "14\n")]);
    dir.write("suite/secret/case.yaml", "hidden: true\n").write("work/main.sh", "echo 2\n");
    let mut watching = Watching::start(&dir, ".", &["suite", "--submission", "work"]);
    watching.round();
    watching.save("work/main.sh", "echo 2 # again\n");
    assert!(watching.round().contains("score 1 of 2"));
    assert!(!dir.read("log").contains("secret"), "{}", dir.read("log"));
}

#[test]
fn its_own_output_is_no_save() {
    let dir = TestDir::with_suite("run: sh main.sh\n", &[("one", "1\n", "2\n")]);
    dir.write("main.sh", "echo 3\n");
    let mut watching = Watching::start(&dir, ".", &["suite", "--submission", "."]);
    watching.round();
    // Time for checks that nothing asked for.
    dir.run("check suite --submission main.sh").exits(1);
    dir.write(".saving", RIGHT);
    fs::rename(dir.path(".saving"), dir.path("main.sh")).unwrap();
    assert!(watching.round().contains("score 1 of 1"), "{}", dir.read("log"));
}
