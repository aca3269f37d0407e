//! What the empty board looks like, even where blocks have covered it from the start.

use std::collections::{BTreeMap, BTreeSet};

use super::lattice::Lattice;
use super::view::{Area, View, distance};
use crate::engine::referee::page::Rgb;
use crate::games::bricks::Cell;

/// How far a cell of a plain or graded ground may be from what the cells above it suggest.
const SMOOTH: u8 = 22;
/// How far apart two drawings of the same block may be.
const SAME_BLOCK: u8 = 14;

/// The mean colour of each quarter of a cell, which hardly depends on where the cell is.
#[derive(Clone, Copy, Debug)]
pub struct Patch([Rgb; 4]);

impl Patch {
    pub fn of(view: &View, lattice: &Lattice, cell: Cell) -> Self {
        let area = lattice.middle(cell);
        let centre = area.centre();
        let (upper, lower) = (Area { bottom: centre.y, ..area }, Area { top: centre.y, ..area });
        let quarters =
            [upper, lower].map(|half| [Area { right: centre.x, ..half }, Area { left: centre.x, ..half }]);
        Self(
            [quarters[0][0], quarters[0][1], quarters[1][0], quarters[1][1]]
                .map(|quarter| view.mean(quarter)),
        )
    }

    pub fn distance(&self, other: &Self) -> u8 {
        (0..4).map(|quarter| distance(self.0[quarter], other.0[quarter])).max().unwrap_or(0)
    }

    /// Where a gradient that went from `earlier` to this is after as many steps again.
    fn continued(&self, earlier: &Self, steps: i32) -> Self {
        let channel =
            |now: u8, then: u8| (i32::from(now) + steps * (i32::from(now) - i32::from(then))).clamp(0, 255);
        Self(std::array::from_fn(|quarter| {
            std::array::from_fn(|index| channel(self.0[quarter][index], earlier.0[quarter][index]) as u8)
        }))
    }
}

#[derive(Clone)]
pub struct Ground {
    /// Right in every cell that is not `covered`.
    pub view: View,
    /// The cells that were never seen empty.
    pub covered: BTreeSet<Cell>,
    /// Whether the starting blocks differ from game to game.
    pub is_random: bool,
    seen: BTreeMap<Cell, Patch>,
    /// Whether a covered cell can be told from the cells above it. It cannot on a picture.
    is_smooth: bool,
    blocks: Vec<Patch>,
}

impl Ground {
    /// Takes every cell of the view to be empty. Those above `clear_rows` certainly are.
    pub fn bare(view: View, lattice: &Lattice, clear_rows: i32) -> Self {
        let seen = lattice.cells().map(|cell| (cell, Patch::of(&view, lattice, cell))).collect();
        let mut ground = Self {
            view,
            covered: BTreeSet::new(),
            is_random: false,
            seen,
            is_smooth: true,
            blocks: Vec::new(),
        };
        let upper: Vec<Cell> = (2..clear_rows).flat_map(|row| lattice.row(row)).collect();
        let rough = upper.iter().filter(|cell| !ground.fits_in(**cell, &ground.seen[cell])).count();
        ground.is_smooth = 10 * rough <= upper.len();
        ground
    }

    /// Whether anything from this row down could be a block.
    pub fn is_uneven_from(&self, row: i32) -> bool {
        self.seen.iter().any(|(&cell, patch)| cell.row >= row && !self.fits_in(cell, patch))
    }

    /// Whether anything is drawn in the upper rows, such as a preview.
    pub fn is_uneven_above(&self, row: i32) -> bool {
        let is_odd = |(cell, patch): (&Cell, &Patch)| {
            self.seen.get(&cell.moved(2, 0)).is_some_and(|below| below.distance(patch) > SMOOTH)
        };
        self.seen.iter().filter(|(cell, _)| cell.row + 2 < row).any(is_odd)
    }

    /// Whether a cell looks different at the start of any of these other games.
    pub fn varies(&self, others: &[View], lattice: &Lattice, cell: Cell) -> bool {
        let own = Patch::of(&self.view, lattice, cell);
        others.iter().any(|other| Patch::of(other, lattice, cell).distance(&own) > SMOOTH)
    }

    /// Finds the starting blocks from `first_row` down, given the boards with which other games start. Blocks
    /// that are the same in every game cannot be told from a picture, unless the first piece was `stopped_by` one.
    /// Returns the rows that have both blocks and gaps in some game.
    pub fn uncover(
        &mut self,
        others: &[View],
        lattice: &Lattice,
        first_row: i32,
        stopped_by: &[Cell],
    ) -> BTreeSet<i32> {
        let lower: Vec<Cell> = lattice.cells().filter(|cell| cell.row >= first_row).collect();
        let views: Vec<View> = std::iter::once(self.view.clone()).chain(others.iter().cloned()).collect();
        let patches =
            |cell: Cell| -> Vec<Patch> { views.iter().map(|view| Patch::of(view, lattice, cell)).collect() };
        let varies = |cell: Cell| self.varies(others, lattice, cell);
        // A ground whose colour is itself random differs above the blocks too.
        let is_comparable = !lattice.row(first_row).all(varies);
        let varying: Vec<Cell> =
            lower.iter().copied().filter(|&cell| is_comparable && varies(cell)).collect();
        self.is_random = varying.len() >= 2;
        let is_odd = |cell: &Cell| self.seen.get(cell).is_some_and(|patch| !self.fits_in(*cell, patch));
        let is_on_a_peak =
            stopped_by.iter().any(|cell| is_odd(cell) && !lattice.row(cell.row).all(|cell| is_odd(&cell)));
        if !(self.is_random || self.is_smooth && is_on_a_peak) {
            return BTreeSet::new();
        }
        for cell in lower {
            let mut found: Vec<(usize, Patch)> = patches(cell).into_iter().enumerate().collect();
            let guess = self.guess(cell);
            found.sort_by_key(|(_, patch)| guess.map_or(0, |guess| guess.distance(patch)));
            let (index, best) = found[0];
            let is_empty =
                if self.is_smooth { self.fits_in(cell, &best) } else { !self.is_known_block(&best) };
            for (_, patch) in found.iter().filter(|(_, patch)| !is_empty || patch.distance(&best) > SMOOTH) {
                self.learn_block(*patch);
            }
            if is_empty {
                self.view.paste(&views[index], lattice.cell(cell));
                self.seen.insert(cell, best);
            } else {
                self.covered.insert(cell);
                self.seen.remove(&cell);
            }
        }
        let has_gap = |row: &i32| lattice.row(*row).any(|cell| !self.covered.contains(&cell));
        self.covered
            .iter()
            .map(|cell| cell.row)
            .filter(has_gap)
            .chain(varying.iter().map(|cell| cell.row))
            .collect()
    }

    /// Whether a block is drawn in a cell that is `covered`.
    pub fn holds_block(&self, cell: Cell, patch: &Patch) -> bool {
        if self.is_smooth { !self.fits_in(cell, patch) } else { self.is_known_block(patch) }
    }

    /// Whether [`Ground::holds_block`] needs to be shown what blocks look like.
    pub fn learns_blocks(&self) -> bool {
        !self.is_smooth && !self.covered.is_empty()
    }

    pub fn learn_block(&mut self, patch: Patch) {
        if self.blocks.iter().all(|block| block.distance(&patch) > SAME_BLOCK / 2) {
            self.blocks.push(patch);
        }
    }

    fn is_known_block(&self, patch: &Patch) -> bool {
        self.blocks.iter().any(|block| block.distance(patch) <= SAME_BLOCK)
    }

    fn fits_in(&self, cell: Cell, patch: &Patch) -> bool {
        let above = self.above(cell).map(|(_, above)| above);
        above.is_none()
            || above.into_iter().chain(self.guess(cell)).any(|guess| guess.distance(patch) <= SMOOTH)
    }

    /// The nearest empty cell above. Rows are taken two at a time, for the sake of stripes and chequers.
    fn above(&self, cell: Cell) -> Option<(i32, Patch)> {
        (1..=cell.row / 2).find_map(|steps| Some((steps, *self.seen.get(&cell.moved(-2 * steps, 0))?)))
    }

    fn guess(&self, cell: Cell) -> Option<Patch> {
        let (steps, above) = self.above(cell)?;
        let earlier = self.seen.get(&cell.moved(-2 * steps - 2, 0)).filter(|_| self.is_smooth);
        Some(earlier.map_or(above, |earlier| above.continued(earlier, steps)))
    }

    /// Whether most of a column looks unlike its neighbour, on a ground whose other columns are alike.
    pub fn has_edge_between(&self, lattice: &Lattice, inner: i32, outer: i32) -> bool {
        let differs = |one: i32, other: i32| {
            let patch = |row, column| self.seen.get(&Cell { row, column });
            let is_unlike = |&row: &i32| {
                patch(row, one).zip(patch(row, other)).is_some_and(|(one, other)| {
                    (0..4).all(|quarter| distance(one.0[quarter], other.0[quarter]) > 10)
                })
            };
            4 * (0..lattice.rows / 2).filter(is_unlike).count() as i32 > 3 * (lattice.rows / 2)
        };
        let inward = inner - outer;
        let is_even_inside = (0..2).all(|back| !differs(inner + back * inward, inner + (back + 2) * inward));
        self.is_smooth && is_even_inside && differs(outer, inner) && differs(outer, inner + inward)
    }
}
