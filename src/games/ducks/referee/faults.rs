//! All that can be wrong in a homework, with its hint and the behaviours that it counts against.
//!
//! A fault's details are those that tell one known mistake from another. Which block it befell is in a remark.

use serde::Serialize;

use super::behaviours::*;
use crate::base::text::pluralize;
use crate::engine::referee::{Charge, FaultKind};

#[derive(Clone, Debug, PartialEq, Serialize, thiserror::Error)]
#[serde(tag = "code", rename_all = "kebab-case")]
pub enum DucksFault {
    #[error("{function} is not defined")]
    NotDefined { function: String },
    #[error("{function} is not a function of {}", pluralize(*arity, "argument"))]
    WrongArity { function: String, arity: usize },
    #[error("there is no `game` structure of two fields")]
    NoGameStructure,
    #[error("{function} did not give {wanted}")]
    WrongKindOfResult { function: String, wanted: String },
    #[error("{function} put a block at a place that is not a whole pixel")]
    BetweenPixels { function: String },
    #[error("no way was found to make a {what}")]
    UnknownData { what: String },
    #[error("what it gave could not be read")]
    Unreadable,

    #[error("gen-blocks made no blocks")]
    MakesNothing,
    #[error("gen-blocks made the wrong number of blocks")]
    WrongCount { extra: i64 },
    #[error("gen-blocks started the wall in the wrong place")]
    WrongStart { right: i32, down: i32 },
    #[error("gen-blocks did not put each block 30 pixels below the last")]
    WrongSpacing { right: i32, down: i32 },
    #[error("gen-blocks gave a block of the wrong colour")]
    WrongColour,

    #[error("remove-blocks did not remove a block that the point is inside")]
    RemovesNothing,
    #[error("remove-blocks removed even a block that the point does not touch")]
    RemovesEverything,
    #[error("remove-blocks kept a block that the point touches")]
    KeptInside,
    #[error("remove-blocks kept a block whose edge the point touches")]
    KeptAtEdge,
    #[error("remove-blocks removed only one of the blocks that the point touches")]
    RemovedOnlyOne,
    #[error("remove-blocks removed a block that the point does not touch")]
    RemovedUntouched,
    #[error("remove-blocks gave a block that was not in the list")]
    InventedBlock,

    #[error("add-blocks-to-scene drew no block")]
    DrawsNothing,
    #[error("add-blocks-to-scene did not draw a block at its position")]
    BlockNotDrawn,
    #[error("add-blocks-to-scene drew a block with its centre, not its corner, at its position")]
    DrawnByCentre,
    #[error("add-blocks-to-scene drew a block in the wrong place, or in the wrong size")]
    DrawnOutOfPlace,
    #[error("add-blocks-to-scene drew a block in the wrong colour")]
    DrawnInWrongColour,
    #[error("add-blocks-to-scene changed the size of the scene")]
    SceneResized,
    #[error("add-blocks-to-scene did not keep the scene that it was given")]
    SceneLost,
    #[error("add-blocks-to-scene drew outside the blocks")]
    DrewOutside,

    #[error("game-scene did not draw the blocks where they are")]
    SceneLacksBlocks,
    #[error("game-scene did not draw the duck where it is")]
    SceneLacksDuck,
    #[error("game-scene drew the same picture for two different launches")]
    SceneIgnoresLaunch,
    #[error("mouse-game neither picks up the duck nor flings it")]
    MouseIgnored,
    #[error("mouse-game did not change the launch as mouse-launch should")]
    MouseWrongLaunch { launch: String },
    #[error("mouse-game changed the blocks")]
    MouseChangedBlocks,
    #[error("step-game did not move the flying duck")]
    DuckNeverMoves,
    #[error("step-game did not step the launch as step-launch should")]
    TickWrongLaunch { launch: String },
    #[error("step-game moved or changed a block that should stay as it is")]
    TickChangedBlocks,
    #[error("the launch does not behave as the earlier homework asked")]
    EarlierHomework,

    #[error("step-game kept a block that the duck's centre touches")]
    NeverSmashes,
    #[error("step-game did not smash a block that the duck's centre touches")]
    MissedBlock,
    #[error("step-game smashed at the place where the duck was before the tick")]
    SmashedBeforeStep,
    #[error("step-game removed a block that the duck's centre does not touch")]
    SmashedUntouched,
    #[error("step-game removed a block though the duck is not flying")]
    SmashedAtRest,
    #[error("step-game changed the duck's flight when it smashed a block")]
    SmashChangedFlight { launch: String },

    #[error("drop-blocks left a block where it was, though nothing holds it up")]
    DropsNothing,
    #[error("drop-blocks gave back no blocks")]
    DropLosesEverything,
    #[error("drop-blocks lost, added or changed a block")]
    DropChangedBlocks,
    #[error("drop-blocks did not move a falling block down by exactly 1")]
    WrongDistance { down: i32 },
    #[error("drop-blocks moved a block that is on the ground")]
    SankIntoGround,
    #[error("drop-blocks stopped a block before it reached the ground")]
    StoppedAboveGround,
    #[error("drop-blocks moved a block that rests on another")]
    FellThroughSupport,
    #[error("drop-blocks moved a block that a lower one touches at a side or a corner")]
    FellPastSide,
    #[error("drop-blocks did not drop a block that nothing holds up")]
    HeldByNothing,
    #[error("drop-blocks has the same mistake about touching as remove-blocks")]
    SharesWrongTouch,

    #[error("step-game did not drop a block that nothing holds up")]
    TickNeverDrops,
    #[error("step-game did not drop the blocks while the duck was flying")]
    NoDropInFlight,
    #[error("step-game did not drop the blocks while the duck was not flying")]
    NoDropAtRest,
    #[error("step-game did not drop the blocks as one call of drop-blocks should")]
    TickWrongDrop,
    #[error("step-game smashed before it dropped the blocks")]
    SmashedBeforeDrop,
}

impl FaultKind for DucksFault {
    fn hint(&self) -> Option<&'static str> {
        Some(match self {
            Self::NotDefined { .. } | Self::WrongArity { .. } => {
                "Use the name and the arguments that the handout gives."
            }
            Self::WrongKindOfResult { .. } => "Check what each branch of the function gives back.",
            Self::WrongCount { extra: -1 | 1 } => {
                "Check the base case: a wall of 0 blocks is the empty list."
            }
            Self::WrongStart { .. } => "The top block has its top left corner at exactly x, y.",
            Self::WrongSpacing { .. } => "y grows downwards. The next block has the same x, and y + 30.",
            Self::WrongColour => "Every block needs the colour that gen-blocks was given.",
            Self::KeptInside | Self::RemovesNothing => "A block covers x to x + 30, and y to y + 30.",
            Self::KeptAtEdge => "A point exactly on any of the four edges touches the block.",
            Self::RemovedOnlyOne => "Go on through the list after the first block that touches.",
            Self::RemovedUntouched | Self::RemovesEverything => {
                "Every block must stay unless the point is within all four of its edges."
            }
            Self::DrawnByCentre => "place-image places the centre of an image, so add 15 to x and to y.",
            Self::DrawnOutOfPlace => "A block is a 30 by 30 square that covers x to x + 30, and y to y + 30.",
            Self::DrawnInWrongColour => "Take the colour of each square from its block.",
            Self::SceneLost | Self::SceneResized => "Put the blocks on the scene that the function is given.",
            Self::SceneLacksBlocks | Self::SceneLacksDuck | Self::SceneIgnoresLaunch => {
                "Draw the game's launch, and then add the game's blocks to that scene."
            }
            Self::MouseIgnored | Self::MouseWrongLaunch { .. } => {
                "The new launch is what mouse-launch makes of the game's launch, x, y and the event."
            }
            Self::MouseChangedBlocks => "A mouse event changes only the launch.",
            Self::DuckNeverMoves | Self::TickWrongLaunch { .. } | Self::SmashChangedFlight { .. } => {
                "The new launch is what one call of step-launch makes of the game's launch."
            }
            Self::EarlierHomework => "This belongs to the earlier homework.",
            Self::NeverSmashes | Self::MissedBlock | Self::SmashedUntouched => {
                "If the new launch is a flying duck, remove just the blocks that its centre touches."
            }
            Self::SmashedBeforeStep => "Step the launch first, and use the new launch to remove blocks.",
            Self::SmashedAtRest => "After the step, the launch may be false or a posn. Neither one smashes.",
            Self::DropsNothing => {
                "A block falls unless a block with a greater y touches it. It cannot hold itself up."
            }
            Self::WrongDistance { .. } => "A block that falls has 1 added to its y.",
            Self::DropLosesEverything | Self::DropChangedBlocks => {
                "The result has every block once, whether it falls or stays."
            }
            Self::SharesWrongTouch => "Correct the test for touching in part 2 first.",
            Self::SankIntoGround | Self::StoppedAboveGround => {
                "A block is on the ground when its bottom edge, y + 30, is at 600."
            }
            Self::FellThroughSupport => {
                "A block stays if any block in the whole list touches it and has a greater y, before any of them moves."
            }
            Self::FellPastSide => "Edges and corners count as touching, as in part 2.",
            Self::HeldByNothing => "Only a block that touches it and has a greater y holds a block up.",
            Self::TickNeverDrops | Self::NoDropInFlight | Self::NoDropAtRest | Self::TickWrongDrop => {
                "Drop the blocks once in every tick, whatever the launch is."
            }
            Self::SmashedBeforeDrop => "Drop the blocks first, and smash what that gives.",
            _ => return None,
        })
    }

    fn charge(&self) -> Charge {
        Charge::to(match self {
            Self::NotDefined { function } | Self::WrongArity { function, .. } => {
                return Charge::to(&needing(function));
            }
            Self::NoGameStructure => return Charge::to(&needing("make-game")),
            Self::WrongKindOfResult { .. } | Self::BetweenPixels { .. } | Self::EarlierHomework => {
                return Charge::Case;
            }
            Self::UnknownData { .. } | Self::Unreadable | Self::SharesWrongTouch => return Charge::Nothing,
            Self::MakesNothing => GENERATING,
            Self::WrongCount { .. } => &[WALL_COUNT, WALL_EMPTY],
            Self::WrongStart { .. } => &[WALL_START],
            Self::WrongSpacing { .. } => &[WALL_SPACING],
            Self::WrongColour => &[WALL_COLOUR],
            Self::RemovesNothing | Self::RemovesEverything => REMOVING,
            Self::KeptInside => &[REMOVE_INSIDE],
            Self::KeptAtEdge => &[REMOVE_EDGES],
            Self::RemovedOnlyOne => &[REMOVE_SEVERAL],
            Self::RemovedUntouched | Self::InventedBlock => &[REMOVE_NO_OTHERS],
            Self::DrawsNothing => DRAWING,
            Self::BlockNotDrawn => &[DRAW_ALL],
            Self::DrawnByCentre | Self::DrawnOutOfPlace => &[DRAW_PLACE],
            Self::DrawnInWrongColour => &[DRAW_COLOUR],
            Self::SceneResized | Self::SceneLost | Self::DrewOutside => &[DRAW_ON_SCENE],
            Self::SceneLacksBlocks => &[SCENE_BLOCKS],
            Self::SceneLacksDuck | Self::SceneIgnoresLaunch => &[SCENE_DUCK],
            Self::MouseIgnored => MOUSING,
            Self::MouseWrongLaunch { .. } => &[MOUSE_LAUNCH],
            Self::MouseChangedBlocks => &[MOUSE_BLOCKS],
            Self::DuckNeverMoves => STEPPING,
            Self::TickWrongLaunch { .. } => &[TICK_LAUNCH],
            Self::TickChangedBlocks => &[TICK_BLOCKS],
            Self::NeverSmashes => SMASHING,
            Self::MissedBlock => &[SMASH_HIT],
            Self::SmashedBeforeStep => &[SMASH_AFTER_STEP],
            Self::SmashedUntouched => &[SMASH_NO_OTHERS],
            Self::SmashedAtRest => &[SMASH_IN_FLIGHT],
            Self::SmashChangedFlight { .. } => &[SMASH_FLIES_ON],
            Self::DropsNothing | Self::DropLosesEverything => DROPPING,
            Self::DropChangedBlocks | Self::WrongDistance { .. } => &[DROP_FALLS],
            Self::SankIntoGround | Self::StoppedAboveGround => &[DROP_GROUND],
            Self::FellThroughSupport => &[DROP_SUPPORT],
            Self::FellPastSide => &[DROP_SIDES],
            Self::HeldByNothing => &[DROP_FREELY],
            Self::TickNeverDrops => PLAYING,
            Self::NoDropInFlight => &[PLAY_IN_FLIGHT],
            Self::NoDropAtRest => &[PLAY_AT_REST],
            Self::TickWrongDrop => &[PLAY_IN_FLIGHT, PLAY_AT_REST],
            Self::SmashedBeforeDrop => &[PLAY_ORDER],
        })
    }

    fn distinction(&self) -> String {
        match self {
            Self::NotDefined { function }
            | Self::WrongArity { function, .. }
            | Self::WrongKindOfResult { function, .. }
            | Self::BetweenPixels { function } => function.clone(),
            Self::UnknownData { what } => what.clone(),
            _ => String::new(),
        }
    }
}
