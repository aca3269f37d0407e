//! Landing the piece, waiting for any animation to end, and judging the board that is left.

use super::state::{Player, drawn};
use crate::engine::referee::page::{FRAMES_PER_SECOND, Moment, Picture};
use crate::games::bricks::Grid;
use crate::games::tetris_web::behaviours::*;
use crate::games::tetris_web::fault::Fault;
use crate::games::tetris_web::findings::{Halt, picture};
use crate::games::tetris_web::landing::{Outcome, judge};
use crate::games::tetris_web::piece::{Piece, difference, top_row};
use crate::games::tetris_web::vision::Reading;

/// For how many frames a board must stay the same to be believed, if it is right and if it is not.
const STEADY_IF_RIGHT: u32 = 18;
const STEADY_IF_WRONG: u32 = 3 * FRAMES_PER_SECOND;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Descent {
    Dropped,
    /// Dropped, with a look every few frames.
    Filmed,
    ByGravity,
}

pub struct Landing {
    /// Where the piece should have come to rest.
    pub landed: Piece,
    /// The stored blocks with the piece, before any row is cleared.
    pub stacked: Grid,
    pub outcome: Outcome,
    /// Every look, from before the drop until the next piece was there.
    pub film: Vec<Reading>,
}

impl Player<'_> {
    /// Lands the piece straight under where it is, and takes up the next.
    pub fn land(&mut self, descent: Descent) -> Result<Landing, Halt> {
        let (before, landed) = (self.pile.clone(), self.resting_place(&self.piece));
        let start = self.picture("Before the piece landed");
        let mut film = vec![self.seen.clone()];
        self.resume()?;
        // A piece that is about to land could do so first, and the key would then drop the next one.
        let rows = (landed.top() - self.piece.top() - 1).max(0);
        let falls =
            descent == Descent::ByGravity || self.frames_for(rows as f32) <= 2 * self.survey.keys.move_frames;
        let drop_key = self.drop_key.filter(|_| !falls || self.survey.frames_per_row.is_none());
        if let Some(key) = drop_key {
            self.press(key, 0)?;
        }
        let next = self.await_next(&landed, drop_key.is_some(), descent == Descent::Filmed, &mut film)?;
        let Some((piece, pile)) = next else {
            log::debug!("the referee waited for a new piece, and saw\n{}", drawn(&self.seen.blocks));
            if self.seen.piece_over(&before) == Some(landed) && !self.findings.is_decided(LANDS) {
                let after =
                    picture("Several seconds after it landed", self.seen.moment, self.rings(landed.cells));
                self.findings.report(Fault::NoNewPiece, vec![start, after]);
            }
            return Err(Halt::Lost("it saw no new piece after one had landed"));
        };
        let landing = Landing {
            landed,
            stacked: landed.stored_in(&before),
            outcome: judge(&before, &landed, &pile),
            film,
        };
        if landing.outcome == Outcome::Wrong(Fault::Vanished)
            && self.survey.reader.notice_faint_blocks(&self.seen, &landed.cells)
        {
            return Err(Halt::Lost("the stored blocks are too faint for it to read"));
        }
        self.take_new_piece(piece, pile);
        self.record(&landing, start, drop_key.is_some());
        Ok(landing)
    }

    /// Returns the next piece and the stored blocks, once they can be believed.
    fn await_next(
        &mut self,
        landed: &Piece,
        is_dropped: bool,
        is_filmed: bool,
        film: &mut Vec<Reading>,
    ) -> Result<Option<(Piece, Grid)>, Halt> {
        let stacked = landed.stored_in(&self.pile);
        let fills_a_row = stacked.full_rows() != self.pile.full_rows();
        let patience = self.frames_for(10.0) + 2 * STEADY_IF_WRONG;
        let (mut old, mut frame, mut last_progress) = (Some(self.piece), 0, 0);
        let mut candidate: Option<(u32, Grid)> = None;
        while frame - last_progress < patience {
            let gap = match old.map(|old| landed.top() - old.top()) {
                Some(rows @ 2..) if !is_dropped => self.frames_for(rows as f32 * 0.6),
                _ if is_filmed && frame - last_progress < 90 => 3,
                _ => (6 + (frame - last_progress) / 2).min(self.frames_for(1.0).clamp(6, 30)),
            };
            self.page.advance(gap)?;
            frame += gap;
            film.push(self.look()?.clone());

            let is_further_on = |now: &Piece, old: &Piece| {
                now.top() >= old.top() && now.placed(landed.top(), now.left()) == *landed
            };
            if let Some((now, was)) = self.seen.piece_over(&self.pile).zip(old) {
                old = is_further_on(&now, &was).then_some(now);
                if old.is_some() {
                    last_progress = if now == was { last_progress } else { frame };
                    continue;
                }
            }
            // The ghost of a piece that is still above the board is no new piece.
            if let Some(piece) =
                self.seen.piece_over(&stacked).filter(|piece| !fills_a_row && piece.room(&stacked) > 0)
            {
                return Ok(Some((piece, stacked)));
            }
            // Until the new piece comes, blocks that hang over a cleared row may look like one.
            let Some((piece, pile)) = self.seen.split().filter(|(piece, _)| piece.top() < top_row(&stacked))
            else {
                continue;
            };
            old = None;
            let since =
                candidate.take().filter(|(_, earlier)| *earlier == pile).map_or(frame, |(since, _)| since);
            let is_right = matches!(judge(&self.pile, landed, &pile), Outcome::Cleared(_));
            let is_urgent = frame > since && piece.room(&pile) <= 4 + (gap / self.frames_for(1.0)) as i32;
            if is_urgent || frame - since >= if is_right { STEADY_IF_RIGHT } else { STEADY_IF_WRONG } {
                return Ok(Some((piece, pile)));
            }
            candidate = Some((since, pile));
        }
        Ok(None)
    }

    fn record(&mut self, landing: &Landing, before: Picture, was_dropped: bool) {
        let Landing { landed, stacked, outcome, .. } = landing;
        self.findings.hold(&[LANDS]);
        let full = stacked.full_rows();
        let pictures = |player: &Self, moment: Moment| {
            let lattice = &player.survey.reader.lattice;
            let row_ring = |&row: &usize| player.rings(lattice.row(row as i32)).into_iter();
            let rings = if full.is_empty() {
                player.rings(landed.cells)
            } else {
                full.iter().flat_map(row_ring).collect()
            };
            let what = if full.is_empty() { "where the piece should be" } else { "the cells that were full" };
            vec![before.clone(), picture(format!("Afterwards, with rings on {what}"), moment, rings)]
        };
        let pictures = pictures(self, self.seen.moment);
        match outcome {
            Outcome::Stored => {
                self.findings.hold(&[STORES]);
                if landed.bottom() + 1 < stacked.height() as i32 {
                    self.findings.hold(&[RESTS_ON_BLOCKS]);
                }
            }
            Outcome::Cleared(_) => {
                self.findings.hold(if full.len() > 1 { &[CLEARS, MANY_ROWS] } else { &[CLEARS] });
                let first_kept =
                    stacked.bricks().map(|(cell, _)| cell.row as usize).find(|row| !full.contains(row));
                if first_kept.is_some_and(|row| Some(&row) < full.last()) {
                    self.findings.hold(&[SETTLES]);
                }
            }
            Outcome::Wrong(fault @ (Fault::NotCleared | Fault::ClearedTooSoon))
                if self.survey.is_width_in_doubt =>
            {
                let reason = "the pieces do not stop where the board seems to end, so it is not clear when a row is full";
                self.findings.obstruct(&fault.behaviours(), reason, pictures);
            }
            Outcome::Wrong(fault) => {
                if matches!(fault, Fault::NotSettled | Fault::SomeRowsStay { .. }) {
                    self.findings.hold(&[CLEARS]);
                }
                // Other rules can still be tried by a way of landing that works.
                if *fault == Fault::FellThrough && self.findings.is_broken(RESTS_ON_BLOCKS) {
                    self.is_solid = was_dropped && self.survey.frames_per_row.is_some();
                    self.drop_key = self.drop_key.filter(|_| !self.is_solid);
                }
                self.findings.suspect(fault.clone(), pictures);
            }
            Outcome::Unexplained => {
                log::debug!(
                    "the referee cannot explain how\n{}became\n{}",
                    drawn(stacked),
                    drawn(&self.pile)
                );
                self.surprises += 1;
                let changed = [difference(stacked, &self.pile), difference(&self.pile, stacked)].concat();
                let after =
                    picture("Afterwards, with rings on what changed", self.seen.moment, self.rings(changed));
                let behaviours: &[&str] = if full.is_empty() { &[STORES, RESTS_ON_BLOCKS] } else { SCORE };
                let reason = "it could not make sense of the board after a piece had landed";
                self.findings.obstruct(behaviours, reason, vec![before, after]);
            }
        }
    }
}
