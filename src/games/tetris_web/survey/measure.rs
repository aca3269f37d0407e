//! From the places that the first piece reached to the board's cells, and a reader for them.

use std::f32::consts::TAU;

use super::edges::{Fall, MOST_COLUMNS, Slide};
use super::opening::Opening;
use crate::games::bricks::Cell;
use crate::games::tetris_web::fault::Side;
use crate::games::tetris_web::findings::Halt;
use crate::games::tetris_web::vision::{Area, Ground, Lattice, Mask, View};

/// The canvases with neither the piece nor its ghost: each side is taken from when the piece was on the other.
pub fn without_piece(at_left: &View, at_right: &View, middle: i32) -> View {
    let mut ground = at_left.clone();
    ground.paste(at_right, Area { right: middle, ..ground.area });
    ground
}

pub fn middle([left, right]: &[Slide; 2]) -> i32 {
    left.last.piece.area.right.midpoint(right.last.piece.area.left)
}

/// Whether something far under the piece moves sideways with it.
pub fn has_ghost([left, right]: &[Slide; 2]) -> bool {
    let (piece, lowest) = (left.last.piece, left.last.piece.area.bottom.max(right.last.piece.area.bottom));
    let under = Area { top: lowest + piece.block_size() as i32, bottom: left.view.area.bottom, ..piece.area };
    let changed =
        Mask::between(&left.view, &right.view, 6).density(under) * (under.width() * under.height()) as f32;
    changed > piece.mass as f32 / 3.0
}

/// The cells between the walls, from where pieces enter down to where the first one landed.
pub fn lattice(
    opening: &Opening,
    [left, right]: &[Slide; 2],
    fall: &Fall,
    canvas: Area,
) -> Result<Lattice, Halt> {
    const UNEVEN: Halt = Halt::Lost("the first piece does not move from cell to cell of a grid");
    let sighting = &opening.sighting;
    let (piece, shape) = (sighting.piece, sighting.piece.shape.ok_or(UNEVEN)?);
    let moves = (left.stops.len() + right.stops.len() - 2) as i32;
    let (from, to) = (left.last.piece.area, right.last.piece.area);
    let mut cell_width = (to.centre().x - from.centre().x) as f32 / moves.max(1) as f32;
    let columns = moves + shape.width();
    if !(0.7..1.4).contains(&(cell_width / piece.block_size())) || !(5..=MOST_COLUMNS).contains(&columns) {
        return Err(UNEVEN);
    }
    // The usual sizes are exact: an equal share of the canvas, or a whole number of pixels.
    let error = 1.2 * sighting.ground.step as f32 / moves as f32;
    let exact = [canvas.width() as f32 / columns as f32, cell_width.round()];
    cell_width = exact.into_iter().find(|exact| (exact - cell_width).abs() <= error).unwrap_or(cell_width);
    let gutter = shape.width() as f32 * cell_width - piece.area.width() as f32;

    let drawn_height = (piece.area.height() as f32 + gutter) / shape.height() as f32;
    let is_square = (drawn_height - cell_width).abs() <= sighting.slack() as f32 / shape.height() as f32;
    let cell_height = match row_pitch(&fall.samples, drawn_height) {
        Some(pitch) if (pitch - cell_width).abs() > 0.012 * cell_width + error => pitch,
        None if !is_square => canvas.height() as f32 / (canvas.height() as f32 / drawn_height).round(),
        _ => cell_width,
    };
    let mut bottom = fall.bottom as f32 + gutter / 2.0;
    if (bottom - canvas.bottom as f32).abs() < 0.15 * cell_height {
        bottom = canvas.bottom as f32;
    }
    let rows_to = |top: i32, spare: f32| ((bottom - top as f32) / cell_height + spare).floor() as i32;
    let (entered, whole) = (rows_to(sighting.highest, 0.5), rows_to(canvas.top, 0.25));
    // Pieces may enter a row below the top. Further up there may be a heading.
    let rows = if whole <= entered + 1 { whole } else { entered };
    if rows < 6 {
        return Err(Halt::Lost("it could not take the first piece to the floor of the board"));
    }
    let left = (from.left + to.right) as f32 / 2.0 - columns as f32 * cell_width / 2.0;
    Ok(Lattice { left, top: bottom - rows as f32 * cell_height, cell_width, cell_height, columns, rows })
}

/// The height of a row, near `roughly`, if the piece falls from row to row.
pub fn row_pitch(samples: &[(u32, i32)], roughly: f32) -> Option<f32> {
    let agreement = |pitch: f32| {
        let angles = samples.iter().map(|&(_, top)| TAU * top as f32 / pitch);
        let (x, y) = angles.fold((0.0, 0.0), |(x, y), angle| (x + angle.cos(), y + angle.sin()));
        f32::hypot(x, y) / samples.len() as f32
    };
    let pitches = (-150..=150).map(|step| roughly * (1.0 + step as f32 / 1000.0));
    let (best, pitch) =
        pitches.map(|pitch| (agreement(pitch), pitch)).max_by(|one, other| one.0.total_cmp(&other.0))?;
    (samples.len() >= 10 && best > 0.85).then_some(pitch)
}

/// How many columns on this side lie beyond the edge of the board as it is drawn.
pub fn columns_outside(ground: &Ground, lattice: &Lattice, side: Side, start: i32) -> i32 {
    let last = if side == Side::Left { 0 } else { lattice.columns - 1 };
    let beyond = |inner: i32| (last - inner) * side.step();
    let mut inners = std::iter::successors(Some(start), |inner| Some(inner + side.step()))
        .take_while(|&inner| beyond(inner) > 0);
    inners.find(|&inner| ground.has_edge_between(lattice, inner, inner + side.step())).map_or(0, beyond)
}

/// Whether the board seems to be drawn one column wider on just this side than the pieces can go.
pub fn seems_wider(view: &View, lattice: &Lattice, canvas: Area, side: Side) -> bool {
    let wider =
        Lattice { left: lattice.left - 2.0 * lattice.cell_width, columns: lattice.columns + 4, ..*lattice };
    let ground = Ground::bare(view.clone(), &wider, 0);
    let spare_columns = |side: Side| {
        let wall = if side == Side::Left { 2 } else { lattice.columns + 1 };
        let is_on_board = |&column: &i32| {
            let area = wider.middle(Cell { row: 1, column });
            area.left >= canvas.left
                && area.right <= canvas.right
                && !ground.has_edge_between(&wider, column - side.step(), column)
        };
        [wall + side.step(), wall + 2 * side.step()].into_iter().take_while(is_on_board).count()
    };
    Side::BOTH.iter().all(|&other| spare_columns(other) == usize::from(other == side))
}
