//! A web page, as a referee sees it.
//!
//! Places are CSS pixels from the top left of the page. Time is virtual: it passes only in frames that the
//! referee asks for, so the same calls give the same answers on every run.

use serde::{Deserialize, Serialize};

use super::{RefereeResult, Violation};

pub const FRAMES_PER_SECOND: u32 = 60;

pub trait PageReferee: Send + Sync {
    /// Cases with the same seed are judged from one session.
    fn seed(&self) -> u64;
    /// What this case asks about.
    fn rule(&self) -> &str;
    /// Plays the page, and returns one ruling for each of `rules`, in order. They are the rules of the cases
    /// that have this seed and are still to be judged. No ruling may depend on which others were asked for.
    fn judge(&self, page: &mut dyn Page, rules: &[&str]) -> Vec<Ruling>;
}

/// A submission in a browser. After an error, every call gives that error again, until [`Page::load`] succeeds.
/// Actions may wait until something is looked at, and their errors then come from the look.
pub trait Page {
    /// Opens the page afresh, with empty storage, and waits for its scripts and pictures. No frame has run.
    fn load(&mut self, seed: u64) -> Result<(), Stopped>;

    /// Runs this many frames, each with the timers that fall due in it.
    fn advance(&mut self, frames: u32) -> Result<(), Stopped>;
    /// Puts a key down, runs one frame, and lets the key go. `key` is a value of `KeyboardEvent.key`, such
    /// as `ArrowLeft`, `a`, `+` or a space, or else the code of a key of the number pad, such as `Numpad8`.
    fn press(&mut self, key: &str) -> Result<(), Stopped> {
        self.hold(key, 1)
    }
    /// As [`Page::press`], for this many frames. The key does not repeat.
    fn hold(&mut self, key: &str, frames: u32) -> Result<(), Stopped>;
    /// Clicks a control. No frame runs, and the keyboard stays with the game.
    fn click(&mut self, control: ControlId) -> Result<(), Stopped>;
    /// Clicks whatever is at this place, such as a button that is drawn on a canvas.
    fn click_at(&mut self, point: Point) -> Result<(), Stopped>;
    /// Gives a field, a slider or a list a new value, as a person would. No frame runs.
    fn set_value(&mut self, control: ControlId, value: &str) -> Result<(), Stopped>;

    /// The canvases and controls that can be seen.
    fn layout(&mut self) -> Result<Layout, Stopped>;
    /// Every `step`th pixel of an area, across and down, from its top left. It shows the canvases, one over
    /// another on the colours behind them, and no other part of the page.
    fn pixels(&mut self, area: Rect, step: u32) -> Result<Image, Stopped>;
    /// The text that can be seen: that of the document in its order, that on canvases, and the title.
    fn texts(&mut self) -> Result<Vec<Text>, Stopped>;
    /// What has happened since this was last called, or since the page was loaded.
    fn events(&mut self) -> Result<Vec<PageEvent>, Stopped>;

    /// Names the present, for a [`Picture`]. It costs nothing: the screen is fetched only if it is shown.
    fn now(&self) -> Moment;
}

/// Why the page can be played no further.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(tag = "code", rename_all = "kebab-case")]
pub enum Stopped {
    #[error("the page stopped responding{}", .site.as_ref().map(|site| format!(", in the code that starts at {site}")).unwrap_or_default())]
    Timeout { site: Option<Site> },
    #[error("the page used up its memory")]
    Memory,
    #[error("the page left the game for {address}")]
    Left { address: String },
    /// The run is over for the harness's own reasons, and the referee's rulings will not be used.
    #[error("the run was halted")]
    Halted,
}

impl super::FaultKind for Stopped {}

/// A line of one of the page's files.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Site {
    pub file: String,
    pub line: u32,
}

impl std::fmt::Display for Site {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}, line {}", self.file, self.line)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
}

pub type Rgb = [u8; 3];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    /// Row by row, from the top.
    pub pixels: Vec<Rgb>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Layout {
    /// From back to front.
    pub canvases: Vec<CanvasBox>,
    /// In the order of the document.
    pub controls: Vec<Control>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct CanvasBox {
    /// Its `id`, or nothing.
    pub name: String,
    /// Where its pixels are shown, inside any border.
    pub area: Rect,
    pub is_webgl: bool,
}

/// The same control keeps its number until the page is loaded again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ControlId(pub u32);

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Control {
    pub id: ControlId,
    pub kind: ControlKind,
    /// The words on it, or those of its `<label>`, `title` or picture.
    pub label: String,
    /// The nearest words before it, such as "Block size:".
    pub context: String,
    /// What the source calls it: its `id`, `name`, `class` and `onclick`, with spaces between.
    pub names: String,
    pub area: Rect,
    pub value: String,
    /// The values of a list, or the least and greatest of a slider or number field that states both.
    pub options: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ControlKind {
    /// Anything that listens for a click, and links.
    Button,
    /// A tick box or a radio button. Its value is `true` or `false`.
    Toggle,
    Field,
    Slider,
    List,
}

/// A text node, the value of a field, or one call of `fillText` or `strokeText` that has not been painted over.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Text {
    pub text: String,
    pub area: Rect,
    pub is_drawn: bool,
    /// The `id` and `class` of the nearest element that has either.
    pub names: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum PageEvent {
    /// `alert`, `confirm` or `prompt`. It was answered at once with OK.
    Dialog {
        message: String,
    },
    /// An error that the page did not catch. The same one is reported once between two calls.
    Error {
        message: String,
        site: Option<Site>,
    },
    /// A request for something that is neither in the submission nor supplied by the suite.
    Refused {
        address: String,
    },
    /// The page loaded itself, or another of its own pages. It has been waited for, and has other random numbers.
    Reloaded,
    Sound,
    /// A line of `console.log`. Only the latest few are kept.
    Logged {
        message: String,
    },
}

/// A point in a session, which stays good after later loads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Moment(pub usize);

/// The student's own screen at some moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// Such as "Before the left arrow".
    pub caption: String,
    pub moment: Moment,
    pub rings: Vec<Rect>,
}

/// What a referee makes of one case. The harness adds the page's script errors to a failure.
#[derive(Debug)]
pub struct Ruling {
    pub finding: Finding,
    /// Shown with the failure or the request for review: usually before, and after.
    pub pictures: Vec<Picture>,
    /// Pictures for whoever marks the suite's `manual` line of this name. They are kept even with a pass.
    pub for_manual_lines: Vec<(&'static str, Picture)>,
    /// What was learnt or adapted, such as the keys that turn. Each goes once into the submission's notes.
    pub notes: Vec<String>,
}

#[derive(Debug)]
pub enum Finding {
    /// A violation whose fault is a [`Stopped`] gets the verdict of that limit.
    Judged(RefereeResult),
    /// A person must look, for this reason. With no picture, the page is shown as it was first loaded.
    NeedsReview(Box<Violation>),
}

impl From<Finding> for Ruling {
    fn from(finding: Finding) -> Self {
        Self { finding, pictures: Vec::new(), for_manual_lines: Vec::new(), notes: Vec::new() }
    }
}
