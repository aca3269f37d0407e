//! How other sheets name a team, or one of its members.

use super::Teams;
use crate::marks::results::{Member, Person, Who};

impl Teams {
    /// Each id and name in the class and its teams, with whom it stands for if they have a submission.
    pub fn aliases<'a>(&'a self, class: &'a [Person]) -> Vec<(&'a str, Option<Who<'a>>)> {
        let mut aliases = Vec::new();
        for person in class {
            let (whole, team) =
                (Who { submission: &person.id, member: None }, self.of_submission(&person.id));
            let mut members = team.into_iter().flat_map(|team| &team.record.members);
            let owner = members.find(|member| member.submission.as_ref() == Some(&person.id));
            let owner = Who { member: owner.map(|owner| &*owner.id), ..whole };
            aliases.extend(person.ids().map(|id| (id, Some(owner))));
            let is_named = team.is_some_and(|team| team.named.contains(&person.id));
            aliases.extend(
                person.student.name.as_deref().map(|name| (name, Some(if is_named { whole } else { owner }))),
            );
        }
        for team in self.placed.iter().chain(&self.absent).map(|team| &team.record) {
            let who = |member| team.submissions.first().map(|submission| Who { submission, member });
            aliases.extend(team.name.as_deref().map(|name| (name, who(None))));
            for Member { id, student, participant, .. } in &team.members {
                let ids = [id].into_iter().chain(&student.other_ids).chain(&student.name).chain(participant);
                aliases.extend(ids.map(|alias| (&**alias, who(Some(&**id)))));
            }
        }
        aliases
    }

    /// One value for each team and each member, whichever of its submissions they were reached through.
    pub fn canonical<'a>(&'a self, who: Who<'a>) -> Who<'a> {
        let Some(team) = self.of_submission(who.submission).map(|team| &team.record) else { return who };
        Who { submission: &team.submissions[0], member: who.member.filter(|_| team.members.len() > 1) }
    }

    /// The member of this submission's team who has this number in Moodle, or failing that the whole team.
    pub fn participant<'a>(&'a self, submission: &'a str, number: &str) -> Who<'a> {
        let mut members = self.of_submission(submission).into_iter().flat_map(|team| &team.record.members);
        let member = members.find(|member| member.participant.as_deref() == Some(number));
        self.canonical(Who { submission, member: member.map(|member| &*member.id) })
    }

    /// The submission that bears the id of this person, if there is one.
    pub fn own_submission<'a>(&'a self, who: Who<'a>) -> Option<&'a str> {
        let Some(team) = self.of_submission(who.submission) else { return Some(who.submission) };
        team.record.members.iter().find(|member| Some(&*member.id) == who.member)?.submission.as_deref()
    }
}
