//! `playmark check`

use std::path::{Path, PathBuf};

use clap::Args;

use super::watch::Watch;
use crate::base::input_error::{InputError, display_path, from_here};
use crate::base::notices::Notices;
use crate::base::text::{quoted, quoted_list};
use crate::cli::args::{CacheArgs, GateArgs, RunArgs, SelectionArgs, mark_with_progress};
use crate::cli::{Console, Error, Exit, own_name};
use crate::records::Repairs;
use crate::records::run::OutFolder;
use crate::report::terminal::summary;
use crate::report::{REPORTS, github};
use crate::runner::{Unisolated, check_engine, gather_results, warn_about_suites};
use crate::submissions::{self, SubmissionEntry};
use crate::suite::{LoadPurpose, SUITE_FILE, Suite, default_paths, read_keys, select};

/// Run one submission against some cases, and explain what fails
#[derive(Args)]
#[command(
    after_help = "Examples:\n  playmark check cases/freefall/laser --submission freefall.c\n  playmark check --watch"
)]
pub struct Check {
    /// A folder of suites, a suite, a group or one case [default: the suite that you are in, or `cases`, or a
    /// student's copy of a suite in this folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The folder, file or archive to check [default: your work in or beside a student's copy of a suite, or else the suite's own engine or reference]
    #[arg(long, value_name = "PATH")]
    submission: Option<PathBuf>,
    /// Check this student's work, out of the class or download that --submission names
    #[arg(long, value_name = "ID", requires = "submission", allow_hyphen_values = true)]
    student: Option<String>,
    /// Use the fixed files under DIR/<student>/ in place of the submission's own, as `grade` does
    #[arg(long, value_name = "DIR", requires = "submission")]
    repairs: Option<PathBuf>,
    /// Check again each time that a file is saved, and show one failure and the count. Ctrl-C stops it
    #[arg(long, conflicts_with_all = ["student", "repairs", "cache", "min_score", "baseline", "explain", "out"])]
    watch: bool,
    #[command(flatten)]
    selection: SelectionArgs,
    #[command(flatten)]
    run_args: RunArgs,
    #[command(flatten)]
    cache: CacheArgs,
    #[command(flatten)]
    gate: GateArgs,
    /// How many distinct failures to explain in full, or `all`. The rest get a line each
    #[arg(long, value_name = "N", default_value = "5", value_parser = number_or_all)]
    explain: usize,
    /// Explain hidden cases too. Without it, what is printed is safe to show the student
    #[arg(long)]
    show_hidden: bool,
    /// Also write the reports to this folder, unless it holds those of a class
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

fn number_or_all(text: &str) -> Result<usize, &'static str> {
    if text == "all" { Ok(usize::MAX) } else { text.parse().map_err(|_| "expected a number or `all`") }
}

impl Check {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        let find = |path| match &self.student {
            Some(id) => submissions::find_in_class(path, id),
            None => submissions::open_single(path),
        };
        let mut submission = self.submission.as_deref().map(find).transpose()?;
        if let Some((folder, entry)) = self.repairs.as_ref().zip(submission.as_mut()) {
            let class = [entry.person()];
            Repairs::read(folder)?.give_to(std::slice::from_mut(entry), &class)?;
            if entry.repair.is_none() {
                let cause = format!("this has no folder for {}", quoted(&entry.id));
                return Err(InputError::new(folder, cause).into());
            }
        }
        let foreign = self.submission.iter().chain(&self.out).chain(&self.repairs);
        let foreign: Vec<&Path> = foreign.chain(self.cache.folder()).map(PathBuf::as_path).collect();
        let paths = if self.paths.is_empty() {
            default_paths()
        } else {
            self.paths.iter().map(|path| in_own_copy(path)).collect()
        };
        if submission.is_none() {
            submission = self.own_work(&paths, console)?;
        }
        let need = if submission.is_some() { LoadPurpose::Marking } else { LoadPurpose::Expected };
        let mut suites = self.selection.suites(&paths, need, &foreign)?;
        self.run_args.generate_cases(&mut suites, &foreign, Unisolated::Warn, console)?;
        let entries =
            suites.iter().map(|suite| entry(suite, submission.as_ref())).collect::<Result<Vec<_>, _>>()?;
        let gate = self
            .gate
            .read(&suites, &[submission.as_ref().map_or(SubmissionEntry::REFERENCE, |entry| &entry.id)])?;
        let out = self.out.as_deref().map(|out| OutFolder::open(out, console)).transpose()?;
        let out = out.map(OutFolder::refuse_if_it_holds_a_class).transpose()?;
        if submission.is_some() {
            warn_about_suites(&suites, self.show_hidden, console);
        }

        let mut runners = self.run_args.runners(&suites, &foreign, Unisolated::Warn)?;
        if self.watch {
            let ([suite], Ok([entry])) = (&suites[..], <[_; 1]>::try_from(entries)) else {
                return Err(Error::usage("--watch checks one suite at a time; name the one that you want"));
            };
            let (path, entry) = entry.and_then(|entry| Some((entry.path()?, entry))).ok_or_else(|| {
                Error::usage("--watch needs files to watch; give --submission and the folder of your work")
            })?;
            return Watch { suite, entry, path, show_hidden: self.show_hidden }.run(runners, console);
        }
        let mut all = Vec::new();
        for (suite, entry) in suites.iter().zip(entries) {
            match entry {
                Some(entry) => {
                    let mut runner = runners.start(suite, console)?;
                    // A submission could bring a cache of its own making, so none is looked for.
                    self.cache.open(&mut runner, suite, None, console);
                    all.extend(mark_with_progress(&runner, suite, &[entry], console));
                }
                None => all.push(check_engine(suite)),
            }
        }
        let results = gather_results(&suites, all, suites.len());
        let loses_any = gate.baseline.as_ref().is_some_and(|baseline| baseline.loses_any(&results));
        // Otherwise the same run would pass when it was tried again.
        let saved = out.map(|out| {
            if loses_any && self.gate.baseline.as_ref().is_some_and(|baseline| out.holds(baseline)) {
                return Ok("No reports were saved, since they would replace the baseline.".into());
            }
            out.save(&results, &REPORTS, &[])
        });

        let program = own_name();
        let public = if self.show_hidden { &results } else { &results.for_student() };
        for result in &public.submissions {
            if let Some(index) = suites.iter().position(|suite| suite.root == result.paths.suite) {
                console.show(&summary::submission(result, &results.suites[index], self.explain, &program));
            }
        }
        let mut failures = public.submissions.iter().flat_map(|result| &result.failures);
        if self.out.is_none() && failures.any(|cause| !cause.failure.screenshots.is_empty()) {
            console.say("To see the pictures of the screen, add `--out report` and open report/index.html.");
        }
        let passes = gate.admits_submission(&results, self.show_hidden, console);
        console.publish(public, |public| {
            github::of_submission(public, gate.baseline.as_ref().filter(|_| loses_any), !passes)
        });
        saved.transpose()?.iter().for_each(|words| console.say(words));
        Exit::of_run(&results, suites.len()).max(Exit::failed_if(!passes)).into_result()
    }

    /// The student's own work, if `paths` lead into a student's copy of a suite. Staff who name a copy from
    /// outside it check its engine, unless the current folder holds both the copy and the work.
    fn own_work(&self, paths: &[PathBuf], console: &mut Console) -> Result<Option<SubmissionEntry>, Error> {
        let [selection] = &select(paths, None)?[..] else { return Ok(None) };
        let Some(keys) =
            read_keys(&selection.root).ok().map(|(_, keys)| keys).filter(|keys| keys.visible_only)
        else {
            return Ok(None);
        };
        let is_inside = Path::new(".").canonicalize().is_ok_and(|here| here.starts_with(&selection.root));
        // Only a path that names the copy in full can be staff's.
        let needs_work = self.paths != paths || self.watch || keys.game.is_none();
        let holds_copy =
            Path::new(".").canonicalize().is_ok_and(|here| selection.root.parent() == Some(&*here));
        if !needs_work && !is_inside && !holds_copy {
            return Ok(None);
        }
        let suite = SelectionArgs::default().one_suite(&selection.root, &[])?;
        match &submissions::find_own_work(&suite)[..] {
            [folder] if needs_work || is_inside || folder == Path::new(".") => {
                let place = if folder == Path::new(".") {
                    "this folder".into()
                } else {
                    quoted(display_path(folder))
                };
                console.note(&format!("checking your work in {place}"));
                let mut entry = submissions::open_single(folder)?;
                entry.id = "your work".into();
                Ok(Some(entry))
            }
            several @ [_, _, ..] if needs_work || is_inside => Err(Error::usage(format!(
                "there is work in {}; choose one with --submission",
                quoted_list(several.iter().map(|folder| display_path(folder)), 6)
            ))),
            [] if needs_work => {
                let work = if suite.files.is_empty() {
                    "your code".into()
                } else {
                    quoted_list(suite.files.iter().map(|file| display_path(file)), 6)
                };
                Err(Error::usage(format!(
                    "your work was not found; put {work} in the folder that holds {SUITE_FILE}, or give --submission and the folder of your work"
                )))
            }
            _ => Ok(None),
        }
    }
}

/// A student may name a group or a case from any folder in which a bare `check` finds their copy.
fn in_own_copy(path: &Path) -> PathBuf {
    let is_known = |path: &Path| select(&[path.into()], None).is_ok();
    let in_copy = || {
        let [copy] = &select(&default_paths(), None).ok()?[..] else { return None };
        read_keys(&copy.root).ok().filter(|(_, keys)| keys.visible_only)?;
        Some(from_here(&copy.root.join(path))).filter(|path| is_known(path))
    };
    if path.exists() || is_known(path) { path.into() } else { in_copy().unwrap_or_else(|| path.into()) }
}

/// What to check against this suite. `None` is its game's engine.
fn entry(suite: &Suite, submission: Option<&SubmissionEntry>) -> Result<Option<SubmissionEntry>, InputError> {
    match (submission, &suite.oracle) {
        (Some(submission), _) => suite.require_run().map(|()| Some(submission.clone())),
        (None, Some(oracle)) => Ok(oracle.program().map(|path| SubmissionEntry::reference(path.into()))),
        (None, None) => Err(InputError::new(
            &suite.root.join(SUITE_FILE),
            "this suite has no `game` or `reference` to check, so give --submission",
        )),
    }
}
