//! One case, one save, the engine alone, and a huge diff.

use std::fs;
use std::io::{self, BufRead, BufReader};
use std::process::Stdio;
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

/// From a save to the first verdict of `check --watch`, on the whole Freefall suite.
pub fn watch(bench: &Bench) -> Result<()> {
    let source = fs::read_to_string(repo("examples/freefall/laser-off-by-one/freefall.c"))?;
    bench.write("work/freefall.c", &source)?;
    let mut build = bench.command("gcc");
    build.args(["-o", "built", "work/freefall.c", "-lm"]);
    let mut check = bench.playmark("check --watch --sandbox full --submission work");
    let mut playmark = check.arg(repo("cases/freefall")).stdout(Stdio::piped()).spawn()?;
    let mut lines =
        BufReader::new(playmark.stdout.take().ok_or("no output")?).lines().map_while(io::Result::ok);
    let mut await_line = |start: &str| lines.find(|line| line.starts_with(start)).ok_or("playmark ended");
    let (mut to_verdict, mut to_count) = (Vec::new(), Vec::new());
    let mut measure = || -> Result<()> {
        await_line("Waiting")?;
        for save in 0..21 {
            let (compile, started) = (seconds(&mut build)?, Instant::now());
            bench.write("work/freefall.c", format!("{source}// {save}\n"))?;
            await_line("FAIL")?;
            to_verdict.push(started.elapsed().as_secs_f64() - compile);
            await_line("Waiting")?;
            to_count.push(started.elapsed().as_secs_f64() - compile);
        }
        Ok(())
    };
    let measured = measure();
    playmark.kill().and_then(|()| playmark.wait())?;
    measured?;
    println!(
        "from a save to the first verdict, less the same build on its own: {:.0} ms",
        1000.0 * median(to_verdict)
    );
    println!("from a save to the count, likewise: {:.0} ms", 1000.0 * median(to_count));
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
