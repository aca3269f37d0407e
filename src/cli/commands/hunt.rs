//! `playmark hunt`

use std::path::{Path, PathBuf};

use clap::Args;

use crate::analysis::hunt::{HuntError, HuntPlan};
use crate::authoring::HuntOutputFolder;
use crate::base::input_error::display_path;
use crate::base::notices::Notices;
use crate::base::text::quoted;
use crate::cli::args::{RunArgs, SelectionArgs, TopicArgs};
use crate::cli::{Console, Error, Exit, own_name};
use crate::judge::Verdict;
use crate::report::{Progress, TextBuffer};
use crate::runner::{Interrupted, Unisolated};
use crate::submissions;
use crate::suite::SUITE_FILE;

/// Look for scripts that a submission fails, and shrink each to a few lines
#[derive(Args)]
#[command(after_help = "Examples:\n  playmark hunt cases/freefall --submission freefall.c\n  \
                        playmark hunt cases/freefall --submission freefall.c --stage 2 --seed 7")]
pub struct Hunt {
    /// The suite's folder
    suite: PathBuf,
    /// The submission to test, as a folder or file
    #[arg(long, value_name = "PATH")]
    submission: PathBuf,
    /// The same seed finds the same scripts
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    /// How many scripts to try [default: the game's, which take about 10 s]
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

impl Hunt {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        let entry = submissions::open_single(&self.submission)?;
        let suite = SelectionArgs::default().one_suite(&self.suite, &[&self.submission])?;
        let topics = self.topics.choose(&suite)?;
        suite.require_run()?;
        let (Some(oracle), Some(generator)) = (&suite.oracle, suite.generator()) else {
            return Err(Error::usage("this needs a suite with a `game`"));
        };
        let out = self.out.unwrap_or_else(|| Path::new("reports").join(format!("{}-hunt", suite.name)));
        let folder = HuntOutputFolder::inspect(&suite, &out)?;
        let (file, root) = (display_path(&out.join(SUITE_FILE)), display_path(&suite.root));
        if folder.differs {
            console.warn(&format!("{file} has other settings than {root}, and is left as it is"));
        }
        for name in folder.unreachable_files().map(quoted) {
            console.warn(&format!("{name} lies outside the suite and will not be copied; to run the saved cases, correct its path in {file}"));
        }

        let private: [&Path; 2] = [&self.submission, &out];
        let mut runners = self.run_args.runners(std::slice::from_ref(&suite), &private, Unisolated::Warn)?;
        let runner = runners.start(&suite, console)?;
        let plan = HuntPlan {
            topics,
            seed: self.seed,
            scripts: self.scripts.map_or(oracle.hunt_budget(), |scripts| scripts as usize),
        };
        let mut progress = Progress::new(1, plan.scripts);
        let hunted = runner.hunt(&suite, generator, &entry, &plan, &mut |scripts| progress.advance(scripts));
        drop(progress);
        let hunted = match hunted {
            Ok(hunted) => hunted,
            Err(HuntError::Interrupted) => return Err(Interrupted.into()),
            Err(HuntError::NotRun(failure)) => {
                console.show(&TextBuffer::of_failed_hunt(&failure));
                return match failure.verdict {
                    Verdict::HarnessError => {
                        Err(Error::machine("the machine or the harness failed, so the hunt was given up"))
                    }
                    _ => Ok(Exit::Failed),
                };
            }
        };

        let saved: Result<Vec<PathBuf>, _> =
            hunted.findings.iter().map(|find| folder.save(&find.topic, &find.case)).collect();
        let (mut buffer, folders) = (TextBuffer::default(), saved.as_deref().unwrap_or_default());
        buffer.finds(&hunted.findings, folders);
        if !folders.is_empty() {
            buffer.way_to_check(&own_name(), &out, &self.submission);
        }
        console.show(buffer.end_of_hunt(&hunted, &plan));
        saved.map_err(|error| {
            Error::machine(format!("{}: cannot save the failing cases there: {error}", display_path(&out)))
        })?;
        Ok(Exit::failed_if(!hunted.findings.is_empty()))
    }
}
