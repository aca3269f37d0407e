//! `playmark grade`

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use clap::Args;

use crate::base::input_error::{InputError, display_path};
use crate::base::text::{abbreviate_list, quoted};
use crate::cli::args::cache::{self, CacheArgs};
use crate::cli::args::gate::GateArgs;
use crate::cli::args::records::{MarkingContext, RecordArgs, RepairsUse};
use crate::cli::args::run::{RunArgs, Unisolated};
use crate::cli::args::selection::SelectionArgs;
use crate::cli::args::shard::ShardArgs;
use crate::cli::console::Console;
use crate::cli::exit::{Error, Exit};
use crate::cli::out_folder::OutFolder;
use crate::cli::{github_actions, marking, repairing};
use crate::marks::results::{Person, SubmissionResult, withhold_if_none_ran};
use crate::records::{self, InputKind, SavedInputs};
use crate::report::terminal::summary;
use crate::report::{github, suite_reported_in};
use crate::submissions::{self, Entry};
use crate::suite::Suite;

/// Mark a whole class, and write the reports
#[derive(Args)]
#[command(after_help = "Example:\n  playmark grade cases/freefall examples/freefall")]
pub struct Grade {
    /// The suite's folder
    suite: PathBuf,
    /// A folder or zip with an entry for each student, or a download from Canvas, Moodle, Blackboard or Gradescope
    class: PathBuf,
    #[command(flatten)]
    selecting: SelectionArgs,
    #[command(flatten)]
    running: RunArgs,
    #[command(flatten)]
    caching: CacheArgs,
    /// Mark only the Ith of N parts of the class, counting from 1; `playmark report` merges them
    #[arg(long, value_name = "I/N", requires = "out", conflicts_with = "add")]
    shard: Option<ShardArgs>,
    #[command(flatten)]
    gating: GateArgs,
    /// Mended files: those under DIR/<student>/ are laid over that submission. It is remembered in --out
    #[arg(long, value_name = "DIR")]
    repairs: Option<PathBuf>,
    /// Where the reports go [default: reports/<suite>]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    records: RecordArgs,
}

impl Grade {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        let foreign: Vec<&Path> = [&self.class]
            .into_iter()
            .chain(&self.out)
            .chain(&self.repairs)
            .chain(self.caching.folder())
            .map(PathBuf::as_path)
            .collect();
        let suites = [self.selecting.one_suite(&self.suite, &foreign)?];
        let [suite] = &suites;
        suite.require_run()?;
        let out = match &self.out {
            Some(out) => out.clone(),
            None if suite.whole && self.selecting.filter.is_empty() => default_out(suite)?,
            None => {
                return Err(Error::usage(
                    "marking only some of a suite needs --out, so that it cannot replace real marks",
                ));
            }
        };
        let remembered = SavedInputs::load(&out, |_| false).unwrap_or_default();
        let originals = remembered.sheets.values().flatten().map(|sheet| &sheet.original);
        let old_repairs = remembered.repairs.as_ref().map(|repairs| &*repairs.original);
        let foreign = [foreign, Vec::from_iter(old_repairs)].concat();
        let sheets: Vec<&Path> = self.records.sheets().chain(originals).map(PathBuf::as_path).collect();
        let mut entries =
            submissions::class(&self.class, &[&[&*suite.root, &out], &foreign[1..], &sheets].concat())?;
        submissions::describe(&entries).iter().for_each(|words| console.say(words));
        let gate = self.gating.read(&suites, &entries.iter().map(|entry| &*entry.id).collect::<Vec<_>>())?;
        let mut everyone: Vec<Person> = entries.iter().map(Entry::person).collect();
        let shard = self.shard.map(|shard| shard.cut(&mut entries));
        let out = OutFolder::take(&out, console)?;
        let out = if shard.is_some() { out.refuse_if_it_holds_a_class()? } else { out };
        let added_to = if self.records.add { out.to_add_to(&suite.hash)? } else { None };
        let batch: BTreeSet<&str> = entries.iter().map(|entry| &*entry.id).collect();
        let is_in_batch = |marked: &&SubmissionResult| batch.contains(&*marked.id);
        let (again, others): (Vec<_>, Vec<_>) =
            added_to.iter().flat_map(|run| &run.submissions).partition(is_in_batch);
        everyone.extend(others.iter().map(|marked| marked.person()));
        if !others.is_empty() && !again.is_empty() {
            let who = abbreviate_list(&again.iter().map(|marked| quoted(&marked.id)).collect::<Vec<_>>(), 10);
            console.note(&format!("this batch replaces the earlier submissions of {who}"));
        }
        // Otherwise a sheet's row for someone who would vanish is reported as a mistake in the sheet.
        if shard.is_none() && !self.records.replace {
            out.refuse_another_assignment(&suite.name, suite.cases.iter().map(|case| &*case.id))?;
            out.refuse_to_drop_students(&everyone, "give --add to add this batch to them")?;
        }
        let occasion = MarkingContext {
            suites: &[marking::suite_info(suite)],
            class: if shard.is_some() {
                entries.iter().map(Entry::person).collect()
            } else {
                everyone.clone()
            },
            repairs: RepairsUse::Apply(self.repairs.as_deref()),
            is_shard: shard.is_some(),
            folders: vec![&out.path],
            // Reports may have been passed on without their records.
            marked_with: match &out.stored {
                Some(earlier) if !out.path.join(records::FOLDER).exists() => earlier.marked_with.clone(),
                _ => BTreeSet::new(),
            },
        };
        let mut records = self.records.prepare(&occasion, console)?;
        if !suite.whole && !self.records.replace {
            out.refuse_part_of_a_suite()?;
        }
        if let Some(repairs) = records.repairs() {
            repairing::hand_out(repairs, self.repairs.is_some(), &everyone, &mut entries, console)?;
        }
        records.remember(&out.path)?;
        if shard.is_some() {
            out.note_start()?;
        }
        marking::warn_about(&suites, true, console);

        let places = [&foreign[..], &[&out.path]].concat();
        let mut runner = self.running.runners(&suites, &places, Unisolated::Refuse)?.start(suite, console)?;
        self.caching.open(&mut runner, suite, Some(&out.path), console);
        let mut marked = marking::mark(&runner, suite, &entries);
        cache::account(&runner, entries.len() * suite.cases.len(), console);
        if shard.is_none() {
            withhold_if_none_ran(&mut marked);
            marking::warn_of_cases_that_all_fail(suite, &marked, console);
        }
        let (mut results, exit) = marking::results(&suites, marked, entries.len());
        results.shard = shard;
        if let Some(earlier) =
            out.stored.as_ref().filter(|_| self.records.files(InputKind::HandedIn).is_empty())
        {
            records.warn_of_old_times(&results, earlier, console);
        }
        repairing::warn_of_stale_repairs(&entries, &results, out.stored.as_ref(), console);
        added_to.iter().for_each(|earlier| results.add_others_from(earlier));
        let settled = records.apply(&mut results);
        let mut exit = if results.complete { settled } else { exit };
        let saved = records.save(&results, &out);

        console.show(&summary::class(&results));
        if !gate.admits_class(&results, console) {
            exit = exit.max(Exit::Failed);
        }
        github_actions::publish(console, &results, github::of_class);
        saved?.iter().for_each(|words| console.say(words));
        if results.complete && results.submissions.iter().any(|marked| !marked.failures.is_empty()) {
            console.say("Open index.html there to see why. Each student's own page is in feedback/.");
        }
        marking::conclude(exit)
    }
}

/// Two suites may have the same name, and one must not replace the other's marks.
fn default_out(suite: &Suite) -> Result<PathBuf, InputError> {
    let out = Path::new("reports").join(&suite.name);
    match suite_reported_in(&out).filter(|other| *other != display_path(&suite.root)) {
        Some(other) => {
            Err(InputError::new(&out, format!("this holds the marks of another suite, {other}; give --out")))
        }
        None => Ok(out),
    }
}
