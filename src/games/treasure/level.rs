//! The built-in level: ruins, and beyond them a vault in which the snake guards the treasure.

use std::collections::BTreeSet;

use super::map::{Cell, Map, Pieces, Tile};
use crate::engine::{Chance, Seeded};

const ROWS: usize = 15;
const COLUMNS: usize = 20;
/// The vault runs from this column to the right border.
const VAULT_WALL: usize = 13;
/// Between its top and bottom walls.
const VAULT_ROWS: usize = 5;
const RUINED_WALLS: usize = 30;

/// A map that meets every assumption of the handout, so that a recorded game is a fair case.
pub fn generate(seed: u64) -> Map {
    let chance = &mut Seeded::new(seed);
    let top = 2 + chance.pick(ROWS - VAULT_ROWS - 5);
    let bottom = top + VAULT_ROWS + 1;
    let middle = top.midpoint(bottom);
    let start = Pieces {
        player: Cell { row: chance.pick(ROWS), column: 0 },
        snake: Cell { row: middle, column: COLUMNS - 3 },
        lantern: Some(Cell { row: 2 + chance.pick(ROWS - 4), column: 3 + chance.pick(3) }),
    };
    let treasure = Cell { row: middle - 1 + chance.pick(3), column: COLUMNS - 1 };
    let mut map = Map { rows: ROWS, columns: COLUMNS, walls: vault(top, bottom, chance), treasure, start };
    for _ in 0..RUINED_WALLS {
        let mut built = map.clone();
        built.walls.extend(ruined_wall(chance).filter(|&cell| map.tile(start, cell) == Tile::Empty));
        if is_all_in_reach(&built) {
            map = built;
        }
    }
    map
}

/// It has a door at the top and another at the bottom, so that the player can go round the snake.
fn vault(top: usize, bottom: usize, chance: &mut dyn Chance) -> BTreeSet<Cell> {
    let mut walls: BTreeSet<Cell> = (top..=bottom).map(|row| Cell { row, column: VAULT_WALL }).collect();
    for row in [top, bottom] {
        let door = VAULT_WALL + 1 + chance.pick(2);
        walls.extend(
            (VAULT_WALL..COLUMNS).filter(|&column| column != door).map(|column| Cell { row, column }),
        );
    }
    walls
}

/// A straight wall left of the vault. Odd rows and columns leave passages between the walls.
fn ruined_wall(chance: &mut dyn Chance) -> impl Iterator<Item = Cell> {
    let (row, column) = (1 + 2 * chance.pick(ROWS / 2), 1 + 2 * chance.pick(VAULT_WALL / 2));
    let (is_upright, length) = (chance.pick(3) > 0, 3 + 2 * chance.pick(2));
    let back = 2 * chance.pick(2);
    let cells = (0..length).filter_map(move |along| {
        Some(if is_upright {
            Cell { row: (row + along).checked_sub(back)?, column }
        } else {
            Cell { row, column: (column + along).checked_sub(back)? }
        })
    });
    cells.filter(|cell| cell.row < ROWS && cell.column < VAULT_WALL)
}

/// Whether the player can walk to every open cell without crossing the lantern or the treasure.
fn is_all_in_reach(map: &Map) -> bool {
    let dead_ends: Vec<Cell> = map.start.lantern.into_iter().chain([map.treasure]).collect();
    map.walking_distances(&dead_ends).len() + map.walls.len() == map.rows * map.columns
}
