//! The kinds of case. The runner has a driver for each.

use std::sync::Arc;

use crate::engine::referee::Referee;
use crate::engine::referee::racket::RacketReferee;
use crate::engine::referee::terminal::TerminalReferee;
use crate::suite::unit::group::UnitTest;

/// How a case is judged.
pub enum CaseKind {
    /// The program's output is compared with the expected files.
    Transcript,
    /// One of the suite's `checks`: its command runs on the submission's own files, and must exit with 0.
    Check,
    /// The cases that it covers are run under valgrind, and none may leak.
    Leaks { counts_reachable: bool },
    /// One test of a group under `tests`.
    UnitTest(UnitTest),
    /// A referee plays the program on a terminal.
    Terminal(Arc<dyn TerminalReferee>),
    /// A referee calls the functions of a Racket program.
    Racket(Arc<dyn RacketReferee>),
}

impl CaseKind {
    pub fn judged_by(referee: Option<Referee>) -> Self {
        match referee {
            None => Self::Transcript,
            Some(Referee::Terminal(referee)) => Self::Terminal(referee),
            Some(Referee::Racket(referee)) => Self::Racket(referee),
        }
    }

    pub fn referee(&self) -> Option<Referee> {
        match self {
            Self::Transcript | Self::Check | Self::Leaks { .. } | Self::UnitTest(_) => None,
            Self::Terminal(referee) => Some(Referee::Terminal(Arc::clone(referee))),
            Self::Racket(referee) => Some(Referee::Racket(Arc::clone(referee))),
        }
    }
}
