//! Which cells of the board hold a block.

use super::ground::{Ground, Patch};
use super::lattice::Lattice;
use super::reading::Reading;
use super::view::{Area, CONTRAST, View, distance};
use crate::engine::referee::page::{Page, Rgb, Stopped};
use crate::games::bricks::{Cell, DEBRIS};

/// About how many pixels are looked at across a cell, and down it.
const SAMPLES: f32 = 8.0;
/// The least contrast that is ever asked of a block.
const FAINT: u8 = 8;

/// How a page's blocks stand out from its ground.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// How far from the ground's colour a block is, at least.
    contrast: u8,
    /// Whether only the outline of a block is drawn.
    is_hollow: bool,
}

impl Style {
    /// In the order to try them. A page may shade the columns under the piece, more faintly than it draws a block.
    pub const ALL: [Self; 5] = [
        Self { contrast: CONTRAST, is_hollow: false },
        Self { contrast: 40, is_hollow: false },
        Self { contrast: 70, is_hollow: false },
        Self { contrast: FAINT, is_hollow: false },
        Self { contrast: CONTRAST, is_hollow: true },
    ];
}

#[derive(Clone)]
pub struct Reader {
    pub lattice: Lattice,
    pub ground: Ground,
    /// Whether the page shows where the piece would land.
    pub has_ghost: bool,
    style: Style,
    /// The pixels of the ground that are looked at.
    sampled: View,
}

/// Blocks one above another in a column, in rows from the top of the board.
struct Run {
    column: i32,
    start: f32,
    blocks: i32,
}

impl Reader {
    pub fn new(lattice: Lattice, ground: Ground, has_ghost: bool, style: Style) -> Self {
        let size = lattice.cell_width.min(lattice.cell_height);
        let skip =
            if style.is_hollow { 1.0 } else { (size / SAMPLES / ground.view.step as f32).round().max(1.0) };
        let sampled = ground.view.part(lattice.area(), skip as usize);
        Self { lattice, ground, has_ghost, style, sampled }
    }

    pub fn look(&mut self, page: &mut dyn Page) -> Result<Reading, Stopped> {
        let view = self.sampled.retake(page)?;
        let tint = self.tint(&view);
        let runs: Vec<Run> =
            (0..self.lattice.columns).flat_map(|column| self.runs(&view, tint, column)).collect();
        // A piece that is between two rows is put wholly in the nearer one.
        let offset = |run: &Run| run.start - run.start.round();
        let between = runs.iter().map(offset).find(|offset| offset.abs() > 0.3).unwrap_or(0.0);
        let mut blocks = self.lattice.empty_grid();
        for run in &runs {
            let first = if offset(run).abs() > 0.3 { run.start - between } else { run.start }.round() as i32;
            (first..first + run.blocks)
                .for_each(|row| blocks.set(Cell { row, column: run.column }, Some(DEBRIS)));
        }
        if self.ground.learns_blocks() && between == 0.0 && runs.iter().all(|run| offset(run).abs() < 0.12) {
            for (cell, _) in blocks.bricks() {
                self.ground.learn_block(Patch::of(&view, &self.lattice, cell));
            }
        }
        for &cell in &self.ground.covered {
            let is_block = self.ground.holds_block(cell, &Patch::of(&view, &self.lattice, cell));
            blocks.set(cell, is_block.then_some(DEBRIS));
        }
        Ok(Reading { blocks, view, lattice: self.lattice, has_ghost: self.has_ghost, moment: page.now() })
    }

    /// If these cells were read as empty but all differ a little from the ground, it looks for fainter blocks
    /// from now on, and says so.
    pub fn notice_faint_blocks(&mut self, reading: &Reading, cells: &[Cell]) -> bool {
        let is_drawn = |&cell: &Cell| {
            let area = self.lattice.middle(cell);
            distance(reading.view.mean(area), self.sampled.mean(area)) > 3
                && !self.ground.covered.contains(&cell)
        };
        let is_faint = cells.iter().all(is_drawn);
        if is_faint {
            self.style.contrast = FAINT;
        }
        is_faint
    }

    /// How the colour of the whole ground has changed, as it may with the level or during a pause.
    fn tint(&self, view: &View) -> [i16; 3] {
        let upper = view.image.pixels.len() / 3;
        let pairs = || view.image.pixels[..upper].iter().zip(&self.sampled.image.pixels).step_by(23);
        std::array::from_fn(|channel| {
            let mut changes: Vec<i16> =
                pairs().map(|(now, then)| i16::from(now[channel]) - i16::from(then[channel])).collect();
            changes.sort_unstable();
            changes.get(changes.len() / 2).copied().unwrap_or(0)
        })
    }

    fn runs(&self, view: &View, tint: [i16; 3], column: i32) -> Vec<Run> {
        let lattice = &self.lattice;
        let first = Cell { row: 0, column };
        let strip = if self.style.is_hollow { lattice.cell(first).grown(-1) } else { lattice.middle(first) };
        let strip = Area { top: view.area.top, bottom: view.area.bottom, ..strip };
        let [across, down] = view.span(strip);
        let row_at =
            |y: usize| ((view.area.top + y as i32 * view.step) as f32 - lattice.top) / lattice.cell_height;
        let tinted = |pixel: Rgb| -> Rgb {
            if tint == [0; 3] {
                return pixel;
            }
            std::array::from_fn(|channel| (i16::from(pixel[channel]) + tint[channel]).clamp(0, 255) as u8)
        };
        let is_lit = |&y: &usize| {
            let (now, then) = (&view.row(y)[across.clone()], &self.sampled.row(y)[across.clone()]);
            if now.as_flattened() == then.as_flattened() {
                return false;
            }
            let is_off_ground = |&x: &usize| distance(now[x], tinted(then[x])) > self.style.contrast;
            let [left, right] =
                [0..now.len() / 2, now.len() / 2..now.len()].map(|half| half.filter(is_off_ground).count());
            let is_block =
                if self.style.is_hollow { left.min(right) > 0 } else { 2 * (left + right) >= now.len() };
            is_block && !self.ground.covered.contains(&Cell { row: row_at(y) as i32, column })
        };
        let half = view.step as f32 / lattice.cell_height / 2.0;
        // The top and bottom of each stretch of lit pixels. A narrow gap is a line between or within blocks.
        let mut stretches: Vec<(f32, f32)> = Vec::new();
        for row in down.filter(is_lit).map(row_at) {
            match stretches.last_mut() {
                Some((_, bottom)) if row - half - *bottom < 0.42 => *bottom = row + half,
                _ => stretches.push((row - half, row + half)),
            }
        }
        let run = |(top, bottom): (f32, f32)| {
            let blocks = (bottom - top + 0.08).round();
            // A piece that is entering may be cut off at the top.
            let start = if top < 0.1 { bottom - blocks } else { (top + bottom - blocks) / 2.0 };
            Run { column, start, blocks: blocks as i32 }
        };
        stretches.into_iter().map(run).filter(|run| run.blocks > 0).collect()
    }
}
