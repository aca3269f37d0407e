//! `playmark audit`

use std::path::PathBuf;

use clap::Args;

use crate::analysis::audit::{add_case, audit};
use crate::base::input_error::display_path;
use crate::base::notices::Notices;
use crate::cli::args::{SelectionArgs, TopicArgs};
use crate::cli::{Console, Error, Exit};
use crate::report::terminal::audit;
use crate::runner::warn_about_suites;

/// Find the known mistakes that a suite misses, and the cases that add nothing
#[derive(Args)]
#[command(
    after_help = "Examples:\n  playmark audit cases/freefall\n  playmark audit my-suite --stage 2 --fix"
)]
pub struct Audit {
    /// The suite's folder
    suite: PathBuf,
    /// Add a shrunk case for each mistake that is missed
    #[arg(long)]
    fix: bool,
    /// The group for those cases [default: the one named after each mistake's topic]
    #[arg(long, value_name = "GROUP", requires = "fix")]
    into: Option<String>,
    /// List every mistake with the cases that catch it, and every case that adds nothing
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    topics: TopicArgs,
    #[command(flatten)]
    selection: SelectionArgs,
}

impl Audit {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        let suite = self.selection.one_suite(&self.suite, &[])?;
        let topics = self.topics.choose(&suite)?;
        warn_about_suites(std::slice::from_ref(&suite), true, console);
        let mut mistakes = suite.mistakes();
        mistakes.retain(|mistake| topics.iter().any(|topic| topic.name == mistake.topic));
        let found = audit(&suite, &mistakes);
        console.show(&audit::render(&suite.name, &found, self.all));

        let mut exit = Exit::Success;
        for (mistake, _) in found.catches.iter().filter(|(_, cases)| cases.is_empty()) {
            match self.fix.then(|| add_case(&suite, mistake, self.into.as_deref())) {
                Some(Ok(folder)) => console.say(&format!("added: {}", display_path(&folder))),
                Some(Err(why)) => {
                    console.warn(&format!("no case was added for {}: {why}", mistake.name));
                    exit = Exit::Failed;
                }
                None => exit = Exit::Failed,
            }
        }
        if exit == Exit::Failed && !self.fix {
            console.say("`--fix` adds a case for each.");
        }
        Ok(exit)
    }
}
