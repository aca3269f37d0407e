//! Compiles the clock library that playmark embeds and preloads into submissions.

use std::env;
use std::path::PathBuf;

const SOURCE: &str = "src/exec/clock/clock.c";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed={SOURCE}");
    let library = PathBuf::from(env::var("OUT_DIR")?).join("clock.so");
    if env::var("CARGO_CFG_TARGET_OS")? != "linux" {
        return Ok(std::fs::write(library, "")?);
    }
    // It names no C library, and so takes whichever one the program has.
    let mut compiler = cc::Build::new().opt_level(2).debug(false).try_get_compiler()?.to_command();
    let status = compiler
        .args(["-shared", "-fPIC", "-nostdlib", "-fno-stack-protector", "-s", SOURCE, "-o"])
        .arg(library)
        .status()?;
    if status.success() { Ok(()) } else { Err(format!("could not compile {SOURCE}").into()) }
}
