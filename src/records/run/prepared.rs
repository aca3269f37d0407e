//! People's records from being checked to being saved with the marks that they gave.

use std::collections::BTreeSet;
use std::path::Path;

use super::error::RunError;
use super::options::{Forget, RecordOptions};
use super::out_folder::OutFolder;
use super::recall::stored_repairs;
use super::write::Reports;
use crate::base::input_error::{InputError, display_path};
use crate::base::notices::Notices;
use crate::base::text::{pluralize, quoted};
use crate::marks::results::{Decisions, HandIn, Person, Results, SuiteInfo};
use crate::records::gradebook::Filled;
use crate::records::marking::History;
use crate::records::repairs::REPAIRS;
use crate::records::saved::{InputKind, SavedInputs};
use crate::records::sheets::Records;
use crate::records::times::deadline;

/// The run that the records are checked against.
pub struct MarkingContext<'a> {
    pub suites: &'a [SuiteInfo],
    pub class: &'a [Person],
    /// If not, the results keep the repairs that they have.
    pub runs_programs: bool,
    pub is_shard: bool,
    /// The folders whose remembered records count: the one for the reports, and then those of any stored runs.
    pub folders: &'a [&'a Path],
    /// The flags that any stored runs were marked with.
    pub marked_with: BTreeSet<String>,
}

/// Records that have been checked, and are ready to apply.
pub struct PreparedRecords {
    pub inputs: SavedInputs,
    pub records: Records,
    /// The markers' work. It is empty until [`Self::read_marking`].
    history: History,
    forgets_gradebook: bool,
    filled: Option<Filled>,
}

impl PreparedRecords {
    /// Reads and checks every file. It writes nothing.
    pub fn new(
        options: &RecordOptions,
        context: MarkingContext,
        notices: &mut dyn Notices,
    ) -> Result<Self, RunError> {
        let MarkingContext { suites, class, runs_programs, is_shard, folders, mut marked_with } = context;
        let refuse = |cause: &str| Err(RunError::options(cause));
        if !runs_programs && options.forget.contains(&Forget::Repairs) {
            return refuse("to drop repairs the programs must run again; give `--forget repairs` to `grade`");
        }
        let mut inputs = options.recall(suites.first().map_or("", |suite| &suite.name), folders, notices)?;
        if runs_programs {
            inputs.repairs = options.recall_repairs(folders, notices)?;
        } else {
            inputs.repairs = stored_repairs(folders)?;
            marked_with.remove(REPAIRS);
        }
        let has_gradebook = !inputs.of(InputKind::Gradebook).is_empty();
        if options.column.is_some() && !has_gradebook {
            return refuse("--column names a column of the gradebook, so it needs --gradebook");
        }
        if is_shard && has_gradebook {
            return refuse(
                "a shard cannot fill a gradebook; give --gradebook to the `playmark report` that merges the shards",
            );
        }
        let records = match suites {
            [suite] if suite.whole => {
                let due =
                    deadline(suite.rules.late.as_ref(), inputs.deadline.as_ref(), inputs.zone.as_ref())?;
                Records::read(&inputs, due, suite, class, is_shard)?
            }
            _ if inputs.has_decisions() => return refuse(NEEDS_WHOLE_SUITE),
            _ => Records::default(),
        };
        if let (Some(suite), Some(folder)) = (suites.first(), folders.first()) {
            let old = SavedInputs::load_or_default(folder);
            let losers = |kind| records.lacking_from(&old, kind, suite, class);
            options.refuse_to_drop_sheets(&old, &inputs, losers, notices)?;
        }
        options.refuse_to_lose(&inputs, &marked_with)?;
        records.require_zone(class)?;
        warn_about_times(&records.decisions, class, notices);
        Ok(Self {
            inputs,
            records,
            history: History::default(),
            forgets_gradebook: options.forgets(Forget::Gradebook),
            filled: None,
        })
    }

    /// Reads the markers' files in `folders`. `stored` are results that they must not fall behind, each with its folder.
    pub fn read_marking(&mut self, folders: &[&Path], stored: &[(&Results, &Path)]) -> Result<(), RunError> {
        let history = History::read(folders)?;
        for (results, folder) in stored {
            history.refuse_to_lose(&results.marking, folder).map_err(RunError::WouldDropMarks)?;
        }
        self.history = history;
        Ok(())
    }

    /// Keeps the records in the folder. Done before a run, it lets one that is killed resume with them.
    pub fn remember(&mut self, out: &Path) -> Result<(), RunError> {
        let new = gradebook_name(&self.inputs);
        if let Some(sheet) = self.inputs.of(InputKind::Gradebook).first()
            && let Some(copy) = new.as_ref().and_then(|name| out.join(name).canonicalize().ok())
            && sheet.path.canonicalize().is_ok_and(|export| export == copy)
        {
            let cause = "the filled gradebook would overwrite this file; keep the export somewhere else";
            return Err(InputError::new(&sheet.path, cause).into());
        }
        let earlier = SavedInputs::load_or_default(out);
        self.inputs.outdated = earlier.outdated.clone();
        if self.forgets_gradebook || new.is_some() {
            self.inputs.outdated.extend(gradebook_name(&earlier));
        }
        self.inputs.outdated.retain(|name| Some(name) != new.as_ref());
        self.history.copy_to(out).map_err(RunError::cannot_write(out))?;
        self.inputs.save(out).map_err(RunError::cannot_write(out))
    }

    /// Turns scores into marks, and fills any gradebook in memory.
    pub fn apply(&mut self, results: &mut Results) {
        let set_aside = self.records.decisions.choose_submissions(results);
        self.records.remarks.extend(set_aside);
        self.records.remarks.extend(self.history.finalize(results, &self.records.decisions));
        results.marked_with = self.inputs.flags();
        if results.submissions.iter().any(|result| !result.repairs.is_empty()) {
            results.marked_with.insert(REPAIRS.into());
        }
        self.filled = match (&self.records.gradebook, results.suites.first()) {
            (Some(gradebook), Some(suite)) if results.complete => Some(gradebook.fill(results, suite)),
            _ => None,
        };
        results.roster = self.filled.as_ref().map(|filled| filled.roster.clone());
        if !self.records.remarks.is_empty() {
            results.roster.get_or_insert_default().remarks.extend_from_slice(&self.records.remarks);
        }
    }

    /// Writes the reports and any gradebook, and returns the sentences that say where they are.
    pub fn save(
        &mut self,
        results: &Results,
        out: &OutFolder,
        reports: &Reports,
    ) -> Result<Vec<String>, RunError> {
        let (mut words, mut files) = (Vec::new(), Vec::new());
        match (&self.records.gradebook, &self.filled, gradebook_name(&self.inputs)) {
            (Some(gradebook), Some(Filled { bytes, entered, out_of, feedback, .. }), Some(name)) => {
                let bytes = bytes.as_ref().map_err(InputError::clone)?;
                let (marks, mut column) = (pluralize(*entered, "mark"), quoted(gradebook.column()));
                column.extend(
                    gradebook.table.sheet_name().map(|sheet| format!(" of the sheet {}", quoted(sheet))),
                );
                let feedback = feedback
                    .as_ref()
                    .map(|column| format!(" and feedback in {},", quoted(column)))
                    .unwrap_or_default();
                let path = display_path(&out.path.join(&name));
                words.push(format!(
                    "The gradebook, with {marks} in the column {column}, out of {out_of},{feedback} is {path}"
                ));
                if let Some((kept, old)) = out.copy_to_keep(&name, bytes) {
                    let path = display_path(&out.path.join(&kept));
                    words.push(format!("The one that it replaces is kept as {path}"));
                    files.push((kept, old));
                }
                files.push((name.into(), bytes.clone()));
            }
            (Some(_), None, _) => words.push("The run is incomplete, so no gradebook was written.".into()),
            _ => {}
        }
        words.push(out.save_keeping_previous(results, reports, files)?);
        if results.complete && !self.inputs.outdated.is_empty() {
            let is_a_gradebook = |name: &String| name.starts_with("gradebook.") && !name.contains('/');
            for name in std::mem::take(&mut self.inputs.outdated).into_iter().filter(is_a_gradebook) {
                let _ = std::fs::remove_file(out.path.join(name));
            }
            self.inputs.save(&out.path).map_err(RunError::cannot_write(&out.path))?;
        }
        Ok(words)
    }
}

const NEEDS_WHOLE_SUITE: &str = "deadlines and sheets apply only when all of one suite is marked; leave out \
                                 those flags, and use an --out folder that remembers none";

fn warn_about_times(decisions: &Decisions, class: &[Person], notices: &mut dyn Notices) {
    let has_deadline = decisions.deadline.is_some();
    let doubtful = if has_deadline { None } else { Some(HandIn::Late) };
    let is_timed = |id: &String| decisions.handed_in.contains_key(id);
    let teams = decisions.teams.iter().filter(|team| team.submissions.iter().any(is_timed));
    let of_timed_teams: BTreeSet<&String> = teams.flat_map(|team| &team.submissions).collect();
    let untimed = class.iter().filter(|person| !is_timed(&person.id) && !of_timed_teams.contains(&person.id));
    let count = untimed.filter(|person| person.handed_in == doubtful).count();
    let some = pluralize(count, "submission");
    if count > 0 && has_deadline {
        notices.warn(&format!("the time of hand-in is not known for {some}; give --handed-in"));
    } else if count > 0 {
        notices
            .warn(&format!("the download shows {some} as late, but no penalty applies without --deadline"));
    }
}

/// What the filled copy is called.
fn gradebook_name(inputs: &SavedInputs) -> Option<String> {
    inputs.of(InputKind::Gradebook).first().map(|sheet| format!("gradebook.{}", sheet.extension()))
}
