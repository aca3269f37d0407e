//! Reading one submission into the files that will be built.

use std::path::PathBuf;

use super::adapt::WorkingCopy;
use super::collector::FileCollector;
use super::entry::{EntryContent, Upload};
use super::gather::StaffFolders;
use super::leftovers::Leftovers;
use super::names::{composed, list_paths};
use super::web_page::packages_of_pages;
use super::{SubmissionEntry, Unmarkable};
use crate::base::file_set::{Digest, FileSet};
use crate::marks::results::RepairedFile;
use crate::suite::Suite;

#[derive(Clone)]
pub struct Submission {
    pub files: FileSet,
    /// Required files that it does not have.
    pub missing: Vec<PathBuf>,
    /// What it came with, for a student who is told that a file is missing.
    pub listing: String,
    /// Anything that was done to it which a marker should know.
    pub notes: Vec<String>,
    /// Why it may work on the student's own computer though it fails here. If it earns nothing, a person decides.
    pub portability_issues: Vec<String>,
    /// Of the files once they are in place, so it does not depend on how they were packed, or on any repair
    /// or adaptation.
    pub hash: String,
    pub repairs: Vec<RepairedFile>,
}

impl SubmissionEntry {
    /// `excluded` are folders that are no part of a submission even if they lie inside it.
    pub fn read(&self, suite: &Suite, excluded: &[PathBuf]) -> Result<Submission, Unmarkable> {
        let reader = Reader { id: &self.id, suite, excluded };
        let (mut copy, obstacle) = match reader.read(&self.content) {
            Ok(copy) => (copy, None),
            Err(why) if self.repair.is_none() => return Err(why),
            Err(why) => (reader.read_top_folder(&self.content), Some(why)),
        };
        let mut digest = Digest::default();
        copy.collector.files.digest_into(&mut digest);
        let repairs = self.repair.as_ref().map_or(Vec::new(), |repair| repair.lay_over(&mut copy));
        match obstacle {
            Some(why) if copy.lacks_the_work() => Err(why),
            _ => Ok(Submission::adapted(digest.finish(), repairs, copy)),
        }
    }

    /// What can be gathered of one that [`Self::read`] could not arrange, for a person to look at.
    pub fn as_handed_in(&self, suite: &Suite, excluded: &[PathBuf]) -> FileSet {
        let reader = Reader { id: &self.id, suite, excluded };
        let (EntryContent::Upload(upload) | EntryContent::UserPath(upload)) = &self.content else {
            return FileSet::default();
        };
        reader.gather(upload, reader.leftovers()).map(|copy| copy.collector.files).unwrap_or_default()
    }
}

struct Reader<'a> {
    id: &'a str,
    suite: &'a Suite,
    excluded: &'a [PathBuf],
}

impl<'a> Reader<'a> {
    fn read(&self, content: &EntryContent) -> Result<WorkingCopy<'a>, Unmarkable> {
        match content {
            EntryContent::Unmarkable(why) => Err(why.clone()),
            EntryContent::Upload(upload) => self.read_upload(upload),
            EntryContent::UserPath(upload) => {
                self.read_upload(upload).or_else(|why| self.read_unarranged(upload, why))
            }
        }
    }

    /// For a submission that could not be arranged. A repair then says what the work is.
    fn read_top_folder(&self, content: &EntryContent) -> WorkingCopy<'a> {
        let gathered = match content {
            EntryContent::Upload(upload) | EntryContent::UserPath(upload) => {
                self.gather(upload, self.leftovers()).ok()
            }
            EntryContent::Unmarkable(_) => None,
        };
        let empty =
            || WorkingCopy::new(FileCollector::new(self.id, Leftovers::default()), Vec::new(), self.suite);
        let mut copy = gathered.unwrap_or_else(empty);
        copy.collector.remove_files("it is not in the top folder", |path| path.iter().count() != 1);
        copy.clean_in_place();
        copy
    }

    fn read_upload(&self, upload: &Upload) -> Result<WorkingCopy<'a>, Unmarkable> {
        // A JavaScript program may need its packages, so they are kept if they fit.
        let is_node = |tool: &String| ["node", "npm", "npx"].iter().any(|own| tool.ends_with(own));
        let uses_node = self.suite.tools().iter().any(is_node);
        let copy = match self.arrange(upload, Leftovers::new(self.suite, uses_node)) {
            Err(Unmarkable::Refused(_)) if uses_node => self.arrange(upload, self.leftovers()),
            arranged => arranged,
        }?;
        if !self.suite.plays_pages() {
            return Ok(copy);
        }
        // Only now is it known which of its packages a web page loads.
        let packages = packages_of_pages(&copy.collector.files, &copy.collector.leftovers.packages);
        if packages.is_empty() {
            return Ok(copy);
        }
        self.arrange(upload, self.leftovers().keeping_packages(packages))
    }

    fn leftovers(&self) -> Leftovers {
        Leftovers::new(self.suite, false)
    }

    fn arrange(&self, upload: &Upload, leftovers: Leftovers) -> Result<WorkingCopy<'a>, Unmarkable> {
        let mut copy = self.gather(upload, leftovers)?;
        let numbered = if upload.numbers_uploads { &upload.parts[..] } else { &[] };
        copy.arrange(&numbered.iter().map(|(place, _)| composed(place)).collect::<Vec<_>>())?;
        if upload.has_earlier_attempts && copy.lacks_the_work() {
            let files = listing(&copy.collector.files);
            let why = format!("the latest attempt holds only {files}; the work may be in an earlier one");
            return Err(Unmarkable::Unclear(why));
        }
        Ok(copy)
    }

    /// Someone's working folder has old copies and archives in it, which must not stop them checking it.
    fn read_unarranged(&self, upload: &Upload, why: Unmarkable) -> Result<WorkingCopy<'a>, Unmarkable> {
        let mut copy = self.gather(upload, self.leftovers())?;
        if !copy.clean_in_place() {
            return Err(why);
        }
        copy.notes.push(format!("when a class is marked, this would need review, because {why}"));
        Ok(copy)
    }

    fn gather(&self, upload: &Upload, leftovers: Leftovers) -> Result<WorkingCopy<'a>, Unmarkable> {
        upload.notes.iter().for_each(|note| log::debug!("{}: {note}", self.id));
        let staff = StaffFolders { suite: Some(self.suite), others: self.excluded };
        let collector = upload.gather(FileCollector::new(self.id, leftovers), &staff)?;
        Ok(WorkingCopy::new(collector, upload.notes.clone(), self.suite))
    }
}

impl Submission {
    /// Adapting comes last, so that a tutor's mended file gets the same help as the student's own.
    fn adapted(hash: String, repairs: Vec<RepairedFile>, mut copy: WorkingCopy) -> Self {
        copy.adapt();
        let missing = copy.missing().cloned().collect();
        let WorkingCopy { collector, mut notes, portability_issues, .. } = copy;
        let FileCollector { files, left_out, os_junk, leftovers, .. } = collector;
        for (reason, paths) in [
            ("tools made them", Vec::from_iter(leftovers.found)),
            ("macOS or Windows added them", Vec::from_iter(os_junk)),
            ("they are special files, or links that lead outside the submission", left_out),
        ] {
            if !paths.is_empty() {
                notes.push(format!("left out, as {reason}: {}", list_paths(paths)));
            }
        }
        Self { listing: listing(&files), hash, files, missing, notes, portability_issues, repairs }
    }
}

fn listing(files: &FileSet) -> String {
    if files.by_path.is_empty() { "nothing".into() } else { list_paths(files.by_path.keys()) }
}
