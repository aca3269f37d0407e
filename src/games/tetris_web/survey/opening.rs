//! How a page's game is started, and which keys move its piece.

use super::watch::{Sighting, stir, watch};
use crate::engine::referee::page::{FRAMES_PER_SECOND, Page, Stopped};
use crate::games::tetris_web::action::Action;
use crate::games::tetris_web::fault::Side;
use crate::games::tetris_web::findings::Halt;
use crate::games::tetris_web::vision::Area;

/// Left, right, up and down.
const KEY_SETS: [[&str; 4]; 4] = [
    ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"],
    ["a", "d", "w", "s"],
    ["j", "l", "i", "k"],
    ["Numpad4", "Numpad6", "Numpad8", "Numpad2"],
];
/// How long a title screen is given before its key is pressed.
const TITLE_FRAMES: u32 = 20;

#[derive(Clone, Copy)]
pub struct Keys {
    pub left: &'static str,
    pub right: &'static str,
    pub up: &'static str,
    pub down: &'static str,
    /// For how many frames a key must be down.
    pub hold: u32,
    /// How many frames a move takes, after which another key is heeded.
    pub move_frames: u32,
}

impl Keys {
    pub fn towards(&self, side: Side) -> &'static str {
        if side == Side::Left { self.left } else { self.right }
    }
}

#[derive(Clone)]
pub struct Opening {
    pub seed: u64,
    /// What the page waits for before it starts, if anything.
    pub starter: Option<Action>,
    pub sighting: Sighting,
}

pub fn start(page: &mut dyn Page, seed: u64, starter: Option<&Action>) -> Result<(), Stopped> {
    page.load(seed)?;
    let Some(starter) = starter else { return Ok(()) };
    page.advance(TITLE_FRAMES)?;
    starter.perform(page)
}

impl Opening {
    /// The keys are `None` if a piece falls and none of the usual keys moves it.
    pub fn find(page: &mut dyn Page, seed: u64) -> Result<(Self, Option<Keys>), Halt> {
        page.load(seed)?;
        page.advance(TITLE_FRAMES)?;
        let layout = page.layout()?;
        let centre = Area::of_canvases(&layout).map(Area::centre);
        let mut without_keys = None;
        for starter in std::iter::once(None).chain(Action::starters(&layout, centre).into_iter().map(Some)) {
            start(page, seed, starter.as_ref())?;
            let seconds = if starter.is_none() { 8 } else { 6 };
            let Some(sighting) = watch(page, seconds * FRAMES_PER_SECOND)? else { continue };
            let opening = Self { seed, starter, sighting };
            match opening.find_keys(page)? {
                Some(keys) => return Ok((opening, Some(keys))),
                // It may be a title screen's decoration, so one more start is looked for.
                None if without_keys.is_none() => without_keys = Some(opening),
                None => break,
            }
        }
        if let Some(opening) = without_keys {
            return Ok((opening, None));
        }
        for [left, right, ..] in &KEY_SETS[..2] {
            page.load(seed)?;
            if let Some(sighting) = stir(page, [left, right])? {
                let opening = Self { seed, starter: None, sighting };
                let keys = opening.find_keys(page)?;
                return Ok((opening, keys));
            }
        }
        Err(Halt::Lost(if centre.is_some() {
            "it found no falling piece on the page, even after trying the usual keys and every button"
        } else {
            "the page shows no canvas"
        }))
    }

    /// Loads the page, and runs it until the first piece is in sight.
    pub fn replay(&self, page: &mut dyn Page, seed: u64) -> Result<(), Stopped> {
        start(page, seed, self.starter.as_ref())?;
        page.advance(self.sighting.entry)
    }

    fn find_keys(&self, page: &mut dyn Page) -> Result<Option<Keys>, Stopped> {
        // A page that polls the keyboard from a timer misses a short press, and one that animates each step of
        // the fall may heed no key meanwhile.
        for (hold, rows) in [(1, 0.0), (1, 0.5), (7, 0.25)] {
            for [left, right, up, down] in KEY_SETS {
                self.replay(page, self.seed)?;
                page.advance((rows * self.sighting.frames_per_row.unwrap_or(0.0)) as u32)?;
                // The piece may start at a wall.
                for key in [left, right] {
                    page.hold(key, hold)?;
                    if let Some(move_frames) = self.time_move(page)? {
                        return Ok(Some(Keys { left, right, up, down, hold, move_frames }));
                    }
                }
            }
        }
        Ok(None)
    }

    /// How long the piece takes to come to rest in another column, if it does.
    fn time_move(&self, page: &mut dyn Page) -> Result<Option<u32>, Stopped> {
        let Sighting { ground, piece, .. } = &self.sighting;
        let (mut left, mut last_change, mut frame) = (piece.area.left, 0, 0);
        let has_moved = |left: i32| (piece.area.left - left).abs() as f32 > 0.5 * piece.block_size();
        while frame < 100 && frame < last_change + if has_moved(left) { 6 } else { 24 } {
            let gap = if frame == 0 { 1 } else { 3 };
            page.advance(gap)?;
            frame += gap;
            let now = self.sighting.find(&ground.retake(page)?).map_or(left, |blob| blob.area.left);
            if now != left {
                (left, last_change) = (now, frame);
            }
        }
        Ok(has_moved(left).then_some(last_change + last_change / 3 + 1))
    }
}
