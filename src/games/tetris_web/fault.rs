//! All that can go wrong in a Tetris page. Each message says only what the referee saw.

use serde::Serialize;

use super::behaviours::*;
use crate::base::text::pluralize;
use crate::engine::referee::{Charge, FaultKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    #[error("left")]
    Left,
    #[error("right")]
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// One column this way.
    pub fn step(self) -> i32 {
        if self == Self::Left { -1 } else { 1 }
    }

    pub fn wall(self) -> &'static str {
        if self == Self::Left { LEFT_WALL } else { RIGHT_WALL }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(tag = "code", rename_all = "kebab-case")]
pub enum Fault {
    #[error("playmark could not try this, because {reason}")]
    Untried { reason: String },

    #[error("the piece does not fall by itself")]
    NoGravity,
    #[error("the piece falls too fast to play: about {rows_a_second} rows a second")]
    TooFast { rows_a_second: u32 },
    #[error("the piece falls too slowly to play: about {seconds_a_row} seconds for each row")]
    TooSlow { seconds_a_row: u32 },
    #[error("the piece does not fall at a constant speed")]
    Unsteady,
    #[error("the piece went on falling after the up key")]
    NotSuspended,
    #[error("after the up key, the down key did not make the piece fall again")]
    NotRestored,
    #[error("with gravity off, the down key dropped the piece to the bottom")]
    DropsWhenSuspended,
    #[error("with gravity on, the down key did not drop the piece to the bottom")]
    NoDrop,

    #[error("no new piece came after this one landed")]
    NoNewPiece,
    #[error("all of {pieces} pieces had the same shape")]
    OneShape { pieces: usize },
    #[error("none of {pieces} pieces had the shape {missing}")]
    MissingShapes { missing: String, pieces: usize },
    #[error("the same {period} pieces come again and again, in the same order")]
    FixedOrder { period: usize },

    #[error("the piece disappeared when it landed")]
    Vanished,
    #[error("the piece did not stop on the stored blocks under it")]
    FellThrough,
    #[error("the piece stopped in the air, above the place where it should land")]
    StoppedInTheAir,
    #[error("the piece moved sideways onto a stored block")]
    MovedOntoBlock,
    #[error("the piece turned onto a stored block")]
    TurnedOntoBlock,

    #[error("the piece did not move {side}, though the cells there were free")]
    MoveRefused { side: Side },
    #[error("the piece moved out through the {side} wall")]
    ThroughWall { side: Side },
    #[error("a turn at the {side} wall put part of the piece outside the board")]
    TurnedThroughWall { side: Side },

    #[error("a full row was not cleared")]
    NotCleared,
    #[error("a row was cleared though it was not full")]
    ClearedTooSoon,
    #[error("{full} rows were full at once, and only {cleared} of them went")]
    SomeRowsStay { full: usize, cleared: usize },
    #[error("after a row was cleared, the blocks above it did not move down")]
    NotSettled,
    #[error("{} cleared, and no number on the page counted that", rows_were(*.rows))]
    NoScore { rows: usize },
    #[error("the score went up by {rise} when {} cleared", rows_were(*.rows))]
    ScoreIsNotRows { rise: i64, rows: usize },

    #[error("the blocks reached the top, and no new game started")]
    NoNewGame { is_announced: bool },
    #[error("a new game started while there was still room for new pieces")]
    EndedTooSoon,
    #[error("the new game started with the old score of {score}")]
    ScoreKept { score: i64 },

    #[error("no button, field or key changes the size of the blocks")]
    SizeIsFixed,
    #[error("the blocks can be made {can}, but nothing makes them {cannot}")]
    SizeGoesOneWay { can: &'static str, cannot: &'static str },

    #[error("the game starts with an empty grid")]
    NoMountains,
    #[error("every game starts with the same blocks")]
    FixedMountains,
    #[error("the game after a game over starts with an empty grid")]
    NoLaterMountains,
    #[error("no button, field or key changes how fast the pieces fall")]
    SpeedIsFixed,
    #[error("the pieces can be made to fall {can}, but nothing makes them fall {cannot}")]
    SpeedGoesOneWay { can: &'static str, cannot: &'static str },
    #[error("no shake, explosion or other effect was seen when a piece landed or a row was cleared")]
    NoEffect,
    #[error("no picture of the next piece was found beside the board")]
    NoPreview,
}

fn rows_were(rows: usize) -> String {
    format!("{} {}", pluralize(rows, "row"), if rows == 1 { "was" } else { "were" })
}

impl Fault {
    /// What it costs: the behaviour that it breaks, and those of the same group that are nothing without that.
    pub fn behaviours(&self) -> Vec<&'static str> {
        use Fault::*;
        match self {
            Untried { .. } => vec![],
            NoGravity => vec![FALLS, PLAYABLE, STEADY, SUSPENDS, RESTORES],
            TooFast { .. } | TooSlow { .. } => vec![PLAYABLE],
            Unsteady => vec![STEADY],
            NotSuspended => vec![SUSPENDS, RESTORES],
            NotRestored | DropsWhenSuspended => vec![RESTORES],
            NoDrop => vec![DROPS],
            NoNewPiece => vec![LANDS],
            OneShape { .. } => vec![SEVERAL_SHAPES, SEVEN_SHAPES, RANDOM_PIECES],
            MissingShapes { .. } => vec![SEVEN_SHAPES],
            FixedOrder { .. } => vec![RANDOM_PIECES],
            Vanished => vec![STORES],
            FellThrough | StoppedInTheAir => vec![RESTS_ON_BLOCKS],
            MovedOntoBlock => vec![BLOCKED_MOVE],
            TurnedOntoBlock => vec![BLOCKED_TURN],
            MoveRefused { .. } => vec![MOVES],
            ThroughWall { side } => vec![side.wall()],
            TurnedThroughWall { .. } => vec![TURN_AT_WALL],
            NotCleared => vec![CLEARS, MANY_ROWS, SETTLES, SCORES, COUNTS_ROWS],
            ClearedTooSoon => vec![CLEARS],
            SomeRowsStay { .. } => vec![MANY_ROWS],
            NotSettled => vec![SETTLES],
            NoScore { .. } => vec![SCORES, COUNTS_ROWS],
            ScoreIsNotRows { .. } => vec![COUNTS_ROWS],
            NoNewGame { is_announced: true } => vec![NEW_GAME, SCORE_RESETS],
            NoNewGame { is_announced: false } => vec![TOPS_OUT, NEW_GAME, SCORE_RESETS],
            EndedTooSoon => vec![NOT_TOO_SOON],
            ScoreKept { .. } => vec![SCORE_RESETS],
            SizeIsFixed => vec![BIGGER, SMALLER],
            SizeGoesOneWay { cannot, .. } | SpeedGoesOneWay { cannot, .. } => vec![cannot],
            NoMountains => vec![FIRST_MOUNTAINS, LATER_MOUNTAINS],
            FixedMountains => vec![FIRST_MOUNTAINS],
            NoLaterMountains => vec![LATER_MOUNTAINS],
            SpeedIsFixed => vec![FASTER, SLOWER],
            NoEffect => vec![EFFECT],
            NoPreview => vec![SHOWS_NEXT],
        }
    }
}

impl FaultKind for Fault {
    fn hint(&self) -> Option<&'static str> {
        use Fault::*;
        Some(match self {
            NoGravity => "Move the piece down as time passes, even when no key is pressed.",
            TooFast { .. } | TooSlow { .. } => {
                "About one to three rows a second is easy to play. Work out the fall from the time that has passed."
            }
            Unsteady => "In this lab, gravity means a constant speed. The piece must not accelerate.",
            NotSuspended => "The up key must turn gravity off, until the down key turns it on again.",
            NotRestored | DropsWhenSuspended | NoDrop => {
                "The down key has two jobs. With gravity off, it only turns gravity on. With gravity on, it moves \
                 the piece straight to the bottom."
            }
            NoNewPiece => "When a piece can fall no further, store it and start a new one at the top.",
            OneShape { .. } | MissingShapes { .. } | FixedOrder { .. } => {
                "Choose each new piece at random from all seven tetrominoes: I, O, T, S, Z, J and L."
            }
            Vanished => "Store a piece in the array when it lands, and draw the array in every frame.",
            FellThrough | StoppedInTheAir => {
                "A piece lands exactly when one of its blocks has the floor or a stored block right under it."
            }
            MovedOntoBlock | TurnedOntoBlock => {
                "Before a move or a turn, look up all four new cells in the array. If one is taken, do nothing."
            }
            MoveRefused { .. } => {
                "Test the cells of the piece's four blocks, and refuse a move only if one is not free."
            }
            ThroughWall { .. } | TurnedThroughWall { .. } => {
                "Before a move or a turn, check that all four new cells are inside the array. If not, do nothing."
            }
            NotCleared | ClearedTooSoon | SomeRowsStay { .. } => {
                "After a piece is stored, check every row, and clear each one in which every cell is taken."
            }
            NotSettled => "After a row is cleared, move everything above it down.",
            NoScore { .. } | ScoreIsNotRows { .. } => {
                "Show the number of rows that have been cleared. It may be multiplied by the level."
            }
            NoNewGame { .. } | ScoreKept { .. } | EndedTooSoon => {
                "When there is no room for a new piece, empty the array, set the score to 0, and start again."
            }
            SizeIsFixed | SizeGoesOneWay { .. } => {
                "One button must make the blocks bigger on the screen, and another must make them smaller."
            }
            Untried { .. } | NoMountains | FixedMountains | NoLaterMountains | SpeedIsFixed => return None,
            SpeedGoesOneWay { .. } | NoEffect | NoPreview => return None,
        })
    }

    fn charge(&self) -> Charge {
        match &self.behaviours()[..] {
            [] => Charge::Nothing,
            behaviours => Charge::to(behaviours),
        }
    }

    fn distinction(&self) -> String {
        match self {
            Self::Untried { reason } => reason.clone(),
            Self::ThroughWall { side } => side.to_string(),
            _ => String::new(),
        }
    }
}
