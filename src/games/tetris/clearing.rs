//! Clearing full rows, and what falls afterwards.

use crate::games::bricks::{Cell, Grid};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clear {
    /// Connected groups fall as far as they can, and may fill more rows.
    Cascade,
    /// All above a cleared row moves down one, gaps and all.
    Shift,
}

/// Returns the number that each cleared row had when it was full.
pub fn clear_full_rows(grid: &mut Grid, clear: Clear) -> Vec<usize> {
    let mut cleared = Vec::new();
    loop {
        let full = grid.full_rows();
        if full.is_empty() {
            return cleared;
        }
        match clear {
            Clear::Shift => full.iter().for_each(|&row| grid.delete_row(row)),
            Clear::Cascade => {
                full.iter().for_each(|&row| grid.empty_row(row));
                let_groups_fall(grid);
            }
        }
        cleared.extend(full);
    }
}

/// Blocks that are joined by their sides, each with its letter.
type Group = Vec<(Cell, char)>;

/// Groups fall together, so that their order cannot matter, and each stops when it meets one at rest.
pub fn let_groups_fall(grid: &mut Grid) {
    // The grid holds the groups that have come to rest.
    let mut falling = take_groups(grid);
    while !falling.is_empty() {
        match falling.iter().position(|group| is_resting(group, grid)) {
            Some(resting) => {
                falling
                    .swap_remove(resting)
                    .into_iter()
                    .for_each(|(cell, block)| grid.set(cell, Some(block)));
            }
            None => falling.iter_mut().flatten().for_each(|(cell, _)| cell.row += 1),
        }
    }
}

fn is_resting(group: &Group, at_rest: &Grid) -> bool {
    let mut beneath = group.iter().map(|(cell, _)| cell.moved(1, 0));
    beneath.any(|cell| !at_rest.contains(cell) || at_rest.brick(cell).is_some())
}

/// Leaves the grid empty.
fn take_groups(grid: &mut Grid) -> Vec<Group> {
    let seeds: Vec<Cell> = grid.bricks().map(|(cell, _)| cell).collect();
    let mut take_group = |seed| {
        let (mut group, mut to_visit) = (Group::new(), vec![seed]);
        while let Some(cell) = to_visit.pop() {
            if let Some(block) = grid.brick(cell) {
                grid.set(cell, None);
                group.push((cell, block));
                to_visit.extend([cell.moved(-1, 0), cell.moved(1, 0), cell.moved(0, -1), cell.moved(0, 1)]);
            }
        }
        group
    };
    seeds.into_iter().map(&mut take_group).filter(|group| !group.is_empty()).collect()
}
