//! The suites under `cases/`, which `build.rs` packs into the program without their transcripts.

use std::io::{self, Read};
use std::path::PathBuf;

use flate2::read::GzDecoder;

use super::Draft;
use crate::base::input_error::InvalidValue;
use crate::base::text::unknown;
use crate::suite::SUITE_FILE;

const PACKED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/suites.tar.gz"));

pub fn built_in(name: &str) -> Result<Draft, InvalidValue> {
    let (mut draft, mut suites) = (Draft::default(), Vec::new());
    for (path, bytes) in unpack().map_err(|error| error.to_string())? {
        let Some((suite, path)) = path.to_str().and_then(|path| path.split_once('/')) else { continue };
        if path == SUITE_FILE {
            suites.push(suite.to_owned());
        }
        if suite == name {
            draft.add(path, bytes)?;
        }
    }
    if !suites.iter().any(|suite| suite == name) {
        return Err(unknown("game", name, suites.iter().map(String::as_str)).into());
    }
    Ok(draft)
}

fn unpack() -> io::Result<Vec<(PathBuf, Vec<u8>)>> {
    let mut files = Vec::new();
    for entry in tar::Archive::new(GzDecoder::new(PACKED)).entries()? {
        let (mut entry, mut bytes) = (entry?, Vec::new());
        entry.read_to_end(&mut bytes)?;
        files.push((entry.path()?.into_owned(), bytes));
    }
    Ok(files)
}
