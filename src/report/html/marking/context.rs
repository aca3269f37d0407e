//! What every part of the page for one student is drawn from.

use maud::{Markup, html};
use serde_json::Value;

use super::mask::Mask;
use crate::base::text::escape_control;
use crate::marks::results::SubmissionResult;
use crate::records::marking::{Session, Stage, StudentView, Work};
use crate::records::sources::Sources;

pub struct Context<'a> {
    pub session: &'a Session,
    pub view: &'a StudentView<'a>,
    pub sources: Option<&'a Sources>,
    pub hides_names: bool,
    pub mask: Mask,
}

impl<'a> Context<'a> {
    pub fn result(&self) -> &'a SubmissionResult {
        self.view.assessment.result
    }

    pub fn own_work(&self) -> Option<&'a Work<'a>> {
        self.view.assessment.work_of(&self.session.marker)
    }
}

/// What the page calls a submission.
pub fn title(view: &StudentView, hides_names: bool) -> String {
    let result = view.assessment.result;
    if hides_names {
        let kind = if result.team_name().is_some() { "Team" } else { "Student" };
        return format!("{kind} {}", view.handle[..6].to_uppercase());
    }
    escape_control(result.team_name().or(result.student.name.as_deref()).unwrap_or(&result.id))
}

/// A class for the style, and words for a person.
pub fn stage(stage: Stage) -> (&'static str, &'static str) {
    match stage {
        Stage::Unmarked => ("unmarked", "Not marked"),
        Stage::Begun => ("begun", "Begun"),
        Stage::Done => ("done", "Marked"),
        Stage::Disagreement => ("flagged", "Disagreement"),
        Stage::Resubmitted => ("flagged", "Files changed"),
        Stage::NeedsReview => ("flagged", "Needs review"),
    }
}

/// A button that saves `change`.
pub fn action(label: &str, change: &Value) -> Markup {
    html! { button.small type="button" data-change=(change) { (label) } }
}
