//! Writing what an oracle gave into a suite's expected files.

use std::path::{Path, PathBuf};
use std::{fs, io};

use indexmap::IndexMap;

use crate::base::atomic_write;
use crate::judge::Failure;
use crate::suite::{Blessing, Change, Suite};

/// What became of a suite's cases.
#[derive(Default)]
pub struct Summary<'a> {
    pub current: usize,
    pub changed: usize,
    /// By its cause, each failure with the ids of the cases that it left unchanged.
    pub failures: IndexMap<String, (Failure, Vec<&'a str>)>,
}

/// `recorded` has an item for each case. `on_change` sees each file once it is written, which in a dry run
/// none is. An error names the file that could not be written.
pub fn apply<'a>(
    suite: &'a Suite,
    recorded: Vec<Blessing>,
    is_dry_run: bool,
    mut on_change: impl FnMut(&Change),
) -> Result<Summary<'a>, (PathBuf, io::Error)> {
    let write = |path: &Path, bytes: &[u8]| {
        if is_dry_run {
            return Ok(());
        }
        let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
        folder.and_then(|()| atomic_write::replace(path, bytes)).map_err(|error| (path.to_owned(), error))
    };
    let mut summary = Summary::default();
    for (case, recorded) in suite.cases.iter().zip(recorded) {
        match recorded {
            Err(failure) => {
                let (_, ids) = summary.failures.entry(failure.cause.clone()).or_insert((failure, Vec::new()));
                ids.push(&case.id);
            }
            Ok(changes) if changes.is_empty() => summary.current += case.number_recorded(None),
            Ok(changes) => {
                for change in &changes {
                    write(&change.path, &change.new)?;
                    on_change(change);
                }
                summary.changed += case.number_recorded(changes.first());
            }
        }
    }
    if suite.whole
        && summary.failures.is_empty()
        && let Some((path, text)) = suite.updated_blessed_file()
    {
        write(&path, text.as_bytes())?;
    }
    Ok(summary)
}
