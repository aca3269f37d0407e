//! Starting a case's program, and deciding whose fault it is when that fails. The drivers share this.

use std::io;

use super::build::sanitize::SANITIZER_ENV;
use super::build::{BuildOutput, PreparedSubmission};
use super::error::NotRun;
use super::fault_attribution::{CommandRequirements, blame_machine, not_installed, refused_by_sandbox};
use crate::base::run_outcome::{Ending, Limits, Outcome};
use crate::base::text::quoted;
use crate::exec::{Bundle, ExecError, Finished, Launch, StdioMode, Usage};
use crate::judge::{Dialogue, Evidence, Failure, MemoryError, Verdict, find_memory_error};
use crate::suite::Case;

impl PreparedSubmission<'_> {
    pub fn machine_at_fault(&self, case: &Case, failed: &Outcome, usage: Usage) -> Option<Failure> {
        match failed.ending {
            Ending::Signalled(libc::SIGSYS) => Some(Failure::new(
                Verdict::NeedsReview,
                "the sandbox runs only 64-bit programs, and this seems not to be one",
            )),
            Ending::Exited(1..) => blame_machine(
                self.jobs,
                &CommandRequirements::of_command(&case.run.command, &self.submission.files),
                failed.ending,
                usage,
                &failed.printed.stderr,
            ),
            _ => refused_by_sandbox(self.jobs, usage, &failed.printed.stderr),
        }
    }

    /// The run that is marked.
    pub fn run(&self, case: &Case) -> Result<Finished, NotRun> {
        let built = self.built(case)?;
        self.with_launch(case, built, case.run.limits, StdioMode::Pipes, |launch| {
            self.jobs.run_case(case, launch)
        })
    }

    /// The line of the submission that a sanitizer blames.
    pub fn find_in_report(&self, outcome: &Outcome) -> Option<MemoryError> {
        let files = self.submission.files.by_path.iter();
        let sources: Vec<_> =
            files.filter_map(|(path, data)| Some((path.to_str()?, &data.bytes[..]))).collect();
        find_memory_error(&String::from_utf8_lossy(&outcome.printed.stderr), &sources)
    }

    pub fn launch(
        &self,
        case: &Case,
        built: &BuildOutput,
        limits: Limits,
        stdio: StdioMode,
        dialogue: impl Dialogue + Clone,
    ) -> Result<Finished, NotRun> {
        self.with_launch(case, built, limits, stdio, |launch| self.jobs.run(&launch, dialogue))
    }

    /// Lets `run` start the case's program, as it is to be started.
    pub fn with_launch<T>(
        &self,
        case: &Case,
        built: &BuildOutput,
        limits: Limits,
        stdio: StdioMode,
        run: impl FnOnce(Launch) -> Result<T, ExecError>,
    ) -> Result<T, NotRun> {
        let own_files = (!case.run.files.by_path.is_empty() || !case.run.files.folders.is_empty())
            .then(|| Bundle::of(&case.run.files))
            .transpose()?;
        let files: Vec<&Bundle> = [&built.files].into_iter().chain(&own_files).collect();
        let launch = Launch {
            command: &case.run.command,
            env: &case.environment(SANITIZER_ENV),
            files: &files,
            limits,
            stdio,
            clock: built.clock(case, stdio, limits.wall),
            keep_files: !case.expected.extra.files.is_empty(),
        };
        run(launch).map_err(|error| self.not_run(case, error))
    }

    pub fn not_run(&self, case: &Case, error: ExecError) -> NotRun {
        match error {
            ExecError::NotStarted(error) => NotRun::Failed(match case.run.command.first() {
                Some(program) => self.not_started(program, &error),
                None => Failure::new(
                    Verdict::NeedsReview,
                    "the suite has no `run`, the command that starts a program",
                ),
            }),
            other => other.into(),
        }
    }

    /// Whose fault it is that the system would not start `program`.
    fn not_started(&self, program: &str, error: &io::Error) -> Failure {
        let is_students = program.contains('/') && !program.starts_with('/');
        let was_submitted = self.submission.files.get(program.trim_start_matches("./")).is_some();
        let is_missing = matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory);
        let cannot_start = format!("{} could not be started: {error}", quoted(program));
        let listing = Evidence::text(format!("The submission holds: {}.", self.submission.listing));
        match (is_students, is_missing) {
            (false, true) => not_installed(program),
            (true, true) if was_submitted => Failure::new(
                Verdict::NeedsReview,
                format!("the first line of {} names a program that cannot be started here", quoted(program)),
            )
            .with([Evidence::text(
                "Its `#!` line may name an interpreter that is missing or that `allow` does not list.",
            )]),
            (true, true) if self.suite.builds.is_empty() => {
                Failure::new(Verdict::MissingFile, format!("the submission has no {}", quoted(program)))
                    .with([listing])
            }
            (true, true) => {
                Failure::new(Verdict::BuildFailed, format!("the build did not make {}", quoted(program)))
                    .with([listing])
            }
            (true, false)
                if !matches!(error.raw_os_error(), Some(libc::ENOMEM | libc::EAGAIN | libc::ENFILE)) =>
            {
                Failure::new(Verdict::NeedsReview, cannot_start)
            }
            (_, false) => Failure::new(Verdict::HarnessError, cannot_start),
        }
    }
}
