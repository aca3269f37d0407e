//! An explanation as data. Every report draws the same one in its own way.

use serde::{Deserialize, Serialize};

use crate::base::file_set::Digest;
use crate::base::run_outcome::Ending;
use crate::base::text::{clip, pluralize};
use crate::engine::Frame;
use crate::engine::referee::{Charge, Fault};
use crate::judge::{ActualFrames, Diff, Screenshot, Verdict};

/// Why a case failed. Nothing in it holds a control character, or a measurement.
#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Failure {
    pub verdict: Verdict,
    /// One line, such as "step 3, `2`: fire the laser".
    pub headline: String,
    pub evidence: Vec<Evidence>,
    /// The key or call of the step that a referee ruled against.
    #[serde(default, skip_serializing_if = "str::is_empty")]
    pub event: Box<str>,
    /// What it printed from there on, if the case is a game's transcript or its step has a board.
    #[serde(rename = "footage", default, skip_serializing_if = "Option::is_none")]
    pub actual_frames: Option<Box<ActualFrames>>,
    /// A checker's `judgemessage.txt`, which no student may see.
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub for_staff: Box<[String]>,
    /// Present if a rule of a game was broken.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub violation: Option<Box<ViolationData>>,
    /// The student's screen, if the program is a web page.
    #[serde(skip)]
    pub screenshots: Box<[Screenshot]>,
    /// Failures with the same cause are shown once.
    #[serde(skip)]
    pub cause: String,
    /// The causes of simpler faults that could have given this very output. If the program shows one
    /// of them in another case, this failure is put down to that.
    #[serde(skip)]
    pub may_be: Box<[String]>,
    /// Marks of the bug that do not depend on the case's data. Failures that share one are shown once.
    #[serde(skip)]
    pub traits: Box<[String]>,
    /// Whether it has nothing to do with what the case is about, so that the case's hint would mislead.
    #[serde(skip)]
    pub is_general: bool,
    /// The part of the case's points that staff's tool gave all the same, as a fraction such as `3/4`.
    #[serde(skip)]
    pub exact_share: Option<Box<str>>,
}

/// Which rule was broken, in a form that does not depend on the wording.
#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
pub struct ViolationData {
    pub code: String,
    #[serde(default, skip_serializing_if = "serde_json::Map::is_empty")]
    pub details: serde_json::Map<String, serde_json::Value>,
    #[serde(default, skip_serializing_if = "Charge::is_case")]
    pub charge: Charge,
    /// In a result, this has moved to the failure's own `hint`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(skip)]
    pub hint: Option<String>,
}

impl ViolationData {
    pub fn new(fault: &Fault, charge: Charge) -> Self {
        let hint = fault.hint.map(String::from);
        Self { code: fault.code.clone(), details: fault.details.clone(), charge, hint }
    }

    /// For a transcript whose every step was answered, and which then ended badly.
    pub fn of_ending() -> Self {
        let charge = Charge::to(&["end-of-input"]);
        Self { code: "unclean-end".into(), details: serde_json::Map::new(), charge, hint: None }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Evidence {
    /// A paragraph of ours.
    Text {
        text: String,
    },
    /// Lines that someone else wrote, to be shown as they are.
    Quote {
        title: String,
        lines: Vec<String>,
    },
    Board {
        title: String,
        frame: Frame,
    },
    Boards {
        expected: Frame,
        actual: Frame,
    },
    Diff(Diff),
}

/// Which lines of a long text to quote.
#[derive(Clone, Copy)]
pub enum Keep {
    /// The first few, where how many follow depends on when a program was stopped.
    Start(usize),
    /// This many from the start, and this many from the end.
    Ends(usize, usize),
}

const QUOTE_COLUMNS: usize = 300;
const TAB_STOP: usize = 8;

impl Failure {
    /// A failure whose headline is its cause.
    pub fn new(verdict: Verdict, headline: impl Into<String>) -> Self {
        let headline = clip(headline.into(), 1000);
        let cause = headline.clone();
        Self {
            verdict,
            cause,
            may_be: Box::default(),
            traits: Box::default(),
            headline,
            evidence: Vec::new(),
            for_staff: Box::default(),
            event: Box::default(),
            actual_frames: None,
            violation: None,
            screenshots: Box::default(),
            is_general: false,
            exact_share: None,
        }
    }

    /// What it counts against. A program that was never started has broken no rule.
    /// A short hash of what it shows of the output. Quotations are left out, since they hold the student's
    /// own names and line numbers.
    pub fn digest(&self) -> String {
        let shown: Vec<_> =
            self.evidence.iter().filter(|item| !matches!(item, Evidence::Quote { .. })).collect();
        let shown = serde_json::to_vec(&(&self.headline, shown, &self.actual_frames)).unwrap_or_default();
        format!("{:012x}", Digest::default().add(shown).number() >> 16)
    }

    pub fn charge(&self) -> Charge {
        match &self.violation {
            Some(violation) => violation.charge.clone(),
            None if self.verdict.precedes_every_case() => Charge::Nothing,
            None => Charge::Case,
        }
    }

    #[must_use]
    pub fn with(mut self, evidence: impl IntoIterator<Item = Evidence>) -> Self {
        self.evidence.extend(evidence);
        self
    }
}

impl Evidence {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text { text: clip(text.into(), 2000) }
    }

    /// Some lines of what a compiler or another tool printed, whose tabs are only layout.
    pub fn log(title: &str, text: &[u8], keep: Keep) -> Option<Self> {
        let mut lines = text.split(|&byte| byte == b'\n').peekable();
        let mut spaced = Vec::with_capacity(text.len());
        while let Some(line) = lines.next() {
            // javac counts a tab as one column when it puts a caret under a line.
            let has_caret =
                lines.peek().is_some_and(|next| next.trim_ascii() == b"^" && !next.contains(&b'\t'));
            let (stop, start) = (if has_caret { 1 } else { TAB_STOP }, spaced.len());
            for &byte in line {
                match byte {
                    b'\t' => spaced.resize(start + (spaced.len() - start + 1).next_multiple_of(stop), b' '),
                    other => spaced.push(other),
                }
            }
            spaced.push(b'\n');
        }
        Self::quote(title, &spaced, keep)
    }

    /// A run with its input in place, which ended in this way.
    pub fn terminal(shown: &[u8], ending: Ending) -> Option<Self> {
        let keep = if matches!(ending, Ending::Exceeded(_)) { Keep::Start(20) } else { Keep::Ends(16, 12) };
        Self::quote("The run, as a terminal would show it:", shown, keep)
    }

    /// Some lines of `text`, unless it is blank.
    pub fn quote(title: &str, text: &[u8], keep: Keep) -> Option<Self> {
        let text = Some(text.trim_ascii_end()).filter(|text| !text.is_empty())?;
        let all = || text.split(|&byte| byte == b'\n');
        let show = |line: &[u8]| clip(line.trim_ascii_end(), QUOTE_COLUMNS);
        let total = all().count();
        let lines = match keep {
            Keep::Start(first) if total > first => {
                all().take(first).map(show).chain(["...".into()]).collect()
            }
            Keep::Ends(first, last) if total > first + last + 1 => {
                let gap = format!("... {} left out ...", pluralize(total - first - last, "line"));
                all().take(first).map(show).chain([gap]).chain(all().skip(total - last).map(show)).collect()
            }
            _ => all().map(show).collect(),
        };
        Some(Self::Quote { title: title.into(), lines })
    }
}
