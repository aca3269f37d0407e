//! Taking the pictures that rulings ask for, by playing the session again.

use std::collections::HashMap;

use super::orders::{Action, Look, OrderedTab, PageError};
use super::recording::{Recording, Step, hash_of};
use crate::engine::referee::page::{Moment, Picture, Rect};
use crate::exec::browser::Tab;
use crate::judge::{Judgement, Png, Screenshot};
use crate::runner::log_subject::subject;

const MOST_PICTURES: usize = 60;
/// In the page's pixels. More than this is cut off.
const WIDEST: u32 = 4000;
/// A larger picture is scaled down to this many pixels across and down.
const LONGEST_SIDE: u32 = 1100;
/// A picture of more bytes than this, such as one with a photograph in it, is taken again at half the size.
const LARGEST: usize = 400 << 10;

/// The pictures that one ruling asks for.
pub struct Wanted {
    pub of_failure: Vec<Picture>,
    pub for_manual_lines: Vec<(&'static str, Picture)>,
}

impl Wanted {
    pub fn all(&self) -> impl Iterator<Item = &Picture> {
        self.of_failure.iter().chain(self.for_manual_lines.iter().map(|(_, picture)| picture))
    }
}

#[derive(Default)]
pub struct Album(HashMap<(Moment, Vec<Rect>), Png>);

impl Album {
    /// It lacks any picture that cannot be taken, or that would not show what the referee saw.
    pub fn take(tab: Tab, recording: &Recording, mut wanted: Vec<&Picture>) -> Self {
        let mut seen = std::collections::HashSet::new();
        wanted.retain(|picture| seen.len() < MOST_PICTURES && seen.insert((picture.moment, &picture.rings)));
        wanted.sort_by_key(|picture| picture.moment);
        let mut replay =
            Replay { page: OrderedTab::new(tab), steps: &recording.steps, played: 0, is_true: false };
        let mut album = Self::default();
        for Picture { caption, moment, rings } in wanted {
            match replay.picture_at(moment.0, rings) {
                Ok(Some(png)) => _ = album.0.insert((*moment, rings.clone()), png),
                Ok(None) => log::debug!(
                    "{}: no picture for \"{caption}\", as that moment did not come again",
                    subject()
                ),
                Err(error) => {
                    log::debug!("{}: no picture for \"{caption}\", as {error}", subject());
                    replay.is_true = false;
                }
            }
        }
        let _ = replay.page.tab.finish();
        album
    }

    pub fn illustrate(&self, mut judgement: Judgement, wanted: Wanted) -> Judgement {
        let find = |Picture { caption, moment, rings }| {
            Some(Screenshot { caption, png: self.0.get(&(moment, rings))?.clone() })
        };
        if let Some(failure) = &mut judgement.failure {
            failure.screenshots = wanted.of_failure.into_iter().filter_map(find).collect();
        }
        let for_lines = wanted.for_manual_lines.into_iter();
        judgement.for_manual_lines =
            for_lines.filter_map(|(line, picture)| Some((line.into(), find(picture)?))).collect();
        judgement
    }
}

struct Replay<'a> {
    page: OrderedTab<'a>,
    steps: &'a [Step],
    played: usize,
    /// Whether the page is as it was after that many steps.
    is_true: bool,
}

impl Replay<'_> {
    /// Moments must come in order.
    fn picture_at(&mut self, moment: usize, rings: &[Rect]) -> Result<Option<Png>, PageError> {
        let ahead = self.steps.get(self.played..moment).unwrap_or_default();
        self.played += ahead.len();
        let steps = &ahead[ahead.iter().rposition(|step| matches!(step, Step::Load(_))).unwrap_or(0)..];
        let last_pixels = steps.iter().rposition(|step| matches!(step, Step::Look(Look::Pixels { .. }, _)));
        for (index, step) in steps.iter().enumerate() {
            match step {
                Step::Load(seed) => self.is_true = self.page.load(*seed).map(|()| true)?,
                _ if !self.is_true => {}
                Step::Lost => self.is_true = false,
                Step::Act(action) => self.page.waiting.push_back(action.clone()),
                // A page with a source of chance or time that is not pinned goes another way each time.
                Step::Look(look, hash) if Some(index) == last_pixels => {
                    self.is_true = hash_of(&self.page.look(look)?) == *hash;
                }
                Step::Look(look @ Look::Layout, _) => _ = self.page.look(look)?,
                Step::Look(..) => {}
            }
        }
        if !self.is_true {
            return Ok(None);
        }
        let area: Rect =
            serde_json::from_value(self.page.look(&Look::Pose(rings.into()))?).unwrap_or_default();
        self.page.waiting.push_back(Action::Unpose);
        let area = Rect { width: area.width.clamp(1, WIDEST), height: area.height.clamp(1, WIDEST), ..area };
        let scale = (f64::from(LONGEST_SIDE) / f64::from(area.width.max(area.height))).min(1.0);
        let mut png = self.page.tab.capture(area, scale)?;
        if png.len() > LARGEST {
            png = self.page.tab.capture(area, scale / 2.0)?;
        }
        Ok(Some(Png(png.into())))
    }
}
