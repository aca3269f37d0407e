//! A run that one person is marking. It follows the folder as that changes, and never locks it.

use std::collections::VecDeque;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::assessment::Assessor;
use super::entry::{Change, Entry};
use super::files::{self, MarkerFiles, Stamp, stamp};
use super::history::History;
use super::name::MarkerName;
use super::rubric::{Rubric, is_manual};
use super::work::version;
use crate::base::file_set::Digest;
use crate::base::input_error::{InputError, InvalidValue};
use crate::base::notices::{Logged, Notices};
use crate::base::text::{quoted_list, unknown};
use crate::marks::results::{Results, SheetLine, SubmissionResult, SuiteInfo};
use crate::records::run::{
    RESULTS_FILE, RunError, finish_interrupted_save, read_results, remembered_records,
};
use crate::records::saved;
use crate::records::sheets::Records;
use crate::records::sources::{self, SourceText, Sources, store};

/// How many submissions' text stays in memory.
const RECENT: usize = 8;

pub struct Session {
    pub folder: PathBuf,
    pub marker: MarkerName,
    /// The `manual` lines that this person marks. Empty for all of them.
    only: Vec<String>,
    run: Run,
    /// Of the files that `run` was read from.
    stamps: [Stamp; 3],
    /// Why the run could not be read again. The one before it is still in use.
    run_problem: Option<String>,
    files: MarkerFiles,
    pub history: History,
    pub rubric: Rubric,
    /// It goes up whenever anything above changes.
    pub revision: u64,
    /// How many times the run has been read again.
    pub regrades: u64,
    /// By submission id. It outlasts a regrade, so that a comment that was being typed keeps its line.
    recent: VecDeque<(String, Option<PathBuf>, Arc<Sources>)>,
}

struct Run {
    /// As they were last saved, less their submissions.
    results: Results,
    suite: SuiteInfo,
    submissions: Vec<SubmissionResult>,
    /// What the page calls each submission, which tells nothing of whose it is.
    handles: Vec<String>,
    records: Records,
}

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    /// Sending it again would not help.
    #[error(transparent)]
    Refused(#[from] InvalidValue),
    #[error("cannot write {0}")]
    CannotWrite(#[from] io::Error),
}

/// A change that is about to be saved.
pub(super) struct Draft<'a> {
    pub about: Option<(&'a SubmissionResult, String)>,
    pub change: Change,
    pub replaces: Vec<String>,
}

impl Run {
    fn read(folder: &Path, notices: &mut dyn Notices) -> Result<Self, RunError> {
        let mut results = read_results(folder)?;
        let suite = match &results.suites[..] {
            [suite] if results.complete && results.is_whole() => suite.clone(),
            _ if results.shard.is_some() => {
                return Err(InputError::new(
                    folder,
                    "this is one shard; merge the shards with `playmark report`, and mark that",
                )
                .into());
            }
            _ => {
                let cause =
                    "only a finished run of one whole suite can be marked; run `playmark grade` first";
                return Err(InputError::new(folder, cause).into());
            }
        };
        let lost = sources::recover(&mut results, folder).map_err(RunError::cannot_write(folder))?;
        if !lost.is_empty() {
            let who = quoted_list(lost, 10);
            notices.warn(&format!(
                "the code of {who} cannot be shown: this run has not kept it, and the files have moved or changed; run `playmark grade` again"
            ));
        }
        let records = remembered_records(&mut results, folder, notices)?;
        let submissions = std::mem::take(&mut results.submissions);
        results.suites.iter_mut().for_each(|suite| suite.replays = Default::default());
        let handle = |result: &SubmissionResult| {
            Digest::default().add(&suite.name).add(&result.id).hex()[..16].to_owned()
        };
        let handles = submissions.iter().map(handle).collect();
        Ok(Self { results, suite, submissions, handles, records })
    }
}

fn stamps_of(folder: &Path) -> [Stamp; 3] {
    [folder.join(RESULTS_FILE), store::list_path(folder), saved::index_path(folder)].map(|path| stamp(&path))
}

impl Session {
    /// `run` is a folder of reports, or its results.json.
    pub fn open(
        run: &Path,
        marker: MarkerName,
        only: Vec<String>,
        notices: &mut dyn Notices,
    ) -> Result<Self, RunError> {
        let folder = match run.parent().filter(|_| run.ends_with(RESULTS_FILE)) {
            Some(parent) => Path::new(".").join(parent).components().collect(),
            None => run.to_owned(),
        };
        if folder.is_file() {
            return Err(InputError::new(run, "give the folder of reports that `playmark grade` wrote").into());
        }
        finish_interrupted_save(&folder, notices)?;
        let (stamps, run) = (stamps_of(&folder), Run::read(&folder, notices)?);
        let names = || run.suite.manual.iter().map(|line| &*line.name);
        if let Some(line) = only.iter().find(|line| !names().any(|name| name == *line)) {
            return Err(RunError::options(unknown("`manual` line", line, names())));
        }
        let files = MarkerFiles::read(&[&folder]);
        files.problem().iter().for_each(|problem| notices.warn(&problem.to_string()));
        let history = History::of(&files);
        // The first spelling of a name is kept, so that its marker has one file.
        let marker = history
            .entries
            .iter()
            .map(|entry| &entry.by)
            .find(|by| **by == marker)
            .cloned()
            .unwrap_or(marker);
        let rubric = Rubric::new(&run.suite, &history);
        let recent = VecDeque::new();
        Ok(Self {
            folder,
            marker,
            only,
            run,
            stamps,
            run_problem: None,
            files,
            history,
            rubric,
            revision: 0,
            regrades: 0,
            recent,
        })
    }

    /// Takes in a regrade, and whatever any marker has saved.
    pub fn refresh(&mut self) {
        let stamps = stamps_of(&self.folder);
        let is_regraded = std::mem::replace(&mut self.stamps, stamps) != stamps;
        if is_regraded {
            log::debug!("reading the run again, as its files have changed");
            self.regrades += 1;
            let run = Run::read(&self.folder, &mut Logged);
            self.run_problem = run.map(|run| self.run = run).err().map(|error| error.to_string());
        }
        if self.files.refresh(&[&self.folder]) || is_regraded {
            self.history = History::of(&self.files);
            self.rubric = Rubric::new(&self.run.suite, &self.history);
            self.revision += 1;
        }
    }

    /// What stops the marks from being published.
    pub fn problem(&self) -> Option<String> {
        let lost = || self.history.refuse_to_lose(&self.run.results.marking, &self.folder).err();
        self.run_problem.clone().or_else(|| Some(self.files.problem().cloned().or_else(lost)?.to_string()))
    }

    /// Whether the reports lack any marker's latest work.
    pub fn has_unpublished_work(&self) -> bool {
        self.history.counts() != self.run.results.marking
    }

    pub fn suite(&self) -> &SuiteInfo {
        &self.run.suite
    }

    /// Those to be marked, each with its handle. A team comes once.
    pub fn class(&self) -> impl Iterator<Item = (&str, &SubmissionResult)> {
        let all = self.run.handles.iter().map(String::as_str).zip(&self.run.submissions);
        all.filter(|(_, result)| result.is_counted())
    }

    /// With every copy that a team handed in.
    pub(super) fn submissions(&self) -> &[SubmissionResult] {
        &self.run.submissions
    }

    pub fn find(&self, handle: &str) -> Option<&SubmissionResult> {
        self.class().find(|(own, _)| *own == handle).map(|(_, result)| result)
    }

    /// Every id and name that the download or the gradebook has for those who handed this in.
    pub fn names_of<'a>(&'a self, result: &'a SubmissionResult) -> Vec<&'a str> {
        let members = result.members().iter().map(|member| (&member.id, &member.student));
        let own = [(&result.id, &result.student)].into_iter().chain(members);
        let own =
            own.flat_map(|(id, student)| [id].into_iter().chain(&student.name).chain(&student.other_ids));
        let listed = self.run.records.gradebook.iter().flat_map(|gradebook| gradebook.aliases());
        let listed = listed
            .filter(|(_, who)| who.is_some_and(|who| who.submission == result.id))
            .map(|(alias, _)| alias);
        own.map(String::as_str).chain(result.team_name()).chain(listed).collect()
    }

    pub(super) fn records(&self) -> &Records {
        &self.run.records
    }

    /// Results of this one submission, to try decisions on.
    pub(super) fn results_of(&self, result: &SubmissionResult) -> Results {
        Results { submissions: vec![result.clone()], ..self.run.results.clone() }
    }

    pub fn assessor(&self) -> Assessor<'_> {
        Assessor {
            history: &self.history,
            rubric: &self.rubric,
            suite: &self.run.suite,
            sheets: &self.run.records.decisions,
        }
    }

    /// Whether finishing a submission gives this line a value.
    pub fn marks_line(&self, line: &SheetLine) -> bool {
        is_manual(line) && !line.points.is_zero() && (self.only.is_empty() || self.only.contains(&line.name))
    }

    /// `None` if the run has not kept the text of this submission.
    pub fn sources(&mut self, handle: &str) -> Option<Arc<Sources>> {
        let result = self.find(handle)?;
        let (id, path) = (result.id.clone(), result.paths.sources.clone());
        if let Some((.., sources)) = self.recent.iter().find(|recent| (&recent.0, &recent.1) == (&id, &path))
        {
            return Some(Arc::clone(sources));
        }
        let sources = Arc::new(store::load(result)?);
        self.recent.truncate(RECENT);
        self.recent.push_front((id, path, Arc::clone(&sources)));
        Some(sources)
    }

    /// A file of this submission that was lately shown.
    pub(super) fn shown_file(&self, id: &str, key: &str) -> Option<&SourceText> {
        let own = self.recent.iter().filter(|recent| recent.0 == id);
        own.flat_map(|(.., sources)| &sources.files).find(|file| file.key() == key)
    }

    /// The first gets the id `id`.
    pub(super) fn entries(&self, id: &str, drafts: Vec<Draft>) -> Vec<Entry> {
        let at = jiff::Timestamp::now().strftime("%Y-%m-%dT%H:%M:%SZ").to_string();
        let entry = |(Draft { about, change, replaces }, index): (Draft, u64)| Entry {
            id: if index == 0 { id.into() } else { format!("{id}.{index}") },
            seq: self.history.next_seq().saturating_add(index),
            at: at.clone(),
            by: self.marker.clone(),
            student: about.as_ref().map(|(result, _)| result.id.clone()),
            files: about.map(|(_, files)| files),
            change,
            replaces,
        };
        drafts.into_iter().zip(0..).map(entry).collect()
    }

    /// Returns once they are safely on disk.
    pub(super) fn save(&mut self, entries: &[Entry]) -> Result<(), SaveError> {
        let written = files::append(&self.folder, &self.marker, &Vec::from_iter(entries));
        self.refresh();
        Ok(written?)
    }
}

impl<'a> Draft<'a> {
    pub fn shared(change: Change, replaces: Vec<String>) -> Self {
        Self { about: None, change, replaces }
    }

    /// `files` is the version that the marker was shown, if the page says.
    pub fn about(
        result: &'a SubmissionResult,
        files: Option<&str>,
        change: Change,
        replaces: Vec<String>,
    ) -> Self {
        Self { about: Some((result, files.unwrap_or(version(result)).into())), change, replaces }
    }
}
