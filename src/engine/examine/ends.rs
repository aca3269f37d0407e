//! Judging what follows a board: the end of the game, the end of the input, or text that is not asked for.
//!
//! One run cannot always tell what caused such text. `Game Lost!` after the last board may be a loss
//! that comes one shift early, or the last shift repeated at the end of the input. The program is then
//! run again with a harmless event after that step. Text that still comes there is the step's own.

use std::ops::Range;

use super::output::{self, Board};
use super::walk::{Progress, Walk};
use super::{Classifier, Proof, Slip};
use crate::engine::Seeded;

impl<G: Classifier> Walk<'_, G> {
    pub(super) fn judge_gap(&mut self, number: usize) -> Progress {
        let board = self.boards[number].clone();
        match (G::closing_line(&self.states[number]), board.closing.clone()) {
            (Some(due), Some((meant, line))) if due == meant => self.judge_closing(number, &board, due, line),
            (Some(due), None) if self.closes_after_repeat(number, due) => {
                self.drop_boards(number, number..number + 1);
                self.judge_gap(number)
            }
            (Some(due), _) => {
                self.found.stops_short = board.span.end == self.printout.output.len();
                let proof = Proof::Text { printed: board.gap, right: format!("{due}\n") };
                self.note_slip(number, Slip::MissingClosing, proof);
                Progress::Stopped
            }
            (None, Some((meant, line))) => self.judge_early_closing(number, meant, line),
            (None, None) if self.is_last(number) => self.judge_surplus(number, &board),
            (None, None) => {
                // Text with no board after it is shown with the board that is missing.
                if number + 1 < self.boards.len() && self.has_text(&board.gap) {
                    self.note_extra_text(number, board.gap);
                }
                Progress::GoesOn
            }
        }
    }

    /// Whether the last board is printed twice, with the closing line after the second.
    fn closes_after_repeat(&self, number: usize, due: &str) -> bool {
        let next = self.boards.get(number + 1);
        next.is_some_and(|next| next.frame == self.boards[number].frame && next.closing_meant() == Some(due))
    }

    fn is_last(&self, number: usize) -> bool {
        number + 1 == self.states.len()
    }

    fn has_text(&self, gap: &Range<usize>) -> bool {
        let text = &self.printout.output[gap.clone()];
        if gap.end == self.printout.output.len() {
            return !(self.printout.is_same)(b"x\n", &[b"x\n", text].concat());
        }
        !self.is_same_piece(b"", text)
    }

    /// Text that is not routine is taken for a remark on the event that follows.
    fn note_extra_text(&mut self, number: usize, printed: Range<usize>) {
        let follows_last_board = |last: &Board| last.closing.is_none() && !last.gap.is_empty();
        let is_routine = self.has_extra_text
            || self.has_wrong_prompt
            || self.boards.get(self.states.len() - 1).is_some_and(follows_last_board)
            || self.ask_about(0).is_some_and(|again| again.len() > 1 && !again[0].gap.is_empty());
        let number = if is_routine || self.is_last(number) { number } else { number + 1 };
        self.has_extra_text = true;
        self.note_slip(number, Slip::ExtraText { is_routine }, Proof::Text { printed, right: String::new() });
    }

    /// The game is over, and the program has said so in `line`.
    fn judge_closing(&mut self, number: usize, board: &Board, due: &str, line: Range<usize>) -> Progress {
        let (output, right) = (self.printout.output, format!("{due}\n"));
        let says_more = !self.has_extra_text && !output[line.end..board.gap.end].trim_ascii().is_empty();
        let next = self.boards.get(number + 1).map(|next| next.span.end);
        let goes_on = says_more || next.is_some();
        let printed = match (self.has_extra_text, goes_on) {
            (true, _) => line.clone(),
            (false, true) => board.gap.start..line.end,
            (false, false) => board.gap.clone(),
        };
        if !(self.printout.is_same)(right.as_bytes(), &output[printed.clone()]) {
            self.note_slip(number, Slip::ClosingWords, Proof::Text { printed, right });
        }
        if goes_on && self.printout.was_cut_off && number == self.replay.script.events.len() {
            self.found.ran_on = true;
        } else if goes_on {
            let printed = line.end..next.unwrap_or(board.gap.end);
            self.note_slip(number, Slip::PlayedOn, Proof::Text { printed, right: String::new() });
        }
        Progress::Complete
    }

    /// The game is not over at this step, but the program says that it is.
    fn judge_early_closing(&mut self, number: usize, meant: &'static str, line: Range<usize>) -> Progress {
        let is_due_next = self.states.get(number + 1).and_then(G::closing_line) == Some(meant);
        let is_in_doubt = self.is_last(number) || is_due_next;
        let again = if is_in_doubt { self.ask_about(number) } else { None };
        if again.is_none_or(|again| again[number].closing.is_some()) {
            self.note_slip(number, Slip::EarlyClosing(meant), Proof::Closing { printed: line });
            return if self.is_last(number) { Progress::Complete } else { Progress::Stopped };
        }
        if is_due_next {
            let proof = Proof::Text { printed: line, right: self.right_text(number + 1) };
            self.note_slip(number + 1, Slip::ClosingBeforeBoard, proof);
        } else {
            self.found.ran_on = true;
        }
        Progress::Complete
    }

    /// The input has run out, and the game is not over.
    fn judge_surplus(&mut self, number: usize, board: &Board) -> Progress {
        if let Some(extra) = self.boards.get(number + 1).cloned() {
            let is_habit = self.has_extra_boards && self.boards.len() == number + 2;
            if is_habit
                || self.ask_about(number).is_some_and(|again| self.prints_again(number, &extra, &again))
            {
                let proof = Proof::Text { printed: extra.span, right: String::new() };
                self.note_slip(number, Slip::ExtraBoard, proof);
            } else {
                self.found.ran_on = true;
            }
        } else if !self.has_extra_text && self.has_text(&board.gap) {
            let text = &self.printout.output[board.gap.clone()];
            let is_the_steps_own = match (self.ask_about(number), self.printout.answer) {
                (Some(again), Some(answer)) if again.len() > number + 1 => {
                    answer[again[number].gap.clone()].starts_with(text)
                }
                _ => !self.printout.was_cut_off,
            };
            if is_the_steps_own {
                self.note_extra_text(number, board.gap.clone());
            } else {
                self.found.ran_on = true;
            }
        }
        Progress::Complete
    }

    /// Whether the `extra` board still follows this step when a harmless event does, and is not that event's.
    fn prints_again(&self, number: usize, extra: &Board, again: &[Board]) -> bool {
        let state = self.states[number].clone();
        let event = G::harmless_event(&state);
        let answer = G::frame(&G::step(state, &event, &mut Seeded::new(self.replay.seed)));
        // If the program ignores that event, only the number of boards can tell.
        let is_ignored = again[number + 1..].iter().all(|board| board.frame == extra.frame);
        again.get(number + 1).is_some_and(|board| board.frame == extra.frame)
            && !G::agrees(&answer, &extra.frame)
            && (!is_ignored || again.len() > self.boards.len() + 1)
    }

    /// The boards of a second run, if it has been made and gets as far as this step. There is only one
    /// such run, and its boards are not realigned.
    pub(super) fn ask_about(&mut self, number: usize) -> Option<Vec<Board>> {
        if self.is_realigned {
            return None;
        }
        let (script, mut input) = (&self.replay.script, String::new());
        G::write_setup(&script.setup, self.replay.seed, &mut input);
        script.events[..number].iter().for_each(|event| G::write_event(event, &mut input));
        G::write_event(&G::harmless_event(&self.states[number]), &mut input);
        if *self.found.question.get_or_insert_with(|| input.clone()) != input {
            return None;
        }
        let again = output::read::<G>(self.printout.answer?, self.boards.len().max(number + 1) + 2);
        (again.len() > number).then_some(again)
    }
}
