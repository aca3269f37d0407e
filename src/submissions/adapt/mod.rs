//! Putting what a student handed in where the suite looks for it, and saying what was done.
//!
//! A step acts only where only one meaning is possible. Where there are two, it asks for a person.

mod build_products;
mod encodings;
mod expected_files;
mod java;
mod naming;
mod numbered_copies;
mod portability;
mod referenced_names;
mod root;
mod spare_sources;
mod spelling;
mod unpacking;
mod windows_only;

use std::path::{Path, PathBuf};

use super::Unmarkable;
use super::collector::FileCollector;
use super::names::{
    clip_path, is_code, is_document, is_dotted, is_in_node_modules, is_makefile, list_paths, parent,
};
use super::web_page::is_page;
use crate::suite::Suite;
pub use build_products::is_build_product;
use expected_files::ExpectedFiles;

/// A submission's files in memory, while they are arranged and adapted.
pub struct WorkingCopy<'a> {
    pub collector: FileCollector,
    pub notes: Vec<String>,
    /// Each file that was taken as another, with its new path.
    pub renamed: Vec<(PathBuf, PathBuf)>,
    /// Reasons why it may have worked on the student's computer, and still fail here.
    pub portability_issues: Vec<String>,
    expected: ExpectedFiles<'a>,
    suite: &'a Suite,
}

impl<'a> WorkingCopy<'a> {
    pub fn new(collector: FileCollector, notes: Vec<String>, suite: &'a Suite) -> Self {
        Self {
            collector,
            notes,
            renamed: Vec::new(),
            portability_issues: Vec::new(),
            expected: ExpectedFiles::by(suite),
            suite,
        }
    }

    /// `uploads` are the files that the platform may have numbered, the earliest first.
    pub fn arrange(&mut self, uploads: &[PathBuf]) -> Result<(), Unmarkable> {
        self.take_latest_uploads(uploads);
        self.open_archives()?;
        self.drop_virtual_environments();
        self.refuse_links()?;
        self.drop_build_products();
        self.drop_java_module_file();
        self.refuse_duplicates()?;
        self.move_to_root()?;
        self.give_expected_names()?;
        self.unnumber_referenced_files()?;
        self.drop_old_outputs();
        self.note_unopened_archives()?;
        self.refer_near_misses()
    }

    /// Changes the content of files, so that what worked on the student's own computer works here.
    pub fn adapt(&mut self) {
        self.resave_text();
        // A page's file names are put right as it asks for them.
        if self.suite.plays_pages() {
            return;
        }
        self.rename_options();
        self.drop_spare_sources();
        self.drop_folders_in_the_way();
        self.adapt_java();
        self.respell_file_names();
        self.adapt_module_names();
        self.find_portability_issues();
    }

    /// Leaves everything where it is. Says whether the suite will find the work there.
    pub fn clean_in_place(&mut self) -> bool {
        self.drop_virtual_environments();
        self.drop_build_products();
        self.drop_old_outputs();
        self.is_in_place()
    }

    /// Whether the top folder holds all that the suite requires, or else something that it uses.
    pub fn is_in_place(&self) -> bool {
        match self.expected.required {
            [] if self.suite.plays_pages() => self.paths().any(|path| is_page(path)),
            [] => self.paths().any(|path| self.expected.uses(path)),
            _ => self.missing().next().is_none(),
        }
    }

    /// Whether the suite names something that a submission should hold, and it is not there.
    pub fn lacks_the_work(&self) -> bool {
        (!self.expected.anchors().is_empty() || self.suite.plays_pages()) && !self.is_in_place()
    }

    pub fn missing(&self) -> impl Iterator<Item = &'a PathBuf> {
        self.expected.required.iter().filter(|path| !self.has(path))
    }

    /// Adds or replaces a file, and removes whatever is in its way.
    pub fn put(&mut self, path: &Path, bytes: &[u8], executable: bool) {
        let is_in_the_way = |other: &Path| path.starts_with(other) || other.starts_with(path);
        self.collector.remove_files("another file takes its place", is_in_the_way);
        self.collector.log(path, "was added");
        let files = &mut self.collector.files;
        files.folders.retain(|folder| !folder.starts_with(path));
        files.folders.extend(parent(path).ancestors().filter(|path| *path != Path::new("")).map(Into::into));
        files.add(path, bytes, executable);
    }

    /// Of the student's own files.
    fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.collector.files.by_path.keys().filter(|path| !is_in_node_modules(path))
    }

    fn bytes(&self, path: &Path) -> &[u8] {
        self.collector.files.get(path).map_or(&[], |data| &data.bytes)
    }

    fn rewrite(&mut self, path: &Path, bytes: Vec<u8>, change: &str) {
        self.collector.log(path, change);
        if let Some(data) = self.collector.files.by_path.get_mut(path) {
            data.bytes = bytes;
        }
    }

    fn has(&self, path: &Path) -> bool {
        self.collector.files.get(path).is_some()
    }

    /// The files that could be a program or part of one.
    fn program_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.paths().filter(|path| !self.is_only_a_document(path) && !is_dotted(path) && !is_makefile(path))
    }

    fn is_only_a_document(&self, path: &Path) -> bool {
        is_document(path) && !(is_page(path) && self.suite.plays_pages())
    }

    /// What the student's last run wrote would pass a program that writes nothing, and fail one that appends.
    fn drop_old_outputs(&mut self) {
        let is_work = |path: &Path| is_code(path) || self.expected.required.iter().any(|file| file == path);
        let outputs = self.expected.outputs.iter().filter(|path| !is_work(path));
        self.leave_out(outputs.map(PathBuf::from).collect(), "the program must write them itself");
    }

    /// `reason` completes "left out, as".
    fn leave_out(&mut self, mut paths: Vec<PathBuf>, reason: &str) {
        paths.retain(|path| self.collector.remove_file(path, reason));
        if !paths.is_empty() {
            self.notes.push(format!("left out, as {reason}: {}", list_paths(paths)));
        }
    }

    fn rename(&mut self, from: &Path, to: &Path) {
        if self.move_file(from, to) {
            self.renamed.push((from.into(), to.into()));
            self.notes.push(format!("{} was taken as {}", clip_path(from), clip_path(to)));
        }
    }

    /// Returns whether it could be moved.
    fn move_file(&mut self, from: &Path, to: &Path) -> bool {
        let files = &mut self.collector.files;
        let is_blocked =
            files.folders.contains(to) || to.ancestors().skip(1).any(|path| files.get(path).is_some());
        if from == to || is_blocked {
            return false;
        }
        let Some(data) = files.by_path.remove(from) else { return false };
        files.folders.extend(parent(to).ancestors().filter(|path| *path != Path::new("")).map(Into::into));
        files.by_path.insert(to.into(), data);
        self.collector.log(from, &format!("was moved to {}", to.display()));
        true
    }

    /// The first of some files that may each be `wanted`, provided that they are all the same.
    fn one_if_identical(
        &self,
        candidates: &[&PathBuf],
        wanted: &Path,
    ) -> Result<Option<PathBuf>, Unmarkable> {
        if candidates.windows(2).any(|pair| self.bytes(pair[0]) != self.bytes(pair[1])) {
            let why =
                format!("several files may be {} ({}); keep one", clip_path(wanted), list_paths(candidates));
            return Err(Unmarkable::Unclear(why));
        }
        Ok(candidates.first().map(|path| path.to_path_buf()))
    }
}
