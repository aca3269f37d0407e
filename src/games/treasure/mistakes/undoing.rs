//! Mistakes in taking moves back, and in freeing memory.

use super::mutant::Play;
use super::stand_in::{Entry, mistake};
use crate::games::treasure::map::Pieces;
use crate::games::treasure::referee::{Fault, Growth};

fn only_the_latest(play: &mut Play) -> Pieces {
    let earlier = play.earlier();
    play.history.clear();
    earlier
}

pub fn undo() -> Vec<Entry> {
    vec![
        mistake("undo", "first-undo-does-nothing")
            .saying("The first `u` after a move leaves your player where it is.")
            .known_by(|fault| matches!(fault, Fault::FirstUndoDoesNothing))
            .changing(|own| own.remember = |_, after| after)
            .changing(|own| own.undo = |play| play.history.pop().unwrap_or(play.map.start)),
        mistake("undo", "only-one-undo")
            .saying("Your program takes back the latest move, but a second `u` changes nothing.")
            .known_by(|fault| matches!(fault, Fault::UndoStopsEarly { after: 1 }))
            .changing(|own| own.undo = only_the_latest),
        mistake("undo", "first-move-cannot-be-undone")
            .saying("Your undo stops one move short of the opening board.")
            .known_by(|fault| matches!(fault, Fault::FirstMoveStays))
            .changing(|own| {
                own.undo = |play| if play.history.len() > 1 { play.earlier() } else { play.pieces }
            }),
        mistake("undo", "no-undo")
            .saying("Your `u` never takes the player back.")
            .known_by(|fault| matches!(fault, Fault::NoUndo))
            .changing(|own| own.undo = |play| play.pieces),
        mistake("undo", "undo-restarts-the-game")
            .saying("One `u` takes your game back by several moves.")
            .known_by(|fault| matches!(fault, Fault::UndoGoesTooFar))
            .changing(|own| {
                own.undo = |play| {
                    play.history.clear();
                    play.map.start
                }
            }),
        mistake("undo", "undo-leaves-the-snake")
            .saying("Your undo puts the player back, but leaves the snake where it is.")
            .known_by(|fault| matches!(fault, Fault::SnakeNotBack { stayed: true }))
            .changing(|own| own.undo = |play| Pieces { snake: play.pieces.snake, ..play.earlier() }),
        mistake("undo", "undo-forgets-the-lantern")
            .saying(
                "When the move that took the lantern is undone, your lantern does not return to its cell.",
            )
            .known_by(|fault| matches!(fault, Fault::LanternNotBack))
            .changing(|own| own.undo = |play| Pieces { lantern: play.pieces.lantern, ..play.earlier() }),
    ]
}

pub fn leaks() -> Vec<Entry> {
    vec![
        mistake("leaks", "undo-leaks")
            .saying("The more moves are undone, the more memory your program leaks.")
            .known_by(|fault| matches!(fault, Fault::Leak { growth: Growth::WithUndos, .. }))
            .changing(|own| own.leaks = Some(|play| play.undone)),
        mistake("leaks", "loss-leaks")
            .saying("Your program leaves memory unfreed when the game is lost.")
            .known_by(|fault| matches!(fault, Fault::Leak { after_a_win: false, .. }))
            .changing(|own| own.leaks = Some(|play| usize::from(play.pieces.player == play.pieces.snake))),
        mistake("leaks", "one-small-leak")
            .saying("Your program leaves one block unfreed in every game, however long the game is.")
            .known_by(|fault| matches!(fault, Fault::Leak { blocks: 1, growth: Growth::Fixed, .. }))
            .changing(|own| own.leaks = Some(|_| 1)),
        mistake("leaks", "history-leaks")
            .saying("The more moves a game has, the more memory your program leaves unfreed at its end.")
            .known_by(|fault| matches!(fault, Fault::Leak { growth: Growth::WithMoves, .. }))
            .changing(|own| own.leaks = Some(|play| play.history.len())),
    ]
}
