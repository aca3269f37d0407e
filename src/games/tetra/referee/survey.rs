//! What is known about a program once it has been started and measured.

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::program::Way;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Survey {
    pub way: Way,
    pub label: String,
    pub board: Board,
    /// The ticks that a piece takes to fall a row, if it falls at all.
    pub period: Option<i32>,
    /// Whether it falls exactly a row in that time, so that a fall need not be watched.
    pub is_steady: bool,
    /// Whether starting again gives other shapes. If not, only a landing does.
    pub is_varied: bool,
    /// Whether `way` is the student's own way of starting. If not, its first world was our choice.
    pub is_own: bool,
    /// Whether the student's own start gives more than one first shape, even if `way` is another.
    /// `None` if the file shows no start of its own, or its first piece could not be seen.
    pub own_start_varies: Option<bool>,
    /// Seeds with which `way` starts without trouble. There is at least one.
    pub seeds: Vec<usize>,
}
