//! Random numbers, colours and buildings.

use std::ops::RangeInclusive;

use super::super::colour::Colour;
use super::super::launch::WIDTH;
use super::super::rules::{Block, GROUND, SIDE, Wall, gen_blocks};
use super::fairness::is_buildable;
use crate::engine::Chance;

pub struct Dice<'a>(pub &'a mut dyn Chance);

impl Dice<'_> {
    pub fn within(&mut self, range: RangeInclusive<i32>) -> i32 {
        range.start() + self.0.pick((range.end() - range.start() + 1) as usize) as i32
    }

    pub fn one_in(&mut self, times: usize) -> bool {
        self.0.pick(times) == 0
    }

    pub fn among<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.0.pick(items.len())]
    }

    /// Either end of the range comes up often.
    pub fn edgy(&mut self, range: RangeInclusive<i32>) -> i32 {
        if self.one_in(4) { self.among(&[*range.start(), *range.end()]) } else { self.within(range) }
    }

    pub fn colour(&mut self) -> Colour {
        self.among(&Colour::ALL)
    }

    /// A wall anywhere in the scene.
    pub fn wall(&mut self, count: i32) -> Wall {
        let (x, y) = (self.edgy(0..=WIDTH - SIDE), self.edgy(0..=GROUND - SIDE * count.max(1)));
        Wall { count: count as usize, top: Block { x, y, colour: self.colour() } }
    }

    /// Walls that stand on the ground from `left` on, some of them side by side.
    pub fn skyline(&mut self, left: i32) -> Vec<Wall> {
        let (mut x, mut walls) = (self.within(left..=WIDTH - 4 * SIDE), Vec::new());
        for _ in 0..self.within(1..=3) {
            let count = self.among(&[1, 1, 2, 3, 3, 5, 10]);
            let top = Block { x, y: GROUND - SIDE * count, colour: self.colour() };
            self.add(Wall { count: count as usize, top }, &mut walls);
            x += SIDE + self.among(&[0, 0, 1, 20, 90]);
        }
        walls
    }

    /// Walls that rest on, overhang, just touch or just miss each other and the ground.
    pub fn heap(&mut self) -> Vec<Wall> {
        let count = self.within(1..=3);
        let mut walls = vec![self.wall(count)];
        if !self.one_in(3) {
            walls[0].top.y = GROUND - SIDE * count - self.among(&[0, 0, 0, 1, 2, 5]);
        }
        for _ in 0..self.within(0..=5) {
            let (near, count) = (self.block_of(&walls), self.among(&[1, 1, 2, 3]));
            let across = self.among(&[0, 0, 1, 15, SIDE - 1, SIDE, SIDE, SIDE + 1]) * self.among(&[-1, 1]);
            let rise = self.among(&[0, 10, SIDE, SIDE, SIDE, SIDE + 1, SIDE + 3, 2 * SIDE]);
            let (x, y) = (near.x + across, near.y - rise - SIDE * (count - 1));
            let top = Block { x, y, colour: self.colour() };
            self.add(Wall { count: count as usize, top }, &mut walls);
        }
        walls
    }

    /// Some wall must have a block.
    pub fn block_of(&mut self, walls: &[Wall]) -> Block {
        self.among(&Vec::from_iter(walls.iter().copied().flat_map(gen_blocks)))
    }

    /// Puts the wall anywhere in the list, if there is room for it in the scene.
    pub fn add(&mut self, wall: Wall, walls: &mut Vec<Wall>) {
        let place = self.0.pick(walls.len() + 1);
        walls.insert(place, wall);
        if !is_buildable(walls) {
            walls.remove(place);
        }
    }
}
