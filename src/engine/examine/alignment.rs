//! Matching boards to steps, in a run that has too few boards or too many.
//!
//! A missing board is filled in and an extra one is dropped, so that the later steps can still be judged.

use std::ops::Range;

use super::output::Board;
use super::walk::{Progress, Walk};
use super::{Classifier, Holds, Proof, Slip};
use crate::engine::Seeded;

/// How many events in a row a program is thought to pass over.
const MOST_SKIPPED: usize = 4;

impl<G: Classifier> Walk<'_, G> {
    /// Fills in the opening's board, if the program is found never to print one.
    pub(super) fn align_opening(&mut self) {
        let shows = |(board, step): (&Board, usize)| G::agrees(&self.frame(step), &board.frame);
        if self.boards.len() + 1 != self.states.len() {
            return;
        }
        let starts_late = self.boards.first().is_some_and(|first| shows((first, 1)) && !shows((first, 0)));
        if !starts_late && !self.boards.iter().zip(1..).all(shows) {
            return;
        }
        let state = self.states[0].clone();
        let event = G::harmless_event(&state);
        let after = G::frame(&G::step(state, &event, &mut Seeded::new(self.replay.seed)));
        if self
            .ask_about(0)
            .is_some_and(|again| matches!(&again[..], [only] if G::agrees(&after, &only.frame)))
        {
            let start = self.boards.first().map_or(self.printout.output.len(), |first| first.span.start);
            let proof = Proof::Text { printed: start..start, right: self.right_pieces(0).1 };
            self.note_slip(0, Slip::NoFirstBoard, proof);
            self.fill_in(0, start);
        }
    }

    /// `None` unless this board is wrong only because it belongs to another step.
    pub(super) fn realign(&mut self, number: usize, board: &Board) -> Option<Progress> {
        if number > 0 && self.belongs_to_a_later_step(number, board) {
            let start = board.span.start;
            if !self.note_slip(
                self.step_without_board(number),
                Slip::NoBoard,
                Proof::NoBoard { printed: start..start },
            ) {
                return Some(Progress::Stopped);
            }
            self.fill_in(number, start);
            return Some(Progress::GoesOn);
        }
        let extra = self.extra_boards(number);
        if extra == 0 {
            return None;
        }
        if !self.drop_boards(number.saturating_sub(1), number..number + extra) {
            return Some(Progress::Stopped);
        }
        Some(self.judge_board(number))
    }

    /// Notes that these boards of a step are extra. Returns whether the run can be judged without them.
    pub(super) fn drop_boards(&mut self, step: usize, extra: Range<usize>) -> bool {
        let printed = self.boards[extra.start].span.clone();
        self.boards.drain(extra);
        (self.is_realigned, self.has_extra_boards) = (true, true);
        self.note_slip(step, Slip::ExtraBoard, Proof::Text { printed, right: String::new() })
    }

    /// A slip that could have put a wrong board at this step, going only by how many boards there are.
    pub(super) fn possible_misalignment(&self, number: usize) -> Option<Slip<'static>> {
        if self.boards.len() < self.states.len() {
            return (number > 0).then_some(Slip::NoBoard);
        }
        let (spare, right) = (self.boards.len() - self.states.len(), self.frame(number));
        let mut later = self.boards.iter().skip(number + 1).take(spare);
        later.any(|later| G::agrees(&right, &later.frame)).then_some(Slip::ExtraBoard)
    }

    /// Of several steps with one board, any may be the one that printed none. One that the game ignores is likeliest.
    fn step_without_board(&self, number: usize) -> usize {
        let mut alike = (1..=number).rev().take_while(|&step| self.frame(step - 1) == self.frame(number));
        let is_ignored =
            |&step: &usize| G::holds(&G::fault_of(Slip::NoBoard, self.step(step).as_ref())) == Holds::TheRest;
        alike.find(is_ignored).unwrap_or(number)
    }

    fn fill_in(&mut self, number: usize, at: usize) {
        let board = Board { frame: self.frame(number), span: at..at, gap: at..at, closing: None };
        self.boards.insert(number, board);
        self.is_realigned = true;
    }

    fn belongs_to_a_later_step(&self, number: usize, board: &Board) -> bool {
        // A program that ends the game has a reason to print fewer boards.
        let ends_early = self.boards.last().is_some_and(|last| last.closing.is_some())
            && self.states.last().is_none_or(|last| !G::is_over(last));
        let (missing, right) = (self.states.len().saturating_sub(self.boards.len()), self.frame(number));
        if missing == 0 || ends_early || (board.closing.is_some() && right != self.frame(number - 1)) {
            return false;
        }
        let mut later = (number + 1..self.states.len()).take(missing).map(|later| self.frame(later));
        later.find(|later| *later != right).is_some_and(|later| G::agrees(&later, &board.frame))
            || self.follows_skipped_events(number, board)
    }

    /// Whether this is the board of a later event, in a program that has passed over those before it.
    fn follows_skipped_events(&self, number: usize, board: &Board) -> bool {
        let before = &self.states[number - 1];
        let mut later = self.replay.script.events.iter().skip(number).take(MOST_SKIPPED);
        let after = |event| G::frame(&G::step(before.clone(), event, &mut Seeded::new(self.replay.seed)));
        !G::agrees(&G::frame(before), &board.frame)
            && later.any(|event| G::agrees(&after(event), &board.frame))
    }

    /// How many boards, from this one on, were printed ahead of this step's own.
    fn extra_boards(&self, number: usize) -> usize {
        let (spare, right) = (self.boards.len().saturating_sub(self.states.len()), self.frame(number));
        let is_right = |other: &Board| G::agrees(&right, &other.frame);
        let Some(previous) = number.checked_sub(1).filter(|_| spare > 0) else {
            return self.boards[number..].iter().take(spare + 1).position(is_right).unwrap_or(0);
        };
        let later = self.boards[number..].iter().take(spare);
        let repeats = later.take_while(|later| later.frame == self.boards[previous].frame).count();
        let is_repeat = repeats > 0 && self.boards.get(number + repeats).is_some_and(is_right);
        match self.step(previous) {
            Some(step) if G::has_extra_board(&step, is_repeat) => repeats.max(1),
            _ if is_repeat && (previous == 0 || self.has_extra_boards) => repeats,
            _ => 0,
        }
    }
}
