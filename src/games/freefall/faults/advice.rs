//! What to tell the student about each fault, and which behaviours of the suite pay for it.
//!
//! A case pays only for the behaviours that it names. So a vague fault is charged to a whole group, and
//! the cases that show it decide which part is wrong. A fault that is well understood is charged only to
//! the behaviour that it breaks, and leaves the other cases that it spoils untried.

use super::{Action, Blocks, Edge, Fault, Outcome};
use crate::engine::examine::Holds;
use crate::engine::referee::{Charge, FaultKind};

const PLACING: &[&str] = &[
    "position",
    "length",
    "many-lines",
    "last-column",
    "other-edges",
    "past-right",
    "past-left",
    "past-bottom",
    "past-top",
    "far-outside",
    "after-ignored",
];
const MOVE: &[&str] = &["steps", "left-edge", "right-edge", "invalid-direction", "ignored-moves"];
const LASER: &[&str] = &["destroys", "nearest-three", "gaps", "end-rows", "any-column"];
const SHIFT: &[&str] = &["falls", "top-row", "whole-map"];
const WIN: &[&str] = &["wins", "no-early-win", "win-message", "win-stops"];
const LOSE: &[&str] = &["loses", "no-early-loss", "map-kept", "loss-message", "loss-stops"];
const FLIP: &[&str] = &["turns-over", "mirror", "flip-once", "after-flip"];
const TNT: &[&str] = &["explodes", "radius", "reach", "no-chain", "tnt-is-a-block"];
const MARCHING: &[&str] = &["marches", "pattern", "side-edges", "collisions", "like-stone"];
const ABOVE: &[&str] =
    &["arrives", "far-above", "placed-above", "out-of-reach", "win-below", "marchers-enter"];
const STORM_DIRECTIONS: &[&str] = &["storm-left", "storm-top-left", "storm-top-right", "storm-right"];

impl FaultKind for Fault {
    fn hint(&self) -> Option<&'static str> {
        hint(*self)
    }

    fn charge(&self) -> Charge {
        match &behaviours(*self)[..] {
            [] => Charge::Case,
            names => Charge::to(names),
        }
    }

    /// Most details mark a different bug.
    fn distinction(&self) -> String {
        match self {
            Self::StormDidNothing { .. } => String::new(),
            Self::ExtraBoard { action } | Self::ExtraMessage { action } => of_printing(*action).concat(),
            _ => format!("{self:?}"),
        }
    }
}

/// There is none where the rule that is shown with the failure says it all.
fn hint(fault: Fault) -> Option<&'static str> {
    use Fault::*;
    Some(match fault {
        WrongLayout | MapCutShort | NoPlayer => {
            "Print the map with the starter code's `printMap`, unchanged."
        }
        ExtraText | ExtraMessage { .. } => "Print only what the handout's examples show.",
        NoBoard { action: Action::IgnoredMove | Action::IgnoredFlip | Action::IgnoredStorm } => {
            "Print the map after every command, even one that changes nothing."
        }
        NoFirstBoard | ExtraBoard { action: Action::Place } => {
            "Print the map exactly once after all the lines are placed, before you read a command."
        }
        ExtraBoard { action: Action::IgnoredStorm } => {
            "A storm is two numbers and prints one map. Read its direction even when it does nothing."
        }
        ExtraBoard { .. } => "Print the map exactly once for each command.",
        UnfitLinePlaced { edge: Edge::Right } => {
            "A line fits only if its column plus its length is at most 15. Check that before you place any of it."
        }
        UnfitLinePlaced { edge: Edge::Left } => {
            "A line that starts in a negative column is ignored whole. Check that before you place any of it."
        }
        UnfitLinePlaced { edge: Edge::Bottom } => "The last row is 14. A line in a later row is ignored.",
        UnfitLinePlaced { edge: Edge::Top } => "A line in a negative row must not appear on the first map.",
        EdgeLineMissing { edge: Edge::Right } => {
            "A line's last square is at column + length - 1, and that may be column 14."
        }
        EdgeLineMissing { .. } => "Rows and columns run from 0 to 14, and both ends are on the map.",
        LinesAfterUnfitMissing => "An ignored line counts as one line. Go on reading and placing the others.",
        LinesTooLong | LinesTooShort => "A line's last square is at column + length - 1.",
        ValueNotPlaced { .. } => "The fourth number of a line is the value to store, from 1 to 9.",
        WrongOverlap => "A line stores its value in each of its squares, whatever was there before.",
        MovedPastEdge { .. } | LeftTheEdge { .. } | StoppedShort { .. } => {
            "The player can stand in every column from 0 to 14, and in no other."
        }
        StuckAtEdge { .. } => {
            "A move away from an edge must always work, and a move into it must leave the column as it is, \
             even if the `P` looks right."
        }
        InvalidDirectionMoved => "Only -1 and 1 are directions. Test for exactly those two.",
        ShotStoppedAtGap => "Count the blocks that are destroyed, and not the squares that are passed.",
        ShotMissedRow { .. } => "The laser passes through every row, from 14 up to 0.",
        ShotSparedMarcher => "The laser destroys a marching block (2) just as it destroys a stone.",
        ShotNotNearest => "The player is under the map, so the nearest block has the highest row number.",
        TntNotReached => "The laser reaches TNT behind one or two stones, however far away it is.",
        ShotWentOn => "A shot goes up from the player, and is over once TNT has exploded.",
        BlastIncludesCircle => "The distance must be less than the radius. Equal is not enough.",
        ChainReaction => "Other TNT inside the circle is removed, and does not explode.",
        BlastSparedBlocks => "A blast empties every square inside its circle, whatever is in it.",
        TopRowKept => "After row 0 has moved down, it must be emptied or filled from above the map.",
        TopRowLost => "Row 0 moves down to row 1, like every other row.",
        MarchersFell | MarchOutOfStep => {
            "Count every shift since the game began, and nothing else. The 2nd goes right and the 4th goes left."
        }
        WrongMarchAtEdge { .. } => "A marching block that cannot step sideways stays where it is.",
        WrongCollision => "When a marching block and another end in one square, the marching block stays.",
        WrongMarcherEntry => "A marching block drops straight into row 0. It marches from the next shift on.",
        NotAnnounced { result: Outcome::Win } => {
            "After every shot, look at the map itself. If it is all 0, print it and then `Game Won!`."
        }
        NotAnnounced { result: Outcome::Loss } => {
            "Before every shift, check all of the bottom row. Any value but 0 there loses the game."
        }
        NoWinUnderBlocks => "Only the 15 rows of the map count. Blocks above it do not prevent a win.",
        EarlyWin { .. } => "A win needs all 225 squares to be 0, whatever kind of block is left.",
        EarlyLoss => {
            "The game is lost only when a shift is asked for and the bottom row already holds a block."
        }
        ShiftedWhenLost => "Check the bottom row before you move anything.",
        MessageBeforeBoard { .. } => "Print the map first, and then the message.",
        PlayedOn { .. } => "The game ends here. After the message, read and print nothing more.",
        FlippedAgain | StormedAgain => "Remember that it has been used, for the rest of the game.",
        InvalidStormWasFree => "The first storm command uses up the storm, whatever its direction is.",
        _ => return None,
    })
}

/// None means whatever the case is about.
fn behaviours(fault: Fault) -> Vec<&'static str> {
    use Fault::*;
    let names: &[&str] = match fault {
        WrongPrompt => &["prompts"],
        WrongLayout | MapCutShort => &["layout"],
        NoPlayer => return [&["layout"], MOVE].concat(),
        ExtraText | NoFirstBoard => &["only-boards"],
        ExtraMessage { action } | ExtraBoard { action } => of_printing(action),
        NoBoard { action } => return of_action(action),
        PlayerMoved { .. } => &[],

        UnfitLinePlaced { edge: Edge::Right } => &["past-right", "far-outside"],
        UnfitLinePlaced { edge: Edge::Left } => &["past-left", "far-outside"],
        UnfitLinePlaced { edge: Edge::Bottom } => &["past-bottom", "far-outside"],
        UnfitLinePlaced { edge: Edge::Top } => &["past-top"],
        EdgeLineMissing { edge: Edge::Right } => &["last-column"],
        EdgeLineMissing { .. } => &["other-edges"],
        LinesAfterUnfitMissing => &["after-ignored"],
        LinesTooLong | LinesTooShort => &["length", "last-column"],
        ValueNotPlaced { blocks: Blocks::Marchers } => MARCHING,
        ValueNotPlaced { .. } => TNT,
        WrongOverlap => &["many-lines"],
        WrongStart => &["position"],
        WrongPlacing => PLACING,

        DidNotMove | MoveChangedMap => MOVE,
        WrongMove => &["steps"],
        MovedPastEdge { edge } | LeftTheEdge { edge } | StuckAtEdge { edge } | StoppedShort { edge } => {
            if edge == Edge::Left {
                &["left-edge"]
            } else {
                &["right-edge"]
            }
        }
        InvalidDirectionMoved => &["invalid-direction"],

        ShotDidNothing | WrongShot => LASER,
        ShotTooMany | ShotTooFew | ShotNotNearest => &["nearest-three"],
        ShotStoppedAtGap => &["gaps"],
        ShotMissedRow { .. } => &["end-rows"],
        ShotSparedMarcher => &["like-stone"],

        NoBlast => TNT,
        TntNotReached | ShotWentOn => &["reach"],
        ChainReaction | BlastSparedBlocks => &["no-chain"],
        BlastIncludesCircle | BlastTooWide | BlastTooSmall | WrongBlast => &["radius"],

        ShiftDidNothing | WrongShift => SHIFT,
        TopRowKept | TopRowLost => &["top-row"],
        MarchersFell | WrongMarch => MARCHING,
        MarchOutOfStep => &["pattern"],
        WrongMarchAtEdge { .. } => &["side-edges"],
        WrongCollision => &["collisions"],
        NothingEntered | WrongEntry => ABOVE,
        WrongMarcherEntry => &["marchers-enter"],

        NotAnnounced { result: Outcome::Win } => WIN,
        NotAnnounced { result: Outcome::Loss } => LOSE,
        EarlyWin { left: Blocks::Stone } => &["no-early-win"],
        EarlyWin { left: Blocks::Tnt } => &["tnt-is-a-block"],
        EarlyWin { left: Blocks::Marchers } => &["like-stone"],
        NoWinUnderBlocks => &["win-below"],
        EarlyLoss => &["no-early-loss"],
        ShiftedWhenLost => &["map-kept"],
        WrongMessage { result } | MessageBeforeBoard { result } => {
            if result == Outcome::Win {
                &["win-message"]
            } else {
                &["loss-message"]
            }
        }
        PlayedOn { result: Outcome::Win } => &["win-stops"],
        PlayedOn { result: Outcome::Loss } => &["loss-stops"],

        FlipDidNothing => FLIP,
        WrongFlip => &["mirror"],
        FlippedAgain => &["flip-once"],
        StormDidNothing { .. } => return of_action(Action::Storm),
        WrongStorm { direction } => {
            return STORM_DIRECTIONS.iter().copied().skip(direction as usize - 1).take(1).collect();
        }
        InvalidStormBlew => &["storm-ignored"],
        InvalidStormWasFree => &["storm-invalid"],
        StormedAgain => &["storm-once"],
    };
    names.into()
}

/// The one behaviour that pays when a step is right, but prints too much.
fn of_printing(action: Action) -> &'static [&'static str] {
    match action {
        Action::Place | Action::Move | Action::Shot => &["only-boards"],
        Action::IgnoredMove => &["ignored-moves"],
        Action::Blast => &["explodes"],
        Action::WinningShot => &["win-message"],
        Action::Shift => &["falls"],
        Action::March => &["marches"],
        Action::LosingShift => &["loss-message"],
        Action::Flip => &["turns-over"],
        Action::IgnoredFlip => &["flip-once"],
        Action::Storm => &["blows"],
        Action::IgnoredStorm => &["storm-once", "storm-ignored"],
    }
}

/// The behaviours that pay when a step prints no map.
fn of_action(action: Action) -> Vec<&'static str> {
    let names: &[&str] = match action {
        Action::Place => PLACING,
        Action::Move => MOVE,
        Action::IgnoredMove | Action::IgnoredFlip | Action::IgnoredStorm => of_printing(action),
        Action::Shot => LASER,
        Action::Blast => TNT,
        Action::WinningShot => WIN,
        Action::Shift => return [SHIFT, ABOVE].concat(),
        Action::March => MARCHING,
        Action::LosingShift => LOSE,
        Action::Flip => FLIP,
        Action::Storm => return [&["blows"], STORM_DIRECTIONS].concat(),
    };
    names.into()
}

pub fn holds(fault: Fault) -> Holds {
    use Fault::*;
    match fault {
        // The storm's direction may have been taken for a command.
        ExtraBoard { action: Action::IgnoredStorm } => Holds::Only(&[]),
        WrongPrompt | WrongLayout | MapCutShort | NoPlayer | ExtraText | ExtraMessage { .. } => {
            Holds::TheRest
        }
        NoFirstBoard | ExtraBoard { .. } => Holds::TheRest,
        NoBoard { action: Action::IgnoredMove | Action::IgnoredFlip | Action::IgnoredStorm } => {
            Holds::TheRest
        }
        EdgeLineMissing { .. } | LinesAfterUnfitMissing | WrongPlacing => Holds::TheRest,
        UnfitLinePlaced { .. } | LinesTooLong | LinesTooShort | ValueNotPlaced { .. } | WrongStart => {
            Holds::TheRest
        }
        EarlyWin { .. } | EarlyLoss | WrongMessage { .. } | MessageBeforeBoard { .. } | PlayedOn { .. } => {
            Holds::TheRest
        }
        ShiftedWhenLost => Holds::Only(&["loses", "no-early-loss"]),
        MarchOutOfStep | WrongFlip | WrongStorm { .. } => Holds::TheRest,
        _ => Holds::Only(&[]),
    }
}
