//! Staff's own program as an oracle: cases for inputs that have no folder, and the inputs of those that have.

use std::path::{Path, PathBuf};

use super::answer::Answer;
use super::case::{Case, LoadPurpose};
use super::defaults::Defaults;
use super::oracle::{Blessing, Oracle};
use super::staff_files::StaffFiles;
use crate::base::file_set::Digest;
use crate::base::run_outcome::Limits;
use crate::engine::{ScriptError, Source};
use crate::judge::ExitRule;
use crate::suite::config::values::ExitKey;
use crate::suite::{CaseKind, Suite};

/// A hunt changes no file that is larger than this, and learns from no input that is.
const MOST_EXAMPLE_BYTES: usize = 64 << 10;

/// How many inputs a hunt tries, by how long a program takes to start. No clock is asked, so that the same
/// seed finds the same on every machine.
const COMPILED_BUDGET: usize = 4000;
const INTERPRETED_BUDGET: usize = 400;
const SLOW_STARTER_BUDGET: usize = 160;
const SLOW_STARTERS: [&str; 9] =
    ["java", "kotlin", "scala", "dotnet", "mono", "racket", "Rscript", "julia", "runghc"];

pub struct ReferenceProgram(pub PathBuf);

/// Staff's program that is given a seed as its last argument, and prints an input.
pub struct GeneratorProgram {
    pub path: PathBuf,
    pub source: StaffFiles,
    pub build: Option<String>,
    pub run: Vec<String>,
    pub limits: Limits,
}

impl Oracle for ReferenceProgram {
    fn bless(&self, _: &[Case], run: &mut dyn FnMut(&Path) -> Vec<Blessing>) -> Vec<Blessing> {
        run(&self.0)
    }

    fn case_for(
        &self,
        defaults: &Defaults,
        id: &str,
        _: &str,
        source: Source,
        _: LoadPurpose,
    ) -> Result<Case, ScriptError> {
        let mut case = defaults.blank_case(id);
        case.expected.extra.status = (defaults.exit == ExitKey::Recorded).then_some(0);
        Ok(case.given(defaults, source))
    }

    fn hunt_budget(&self, suite: &Suite) -> usize {
        let words =
            || suite.cases.iter().filter(|case| case.is_transcript()).flat_map(|case| &case.run.command);
        let program = words().next().map_or("", String::as_str);
        let mut names = words().flat_map(|word| word.split([' ', '/']));
        if names.any(|name| SLOW_STARTERS.contains(&name)) {
            SLOW_STARTER_BUDGET
        } else if program.contains('/')
            && !program.starts_with('/')
            && !suite.builds.is_empty()
            && !suite.sanitize
        {
            COMPILED_BUDGET
        } else {
            INTERPRETED_BUDGET
        }
    }

    fn program(&self) -> Option<&Path> {
        Some(&self.0)
    }
}

impl Suite {
    /// What a case gives its program. `None` if that is no text, or is too long to be worth changing.
    pub fn source_of(&self, case: &Case) -> Option<Source> {
        if case.game.is_some() || !case.is_transcript() {
            return case.source().cloned();
        }
        let text = |bytes: &[u8]| {
            let is_text = bytes.len() <= MOST_EXAMPLE_BYTES && !bytes.contains(&0);
            str::from_utf8(bytes).ok().filter(|_| is_text).map(String::from)
        };
        let files = case.run.files.by_path.iter().filter(|(_, data)| !data.executable);
        let files = files.filter_map(|(path, data)| Some((path.to_str()?.to_owned(), text(&data.bytes)?)));
        Some(Source {
            files: files.collect(),
            args: self.own_arguments(case).map(<[String]>::to_vec),
            based_on: Some(case.id.to_string()),
            ..Source::new(text(&case.run.input)?)
        })
    }

    /// What a case adds to the suite's `run`, unless that is the suite's `args`.
    pub fn own_arguments<'a>(&self, case: &'a Case) -> Option<&'a [String]> {
        let args = case.run.command.strip_prefix(&self.defaults.run[..]);
        args.filter(|args| !self.defaults.run.is_empty() && *args != self.defaults.args)
    }

    /// The case whose settings and other files `source` is run with.
    pub fn base_of(&self, source: &Source) -> Option<&Case> {
        let id = source.based_on.as_deref()?;
        self.cases.iter().find(|case| *case.id == *id)
    }

    /// A case with no answer yet, which is run and judged as `base` is.
    pub(in crate::suite) fn case_like(&self, base: &Case, id: &str, source: Source) -> Case {
        let (run, expected) = (base.run.clone(), base.expected.clone());
        let mut case = Case { run, expected, ..self.defaults.blank_case(id) };
        case.expected.stdout = None;
        case.expected.extra.files.clear();
        self.look_for_every_file(&mut case);
        case.given(&self.defaults, source)
    }

    /// A made-up input may lead to any file that one of the suite's cases expects.
    pub(in crate::suite) fn look_for_every_file(&self, case: &mut Case) {
        let names = self.cases.iter().flat_map(|case| case.expected.extra.files.keys());
        case.expected.extra.files.extend(names.map(|name| (name.clone(), None)));
    }

    /// A case that lets some output vary. A made-up input expects the reference's very words there.
    pub fn case_with_pattern(&self) -> Option<&Case> {
        self.cases.iter().filter(|case| case.is_transcript()).find(|case| {
            let (compare, extra) = (&case.expected.compare, &case.expected.extra);
            let mut texts =
                case.expected.stdout.iter().chain(&extra.stderr).chain(extra.files.values().flatten());
            texts.any(|text| compare.holds_pattern(text))
        })
    }

    /// The files that a case must leave, unless it names its own.
    pub fn output_files(&self) -> &[PathBuf] {
        &self.defaults.output_files
    }
}

impl Case {
    pub fn is_transcript(&self) -> bool {
        matches!(self.kind, CaseKind::Transcript)
    }

    fn given(mut self, defaults: &Defaults, source: Source) -> Self {
        self.run.input = source.script.into_bytes();
        source.files.into_iter().for_each(|(name, text)| self.run.files.add(name, text, false));
        if let Some(args) = source.args.filter(|args| {
            !self.run.command.ends_with(args) || self.run.command.len() != defaults.run.len() + args.len()
        }) {
            self.run.command = [defaults.run.clone(), args].concat();
            let own = self.run.env.iter().filter(|(name, value)| defaults.env.get(*name) != Some(value));
            let settings = own.map(|(name, value)| format!("{name}={} ", shell_words::quote(value)));
            self.run.invocation = Some(settings.collect::<String>() + &shell_words::join(&self.run.command));
        }
        self
    }

    /// What it expects.
    pub fn answer(&self) -> Answer {
        Answer { stdout: self.expectation().output.into(), extra: self.expected.extra.clone() }
    }

    /// The same case, expecting what the reference gave. A file that it did not make is not asked for.
    pub fn answered(mut self, Answer { stdout, mut extra }: Answer) -> Self {
        extra.files.retain(|_, text| text.is_some());
        let mut digest = Digest::default();
        digest.add(&*self.id).add(&self.run.input).add(&stdout).add(self.run.command.join("\0"));
        self.run.files.digest_into(&mut digest);
        extra.digest_into(&mut digest, |text| text.into());
        self.hash = digest.finish();
        self.expected.exit = extra.status.map_or(self.expected.exit, ExitRule::Status);
        (self.expected.stdout, self.expected.extra) = (Some(stdout), extra);
        self
    }
}
