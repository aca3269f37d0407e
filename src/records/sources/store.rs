//! The folder `sources/`: a file for each submission, and a list of whose each is.
//!
//! A file is named by a hash of its content. So it can be written as soon as its submission is read, a regrade
//! writes only those that changed, and one that is damaged is never taken for the student's.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::text::Sources;
use crate::base::atomic_write::{replace, replace_durably};
use crate::base::file_set::{MAX_BYTES, read_limited};
use crate::base::transaction::Transaction;
use crate::marks::results::{Results, SubmissionResult};

const FOLDER: &str = "sources";
const LIST: &str = "list.json";

#[derive(Serialize, Deserialize)]
struct Listed {
    /// The submission's, so that a list that is out of date shows nothing.
    hash: Option<String>,
    file: String,
}

/// Writes a submission's text in the `reports` folder, and returns its path.
pub fn keep(sources: &Sources, reports: &Path) -> io::Result<PathBuf> {
    let json = serde_json::to_vec(sources)?;
    let path = reports.join(FOLDER).join(name_for(&json));
    write_unless_there(&path, &json)?;
    Ok(path)
}

/// `None` if the run has not kept its text, or the copy is lost or damaged.
pub fn load(result: &SubmissionResult) -> Option<Sources> {
    let path = result.paths.sources.as_ref()?;
    let json = read_limited(path, MAX_BYTES).ok().filter(|json| path.ends_with(name_for(json)))?;
    serde_json::from_slice(&json).ok()
}

pub fn list_path(reports: &Path) -> PathBuf {
    reports.join(FOLDER).join(LIST)
}

/// Tells results that were read from `reports` where their text is.
pub fn restore(results: &mut Results, reports: &Path) {
    let list = read_list(reports);
    for result in &mut results.submissions {
        let listed = list.get(&result.id).filter(|listed| listed.hash == result.hash);
        result.paths.sources = listed.map(|listed| reports.join(FOLDER).join(&listed.file));
    }
}

/// Copies the files that are in other folders, such as shards', and adds the list to `transaction`.
/// Returns the files to remove once that is committed.
pub fn write(results: &Results, reports: &Path, transaction: &mut Transaction) -> io::Result<Vec<PathBuf>> {
    let (old, folder) = (read_list(reports), reports.join(FOLDER));
    for path in results.submissions.iter().filter_map(|result| result.paths.sources.as_ref()) {
        let target = folder.join(path.file_name().unwrap_or_default());
        if target != *path
            && let Ok(json) = read_limited(path, MAX_BYTES)
        {
            write_unless_there(&target, &json)?;
        }
    }
    let new = list_of(results);
    if !new.is_empty() || !old.is_empty() {
        transaction.write(Path::new(FOLDER).join(LIST), &serde_json::to_vec_pretty(&new)?)?;
    }
    let wanted: HashSet<&String> = new.values().map(|listed| &listed.file).collect();
    let unwanted = old.values().filter(|listed| !wanted.contains(&listed.file));
    Ok(unwanted.map(|listed| folder.join(&listed.file)).collect())
}

pub(super) fn write_list(results: &Results, reports: &Path) -> io::Result<()> {
    replace_durably(&list_path(reports), &serde_json::to_vec_pretty(&list_of(results))?)
}

fn name_for(json: &[u8]) -> String {
    format!("{}.json", &blake3::hash(json.trim_ascii_end()).to_hex()[..32])
}

/// It is not synced, which would slow a large class. The next run mends a file that a power cut has damaged.
fn write_unless_there(path: &Path, json: &[u8]) -> io::Result<()> {
    if read_limited(path, MAX_BYTES).is_ok_and(|held| held == json) {
        return Ok(());
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    replace(path, json)
}

fn list_of(results: &Results) -> BTreeMap<&String, Listed> {
    let listed = results.submissions.iter().filter_map(|result| {
        let file = result.paths.sources.as_ref()?.file_name()?.to_str()?.into();
        Some((&result.id, Listed { hash: result.hash.clone(), file }))
    });
    listed.collect()
}

fn read_list(reports: &Path) -> BTreeMap<String, Listed> {
    let json = read_limited(&list_path(reports), MAX_BYTES).unwrap_or_default();
    let mut list: BTreeMap<String, Listed> = serde_json::from_slice(&json).unwrap_or_default();
    // The folder may have come from someone else.
    let is_hash = |stem: &str| stem.bytes().all(|byte| byte.is_ascii_hexdigit());
    list.retain(|_, listed| listed.file.strip_suffix(".json").is_some_and(is_hash));
    list
}
