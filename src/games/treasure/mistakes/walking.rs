//! Mistakes in the player's moves, in taking them back, and at the end of the game.

use super::of_topic;
use super::program::{Habits, Play, RIGHT};
use super::proof::Proof;
use crate::engine::mistake::Mistake;
use crate::games::treasure::map::{Map, Pieces, Step};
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
                Habits { needs_enter: true, proof: Proof::Words, ..RIGHT },
            ),
            (
                "up-and-down-swapped",
                "Your `w` moves the player down, and your `s` moves it up.",
                Habits { command: upside_down, ..RIGHT },
            ),
            (
                "player-enters-walls",
                "Your player can walk into a wall.",
                Habits {
                    move_player: |map, pieces, step| {
                        rules::move_player(&Map { walls: [].into(), ..*map }, pieces, step)
                    },
                    ..RIGHT
                },
            ),
            (
                "other-keys-move-the-snake",
                "Your snake takes a step after a key that is no command.",
                Habits { stirs_snake: |command| command.is_none(), proof: Proof::SomeDraw, ..RIGHT },
            ),
        ],
    )
}

pub fn win_lose() -> Vec<Mistake> {
    let by_words = Habits { proof: Proof::Words, ..RIGHT };
    of_topic(
        "win-lose",
        [
            (
                "win-does-not-end-the-game",
                "Your program keeps waiting for keys after the player has reached the treasure.",
                Habits {
                    result: |map, pieces| {
                        rules::result(map, pieces).filter(|&result| result == GameResult::Lost)
                    },
                    ..by_words
                },
            ),
            (
                "loss-announced-as-a-win",
                "Your program tells a player who has been eaten that they won.",
                Habits { announce: |_| WON, ..by_words },
            ),
            (
                "win-announced-as-a-loss",
                "Your program tells a player who has reached the treasure that they lost.",
                Habits { announce: |_| LOST, ..by_words },
            ),
        ],
    )
}

fn only_the_latest(play: &mut Play) -> Pieces {
    let earlier = play.earlier();
    play.history.clear();
    earlier
}

pub fn undo() -> Vec<Mistake> {
    of_topic(
        "undo",
        [
            (
                "first-undo-does-nothing",
                "The first `u` after a move leaves your board just as it was.",
                Habits {
                    remember: |_, after| after,
                    undo: |play| play.history.pop().unwrap_or(play.map.start),
                    ..RIGHT
                },
            ),
            (
                "only-one-undo",
                "Your program takes back the latest move, but a second `u` changes nothing.",
                Habits { undo: only_the_latest, ..RIGHT },
            ),
            (
                "undo-leaves-the-snake",
                "Your undo puts the player back, but leaves the snake where it is.",
                Habits {
                    undo: |play| Pieces { snake: play.pieces.snake, ..play.earlier() },
                    proof: Proof::BoardAndRestingSnake,
                    ..RIGHT
                },
            ),
            (
                "undo-forgets-the-lantern",
                "When the move that took the lantern is undone, your lantern does not return to its cell.",
                Habits {
                    undo: |play| Pieces { lantern: play.pieces.lantern, ..play.earlier() },
                    proof: Proof::Words,
                    ..RIGHT
                },
            ),
        ],
    )
}

pub fn leaks() -> Vec<Mistake> {
    let by_words = Habits { proof: Proof::Words, ..RIGHT };
    of_topic(
        "leaks",
        [
            (
                "undo-leaks",
                "Your program leaks memory in games where a move is undone, and not in others.",
                Habits { leaks: Some(|play| play.has_undone), ..by_words },
            ),
            (
                "loss-leaks",
                "Your program frees its memory after a win, but not after a loss.",
                Habits { leaks: Some(|play| play.pieces.player == play.pieces.snake), ..by_words },
            ),
        ],
    )
}
