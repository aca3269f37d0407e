//! All that the referee can find wrong: its words, its hint, and what it counts against.

use serde::Serialize;

use super::behaviours::*;
use super::details::{Change, Clearing, Hindrance, Keys, Level, Shift, Side};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(tag = "code", rename_all = "kebab-case")]
pub enum Fault {
    #[error("this could not be tried, because {hindrance}")]
    Untried { hindrance: Hindrance },

    #[error("no new piece ever had the shape {}", listed(.missing))]
    ShapesMissing { missing: String, has_odd_shape: bool },
    #[error("a new piece sticks out through a wall")]
    StartsThroughWall,
    #[error("a new piece starts far below the top")]
    StartsLow,
    #[error("each shape always starts in the same column")]
    StartsInOneColumn,
    #[error("every game starts with the same shape")]
    FirstPieceFixed,
    #[error("no new piece came after a landing")]
    NoNewPiece,
    #[error("the piece fell through the floor, and no other came")]
    LostThroughFloor,

    #[error("on a tick {change}")]
    DoesNotFall { change: Change },
    #[error("on a tick {change}")]
    FallsOddly { change: Change },
    #[error("the piece stopped falling before it reached the floor")]
    StopsAboveFloor,

    #[error("{keys} did not move the piece")]
    DoesNotMove { keys: Keys },
    #[error("{keys} moved the piece the wrong way")]
    MovesWrongWay { keys: Keys },
    #[error("on an arrow key {change}")]
    MovesOddly { change: Change },

    #[error("{keys} did not turn the piece")]
    DoesNotTurn { keys: Keys },
    #[error("{keys} turned the piece half way round")]
    TurnsHalfWay { keys: Keys },
    #[error("{keys} changed the shape of the piece")]
    TurnBreaksPiece { keys: Keys },
    #[error("`a` and `s` turn the piece the same way")]
    TurnsOneWay,
    #[error("`a` and `s` do not undo each other")]
    TurnsDoNotUndo,
    #[error("four presses of one key do not take the piece once round and back to its place")]
    NoFullCircle,
    #[error("the piece jumped away as it turned")]
    CentreFarAway,
    #[error("the piece turned about the point where its centre was before {by} moved it")]
    CentreLeftBehind { by: Keys },
    #[error("after {by} moved the piece, it turned about a different point of itself")]
    CentreSlips { by: Keys },
    #[error("a new piece has its centre in the same column, wherever its bricks start")]
    CentreIgnoresColumn,
    #[error("with the shape {letter}, {fault}")]
    ShapeTurnsWrongly { letter: char, fault: Box<Fault> },

    #[error("the piece can be moved out through both walls")]
    NoWalls,
    /// `is_open` if nothing stops it further out either.
    #[error("the piece moved through the {side} wall")]
    MovesThroughWall { side: Side, is_open: bool },
    #[error("the piece stops short of the {side} wall")]
    StopsShortOfWall { side: Side },
    #[error("at the {side} wall {change}")]
    UpsetByWall { side: Side, change: Change },
    #[error("the piece is stuck against the {side} wall")]
    SticksToWall { side: Side },
    #[error("the piece turned through the {side} wall")]
    TurnsThroughWall { side: Side, keys: Keys },
    #[error("a turn was refused, although every brick would have stayed between the walls")]
    TurnRefusedByWall { side: Side, keys: Keys, would_touch: bool },
    #[error("{keys} turned the piece where there was room only for the opposite turn")]
    ChecksOtherTurn { keys: Keys, is_at_wall: bool },
    #[error("a refused key changed what a later key does")]
    RefusalLeavesTrace { refused: Keys },

    #[error("a piece that landed did not stay")]
    PieceNotKept,
    #[error("bricks of the pile moved or vanished when a piece landed")]
    PileChanges { is_replaced: bool },
    /// Nearly every landing on the pile does so. `to_the_floor` if this one ignored it altogether.
    #[error("the piece sank into the pile")]
    PileDoesNotHold { to_the_floor: bool },
    #[error("the piece went on falling after a brick of it had landed")]
    LandsLate,
    #[error("the piece stopped before it had landed")]
    LandsEarly,
    #[error("the piece landed one row {level} the bottom row of the grid")]
    FloorMisplaced { level: Level },
    #[error("the piece did not stay where it landed")]
    FrozenElsewhere,
    #[error("a key moved bricks of the pile")]
    KeyMovesPile,
    #[error("the piece moved into the pile")]
    MovesIntoPile,
    #[error("the piece turned into the pile")]
    TurnsIntoPile { keys: Keys },
    #[error("the piece turned through the floor")]
    TurnsThroughFloor { keys: Keys },
    #[error("the pile was in the way of {keys}, but the game did not stay as it was")]
    UpsetByPile { keys: Keys },
    #[error("{keys} did nothing, although the pile was not in the way")]
    RefusedByPile { keys: Keys, is_under_pile: bool },

    #[error("a full row was not deleted")]
    NoRowDeleted,
    #[error("a full row was deleted only when the next piece landed")]
    RowDeletedLate,
    #[error("{clearing}, but nothing was deleted")]
    FullRowStays { clearing: Clearing },
    #[error("only some of the full rows were deleted")]
    SomeFullRowsStay { clearing: Clearing, deleted: usize },
    #[error("a row with a gap was deleted")]
    GapRowDeleted,
    #[error("{clearing}, and {shift}")]
    WrongShift { clearing: Clearing, shift: Shift },

    #[error("the game goes on after the pile has reached the top")]
    NeverEnds,
    #[error("the game ended with the pile far below the top")]
    EndsEarly { at_first_landing: bool },
    #[error("the game ends before the pile has gone beyond the top of the grid")]
    EndsInsideGrid,
}

/// "J", or "J or S".
fn listed(letters: &str) -> String {
    let letters = Vec::from_iter(letters.chars().map(String::from));
    match letters.split_last() {
        Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
        _ => letters.concat(),
    }
}

impl Fault {
    pub fn behaviours(&self) -> Vec<&'static str> {
        let names: &[&str] = match self {
            Self::Untried { .. } | Self::LostThroughFloor => &[],
            Self::ShapesMissing { .. } => &[SEVEN_SHAPES],
            Self::StartsThroughWall => &[BETWEEN_WALLS],
            Self::StartsLow => &[AT_THE_TOP],
            Self::StartsInOneColumn => &[RANDOM_COLUMN],
            Self::FirstPieceFixed => &[RANDOM_FIRST],
            Self::NoNewPiece => &[AFTER_A_LANDING],
            Self::DoesNotFall { .. } => FALL,
            Self::FallsOddly { .. } => &[ONE_ROW],
            Self::StopsAboveFloor => &[TO_THE_FLOOR],
            Self::DoesNotTurn { keys: keys @ (Keys::A | Keys::S) }
            | Self::TurnBreaksPiece { keys: keys @ (Keys::A | Keys::S) } => {
                return [keys.behaviours(), &[OPPOSITE_TURNS]].concat();
            }
            Self::MovesWrongWay { keys: Keys::Arrows } => &[ARROW_DIRECTION],
            Self::DoesNotMove { keys }
            | Self::MovesWrongWay { keys }
            | Self::DoesNotTurn { keys }
            | Self::TurnsHalfWay { keys }
            | Self::TurnBreaksPiece { keys } => keys.behaviours(),
            Self::MovesOddly { .. } => &[ONE_COLUMN],
            Self::TurnsOneWay | Self::TurnsDoNotUndo => &[OPPOSITE_TURNS],
            Self::NoFullCircle => &[IN_PLACE],
            Self::CentreFarAway | Self::CentreIgnoresColumn => &[IN_PLACE, CENTRE_MOVES],
            Self::CentreLeftBehind { by: Keys::Tick } => &[IN_PLACE, CENTRE_FALLS],
            Self::CentreLeftBehind { .. } => &[IN_PLACE, CENTRE_MOVES],
            Self::CentreSlips { by: Keys::Tick } => &[CENTRE_FALLS],
            Self::CentreSlips { .. } => &[CENTRE_MOVES],
            Self::ShapeTurnsWrongly { .. } => &[EVERY_SHAPE],
            Self::NoWalls => WALLS,
            Self::MovesThroughWall { side, is_open: true } => &[side.wall_behaviour(), TURNS_INSIDE],
            Self::MovesThroughWall { side, .. }
            | Self::StopsShortOfWall { side }
            | Self::UpsetByWall { side, .. }
            | Self::SticksToWall { side } => &[side.wall_behaviour()],
            Self::TurnsThroughWall { .. } => &[TURNS_INSIDE],
            Self::ChecksOtherTurn { is_at_wall: true, .. } => &[TURNS_INSIDE, TURNS_BESIDE_WALLS],
            Self::ChecksOtherTurn { .. } => &[PILE_BLOCKS_TURNS],
            Self::TurnRefusedByWall { .. } => &[TURNS_BESIDE_WALLS],
            Self::RefusalLeavesTrace { .. } => &[REFUSED_KEYS],
            Self::PieceNotKept => PILE,
            Self::PileChanges { .. } => &[FREEZES, STACKS, LANDS_EXACTLY],
            Self::PileDoesNotHold { .. } | Self::LandsLate => &[STACKS, LANDS_EXACTLY],
            Self::FloorMisplaced { .. } | Self::LandsEarly | Self::FrozenElsewhere => &[LANDS_EXACTLY],
            Self::TurnsIntoPile { .. } | Self::UpsetByPile { keys: Keys::A | Keys::S } => {
                &[PILE_BLOCKS_TURNS]
            }
            Self::KeyMovesPile | Self::MovesIntoPile | Self::UpsetByPile { .. } => &[PILE_BLOCKS_MOVES],
            Self::TurnsThroughFloor { .. } => &[FLOOR_BLOCKS_TURNS],
            Self::RefusedByPile { .. } => &[BESIDE_THE_PILE],
            Self::NoRowDeleted => ROWS,
            Self::RowDeletedLate | Self::FullRowStays { clearing: Clearing::Bottom } => &[FULL_ROW],
            Self::WrongShift { clearing: Clearing::Bottom, .. } => &[SHIFT_DOWN],
            Self::FullRowStays { clearing }
            | Self::SomeFullRowsStay { clearing, .. }
            | Self::WrongShift { clearing, .. } => {
                // Rows that are apart are both raised and together. Their case reports this only if it fails too.
                return [clearing.behaviours(), &[ROWS_APART]].concat();
            }
            Self::GapRowDeleted => &[GAPS_STAY],
            Self::NeverEnds => &[GAME_ENDS, PLAYS_ON, TOP_ROW],
            Self::EndsEarly { .. } => &[PLAYS_ON, TOP_ROW],
            Self::EndsInsideGrid => &[TOP_ROW],
        };
        names.to_vec()
    }
}
