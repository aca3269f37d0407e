//! Having Racket examine a submission for the source rules, once for all of them.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::{Value, json};

use super::process::{Halt, Process, Reply, driver_failed, limits_to_json};
use super::session::{end, explain_halt};
use super::{host, loading};
use crate::engine::Source;
use crate::engine::referee::Referee;
use crate::engine::referee::racket::RacketReferee;
use crate::exec::{Bundle, Executor, Launch};
use crate::runner::build::PreparedSubmission;
use crate::runner::error::NotRun;
use crate::runner::examination::Examination;
use crate::runner::log_subject::subject;
use crate::runner::schedule::jobs::Concurrency;
use crate::suite::{Case, RacketRule, Suite};

/// It starts Racket only if no referee's process has done the work already.
pub fn examination<'a>(prepared: &'a PreparedSubmission, case: &Case) -> Result<&'a Examination, NotRun> {
    prepared.source.examination.get_or_init(|| in_own_process(prepared, case)).as_ref().map_err(Clone::clone)
}

/// Uses a process that has no more cases to judge, and spoils it for any. If that goes wrong, nothing is kept.
pub fn in_passing(prepared: &PreparedSubmission, process: &mut Process, case: &Case) {
    let (Ok(request), None) = (request(prepared, case), prepared.source.examination.get()) else { return };
    match ask(prepared, process, &request) {
        Ok(examination) if !examination.was_delayed => _ = prepared.source.examination.set(Ok(examination)),
        _ => log::debug!("{}: the referee's process could not examine it, so another will", subject()),
    }
}

fn in_own_process(prepared: &PreparedSubmission, case: &Case) -> Result<Examination, NotRun> {
    log::debug!("{}: starting Racket for the source rules", subject());
    let (request, submitted) = (request(prepared, case)?, Bundle::of(&prepared.submission.files)?);
    host::with_launch(prepared, referee_of(prepared.suite).as_deref(), &submitted, &[case], |launch| {
        let attempt = |concurrency| {
            let run = |executor: &mut Executor| converse(prepared, executor, launch, &request, concurrency);
            prepared.jobs.with_executor(concurrency, run)
        };
        let (result, is_in_doubt) = attempt(Concurrency::Shared)?;
        if !is_in_doubt {
            return result;
        }
        log::debug!("{}: running its tests again alone, as a busy machine may be why one failed", subject());
        attempt(Concurrency::Alone)?.0
    })
}

/// Also says whether other programs may have spoilt the result.
fn converse(
    prepared: &PreparedSubmission,
    executor: &mut Executor,
    launch: &Launch,
    request: &Value,
    concurrency: Concurrency,
) -> Result<(Result<Examination, NotRun>, bool), NotRun> {
    let mut process = Process::new(executor.start(launch)?);
    let answer = process.reply().ok().map(|_| ask(prepared, &mut process, request));
    process.was_delayed |= matches!(answer, Some(Ok(Examination { was_delayed: true, .. })));
    let (finished, is_in_doubt) = end(process, concurrency)?;
    let result = match answer {
        Some(Ok(examination)) => Ok(examination),
        Some(Err(halt)) => Err(NotRun::Failed(explain_halt(halt, &finished, launch.limits)?)),
        None => Err(NotRun::Failed(driver_failed(&finished.outcome.printed.stderr))),
    };
    Ok((result, is_in_doubt))
}

fn ask(prepared: &PreparedSubmission, process: &mut Process, request: &Value) -> Result<Examination, Halt> {
    match process.order("examine", request, host::load_limits(prepared))? {
        Reply::Examined(examination) => Ok(*examination),
        _ => Err(Halt::Broken("a reply came out of turn".into())),
    }
}

/// It covers all of the suite's rules. With no `roots`, Racket chooses the program as it does for a referee.
fn request(prepared: &PreparedSubmission, case: &Case) -> Result<Value, NotRun> {
    let files = loading::programs(&prepared.submission).map_err(NotRun::Failed)?;
    let mut roots = Vec::new();
    if referee_of(prepared.suite).is_none() {
        let code = prepared.program().code(&|_| true);
        roots.extend(files.iter().copied().filter(|file| code.units().any(|unit| unit.path == *file)));
    }
    let (mut wants_tests, mut languages) = (false, BTreeSet::new());
    for rule in prepared.suite.cases.iter().filter_map(Case::racket_rule) {
        match rule {
            RacketRule::Level(levels) => languages.extend(levels.iter().map(|level| level.module())),
            RacketRule::OwnTests | RacketRule::Coverage { .. } => wants_tests = true,
        }
    }
    let limits = limits_to_json(case.run.limits);
    Ok(
        json!({"files": files, "roots": roots, "tests": wants_tests, "languages": languages, "test-limits": limits}),
    )
}

/// A referee of the suite's game, whether or not any of its cases were selected.
fn referee_of(suite: &Suite) -> Option<Arc<dyn RacketReferee>> {
    match suite.game()?.referee?(&Source::default(), "") {
        Ok(Referee::Racket(referee)) => Some(referee),
        _ => None,
    }
}
