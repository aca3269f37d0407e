//! All that can be wrong with a step of Freefall. `advice` has each fault's hint and charge.

mod advice;
mod causes;
mod classify;
mod drawn;
mod firing;
mod placing;
mod shifting;
#[cfg(test)]
mod tests;

use serde::Serialize;

/// Each displays as a clause that is true of any run that is given it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(tag = "code", rename_all = "kebab-case")]
pub enum Fault {
    // The form of the output
    #[error("the prompts are not exactly as the handout has them")]
    WrongPrompt,
    #[error("the map is right, but is printed in another form")]
    WrongLayout,
    #[error("the map is printed without its last row or column")]
    MapCutShort,
    #[error("the line with the player's `P` is missing")]
    NoPlayer,
    #[error("there is text beside the maps that the handout does not ask for")]
    ExtraText,
    #[error("the program printed a message, where it should print only the map")]
    ExtraMessage { action: Action },
    #[error("no whole map was printed for this step")]
    NoBoard { action: Action },
    #[error("the map was not printed before the first command")]
    NoFirstBoard,
    #[error("the map was printed more than once")]
    ExtraBoard { action: Action },
    #[error("the player moved, though this is no move")]
    PlayerMoved { action: Action },

    // Placing
    #[error("a line that goes past the {edge} edge of the map was not ignored")]
    UnfitLinePlaced { edge: Edge },
    #[error("a line that fits, and touches the {edge} edge, is missing")]
    EdgeLineMissing { edge: Edge },
    #[error("the lines after one that does not fit are missing")]
    LinesAfterUnfitMissing,
    #[error("a line is one square too long")]
    LinesTooLong,
    #[error("a line is one square too short")]
    LinesTooShort,
    #[error("a line of {blocks} does not show its own value")]
    ValueNotPlaced { blocks: Blocks },
    #[error("a square that two lines cover does not hold the later line's value")]
    WrongOverlap,
    #[error("the player does not start in column 7")]
    WrongStart,
    #[error("the first map does not match the lines")]
    WrongPlacing,

    // Moving
    #[error("the player did not move")]
    DidNotMove,
    #[error("the player ended in the wrong column")]
    WrongMove,
    #[error("the player went past the {edge} edge")]
    MovedPastEdge { edge: Edge },
    #[error("the player did not stay at the {edge} edge")]
    LeftTheEdge { edge: Edge },
    #[error("the player did not move away from the {edge} edge")]
    StuckAtEdge { edge: Edge },
    #[error("the player stopped one column short of the {edge} edge")]
    StoppedShort { edge: Edge },
    #[error("the player moved all the same")]
    InvalidDirectionMoved,
    #[error("the move changed the map")]
    MoveChangedMap,

    // Firing
    #[error("the shot destroyed nothing")]
    ShotDidNothing,
    #[error("the shot destroyed more than three blocks")]
    ShotTooMany,
    #[error("the shot destroyed too few blocks")]
    ShotTooFew,
    #[error("the shot left a block that lies beyond a gap")]
    ShotStoppedAtGap,
    #[error("the shot left the block in the {edge} row")]
    ShotMissedRow { edge: Edge },
    #[error("the shot left a marching block")]
    ShotSparedMarcher,
    #[error("the shot did not destroy the nearest blocks")]
    ShotNotNearest,
    #[error("the shot changed squares that it should not")]
    WrongShot,

    // TNT
    #[error("the TNT did not explode")]
    NoBlast,
    #[error("the shot did not reach the TNT behind the stones")]
    TntNotReached,
    #[error("the shot also destroyed blocks beyond the blast")]
    ShotWentOn,
    #[error("the blast also emptied squares that lie exactly on its circle")]
    BlastIncludesCircle,
    #[error("squares were emptied around other TNT too")]
    ChainReaction,
    #[error("the blast left TNT or marching blocks that it should remove")]
    BlastSparedBlocks,
    #[error("the blast emptied squares outside its circle")]
    BlastTooWide,
    #[error("the blast left blocks inside its circle")]
    BlastTooSmall,
    #[error("the blast has the wrong shape")]
    WrongBlast,

    // Shifting, marching, and blocks above the map
    #[error("nothing moved")]
    ShiftDidNothing,
    #[error("the top row still holds its old blocks")]
    TopRowKept,
    #[error("the blocks of the top row were lost")]
    TopRowLost,
    #[error("the blocks did not all move down one row")]
    WrongShift,
    #[error("the marching blocks fell, when they should step sideways")]
    MarchersFell,
    #[error("the marching blocks stepped sideways out of turn, or the wrong way")]
    MarchOutOfStep,
    #[error("a marching block went wrong at the {edge} edge")]
    WrongMarchAtEdge { edge: Edge },
    #[error("a marching block did not replace the block that it met")]
    WrongCollision,
    #[error("the map is wrong around the marching blocks")]
    WrongMarch,
    #[error("the blocks above the map did not enter it")]
    NothingEntered,
    #[error("the wrong blocks entered from above the map")]
    WrongEntry,
    #[error("a marching block in the top row is wrong")]
    WrongMarcherEntry,

    // The end of the game
    #[error("the program did not announce the {result}")]
    NotAnnounced { result: Outcome },
    #[error("the program did not announce the win, with blocks still above the map")]
    NoWinUnderBlocks,
    #[error("the program announced a win while {left} remained")]
    EarlyWin { left: Blocks },
    #[error("the program announced a loss too soon")]
    EarlyLoss,
    #[error("the map changed, though the game is lost")]
    ShiftedWhenLost,
    #[error("the message for a {result} is not exactly as the handout has it")]
    WrongMessage { result: Outcome },
    #[error("the last map was not printed before the message for a {result}")]
    MessageBeforeBoard { result: Outcome },
    #[error("the program went on printing after the {result}")]
    PlayedOn { result: Outcome },

    // Flips and storms
    #[error("the map did not change")]
    FlipDidNothing,
    #[error("the map is not the mirror image of the one before")]
    WrongFlip,
    #[error("a second flip changed the map")]
    FlippedAgain,
    #[error("the map did not change")]
    StormDidNothing { direction: i32 },
    #[error("the blocks did not end where they should")]
    WrongStorm { direction: i32 },
    #[error("the map changed all the same")]
    InvalidStormBlew,
    #[error("the map changed, though an invalid storm came first")]
    InvalidStormWasFree,
    #[error("a second storm changed the map")]
    StormedAgain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Edge {
    Right,
    Left,
    Bottom,
    Top,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
pub enum Blocks {
    #[error("stone")]
    Stone,
    #[error("TNT")]
    Tnt,
    #[error("marching blocks")]
    Marchers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Win,
    Loss,
}

crate::base::text::display_as_stored!(Edge, Outcome);

/// The part of a program that a step calls on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    Place,
    Move,
    IgnoredMove,
    Shot,
    Blast,
    WinningShot,
    Shift,
    March,
    LosingShift,
    Flip,
    IgnoredFlip,
    Storm,
    IgnoredStorm,
}
