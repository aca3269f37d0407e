//! Moving, turning and lowering the piece.

use super::state::{Player, drawn};
use crate::games::tetris_web::action::key_name;
use crate::games::tetris_web::behaviours::MOVES;
use crate::games::tetris_web::fault::{Fault, Side};
use crate::games::tetris_web::findings::Halt;
use crate::games::tetris_web::piece::{Piece, top_row};
use crate::games::tetris_web::planner::{self, Aim};

/// No turn takes a piece whose top is this low out through the top of the board.
const TURNING_ROW: i32 = 2;
/// The longest that a move is given, unless it is known to take longer.
const SLOWEST: u32 = 45;

/// What a key did to a piece that should stay whole.
pub enum Response {
    Whole,
    /// It is here, partly on stored blocks or off the board.
    Misplaced(Piece),
}

impl Player<'_> {
    /// Lets the piece fall until its top is in this row, or is about to land.
    pub fn sink_to(&mut self, row: i32) -> Result<(), Halt> {
        for _ in 0..24 {
            let rows = (row - self.piece.top()).min(self.piece.room(&self.pile) - 1);
            if rows <= 0 || self.survey.frames_per_row.is_none() {
                return Ok(());
            }
            self.resume()?;
            self.wait_rows((rows as f32 - 1.0).max(0.4))?;
            self.follow()?;
        }
        Err(Halt::Lost("a piece stopped falling"))
    }

    /// Gets the piece ready to be turned, and holds it there if the page allows.
    pub fn hover(&mut self) -> Result<(), Halt> {
        self.sink_to(TURNING_ROW)?;
        Ok(self.pause()?)
    }

    /// Moves the piece until its left edge is in this column, and says whether it got there.
    pub fn shift_to(&mut self, left: i32) -> Result<bool, Halt> {
        let mut wait = self.survey.keys.move_frames;
        for attempt in 0..if self.misses_keys { 8 } else { 4 } {
            let (from, columns) = (self.piece, left - self.piece.left());
            let side = if columns < 0 { Side::Left } else { Side::Right };
            if columns == 0 || !from.moved(0, side.step()).fits(&self.pile) {
                break;
            }
            let key = self.survey.keys.towards(side);
            let before = self.picture(format!("Before {}", key_name(key)));
            for _ in 0..columns.abs() {
                self.press(key, wait)?;
            }
            self.follow()?;
            let has_moved = self.piece.left() != from.left();
            if has_moved && attempt == 1 && !self.misses_keys {
                self.survey.keys.move_frames += 1;
            }
            let is_in_open_air = self.piece.bottom() + 2 < top_row(&self.pile);
            if !has_moved
                && attempt >= 2
                && !self.misses_keys
                && is_in_open_air
                && from.has_shape_of(&self.piece)
            {
                let pictures = vec![before, self.picture("After it")];
                if !self.findings.is_broken(MOVES) {
                    self.findings.suspect(Fault::MoveRefused { side }, pictures);
                }
                break;
            }
            if self.misses_keys {
                self.wait_rows(0.3)?;
            } else {
                wait = (2 * wait + 6).min(SLOWEST.max(wait));
            }
        }
        Ok(self.piece.left() == left)
    }

    /// Turns the piece until it has this shape, and says whether it does.
    pub fn turn_to(&mut self, shape: &Piece) -> Result<bool, Halt> {
        let mut refusals = 0;
        for _ in 0..8 {
            let Some(turning) =
                self.turning.filter(|_| !self.piece.has_shape_of(shape) && refusals <= self.chances().len())
            else {
                break;
            };
            self.hover()?;
            let from = self.piece;
            self.press(turning.key, turning.frames)?;
            self.follow()?;
            if self.piece.has_shape_of(&from) {
                // The page may still be busy with the last key.
                refusals += 1;
                self.page.advance(turning.frames + 8)?;
                self.follow()?;
            }
        }
        Ok(self.piece.has_shape_of(shape))
    }

    /// Presses a key that the page should refuse, or obey in a way that keeps the piece whole.
    pub fn probe(&mut self, key: &str, wait: u32) -> Result<Response, Halt> {
        self.press(key, wait + 2)?;
        let mut earlier = None;
        for wait in [0, 5, 12, 24] {
            self.page.advance(wait)?;
            self.look()?;
            if let Some(piece) = self.seen.piece_over(&self.pile) {
                self.piece = piece;
                return Ok(Response::Whole);
            }
            let misplaced = self.seen.misplaced(&self.pile, &self.piece);
            // A piece that is still falling would soon land.
            let is_last = wait == 24 || wait == 12 && !self.is_paused;
            if let Some((piece, _)) = misplaced.zip(earlier).filter(|_| is_last) {
                log::debug!("after {}, the referee saw\n{}", key_name(key), drawn(&self.seen.blocks));
                return Ok(Response::Misplaced(piece));
            }
            earlier = misplaced;
        }
        Err(Halt::Lost("it lost sight of the falling piece"))
    }

    /// Where a piece would come to rest on this page.
    pub fn resting_place(&self, piece: &Piece) -> Piece {
        if self.is_solid {
            piece.dropped(&self.pile)
        } else {
            piece.moved(self.pile.height() as i32 - 1 - piece.bottom(), 0)
        }
    }

    /// The orientations that the piece can be given, each with its top where the piece's is.
    pub fn orientations(&self) -> Vec<Piece> {
        let shapes = if self.turning.is_some() { self.piece.orientations() } else { vec![self.piece] };
        shapes.iter().map(|shape| shape.placed(self.piece.top(), self.piece.left())).collect()
    }

    /// Takes the piece to above the place where it does most good.
    pub fn steer(&mut self, aim: Aim) -> Result<(), Halt> {
        self.pause()?;
        let best = |player: &Self, shapes: Vec<Piece>| {
            let places = shapes.into_iter().flat_map(|shape| planner::across(shape, &player.pile));
            let landed =
                places.filter(|place| place.fits(&player.pile)).map(|place| player.resting_place(&place));
            planner::best(landed, &player.pile, aim).unwrap_or(player.piece)
        };
        let mut goal = best(self, self.orientations());
        if !self.turn_to(&goal)? {
            goal = best(self, vec![self.piece]);
        }
        self.shift_to(goal.left())?;
        Ok(())
    }
}
