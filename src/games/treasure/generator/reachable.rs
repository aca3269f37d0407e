//! A game followed through every choice of the snake at once.
//!
//! Until a game ends, the player's path does not depend on the snake. So it is enough to keep the
//! set of cells that the snake may be in.

use std::collections::BTreeSet;

use crate::games::treasure::map::{Cell, Map, Pieces};
use crate::games::treasure::referee::squeezes;
use crate::games::treasure::rules::{self, Command, Key};

/// What a key does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Moves,
    TakesLantern,
    Bumps,
    IsIgnored,
    Undoes,
    ReturnsLantern,
    UndoesNothing,
    Wins,
    IsBitten,
    WalksOntoSnake,
}

impl Outcome {
    pub fn ends_the_game(self) -> bool {
        matches!(self, Self::Wins | Self::IsBitten | Self::WalksOntoSnake)
    }
}

#[derive(Clone)]
struct Position {
    player: Cell,
    lantern: Option<Cell>,
    snakes: BTreeSet<Cell>,
}

/// A key that has not been pressed yet.
pub struct Turn {
    pub outcome: Outcome,
    /// Whether some game turns on a ruling that a student could fairly read another way.
    pub is_disputed: bool,
    next: Position,
}

pub struct ReachableStates<'a> {
    map: &'a Map,
    now: Position,
    history: Vec<Position>,
    /// What each key so far has done.
    pub outcomes: Vec<Outcome>,
}

impl<'a> ReachableStates<'a> {
    pub fn new(map: &'a Map) -> Self {
        let Pieces { player, snake, lantern } = map.start;
        Self {
            map,
            now: Position { player, lantern, snakes: [snake].into() },
            history: Vec::new(),
            outcomes: Vec::new(),
        }
    }

    pub fn player(&self) -> Cell {
        self.now.player
    }

    pub fn is_over(&self) -> bool {
        self.outcomes.last().is_some_and(|outcome| outcome.ends_the_game())
    }

    /// `None` if the game is over, or if what the key does depends on where the snake has gone.
    pub fn foresee(&self, key: Key) -> Option<Turn> {
        let still = |outcome, is_disputed| Some(Turn { outcome, is_disputed, next: self.now.clone() });
        match key.command() {
            _ if self.is_over() => None,
            None => still(Outcome::IsIgnored, key.0.is_ascii_uppercase()),
            Some(Command::Undo) => Some(self.undo()),
            Some(Command::Move(step)) => match self.map.open_neighbour(self.now.player, step) {
                Some(player) => self.move_to(player),
                None => still(Outcome::Bumps, false),
            },
        }
    }

    pub fn take(&mut self, Turn { outcome, next, .. }: Turn) {
        let before = std::mem::replace(&mut self.now, next);
        match outcome {
            Outcome::Moves | Outcome::TakesLantern => self.history.push(before),
            Outcome::Undoes | Outcome::ReturnsLantern => _ = self.history.pop(),
            _ => {}
        }
        self.outcomes.push(outcome);
    }

    fn undo(&self) -> Turn {
        let outcome = match self.history.last() {
            None => Outcome::UndoesNothing,
            Some(earlier) if earlier.lantern == self.now.lantern => Outcome::Undoes,
            Some(_) => Outcome::ReturnsLantern,
        };
        let is_disputed =
            [Outcome::Bumps, Outcome::IsIgnored].iter().any(|wasted| self.outcomes.contains(wasted));
        Turn { outcome, is_disputed, next: self.history.last().unwrap_or(&self.now).clone() }
    }

    fn move_to(&self, player: Cell) -> Option<Turn> {
        let (map, lantern) = (self.map, self.now.lantern.filter(|&lantern| lantern != player));
        let outcome_with = |&snake: &Cell| match snake {
            _ if player == map.treasure => Outcome::Wins,
            _ if player == snake => Outcome::WalksOntoSnake,
            _ if rules::bites(snake, player) => Outcome::IsBitten,
            _ if lantern == self.now.lantern => Outcome::Moves,
            _ => Outcome::TakesLantern,
        };
        let outcome = outcome_with(self.now.snakes.first()?);
        if self.now.snakes.iter().any(|snake| outcome_with(snake) != outcome) {
            return None;
        }
        let (mut snakes, mut is_disputed) = (BTreeSet::new(), false);
        for &snake in &self.now.snakes {
            let steps = match outcome {
                Outcome::Wins => {
                    is_disputed |= rules::bites(snake, player);
                    continue;
                }
                Outcome::WalksOntoSnake => continue,
                Outcome::IsBitten => vec![player],
                _ => rules::snake_steps(map, Pieces { player, snake, lantern }),
            };
            let is_doubtful = |&to: &Cell| squeezes(map, snake, to) || Some(to) == map.start.lantern;
            is_disputed |= steps.is_empty() || steps.iter().any(is_doubtful);
            snakes.extend(steps.is_empty().then_some(snake));
            snakes.extend(steps);
        }
        Some(Turn { outcome, is_disputed, next: Position { player, lantern, snakes } })
    }
}
