//! A folder of tutors' repairs, with a folder in it for each student. It is remembered as the sheets are.

use std::collections::HashMap;
use std::fs;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::base::atomic_write::{PREFIX, replace_durably};
use crate::base::file_set::{Digest, FileSet, Folder};
use crate::base::input_error::{InputError, from_here};
use crate::base::text::{abbreviate_list, quoted, unknown};
use crate::marks::results::Person;
use crate::submissions::{Repair, SubmissionEntry};
use crate::suite::is_hidden;

/// The name of its flag, and in `marked_with`.
pub const REPAIRS: &str = "repairs";

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Repairs {
    /// Where the user's own folder was.
    pub original: PathBuf,
    /// The name of the copy. It is made from the content, so no copy is ever replaced.
    copy: String,
    /// What that name would be for the user's own folder, if earlier repairs were added to it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    as_given: Option<String>,
    /// Where it was read from this time.
    #[serde(skip)]
    path: PathBuf,
    #[serde(skip)]
    files: FileSet,
}

impl Repairs {
    pub fn read(path: &Path) -> Result<Self, InputError> {
        if !path.is_dir() {
            let cause = "--repairs needs a folder that holds a folder for each student";
            return Err(InputError::new(path, cause));
        }
        let Folder { mut files, left_out } = Folder::read(path, &|path| path.iter().any(is_hidden))
            .map_err(|error| InputError::new(path, error.to_string()))?;
        if let Some(link) = left_out.first() {
            let cause = "a repair must be an ordinary file, and not a link";
            return Err(InputError::new(&path.join(link), cause));
        }
        files.folders.clear();
        let original = std::path::absolute(path).unwrap_or(path.into()).to_string_lossy().into_owned().into();
        Ok(Self { original, copy: name_of_copy(&files), as_given: None, path: path.into(), files })
    }

    /// Takes over the earlier repairs of the students that this has none for.
    pub fn add_others_from(&mut self, earlier: &Self) {
        let own = self.students();
        let is_new = |path: &Path| split(path).is_some_and(|(student, _)| !own.contains(&student));
        let others = earlier.files.by_path.iter().filter(|(path, _)| is_new(path));
        self.files.by_path.extend(others.map(|(path, data)| (path.clone(), data.clone())));
        self.as_given = Some(std::mem::replace(&mut self.copy, name_of_copy(&self.files)));
    }

    /// Reads the remembered copy out of a folder of records.
    pub(super) fn load_copy(&mut self, records: &Path) -> Result<(), InputError> {
        let path = records.join(Path::new(&self.copy).file_name().unwrap_or_default());
        let Some(copy) = Self::read(&path).ok().filter(|copy| copy.copy == self.copy) else {
            let cause =
                "this copy is missing or has been changed; give --repairs again, or `--forget repairs`";
            return Err(InputError::new(&path, cause));
        };
        (self.path, self.files) = (path, copy.files);
        Ok(())
    }

    pub(super) fn save_copy(&self, records: &Path) -> io::Result<()> {
        let target = records.join(&self.copy);
        // One that was not read has nothing to save, and one that is there already is the same.
        if self.path.as_os_str().is_empty() || Self::read(&target).is_ok_and(|copy| copy == *self) {
            return Ok(());
        }
        let draft = tempfile::Builder::new().prefix(PREFIX).tempdir_in(records)?;
        let whole = draft.path().join(REPAIRS);
        fs::create_dir(&whole)?;
        for (name, data) in &self.files.by_path {
            let path = whole.join(name);
            fs::create_dir_all(path.parent().unwrap_or(&whole))?;
            replace_durably(&path, &data.bytes)?;
            if data.executable {
                let mode = path.metadata()?.permissions().mode();
                fs::set_permissions(&path, fs::Permissions::from_mode(mode | 0o100))?;
            }
        }
        if target.exists() {
            fs::rename(&target, draft.path().join("damaged"))?;
        }
        fs::rename(whole, target)
    }

    pub fn original_has_changed(&self) -> bool {
        Self::read(&self.original).is_ok_and(|now| now.copy != *self.as_given.as_ref().unwrap_or(&self.copy))
    }

    /// The names of its students' folders.
    pub fn students(&self) -> Vec<String> {
        let mut names: Vec<String> =
            self.files.by_path.keys().filter_map(|path| Some(split(path)?.0)).collect();
        names.dedup();
        names
    }

    /// Gives each entry its repair. A folder goes by a submission's id, or else by another id or the name of just
    /// one of the `class`. Returns each folder that is named after nobody, and each file that is in no folder.
    pub fn give_to(
        &self,
        entries: &mut [SubmissionEntry],
        class: &[Person],
    ) -> Result<Vec<InputError>, InputError> {
        let (mut by_id, mut strays) = (HashMap::new(), Vec::new());
        for path in self.files.by_path.keys().filter(|path| split(path).is_none()) {
            let cause = "this is in no student's folder, so it repairs nothing";
            strays.push(InputError::new(&self.path.join(path), cause));
        }
        for name in self.students() {
            let error = |cause: String| InputError::new(&self.path.join(&name), cause);
            let goes_by =
                |person: &&Person| person.ids().chain(person.student.name.as_deref()).any(|id| id == name);
            let owners: Vec<&str> = match class.iter().find(|person| person.id == name) {
                Some(person) => vec![&person.id],
                None => class.iter().filter(goes_by).map(|person| &*person.id).collect(),
            };
            let id = match owners[..] {
                [id] => id,
                [] => {
                    strays.push(error(unknown("student", &name, class.iter().map(|person| &*person.id))));
                    continue;
                }
                _ => {
                    let owners = abbreviate_list(&owners, 4);
                    return Err(error(format!("this may be any of {owners}; name it by its id")));
                }
            };
            let own = self.files.by_path.iter().filter_map(|(path, data)| {
                split(path).filter(|(student, _)| *student == name).map(|(_, rest)| (rest, data.clone()))
            });
            let files = FileSet { by_path: own.collect(), ..FileSet::default() };
            if by_id.insert(id, Repair { files, folder: from_here(&self.path) }).is_some() {
                return Err(error(format!("another folder here is for {} too; keep one", quoted(id))));
            }
        }
        for entry in entries {
            entry.repair = by_id.remove(&*entry.id);
        }
        Ok(strays)
    }
}

impl PartialEq for Repairs {
    fn eq(&self, other: &Self) -> bool {
        self.copy == other.copy
    }
}

fn name_of_copy(files: &FileSet) -> String {
    let mut digest = Digest::default();
    files.digest_into(&mut digest);
    format!("{REPAIRS}-{}", &digest.hex()[..12])
}

/// The student's folder, and the path below it.
fn split(path: &Path) -> Option<(String, PathBuf)> {
    let mut parts = path.iter();
    let (student, rest) = (parts.next()?, parts.as_path());
    (rest != Path::new("")).then(|| (crate::submissions::text_of(student), rest.into()))
}
