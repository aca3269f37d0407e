//! Mistakes in taking moves back, and in freeing memory.

use super::mutant::{MutantProgram, Play, RIGHT};
use super::stand_in::of_topic;
use crate::engine::mistake::Mistake;
use crate::games::treasure::map::Pieces;
use crate::games::treasure::referee::{Fault, Growth};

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
                "The first `u` after a move leaves your player where it is.",
                MutantProgram {
                    proof: |fault| matches!(fault, Fault::FirstUndoDoesNothing),
                    remember: |_, after| after,
                    undo: |play| play.history.pop().unwrap_or(play.map.start),
                    ..RIGHT
                },
            ),
            (
                "only-one-undo",
                "Your program takes back the latest move, but a second `u` changes nothing.",
                MutantProgram {
                    proof: |fault| matches!(fault, Fault::UndoStopsEarly { after: 1 }),
                    undo: only_the_latest,
                    ..RIGHT
                },
            ),
            (
                "first-move-cannot-be-undone",
                "Your undo stops one move short of the opening board.",
                MutantProgram {
                    undo: |play| if play.history.len() > 1 { play.earlier() } else { play.pieces },
                    proof: |fault| matches!(fault, Fault::FirstMoveStays),
                    ..RIGHT
                },
            ),
            (
                "no-undo",
                "Your `u` never takes the player back.",
                MutantProgram {
                    undo: |play| play.pieces,
                    proof: |fault| matches!(fault, Fault::NoUndo),
                    ..RIGHT
                },
            ),
            (
                "undo-restarts-the-game",
                "One `u` takes your game back by several moves.",
                MutantProgram {
                    undo: |play| {
                        play.history.clear();
                        play.map.start
                    },
                    proof: |fault| matches!(fault, Fault::UndoGoesTooFar),
                    ..RIGHT
                },
            ),
            (
                "undo-leaves-the-snake",
                "Your undo puts the player back, but leaves the snake where it is.",
                MutantProgram {
                    proof: |fault| matches!(fault, Fault::SnakeNotBack { stayed: true }),
                    undo: |play| Pieces { snake: play.pieces.snake, ..play.earlier() },
                    ..RIGHT
                },
            ),
            (
                "undo-forgets-the-lantern",
                "When the move that took the lantern is undone, your lantern does not return to its cell.",
                MutantProgram {
                    proof: |fault| matches!(fault, Fault::LanternNotBack),
                    undo: |play| Pieces { lantern: play.pieces.lantern, ..play.earlier() },
                    ..RIGHT
                },
            ),
        ],
    )
}

pub fn leaks() -> Vec<Mistake> {
    of_topic(
        "leaks",
        [
            (
                "undo-leaks",
                "The more moves are undone, the more memory your program leaks.",
                MutantProgram {
                    proof: |fault| matches!(fault, Fault::Leak { growth: Growth::WithUndos, .. }),
                    leaks: Some(|play| play.undone),
                    ..RIGHT
                },
            ),
            (
                "loss-leaks",
                "Your program leaves memory unfreed when the game is lost.",
                MutantProgram {
                    proof: |fault| matches!(fault, Fault::Leak { after_a_win: false, .. }),
                    leaks: Some(|play| usize::from(play.pieces.player == play.pieces.snake)),
                    ..RIGHT
                },
            ),
            (
                "one-small-leak",
                "Your program leaves one block unfreed in every game, however long the game is.",
                MutantProgram {
                    leaks: Some(|_| 1),
                    proof: |fault| matches!(fault, Fault::Leak { blocks: 1, growth: Growth::Fixed, .. }),
                    ..RIGHT
                },
            ),
            (
                "history-leaks",
                "The more moves a game has, the more memory your program leaves unfreed at its end.",
                MutantProgram {
                    leaks: Some(|play| play.history.len()),
                    proof: |fault| matches!(fault, Fault::Leak { growth: Growth::WithMoves, .. }),
                    ..RIGHT
                },
            ),
        ],
    )
}
