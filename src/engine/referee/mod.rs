//! Judging a program whose random numbers, wording and layout are its own.
//!
//! A game supplies its referee, since what may differ between correct programs is
//! the game's own knowledge. A referee is pure: it reaches the program only through
//! a trait that the runner implements, as a game reaches randomness through `Chance`.

pub mod page;
pub mod racket;
mod result;
pub mod terminal;
pub mod valgrind;
mod violation;

use std::sync::Arc;

pub use result::{RefereeResult, Violations};
pub use violation::{Charge, Fault, FaultKind, Input, Violation};

use super::{ScriptError, Source};

/// Makes the referee of one case. `rule` is the case's `rule`, or else the name of its
/// group. A referee that knows the name judges that rule alone, and otherwise all of them.
pub type MakeReferee = fn(source: &Source, rule: &str) -> Result<Referee, ScriptError>;

/// One case's referee, by the way in which it drives a program.
pub enum Referee {
    Terminal(Arc<dyn terminal::TerminalReferee>),
    Racket(Arc<dyn racket::RacketReferee>),
    Page(Arc<dyn page::PageReferee>),
}

impl Referee {
    /// The programs that the machine must have for it.
    pub fn requires(&self) -> &'static [&'static str] {
        match self {
            Self::Terminal(referee) => referee.requires(),
            Self::Racket(_) => &["racket"],
            // A browser has many names, and is looked for apart.
            Self::Page(_) => &[],
        }
    }
}
