//! 3.8: an undo puts the player, the snake and the lantern back.

use super::behaviours::*;
use super::board::{Board, NOWHERE};
use super::fault::{Fault, Thing};
use super::game::Game;
use super::goals::Goal;
use super::memory::Earlier;
use super::rule::Rule;
use super::turn::Turn;
use super::unseen::Unseen;
use crate::engine::referee::{Charge, Violation};
use crate::games::treasure::rules::Key;

pub const UNDO_KEY: Key = Key('u');
/// How many moves are made, and then undone, to find out why an undo did nothing.
const TRIAL_MOVES: usize = 3;

impl Game<'_> {
    pub fn remember(&mut self, turn: &Turn, moved: bool) {
        let (board, unseen) = (turn.board.clone(), self.unseen.clone());
        let undos = &mut self.undos;
        undos.history.push(Earlier { board, pieces: turn.pieces, unseen, is_optional: !moved });
        if moved {
            (undos.in_a_row, undos.stalls, undos.has_moved_again) = (0, 0, undos.total > 0);
        }
    }

    pub fn judge_undo(&mut self, turn: &Turn) {
        self.was_idle = false;
        let (now, history) = (self.pieces, &self.undos.history);
        let last_move = history.iter().rposition(|earlier| !earlier.is_optional);
        let has_player = |&depth: &usize| history[depth].pieces.player == now.player;
        let has_both = |depth: &usize| has_player(depth) && history[*depth].pieces.snake == now.snake;
        let allowed = (last_move.unwrap_or(0)..history.len()).rev();
        if let Some(depth) = allowed.clone().find(has_both).or_else(|| allowed.clone().find(has_player)) {
            return self.judge_return(turn, depth);
        }
        let Some(last_move) = last_move else {
            self.reached.insert(Goal::UndoNothing);
            self.findings.hold(&[NOTHING_TO_UNDO]);
            if self.board != turn.board && !self.undos.is_out_of_step {
                self.report_against(Some(turn), Fault::UndoPastTheStart, &turn.board);
            }
            return;
        };

        let is_stall = now.player == turn.pieces.player;
        let further_back = (0..last_move).rev().find(has_both);
        let fault = if further_back.is_some() { Fault::UndoGoesTooFar } else { Fault::UndoMisplacesPlayer };
        let allowed = Some(history[last_move].board.frame());
        let mut violation = Violation { allowed, ..self.violation(Some(turn), fault) };
        self.has_strayed = true;
        if is_stall {
            (self.undos.stall, self.undos.stalls) = (Some(violation), self.undos.stalls + 1);
            return;
        }
        if self.undos.has_moved_again {
            violation.charge = Charge::to(&[AFTER_NEW_MOVES]);
        }
        if !std::mem::replace(&mut self.undos.is_out_of_step, true) {
            self.findings.report(violation);
        }
        if let Some(depth) = further_back {
            return self.judge_return(turn, depth);
        }
        self.undos.history.truncate(last_move);
        self.pieces.lantern = self.board.places_of('@').next().or(self.pieces.lantern);
        (self.unseen, self.darkness.is_range_unclear) = (Unseen::lost(), true);
    }

    /// The player is back where it was at this depth of the history. All else must be too.
    fn judge_return(&mut self, turn: &Turn, depth: usize) {
        let Some(earlier) = self.undos.history.drain(depth..).next() else { return };
        if !earlier.is_optional {
            self.note_undone_move();
        }
        // Among copies, the snake may have gone back onto one.
        if self.board.at(earlier.pieces.snake) == '~' {
            self.pieces.snake = earlier.pieces.snake;
        }
        let (then, now) = (earlier.pieces.snake, self.pieces.snake);
        // A list that is out of step may bring back another visit to the player's cell.
        let may_be_another_visit = self.undos.is_out_of_step && self.undos.has_moved_again;
        let is_comparable = then != NOWHERE && (now != NOWHERE || !self.is_dark()) && !may_be_another_visit;
        if is_comparable && now != then && !self.is_lost_among_copies(Thing::Snake, turn) {
            self.report_against(
                Some(turn),
                Fault::SnakeNotBack { stayed: now == turn.pieces.snake },
                &earlier.board,
            );
        } else if then != turn.pieces.snake && !may_be_another_visit {
            self.findings.hold(&[SNAKE_RETURNS]);
        }
        for thing in [Thing::Player, Thing::Snake] {
            let [before, then, now] =
                [&turn.board, &earlier.board, &self.board].map(|board| board.count(thing.glyph()));
            if now > before.max(then).max(1) && !self.is_dark() {
                self.report_against(Some(turn), Fault::UndoLeavesCopy { thing }, &earlier.board);
            }
        }
        self.judge_lantern_return(turn, &earlier);
        self.unseen = if self.is_as_scripted() {
            earlier.unseen.narrowed(&self.unseen, &self.map, turn.pieces, !earlier.is_optional)
        } else {
            Unseen::at(self.pieces.snake)
        };
    }

    fn note_undone_move(&mut self) {
        let undos = &mut self.undos;
        let tried = [
            (true, Goal::Undo, NO_COPIES),
            (undos.in_a_row == 0, Goal::Undo, ONE_MOVE),
            (undos.in_a_row > 0, Goal::UndoMany, MANY_MOVES),
            (undos.moves() == 0, Goal::UndoToStart, BACK_TO_START),
            (undos.has_moved_again, Goal::UndoAfterNewMove, AFTER_NEW_MOVES),
        ];
        for (_, goal, behaviour) in tried.into_iter().filter(|&(applies, ..)| applies) {
            self.reached.insert(goal);
            self.findings.hold(&[behaviour]);
        }
        (undos.total, undos.in_a_row, undos.stalls) = (undos.total + 1, undos.in_a_row + 1, 0);
    }

    fn judge_lantern_return(&mut self, turn: &Turn, earlier: &Earlier) {
        let is_drawn = |board: &Board| self.map.start.lantern.is_some_and(|cell| board.at(cell) == '@');
        let [before, then, now] = [&turn.board, &earlier.board, &self.board].map(is_drawn);
        let fault = match (turn.pieces.lantern, earlier.pieces.lantern) {
            (None, Some(_)) if then && !now => Fault::LanternNotBack,
            (None, None) if now && !then && !before && !self.darkness.lantern_stays => {
                Fault::LanternBackTooSoon
            }
            (taken, lantern) => {
                if taken.is_none() && lantern.is_some() && now {
                    self.reached.insert(Goal::UndoLantern);
                    self.findings.hold(&[LANTERN_RETURNS]);
                }
                self.pieces.lantern = lantern;
                return;
            }
        };
        self.report_against(Some(turn), fault, &earlier.board);
        self.pieces.lantern = self.map.start.lantern.filter(|_| now);
        self.darkness.is_range_unclear = true;
    }

    /// One undo that does nothing may be any of several faults. More keys tell which.
    pub fn examine_stall(&mut self) {
        let Some(mut stall) = self.undos.stall.take() else { return };
        if !self.judges(Rule::Undo) {
            return self.findings.report_as(Fault::NoUndo, stall);
        }
        // Once one undo has gone wrong, the program's list may lack what a later one needs.
        if self.undos.is_out_of_step {
            return;
        }
        let (after, moves, total) = (self.undos.in_a_row, self.undos.moves(), self.undos.total);
        self.undos.is_out_of_step = true;
        self.add(UNDO_KEY);
        if !self.over && self.undos.stall.take().is_none() {
            let fault = if after == 0 { Fault::FirstUndoDoesNothing } else { Fault::UndoSkipsAKey };
            return self.findings.report_as(fault, stall);
        }

        self.undos.has_given_up = true;
        if self.finds_unshown_undo() {
            return self.report_unshown_undo(stall);
        }
        let has_room =
            (1..TRIAL_MOVES).all(|_| self.step_aside()) && self.undos.moves() >= moves + TRIAL_MOVES;
        for _ in 0..=TRIAL_MOVES {
            if self.undos.total < total + TRIAL_MOVES {
                self.add(UNDO_KEY);
            }
        }
        self.undos.stall = None;
        let undone = self.undos.total - total;
        if undone == 0 && self.finds_unshown_undo() {
            return self.report_unshown_undo(stall);
        }
        let fault = match undone {
            _ if self.over || !has_room => Fault::Untried { aim: "find out why this `u` did nothing" },
            0 if total == 0 => Fault::NoUndo,
            2.. if moves == 1 => Fault::FirstMoveStays,
            _ => Fault::UndoStopsEarly { after: if undone < 2 { undone } else { after } },
        };
        if !self.over && has_room {
            stall.remarks.push(format!(
                "Another `u` did not help. playmark then made {TRIAL_MOVES} new moves, and `u` took back {undone} of them."
            ));
        }
        self.findings.report_as(fault, stall);
    }

    /// Adds a move, and returns whether it started from a cell of the history instead of the one on the board.
    fn finds_unshown_undo(&mut self) -> bool {
        let shown = self.pieces.player;
        if !self.step_aside() {
            return false;
        }
        let key = self.inputs.last().and_then(|input| input.word.chars().next());
        let Some(step) = key.and_then(|key| self.control(Key(key))) else { return false };
        let leads_here = |cell| self.map.open_neighbour(cell, step) == Some(self.pieces.player);
        let origin = self.undos.history.iter().find(|earlier| leads_here(earlier.pieces.player));
        let Some(origin) = origin.filter(|_| !leads_here(shown)) else { return false };
        if origin.pieces.snake.grids_away(self.pieces.snake) <= 1 {
            self.findings.hold(&[SNAKE_RETURNS]);
        }
        true
    }

    fn report_unshown_undo(&mut self, mut stall: Violation) {
        self.over = true;
        stall.remarks.push("When playmark then made a move, the player set off from an earlier cell.".into());
        self.findings.report_as(Fault::UndoNotShown, stall);
    }
}
