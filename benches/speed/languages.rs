//! A class in each of C, Python and Java, beside the least that any marker does.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use rayon::prelude::*;

use crate::support::{Bench, Result, median, peak_memory, repo, seconds};

const JOBS: usize = 2;
const ROUNDS: usize = 5;

struct Course {
    language: &'static str,
    /// Its folder in `examples`.
    example: &'static str,
    /// Whether every student hands in the example's solution, in place of its class.
    copies_solution: bool,
    file: &'static str,
    comment: &'static str,
    build: Option<&'static str>,
    run: String,
    students: usize,
    cases: usize,
}

/// A shim would take longer than Python does, and flatter playmark, which starts it less often.
fn python_course(students: usize, cases: usize) -> Course {
    let python = if Path::new("/usr/bin/python3").exists() { "/usr/bin/python3" } else { "python3" };
    Course {
        language: "Python that imports `re`",
        example: "library",
        copies_solution: false,
        file: "library.py",
        comment: "#",
        build: None,
        run: format!("{python} library.py"),
        students,
        cases,
    }
}

fn courses() -> [Course; 4] {
    let c = Course {
        language: "C",
        example: "sokoban",
        copies_solution: false,
        file: "sokoban.c",
        comment: "//",
        build: Some("gcc -o sokoban sokoban.c"),
        run: "./sokoban".into(),
        students: 40,
        cases: 100,
    };
    let java = Course {
        language: "Java",
        example: "election",
        copies_solution: false,
        file: "Election.java",
        comment: "//",
        build: Some("javac -encoding UTF-8 -d . Election.java"),
        run: "java Election".into(),
        students: 6,
        cases: 10,
    };
    let plain = Course { language: "Python with no imports", copies_solution: true, ..python_course(10, 30) };
    [c, plain, python_course(10, 30), java]
}

fn entries(folder: PathBuf) -> Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

impl Course {
    /// Makes `suite/` from the example's inputs and `class/` from its submissions, each taken in turn and over again.
    fn make(&self, bench: &Bench) -> Result<()> {
        let example = |name: &str| repo(&format!("examples/{}/{name}", self.example));
        let build = self.build.map_or(String::new(), |line| format!("build: {line}\n"));
        bench.write("suite/suite.yaml", format!("{build}run: {}\n", self.run))?;
        self.build(bench, &example("solution"), "solution")?;
        let mut answers = Vec::new();
        for input in entries(example("inputs"))? {
            let input = fs::read(input)?;
            answers.push((self.run(bench, "solution", &input)?, input));
        }
        for (index, (expected, input)) in answers.iter().cycle().take(self.cases).enumerate() {
            bench.write(&format!("suite/{index:04}/input.txt"), input)?;
            bench.write(&format!("suite/{index:04}/expected.txt"), expected)?;
        }
        let class = if self.copies_solution { vec![example("solution")] } else { entries(example("class"))? };
        for (index, like) in class.iter().cycle().take(self.students).enumerate() {
            let source = fs::read_to_string(like.join(self.file))?;
            bench.write(
                &format!("class/{index:04}/{}", self.file),
                format!("{source}{} {index}\n", self.comment),
            )?;
        }
        Ok(())
    }

    fn command(bench: &Bench, line: &str, folder: &str) -> Command {
        let mut words = line.split(' ');
        let program = words.next().unwrap_or_default();
        let made = program.strip_prefix("./").map(|name| bench.path(folder).join(name));
        let mut command = bench.command(made.unwrap_or(program.into()));
        command.args(words).current_dir(bench.path(folder));
        command
    }

    fn build(&self, bench: &Bench, submission: &Path, folder: &str) -> Result<()> {
        bench.write(&format!("{folder}/{}", self.file), fs::read(submission.join(self.file))?)?;
        self.build.map_or(Ok(()), |line| seconds(&mut Self::command(bench, line, folder)).map(drop))
    }

    fn run(&self, bench: &Bench, folder: &str, input: &[u8]) -> Result<Vec<u8>> {
        let mut child =
            Self::command(bench, &self.run, folder).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        child.stdin.take().ok_or("no pipe")?.write_all(input)?;
        Ok(child.wait_with_output()?.stdout)
    }

    /// Compiles, spawns and compares bytes, with no isolation. Returns how many cases were passed.
    fn floor(&self, bench: &Bench) -> Result<usize> {
        let mark = |student: usize| -> Result<usize> {
            let folder = format!("floor/{student:04}");
            self.build(bench, &bench.path(&format!("class/{student:04}")), &folder)?;
            let passes = |case: usize| {
                let read = |name| fs::read(bench.path(&format!("suite/{case:04}/{name}")));
                Ok(usize::from(self.run(bench, &folder, &read("input.txt")?)? == read("expected.txt")?))
            };
            (0..self.cases).into_par_iter().map(passes).sum()
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(JOBS).build()?;
        pool.install(|| (0..self.students).into_par_iter().map(mark).sum())
    }
}

fn grade(bench: &Bench, flags: &str) -> Command {
    let mut command = bench.playmark(&format!("grade suite class --out out -j {JOBS} --sandbox full{flags}"));
    command.env("XDG_CACHE_HOME", bench.path("caches"));
    command
}

/// How many cases the last `grade` passed. Its results are removed, so that the next one starts afresh.
fn take_passes(bench: &Bench) -> Result<usize> {
    let results: serde_json::Value = serde_json::from_slice(&fs::read(bench.path("out/results.json"))?)?;
    fs::remove_dir_all(bench.path("out"))?;
    let submissions = results["submissions"].as_array().ok_or("no submissions")?;
    let cases = submissions.iter().filter_map(|submission| submission["cases"].as_array()).flatten();
    Ok(cases.filter(|case| case["verdict"] == "pass").count())
}

pub fn against_the_floor(_: &Bench) -> Result<()> {
    println!("{JOBS} jobs, medians of {ROUNDS} rounds");
    for course in courses() {
        let bench = &Bench::new()?;
        course.make(bench)?;
        let ways = if course.build.is_some() { &[""][..] } else { &["", " --no-fork"] };
        // Taking turns, and dividing within a round, cancels the machine's drift.
        let mut rounds = Vec::new();
        for _ in 0..ROUNDS {
            let started = Instant::now();
            let passes = course.floor(bench)?;
            let mut round = vec![started.elapsed().as_secs_f64()];
            for flags in ways {
                round.push(seconds(&mut grade(bench, flags))?);
                if take_passes(bench)? != passes {
                    return Err(format!("playmark and the floor disagree on {}", course.language).into());
                }
            }
            rounds.push(round);
        }
        let time = |index: usize| median(rounds.iter().map(|round| round[index]).collect());
        let Course { language, students, cases, .. } = course;
        println!("{language}, {students} submissions of {cases} cases: the floor takes {:.2} s", time(0));
        for (index, flags) in (1..).zip(ways) {
            let rate = median(rounds.iter().map(|round| round[0] / round[index]).collect());
            println!("  grade{flags}: {:.2} s, {rate:.2} of the floor's rate", time(index));
        }
    }
    Ok(())
}

pub fn python_scale(_: &Bench) -> Result<()> {
    const CASES: usize = 10;
    for students in [100, 1000] {
        let bench = &Bench::new()?;
        python_course(students, CASES).make(bench)?;
        let started = Instant::now();
        let (peak, status) = peak_memory(&mut grade(bench, ""))?;
        let time = started.elapsed().as_secs_f64();
        println!(
            "{students:4} Python submissions of {CASES} cases: {time:5.1} s, {:.0} ms for each, {} MB, {} passes, {status}",
            1000.0 * time / students as f64,
            peak / 1000,
            take_passes(bench)?
        );
    }
    Ok(())
}
