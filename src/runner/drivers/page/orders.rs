//! What the script in the page is told to do and to look at, and following it from one page to the next.

use std::collections::VecDeque;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::engine::referee::page::{ControlId, FRAMES_PER_SECOND, PageEvent, Point, Rect};
use crate::exec::browser::{BrowserError, Key, Site, Tab, Visit};

/// A page that opens this many pages in a row, with no frame between them, will never stop.
const MOST_REDIRECTS: u32 = 8;
/// A page that is still asking for files after this many rounds of waiting is played as it is.
const MOST_LOADING_ROUNDS: usize = 30;
const MOST_EVENTS: usize = 1000;

#[derive(Clone, Serialize)]
#[serde(tag = "kind", content = "value", rename_all = "kebab-case")]
pub enum Action {
    Load,
    Frames(u32),
    Key {
        #[serde(flatten)]
        key: Key,
        #[serde(rename = "isDown")]
        is_down: bool,
    },
    Click(ControlId),
    ClickAt(Point),
    Set {
        id: ControlId,
        value: String,
    },
    /// Takes away the rings of [`Look::Pose`].
    Unpose,
}

#[derive(Clone, Serialize)]
#[serde(tag = "kind", content = "value", rename_all = "kebab-case")]
pub enum Look {
    Nothing,
    /// It also numbers the controls.
    Layout,
    Pixels {
        area: Rect,
        step: u32,
    },
    Texts,
    /// Draws these rings, and gives the part of the page that is worth a picture.
    Pose(Vec<Rect>),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Reply {
    /// How many of the actions are finished.
    done: usize,
    /// What is left of the next, if that is to run frames.
    frames_left: Option<u32>,
    frames_run: u32,
    destination: Option<String>,
    events: Vec<PageEvent>,
    seen: Value,
}

#[derive(Debug, thiserror::Error)]
pub enum PageError {
    #[error("the page left for {0}")]
    Left(String),
    #[error(transparent)]
    Browser(#[from] BrowserError),
}

/// A tab whose page takes orders.
pub struct OrderedTab<'a> {
    pub tab: Tab<'a>,
    /// Actions wait here until something is looked at, which saves a round trip for each.
    pub waiting: VecDeque<Action>,
    /// What has happened, until someone takes it.
    pub events: Vec<PageEvent>,
    visit: Visit,
    redirects: u32,
}

impl<'a> OrderedTab<'a> {
    pub fn new(tab: Tab<'a>) -> Self {
        Self { tab, waiting: VecDeque::new(), events: Vec::new(), visit: Visit::default(), redirects: 0 }
    }

    /// Opens the first page, with empty storage.
    pub fn load(&mut self, seed: u64) -> Result<(), PageError> {
        (self.visit, self.redirects) = (Visit { seed, ..Visit::default() }, 0);
        self.waiting.clear();
        self.events.clear();
        self.open(self.tab.site.first_address())?;
        self.events.retain(|event| *event != PageEvent::Reloaded);
        Ok(())
    }

    /// Does all that is waiting, and then looks.
    pub fn look(&mut self, look: &Look) -> Result<Value, PageError> {
        loop {
            let actions = Vec::from(self.waiting.clone());
            let reply = self.obey(&actions, look)?;
            self.waiting.drain(..reply.done.min(actions.len()));
            if let (Some(Action::Frames(frames)), Some(left)) = (self.waiting.front_mut(), reply.frames_left)
            {
                *frames = left;
            }
            match reply.destination {
                Some(address) => self.follow(&address)?,
                None if self.waiting.is_empty() => return Ok(reply.seen),
                None => {}
            }
        }
    }

    fn follow(&mut self, address: &str) -> Result<(), PageError> {
        let own = self.tab.site.own_page(address).filter(|_| self.redirects < MOST_REDIRECTS);
        let own = own.ok_or_else(|| PageError::Left(Site::shown(address)))?;
        self.visit.reloads += 1;
        self.redirects += 1;
        self.events.push(PageEvent::Reloaded);
        self.open(own)
    }

    fn open(&mut self, address: String) -> Result<(), PageError> {
        self.tab.navigate(&address, self.visit)?;
        // Nothing in a page tells of a module that is being imported, but the requests show it.
        let mut quiet_rounds = 0;
        for _ in 0..MOST_LOADING_ROUNDS {
            let before = self.tab.site.requests;
            if let Some(address) = self.obey(&[Action::Load], &Look::Nothing)?.destination {
                return self.follow(&address);
            }
            quiet_rounds = if self.tab.site.requests == before { quiet_rounds + 1 } else { 0 };
            if quiet_rounds == 2 {
                break;
            }
        }
        Ok(())
    }

    fn obey(&mut self, actions: &[Action], look: &Look) -> Result<Reply, BrowserError> {
        let orders = serde_json::to_string(&(actions, look)).unwrap_or_default();
        let mut reply: Reply = self.tab.evaluate(&format!("__playmark(...{orders})"))?;
        if reply.frames_run > 0 {
            self.visit.elapsed += Duration::from_secs(1) / FRAMES_PER_SECOND * reply.frames_run;
            self.redirects = 0;
        }
        let refused = std::mem::take(&mut self.tab.site.refused).into_iter();
        let events = refused.map(|address| PageEvent::Refused { address }).chain(reply.events.drain(..));
        for event in events {
            let is_repeat = matches!(event, PageEvent::Error { .. }) && self.events.contains(&event);
            if !is_repeat && self.events.len() < MOST_EVENTS {
                self.events.push(event);
            }
        }
        Ok(reply)
    }
}
