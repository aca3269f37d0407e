//! `playmark hunt`

use std::path::{Path, PathBuf};

use clap::Args;

use crate::analysis::hunt::{HuntError, HuntPlan};
use crate::authoring::HuntOutputFolder;
use crate::base::input_error::display_path;
use crate::cli::args::run::{RunArgs, Unisolated};
use crate::cli::args::selection::SelectionArgs;
use crate::cli::args::topics::TopicArgs;
use crate::cli::console::Console;
use crate::cli::exit::{Error, Exit};
use crate::cli::marking::own_name;
use crate::judge::Verdict;
use crate::report::{Progress, TextBuffer};
use crate::runner::Interrupted;
use crate::submissions;
use crate::suite::SUITE_FILE;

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
    topics: TopicArgs,
    #[command(flatten)]
    running: RunArgs,
}

impl Hunt {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        let entry = submissions::single(&self.submission)?;
        let suite = SelectionArgs { filter: Vec::new() }.one_suite(&self.suite, &[&self.submission])?;
        let topics = self.topics.of(&suite)?;
        suite.require_run()?;
        let (Some(game), Some(generator)) = (suite.game(), suite.generator()) else {
            return Err(Error::usage("this needs a suite with a `game`"));
        };
        let out = self.out.unwrap_or_else(|| Path::new("reports").join(format!("{}-hunt", suite.name)));
        let folder = HuntOutputFolder::inspect(&suite, &out)?;
        if folder.differs {
            let file = display_path(&out.join(SUITE_FILE));
            console.warn(&format!(
                "{file} has other settings than {}, and is left as it is",
                display_path(&suite.root)
            ));
        }

        for name in folder.stranded() {
            console.warn(&format!(
                "{} lies outside the suite and will not be copied; to run the finds, correct its path in {}",
                crate::base::text::quoted(name),
                display_path(&out.join(SUITE_FILE))
            ));
        }

        let mut runners = self.running.runners(
            std::slice::from_ref(&suite),
            &[&self.submission, &out],
            Unisolated::Warn,
        )?;
        let runner = runners.start(&suite, console)?;
        let plan = HuntPlan {
            topics,
            seed: self.seed,
            scripts: self.scripts.map_or(game.hunt_budget, |scripts| scripts as usize),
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
            hunted.finds.iter().map(|find| folder.save(find.topic, &find.case)).collect();
        let (mut page, folders) = (TextBuffer::default(), saved.as_deref().unwrap_or_default());
        page.finds(&hunted.finds, folders);
        if !folders.is_empty() {
            page.way_to_check(&own_name(), &out, &self.submission);
        }
        console.show(page.end_of_hunt(&hunted, &plan));
        saved.map_err(|error| {
            Error::machine(format!("{}: cannot save the finds there: {error}", display_path(&out)))
        })?;
        Ok(if hunted.finds.is_empty() { Exit::Success } else { Exit::Failed })
    }
}
