//! Makes what playmark embeds: the libraries that it preloads into submissions, and the suites for `init`.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use flate2::Compression;
use flate2::write::GzEncoder;
use walkdir::{DirEntry, WalkDir};

const CLOCK_SOURCES: &[&str] = &["src/exec/clock/clock.c", "src/exec/clock/java.c"];
const FORK_SOURCES: &[&str] = &["src/exec/worker/python/fork.c"];
const SUITES: &str = "cases";

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    pack_suites(&out.join("suites.tar.gz"))?;
    compile_library(CLOCK_SOURCES, &out.join("clock.so"))?;
    compile_library(&["src/exec/shortcuts/terminal.c"], &out.join("terminal.so"))?;
    compile_library(&["src/exec/shortcuts/heap.c"], &out.join("heap.so"))?;
    compile_library(FORK_SOURCES, &out.join("python-fork.so"))
}

/// Every run of this script compiles the whole crate again. So a debug build watches only
/// each `suite.yaml`, and keeps the cases that it last packed while they are being edited.
fn pack_suites(packed: &Path) -> Result<(), Box<dyn Error>> {
    if env::var("PROFILE")? == "release" {
        println!("cargo::rerun-if-changed={SUITES}");
    }
    let mut archive = tar::Builder::new(GzEncoder::new(fs::File::create(packed)?, Compression::best()));
    // No dates or owners, so that the same cases give the same program.
    archive.mode(tar::HeaderMode::Deterministic);
    let entries = WalkDir::new(SUITES).follow_links(true).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(|entry| !is_left_out(entry)) {
        let entry = entry?;
        if entry.file_type().is_file() && is_in_a_game_suite(entry.path()) {
            if entry.file_name() == "suite.yaml" {
                println!("cargo::rerun-if-changed={}", entry.path().display());
            }
            archive.append_path_with_name(entry.path(), entry.path().strip_prefix(SUITES)?)?;
        }
    }
    archive.into_inner()?.finish()?;
    Ok(())
}

/// The engines make the transcripts again, and a secret seed is for its owner alone.
fn is_left_out(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    name.starts_with('.') || name.ends_with('~') || ["expected.txt", "secret-seed.txt"].contains(&&*name)
}

/// A tutor's own suite may lie beside the built-in ones, and its solution must not be packed.
fn is_in_a_game_suite(path: &Path) -> bool {
    let suite = path.iter().nth(1).unwrap_or_default().to_string_lossy();
    let game = suite.strip_suffix("-full").unwrap_or(&suite);
    !game.is_empty() && Path::new("src/games").join(game.replace('-', "_")).is_dir()
}

fn compile_library(sources: &[&str], library: &Path) -> Result<(), Box<dyn Error>> {
    sources.iter().for_each(|source| println!("cargo::rerun-if-changed={source}"));
    if env::var("CARGO_CFG_TARGET_OS")? != "linux" {
        return Ok(fs::write(library, "")?);
    }
    // It names no C library, and so takes whichever one the program has.
    let mut compiler = cc::Build::new().opt_level(2).debug(false).try_get_compiler()?.to_command();
    let status = compiler
        .args(["-shared", "-fPIC", "-nostdlib", "-fno-stack-protector", "-s"])
        .args(sources)
        .arg("-o")
        .arg(library)
        .status()?;
    if status.success() { Ok(()) } else { Err(format!("could not compile {}", sources.join(" and ")).into()) }
}
