//! Finding the walls and the floor, by taking the first piece to each.

use super::opening::{Keys, Opening};
use crate::engine::referee::page::{Moment, Page};
use crate::games::tetris_web::fault::Side;
use crate::games::tetris_web::findings::Halt;
use crate::games::tetris_web::vision::{Area, Blob, CONTRAST, Mask, View};

pub const MOST_COLUMNS: i32 = 48;
const MOST_ROWS: usize = 60;
const LOST_SIGHT: Halt = Halt::Lost("it lost sight of the first piece while moving it to a wall");

/// One place of the piece on its way to a wall.
#[derive(Clone, Copy)]
pub struct Stop {
    pub piece: Blob,
    pub moment: Moment,
}

pub struct Slide {
    /// Where the piece started, and where each move took it while it was whole.
    pub stops: Vec<Stop>,
    pub last: Stop,
    /// All the canvases at the last stop.
    pub view: View,
    /// When it was no longer whole, if it went out of sight.
    pub left_at: Option<Moment>,
    /// Whether the up key was pressed first, to gain time.
    pub is_paused: bool,
}

/// Moves the first piece as far as it will go. `keys` is slowed down if the page misses presses.
pub fn slide(page: &mut dyn Page, opening: &Opening, keys: &mut Keys, side: Side) -> Result<Slide, Halt> {
    let is_hurried = opening
        .sighting
        .frames_per_row
        .is_some_and(|frames| 8.0 * frames < (9 * keys.move_frames + 40) as f32);
    match slide_once(page, opening, keys, side, is_hurried) {
        Ok(slide) if slide.stops.len() > 1 || !is_hurried => Ok(slide),
        Err(Halt::Stopped(stopped)) => Err(stopped.into()),
        first => slide_once(page, opening, keys, side, !is_hurried).or(first),
    }
}

fn slide_once(
    page: &mut dyn Page,
    opening: &Opening,
    keys: &mut Keys,
    side: Side,
    pauses: bool,
) -> Result<Slide, Halt> {
    let sighting = &opening.sighting;
    let size = sighting.piece.block_size();
    opening.replay(page, opening.seed)?;
    if pauses {
        page.hold(keys.up, keys.hold)?;
        page.advance(keys.move_frames)?;
    }
    let view = sighting.ground.retake(page)?;
    let last = Stop { piece: sighting.find(&view).ok_or(LOST_SIGHT)?, moment: page.now() };
    let mut slide = Slide { stops: vec![last], last, view, left_at: None, is_paused: pauses };
    let mut refusals = 0;
    // A page may heed no key for a while after the last one, or during each step of the fall.
    let quarter_row = sighting.frames_per_row.map_or(8, |frames| (frames / 4.0) as u32);
    let pauses_before = [
        0,
        quarter_row.saturating_sub(keys.move_frames),
        quarter_row.saturating_sub(keys.move_frames),
        quarter_row,
        20,
    ];
    let is_low = |slide: &Slide| {
        slide.last.piece.area.top > sighting.highest.midpoint(sighting.ground.area.bottom) - 2 * size as i32
    };
    while refusals < if is_low(&slide) { 2 } else { pauses_before.len() } {
        let wait = keys.move_frames + pauses_before[refusals];
        page.advance(wait - keys.move_frames)?;
        page.hold(keys.towards(side), keys.hold)?;
        page.advance(keys.move_frames)?;
        let from = slide.last.piece.area;
        // The piece cannot have risen, and anything far below it is its ghost.
        let fall = sighting.frames_per_row.map_or(0.0, |frames| 2.0 * wait as f32 / frames);
        let mut reach = from.top - size as i32..from.top + ((fall + 2.5) * size) as i32;
        let is_as_wide =
            |blob: &Blob| blob.area.width() >= sighting.piece.area.width() - sighting.ground.step - 1;
        let mut found = None;
        let mut blobs = Vec::new();
        // Text on the board may spoil its outline for a while.
        for _ in 0..3 {
            let view = sighting.ground.retake(page)?;
            blobs = Mask::between(&view, &sighting.ground, CONTRAST).blobs();
            blobs.retain(|blob| reach.contains(&blob.area.top));
            if let Some(&piece) =
                blobs.iter().find(|blob| blob.is_like(&sighting.piece, sighting.slack()) && is_as_wide(blob))
            {
                found = Some((Stop { piece, moment: page.now() }, view));
                break;
            }
            page.advance(sighting.frames_per_row.map_or(20, |frames| frames as u32 + 1))?;
            reach.end += 2 * size as i32;
        }
        let Some((stop, view)) = found else {
            let is_at_the_side =
                |blob: &&Blob| (blob.area.centre().x - from.centre().x).abs() < 3 * size as i32;
            let is_uncut = |blob: &Blob| is_as_wide(blob) && blob.mass > sighting.piece.mass * 7 / 8;
            if pauses && slide.stops.len() == 1 || blobs.iter().filter(is_at_the_side).any(is_uncut) {
                return Err(LOST_SIGHT);
            }
            return Ok(Slide { left_at: Some(page.now()), ..slide });
        };
        let moved = ((stop.piece.area.left - from.left) * side.step()) as f32;
        if moved < -0.5 * size || slide.stops.len() > MOST_COLUMNS as usize {
            return Err(LOST_SIGHT);
        }
        (slide.last, slide.view) = (stop, view);
        if moved < 0.5 * size {
            refusals += 1;
            continue;
        }
        if refusals > 0 && keys.move_frames < 20 {
            keys.move_frames = keys.move_frames * 3 / 2 + 3;
        }
        refusals = 0;
        slide.stops.push(stop);
    }
    Ok(slide)
}

/// The first piece on its way down.
pub struct Fall {
    /// The frame, and the top of the piece, from when it is first whole until it is about to land.
    pub samples: Vec<(u32, i32)>,
    pub first: Moment,
    pub last: Moment,
    /// The lower edge of the piece where it landed.
    pub bottom: i32,
}

/// Lets the first piece fall, or drops it if it does not. `ground` has neither the piece nor its ghost.
pub fn fall(
    page: &mut dyn Page,
    opening: &Opening,
    keys: Option<&Keys>,
    ground: &View,
) -> Result<Fall, Halt> {
    let sighting = &opening.sighting;
    let (piece, size) = (sighting.piece, sighting.piece.block_size());
    let lane = ground.part(
        Area { top: piece.area.top - size as i32, bottom: ground.area.bottom, ..piece.area.grown(2) },
        1,
    );
    let blobs = |page: &mut dyn Page| -> Result<Vec<Blob>, Halt> {
        let mut blobs = Mask::between(&lane.retake(page)?, &lane, CONTRAST).blobs();
        blobs.retain(|blob| 2 * blob.mass > piece.mass && 10 * blob.area.width() > 7 * piece.area.width());
        Ok(blobs)
    };
    opening.replay(page, opening.seed)?;
    let mut fall = Fall {
        samples: vec![(0, piece.area.top)],
        first: page.now(),
        last: page.now(),
        bottom: piece.area.bottom,
    };
    if let Some(usual) = sighting.frames_per_row {
        let mut frames_per_row = usual;
        let (mut frame, mut last_move) = (0, 0);
        // Uneven gaps, so that a smooth fall does not look like one from row to row.
        for share in [0.45, 0.9, 0.6, 0.8, 0.35].into_iter().cycle().take(3 * MOST_ROWS) {
            let gap = (frames_per_row * share).max(1.0) as u32;
            page.advance(gap)?;
            frame += gap;
            let highest = fall.samples[fall.samples.len() - 1].1;
            let Some(top) = blobs(page)?.first().map(|blob| blob.area.top) else { break };
            if top < highest - size as i32 || (frame - last_move) as f32 > 4.0 * usual + 30.0 {
                break;
            }
            if top > highest + sighting.slack() / 2 {
                (last_move, fall.last) = (frame, page.now());
            }
            // It is faster than it seemed, so no row may be missed from now on.
            if (top - highest) as f32 > 1.6 * size {
                frames_per_row /= 2.0;
            }
            fall.samples.push((frame, top));
            fall.bottom = fall.bottom.max(top + piece.area.height());
        }
        fall.samples.retain(|(frame, _)| *frame <= last_move);
    } else if let Some(keys) = keys {
        page.hold(keys.down, keys.hold)?;
    }
    // It is measured once any shake is over. The next piece may land on it meanwhile, but not under it.
    let mut lowest = None;
    for _ in 0..8 {
        page.advance(20)?;
        let now = blobs(page)?.iter().map(|blob| blob.area.bottom).max();
        if std::mem::replace(&mut lowest, now) == now && now.is_some() {
            break;
        }
    }
    if let Some(lowest) = lowest.filter(|&lowest| lowest > fall.bottom - size as i32) {
        fall.bottom = lowest;
    }
    Ok(fall)
}
