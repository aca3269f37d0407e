//! Marking 50 pytest tests, against one bare run of pytest.

use crate::support::{Bench, Result, median, seconds};

pub fn pytest(bench: &Bench) -> Result<()> {
    let module = "def double(number):\n    return 2 * number\n";
    let test = |number| format!("\n\ndef test_{number}():\n    assert double({number}) == {}\n", 2 * number);
    let tests = format!("from double import double\n{}", (0..50).map(test).collect::<String>());
    bench.write(
        "suite/suite.yaml",
        "reference: solution\ntests:\n  unit: {framework: pytest, source: tests}\n",
    )?;
    for (path, text) in [
        ("suite/solution/double.py", module),
        ("suite/tests/test_double.py", &tests),
        ("work/double.py", module),
        ("bare/double.py", module),
        ("bare/test_double.py", &tests),
    ] {
        bench.write(path, text)?;
    }
    seconds(&mut bench.playmark("bless suite"))?;
    let (mut marking, mut bare) = (bench.playmark("check suite --submission work"), bench.command("pytest"));
    bare.args(["-q", "bare"]);
    let (mut marked, mut alone) = (Vec::new(), Vec::new());
    for _ in 0..21 {
        marked.push(seconds(&mut marking)?);
        alone.push(seconds(&mut bare)?);
    }
    let (marked, alone) = (median(marked), median(alone));
    println!(
        "50 pytest tests: check {:.0} ms, bare pytest {:.0} ms, ratio {:.2} (the target is under 1.3)",
        1000.0 * marked,
        1000.0 * alone,
        marked / alone
    );
    Ok(())
}
