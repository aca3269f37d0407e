//! Comparing a hunt's bugs with the known mistakes, which can name them, join them or split them.

use super::triage::{Bug, Triage};
use super::{Finding, HuntError, Probe, Run};
use crate::engine::mistake::Mistake;
use crate::judge::MistakeMatch;
use crate::suite::Suite;

impl Run {
    /// Whether it first goes wrong just as a program with this mistake would.
    fn shows(&self, mistake: &Mistake) -> bool {
        let mistake_match = |mistake: &Mistake| {
            let (probe, observed) = (self.case.mistake_probe()?, self.judgement.observed.as_ref()?);
            Some(probe.resemblance(mistake, &probe.predict(mistake)?, observed).mistake_match)
        };
        let is_shown =
            |form| matches!(mistake_match(form), Some(MistakeMatch::Exact | MistakeMatch::AtFirst));
        let violation = self.judgement.observed.as_ref().and_then(|observed| observed.violation(0));
        let is_proved = violation.is_some_and(|violation| mistake.is_proved_by(violation));
        !self.judgement.output_right && (is_proved || mistake.family().any(is_shown))
    }
}

pub fn findings(suite: &Suite, mut triage: Triage, passes: Vec<Run>) -> Result<Vec<Finding>, HuntError> {
    let mistakes = diagnose(suite, &mut triage, &passes)?;
    for mistake in &mistakes {
        split_off(&mut triage, mistake)?;
    }
    let (mut findings, topics) = (Vec::<Finding>::new(), suite.topics());
    for Bug { topic, run, was_overlooked, is_minimal, dropped_topics, .. } in triage.bugs {
        let mistake = mistakes.iter().copied().find(|mistake| run.shows(mistake));
        let is_the_same = |finding: &&mut Finding| {
            finding.mistake.zip(mistake).is_some_and(|(one, other)| one.name == other.name)
        };
        // One that needs nothing beyond the set-up has nothing to do with it.
        let is_bare_ending = run.judgement.output_right
            && was_overlooked
            && topics.first().is_some_and(|first| first.name == topic);
        let topic = if is_bare_ending { "ending".into() } else { topic };
        let quiet_step = run.quiet_lead().filter(|_| is_minimal).map(|lead| lead.len());
        let (was_steered, source) = (run.was_steered(), run.source());
        match (findings.iter_mut().find(is_the_same), run.judgement.failure) {
            (Some(same), _) => same.dropped_topics.extend(dropped_topics),
            (None, Some(failure)) => findings.push(Finding {
                mistake,
                quiet_step,
                was_steered,
                was_overlooked,
                is_minimal,
                dropped_topics,
                ..Finding::new(topic, source, run.case, failure)
            }),
            (None, None) => {}
        }
    }
    set_aside_unwritten(&mut findings, topics.first().map_or("", |first| &first.name));
    findings.sort_by_key(|finding| {
        (finding.may_be_unwritten, topics.iter().position(|topic| topic.name == finding.topic))
    });
    Ok(findings)
}

/// A topic that always fails, in no known way, is one finding, however many ways it fails in.
fn set_aside_unwritten(findings: &mut Vec<Finding>, first_topic: &str) {
    let with_dropped_topics =
        findings.iter().filter(|finding| finding.mistake.is_none() && !finding.dropped_topics.is_empty());
    let dropped: Vec<String> =
        with_dropped_topics.clone().flat_map(|finding| finding.dropped_topics.clone()).collect();
    let own: Vec<String> = with_dropped_topics
        .map(|finding| finding.topic.clone())
        .filter(|topic| dropped.contains(topic))
        .collect();
    let stands_alone = |finding: &Finding| {
        finding.mistake.is_some() || (finding.was_overlooked && finding.topic == first_topic)
    };
    findings.retain(|finding| {
        stands_alone(finding) || !finding.dropped_topics.is_empty() || !own.contains(&finding.topic)
    });
    for finding in findings {
        finding.may_be_unwritten = !stands_alone(finding)
            && (!finding.dropped_topics.is_empty() || dropped.contains(&finding.topic));
    }
}

fn diagnose(suite: &Suite, triage: &mut Triage, passes: &[Run]) -> Result<Vec<&'static Mistake>, HuntError> {
    let mut mistakes = suite.mistakes();
    let failures =
        || triage.bugs.iter().flat_map(|bug| bug.samples.iter().map(|(_, run)| run).chain([&bug.run]));
    let is_slow = triage.bugs.iter().any(|bug| bug.kind.is_slow() && !bug.was_overlooked);
    if is_slow || !triage.bugs.iter().any(|bug| mistakes.iter().any(|mistake| bug.run.shows(mistake))) {
        return Ok(Vec::new());
    }
    // The suite's own cases were written to tell one mistake from another.
    let own = suite.cases.iter().filter(|case| !case.hidden && !case.is_refereed());
    let own: Vec<Probe> = own
        .filter_map(|case| Some(Probe { rule: case.rule().to_owned(), source: case.source().cloned()? }))
        .collect();
    let own = triage.adaptive_limits.run(&own)?;
    let runs: Vec<&Run> = failures().chain(passes).chain(own.iter().flatten()).collect();
    let diagnoses = triage.adaptive_limits.target.diagnose(&runs, &triage.adaptive_limits.suppressions)?;
    mistakes.retain(|mistake| diagnoses.iter().any(|diagnosis| diagnosis.mistake == mistake.name));
    Ok(mistakes)
}

/// Gives a mistake a bug of its own, if its failures were all taken for another's.
fn split_off(triage: &mut Triage, mistake: &Mistake) -> Result<(), HuntError> {
    if triage.bugs.iter().any(|bug| bug.run.shows(mistake)) {
        return Ok(());
    }
    let sample = triage.bugs.iter_mut().find_map(|bug| {
        let index = bug.samples.iter().position(|(_, run)| run.shows(mistake))?;
        Some(bug.samples.remove(index))
    });
    if let Some((scope, run)) = sample
        && let Some(shrunk) = triage.shrink(&scope, &run, &|other| other.shows(mistake))?
        && let Some(kind) = shrunk.run.failure_kind()
    {
        triage.add(&scope, shrunk, kind);
    }
    Ok(())
}
