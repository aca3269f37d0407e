//! Reading all of a submission, where there is no suite to say which files are the work.

use std::path::PathBuf;

use super::archive::{self, ArchiveKind, MAX_NESTING};
use super::collector::FileCollector;
use super::entry::EntryContent;
use super::gather::StaffFolders;
use super::leftovers::Leftovers;
use super::names::is_code;
use super::{SubmissionEntry, Unmarkable};
use crate::base::file_set::FileSet;

impl SubmissionEntry {
    /// Its files as they were handed in, less what tools made. Each archive becomes a folder of the same name.
    /// One that cannot be opened is an error only if there is no code beside it.
    pub fn read_all(&self, excluded: &[PathBuf]) -> Result<FileSet, Unmarkable> {
        let upload = match &self.content {
            EntryContent::Upload(upload) | EntryContent::UserPath(upload) => upload,
            EntryContent::Unmarkable(why) => return Err(why.clone()),
        };
        let collector = FileCollector::new(&self.id, Leftovers::of_every_kind());
        let mut collector = upload.gather(collector, &StaffFolders { suite: None, others: excluded })?;
        let mut obstacle = None;
        for depth in 0..MAX_NESTING {
            let files = collector.files.by_path.iter();
            let archives: Vec<(PathBuf, ArchiveKind)> = files
                .filter_map(|(path, data)| Some((path.clone(), archive::kind(path, &data.bytes)?)))
                .collect();
            for (path, kind) in archives {
                let Some(data) = collector.files.by_path.remove(&path) else { continue };
                if depth == 0 {
                    collector.uncount(&data);
                }
                if let Err(why) = archive::open_into(&path, &path, kind, &data.bytes, &mut collector) {
                    collector.log_left_out(&path, &why.to_string());
                    obstacle.get_or_insert(why);
                }
            }
        }
        match obstacle {
            Some(why) if !collector.files.by_path.keys().any(|path| is_code(path)) => Err(why),
            _ => Ok(collector.files),
        }
    }
}
