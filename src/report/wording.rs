//! Words that the pages and the text feedback share.

use super::marks::caveats;
use crate::analysis::similarity::{Compared, RemarkKind, Similarity};
use crate::base::text::pluralize;
use crate::judge::Verdict;
use crate::marks::results::{
    Counts, FailureGroup, HandIn, HiddenTally, MarkStep, RepairedFile, Results, Status, StepKind,
    SubmissionResult, SuiteInfo, Timing,
};
use crate::marks::{BehaviourScore, GroupScore, Points};

/// For staff, after the submissions whose files are the same.
pub const ABOUT_IDENTICAL: &str = "Identical files are a reason to look, not proof of copying. They change no mark, and \
    students are not told. `playmark similar` also finds copies that were changed.";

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
        Verdict::BrokenRule => "Broken rule",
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
        Status::Refused => "There is no mark yet: the submission could not be accepted.",
        Status::Error => "There is no mark yet: marking failed, through no fault of the submission.",
    }
}

/// When it was handed in, by the times that any penalty used.
pub fn handed_in(result: &SubmissionResult) -> Option<String> {
    const FORMAT: &str = "%-d %b %Y at %H:%M:%S";
    if let Some(Timing { handed_in, due }) = &result.timing {
        return Some(format!("Handed in at {handed_in}, and due at {due}"));
    }
    Some(match result.handed_in? {
        HandIn::At(time) => format!("Handed in on {} UTC", time.strftime(FORMAT)),
        HandIn::Local(time) => format!("Handed in on {}", time.strftime(FORMAT)),
        HandIn::OnTime => "Handed in on time".into(),
        HandIn::Late => "Handed in late".into(),
    })
}

/// Words that set a student apart in a list of the class.
pub fn tags(result: &SubmissionResult) -> Vec<&'static str> {
    let is_late = result.has_step(StepKind::Late)
        || (result.timing.is_none() && result.handed_in == Some(HandIn::Late));
    let tags = [
        ("late", is_late),
        ("extension", result.has_step(StepKind::Extension)),
        ("adjusted", result.has_step(StepKind::Adjustment)),
        ("repaired", !result.repairs.is_empty()),
    ];
    tags.into_iter().filter(|(_, applies)| *applies).map(|(tag, _)| tag).collect()
}

/// The steps to the mark, which start from the score even where that is the mark.
pub fn steps(result: &SubmissionResult) -> Vec<MarkStep> {
    match &result.score {
        Some(score) if result.breakdown.is_empty() => {
            let what = format!("Scored {score} of {}", result.max);
            vec![MarkStep { kind: StepKind::Score, what, reason: None, total: score.clone() }]
        }
        _ => result.breakdown.clone(),
    }
}

/// "3 of 5 cases passed", or what they earned where that is another number.
pub fn counted(Counts { cases, passed, earned, earned_part }: Counts, noun: &str) -> String {
    let all = pluralize(cases, noun);
    match earned_part {
        0 if earned == passed => format!("{passed} of {all} passed"),
        0 => format!("{earned} of {all} earned their points"),
        _ => format!("{earned} of {all} earned all their points, and {earned_part} earned some"),
    }
}

/// Who paid for them, if there were any and it was not the cases themselves.
pub fn bad_endings(result: &SubmissionResult, suite: &SuiteInfo) -> Option<String> {
    let group = suite.unclean_end.as_ref().filter(|_| result.cases.iter().any(|case| case.output_right))?;
    let payer = match &suite.rules.scheme.unclean_end_behaviour {
        Some(behaviour) => format!("the part `{behaviour}` of the group `{group}`"),
        None => format!("the group `{group}`"),
    };
    Some(format!(
        "Cases with the right output keep their points even if the program did not end properly. That costs points only in {payer}."
    ))
}

/// A sentence for each cap that has lowered a group's points, unless a person has changed those since.
pub fn caps(result: &SubmissionResult) -> impl Iterator<Item = String> {
    result.groups.iter().filter(|group| group.adjusted.is_none() && group.by_person.is_none()).filter_map(
        |group| {
            let (capped, GroupScore { name, score, .. }) = (group.capped.as_ref()?, group);
            Some(format!(
                "A rule of `{}` is broken, so `{name}` is capped at {score}. It would have earned {}.",
                capped.by, capped.from
            ))
        },
    )
}

/// "cost 2.5 points". Results of format 1 may not know.
pub fn cost(cause: &FailureGroup) -> Option<String> {
    let cost = cause.cost.as_ref()?;
    Some(match &*cost.to_string() {
        _ if cost.is_zero() => "cost nothing".into(),
        "0" => "cost less than 0.01 points".into(),
        "1" => "cost 1 point".into(),
        points => format!("cost {points} points"),
    })
}

/// What a behaviour asks for, in the suite's words or else by its name.
pub fn behaviour<'a>(suite: &'a SuiteInfo, group: &GroupScore, score: &'a BehaviourScore) -> &'a str {
    let listed = suite.rules.group(&group.name).into_iter().flat_map(|group| &group.behaviours);
    let description =
        listed.filter(|behaviour| behaviour.name == score.name).find_map(|it| it.description.as_deref());
    description.unwrap_or(&score.name).trim_end().trim_end_matches('.')
}

/// For each group that lost points: the behaviours in it that were seen to be right.
pub fn partly_working<'a>(
    result: &'a SubmissionResult,
    suite: &'a SuiteInfo,
) -> Vec<(&'a GroupScore, Vec<&'a str>)> {
    let right_in = |group: &'a GroupScore| {
        let right = group.behaviours.iter().filter(|score| !score.untried && score.score == score.max);
        (group, right.map(|score| behaviour(suite, group, score)).collect::<Vec<_>>())
    };
    let short = result.groups.iter().filter(|group| *group.awarded() < group.max);
    short.map(right_in).filter(|(_, behaviours)| !behaviours.is_empty()).collect()
}

/// The groups that have points, and earned them all.
pub fn full_groups(result: &SubmissionResult) -> Vec<&str> {
    let full = result.groups.iter().filter(|group| !group.max.is_zero() && *group.awarded() == group.max);
    full.map(|group| &*group.name).collect()
}

pub fn repaired(file: &RepairedFile) -> String {
    format!("Staff {} `{}`", if file.added { "added" } else { "changed" }, file.path)
}

/// How many cases passed, and whatever else keeps the score from being a plain sum of them.
pub fn remarks_on_score(result: &SubmissionResult, suite: &SuiteInfo) -> Vec<String> {
    let Some(score) = &result.score else { return Vec::new() };
    let visible = || result.cases.iter().filter(|case| !case.hidden);
    let noun = if result.hidden.is_some() { "visible case" } else { "case" };
    let shown = visible().next().map(|_| format!("{}.", counted(Counts::of(visible()), noun)));
    let hidden = result.hidden.as_ref().map(|HiddenTally { cases, passed, score, max }| {
        format!("{passed} of {} passed, for {score} of {max} points.", pluralize(*cases, "hidden case"))
    });
    let ending = bad_endings(result, suite);
    let is_capped = result.groups.iter().any(|group| group.bonus)
        && result.groups.iter().map(|group| &group.score).sum::<Points>() > *score;
    let cap = is_capped.then(|| format!("Bonus points count only up to a score of {score}."));
    [shown, hidden, ending, cap].into_iter().flatten().chain(caps(result)).collect()
}

/// The rubric's lines that a person marks, such as "style 20, report 10".
pub fn manual_points(suite: &SuiteInfo) -> String {
    suite.manual.iter().map(|line| format!("{} {}", line.name, line.points)).collect::<Vec<_>>().join(", ")
}

pub const NOT_PROOF: &str = "A match is a reason to look, never proof of copying. Students who learn from the same \
    examples, or who solve a small task, may write the same code.";

/// "Compared 20 submissions with each other, and with 40 from the archives."
pub fn compared(similarity: &Similarity) -> String {
    let count = |submissions: &[Compared]| submissions.iter().filter(|one| one.was_read()).count();
    let (class, archived) = similarity.submissions.split_at(similarity.class_size);
    let class = pluralize(count(class), "submission");
    match archived {
        [] => format!("Compared {class}."),
        _ => format!("Compared {class}, and {} from the archives.", count(archived)),
    }
}

/// For a class in which so many are alike that it means little.
pub fn too_many_alike(similarity: &Similarity) -> Option<&'static str> {
    let members = similarity.clusters.iter().flat_map(|cluster| &cluster.members);
    let clustered = members.filter(|&&member| member < similarity.class_size).count();
    (similarity.class_size >= 10 && 2 * clustered > similarity.class_size).then_some(
        "More than half of the class is in a cluster. The task may leave little freedom, or the students may have \
         been given code; if so, name it with `--starter`.",
    )
}

pub fn remark_heading(kind: RemarkKind) -> &'static str {
    match kind {
        RemarkKind::NotCompared => "Not compared",
        RemarkKind::PartlyCompared => "Partly compared",
        RemarkKind::NothingOfItsOwn => "Little to compare",
        RemarkKind::LeftOut => "Files left out",
    }
}
