//! `audit --fix` of each example course, from its solution and three inputs.

use std::fs::{self, File};

use crate::support::{Bench, Result, repo, seconds};

pub fn courses(bench: &Bench) -> Result<()> {
    for (course, file) in [("sokoban", "sokoban.c"), ("library", "library.py"), ("election", "Election.java")]
    {
        let example = repo("examples").join(course);
        let mut init = bench.playmark(&format!("init {course} --reference"));
        seconds(init.arg(example.join("solution")).arg("--inputs").arg(example.join("inputs")))?;
        let log = bench.path("audit.txt");
        let time =
            seconds(bench.playmark(&format!("audit {course} --fix -j 2")).stdout(File::create(&log)?))?;
        let printed = fs::read_to_string(log)?;
        let added = printed.lines().filter(|line| line.starts_with("added ")).count();
        println!("{time:5.1} s, {added} cases added: {}", printed.lines().last().unwrap_or_default());
        let caught = caught_bugs(bench, course, file)?;
        println!("It catches {} of {} bugs.", caught.iter().filter(|&&caught| caught).count(), caught.len());
    }
    Ok(())
}

/// For each of a course's planted bugs, whether its suite takes points for it.
fn caught_bugs(bench: &Bench, course: &str, file: &str) -> Result<Vec<bool>> {
    let mut caught = Vec::new();
    for patch in fs::read_dir(repo("tests/fixtures/course-bugs").join(course))? {
        bench.write(file, fs::read(bench.path(course).join("solution").join(file))?)?;
        seconds(bench.command("patch").arg("-si").arg(patch?.path()).arg(bench.path(file)))?;
        caught
            .push(bench.playmark(&format!("check {course} --submission {file}")).status()?.code() == Some(1));
    }
    Ok(caught)
}
