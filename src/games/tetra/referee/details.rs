//! The details that faults carry. Each displays as part of a fault's sentence.

use std::fmt;

use serde::Serialize;
use thiserror::Error;

use super::behaviours::*;
use super::bricks::{Bricks, CELL};
use crate::games::tetra::rules::Event;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn of(arrow: Event) -> Option<Self> {
        Self::BOTH.into_iter().find(|side| side.arrow() == arrow)
    }

    pub fn arrow(self) -> Event {
        if self == Self::Left { Event::Left } else { Event::Right }
    }

    pub fn other(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }

    /// One column this way.
    pub fn step(self) -> i32 {
        if self == Self::Left { -CELL } else { CELL }
    }

    pub fn wall_behaviour(self) -> &'static str {
        if self == Self::Left { LEFT_WALL } else { RIGHT_WALL }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Error)]
#[serde(rename_all = "kebab-case")]
pub enum Keys {
    #[error("the left arrow")]
    Left,
    #[error("the right arrow")]
    Right,
    #[error("the arrow keys")]
    Arrows,
    #[error("`a`")]
    A,
    #[error("`s`")]
    S,
    #[error("`a` and `s`")]
    Turns,
    #[error("a tick")]
    Tick,
}

impl Keys {
    pub fn of(event: Event) -> Self {
        match event {
            Event::Left => Self::Left,
            Event::Right => Self::Right,
            Event::Counterclockwise => Self::A,
            Event::Clockwise => Self::S,
            Event::Tick => Self::Tick,
        }
    }

    /// The pair that an event is one of.
    pub fn pair_of(event: Event) -> Self {
        match event {
            Event::Left | Event::Right => Self::Arrows,
            Event::Counterclockwise | Event::Clockwise => Self::Turns,
            Event::Tick => Self::Tick,
        }
    }

    /// The behaviours that are absent if these do not work at all.
    pub fn behaviours(self) -> &'static [&'static str] {
        match self {
            Self::Left => &[LEFT_ARROW],
            Self::Right => &[RIGHT_ARROW],
            Self::Arrows => MOVE,
            Self::A => &[A_TURNS],
            Self::S => &[S_TURNS],
            Self::Turns => TURN,
            Self::Tick => FALL,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Level {
    Above,
    Below,
}

crate::base::text::display_as_stored!(Side, Level);

/// What became of a piece. Lengths are in halves of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    Vanished,
    Reshaped,
    Moved { right: i32, down: i32 },
}

impl Change {
    pub const NONE: Self = Self::Moved { right: 0, down: 0 };

    pub fn between(before: &Bricks, after: &Bricks) -> Self {
        match before.shift_to(after) {
            _ if after.is_empty() => Self::Vanished,
            None => Self::Reshaped,
            Some((right, down)) => Self::Moved { right, down },
        }
    }

    /// The way in which it went across, if it did.
    pub fn side(self) -> Option<Side> {
        match self {
            Self::Moved { right: ..=-1, .. } => Some(Side::Left),
            Self::Moved { right: 1.., .. } => Some(Side::Right),
            _ => None,
        }
    }
}

impl fmt::Display for Change {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let distance = |length: i32, unit: &str, ways: [&str; 2]| {
            let plural = if length.abs() == CELL { "" } else { "s" };
            let (cells, way) = (f64::from(length.abs()) / f64::from(CELL), ways[usize::from(length > 0)]);
            (length != 0).then(|| format!("{cells} {unit}{plural} {way}"))
        };
        match *self {
            Self::Vanished => out.write_str("the piece vanished"),
            Self::Reshaped => out.write_str("the piece changed its shape"),
            Self::NONE => out.write_str("the piece did not move"),
            Self::Moved { right, down } => {
                let parts =
                    [distance(right, "column", ["left", "right"]), distance(down, "row", ["up", "down"])];
                write!(out, "the piece moved {}", Vec::from_iter(parts.into_iter().flatten()).join(" and "))
            }
        }
    }
}

/// The full rows that one landing makes, plainest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Error)]
#[serde(rename_all = "kebab-case")]
pub enum Clearing {
    #[error("the bottom row was full")]
    Bottom,
    #[error("a row above the bottom one was full")]
    Raised,
    #[error("several rows were full at once")]
    Together,
    #[error("two rows were full, with a row between them that was not")]
    Apart,
}

impl Clearing {
    pub const ALL: [Self; 4] = [Self::Bottom, Self::Raised, Self::Together, Self::Apart];

    /// From the full rows in rising order, of which the bottom row is 0.
    pub fn of(rows: &[usize]) -> Option<Self> {
        match *rows {
            [] => None,
            [0] => Some(Self::Bottom),
            [_] => Some(Self::Raised),
            [first, .., last] if last - first < rows.len() => Some(Self::Together),
            _ => Some(Self::Apart),
        }
    }

    pub fn behaviours(self) -> &'static [&'static str] {
        match self {
            Self::Bottom => &[FULL_ROW, SHIFT_DOWN],
            Self::Raised => &[RAISED_ROW],
            Self::Together => &[ROWS_TOGETHER],
            Self::Apart => &[ROWS_APART],
        }
    }
}

/// How the rest of the pile moved when full rows were deleted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Error)]
#[serde(rename_all = "kebab-case")]
pub enum Shift {
    #[error("the bricks above did not move down")]
    NotAtAll,
    #[error("the bricks above moved down only one row")]
    OneRow,
    #[error("the bricks between the full rows moved down too far")]
    BetweenTooFar,
    #[error("the bricks below moved down too")]
    BelowToo,
    #[error("bricks fell into the gaps below them")]
    IntoGaps,
    #[error("the pile was then not as it should be")]
    Otherwise,
}

/// Why a case's own situation could not be brought about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Error)]
#[serde(rename_all = "kebab-case")]
pub enum Hindrance {
    #[error("no whole piece came into view")]
    NoPiece,
    #[error("the arrow keys did not take the piece where it had to go")]
    Arrows,
    #[error("the piece stops one column short of a wall, so no row can be filled")]
    ShortWall,
    #[error("playmark could not tell where a turn would put the piece")]
    Turns,
    #[error("playmark could not bring a piece down beside a pile")]
    NoPile,
    #[error("playmark could not fill the rows that it needs")]
    NoRows,
    #[error("the pile never reached the top")]
    NoTop,
    #[error("playmark could not tell how you would start the game")]
    UnknownStart,
}
