//! Holding a hunt's bugs against the known mistakes, which can name them, join them or part them.

use super::triage::{Bug, Triage};
use super::{Finding, HuntError, Probe, Run};
use crate::engine::mistake::Mistake;
use crate::judge::MistakeMatch;
use crate::suite::Suite;

impl Run {
    /// Whether it first goes wrong just as a program with this mistake would.
    fn shows(&self, mistake: &Mistake) -> bool {
        let likeness = |mistake: &Mistake| {
            let (trial, conduct) = (self.case.mistake_probe()?, self.judgement.conduct.as_ref()?);
            Some(trial.likeness(mistake, &trial.departure(mistake)?, conduct))
        };
        let is_shown = |form| matches!(likeness(form), Some(MistakeMatch::Exact | MistakeMatch::AtFirst));
        let violation = self.judgement.conduct.as_ref().and_then(|conduct| conduct.violation(0));
        let is_proved = violation.is_some_and(|violation| mistake.flaw.is_proved_by(violation));
        !self.judgement.output_right && (is_proved || mistake.family().any(is_shown))
    }
}

pub fn finds(suite: &Suite, mut sorter: Triage, passes: Vec<Run>) -> Result<Vec<Finding>, HuntError> {
    let mistakes = diagnose(suite, &mut sorter, &passes)?;
    for mistake in &mistakes {
        part(&mut sorter, mistake)?;
    }
    let (mut finds, topics) = (Vec::<Finding>::new(), suite.topics());
    for Bug { topic, run, was_overlooked, is_minimal, sinks, .. } in sorter.bugs {
        let mistake = mistakes.iter().copied().find(|mistake| run.shows(mistake));
        let is_the_same = |find: &&mut Finding| {
            find.mistake.zip(mistake).is_some_and(|(one, other)| one.name == other.name)
        };
        // One that needs nothing beyond the set-up has nothing to do with it.
        let is_bare_ending = run.judgement.output_right
            && was_overlooked
            && topics.first().is_some_and(|first| first.name == topic);
        let topic = if is_bare_ending { "ending" } else { topic };
        let quiet_step = run.quiet_lead().filter(|_| is_minimal).map(|lead| lead.len());
        let was_steered = run.was_steered();
        match (finds.iter_mut().find(is_the_same), run.judgement.failure) {
            (Some(same), _) => same.sinks.extend(sinks),
            (None, Some(failure)) => finds.push(Finding {
                topic,
                case: run.case,
                failure,
                mistake,
                quiet_step,
                was_steered,
                was_overlooked,
                is_minimal,
                sinks,
                may_be_unwritten: false,
            }),
            (None, None) => {}
        }
    }
    set_aside_unwritten(&mut finds, topics.first().map_or("", |first| first.name));
    finds.sort_by_key(|find| {
        (find.may_be_unwritten, topics.iter().position(|topic| topic.name == find.topic))
    });
    Ok(finds)
}

/// A topic that always fails, in no known way, is one find, however many ways it fails in.
fn set_aside_unwritten(finds: &mut Vec<Finding>, first_topic: &str) {
    let sinkers = finds.iter().filter(|find| find.mistake.is_none() && !find.sinks.is_empty());
    let own: Vec<&str> = sinkers
        .clone()
        .map(|find| find.topic)
        .filter(|topic| sinkers.clone().any(|find| find.sinks.contains(topic)))
        .collect();
    let sunk: Vec<&str> = sinkers.flat_map(|find| find.sinks.clone()).collect();
    let stands_alone =
        |find: &Finding| find.mistake.is_some() || (find.was_overlooked && find.topic == first_topic);
    finds.retain(|find| stands_alone(find) || !find.sinks.is_empty() || !own.contains(&find.topic));
    for find in finds {
        find.may_be_unwritten = !stands_alone(find) && (!find.sinks.is_empty() || sunk.contains(&find.topic));
    }
}

fn diagnose(suite: &Suite, sorter: &mut Triage, passes: &[Run]) -> Result<Vec<&'static Mistake>, HuntError> {
    let mut mistakes = suite.mistakes();
    let failures =
        || sorter.bugs.iter().flat_map(|bug| bug.samples.iter().map(|(_, run)| run).chain([&bug.run]));
    let is_slow = sorter.bugs.iter().any(|bug| bug.symptom.is_slow() && !bug.was_overlooked);
    if is_slow || !sorter.bugs.iter().any(|bug| mistakes.iter().any(|mistake| bug.run.shows(mistake))) {
        return Ok(Vec::new());
    }
    // The suite's own cases were written to tell one mistake from another.
    let own = suite.cases.iter().filter(|case| !case.hidden && !case.is_refereed());
    let own: Vec<Probe> = own
        .filter_map(|case| Some(Probe { rule: case.rule().to_owned(), source: case.source().cloned()? }))
        .collect();
    let own = sorter.tracker.run(&own)?;
    let runs: Vec<&Run> = failures().chain(passes).chain(own.iter().flatten()).collect();
    let diagnoses = sorter.tracker.quarry.diagnose(&runs, &sorter.tracker.allowances)?;
    mistakes.retain(|mistake| diagnoses.iter().any(|diagnosis| diagnosis.mistake == mistake.name));
    Ok(mistakes)
}

/// Gives a mistake a bug of its own, if its failures were all taken for another's.
fn part(sorter: &mut Triage, mistake: &Mistake) -> Result<(), HuntError> {
    if sorter.bugs.iter().any(|bug| bug.run.shows(mistake)) {
        return Ok(());
    }
    let sample = sorter.bugs.iter_mut().find_map(|bug| {
        let index = bug.samples.iter().position(|(_, run)| run.shows(mistake))?;
        Some(bug.samples.remove(index))
    });
    if let Some((scope, run)) = sample
        && let Some(shrunk) = sorter.shrink(&scope, &run, &|other| other.shows(mistake))?
        && let Some(symptom) = shrunk.run.symptom()
    {
        sorter.add(&scope, shrunk, symptom);
    }
    Ok(())
}
