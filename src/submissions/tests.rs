//! No name and no bytes cause a panic or put a file outside the submission.

use std::io::{Cursor, Write};
use std::path::Component;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use tempfile::TempDir;
use zip::write::SimpleFileOptions;

use super::collector::FileCollector;
use super::{Unmarkable, archive, open_class};
use crate::suite::{self, LoadPurpose, Suite};
use crate::testing::seeded;

const STARTS: &[&str] = &[
    "",
    "ada_4471_9901_",
    "bob_LATE_4472_9902_",
    "LATE_anon_",
    "Ada E_801_assignsubmission_file_",
    "Lab_ada_attempt_2026-03-01-17-00-00",
    "Lab_é_attempt_",
    "submission_1/",
];
const PIECES: &[&str] = &[
    "_",
    "/",
    "\\",
    ".",
    "..",
    "-1",
    " (2)",
    "(",
    ")",
    "main",
    ".sh",
    ".zip",
    ".txt",
    "Makefile",
    "é",
    "e\u{301}",
    "7",
    "\0",
    "text.html",
    "src",
    "submission_metadata.yml",
    "99999999999999999999",
];

fn name() -> impl Strategy<Value = String> {
    (select(STARTS), prop::collection::vec(select(PIECES), 0..5))
        .prop_map(|(start, pieces)| format!("{start}{}", pieces.concat()))
}

fn zip(members: &[(String, Vec<u8>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, content) in members {
        // It refuses a name that it has had already.
        if zip.start_file(name, options).is_ok() {
            zip.write_all(content).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}

fn tar(size: u64) -> Vec<u8> {
    let mut header = tar::Header::new_gnu();
    header.set_size(size);
    let mut builder = tar::Builder::new(Vec::new());
    builder.append_data(&mut header, "lab/main.sh", &b"cat"[..]).unwrap();
    builder.into_inner().unwrap()
}

fn suites(dir: &TempDir) -> Vec<Suite> {
    let yamls =
        ["files: [main.sh]\nrun: sh main.sh", "build: make\nrun: ./main", "files: [src/main.zip]\nrun: ls"];
    for (index, yaml) in yamls.iter().enumerate() {
        let root = dir.path().join(index.to_string());
        std::fs::create_dir_all(root.join("one")).unwrap();
        std::fs::write(root.join("suite.yaml"), yaml).unwrap();
        std::fs::write(root.join("one/input.txt"), "").unwrap();
    }
    let selections = suite::select(&[dir.path().into()], None).unwrap();
    selections.iter().map(|selection| selection.load(LoadPurpose::InputOnly, &[]).unwrap().unwrap()).collect()
}

/// Reads everyone in a class with these bytes. Returns how many could be marked.
fn read_all(bytes: &[u8], dir: &TempDir, suites: &[Suite]) -> usize {
    let path = dir.path().join("class.zip");
    std::fs::write(&path, bytes).unwrap();
    let entries = open_class(&path, &[]).unwrap_or_default();
    assert!(entries.windows(2).all(|pair| pair[0].id < pair[1].id));
    let read = suites.iter().flat_map(|suite| entries.iter().flat_map(|entry| entry.read(suite, &[])));
    let check = |submission: &super::Submission| {
        for path in submission.files.by_path.keys() {
            let is_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
            let is_clear = path.ancestors().skip(1).all(|above| submission.files.get(above).is_none());
            assert!(is_inside && is_clear && path.file_name().is_some(), "{path:?}");
            assert!(!submission.files.folders.contains(path), "{path:?}");
        }
    };
    read.inspect(check).count()
}

#[test]
fn any_names_are_read_or_refused() {
    let dir = tempfile::tempdir().unwrap();
    let (suites, marked) = (suites(&dir), std::cell::Cell::new(0));
    let content = prop_oneof![
        Just(b"Name: A (ada)\nFiles:\nOriginal filename: ..\nFilename: x".to_vec()),
        name().prop_map(|name| zip(&[(name, b"cat".to_vec())])),
    ];
    proptest!(seeded(), |(start in select(STARTS), members in prop::collection::vec((name(), content), 1..5))| {
        let alike: Vec<_> = members.iter().map(|(name, bytes)| (format!("{start}{name}"), bytes.clone())).collect();
        marked.set(marked.get() + read_all(&zip(&members), &dir, &suites) + read_all(&zip(&alike), &dir, &suites));
    });
    assert!(marked.get() > 100);
}

#[test]
fn any_damage_is_read_or_refused() {
    let dir = tempfile::tempdir().unwrap();
    let suites = suites(&dir);
    let around = |inner: Vec<u8>| zip(&[("ada_4471_9901_work.zip".into(), inner)]);
    let samples = vec![zip(&[("lab/main.sh".into(), b"cat".into())]), tar(3)];
    assert!(samples.iter().all(|sample| read_all(&around(sample.clone()), &dir, &suites[..1]) == 1));
    let changes =
        prop::collection::vec((any::<Index>(), prop_oneof![any::<u8>(), Just(0xff), Just(0)]), 1..6);
    proptest!(seeded(), |(sample in select(samples), changes in changes, cut: Option<Index>)| {
        let damage = |mut bytes: Vec<u8>| {
            changes.iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = *byte);
            bytes.truncate(cut.map_or(bytes.len(), |cut| cut.index(bytes.len())));
            bytes
        };
        read_all(&damage(around(sample.clone())), &dir, &suites[..1]);
        read_all(&around(damage(sample.clone())), &dir, &suites[..1]);
    });
}

#[test]
fn a_size_past_the_limit_is_refused_before_it_is_read() {
    let opened = archive::open(
        "a.tar".as_ref(),
        archive::ArchiveKind::Tar,
        &tar(1 << 60),
        &mut FileCollector::default(),
    );
    assert!(matches!(opened, Err(Unmarkable::Refused(why)) if why.contains("more than 64 MiB")));
}
