//! The suites under `cases/`, which `build.rs` packs into the program without their transcripts.

use std::io::Read;

use flate2::read::DeflateDecoder;

use super::Draft;
use crate::base::text::unknown;
use crate::suite::SUITE_FILE;

/// Deflated text: a path, a NUL, the file and a NUL, for each file.
const PACKED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/suites.deflate"));

pub fn built_in(name: &str) -> Result<Draft, String> {
    let mut text = String::new();
    DeflateDecoder::new(PACKED).read_to_string(&mut text).map_err(|error| error.to_string())?;
    let parts: Vec<&str> = text.split('\0').collect();
    let files = parts.chunks_exact(2).filter_map(|pair| Some((pair[0].split_once('/')?, pair[1])));
    let suites = files.clone().filter(|((_, path), _)| *path == SUITE_FILE).map(|((suite, _), _)| suite);
    if !suites.clone().any(|suite| suite == name) {
        return Err(unknown("game", name, suites));
    }
    let mut draft = Draft::default();
    files.filter(|((suite, _), _)| *suite == name).try_for_each(|((_, path), text)| draft.add(path, text))?;
    Ok(draft)
}
