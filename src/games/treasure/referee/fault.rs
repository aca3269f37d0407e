//! All that can go wrong in Treasure. Each message says only what the referee saw.

use serde::Serialize;

use crate::base::text::pluralize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(tag = "code", rename_all = "kebab-case")]
pub enum Fault {
    #[error("no board was found on the screen")]
    NoBoard,
    #[error("no player was found on the opening board")]
    NoPlayer,
    #[error("playmark could not try this case, because it could not {aim}")]
    Untried { aim: &'static str },
    #[error("the program ended before the first key")]
    EndedAtOnce,
    #[error("the program ended, though the game was not over")]
    EndedEarly,
    #[error("the player is no longer on the board")]
    PlayerVanished,

    #[error("given {given}, it starts a game")]
    MisuseStartsGame { given: &'static str },
    #[error("given {given}, it ends without a message")]
    MisuseIsSilent { given: &'static str },
    #[error("given {given}, it does not end")]
    MisuseDoesNotEnd { given: &'static str },

    #[error("the board is not the size that the map file gives")]
    WrongSize,
    #[error("row {row} of the board is not as long as the others")]
    UnevenRow { row: usize },
    #[error("the board has no whole border of `*`")]
    NoBorder,
    #[error("the board has `{drawn}` where it should have `{meant}`")]
    WrongGlyph { drawn: char, meant: char },
    #[error("the whole map is one cell late, as if the wall count were read as a cell")]
    OneCellLate,
    #[error("the whole map is drawn a little away from its place")]
    MapShifted,
    #[error("the opening board is not the one in the map file")]
    NotTheMap,
    #[error("the walls are not where the map file says")]
    WallsMisplaced,
    #[error("the {thing} does not start where the map file says")]
    Misplaced { thing: Thing },
    #[error("the board shows more than one {thing}")]
    DrawnTwice { thing: Thing },

    #[error("no board was printed after this move")]
    NotReprinted,
    #[error("the screen was not cleared, so the old board is still on it")]
    NotCleared,
    #[error("the {thing} is still drawn in the cell that it has left")]
    Trail { thing: Thing },

    #[error("a key does nothing until Enter is pressed")]
    NeedsEnter,
    #[error("the player did not move, though the cell was free")]
    MoveRefused,
    #[error("`{key}` moved the player {went}")]
    WrongWay { key: char, went: &'static str },
    #[error("the player moved more than one cell")]
    MovedTooFar,
    #[error("a wall did not stop the player")]
    ThroughWall,
    #[error("the border did not stop the player")]
    ThroughBorder,
    #[error("after a key that moved nothing, the next move went to the wrong cell")]
    MovedUnseen,
    #[error("a key that is no command changed the board")]
    OtherKeyActs { only_the_snake: bool },

    #[error("the snake does not move, even on open ground")]
    SnakeNeverMoves,
    #[error("the snake did not move, though it had a free cell")]
    SnakeRests { in_the_open: bool },
    #[error("the snake never went {}", ways(.directions, *.all_diagonal))]
    SnakeShunsDirections { directions: Vec<&'static str>, all_diagonal: bool },
    #[error("the snake moved more than one cell")]
    SnakeJumps,
    #[error("the snake is no longer on the board")]
    SnakeVanished,
    #[error("the snake was beside the border, and is no longer inside it")]
    SnakeLeftTheMap,
    #[error("the snake stepped on the {thing}")]
    SnakeStepsOn { thing: Thing },
    #[error("the snake moved although the player was blocked")]
    SnakeDoesNotWait,

    #[error("the snake did not eat a player who stepped next to it in the same row or column")]
    NoStraightBite,
    #[error("the snake did not eat a player who stepped diagonally next to it")]
    NoDiagonalBite,
    #[error("the snake attacks, but not at the moment when the player steps next to it")]
    BiteOutOfTurn,
    #[error("the snake ate a player who had not stepped next to it")]
    EarlyBite { rows_apart: usize, columns_apart: usize },

    #[error("the game went on after the player reached the treasure")]
    WinDoesNotEnd,
    #[error("the game went on after the player was eaten")]
    LossDoesNotEnd,
    #[error("the player could not step onto the treasure")]
    TreasureBlocks,
    #[error("the game was never lost")]
    NeverLost,
    #[error("the player reached the treasure, and was told that they lost")]
    WinCalledLoss,
    #[error("the player was eaten, and was told that they won")]
    LossCalledWin,
    #[error("the game ended before the player reached the treasure")]
    EndedBesideTreasure,

    #[error("`u` did not take the player back")]
    NoUndo,
    #[error("the board did not show what `u` had done")]
    UndoNotShown,
    #[error("the first `u` after a move did not take the player back, and the second did")]
    FirstUndoDoesNothing,
    #[error("this `u` did not take the player back, and the next one did")]
    UndoSkipsAKey,
    #[error("the first move of the game was not undone")]
    FirstMoveStays,
    #[error("undo stopped working while there were still moves to undo")]
    UndoStopsEarly { after: usize },
    #[error("one `u` took back more than one move")]
    UndoGoesTooFar,
    #[error("undo put the player in the wrong cell")]
    UndoMisplacesPlayer,
    #[error("undo did not put the snake back")]
    SnakeNotBack { stayed: bool },
    #[error("undo did not put the lantern back")]
    LanternNotBack,
    #[error("undo put the lantern back too soon")]
    LanternBackTooSoon,
    #[error("undo left a second {thing} on the board")]
    UndoLeavesCopy { thing: Thing },
    #[error("`u` changed the board, though there was nothing to undo")]
    UndoPastTheStart,

    #[error("the dark build hides nothing")]
    NotDark,
    #[error("the ordinary build is dark")]
    AlwaysDark,
    #[error("empty cells in sight are not drawn as `.`")]
    NoDots,
    #[error("cells that are far out of sight are drawn as `.`")]
    DotsOutOfSight,
    #[error("what the player sees is not a diamond with the player at its centre")]
    WrongShape { is_square: bool },
    #[error("the player sees {} instead of 3", pluralize(*.range, "cell"))]
    WrongRange { range: usize },
    #[error("with the lantern, the player sees {} instead of 6", pluralize(*.range, "cell"))]
    WrongLanternRange { range: usize },
    #[error("the lantern did not widen the player's sight")]
    LanternDoesNotWiden,
    #[error("the player holds the lantern, but on this board sees no further than without it")]
    LanternIsUnsteady,
    #[error("the lantern is still there after the player took it")]
    LanternStays,
    #[error("the player could not step onto the lantern")]
    LanternBlocks,
    #[error("undo put the lantern back, but the player's sight stayed wide")]
    SightStaysWide,
    #[error("a {thing} is drawn although it is out of sight")]
    ShownInTheDark { thing: Thing },
    #[error("a {thing} is not drawn although it is in sight")]
    NotShown { thing: Thing },

    #[error("the program never calls malloc")]
    NoMalloc,
    #[error("{} in {} from `{function}` {} never freed", pluralize(*.bytes, "byte"), pluralize(*.blocks, "block"), if *.bytes == 1 { "is" } else { "are" })]
    Leak { function: String, bytes: usize, blocks: usize, growth: Growth, after_a_win: bool },
}

fn ways(directions: &[&str], all_diagonal: bool) -> String {
    if all_diagonal && directions.len() == 4 { "diagonally".into() } else { directions.join(", or ") }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Thing {
    Player,
    Snake,
    Treasure,
    Lantern,
    Wall,
}

crate::base::text::display_as_stored!(Thing);

impl Thing {
    pub const PIECES: [Self; 4] = [Self::Player, Self::Snake, Self::Treasure, Self::Lantern];

    pub fn glyph(self) -> char {
        match self {
            Self::Player => 'P',
            Self::Snake => '~',
            Self::Treasure => '$',
            Self::Lantern => '@',
            Self::Wall => 'O',
        }
    }

    pub fn drawn_as(glyph: char) -> Self {
        Self::PIECES.into_iter().find(|thing| thing.glyph() == glyph).unwrap_or(Self::Wall)
    }
}

/// What makes a leak larger, found by playing a longer game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Growth {
    Fixed,
    WithMoves,
    WithUndos,
    Unknown,
}
