//! The rules that are for Racket alone: the language level, the student's own tests, and what those reach.

use std::path::Path;

use super::ruling::Ruling;
use crate::base::text::{pluralize, quoted};
use crate::judge::Evidence;
use crate::marks::Points;
use crate::runner::build::PreparedSubmission;
use crate::runner::examination::{Branch, Examination, ExaminedFile, Reach, TestResult, Trouble};
use crate::source::{Code, Finding, FindingKind, MOST_FINDINGS, racket_text};
use crate::suite::{FileChoice, Level, RacketRule};

/// An examination, as one group of rules sees it.
pub struct Examined<'a> {
    pub prepared: &'a PreparedSubmission<'a>,
    pub examination: &'a Examination,
    pub code: &'a Code<'a>,
    pub files: &'a FileChoice,
}

impl Examined<'_> {
    pub fn rule_on(&self, rule: &RacketRule) -> Ruling {
        match rule {
            RacketRule::Level(allowed) => self.level(allowed).into(),
            RacketRule::OwnTests => self.own_tests().into(),
            RacketRule::Coverage { goal, is_proportional } => self.coverage(goal, *is_proportional),
        }
    }

    /// A file that only tests the program was not parsed, so `code` does not know it.
    fn is_students(&self, path: &str, line: Option<usize>) -> bool {
        if self.code.all_units().all(|unit| unit.path != path) {
            return self.files.includes(path) && self.prepared.suite.supplied.files.get(path).is_none();
        }
        match line {
            Some(line) => self.code.is_students(path, line),
            None => self.code.units().any(|unit| unit.path == path),
        }
    }

    fn own_files(&self) -> impl Iterator<Item = &ExaminedFile> {
        self.examination.files.iter().filter(|file| self.is_students(&file.name, None))
    }

    fn text_of(&self, path: &str) -> String {
        let data = self.prepared.submission.files.get(Path::new(path));
        data.and_then(|data| racket_text(&data.bytes)).unwrap_or_default()
    }

    fn finding(&self, kind: FindingKind, sentence: impl AsRef<str>, path: &str, line: usize) -> Finding {
        Finding::new(kind, sentence).at(path, line, &self.text_of(path))
    }

    fn troubled(&self, lead: &str, trouble: &Trouble) -> Finding {
        let kind = if trouble.sure { FindingKind::Broken } else { FindingKind::Unsure };
        let sentence = format!("{lead}: {}", trouble.words.lines().next().unwrap_or_default());
        match &trouble.place {
            Some((path, line)) => self.finding(kind, sentence, path, *line),
            None => Finding::new(kind, sentence),
        }
    }

    fn level(&self, allowed: &[Level]) -> Vec<Finding> {
        if let ([], Some(trouble)) = (&self.examination.files[..], &self.examination.trouble) {
            return vec![self.troubled("the language level cannot be checked", trouble)];
        }
        let asked = Vec::from_iter(allowed.iter().map(|level| level.title())).join(" or ");
        let finding = |file: &ExaminedFile| {
            let Some(header) = &file.header else { return Some(self.without_header(file, allowed, &asked)) };
            let level = Level::of_header(&header.language);
            if level.is_some_and(|level| allowed.contains(&level)) {
                return None;
            }
            let used = level.map_or(quoted(&header.language), |level| level.title().into());
            let sentence = format!("the file's language is {used}, but it must be {asked}");
            Some(self.finding(FindingKind::Broken, sentence, &file.name, header.line))
        };
        self.own_files().filter_map(finding).collect()
    }

    /// A header is lost when code is copied out of DrRacket, so only the code itself can break the rule.
    fn without_header(&self, file: &ExaminedFile, allowed: &[Level], asked: &str) -> Finding {
        let misfit = |level: &Level| file.misfits.get(level.module());
        let highest = allowed.iter().max().filter(|_| allowed.iter().all(|level| misfit(level).is_some()));
        match highest.and_then(misfit) {
            Some(trouble) => {
                self.troubled(&format!("the file names no language, and its code is not {asked}"), trouble)
            }
            None => Finding::new(FindingKind::Evidence, "the file names no language").in_file(&file.name),
        }
    }

    fn tests(&self) -> Vec<&TestResult> {
        self.examination.tests.iter().filter(|test| self.is_students(&test.file, Some(test.line))).collect()
    }

    /// Why the tests that were run may not be all that the student has.
    fn gaps_in_tests(&self) -> Vec<Finding> {
        if let Some(trouble) = &self.examination.trouble {
            return vec![
                self.troubled("the tests cannot be run, because the program does not load", trouble),
            ];
        }
        let gap = |file: &ExaminedFile| {
            let was_run = || self.examination.tests.iter().any(|test| test.file == file.name);
            let sentence = match &file.tests_left_out {
                Some(why) => {
                    format!("some tests cannot be run here: {}", why.lines().next().unwrap_or_default())
                }
                None if file.has_checks && !was_run() && self.tests().is_empty() => {
                    "the file has tests, but none of them is at its top level or in its `test` submodule"
                        .into()
                }
                None => return None,
            };
            Some(Finding::new(FindingKind::Unsure, sentence).in_file(&file.name))
        };
        self.own_files().filter_map(gap).collect()
    }

    fn own_tests(&self) -> Vec<Finding> {
        let (tests, mut findings) = (self.tests(), self.gaps_in_tests());
        if tests.is_empty() && findings.is_empty() {
            return vec![Finding::new(FindingKind::Broken, "the program has no tests of its own")];
        }
        let passed = tests.iter().filter(|test| test.failure.is_none()).count();
        if !tests.is_empty() {
            let summary =
                format!("the program has {} of its own, and passes {passed}", pluralize(tests.len(), "test"));
            findings.push(Finding::new(FindingKind::Evidence, summary));
        }
        for test in tests {
            let (kind, sentence) = match &test.failure {
                Some(how) if test.placeholder => (
                    FindingKind::Unsure,
                    format!("a test fails, perhaps only because a picture in it is missing: {how}"),
                ),
                Some(how) => (FindingKind::Broken, format!("a test fails: {how}")),
                None if test.lucky => {
                    (FindingKind::Evidence, "a test passes only with some random numbers".into())
                }
                None => continue,
            };
            findings.push(self.finding(kind, sentence, &test.file, test.line));
        }
        findings
    }

    fn coverage(&self, goal: &Points, is_proportional: bool) -> Ruling {
        let gaps = self.gaps_in_tests();
        if self.examination.trouble.is_some() {
            return gaps.into();
        }
        let branches: Vec<(&str, &Branch)> = (self.own_files())
            .flat_map(|file| file.branches.iter().map(|branch| (&*file.name, branch)))
            .filter(|(path, branch)| self.is_students(path, Some(branch.function_line)))
            .collect();
        if branches.is_empty() {
            let kind = if self.tests().is_empty() { FindingKind::Broken } else { FindingKind::Evidence };
            return vec![Finding::new(kind, "the program has no function that a test could call")].into();
        }
        let reached = branches.iter().filter(|(_, branch)| branch.reach == Reach::Reached).count();
        let percent = Points::whole(100 * reached as u32).share_of(&Points::whole(branches.len() as u32));
        let is_short = percent < *goal;
        if is_short && !gaps.is_empty() {
            return gaps.into();
        }
        let kind = if is_short { FindingKind::Broken } else { FindingKind::Evidence };
        let mut summary = format!(
            "the tests reach {reached} of the program's {} ({}%)",
            if branches.len() == 1 { "1 branch".into() } else { format!("{} branches", branches.len()) },
            100 * reached / branches.len()
        );
        if is_short && *goal < Points::whole(100) {
            summary += &format!(", but must reach {}%", goal.in_full());
        }
        let unreached = branches.iter().filter_map(|(path, branch)| {
            let sentence = match branch.reach {
                Reach::NeverCalled => "no test calls this function".into(),
                Reach::Unreached => format!("no test reaches this part of {}", quoted(&branch.function)),
                Reach::Reached | Reach::InsideUnreached => return None,
            };
            Some(self.finding(kind, sentence, path, branch.line))
        });
        let meaning = "A branch is the body of a function, or a part that runs only sometimes, such as an answer of \
                       a `cond`. `main` and templates are not counted.";
        Ruling {
            findings: [Finding::new(kind, summary)]
                .into_iter()
                .chain(unreached.take(MOST_FINDINGS))
                .collect(),
            share: is_proportional.then(|| percent.share_of(goal)),
            evidence: vec![Evidence::text(meaning)],
        }
    }
}
