//! Winning, losing, and ending too soon. The state and the exit decide, and words only loosely.

use super::behaviours::*;
use super::board::NOWHERE;
use super::fault::Fault;
use super::game::Game;
use super::goals::{Blocker, Goal};
use super::rule::Rule;
use super::screen::{CLOSING_WORDS, LOSING_WORDS, WINNING_WORDS, ending_words};
use super::turn::Turn;
use crate::engine::referee::terminal::{Activity, TerminalFault};
use crate::engine::referee::{Charge, FaultKind, Violation};
use crate::games::treasure::rules::{Command, GameResult};

impl Game<'_> {
    /// Whether this key made the program say any of these for the first time. Its help text may hold them all.
    fn says(&self, words: &[&str]) -> bool {
        ending_words(&self.terminal.seen().printed)
            .iter()
            .any(|found| words.contains(found) && !self.said.contains(found))
    }

    pub fn has_stopped(&self) -> bool {
        matches!(self.terminal.seen().activity, Activity::Exited | Activity::Died)
    }

    /// Whether the program takes the game to be over.
    pub fn shows_an_end(&self) -> bool {
        self.has_stopped()
            || !self.is_player_drawn
            || self.says(&[WINNING_WORDS, LOSING_WORDS, CLOSING_WORDS].concat())
    }

    pub fn judge_ending(&mut self, turn: &Turn) {
        let (player, snake) = (self.pieces.player, turn.pieces.snake);
        let moved = player != turn.pieces.player && turn.command != Some(Command::Undo);
        if moved && player == self.map.treasure {
            // A snake close to the treasure may get there first.
            let is_contested = player.grids_away(snake) <= 2 && !self.says(WINNING_WORDS);
            return self.finish(turn, (!is_contested).then_some(GameResult::Won));
        }
        if moved && player.grids_away(snake) <= 1 {
            return self.judge_meeting(turn);
        }
        if self.has_stopped() || !self.is_player_drawn {
            return self.judge_early_end(turn);
        }
        if moved {
            self.note_escape(turn);
            if player.manhattan_distance(self.map.treasure) == 1 {
                self.reached.insert(Goal::BesideTreasure);
                self.findings.hold(&[PLAYS_ON]);
            }
        }
    }

    /// The program has stopped, or no longer draws the player, though nothing has ended the game.
    fn judge_early_end(&mut self, turn: &Turn) {
        let (player, activity) = (self.pieces.player, self.terminal.seen().activity);
        let is_drawn_eaten =
            !self.is_player_drawn && [player, turn.pieces.player].contains(&self.pieces.snake);
        let is_close = player.grids_away(turn.pieces.snake) <= 2;
        if is_drawn_eaten || (is_close && (activity == Activity::Exited || self.says(LOSING_WORDS))) {
            return self.judge_early_bite(turn);
        }
        // The lantern may be drawn over the player.
        if !self.has_stopped() && self.board.at(player) == '@' {
            return;
        }
        self.over = true;
        match (activity, self.blocker_of(turn)) {
            // Moving a snake that was lost with the map may well crash, and the map rule pays for that.
            (Activity::Died, _) if self.map.start.snake == NOWHERE && self.map.walls != self.file.walls => {}
            (Activity::Died, _) => self.report_at_key(turn, TerminalFault::Died),
            (Activity::Exited, _) if turn.due.is_some() && player.grids_away(self.map.treasure) <= 1 => {
                self.report(Some(turn), Fault::EndedBesideTreasure);
                self.reached.insert(Goal::End);
            }
            (Activity::Exited, _) => self.report_at_key(turn, Fault::EndedEarly),
            (_, Some(Blocker::Wall)) => self.report(Some(turn), Fault::ThroughWall),
            (_, Some(Blocker::Border)) => self.report(Some(turn), Fault::ThroughBorder),
            (_, None) => self.report_at_key(turn, Fault::PlayerVanished),
        }
    }

    fn blocker_of(&self, turn: &Turn) -> Option<Blocker> {
        Blocker::at(&self.map, turn.pieces.player, self.control(turn.key)?)
    }

    /// Reports a fault that could come at any key. It counts against what this key was to do.
    fn report_at_key(&mut self, turn: &Turn, fault: impl FaultKind) {
        let charge = match (turn.command, self.blocker_of(turn)) {
            (None, _) => Charge::to(&[OTHER_KEYS]),
            (Some(Command::Undo), _) => Charge::to(self.undos.at_stake(turn)),
            (_, Some(Blocker::Wall)) => Charge::to(&[STOPS_AT_WALLS]),
            (_, Some(Blocker::Border)) => Charge::to(&[STOPS_AT_BORDER]),
            (_, None) => Charge::Case,
        };
        let mut violation = Violation { charge, ..self.violation(Some(turn), fault) };
        if self.judges(Rule::Snake) {
            violation.remarks.extend(self.remark_on_cornered_snake(turn));
        }
        if turn.command == Some(Command::Undo) && self.undos.moves() == 0 {
            violation.remarks.push("At this step there was no move to undo.".into());
        }
        self.findings.report(violation);
    }

    /// The game is over, with this result if only one is right.
    pub fn finish(&mut self, turn: &Turn, result: Option<GameResult>) {
        let is_lost = result == Some(GameResult::Lost);
        self.reached.extend([Goal::Move, if is_lost { Goal::Lose } else { Goal::Win }]);
        let (says_won, says_lost) = (self.says(WINNING_WORDS), self.says(LOSING_WORDS));
        // It may want a last key before it goes.
        for _ in 0..2 {
            if !self.has_stopped() {
                self.terminal.press('\n');
            }
        }
        // A leak case goes on to try the other way of ending.
        self.over = self.has_stopped() || self.rule != Rule::Leaks;
        if !self.has_stopped() {
            return self
                .report(Some(turn), if is_lost { Fault::LossDoesNotEnd } else { Fault::WinDoesNotEnd });
        }
        self.reached.insert(Goal::End);
        self.findings.hold(&[FIRST_KEY, RIGHT_MESSAGE, if is_lost { LOSS } else { WIN }]);
        match result {
            Some(GameResult::Won) if says_lost && !says_won => self.report(Some(turn), Fault::WinCalledLoss),
            Some(GameResult::Lost) if says_won && !says_lost => self.report(Some(turn), Fault::LossCalledWin),
            _ => {}
        }
    }
}
