//! The marking page in a real browser, with a class that is half marked.

#[allow(dead_code, clippy::unwrap_used)]
#[path = "../../tests/cli/page/browser.rs"]
mod browser;

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::Instant;

use browser::Browser;
use serde_json::{Value, json};

use crate::support::{Bench, Result, median, repo, seconds};

const CLASS: usize = 1000;
const MOVES: usize = 40;
const RUBRIC: &str = "files: [freefall.c]\nbuild: gcc -o freefall freefall.c -lm\nrun: ./freefall\n\
    manual:\n  style: {points: 20, items: {Magic numbers: 2, Long function: 3}}\n";
/// Resolves, with the page's own clock, once it has drawn a frame with nothing left to do.
const SETTLED: &str = "new Promise((done) => { const look = () => document.body?.ariaBusy === 'false' \
    ? requestAnimationFrame(() => setTimeout(() => done(performance.now()))) : setTimeout(look); look(); })";

pub fn large_class(bench: &Bench) -> Result<()> {
    make_run(bench)?;
    let started = Instant::now();
    let mut server = bench.playmark("mark out --as ben --no-publish").stdout(Stdio::piped()).spawn()?;
    let mut lines =
        BufReader::new(server.stdout.take().ok_or("no output")?).lines().map_while(|line| line.ok());
    let address = lines.find(|line| line.starts_with("http://")).ok_or("no address")?;
    println!(
        "{CLASS} students, half of them marked: the server starts in {:.2} s",
        started.elapsed().as_secs_f64()
    );
    let measured = measure(&address);
    server.kill()?;
    server.wait()?;
    measured
}

fn measure(address: &str) -> Result<()> {
    let mut browser = Browser::start();
    let opened = browser.visit(address).eval(SETTLED).as_f64().ok_or("no time")?;
    println!("the page opens in {opened:.0} ms (the target is 1000)");
    browser.eval("addEventListener('keydown', (event) => (window.pressed = event.timeStamp), true)");
    for (key, what) in [("n", "next student"), ("d", "saving, and then the next student")] {
        let mut times = Vec::new();
        for _ in 0..MOVES {
            let before = browser.texts("h1");
            times.extend(
                browser.press(&[key]).eval(&format!("{SETTLED}.then((now) => now - pressed)")).as_f64(),
            );
            if browser.texts("h1") == before {
                return Err("the page did not move".into());
            }
        }
        let slowest = times.iter().copied().fold(0.0, f64::max);
        println!("{what}: median {:.0} ms, slowest {slowest:.0} ms (the target is 100)", median(times));
    }
    Ok(())
}

/// Students share one program, so that the cache spares the builds. The page does the same work for each of them.
fn make_run(bench: &Bench) -> Result<()> {
    bench.suite(RUBRIC, 100)?;
    let source = fs::read(repo("examples/freefall/correct/freefall.c"))?;
    (0..CLASS).try_for_each(|index| bench.write(&format!("class/z{index:04}/freefall.c"), &source))?;
    seconds(&mut bench.playmark("grade suite class --out out"))?;
    let results: Value = serde_json::from_slice(&fs::read(bench.path("out/results.json"))?)?;
    let mut file = String::new();
    for (index, result) in results["submissions"].as_array().ok_or("no class")?.iter().enumerate().step_by(2)
    {
        let comment = json!({"do": "comment", "text": "This would be clearer as a function of its own."});
        let deduction = json!({"do": "comment", "line": "style", "item": "Magic numbers"});
        let changes = [&comment, &comment, &comment, &deduction, &json!({"do": "done", "lines": ["style"]})];
        for (seq, mut change) in (10 * index..).zip(changes.map(Value::clone)) {
            (change["id"], change["seq"], change["by"]) =
                (json!(format!("a-{seq}")), json!(seq), json!("ana"));
            (change["student"], change["files"]) = (result["id"].clone(), result["hash"].clone());
            file += &format!("{change}\n");
        }
    }
    bench.write("out/marking/ana.jsonl", file)
}
