//! Whole classes, builds included.

use std::fs;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use crate::support::{Bench, Result, median, peak_memory, repo, seconds};

/// How many of each hundred submissions are like each example.
const MIX: &[(&str, usize)] = &[
    ("correct", 40),
    ("laser-off-by-one", 15),
    ("blast-too-wide", 15),
    ("stops-at-stage-2", 12),
    ("stage-1-only", 10),
    ("does-not-compile", 4),
    ("crashes", 3),
    ("loops-at-end", 1),
];
const LIMITS: &str = "limits: {cpu: 1s, wall: 5s, output: 1MiB}\n";

/// No two have the same source, or compile to the same program.
fn make_class(bench: &Bench, folder: &str, size: usize) -> Result<()> {
    let examples: Vec<&str> =
        MIX.iter().flat_map(|&(name, share)| std::iter::repeat_n(name, share)).collect();
    (0..size).try_for_each(|index| {
        let source = fs::read_to_string(repo(&format!(
            "examples/freefall/{}/freefall.c",
            examples[index * 37 % 100]
        )))?;
        bench.write(
            &format!("{folder}/{index:04}/freefall.c"),
            format!("{source}\nint serial_number = {index};\n"),
        )
    })
}

pub fn scale(bench: &Bench) -> Result<()> {
    bench.suite(LIMITS, 100)?;
    let mut first_rate = None;
    for size in [100, 1000] {
        make_class(bench, &size.to_string(), size)?;
        let grade = || bench.playmark(&format!("grade suite {size} --out out-{size} -j 2 --sandbox full"));
        let started = Instant::now();
        let (peak, status) = peak_memory(&mut grade())?;
        let each = started.elapsed().as_secs_f64() / size as f64;
        let ratio = each / *first_rate.get_or_insert(each);
        println!(
            "{size:4} submissions of 100 cases: {:5.1} s, {ratio:.2} of the first time for each, {} MB, {status}",
            each * size as f64,
            peak / 1000
        );
        if size == 1000 {
            regrade(bench, &mut grade(), each * size as f64)?;
        }
    }
    Ok(())
}

/// `grade` has just marked the class of 1,000 for the first time.
fn regrade(bench: &Bench, grade: &mut Command, first: f64) -> Result<()> {
    let results = || fs::read(bench.path("out-1000/results.json"));
    let before = results()?;
    let unchanged = median((0..3).map(|_| seconds(grade)).collect::<Result<_>>()?);
    let same = if results()? == before { "the same" } else { "DIFFERENT" };
    println!(
        "  unchanged: {unchanged:.2} s, {:.1}% of the first run; results.json is {same}",
        100.0 * unchanged / first
    );
    for (change, keys) in [("new points", "points: 3"), ("one case changed", "seed: 1")] {
        bench.write("suite/0000/case.yaml", keys)?;
        let time = seconds(grade)?;
        println!("  {change}: {time:.2} s, {:.1}% of the first run", 100.0 * time / first);
    }
    let files = walkdir::WalkDir::new(bench.path("out-1000/cache")).into_iter().flatten();
    println!(
        "  the cache: {} MB",
        files.flat_map(|file| file.metadata()).map(|file| file.len()).sum::<u64>() / 1_000_000
    );
    Ok(())
}

/// The example class at 1 job and at 16, with two busy threads for each processor beside it.
pub fn loaded(bench: &Bench) -> Result<()> {
    let done = AtomicBool::new(false);
    let grade = |jobs: usize| -> Result<(f64, Vec<u8>)> {
        let mut command = bench.playmark(&format!("grade -j {jobs} --sandbox full --out out --no-cache"));
        Ok((
            seconds(command.arg(repo("cases/freefall")).arg(repo("examples/freefall")))?,
            fs::read(bench.path("out/results.json"))?,
        ))
    };
    let quiet = grade(2)?;
    let loaded = std::thread::scope(|scope| {
        for _ in 0..2 * std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| std::iter::repeat_with(|| done.load(Ordering::Relaxed)).find(|&done| done));
        }
        let results = [1, 16].map(|jobs| (jobs, grade(jobs)));
        done.store(true, Ordering::Relaxed);
        results
    });
    for (jobs, result) in loaded {
        let (time, results) = result?;
        let same = if results == quiet.1 { "the same" } else { "DIFFERENT" };
        println!(
            "-j {jobs} under load: {:.1} times as long as on a quiet machine; results.json is {same}",
            time / quiet.0
        );
    }
    Ok(())
}
