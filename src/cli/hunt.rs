//! `playmark hunt`

use std::path::{Path, PathBuf};

use clap::Args;

use super::console::Console;
use super::exit::{Error, Exit};
use super::marking::own_name;
use super::running::{Running, Unisolated};
use super::selecting::Selecting;
use super::topics::Topics;
use crate::hunt::{Plan, Stop};
use crate::intake;
use crate::judge::Verdict;
use crate::problem::shown;
use crate::report::{Page, Progress};
use crate::runner::Interrupted;
use crate::suite::{FindsFolder, SUITE_FILE};

/// Look for scripts that a submission fails, and shrink each to a few lines
#[derive(Args)]
#[command(after_help = "Examples:\n  playmark hunt cases/freefall --submission freefall.c\n  \
                        playmark hunt cases/freefall --submission freefall.c --stage 2 --seed 7")]
pub struct Hunt {
    /// The suite's folder
    suite: PathBuf,
    /// The folder or file to hunt in
    #[arg(long, value_name = "PATH")]
    submission: PathBuf,
    /// The same seed finds the same scripts
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    /// How many scripts to try [default: the game's, which take about 10 s]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    scripts: Option<u32>,
    /// Where to save the finds, as a suite [default: reports/<suite>-hunt]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    topics: Topics,
    #[command(flatten)]
    running: Running,
}

impl Hunt {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        let entry = intake::single(&self.submission)?;
        let suite = Selecting { filter: Vec::new() }.one_suite(&self.suite, &[&self.submission])?;
        let topics = self.topics.of(&suite)?;
        suite.require_run()?;
        let (Some(game), Some(generator)) = (suite.game(), suite.generator()) else {
            return Err(Error::usage("this needs a suite with a `game`"));
        };
        let out = self.out.unwrap_or_else(|| Path::new("reports").join(format!("{}-hunt", suite.name)));
        let folder = FindsFolder::inspect(&suite, &out)?;
        if folder.differs {
            let file = shown(&out.join(SUITE_FILE));
            console.warn(&format!(
                "{file} has other settings than {}, and is left as it is",
                shown(&suite.root)
            ));
        }

        for name in folder.stranded() {
            console.warn(&format!(
                "{} lies outside the suite and will not be copied; to run the finds, correct its path in {}",
                crate::text::quoted(name),
                shown(&out.join(SUITE_FILE))
            ));
        }

        let mut runners = self.running.runners(
            std::slice::from_ref(&suite),
            &[&self.submission, &out],
            Unisolated::Warn,
        )?;
        let runner = runners.start(&suite, console)?;
        let plan = Plan {
            topics,
            seed: self.seed,
            scripts: self.scripts.map_or(game.hunt_budget, |scripts| scripts as usize),
        };
        let mut progress = Progress::new(1, plan.scripts);
        let hunted = runner.hunt(&suite, generator, &entry, &plan, &mut |scripts| progress.advance(scripts));
        drop(progress);
        let hunted = match hunted {
            Ok(hunted) => hunted,
            Err(Stop::Interrupted) => return Err(Interrupted.into()),
            Err(Stop::NotRun(failure)) => {
                console.show(&Page::of_failed_hunt(&failure));
                return match failure.verdict {
                    Verdict::HarnessError => {
                        Err(Error::machine("the machine or the harness failed, so the hunt was given up"))
                    }
                    _ => Ok(Exit::Failed),
                };
            }
        };

        let saved: Result<Vec<PathBuf>, _> =
            hunted.finds.iter().map(|find| folder.save(find.topic, &find.case)).collect();
        let (mut page, folders) = (Page::default(), saved.as_deref().unwrap_or_default());
        page.finds(&hunted.finds, folders);
        if !folders.is_empty() {
            page.way_to_check(&own_name(), &out, &self.submission);
        }
        console.show(page.end_of_hunt(&hunted, &plan));
        saved.map_err(|error| {
            Error::machine(format!("{}: cannot save the finds there: {error}", shown(&out)))
        })?;
        Ok(if hunted.finds.is_empty() { Exit::Success } else { Exit::Failed })
    }
}
