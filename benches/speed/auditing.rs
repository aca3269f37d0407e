//! `audit --fix` of each example course, from its solution and three inputs.

use std::fs::{self, File};

use crate::support::{Bench, Result, repo, seconds};

pub fn courses(bench: &Bench) -> Result<()> {
    for course in ["sokoban", "library", "election"] {
        let example = repo("examples").join(course);
        let mut init = bench.playmark(&format!("init {course} --reference"));
        seconds(init.arg(example.join("solution")).arg("--inputs").arg(example.join("inputs")))?;
        let log = bench.path("audit.txt");
        let time =
            seconds(bench.playmark(&format!("audit {course} --fix -j 2")).stdout(File::create(&log)?))?;
        let printed = fs::read_to_string(log)?;
        let added = printed.lines().filter(|line| line.starts_with("added ")).count();
        println!("{time:5.1} s, {added} cases added: {}", printed.lines().last().unwrap_or_default());
    }
    Ok(())
}
