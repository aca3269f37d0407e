//! The page that a referee plays.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::orders::{Action, Look, OrderedTab, PageError};
use super::recording::{Recording, ScriptError, Step, hash_of};
use crate::base::text::clip;
use crate::engine::referee::page::{
    ControlId, Image, Layout, Moment, Page, PageEvent, Point, Rect, Rgb, Stopped, Text,
};
use crate::exec::Usage;
use crate::exec::browser::{BrowserError, Key, Site, Tab};

const MOST_ERRORS: usize = 5;
/// No more of a page than this is read at once.
const MOST_PIXELS: u64 = 1 << 25;

pub struct Player<'a> {
    page: OrderedTab<'a>,
    recording: Recording,
    /// How many steps are known to have been finished.
    finished: usize,
    stopped: Option<Stopped>,
    /// Whether loading again would only give the same error.
    is_hopeless: bool,
    /// What makes the whole session worthless.
    broken: Option<BrowserError>,
}

impl<'a> Player<'a> {
    pub fn new(tab: Tab<'a>) -> Self {
        let (page, recording) = (OrderedTab::new(tab), Recording::default());
        Self { page, recording, finished: 0, stopped: None, is_hopeless: false, broken: None }
    }

    /// Ends the browser. The site knows what the page asked for.
    pub fn finish(self) -> Result<(Recording, Site<'a>, Usage), BrowserError> {
        let (site, usage) = self.page.tab.finish()?;
        self.broken.map_or(Ok((self.recording, site, usage)), Err)
    }

    fn is_playable(&self) -> Result<(), Stopped> {
        self.stopped.clone().map_or(Ok(()), Err)
    }

    fn act(&mut self, action: Action) -> Result<(), Stopped> {
        self.is_playable()?;
        self.recording.steps.push(Step::Act(action.clone()));
        self.page.waiting.push_back(action);
        Ok(())
    }

    fn look(&mut self, look: Look) -> Result<Value, Stopped> {
        self.is_playable()?;
        let seen = self.page.look(&look);
        let seen = self.conclude(seen)?;
        self.recording.steps.push(Step::Look(look, hash_of(&seen)));
        self.finished = self.recording.steps.len();
        Ok(seen)
    }

    fn look_for<T: DeserializeOwned>(&mut self, look: Look) -> Result<T, Stopped> {
        let read = serde_json::from_value(self.look(look)?);
        read.map_err(|error| self.refused(&error.to_string()))
    }

    /// The script packs pixels as runs: red, green, blue, and how many more there are of that colour.
    fn colours(&mut self, area: Rect, step: u32, count: usize) -> Result<Vec<Rgb>, Stopped> {
        if count == 0 {
            return self.is_playable().map(|()| Vec::new());
        }
        if u64::from(area.width) * u64::from(area.height) > MOST_PIXELS {
            return Err(self.refused("the page is too large to be read"));
        }
        let packed = self.look(Look::Pixels { area, step })?;
        let runs = BASE64_STANDARD.decode(packed.as_str().unwrap_or_default()).unwrap_or_default();
        let mut colours = Vec::with_capacity(count);
        for &[red, green, blue, more] in runs.as_chunks().0 {
            colours.resize((colours.len() + usize::from(more) + 1).min(count + 1), [red, green, blue]);
        }
        if colours.len() == count { Ok(colours) } else { Err(self.refused("its pixels could not be read")) }
    }

    fn refused(&mut self, why: &str) -> Stopped {
        self.stop(BrowserError::Refused(clip(why, 200)).into())
    }

    /// Takes note of how the page's latest turn went.
    fn conclude<T>(&mut self, result: Result<T, PageError>) -> Result<T, Stopped> {
        let errors = &mut self.recording.errors;
        for event in &self.page.events {
            if let PageEvent::Error { message, site } = event {
                let error = ScriptError { message: message.clone(), site: site.clone() };
                if errors.len() < MOST_ERRORS && !errors.contains(&error) {
                    errors.push(error);
                }
            }
        }
        result.map_err(|error| self.stop(error))
    }

    fn stop(&mut self, error: PageError) -> Stopped {
        self.recording.steps[self.finished..].fill_with(|| Step::Lost);
        self.is_hopeless |= self.page.tab.has_ended();
        let stopped = match error {
            PageError::Left(address) => Stopped::Left { address },
            PageError::Browser(BrowserError::Stuck(site)) => Stopped::Timeout { site },
            PageError::Browser(BrowserError::OutOfMemory) => Stopped::Memory,
            PageError::Browser(other) => {
                (self.broken, self.is_hopeless) = (Some(other), true);
                Stopped::Halted
            }
        };
        self.stopped.insert(stopped).clone()
    }
}

impl Page for Player<'_> {
    fn load(&mut self, seed: u64) -> Result<(), Stopped> {
        if self.is_hopeless {
            return self.is_playable();
        }
        let is_first = self.recording.steps.is_empty();
        self.finished = self.recording.steps.len();
        self.recording.steps.push(Step::Load(seed));
        self.stopped = None;
        let loaded = self.page.load(seed);
        self.is_hopeless = is_first && loaded.is_err();
        self.conclude(loaded)?;
        self.finished += 1;
        Ok(())
    }

    fn advance(&mut self, frames: u32) -> Result<(), Stopped> {
        if frames == 0 { self.is_playable() } else { self.act(Action::Frames(frames)) }
    }

    fn hold(&mut self, key: &str, frames: u32) -> Result<(), Stopped> {
        self.act(Action::Key { key: Key::named(key), is_down: true })?;
        self.advance(frames)?;
        self.act(Action::Key { key: Key::named(key), is_down: false })
    }

    fn click(&mut self, control: ControlId) -> Result<(), Stopped> {
        self.act(Action::Click(control))
    }

    fn click_at(&mut self, point: Point) -> Result<(), Stopped> {
        self.act(Action::ClickAt(point))
    }

    fn set_value(&mut self, control: ControlId, value: &str) -> Result<(), Stopped> {
        self.act(Action::Set { id: control, value: value.into() })
    }

    fn layout(&mut self) -> Result<Layout, Stopped> {
        self.look_for(Look::Layout)
    }

    fn pixels(&mut self, area: Rect, step: u32) -> Result<Image, Stopped> {
        let step = step.max(1);
        let (width, height) = (area.width.div_ceil(step), area.height.div_ceil(step));
        let pixels = self.colours(area, step, width as usize * height as usize)?;
        Ok(Image { width, height, pixels })
    }

    fn texts(&mut self) -> Result<Vec<Text>, Stopped> {
        self.look_for(Look::Texts)
    }

    fn events(&mut self) -> Result<Vec<PageEvent>, Stopped> {
        if !self.page.waiting.is_empty() {
            self.look(Look::Nothing)?;
        }
        self.is_playable().map(|()| std::mem::take(&mut self.page.events))
    }

    fn now(&self) -> Moment {
        Moment(self.recording.steps.len())
    }
}
