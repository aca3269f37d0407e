//! Running unit tests. A group's visible tests are one batch, and its hidden tests another.

mod bless;
mod command;
mod hosted;
mod junit;
mod results;
mod set_run;
mod surroundings;

use super::driver::{Driver, Judged};
use crate::judge::Judgement;
use crate::marks::results::ResourceUsage;
use crate::runner::build::PreparedSubmission;
use crate::runner::error::{Interrupted, NotRun};
use crate::suite::{Case, UnitTest};
pub use bless::bless_group;
pub use junit::compile_host;
use results::{failure_of, run_set};
use set_run::{SetResults, SetRun};

/// Holds any one test of the batch, since they all have the same set.
pub struct UnitTestDriver<'a>(pub &'a UnitTest);

impl Driver for UnitTestDriver<'_> {
    fn batch_key(&self, _: &Case) -> Option<String> {
        Some(format!("tests {}", self.0.group.name))
    }

    fn is_repeatable(&self) -> bool {
        true
    }

    fn judge_batch(
        &self,
        prepared: &PreparedSubmission,
        cases: &[&Case],
    ) -> Result<Vec<Judged>, Interrupted> {
        let wanted: Vec<&str> = cases.iter().filter_map(|case| Some(&*case.unit_test()?.name)).collect();
        // A test may count on those before it, so one that is chosen alone must meet the same state.
        let all = &self.0.set.record.tests;
        let last = all.iter().rposition(|name| wanted.contains(&&**name)).map_or(0, |index| index + 1);
        let names: Vec<&str> = all[..last].iter().map(String::as_str).collect();
        let judge = |program: &PreparedSubmission| {
            let run = SetRun { prepared: program, case: cases[0], group: &self.0.group, set: &self.0.set };
            let results = run_set(&run, Some(&names))?;
            Ok((wanted.iter().map(|name| failure_of(&run, &results, name)).collect::<Vec<_>>(), results))
        };
        let (failures, results) = match judge(prepared) {
            _ if prepared.jobs.interrupted() => return Err(Interrupted),
            Ok(judged) => judged,
            Err(NotRun::Failed(failure)) => (vec![Some(failure); cases.len()], SetResults::default()),
            Err(NotRun::Interrupted) => return Err(Interrupted),
        };
        let passes = |reference: &PreparedSubmission| {
            judge(reference).is_ok_and(|(failures, _)| failures.iter().all(Option::is_none))
        };
        let share = u32::try_from(names.len().max(1)).unwrap_or(u32::MAX);
        let ResourceUsage { wall, cpu, peak_memory } = results.usage;
        let judged = failures.into_iter().map(|failure| {
            let mut judgement = failure.map_or(Judgement::PASS, |failure| {
                Judgement::not_run(prepared.narrow_blame(cases[0], failure, passes))
            });
            // Students read their notes, and their code could write a hidden test's source into one.
            if !cases[0].hidden {
                judgement.notes.clone_from(&results.notes);
            }
            (judgement, ResourceUsage { wall: wall / share, cpu: cpu / share, peak_memory })
        });
        Ok(judged.collect())
    }
}
