//! Marking a team once, and then giving each member their own mark.

use std::collections::HashMap;

use jiff::Timestamp;

use super::Decisions;
use crate::base::file_set::{Digest, FileSet};
use crate::base::text::{escape_control, quoted, quoted_list};
use crate::judge::Verdict;
use crate::marks::Moment;
use crate::marks::results::{HandIn, Results, Status, SubmissionResult, Team, TeamRecord};

impl Decisions {
    /// Settles which of each team's submissions is marked, which cannot be known until their files are, and
    /// moves all that was decided about the team to that one. Returns what a person should be told.
    pub fn choose_submissions(&mut self, results: &Results) -> Vec<String> {
        let by_id = results.by_id();
        let (mut teams, mut remarks) = (std::mem::take(&mut self.teams), Vec::new());
        for team in &mut teams {
            let all: Vec<&SubmissionResult> =
                team.submissions.iter().filter_map(|id| by_id.get(&**id).copied()).collect();
            let mut rivals = all.clone();
            if team.is_chosen {
                rivals.truncate(1);
            } else if !all.iter().all(|result| lacks_the_work(result)) {
                rivals.retain(|result| !lacks_the_work(result));
            }
            let drawbacks = |result: &&&SubmissionResult| {
                (result.repairs.is_empty(), result.handed_in == Some(HandIn::Late))
            };
            let Some(&counted) = rivals.iter().min_by_key(drawbacks) else { continue };
            let (copies, others): (Vec<&SubmissionResult>, Vec<_>) =
                all.iter().partition(|result| result.hash == counted.hash);
            team.is_undecided = rivals.iter().any(|result| result.hash != counted.hash);
            if !team.is_undecided && !others.is_empty() {
                let why = if team.is_chosen { "as --teams says" } else { "as the rest lack the program" };
                remarks.push(escape_control(format!(
                    "The submission {} counts for its team, {why}. Set aside: {}.",
                    quoted(&counted.id),
                    quoted_list(others.iter().map(|result| &result.id), 6)
                )));
            }
            if all.len() > 1 {
                log::debug!("{}: this stands for {}", counted.id, team.submissions.join(", "));
            }
            self.take_earliest_time(counted, &copies);
            team.submissions.sort_by_key(|id| *id != counted.id);
            team.submissions[1..].iter().for_each(|other| self.transfer(other, &counted.id));
        }
        self.teams = teams;
        remarks
    }

    /// The later of a submission's own deadline and that of this member of its team.
    pub(super) fn extension(&self, id: &str, member: Option<&str>) -> Option<Timestamp> {
        let own = member.and_then(|member| self.member_extensions.get(id)?.get(member));
        self.extensions.get(id).max(own).copied()
    }

    /// Work is handed in when its first copy is.
    fn take_earliest_time(&mut self, counted: &SubmissionResult, copies: &[&SubmissionResult]) {
        if counted.handed_in == Some(HandIn::OnTime) && !self.handed_in.contains_key(&counted.id) {
            return;
        }
        if let Some(earliest) = copies.iter().filter_map(|copy| self.time_of(copy)).min() {
            self.handed_in.insert(counted.id.clone(), earliest);
        }
    }

    fn time_of(&self, result: &SubmissionResult) -> Option<Timestamp> {
        match self.handed_in.get(&result.id).copied().map(HandIn::At).or(result.handed_in)? {
            HandIn::At(time) => Some(time),
            HandIn::Local(clock) => {
                Moment { clock, zone: None }.earliest(self.deadline.as_ref()?.zone.as_ref())
            }
            HandIn::OnTime | HandIn::Late => None,
        }
    }

    fn transfer(&mut self, from: &str, to: &str) {
        if let Some(sheet) = &mut self.manual
            && let Some(lines) = sheet.remove(from)
        {
            let own = sheet.entry(to.into()).or_default();
            lines.into_iter().for_each(|(line, awarded)| _ = own.entry(line).or_insert(awarded));
        }
        if let Some(comments) = self.comments.remove(from) {
            self.comments.entry(to.into()).or_default().extend(comments);
        }
        if let Some(adjustments) = self.adjustments.remove(from) {
            self.adjustments.entry(to.into()).or_default().extend(adjustments);
        }
        if let Some(due) = self.extensions.remove(from) {
            self.extensions.insert(to.into(), due);
        }
        if let Some(extensions) = self.member_extensions.remove(from) {
            self.member_extensions.insert(to.into(), extensions);
        }
    }
}

/// As when a member hands in nothing, or only a statement of who did what.
fn lacks_the_work(result: &SubmissionResult) -> bool {
    let mut of_nothing = Digest::default();
    FileSet::default().digest_into(&mut of_nothing);
    let mut runs = result.cases.iter().filter(|case| !case.check).peekable();
    result.hash == Some(of_nothing.finish())
        || (runs.peek().is_some() && runs.all(|case| case.verdict == Verdict::MissingFile))
}

impl Results {
    pub(super) fn give_to_members(&mut self, decisions: &Decisions) {
        let Results { suites, submissions, .. } = self;
        let [suite] = &suites[..] else { return };
        let standing = |mut work: SubmissionResult, member: Option<&str>| {
            work.finalize(suite, decisions, member);
            work.into_standing()
        };
        let places: HashMap<String, usize> =
            submissions.iter().map(|result| result.id.clone()).zip(0..).collect();
        for record in &decisions.teams {
            let own: Vec<usize> =
                record.submissions.iter().filter_map(|id| places.get(id).copied()).collect();
            let Some(&first) = own.first() else { continue };
            let as_run = |&place: &usize| {
                let mut result = submissions[place].clone();
                result.reset_to_score();
                result
            };
            let mut work = as_run(&first);
            if record.is_undecided && work.status != Status::Error {
                work.reason = Some(which_counts(record, own.iter().map(as_run)));
                (work.status, work.score, work.exact_score, work.mark) =
                    (Status::NeedsReview, None, None, None);
                work.awaits.clear();
            }
            let (shared, mut members) = (standing(work.clone(), None), record.members.clone());
            for member in &mut members {
                member.standing = standing(work.clone(), Some(&member.id));
            }
            let (name, undecided) = (record.name.clone(), record.is_undecided);
            let team = Team { name, counted: work.id, undecided, shared: None, members: Vec::new() };
            for &place in &own {
                let result = &mut submissions[place];
                let owner = members.iter().find(|member| member.submission.as_ref() == Some(&result.id));
                result.take_standing(owner.map_or(&shared, |owner| &owner.standing));
                result.team = Some(team.clone());
            }
            submissions[first].team = Some(Team { shared: Some(shared), members, ..team });
        }
    }
}

fn which_counts(team: &TeamRecord, rivals: impl Iterator<Item = SubmissionResult>) -> String {
    let described = |result: SubmissionResult| match &result.score {
        Some(score) => format!("{} scores {score}", quoted(&result.id)),
        None => format!("{} has no score", quoted(&result.id)),
    };
    let who = team.name.as_ref().map_or("this student".into(), |name| format!("the team {}", quoted(name)));
    format!(
        "{who} handed in different files ({}); write the id of the one that counts in a column `submission` of the --teams file",
        rivals.map(described).collect::<Vec<_>>().join(", ")
    )
}
