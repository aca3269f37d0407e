//! The built-in level: three buildings, chosen by the seed.

use crate::engine::{Chance, Seeded};
use crate::games::ducks::colour::Colour;
use crate::games::ducks::launch::Launch;
use crate::games::ducks::rules::{Block, GROUND, SIDE, Setup};
use crate::games::ducks::transcript::fold;

/// Rows of colour letters, top first. A corner holds a block up, so the overhangs stand
/// until their feet are shot away.
type Building = &'static [&'static str];

const NEAR: [Building; 3] = [
    &[".g.", "ggg", "ggg", "ggg", ".n.", ".n."],
    &[".r.", "rrr", "rrr", "www", ".w.", ".w."],
    &["m.m", "mmm", ".m.", "ggg", ".g.", ".g."],
];
const MIDDLE: [Building; 3] = [
    &["ooooo", "ooooo", ".ooo.", "..r..", "..r..", "..r.."],
    &["..r..", ".rrr.", "rrrrr", "ooooo", ".o.o.", ".o.o."],
    &["..w..", ".ooo.", "ooooo", ".ooo.", "..r..", ".rrr."],
];
const FAR: [Building; 3] = [
    &["p.p", "bbb", "bcb", "bbb", "bcb", "bbb", ".b.", ".b."],
    &[".r.", "www", "wcw", "www", "www", ".b.", ".b.", "b.b"],
    &[".p.", "ppp", "ccc", "bbb", "ccc", "bbb", ".b.", "bbb"],
];
/// The left edge of each plot, and what may stand on it. The duck can reach the foot of them all.
const PLOTS: [(i32, [Building; 3]); 3] = [(330, NEAR), (450, MIDDLE), (630, FAR)];

pub fn town(seed: u64) -> Setup {
    let mut chance = Seeded::new(seed);
    let mut blocks = Vec::new();
    for (left, buildings) in PLOTS {
        let building = buildings[chance.pick(buildings.len())];
        for (floor, row) in (1..).zip(building.iter().rev()) {
            for (column, letter) in (0..).zip(row.chars()) {
                let colour = Colour::ALL.into_iter().find(|colour| colour.letter == letter);
                let (x, y) = (left + SIDE * column, GROUND - SIDE * floor);
                blocks.extend(colour.map(|colour| Block { x, y, colour }));
            }
        }
    }
    Setup { launch: Launch::Waiting, walls: fold(blocks) }
}
