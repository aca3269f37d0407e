//! Whole classes, builds included.

use std::fs;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use crate::support::{Bench, Result, peak_memory, repo, seconds};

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
    for size in [100, 300, 1000] {
        make_class(bench, &size.to_string(), size)?;
        let started = Instant::now();
        let (peak, status) =
            peak_memory(&mut bench.playmark(&format!("grade suite {size} --out out -j 2 --sandbox full")))?;
        let each = started.elapsed().as_secs_f64() / size as f64;
        let ratio = each / *first_rate.get_or_insert(each);
        println!(
            "{size:4} submissions of 100 cases: {:5.1} s, {ratio:.2} of the first time for each, {} MB, {status}",
            each * size as f64,
            peak / 1000
        );
    }
    Ok(())
}

/// The example class at 1 job and at 16, with two busy threads for each processor beside it.
pub fn loaded(bench: &Bench) -> Result<()> {
    let done = AtomicBool::new(false);
    let grade = |jobs: usize| -> Result<(f64, Vec<u8>)> {
        let mut command = bench.playmark(&format!("grade -j {jobs} --sandbox full --out out"));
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
