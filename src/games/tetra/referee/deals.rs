//! Getting the pieces that a case needs, from a program that chooses its own.

use std::collections::BTreeSet;

use super::bricks::Bricks;
use super::details::Hindrance;
use super::evidence::untried;
use super::play::{Judged, Landing, Play};

/// The pieces that are looked through for one that suits a case, and for one of each shape.
const MOST_DEALS: usize = 40;
const DEALS_FOR_ALL: usize = 60;

impl Play<'_> {
    /// Starts a game and lands its first piece. True if a second is then in view.
    pub fn second_piece(&mut self) -> Judged<bool> {
        self.start()?;
        self.descend(1);
        let has_come = self.survey.period.is_some() && self.land()? == Landing::NewPiece;
        if has_come {
            self.settle();
        }
        Ok(has_come)
    }

    /// Brings a piece of a new game into view: its first, or a second where all games start alike.
    /// One that can already be seen not to be one that `suits` is left where it is. False if there is nothing more to see.
    pub fn next_deal(&mut self, attempt: usize, suits: &dyn Fn(&Bricks) -> bool) -> Judged<bool> {
        if attempt == 0 || self.survey.is_varied {
            self.start()?;
            if self.piece().letter().is_none() || suits(&self.piece()) {
                self.descend(1);
            }
            return Ok(true);
        }
        // What goes wrong at a landing has its own case.
        if self.second_piece().unwrap_or(false) {
            return Ok(true);
        }
        self.start()?;
        self.descend(1);
        Ok(attempt < 6)
    }

    pub fn has_usable_piece(&self) -> bool {
        let piece = self.piece();
        let is_whole = piece.len() >= 4 || self.board.gap(&piece) > 0;
        !piece.is_empty() && is_whole && !self.board.is_through_a_wall(&piece)
    }

    /// Starts games until a piece is in view between the walls: one that `suits`, if there is one.
    pub fn deal(&mut self, suits: &dyn Fn(&Bricks) -> bool) -> Judged {
        let mut usable = None;
        for attempt in 0..MOST_DEALS {
            let has_more = self.next_deal(attempt, suits)?;
            if self.has_usable_piece() {
                if suits(&self.piece()) {
                    return Ok(());
                }
                usable.get_or_insert_with(|| self.moment());
            }
            if !has_more {
                break;
            }
        }
        self.return_to(&usable.ok_or_else(|| untried(Hindrance::NoPiece))?)?;
        self.descend(1);
        Ok(())
    }

    /// Hands `visit` a game with a piece of each shape that is `wanted` and that the program deals.
    pub fn each_shape(&mut self, wanted: &str, mut visit: impl FnMut(&mut Self) -> Judged) -> Judged {
        let (mut seen, mut missing) = (BTreeSet::new(), String::from(wanted));
        for attempt in 0..DEALS_FOR_ALL {
            let has_more = self.next_deal(attempt, &|piece| piece.is_one_of(&missing))?;
            let piece = self.piece();
            if self.has_usable_piece() && piece.is_one_of(&missing) && seen.insert(piece.kind()) {
                missing.retain(|letter| Some(letter) != piece.letter());
                visit(self)?;
            }
            if missing.is_empty() || !has_more {
                break;
            }
        }
        if seen.is_empty() {
            self.deal(&|piece| piece.width() != piece.height())?;
            visit(self)?;
        }
        Ok(())
    }
}
