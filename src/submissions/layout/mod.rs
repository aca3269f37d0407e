//! Putting what a student handed in where the suite looks for it, and saying what was done.
//!
//! A step acts only where one reading is plain. Where there are two, it asks for a person.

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

use std::path::{Path, PathBuf};

use super::Unmarkable;
use super::collector::FileCollector;
use super::names::{is_code, is_document, is_dotted, is_in_node_modules, is_makefile, name, names, parent};
use crate::suite::Suite;
pub use build_products::is_build_product;
use expected_files::ExpectedFiles;

pub struct Layout<'a> {
    pub collector: FileCollector,
    pub notes: Vec<String>,
    /// Each file that was taken as another, with its new path.
    pub renamed: Vec<(PathBuf, PathBuf)>,
    /// Reasons why it may have worked on the student's computer, and still fail here.
    pub doubts: Vec<String>,
    wanted: ExpectedFiles<'a>,
    suite: &'a Suite,
}

impl<'a> Layout<'a> {
    pub fn new(collector: FileCollector, notes: Vec<String>, suite: &'a Suite) -> Self {
        Self {
            collector,
            notes,
            renamed: Vec::new(),
            doubts: Vec::new(),
            wanted: ExpectedFiles::by(suite),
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
        self.refuse_rivals()?;
        self.move_to_root()?;
        self.give_wanted_names()?;
        self.unnumber_mentioned_files()?;
        self.drop_old_outputs();
        self.account_for_shut_archives()?;
        self.refer_what_may_be_the_work()
    }

    /// Changes the content of files, so that what worked on the student's own computer works here.
    pub fn adapt(&mut self) {
        self.resave_text();
        self.rename_options();
        self.drop_spare_sources();
        self.drop_folders_in_the_way();
        self.adapt_java();
        self.respell_file_names();
        self.adapt_module_names();
        self.find_doubts();
    }

    /// Leaves everything where it is. Says whether the suite will find the work there.
    pub fn leave_as_it_stands(&mut self) -> bool {
        self.drop_virtual_environments();
        self.drop_build_products();
        self.drop_old_outputs();
        self.is_in_place()
    }

    /// Whether the top folder holds all that the suite requires, or else something that it uses.
    pub fn is_in_place(&self) -> bool {
        match self.wanted.required {
            [] => self.paths().any(|path| self.wanted.uses(path)),
            _ => self.missing().next().is_none(),
        }
    }

    /// Whether the suite names anything that a submission should hold.
    pub fn can_tell(&self) -> bool {
        !self.wanted.anchors().is_empty()
    }

    pub fn missing(&self) -> impl Iterator<Item = &'a PathBuf> {
        self.wanted.required.iter().filter(|path| !self.has(path))
    }

    /// Adds or replaces a file, and removes whatever is in its way.
    pub fn put(&mut self, path: &Path, bytes: &[u8], executable: bool) {
        let files = &mut self.collector.files;
        files.by_path.retain(|other, _| !path.starts_with(other) && !other.starts_with(path));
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

    fn rewrite(&mut self, path: &Path, bytes: Vec<u8>) {
        if let Some(data) = self.collector.files.by_path.get_mut(path) {
            data.bytes = bytes;
        }
    }

    fn has(&self, path: &Path) -> bool {
        self.collector.files.get(path).is_some()
    }

    /// The files that could be a program or part of one.
    fn work(&self) -> impl Iterator<Item = &PathBuf> {
        self.paths().filter(|path| !is_document(path) && !is_dotted(path) && !is_makefile(path))
    }

    /// What the student's last run wrote would pass a program that writes nothing, and fail one that appends.
    fn drop_old_outputs(&mut self) {
        let is_work = |path: &Path| is_code(path) || self.wanted.required.iter().any(|file| file == path);
        let outputs = self.wanted.outputs.iter().filter(|path| !is_work(path));
        let old: Vec<_> =
            outputs.filter(|path| self.collector.files.by_path.remove(**path).is_some()).collect();
        if !old.is_empty() {
            self.notes.push(format!("left out, as the program must write them itself: {}", names(old)));
        }
    }

    /// `reason` completes "left out, as".
    fn leave_out(&mut self, mut paths: Vec<PathBuf>, reason: &str) {
        paths.retain(|path| self.collector.files.by_path.remove(path).is_some());
        if !paths.is_empty() {
            self.notes.push(format!("left out, as {reason}: {}", names(paths)));
        }
    }

    fn rename(&mut self, from: &Path, to: &Path) {
        if self.move_file(from, to) {
            self.renamed.push((from.into(), to.into()));
            self.notes.push(format!("{} was taken as {}", name(from), name(to)));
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
        true
    }

    /// The first of some files that may each be `wanted`, provided that they are all the same.
    fn only(&self, candidates: &[&PathBuf], wanted: &Path) -> Result<Option<PathBuf>, Unmarkable> {
        let content = |path: &Path| self.collector.files.get(path).map(|data| &data.bytes);
        if candidates.windows(2).any(|pair| content(pair[0]) != content(pair[1])) {
            return Err(Unmarkable::Unclear(format!(
                "several files may be {} ({}); keep one",
                name(wanted),
                names(candidates)
            )));
        }
        Ok(candidates.first().map(|path| path.to_path_buf()))
    }
}
