//! 3.7: what the dark hides, and what the lantern changes.

use super::board::{Board, NOWHERE};
use super::game::{Game, Turn};
use super::{Judged, Rule};
use crate::games::treasure::map::Pieces;
use crate::games::treasure::rules::{self, SIGHT, SIGHT_WITH_LANTERN};

const RULE: &str = "Built with `make DARK=1`, the program shows only the cells within 3 of the player, counting rows apart \
                    plus columns apart, with `.` for an empty one. Taking the lantern removes it and makes that 6.";

impl Game<'_> {
    pub fn judge_darkness(&self, turn: Option<&Turn>) -> Judged {
        if !self.judges(Rule::Dark) {
            return Ok(());
        }
        // Where the snake goes is its own rule's to judge, once the game has begun.
        let snake = if turn.is_none() && self.pieces.snake == NOWHERE {
            self.map.start.snake
        } else {
            self.pieces.snake
        };
        let pieces = Pieces { snake, ..self.pieces };
        let with_sight = |sight| Board::of(&self.map, pieces, Some(sight));
        // A trail is the redraw rule's to judge.
        let is_excused =
            |cell, drawn| turn.is_some() && (drawn == 'P' || (self.trodden.contains(&cell) && cell != snake));
        let matches = |board: &Board| {
            board
                .cells()
                .all(|(cell, glyph)| self.board.at(cell) == glyph || is_excused(cell, self.board.at(cell)))
        };
        let sight = rules::sight(pieces);
        let allowed = if self.dark { with_sight(sight) } else { Board::of(&self.map, pieces, None) };
        let fault = match (0..=2 * SIGHT_WITH_LANTERN).find(|&sight| matches(&with_sight(sight))) {
            _ if pieces.lantern.is_none() && self.board.places_of('@').next().is_some() => {
                "the lantern is still there after the player took it".into()
            }
            _ if !self.dark && self.board.looks_dark() => "the ordinary build is dark".into(),
            _ if !self.dark || matches(&allowed) => return Ok(()),
            Some(SIGHT | SIGHT_WITH_LANTERN) if self.sight_is_unclear => return Ok(()),
            Some(SIGHT) => "the lantern did not widen the player's sight".into(),
            Some(SIGHT_WITH_LANTERN) => "the player sees 6 cells without holding the lantern".into(),
            Some(drawn) => format!("the player sees {drawn} cells instead of {sight}"),
            None if matches(&Board::of(&self.map, pieces, None)) => "the dark build hides nothing".into(),
            None if self.board.places_of('.').next().is_none() => {
                "empty cells in sight are not drawn as `.`".into()
            }
            None if self.board.cells().any(|(cell, glyph)| glyph != ' ' && allowed.at(cell) == ' ') => {
                "something out of sight is shown".into()
            }
            None => String::from("what is in sight is not drawn as it is"),
        };
        Err(self.foul_against(turn, &fault, RULE, &allowed))
    }
}
