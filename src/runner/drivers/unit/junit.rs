//! JUnit: one process compiles the submission with its tests, and another runs them.

use std::path::PathBuf;

use super::hosted::{Host, enter};
use super::set_run::{SetResults, SetRun};
use crate::base::file_set::{FileSet, has_exact_extension};
use crate::exec::frameworks::{
    is_junit, java_compile_command, java_host, java_host_build, java_run_command, junit_jars,
};
use crate::exec::{Bundle, find_program};
use crate::judge::unit::Event;
use crate::judge::{Evidence, Failure, Keep, Verdict};
use crate::runner::build::toolchain::{BuildMode, Builder};
use crate::runner::cache::StoredTool;
use crate::runner::error::NotRun;
use crate::runner::schedule::jobs::Jobs;
use crate::suite::{BUILD_LIMITS, Framework};

/// What Java and JUnit hold, beside the heap. The heap gets half of a process's memory.
const JAVAS_MEMORY: u64 = 256 << 20;

const NO_JUNIT: &str = "JUnit 5 is not installed; on Debian or Ubuntu run `sudo apt-get install junit5`, or put the jar \
                        junit-platform-console-standalone in the tests' folder";
const NO_JDK: &str = "`javac` is not installed, or is not on the PATH; on Debian or Ubuntu, run `sudo apt-get install default-jdk-headless`";

pub fn run_junit(run: &SetRun, names: Option<&[&str]>) -> Result<SetResults, NotRun> {
    let (prepared, staff_files) = (run.prepared, run.staff_files());
    let mut own_jars = FileSet::default();
    let given = staff_files.by_path.iter().chain(&prepared.suite.supplied.files.by_path);
    own_jars.by_path.extend(
        given
            .filter(|(path, _)| has_exact_extension(path, &["jar"]))
            .map(|(path, data)| (path.clone(), data.clone())),
    );
    let mut jars: Vec<PathBuf> = own_jars.by_path.keys().cloned().collect();
    if !jars.iter().any(|jar| is_junit(jar)) {
        jars.splice(..0, junit_jars());
    }
    let key = format!("junit {}", run.group.name);
    let host =
        prepared.runner.shared_builds.get_or_build(key, || compile_host(prepared.jobs, &jars, own_jars))?;
    // The suite's own build is for its other cases. It may fail for a fault that only some tests meet.
    if !prepared.submission.missing.is_empty() {
        prepared.built(run.case)?;
    }
    let work = run.work(&Bundle::of(&prepared.submission.files)?, |_| false)?;
    let compiler = Host {
        framework: Framework::Junit,
        command: java_compile_command(&jars),
        work: &work,
        over: &[&host, &Bundle::of(&staff_files)?],
        memory: 0,
    };
    let limits = prepared.suite.build_limits;
    let (mut finished, events) = compiler.run_once(run, names, limits, true)?;
    let Some(compiled) =
        finished.files.take().filter(|_| matches!(events.last(), Some(Event::Done | Event::Again)))
    else {
        return Err(compiler.did_not_start(run, &finished, limits));
    };
    let (mut results, has_classes) = (SetResults::default(), matches!(events.last(), Some(Event::Again)));
    for event in events {
        match event {
            Event::CompileError { problem } => results.compile_errors.push(*problem),
            other => enter(other, names, &mut results),
        }
    }
    if has_classes {
        let (command, work) = (java_run_command(&jars, &run.group.folder), &run.built(compiled)?);
        Host { command, work, over: &[], memory: JAVAS_MEMORY.max(run.case.run.limits.memory), ..compiler }
            .run_all(run, names, &mut results)?;
    }
    Ok(results)
}

/// Compiles our own classes against `jars`, some of which may be among the suite's `own_jars`.
pub fn compile_host(jobs: &Jobs, jars: &[PathBuf], own_jars: FileSet) -> Result<Bundle, NotRun> {
    let lacking = |headline| NotRun::Failed(Failure::new(Verdict::HarnessError, headline));
    if find_program("javac").is_none() {
        return Err(lacking(NO_JDK));
    }
    if !jars.iter().any(|jar| is_junit(jar)) {
        return Err(lacking(NO_JUNIT));
    }
    let (line, mut sources) = (java_host_build(jars), java_host());
    sources.by_path.extend(own_jars.by_path);
    let mut named = sources.clone();
    named.add("line", &*line, false);
    let stored = StoredTool::of("javac", &named);
    if let Some(host) = stored.as_ref().and_then(StoredTool::read) {
        return Ok(host);
    }
    let finished =
        Builder { jobs, limits: BUILD_LIMITS, build_mode: BuildMode::Plain }.run(&line, &sources)?;
    let Some(host) = finished.files else {
        let said = jobs.without_scratch_path(&finished.outcome.printed.stdout);
        let failure = Failure::new(
            Verdict::HarnessError,
            "this machine's JUnit cannot be used; the tests need Java 11 and JUnit 5.8, or later ones",
        );
        return Err(NotRun::Failed(failure.with(Evidence::log(
            "The compiler said:",
            &said,
            Keep::Ends(10, 3),
        ))));
    };
    // Failing to keep it costs only time.
    let _ = stored.map(|stored| stored.write(&host));
    Ok(host)
}
