//! Mistakes in the snake's step and its bite.

use super::mutant::{MutantProgram, RIGHT};
use super::stand_in::of_topic;
use crate::engine::Chance;
use crate::engine::mistake::Mistake;
use crate::games::treasure::map::{Cell, Map, Pieces};
use crate::games::treasure::referee::{Fault, NOWHERE, Thing};
use crate::games::treasure::rules::{self, EIGHT_DIRECTIONS, snake_steps};

/// The snake's turn: it eats the player if it `bites`, and otherwise goes to one of `steps`.
fn turn(map: &Map, pieces: Pieces, bites: bool, mut steps: Vec<Cell>, chance: &mut dyn Chance) -> Pieces {
    steps.retain(|&cell| cell != pieces.player);
    let snake = match rules::result(map, pieces) {
        Some(_) => pieces.snake,
        None if bites => pieces.player,
        None if steps.is_empty() => pieces.snake,
        None => steps[chance.pick(steps.len())],
    };
    Pieces { snake, ..pieces }
}

fn stepping(map: &Map, pieces: Pieces, steps: Vec<Cell>, chance: &mut dyn Chance) -> Pieces {
    turn(map, pieces, rules::bites(pieces.snake, pieces.player), steps, chance)
}

fn biting(map: &Map, pieces: Pieces, bites: fn(Cell, Cell) -> bool, chance: &mut dyn Chance) -> Pieces {
    turn(map, pieces, bites(pieces.snake, pieces.player), snake_steps(map, pieces), chance)
}

fn four_ways(map: &Map, pieces: Pieces, chance: &mut dyn Chance) -> Pieces {
    let mut steps = snake_steps(map, pieces);
    steps.retain(|step| step.manhattan_distance(pieces.snake) == 1);
    stepping(map, pieces, steps, chance)
}

fn one_try(map: &Map, pieces: Pieces, chance: &mut dyn Chance) -> Pieces {
    let free = snake_steps(map, pieces);
    let ends = EIGHT_DIRECTIONS
        .map(|step| map.open_neighbour(pieces.snake, step).filter(|cell| free.contains(cell)));
    stepping(map, pieces, ends.map(|cell| cell.unwrap_or(pieces.snake)).into(), chance)
}

fn onto_lantern(map: &Map, pieces: Pieces, chance: &mut dyn Chance) -> Pieces {
    stepping(map, pieces, snake_steps(map, Pieces { lantern: None, ..pieces }), chance)
}

fn onto_treasure(map: &Map, pieces: Pieces, chance: &mut dyn Chance) -> Pieces {
    stepping(map, pieces, snake_steps(&Map { treasure: NOWHERE, ..map.clone() }, pieces), chance)
}

fn into_walls(map: &Map, pieces: Pieces, chance: &mut dyn Chance) -> Pieces {
    stepping(map, pieces, snake_steps(&Map { walls: [].into(), ..*map }, pieces), chance)
}

pub fn steps() -> Vec<Mistake> {
    let lucky = MutantProgram { depends_on_luck: true, ..RIGHT };
    of_topic(
        "snake",
        [
            (
                "snake-never-moves",
                "Your snake stays where it is when the player moves, even on open ground.",
                MutantProgram {
                    proof: |fault| matches!(fault, Fault::SnakeNeverMoves),
                    move_snake: |map, pieces, chance| stepping(map, pieces, Vec::new(), chance),
                    ..RIGHT
                },
            ),
            (
                "snake-goes-four-ways",
                "Your snake does not move diagonally.",
                MutantProgram {
                    proof: |fault| matches!(fault, Fault::SnakeShunsDirections { all_diagonal: true, .. }),
                    move_snake: four_ways,
                    ..RIGHT
                },
            ),
            (
                "snake-gives-up-when-blocked",
                "When something is in its way, your snake sometimes stays still although another way is free.",
                MutantProgram {
                    proof: |fault| matches!(fault, Fault::SnakeRests { in_the_open: false }),
                    move_snake: one_try,
                    ..lucky
                },
            ),
            (
                "snake-steps-on-lantern",
                "Your snake can step onto the lantern.",
                MutantProgram {
                    proof: |fault| matches!(fault, Fault::SnakeStepsOn { thing: Thing::Lantern }),
                    move_snake: onto_lantern,
                    ..lucky
                },
            ),
            (
                "snake-steps-on-treasure",
                "Your snake can step onto the treasure.",
                MutantProgram {
                    proof: |fault| matches!(fault, Fault::SnakeStepsOn { thing: Thing::Treasure }),
                    move_snake: onto_treasure,
                    ..lucky
                },
            ),
            (
                "snake-enters-walls",
                "Your snake can step into a wall.",
                MutantProgram {
                    proof: |fault| matches!(fault, Fault::SnakeStepsOn { thing: Thing::Wall }),
                    move_snake: into_walls,
                    ..lucky
                },
            ),
            (
                "snake-moves-when-player-is-blocked",
                "Your snake takes a step even when a wall or the border has stopped the player from moving.",
                MutantProgram {
                    proof: |fault| matches!(fault, Fault::SnakeDoesNotWait),
                    stirs_snake: |command| command.is_some(),
                    ..RIGHT
                },
            ),
        ],
    )
}

pub fn bite() -> Vec<Mistake> {
    of_topic(
        "bite",
        [
            (
                "snake-does-not-bite",
                "Your snake takes an ordinary step, instead of eating a player who has just moved next to it.",
                MutantProgram {
                    proof: |fault| matches!(fault, Fault::NoStraightBite | Fault::NoDiagonalBite),
                    move_snake: |map, pieces, chance| biting(map, pieces, |_, _| false, chance),
                    ..RIGHT
                },
            ),
            (
                "no-diagonal-bite",
                "Your snake does not eat a player who has moved diagonally next to it.",
                MutantProgram {
                    proof: |fault| matches!(fault, Fault::NoDiagonalBite),
                    move_snake: |map, pieces, chance| {
                        biting(map, pieces, |snake, player| snake.manhattan_distance(player) == 1, chance)
                    },
                    ..RIGHT
                },
            ),
            (
                "bite-from-two-cells",
                "Your snake eats a player who is two cells away in a straight line.",
                MutantProgram {
                    proof: |fault| {
                        matches!(
                            fault,
                            Fault::EarlyBite { rows_apart: 0, columns_apart: 2 }
                                | Fault::EarlyBite { rows_apart: 2, columns_apart: 0 }
                        )
                    },
                    move_snake: |map, pieces, chance| {
                        biting(map, pieces, |snake, player| snake.manhattan_distance(player) <= 2, chance)
                    },
                    ..RIGHT
                },
            ),
            (
                "bite-from-two-cells",
                "Your snake eats a player who is two cells away.",
                MutantProgram {
                    move_snake: |map, pieces, chance| {
                        biting(map, pieces, |snake, player| snake.grids_away(player) <= 2, chance)
                    },
                    proof: |fault| {
                        matches!(fault, Fault::EarlyBite { rows_apart: ..=2, columns_apart: ..=2 })
                    },
                    ..RIGHT
                },
            ),
            (
                "snake-bites-out-of-turn",
                "Your snake attacks at the wrong moment, as if it moved before the player or checked for the player only after its own step.",
                MutantProgram {
                    snake_goes_first: true,
                    depends_on_luck: true,
                    proof: |fault| matches!(fault, Fault::BiteOutOfTurn),
                    ..RIGHT
                },
            ),
        ],
    )
}
