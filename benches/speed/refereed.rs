//! Marking refereed submissions, build or loading included.

use std::ffi::OsStr;
use std::time::Instant;

use crate::support::{Bench, Result, peak_memory, repo, seconds};

/// Marks each game's example class on its whole suite, with nothing stored. If `PLAYMARK_BEFORE` names
/// another build of playmark, that marks the same class too, on the suite that it ships.
pub fn classes(bench: &Bench) -> Result<()> {
    let before = std::env::var_os("PLAYMARK_BEFORE").map(std::fs::canonicalize).transpose()?;
    for game in ["treasure", "ducks", "tetra", "tetra-full"] {
        let count = repo(&format!("examples/{game}")).read_dir()?.flatten();
        let count = count.filter(|entry| entry.path().is_dir()).count();
        let now = mark_class(bench, env!("CARGO_BIN_EXE_playmark").as_ref(), game, "now")?;
        print!("{game}: {count} submissions in {now:.1} s, {:.1} s for each", now / count as f64);
        if let Some(before) = &before {
            let before = mark_class(bench, before.as_os_str(), game, "before")?;
            print!("; before {before:.1} s; ratio {:.2}", now / before);
        }
        println!();
    }
    Ok(())
}

fn mark_class(bench: &Bench, playmark: &OsStr, game: &str, folder: &str) -> Result<f64> {
    let (suite, out) = (format!("{folder}/{game}"), format!("{folder}/{game}-out"));
    seconds(bench.command(playmark).args(["init", &suite, "--game", game]))?;
    let mut grade = bench.command(playmark);
    grade.args(["grade", "-j", "2", "--sandbox", "full", "--out", &out, &suite]);
    let started = Instant::now();
    let status = grade.arg(repo(&format!("examples/{game}"))).status()?;
    // 1 says that some example is left to a person.
    if !matches!(status.code(), Some(0 | 1)) {
        return Err(format!("{grade:?} ended with {status}").into());
    }
    Ok(started.elapsed().as_secs_f64())
}

/// The harness's memory as a dark game with undos grows.
pub fn dark_game(bench: &Bench) -> Result<()> {
    bench.write("suite/suite.yaml", "game: treasure\noptions: {dark: true}\nlimits: {cpu: 60s}\n")?;
    bench.write(
        "suite/long/map.txt",
        std::fs::read(repo("cases/treasure/snake/open-ground-first-walk/map.txt"))?,
    )?;
    for keys in [50, 500, 2000] {
        bench.write("suite/long/input.txt", format!("dadauudada {}\n", keys / 10))?;
        let mut check = bench.playmark("check suite -j 1 --submission");
        let (peak, status) = peak_memory(check.arg(repo("examples/treasure/correct-two-spaced-frames")))?;
        println!("{keys:4} keys: {:.1} MB, {status}", peak as f64 / 1000.0);
    }
    Ok(())
}
