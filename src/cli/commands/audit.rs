//! `playmark audit`

use std::path::PathBuf;

use clap::Args;

use crate::analysis::audit::{audit, simplest_witness};
use crate::authoring::{CaseMetadata, NewCase};
use crate::base::input_error::display_path;
use crate::base::text::quoted;
use crate::cli::args::selection::SelectionArgs;
use crate::cli::args::topics::TopicArgs;
use crate::cli::console::Console;
use crate::cli::exit::{Error, Exit};
use crate::cli::marking::warn_about;
use crate::engine::mistake::Mistake;
use crate::report::terminal::audit;
use crate::suite::Suite;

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
    selecting: SelectionArgs,
}

impl Audit {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        let suite = self.selecting.one_suite(&self.suite, &[])?;
        let topics = self.topics.of(&suite)?;
        warn_about(std::slice::from_ref(&suite), true, console);
        let mut mistakes = suite.mistakes();
        mistakes.retain(|mistake| topics.iter().any(|topic| topic.name == mistake.topic));
        let found = audit(&suite, &mistakes);
        console.show(&audit::page(&suite.name, &found, self.all));

        let mut exit = Exit::Success;
        for (mistake, _) in found.catches.iter().filter(|(_, cases)| cases.is_empty()) {
            match self.fix.then(|| self.add_case(&suite, mistake)) {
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

    fn add_case(&self, suite: &Suite, mistake: &Mistake) -> Result<PathBuf, String> {
        let game = suite.game().ok_or("the suite has no game")?;
        let group = self.into.as_deref().unwrap_or(mistake.topic);
        let has_points =
            suite.scheme.groups.iter().any(|other| other.name == group && !other.points.is_zero());
        if suite.lists_groups && !has_points {
            return Err(format!("no group {} with points was selected; name one with --into", quoted(group)));
        }
        let source = simplest_witness(suite, mistake).ok_or("no script that this suite allows shows it")?;
        let folder = suite.root.join(group).join(format!("catches-{}", mistake.name));
        let is_refereed = suite.cases.iter().any(|case| case.referee.is_some());
        let about = CaseMetadata {
            rule: (is_refereed && group != mistake.topic).then_some(mistake.topic),
            description: None,
        };
        let place = NewCase::reserve(&folder).map_err(|problem| problem.to_string())?;
        place.save(game, &source, about).map_err(|error| format!("{}: {error}", display_path(&folder)))?;
        Ok(folder)
    }
}
