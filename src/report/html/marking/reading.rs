//! The middle of the page: whose work it is, its files, and the notes on them.

use maud::{Markup, PreEscaped, html};
use serde_json::json;

use super::context::{Context, action, stage, title};
use crate::base::text::{abbreviate_list, escape_control};
use crate::marks::results::{LineFinding, Student, SubmissionResult};
use crate::records::marking::{Comment, Entry, is_on_rubric_line};
use crate::records::sources::SourceText;
use crate::report::html::code::{listing, paragraphs};
use crate::report::html::evidence::{Viewer, explanation};
use crate::report::html::student_page::article;
use crate::report::html::{name, prose};
use crate::report::terminal::sentence;
use crate::report::wording::{handed_in, tags};
use crate::source::FindingKind;

/// The key of the tab that is no file.
pub const RESULTS: &str = "results";

/// A comment or a finding.
pub struct Note<'a> {
    /// Without one, it is shown above the code.
    pub at: Option<(&'a SourceText, usize)>,
    pub markup: Markup,
}

impl<'a> Context<'a> {
    pub fn heading(&self) -> Markup {
        let (result, view) = (self.result(), self.view);
        let (class, words) = stage(view.stage);
        let members =
            result.members().iter().map(|member| member.student.name.as_ref().unwrap_or(&member.id));
        let members: Vec<&String> = members.filter(|_| result.team_name().is_some()).collect();
        let assigned: Vec<String> = view.assigned.iter().map(ToString::to_string).collect();
        html! {
            h1 { bdi { (title(view, self.hides_names)) } }
            span class={ "stage " (class) } { (words) }
            p.facts {
                @if !self.hides_names {
                    @if !members.is_empty() { span { (name(&abbreviate_list(&members, 8))) } }
                    @else if result.student.name.is_some() { span { (name(&result.id)) } }
                }
                @for tag in tags(result).into_iter().filter(|tag| *tag != "adjusted") { span.tag title=[handed_in(result)] { (tag) } }
                @if view.is_blind { span { "Marked twice: you see the other marks once you finish" } }
                @else if !view.is_mine || assigned.len() > 1 { span { "For " (assigned.join(" and ")) } }
            }
        }
    }

    pub fn tabs(&self, shown: &str, notes: &[Note]) -> Markup {
        let result = self.result();
        let left_out = self.sources.map_or(&[][..], |sources| &sources.left_out);
        html! {
            @for file in self.sources.iter().flat_map(|sources| &sources.files) {
                @let count = notes.iter().filter(|note| note.at.is_some_and(|(own, _)| own.path == file.path)).count();
                @let key = file.key();
                button type="button" data-file=(key) aria-current=(key == shown) {
                    (name(&self.mask.text(&file.path))) @if count > 0 { span.count { (count) } }
                }
            }
            button type="button" data-file=(RESULTS) aria-current=(shown == RESULTS) {
                "Automatic results" @if !result.cases.is_empty() { span.count { (result.passed()) "/" (result.cases.len()) } }
            }
            @if !left_out.is_empty() {
                @let names: Vec<String> = left_out.iter().take(20).map(|path| self.mask.text(path)).collect();
                span.quiet title=(names.join(", ")) { "Not text, or too large: " (name(&names[0])) @if left_out.len() > 1 { " and " (left_out.len() - 1) " more" } }
            }
        }
    }

    pub fn code(&self, file: Option<&SourceText>) -> Markup {
        match file.zip(self.sources) {
            Some((file, _)) if file.text.is_empty() => html! { p.empty { "This file is empty." } },
            Some((file, sources)) => {
                listing(file, sources, &|text, token| self.mask.source(text, token), &|_| html! {})
            }
            None => self.automatic_results(),
        }
    }

    /// As the run left them, so nothing of any marker's is in them.
    fn automatic_results(&self) -> Markup {
        let (id, student) = (title(self.view, self.hides_names), Student::default());
        let mut result = SubmissionResult { id, student, comments: Vec::new(), ..self.result().clone() };
        result.reset_to_score();
        let suite = self.session.suite();
        let sheet = article(&result, suite, Viewer::Staff, &mut |cause| {
            explanation(&result, cause, &suite.replays, Viewer::Staff)
        });
        html! {
            @if self.sources.is_none() {
                p.banner { "The code cannot be shown, because this run has not kept it. Run " code { "playmark grade" } " again." }
            }
            (PreEscaped(self.mask.markup(&sheet.0)))
        }
    }

    pub fn notes(&self) -> Vec<Note<'a>> {
        let findings = self.result().findings.iter().filter_map(|found| {
            Some(Note { at: Some(self.file_of(found).zip(found.finding.line)?), markup: self.finding(found) })
        });
        let comments = self.view.assessment.work.iter().flat_map(|work| work.comments());
        // The rubric shows the rest.
        let comments = comments.filter(|(entry, comment)| {
            let is_bare =
                comment.place.is_none() && comment.text.is_empty() && entry.by == self.session.marker;
            !is_on_rubric_line(comment) && (!is_bare || self.is_lost(comment))
        });
        let comments = comments.map(|(entry, comment)| {
            let at =
                comment.place.as_ref().zip(self.sources).and_then(|(place, sources)| place.find(sources));
            Note { at, markup: self.comment(entry, comment, at.is_some()) }
        });
        findings.chain(comments).collect()
    }

    pub fn file_of(&self, found: &LineFinding) -> Option<&'a SourceText> {
        self.sources?.file(found.finding.file.as_ref()?)
    }

    fn finding(&self, LineFinding { group, finding, .. }: &LineFinding) -> Markup {
        let kind = match finding.kind {
            FindingKind::Broken => "Rule broken",
            FindingKind::Unsure => "For you to decide",
            FindingKind::Evidence => "Evidence",
        };
        html! { .note.finding { p { span.cost { (kind) " · " (name(group)) } " " (prose(&self.mask.text(&sentence(&finding.sentence)))) } } }
    }

    /// Whether it applies a deduction that the rubric does not have.
    fn is_lost(&self, comment: &Comment) -> bool {
        comment
            .line
            .as_ref()
            .zip(comment.item.as_ref())
            .is_some_and(|(line, item)| self.session.rubric.item(line, item).is_none())
    }

    pub fn comment(&self, entry: &Entry, comment: &Comment, is_placed: bool) -> Markup {
        let is_own = entry.by == self.session.marker;
        let item = comment.line.as_ref().zip(comment.item.as_ref());
        let item = item.and_then(|(line, item)| self.session.rubric.item(line, item));
        let adrift = comment.place.as_ref().filter(|_| !is_placed);
        let edit = json!({"replaces": [entry.id], "text": comment.text, "private": comment.private, "line": comment.line});
        html! {
            .note.deduction[comment.item.is_some()].private[comment.private].theirs[!is_own] data-entry=[is_own.then_some(&entry.id)] {
                .said {
                    @if let Some(place) = adrift {
                        p.quiet {
                            "Was on line " (place.line) " of " (name(&self.mask.text(&place.file))) ", which has changed: "
                            code { (escape_control(self.mask.text(&place.code))) }
                        }
                    }
                    @if let Some(item) = item {
                        p { b { (prose(&item.title)) } " " span.cost { (name(&item.line)) @if !item.points.is_zero() { " −" (item.points) } } }
                    } @else if let Some(lost) = &comment.item {
                        p { b { (prose(lost)) } " " span.cost { "not in the rubric" } }
                    }
                    @if !comment.text.is_empty() { (paragraphs(&comment.text)) }
                }
                .tools {
                    @if comment.private { span.tag { "markers only" } }
                    @if is_own {
                        @if adrift.is_some() { button.small type="button" data-move=(edit) { "Move to the chosen line" } }
                        button.small type="button" data-edit=(edit) { "Edit" }
                        (action("Delete", &json!({"do": "remove", "replaces": [entry.id]})))
                    } @else {
                        span.tag { (entry.by) }
                    }
                }
            }
        }
    }
}
