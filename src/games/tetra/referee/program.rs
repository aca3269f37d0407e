//! The requests that `game.rkt` answers, and the marks that a scene paints.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::engine::referee::racket::{CallError, Racket};
use crate::games::tetra::rules::Event;
use crate::games::tetra::script::word;

pub const MODULE: &str = concat!(
    "#lang racket/base\n",
    include_str!("marks.rkt"),
    include_str!("memory.rkt"),
    include_str!("definitions.rkt"),
    include_str!("parameters.rkt"),
    include_str!("entries.rkt"),
    include_str!("game.rkt")
);

/// A rectangle in tenths of a pixel, with y downwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    pub fn width(self) -> i32 {
        self.right - self.left
    }

    pub fn height(self) -> i32 {
        self.bottom - self.top
    }

    /// The smallest that holds both.
    pub fn around(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn middle(self) -> (i32, i32) {
        ((self.left + self.right) / 2, (self.top + self.bottom) / 2)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Fill {
    Outline,
    SeeThrough,
    Solid,
}

/// A polygon, an ellipse or a bitmap in a scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark {
    pub area: Area,
    /// Equal colours have equal numbers, which mean nothing else.
    pub paint: i32,
    pub fill: Fill,
    /// False if it is covered, or wholly beyond the edge of `scene`.
    pub shows: bool,
    /// The scene that it was placed on.
    pub scene: Area,
}

/// A mark's place and paint.
pub type Identity = [i32; 5];

impl Mark {
    pub fn identity(&self) -> Identity {
        let Area { left, top, right, bottom } = self.area;
        [left, top, right, bottom, self.paint]
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scene {
    pub marks: Vec<Mark>,
    /// Whether `big-bang` would have stopped.
    pub is_over: bool,
}

impl Scene {
    fn read(answer: &Value) -> Self {
        let words = answer["marks"].as_str().unwrap_or_default().split(' ');
        let numbers: Vec<i32> = words.filter_map(|word| word.parse().ok()).collect();
        let area = |n: &[i32]| Area { left: n[0], top: n[1], right: n[2], bottom: n[3] };
        let marks = numbers.chunks_exact(11).map(|n| Mark {
            area: area(n),
            paint: n[4],
            fill: match n[5] {
                0 => Fill::Outline,
                1 => Fill::SeeThrough,
                _ => Fill::Solid,
            },
            shows: n[6] == 1,
            scene: area(&n[7..]),
        });
        Self { marks: marks.collect(), is_over: answer["over"] == true }
    }
}

/// A way in which the game might be started.
#[derive(Clone, Debug, Deserialize)]
pub struct Entry {
    pub label: String,
    /// Whether the first world is one that was found for the program, and not its own choice.
    pub guess: bool,
    /// Whether the program makes its own first world, but from our arguments, which may fix the piece.
    #[serde(default)]
    pub completed: bool,
}

/// An entry, and what must then be done before a piece falls.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Way {
    pub entry: usize,
    /// A place in [`OPENERS`].
    pub opener: Option<usize>,
    /// The ticks of a countdown.
    pub wait: i32,
}

impl Way {
    pub fn plain(entry: usize) -> Self {
        Self { entry, opener: None, wait: 0 }
    }
}

pub struct Program<'a>(pub &'a mut dyn Racket);

impl Program<'_> {
    pub fn entries(&mut self) -> Result<Vec<Entry>, CallError> {
        Ok(serde_json::from_value(self.0.ask(&json!({"do": "entries"}))?).unwrap_or_default())
    }

    pub fn start(&mut self, way: Way, seed: usize) -> Result<Scene, CallError> {
        let mut answer = self.0.ask(&json!({"do": "start", "entry": way.entry, "seed": seed}))?;
        if let Some(opener) = way.opener {
            answer = self.0.ask(&json!({"do": OPENERS[opener], "times": 1}))?;
        }
        if way.wait > 0 { self.obey(Event::Tick, way.wait) } else { Ok(Scene::read(&answer)) }
    }

    /// Only the scene after the last of them is drawn.
    pub fn obey(&mut self, event: Event, times: i32) -> Result<Scene, CallError> {
        Ok(Scene::read(&self.0.ask(&json!({"do": word(event), "times": times}))?))
    }

    /// Gives the game other random numbers from now on.
    pub fn reseed(&mut self, seed: usize) -> Result<(), CallError> {
        self.0.ask(&json!({"do": "reseed", "seed": seed})).map(drop)
    }

    /// Leaves notes for later cases, and has the `still` marks left out of later scenes.
    pub fn keep(&mut self, notes: &impl Serialize, still: &[Identity]) -> Result<(), CallError> {
        self.0.ask(&json!({"do": "keep", "notes": notes, "still": still})).map(drop)
    }

    pub fn recall<T: for<'de> Deserialize<'de>>(&mut self) -> Result<Option<T>, CallError> {
        Ok(serde_json::from_value(self.0.ask(&json!({"do": "recall"}))?).ok())
    }
}

/// What a title might ask for, likeliest first. `click` is the mouse, in the middle of the scene.
pub const OPENERS: [&str; 12] = [" ", "\r", "click", "s", "p", "n", "g", "b", "y", "1", "up", "down"];
