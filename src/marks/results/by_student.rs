//! From the results of hand-ins to those of people.

use std::borrow::Cow;
use std::collections::HashMap;

use super::team::{Member, Standing, Team};
use super::{OriginalStatus, Results, Status, Student, SubmissionResult};
use crate::marks::Points;

/// Whom a row of a sheet is about: all who handed a submission in, or one member of its team.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Who<'a> {
    pub submission: &'a str,
    pub member: Option<&'a str>,
}

impl Who<'_> {
    /// Their result, with nothing in it about another member. `by_id` is from [`Results::by_id`].
    pub fn result<'r>(
        self,
        by_id: &HashMap<&str, &'r SubmissionResult>,
    ) -> Option<Cow<'r, SubmissionResult>> {
        let mut result = *by_id.get(self.submission)?;
        if let Some(team) = &result.team {
            result = by_id.get(&*team.counted)?;
        }
        let Some(id) = self.member else { return Some(result.for_whole_team()) };
        Some(Cow::Owned(result.for_member(result.members().iter().find(|member| member.id == id)?)))
    }
}

impl SubmissionResult {
    /// False for a hand-in that another of its team's stands for.
    pub fn is_counted(&self) -> bool {
        self.team.as_ref().is_none_or(|team| team.counted == self.id)
    }

    pub fn members(&self) -> &[Member] {
        self.team.as_ref().map_or(&[], |team| &team.members)
    }

    pub fn team_name(&self) -> Option<&str> {
        self.team.as_ref()?.name.as_deref()
    }

    pub fn is_teammate_of(&self, other: &Self) -> bool {
        self.team.as_ref().zip(other.team.as_ref()).is_some_and(|(one, other)| one.counted == other.counted)
    }

    /// This work as one member's own result. It holds nothing about any other member.
    pub fn for_member(&self, member: &Member) -> Self {
        self.in_name_of(&member.id, member.student.clone(), &member.standing)
    }

    /// What every member may read: it holds nothing that was decided for one of them.
    pub fn for_whole_team(&self) -> Cow<'_, Self> {
        match &self.team {
            Some(Team { name: Some(name), shared: Some(shared), .. }) => {
                Cow::Owned(self.in_name_of(name, Student::default(), shared))
            }
            _ => Cow::Borrowed(self),
        }
    }

    fn in_name_of(&self, id: &str, student: Student, standing: &Standing) -> Self {
        let team = self.team.as_ref().map(Team::without_members);
        let mut own = Self { id: id.into(), student, team, ..self.clone() };
        own.take_standing(standing);
        own
    }

    pub(super) fn into_standing(self) -> Standing {
        let Self { status, mark, exact_score, reason, timing, breakdown, groups, .. } = self;
        let adjusted = groups.into_iter().filter_map(|group| Some((group.name, group.adjusted?))).collect();
        Standing { status, mark, exact_score, reason, timing, breakdown, adjusted }
    }

    /// [`Self::reset_to_score`] undoes this. A fault of the machine stays what it is.
    pub(super) fn take_standing(&mut self, standing: &Standing) {
        if self.status == Status::Error {
            return;
        }
        let Standing { status, mark, exact_score, reason, timing, breakdown, adjusted } = standing.clone();
        let as_run = self.original_status.take().unwrap_or_else(|| OriginalStatus {
            status: self.status,
            reason: self.reason.clone(),
            exact_score: self.exact_score.clone(),
        });
        if (as_run.status, &as_run.reason, &as_run.exact_score) != (status, &reason, &exact_score) {
            self.original_status = Some(as_run);
        }
        self.score = exact_score.as_deref().and_then(Points::from_exact);
        (self.status, self.mark, self.exact_score, self.reason) = (status, mark, exact_score, reason);
        (self.timing, self.breakdown) = (timing, breakdown);
        self.groups.iter_mut().for_each(|group| group.adjusted = adjusted.get(&group.name).cloned());
    }
}

impl Results {
    /// The same results with an entry for each student, in order of id: a team's hand-ins give way to its members.
    pub fn by_student(&self) -> Cow<'_, Self> {
        if self.submissions.iter().all(|result| result.members().is_empty()) {
            return Cow::Borrowed(self);
        }
        let by_id = self.by_id();
        let mut submissions = Vec::new();
        for result in &self.submissions {
            let Some(team) = &result.team else {
                submissions.push(result.clone());
                continue;
            };
            for member in &team.members {
                // Until a person decides, staff need to see what each member handed in.
                let own =
                    member.submission.as_deref().filter(|_| team.undecided).and_then(|id| by_id.get(id));
                submissions.push(own.unwrap_or(&result).for_member(member));
            }
        }
        submissions.sort_by(|one, other| one.id.cmp(&other.id));
        Cow::Owned(Self { submissions, ..self.clone() })
    }

    /// For the results of one suite.
    pub fn by_id(&self) -> HashMap<&str, &SubmissionResult> {
        self.submissions.iter().map(|result| (&*result.id, result)).collect()
    }
}
