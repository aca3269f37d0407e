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
use super::names::{name, text_of};
use crate::base::file_set::read_limited;
use crate::base::input_error::InputError;
use crate::suite::is_hidden;

/// The most that the list of members of a class's zip may take up.
const MAX_INDEX_BYTES: u64 = 64 << 20;

#[derive(Clone, Debug)]
pub struct Node {
    pub name: String,
    pub is_folder: bool,
    /// For messages. Inside a zip it goes on from the zip's own path.
    pub path: PathBuf,
    zipped: Option<Zipped>,
}

#[derive(Clone)]
struct Zipped {
    bulk: Arc<Bulk>,
    /// The index of each member, and what is left of its name below this node.
    members: Vec<(usize, String)>,
}

struct Bulk {
    path: PathBuf,
    zip: Zip,
}

impl fmt::Debug for Zipped {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.members.fmt(out)
    }
}

impl Node {
    pub fn on_disk(path: PathBuf) -> Self {
        let name = text_of(path.file_name().unwrap_or_default());
        Self { name, is_folder: path.is_dir(), path, zipped: None }
    }

    /// A zip as a folder, and the names in it that lead outside before they reach anyone's folder.
    pub fn zip(path: &Path) -> Result<(Self, Vec<String>), InputError> {
        let file = File::open(path).map_err(|error| InputError::unreadable(path, &error))?;
        let zip = Zip::open(BufReader::new(file), MAX_INDEX_BYTES)
            .map_err(|fault| InputError::new(path, format!("this zip {fault}")))?;
        let (escaping, members): (Vec<_>, Vec<_>) =
            zip.names().enumerate().partition(|(_, name)| archive::starts_outside(name));
        let zipped = Some(Zipped { bulk: Arc::new(Bulk { path: path.into(), zip }), members });
        let node = Self { is_folder: true, zipped, ..Self::on_disk(path.into()) };
        Ok((node, escaping.into_iter().map(|(_, name)| name).collect()))
    }

    pub fn is_on_disk(&self) -> bool {
        self.zipped.is_none()
    }

    /// What a folder holds, in order of name, less what is hidden or one of the real paths in `foreign`.
    pub fn children(&self, foreign: &[PathBuf]) -> Result<Vec<Self>, InputError> {
        let mut children = match &self.zipped {
            Some(zipped) => zipped.children(&self.path),
            None => self.listing(foreign).map_err(|error| InputError::unreadable(&self.path, &error))?,
        };
        children.retain(|child| child.name == ".." || !is_hidden(child.name.as_ref()));
        children.sort_by(|one, other| (&one.name, &one.path).cmp(&(&other.name, &other.path)));
        Ok(children)
    }

    fn listing(&self, foreign: &[PathBuf]) -> io::Result<Vec<Self>> {
        let real = self.path.canonicalize()?;
        let mut children = Vec::new();
        for entry in self.path.read_dir()? {
            let name = entry?.file_name();
            if !foreign.contains(&real.join(&name)) {
                children.push(Self::on_disk(self.path.join(name)));
            }
        }
        Ok(children)
    }

    /// The content of a file, or the reason that it cannot be had.
    pub fn bytes(&self, limit: u64) -> Result<Vec<u8>, String> {
        let Some(Zipped { bulk, members }) = &self.zipped else {
            return read_limited(&self.path, limit)
                .map_err(|error| format!("cannot read {}: {error}", name(&self.name)));
        };
        let &[(index, _)] = &members[..] else { return Err(format!("{} is not one file", name(&self.name))) };
        bulk.zip.bytes(&mut bulk.reader()?, index, limit).map_err(|fault| format!("the download {fault}"))
    }

    /// Adds the members of a node that is inside a zip to `pile`, at `place`.
    pub fn unzip(&self, place: &Path, collector: &mut FileCollector) -> Result<(), Unmarkable> {
        let Some(Zipped { bulk, members }) = &self.zipped else { return Ok(()) };
        let mut reader = bulk.reader().map_err(Unmarkable::Refused)?;
        for (index, rest) in members {
            let into = archive::Target { folder: place, label: place };
            bulk.zip
                .unpack(&mut reader, *index, rest, into, collector)
                .map_err(|fault| fault.of("the download"))?;
        }
        Ok(())
    }
}

impl Bulk {
    /// Each reader has a file of its own, so that threads do not wait for each other.
    fn reader(&self) -> Result<BufReader<File>, String> {
        File::open(&self.path)
            .map(BufReader::new)
            .map_err(|error| format!("cannot read the download: {error}"))
    }
}

impl Zipped {
    fn children(&self, folder: &Path) -> Vec<Node> {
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
        let node = |((name, is_folder), members): ((&str, bool), _)| Node {
            name: text_of(name.as_ref()),
            is_folder,
            path: folder.join(name),
            zipped: Some(Self { bulk: Arc::clone(&self.bulk), members }),
        };
        by_name.into_iter().map(node).collect()
    }
}
