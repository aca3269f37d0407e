//! Mistakes in the player's moves, and at the end of the game.

use super::stand_in::{Entry, mistake};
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

pub fn movement() -> Vec<Entry> {
    vec![
        mistake("movement", "keys-need-enter")
            .saying("Your program sees a key only after Enter is pressed.")
            .known_by(|fault| matches!(fault, Fault::NeedsEnter))
            .changing(|own| own.needs_enter = true),
        mistake("movement", "up-and-down-swapped")
            .saying("Your `w` moves the player down, and your `s` moves it up.")
            .known_by(|fault| {
                matches!(
                    fault,
                    Fault::WrongWay { key: 'w', went: "down" } | Fault::WrongWay { key: 's', went: "up" }
                )
            })
            .changing(|own| own.command = upside_down),
        mistake("movement", "player-enters-walls")
            .saying("Your player can walk into a wall.")
            .known_by(|fault| matches!(fault, Fault::ThroughWall))
            .changing(|own| {
                own.move_player =
                    |map, pieces, step| rules::move_player(&Map { walls: [].into(), ..*map }, pieces, step)
            }),
        mistake("movement", "other-keys-move-the-snake")
            .saying("Your snake takes a step after a key that is no command.")
            .known_by(|fault| matches!(fault, Fault::OtherKeyActs { only_the_snake: true }))
            .changing(|own| own.stirs_snake = |command| command.is_none()),
    ]
}

pub fn win_lose() -> Vec<Entry> {
    vec![
        mistake("win-lose", "win-does-not-end-the-game")
            .saying("Your program keeps waiting for keys after the player has reached the treasure.")
            .known_by(|fault| matches!(fault, Fault::WinDoesNotEnd))
            .changing(|own| {
                own.result =
                    |map, pieces| rules::result(map, pieces).filter(|&result| result == GameResult::Lost)
            }),
        mistake("win-lose", "loss-announced-as-a-win")
            .saying("Your program tells a player who has been eaten that they won.")
            .known_by(|fault| matches!(fault, Fault::LossCalledWin))
            .changing(|own| own.announce = |_| WON),
        mistake("win-lose", "win-announced-as-a-loss")
            .saying("Your program tells a player who has reached the treasure that they lost.")
            .known_by(|fault| matches!(fault, Fault::WinCalledLoss))
            .changing(|own| own.announce = |_| LOST),
        mistake("win-lose", "crash-as-the-game-ends")
            .saying("Your program plays the game to its end, and then crashes.")
            .changing(|own| own.crashes_at_the_end = true),
    ]
}
