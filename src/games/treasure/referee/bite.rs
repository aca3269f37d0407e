//! 3.6.3: the snake eats a player who steps next to it, and no other.

use super::behaviours::{ATTACKS, DIAGONAL_BITE, NO_EARLY_BITE, STRAIGHT_BITE};
use super::board::NOWHERE;
use super::charges;
use super::fault::Fault;
use super::game::Game;
use super::goals::Goal;
use super::rule::Rule;
use super::turn::Turn;
use super::unseen::squeezes;
use crate::engine::referee::{Charge, Violation};
use crate::games::treasure::map::Pieces;
use crate::games::treasure::rules::{self, GameResult};

/// The most keys spent on seeing whether a snake that missed its bite attacks at some other time.
const PROBES: usize = 60;

impl Game<'_> {
    /// The player has stepped next to the snake, or onto it.
    pub fn judge_meeting(&mut self, turn: &Turn) {
        let (player, snake) = (self.pieces.player, turn.pieces.snake);
        let is_diagonal = player.manhattan_distance(snake) == 2;
        let goal = if is_diagonal { Goal::DiagonalBite } else { Goal::StraightBite };
        // The player may be drawn over the snake.
        if self.shows_an_end() || self.pieces.snake == NOWHERE {
            // It struck at the cell that the player was leaving.
            self.bites.has_eaten_out_of_turn |=
                !self.is_player_drawn && self.pieces.snake == turn.pieces.player;
            if player != snake {
                self.reached.extend([goal, Goal::AnyBite]);
                self.findings.hold(&[ATTACKS, if is_diagonal { DIAGONAL_BITE } else { STRAIGHT_BITE }]);
            }
            return self.finish(turn, Some(GameResult::Lost));
        }
        self.bites.meetings += 1;
        self.note_chase(turn);
        // † Between two walls, or on the cell that the lantern has just left, it need not bite.
        let may_spare = squeezes(&self.map, snake, player) || Some(player) == turn.pieces.lantern;
        if player == snake || may_spare || self.doubtful.contains(&snake) {
            return;
        }
        self.has_strayed = true;
        if self.reached.insert(goal) {
            let fault = if is_diagonal { Fault::NoDiagonalBite } else { Fault::NoStraightBite };
            let eaten = self.board_with(Pieces { snake: player, ..self.pieces });
            self.bites
                .missed
                .push(Violation { allowed: Some(eaten.frame()), ..self.violation(Some(turn), fault) });
        }
    }

    /// The player has moved to a cell that is not next to the snake, and the game goes on.
    pub fn note_escape(&mut self, turn: &Turn) {
        if self.pieces.player.grids_away(turn.pieces.snake) == 2 {
            self.reached.insert(Goal::NearMiss);
            self.findings.hold(&[NO_EARLY_BITE]);
        }
        self.note_chase(turn);
    }

    fn note_chase(&mut self, turn: &Turn) {
        if rules::bites(turn.pieces.snake, turn.pieces.player) {
            self.bites.escapes += 1;
            self.bites.chases += usize::from(self.pieces.snake == turn.pieces.player);
        }
    }

    /// The player is eaten, but had not just stepped next to the snake.
    pub fn judge_early_bite(&mut self, turn: &Turn) {
        let (player, snake) = (self.pieces.player, turn.pieces.snake);
        self.findings.hold(&[ATTACKS]);
        if self.bites.has_missed() {
            self.bites.has_eaten_out_of_turn = true;
        } else if rules::bites(snake, turn.pieces.player) && self.pieces.snake != player {
            self.report(Some(turn), Fault::BiteOutOfTurn);
        } else if snake != NOWHERE {
            let (rows_apart, columns_apart) =
                (player.row.abs_diff(snake.row), player.column.abs_diff(snake.column));
            self.report(Some(turn), Fault::EarlyBite { rows_apart, columns_apart });
        }
        self.has_strayed = true;
        self.finish(turn, Some(GameResult::Lost));
    }

    /// After a missed bite the player stays two cells from the snake, where only a snake that takes
    /// its turn in the wrong order can attack. That tells such a snake from one that never bites.
    pub fn conclude_bites(&mut self) {
        let limit = self.inputs.len() + PROBES;
        let wants_more = |game: &Self| !game.over && game.bites.has_missed() && !game.bites.is_out_of_turn();
        while self.judges(Rule::Bite) && wants_more(self) && self.inputs.len() < limit {
            // A player who is chased into a corner has only cells next to the snake left.
            let goals = [Goal::NearMiss, Goal::DiagonalBite, Goal::StraightBite];
            let Some(key) = goals.into_iter().find_map(|goal| self.key_towards(goal)) else { break };
            self.add(key);
        }
        // A snake that misses one kind of bite may have the other.
        for goal in [Goal::StraightBite, Goal::DiagonalBite] {
            if self.judges(Rule::Bite) && wants_more(self) {
                self.pursue(goal);
            }
        }
        let is_out_of_turn = self.bites.is_out_of_turn();
        let never_bites = self.bites.missed.len() > 1 && !self.over;
        for mut missed in std::mem::take(&mut self.bites.missed) {
            if is_out_of_turn {
                self.findings.hold(&[ATTACKS]);
                missed.remarks.push(
                    "It did not eat the player here. When playmark played on, it attacked at a later step."
                        .into(),
                );
                self.findings.report_as(Fault::BiteOutOfTurn, missed);
            } else if never_bites {
                let own = missed.fault.kind().map_or(&[][..], charges::behaviours);
                let charge = Charge::to(&[own, &[ATTACKS, NO_EARLY_BITE]].concat());
                self.findings.report(Violation { charge, ..missed });
            } else {
                self.findings.report(missed);
            }
        }
    }
}
