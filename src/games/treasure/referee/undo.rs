//! 3.8: an undo puts the player, the snake and the lantern back.

use super::board::Board;
use super::game::{Game, Turn};
use super::steering::Goal;
use super::unseen::Unseen;
use super::{Judged, Rule};
use crate::games::treasure::map::Pieces;

/// How things stood before one key.
pub struct Earlier {
    board: Board,
    pieces: Pieces,
    pub unseen: Unseen,
    /// † A key that moved nothing may or may not count as something to undo.
    is_optional: bool,
}

impl Earlier {
    /// What this board has not put back, if anything.
    fn difference(&self, game: &Game) -> Option<&'static str> {
        let lantern = |board: &Board| board.places_of('@').next();
        match game.pieces {
            now if now.player != self.pieces.player => Some("undo did not put the player back"),
            now if now.snake != self.pieces.snake => Some("undo did not put the snake back"),
            // A sight that is too wide or too narrow is the dark rule's to judge.
            _ if lantern(&self.board).is_some() && lantern(&game.board) != lantern(&self.board) => {
                Some("undo did not put the lantern back")
            }
            _ if self.pieces.lantern.is_none()
                && lantern(&self.board).is_none()
                && lantern(&game.board).is_some() =>
            {
                Some("undo put the lantern back too soon")
            }
            _ => None,
        }
    }
}

impl Game<'_> {
    pub fn remember(&mut self, turn: &Turn, moved: bool) {
        self.history.push(Earlier {
            board: turn.board.clone(),
            pieces: turn.pieces,
            unseen: self.unseen.clone(),
            is_optional: !moved,
        });
    }

    pub fn judge_undo(&mut self, turn: &Turn) -> Judged {
        let present = Earlier {
            board: turn.board.clone(),
            pieces: turn.pieces,
            unseen: self.unseen.clone(),
            is_optional: true,
        };
        let last_move = self.history.iter().rposition(|earlier| !earlier.is_optional);
        let allowed = last_move.unwrap_or(0)..self.history.len();
        let depth = allowed.rev().find(|&depth| self.history[depth].difference(self).is_none()).or(last_move);
        let earlier = depth.and_then(|depth| self.history.drain(depth..).next()).unwrap_or(present);
        if !earlier.is_optional {
            self.reached.insert(Goal::Undo);
            self.reached.extend((earlier.pieces.lantern != turn.pieces.lantern).then_some(Goal::UndoLantern));
        }
        let difference = earlier.difference(self);
        if let Some(difference) = difference.filter(|_| self.judges(Rule::Undo)) {
            let fault = match last_move {
                None => "undo changed the board, though there was nothing to undo",
                Some(_) if self.board == turn.board => "undo did nothing",
                Some(_) => difference,
            };
            let rule = "`u` takes back the latest move that is not yet undone: the player, the snake and the lantern all return to where they were before it.";
            return Err(self.foul_against(Some(turn), fault, rule, &earlier.board));
        }
        let drawn_lantern = self.board.places_of('@').next();
        if difference.is_none() {
            self.pieces.lantern = earlier.pieces.lantern;
            self.unseen = earlier.unseen.narrowed(&self.unseen, &self.map, turn.pieces, !earlier.is_optional);
        } else {
            self.pieces.lantern = drawn_lantern.or(self.pieces.lantern);
            self.sight_is_unclear = drawn_lantern.is_none();
            self.unseen = Unseen::lost();
        }
        Ok(())
    }
}
