//! One driver for each kind of case. A new kind needs a variant of [`CaseKind`], a file here that
//! implements [`Driver`], and a line in [`driver_for`].

mod check;
mod dialogue;
mod driver;
mod interactive;
mod leak_log;
mod leaks;
mod page;
mod partial_credit;
mod racket;
mod source;
mod terminal;
mod transcript;
pub mod unit;
mod valgrind;
mod validator;

pub use driver::{Driver, HuntQueue, Judged};
pub use page::open_browser;

use crate::suite::{CaseKind, RuleKind};

pub fn driver_for(kind: &CaseKind) -> Box<dyn Driver + '_> {
    match kind {
        CaseKind::Transcript => Box::new(transcript::TranscriptDriver),
        CaseKind::Dialogue(steps) => Box::new(dialogue::DialogueDriver(steps)),
        CaseKind::Interactive(interactor) => Box::new(interactive::InteractiveDriver(interactor)),
        &CaseKind::Check { is_partial } => Box::new(check::CheckDriver { is_partial }),
        &CaseKind::Leaks { counts_reachable } => Box::new(leaks::LeakDriver { counts_reachable }),
        CaseKind::Source(rule) if matches!(rule.kind, RuleKind::Racket(_)) => Box::new(racket::RacketDriver),
        CaseKind::Source(_) => Box::new(source::SourceDriver),
        CaseKind::UnitTest(test) => Box::new(unit::UnitTestDriver(test)),
        CaseKind::Terminal(referee) => Box::new(terminal::TerminalDriver(&**referee)),
        CaseKind::Page(referee) => Box::new(page::PageDriver(&**referee)),
        CaseKind::Racket(_) => Box::new(racket::RacketDriver),
    }
}
