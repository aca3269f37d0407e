//! Whole messages, as a user reads them. Each file in `snapshots/` is the transcript of one test.
//!
//! After a change of wording, run `SNAPSHOTS=overwrite cargo test --test cli snapshots`, and read the diff.

use crate::support::{TestDir, assert_snapshot};

const SUITE: &str =
    "format: 1\nfiles: [main.sh]\nrun: sh main.sh\ngroups:\n  echo: {points: 6}\n  edge: {points: 4}\n";

/// A suite that asks for its input back, and a class of one right and one wrong program.
fn course() -> TestDir {
    let cases = [("echo/one", "a\n", "a\n"), ("echo/two", "a\nb\n", "a\nb\n"), ("edge/secret", "b\n", "b\n")];
    let dir = TestDir::with_suite(SUITE, &cases);
    dir.write("suite/edge/secret/case.yaml", "hidden: true\n")
        .write("class/ann/main.sh", "cat\n")
        .write("class/bob/main.sh", "tr b x\n")
        .write("batch/cat/main.sh", "cat\n")
        .write("appeal.csv", "student,target,action,value,reason\nbob,total,add,2,Appeal upheld\n")
        .write("other.csv", "student,target,action,value,reason\nann,total,add,-1,Style\n")
        .write("typo.csv", "student,target,action,value,reason\nbbo,total,add,2,Appeal\n")
        .write("roster.csv", "id,mark\nann,\nbob,\ndan,\n");
    dir
}

/// Runs each line, and compares all that is printed with the snapshot. `cat FILE` shows a file.
#[track_caller]
fn assert_transcript(name: &str, dir: &TestDir, lines: &[&str]) {
    let mut transcript = String::new();
    for line in lines {
        if let Some(file) = line.strip_prefix("cat ") {
            transcript += &format!("$ {line}\n{}\n", dir.read(file));
            continue;
        }
        // Which sandbox is chosen depends on the machine, and the order of progress on the scheduler.
        let runs_programs = ["check", "grade", "bless", "hunt"].iter().any(|name| line.starts_with(name));
        let run = dir.run(&format!("{line}{}", if runs_programs { " --sandbox off" } else { "" }));
        let stderr =
            run.stderr.lines().filter(|line| !line.starts_with('[') && !line.ends_with(" cases run"));
        let stderr: String = stderr.map(|line| format!("2> {line}").trim_end().to_owned() + "\n").collect();
        transcript += &format!("$ playmark {line}\n{}{stderr}[exit {}]\n\n", run.stdout, run.code);
    }
    assert_snapshot(&format!("tests/cli/snapshots/{name}.txt"), &(transcript.trim_end().to_owned() + "\n"));
}

#[test]
fn check() {
    let lines = [
        "check suite --submission class/ann --out passed",
        "check suite --submission class/bob",
        "check suite --submission class/bob --explain 0 --min-score 30 --baseline passed --out passed",
        "check suite",
        "check nowhere --submission class/ann",
        "check suite --submission nowhere",
        "check suite --submission class --student anne",
        "check suite --submission class/ann --filter one",
        "check suite --submission class/ann --out roster.csv",
        "check suite --submission class/ann --repairs batch",
        "check suite --submission class/ann --min-score 200",
    ];
    assert_transcript("check", &course(), &lines);
}

#[test]
fn grade_and_report() {
    let lines = [
        "grade suite class --out out",
        "cat out/feedback/bob.txt",
        "report out --adjust appeal.csv --gradebook roster.csv",
        "cat out/gradebook.csv",
        "report out --against out/previous",
        "grade suite batch --out out --add",
    ];
    assert_transcript("grade", &course(), &lines);
}

#[test]
fn refusals_of_grade_and_report() {
    let dir = course();
    dir.run("grade suite class --out out --adjust appeal.csv --sandbox off").exits(0);
    dir.run("grade suite class --out half --shard 1/2 --sandbox off").exits(0);
    dir.write("damaged/results.json", "{\"format\": 1,").write("newer/results.json", "{\"format\": 9}");
    let lines = [
        "grade suite nowhere",
        "grade suite class --filter 'echo/*'",
        "grade suite class --filter 'echo/*' --out out",
        "grade suite batch --out out",
        "grade suite class --out out --shard 1/2",
        "grade suite class --out new --shard 3/2",
        "grade suite class --out new --shard 1/2 --gradebook roster.csv",
        "grade suite class --out half --add",
        "grade suite class --out new --repairs batch",
        "check suite --submission class/ann --out out",
        "report out --adjust other.csv",
        "report out --adjust typo.csv",
        "report out --manual roster.csv",
        "report out --deadline '2025-07-13 18:00'",
        "report out --deadline tomorrow",
        "report out --column mark",
        "report out --gradebook appeal.csv --column score",
        "report out --forget repairs",
        "report out out",
        "report half",
        "report class",
        "report damaged",
        "report newer",
    ];
    assert_transcript("refusals", &dir, &lines);
}

#[test]
fn errors_of_the_other_commands() {
    let dir = course();
    dir.write("typo/suite.yaml", "format: 1\nrun: sh main.sh\nlimts: {}\n").write("typo/a/input.txt", "");
    let lines = [
        "bless suite",
        "bless typo",
        "replay suite/echo/one",
        "replay roster.csv",
        "replay --game freefal",
        "play freefall",
        "hunt suite --submission class/ann",
        "audit suite",
        "init --game chess",
        "init suite --reference class/ann",
        "import autotest nowhere new",
        "import kattis class new",
        "pack student suite/echo",
        "pack student suite --out class",
        "pack student suite --out suite/copy",
        "pack gradescope suite --binary roster.csv",
        "doctor suite",
        "schema marks",
        "completions cmd",
    ];
    assert_transcript("others", &dir, &lines);
}
