//! From a referee's ruling to a verdict and an explanation.

use super::explain::bad_ending;
use super::{Conduct, Evidence, Expectation, Failure, Judgement, Keep, MemoryError, Verdict};
use crate::engine::referee::{Foul, Ruling};
use crate::outcome::Ending;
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
        let conduct = (!unread).then(|| Conduct::Fouled(foul.clone()));
        Self { unread, step, conduct, ..Self::not_run(Failure { is_general: unread, ..explain(*foul) }) }
    }
}

impl Expectation<'_> {
    /// For a program whose ending counts. A referee passes one that dies only after its last right frame.
    pub fn judge_refereed(
        &self,
        ruling: Ruling,
        ending: Ending,
        memory_error: Option<MemoryError>,
    ) -> Judgement {
        let Some(verdict) = self.exit.fault(ending) else { return Judgement::of_ruling(ruling) };
        let mut failure = bad_ending(self, verdict, ending, memory_error.as_ref());
        let (Ruling::Foul(foul) | Ruling::Unread(foul)) = ruling else {
            failure.headline += " as the game ended";
            return Judgement {
                output_right: true,
                ..Judgement::not_run(Failure { is_general: true, ..failure })
            };
        };
        let step = Some(foul.step);
        failure.headline += &format!(" at {}", place(&foul));
        failure.event = clip(&foul.input, 40).into();
        let also = (!foul.fault.is_empty()).then(|| Evidence::text(format!("Besides that, {}.", foul.fault)));
        Judgement { step, ..Judgement::not_run(failure.with(also).with(explain(*foul).evidence)) }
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
    (failure.cause, failure.event) = (foul.fault, clip(&foul.input, 40).into());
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
