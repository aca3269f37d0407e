//! Source code in colour, and the part of a student's page that shows it with the markers' comments.

use std::path::Path;

use maud::{Markup, PreEscaped, Render, html};

use super::{name, prose};
use crate::base::text::escape_control;
use crate::marks::results::{MarkerComment, SubmissionResult};
use crate::records::sources::{SourceText, Sources, store};
use crate::report::terminal::sentence;
use crate::source::{Finding, Language, Token, highlight};

/// A browser lays out only the blocks that are in view.
const BLOCK_LINES: usize = 100;

/// Every line of a file. `rewrite` may change a piece of it, and is told what kind that is if the language is
/// known. `below` gives what follows a line, by its number.
pub fn listing(
    file: &SourceText,
    sources: &Sources,
    rewrite: &dyn Fn(&str, Option<Token>) -> String,
    below: &dyn Fn(usize) -> Markup,
) -> Markup {
    let pieces: Vec<(&str, Option<Token>)> = match language(file, sources)
        .and_then(|language| highlight(language, &file.text))
    {
        Some(tokens) => tokens.into_iter().map(|(range, token)| (&file.text[range], Some(token))).collect(),
        None => vec![(&file.text, None)],
    };
    let (mut lines, mut line) = (Vec::new(), String::new());
    for (text, token) in pieces {
        for (index, part) in text.split('\n').enumerate() {
            if index > 0 {
                lines.push(std::mem::take(&mut line));
            }
            let part = rewrite(part, token).split('\t').map(escape_control).collect::<Vec<_>>().join("\t");
            match token.and_then(class).filter(|_| !part.is_empty()) {
                Some(class) => html! { span class=(class) { (part) } }.render_to(&mut line),
                None => part.render_to(&mut line),
            }
        }
    }
    lines.extend((!line.is_empty()).then_some(line));
    html! {
        .listing {
            @for (block, lines) in lines.chunks(BLOCK_LINES).enumerate() {
                .block { @for (number, line) in (block * BLOCK_LINES + 1..).zip(lines) {
                    .line data-line=(number) { (PreEscaped(line)) }
                    (below(number))
                } }
            }
        }
    }
}

fn language(file: &SourceText, sources: &Sources) -> Option<Language> {
    let of = |file: &SourceText, has_cpp| {
        Language::of_extension(Path::new(&file.path).extension()?.to_str()?, has_cpp)
    };
    of(file, sources.files.iter().any(|file| of(file, false) == Some(Language::Cpp)))
}

fn class(token: Token) -> Option<&'static str> {
    match token {
        Token::Plain => None,
        Token::Comment => Some("c"),
        Token::Constant => Some("n"),
        Token::Function => Some("f"),
        Token::Keyword => Some("k"),
        Token::String => Some("s"),
        Token::Type => Some("t"),
    }
}

/// Someone's own words, with their line breaks.
pub fn paragraphs(text: &str) -> Markup {
    html! { p.words dir="auto" { @for (index, line) in text.lines().enumerate() { @if index > 0 { br; } (prose(&line.replace('\t', "    "))) } } }
}

/// With `shows_code`, each file that has a comment is shown whole. Otherwise a comment quotes its line.
pub fn comments(result: &SubmissionResult, shows_code: bool) -> Markup {
    let has_places = result.comments.iter().any(|comment| comment.place.is_some());
    let sources = (shows_code && has_places).then(|| store::load(result)).flatten().unwrap_or_default();
    let line_in = |comment: &MarkerComment, file: &SourceText| {
        comment
            .place
            .as_ref()
            .filter(|place| !place.outdated && place.file == file.path)
            .map(|place| place.line)
    };
    let is_placed =
        |comment: &&MarkerComment| sources.files.iter().any(|file| line_in(comment, file).is_some());
    let (placed, others): (Vec<_>, Vec<_>) = result.comments.iter().partition(is_placed);
    html! {
        @if !result.comments.is_empty() {
            section.card.commented {
                h2 { "Comments from your marker" }
                @for comment in others { (note(comment, true)) }
                @for (index, file) in sources.files.iter().enumerate() {
                    @let mut numbers: Vec<usize> = placed.iter().filter_map(|comment| line_in(comment, file)).collect();
                    @let () = numbers.dedup();
                    @if !numbers.is_empty() {
                        @let below = |number: usize| html! {
                            @if numbers.contains(&number) { span id={ "comment-" (index) "-" (number) } {} }
                            @for finding in result.findings.iter().map(|found| &found.finding).filter(|finding| is_at(finding, file, number)) {
                                .note.finding { p { (prose(&sentence(&finding.sentence))) } }
                            }
                            @for comment in placed.iter().filter(|comment| line_in(comment, file) == Some(number)) { (note(comment, false)) }
                        };
                        figure.file {
                            figcaption {
                                (name(&file.path))
                                span.quiet { "Comments on line" @for number in &numbers { " " a href={ "#comment-" (index) "-" (number) } { (number) } } }
                            }
                            (listing(file, &sources, &|text, _| text.into(), &below))
                        }
                    }
                }
            }
        }
    }
}

fn is_at(finding: &Finding, file: &SourceText, number: usize) -> bool {
    finding.line == Some(number) && finding.file.as_ref() == Some(&file.path)
}

fn note(comment: &MarkerComment, quotes_line: bool) -> Markup {
    html! {
        .note.deduction[comment.deduction.is_some()] {
            @if let Some(place) = comment.place.as_ref().filter(|_| quotes_line) {
                p.quiet { (name(&place.to_string())) " " code { (escape_control(&place.code)) } }
            }
            @if let Some(deduction) = &comment.deduction {
                p { b { (prose(&deduction.title)) } " " span.cost { (name(&deduction.cost())) } }
                @if let Some(description) = &deduction.description { (paragraphs(description)) }
            }
            @if !comment.text.is_empty() { (paragraphs(&comment.text)) }
        }
    }
}
