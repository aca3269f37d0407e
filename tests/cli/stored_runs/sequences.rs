//! Whatever a head tutor does in whatever order, nothing disappears that no command asked to drop.

use std::collections::BTreeMap;
use std::process::Stdio;
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::marks::HEAD;
use crate::support::{SHELL_SUITE, TestDir, find};

#[derive(Clone, Debug)]
enum Step {
    Regrade,
    LateBatch,
    /// For this student, counting round the class.
    Appeal(usize),
    Sheet(usize),
    FailedRun,
    /// A late batch that is killed after this many milliseconds.
    Kill(u64),
}

/// Each with whether it is given `--add`.
fn steps() -> impl Strategy<Value = Vec<(Step, bool)>> {
    let step = prop_oneof![
        Just(Step::Regrade),
        Just(Step::LateBatch),
        (0..9usize).prop_map(Step::Appeal),
        (0..9usize).prop_map(Step::Sheet),
        Just(Step::FailedRun),
        (0..120u64).prop_map(Step::Kill),
    ];
    prop::collection::vec((step, prop::bool::weighted(0.7)), 8)
}

/// What has been accepted for one student.
#[derive(Default)]
struct Owed {
    appeals: u32,
    words: Vec<String>,
}

struct Course {
    dir: TestDir,
    suite: String,
    owed: BTreeMap<String, Owed>,
}

impl Course {
    /// The sheet already has a mark for whoever may arrive late.
    fn new() -> Self {
        let suite = format!("{SHELL_SUITE}scale: 10\nmanual: {{style: {{points: 50}}}}\n");
        let dir = TestDir::with_suite(&suite, &[("one", "", "ok\n")]);
        let ids =
            ["a".to_owned(), "b".into()].into_iter().chain((0..8).map(|number| format!("late{number}")));
        dir.write(
            "style.csv",
            "student,style\n".to_owned() + &ids.map(|id| format!("{id},5\n")).collect::<String>(),
        );
        dir.write("class/a/main.sh", "echo ok").write("class/b/main.sh", "echo ok");
        dir.run("grade suite class --out out --manual style.csv").exits(0);
        Self { dir, suite, owed: ["a", "b"].map(|id| (id.into(), Owed::default())).into() }
    }

    /// Whether the command went ahead. Only one without `--add` may be refused.
    fn run(&self, line: &str, adds: bool) -> bool {
        let run = self.dir.run(&format!("{line} {}", if adds { "--add" } else { "" }));
        assert!(run.code == 0 || (run.code == 2 && !adds), "{line}\n{run}");
        run.code == 0
    }

    fn take(&mut self, number: usize, step: &Step, adds: bool) {
        let (late, words) = (format!("late{number}"), format!("Words of step {number}"));
        let student = |index: &usize| self.owed.keys().nth(index % self.owed.len()).unwrap().clone();
        self.dir.write(&format!("batch{number}/{late}/main.sh"), "echo ok");
        match step {
            Step::Regrade => _ = self.run("grade suite class --out out", adds),
            Step::LateBatch if self.run(&format!("grade suite batch{number} --out out"), adds) => {
                self.owed.insert(late, Owed::default());
            }
            Step::LateBatch => {}
            Step::Appeal(index) | Step::Sheet(index) => {
                let (id, is_appeal) = (student(index), matches!(step, Step::Appeal(_)));
                let (flag, sheet) = match is_appeal {
                    true => ("adjust", format!("{HEAD}{id},total,add,1,{words}\n")),
                    false => ("manual", format!("student,style,comment\n{id},5,{words}\n")),
                };
                self.dir.write(&format!("sheet{number}.csv"), sheet);
                if self.run(&format!("report out --{flag} sheet{number}.csv"), adds) {
                    let owed = self.owed.get_mut(&id).unwrap();
                    owed.appeals += u32::from(is_appeal);
                    owed.words.push(words);
                }
            }
            Step::FailedRun => {
                self.dir.write("suite/suite.yaml", format!("{}requires: no-such-tool\n", self.suite));
                assert!([2, 3].contains(&self.dir.run("grade suite class --out out").code));
                self.dir.write("suite/suite.yaml", &self.suite);
            }
            Step::Kill(delay) => {
                let mut command =
                    self.dir.command(&["grade", "suite", &format!("batch{number}"), "--out", "out", "--add"]);
                let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
                std::thread::sleep(Duration::from_millis(*delay));
                child.kill().and_then(|()| child.wait()).unwrap();
                // It may have happened or not, but never by halves.
                self.dir.run("report out").exits(0);
                if self.dir.read("out/grades.csv").contains(&late) {
                    self.owed.insert(late, Owed::default());
                }
            }
        }
    }

    fn assert_nothing_is_lost(&self) {
        let submissions = &self.dir.json("out/results.json")["submissions"];
        assert_eq!(submissions.as_array().unwrap().len(), self.owed.len());
        for (id, Owed { appeals, words }) in &self.owed {
            let (mark, feedback) = (15 + appeals, self.dir.read(&format!("out/feedback/{id}.txt")));
            assert_eq!(find(submissions, id)["mark"], mark, "{id}");
            assert!(self.dir.read("out/grades.csv").contains(&format!("{id},suite,marked,1,1,{mark},")));
            assert!(words.iter().all(|words| feedback.contains(words)), "{words:?}\n{feedback}");
        }
    }
}

fn play(steps: &[(Step, bool)]) {
    let mut course = Course::new();
    for (number, (step, adds)) in steps.iter().enumerate() {
        course.take(number, step, *adds);
        course.assert_nothing_is_lost();
    }
}

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(cases.into()),
        failure_persistence: None,
        max_shrink_iters: 20,
        ..Config::default()
    }
}

#[test]
fn no_mark_comment_or_adjustment_disappears() {
    proptest!(seeded(5), |(steps in steps())| play(&steps));
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn no_mark_comment_or_adjustment_disappears_in_many_sequences() {
    proptest!(seeded(60), |(steps in steps())| play(&steps));
}
