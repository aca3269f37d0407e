//! Random numbers, colours and buildings.

use super::super::colour::Colour;
use super::super::launch::WIDTH;
use super::super::rules::{Block, GROUND, SIDE, Wall, gen_blocks};
use super::scope::is_buildable;
use crate::engine::{Chance, ChanceExt};

/// A number from `low` to `high`, often at either end.
pub fn edgy(chance: &mut dyn Chance, low: i32, high: i32) -> i32 {
    if chance.one_in(4) { chance.one_of(&[low, high]) } else { chance.between(low, high) }
}

pub fn any_colour(chance: &mut dyn Chance) -> Colour {
    chance.one_of(&Colour::ALL)
}

/// A wall anywhere in the scene.
pub fn any_wall(chance: &mut dyn Chance, count: i32) -> Wall {
    let (x, y) = (edgy(chance, 0, WIDTH - SIDE), edgy(chance, 0, GROUND - SIDE * count.max(1)));
    Wall { count: count as usize, top: Block { x, y, colour: any_colour(chance) } }
}

/// Walls that stand on the ground from `left` on, some of them side by side.
pub fn skyline(chance: &mut dyn Chance, left: i32) -> Vec<Wall> {
    let (mut x, mut walls) = (chance.between(left, WIDTH - 4 * SIDE), Vec::new());
    for _ in 0..chance.between(1, 3) {
        let count = chance.one_of(&[1, 1, 2, 3, 3, 5, 10]);
        let top = Block { x, y: GROUND - SIDE * count, colour: any_colour(chance) };
        add_wall(chance, Wall { count: count as usize, top }, &mut walls);
        x += SIDE + chance.one_of(&[0, 0, 1, 20, 90]);
    }
    walls
}

/// Walls that rest on, overhang, just touch or just miss each other and the ground.
pub fn heap(chance: &mut dyn Chance) -> Vec<Wall> {
    let count = chance.between(1, 3);
    let mut walls = vec![any_wall(chance, count)];
    if !chance.one_in(3) {
        walls[0].top.y = GROUND - SIDE * count - chance.one_of(&[0, 0, 0, 1, 2, 5]);
    }
    for _ in 0..chance.between(0, 5) {
        let (near, count) = (block_of(chance, &walls), chance.one_of(&[1, 1, 2, 3]));
        let across = chance.one_of(&[0, 0, 1, 15, SIDE - 1, SIDE, SIDE, SIDE + 1]) * chance.one_of(&[-1, 1]);
        let rise = chance.one_of(&[0, 10, SIDE, SIDE, SIDE, SIDE + 1, SIDE + 3, 2 * SIDE]);
        let (x, y) = (near.x + across, near.y - rise - SIDE * (count - 1));
        let top = Block { x, y, colour: any_colour(chance) };
        add_wall(chance, Wall { count: count as usize, top }, &mut walls);
    }
    walls
}

/// Some wall must have a block.
pub fn block_of(chance: &mut dyn Chance, walls: &[Wall]) -> Block {
    chance.one_of(&Vec::from_iter(walls.iter().copied().flat_map(gen_blocks)))
}

/// Puts the wall anywhere in the list, if there is room for it in the scene.
pub fn add_wall(chance: &mut dyn Chance, wall: Wall, walls: &mut Vec<Wall>) {
    let place = chance.pick(walls.len() + 1);
    walls.insert(place, wall);
    if !is_buildable(walls) {
        walls.remove(place);
    }
}
