//! Showing results: one file for each format, all reading the same [`Results`].
//!
//! Nothing here knows how programs run.

mod feedback;
pub mod github;
mod grades;
pub mod gradescope;
mod html;
mod junit;
mod markdown;
mod marks;
pub mod stored;
pub mod terminal;
mod timings;
mod wording;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
pub use terminal::TextBuffer;
pub use terminal::progress::Progress;
pub use timings::{students_reported_in, suite_reported_in};

use crate::base::atomic_write::AtomicWrite;
use crate::base::transaction::Transaction;
use crate::marks::results::Results;

type Writer = fn(&Results, &mut dyn Write) -> io::Result<()>;

const FILES: [(&str, Writer); 6] = [
    ("timings.json", timings::write),
    ("junit.xml", junit::write),
    ("summary.md", markdown::write),
    ("grades.csv", grades::write),
    ("index.html", html::write),
    ("results.json", write_json),
];
const INCOMPLETE: &str = "incomplete";
/// In that folder.
const STARTED: &str = "started";

/// Writes every report, and returns the folder that holds them. An incomplete run
/// goes in a folder of its own, so that it cannot replace finished marks.
/// `others` are files below `out` that must change with the reports or not at all.
pub fn write_all(results: &Results, out: &Path, others: &[(PathBuf, Vec<u8>)]) -> io::Result<PathBuf> {
    let below = Path::new(if results.complete { "" } else { INCOMPLETE });
    let folder = if results.complete { out.into() } else { out.join(below) };
    fs::create_dir_all(&folder)?;
    let prepare = |(name, write): &(&str, Writer)| {
        let file = AtomicWrite::prepare(&folder.join(name), |file| write(results, file))?;
        file.sync().map(|()| (below.join(name), file))
    };
    let (prepared, feedback) = rayon::join(
        || FILES.par_iter().map(prepare).collect::<io::Result<Vec<_>>>(),
        || feedback::prepare(results, &folder.join(feedback::FOLDER)),
    );
    let (prepared, feedback, mut transaction) = (prepared?, feedback?, Transaction::new(out));
    others.iter().try_for_each(|(path, bytes)| transaction.write(path, bytes))?;
    prepared.into_iter().for_each(|(path, file)| transaction.add(path, file));
    feedback.commit_with(transaction, &below.join(feedback::FOLDER))?;
    if results.complete {
        // Only our own files go; the folder stays if it holds anything else.
        for name in FILES.iter().map(|(name, _)| name).chain([&STARTED]) {
            let _ = fs::remove_file(out.join(INCOMPLETE).join(name));
        }
        let _ = feedback::remove(&out.join(INCOMPLETE).join(feedback::FOLDER));
        let _ = fs::remove_dir(out.join(INCOMPLETE));
    }
    Ok(folder)
}

pub fn write_json(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, results)?;
    writeln!(out)
}
