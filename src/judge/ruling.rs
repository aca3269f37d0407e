//! From a referee's ruling to a verdict and an explanation.

use super::{Evidence, Failure, Judgement, Keep, Verdict};
use crate::engine::referee::{Foul, Ruling};
use crate::text::clip;

impl Judgement {
    /// For a program that ended cleanly, or whose ending does not matter.
    pub fn of_ruling(ruling: Ruling) -> Self {
        let (foul, unread) = match ruling {
            Ruling::Fair => return Self::PASS,
            Ruling::Foul(foul) => (foul, false),
            Ruling::Unread(foul) => (foul, true),
        };
        let step = Some(foul.step);
        Self { unread, step, ..Self::not_run(Failure { is_general: unread, ..explain(*foul) }) }
    }
}

/// "step 3, `d`", or "step 0".
pub(super) fn place(foul: &Foul) -> String {
    if foul.input.is_empty() {
        format!("step {}", foul.step)
    } else {
        format!("step {}, `{}`", foul.step, clip(&foul.input, 40))
    }
}

pub(super) fn explain(foul: Foul) -> Failure {
    let mut failure = Failure::new(Verdict::WrongOutput, format!("{}: {}", place(&foul), foul.fault));
    let board = |title: &str, frame| Evidence::Board { title: title.into(), frame };
    failure.cause = foul.fault;
    failure
        .with(foul.remarks.into_iter().map(Evidence::text))
        .with(foul.before.map(|frame| board("The board before this step:", frame)))
        .with(match (foul.allowed, foul.drawn) {
            (Some(expected), Some(actual)) => Some(Evidence::Boards { expected, actual }),
            (Some(frame), None) => Some(board("A board that would be right:", frame)),
            (None, drawn) => drawn.map(|frame| board("The board that it drew:", frame)),
        })
        .with(foul.quote.and_then(|(title, text)| Evidence::quote(title, text.as_bytes(), Keep::Ends(20, 6))))
}
