//! `index.html`, and the pages of `feedback/`.
//!
//! All markup is made here, so a page can be read without its script. The script only
//! draws boards, steps through them, and sorts and searches the class.

mod boards;
mod code;
mod document;
mod evidence;
mod histogram;
mod index;
pub mod marking;
mod needs_review;
mod patterns;
pub mod similarity;
mod student_page;
mod table;

use std::fmt::Display;

pub use index::write;
use maud::{Markup, html};
pub use student_page::feedback_page;

use crate::base::text::escape_control;
use crate::marks::Points;

/// Text of ours or of staff's, in which backticks come in pairs around code.
fn prose(text: &str) -> Markup {
    let text = escape_control(text);
    let pieces: Vec<&str> = text.split('`').collect();
    if pieces.len().is_multiple_of(2) || text.contains("``") {
        return html! { (text) };
    }
    html! {
        @for (index, piece) in pieces.iter().enumerate() {
            @if index % 2 == 1 { code { (piece) } } @else { (piece) }
        }
    }
}

/// A name in any script, which cannot reorder the text around it.
fn name(text: &str) -> Markup {
    html! { bdi { (escape_control(text)) } }
}

/// Good enough to draw or sort by, and for nothing else.
fn roughly(points: &Points) -> f64 {
    points.to_string().parse().unwrap_or(0.0)
}

/// A bar that is filled to `share`, from 0 to 1.
fn bar(share: f64) -> Markup {
    html! { svg.bar aria-hidden="true" { rect height="100%" width=(percent(share)) {} } }
}

fn percent(share: f64) -> String {
    format!("{:.0}%", (100.0 * share.clamp(0.0, 1.0)).ceil())
}

/// A button that narrows the table of students to these rows, and says there that they are `label`.
fn pick(rows: &[usize], label: impl Display, content: Markup) -> Markup {
    let list: Vec<String> = rows.iter().map(usize::to_string).collect();
    html! {
        button.pick type="button" disabled[rows.is_empty()] data-rows=(list.join(" "))
            data-label=(escape_control(label.to_string())) { (content) }
    }
}
