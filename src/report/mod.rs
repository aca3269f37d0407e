//! Showing results: one file for each format, all reading the same [`Results`].
//!
//! Nothing here knows how programs run.

pub mod audited;
mod feedback;
pub mod github;
mod grades;
pub mod gradescope;
mod html;
mod junit;
mod markdown;
mod marks;
pub mod moved;
mod page;
mod progress;
pub mod stored;
pub mod terminal;
mod timings;
mod wording;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub use page::Page;
pub use progress::Progress;
use rayon::prelude::*;
pub use timings::suite_reported_in;

use crate::replace::Replacement;
use crate::results::Results;

type Writer = fn(&Results, &mut dyn Write) -> io::Result<()>;

/// `results.json` is last, so that a new one means that the others are new too.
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
/// `when_ready` is called once all is written and before anything is replaced.
pub fn write_all(results: &Results, out: &Path, when_ready: impl FnOnce()) -> io::Result<PathBuf> {
    let folder = if results.complete { out.into() } else { out.join(INCOMPLETE) };
    fs::create_dir_all(&folder)?;
    // No file is replaced until all are safely on disk.
    let prepare = |(name, write): &(&str, Writer)| {
        let file = Replacement::prepare(&folder.join(name), |file| write(results, file))?;
        file.sync().map(|()| file)
    };
    let (prepared, feedback) = rayon::join(
        || FILES.par_iter().map(prepare).collect::<io::Result<Vec<_>>>(),
        || feedback::prepare(results, &folder.join(feedback::FOLDER)),
    );
    let (prepared, feedback) = (prepared?, feedback?);
    when_ready();
    feedback.commit()?;
    prepared.into_iter().try_for_each(Replacement::commit)?;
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
