//! Judging a program whose random numbers, wording and layout are its own.
//!
//! A game supplies its referee, since what may differ between correct programs is
//! the game's own knowledge. A referee is pure: it reaches the program only through
//! a trait that the runner implements, as a game reaches randomness through `Chance`.

pub mod racket;
pub mod terminal;

use super::{Frame, ScriptError, Source};

/// Makes the referee of one case. `rule` is the case's `rule`, or else the name of its
/// group. A referee that knows the name judges that rule alone, and otherwise all of them.
pub type MakeReferee = fn(source: &Source, rule: &str) -> Result<Referee, ScriptError>;

/// One case's referee, by the way in which it drives a program.
pub enum Referee {
    Terminal(Box<dyn terminal::TerminalReferee>),
    Racket(Box<dyn racket::RacketReferee>),
}

impl Referee {
    /// The programs that the machine must have for it.
    pub fn requires(&self) -> &'static [&'static str] {
        match self {
            Self::Terminal(referee) => referee.requires(),
            Self::Racket(_) => &["racket"],
        }
    }
}

pub enum Ruling {
    Fair,
    Foul(Box<Foul>),
    /// The board or the entry point was not found. That fails the case, and if it
    /// happens in most cases the submission goes to a person instead.
    Unread(Box<Foul>),
}

/// A broken rule. Nothing in it may differ between two runs of the same program.
#[derive(Clone, Debug, Default)]
pub struct Foul {
    /// Events count from 1; 0 is the set-up.
    pub step: usize,
    /// The key or call of that step, as a script writes it.
    pub input: String,
    /// What went wrong, such as "the snake moved two cells". Fouls with the same words are one cause.
    /// It is empty if all that went wrong is that the program died, which the harness describes.
    pub fault: String,
    /// Whole sentences: the rule, what was allowed, or what was tried.
    pub remarks: Vec<String>,
    pub before: Option<Frame>,
    /// One board that would have been right.
    pub allowed: Option<Frame>,
    pub drawn: Option<Frame>,
    /// A title, and text that the program produced.
    pub quote: Option<(&'static str, String)>,
}
