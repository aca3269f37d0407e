//! What differs between two views, and which of that looks like a tetromino.

use super::view::{Area, View, distance};
use crate::games::bricks::Cell;
use crate::games::tetris_web::piece::Piece;

/// Gaps of up to this many pixels, as between the blocks of a piece, do not split a blob.
const WIDEST_GAP: i32 = 6;
const SMALLEST_BLOCK: i32 = 5;

/// The pixels of a view that stand out.
pub struct Mask<'a> {
    view: &'a View,
    is_set: Vec<bool>,
}

/// Pixels of a mask that lie together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blob {
    pub area: Area,
    /// How many of the page's pixels it covers.
    pub mass: i32,
    /// The tetromino that it looks like, in the top left corner.
    pub shape: Option<Piece>,
}

impl<'a> Mask<'a> {
    /// Both views are of the same pixels.
    pub fn between(view: &'a View, other: &View, contrast: u8) -> Self {
        let mut is_set = vec![false; view.image.pixels.len()];
        let width = view.image.width as usize;
        // Most rows are the same, which is quick to see.
        for y in (0..view.image.height as usize)
            .filter(|&y| view.row(y).as_flattened() != other.row(y).as_flattened())
        {
            for (x, (&one, &other)) in view.row(y).iter().zip(other.row(y)).enumerate() {
                is_set[y * width + x] = distance(one, other) > contrast;
            }
        }
        Self { view, is_set }
    }

    pub fn of(view: &'a View, test: impl Fn([u8; 3]) -> bool) -> Self {
        Self { view, is_set: view.image.pixels.iter().map(|&pixel| test(pixel)).collect() }
    }

    /// The share of `area` that is set.
    pub fn density(&self, area: Area) -> f32 {
        let ([across, down], width) = (self.view.span(area), self.view.image.width as usize);
        let all = (across.len() * down.len()).max(1);
        let set =
            down.flat_map(|y| &self.is_set[y * width..][across.clone()]).filter(|&&is_set| is_set).count();
        set as f32 / all as f32
    }

    /// Those that are at least as large as a block, from the top down.
    pub fn blobs(&self) -> Vec<Blob> {
        let View { area, step, image } = self.view;
        let mut blobs: Vec<Blob> = Vec::new();
        for (y, row) in (0..).zip(self.is_set.chunks(image.width.max(1) as usize)) {
            if !row.contains(&true) {
                continue;
            }
            let (mut left, top) = (area.left, area.top + y * step);
            for run in row.chunk_by(bool::eq) {
                let right = left + run.len() as i32 * step;
                if run[0] {
                    let area = Area { left, top, right, bottom: top + step };
                    join(&mut blobs, Blob { area, mass: (right - left) * step, shape: None });
                }
                left = right;
            }
        }
        blobs.retain(|blob| blob.area.width().min(blob.area.height()) >= SMALLEST_BLOCK);
        blobs.iter_mut().for_each(|blob| blob.shape = self.shape_in(blob.area));
        blobs.sort_by_key(|blob| (blob.area.top, blob.area.left));
        blobs
    }

    fn shape_in(&self, area: Area) -> Option<Piece> {
        [(3, 2), (2, 3), (2, 2), (4, 1), (1, 4)].into_iter().find_map(|(columns, rows)| {
            let (width, height) = (area.width() / columns, area.height() / rows);
            if width.min(height) < SMALLEST_BLOCK || 3 * width.max(height) > 5 * width.min(height) {
                return None;
            }
            let density = |Cell { row, column }: Cell| {
                let (left, top) =
                    (area.left + area.width() * column / columns, area.top + area.height() * row / rows);
                self.density(Area { left, top, right: left + width, bottom: top + height })
            };
            let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| Cell { row, column }));
            let mut cells: Vec<(f32, Cell)> = cells.map(|cell| (density(cell), cell)).collect();
            cells.sort_by(|one, other| other.0.total_cmp(&one.0));
            let (faintest, next) = (cells[3].0, cells.get(4).map_or(0.0, |cell| cell.0));
            if faintest < 0.15 || faintest < 0.55 * cells[0].0 || next > 0.6 * faintest {
                return None;
            }
            let piece = Piece::of(&cells[..4].iter().map(|cell| cell.1).collect::<Vec<_>>())?;
            (piece.width() == columns && piece.height() == rows).then_some(piece)
        })
    }
}

/// Adds `new`, merged with every blob whose bounds it is near.
fn join(blobs: &mut Vec<Blob>, mut new: Blob) {
    let is_near = |one: Area, other: Area| one.grown(WIDEST_GAP + 1).overlaps(other);
    while let Some(index) = blobs.iter().rposition(|blob| is_near(blob.area, new.area)) {
        let old = blobs.swap_remove(index);
        (new.area, new.mass) = (new.area.union(old.area), new.mass + old.mass);
    }
    blobs.push(new);
}

impl Blob {
    /// The width of one of its blocks, roughly.
    pub fn block_size(&self) -> f32 {
        self.area.width() as f32 / self.shape.map_or(1, |shape| shape.width()) as f32
    }

    /// Whether it is the same tetromino at the same size, to within `slack` pixels.
    pub fn is_like(&self, other: &Self, slack: i32) -> bool {
        self.shape.is_some()
            && self.shape == other.shape
            && (self.area.width() - other.area.width()).abs() <= slack
            && (self.area.height() - other.area.height()).abs() <= slack
    }
}
