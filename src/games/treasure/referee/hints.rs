//! Advice for each fault. It must be true of every program with that code, so it states the rule
//! and what to check, and never claims to know the cause.

use super::fault::Fault;

pub fn hint(fault: &Fault) -> Option<&'static str> {
    use Fault::*;
    Some(match fault {
        NoBoard | NoPlayer | Untried { .. } => return None,
        EndedAtOnce | EndedEarly => "The program must keep reading keys until the game is won or lost.",
        PlayerVanished => "Every board must show the player as `P`, until the game ends.",
        MisuseStartsGame { .. } | MisuseIsSilent { .. } | MisuseDoesNotEnd { .. } => {
            "Unless there is exactly one argument and its file opens, print a message and end."
        }

        WrongSize => {
            "The first line of the file gives the rows and then the columns. The border goes outside those."
        }
        UnevenRow { .. } => "Print exactly one character for every cell, whatever the cell holds.",
        NoBorder => "Draw `*` on all four sides of the map.",
        WrongGlyph { meant: 'O', .. } => "A wall is drawn as the capital letter O.",
        WrongGlyph { .. } => {
            "The player is `P`, the snake `~`, the treasure `$` and the lantern `@`. An empty cell is a space."
        }
        NotTheMap | WallsMisplaced => {
            "Print each number as you read it from the map file, to see where the reading goes wrong."
        }
        OneCellLate | MapShifted => {
            "The file has the rows and columns, then the number of walls, and only then the cells, row by row."
        }
        Misplaced { .. } => {
            "Take each starting cell from the file: 2 is the lantern, 3 the player, 4 the snake and 5 the treasure."
        }
        DrawnTwice { .. } => {
            "A map has one player, one snake, one treasure and one lantern. Draw each of them once."
        }

        NotReprinted => "Print the whole map again after every move.",
        NotCleared => "Clear the screen each time, before you print the map.",
        Trail { .. } => "When a piece moves, the cell that it leaves must become empty.",

        NeedsEnter => "Take the terminal out of line mode (`ICANON`) before you read each key.",
        MoveRefused => {
            "Only a wall or the border may stop the player. Check the test that decides whether this move is allowed."
        }
        WrongWay { .. } | MovedTooFar => {
            "`w`, `s`, `a` and `d` move the player one cell up, down, left and right."
        }
        ThroughWall | ThroughBorder => {
            "Check the cell that the player would enter. If it is a wall or the border, change nothing."
        }
        MovedUnseen => {
            "A key that does not move the player must leave its stored row and column as they were."
        }
        OtherKeyActs { .. } => {
            "Any key other than `w`, `a`, `s`, `d` and `u` must leave the player and the snake where they are."
        }

        SnakeNeverMoves | SnakeJumps | SnakeVanished => {
            "Each time that the player moves, the snake takes one step to a free cell next to it."
        }
        SnakeRests { .. } => {
            "The snake must move whenever one of the eight cells around it is free. Choose among the free ones."
        }
        SnakeShunsDirections { .. } => {
            "The snake must choose at random among all eight directions, the four diagonals included."
        }
        SnakeLeftTheMap | SnakeStepsOn { .. } => {
            "The snake may not step onto the border, a wall, the treasure or the lantern."
        }
        SnakeDoesNotWait => "Move the snake only after a key that really moved the player.",

        NoStraightBite | NoDiagonalBite => {
            "When the player's move ends on any of the eight cells around the snake, the snake eats the player at once."
        }
        BiteOutOfTurn => {
            "The order matters. Move the player, then check whether it is next to the snake, and only then move the snake."
        }
        EarlyBite { .. } => {
            "The snake eats only a player whose move ends at most one row and one column from where the snake stood."
        }

        WinDoesNotEnd | TreasureBlocks | EndedBesideTreasure => {
            "The game is won when the player steps onto the treasure, and then the program ends."
        }
        LossDoesNotEnd | NeverLost => {
            "The game is lost when the snake and the player share a cell, and then the program ends."
        }
        WinCalledLoss | LossCalledWin => "Check the test that chooses the last message.",

        NoUndo => {
            "Save the state before each move. `u` must restore the latest saved state and print the map."
        }
        UndoNotShown => "After an undo, update the map and print it again, as you do after a move.",
        FirstUndoDoesNothing => {
            "One `u` must restore the state from before the latest move. Check whether you save the state before the move or after it."
        }
        UndoSkipsAKey | UndoGoesTooFar | UndoMisplacesPlayer => {
            "Each `u` must take back exactly one move: the latest that is not yet undone."
        }
        FirstMoveStays => {
            "Undo must reach the opening board. Check that this state is saved, and that the last entry of your list can be used."
        }
        UndoStopsEarly { .. } => {
            "Keep every move in the list, so that undo can go all the way back to the opening board."
        }
        SnakeNotBack { .. } => "Undo must return the snake to the cell that it was in before the move.",
        LanternNotBack | LanternBackTooSoon => {
            "The lantern returns to its cell when the move that took it is undone, and at no other time."
        }
        UndoLeavesCopy { .. } => "When undo moves a piece back, the cell that it leaves must become empty.",
        UndoPastTheStart => "When there is no move to undo, `u` must change nothing.",

        NotDark => {
            "`make DARK=1` must build a game that hides everything more than 3 cells from the player. Check the makefile and the code."
        }
        AlwaysDark => "Plain `make` must build a game that shows the whole map.",
        NoDots | DotsOutOfSight => {
            "In the dark, an empty cell in sight is `.`, and every cell out of sight is a space."
        }
        WrongShape { .. } | WrongRange { .. } => {
            "A cell is in sight if its rows from the player plus its columns from the player come to 3 or less."
        }
        WrongLanternRange { .. } | LanternDoesNotWiden | LanternIsUnsteady => {
            "From the move that takes the lantern, the player sees every cell at a distance of 6 or less."
        }
        LanternStays | LanternBlocks => {
            "The player takes the lantern by stepping onto it, and then it is gone from the map."
        }
        SightStaysWide => "When undo puts the lantern back, the player's sight must go back to 3.",
        ShownInTheDark { .. } | NotShown { .. } => {
            "In the dark, draw everything that is in sight, and nothing inside the border that is not."
        }

        NoMalloc => "The rubric gives no points for leaks to a program that allocates nothing.",
        Leak { .. } => {
            "Free every block before the program ends. `valgrind --leak-check=full --show-leak-kinds=all` lists those that are left."
        }
    })
}
