//! Taking off the numbers that Canvas and browsers put on a name which they have seen before.

use std::path::PathBuf;

use super::WorkingCopy;
use super::referenced_names::ReferencedNames;
use crate::base::grouping::group_by;
use crate::submissions::names::{clip_path, is_code, is_dotted, is_makefile, resembles, unnumbered};
use crate::submissions::{Unmarkable, archive};

impl WorkingCopy<'_> {
    /// `level-1.txt` and `level-2.txt` are two files. `game.c` and `game-1.c` are two uploads of one.
    pub(super) fn take_latest_uploads(&mut self, uploads: &[PathBuf]) {
        let uploads = uploads.iter().filter(|upload| self.has(upload) && !is_dotted(upload));
        let mut groups = group_by(uploads, |&upload| {
            let anchors = self.expected.anchors().iter().filter(|anchor| anchor.iter().count() == 1);
            let is_near = |anchor: &&PathBuf| resembles(upload, anchor) && !is_makefile(anchor);
            let anchor = anchors.clone().find(|anchor| *anchor == upload).or(anchors.clone().find(is_near));
            anchor.cloned().unwrap_or_else(|| unnumbered(upload))
        });
        groups.retain(|plain, group| {
            group.iter().any(|upload| *upload != plain && unnumbered(upload) != **upload)
        });
        if groups.is_empty() {
            return;
        }
        let referenced = ReferencedNames::in_code_of(&self.collector.files);
        for (plain, group) in groups {
            let is_archive = archive::is_named_like_one(&plain);
            let are_uploads_of_one = self.expected.anchors().contains(&plain)
                || is_makefile(&plain)
                || referenced.contains_in_any_case(&plain)
                || referenced.contains(&plain)
                || (is_code(&plain) && group.len() == 1)
                || ((is_code(&plain) || is_archive) && group.contains(&&plain));
            let number_is_meant = group.iter().any(|upload| **upload != plain && referenced.contains(upload));
            if let Some((latest, earlier)) = group.split_last()
                && are_uploads_of_one
                && (!number_is_meant || self.expected.required.contains(&plain) && group.len() == 1)
            {
                for upload in earlier {
                    self.collector.remove_file(upload, "it was uploaded again");
                    let (old, new) = (clip_path(upload), clip_path(latest));
                    self.notes.push(format!("{old} was left out, as {new} was uploaded later"));
                }
                self.rename(latest, &plain);
            }
        }
    }

    /// Gives `map (1).h` the name `map.h`, if the code asks for that and it is not there.
    pub(super) fn unnumber_referenced_files(&mut self) -> Result<(), Unmarkable> {
        let spare = self.paths().filter(|path| !self.expected.anchors().contains(path));
        let mut groups = group_by(spare.cloned(), |path| unnumbered(path));
        groups.retain(|plain, _| !self.has(plain));
        if groups.is_empty() {
            return Ok(());
        }
        let referenced = ReferencedNames::in_code_of(&self.collector.files);
        for (plain, group) in groups {
            if is_code(&plain)
                && referenced.contains(&plain)
                && !group.iter().any(|path| referenced.contains(path))
                && let Some(copy) = self.one_if_identical(&group.iter().collect::<Vec<_>>(), &plain)?
            {
                self.rename(&copy, &plain);
            }
        }
        Ok(())
    }
}
