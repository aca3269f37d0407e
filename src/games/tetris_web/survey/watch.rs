//! Finding a piece on a page about which nothing is known: it is the tetromino that moves.

use crate::engine::referee::page::{Page, Stopped};
use crate::games::tetris_web::vision::{Area, Blob, CONTRAST, Mask, View};

const MOST_LOOKS: usize = 45;
const LONGEST_GAP: u32 = 50;

/// A piece that was seen to move.
#[derive(Clone)]
pub struct Sighting {
    /// All the canvases, without the piece.
    pub ground: View,
    /// Where it was first seen whole, and where it was last seen.
    pub piece: Blob,
    pub latest: Blob,
    /// How many frames into the watch the piece was first seen whole.
    pub entry: u32,
    /// The highest that any part of it was seen.
    pub highest: i32,
    /// A rough measure of its speed. `None` if it does not fall.
    pub frames_per_row: Option<f32>,
}

impl Sighting {
    /// How many pixels apart two measures of the same length may be.
    pub fn slack(&self) -> i32 {
        2 * self.ground.step + 1
    }

    /// The piece as it is now, if it is whole.
    pub fn find(&self, view: &View) -> Option<Blob> {
        Mask::between(view, &self.ground, CONTRAST)
            .blobs()
            .into_iter()
            .find(|blob| blob.is_like(&self.piece, self.slack()))
    }
}

fn look(page: &mut dyn Page) -> Result<Option<View>, Stopped> {
    Area::of_canvases(&page.layout()?).map(|area| View::take_whole(page, area)).transpose()
}

/// Waits for a piece to fall. It gives up early if nothing has changed for `patience` frames.
pub fn watch(page: &mut dyn Page, patience: u32) -> Result<Option<Sighting>, Stopped> {
    // The views since the scene last changed as a whole, and the tetrominoes by which they differ from the first.
    let mut views: Vec<(u32, View)> = Vec::new();
    let mut earlier: Vec<(u32, Blob)> = Vec::new();
    let mut last_blobs = Vec::new();
    let (mut frame, mut gap, mut last_change) = (0, 2, 0);
    for _ in 0..MOST_LOOKS {
        page.advance(gap)?;
        frame += gap;
        gap = (gap * 3 / 2 + 1).min(LONGEST_GAP);
        if frame - last_change > patience {
            break;
        }
        let Some(view) = look(page)? else { continue };
        let first = views.first().map(|(_, first)| first).filter(|first| first.area == view.area);
        let blobs = first.map(|first| Mask::between(&view, first, CONTRAST).blobs());
        let is_vast = |blob: &Blob| {
            blob.area.height() > view.area.height() * 3 / 5 && 4 * blob.area.width() > blob.area.height()
        };
        let Some(blobs) = blobs.filter(|blobs| !blobs.iter().any(is_vast)) else {
            (views, earlier, gap, last_change) = (vec![(frame, view)], Vec::new(), gap.min(8), frame);
            continue;
        };
        let slack = 2 * view.step + 1;
        let is_at = |one: &Blob, other: &Blob| one.is_like(other, slack) && one.area.top == other.area.top;
        // A piece that has moved only a little gives slivers, which grow but do not leave their places.
        let came_from = |now: &Blob| {
            let fell_from = |(_, then): &&(u32, Blob)| {
                then.is_like(now, slack)
                    && (then.area.left - now.area.left).abs() <= slack
                    && (now.area.top - then.area.top) as f32 > 0.7 * now.block_size()
                    && !blobs.iter().any(|blob| blob != now && blob.area.overlaps(then.area))
            };
            earlier.iter().find(fell_from).filter(|_| !earlier.iter().any(|(_, then)| is_at(then, now)))
        };
        if let Some((piece, then)) = blobs.iter().find_map(|blob| Some((*blob, *came_from(blob)?))) {
            return Ok(Some(sighting(&views, (frame, view), piece, then)));
        }
        // A counter's digits change too, but they cover little of their bounds.
        let solid: Vec<Area> = (blobs.iter())
            .filter(|blob| blob.shape.is_some() || 2 * blob.mass > blob.area.width() * blob.area.height())
            .map(|blob| blob.area)
            .collect();
        if solid != last_blobs {
            (last_blobs, last_change) = (solid, frame);
        }
        earlier.extend(blobs.into_iter().filter(|blob| blob.shape.is_some()).map(|blob| (frame, blob)));
        views.push((frame, view));
    }
    Ok(None)
}

fn sighting(
    views: &[(u32, View)],
    (frame, mut ground): (u32, View),
    piece: Blob,
    then: (u32, Blob),
) -> Sighting {
    let size = piece.block_size();
    ground.paste(&views[0].1, piece.area.grown((size / 3.0) as i32));
    let mut sighting = Sighting {
        ground,
        piece,
        latest: piece,
        entry: frame,
        highest: piece.area.top,
        frames_per_row: None,
    };
    let (mut first, slack) = (then, sighting.slack());
    for (frame, view) in views.iter().rev() {
        let is_in_lane = |blob: &Blob| {
            let Area { left, right, .. } = piece.area.grown(slack);
            blob.area.left >= left && blob.area.right <= right && 2 * blob.mass > (size * size) as i32
        };
        for blob in Mask::between(view, &sighting.ground, CONTRAST).blobs().into_iter().filter(is_in_lane) {
            if blob.area.top <= sighting.highest {
                sighting.highest = blob.area.top;
                if blob.is_like(&piece, slack) {
                    first = (*frame, blob);
                }
            }
        }
    }
    let rows = (piece.area.top - first.1.area.top) as f32 / size;
    Sighting {
        piece: first.1,
        entry: first.0,
        frames_per_row: Some((frame - first.0) as f32 / rows),
        ..sighting
    }
}

/// Finds a piece that does not fall, by moving it to each side with these keys.
pub fn stir(page: &mut dyn Page, [left, right]: [&str; 2]) -> Result<Option<Sighting>, Stopped> {
    const ENTRY: u32 = 60;
    page.advance(ENTRY)?;
    let Some(start) = look(page)? else { return Ok(None) };
    let mut after = |key: &str, presses: usize| {
        for _ in 0..presses {
            page.press(key)?;
            page.advance(30)?;
        }
        start.retake(page)
    };
    let (mut ground, moved_right) = (after(left, 3)?, after(right, 6)?);
    let blobs = Mask::between(&ground, &moved_right, CONTRAST).blobs();
    let Some(leftmost) = blobs.iter().filter(|blob| blob.shape.is_some()).min_by_key(|blob| blob.area.left)
    else {
        return Ok(None);
    };
    ground.paste(&moved_right, Area { right: leftmost.area.right + 2, ..ground.area });
    let mut sighting = Sighting {
        ground,
        piece: *leftmost,
        latest: *leftmost,
        entry: ENTRY,
        highest: 0,
        frames_per_row: None,
    };
    Ok(sighting.find(&start).map(|piece| {
        (sighting.piece, sighting.highest) = (piece, piece.area.top);
        sighting
    }))
}
