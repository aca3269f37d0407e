//! A class whose programs are about to be run: open its folder, then apply the records to its results and save.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::error::RunError;
use super::options::RecordOptions;
use super::out_folder::OutFolder;
use super::prepared::{MarkingContext, PreparedRecords};
use super::shard::ShardNumber;
use super::timings::suite_reported_in;
use super::write::{Reports, note_start};
use crate::base::input_error::{InputError, display_path};
use crate::base::notices::Notices;
use crate::base::text::{quoted, quoted_list};
use crate::marks::results::{Person, Results, Shard, SubmissionResult};
use crate::records::saved::{self, InputKind};
use crate::submissions::SubmissionEntry;
use crate::suite::Suite;

pub struct ClassRun<'a> {
    /// Those who are to be marked now, each with any repair.
    pub entries: Vec<SubmissionEntry>,
    shard: Option<Shard>,
    options: &'a RecordOptions,
    out: OutFolder,
    prepared: PreparedRecords,
}

impl<'a> ClassRun<'a> {
    /// Locks the folder, refuses a run that would lose anything in it, and checks and remembers the records.
    pub fn open(
        folder: &Path,
        suite: &Suite,
        mut entries: Vec<SubmissionEntry>,
        shard: Option<ShardNumber>,
        options: &'a RecordOptions,
        notices: &mut dyn Notices,
    ) -> Result<Self, RunError> {
        let mut everyone: Vec<Person> = entries.iter().map(SubmissionEntry::person).collect();
        let shard = shard.map(|shard| shard.cut(&mut entries));
        let batch: Vec<Person> = entries.iter().map(SubmissionEntry::person).collect();
        let out = OutFolder::open(folder, notices)?;
        let out = if shard.is_some() { out.refuse_if_it_holds_a_class()? } else { out };
        if options.add
            && let Some(earlier) = out.to_add_to(&suite.hash)?
        {
            let ids: BTreeSet<&String> = batch.iter().map(|person| &person.id).collect();
            let people = earlier.submissions.iter().map(SubmissionResult::person);
            let (again, others): (Vec<_>, Vec<_>) = people.partition(|person| ids.contains(&person.id));
            if !others.is_empty() && !again.is_empty() {
                let who = quoted_list(again.iter().map(|person| &person.id), 10);
                notices.note(&format!("this batch replaces the earlier submissions of {who}"));
            }
            everyone.extend(others);
        }
        // Otherwise a sheet's row for someone who would vanish is reported as a mistake in the sheet.
        if shard.is_none() && !options.replace {
            out.refuse_another_assignment(suite)?;
            out.refuse_to_drop_students(&everyone, "give --add to add this batch to them")?;
        }
        let context = MarkingContext {
            suites: &[suite.info()],
            class: if shard.is_some() { &batch } else { &everyone },
            runs_programs: true,
            is_shard: shard.is_some(),
            folders: &[folder],
            // Reports may have been passed on without their records.
            marked_with: match &out.stored {
                Some(earlier) if !folder.join(saved::FOLDER).exists() => earlier.marked_with.clone(),
                _ => BTreeSet::new(),
            },
        };
        let mut prepared = PreparedRecords::new(options, context, notices)?;
        if !suite.whole && !options.replace {
            out.refuse_part_of_a_suite()?;
        }
        if shard.is_none() && suite.whole {
            let stored = out.stored.iter().filter(|_| !options.replace).map(|stored| (stored, folder));
            prepared.read_marking(&[folder], &Vec::from_iter(stored))?;
        }
        if let Some(repairs) = &prepared.inputs.repairs {
            for stray in repairs.give_to(&mut entries, &everyone)? {
                // A new folder that is nobody's is most likely misspelt.
                if options.repairs.is_some() && stray.path.is_dir() {
                    return Err(stray.into());
                }
                notices.warn(&stray.to_string());
            }
        }
        prepared.remember(folder)?;
        // A shard's earlier results must not be merged if this run of it is killed.
        if shard.is_some() {
            note_start(folder).map_err(RunError::cannot_write(folder))?;
        }
        Ok(Self { entries, shard, options, out, prepared })
    }

    /// Turns the scores of [`Self::entries`] into marks. With `add`, the stored class joins them.
    pub fn apply(&mut self, results: &mut Results, notices: &mut dyn Notices) {
        results.shard = self.shard.clone();
        self.warn_of_outdated_records(results, notices);
        if let (true, Some(earlier)) = (self.options.add, &self.out.stored) {
            results.add_others_from(earlier);
        }
        // Markers may have gone on working while the programs ran.
        let stored =
            self.out.stored.iter().filter(|_| !self.options.replace).map(|stored| (stored, &*self.out.path));
        if results.is_whole()
            && let Err(error) = self.prepared.read_marking(&[&self.out.path], &Vec::from_iter(stored))
        {
            notices.warn(&format!("the markers' work is used as it was when this run began: {error}"));
        }
        self.prepared.apply(results);
    }

    /// Writes the reports and any gradebook, and returns the sentences that say where they are.
    pub fn save(&mut self, results: &Results, reports: &Reports) -> Result<Vec<String>, RunError> {
        self.prepared.save(results, &self.out, reports)
    }

    /// A remembered time would make a late second attempt on time, and an old repair would replace newer work.
    fn warn_of_outdated_records(&self, results: &Results, notices: &mut dyn Notices) {
        let earlier = self.out.stored.iter().flat_map(|run| &run.submissions);
        let earlier: HashMap<_, _> = earlier.map(|result| (&result.id, result)).collect();
        let has_new_times = !self.options.files(InputKind::HandedIn).is_empty();
        let (mut old_times, mut old_repairs) = (Vec::new(), Vec::new());
        for new in &results.submissions {
            let Some(old) = earlier.get(&new.id).filter(|old| old.hash != new.hash) else { continue };
            if !has_new_times && self.prepared.records.decisions.handed_in.contains_key(&new.id) {
                old_times.push(&new.id);
            }
            if !old.repairs.is_empty() && !new.repairs.is_empty() {
                old_repairs.push(&new.id);
            }
        }
        for (ids, rest) in [
            (
                old_times,
                ", and their times of hand-in have not; if they handed in again, give a new --handed-in",
            ),
            (old_repairs, " since they were last repaired; check that the repair does not undo newer work"),
        ] {
            if !ids.is_empty() {
                notices.warn(&format!("the files of {} have changed{rest}", quoted_list(ids, 20)));
            }
        }
        for entry in self.entries.iter().filter(|entry| entry.repair.is_some()) {
            if results.submissions.iter().any(|result| result.id == entry.id && result.repairs.is_empty()) {
                notices.warn(&format!("the repair for {} changed nothing", quoted(&entry.id)));
            }
        }
    }
}

/// Where a class's reports go without `--out`. Two suites may have one name, and must not share a folder.
pub fn default_folder(suite: &Suite, is_filtered: bool) -> Result<PathBuf, RunError> {
    if is_filtered || !suite.whole {
        let cause = "marking only some of a suite needs --out, so that it cannot replace real marks";
        return Err(RunError::options(cause));
    }
    let out = Path::new("reports").join(&suite.name);
    if let Some(other) = suite_reported_in(&out).filter(|other| *other != display_path(&suite.root)) {
        let cause = format!("this holds the marks of another suite, {other}; give --out");
        return Err(InputError::new(&out, cause).into());
    }
    Ok(out)
}
