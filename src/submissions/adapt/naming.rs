//! Matching the files that a suite wants to those that a student gave other names.

use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use super::WorkingCopy;
use super::expected_files::{is_pattern, root_for};
use crate::submissions::Unmarkable;
use crate::submissions::names::{
    clip_path, is_code, is_document, is_dotted, is_makefile, is_rich_document, is_script, list_paths, parent,
    resembles, same_extension,
};

/// Names that a project may rightly have in each of its folders, as it may a makefile or a document.
const IN_EVERY_FOLDER: &[&str] = &["__init__.py", "CMakeLists.txt", "Cargo.toml", "mod.rs"];

impl WorkingCopy<'_> {
    /// Two different files that could each be a required one are for a person to choose between.
    pub(super) fn refuse_duplicates(&self) -> Result<(), Unmarkable> {
        for wanted in self.expected.required {
            let is_anothers = |file: &Path| {
                let is_closer = |other: &&PathBuf| *other != wanted && !wanted.ends_with(other);
                self.expected.required.iter().filter(is_closer).any(|other| file.ends_with(other))
            };
            let is_duplicate = |file: &&PathBuf| {
                root_for(file, wanted).is_some_and(|home| !is_dotted(home)) && !is_anothers(file)
            };
            let mut duplicates: Vec<&PathBuf> = self.paths().filter(is_duplicate).collect();
            if is_makefile(wanted)
                || is_document(wanted)
                || IN_EVERY_FOLDER.iter().any(|name| wanted.ends_with(name))
            {
                let least = duplicates.iter().map(|file| file.iter().count()).min();
                duplicates.retain(|file| Some(file.iter().count()) == least);
            }

            self.one_if_identical(&duplicates, wanted)?;
        }
        Ok(())
    }

    pub(super) fn give_expected_names(&mut self) -> Result<(), Unmarkable> {
        let implied =
            self.expected.implied.iter().filter(|path| !is_pattern(path) && self.expected.entered.is_empty());
        for wanted in self.expected.required.iter().chain(implied).cloned().collect::<Vec<_>>() {
            let is_required = self.expected.required.contains(&wanted);
            let has_makefile = || self.paths().any(|file| is_makefile(file) && self.expected.uses(file));
            // With a makefile or a build of the suite's own, the program is yet to be made.
            let is_made =
                !is_code(&wanted) && (has_makefile() || (!is_makefile(&wanted) && self.is_in_place()));
            if self.has(&wanted) || (!is_required && is_made) {
                continue;
            }
            let is_near = |file: &&PathBuf| {
                resembles(file, &wanted)
                    && [parent(&wanted), Path::new("")].contains(&parent(file))
                    && !self.expected.required.contains(file)
            };
            if let Some(file) =
                self.one_if_identical(&self.paths().filter(is_near).collect::<Vec<_>>(), &wanted)?
            {
                self.rename(&file, &wanted);
            }
        }
        if let Some((file, wanted)) = self.only_candidate() {
            self.rename(&file, &wanted);
        }
        Ok(())
    }

    /// Where one file is wanted and one of its kind was handed in, its name does not matter.
    fn only_candidate(&self) -> Option<(PathBuf, PathBuf)> {
        let mut files: Vec<&PathBuf> = self.program_files().collect();
        if files.is_empty() {
            files = self.paths().filter(|path| !is_dotted(path)).collect();
        }
        let &[file] = &files[..] else { return None };
        let is_runnable = self.bytes(file).starts_with(b"#!");
        let fits = |wanted: &&PathBuf| match wanted.extension() {
            Some(_) => same_extension(file, wanted),
            None => {
                is_runnable && !is_makefile(wanted)
                    || (file.extension().is_none()
                        && files.len() == self.paths().count()
                        && self.expected.required.contains(wanted))
            }
        };
        let fitting: Vec<_> =
            self.expected.anchors().iter().filter(|path| !is_pattern(path)).filter(fits).collect();
        let [wanted] = fitting[..] else { return None };
        let is_lacking = self.expected.required.len() <= 1 && !self.is_in_place();
        (is_lacking && parent(file) == Path::new("")).then(|| (file.clone(), wanted.clone()))
    }

    /// What is still missing would score nothing, so a person sees anything that could stand for it.
    pub(super) fn refer_near_misses(&self) -> Result<(), Unmarkable> {
        if !self.lacks_the_work() {
            return Ok(());
        }
        let spare: Vec<&PathBuf> =
            self.paths().filter(|file| !is_dotted(file) && !self.expected.required.contains(file)).collect();
        let has_none = !self.expected.required.iter().any(|path| self.has(path));
        let has_makefile = spare.iter().any(|file| is_makefile(file));
        let absent = self.expected.anchors().iter().filter(|path| !self.has(path) && !is_pattern(path));
        for wanted in absent {
            let lacks = format!("it has no file {}", clip_path(wanted));
            if let Some(link) = self.collector.left_out.iter().find(|link| resembles(link, wanted)) {
                let why = format!("{lacks}, but {} is a link that leads outside it", clip_path(link));
                return Err(Unmarkable::Unclear(why));
            }
            let is_required = self.expected.required.contains(wanted);
            let may_be = |file: &&&PathBuf| {
                let stems = file.file_stem().zip(wanted.file_stem());
                let same_stem = stems.is_some_and(|(one, other)| one.eq_ignore_ascii_case(other));
                resembles(file, wanted)
                    || (wanted.extension().is_some() && same_extension(file, wanted))
                    || (same_stem && (is_required || (is_script(file) && !has_makefile)))
                    || (is_required && has_none && is_code(file))
            };
            let near: Vec<_> = spare.iter().filter(may_be).collect();
            if !near.is_empty() {
                return Err(Unmarkable::Unclear(format!("{lacks}, but {} may be meant", list_paths(near))));
            }
        }
        if self.expected.needs_makefile && !has_makefile && spare.iter().any(|file| is_code(file)) {
            return Err(Unmarkable::Unclear("it has code, but no makefile to build it with".into()));
        }
        let may_hold_it = |file: &&&PathBuf| {
            let has_link = || self.bytes(file).contains_str("https://");
            is_rich_document(file) || (is_document(file) && has_link())
        };
        match spare.iter().find(may_hold_it) {
            Some(file) if has_none && !self.paths().any(|file| is_code(file)) => Err(Unmarkable::Unclear(
                format!("it has no code, but {} may hold it or a link to it", clip_path(file)),
            )),
            _ => Ok(()),
        }
    }
}
