//! What source rules add to marking a C submission.

use crate::support::{Bench, Result, median, repo, seconds};

const RULES: &str = "source:\n  style:\n    points: 5\n    \
                     forbid: [global-variable, goto, continue, break-outside-switch, multiple-returns, recursion]\n    \
                     forbid_calls: [exit, system, printf]\n    require: [header-guards]\n    max_function_lines: 60\n";
const STANDARD: &str = "    standard: c99\n";

pub fn added_time(bench: &Bench) -> Result<()> {
    bench.write("class/one/freefall.c", std::fs::read(repo("examples/freefall/correct/freefall.c"))?)?;
    for cases in [10, 180] {
        let mut ratios = [Vec::new(), Vec::new()];
        for _ in 0..15 {
            let [without, with, with_standard] =
                ["", RULES, &[RULES, STANDARD].concat()].map(|keys| -> Result<f64> {
                    bench.suite(keys, cases)?;
                    seconds(&mut bench.playmark("grade suite class --out out --no-cache -j 1"))
                });
            let without = without?;
            ratios[0].push(with? / without);
            ratios[1].push(with_standard? / without);
        }
        let [with, with_standard] = ratios.map(|ratios| 100.0 * (median(ratios) - 1.0));
        println!(
            "Freefall with {cases} cases: 11 rules add {with:.1}%, and {with_standard:.1}% with `standard` too"
        );
    }
    Ok(())
}
