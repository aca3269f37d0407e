//! Archives that students hand in.

use std::io::{Cursor, Write};

use bstr::ByteSlice;
use flate2::Compression;
use flate2::write::GzEncoder;
use tar::EntryType;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::downloads::{Member, dir, member, zip, zip_with};
use crate::intake_downloads::{grade, ids, is_held, is_right};
use crate::support::{TestDir, find};

fn work() -> Member {
    member("main.sh", "cat")
}

fn stored(members: &[Member]) -> Vec<u8> {
    zip_with(members, SimpleFileOptions::default().compression_method(CompressionMethod::Stored))
}

/// A zip of the work with one field changed. `at` is its place in the member's own header.
fn altered(at: usize, value: &[u8]) -> Vec<u8> {
    let mut bytes = zip(&[member("main.sh", "cat # and a remark")]);
    for start in [at, bytes.find(b"PK\x01\x02").unwrap() + at + 2] {
        bytes[start..start + value.len()].copy_from_slice(value);
    }
    bytes
}

/// Each member's name, kind, and content or target.
fn tar(members: &[(&str, EntryType, &str)]) -> Vec<u8> {
    let mut builder = tar::Builder::new(Vec::new());
    for &(name, kind, text) in members {
        let mut header = tar::Header::new_gnu();
        header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
        header.set_entry_type(kind);
        header.set_mode(0o644);
        let is_link = kind.is_symlink() || kind.is_hard_link();
        if is_link {
            header.set_link_name(text).unwrap();
        }
        let content = if is_link { "" } else { text };
        header.set_size(content.len() as u64);
        header.set_cksum();
        builder.append(&header, content.as_bytes()).unwrap();
    }
    builder.into_inner().unwrap()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn nested(depth: usize) -> Vec<u8> {
    (1..depth).fold(zip(&[work()]), |inner, _| zip(&[member("inner.zip", inner)]))
}

#[test]
fn every_packing_is_marked_like_the_flat_folder() {
    let tarred = tar(&[
        ("./", EntryType::Directory, ""),
        ("./lab/main.sh", EntryType::Regular, "cat"),
        ("./lab/main.sh", EntryType::Link, "./lab/main.sh"),
    ]);
    let littered = ["lab/.DS_Store", "__MACOSX/lab/._main.sh", "lab/._main.sh", "lab/.git/HEAD"];
    let littered =
        [&littered.map(|path| member(path, "litter"))[..], &[member("lab/main.sh", "cat")]].concat();
    let dir = dir();
    dir.write_members(
        "class",
        &[
            member("flat/main.sh", "cat"),
            member("mac.zip", zip(&littered)),
            member("windows.ZIP", zip(&[member("My Lab\\final\\Main.SH", "cat")])),
            member("tar.tar", &tarred),
            member("gzip.tar.gz", gzip(&tarred)),
            member("numbered/lab.tar-1.gz", gzip(&tarred)),
            member("misnamed.zip", gzip(&tarred)),
            member("nested.zip", nested(3)),
            member("both/main.sh", "cat"),
            member("both/copy.zip", zip(&[work()])),
        ],
    );
    let (run, class) = grade(&dir, "class");
    run.exits(0);
    assert_eq!(
        ids(&class),
        ["both", "flat", "gzip", "mac", "misnamed", "nested", "numbered", "tar", "windows"]
    );
    for id in ids(&class) {
        is_right(&class, id, "");
        assert_eq!(find(&class, id)["hash"], find(&class, "flat")["hash"], "{id}");
    }
    is_right(&class, "mac", "the work was taken from the folder lab");
    is_right(&class, "mac", ".DS_Store, ._main.sh, __MACOSX");
    is_right(&class, "windows", "Main.SH was taken as main.sh");
    dir.run("check suite --submission class/mac.zip").exits(0).says("mac.zip was opened");
}

#[test]
fn a_bad_archive_refuses_its_student_and_the_rest_are_marked() {
    let mut linking = ZipWriter::new(Cursor::new(Vec::new()));
    linking.add_symlink("main.sh", "../fine/main.sh", SimpleFileOptions::default()).unwrap();
    let with = |path: &str| zip(&[work(), member(path, "x")]);
    let many = |count| stored(&(0..count).map(|index| member(&format!("{index}"), "")).collect::<Vec<_>>());
    let mut flipped = gzip(&tar(&[("main.sh", EntryType::Regular, "cat")]));
    let checksum = flipped.len() - 8;
    flipped[checksum] ^= 1;
    let bad = [
        ("cut.zip", zip(&[work()])[..40].to_vec(), "cut.zip is damaged"),
        ("empty.zip", Vec::new(), "empty.zip is damaged"),
        ("changed.zip", stored(&[work()]).replace("cat", "dog"), "a damaged member, main.sh"),
        ("encrypted.zip", altered(6, &[1]), "main.sh needs a password"),
        ("lzma.zip", altered(8, &[14]), "a method that cannot be read"),
        ("understated.zip", altered(22, &[3]), "understates the size of main.sh"),
        ("oversized.zip", altered(22, &[1, 0, 0, 4]), "more than 64 MiB"),
        ("above.zip", with("../x"), "holds ../x, a path that leads outside"),
        ("through.zip", with("a\\..\\..\\x"), "leads outside"),
        ("absolute.zip", with("/x"), "holds /x, a path that leads outside"),
        ("drive.zip", with("C:\\x"), "leads outside"),
        ("link.zip", linking.finish().unwrap().into_inner(), "main.sh, which is a symbolic link"),
        ("clash.zip", with("main.sh/x"), "both a file and a folder"),
        ("long.zip", with(&"x".repeat(256)), "is too long"),
        ("nul.zip", with("a\0b"), "holds a NUL"),
        ("many.zip", many(5001), "more than 5000 files"),
        ("deep.zip", nested(4), "too deep"),
        ("tar-above.tar", tar(&[("../x", EntryType::Regular, "")]), "leads outside"),
        ("tar-link.tar", tar(&[("main.sh", EntryType::Symlink, "x")]), "symbolic link"),
        ("tar-pipe.tar", tar(&[("main.sh", EntryType::Fifo, "")]), "neither a file nor a folder"),
        ("flipped.tgz", flipped, "flipped.tgz is damaged"),
        ("rar.rar", b"Rar!\x1a\x07".to_vec(), "cannot be opened here"),
        ("seven.zip", b"7z\xbc\xaf\x27\x1c".to_vec(), "cannot be opened here"),
    ];
    let members: Vec<_> = bad.iter().map(|(name, bytes, _)| member(name, bytes)).collect();
    let dir = dir();
    let (run, class) =
        grade(dir.write_members("class", &members).write("class/fine/main.sh", "cat"), "class");
    run.exits(1).fits_80_columns();
    is_right(&class, "fine", "");
    for (name, _, reason) in &bad {
        is_held(&class, name.split('.').next().unwrap(), "refused", reason);
    }
    assert!(!dir.path("x").exists() && !dir.path("class/x").exists());
}

#[test]
fn two_candidates_are_flagged_with_both_paths() {
    let old = |path| member(path, "echo old");
    let dir = dir();
    dir.write_members("class/folders.zip", &[member("new/main.sh", "cat"), old("old/main.sh")])
        .write_members("class/below.zip", &[work(), old("final/main.sh")])
        .write_members("class/copy", &[work(), old("main (1).sh")])
        .write_members("class/beside", &[work(), member("v2.zip", zip(&[old("main.sh")]))])
        .write("class/twice.zip", stored(&[work(), old("mbin.sh")]).replace("mbin", "main"))
        .write_members("class/same.zip", &[member("a/main.sh", "cat"), member("b/main.sh", "cat")])
        .write_members("class/unopened", &[work(), member("old.rar", "Rar!\x1a")]);
    let class = grade(&dir, "class").1;
    is_held(&class, "folders", "needs-review", "(new/main.sh, old/main.sh)");
    is_held(&class, "below", "needs-review", "(final/main.sh, main.sh)");
    is_held(&class, "copy", "needs-review", "(main (1).sh, main.sh)");
    is_held(&class, "beside", "needs-review", "main.sh and v2.zip/main.sh");
    is_held(&class, "twice", "needs-review", "two members named main.sh");
    is_right(&class, "same", "b/main.sh");
    is_right(&class, "unopened", "old.rar was not opened");
    dir.run("check suite --submission class/beside").exits(0).says("this would need review, because");
    dir.run("check suite --submission class/below.zip").exits(1).says("needs-review");
}

#[test]
fn odd_names_in_a_zip_are_paths_and_ids_stay_text() {
    let files = ["my game.sh", "o'neil.sh", "-x.sh", "$(touch y).sh"];
    let mut members: Vec<_> =
        (0..).zip(files).map(|(id, file)| member(&format!("{id}/{file}"), "cat")).collect();
    members.extend(
        ["007", "7", "Z123", "z123", "Rene\u{301}e", "Zo#"]
            .map(|id| member(&format!("{id}\\main.sh"), "cat")),
    );
    members.push(member("sly/../z123/main.sh", "echo wrong"));
    let dir = dir();
    // 0x89 is `ë` in CP437.
    let class = grade(dir.write("class.zip", stored(&members).replace("Zo#", b"Zo\x89")), "class.zip").1;
    assert_eq!(ids(&class), ["0", "007", "1", "2", "3", "7", "Renée", "Z123", "Zoë", "sly", "z123"]);
    ids(&class).iter().filter(|id| **id != "sly").for_each(|id| is_right(&class, id, ""));
    is_held(&class, "sly", "refused", "leads outside");
}

#[test]
fn an_archive_that_the_suite_asks_for_stays_shut() {
    let dir = TestDir::with_suite("files: [work.zip]\nrun: head -c 2 work.zip\n", &[("one", "", "PK")]);
    let archive = zip(&[work()]);
    dir.write("class/named/work.zip", &archive)
        .write("class/numbered/Work (1).zip", &archive)
        .write("class/lone.zip", &archive)
        .write_members("class/wrapped.zip", &[member("lab/work.zip", &archive)]);
    let class = grade(&dir, "class").1;
    for id in ["named", "numbered", "lone", "wrapped"] {
        is_right(&class, id, "");
        assert_eq!(find(&class, id)["hash"], find(&class, "named")["hash"], "{id}");
    }
}
