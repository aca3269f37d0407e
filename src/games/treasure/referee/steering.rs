//! Choosing keys by what is on the screen, so that a case tests its rule on any program.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::board::NOWHERE;
use super::game::Game;
use super::moves::{squeezes, step_between};
use super::{Judged, Rule};
use crate::engine::Seeded;
use crate::games::treasure::map::{Cell, Map, Step};
use crate::games::treasure::rules::{self, Command, GameResult, Key, Setup, State};

/// The most keys spent on one goal.
const PATIENCE: usize = 200;
/// A move that the program refuses this many times running is not tried again.
const REFUSALS: usize = 3;
/// A fair snake passes over a free direction with a chance of at most 7/8. So the chance
/// that it passes over any of the eight this often is below 8 × (7/8)^160, or 1 in 200 million.
const OFFERS: usize = 160;
const MOST_MOVES: usize = 5 * OFFERS;

/// Something that a game can do. They are pursued in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Goal {
    Move,
    Bump,
    SnakeStep,
    Undo,
    TakeLantern,
    UndoLantern,
    Bite,
    Win,
    Lose,
    /// The program ends by itself.
    End,
}

/// What the script does on the engine that matters to this rule.
pub fn goals(setup: &Setup, keys: &[Key], seed: u64, rule: Rule) -> BTreeSet<Goal> {
    let (mut state, mut chance, mut done) =
        (State::new(setup), Seeded::new(seed), BTreeSet::from([Goal::End]));
    for &key in keys {
        let before = state.pieces;
        state.press(key, &mut chance);
        let (moved, lantern_changed) =
            (state.pieces.player != before.player, state.pieces.lantern != before.lantern);
        match key.command() {
            Some(Command::Move(_)) if moved => done.extend(
                [Goal::Move, Goal::SnakeStep].into_iter().chain(lantern_changed.then_some(Goal::TakeLantern)),
            ),
            Some(Command::Move(_)) => done.extend([Goal::Bump]),
            Some(Command::Undo) if moved => {
                done.extend([Goal::Undo].into_iter().chain(lantern_changed.then_some(Goal::UndoLantern)))
            }
            _ => {}
        }
        match state.result() {
            Some(GameResult::Won) => done.extend([Goal::Win]),
            Some(GameResult::Lost) => done.extend(
                [Goal::Lose]
                    .into_iter()
                    .chain(rules::bites(before.snake, state.pieces.player).then_some(Goal::Bite)),
            ),
            None => continue,
        }
        break;
    }
    let matter: &[Goal] = match rule {
        Rule::Runs | Rule::Map | Rule::All => &[],
        Rule::Redraw => &[Goal::Move],
        Rule::Movement => &[Goal::Move, Goal::Bump],
        Rule::Snake | Rule::Directions => &[Goal::SnakeStep],
        Rule::Bite => &[Goal::Move, Goal::Bite],
        Rule::WinLose => &[Goal::Move, Goal::Win, Goal::Lose],
        Rule::Undo => &[Goal::Undo, Goal::UndoLantern],
        Rule::Dark => &[Goal::TakeLantern],
        Rule::Leaks => &[Goal::End],
    };
    done.retain(|goal| matter.contains(goal));
    done
}

/// For each direction that the snake has not yet taken, how often it was free.
#[derive(Default)]
pub struct Directions {
    passed_over: BTreeMap<(isize, isize), usize>,
    taken: BTreeSet<(isize, isize)>,
}

impl Directions {
    pub fn count(&mut self, map: &Map, from: Cell, to: Cell, free: &[Cell]) {
        for &cell in free.iter().filter(|&&cell| !squeezes(map, from, cell)) {
            let Step(down, right) = step_between(from, cell);
            *self.passed_over.entry((down, right)).or_default() += 1;
            self.taken.extend((cell == to).then_some((down, right)));
        }
        self.passed_over.retain(|direction, _| !self.taken.contains(direction));
    }
}

impl Game<'_> {
    /// Where the program has misread the map or mixed up its keys, a scripted key may do something that the case never meant.
    pub fn is_worth_pressing(&self, key: Key, goals: &BTreeSet<Goal>) -> bool {
        let is_move = matches!(key.command(), Some(Command::Move(_)));
        let wants_an_end = goals.iter().any(|goal| *goal >= Goal::Bite);
        let is_as_scripted = self.map_is_right
            && self.controls.iter().all(|(key, step)| key.command() == Some(Command::Move(*step)));
        is_as_scripted
            || !is_move
            || self
                .destination(key)
                .map_or(self.rule != Rule::Undo, |cell| wants_an_end || self.is_safe(cell))
    }

    fn is_safe(&self, cell: Cell) -> bool {
        cell != self.map.treasure && cell.grids_away(self.pieces.snake) > 1
    }

    fn is_refused(&self, from: Cell, key: Key) -> bool {
        self.refusals.get(&(from, key.0)).is_some_and(|&times| times >= REFUSALS)
    }

    /// Plays on until each goal is reached. One that the board as drawn puts out of reach is let go.
    pub fn pursue(&mut self, goals: &BTreeSet<Goal>) -> Judged {
        for &goal in goals {
            let limit = self.step + PATIENCE;
            while !self.over && !self.reached.contains(&goal) && self.step < limit {
                let Some(key) = self.key_towards(goal) else { break };
                self.press(key)?;
            }
            if self.reached.contains(&goal) {
                continue;
            }
            if let Some(stop) = self.cut_short.take() {
                return Err(stop);
            }
            let is_stuck = self.step == limit || self.refusals.values().any(|&times| times >= REFUSALS);
            if goal == Goal::End || (!self.over && is_stuck) {
                return Err(match goal {
                    _ if !self.reached.contains(&Goal::Move) => {
                        self.foul(None, "the player never moves, so this rule could not be tried", "")
                    }
                    Goal::End => self.foul(
                        None,
                        "the game could not be played to its end",
                        "Leaks are counted when the program ends by itself, after a win or a loss.",
                    ),
                    Goal::Lose => self.foul(
                        None,
                        "the game is never lost, however close the player goes to the snake",
                        "",
                    ),
                    _ => self.foul(None, "the player could not be steered to where this rule applies", ""),
                });
            }
        }
        Ok(())
    }

    fn key_towards(&self, goal: Goal) -> Option<Key> {
        let (pieces, undo) = (self.pieces, Some(Key('u')));
        let is_blocked = |cell: Cell, step: Step| self.map.open_neighbour(cell, step).is_none();
        let bump =
            self.controls.iter().find(|(_, step)| is_blocked(pieces.player, *step)).map(|(key, _)| *key);
        let at_snake = || match self.step % 4 {
            _ if pieces.snake == NOWHERE => None,
            // For a program that does not bite, try walking onto the snake, and standing still beside it.
            2 if pieces.player.manhattan_distance(pieces.snake) == 1 && goal != Goal::Bite => {
                self.route(|cell| cell == pieces.snake)
            }
            3 if rules::bites(pieces.snake, pieces.player) && goal != Goal::Bite && bump.is_some() => bump,
            _ => self.route(|cell| rules::bites(pieces.snake, cell)),
        };
        let at_treasure = || self.route(|cell| cell == self.map.treasure);
        match goal {
            Goal::Undo if self.reached.contains(&Goal::Move) && !self.history.is_empty() => undo,
            Goal::UndoLantern if pieces.lantern.is_none() => {
                undo.filter(|_| self.map.start.lantern.is_some() && !self.history.is_empty())
            }
            Goal::Move | Goal::SnakeStep | Goal::Undo => self.retreat(),
            Goal::Bump => bump.or_else(|| {
                self.route(|cell| {
                    self.is_safe(cell) && self.controls.iter().any(|(_, step)| is_blocked(cell, *step))
                })
            }),
            Goal::TakeLantern | Goal::UndoLantern => self.route(|cell| Some(cell) == pieces.lantern),
            Goal::Bite | Goal::Lose => at_snake(),
            Goal::Win => at_treasure(),
            Goal::End if self.reached.contains(&Goal::Win) => at_snake(),
            Goal::End => at_treasure().or_else(at_snake),
        }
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
                if wanted(to) {
                    return first.or(Some(key));
                }
                queue.extend(self.is_safe(to).then_some((to, first.or(Some(key)))));
            }
        }
        None
    }

    /// A safe move, and of those the one that leaves the snake the longest walk.
    fn retreat(&self) -> Option<Key> {
        let mut from_snake = self.map.clone();
        from_snake.start.player = self.pieces.snake;
        let distances = from_snake.walking_distances(&[]);
        let moves =
            self.controls.iter().filter(|(key, _)| !self.is_refused(self.pieces.player, *key)).filter_map(
                |&(key, _)| Some((key, self.destination(key).filter(|&cell| self.is_safe(cell))?)),
            );
        moves.max_by_key(|(_, cell)| distances.get(cell).copied().unwrap_or(usize::MAX)).map(|(key, _)| key)
    }

    /// 3.6.3: the snake's step is any one of eight.
    pub fn await_every_direction(&mut self) -> Judged {
        while !self.over && self.directions.taken.len() < 8 && self.step < MOST_MOVES {
            if self.directions.passed_over.values().any(|&times| times >= OFFERS) {
                let is_diagonal = |&(down, right): &(isize, isize)| down != 0 && right != 0;
                let fault = if self.directions.taken.iter().any(is_diagonal) {
                    "the snake never goes in some of the eight directions"
                } else {
                    "the snake never moves diagonally"
                };
                let seen = format!(
                    "It must choose at random among all eight. It used {}, and passed over a free one {OFFERS} times.",
                    self.directions.taken.len()
                );
                return Err(self.foul(None, fault, &seen));
            }
            let Some(key) = self.retreat() else { break };
            self.press(key)?;
        }
        Ok(())
    }
}
