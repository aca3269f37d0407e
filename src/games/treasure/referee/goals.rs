//! The situations that a case is about, read from what its script does on the engine.

use std::collections::BTreeSet;

use super::fault::Thing;
use super::rule::Rule;
use crate::engine::Seeded;
use crate::games::treasure::map::{Cell, Map, Pieces, Step};
use crate::games::treasure::rules::{Command, EIGHT_DIRECTIONS, GameResult, Key, Setup, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Blocker {
    Wall,
    Border,
}

impl Blocker {
    /// What stops this step, if anything.
    pub fn at(map: &Map, from: Cell, Step(down, right): Step) -> Option<Self> {
        match from.row.checked_add_signed(down).zip(from.column.checked_add_signed(right)) {
            Some((row, column)) if row < map.rows && column < map.columns => {
                map.walls.contains(&Cell { row, column }).then_some(Self::Wall)
            }
            _ => Some(Self::Border),
        }
    }
}

/// Something that can happen in a game. They are pursued in this order, so those that end it come last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Goal {
    Move,
    /// This key is pressed with a free cell ahead.
    Walk(char),
    Bump(Blocker, char),
    /// A move follows a key that moved nothing, which shows whether that key changed something unseen.
    MoveAfterIdleKey,
    SnakeStep,
    SnakeWaits,
    SnakeBesideBorder,
    SnakeBeside(Thing),
    SnakeHasOneWay,
    EveryDirection,
    TakeLantern,
    CarryLantern,
    UndoLantern,
    Undo,
    UndoMany,
    UndoAfterNewMove,
    UndoToStart,
    UndoNothing,
    /// A move ends two cells from the snake.
    NearMiss,
    BesideTreasure,
    StraightBite,
    DiagonalBite,
    /// The snake does bite, in one way or the other.
    AnyBite,
    Win,
    Lose,
    /// The program ends by itself.
    End,
}

impl Goal {
    /// Words to follow "it could not".
    pub fn aim(self) -> &'static str {
        use Goal::*;
        match self {
            Move | Walk(_) | MoveAfterIdleKey => "make the player move as the case needs",
            Bump(Blocker::Wall, _) | SnakeWaits => "walk the player into a wall",
            Bump(Blocker::Border, _) => "walk the player into the border",
            SnakeStep | EveryDirection => "watch the snake take enough steps",
            SnakeBesideBorder | SnakeBeside(_) | SnakeHasOneWay => {
                "get the snake to the place that the case needs"
            }
            TakeLantern | CarryLantern => "take the lantern",
            UndoLantern => "get the lantern put back by an undo",
            Undo | UndoMany | UndoAfterNewMove | UndoToStart | UndoNothing => {
                "get to the undo that the case needs"
            }
            NearMiss | StraightBite | DiagonalBite | AnyBite | Lose => {
                "bring the player and the snake together as the case needs"
            }
            BesideTreasure | Win => "get the player to the treasure",
            End => "play the game to its end",
        }
    }

    fn matters_to(self, rule: Rule) -> bool {
        use Goal::*;
        match self {
            Move => matches!(rule, Rule::Redraw | Rule::Movement),
            Walk(_) | Bump(..) | MoveAfterIdleKey => rule == Rule::Movement,
            SnakeStep | SnakeWaits | SnakeBesideBorder | SnakeBeside(_) | SnakeHasOneWay => {
                rule == Rule::Snake
            }
            EveryDirection => rule == Rule::Directions,
            TakeLantern | CarryLantern => rule == Rule::Dark,
            UndoLantern => matches!(rule, Rule::Undo | Rule::Dark),
            Undo | UndoMany | UndoAfterNewMove | UndoToStart | UndoNothing => rule == Rule::Undo,
            NearMiss | StraightBite | DiagonalBite | AnyBite => rule == Rule::Bite,
            BesideTreasure => rule == Rule::WinLose,
            Win | Lose => matches!(rule, Rule::WinLose | Rule::Leaks),
            End => rule == Rule::Leaks,
        }
    }
}

/// What the snake has around it as it takes a step.
pub fn around_the_snake(map: &Map, pieces: Pieces) -> Vec<Goal> {
    let neighbour =
        |step| match (Blocker::at(map, pieces.snake, step), map.open_neighbour(pieces.snake, step)) {
            (Some(Blocker::Border), _) => Goal::SnakeBesideBorder,
            (Some(Blocker::Wall), _) => Goal::SnakeBeside(Thing::Wall),
            (_, cell) if cell == Some(map.treasure) => Goal::SnakeBeside(Thing::Treasure),
            (_, cell) if cell == pieces.lantern => Goal::SnakeBeside(Thing::Lantern),
            _ => Goal::SnakeStep,
        };
    let mut goals = Vec::from(EIGHT_DIRECTIONS.map(neighbour));
    if goals.iter().filter(|&&goal| goal == Goal::SnakeStep).count() == 1 {
        goals.push(Goal::SnakeHasOneWay);
    }
    goals
}

/// What a move to this cell brings about, as far as the snake and the treasure go.
pub fn on_arrival(map: &Map, snake: Cell, player: Cell) -> &'static [Goal] {
    match (player.grids_away(snake), player.manhattan_distance(snake)) {
        _ if player == map.treasure => &[Goal::Win],
        (0, _) => &[Goal::Lose],
        (1, 1) => &[Goal::StraightBite, Goal::Lose],
        (1, _) => &[Goal::DiagonalBite, Goal::Lose],
        (2, _) => &[Goal::NearMiss],
        _ if player.manhattan_distance(map.treasure) == 1 => &[Goal::BesideTreasure],
        _ => &[],
    }
}

pub fn of_script(setup: &Setup, keys: &[Key], seed: u64, rule: Rule) -> BTreeSet<Goal> {
    use Goal::*;
    let (mut state, mut chance) = (State::new(setup), Seeded::new(seed));
    let mut goals = BTreeSet::from([Move, EveryDirection, End]);
    let (mut undone_in_a_row, mut has_moved_again) = (0, false);
    for &key in keys {
        let (before, is_first_move) = (state.pieces, !goals.contains(&SnakeStep));
        state.press(key, &mut chance);
        let (moved, has_lantern_changed) =
            (state.pieces.player != before.player, state.pieces.lantern != before.lantern);
        match key.command() {
            Some(Command::Move(_)) if moved => {
                goals.insert(Walk(key.0));
                goals.extend(on_arrival(&setup.map, before.snake, state.pieces.player));
                // Only where the snake starts is the same for every program.
                if is_first_move {
                    goals.extend(around_the_snake(&setup.map, before).into_iter().chain([SnakeStep]));
                }
                if has_lantern_changed {
                    goals.extend([TakeLantern, CarryLantern]);
                }
                (undone_in_a_row, has_moved_again) = (0, goals.contains(&Undo));
            }
            Some(Command::Move(step)) => {
                goals
                    .extend(Blocker::at(&setup.map, before.player, step).map(|blocker| Bump(blocker, key.0)));
                goals.extend([MoveAfterIdleKey, SnakeWaits, SnakeStep]);
            }
            Some(Command::Undo) if moved => {
                undone_in_a_row += 1;
                let tried = [
                    (true, Undo),
                    (undone_in_a_row > 1, UndoMany),
                    (undone_in_a_row > 1 && state.moves() == 0, UndoToStart),
                    (has_moved_again, UndoAfterNewMove),
                    (has_lantern_changed, UndoLantern),
                ];
                goals.extend(tried.into_iter().filter(|&(applies, _)| applies).map(|(_, goal)| goal));
            }
            Some(Command::Undo) => goals.extend([UndoNothing, Undo]),
            None => goals.extend([MoveAfterIdleKey]),
        }
        if state.result().is_some() {
            break;
        }
    }
    // Holding back earns nothing for a program that could not bite, or win, at all.
    match state.result() {
        None if goals.contains(&NearMiss) && rule == Rule::Bite => goals.extend([AnyBite]),
        None if goals.contains(&BesideTreasure) => goals.extend([Win]),
        None => {}
        Some(GameResult::Won | GameResult::Lost) => {
            goals.retain(|goal| ![NearMiss, BesideTreasure].contains(goal))
        }
    }
    goals.retain(|goal| goal.matters_to(rule));
    goals
}
