//! Reading a program's output step by step, and turning each wrong step into a violation.
//!
//! This finds out where the output goes wrong, and whether in a board or in the text around it.
//! The game's [`Classifier`] then says which of its faults that is.

mod alignment;
mod boards;
mod ends;
mod output;
mod walk;

use std::ops::Range;

use super::referee::{Fault, FaultKind, Violation};
use super::{Caption, Frame, Game};

/// A game that can say what is wrong with a step of a transcript.
pub trait Classifier: Game {
    type Fault: FaultKind;

    /// The first board in `output`, and the bytes that it takes. It should accept any layout that a
    /// person could read, since the layout is judged apart.
    fn find_board(output: &[u8]) -> Option<(Frame, Range<usize>)>;
    /// Whether `drawn` shows nothing but what `right` does.
    fn agrees(right: &Frame, drawn: &Frame) -> bool {
        right == drawn
    }
    /// The line that follows the board of this state, if the game is over.
    fn closing_line(_state: &Self::State) -> Option<&'static str> {
        None
    }
    /// The closing line that a program means by this one, however it is worded.
    fn closing_meant_by(_line: &[u8]) -> Option<&'static str> {
        None
    }
    /// An event that leaves the game going, and that even a barely written program answers.
    fn harmless_event(state: &Self::State) -> Self::Event;

    /// The faults of a wrong first board. If they are well understood, also the state that the
    /// program is really in, from which the rest of the game is then judged.
    fn wrong_opening(
        setup: &Self::Setup,
        right: &Self::State,
        drawn: &Frame,
    ) -> (Vec<Self::Fault>, Option<Self::State>);
    /// The fault of a wrong board. `closing` is the closing line that followed it.
    fn wrong_board(step: &Step<Self>, drawn: &Frame, closing: Option<&str>) -> Self::Fault;
    /// The state that a program with this wrong board is really in, if play can be judged on from it.
    fn real_state(_step: &Step<Self>, _drawn: &Frame, _fault: &Self::Fault) -> Option<Self::State> {
        None
    }
    /// Whether a game that went on from a program's own states has still met all that the `intended`
    /// one does, though at other steps.
    fn is_as_good_a_test(_events: &[Self::Event], _intended: &[Self::State], _real: &[Self::State]) -> bool {
        false
    }
    /// The fault of a slip. `step` is `None` for the opening.
    fn fault_of(slip: Slip, step: Option<&Step<Self>>) -> Self::Fault;
    /// In a run with too many boards: whether the wrong one after `previous` is an extra one of that
    /// step. `is_repeat` says that it repeats the board before it, and that the right one follows.
    fn has_extra_board(_previous: &Step<Self>, is_repeat: bool) -> bool {
        is_repeat
    }
    /// The simpler faults that could have given this same output, likeliest first.
    fn may_be(
        _fault: &Self::Fault,
        _step: Option<&Step<Self>>,
        _board: Option<&WrongBoard<Self>>,
    ) -> Vec<Self::Fault> {
        Vec::new()
    }
    fn holds(fault: &Self::Fault) -> Holds;
}

/// One event, as it should have gone.
pub struct Step<'a, G: Game> {
    pub setup: &'a G::Setup,
    pub earlier: &'a [G::Event],
    pub before: &'a G::State,
    pub event: &'a G::Event,
    pub after: &'a G::State,
}

/// A board that does not show the state that it should.
pub struct WrongBoard<'a, G: Game> {
    pub setup: &'a G::Setup,
    pub right: &'a G::State,
    pub drawn: &'a Frame,
}

/// What can be wrong with a step, other than what its board shows.
#[derive(Clone, Copy)]
pub enum Slip<'a> {
    /// The text before the first board.
    Prompt,
    /// The right board, printed in another form.
    Layout(&'a Frame),
    /// Text beside a board. It is routine if the program prints such text whatever the event.
    ExtraText {
        is_routine: bool,
    },
    NoBoard,
    /// The opening has no board, though the events have theirs.
    NoFirstBoard,
    ExtraBoard,
    /// This closing line, in a game that is not over.
    EarlyClosing(&'static str),
    MissingClosing,
    ClosingWords,
    /// The closing line came without the last board, or ahead of it.
    ClosingBeforeBoard,
    PlayedOn,
}

/// What a run with some fault has still shown to be right.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    Only(&'static [&'static str]),
    /// Whatever else the case is about, provided that all its steps were then judged. Use it only for
    /// a fault that the cases of its own behaviour are sure to show, since no other case pays for it.
    TheRest,
}

/// What one run of a program printed.
#[derive(Clone, Copy)]
pub struct Printout<'a> {
    pub output: &'a [u8],
    /// Whether the suite takes the second text for the first.
    pub is_same: &'a dyn Fn(&[u8], &[u8]) -> bool,
    /// Whether a limit ended the program.
    pub was_cut_off: bool,
    /// What it printed when it was given [`Examination::question`].
    pub answer: Option<&'a [u8]>,
}

#[derive(Default)]
pub struct Examination {
    /// In the order of their steps. Judging stops at the first fault that leaves the state in doubt.
    pub findings: Vec<Finding>,
    /// The program printed more because its input ran out. That is none of the findings.
    pub ran_on: bool,
    /// The last finding is that the output stops there.
    pub stops_short: bool,
    /// The case's own situation came about, and all but the findings was right.
    pub holds_the_rest: bool,
    pub held: Vec<&'static str>,
    /// An input whose output would tell what caused some text: the event before it, or whatever came
    /// next. It is the script up to that event, and then a harmless one.
    pub question: Option<String>,
    /// Each board that was printed, with the closing line after it.
    pub boards: Vec<(Frame, Option<&'static str>)>,
}

pub struct Finding {
    pub violation: Violation,
    /// Simpler faults that could have given the same output.
    pub may_be: Vec<Fault>,
    pub caption: Caption,
    pub proof: Proof,
    /// Whether it is about the form of the output, and not about a rule of the game.
    pub is_about_form: bool,
    /// The byte at which its step's output starts, unless an earlier board was wrong too.
    pub start: Option<usize>,
}

/// What to show for a finding.
pub enum Proof {
    /// The violation's own.
    Boards,
    /// These bytes of the output should have been that text.
    Text { printed: Range<usize>, right: String },
    /// These bytes came where a board should have.
    NoBoard { printed: Range<usize> },
    /// This line ended the game too early.
    Closing { printed: Range<usize> },
}

/// A script of a game that has a [`Classifier`], with its types erased.
pub trait Examiner {
    fn examine(&self, printout: Printout) -> Examination;
}
