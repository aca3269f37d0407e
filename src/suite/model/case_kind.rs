//! The kinds of case. The runner has a driver for each.

use std::sync::Arc;

use super::checker::Checker;
use super::source_rule::SourceRule;
use crate::engine::referee::Referee;
use crate::engine::referee::page::PageReferee;
use crate::engine::referee::racket::RacketReferee;
use crate::engine::referee::terminal::TerminalReferee;
use crate::judge::DialogueStep;
use crate::suite::unit::group::UnitTest;

/// How a case is judged.
pub enum CaseKind {
    /// The program's output is compared with the expected files.
    Transcript,
    /// The program is taken through steps, each of which sends input or expects output.
    Dialogue(Vec<DialogueStep>),
    /// Staff's interactor talks to the program, and judges it.
    Interactive(Box<Checker>),
    /// One of the suite's `checks`: its command runs on the submission's own files, and must exit with 0.
    /// If it `is_partial`, its last line gives its share of the points.
    Check { is_partial: bool },
    /// The cases that it covers are run under valgrind, and none may leak.
    Leaks { counts_reachable: bool },
    /// One rule of a group under `source`.
    Source(Box<SourceRule>),
    /// One test of a group under `tests`.
    UnitTest(UnitTest),
    /// A referee plays the program on a terminal.
    Terminal(Arc<dyn TerminalReferee>),
    /// A referee calls the functions of a Racket program.
    Racket(Arc<dyn RacketReferee>),
    /// A referee plays a web page in a browser.
    Page(Arc<dyn PageReferee>),
}

impl CaseKind {
    pub fn judged_by(referee: Option<Referee>) -> Self {
        match referee {
            None => Self::Transcript,
            Some(Referee::Terminal(referee)) => Self::Terminal(referee),
            Some(Referee::Racket(referee)) => Self::Racket(referee),
            Some(Referee::Page(referee)) => Self::Page(referee),
        }
    }

    pub fn referee(&self) -> Option<Referee> {
        match self {
            Self::Transcript
            | Self::Dialogue(_)
            | Self::Interactive(_)
            | Self::Check { .. }
            | Self::Leaks { .. }
            | Self::Source(_)
            | Self::UnitTest(_) => None,
            Self::Terminal(referee) => Some(Referee::Terminal(Arc::clone(referee))),
            Self::Racket(referee) => Some(Referee::Racket(Arc::clone(referee))),
            Self::Page(referee) => Some(Referee::Page(Arc::clone(referee))),
        }
    }
}
