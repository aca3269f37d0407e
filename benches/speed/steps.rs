//! What steps cost: nothing for a case that passes, and little for one that fails.

use crate::support::{Bench, Result, median, repo, seconds};

const CASES: usize = 500;

pub fn cost(bench: &Bench) -> Result<()> {
    bench.prebuilt_suite(CASES)?;
    std::fs::create_dir(bench.path("suite/solution"))?;
    std::fs::copy(bench.path("work/freefall"), bench.path("suite/solution/freefall"))?;
    let source = std::fs::read_to_string(repo("examples/freefall/correct/freefall.c"))?;
    bench.write("wrong.c", source.replace("Game Won!", "Game won").replace("Game Lost!", "Game lost"))?;
    std::fs::create_dir(bench.path("wrong"))?;
    seconds(bench.command("gcc").args(["wrong.c", "-o", "wrong/freefall", "-lm"]))?;
    for (submission, name) in [("work", "a right program"), ("wrong", "a program that fails some cases")] {
        let mut ratios = Vec::new();
        for _ in 0..9 {
            let [with, without] = ["", "steps: off\n"].map(|keys| -> Result<f64> {
                bench.write(
                    "suite/suite.yaml",
                    format!("reference: solution\nrun: ./freefall\nexit: any\n{keys}"),
                )?;
                let started = std::time::Instant::now();
                let status = bench
                    .playmark(&format!("check suite --sandbox full --submission {submission}"))
                    .status()?;
                if status.code() != Some(i32::from(submission == "wrong")) {
                    return Err(format!("checking {submission} ended with {status}").into());
                }
                Ok(started.elapsed().as_secs_f64())
            });
            ratios.push(with? / without?);
        }
        println!("{CASES} cases, {name}: {:.2} times as long as with `steps: off`", median(ratios));
    }
    Ok(())
}
