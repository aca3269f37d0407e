//! A file or folder of a class, whether it is on disk or inside the class's zip.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Unmarkable;
use super::archive::{self, Zip};
use super::collector::FileCollector;
use super::names::{clip_path, is_document, text_of};
use crate::base::file_set::read_limited;
use crate::base::input_error::InputError;
use crate::suite::is_hidden;

/// The most that the list of members of a class's zip may take up.
const MAX_INDEX_BYTES: u64 = 64 << 20;

#[derive(Clone, Debug)]
pub struct ClassItem {
    pub name: String,
    pub is_folder: bool,
    /// For messages. Inside a zip it goes on from the zip's own path.
    pub path: PathBuf,
    zipped: Option<Zipped>,
}

#[derive(Clone)]
struct Zipped {
    class: Arc<ClassZip>,
    /// The index of each member, and what is left of its name below this item.
    members: Vec<(usize, String)>,
}

struct ClassZip {
    path: PathBuf,
    zip: Zip,
}

impl fmt::Debug for Zipped {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.members.fmt(out)
    }
}

impl ClassItem {
    pub fn on_disk(path: PathBuf) -> Self {
        let name = text_of(path.file_name().unwrap_or_default());
        Self { name, is_folder: path.is_dir(), path, zipped: None }
    }

    /// A zip as a folder, and the names in it that lead outside before they reach anyone's folder.
    pub fn zip(path: &Path) -> Result<(Self, Vec<String>), InputError> {
        let file = File::open(path).map_err(|error| InputError::unreadable(path, &error))?;
        let zip = Zip::open(BufReader::new(file), MAX_INDEX_BYTES)
            .map_err(|error| InputError::new(path, format!("this zip {error}")))?;
        let (escaping, members): (Vec<_>, Vec<_>) =
            zip.names().enumerate().partition(|(_, name)| archive::starts_outside(name));
        let zipped = Some(Zipped { class: Arc::new(ClassZip { path: path.into(), zip }), members });
        let item = Self { is_folder: true, zipped, ..Self::on_disk(path.into()) };
        Ok((item, escaping.into_iter().map(|(_, name)| name).collect()))
    }

    pub fn is_document(&self) -> bool {
        !self.is_folder && is_document(self.name.as_ref())
    }

    pub fn is_on_disk(&self) -> bool {
        self.zipped.is_none()
    }

    /// What a folder holds, in order of name, less what is hidden or one of the real paths in `excluded`.
    pub fn children(&self, excluded: &[PathBuf]) -> Result<Vec<Self>, InputError> {
        let mut children = match &self.zipped {
            Some(zipped) => zipped.children(&self.path),
            None => self.listing(excluded).map_err(|error| InputError::unreadable(&self.path, &error))?,
        };
        children.retain(|child| child.name == ".." || !is_hidden(child.name.as_ref()));
        children.sort_by(|one, other| (&one.name, &one.path).cmp(&(&other.name, &other.path)));
        Ok(children)
    }

    fn listing(&self, excluded: &[PathBuf]) -> io::Result<Vec<Self>> {
        let real = self.path.canonicalize()?;
        let mut children = Vec::new();
        for entry in self.path.read_dir()? {
            let name = entry?.file_name();
            if !excluded.contains(&real.join(&name)) {
                children.push(Self::on_disk(self.path.join(name)));
            }
        }
        Ok(children)
    }

    /// The content of a file, or the reason that it cannot be had.
    pub fn bytes(&self, limit: u64) -> Result<Vec<u8>, Unmarkable> {
        let Some(Zipped { class, members }) = &self.zipped else {
            let refuse =
                |error| Unmarkable::Refused(format!("cannot read {}: {error}", clip_path(&self.name)));
            return read_limited(&self.path, limit).map_err(refuse);
        };
        let &[(index, _)] = &members[..] else {
            return Err(Unmarkable::Refused(format!("{} is not one file", clip_path(&self.name))));
        };
        let bytes = class.zip.bytes(&mut class.reader()?, index, limit);
        bytes.map_err(|error| Unmarkable::Refused(format!("the download {error}")))
    }

    /// Adds the members of an item that is inside a zip to `collector`, at `place`.
    pub fn unzip(&self, place: &Path, collector: &mut FileCollector) -> Result<(), Unmarkable> {
        let Some(Zipped { class, members }) = &self.zipped else { return Ok(()) };
        let mut reader = class.reader()?;
        for (index, rest) in members {
            let into = archive::Destination { folder: place, label: place };
            let unpacked = class.zip.unpack(&mut reader, *index, rest, into, collector);
            unpacked.map_err(|error| error.of("the download"))?;
        }
        Ok(())
    }
}

impl ClassZip {
    /// Each reader has a file of its own, so that threads do not wait for each other.
    fn reader(&self) -> Result<BufReader<File>, Unmarkable> {
        File::open(&self.path)
            .map(BufReader::new)
            .map_err(|error| Unmarkable::Refused(format!("cannot read the download: {error}")))
    }
}

impl Zipped {
    fn children(&self, folder: &Path) -> Vec<ClassItem> {
        let mut by_name = BTreeMap::<(&str, bool), Vec<(usize, String)>>::new();
        for (index, path) in &self.members {
            let mut path = path.as_str();
            while let Some(rest) = path.strip_prefix("./").or_else(|| path.strip_prefix('/')) {
                path = rest;
            }
            let (first, rest) =
                path.split_once('/').map_or((path, None), |(first, rest)| (first, Some(rest)));
            if !first.is_empty() {
                let member = (*index, rest.unwrap_or_default().into());
                by_name.entry((first, rest.is_some())).or_default().push(member);
            }
        }
        let item = |((name, is_folder), members): ((&str, bool), _)| ClassItem {
            name: text_of(name.as_ref()),
            is_folder,
            path: folder.join(name),
            zipped: Some(Self { class: Arc::clone(&self.class), members }),
        };
        by_name.into_iter().map(item).collect()
    }
}
