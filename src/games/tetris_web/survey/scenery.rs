//! What is on the board before any piece lands: mountains at the bottom, and a score or a preview at the top.

use super::measure::without_piece;
use super::opening::{Keys, Opening};
use crate::engine::referee::page::{Page, Stopped};
use crate::games::bricks::Cell;
use crate::games::tetris_web::fault::Side;
use crate::games::tetris_web::vision::{Area, Ground, Lattice, View};

/// How many other games are looked at, to tell what is random from a picture.
const OTHER_GAMES: u64 = 3;

/// Takes `lattice` down through any mountains to the floor, and starts it under anything that changes at the top.
/// `view` shows the first game without its piece. `pauses` says that a piece can be moved in time only with gravity off.
pub fn find_ground(
    page: &mut dyn Page,
    opening: &Opening,
    keys: &Keys,
    pauses: bool,
    view: View,
    lattice: &mut Lattice,
    canvas: Area,
) -> Result<Ground, Stopped> {
    let to_canvas = |lattice: &Lattice| {
        let rows = ((canvas.bottom as f32 - lattice.top) / lattice.cell_height + 0.25) as i32;
        Lattice { rows: rows.clamp(lattice.rows, 2 * lattice.rows), ..*lattice }
    };
    // Mountains are looked for from halfway to where the first piece landed.
    let halfway = |lattice: &Lattice| (lattice.rows / 2).max(5).min(lattice.rows - 1);
    let mut hidden_rows = rows_under_text(page, lattice)?;
    let ground = Ground::bare(view, &to_canvas(lattice), halfway(lattice));
    let mut others = Vec::new();
    if ground.is_uneven_from(halfway(lattice)) || ground.is_uneven_above(halfway(lattice)) {
        for seed in (1..=OTHER_GAMES).map(|game| opening.seed.wrapping_add(game)) {
            others.push(starting_board(page, opening, keys, pauses, seed, &ground.view, lattice)?);
        }
        let has_preview = |&row: &i32| {
            let varying =
                lattice.row(row).filter(|&cell| ground.varies(&others, lattice, cell)).count() as i32;
            (1..lattice.columns).contains(&varying)
        };
        hidden_rows =
            (0..lattice.rows / 3).rfind(has_preview).map_or(hidden_rows, |row| hidden_rows.max(row + 2));
    }
    lattice.top += hidden_rows as f32 * lattice.cell_height;
    lattice.rows -= hidden_rows;

    let (deep, landed, lane) = (to_canvas(lattice), lattice.rows, opening.sighting.piece.area);
    let mut ground = Ground::bare(ground.view, &deep, halfway(lattice));
    let is_in_lane = |cell: &Cell| (lane.left..lane.right).contains(&deep.cell(*cell).centre().x);
    let under: Vec<Cell> = deep.row(landed - 1).chain(deep.row(landed)).filter(is_in_lane).collect();
    let mountains = ground.uncover(&others, &deep, halfway(lattice), &under);
    // A frame or a margin under the floor has no row with both blocks and gaps.
    lattice.rows = (landed..deep.rows).find(|row| !mountains.contains(row)).unwrap_or(deep.rows);
    ground.covered.retain(|cell| cell.row < lattice.rows);
    Ok(ground)
}

/// How many rows at the top have numbers drawn over them that are large enough to be taken for blocks.
fn rows_under_text(page: &mut dyn Page, lattice: &Lattice) -> Result<i32, Stopped> {
    let numbers =
        page.texts()?.into_iter().filter(|text| text.is_drawn && text.text.contains(char::is_numeric));
    let is_in_the_way = |area: &Area| {
        area.overlaps(lattice.area().grown(-2)) && area.height() as f32 > 0.45 * lattice.cell_height
    };
    let areas = numbers.map(|text| Area::from(text.area)).filter(is_in_the_way);
    let rows = areas.map(|area| ((area.bottom as f32 - lattice.top) / lattice.cell_height + 0.7) as i32);
    Ok(rows.filter(|&rows| rows <= lattice.rows / 4).max().unwrap_or(0))
}

fn starting_board(
    page: &mut dyn Page,
    opening: &Opening,
    keys: &Keys,
    pauses: bool,
    seed: u64,
    like: &View,
    lattice: &Lattice,
) -> Result<View, Stopped> {
    opening.replay(page, seed)?;
    if pauses {
        page.hold(keys.up, keys.hold)?;
        page.advance(keys.move_frames)?;
    }
    let mut pushed = |side: Side, presses: i32| {
        for _ in 0..presses {
            page.hold(keys.towards(side), keys.hold)?;
            page.advance(keys.move_frames)?;
        }
        like.retake(page)
    };
    // The piece may start anywhere, but there may be no time to cross the whole board.
    let frames = opening.sighting.frames_per_row.filter(|_| !pauses).map_or(f32::MAX, |frames| 2.0 * frames);
    let presses = (lattice.columns / 2 + 1).min((frames / keys.move_frames as f32) as i32).max(4);
    let (at_left, at_right) = (pushed(Side::Left, presses)?, pushed(Side::Right, 2 * presses - 1)?);
    Ok(without_piece(&at_left, &at_right, lattice.area().centre().x))
}
