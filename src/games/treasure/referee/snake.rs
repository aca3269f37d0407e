//! 3.6.3: each time that the player moves, the snake takes one step to any of its free neighbours.

use std::collections::BTreeSet;

use super::behaviours::{AVOIDS_ITEMS, AVOIDS_WALLS, EIGHT_DIRECTIONS, ONE_STEP, WAITS};
use super::board::NOWHERE;
use super::fault::{Fault, Thing};
use super::game::Game;
use super::goals::{Goal, around_the_snake};
use super::memory::{Direction, OFFERS, STUCK};
use super::moves::step_between;
use super::rule::Rule;
use super::turn::Turn;
use super::unseen::{must_step, squeezes};
use crate::engine::referee::Violation;
use crate::games::treasure::map::{Cell, Pieces, Step, direction_name};
use crate::games::treasure::rules::{self, Key};

pub const MOST_MOVES: usize = 5 * OFFERS;

fn direction(from: Cell, to: Cell) -> Direction {
    let Step(down, right) = step_between(from, to);
    (down, right)
}

fn shunning(directions: &BTreeSet<Direction>) -> Fault {
    Fault::SnakeShunsDirections {
        directions: directions.iter().map(|&(down, right)| direction_name(Step(down, right))).collect(),
        all_diagonal: directions.iter().all(|&(down, right)| down != 0 && right != 0),
    }
}

impl Game<'_> {
    /// † A snake with nowhere to go may make a correct program search for ever.
    pub fn would_strand_the_snake(&self, key: Key) -> bool {
        let Some(player) = self.destination(key).filter(|_| self.pieces.snake != NOWHERE) else {
            return false;
        };
        player.grids_away(self.pieces.snake) > 1
            && player != self.map.treasure
            && !must_step(&self.map, self.pieces)
    }

    pub fn judge_snake(&mut self, turn: &Turn, moved: bool) {
        let (from, to) = (turn.pieces.snake, self.pieces.snake);
        // Close to the player the bite decides, and in the dark `track_snake` does.
        if [turn.pieces.player, self.pieces.player].iter().any(|player| player.grids_away(from) <= 1)
            || (to == NOWHERE && self.is_dark())
            || [from, to].iter().any(|cell| self.doubtful.contains(cell))
        {
            return;
        }
        let waiting = Pieces { snake: from, ..self.pieces };
        if !moved {
            // A move that was wrongly refused is another rule's.
            if turn.due.is_none() {
                self.reached.insert(Goal::SnakeWaits);
                self.findings.hold(&[WAITS]);
                if to != from {
                    self.report_against(Some(turn), Fault::SnakeDoesNotWait, &turn.board);
                }
            }
            return;
        }

        let steps = rules::snake_steps(&self.map, waiting);
        let is_surely_free = |cell: &&Cell| {
            !squeezes(&self.map, from, **cell)
                && !self.doubtful.contains(cell)
                && !"P~".contains(turn.board.at(**cell))
        };
        let free: Vec<Direction> =
            steps.iter().filter(is_surely_free).map(|&cell| direction(from, cell)).collect();
        let situation = around_the_snake(&self.map, waiting);
        self.reached.extend(&situation);
        if to == from {
            // A step onto its own trail would not show.
            let is_beside_a_copy = turn.board.places_of('~').any(|cell| cell.grids_away(from) == 1);
            if !free.is_empty() && !is_beside_a_copy && !self.is_lost_among_copies(Thing::Snake, turn) {
                self.note_rest(turn, free);
            }
            return;
        }
        self.snake_steps.declined.clear();
        if to.grids_away(from) == 1 {
            self.findings.hold(&[ONE_STEP]);
        }
        if steps.contains(&to) {
            return self.note_step(direction(from, to), &free, &situation);
        }
        let hidden_under = |glyph| {
            rules::EIGHT_DIRECTIONS.iter().any(|&Step(down, right)| {
                let cell = from.row.checked_add_signed(down).zip(from.column.checked_add_signed(right));
                cell.is_some_and(|(row, column)| turn.board.at(Cell { row, column }) == glyph)
            })
        };
        let mut remarks = Vec::new();
        let fault = match to {
            NOWHERE if situation.contains(&Goal::SnakeBesideBorder) => Fault::SnakeLeftTheMap,
            NOWHERE => {
                let cover = "O$@".chars().find(|&glyph| hidden_under(glyph)).map(Thing::drawn_as);
                remarks.extend(
                    cover.map(|thing| format!("It was next to a {thing}, so it may be hidden under that.")),
                );
                Fault::SnakeVanished
            }
            _ if self.is_lost_among_copies(Thing::Snake, turn) => return,
            _ if to.grids_away(from) > 1 => Fault::SnakeJumps,
            _ if Some(to) == waiting.lantern => Fault::SnakeStepsOn { thing: Thing::Lantern },
            _ if to == self.map.treasure => Fault::SnakeStepsOn { thing: Thing::Treasure },
            _ => Fault::SnakeStepsOn { thing: Thing::Wall },
        };
        self.findings.report(Violation { remarks, ..self.violation(Some(turn), fault) });
    }

    fn note_rest(&mut self, turn: &Turn, free: Vec<Direction>) {
        self.has_strayed = true;
        if self.snake_steps.first_rest.is_none() {
            self.snake_steps.first_rest = Some(self.violation(Some(turn), Fault::SnakeNeverMoves));
        }
        self.snake_steps.has_rested_in_the_open |= free.len() == rules::EIGHT_DIRECTIONS.len();
        self.snake_steps.declined.extend(free);
    }

    fn note_step(&mut self, taken: Direction, free: &[Direction], situation: &[Goal]) {
        let record = &mut self.snake_steps;
        record.taken.insert(taken);
        free.iter().for_each(|&direction| *record.passed_over.entry(direction).or_default() += 1);
        record.passed_over.retain(|direction, _| !record.taken.contains(direction));
        if record.taken.len() == rules::EIGHT_DIRECTIONS.len() {
            self.reached.insert(Goal::EveryDirection);
            self.findings.hold(&[EIGHT_DIRECTIONS]);
        }
        for goal in situation {
            self.findings.hold(match goal {
                Goal::SnakeBesideBorder | Goal::SnakeBeside(Thing::Wall) => &[AVOIDS_WALLS],
                Goal::SnakeBeside(_) => &[AVOIDS_ITEMS],
                Goal::SnakeHasOneWay => &[EIGHT_DIRECTIONS],
                _ => &[],
            });
        }
    }

    /// One rest does not show whether the snake never moves, lacks a direction, or gives up when it is
    /// blocked. So the player walks on until the snake moves, or plainly will not.
    pub fn conclude_snake(&mut self) {
        if !self.judges(Rule::Snake) {
            return;
        }
        while (1..STUCK).contains(&self.snake_steps.declined.len())
            && self.inputs.len() < MOST_MOVES
            && self.step_aside()
        {}
        let record = std::mem::take(&mut self.snake_steps);
        if self.rule == Rule::Directions && record.passed_over.values().any(|&times| times >= OFFERS) {
            let often = record.passed_over.iter().filter(|(_, times)| **times >= OFFERS / 2);
            let remark = format!(
                "playmark kept the player moving, and each of these was free at least {} times.",
                OFFERS / 2
            );
            let fault = shunning(&often.map(|(&direction, _)| direction).collect());
            self.findings.report(Violation {
                remarks: vec![remark],
                drawn: None,
                ..self.violation(None, fault)
            });
        }
        let Some(mut rest) = record.first_rest else { return };
        let declined: BTreeSet<Direction> = record.declined.iter().copied().collect();
        if record.declined.len() < STUCK {
            return self
                .findings
                .report_as(Fault::SnakeRests { in_the_open: record.has_rested_in_the_open }, rest);
        }
        let moves = record.declined.len() / declined.len();
        rest.remarks.push(format!(
            "playmark kept the player moving, and the snake stayed in one cell for {moves} moves."
        ));
        let never_moves = record.taken.is_empty() && declined.len() > 4;
        self.findings.report_as(if never_moves { Fault::SnakeNeverMoves } else { shunning(&declined) }, rest);
    }

    /// For a program that dies on a move: where its snake could go, if it had little choice.
    pub fn remark_on_cornered_snake(&self, turn: &Turn) -> Option<String> {
        let [only] = rules::snake_steps(&self.map, turn.pieces)[..] else { return None };
        turn.due?;
        let way = direction_name(step_between(turn.pieces.snake, only));
        Some(format!("At this step, the only way that the snake could go was {way}."))
    }
}
