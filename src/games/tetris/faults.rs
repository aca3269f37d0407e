//! All that can be wrong with a step of Tetris, with its hint and the behaviours that pay for it.
//!
//! A case pays only for the behaviours that it names, so a vague fault is charged to several.

use serde::Serialize;

use crate::engine::referee::{Charge, FaultKind};

/// Each displays as a clause that is true of any run that is given it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(tag = "code", rename_all = "kebab-case")]
pub enum Fault {
    #[error("the frame is right, but is printed in another form")]
    WrongLayout,
    #[error("there is text beside the frames that the protocol does not ask for")]
    ExtraText,
    #[error("no whole frame was printed for this step")]
    NoFrame { control: Control },
    #[error("no frame was printed for `start`")]
    NoFirstFrame,
    #[error("more than one frame was printed")]
    ExtraFrame { control: Control },
    #[error("the grid has the wrong size")]
    WrongGridSize,
    #[error("the stored blocks are not those of the `pile` lines")]
    WrongPile,
    #[error("the mountains are wrong")]
    WrongMountains,
    #[error("the new piece is not the one that the seed gives")]
    WrongRandomPiece,
    #[error("the new piece is not the next one in the list")]
    WrongListedPiece,
    #[error("the new piece has the wrong shape or place")]
    WrongEntry,

    #[error("the piece did not fall")]
    DidNotFall,
    #[error("the piece did not fall by exactly one row")]
    WrongFall,
    #[error("the piece moved, though nothing should")]
    MovedWhileSuspended,
    #[error("the piece did not drop")]
    DidNotDrop,
    #[error("the piece landed at once, without waiting for the next tick")]
    DropLanded,
    #[error("the piece did not stop on the floor")]
    WrongDropToFloor,
    #[error("the piece did not stop on the stored blocks")]
    WrongDropToBlocks,
    #[error("the stored blocks changed, though no piece has landed")]
    PileChanged { control: Control },

    #[error("the piece did not move, though there is room")]
    MoveRefused { is_beside_wall: bool },
    #[error("the piece did not move by exactly one column")]
    WrongMove,
    #[error("the piece did not turn, though there is room")]
    TurnRefused,
    #[error("the piece turned into the wrong cells")]
    WrongTurn,
    #[error("the piece did not stay as it was, though {obstacle} is in the way")]
    BlockedMoveMade { obstacle: Obstacle },
    #[error("the piece did not stay as it was, though {obstacle} is in the way")]
    BlockedTurnMade { obstacle: Obstacle },

    #[error("the piece's blocks were not stored where it met {obstacle}")]
    WrongLanding { obstacle: Obstacle },
    #[error("a full row is still there")]
    RowNotCleared,
    #[error("the wrong number of blocks was cleared")]
    WrongClearing,
    #[error("the blocks above a cleared row did not end where they should")]
    WrongSettling,
    #[error("the frame does not say `game over`")]
    NoGameOver,
    #[error("the frame says `game over`, though the game goes on")]
    EarlyGameOver,
    #[error("the new game does not start as it should")]
    WrongNewGame,
    #[error("the board is not as the ticks of that time leave it")]
    WrongWait,
    #[error("the button changed the board")]
    ButtonChangedBoard { control: Control },
    #[error("the `{line}` line is missing")]
    MissingLine { line: Note },
    #[error("the `{line}` line is wrong")]
    WrongLine { line: Note },
}

/// The part of a program that a step calls on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Control {
    Start,
    Gravity,
    Landing,
    Steering,
    Size,
    Level,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
pub enum Obstacle {
    #[error("the edge of the grid")]
    Edge,
    #[error("a stored block")]
    Block,
}

/// A line under the board. It displays as the word that the line starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Note {
    Score,
    Size,
    Level,
    Next,
    Shake,
    Explode,
}

crate::base::text::display_as_stored!(Note);

impl Note {
    pub const ALL: [Self; 6] = [Self::Score, Self::Size, Self::Level, Self::Next, Self::Shake, Self::Explode];

    fn behaviours(self) -> &'static [&'static str] {
        match self {
            Self::Score => &["scores"],
            Self::Size => SIZE,
            Self::Level => LEVELS,
            Self::Next => &["names-next", "next-comes"],
            Self::Shake => &["shake"],
            Self::Explode => &["explosion"],
        }
    }
}

const GRAVITY: &[&str] = &["falls", "suspends", "restores", "drops"];
const OBJECTS: &[&str] = &["shapes", "lands", "random-pieces"];
const WALLS: &[&str] = &["moves", "side-walls", "turns", "turn-at-wall"];
const SCORE: &[&str] = &["clears", "many-rows", "scores", "settles"];
const GAME_OVER: &[&str] = &["tops-out", "not-too-soon", "new-game"];
const SIZE: &[&str] = &["size-shown", "size-buttons"];
const LEVELS: &[&str] = &["level-buttons", "speed", "level-rises", "multiplier"];

impl Control {
    fn behaviours(self) -> Vec<&'static str> {
        match self {
            Self::Start => OBJECTS.into(),
            Self::Gravity => GRAVITY.into(),
            Self::Landing => [&["lands"], SCORE, GAME_OVER].concat(),
            Self::Steering => WALLS.into(),
            Self::Size => SIZE.into(),
            Self::Level => LEVELS.into(),
        }
    }
}

impl FaultKind for Fault {
    /// There is none where the rule that is shown with the failure says it all.
    fn hint(&self) -> Option<&'static str> {
        Some(match self {
            Self::ExtraText => "Print only frames. Standard error is free for anything else.",
            Self::NoFrame { .. } | Self::NoFirstFrame | Self::ExtraFrame { .. } => {
                "Print exactly one frame at the start and after each event, even one that changes nothing."
            }
            Self::WrongRandomPiece => {
                "Draw exactly one number for each piece, and take `mod m` after each multiplication."
            }
            Self::WrongEntry => {
                "A new piece appears just as the protocol draws it, with its box at row 0, column (width - n) / 2."
            }
            Self::MovedWhileSuspended => {
                "`up` only turns gravity off, and it stays off until `down`, which then moves nothing."
            }
            Self::WrongDropToBlocks => {
                "A dropped piece stops at the first stored block that any of its four blocks meets."
            }
            Self::DropLanded | Self::PileChanged { .. } => {
                "A piece lands only at a tick that cannot move it down."
            }
            Self::MoveRefused { is_beside_wall: true } | Self::TurnRefused => {
                "Only the four cells where the blocks end up must be free, and not the piece's whole box."
            }
            Self::BlockedTurnMade { .. } => {
                "Check the four turned blocks first. A piece is never nudged to make a turn fit."
            }
            Self::RowNotCleared => {
                "Look for full rows after each landing, and again once everything is resting."
            }
            Self::EarlyGameOver => {
                "The game is over only when the new piece overlaps a stored block, after any rows are cleared."
            }
            _ => return None,
        })
    }

    fn charge(&self) -> Charge {
        Charge::to(match *self {
            Self::WrongLayout | Self::ExtraText | Self::NoFirstFrame => &["frames"],
            Self::NoFrame { control } | Self::ExtraFrame { control } => {
                return Charge::to(&control.behaviours());
            }
            Self::PileChanged { control } | Self::ButtonChangedBoard { control } => {
                return Charge::to(&control.behaviours());
            }
            Self::WrongGridSize | Self::WrongListedPiece => &["shapes", "lands"],
            Self::WrongEntry => &["shapes"],
            Self::WrongPile => &["pile", "rests-on-blocks", "blocked-move", "blocked-turn"],
            Self::WrongMountains => &["first-mountains", "later-mountains"],
            Self::WrongRandomPiece => &["random-pieces"],
            Self::DidNotFall => GRAVITY,
            Self::WrongFall => &["falls"],
            Self::MovedWhileSuspended => &["suspends", "restores"],
            Self::DidNotDrop | Self::DropLanded | Self::WrongDropToFloor => &["drops"],
            Self::WrongDropToBlocks | Self::WrongLanding { obstacle: Obstacle::Block } => {
                &["rests-on-blocks"]
            }
            Self::MoveRefused { is_beside_wall: true }
            | Self::BlockedMoveMade { obstacle: Obstacle::Edge } => &["side-walls"],
            Self::MoveRefused { .. } | Self::WrongMove => &["moves", "side-walls"],
            Self::TurnRefused => &["turns", "turn-at-wall"],
            Self::WrongTurn => &["turns"],
            Self::BlockedMoveMade { .. } => &["blocked-move"],
            Self::BlockedTurnMade { obstacle: Obstacle::Edge } => &["turn-at-wall"],
            Self::BlockedTurnMade { .. } => &["blocked-turn"],
            Self::WrongLanding { .. } => &["lands"],
            Self::RowNotCleared | Self::WrongClearing => SCORE,
            Self::WrongSettling => &["settles"],
            Self::NoGameOver => GAME_OVER,
            Self::EarlyGameOver => &["not-too-soon"],
            Self::WrongNewGame => &["new-game"],
            Self::WrongWait => &["speed"],
            Self::MissingLine { line } | Self::WrongLine { line } => line.behaviours(),
        })
    }

    /// Every detail marks a different bug.
    fn distinction(&self) -> String {
        format!("{self:?}")
    }
}
