//! The side of the page: a section for each line of the rubric, and the mark that they come to.

use indexmap::IndexMap;
use maud::{Markup, html};
use serde_json::json;

use super::context::{Context, action};
use crate::marks::Points;
use crate::marks::results::{LineKind, StepKind};
use crate::records::marking::{
    Author, Choice, HoldKind, Item, LineState, Work, is_manual, is_on_rubric_line,
};
use crate::report::html::{name, prose};
use crate::report::terminal::sentence;

/// How many deductions have a digit for a key.
const KEYS: usize = 9;

impl Context<'_> {
    /// The page replaces only the sections that have changed, so there are always the same number.
    pub fn sections(&self) -> Vec<Markup> {
        let mut lines: Vec<_> = self.view.assessment.lines.iter().enumerate().collect();
        lines.sort_by_key(|(_, state)| !is_manual(state.line));
        let lines = lines.into_iter().map(|(index, state)| self.line(index, state));
        [self.alerts()].into_iter().chain(lines).chain([self.adjustments()]).collect()
    }

    fn alerts(&self) -> Markup {
        let holds = self.view.assessment.holds.iter();
        let is_own = |kind| {
            kind == HoldKind::Unfinished && self.own_work().is_some() && self.view.assessment.work.len() == 1
        };
        html! {
            section.alerts {
                @for hold in holds.filter(|hold| !is_own(hold.kind)) {
                    p.alert { (prose(&sentence(&hold.reason))) @if hold.kind == HoldKind::Resubmitted { " Check the marks against the new files, and confirm them." } }
                }
                (self.settling())
            }
        }
    }

    fn line(&self, index: usize, state: &LineState) -> Markup {
        let (line, work) = (state.line, self.own_work());
        let items = self.session.rubric.items.iter().enumerate().filter(|(_, item)| item.line == line.name);
        let reasons = self.view.assessment.work.iter().flat_map(Work::comments);
        let reasons = reasons
            .filter(|(_, comment)| is_on_rubric_line(comment) && comment.line.as_ref() == Some(&line.name));
        html! {
            section.rubric-line data-rubric-line=(line.name) data-manual[is_manual(line)] {
                header {
                    h2 { (name(&line.name)) @if !is_manual(line) { " " span.tag { "automatic" } } }
                    @if !line.points.is_zero() { (self.points(index, state)) }
                }
                @if let Some(description) = &line.description { p.quiet { (prose(description)) } }
                (self.opinions(index, state))
                (self.findings(&line.name))
                ul.items { @for (place, item) in items { (self.item(place, item, work)) } }
                @for (entry, comment) in reasons { (self.comment(entry, comment, false)) }
                .drafts {}
                p.adding {
                    @if is_manual(line) { button.small type="button" data-command="new-item" { "+ Deduction" } }
                    button.small type="button" data-edit=(json!({"line": line.name})) { "+ " @if is_manual(line) { "Comment" } @else { "Reason" } }
                }
            }
        }
    }

    /// Each sentence comes once, with a link to every place that it is said of.
    fn findings(&self, line: &str) -> Markup {
        let mut places = IndexMap::<&str, Vec<_>>::new();
        for found in self.result().findings.iter().filter(|found| found.group == line) {
            let place = self.file_of(found).map(|file| (file, found.finding.line));
            places.entry(&found.finding.sentence).or_default().extend(place);
        }
        html! {
            ul.found { @for (words, places) in places {
                li {
                    (prose(&self.mask.text(&sentence(words))))
                    @for (file, number) in places {
                        " " button.where type="button" data-go=(json!([file.key(), number.unwrap_or(1)])) {
                            (name(&self.mask.text(&file.path))) @if let Some(number) = number { ":" (number) }
                        }
                    }
                }
            } }
        }
    }

    /// The field shows the value that stands until something is typed in it.
    fn points(&self, index: usize, state: &LineState) -> Markup {
        let (line, work) = (state.line, self.own_work());
        let typed: Vec<&String> =
            work.iter().flat_map(|work| work.typed(&line.name)).map(|(entry, _)| &entry.id).collect();
        let own = work.map_or(line.points.clone(), |work| work.points(line, &self.session.rubric));
        let automatic =
            self.result().groups.iter().find(|group| group.name == line.name).map(|group| &group.score);
        let standing = match &state.settled {
            _ if is_manual(line) && self.session.would_give(self.view, state) => Some(&own),
            Some(settled) => Some(&settled.points),
            None => automatic.filter(|_| !self.result().awaits.contains(&line.name)),
        };
        let change =
            |points: &str| json!({"do": "points", "line": line.name, "points": points, "replaces": typed});
        if matches!(line.kind, LineKind::Cap) {
            return html! { p.points {
                @for (label, points) in [("Kept", 1), ("Broken", 0)] {
                    @let is_chosen = !typed.is_empty() && own == Points::whole(points);
                    button.small type="button" id={ "cap-" (index) "-" (points) } aria-pressed=(is_chosen)
                        data-change=(change(&if is_chosen { String::new() } else { points.to_string() })) { (label) }
                }
            } };
        }
        html! {
            form.points data-change=(change("")) {
                input id={ "points-" (index) } name="points" inputmode="decimal" autocomplete="off" aria-label={ "Points for " (line.name) }
                    value=[(!typed.is_empty()).then_some(&own)] placeholder=(standing.map_or("?".into(), Points::to_string));
                span { "/ " (line.points) }
            }
        }
    }

    /// What others gave the line, and the choice between them if they differ.
    fn opinions(&self, index: usize, state: &LineState) -> Markup {
        let me = Author::Marker(&self.session.marker);
        if state.opinions.iter().all(|opinion| opinion.by == me) || state.line.points.is_zero() {
            return html! {};
        }
        let decided: Vec<&String> = state.decisions.iter().map(|(entry, _)| &entry.id).collect();
        let decide = |choice: Option<Choice>| json!({"do": "decide", "line": state.line.name, "among": state.among, "choice": choice, "replaces": decided});
        html! {
            .opinions.disputed[state.is_disputed()] {
                @for opinion in &state.opinions {
                    p {
                        span { (opinion.by) " gave " b { (opinion.points) } }
                        @if state.is_disputed() {
                            (action("Use this", &decide(Some(match opinion.by {
                                Author::Marker(marker) => Choice::Marker(marker.clone()),
                                Author::Sheet | Author::Decision => Choice::Sheet,
                            }))))
                        }
                    }
                }
                @if state.is_disputed() {
                    form data-change=(decide(None)) {
                        input id={ "decide-" (index) } name="points" inputmode="decimal" autocomplete="off" required placeholder="Another mark" aria-label="Another mark";
                        button.small { "Use this" }
                    }
                } @else if let Some(((entry, _), settled)) = state.decisions.last().zip(state.settled.as_ref()) {
                    p { span { (entry.by) " decided on " b { (settled.points) } } (action("Reopen", &json!({"do": "remove", "replaces": decided}))) }
                }
            }
        }
    }

    fn item(&self, place: usize, item: &Item, work: Option<&Work>) -> Markup {
        let uses = work.into_iter().flat_map(|work| work.uses(item)).map(|(entry, comment)| {
            let at =
                comment.place.as_ref().zip(self.sources).and_then(|(place, sources)| place.find(sources));
            json!({"id": entry.id, "at": at.map(|(file, number)| (file.key(), number))})
        });
        let uses: Vec<_> = uses.collect();
        let changes: Vec<&String> = item.changes.iter().map(|entry| &entry.id).collect();
        let data = json!({
            "line": item.line, "name": item.name, "title": item.title, "points": item.points.in_full(),
            "description": item.description.as_deref().unwrap_or(""), "replaces": changes, "uses": uses,
            "users": self.session.history.users_of(&item.line, &item.name), "isInSuite": item.in_suite.is_some(),
        });
        html! {
            li data-item=(data) data-key=[(place < KEYS).then_some(place + 1)] {
                button.item type="button" id={ "item-" (place) } data-command="apply" aria-pressed=(!uses.is_empty()) title=[&item.description] {
                    @if place < KEYS { kbd { (place + 1) } } @else { kbd.blank {} }
                    span.title { (prose(&item.title)) @if uses.len() > 1 { " " span.where { "×" (uses.len()) } } }
                    span.price { @if item.disagreement().is_some() { "?" } @else if item.points.is_zero() { "0" } @else { "−" (item.points) } }
                }
                button.small.pencil type="button" data-command="edit-item" aria-label={ "Change " (item.title) } title="Change it for everyone" { "✎" }
            }
        }
    }

    pub fn total(&self) -> Markup {
        let (view, work) = (self.view, self.own_work());
        let preview = self.session.preview(view);
        let lines = view
            .assessment
            .lines
            .iter()
            .filter(|state| is_manual(state.line) && self.session.would_give(view, state));
        let lines: Vec<&String> = lines.map(|state| &state.line.name).collect();
        let finishes: Vec<&String> =
            work.iter().flat_map(|work| work.finishes()).map(|(entry, _)| &entry.id).collect();
        let is_done = work.is_some_and(Work::is_done);
        let has_more = lines.iter().any(|name| {
            view.assessment.lines.iter().any(|state| state.line.name == **name && state.is_lacking())
        });
        let can_finish = has_more || !(is_done || (view.is_finished && work.is_none()));
        html! {
            @if let Some(preview) = &preview {
                .sum {
                    @match &preview.mark {
                        Some(mark) => p.mark { b { (mark) } " / " (preview.out_of) },
                        None => p.mark { "No mark yet" },
                    }
                    p.quiet {
                        // The alerts above give the reason for one that is flagged.
                        @if let Some(reason) = preview.reason.as_ref().filter(|_| !view.stage.is_flagged()) { (prose(&self.mask.text(&sentence(reason)))) }
                        @else if let Some(score) = &preview.score {
                            @let automated = self.session.suite().rules.automated();
                            "Automatic " (&score.share_of(&preview.max) * &automated) " / " (automated)
                        }
                        @for step in preview.breakdown.iter().filter(|step| step.kind == StepKind::Late) { " · " (prose(&step.what)) }
                    }
                }
            }
            .finish {
                @if is_done { (action("Reopen", &json!({"do": "remove", "replaces": finishes}))) }
                button #done.primary type="button" data-command="done" data-done=[can_finish.then(|| json!({"do": "done", "lines": lines}))] {
                    @if !can_finish { "Next" } @else if work.is_some_and(Work::is_outdated) { "Confirm, next" } @else { "Done, next" } " " kbd { "d" }
                }
            }
        }
    }
}
