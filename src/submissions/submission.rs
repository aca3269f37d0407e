//! Reading one submission into the files that will be built.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use super::collector::FileCollector;
use super::layout::Layout;
use super::leftovers::Leftovers;
use super::names::{composed, names};
use super::{Entry, Node, Source, Upload};
use crate::base::file_set::{Digest, FileData, FileSet, Folder, ReadError};
use crate::marks::results::RepairedFile;
use crate::suite::{EXPECTED_FILE, INPUT_FILE, SECRET_FILE, SUITE_FILE, Suite};

pub struct Submission {
    pub files: FileSet,
    /// Required files that it does not have.
    pub missing: Vec<PathBuf>,
    /// What it came with, for a student who is told that a file is missing.
    pub listing: String,
    /// Anything that was done to it which a marker should know.
    pub notes: Vec<String>,
    /// Why it may work on the student's own computer though it fails here. If it earns nothing, a person decides.
    pub doubts: Vec<String>,
    /// Of the files once they are in place, so it does not depend on how they were packed, or on any repair
    /// or adaptation.
    pub hash: String,
    pub repairs: Vec<RepairedFile>,
}

/// Why a submission needs a person before it can be marked.
#[derive(Clone, Debug)]
pub enum Unmarkable {
    /// It cannot be read, or is past a limit.
    Refused(String),
    /// It may well hold the work, but not where the suite looks.
    Unclear(String),
}

impl From<ReadError> for Unmarkable {
    fn from(error: ReadError) -> Self {
        Self::Refused(error.to_string())
    }
}

impl Entry {
    /// `foreign` are folders that are no part of a submission even if they lie inside it.
    pub fn read(&self, suite: &Suite, foreign: &[PathBuf]) -> Result<Submission, Unmarkable> {
        let layout = self.arrange(suite, foreign);
        let Some(repair) = &self.repair else {
            return layout
                .map(|layout| Submission::adapted(hash_of(&layout.collector.files), Vec::new(), layout));
        };
        let (mut layout, obstacle) = match layout {
            Ok(layout) => (layout, None),
            Err(why) => (self.whatever_can_be_read(suite, foreign), Some(why)),
        };
        let hash = hash_of(&layout.collector.files);
        let repairs = repair.lay_over(&mut layout);
        match obstacle {
            Some(why) if layout.can_tell() && !layout.is_in_place() => Err(why),
            _ => Ok(Submission::adapted(hash, repairs, layout)),
        }
    }

    fn arrange<'a>(&self, suite: &'a Suite, foreign: &[PathBuf]) -> Result<Layout<'a>, Unmarkable> {
        match &self.source {
            Source::Unmarkable(why) => Err(why.clone()),
            Source::Parcel(upload) => upload.read(suite, foreign),
            Source::Named(path) => {
                let upload = Upload::of(Node::on_disk(path.clone()));
                upload.read(suite, foreign).or_else(|why| upload.read_as_it_stands(suite, foreign, why))
            }
        }
    }

    /// The top folder of a submission that could not be arranged. A repair then says what the work is.
    fn whatever_can_be_read<'a>(&self, suite: &'a Suite, foreign: &[PathBuf]) -> Layout<'a> {
        let gathered = match &self.source {
            Source::Parcel(upload) => upload.gather(suite, foreign, false).ok(),
            Source::Named(path) => Upload::of(Node::on_disk(path.clone())).gather(suite, foreign, false).ok(),
            Source::Unmarkable(_) => None,
        };
        let mut layout = gathered.unwrap_or_else(|| Layout::new(FileCollector::default(), Vec::new(), suite));
        layout.collector.files.by_path.retain(|path, _| path.iter().count() == 1);
        layout.leave_as_it_stands();
        layout
    }
}

impl Upload {
    fn read<'a>(&self, suite: &'a Suite, foreign: &[PathBuf]) -> Result<Layout<'a>, Unmarkable> {
        // A JavaScript program may need its packages, so they are kept if they fit.
        let uses_node =
            suite.tools().iter().any(|tool| ["node", "npm", "npx"].iter().any(|own| tool.ends_with(own)));
        match self.arrange(suite, foreign, uses_node) {
            Err(Unmarkable::Refused(_)) if uses_node => self.arrange(suite, foreign, false),
            arranged => arranged,
        }
    }

    fn arrange<'a>(
        &self,
        suite: &'a Suite,
        foreign: &[PathBuf],
        keeps_node_modules: bool,
    ) -> Result<Layout<'a>, Unmarkable> {
        let mut layout = self.gather(suite, foreign, keeps_node_modules)?;
        let uploads = self.parts.iter().filter(|_| self.numbers_uploads);
        layout.arrange(&uploads.map(|(place, _)| composed(place)).collect::<Vec<_>>())?;
        if self.has_earlier_attempts && layout.can_tell() && !layout.is_in_place() {
            return Err(Unmarkable::Unclear(format!(
                "the latest attempt holds only {}; the work may be in an earlier one",
                listing(&layout.collector.files)
            )));
        }
        Ok(layout)
    }

    /// Someone's working folder has old copies and archives in it, which must not stop them checking it.
    fn read_as_it_stands<'a>(
        &self,
        suite: &'a Suite,
        foreign: &[PathBuf],
        why: Unmarkable,
    ) -> Result<Layout<'a>, Unmarkable> {
        let mut layout = self.gather(suite, foreign, false)?;
        if !layout.leave_as_it_stands() {
            return Err(why);
        }
        let (Unmarkable::Refused(why) | Unmarkable::Unclear(why)) = why;
        layout.notes.push(format!("in a class this would go to a person, because {why}"));
        Ok(layout)
    }

    fn gather<'a>(
        &self,
        suite: &'a Suite,
        foreign: &[PathBuf],
        keeps_node_modules: bool,
    ) -> Result<Layout<'a>, Unmarkable> {
        let mut collector = FileCollector::without(Leftovers::new(suite, keeps_node_modules));
        for (place, node) in &self.parts {
            if !node.is_on_disk() {
                node.unzip(place, &mut collector)?;
            } else if node.is_folder {
                add_folder(&node.path, place, suite, foreign, &mut collector)?;
            } else if collector.admits(place) {
                let data = FileData::read(&node.path, collector.room())?;
                collector.add(place, place, data)?;
            }
        }
        Ok(Layout::new(collector, self.notes.clone(), suite))
    }
}

fn add_folder(
    path: &Path,
    place: &Path,
    suite: &Suite,
    foreign: &[PathBuf],
    collector: &mut FileCollector,
) -> Result<(), Unmarkable> {
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.into());
    let (root, suite_root) = (real(path), real(&suite.root));
    let shared = RefCell::new(&mut *collector);
    let skip = |relative: &Path| {
        let full = root.join(relative);
        // Where the suite and the submission share one folder, the cases are still staff's.
        let is_staff_file = || {
            [SUITE_FILE, SECRET_FILE].iter().any(|name| full == suite_root.join(name))
                || (full.join(INPUT_FILE).exists() && full.join(EXPECTED_FILE).exists())
        };
        !shared.borrow_mut().admits(relative)
            || full == suite_root
            || foreign.contains(&full)
            || (root == suite_root && is_staff_file())
    };
    let Folder { files, left_out } = Folder::read(&root, &skip)?;
    collector.leftovers.list_packages_below(&root);
    collector.left_out.extend(left_out.iter().map(|path| place.join(path)));
    files.folders.iter().try_for_each(|folder| collector.add_folder(&place.join(folder)))?;
    files
        .by_path
        .into_iter()
        .try_for_each(|(path, data)| collector.add(&place.join(&path), &place.join(&path), data))
}

impl Submission {
    /// Adapting comes last, so that a tutor's mended file gets the same help as the student's own.
    fn adapted(hash: String, repairs: Vec<RepairedFile>, mut layout: Layout) -> Self {
        layout.adapt();
        let missing = layout.missing().cloned().collect();
        let Layout {
            collector: FileCollector { files, left_out, litter, leftovers, .. },
            mut notes,
            doubts,
            ..
        } = layout;
        if !leftovers.found.is_empty() {
            notes.push(format!("left out, as tools made them: {}", names(leftovers.found)));
        }
        if !litter.is_empty() {
            notes.push(format!("left out, as macOS or Windows added them: {}", names(litter)));
        }
        if !left_out.is_empty() {
            notes.push(format!(
                "left out, as links that lead outside it or special files: {}",
                names(left_out)
            ));
        }
        Self { listing: listing(&files), hash, files, missing, notes, doubts, repairs }
    }
}

fn hash_of(files: &FileSet) -> String {
    let mut digest = Digest::default();
    files.digest_into(&mut digest);
    digest.finish()
}

fn listing(files: &FileSet) -> String {
    if files.by_path.is_empty() { "nothing".into() } else { names(files.by_path.keys()) }
}
