//! Learning a page: how it starts, its keys, and where its board is. What that shows of the rules is judged too.

mod edges;
mod measure;
mod opening;
mod scenery;
mod speed;
mod watch;

pub use opening::{Keys, Opening, start};
pub use watch::{stir, watch};

use super::behaviours::MOVES;
use super::fault::{Fault, Side};
use super::findings::{Findings, Halt, picture};
use super::vision::{Area, Ground, Lattice, Reader, Style};
use crate::engine::referee::page::{Moment, Page};
use edges::Slide;

/// All that is needed to play a page.
#[derive(Clone)]
pub struct Survey {
    pub opening: Opening,
    pub keys: Keys,
    pub reader: Reader,
    /// When the first game showed its first piece.
    pub start: Moment,
    /// `None` if the piece does not fall.
    pub frames_per_row: Option<f32>,
    /// Whether the piece is drawn between rows as it falls.
    pub falls_smoothly: bool,
    /// Whether the columns that a piece can reach may not be those of the page's own array.
    pub is_width_in_doubt: bool,
}

pub fn survey(page: &mut dyn Page, seed: u64, findings: &mut Findings) -> Result<Survey, Halt> {
    let (opening, keys) = Opening::find(page, seed)?;
    let Some(mut keys) = keys else {
        let fall = edges::fall(page, &opening, None, &opening.sighting.ground)?;
        speed::judge(&opening, &fall, opening.sighting.piece.block_size(), findings);
        return Err(Halt::Lost("none of the usual keys moved the piece sideways"));
    };
    let slides = [
        edges::slide(page, &opening, &mut keys, Side::Left)?,
        edges::slide(page, &opening, &mut keys, Side::Right)?,
    ];
    let view = measure::without_piece(&slides[0].view, &slides[1].view, measure::middle(&slides));
    let centre = opening.sighting.piece.area.centre();
    let canvases = page.layout()?.canvases.into_iter().map(|canvas| Area::from(canvas.area));
    let canvas =
        canvases.filter(|area| area.contains(centre)).min_by_key(|area| area.height()).unwrap_or(view.area);

    let fall = edges::fall(page, &opening, Some(&keys), &view)?;
    let lattice = measure::lattice(&opening, &slides, &fall, canvas);
    let row_height =
        lattice.as_ref().map_or(opening.sighting.piece.block_size(), |lattice| lattice.cell_height);
    let frames_per_row = speed::judge(&opening, &fall, row_height, findings);
    let mut lattice = lattice?;
    let falls_smoothly = measure::row_pitch(&fall.samples, row_height).is_none();
    let is_width_in_doubt =
        judge_walls(&slides, &Ground::bare(view.clone(), &lattice, 0), &mut lattice, findings)
            || Side::BOTH.iter().any(|&side| measure::seems_wider(&view, &lattice, canvas, side));
    let ground =
        scenery::find_ground(page, &opening, &keys, slides[0].is_paused, view, &mut lattice, canvas)?;
    let has_ghost = measure::has_ghost(&slides);
    log::debug!(
        "the board is {lattice:?}; ghost: {has_ghost}; cells never seen empty: {}",
        ground.covered.len()
    );

    opening.replay(page, seed)?;
    // The piece may start above the rows that are read.
    let rows_above = ((lattice.top - opening.sighting.piece.area.top as f32) / lattice.cell_height).round();
    page.advance(if rows_above > 0.0 {
        ((rows_above + 1.0) * frames_per_row.unwrap_or(0.0)) as u32
    } else {
        0
    })?;
    for style in Style::ALL {
        let mut reader = Reader::new(lattice, ground.clone(), has_ghost, style);
        let first = opening.sighting.piece.shape;
        if reader.look(page)?.split().zip(first).is_some_and(|((piece, _), first)| piece.has_shape_of(&first))
        {
            return Ok(Survey {
                opening,
                keys,
                reader,
                start: page.now(),
                frames_per_row,
                falls_smoothly,
                is_width_in_doubt,
            });
        }
    }
    Err(Halt::Lost("it found the board, but could not read the blocks on it"))
}

/// Cuts `lattice` to the board as it is drawn, and returns whether its width is in doubt.
fn judge_walls(slides: &[Slide; 2], ground: &Ground, lattice: &mut Lattice, findings: &mut Findings) -> bool {
    let (whole, mut is_in_doubt) = (*lattice, false);
    for (side, slide) in Side::BOTH.into_iter().zip(slides) {
        let start = (slide.stops[0].piece.area.centre().x as f32 - whole.left) / whole.cell_width;
        let outside =
            measure::columns_outside(ground, &whole, side, start as i32).min(slide.stops.len() as i32 - 1);
        // A piece that did stop may be one column out, by a slip. Any more is part of the board's own look.
        let outside = if slide.left_at.is_none() && outside > 1 { 0 } else { outside };
        lattice.columns -= outside;
        if side == Side::Left {
            lattice.left += outside as f32 * lattice.cell_width;
        }
        let inside = slide.stops.len() - 1 - outside as usize;
        let Some(after) = slide.stops.get(inside + 1).map(|stop| stop.moment).or(slide.left_at) else {
            findings.hold(&[MOVES, side.wall()]);
            continue;
        };
        is_in_doubt |= outside > 0 || inside as i32 > whole.columns / 2 + 1;
        let before = slide.stops[inside];
        let pictures = vec![
            picture(format!("The piece at the {side} wall"), before.moment, vec![before.piece.area.into()]),
            picture(format!("After one more move to the {side}"), after, Vec::new()),
        ];
        findings.hold(&[MOVES]);
        findings.report(Fault::ThroughWall { side }, pictures);
    }
    is_in_doubt
}
