//! Mistakes in the player's moves, and at the end of the game.

use super::mutant::{MutantProgram, RIGHT};
use super::stand_in::of_topic;
use crate::engine::mistake::Mistake;
use crate::games::treasure::map::{Map, Step};
use crate::games::treasure::referee::Fault;
use crate::games::treasure::rules::{self, Command, GameResult, Key};
use crate::games::treasure::transcript::{LOST, WON};

fn upside_down(key: Key) -> Option<Command> {
    key.command().map(|command| match command {
        Command::Move(Step(down, right)) => Command::Move(Step(-down, right)),
        Command::Undo => Command::Undo,
    })
}

pub fn movement() -> Vec<Mistake> {
    of_topic(
        "movement",
        [
            (
                "keys-need-enter",
                "Your program sees a key only after Enter is pressed.",
                MutantProgram {
                    proof: |fault| matches!(fault, Fault::NeedsEnter),
                    needs_enter: true,
                    ..RIGHT
                },
            ),
            (
                "up-and-down-swapped",
                "Your `w` moves the player down, and your `s` moves it up.",
                MutantProgram {
                    proof: |fault| {
                        matches!(
                            fault,
                            Fault::WrongWay { key: 'w', went: "down" }
                                | Fault::WrongWay { key: 's', went: "up" }
                        )
                    },
                    command: upside_down,
                    ..RIGHT
                },
            ),
            (
                "player-enters-walls",
                "Your player can walk into a wall.",
                MutantProgram {
                    proof: |fault| matches!(fault, Fault::ThroughWall),
                    move_player: |map, pieces, step| {
                        rules::move_player(&Map { walls: [].into(), ..*map }, pieces, step)
                    },
                    ..RIGHT
                },
            ),
            (
                "other-keys-move-the-snake",
                "Your snake takes a step after a key that is no command.",
                MutantProgram {
                    proof: |fault| matches!(fault, Fault::OtherKeyActs { only_the_snake: true }),
                    stirs_snake: |command| command.is_none(),
                    ..RIGHT
                },
            ),
        ],
    )
}

pub fn win_lose() -> Vec<Mistake> {
    of_topic(
        "win-lose",
        [
            (
                "win-does-not-end-the-game",
                "Your program keeps waiting for keys after the player has reached the treasure.",
                MutantProgram {
                    proof: |fault| matches!(fault, Fault::WinDoesNotEnd),
                    result: |map, pieces| {
                        rules::result(map, pieces).filter(|&result| result == GameResult::Lost)
                    },
                    ..RIGHT
                },
            ),
            (
                "loss-announced-as-a-win",
                "Your program tells a player who has been eaten that they won.",
                MutantProgram {
                    proof: |fault| matches!(fault, Fault::LossCalledWin),
                    announce: |_| WON,
                    ..RIGHT
                },
            ),
            (
                "win-announced-as-a-loss",
                "Your program tells a player who has reached the treasure that they lost.",
                MutantProgram {
                    proof: |fault| matches!(fault, Fault::WinCalledLoss),
                    announce: |_| LOST,
                    ..RIGHT
                },
            ),
            (
                "crash-as-the-game-ends",
                "Your program plays the game to its end, and then crashes.",
                MutantProgram { crashes_at_the_end: true, ..RIGHT },
            ),
        ],
    )
}
