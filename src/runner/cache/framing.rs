//! The framing of the cache's files, which lets a reader pass over whatever is torn or damaged.
//!
//! A frame is a mark, a length, a checksum, and deflated content. The checksum covers the
//! file's key too, so a frame is worthless in any other file.

use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

use bstr::ByteSlice;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::base::file_set::read_limited;

const MARK: &[u8] = b"\0playmark\n";

fn checksum(key: &str, body: &[u8]) -> [u8; 32] {
    blake3::Hasher::new().update(key.as_bytes()).update(body).finalize().into()
}

pub fn write(key: &str, content: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(content)?;
    let body = encoder.finish()?;
    Ok([MARK, &(body.len() as u64).to_le_bytes(), &checksum(key, &body), &body].concat())
}

/// The content of each sound frame, in order.
pub fn read(key: &str, mut bytes: &[u8]) -> Vec<Vec<u8>> {
    let mut contents = Vec::new();
    while let Some(start) = bytes.find(MARK) {
        bytes = &bytes[start + MARK.len()..];
        if let Some((content, rest)) = sound_frame(key, bytes) {
            contents.push(content);
            bytes = rest;
        }
    }
    contents
}

/// Makes a file of one frame. It is written in place, since a torn frame is only passed over,
/// whereas a temporary file would outlive a killed run in a folder that no run can sweep alone.
pub fn store(path: &Path, key: &str, value: &impl Serialize) -> io::Result<()> {
    let frame = write(key, &postcard::to_stdvec(value).map_err(io::Error::other)?)?;
    // The old file may be a link, or another user's.
    let _ = fs::remove_file(path);
    match fs::File::create_new(path) {
        // Another run is storing the same thing.
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists && path.is_file() => Ok(()),
        file => file?.write_all(&frame),
    }
}

/// What [`store`] stored, if it is sound and its file is no longer than `limit`.
pub fn load<T: DeserializeOwned>(path: &Path, key: &str, limit: u64) -> Option<T> {
    postcard::from_bytes(&read(key, &read_limited(path, limit).ok()?).pop()?).ok()
}

fn sound_frame<'a>(key: &str, bytes: &'a [u8]) -> Option<(Vec<u8>, &'a [u8])> {
    let (length, bytes) = bytes.split_first_chunk()?;
    let (sum, bytes) = bytes.split_first_chunk()?;
    let (body, rest) = bytes.split_at_checked(u64::from_le_bytes(*length).try_into().ok()?)?;
    let mut content = Vec::new();
    (*sum == checksum(key, body)).then(|| DeflateDecoder::new(body).read_to_end(&mut content))?.ok()?;
    Some((content, rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn damage_or_a_tear_anywhere_in_one_frame_costs_that_frame_alone() {
        let [first, second, third] =
            ["one", "two", "three"].map(|text| write("key", text.as_bytes()).unwrap());
        for place in 0..second.len() {
            let mut damaged = second.clone();
            damaged[place] ^= 1;
            for middle in [&damaged[..], &second[..place]] {
                let file = [&first, middle, &third].concat();
                let contents = read("key", &file);
                // A tear at a last byte of 0 is made good by the next frame's mark, which then is lost.
                let is_made_good = middle.len() + 1 == second.len() && second.ends_with(&[0]);
                assert_eq!(contents, [&b"one"[..], if is_made_good { b"two" } else { b"three" }], "{place}");
            }
        }
        assert!(read("another key", &first).is_empty());
    }

    #[test]
    fn a_store_that_was_cut_short_is_a_miss_that_the_next_store_replaces() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("entry");
        store(&path, "key", &"first").unwrap();
        let whole = fs::read(&path).unwrap();
        for length in 0..whole.len() {
            fs::write(&path, &whole[..length]).unwrap();
            assert_eq!(load::<String>(&path, "key", 1000), None);
            store(&path, "key", &"second").unwrap();
            assert_eq!(load::<String>(&path, "key", 1000).unwrap(), "second");
        }
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
