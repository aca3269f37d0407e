//! Finding the folder of a submission that holds the work.

use std::collections::BTreeSet;
use std::ops::Bound::{Included, Unbounded};
use std::path::{Path, PathBuf};

use super::WorkingCopy;
use super::expected_files::root_for;
use super::referenced_names::ReferencedNames;
use crate::submissions::Unmarkable;
use crate::submissions::names::{
    clip_path, has_extension, is_code, is_document, is_dotted, is_makefile, list_paths, parent,
};

impl WorkingCopy<'_> {
    pub(super) fn move_to_root(&mut self) -> Result<(), Unmarkable> {
        let root = self.root()?;
        if root == Path::new("") {
            return Ok(());
        }
        self.gather_java_packages(&root);
        self.gather_data_files(&root);
        let below = |path: &Path| {
            Some(path.strip_prefix(&root).ok()?.to_owned()).filter(|rest| rest != Path::new(""))
        };
        let outside = self.paths().filter(|path| !path.starts_with(&root) && !is_dotted(path));
        let outside: Vec<PathBuf> = outside.cloned().collect();
        self.collector.remove_files("it is outside the folder of the work", |path| below(path).is_none());
        self.collector.log(&root, "became the top folder");
        let files = &mut self.collector.files;
        let by_path = std::mem::take(&mut files.by_path).into_iter();
        files.by_path = by_path.filter_map(|(path, data)| Some((below(&path)?, data))).collect();
        files.folders = files.folders.iter().filter_map(|path| below(path)).collect();
        self.notes.push(format!("the work was taken from the folder {}", clip_path(&root)));
        if outside.is_empty() {
            return Ok(());
        }
        let referenced = ReferencedNames::in_code_of(files);
        let lacks = |file: &Path| !self.paths().any(|inside| inside.file_name() == file.file_name());
        let is_needed = |file: &&PathBuf| {
            let is_named = self.expected.may_require(file) || self.expected.uses(file);
            (is_named || (!is_document(file) && referenced.contains(file))) && lacks(file)
        };
        if let Some(needed) = outside.iter().find(is_needed) {
            let why =
                format!("the work seems to be in {}, but it needs {}", clip_path(&root), clip_path(needed));
            return Err(Unmarkable::Unclear(why));
        }
        self.notes.push(format!("left out, as they lie outside that folder: {}", list_paths(outside)));
        Ok(())
    }

    /// An IDE runs a program in its project's folder, so the files that it reads lie above the source code.
    fn gather_data_files(&mut self, root: &Path) {
        let is_above = |path: &&PathBuf| {
            has_extension(path, &["txt", "csv", "tsv"])
                && parent(path) != root
                && root.starts_with(parent(path))
        };
        let above: Vec<PathBuf> = self.paths().filter(is_above).cloned().collect();
        if above.is_empty() {
            return;
        }
        let referenced = ReferencedNames::in_code_of(&self.collector.files);
        for path in above.iter().filter(|path| referenced.contains_in_any_case(path)) {
            let beside = root.join(path.file_name().unwrap_or_default());
            if !self.has(&beside) && self.move_file(path, &beside) {
                self.notes.push(format!("{} was put beside the code that names it", clip_path(path)));
            }
        }
    }

    fn root(&self) -> Result<PathBuf, Unmarkable> {
        let found = self.candidate_roots();
        let homes: BTreeSet<&Path> = found.iter().map(|(home, _)| *home).collect();
        let is_top = |home: &&Path| !home.ancestors().skip(1).any(|above| homes.contains(above));
        let tops: Vec<&Path> = homes.iter().copied().filter(is_top).collect();
        match tops[..] {
            [] => Ok(self.innermost_enclosing_folder()),
            [first, ref rest @ ..] if rest.iter().all(|other| self.hold_the_same(first, other)) => {
                Ok(first.into())
            }
            _ => {
                let signs = found.iter().filter(|(home, _)| tops.binary_search(home).is_ok());
                let signs = list_paths(signs.map(|(_, sign)| sign));
                Err(Unmarkable::Unclear(format!("several folders may hold the work ({signs}); keep one")))
            }
        }
    }

    /// Each folder that the suite would find something in, with that thing.
    fn candidate_roots(&self) -> BTreeSet<(&Path, &Path)> {
        let mut homes = BTreeSet::new();
        for anchor in self.expected.anchors() {
            let found = self.paths().filter_map(|file| Some((root_for(file, anchor)?, file.as_path())));
            homes.extend(found.filter(|(home, _)| !is_dotted(home)));
        }
        if !self.expected.required.is_empty() {
            return homes;
        }
        for entered in &self.expected.entered {
            let folders = self.collector.files.folders.iter().filter(|folder| folder.ends_with(entered));
            homes.extend(folders.filter_map(|folder| {
                Some((folder.ancestors().nth(entered.iter().count())?, folder.as_path()))
            }));
        }
        homes
    }

    fn hold_the_same(&self, one: &Path, other: &Path) -> bool {
        let content = |folder| {
            let files = self.collector.files.by_path.range::<Path, _>((Included(folder), Unbounded));
            files.map_while(move |(path, data)| Some((path.strip_prefix(folder).ok()?, &data.bytes)))
        };
        content(one).eq(content(other))
    }

    /// Goes down while there is one folder with nothing but documents beside it.
    fn innermost_enclosing_folder(&self) -> PathBuf {
        let mut root = PathBuf::new();
        loop {
            let below =
                self.paths().filter_map(|path| path.strip_prefix(&root).ok()).filter(|path| !is_dotted(path));
            let (beside, inside): (Vec<&Path>, Vec<&Path>) = below.partition(|path| path.iter().count() == 1);
            let Some(folder) = inside.first().and_then(|path| path.iter().next()) else { return root };
            let encloses = inside.iter().all(|path| path.starts_with(folder))
                && beside.iter().all(|path| self.is_only_a_document(path))
                && (beside.is_empty() || inside.iter().any(|path| is_code(path) || is_makefile(path)))
                && !folder.to_str().is_some_and(|folder| self.expected.words.contains(folder))
                && !self.expected.required.iter().any(|path| path.starts_with(folder));
            if !encloses {
                return root;
            }
            root.push(folder);
        }
    }
}
