//! A picture of one moment of a game.

/// A board as rows of text, one character to a cell.
#[derive(
    Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize, schemars::JsonSchema,
)]
#[non_exhaustive]
pub struct Frame {
    /// The rows of the board, top first. A failure numbers them from 0.
    pub board: Vec<String>,
    /// Unnumbered rows under the board that line up with its columns.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub below: Vec<String>,
    /// Short lines of text that go with the board, such as "score 3".
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

impl Frame {
    /// A frame with these board rows and nothing under them.
    pub fn new(board: Vec<String>) -> Self {
        Self { board, ..Self::default() }
    }

    /// Adds an unnumbered row under the board.
    #[must_use]
    pub fn with_row_below(mut self, row: String) -> Self {
        self.below.push(row);
        self
    }

    /// Adds a line of text.
    #[must_use]
    pub fn with_note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// Every row, top first.
    pub(crate) fn rows(&self) -> impl Iterator<Item = &str> {
        self.board.iter().chain(&self.below).map(String::as_str)
    }
}
