//! Noticing that the machine has changed in a way that could change a verdict.
//!
//! It errs towards noticing: installing any package counts, since it may be the library
//! that a student's program lacked.

use std::collections::BTreeSet;
use std::fs::File;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::base::file_set::Digest;
use crate::exec::browser::readable_for_browser;
use crate::exec::find_program;
use crate::runner::sandbox::{Sandbox, needs};
use crate::suite::Suite;

/// What a Makefile or a `#!` line may start, though the suite does not name it.
const USUAL_TOOLS: &[&str] = &[
    "sh", "make", "cc", "gcc", "clang", "c++", "g++", "as", "ld", "python3", "java", "javac", "node",
    "racket",
];

/// The records of package managers, and the folders that gain an entry when something is installed by hand.
const INSTALLATIONS: &[&str] = &[
    "/var/lib/dpkg/status",
    "/var/lib/rpm/rpmdb.sqlite",
    "/var/lib/rpm/Packages",
    "/usr/lib/sysimage/rpm/rpmdb.sqlite",
    "/var/lib/pacman/local",
    "/lib/apk/db/installed",
    "/etc/ld.so.cache",
    "/usr/include",
    "/usr/local/bin",
    "/usr/local/include",
    "/usr/local/lib",
    "/opt/homebrew/Cellar",
];

/// How many entries of a folder that the suite allows are looked at, the shallowest first.
const MOST_ALLOWED: usize = 20_000;

pub fn digest_into(digest: &mut Digest, suite: &Suite, sandbox: &Sandbox) -> io::Result<()> {
    let own = if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { std::env::current_exe()? };
    digest.add(blake3::Hasher::new().update_reader(File::open(own)?)?.finalize().as_bytes());
    digest.add(format!("{:?}", (sandbox.facts, &sandbox.policy.path, sandbox.policy.env())));

    // Which cases were selected must make no difference, so a usual tool counts once however it is named.
    let needs = needs(suite, &[]);
    let names: BTreeSet<String> =
        needs.tools.into_iter().chain(USUAL_TOOLS.iter().map(|&tool| tool.into())).collect();
    let programs: Vec<PathBuf> = names.iter().filter_map(|name| find_program(name)).collect();
    let prefixes = programs.iter().filter_map(|program| Some(program.parent()?.parent()?.to_owned()));
    let prefixes = BTreeSet::from_iter(prefixes.chain(["/usr/local".into()]).flat_map(with_versions));
    let libraries = prefixes.iter().flat_map(|prefix| libraries_under(prefix));
    for path in INSTALLATIONS.iter().map(PathBuf::from).chain(programs).chain(libraries) {
        stamp(digest, &path);
    }
    needs.allowed.iter().skip(suite.allow.len()).for_each(|framework| stamp(digest, framework));
    if suite.plays_pages() {
        readable_for_browser().iter().for_each(|path| stamp(digest, path));
    }
    for allowed in &suite.allow {
        let mut room = MOST_ALLOWED;
        for depth in 0.. {
            let level = WalkDir::new(allowed).min_depth(depth).max_depth(depth).sort_by_file_name();
            match level.into_iter().flatten().take(room).map(|entry| stamp(digest, entry.path())).count() {
                0 => break,
                seen => room -= seen,
            }
        }
    }
    Ok(())
}

/// One program, and the system's packages.
pub fn digest_installation(digest: &mut Digest, program: &Path) {
    INSTALLATIONS.iter().map(Path::new).chain([program]).for_each(|path| stamp(digest, path));
}

/// A version manager's folder stands for each version that it holds, and for its choice among them.
fn with_versions(prefix: PathBuf) -> Vec<PathBuf> {
    let rustup = prefix.join("bin/rustup").exists().then(|| prefix.with_file_name(".rustup"));
    let versions = [Some(prefix.join("versions")), rustup.as_ref().map(|home| home.join("toolchains"))];
    let versions: Vec<PathBuf> = versions.iter().flatten().flat_map(|folder| entries(folder)).collect();
    [prefix].into_iter().chain(rustup).chain(versions).collect()
}

/// Where the package managers of languages put things, under one installation.
fn libraries_under(prefix: &Path) -> Vec<PathBuf> {
    let is_python =
        |path: &PathBuf| path.file_name().is_some_and(|name| name.as_bytes().starts_with(b"python"));
    let pythons = entries(&prefix.join("lib")).into_iter().filter(is_python);
    let packages =
        pythons.flat_map(|python| ["site-packages", "dist-packages"].map(|name| python.join(name)));
    let others = ["lib/node_modules", "conda-meta", "version", "settings.toml", "bin/rustc"];
    packages.chain(others.map(|name| prefix.join(name))).collect()
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> =
        folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn stamp(digest: &mut Digest, path: &Path) {
    if let (Ok(real), Ok(found)) = (path.canonicalize(), path.metadata()) {
        digest.add(path.as_os_str().as_bytes()).add(real.as_os_str().as_bytes());
        digest.add(format!("{:?}", (found.len(), found.mode(), found.mtime(), found.mtime_nsec())));
    }
}
