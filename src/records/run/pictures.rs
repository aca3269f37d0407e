//! `pictures/`: the pictures of students' screens, which `results.json` leaves out, and a list of what each shows.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::base::file_set::{MAX_BYTES, read_limited};
use crate::base::transaction::Transaction;
use crate::judge::{Png, Screenshot};
use crate::marks::results::{Results, SubmissionResult};

pub const FOLDER: &str = "pictures";
const LIST: &str = "list.json";

#[derive(Serialize, Deserialize)]
struct Entry {
    id: String,
    suite: String,
    /// The submission's, so that a list that is out of date shows nothing.
    hash: Option<String>,
    #[serde(flatten)]
    subject: Subject,
    caption: String,
    file: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Subject {
    Failure { case: String, headline: String },
    ManualLine(String),
}

fn pictures_of(result: &SubmissionResult) -> impl Iterator<Item = (Subject, &Screenshot)> {
    let of_failures = result.failures.iter().flat_map(|cause| {
        let subject =
            || Subject::Failure { case: cause.case.clone(), headline: cause.failure.headline.clone() };
        cause.failure.screenshots.iter().map(move |picture| (subject(), picture))
    });
    of_failures.chain(
        result.for_manual_lines.iter().map(|(line, picture)| (Subject::ManualLine(line.clone()), picture)),
    )
}

pub fn of(result: &SubmissionResult) -> impl Iterator<Item = &Png> {
    pictures_of(result).map(|(_, picture)| &picture.png)
}

/// Adds the folder to `transaction`, as `below/pictures`. Returns the names of its files.
pub fn write(results: &Results, below: &Path, transaction: &mut Transaction) -> io::Result<HashSet<String>> {
    let (mut list, mut files) = (Vec::new(), BTreeMap::new());
    for result in &results.submissions {
        for (subject, Screenshot { caption, png }) in pictures_of(result) {
            let (id, suite, hash) = (result.id.clone(), result.suite.clone(), result.hash.clone());
            list.push(Entry { id, suite, hash, subject, caption: caption.clone(), file: png.file_name() });
            files.insert(png.file_name(), png.0.clone());
        }
    }
    if !list.is_empty() {
        files.insert(LIST.into(), serde_json::to_vec_pretty(&list)?.into());
    }
    files.iter().try_for_each(|(name, bytes)| transaction.write(below.join(FOLDER).join(name), bytes))?;
    Ok(files.into_keys().collect())
}

/// The files that the list in the reports' `folder` names, and the list itself. No others are ours to remove.
pub fn listed(folder: &Path) -> HashSet<String> {
    let names = read_list(folder).into_iter().map(|entry| entry.file);
    let mut names: HashSet<String> = names.collect();
    if !names.is_empty() {
        names.insert(LIST.into());
    }
    names
}

/// Removes these files, and the folder if nothing is left in it. A failure costs only space.
pub fn remove<'a>(folder: &Path, names: impl IntoIterator<Item = &'a String>) {
    let pictures = folder.join(FOLDER);
    names
        .into_iter()
        .for_each(|name| _ = fs::remove_file(pictures.join(name)).and_then(|()| fs::remove_dir(&pictures)));
}

fn read_list(folder: &Path) -> Vec<Entry> {
    let json = read_limited(&folder.join(FOLDER).join(LIST), MAX_BYTES).unwrap_or_default();
    let mut list: Vec<Entry> = serde_json::from_slice(&json).unwrap_or_default();
    // The folder may have come from someone else.
    let is_ours = |name: &str| {
        name.strip_suffix(".png").is_some_and(|stem| stem.bytes().all(|byte| byte.is_ascii_hexdigit()))
    };
    list.retain(|entry| is_ours(&entry.file));
    list
}

/// Puts the pictures back into results that were read from `folder`. One that is lost or changed is left out.
pub fn restore(results: &mut Results, folder: &Path) {
    let places = results.submissions.iter().enumerate();
    let places: HashMap<_, _> = places
        .map(|(index, result)| ((result.id.clone(), result.suite.clone(), result.hash.clone()), index))
        .collect();
    for Entry { id, suite, hash, subject, caption, file } in read_list(folder) {
        let Some(&index) = places.get(&(id, suite, hash)) else { continue };
        let png = read_limited(&folder.join(FOLDER).join(&file), MAX_BYTES).map(|bytes| Png(bytes.into()));
        let Some(png) = png.ok().filter(|png| png.file_name() == file) else { continue };
        let (result, picture) = (&mut results.submissions[index], Screenshot { caption, png });
        match subject {
            Subject::ManualLine(line) => result.for_manual_lines.push((line, picture)),
            Subject::Failure { case, headline } => {
                let mut causes = result.failures.iter_mut();
                if let Some(cause) =
                    causes.find(|cause| cause.case == case && cause.failure.headline == headline)
                {
                    cause.failure.screenshots = [&cause.failure.screenshots[..], &[picture]].concat().into();
                }
            }
        }
    }
}
