//! `hunt` and diagnosis, on planted bugs and on the correct examples.

#[path = "../../tests/cli/planted_bugs.rs"]
mod planted_bugs;

use std::fs;
use std::path::Path;
use std::process::Stdio;
use std::time::Instant;

use crate::support::{Bench, Result, median, repo, seconds};

/// Hunts with the default budget. Returns the seconds that it took, and what it printed.
fn hunt(bench: &Bench, suite: &Path, submission: &Path, out: &str) -> Result<(f64, String)> {
    let mut command = bench.playmark(&format!("hunt -j 2 --out {out} --submission"));
    command.arg(submission).arg(suite).stdout(Stdio::piped());
    let started = Instant::now();
    let output = command.output()?;
    match output.status.code() {
        Some(0 | 1) => Ok((started.elapsed().as_secs_f64(), String::from_utf8(output.stdout)?)),
        _ => Err(format!("{command:?} ended with {}", output.status).into()),
    }
}

/// The lines of stone and the commands of each find under this folder.
fn sizes(folder: &Path) -> Result<Vec<(usize, usize)>> {
    let files = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let size = |file: walkdir::DirEntry| {
        let script = fs::read_to_string(file.path())?;
        let stones: usize = script.lines().next().unwrap_or_default().parse()?;
        Ok((stones, script.lines().count() - 1 - stones))
    };
    files.filter(|file| file.file_name() == "input.txt").map(size).collect()
}

pub fn planted(bench: &Bench) -> Result<()> {
    let bugs = planted_bugs::all()?;
    bugs.iter().try_for_each(|bug| bench.write(&format!("class/{}/freefall.c", bug.name), bug.source()))?;
    seconds(bench.playmark("grade -j 2 --out out").arg(repo("cases/freefall")).arg("class"))?;
    let results: serde_json::Value = serde_json::from_slice(&fs::read(bench.path("out/results.json"))?)?;

    let (mut times, mut all_sizes) = (Vec::new(), Vec::new());
    let [mut found, mut once, mut passed, mut named, mut misnamed] = [0; 5];
    for bug in &bugs {
        let marked =
            results["submissions"].as_array().into_iter().flatten().find(|marked| marked["id"] == *bug.name);
        let marked = marked.ok_or("a bug was not marked")?;
        let (time, printed) =
            hunt(bench, &repo("cases/freefall"), &Path::new("class").join(&bug.name), &bug.name)?;
        let sizes = sizes(&bench.path(&bug.name))?;
        let in_grade =
            marked["diagnoses"].as_array().into_iter().flatten().filter_map(|one| one["mistake"].as_str());
        let in_hunt = printed.split("Diagnosis (").skip(1).filter_map(|rest| rest.split(')').next());
        let diagnoses: Vec<&str> = in_grade.chain(in_hunt).collect();
        println!(
            "{:38} {time:5.1} s, finds {sizes:?}, score {}, {diagnoses:?}",
            bug.name, marked["exact_score"]
        );
        found += usize::from(!sizes.is_empty());
        once += usize::from(sizes.len() == 1);
        passed += usize::from(marked["score"] == 100);
        named += usize::from(diagnoses.iter().any(|&name| Some(name) == bug.known_as.as_deref()));
        misnamed += usize::from(diagnoses.iter().any(|&name| Some(name) != bug.known_as.as_deref()));
        times.push(time);
        all_sizes.extend(sizes);
    }
    let middle =
        |part: fn(&(usize, usize)) -> usize| median(all_sizes.iter().map(|size| part(size) as f64).collect());
    let known = bugs.iter().filter(|bug| bug.known_as.is_some()).count();
    println!("{found} of {} found, {once} as one find, in a median of {:.1} s", bugs.len(), median(times));
    println!(
        "the median find has {} lines of stone and {} commands",
        middle(|size| size.0),
        middle(|size| size.1)
    );
    println!(
        "{passed} pass the shipped suite; {named} of {known} known ones are named; {misnamed} get another name"
    );
    Ok(())
}

pub fn correct(bench: &Bench) -> Result<()> {
    for suite in ["freefall", "tetris", "treasure", "ducks", "tetra", "tetra-full"] {
        let examples =
            walkdir::WalkDir::new(repo("examples").join(suite)).min_depth(1).max_depth(1).sort_by_file_name();
        for example in examples.into_iter().flatten() {
            let name = example.file_name().to_string_lossy();
            if name.starts_with("correct") {
                let (time, printed) =
                    hunt(bench, &repo("cases").join(suite), example.path(), &format!("{suite}-{name}"))?;
                let verdict = printed.lines().rfind(|line| line.contains(" scripts")).unwrap_or_default();
                println!("{suite:10} {name:32} {time:5.1} s: {verdict}");
            }
        }
    }
    Ok(())
}

/// Freefall with a reference and a grammar in place of its engine.
pub fn by_grammar(bench: &Bench) -> Result<()> {
    bench.write("suite/suite.yaml", include_str!("../../tests/fixtures/freefall-by-reference.yaml"))?;
    bench.write("suite/freefall.c", fs::read_to_string(repo("examples/freefall/correct/freefall.c"))?)?;
    bench.write("suite/tests/a/input.txt", "1\n0 7 1 1\n2\n")?;
    seconds(&mut bench.playmark("bless suite"))?;
    let (time, _) = hunt(bench, "suite".as_ref(), "suite/freefall.c".as_ref(), "correct")?;
    println!("the correct program: {time:.1} s, {} finds", sizes(&bench.path("correct"))?.len());
    let (mut times, mut finds) = (Vec::new(), Vec::new());
    for bug in planted_bugs::all()? {
        bench.write("work/freefall.c", bug.source())?;
        let (time, _) = hunt(bench, "suite".as_ref(), "work".as_ref(), &bug.name)?;
        let sizes = sizes(&bench.path(&bug.name))?;
        println!("{:38} {time:5.1} s, finds {sizes:?}", bug.name);
        times.push(time);
        finds.push(sizes.len());
    }
    let (found, once) = (finds.iter().filter(|&&finds| finds > 0), finds.iter().filter(|&&finds| finds == 1));
    println!(
        "{} of {} found, {} as one find, in a median of {:.1} s",
        found.count(),
        finds.len(),
        once.count(),
        median(times)
    );
    Ok(())
}

/// A default hunt with no generator: in a C menu program, which is watched, and in Freefall, which need not be.
pub fn by_guessing(bench: &Bench) -> Result<()> {
    let bank = ["2;ann;bob;1;ann;50;2;ann;20;3;9;", "1;cy;2;cy;5;3;9;", "3;di;ed;flo;1;flo;7;1;ed;12;9;"];
    let freefall =
        ["1;0 7 1 1;1 1;2;3;", "2;3 2 4 1;5 7 1 4;3;2;4;", "3;1 0 15 1;2 3 2 2;9 9 1 1;1 -1;5 1;2;"];
    for (name, inputs) in [("bank", bank), ("freefall", freefall)] {
        let program = repo(&format!("tests/cli/programs/{name}.c"));
        for (number, input) in inputs.iter().enumerate() {
            bench.write(&format!("{name}-inputs/{number}.txt"), input.replace(';', "\n"))?;
        }
        seconds(bench.playmark(&format!("init {name} --inputs {name}-inputs --reference")).arg(&program))?;
        let (time, printed) = hunt(bench, name.as_ref(), &program, &format!("{name}-finds"))?;
        println!("{name:10} {time:5.1} s: {}", printed.lines().next_back().unwrap_or_default());
    }
    Ok(())
}
