//! What a student is told about each fault, and what it is charged to. A hint must be true of every
//! program with that fault.

use super::details::Keys;
use super::faults::Fault;
use super::faults::Fault::*;
use crate::engine::referee::{Charge, FaultKind};

fn hint(fault: &Fault) -> Option<&'static str> {
    Some(match fault {
        Untried { .. } | FrozenElsewhere | UpsetByWall { .. } | UpsetByPile { .. } => return None,
        ShapesMissing { .. } => {
            "Check that each of the seven shapes has the right bricks, and that your random choice can give it."
        }
        StartsThroughWall => "Check the lowest and the highest column that each shape can be given.",
        StartsLow => "Check the y coordinate that a new piece is given.",
        StartsInOneColumn => "Choose the x coordinate of each new piece with `random`.",
        FirstPieceFixed => "Make the piece of your first world with `random` too.",
        NoNewPiece | LostThroughFloor => "On each tick, check whether the piece can still move down.",
        DoesNotFall { .. } => "Check that `big-bang` has an `on-tick` handler that moves every brick down.",
        FallsOddly { .. } => "A tick should change the y of every brick by one row, and nothing else.",
        StopsAboveFloor | FloorMisplaced { .. } => "Check which row your program takes to be the last one.",
        DoesNotMove { .. } => "Check what your `on-key` handler returns for \"left\" and for \"right\".",
        MovesWrongWay { .. } => "Moving left makes x smaller, and moving right makes it larger.",
        MovesOddly { .. } => "An arrow should change the x of every brick by one column, and nothing else.",
        DoesNotTurn { .. } => "Check what your `on-key` handler returns for \"a\" and for \"s\".",
        TurnsHalfWay { .. } | TurnsOneWay => {
            "One key needs one quarter turn, and the other needs three of the same quarter turn."
        }
        TurnBreaksPiece { .. } => {
            "Turn every brick of the piece with the same formula, about the same point."
        }
        TurnsDoNotUndo | NoFullCircle => {
            "Both keys should turn the piece about one centre, which a turn does not move."
        }
        CentreFarAway => "Check that the centre of a piece is among its bricks, and stays there.",
        CentreIgnoresColumn => "Make the centre of a new piece from the same x as its bricks.",
        CentreLeftBehind { .. } | CentreSlips { .. } => {
            "Whenever the bricks move, move the centre by just the same amount."
        }
        ShapeTurnsWrongly { .. } => "Some other shapes turn correctly. Check the centre of this one.",
        NoWalls => "Make the moved piece first, and keep it only if all its bricks are between the walls.",
        MovesThroughWall { .. } => "Check every brick of the moved piece against the first and last columns.",
        StopsShortOfWall { .. } => "A brick may be in the first column, and in the last.",
        SticksToWall { .. } => "A piece that touches a wall may still fall, and move away from it.",
        ChecksOtherTurn { .. }
        | TurnsThroughWall { .. }
        | TurnsIntoPile { .. }
        | TurnsThroughFloor { .. } => {
            "Make the turned piece first, and keep it only if every brick of that very piece fits."
        }
        TurnRefusedByWall { .. } => {
            "Refuse a turn only if a brick of the turned piece would be beyond a wall. It may touch one."
        }
        RefusalLeavesTrace { refused: Keys::Arrows } => {
            "When a move is refused, return the world just as it was, with its centre too."
        }
        RefusalLeavesTrace { .. } => "When a turn is refused, return the world just as it was.",
        PieceNotKept | PileChanges { .. } => "When a piece lands, add its bricks to those of the old pile.",
        PileDoesNotHold { .. } | LandsLate | LandsEarly => {
            "A piece has landed just when one of its bricks has the floor or a brick of the pile right under it."
        }
        KeyMovesPile => "A key should change the falling piece, and leave the pile as it is.",
        MovesIntoPile => "Check every brick of the moved piece against every brick of the pile.",
        RefusedByPile { .. } => {
            "The pile is in the way only if a brick would be in the same cell as one of it."
        }
        NoRowDeleted | FullRowStays { .. } | SomeFullRowsStay { .. } => {
            "After a landing, look at every row, and delete each one that has a brick in every column."
        }
        RowDeletedLate => "Add the piece to the pile first, and then look for full rows.",
        GapRowDeleted => "A row is full only if every column has a brick, the first and the last too.",
        WrongShift { .. } => "Each brick moves down by the number of deleted rows that were below it.",
        EndsInsideGrid => "A piece may land in the top row. Only a brick above that row ends the game.",
        NeverEnds | EndsEarly { .. } => {
            "End the game when a piece has landed with a brick above the top row."
        }
    })
}

impl FaultKind for Fault {
    fn hint(&self) -> Option<&'static str> {
        hint(self)
    }

    fn charge(&self) -> Charge {
        match self {
            Self::Untried { .. } => Charge::Nothing,
            Self::LostThroughFloor => Charge::Case,
            _ => Charge::to(&self.behaviours()),
        }
    }

    fn distinction(&self) -> String {
        match self {
            Self::Untried { hindrance } => format!("{hindrance:?}"),
            Self::MovesThroughWall { side, .. } | Self::StopsShortOfWall { side } => side.to_string(),
            Self::CentreLeftBehind { by } => format!("{:?}", *by == Keys::Tick),
            Self::FullRowStays { clearing } | Self::WrongShift { clearing, .. } => format!("{clearing:?}"),
            _ => String::new(),
        }
    }
}
