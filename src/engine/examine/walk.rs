//! Going through a run's boards beside the states that they should show, and keeping the findings.

use super::output::{self, Board};
use super::{Classifier, Examination, Examiner, Finding, Holds, Printout, Proof, Slip, Step, WrongBoard};
use crate::engine::referee::{Fault, Violation};
use crate::engine::replay::{Replay, print_step};
use crate::engine::{Caption, Frame, Seeded};

/// How many boards are read beyond two for each step.
const SPARE_BOARDS: usize = 24;

/// How a step leaves the walk.
#[derive(PartialEq)]
pub(super) enum Progress {
    GoesOn,
    /// Every step has been judged.
    Complete,
    Stopped,
}

pub(super) struct Walk<'a, G: Classifier> {
    pub replay: &'a Replay<G>,
    pub printout: Printout<'a>,
    pub boards: Vec<Board>,
    /// The state after each step. They follow from any of the program's own that were adopted.
    pub states: Vec<G::State>,
    pub found: Examination,
    pub has_wrong_prompt: bool,
    pub has_extra_text: bool,
    pub has_extra_boards: bool,
    /// Whether the output goes on beyond `boards`.
    pub has_unread_boards: bool,
    /// Whether a board has been filled in or dropped.
    pub is_realigned: bool,
    /// Each step at which the program's own state was taken for the truth, in order.
    adopted: Vec<(usize, G::State)>,
    holds_the_rest: bool,
}

impl<'a, G: Classifier> Walk<'a, G> {
    pub fn new(replay: &'a Replay<G>, printout: Printout<'a>) -> Self {
        let states = play(replay, &[]);
        let most = 2 * states.len() + SPARE_BOARDS;
        let boards = output::read::<G>(printout.output, most);
        Self {
            has_unread_boards: boards.len() == most,
            boards,
            replay,
            printout,
            states,
            found: Examination::default(),
            has_wrong_prompt: false,
            has_extra_text: false,
            has_extra_boards: false,
            is_realigned: false,
            adopted: Vec::new(),
            holds_the_rest: true,
        }
    }

    pub fn run(mut self) -> Examination {
        self.align_opening();
        self.judge_prompt();
        let mut progress = Progress::GoesOn;
        let mut number = 0;
        while progress == Progress::GoesOn {
            progress = self.judge_board(number);
            if progress == Progress::GoesOn {
                progress = self.judge_gap(number);
            }
            number += 1;
        }
        let boards = self.boards.iter().map(|board| (board.frame.clone(), board.closing_meant())).collect();
        let holds_the_rest =
            self.holds_the_rest && progress == Progress::Complete && self.has_met_its_situations();
        Examination { holds_the_rest, boards, ..self.found }
    }

    /// Plays on from the program's own state.
    pub fn adopt(&mut self, number: usize, state: G::State) {
        self.adopted.push((number, state));
        self.states = play(self.replay, &self.adopted);
    }

    /// A case that went on from the program's own states may no longer meet what it is about.
    fn has_met_its_situations(&self) -> bool {
        if self.adopted.is_empty() {
            return true;
        }
        let (events, intended) = (&self.replay.script.events, play(self.replay, &[]));
        situations::<G>(events, &intended) == situations::<G>(events, &self.states)
            || G::is_as_good_a_test(events, &intended, &self.states)
    }

    pub fn step(&self, number: usize) -> Option<Step<'_, G>> {
        let (script, previous) = (&self.replay.script, number.checked_sub(1)?);
        Some(Step {
            setup: &script.setup,
            earlier: &script.events[..previous],
            before: &self.states[previous],
            event: &script.events[previous],
            after: &self.states[number],
        })
    }

    pub fn frame(&self, number: usize) -> Frame {
        G::frame(&self.states[number])
    }

    pub fn right_text(&self, number: usize) -> String {
        let mut text = String::new();
        print_step::<G>(number, &self.states[number], &mut text);
        text
    }

    fn caption(&self, number: usize) -> Caption {
        match self.step(number) {
            Some(step) => G::caption(step.before, step.event, step.after),
            None => G::caption_setup(&self.replay.script.setup),
        }
    }

    /// Compares two pieces from the middle of a text, where blanks and line ends at their ends count.
    pub fn is_same_piece(&self, right: &[u8], printed: &[u8]) -> bool {
        right == printed || (self.printout.is_same)(&[right, b"x"].concat(), &[printed, b"x"].concat())
    }

    /// Returns whether its fault leaves the rest of the case to be judged.
    pub fn note_slip(&mut self, number: usize, slip: Slip, proof: Proof) -> bool {
        let fault = G::fault_of(slip, self.step(number).as_ref());
        let holds_the_rest = G::holds(&fault) == Holds::TheRest;
        let is_about_form = match slip {
            Slip::Prompt | Slip::Layout(_) | Slip::ExtraText { .. } | Slip::ClosingWords => true,
            Slip::NoFirstBoard | Slip::ExtraBoard => holds_the_rest,
            _ => false,
        };
        self.note(number, fault, proof, is_about_form);
        holds_the_rest
    }

    fn simpler_faults(&self, number: usize, fault: &G::Fault, proof: &Proof) -> Vec<Fault> {
        let step = self.step(number);
        let drawn = self.boards.get(number).filter(|_| matches!(proof, Proof::Boards));
        let (setup, right) = (&self.replay.script.setup, &self.states[number]);
        let board = drawn.map(|drawn| WrongBoard { setup, right, drawn: &drawn.frame });
        let misalignment = drawn.and_then(|_| self.possible_misalignment(number));
        let misaligned = misalignment.map(|slip| G::fault_of(slip, step.as_ref()));
        misaligned
            .into_iter()
            .chain(G::may_be(fault, step.as_ref(), board.as_ref()))
            .map(Fault::new)
            .collect()
    }

    /// A fault is noted only the first time.
    pub fn note(&mut self, number: usize, fault: G::Fault, proof: Proof, is_about_form: bool) {
        match G::holds(&fault) {
            Holds::TheRest => {}
            Holds::Only(behaviours) => {
                self.found.held.extend(behaviours);
                self.holds_the_rest = false;
            }
        }
        let may_be = self.simpler_faults(number, &fault, &proof);
        let mut violation = Violation::new(fault);
        if self.found.findings.iter().any(|known| known.violation.fault.is_same(&violation.fault)) {
            return;
        }
        match self.step(number) {
            Some(step) => G::write_event(step.event, &mut violation.input),
            None => G::write_setup(&self.replay.script.setup, self.replay.seed, &mut violation.input),
        }
        violation.step = number;
        violation.before = number.checked_sub(1).map(|previous| self.frame(previous));
        violation.allowed = Some(self.frame(number));
        if let Proof::Boards = proof {
            violation.drawn = self.boards.get(number).map(|board| board.frame.clone());
        }
        let start = match number.checked_sub(1) {
            Some(previous) => self.boards.get(previous).map(|board| board.span.end),
            None => Some(0),
        };
        let (caption, start) =
            (self.caption(number), start.filter(|_| self.adopted.is_empty() && !self.is_realigned));
        self.found.findings.push(Finding { violation, may_be, caption, proof, is_about_form, start });
    }
}

/// For each event, the rule that decides it and whether it changes the board.
fn situations<G: Classifier>(events: &[G::Event], states: &[G::State]) -> Vec<(&'static str, bool)> {
    let situation = |(event, pair): (&G::Event, &[G::State])| {
        (G::caption(&pair[0], event, &pair[1]).rule, G::frame(&pair[0]) != G::frame(&pair[1]))
    };
    events.iter().zip(states.windows(2)).map(situation).collect()
}

/// Every state of the game, with the `adopted` ones in place of its own.
fn play<G: Classifier>(replay: &Replay<G>, adopted: &[(usize, G::State)]) -> Vec<G::State> {
    let in_place_of = |number: usize, own: G::State| {
        adopted.iter().find(|(step, _)| *step == number).map_or(own, |(_, state)| state.clone())
    };
    let mut chance = Seeded::new(replay.seed);
    let mut states = vec![in_place_of(0, G::start(&replay.script.setup, &mut chance))];
    for event in &replay.script.events {
        let Some(state) = states.last().filter(|state| !G::is_over(state)) else { break };
        states.push(in_place_of(states.len(), G::step(state.clone(), event, &mut chance)));
    }
    states
}

impl<G: Classifier> Examiner for Replay<G> {
    fn examine(&self, printout: Printout) -> Examination {
        Walk::new(self, printout).run()
    }
}
