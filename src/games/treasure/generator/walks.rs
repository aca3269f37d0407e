//! What a script sets out to do, and the keys that do it.

use std::ops::RangeInclusive;

use super::reachable::{Outcome, ReachableStates};
use super::scope::{GREATEST_SIZE, LEAST_SIDE, MOST_KEYS, USUAL_SIZE, allows_outcome, allows_turn, darkness};
use crate::engine::scripts::Scope;
use crate::engine::{Chance, ChanceExt};
use crate::games::treasure::map::{Cell, Map};
use crate::games::treasure::rules::{Command, Key};

const MOVES: [Key; 4] = [Key('w'), Key('s'), Key('a'), Key('d')];
const UNDO: Key = Key('u');
const OTHER_KEYS: [char; 8] = ['x', 'e', 'z', '1', '?', ' ', '\n', 'W'];
const FAR: RangeInclusive<usize> = 7..=GREATEST_SIZE.1;

/// A few keys with one purpose.
#[derive(Clone, Copy)]
enum KeySequence {
    Stroll,
    /// Straight on, and into whatever is in the way.
    Bump,
    OtherKey,
    FetchLantern,
    /// Up to the treasure, and no further.
    SkirtTreasure,
    Undo,
    /// Back to the start, and one more.
    UndoAll,
}

pub struct Plan {
    pub size: (usize, usize),
    pub is_dark: bool,
    pub snake_start: SnakeStart,
    /// How many grids from the player the snake starts, and how many the lantern and the treasure lie.
    pub snake_distance: RangeInclusive<usize>,
    pub item_distance: RangeInclusive<usize>,
    /// Some numbers of short walls to choose from.
    pub wall_runs: &'static [usize],
    pub has_diagonal_gaps: bool,
    sequences: &'static [KeySequence],
    most_sequences: usize,
    /// What some key must do. If that ends the game, it is the last.
    pub aim: Outcome,
}

impl Plan {
    pub fn choose(scope: &Scope, chance: &mut dyn Chance) -> Self {
        use KeySequence::*;
        use Outcome::*;
        let (aims, sequences, most_sequences): (&[Outcome], &[KeySequence], _) = match scope.focus {
            "runs" | "map" => (&[Moves], &[Stroll], 1),
            "redraw" => (&[Moves], &[Stroll, Stroll, Undo], 6),
            "movement" => (&[Bumps, Bumps, IsIgnored], &[Stroll, Bump, Bump, OtherKey], 10),
            "snake" => (&[Moves, Moves, Moves, Bumps], &[Stroll, Stroll, Stroll, Bump, Undo], 10),
            "bite" => (&[IsBitten, IsBitten, Moves], &[Stroll, Undo], 3),
            "win-lose" => {
                (&[Wins, Wins, Wins, IsBitten, WalksOntoSnake, Moves], &[Stroll, SkirtTreasure, Undo], 4)
            }
            "undo" => (
                &[Undoes, ReturnsLantern, UndoesNothing],
                &[Stroll, Stroll, FetchLantern, Undo, Undo, UndoAll],
                14,
            ),
            "dark" => (
                &[TakesLantern, TakesLantern, Moves],
                &[Stroll, Stroll, FetchLantern, SkirtTreasure, Undo],
                10,
            ),
            "leaks" => (&[Wins, IsBitten], &[Stroll, Undo, UndoAll], 4),
            _ => (&[Undoes], &[Stroll, Stroll, Bump, OtherKey, FetchLantern, Undo], 12),
        };
        let aim = chance.one_of(aims);
        let (snake_starts, snake_distance): (&[SnakeStart], _) = match (scope.focus, aim) {
            (_, WalksOntoSnake) => (&[SnakeStart::Open], 1..=1),
            (_, IsBitten) => (&[SnakeStart::Open, SnakeStart::Open, SnakeStart::Nook], 2..=3),
            ("bite", _) => (&[SnakeStart::Open], 2..=3),
            ("snake", _) => (
                &[SnakeStart::Open, SnakeStart::Open, SnakeStart::Nook, SnakeStart::Nook, SnakeStart::Hoard],
                FAR,
            ),
            ("dark", Moves) => (&[SnakeStart::Open, SnakeStart::Nook], 3..=4),
            ("map", _) => (&[SnakeStart::Open], 3..=GREATEST_SIZE.1),
            _ => (&[SnakeStart::Open, SnakeStart::Corridor, SnakeStart::Corridor], FAR),
        };
        // The other rules must see the snake, which a right program hides in the dark.
        let may_be_dark = scope.includes("dark") && scope.focus == "rulings";
        let is_dark = if scope.focus == "dark" { !chance.one_in(8) } else { may_be_dark && chance.one_in(4) };
        let mut side = |most: usize| {
            let any = LEAST_SIDE + chance.pick(most - LEAST_SIDE);
            chance.one_of(&[LEAST_SIDE, most, any])
        };
        let is_map = scope.focus == "map";
        Self {
            size: if is_map { (side(GREATEST_SIZE.0), side(GREATEST_SIZE.1)) } else { USUAL_SIZE },
            is_dark: darkness(&scope.options).unwrap_or(is_dark),
            snake_start: chance.one_of(snake_starts),
            snake_distance,
            item_distance: if is_map { 1..=GREATEST_SIZE.1 } else { 1..=chance.one_of(&[2, 4, 7]) },
            wall_runs: if is_map { &[1, 2, 10, 40] } else { &[4, 8, 16] },
            has_diagonal_gaps: is_map || scope.includes("rulings"),
            sequences,
            most_sequences,
            aim,
        }
    }

    /// Keys that reach the aim on this map, if this attempt finds some.
    pub fn walk(&self, scope: &Scope, map: &Map, chance: &mut dyn Chance) -> Option<Vec<Key>> {
        let mut walk = Walk { scope, map, reachable: ReachableStates::new(map), keys: Vec::new() };
        for _ in 0..chance.pick(self.most_sequences + 1) {
            walk.run(chance.one_of(self.sequences), chance);
        }
        if self.aim == Outcome::Wins {
            walk.approach(map.treasure, 1);
        }
        if self.aim.ends_the_game() {
            MOVES.into_iter().find(|&key| walk.press_if(key, |outcome| outcome == self.aim))?;
        }
        walk.reachable.outcomes.contains(&self.aim).then_some(walk.keys)
    }
}

struct Walk<'a> {
    scope: &'a Scope,
    map: &'a Map,
    reachable: ReachableStates<'a>,
    keys: Vec<Key>,
}

impl Walk<'_> {
    /// Presses a key if that is fair, and says whether it did.
    fn press_if(&mut self, key: Key, is_wanted: impl Fn(Outcome) -> bool) -> bool {
        let turn = self.reachable.foresee(key).filter(|turn| {
            self.keys.len() < MOST_KEYS && is_wanted(turn.outcome) && allows_turn(self.scope, turn)
        });
        self.keys.extend(turn.is_some().then_some(key));
        turn.map(|turn| self.reachable.take(turn)).is_some()
    }

    fn press(&mut self, key: Key) -> bool {
        self.press_if(key, |outcome| !outcome.ends_the_game())
    }

    fn step(&mut self, key: Key) -> bool {
        self.press_if(key, |outcome| matches!(outcome, Outcome::Moves | Outcome::TakesLantern))
    }

    fn run(&mut self, sequence: KeySequence, chance: &mut dyn Chance) {
        let (way, times) = (chance.one_of(&MOVES), 1 + chance.pick(3));
        match sequence {
            KeySequence::Stroll => _ = (0..times).all(|_| self.step(way)),
            KeySequence::Bump => {
                while self.step(way) {}
                self.press(way);
            }
            KeySequence::OtherKey => _ = self.press(Key(chance.one_of(&OTHER_KEYS))),
            KeySequence::FetchLantern => {
                let lantern = self.map.start.lantern;
                if let Some(lantern) = lantern.filter(|_| allows_outcome(self.scope, Outcome::TakesLantern)) {
                    self.approach(lantern, 0);
                }
            }
            KeySequence::SkirtTreasure => self.approach(self.map.treasure, 1),
            KeySequence::Undo => _ = (0..times).all(|_| self.press(UNDO)),
            KeySequence::UndoAll => {
                while self.press(UNDO) && self.reachable.outcomes.last() != Some(&Outcome::UndoesNothing) {}
            }
        }
    }

    /// Takes steps that bring the goal nearer, until it is this close or there are none.
    fn approach(&mut self, goal: Cell, distance: usize) {
        loop {
            let (map, player) = (self.map, self.reachable.player());
            let left = player.manhattan_distance(goal);
            let is_nearer = |key: &Key| match key.command() {
                Some(Command::Move(step)) => {
                    map.open_neighbour(player, step).is_some_and(|cell| cell.manhattan_distance(goal) < left)
                }
                _ => false,
            };
            if left <= distance || !MOVES.into_iter().filter(is_nearer).any(|key| self.step(key)) {
                return;
            }
        }
    }
}

/// Where the snake starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SnakeStart {
    /// Anywhere, but often at the border.
    Open,
    /// Behind long walls, which leaves time for a long game.
    Corridor,
    /// Walled in, but for one of its eight neighbours.
    Nook,
    /// Among walls, with the lantern and the treasure beside it.
    Hoard,
}
