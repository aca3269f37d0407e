//! Gathering one submission's judgements, in any order, into one result.

mod doubts;
mod symptoms;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::Arc;

use indexmap::IndexSet;

use super::scoring::{CaseFindings, Scored};
use crate::base::text::clip;
use crate::engine::referee::Charge;
use crate::exec::SandboxInfo;
use crate::judge::{Failure, Judgement, Screenshot, Verdict};
use crate::marks::results::{
    CaseResult, Counts, FailureGroup, HiddenTally, LineFinding, Paths, RepairedFile, ResourceUsage, Status,
    SubmissionResult,
};
use crate::marks::{Attempt, Points};
use crate::submissions::{Submission, SubmissionEntry, Unmarkable};
use crate::suite::Suite;

pub struct ResultBuilder<'a> {
    suite: &'a Suite,
    entry: Option<&'a SubmissionEntry>,
    notes: Vec<String>,
    portability_issues: Vec<String>,
    repairs: Vec<RepairedFile>,
    /// The notes of its judgements.
    adaptations: BTreeSet<String>,
    /// By case, so that their order does not depend on when each finished.
    for_manual_lines: BTreeMap<usize, Vec<(String, Screenshot)>>,
    /// By case too, with the evidence for markers after them all.
    in_code: BTreeMap<usize, Vec<LineFinding>>,
    /// The groups for which a person's value would settle its review.
    awaits: Vec<String>,
    hash: Option<String>,
    /// Where its text is kept, if the run keeps that.
    pub sources: Option<PathBuf>,
    facts: Option<SandboxInfo>,
    /// Until the end, `failure` is an index into `examples`.
    cases: Vec<Option<CaseResult>>,
    /// For each case, the faults that it shows and the behaviours that held.
    findings: Vec<CaseFindings>,
    entered: usize,
    /// The cases in which a referee could not find the board or the entry point.
    unread: Vec<usize>,
    /// Only the best example of each cause is kept, which bounds the memory used.
    examples: Vec<Example>,
    /// A hidden case never stands for a visible one, nor shares its words.
    by_cause: HashMap<(usize, bool), usize>,
    /// Numbers each distinct fault, whether the cases that show it are hidden or not.
    faults: HashMap<FaultKey, usize>,
    /// By fault, the traits of all of its failures.
    traits: Vec<Vec<String>>,
}

/// A verdict, a cause, and the causes that it may be a symptom of.
type FaultKey = (Verdict, String, Box<[String]>);

struct Example {
    /// Lower is better: a visible one, one that costs points, one that is about this very fault, the
    /// earliest group and step, the shortest input.
    rank: [usize; 6],
    fault: usize,
    /// Unless it is its case's first failure.
    later_step: Option<usize>,
    case: usize,
    failure: Failure,
}

impl<'a> ResultBuilder<'a> {
    /// Without an entry, it is the engine's.
    pub fn new(suite: &'a Suite, entry: Option<&'a SubmissionEntry>) -> Self {
        Self {
            suite,
            entry,
            notes: Vec::new(),
            portability_issues: Vec::new(),
            repairs: Vec::new(),
            adaptations: BTreeSet::new(),
            for_manual_lines: BTreeMap::new(),
            in_code: BTreeMap::new(),
            awaits: Vec::new(),
            hash: None,
            sources: None,
            facts: None,
            cases: suite.cases.iter().map(|_| None).collect(),
            findings: suite.cases.iter().map(|_| CaseFindings::default()).collect(),
            entered: 0,
            unread: Vec::new(),
            examples: Vec::new(),
            by_cause: HashMap::new(),
            faults: HashMap::new(),
            traits: Vec::new(),
        }
    }

    pub fn note(&mut self, submission: &Submission, facts: Option<SandboxInfo>) {
        self.facts = facts;
        self.notes.clone_from(&submission.notes);
        self.portability_issues.clone_from(&submission.portability_issues);
        self.repairs.clone_from(&submission.repairs);
        self.hash = Some(submission.hash.clone());
    }

    pub fn add_evidence(&mut self, evidence: Vec<LineFinding>) {
        self.in_code.insert(usize::MAX, evidence);
    }

    /// Enters the judgement of one case. The last one entered gives the result.
    pub fn enter(
        &mut self,
        index: usize,
        judgement: Judgement,
        measured: ResourceUsage,
    ) -> Option<SubmissionResult> {
        self.add_case(index, judgement, measured);
        (self.entered == self.cases.len()).then(|| self.finish())
    }

    fn add_case(&mut self, index: usize, judgement: Judgement, measured: ResourceUsage) {
        self.adaptations.extend(judgement.notes);
        if !judgement.for_manual_lines.is_empty() {
            self.for_manual_lines.insert(index, judgement.for_manual_lines);
        }
        for finding in judgement.findings {
            let (group, rule) = self.suite.cases[index].id.split_once('/').unwrap_or_default();
            self.in_code.entry(index).or_default().push(LineFinding {
                group: group.into(),
                rule: rule.into(),
                finding,
            });
        }
        let Judgement { verdict, output_right, step, unread, failure, other_failures, held, .. } = judgement;
        self.findings[index].held = held;
        let given = failure.as_ref().and_then(|failure| Points::from_exact(failure.exact_share.as_ref()?));
        self.findings[index].given = given.unwrap_or_default();
        self.unread.extend(unread.then_some(index));
        self.cases[index] = Some(CaseResult {
            id: Arc::clone(&self.suite.cases[index].id),
            hidden: self.suite.cases[index].hidden,
            check: self.suite.cases[index].is_check(),
            verdict,
            step,
            output_right: output_right && verdict != Verdict::Pass,
            message: failure.as_ref().map(|failure| failure.headline.clone()),
            wrong_output: (failure.as_ref())
                .filter(|_| verdict == Verdict::WrongOutput && !self.suite.cases[index].is_check())
                .map(Failure::digest),
            failure: failure.map(|failure| self.add_failure(index, step, output_right, failure)),
            other_failures: (other_failures.into_iter())
                .map(|(step, failure)| self.add_failure(index, Some(step), false, failure))
                .collect(),
            no_points: !self.suite.has_points(&self.suite.cases[index]),
            share: Points::default(),
            usage: measured,
        });
        self.entered += 1;
    }

    /// Enters every case, in order.
    pub fn enter_all(
        mut self,
        mut judge: impl FnMut(usize) -> (Judgement, ResourceUsage),
    ) -> SubmissionResult {
        for index in 0..self.cases.len() {
            let (judgement, measured) = judge(index);
            self.add_case(index, judgement, measured);
        }
        self.finish()
    }

    fn add_failure(
        &mut self,
        index: usize,
        step: Option<usize>,
        output_right: bool,
        mut failure: Failure,
    ) -> usize {
        let case = &self.suite.cases[index];
        let group = self
            .suite
            .scheme
            .groups
            .iter()
            .position(|group| group.name == case.group())
            .filter(|_| self.suite.lists_groups);
        let keeps_its_points =
            output_right && self.suite.scheme.unclean_end.as_ref().is_some_and(|group| group != case.group());
        let is_secret = case.hidden && !failure.verdict.precedes_every_case();
        let is_worthless = !self.suite.has_points(case);
        let is_its_own = matches!(failure.charge(), Charge::Behaviours(names)
            if case.worth.parts.iter().any(|part| names.contains(&part.behaviour)));
        let rank = [
            case.hidden.into(),
            (keeps_its_points || is_worthless).into(),
            (!is_its_own).into(),
            group.unwrap_or(0),
            step.unwrap_or(0),
            case.run.input.len(),
        ];
        let next = self.faults.len();
        // A violation's cause says all that tells it from another, however the run then ended.
        let verdict = if failure.violation.is_some() { Verdict::WrongOutput } else { failure.verdict };
        let key = (verdict, std::mem::take(&mut failure.cause), std::mem::take(&mut failure.may_be));
        let fault = *self.faults.entry(key).or_insert(next);
        self.traits.resize(self.faults.len(), Vec::new());
        self.traits[fault].extend(failure.traits.iter().map(|known| format!("{verdict} {known}")));
        self.findings[index].faults.push((fault, failure.charge()));
        let slot = *self.by_cause.entry((fault, is_secret)).or_insert(self.examples.len());
        let later_step = step.filter(|_| self.findings[index].faults.len() > 1);
        let example = Example { rank, fault, later_step, case: index, failure };
        match self.examples.get_mut(slot) {
            None => self.examples.push(example),
            Some(best) if (rank, index) < (best.rank, best.case) => *best = example,
            Some(_) => {}
        }
        slot
    }

    pub fn unmarkable(mut self, why: Unmarkable) -> SubmissionResult {
        let (status, reason) = match why {
            Unmarkable::Refused(reason) => (Status::Refused, reason),
            Unmarkable::Unclear(reason) => (Status::NeedsReview, reason),
        };
        let scored = Scored::new(self.suite, &mut [], &[]);
        self.result(Vec::new(), Vec::new(), scored, Some((status, reason)))
    }

    /// A program that can seldom be read may be right in some way that the referee does not know.
    fn refer_to_a_person_if_mostly_unread(&mut self) {
        let were_run = self
            .cases
            .iter()
            .flatten()
            .filter(|case| !case.check && case.verdict > Verdict::BuildFailed)
            .count();
        for &index in self.unread.iter().filter(|_| 2 * self.unread.len() > were_run) {
            if let Some(CaseResult { verdict, failure: Some(slot), .. }) = &mut self.cases[index] {
                (*verdict, self.examples[*slot].failure.verdict) =
                    (Verdict::NeedsReview, Verdict::NeedsReview);
            }
        }
    }

    fn finish(&mut self) -> SubmissionResult {
        self.merge_symptoms();
        self.merge_kin();
        self.refer_to_a_person_if_mostly_unread();
        let mut cases: Vec<CaseResult> = std::mem::take(&mut self.cases).into_iter().flatten().collect();
        let scored = Scored::new(self.suite, &mut cases, &self.findings);
        let portability_review = self.review_portability(&cases);
        // A fault that visible and hidden cases both show is listed twice, and its cost only once.
        let is_listed_openly = |fault: usize| self.by_cause.contains_key(&(fault, false));
        let examples = std::mem::take(&mut self.examples).into_iter().enumerate().map(|(slot, example)| {
            let is_repeat = is_listed_openly(example.fault) && self.by_cause[&(example.fault, false)] != slot;
            let cost = scored.costs.get(&example.fault).filter(|_| !is_repeat).cloned().unwrap_or_default();
            (slot, cost, example)
        });
        let mut examples: Vec<(usize, Points, Example)> = examples.collect();
        examples.sort_by_key(|(slot, cost, example)| {
            let [is_hidden, _, _, group, step, _] = example.rank;
            let place_in_case = cases[example.case].failures().position(|own| own == *slot);
            let urgency = example.failure.verdict.min(Verdict::OutputLimit);
            (urgency, is_hidden, Reverse(cost.clone()), group, example.case, step, place_in_case)
        });
        let place: HashMap<usize, usize> =
            examples.iter().enumerate().map(|(place, (slot, ..))| (*slot, place)).collect();
        let cases: Vec<_> = cases.iter().map(|case| case.renumbered(|slot| place[&slot])).collect();
        let failures: Vec<FailureGroup> =
            examples.into_iter().map(|(_, cost, example)| self.cause(example, cost)).collect();
        let withheld =
            failures.first().map(|cause| &cause.failure).filter(|failure| failure.verdict.withholds_mark());
        let status =
            |verdict| if verdict == Verdict::HarnessError { Status::Error } else { Status::NeedsReview };
        let mut withheld = withheld.map(|failure| (status(failure.verdict), failure.headline.clone()));
        if let Some(groups) = withheld.as_ref().and_then(|_| self.awaited_groups(&cases, &scored.tally.score))
        {
            withheld.take_if(|_| groups.is_empty() || portability_review.is_some());
            self.awaits = if withheld.is_some() { groups } else { Vec::new() };
        }
        self.result(cases, failures, scored, withheld.or(portability_review))
    }

    /// What may have worked on the student's own computer is never a plain zero. Beside other marks it is a note.
    fn review_portability(&mut self, cases: &[CaseResult]) -> Option<(Status, String)> {
        let runs = || cases.iter().filter(|case| !case.check);
        if self.portability_issues.is_empty() || runs().all(|case| case.verdict == Verdict::Pass) {
            return None;
        }
        if runs().any(|case| case.verdict == Verdict::Pass || !case.share.is_zero()) {
            self.notes.append(&mut self.portability_issues);
            return None;
        }
        let reason = format!(
            "it passes no case here, but may work on the student's computer: {}",
            self.portability_issues[0]
        );
        Some((Status::NeedsReview, reason))
    }

    /// One case's failure on its own, before it is known what it costs.
    pub fn explain(&self, case: usize, failure: Failure) -> FailureGroup {
        let example = Example { rank: [0; 6], fault: 0, later_step: None, case, failure };
        FailureGroup { cost: None, ..self.cause(example, Points::default()) }
    }

    fn cause(&self, Example { case, later_step, mut failure, .. }: Example, cost: Points) -> FailureGroup {
        let case = &self.suite.cases[case];
        let ran = failure.verdict > Verdict::BuildFailed;
        let one_line = |text: &Option<String>| {
            text.as_ref()
                .filter(|_| ran)
                .map(|text| clip(text.split_whitespace().collect::<Vec<_>>().join(" "), 2000))
        };
        let own_hint = failure.violation.as_mut().and_then(|violation| violation.hint.take());
        FailureGroup {
            case: case.id.to_string(),
            hidden: case.hidden,
            ran,
            description: one_line(&case.description),
            hint: own_hint.or_else(|| one_line(&case.hint).filter(|_| !failure.is_general)),
            step: later_step,
            cost: (!failure.verdict.withholds_mark()).then_some(cost),
            failure,
        }
    }

    fn hidden_tally(&self, cases: &[CaseResult]) -> Option<HiddenTally> {
        let attempts = self.suite.attempts(&cases.iter().map(CaseResult::credit).collect::<Vec<_>>());
        let hidden = attempts.iter().zip(&self.suite.cases).filter(|(_, case)| case.hidden);
        let hidden: Vec<&Attempt> = hidden.map(|(attempt, _)| attempt).collect();
        let (score, max) = self.suite.scheme.part(&hidden, &attempts);
        let counts = Counts::of(cases.iter().filter(|case| case.hidden));
        let cases = if cases.is_empty() { hidden.len() } else { counts.cases };
        (!hidden.is_empty()).then_some(HiddenTally { cases, passed: counts.earned, score, max })
    }

    fn result(
        &mut self,
        cases: Vec<CaseResult>,
        failures: Vec<FailureGroup>,
        Scored { tally, .. }: Scored,
        withheld: Option<(Status, String)>,
    ) -> SubmissionResult {
        self.notes.extend(std::mem::take(&mut self.adaptations));
        if self.suite.visible_only {
            self.notes.push("this score covers the visible cases only".into());
        }
        let score = withheld.is_none().then_some(tally.score);
        let submission = self.entry.and_then(SubmissionEntry::path);
        let hidden = self.hidden_tally(&cases);
        // Cases that were judged from one session may give the same pictures.
        let for_manual_lines: IndexSet<_> =
            std::mem::take(&mut self.for_manual_lines).into_values().flatten().collect();
        SubmissionResult {
            team: None,
            id: self.entry.map_or(SubmissionEntry::REFERENCE, |entry| &entry.id).into(),
            student: self.entry.map(|entry| entry.student.clone()).unwrap_or_default(),
            handed_in: self.entry.and_then(|entry| entry.handed_in),
            timing: None,
            breakdown: Vec::new(),
            original_status: None,
            diagnoses: Vec::new(),
            findings: std::mem::take(&mut self.in_code).into_values().flatten().collect(),
            comments: Vec::new(),
            hidden,
            out_of: tally.max.clone(),
            suite: self.suite.name.clone(),
            status: withheld.as_ref().map_or(Status::Marked, |(status, _)| *status),
            exact_score: score.as_ref().map(|score| score.exact()),
            mark: score.clone(),
            max: tally.max,
            groups: if score.is_some() || !self.awaits.is_empty() { tally.groups } else { Vec::new() },
            awaits: std::mem::take(&mut self.awaits),
            score,
            reason: withheld.map(|(_, reason)| reason),
            notes: std::mem::take(&mut self.notes),
            repairs: std::mem::take(&mut self.repairs),
            hash: self.hash.take(),
            sandbox: self.facts,
            for_manual_lines: Vec::from_iter(for_manual_lines),
            cases,
            failures,
            paths: Paths {
                suite: self.suite.root.clone(),
                submission,
                student: self.entry.and_then(SubmissionEntry::id_in_class),
                repairs: self.entry.and_then(|entry| Some(entry.repair.as_ref()?.folder.clone())),
                attachment: self.entry.and_then(SubmissionEntry::attachment),
                sources: self.sources.take(),
            },
        }
    }
}
