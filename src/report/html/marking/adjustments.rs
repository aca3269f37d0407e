//! The forms that adjust a mark, and that settle one which the run could not give.

use maud::{Markup, html};
use serde_json::{Value, json};

use super::context::{Context, action};
use crate::base::text::escape_control;
use crate::marks::results::Status;
use crate::marks::{Adjustment, Points, Target};
use crate::records::marking::{AdjustmentState, Given};
use crate::report::html::code::paragraphs;
use crate::report::html::{name, prose};
use crate::report::terminal::sentence;

impl Context<'_> {
    fn adjust(&self) -> Value {
        let seen: Vec<&String> = self.view.assessment.adjustments.iter().map(|given| &given.key).collect();
        json!({"do": "adjust", "target": "total", "action": "set", "seen": seen})
    }

    pub fn settling(&self) -> Markup {
        let result = self.result();
        let (status, reason) = match &result.original_status {
            Some(as_run) => (as_run.status, &as_run.reason),
            None => (result.status, &result.reason),
        };
        if status == Status::Marked || !self.view.assessment.awaits_review() {
            return html! {};
        }
        html! {
            .alert {
                p { b { "This needs a person. " } @if let Some(reason) = reason { (prose(&self.mask.text(&sentence(reason)))) } }
                @if result.awaits.is_empty() {
                    form.stacked data-change=(self.adjust()) {
                        label { "Give it a total of " input #settle-value.number name="value" inputmode="decimal" autocomplete="off" required; " / " (self.session.suite().full_mark()) }
                        textarea #settle-reason name="reason" rows="2" required placeholder="The reason, which the student reads" aria-label="Reason" {}
                        button.small { "Settle" }
                    }
                } @else {
                    p { "Give a value below for " (name(&result.awaits.join(", "))) "." }
                }
            }
        }
    }

    pub fn adjustments(&self) -> Markup {
        let (result, rules) = (self.result(), &self.session.suite().rules);
        html! {
            section.rubric-line {
                @for given in &self.view.assessment.adjustments { (self.adjustment(given)) }
                details #adjusting {
                    summary { "Adjust the mark " kbd { "t" } }
                    form.stacked data-change=(self.adjust()) {
                        .row {
                            select #adjust-action name="action" aria-label="Action" {
                                option value="add" { "Add" } option value="set" { "Set to" }
                                option value="cap" { "Cap at" } option value="multiply" { "Multiply by" }
                            }
                            input #adjust-value.number name="value" autocomplete="off" required placeholder="−2, 5%" aria-label="Value";
                            select #adjust-target name="target" aria-label="Target" {
                                option { "total" }
                                optgroup label="Groups" { @for group in &rules.scheme.groups {
                                    option value={ "group:" (group.name) } { (escape_control(&group.name)) }
                                } }
                                optgroup label="Failed cases" { @for case in result.cases.iter().filter(|case| case.failure.is_some()) {
                                    option value={ "case:" (case.id) } { (escape_control(&*case.id)) }
                                } }
                            }
                        }
                        @if result.members().len() > 1 {
                            select #adjust-member name="member" aria-label="For whom" {
                                option value="" { "For the whole team" }
                                @for index in 0..result.members().len() { option value=(index) { "Only for " (self.member(index)) } }
                            }
                        }
                        textarea #adjust-reason name="reason" rows="2" required placeholder="The reason, which the student reads" aria-label="Reason" {}
                        button.small { "Save the adjustment" }
                    }
                }
            }
        }
    }

    fn member(&self, index: usize) -> String {
        match self.result().members().get(index).filter(|_| !self.hides_names) {
            Some(member) => escape_control(member.student.name.as_ref().unwrap_or(&member.id)),
            None => format!("member {}", index + 1),
        }
    }

    fn adjustment(&self, given: &Given) -> Markup {
        let member = given.adjustment.as_ref().ok().and_then(|made| made.member.as_ref());
        let member = member.and_then(|id| self.result().members().iter().position(|member| member.id == *id));
        let state = match given.state {
            AdjustmentState::Counted => None,
            AdjustmentState::Repeated => Some("the same as another, so counted once"),
            AdjustmentState::Disputed => Some("disagrees with another"),
            AdjustmentState::Outdated => Some("for earlier files"),
        };
        html! {
            .note.adjustment {
                .said {
                    @match &given.adjustment {
                        Ok(made) => {
                            p { b { (name(&describe(made))) } @if let Some(index) = member { " for " bdi { (self.member(index)) } } }
                            (paragraphs(&self.mask.text(&made.reason)))
                        }
                        Err(cause) => p { (prose(&sentence(&cause.0))) },
                    }
                    p.quiet {
                        @match given.made { Some((entry, _)) => (entry.by), None => "From the sheet" }
                        @if let Some(state) = state { " · " (state) }
                    }
                }
                @if let Some((entry, made)) = given.made {
                    .tools {
                        @if matches!(given.state, AdjustmentState::Disputed | AdjustmentState::Outdated) {
                            (action("Keep", &json!({
                                "do": "adjust", "replaces": [entry.id], "seen": self.adjust()["seen"], "member": member.map(|index| index.to_string()),
                                "target": made.target, "action": made.action, "value": made.value, "reason": made.reason,
                            })))
                        }
                        (action("Delete", &json!({"do": "remove", "replaces": [entry.id]})))
                    }
                }
            }
        }
    }
}

fn describe(Adjustment { target, action, .. }: &Adjustment) -> String {
    let what = match target {
        Target::Total => "Total",
        Target::Case(name) | Target::Group(name) => name,
    };
    // No maximum is in reach, so the words name none.
    format!("{what} {}", action.describe(&Points::default(), &Points::whole(u32::MAX)))
}
