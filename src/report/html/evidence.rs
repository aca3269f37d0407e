//! The explanation of one failure.

use maud::{Markup, html};

use super::boards::{PlayerData, board, pair};
use super::prose;
use crate::base::text::escape_control;
use crate::judge::{Diff, Evidence, Screenshot, Side};
use crate::marks::results::{FailureGroup, Replays, SubmissionResult};
use crate::records::run::pictures;
use crate::report::terminal::is_drawing;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Viewer {
    /// Who may have scripts switched off.
    Student,
    /// Who also sees what a checker says to staff.
    Staff,
}

pub fn explanation(
    result: &SubmissionResult,
    cause: &FailureGroup,
    replays: &Replays,
    viewer: Viewer,
) -> Markup {
    let step = cause.step.or_else(|| result.cases.iter().find(|case| *case.id == cause.case)?.step);
    let player = PlayerData::of(cause, step, replays);
    let evidence = &cause.failure.evidence;

    // The player follows the boards and what is said of them, and the script hides the boards that it repeats.
    let boards_end = evidence.iter().rposition(is_drawing).map_or(0, |last| last + 1);
    let remarks = evidence[boards_end..].iter().take_while(|item| !matches!(item, Evidence::Quote { .. }));
    let (before, after) = evidence.split_at(boards_end + remarks.count());
    html! {
        @if let Some(description) = &cause.description { p.about { "This case: " (prose(description)) } }
        (screenshots(&cause.failure.screenshots, viewer))
        @for item in before {
            @if player.is_none() || !is_drawing(item) { (piece(item)) }
            @else if viewer == Viewer::Student { .still { (piece(item)) } }
        }
        @if let Some(player) = &player { (player.player()) }
        @for item in after { (piece(item)) }
        @if viewer == Viewer::Staff && !cause.failure.for_staff.is_empty() {
            (quote("The checker, to staff only:", &cause.failure.for_staff))
        }
        @if let Some(hint) = &cause.hint { p.hint { b { "Hint: " } (prose(hint)) } }
    }
}

/// A student's page stands alone, so it holds its pictures. The page for a whole class links to them.
pub fn screenshots<'a>(pictures: impl IntoIterator<Item = &'a Screenshot>, viewer: Viewer) -> Markup {
    let mut pictures = pictures.into_iter().peekable();
    html! {
        @if pictures.peek().is_some() {
            .screens {
                @for Screenshot { caption, png } in pictures {
                    figure {
                        figcaption { (prose(caption)) }
                        @let words = escape_control(format!("The screen: {caption}"));
                        @if viewer == Viewer::Student {
                            img src={ "data:image/png;base64," (String::from(png.clone())) } alt=(words);
                        } @else {
                            @let file = format!("{}/{}", pictures::FOLDER, png.file_name());
                            a href=(file) { img src=(file) alt=(words); }
                        }
                    }
                }
            }
        }
    }
}

fn piece(evidence: &Evidence) -> Markup {
    match evidence {
        Evidence::Text { text } => html! { p { (prose(text)) } },
        Evidence::Quote { title, lines } => quote(title, lines),
        Evidence::Board { title, frame } => board(title.trim_end_matches(':'), frame, None),
        Evidence::Boards { expected, actual } => pair(expected, actual),
        Evidence::Diff(diff) => unified(diff, ["expected", "actual"], "the expected output"),
    }
}

fn quote(title: &str, lines: &[String]) -> Markup {
    html! {
        figure.quote {
            figcaption { (prose(title)) }
            // A browser drops one newline after `<pre>`.
            pre { @for line in lines { "\n" (escape_control(line)) } }
        }
    }
}

/// `source` is what the line numbers count in.
pub fn unified(diff: &Diff, [old, new]: [&str; 2], source: &str) -> Markup {
    html! {
        figure.diff {
            figcaption { span.expected { "− " (old) } " " span.actual { "+ " (new) } }
            @for hunk in &diff.hunks {
                .place { "From line " (hunk.expected_line) " of " (source) }
                @for line in &hunk.lines {
                    @let (class, sign) = match line.side {
                        Side::Both => ("both", "  "),
                        Side::Expected => ("expected", "− "),
                        Side::Actual => ("actual", "+ "),
                    };
                    pre class=(class) {
                        (sign)
                        @for (index, piece) in line.pieces.iter().enumerate() {
                            @if index % 2 == 1 && !piece.is_empty() { mark { (escape_control(piece)) } }
                            @else { (escape_control(piece)) }
                        }
                    }
                }
            }
            @if diff.cut { .place { "No more is shown." } }
        }
    }
}
