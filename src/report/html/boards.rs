//! Boards as plain text, which the script redraws, and the steps that a player goes through.

use maud::{Markup, html};
use serde::Serialize;

use crate::base::text::escape_control;
use crate::engine::Frame;
use crate::judge::{ActualFrames, Evidence, Failure, PackedFrame};
use crate::marks::results::{FailureGroup, Replays};

/// What `player.js` is given.
#[derive(Serialize)]
pub struct PlayerData<'a> {
    /// The first wrong step.
    wrong: usize,
    /// Whether other boards than those expected may be right too.
    refereed: bool,
    /// Whether the program printed nothing after its last board.
    stops: bool,
    slides: Vec<PlayerStep<'a>>,
}

#[derive(Serialize)]
struct PlayerStep<'a> {
    step: usize,
    input: &'a str,
    action: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    rule: &'a str,
    expected: PackedFrame,
    /// Left out before the first wrong step, and where there is no board.
    #[serde(skip_serializing_if = "Option::is_none")]
    actual: Option<PackedFrame>,
}

impl<'a> PlayerData<'a> {
    /// `step` is where the cause's own case went wrong.
    pub fn of(cause: &'a FailureGroup, step: Option<usize>, replays: &'a Replays) -> Option<Self> {
        match &cause.failure.actual_frames {
            Some(footage) => Self::of_transcript(&cause.case, footage, replays),
            None => Self::of_referee(&cause.failure, step?),
        }
    }

    fn of_transcript(case: &'a str, footage: &'a ActualFrames, replays: &'a Replays) -> Option<Self> {
        let actual = |step: usize| footage.frames.get(step.checked_sub(footage.from)?).cloned();
        let slides = replays.around(case, footage).map(|(step, expected)| PlayerStep {
            step,
            input: &expected.input,
            action: &expected.action,
            rule: &expected.rule,
            expected: expected.frame.clone(),
            actual: actual(step),
        });
        let learned = footage.expected.iter().map(|expected| PlayerStep {
            step: expected.step,
            input: expected.input.as_deref().unwrap_or_default(),
            action: match expected.input.as_deref() {
                None if expected.step == 0 => "before any input",
                None => "the end of the input",
                Some("") => "an empty line",
                Some(_) => "",
            },
            rule: "",
            expected: expected.frame.clone(),
            actual: actual(expected.step),
        });
        let slides: Vec<PlayerStep> = slides.chain(learned).collect();
        let is_whole = slides.iter().any(|slide| slide.step == footage.from);
        is_whole.then_some(Self { wrong: footage.from, refereed: false, stops: footage.stops, slides })
    }

    /// A referee keeps only the board before the step, one that is allowed, and the one that was drawn.
    fn of_referee(failure: &'a Failure, step: usize) -> Option<Self> {
        let slide = |step, input, action, expected, actual: Option<&Frame>| PlayerStep {
            step,
            input,
            action,
            rule: "",
            expected: PackedFrame::of(expected),
            actual: actual.map(PackedFrame::of),
        };
        failure.evidence.windows(2).find_map(|pair| {
            let [Evidence::Board { frame, .. }, Evidence::Boards { expected, actual }] = pair else {
                return None;
            };
            let slides = vec![
                slide(step.checked_sub(1)?, "", "the board before", frame, None),
                slide(step, &failure.event, "", expected, Some(actual)),
            ];
            Some(Self { wrong: step, refereed: true, stops: false, slides })
        })
    }

    pub fn player(&self) -> Markup {
        html! { .player data-film=(serde_json::to_string(self).unwrap_or_default()) {} }
    }
}

pub fn board(title: &str, frame: &Frame, against: Option<&Frame>) -> Markup {
    html! {
        figure.board data-frame=(PackedFrame::of(frame).as_str()) {
            figcaption { (escape_control(title)) }
            pre { (as_text(frame, against)) }
        }
    }
}

pub fn pair(expected: &Frame, actual: &Frame) -> Markup {
    html! { .pair { (board("Expected", expected, Some(actual))) (board("Actual", actual, Some(expected))) } }
}

/// Numbered rows between bars, with what differs from `against` marked.
fn as_text(frame: &Frame, against: Option<&Frame>) -> Markup {
    let others: Option<Vec<&str>> = against.map(|other| other.rows().collect());
    let columns = frame.board.iter().map(|row| row.chars().count()).max().unwrap_or(0);
    let ruler: String = ('0'..='9').cycle().take(columns).collect();
    html! {
        "    " (ruler) "\n"
        @for (index, row) in frame.rows().enumerate() {
            @let on_board = index < frame.board.len();
            @if on_board { (format_args!("{index:>3}|")) } @else { "    " }
            @match others.as_ref().map(|others| others.get(index).copied().unwrap_or_default()) {
                Some(other) if other != row => (highlighted_row(row, other, on_board)),
                _ => (escape_control(row)),
            }
            @if on_board { "|" }
            "\n"
        }
        @for note in &frame.notes {
            "    "
            @if against.is_some_and(|other| !other.notes.contains(note)) { mark { (escape_control(note)) } }
            @else { (escape_control(note)) }
            "\n"
        }
    }
}

fn highlighted_row(row: &str, other: &str, on_board: bool) -> Markup {
    let others = other.chars().chain(std::iter::repeat(' '));
    // Under the board, a blank is only the way to something else.
    let cells =
        row.chars().zip(others).map(|(cell, other)| (cell, cell != other && (on_board || cell != ' ')));
    let cells: Vec<(char, bool)> = cells.collect();
    html! {
        @for run in cells.chunk_by(|one, next| one.1 == next.1) {
            @let text = escape_control(run.iter().map(|(cell, _)| cell).collect::<String>());
            @if run[0].1 { mark { (text) } } @else { (text) }
        }
    }
}
