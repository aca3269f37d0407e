//! Things that a person can do to a page, in a form that can be done again after it is loaded afresh.

use crate::base::text::{clip, quoted};
use crate::engine::referee::page::{Control, ControlKind, Layout, Page, Point, Stopped};

pub const START_WORDS: &[&str] = &[
    "start", "play", "new", "begin", "again", "retry", "reset", "spiel", "neu", "jouer", "jugar", "nuev",
    "inici",
];
const MOST_BUTTONS: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Key(&'static str),
    /// A control is known by its place among the page's controls.
    Click {
        control: usize,
        label: String,
    },
    Set {
        control: usize,
        value: String,
    },
    ClickAt(Point),
}

impl Action {
    pub fn perform(&self, page: &mut dyn Page) -> Result<(), Stopped> {
        match self {
            Self::Key(key) => page.press(key)?,
            Self::ClickAt(point) => page.click_at(*point)?,
            Self::Click { control, .. } | Self::Set { control, .. } => {
                let Some(id) = page.layout()?.controls.get(*control).map(|control| control.id) else {
                    return Ok(());
                };
                match self {
                    Self::Set { value, .. } => page.set_value(id, value)?,
                    _ => page.click(id)?,
                }
            }
        }
        page.advance(1)
    }

    pub fn click(index: usize, control: &Control) -> Self {
        Self::Click { control: index, label: control.label.clone() }
    }

    /// All that may start the first game, with the likeliest first.
    pub fn starters(layout: &Layout, centre: Option<Point>) -> Vec<Self> {
        let is_likely = |control: &Control| mentions(control, START_WORDS);
        let (likely, others) = (clicks(layout, is_likely), clicks(layout, |control| !is_likely(control)));
        let on_canvas = Vec::from_iter(centre.map(Self::ClickAt));
        [likely, keys(&[" ", "Enter"]), on_canvas, others, keys(&["ArrowDown", "s", "p", "n", "r"])].concat()
    }

    /// All that may start the next game. Other buttons are left alone, since a change of size may start one too.
    pub fn restarters(in_play: &Layout, now: &Layout, centre: Point) -> Vec<Self> {
        let is_new = |control: &Control| in_play.controls.iter().all(|old| old.label != control.label);
        let buttons = clicks(now, |control| is_new(control) || mentions(control, START_WORDS));
        [
            keys(&[" ", "Enter", "r", "n"]),
            vec![Self::ClickAt(centre)],
            buttons,
            keys(&["ArrowDown", "s", "y", "p", "g", "Escape"]),
        ]
        .concat()
    }
}

fn keys(keys: &[&'static str]) -> Vec<Action> {
    keys.iter().map(|key| Action::Key(key)).collect()
}

fn clicks(layout: &Layout, test: impl Fn(&Control) -> bool) -> Vec<Action> {
    let buttons =
        layout.controls.iter().enumerate().filter(|(_, control)| control.kind == ControlKind::Button);
    let chosen = buttons.filter(|(_, control)| test(control)).take(MOST_BUTTONS);
    chosen.map(|(index, control)| Action::click(index, control)).collect()
}

/// Whether any of these words, in lower case, is on the control or in its names.
pub fn mentions(control: &Control, words: &[&str]) -> bool {
    let text = format!("{} {}", control.label, control.names).to_lowercase();
    words.iter().any(|word| text.contains(word))
}

pub fn key_name(key: &str) -> String {
    match key.strip_prefix("Arrow") {
        Some(direction) => format!("the {} arrow", direction.to_lowercase()),
        None if key == " " => "Space".into(),
        None => quoted(key),
    }
}

impl std::fmt::Display for Action {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Key(key) => out.write_str(&key_name(key)),
            Self::Click { label, .. } if label.is_empty() => out.write_str("a button"),
            Self::Click { label, .. } => write!(out, "the button {}", quoted(clip(label, 30))),
            Self::Set { value, .. } => write!(out, "the value {}", quoted(clip(value, 30))),
            Self::ClickAt(_) => out.write_str("a click on the canvas"),
        }
    }
}
