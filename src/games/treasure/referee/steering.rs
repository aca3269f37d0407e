//! Choosing keys by what is on the screen, so that a case tests its rule on any program.

use std::cmp::Reverse;
use std::collections::{BTreeSet, VecDeque};

use super::board::NOWHERE;
use super::fault::Fault;
use super::game::Game;
use super::goals::{Blocker, Goal, on_arrival};
use super::rule::Rule;
use super::snake::MOST_MOVES;
use super::undo::UNDO_KEY;
use crate::engine::referee::Violation;
use crate::games::treasure::map::Cell;
use crate::games::treasure::rules::{self, Key};

/// The most keys spent on one goal.
const PATIENCE: usize = 200;
/// The most spent on waiting for the snake, which cannot be steered, to wander somewhere.
const WAIT: usize = 30;
/// A move that the program refuses this many times running is not tried again.
const REFUSALS: usize = 3;
/// A player who has met the snake this often, and lived, cannot lose.
const MEETINGS: usize = 30;

impl Game<'_> {
    /// Presses the script's keys, and then whatever others it takes to reach the goals.
    pub fn play(&mut self, keys: &[Key], goals: &BTreeSet<Goal>) {
        if self.board.count('P') > 1 || self.board.count('~') > 1 {
            self.make_first_move();
        }
        for &key in keys {
            if !self.over && self.is_worth_pressing(key, goals) {
                self.press(key, false);
                self.examine_stall();
            }
        }
        if self.rule == Rule::Map {
            self.make_first_move();
        }
        goals.iter().for_each(|&goal| self.pursue(goal));
        self.conclude_snake();
        self.conclude_bites();
        self.conclude_darkness();
        self.explain_unreached(goals);
    }

    /// Presses keys that are safe for every player on the board, to see which is the live one.
    pub fn make_first_move(&mut self) {
        if self.has_moved || self.over {
            return;
        }
        let snakes: Vec<Cell> = self.board.places_of('~').collect();
        let is_quiet = |cell: Cell| {
            self.is_safe(cell)
                && " .".contains(self.board.at(cell))
                && snakes.iter().all(|snake| snake.grids_away(cell) > 1)
        };
        let players: Vec<Cell> = self.board.places_of('P').collect();
        // How many of them this step would move, unless it puts one at risk.
        let movers = |step| {
            let ends = Vec::from_iter(players.iter().filter_map(|&from| self.map.open_neighbour(from, step)));
            (!ends.is_empty() && ends.iter().copied().all(is_quiet)).then_some(ends.len())
        };
        let mut keys =
            Vec::from_iter(self.controls.iter().filter_map(|&(key, step)| Some((key, movers(step)?))));
        keys.sort_by_key(|&(_, movers)| Reverse(movers));
        for (key, _) in keys {
            if !self.has_moved {
                self.add(key);
            }
        }
    }

    /// Once the game has parted from the script, a scripted key may do something that the case never meant.
    fn is_worth_pressing(&self, key: Key, goals: &BTreeSet<Goal>) -> bool {
        if self.is_as_scripted() || self.control(key).is_none() {
            return true;
        }
        let Some(cell) = self.destination(key) else {
            return matches!(self.rule, Rule::Movement | Rule::Snake | Rule::All);
        };
        self.is_safe(cell)
            || on_arrival(&self.map, self.pieces.snake, cell).iter().any(|goal| goals.contains(goal))
    }

    fn is_safe(&self, cell: Cell) -> bool {
        cell != self.map.treasure
            && cell.grids_away(self.pieces.snake) > 1
            && !self.doubtful.contains(&cell)
            && self.board.at(cell) != '~'
    }

    fn is_refused(&self, from: Cell, key: Key) -> bool {
        self.refusals.get(&(from, key.0)).is_some_and(|&times| times >= REFUSALS)
    }

    pub fn pursue(&mut self, goal: Goal) {
        let patience = match goal {
            Goal::SnakeBesideBorder | Goal::SnakeBeside(_) => WAIT,
            Goal::EveryDirection => MOST_MOVES,
            _ => PATIENCE,
        };
        let limit = self.inputs.len() + patience;
        while !self.over && !self.reached.contains(&goal) && self.inputs.len() < limit {
            let Some(key) = self.key_towards(goal) else { break };
            self.add(key);
            self.examine_stall();
        }
        let has_no_snake = self.map.start.snake == NOWHERE && self.pieces.snake == NOWHERE && !self.is_dark();
        if goal == Goal::Lose
            && !self.reached.contains(&goal)
            && (self.bites.meetings >= MEETINGS || has_no_snake)
        {
            let remark = if has_no_snake {
                "There is no snake on the board.".into()
            } else {
                format!(
                    "playmark moved the player next to the snake, or onto it, {} times.",
                    self.bites.meetings
                )
            };
            self.findings
                .report(Violation { remarks: vec![remark], ..self.violation(None, Fault::NeverLost) });
        }
    }

    /// A case passes only if its own situation came about. A right program that chance took elsewhere is let off.
    fn explain_unreached(&mut self, goals: &BTreeSet<Goal>) {
        let is_needed = |goal: &&Goal| self.rule != Rule::Leaks || **goal == Goal::End;
        let Some(goal) = goals.iter().filter(is_needed).find(|goal| !self.reached.contains(goal)) else {
            return;
        };
        if self.findings.has_violations() || (self.is_as_scripted() && *goal != Goal::End) {
            return;
        }
        let cause = self
            .findings
            .obstacle
            .as_ref()
            .map(|obstacle| format!("In this game {}. That is marked in its own group.", obstacle.fault));
        let untried = self.violation(None, Fault::Untried { aim: goal.aim() });
        self.findings.report(Violation { remarks: Vec::from_iter(cause), drawn: None, ..untried });
    }

    pub fn key_towards(&self, goal: Goal) -> Option<Key> {
        use Goal::*;
        let (pieces, undos) = (self.pieces, &self.undos);
        let undo_if = |is_ready: bool| if is_ready { Some(UNDO_KEY) } else { self.retreat() };
        let arrive =
            |goal: Goal| self.route(|cell| on_arrival(&self.map, pieces.snake, cell).contains(&goal));
        let approach =
            |goal: Goal| if pieces.snake == NOWHERE { None } else { arrive(goal).or_else(|| self.retreat()) };
        match goal {
            Move | MoveAfterIdleKey => self.retreat(),
            Walk(key) => self.key_from(Key(key), None),
            Bump(blocker, key) => self.key_from(Key(key), Some(blocker)),
            SnakeHasOneWay => None,
            SnakeStep | SnakeWaits | SnakeBesideBorder | SnakeBeside(_) | EveryDirection
                if pieces.snake == NOWHERE =>
            {
                None
            }
            SnakeWaits => self
                .bump()
                .or_else(|| self.route(|cell| self.is_safe(cell) && self.blocked_key(cell).is_some())),
            EveryDirection if !self.snake_steps.is_undecided() => None,
            SnakeStep | SnakeBesideBorder | SnakeBeside(_) | EveryDirection => self.retreat(),
            UndoLantern | Undo | UndoMany | UndoAfterNewMove | UndoToStart | UndoNothing
                if !undos.is_worth_trying() =>
            {
                None
            }
            TakeLantern | CarryLantern | UndoLantern if pieces.lantern.is_some() => {
                self.route(|cell| Some(cell) == pieces.lantern && self.is_safe(cell))
            }
            TakeLantern => None,
            CarryLantern => self.retreat(),
            UndoLantern => undos.could_return_lantern().then_some(UNDO_KEY),
            Undo => undo_if(undos.moves() >= 2),
            UndoMany => undo_if(undos.moves() >= if undos.in_a_row > 0 { 1 } else { 3 }),
            UndoAfterNewMove => undo_if(undos.has_moved_again && undos.moves() > 0),
            UndoToStart => undo_if(undos.moves() > 0),
            UndoNothing => Some(UNDO_KEY),
            NearMiss | StraightBite | DiagonalBite => approach(goal),
            // `conclude_bites` takes over from here.
            AnyBite if self.bites.has_missed() => None,
            AnyBite => {
                approach([StraightBite, DiagonalBite].into_iter().find(|bite| !self.reached.contains(bite))?)
            }
            BesideTreasure | Win => arrive(goal),
            Lose => self.key_to_lose(),
            End if self.reached.contains(&Win) => self.key_to_lose(),
            End => arrive(Win).or_else(|| self.key_to_lose()),
        }
    }

    /// This key, if it would now meet this blocker or none. Otherwise the way to a cell where it would.
    fn key_from(&self, key: Key, blocker: Option<Blocker>) -> Option<Key> {
        let step = self.control(key)?;
        let suits = |cell: Cell| {
            Blocker::at(&self.map, cell, step) == blocker
                && self.map.open_neighbour(cell, step).is_none_or(|ahead| self.is_safe(ahead))
        };
        if suits(self.pieces.player) {
            Some(key)
        } else {
            self.route(|cell| self.is_safe(cell) && suits(cell))
        }
    }

    fn blocked_key(&self, cell: Cell) -> Option<Key> {
        self.controls
            .iter()
            .find(|(_, step)| self.map.open_neighbour(cell, *step).is_none())
            .map(|&(key, _)| key)
    }

    fn bump(&self) -> Option<Key> {
        self.blocked_key(self.pieces.player)
    }

    /// For a program that does not bite, this also tries walking onto the snake, and standing still beside it.
    fn key_to_lose(&self) -> Option<Key> {
        let (player, snake) = (self.pieces.player, self.pieces.snake);
        if snake == NOWHERE {
            return None;
        }
        let unusual = match self.inputs.len() % 4 {
            0 | 2 if player.manhattan_distance(snake) == 1 => self.route(|cell| cell == snake),
            3 if rules::bites(snake, player) => self.bump(),
            _ => None,
        };
        unusual
            .or_else(|| self.route(|cell| rules::bites(snake, cell) && cell != self.map.treasure))
            .or_else(|| self.retreat())
    }

    /// The first key of a shortest safe way to another cell that is `wanted`.
    fn route(&self, wanted: impl Fn(Cell) -> bool) -> Option<Key> {
        let mut seen = BTreeSet::from([self.pieces.player]);
        let mut queue = VecDeque::from([(self.pieces.player, None)]);
        while let Some((from, first)) = queue.pop_front() {
            for &(key, step) in self.controls.iter().filter(|(key, _)| !self.is_refused(from, *key)) {
                let Some(to) = self.map.open_neighbour(from, step).filter(|&to| seen.insert(to)) else {
                    continue;
                };
                if wanted(to) && !self.doubtful.contains(&to) {
                    return first.or(Some(key));
                }
                queue.extend(self.is_safe(to).then_some((to, first.or(Some(key)))));
            }
        }
        None
    }

    /// A safe move that leaves the lantern alone if it can, and of those the furthest from the snake.
    fn retreat(&self) -> Option<Key> {
        let keys = self
            .controls
            .iter()
            .map(|&(key, _)| key)
            .filter(|&key| !self.is_refused(self.pieces.player, key));
        let moves =
            keys.filter_map(|key| Some((key, self.destination(key).filter(|&cell| self.is_safe(cell))?)));
        let merit = |&(_, cell): &(Key, Cell)| {
            (Some(cell) != self.pieces.lantern, cell.manhattan_distance(self.pieces.snake))
        };
        moves.max_by_key(merit).map(|(key, _)| key)
    }

    /// Adds one safe move. Returns whether the player made it and the game goes on.
    pub fn step_aside(&mut self) -> bool {
        let from = self.pieces.player;
        while !self.over && self.pieces.player == from {
            let Some(key) = self.retreat() else { return false };
            self.add(key);
        }
        !self.over
    }
}
