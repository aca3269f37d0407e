//! `playmark audit`

use std::path::{Path, PathBuf};

use clap::Args;

use crate::analysis::audit::{
    Destination, ProgramId, Survival, WrongOutcome, add_case, add_found_case, audit,
};
use crate::analysis::hunt::{HuntPlan, Origin};
use crate::base::input_error::{InputError, display_path};
use crate::base::notices::Notices;
use crate::cli::args::{RunArgs, SelectionArgs, TopicArgs, mark_with_progress};
use crate::cli::{Console, Error, Exit};
use crate::engine::generator::Topic;
use crate::marks::results::Status;
use crate::report::terminal::audit;
use crate::report::{Progress, StagedProgress, TextBuffer};
use crate::runner::{AuditPlan, Interrupted, Runner, Unisolated, warn_about_suites};
use crate::submissions::{SubmissionEntry, open_class};
use crate::suite::Suite;

/// Find the mistakes that would get full marks from a suite, and add cases that catch them
#[derive(Args)]
#[command(
    after_help = "Examples:\n  playmark audit my-suite\n  playmark audit my-suite --wrong known-bugs --fix\n  \
                        playmark audit cases/freefall --stage 2"
)]
pub struct Audit {
    /// The suite's folder
    suite: PathBuf,
    /// Add shrunk cases that catch the mistakes which are missed
    #[arg(long)]
    fix: bool,
    /// The group for those cases [default: the one with the most points, or in a game that of each mistake's topic]
    #[arg(long, value_name = "GROUP", requires = "fix")]
    into: Option<String>,
    /// Your own wrong programs, laid out as a class. Each should lose marks
    #[arg(long, value_name = "DIR")]
    wrong: Option<PathBuf>,
    /// List everything: the mistakes that are caught, those that nothing shows, and a game's cases that add nothing
    #[arg(long)]
    all: bool,
    /// The same seed tries the same inputs
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    /// How many inputs to make up in search of each mistake [default: by the game or the reference's language]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    scripts: Option<u32>,
    #[command(flatten)]
    topics: TopicArgs,
    #[command(flatten)]
    selection: SelectionArgs,
    #[command(flatten)]
    run_args: RunArgs,
}

/// Staff's wrong programs, each with how it has fared so far.
type WrongPrograms = Vec<(SubmissionEntry, WrongOutcome)>;

impl Audit {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        let private: Vec<&Path> = self.wrong.as_deref().into_iter().collect();
        let mut suites = [self.selection.one_suite(&self.suite, &private)?];
        let topics = self.topics.choose(&suites[0])?;
        self.run_args.generate_cases(&mut suites, &private, Unisolated::Warn, console)?;
        warn_about_suites(&suites, true, console);
        let [suite] = &suites;
        if suite.game().is_some() && self.wrong.is_none() {
            return Ok(Exit::failed_if(self.audit_game(suite, &topics, console)));
        }

        suite.require_run()?;
        let destination =
            (self.fix && suite.game().is_none()).then(|| Destination::choose(suite, self.into.as_deref()));
        let destination = destination.transpose()?;
        if let Some(case) = suite.case_with_pattern() {
            console.warn(&format!(
                "{} lets some output vary with a pattern, so a change to that output may be listed as missed",
                case.id
            ));
        }
        let entries = self.wrong.as_deref().map(|folder| open_class(folder, &[&suite.root])).transpose()?;
        let runner = self.run_args.runners(&suites, &private, Unisolated::Warn)?.start(suite, console)?;
        let mut wrong = mark_wrong_programs(&runner, suite, entries.unwrap_or_default(), console)?;
        let has_missed = if suite.game().is_some() {
            self.fix_game_for_wrong_programs(&runner, suite, &topics, &mut wrong, console)?;
            self.audit_game(suite, &topics, console)
        } else {
            self.audit_reference(&runner, suite, destination, &mut wrong, console)?
        };
        if !wrong.is_empty() {
            console.show(TextBuffer::default().end().wrong_programs(&suite.name, &wrong, self.all));
        }
        Ok(Exit::failed_if(has_missed || wrong.iter().any(|(_, outcome)| outcome.is_missed())))
    }

    /// Returns whether any known mistake is still missed.
    fn audit_game(&self, suite: &Suite, topics: &[Topic], console: &mut Console) -> bool {
        let mut mistakes = suite.mistakes();
        mistakes.retain(|mistake| topics.iter().any(|topic| topic.name == mistake.topic));
        let found = audit(suite, &mistakes);
        console.show(&audit::render(&suite.name, &found, self.all));

        let mut has_missed = false;
        for (mistake, _) in found.catches.iter().filter(|(_, cases)| cases.is_empty()) {
            match self.fix.then(|| add_case(suite, mistake, self.into.as_deref())) {
                Some(Ok(folder)) => console.say(&format!("added: {}", display_path(&folder))),
                Some(Err(why)) => {
                    console.warn(&format!("no case was added for {}: {why}", mistake.name));
                    has_missed = true;
                }
                None => has_missed = true,
            }
        }
        if has_missed && !self.fix {
            console.say("`--fix` adds a case for each.");
        }
        has_missed
    }

    fn fix_game_for_wrong_programs(
        &self,
        runner: &Runner,
        suite: &Suite,
        topics: &[Topic],
        wrong: &mut WrongPrograms,
        console: &mut Console,
    ) -> Result<(), Error> {
        let (true, Some(oracle), Some(generator)) = (self.fix, &suite.oracle, suite.generator()) else {
            return Ok(());
        };
        let scripts = self.scripts.map_or(oracle.hunt_budget(suite), |scripts| scripts as usize);
        let plan = HuntPlan { topics: topics.into(), seed: self.seed, scripts };
        for (entry, outcome) in wrong.iter_mut().filter(|(_, outcome)| outcome.is_missed()) {
            let mut progress = Progress::new(1, scripts);
            let hunted =
                runner.hunt(suite, generator, entry, &plan, &mut |scripts| progress.advance(scripts));
            drop(progress);
            let findings = hunted.map_err(|error| Error::of_hunt(error, suite, console))?.findings;
            match findings.first().map(|find| add_found_case(suite, &entry.id, find, self.into.as_deref())) {
                Some(Ok(folder)) => *outcome = WrongOutcome::CaughtBy(folder),
                Some(Err(why)) => console.warn(&format!("no case was added for {}: {why}", entry.id)),
                None => *outcome = WrongOutcome::NeverFailed,
            }
        }
        Ok(())
    }

    /// Returns whether any planted mistake is still missed.
    fn audit_reference(
        &self,
        runner: &Runner,
        suite: &Suite,
        destination: Option<Destination>,
        wrong: &mut WrongPrograms,
        console: &mut Console,
    ) -> Result<bool, Error> {
        let (entries, mut outcomes): (Vec<_>, Vec<_>) = wrong
            .iter_mut()
            .filter(|(_, outcome)| outcome.is_missed())
            .map(|(entry, outcome)| (&*entry, outcome))
            .unzip();
        let inputs = self.scripts.map(|scripts| scripts as usize);
        let plan = AuditPlan { seed: self.seed, inputs, wrong: &entries, makes_cases: self.fix };
        let found = runner.audit(suite, &plan, &StagedProgress::default());
        let found = found.map_err(|error| Error::of_hunt(error, suite, console))?;
        let reference = suite.reference().unwrap_or(&suite.root);
        let folder = reference.parent().filter(|_| reference.is_file()).unwrap_or(reference);
        found
            .code
            .unread
            .iter()
            .for_each(|(path, why)| console.warn(&format!("{}: {why}", display_path(&folder.join(path)))));
        if found.caught + found.findings.survivors.len() == 0 && self.wrong.is_none() {
            let cause = "no mistakes can be planted in this reference, as that needs C, C++, Python or Java that builds \
                         with a change in it; give your own wrong programs with --wrong";
            return Err(InputError::new(reference, cause).into());
        }

        let saved = destination
            .as_ref()
            .map(|place| place.save(&found.findings.new_cases))
            .transpose()?
            .unwrap_or_default();
        for &(program, survival) in &found.findings.survivors {
            let ProgramId::Wrong(index) = program else { continue };
            *outcomes[index] = match survival {
                Survival::Missed => WrongOutcome::Missed,
                Survival::CaughtBy(case) => WrongOutcome::CaughtBy(saved[case].clone()),
                Survival::Indistinguishable => WrongOutcome::NeverFailed,
            };
        }
        let has_missed = found.findings.survivors.iter().any(|&(_, survival)| survival == Survival::Missed);
        let mut buffer = TextBuffer::default();
        buffer.planted_mistakes(&found, folder, &saved, self.all);
        if let Some(destination) = destination.filter(|_| !saved.is_empty()) {
            buffer.new_cases(saved.len(), &destination, Origin::of(suite));
        }
        if !found.code.planted.is_empty() {
            buffer.planted_summary(&suite.name, &found);
        }
        if has_missed && !self.fix && found.findings.inputs > 0 {
            buffer.text("`--fix` adds cases that catch them.");
        }
        console.show(&buffer);
        Ok(has_missed)
    }
}

fn mark_wrong_programs(
    runner: &Runner,
    suite: &Suite,
    entries: Vec<SubmissionEntry>,
    console: &mut Console,
) -> Result<WrongPrograms, Error> {
    let marked =
        if entries.is_empty() { Vec::new() } else { mark_with_progress(runner, suite, &entries, console) };
    let outcome = |entry: SubmissionEntry| {
        let result = marked.iter().find(|result| result.id == entry.id).ok_or(Interrupted)?;
        if result.status == Status::Error {
            let reason = result.reason.as_deref().unwrap_or_default();
            return Err(Error::machine(format!(
                "the machine or the harness failed on {}: {reason}",
                entry.id
            )));
        }
        Ok((entry, WrongOutcome::of(result)))
    };
    entries.into_iter().map(outcome).collect()
}
