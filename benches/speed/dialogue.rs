//! A program that prompts 20 times, given its input all at once and a line at a time.

use crate::support::{Bench, Result, median, seconds};

const PROMPTS: usize = 20;
const IN_C: &str = "#include <stdio.h>\nint main(void) { for (int i = 0, n; i < 20; i++) { \
                    printf(\"Number: \"); scanf(\"%d\", &n); printf(\"Twice is %d\\n\", 2 * n); } }";
const IN_PYTHON: &str = "for _ in range(20):\n    print('Twice is', 2 * int(input('Number: ')))\n";

pub fn prompts(bench: &Bench) -> Result<()> {
    bench.write("work/main.c", IN_C)?;
    bench.write("work/main.py", IN_PYTHON)?;
    seconds(bench.command("gcc").args(["-o", "work/main", "work/main.c"]))?;
    let each = |line: fn(usize) -> String| (0..PROMPTS).map(line).collect::<String>();
    let (input, output) = (each(|n| format!("{n}\n")), each(|n| format!("Number: Twice is {}\n", 2 * n)));
    bench.write("suite/plain/input.txt", &input)?;
    bench.write("suite/plain/expected.txt", output)?;
    bench.write("suite/prompts/input.txt", &input)?;
    bench.write("suite/prompts/expected.txt", each(|n| format!("{{{{prompt}}}}\nTwice is {}\n", 2 * n)))?;
    bench.write("suite/prompts/case.yaml", "compare: {prompts: ignore}\n")?;
    let steps = each(|n| format!("- expect: Number\n- send: {n}\n- expect: Twice is {}\n", 2 * n));
    bench.write("suite/dialogue/case.yaml", format!("dialogue:\n{steps}- exit: 0\n"))?;
    for (language, run) in [("C", "./main"), ("Python", "python3 main.py")] {
        bench.write("suite/suite.yaml", format!("run: {run}\n"))?;
        let mut times = [const { Vec::new() }; 3];
        for _ in 0..21 {
            for (case, times) in ["plain", "prompts", "dialogue"].iter().zip(&mut times) {
                times.push(
                    1000.0 * seconds(&mut bench.playmark(&format!("check suite/{case} --submission work")))?,
                );
            }
        }
        let [plain, prompts, dialogue] = times.map(median);
        let bound = 2.0 * plain + 20.0;
        println!(
            "{language}: plain {plain:.1} ms, prompts {prompts:.1} ms, dialogue {dialogue:.1} ms (the bound is {bound:.1} ms)"
        );
    }
    Ok(())
}
