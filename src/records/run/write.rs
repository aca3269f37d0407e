//! Writing all the files of a run as one change.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::feedback_folder::{self, StagedFeedback};
use super::{pictures, timings};
use crate::base::atomic_write::AtomicWrite;
use crate::base::transaction::Transaction;
use crate::marks::results::Results;
use crate::records::sources::store;

pub const RESULTS_FILE: &str = "results.json";
pub const INCOMPLETE: &str = "incomplete";
/// In that folder.
pub const STARTED: &str = "started";

type NamedWriter = (&'static str, fn(&Results, &mut dyn Write) -> io::Result<()>);

/// The files for people and other tools that are saved beside `results.json` and `timings.json`.
pub struct Reports {
    pub files: &'static [NamedWriter],
    /// Stages each student's files in the given folder.
    pub feedback: fn(&Results, &Path) -> io::Result<StagedFeedback>,
}

/// Writes every report, and returns the folder that holds them. An incomplete run
/// goes in a folder of its own, so that it cannot replace finished marks.
/// `others` are files below `out` that must change with the reports or not at all.
pub fn write_all(
    results: &Results,
    out: &Path,
    reports: &Reports,
    others: &[(PathBuf, Vec<u8>)],
) -> io::Result<PathBuf> {
    let (first, last): (NamedWriter, NamedWriter) =
        ((timings::FILE, timings::write), (RESULTS_FILE, write_results));
    let files = [&[first], reports.files, &[last]].concat();
    let below = Path::new(if results.complete { "" } else { INCOMPLETE });
    let folder = if results.complete { out.into() } else { out.join(below) };
    fs::create_dir_all(&folder)?;
    let by_student = &results.by_student();
    let prepare = |(name, write): &NamedWriter| {
        // What is read back keeps each hand-in, and what people read has each student.
        let results = if [first.0, last.0].contains(name) { results } else { by_student };
        let file = AtomicWrite::prepare(&folder.join(name), |file| write(results, file))?;
        file.sync().map(|()| (below.join(name), file))
    };
    let (prepared, feedback) = rayon::join(
        || files.par_iter().map(prepare).collect::<io::Result<Vec<_>>>(),
        || (reports.feedback)(by_student, &folder.join(feedback_folder::FOLDER)),
    );
    let (prepared, feedback, mut transaction) = (prepared?, feedback?, Transaction::new(out));
    others.iter().try_for_each(|(path, bytes)| transaction.write(path, bytes))?;
    let (old_pictures, new_pictures) =
        (pictures::listed(&folder), pictures::write(results, below, &mut transaction)?);
    let old_sources =
        if results.complete { store::write(results, out, &mut transaction)? } else { Vec::new() };
    prepared.into_iter().for_each(|(path, file)| transaction.add(path, file));
    feedback.commit_with(transaction, &below.join(feedback_folder::FOLDER))?;
    old_sources.iter().for_each(|path| _ = fs::remove_file(path));
    pictures::remove(&folder, old_pictures.difference(&new_pictures));
    if results.complete {
        pictures::remove(&out.join(INCOMPLETE), &pictures::listed(&out.join(INCOMPLETE)));
        // Only our own files go; the folder stays if it holds anything else.
        for name in files.iter().map(|(name, _)| name).chain([&STARTED]) {
            let _ = fs::remove_file(out.join(INCOMPLETE).join(name));
        }
        let _ = feedback_folder::remove(&out.join(INCOMPLETE).join(feedback_folder::FOLDER));
        let _ = fs::remove_dir(out.join(INCOMPLETE));
    }
    Ok(folder)
}

pub fn write_results(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, results)?;
    writeln!(out)
}

/// Leaves word that a run has begun, which stays if it is killed before it saves its reports.
pub fn note_start(out: &Path) -> std::io::Result<()> {
    std::fs::create_dir_all(out.join(INCOMPLETE))?;
    std::fs::write(out.join(INCOMPLETE).join(STARTED), "")
}
