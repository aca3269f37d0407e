//! One case, the engine alone, and a huge diff.

use std::time::Instant;

use crate::support::{Bench, Result, median, repo, seconds};

pub fn latency(bench: &Bench) -> Result<()> {
    bench.prebuilt_suite(2000)?;
    let source = repo("examples/freefall/correct");
    let mut with_build = bench.playmark("check --sandbox full --submission");
    with_build.arg(&source).arg(repo("cases/freefall/laser/three-at-most"));
    let mut build = bench.command("sh");
    build.args(["-c", "gcc -o built \"$0\" -lm"]).arg(source.join("freefall.c"));
    let mut prebuilt = bench.playmark("check suite/0007 --submission work --sandbox full");
    let (mut alone, mut beyond) = (Vec::new(), Vec::new());
    for _ in 0..31 {
        alone.push(seconds(&mut prebuilt)?);
        beyond.push(seconds(&mut with_build)? - seconds(&mut build)?);
    }
    println!("check of one case, prebuilt: {:.1} ms", 1000.0 * median(alone));
    println!("check of one case, less the same build on its own: {:.1} ms", 1000.0 * median(beyond));
    Ok(())
}

pub fn engine(bench: &Bench) -> Result<()> {
    const COMMANDS: usize = 2_000_000;
    // A marcher keeps the map from being cleared. A shift every so often would end the game, so they come first.
    let round = ["1 1\n", "2\n", "1 -1\n", "2\n", "4\n", "1 -1\n", "5 1\n", "1 1\n"];
    bench.write(
        "script",
        format!("3\n0 0 15 1\n1 0 2 2\n-3 4 5 3\n3\n3\n3\n{}", round.concat().repeat(COMMANDS / round.len())),
    )?;
    let mut replay = bench.playmark("replay --game freefall script");
    let mut count = bench.command("sh");
    count.args([
        "-c",
        &format!("test $(\"$0\" replay --game freefall script | grep -c P) -gt {COMMANDS}"),
        env!("CARGO_BIN_EXE_playmark"),
    ]);
    seconds(&mut count)?;
    let rates = (0..5).map(|_| Ok(COMMANDS as f64 / seconds(&mut replay)?)).collect::<Result<_>>()?;
    println!("replay, parsed and rendered on one core: {:.1} million commands a second", median(rates) / 1e6);
    Ok(())
}

pub fn diff(bench: &Bench) -> Result<()> {
    let lines = |word| (0..100_000).map(|number| format!("{word} {number}\n")).collect::<String>();
    bench.write("suite/suite.yaml", "run: cat actual\n")?;
    bench.write("suite/one/input.txt", "")?;
    for (name, expected, actual) in [
        ("100,000 lines that all differ", lines("old"), lines("new")),
        ("one line of 5 MiB that differs at its end", "a".repeat(5 << 20), "a".repeat((5 << 20) - 1) + "b"),
    ] {
        bench.write("suite/one/expected.txt", expected)?;
        bench.write("work/actual", actual)?;
        let started = Instant::now();
        let status = bench.playmark("check suite --submission work").status()?;
        println!("{name}: {:.0} ms, {status}", 1000.0 * started.elapsed().as_secs_f64());
    }
    Ok(())
}
