//! `playmark pack`

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};

use super::autograde::AutogradeArgs;
use super::pack_feedback::Feedback;
use crate::authoring::import::SaveError;
use crate::authoring::pack::{self, Audience, SuiteCopy, gradescope};
use crate::base::input_error::{InputError, display_path};
use crate::base::notices::Notices;
use crate::base::text::{pluralize, quoted_list};
use crate::cli::args::{RunArgs, SelectionArgs};
use crate::cli::{Console, Error, Exit};
use crate::runner::{Unisolated, warn_about_suites};
use crate::suite::{Case, RecordedSteps, StepSource, Suite};

/// Bundle a suite for students to check themselves with, or for Gradescope; or bundle a run's feedback
#[derive(Args)]
#[command(
    after_help = "Examples:\n  playmark pack student cases/freefall\n  playmark pack gradescope cases/freefall\n  playmark pack feedback reports/freefall --for moodle"
)]
pub struct Pack {
    #[command(subcommand)]
    kind: Kind,
}

#[derive(Subcommand)]
enum Kind {
    #[command(flatten)]
    Suite(Box<SuitePack>),
    Feedback(Feedback),
}

#[derive(Subcommand)]
enum SuitePack {
    Student(Student),
    Gradescope(Gradescope),
}

/// A copy of a suite without its hidden cases, secret seeds or reference
#[derive(Args)]
#[command(after_help = "Example:\n  playmark pack student cases/freefall --out freefall-check.zip")]
struct Student {
    /// The suite's folder
    suite: PathBuf,
    /// A new folder, or a file that ends in .zip [default: <suite>-student]
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    #[command(flatten)]
    run_args: RunArgs,
}

/// The zip to upload as a Gradescope autograder
#[derive(Args)]
#[command(
    after_help = "Example:\n  playmark pack gradescope cases/freefall --hidden-visibility after_published"
)]
struct Gradescope {
    /// The suite's folder
    suite: PathBuf,
    /// The zip to write [default: <suite>-autograder.zip]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// A further Ubuntu package to install. May be repeated
    #[arg(long, value_name = "NAME")]
    package: Vec<String>,
    /// A playmark for x86-64 Linux to put in the zip [default: this one]
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
    #[command(flatten)]
    autograde: AutogradeArgs,
    #[command(flatten)]
    run_args: RunArgs,
}

impl Pack {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        match self.kind {
            Kind::Suite(command) => command.run(console),
            Kind::Feedback(command) => command.run(console),
        }
    }
}

impl SuitePack {
    fn run(self, console: &mut Console) -> Result<Exit, Error> {
        let (Self::Student(Student { suite: path, run_args, .. })
        | Self::Gradescope(Gradescope { suite: path, run_args, .. })) = &self;
        let mut suite = SelectionArgs::default().one_suite(path, &[])?;
        if !suite.whole {
            let cause = "this is part of a suite; name the folder that holds suite.yaml";
            return Err(InputError::new(path, cause).into());
        }
        suite.require_run()?;
        run_args.generate_cases(std::slice::from_mut(&mut suite), &[], Unisolated::Warn, console)?;
        warn_about_suites(std::slice::from_ref(&suite), true, console);
        let copy = SuiteCopy { suite: &suite, audience: Audience::Students, steps: &RecordedSteps::new() };
        let exposed = quoted_list(copy.exposed().map(|file| display_path(file)), 6);
        if !exposed.is_empty() {
            console.warn(&format!(
                "students can read all of `supply`, and only hidden tests name {exposed}; keep a secret in the hidden case's folder, or in the check's own `supply`"
            ));
        }
        let words = match self {
            Self::Student(command) => command.pack(&suite, console),
            Self::Gradescope(command) => command.pack(&suite, console),
        };
        console.say(&words?);
        Ok(Exit::Success)
    }
}

impl Student {
    fn pack(self, suite: &Suite, console: &mut Console) -> Result<String, Error> {
        let out = self.out.unwrap_or_else(|| format!("{}-student", suite.name).into());
        let steps = &record_steps(suite, Audience::Students, &self.run_args, console)?;
        pack::for_students(suite, steps, &out).map_err(|error| not_saved(&out, error))?;
        let kept = SuiteCopy { suite, audience: Audience::Students, steps }.cases().count();
        let mut words = format!(
            "{} holds {}, and leaves out {}. Students put their work in it, and run `playmark check` there.",
            display_path(&out),
            pluralize(kept, "visible case"),
            pluralize(suite.cases.len() - kept, "hidden one")
        );
        let supplied = quoted_list(suite.supplied.files.by_path.keys().map(|file| display_path(file)), 20);
        if !supplied.is_empty() {
            words += &format!(" They can read the supplied {supplied}.");
        }
        Ok(words)
    }
}

impl Gradescope {
    fn pack(self, suite: &Suite, console: &mut Console) -> Result<String, Error> {
        let out = self.out.unwrap_or_else(|| format!("{}-autograder.zip", suite.name).into());
        let own = cfg!(all(target_os = "linux", target_arch = "x86_64")).then(|| "/proc/self/exe".into());
        let Some(binary) = self.binary.or(own) else {
            let cause = "Gradescope runs x86-64 Linux, so give --binary and a playmark built for that";
            return Err(Error::usage(cause));
        };
        let steps = record_steps(suite, Audience::Staff, &self.run_args, console)?;
        pack::for_gradescope(suite, &steps, &out, &binary, &self.package, &self.autograde.flags())
            .map_err(|error| not_saved(&out, error))?;
        if let Some(memory) = gradescope::excess_memory(suite).map(bytesize::ByteSize) {
            console.warn(&format!(
                "a case may use {memory} of memory, and Gradescope's default container has 768 MB for everything; choose a larger container in the assignment's settings, or lower `memory` under `limits`"
            ));
        }
        let max = suite.scheme.tally(&suite.attempts(&[])).max;
        Ok(format!(
            "Upload {} under Configure Autograder, and set Autograder Points to {max}. It holds the hidden cases, so keep it from students.",
            display_path(&out)
        ))
    }
}

/// The steps of the cases that `audience` gets. A copy marks just the same without them.
fn record_steps(
    suite: &Suite,
    audience: Audience,
    run_args: &RunArgs,
    console: &mut Console,
) -> Result<RecordedSteps, Error> {
    let copy = SuiteCopy { suite, audience, steps: &RecordedSteps::new() };
    let cases: Vec<&Case> = copy.cases().filter(|case| case.may_have_steps()).collect();
    if cases.is_empty() || !matches!(suite.steps.source, StepSource::Reference | StepSource::Recorded(_)) {
        return Ok(RecordedSteps::new());
    }
    let runner =
        run_args.runners(std::slice::from_ref(suite), &[], Unisolated::Warn)?.start(suite, console)?;
    Ok(runner.record_steps(suite, &cases)?.unwrap_or_else(|failure| {
        console.warn(&format!(
            "failures in this copy will name no steps, as the reference did not run: {}",
            failure.headline
        ));
        RecordedSteps::new()
    }))
}

fn not_saved(out: &Path, error: SaveError) -> Error {
    match error {
        SaveError::Refused(error) => error.into(),
        SaveError::Disk(error) => Error::cannot_write(out, &error),
    }
}
