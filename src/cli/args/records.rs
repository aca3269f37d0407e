//! The flags that lead from scores to a gradebook, which `grade` and `report` share.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use crate::base::input_error::display_path;
use crate::base::text::{abbreviate_list, pluralize, quoted};
use crate::cli::console::Console;
use crate::cli::exit::{Error, Exit};
use crate::cli::out_folder::OutFolder;
use crate::marks::results::{HandIn, Person, Results, RosterReport, SuiteInfo};
use crate::marks::{Moment, Zone};
use crate::records::gradebook::Filled;
use crate::records::{self, InputKind, REPAIRS, Records, Repairs, SavedInputs};

#[derive(Args)]
#[command(next_help_heading = "From scores to marks (each is remembered in the --out folder)")]
pub struct RecordArgs {
    /// Marks given by a person: a CSV with `student`, and a column for each `manual` line of the suite
    #[arg(long, value_name = "FILE")]
    manual: Vec<PathBuf>,
    /// When the work was due, such as '2025-07-13 18:00' [default: the suite's `late.deadline`]
    #[arg(long, value_name = "TIME")]
    pub deadline: Option<Moment>,
    /// The course's time zone, such as Europe/Paris [default: the suite's `late.zone`]
    #[arg(long, value_name = "ZONE", allow_hyphen_values = true)]
    pub zone: Option<Zone>,
    /// Times of hand-in: a CSV with `student` and `time`, or Moodle's grading worksheet
    #[arg(long, value_name = "FILE")]
    handed_in: Vec<PathBuf>,
    /// A CSV with `student` and `extension`, which is a new deadline or a length such as `2 days`
    #[arg(long, value_name = "FILE")]
    extensions: Vec<PathBuf>,
    /// Appeals and decisions: a CSV with `student`, `target`, `action`, `value` and `reason`
    #[arg(long, value_name = "FILE")]
    adjust: Vec<PathBuf>,
    /// The course's exported sheet. A copy with the marks filled in goes beside the reports
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// The gradebook's column for the marks, where that cannot be told
    #[arg(long, value_name = "NAME")]
    pub column: Option<String>,
    /// Drop something that is remembered
    #[arg(long, value_name = "WHAT", value_delimiter = ',')]
    forget: Vec<Forget>,
    /// Add these submissions and sheets to those in the --out folder, as for a late batch or one more marker
    #[arg(long)]
    pub add: bool,
    /// Go ahead even if students or sheets that are in the --out folder would be dropped
    #[arg(long, conflicts_with = "add")]
    pub replace: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Forget {
    Manual,
    Deadline,
    HandedIn,
    Extensions,
    Adjust,
    Gradebook,
    Repairs,
    All,
}

impl From<InputKind> for Forget {
    fn from(kind: InputKind) -> Self {
        match kind {
            InputKind::Manual => Self::Manual,
            InputKind::HandedIn => Self::HandedIn,
            InputKind::Extensions => Self::Extensions,
            InputKind::Adjust => Self::Adjust,
            InputKind::Gradebook => Self::Gradebook,
        }
    }
}

/// What a command does with repairs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RepairsUse<'a> {
    /// It runs programs, with the repairs in this folder or else the remembered ones.
    Apply(Option<&'a Path>),
    /// It runs nothing, so the results stay as repaired as they are.
    Keep,
}

/// What is about to be marked.
pub struct MarkingContext<'a> {
    pub suites: &'a [SuiteInfo],
    pub class: Vec<Person>,
    pub repairs: RepairsUse<'a>,
    pub is_shard: bool,
    /// The folders whose remembered records count: the one for the reports, and those of any stored runs.
    pub folders: Vec<&'a Path>,
    /// The flags that any stored runs were marked with.
    pub marked_with: BTreeSet<String>,
}

/// Records that have been checked, and are ready to apply.
pub struct PreparedRecords {
    memory: SavedInputs,
    records: Records,
    forgets_gradebook: bool,
    filled: Option<Filled>,
}

impl RecordArgs {
    pub fn files(&self, kind: InputKind) -> &[PathBuf] {
        match kind {
            InputKind::Manual => &self.manual,
            InputKind::HandedIn => &self.handed_in,
            InputKind::Extensions => &self.extensions,
            InputKind::Adjust => &self.adjust,
            InputKind::Gradebook => self.gradebook.as_slice(),
        }
    }

    /// Every sheet that is given.
    pub fn sheets(&self) -> impl Iterator<Item = &PathBuf> {
        InputKind::ALL.into_iter().flat_map(|kind| self.files(kind))
    }

    pub fn forgets(&self, what: Forget) -> bool {
        self.forget.contains(&what) || self.forget.contains(&Forget::All)
    }

    pub fn are_given(&self) -> bool {
        self.sheets().next().is_some()
            || self.deadline.is_some()
            || self.zone.is_some()
            || self.column.is_some()
            || !self.forget.is_empty()
    }

    /// Reads and checks every file. It writes nothing.
    pub fn prepare(
        &self,
        occasion: &MarkingContext,
        console: &mut Console,
    ) -> Result<PreparedRecords, Error> {
        let MarkingContext { suites, class, repairs, is_shard, folders, marked_with } = occasion;
        if *repairs == RepairsUse::Keep && self.forget.contains(&Forget::Repairs) {
            return Err(Error::usage(
                "to drop repairs the programs must run again; give `--forget repairs` to `grade`",
            ));
        }
        let mut memory = self.recall(suites.first().map_or("", |suite| &suite.name), folders, console)?;
        memory.repairs = self.recall_repairs(*repairs, folders, console)?;
        let has_gradebook = !memory.of(InputKind::Gradebook).is_empty();
        if self.column.is_some() && !has_gradebook {
            return Err(Error::usage("--column names a column of the gradebook, so it needs --gradebook"));
        }
        if *is_shard && has_gradebook {
            return Err(Error::usage(
                "a shard cannot fill a gradebook; give --gradebook to the `playmark report` that merges the shards",
            ));
        }
        let records = match suites {
            [suite] if suite.whole => {
                let deadline = records::deadline(
                    suite.rules.late.as_ref(),
                    memory.deadline.as_ref(),
                    memory.zone.as_ref(),
                );
                Records::read(&memory, deadline.map_err(Error::usage)?, suite, class, *is_shard)?
            }
            _ if !memory.has_decisions() => Records::default(),
            _ => {
                return Err(Error::usage(
                    "deadlines, adjustments and the like are for the whole of one suite; leave them out, and use an --out folder that remembers none",
                ));
            }
        };
        self.refuse_to_drop_sheets(&memory, &records, occasion, console)?;
        let needed = marked_with.iter().filter(|flag| *repairs != RepairsUse::Keep || *flag != REPAIRS);
        self.refuse_to_lose(&memory, &needed.cloned().collect())?;
        if let Some(cause) = records.lacks_zone(class) {
            return Err(Error::usage(cause));
        }
        warn_about_times(&records, occasion, console);
        Ok(PreparedRecords {
            memory,
            records,
            forgets_gradebook: self.forgets(Forget::Gradebook),
            filled: None,
        })
    }
}

fn warn_about_times(records: &Records, occasion: &MarkingContext, console: &mut Console) {
    let decisions = &records.decisions;
    let with = |time: Option<HandIn>| {
        let untimed = occasion.class.iter().filter(|person| !decisions.handed_in.contains_key(&person.id));
        untimed.filter(|person| person.handed_in == time).count()
    };
    match (&decisions.deadline, with(None), with(Some(HandIn::Late))) {
        (Some(_), untimed @ 1.., _) => console.warn(&format!(
            "the time of hand-in is not known for {}; give --handed-in",
            pluralize(untimed, "submission")
        )),
        (None, _, late @ 1..) => console.warn(&format!(
            "the download calls {} late, and without --deadline that costs nothing",
            pluralize(late, "submission")
        )),
        _ => {}
    }
}

impl PreparedRecords {
    pub fn repairs(&self) -> Option<&Repairs> {
        self.memory.repairs.as_ref()
    }

    /// Keeps the records in the folder. Done before a run, it lets one that is killed resume with them.
    pub fn remember(&mut self, out: &Path) -> Result<(), Error> {
        let new = gradebook_name(&self.memory);
        let real = |path: &Path| path.canonicalize().ok();
        if let Some((sheet, copy)) = self
            .memory
            .of(InputKind::Gradebook)
            .first()
            .zip(new.as_ref().and_then(|name| real(&out.join(name))))
            && real(&sheet.path) == Some(copy)
        {
            let cause = "the filled copy goes here, and would replace this; keep the export somewhere else";
            return Err(Error::usage(format!("{}: {cause}", display_path(&sheet.path))));
        }
        let earlier = SavedInputs::load(out, |_| false).unwrap_or_default();
        let is_given_up = self.forgets_gradebook || new.is_some();
        self.memory.outdated = earlier.outdated.clone();
        self.memory.outdated.extend(gradebook_name(&earlier).filter(|_| is_given_up));
        self.memory.outdated.retain(|name| Some(name) != new.as_ref());
        self.memory.save(out).map_err(|error| cannot_write(out, &error))
    }

    /// For when the times are remembered ones, which would make a late second attempt on time.
    pub fn warn_of_old_times(&self, results: &Results, earlier: &Results, console: &mut Console) {
        let times = &self.records.decisions.handed_in;
        let hashes: HashMap<_, _> =
            earlier.submissions.iter().map(|marked| (&marked.id, &marked.hash)).collect();
        let timed = results.submissions.iter().filter(|marked| times.contains_key(&marked.id));
        let changed = timed.filter(|marked| hashes.get(&marked.id).is_some_and(|old| **old != marked.hash));
        let changed: Vec<String> = changed.map(|marked| quoted(&marked.id)).collect();
        if !changed.is_empty() {
            console.warn(&format!(
                "the files of {} have changed, and their times of hand-in have not; if they handed in again, give a new --handed-in",
                abbreviate_list(&changed, 20)
            ));
        }
    }

    /// Turns scores into marks, and returns the least exit code that the outcome allows.
    pub fn apply(&mut self, results: &mut Results) -> Exit {
        results.settle(&self.records.decisions);
        results.marked_with = self.memory.flags();
        if results.submissions.iter().any(|marked| !marked.repairs.is_empty()) {
            results.marked_with.insert(REPAIRS.into());
        }
        let gradebook =
            self.records.gradebook.as_ref().filter(|_| results.complete).zip(results.suites.first());
        self.filled = gradebook.map(|(gradebook, suite)| gradebook.fill(results, suite));
        let mut roll = self.filled.as_ref().map(|filled| filled.roll.clone());
        if !self.records.remarks.is_empty() {
            roll.get_or_insert_with(RosterReport::default)
                .remarks
                .extend(self.records.remarks.iter().cloned());
        }
        let has_strays = roll.as_ref().is_some_and(|roll| !roll.without_student.is_empty());
        results.roll = roll;
        let all_marked = results.submissions.iter().all(|marked| marked.mark.is_some());
        if all_marked && !has_strays { Exit::Success } else { Exit::Failed }
    }

    /// Writes the reports and any gradebook, and returns the words that say where they are.
    pub fn save(&mut self, results: &Results, out: &OutFolder) -> Result<Vec<String>, Error> {
        let (mut words, mut files) = (Vec::new(), Vec::new());
        match (&self.records.gradebook, &self.filled, gradebook_name(&self.memory)) {
            (Some(gradebook), Some(filled), Some(name)) => {
                let (marks, column) = (pluralize(filled.entered, "mark"), quoted(gradebook.column()));
                let (out_of, path) = (&filled.out_of, display_path(&out.path.join(&name)));
                words.push(format!(
                    "The gradebook, with {marks} in the column {column}, out of {out_of}, is {path}"
                ));
                if let Some((kept, old)) = out.copy_to_keep(&name, &filled.bytes) {
                    words.push(format!(
                        "The one that it replaces is kept as {}",
                        display_path(&out.path.join(&kept))
                    ));
                    files.push((kept, old));
                }
                files.push((name.into(), filled.bytes.clone()));
            }
            (Some(_), None, _) => words.push("The run is incomplete, so no gradebook was written.".into()),
            _ => {}
        }
        words.push(out.save_keeping_previous(results, files)?);
        if results.complete && !self.memory.outdated.is_empty() {
            let is_a_gradebook = |name: &String| name.starts_with("gradebook.") && !name.contains('/');
            for name in std::mem::take(&mut self.memory.outdated).into_iter().filter(is_a_gradebook) {
                let _ = std::fs::remove_file(out.path.join(name));
            }
            self.memory.save(&out.path).map_err(|error| cannot_write(&out.path, &error))?;
        }
        Ok(words)
    }
}

/// What the filled copy is called.
fn gradebook_name(memory: &SavedInputs) -> Option<String> {
    memory.of(InputKind::Gradebook).first().map(|sheet| format!("gradebook.{}", sheet.extension()))
}

fn cannot_write(path: &Path, error: &std::io::Error) -> Error {
    Error::machine(format!("{}: cannot write there: {error}", display_path(path)))
}
