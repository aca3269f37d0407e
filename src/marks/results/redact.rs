//! What a student may see of their own result.

use std::collections::HashSet;

use super::{FailureGroup, Results, Status, SubmissionResult, Team};
use crate::judge::{Failure, Verdict};
use crate::marks::{Points, Rules};
use crate::source::FindingKind;

impl Results {
    /// The results of one student's own run, with nothing of the hidden cases but their count and points.
    pub fn for_student(&self) -> Self {
        let mut public = self.clone();
        public.submissions = self.submissions.iter().map(SubmissionResult::for_student).collect();
        public
    }
}

impl SubmissionResult {
    /// What feedback is drawn from. Why a mark is withheld is for staff: it may name their paths, or another student.
    pub fn for_feedback(&self) -> Self {
        let mut public = self.for_student();
        public.reason.take_if(|_| public.status != Status::Refused);
        if public.mark.is_some() {
            public.drop_overruled_failures();
        } else {
            public.comments.clear();
        }
        // A person may since have marked what the run could not.
        if public.mark.is_none() || public.failures.iter().any(|cause| cause.failure.verdict.withholds_mark())
        {
            public.failures.clear();
            public.diagnoses.clear();
        }
        public
    }

    /// The same result, with nothing of the hidden cases but [`SubmissionResult::hidden`].
    /// Whatever a student reads must be drawn from this.
    pub fn for_student(&self) -> Self {
        let mut public = Self { original_status: None, for_manual_lines: Vec::new(), ..self.clone() };
        public.team = self.team.as_ref().map(Team::without_members);
        public.failures.iter_mut().for_each(|cause| cause.failure.for_staff = Box::default());
        public.redact_findings();
        if self.hidden.is_none() {
            return public;
        }
        // A student must be told that their work did not build, whichever case it was for.
        let is_shown = |cause: &FailureGroup| !cause.hidden || cause.failure.verdict.precedes_every_case();
        let withholds_unseen =
            |cause: &FailureGroup| !is_shown(cause) && cause.failure.verdict.withholds_mark();
        if self.reason.is_some() && self.failures.first().is_some_and(withholds_unseen) {
            public.reason = Some("a hidden case could not be judged".into());
        }
        let new_index = |index: usize| self.failures[..index].iter().filter(|cause| is_shown(cause)).count();
        let visible = self.cases.iter().filter(|case| !case.hidden);
        public.cases = visible.map(|case| case.renumbered(new_index)).collect();
        public.failures.retain(is_shown);
        for cause in public.failures.iter_mut().filter(|cause| cause.hidden) {
            cause.case.clear();
            // Where other cases were built, this build is for hidden ones alone, and may hold their data.
            if cause.failure.verdict == Verdict::BuildFailed && public.cases.iter().any(|case| !case.check) {
                cause.failure =
                    Failure::new(Verdict::BuildFailed, "a build that only hidden cases use failed");
            }
        }
        // A case that is in no folder is a group by itself, under its own id.
        public.groups.retain(|group| !self.cases.iter().any(|case| case.hidden && *case.id == group.name));
        let visible: HashSet<_> = public.cases.iter().map(|case| &case.id).collect();
        public.diagnoses.iter_mut().for_each(|diagnosis| diagnosis.cases.retain(|id| visible.contains(id)));
        public.diagnoses.retain(|diagnosis| !diagnosis.cases.is_empty());
        public
    }
}

impl SubmissionResult {
    /// Drops the findings that are for staff alone.
    fn redact_findings(&mut self) {
        let is_hidden =
            |group: &str| self.cases.iter().any(|case| case.hidden && Rules::group_of(&case.id) == group);
        self.findings.retain(|found| found.finding.kind != FindingKind::Evidence && !is_hidden(&found.group));
    }

    /// Drops what a mark has made untrue: a doubt that is settled or did not matter, and a failure in a group to
    /// which a person gave full points.
    pub fn drop_overruled_failures(&mut self) {
        let given = |group: &str| {
            self.groups.iter().find(|own| own.name == group).and_then(|own| own.by_person.clone())
        };
        let is_forgiven = |group: &str| given(group) == Some(Points::whole(1));
        self.findings.retain(|found| found.finding.kind != FindingKind::Unsure && !is_forgiven(&found.group));
        let (mut kept, mut places) = (Vec::new(), Vec::new());
        for (index, cause) in self.failures.iter().enumerate() {
            let cases: Vec<_> = self.cases_with(index).collect();
            let all = |test: &dyn Fn(&str) -> bool| {
                !cases.is_empty() && cases.iter().all(|case| test(Rules::group_of(&case.id)))
            };
            let is_settled = cause.failure.verdict.withholds_mark()
                && (cases.iter().all(|case| case.check) || all(&|group| given(group).is_some()));
            let is_dropped = is_settled || all(&is_forgiven);
            places.push((!is_dropped).then_some(kept.len()));
            if !is_dropped {
                let cost = cause.cost.clone().filter(|_| !all(&|group| given(group).is_some()));
                kept.push(FailureGroup { cost, ..cause.clone() });
            }
        }
        self.failures = kept;
        let place = |index: &usize| places.get(*index).copied().flatten();
        for case in &mut self.cases {
            case.failure = case.failure.as_ref().and_then(place);
            case.other_failures = case.other_failures.iter().filter_map(place).collect();
        }
    }
}
