//! `playmark hunt`

use std::path::{Path, PathBuf};

use clap::Args;

use crate::analysis::hunt::{ClassFinding, Discards, Finding, HuntError, HuntPlan, Origin, Wanted};
use crate::authoring::HuntOutputFolder;
use crate::base::input_error::display_path;
use crate::base::notices::Notices;
use crate::base::text::quoted;
use crate::cli::args::{RunArgs, SelectionArgs, TopicArgs};
use crate::cli::{Console, Error, Exit, own_name};
use crate::judge::Verdict;
use crate::report::{Progress, SharedProgress, TextBuffer};
use crate::runner::{Runner, Unisolated};
use crate::submissions::{self, SubmissionEntry};
use crate::suite::{SUITE_FILE, Suite};

/// Look for scripts that a submission fails, and shrink each to a few lines
#[derive(Args)]
#[command(after_help = "Examples:\n  playmark hunt cases/freefall --submission freefall.c\n  \
                        playmark hunt cases/freefall --submission freefall.c --stage 2 --seed 7\n  \
                        playmark hunt cases/freefall --class examples/freefall")]
pub struct Hunt {
    /// The suite's folder
    suite: PathBuf,
    /// The submission to test, as a folder or file
    #[arg(long, value_name = "PATH", required_unless_present = "class")]
    submission: Option<PathBuf>,
    /// Instead, a whole class, as `grade` takes it: find the few scripts that expose the bugs which the suite misses
    #[arg(long, value_name = "CLASS", conflicts_with = "submission")]
    class: Option<PathBuf>,
    /// The same seed finds the same scripts
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    /// How many scripts to try [default: as many as take about 10 s, by the game or the reference's language]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    scripts: Option<u32>,
    /// Where to save the failing cases, as a suite [default: reports/<suite>-hunt]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    topics: TopicArgs,
    #[command(flatten)]
    run_args: RunArgs,
}

/// By default, each program of a class is tried on no more scripts than this.
const MOST_FOR_A_CLASS: usize = 2000;
/// The group for finds on which most of a class agrees against the reference.
const SUSPECT: &str = "suspect";

/// A hunt that is ready to start.
struct Session<'a> {
    suite: &'a Suite,
    runner: Runner,
    plan: HuntPlan,
    folder: HuntOutputFolder<'a>,
    out: &'a Path,
}

impl Hunt {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        let work = self.submission.as_deref().or(self.class.as_deref()).unwrap_or(Path::new(""));
        let single = self.submission.as_deref().map(submissions::open_single).transpose()?;
        let mut suites = [SelectionArgs::default().one_suite(&self.suite, &[work])?];
        suites[0].refuse_interactor("hunt")?;
        let topics = self.topics.choose(&suites[0])?;
        suites[0].require_run()?;
        let usual_out = Path::new("reports").join(format!("{}-hunt", suites[0].name));
        let out = self.out.as_deref().unwrap_or(&usual_out);
        let unisolated = if single.is_some() { Unisolated::Warn } else { Unisolated::Refuse };
        self.run_args.generate_cases(&mut suites, &[work, out], unisolated, console)?;
        let [suite] = &suites;
        let folder = HuntOutputFolder::inspect(suite, out)?;
        let (file, root) = (display_path(&out.join(SUITE_FILE)), display_path(&suite.root));
        if folder.differs {
            console.warn(&format!("{file} has other settings than {root}, and is left as it is"));
        }
        for name in folder.unreachable_files().map(quoted) {
            console.warn(&format!("{name} lies outside the suite and will not be copied; to run the saved cases, correct its path in {file}"));
        }
        if let Some(warning) = suite.warning_of_changed_reference() {
            console.warn(&warning.to_string());
        }
        if let Some(case) = suite.case_with_pattern() {
            console.warn(&format!(
                "{} lets some output vary with a pattern, but a made-up input expects the reference's own words, so \
                 a find may be no bug; put the patterns into a find before you adopt it",
                case.id
            ));
        }
        let class = self
            .class
            .as_deref()
            .map(|class| submissions::open_class(class, &[&suite.root, out]))
            .transpose()?;

        let runner = self.run_args.runners(&suites, &[work, out], unisolated)?.start(suite, console)?;
        let budget = suite.oracle.as_ref().map_or(0, |oracle| oracle.hunt_budget(suite));
        let budget = if class.is_some() { budget.min(MOST_FOR_A_CLASS) } else { budget };
        let plan = HuntPlan {
            topics,
            seed: self.seed,
            scripts: self.scripts.map_or(budget, |scripts| scripts as usize),
        };
        let session = Session { suite, runner, plan, folder, out };
        match single {
            Some(entry) => session.hunt_one(&entry, work, console),
            None => session.hunt_class(&class.unwrap_or_default(), console),
        }
    }
}

impl Session<'_> {
    fn hunt_one(&self, entry: &SubmissionEntry, path: &Path, console: &mut Console) -> Result<Exit, Error> {
        let Self { suite, runner, plan, .. } = self;
        let hunted = match suite.generator().filter(|_| suite.game().is_some()) {
            Some(generator) => {
                let mut progress = Progress::new(1, plan.scripts);
                let hunted =
                    runner.hunt(suite, generator, entry, plan, &mut |scripts| progress.advance(scripts));
                hunted.map(|hunted| (hunted, Discards::new()))
            }
            None => runner.program(suite, entry).and_then(|program| {
                let progress = SharedProgress::new(2 * plan.scripts);
                runner.with_inputs(suite, plan, &|scripts| progress.advance(scripts), |inputs| {
                    Ok((inputs.hunt(&program, Wanted::ALL)?, inputs.discards()))
                })
            }),
        };
        let (hunted, discards) = match hunted {
            Ok(hunted) => hunted,
            Err(HuntError::NotRun(failure)) => {
                console.show(&TextBuffer::of_failed_hunt(&failure));
                return match failure.verdict {
                    Verdict::HarnessError => {
                        Err(Error::machine("the machine or the harness failed, so the hunt was given up"))
                    }
                    _ => Ok(Exit::Failed),
                };
            }
            Err(error) => return Err(Error::of_hunt(error, suite, console)),
        };

        let saved = self.save(hunted.findings.iter().map(|find| (&*find.topic, find)));
        let (mut buffer, folders) = (TextBuffer::default(), saved.as_deref().unwrap_or_default());
        buffer.finds(&hunted.findings, folders);
        if !folders.is_empty() {
            buffer.way_to_check(&own_name(), self.out, path);
            if suite.game().is_none() {
                buffer.way_to_adopt(Origin::of(suite), &suite.root);
            }
        }
        console.show(buffer.discards(&discards).end_of_hunt(&hunted, plan));
        saved?;
        Ok(Exit::failed_if(!hunted.findings.is_empty()))
    }

    fn hunt_class(&self, class: &[SubmissionEntry], console: &mut Console) -> Result<Exit, Error> {
        let Self { suite, runner, plan, .. } = self;
        submissions::describe_class(class).iter().for_each(|words| console.say(words));
        let progress = SharedProgress::new((1 + class.len()) * plan.scripts);
        let hunted = runner.with_inputs(suite, plan, &|scripts| progress.advance(scripts), |inputs| {
            Ok((runner.hunt_class(inputs, class)?, inputs.discards()))
        });
        drop(progress);
        let (hunted, discards) = hunted.map_err(|error| Error::of_hunt(error, suite, console))?;

        let saved = self.save(hunted.findings.iter().map(|ClassFinding { finding, agreeing, .. }| {
            (if agreeing.is_some() && suite.game().is_none() { SUSPECT } else { &*finding.topic }, finding)
        }));
        let (mut buffer, folders) = (TextBuffer::default(), saved.as_deref().unwrap_or_default());
        let names: Vec<&str> = class.iter().map(|entry| &*entry.id).collect();
        buffer.class_finds(&hunted, &names, Origin::of(suite), folders);
        if !folders.is_empty() {
            buffer.way_to_adopt(Origin::of(suite), &suite.root);
        }
        console.show(buffer.discards(&discards).end_of_class_hunt(&hunted, &names, plan));
        saved?;
        Ok(Exit::failed_if(
            !hunted.findings.is_empty() || !hunted.standings.iter().any(|one| one.was_hunted()),
        ))
    }

    /// Each find goes into the group that is given with it. Returns their folders.
    fn save<'f>(&self, finds: impl Iterator<Item = (&'f str, &'f Finding)>) -> Result<Vec<PathBuf>, Error> {
        let saved = finds.map(|(group, find)| self.folder.save(group, &find.source, &find.case));
        saved.collect::<Result<_, _>>().map_err(|error| {
            Error::machine(format!(
                "{}: cannot save the failing cases there: {error}",
                display_path(self.out)
            ))
        })
    }
}
