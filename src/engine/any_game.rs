//! A game with its types erased, as the harness holds it.

use super::arcade::{Arcade, DynLiveGame, LiveGame};
use super::examine::Classifier;
use super::mistake::Mistake;
use super::referee::MakeReferee;
use super::replay::Replay;
use super::scripts::GameGenerator;
use super::{Assignment, DynScript, ScriptError, Source};

type Opener<T> = fn(&Source) -> Result<Box<T>, ScriptError>;

#[derive(Clone, Copy, Debug)]
pub struct AnyGame {
    pub name: &'static str,
    pub assignment: Assignment,
    pub files: &'static [&'static str],
    pub keys: &'static [(&'static str, &'static str)],
    pub level: fn(u64) -> Source,
    pub read: Opener<dyn DynScript>,
    pub play: Opener<dyn DynLiveGame>,
    /// With one, submissions are refereed, unless a suite asks for transcripts.
    pub referee: Option<MakeReferee>,
    pub generator: Option<GameGenerator>,
    /// The catalogue of known mistakes.
    pub mistakes: fn() -> &'static [Mistake],
    /// How many scripts a hunt tries, unless it is told: as many as a correct submission gets through
    /// in about 10 s on two processors.
    pub hunt_budget: usize,
    /// The names and colours of its cells in the HTML pages, as JSON. Without them its boards are plain.
    /// `empty` lists the characters of empty cells. Each of `tiles` is some characters, their name and a hue.
    pub skin: Option<&'static str>,
}

impl AnyGame {
    pub const USUAL_HUNT_BUDGET: usize = 120;

    pub const fn of<G: Arcade>() -> Self {
        Self {
            name: G::NAME,
            assignment: G::ASSIGNMENT,
            files: G::FILES,
            keys: G::KEYS,
            level: G::level,
            read: |source| Ok(Box::new(Replay::<G>::read(source)?)),
            play: |level| Ok(Box::new(LiveGame::<G>::start(level)?)),
            referee: None,
            generator: None,
            mistakes: || &[],
            skin: None,
            hunt_budget: Self::USUAL_HUNT_BUDGET,
        }
    }

    /// A wrong step of a transcript is then a violation, with a code, a hint and a charge.
    pub const fn with_classifier<G: Classifier>(self) -> Self {
        let read: Opener<dyn DynScript> = |source| {
            Ok(Box::new(Replay { as_examiner: Some(|replay| replay), ..Replay::<G>::read(source)? }))
        };
        Self { read, ..self }
    }
}
