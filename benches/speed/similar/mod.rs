//! `playmark similar`: how well it ranks copies beside two other tools, and what a large class costs.

mod classes;
mod disguises;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use classes::{Ranking, SETS, TASKS, code_in, write_class};
use disguises::{Code, Level, disguise};
use playmark::engine::{Chance, Seeded};

use crate::support::{Bench, Result, peak_memory, repo, seconds};

const PEERS: [&str; 2] = ["compare50==1.2.15", "copydetect==0.5.0"];
const TOOLS: [&str; 3] = ["playmark", "compare50", "copydetect"];
/// The size of a made-up submission.
const LINES: usize = 500;

pub fn ranking(bench: &Bench) -> Result<()> {
    let python = install_peers(bench)?;
    println!("For each tool: average precision, and the rank of the worst true pair");
    println!("{:24} {:>5} {}", "", "true", TOOLS.map(|tool| format!("{tool:>12}")).concat());
    let mut times = [0.0; 3];
    for set in SETS {
        let mut precisions = Vec::new();
        for &task in TASKS {
            let class = format!("{set}-{}", task.0);
            write_class(&bench.path(&class), task, set)?;
            let true_pairs = Ranking::of(&bench.path(&class), "")?.true_pairs;
            if true_pairs == 0 {
                continue;
            }
            print!("{class:24} {true_pairs:5} ");
            for (tool, time) in TOOLS.iter().zip(&mut times) {
                *time += run(bench, &python, tool, &class)?;
                let ranking =
                    Ranking::of(&bench.path(&class), &fs::read_to_string(bench.path("out/pairs.csv"))?)?;
                print!("{:8.3} {:3}", ranking.average_precision, ranking.worst_rank);
                precisions.push(ranking.average_precision);
            }
            println!();
        }
        let mean =
            |tool| precisions.iter().skip(tool).step_by(3).sum::<f64>() * 3.0 / precisions.len() as f64;
        println!(
            "{:30} {}",
            format!("{set}: mean"),
            [0, 1, 2].map(|tool| format!("{:8.3}    ", mean(tool))).concat()
        );
    }
    println!("{:30} {}", "seconds in all", times.map(|time| format!("{time:8.1}    ")).concat());
    Ok(())
}

pub fn scale(bench: &Bench) -> Result<()> {
    let python = install_peers(bench)?;
    for size in [100, 1000] {
        let class = format!("class-{size}");
        write_large_class(bench, &class, size)?;
        let started = Instant::now();
        let (peak, status) = peak_memory(&mut bench.playmark(&format!("similar {class} --out out")))?;
        let time = started.elapsed().as_secs_f64();
        if !status.success() {
            return Err(format!("similar ended with {status}").into());
        }
        let ranking = Ranking::of(&bench.path(&class), &fs::read_to_string(bench.path("out/pairs.csv"))?)?;
        println!(
            "{size} submissions of {LINES} lines: {time:.1} s, {} MB, a page of {} kB; the {} copies are in the first {}",
            peak / 1000,
            bench.path("out/index.html").metadata()?.len() / 1000,
            ranking.true_pairs,
            ranking.worst_rank
        );
    }
    for tool in &TOOLS[1..] {
        println!("{tool} on the 100: {:.1} s", run(bench, &python, tool, "class-100")?);
    }
    Ok(())
}

/// Has a tool write `out/pairs.csv`, and returns the seconds that it took.
fn run(bench: &Bench, python: &Path, tool: &str, class: &str) -> Result<f64> {
    if tool == TOOLS[0] {
        return seconds(&mut bench.playmark(&format!("similar {class} --out out")));
    }
    seconds(bench.command(python).arg(repo("benches/speed/similar/peers.py")).args([
        tool,
        class,
        "out/pairs.csv",
    ]))
}

/// Returns the Python that has them.
fn install_peers(bench: &Bench) -> Result<PathBuf> {
    let home = Path::new(env!("CARGO_TARGET_TMPDIR")).join("similar-peers");
    let python = home.join("bin/python");
    if !python.exists() {
        seconds(bench.command("python3").args(["-m", "venv"]).arg(&home))?;
    }
    seconds(
        bench.command(&python).args(["-m", "pip", "install", "--disable-pip-version-check"]).args(PEERS),
    )?;
    Ok(python)
}

/// Each submission draws functions from the examples in C, and changes a third of their operators. So the class
/// shares many phrases, which is what costs time. One in 50 is a heavily disguised copy of the one before.
fn write_large_class(bench: &Bench, class: &str, size: usize) -> Result<()> {
    const OPERATORS: [&str; 8] = ["+", "-", "*", "/", "<", "==", "&&", "%"];
    // Each function is cut at its operators.
    let mut functions: Vec<Vec<String>> = Vec::new();
    for (task, examples) in &TASKS[..2] {
        for example in *examples {
            for (_, text) in code_in(&repo(&format!("examples/{task}/{example}")))? {
                let mut code = Code { extension: "c", text };
                code.edit(|_, node| {
                    let operator = node
                        .child_by_field_name("operator")
                        .filter(|_| node.kind() == "binary_expression")?;
                    Some(vec![(operator.start_byte()..operator.start_byte(), "/*@*/".into())])
                });
                code.edit(|code, node| {
                    let pieces = || code.of(node).split("/*@*/").map(String::from).collect();
                    functions.extend((node.kind() == "function_definition").then(pieces));
                    None
                });
            }
        }
    }
    let (mut chance, mut text) = (Seeded::new(1), String::new());
    for index in 0..size {
        if index % 50 == 49 {
            for (name, part) in disguise(&[("main.c".into(), text.clone())], Level::Heavy, index as u64) {
                bench.write(&format!("{class}/s{:04}+copy/{name}", index - 1), part)?;
            }
            continue;
        }
        text.clear();
        while text.matches('\n').count() < LINES {
            let pieces = &functions[chance.pick(functions.len())];
            text += &pieces[0];
            for piece in &pieces[1..] {
                let rest = piece.split_once(' ').filter(|(old, _)| old.len() <= 2 && chance.pick(3) == 0);
                text +=
                    &rest.map_or(piece.clone(), |(_, rest)| format!("{} {rest}", OPERATORS[chance.pick(8)]));
            }
            text += "\n\n";
        }
        bench.write(&format!("{class}/s{index:04}/main.c"), &text)?;
    }
    Ok(())
}
