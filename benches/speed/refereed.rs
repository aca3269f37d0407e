//! One refereed submission, build or loading included.

use crate::support::{Bench, Result, peak_memory, repo, seconds};

pub fn submissions(bench: &Bench) -> Result<()> {
    for (game, flags) in [("treasure", " --filter [!l]*"), ("ducks", ""), ("tetra", ""), ("tetra-full", "")] {
        let mut examples: Vec<_> =
            repo(&format!("examples/{game}")).read_dir()?.flatten().map(|entry| entry.file_name()).collect();
        examples.retain(|name| name.to_string_lossy().starts_with("correct"));
        examples.sort();
        for name in examples {
            let mut check = bench.playmark(&format!("check -j 2 --sandbox full{flags} --submission"));
            check.arg(repo(&format!("examples/{game}")).join(&name)).arg(repo(&format!("cases/{game}")));
            println!("{game}{flags}, {}: {:.1} s", name.display(), seconds(&mut check)?);
        }
    }
    Ok(())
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
