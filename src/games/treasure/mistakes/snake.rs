//! Mistakes in the snake's step and its bite.

use super::stand_in::{Entry, mistake};
use crate::engine::Chance;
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

pub fn all() -> Vec<Entry> {
    vec![
        mistake("snake", "snake-never-moves")
            .saying("Your snake stays where it is when the player moves, even on open ground.")
            .known_by(|fault| matches!(fault, Fault::SnakeNeverMoves))
            .moves_snake(|map, pieces, chance| stepping(map, pieces, Vec::new(), chance)),
        mistake("snake", "snake-goes-four-ways")
            .saying("Your snake does not move diagonally.")
            .known_by(|fault| matches!(fault, Fault::SnakeShunsDirections { all_diagonal: true, .. }))
            .moves_snake(four_ways),
        mistake("snake", "snake-gives-up-when-blocked")
            .saying(
                "When something is in its way, your snake sometimes stays still although another way is free.",
            )
            .known_by(|fault| matches!(fault, Fault::SnakeRests { in_the_open: false }))
            .moves_snake(one_try)
            .only_by_luck(),
        mistake("snake", "snake-steps-on-lantern")
            .saying("Your snake can step onto the lantern.")
            .known_by(|fault| matches!(fault, Fault::SnakeStepsOn { thing: Thing::Lantern }))
            .moves_snake(onto_lantern)
            .only_by_luck(),
        mistake("snake", "snake-steps-on-treasure")
            .saying("Your snake can step onto the treasure.")
            .known_by(|fault| matches!(fault, Fault::SnakeStepsOn { thing: Thing::Treasure }))
            .moves_snake(onto_treasure)
            .only_by_luck(),
        mistake("snake", "snake-enters-walls")
            .saying("Your snake can step into a wall.")
            .known_by(|fault| matches!(fault, Fault::SnakeStepsOn { thing: Thing::Wall }))
            .moves_snake(into_walls)
            .only_by_luck(),
        mistake("snake", "snake-moves-when-player-is-blocked")
            .saying(
                "Your snake takes a step even when a wall or the border has stopped the player from moving.",
            )
            .known_by(|fault| matches!(fault, Fault::SnakeDoesNotWait))
            .changing(|own| own.stirs_snake = |command| command.is_some()),
        mistake("bite", "snake-does-not-bite")
            .saying(
                "Your snake takes an ordinary step, instead of eating a player who has just moved next to it.",
            )
            .known_by(|fault| matches!(fault, Fault::NoStraightBite | Fault::NoDiagonalBite))
            .moves_snake(|map, pieces, chance| biting(map, pieces, |_, _| false, chance)),
        mistake("bite", "no-diagonal-bite")
            .saying("Your snake does not eat a player who has moved diagonally next to it.")
            .known_by(|fault| matches!(fault, Fault::NoDiagonalBite))
            .moves_snake(|map, pieces, chance| {
                biting(map, pieces, |snake, player| snake.manhattan_distance(player) == 1, chance)
            }),
        mistake("bite", "bite-from-two-cells")
            .saying("Your snake eats a player who is two cells away in a straight line.")
            .known_by(|fault| {
                matches!(
                    fault,
                    Fault::EarlyBite { rows_apart: 0, columns_apart: 2 }
                        | Fault::EarlyBite { rows_apart: 2, columns_apart: 0 }
                )
            })
            .moves_snake(|map, pieces, chance| {
                biting(map, pieces, |snake, player| snake.manhattan_distance(player) <= 2, chance)
            }),
        mistake("bite", "bite-from-two-cells")
            .saying("Your snake eats a player who is two cells away.")
            .known_by(|fault| matches!(fault, Fault::EarlyBite { rows_apart: ..=2, columns_apart: ..=2 }))
            .moves_snake(|map, pieces, chance| {
                biting(map, pieces, |snake, player| snake.grids_away(player) <= 2, chance)
            }),
        mistake("bite", "snake-bites-out-of-turn")
            .saying(
                "Your snake attacks at the wrong moment, as if it moved before the player or checked for the player only after its own step.",
            )
            .known_by(|fault| matches!(fault, Fault::BiteOutOfTurn))
            .changing(|own| own.snake_goes_first = true)
            .only_by_luck(),
    ]
}
