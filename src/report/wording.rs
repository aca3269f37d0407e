//! Words that the pages and the text feedback share.

use super::marks::caveats;
use crate::judge::Verdict;
use crate::marks::Points;
use crate::results::{HandIn, HiddenTally, MarkStep, Marked, Results, Status, StepKind, SuiteInfo};
use crate::text::count;

/// Why this run's marks are not the class's final ones.
pub fn warnings_for_staff(results: &Results) -> Vec<String> {
    let incomplete = (!results.complete).then(|| {
        "This run is incomplete: it was interrupted, or the machine failed it. Do not publish its marks."
            .into()
    });
    let shard = results.shard.as_ref().map(|shard| {
        format!(
            "This is shard {} of {}, and only a part of the class. Merge the shards with `playmark report`.",
            shard.index, shard.of
        )
    });
    [incomplete, shard, some_cases(results)].into_iter().flatten().chain(caveats(results)).collect()
}

pub fn warnings_for_students(results: &Results) -> Vec<String> {
    let incomplete = (!results.complete).then(|| "Marking did not finish, so nothing here is final.".into());
    [incomplete, some_cases(results)].into_iter().flatten().collect()
}

fn some_cases(results: &Results) -> Option<String> {
    let is_partial = results.suites.iter().any(|suite| !suite.whole);
    is_partial.then(|| "Only some of the cases were run, so these are not final marks.".into())
}

pub fn in_words(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::HarnessError => "Fault of the machine",
        Verdict::NeedsReview => "Needs review",
        Verdict::MissingFile => "Missing file",
        Verdict::BuildFailed => "Build failed",
        Verdict::OutputLimit => "Too much output",
        Verdict::MemoryLimit => "Too much memory",
        Verdict::Timeout => "Out of time",
        Verdict::Crash => "Crash",
        Verdict::BadExit => "Wrong exit status",
        Verdict::WrongOutput => "Wrong output",
        Verdict::Pass => "Pass",
    }
}

pub fn status_in_words(status: Status) -> &'static str {
    match status {
        Status::Marked => "Marked",
        Status::NeedsReview => "Needs review",
        Status::Refused => "Refused",
        Status::Error => "Machine fault",
    }
}

pub fn without_mark(status: Status) -> &'static str {
    match status {
        Status::Marked | Status::NeedsReview => {
            "There is no mark yet: a member of staff must look at this submission."
        }
        Status::Refused => "There is no mark yet: the submission could not be taken in.",
        Status::Error => "There is no mark yet: marking failed, through no fault of the submission.",
    }
}

pub fn handed_in(when: HandIn) -> String {
    const FORMAT: &str = "%-d %b %Y at %H:%M:%S";
    match when {
        HandIn::At(time) => format!("Handed in on {} UTC", time.strftime(FORMAT)),
        HandIn::Local(time) => format!("Handed in on {}", time.strftime(FORMAT)),
        HandIn::OnTime => "Handed in on time".into(),
        HandIn::Late => "Handed in late".into(),
    }
}

/// The working, which starts from the score even where that is the mark.
pub fn steps(marked: &Marked) -> Vec<MarkStep> {
    match &marked.score {
        Some(score) if marked.working.is_empty() => {
            let what = format!("Scored {score} of {}", marked.max);
            vec![MarkStep { kind: StepKind::Score, what, reason: None, total: score.clone() }]
        }
        _ => marked.working.clone(),
    }
}

/// How many cases passed, and whatever else keeps the score from being a plain sum of them.
pub fn remarks_on_score(marked: &Marked, suite: &SuiteInfo) -> Vec<String> {
    let Some(score) = &marked.score else { return Vec::new() };
    let visible = || marked.cases.iter().filter(|case| !case.hidden);
    let passed = visible().filter(|case| case.verdict == Verdict::Pass).count();
    let noun = if marked.hidden.is_some() { "visible case" } else { "case" };
    let shown = visible().next().map(|_| format!("{passed} of {} passed.", count(visible().count(), noun)));
    let hidden = marked.hidden.as_ref().map(|HiddenTally { cases, passed, score, max }| {
        format!("{passed} of {} passed, for {score} of {max} points.", count(*cases, "hidden case"))
    });
    let ending = suite.unclean_end.as_ref().filter(|_| visible().any(|case| case.output_right)).map(|group| {
        format!("Cases with the right output and a bad ending keep their points. Only the group `{group}` pays for the ending.")
    });
    let is_capped = marked.groups.iter().any(|group| group.bonus)
        && marked.groups.iter().map(|group| &group.score).sum::<Points>() > *score;
    let cap = is_capped.then(|| format!("Bonus points count only up to a score of {score}."));
    [shown, hidden, ending, cap].into_iter().flatten().collect()
}
