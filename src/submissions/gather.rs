//! Reading what one student handed in, from a disk or from a class's zip.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use super::Unmarkable;
use super::collector::FileCollector;
use super::entry::Upload;
use crate::base::file_set::{FileData, Folder};
use crate::suite::Suite;

/// Folders that are no part of a submission even if they lie inside it.
pub struct StaffFolders<'a> {
    pub suite: Option<&'a Suite>,
    pub others: &'a [PathBuf],
}

impl Upload {
    pub fn gather(
        &self,
        mut collector: FileCollector,
        staff: &StaffFolders,
    ) -> Result<FileCollector, Unmarkable> {
        for (place, item) in &self.parts {
            if !item.is_on_disk() {
                item.unzip(place, &mut collector)?;
            } else if item.is_folder {
                add_folder(&item.path, place, &mut collector, staff)?;
            } else if collector.admits(place) {
                let data = FileData::read(&item.path, collector.room())?;
                collector.add(place, place, data)?;
            }
        }
        Ok(collector)
    }
}

fn add_folder(
    path: &Path,
    place: &Path,
    collector: &mut FileCollector,
    staff: &StaffFolders,
) -> Result<(), Unmarkable> {
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.into());
    let (root, suite_root) = (real(path), staff.suite.map(|suite| real(&suite.root)));
    let shared = RefCell::new(&mut *collector);
    let skip = |relative: &Path| {
        if !shared.borrow_mut().admits(relative) {
            return true;
        }
        let full = root.join(relative);
        // Where the suite and the submission share one folder, the cases are still staff's.
        let is_suite_file = Some(&root) == suite_root.as_ref()
            && staff.suite.is_some_and(|suite| suite.owns(&root, relative));
        let is_staffs = is_suite_file || Some(&full) == suite_root.as_ref() || staff.others.contains(&full);
        if is_staffs {
            shared.borrow().log_left_out(relative, "it is no part of the submission");
        }
        is_staffs
    };
    let Folder { files, left_out } = Folder::read(&root, &skip)?;
    collector.leftovers.list_packages_below(&root);
    for path in left_out.iter().map(|path| place.join(path)) {
        collector.log_left_out(&path, "it is a special file or a link that leads outside");
        collector.left_out.push(path);
    }
    files.folders.iter().try_for_each(|folder| collector.add_folder(&place.join(folder)))?;
    let mut files = files.by_path.into_iter().map(|(path, data)| (place.join(path), data));
    files.try_for_each(|(path, data)| collector.add(&path, &path, data))
}
