//! Which behaviours each fault counts against.

use super::behaviours::*;
use super::fault::{Fault, Growth, Thing};
use super::rule::Rule;
use crate::engine::referee::{Charge, FaultKind};

/// Empty if that depends on the case, or on the key that was pressed.
pub fn behaviours(fault: &Fault) -> &'static [&'static str] {
    use Fault::*;
    match fault {
        NoBoard | NoPlayer | Untried { .. } | EndedEarly | PlayerVanished => &[],
        MisuseStartsGame { .. } | MisuseIsSilent { .. } | MisuseDoesNotEnd { .. } => &[],
        EndedAtOnce => &[FIRST_KEY],

        WrongSize => &[SIZE, OTHER_SIZES],
        UnevenRow { .. } => &[SIZE],
        NoBorder => &[BORDER],
        WrongGlyph { meant: 'O', .. } => &[WALL_GLYPH],
        WrongGlyph { .. } => &[OTHER_GLYPHS],
        OneCellLate | MapShifted => &[WALL_CELLS, PLAYER_START, SNAKE_START, ITEM_CELLS],
        NotTheMap => &[WALL_CELLS, PLAYER_START, SNAKE_START, ITEM_CELLS, ONE_OF_EACH],
        WallsMisplaced => &[WALL_CELLS],
        Misplaced { thing: Thing::Player } => &[PLAYER_START],
        Misplaced { thing: Thing::Snake } => &[SNAKE_START],
        Misplaced { .. } => &[ITEM_CELLS],
        DrawnTwice { .. } => &[ONE_OF_EACH],

        NotReprinted => &[REPRINTS, CLEARS, NO_TRAIL],
        NotCleared => &[CLEARS],
        Trail { .. } => &[NO_TRAIL],

        NeedsEnter => &[NO_ENTER],
        MoveRefused | WrongWay { .. } | MovedTooFar => &[FOUR_KEYS],
        ThroughWall => &[STOPS_AT_WALLS],
        ThroughBorder => &[STOPS_AT_BORDER],
        MovedUnseen => &[STOPS_AT_WALLS, STOPS_AT_BORDER, OTHER_KEYS],
        OtherKeyActs { .. } => &[OTHER_KEYS],

        SnakeNeverMoves => SNAKE,
        SnakeRests { .. } | SnakeJumps | SnakeVanished => &[ONE_STEP],
        SnakeShunsDirections { .. } => &[EIGHT_DIRECTIONS],
        SnakeLeftTheMap | SnakeStepsOn { thing: Thing::Wall } => &[AVOIDS_WALLS],
        SnakeStepsOn { .. } => &[AVOIDS_ITEMS],
        SnakeDoesNotWait => &[WAITS],

        NoStraightBite => &[STRAIGHT_BITE],
        NoDiagonalBite => &[DIAGONAL_BITE],
        BiteOutOfTurn => &[STRAIGHT_BITE, DIAGONAL_BITE],
        EarlyBite { .. } => &[NO_EARLY_BITE],

        WinDoesNotEnd | TreasureBlocks => &[WIN],
        LossDoesNotEnd | NeverLost => &[LOSS],
        WinCalledLoss | LossCalledWin => &[RIGHT_MESSAGE],
        EndedBesideTreasure => &[PLAYS_ON],

        NoUndo => UNDO,
        UndoNotShown => &[ONE_MOVE, MANY_MOVES],
        FirstUndoDoesNothing => &[ONE_MOVE],
        UndoSkipsAKey => &[MANY_MOVES],
        FirstMoveStays => &[BACK_TO_START],
        UndoStopsEarly { .. } => &[MANY_MOVES, BACK_TO_START],
        UndoGoesTooFar | UndoMisplacesPlayer => &[ONE_MOVE, MANY_MOVES],
        SnakeNotBack { .. } => &[SNAKE_RETURNS],
        LanternNotBack | LanternBackTooSoon => &[LANTERN_RETURNS],
        UndoLeavesCopy { .. } => &[NO_COPIES],
        UndoPastTheStart => &[NOTHING_TO_UNDO],

        NotDark => DARK,
        AlwaysDark => &[ORDINARY_BUILD],
        NoDots | DotsOutOfSight => &[DOTS],
        WrongShape { .. } | WrongRange { .. } => &[SIGHT_OF_3],
        WrongLanternRange { .. } | LanternIsUnsteady => &[SIGHT_OF_6],
        LanternDoesNotWiden => &[LANTERN_WIDENS, SIGHT_OF_6, UNDO_NARROWS],
        LanternBlocks => &[LANTERN_WIDENS, SIGHT_OF_6, UNDO_NARROWS, LANTERN_GOES],
        LanternStays => &[LANTERN_GOES],
        SightStaysWide => &[UNDO_NARROWS],
        ShownInTheDark { .. } => &[HIDES],
        NotShown { .. } => &[SHOWS_THINGS],

        NoMalloc => LEAKS,
        Leak { growth: Growth::WithMoves, .. } => &[NOTHING_LEFT, HISTORY_FREED],
        Leak { growth: Growth::WithUndos, .. } => &[NOTHING_LEFT, UNDONE_FREED],
        Leak { .. } => &[NOTHING_LEFT],
    }
}

/// The rule that judges this fault, unless every rule does.
pub fn rule(fault: &Fault) -> Option<Rule> {
    let behaviour = behaviours(fault).first()?;
    BY_RULE.iter().find(|(_, behaviours)| behaviours.contains(behaviour)).map(|&(rule, _)| rule)
}

impl FaultKind for Fault {
    fn hint(&self) -> Option<&'static str> {
        super::hints::hint(self)
    }

    fn charge(&self) -> Charge {
        match (self, behaviours(self)) {
            (Self::Untried { .. }, _) => Charge::Nothing,
            (_, []) => Charge::Case,
            (_, behaviours) => Charge::to(behaviours),
        }
    }

    fn distinction(&self) -> String {
        match self {
            Self::WrongGlyph { meant, .. } => meant.to_string(),
            Self::Misplaced { thing }
            | Self::DrawnTwice { thing }
            | Self::Trail { thing }
            | Self::SnakeStepsOn { thing } => thing.to_string(),
            Self::Leak { function, .. } => function.clone(),
            _ => String::new(),
        }
    }
}
