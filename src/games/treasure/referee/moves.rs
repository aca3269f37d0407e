//! A key that neither ends the game nor undoes: redrawing, and the player's move.

use super::behaviours::*;
use super::board::NOWHERE;
use super::fault::{Fault, Thing};
use super::game::Game;
use super::goals::{Blocker, Goal};
use super::turn::Turn;
use crate::engine::referee::Violation;
use crate::games::treasure::map::{Cell, Pieces, Step, direction_name};
use crate::games::treasure::rules::{Command, Key};

pub fn step_between(from: Cell, to: Cell) -> Step {
    Step(to.row as isize - from.row as isize, to.column as isize - from.column as isize)
}

impl Game<'_> {
    /// 3.3: each action clears the screen and prints the map again.
    pub fn judge_redraw(&mut self, turn: &Turn) {
        if turn.boards == 0 {
            // No other rule can be judged without a board.
            if turn.due.is_some() {
                self.report(Some(turn), Fault::NotReprinted);
                self.over = true;
            }
            return;
        }
        if turn.boards > 1 {
            self.findings.report(Violation {
                before: None,
                drawn: None,
                ..self.violation(Some(turn), Fault::NotCleared)
            });
        }
        if turn.due.is_none() || self.pieces.player == turn.pieces.player {
            return;
        }
        self.findings.hold(&[REPRINTS, CLEARS, NO_TRAIL]);
        let pieces = [
            (Thing::Player, turn.pieces.player, self.pieces.player),
            (Thing::Snake, turn.pieces.snake, self.pieces.snake),
        ];
        for (thing, from, to) in pieces {
            if from != to && self.board.at(from) == thing.glyph() && !self.doubtful.contains(&from) {
                self.report(Some(turn), Fault::Trail { thing });
            }
        }
    }

    pub fn judge_move(&mut self, turn: &Turn) {
        let (from, to) = (turn.pieces.player, self.pieces.player);
        let moved = from != to;
        self.judge_player(turn);
        self.remember(turn, moved);
        let refusals = self.refusals.entry((from, turn.key.0)).or_default();
        *refusals = if moved || turn.due.is_none() { 0 } else { *refusals + 1 };
        if moved {
            self.reached.insert(Goal::Move);
            if turn.pieces.lantern.is_none() {
                self.reached.insert(Goal::CarryLantern);
            } else if self.pieces.lantern.is_none() {
                self.reached.insert(Goal::TakeLantern);
            }
            // After an undo that went wrong, the player may not have been where it was drawn.
            if !self.undos.is_out_of_step {
                self.learn_control(turn.key, step_between(from, to));
            }
        }
        if turn.command.is_some() && turn.pieces.snake != NOWHERE {
            self.judge_snake(turn, moved);
        }
        self.track_snake(turn, moved);
    }

    /// 3.6.1: one cell the key's way, unless a wall or the border is there. Other keys change nothing.
    fn judge_player(&mut self, turn: &Turn) {
        let (from, to) = (turn.pieces.player, self.pieces.player);
        let was_idle = std::mem::replace(&mut self.was_idle, turn.due.is_none() && from == to);
        let Some(Command::Move(step)) = turn.command else {
            self.findings.hold(&[OTHER_KEYS]);
            if self.board != turn.board {
                self.report_against(
                    Some(turn),
                    Fault::OtherKeyActs { only_the_snake: from == to },
                    &turn.board,
                );
            }
            return;
        };
        let own_step = self.control(turn.key).unwrap_or(step);
        let blocker = Blocker::at(&self.map, from, own_step);
        self.reached
            .insert(blocker.map_or(Goal::Walk(turn.key.0), |blocker| Goal::Bump(blocker, turn.key.0)));
        self.reached.extend((was_idle && turn.due.is_some()).then_some(Goal::MoveAfterIdleKey));

        let by_the_handout = self.map.open_neighbour(from, step);
        if to == turn.due.unwrap_or(from) || to == by_the_handout.unwrap_or(from) {
            return self.findings.hold(match blocker {
                _ if from != to => &[FOUR_KEYS],
                Some(Blocker::Wall) => &[STOPS_AT_WALLS],
                Some(Blocker::Border) => &[STOPS_AT_BORDER],
                None => &[],
            });
        }
        let is_doubtful = [from, to].iter().chain(&turn.due).any(|cell| self.doubtful.contains(cell));
        // A cell that shows the snake, or a copy of a piece, may fairly be closed.
        let looks_taken = turn.due.is_some_and(|due| "P~".contains(turn.board.at(due)));
        if is_doubtful || (looks_taken && from == to) || self.is_lost_among_copies(Thing::Player, turn) {
            self.has_strayed = true;
            return;
        }
        let went = step_between(from, to);
        let fault = match blocker {
            _ if from == to && turn.due == turn.pieces.lantern => Fault::LanternBlocks,
            _ if from == to && turn.due == Some(self.map.treasure) => Fault::TreasureBlocks,
            _ if from == to => Fault::MoveRefused,
            Some(Blocker::Wall) if direction_name(went) == direction_name(own_step) => Fault::ThroughWall,
            Some(Blocker::Border) if from.grids_away(to) > 1 => Fault::ThroughBorder,
            None if was_idle && self.reached.contains(&Goal::Move) && from.manhattan_distance(to) > 1 => {
                Fault::MovedUnseen
            }
            _ if from.grids_away(to) > 1 => Fault::MovedTooFar,
            _ => Fault::WrongWay { key: turn.key.0, went: direction_name(went) },
        };
        let allowed = self.board_with(Pieces { player: by_the_handout.unwrap_or(from), ..self.pieces });
        self.report_against(Some(turn), fault, &allowed);
    }

    /// So that a program with its keys mixed up can still be steered.
    fn learn_control(&mut self, key: Key, step: Step) {
        let [Some(pressed), Some(owner)] = [
            self.controls.iter().position(|control| control.0 == key),
            self.controls.iter().position(|control| control.1 == step),
        ] else {
            return;
        };
        (self.controls[owner].1, self.controls[pressed].1) = (self.controls[pressed].1, step);
    }
}
