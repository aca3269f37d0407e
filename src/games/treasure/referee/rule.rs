//! The lines of the rubric that a case can judge.

/// What a case judges: a line of the rubric, or all of the game's rules at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Runs,
    Map,
    Redraw,
    Movement,
    Snake,
    /// The snake's rule, played on until it has gone in every direction.
    Directions,
    Bite,
    WinLose,
    Undo,
    Dark,
    Leaks,
    All,
}

pub const RULES: &[(&str, Rule)] = &[
    ("runs", Rule::Runs),
    ("map", Rule::Map),
    ("redraw", Rule::Redraw),
    ("movement", Rule::Movement),
    ("snake", Rule::Snake),
    ("directions", Rule::Directions),
    ("bite", Rule::Bite),
    ("win-lose", Rule::WinLose),
    ("undo", Rule::Undo),
    ("dark", Rule::Dark),
    ("leaks", Rule::Leaks),
];

impl Rule {
    pub fn covers(self, other: Self) -> bool {
        self == other || self == Self::All || (self, other) == (Self::Directions, Self::Snake)
    }
}
