//! Judging one step's board: whether it is there, what it shows, and how it is laid out.

use super::output::Board;
use super::walk::{Progress, Walk};
use super::{Classifier, Proof, Slip};

impl<G: Classifier> Walk<'_, G> {
    pub(super) fn judge_board(&mut self, number: usize) -> Progress {
        let Some(board) = self.boards.get(number).cloned() else { return self.note_silence(number) };
        if board.is_filled_in() || self.is_laid_out(number, &board) {
            return Progress::GoesOn;
        }
        if !G::agrees(&self.frame(number), &board.frame) {
            if let Some(progress) = self.realign(number, &board) {
                return progress;
            }
            let Some(real) = self.blame_wrong_board(number, &board) else { return Progress::Stopped };
            self.adopt(number, real);
            if self.is_laid_out(number, &board) {
                return Progress::GoesOn;
            }
        }
        let proof = Proof::Text { printed: board.span.clone(), right: self.right_pieces(number).1 };
        self.note_slip(number, Slip::Layout(&board.frame), proof);
        Progress::GoesOn
    }

    fn note_silence(&mut self, number: usize) -> Progress {
        if self.has_unread_boards {
            return Progress::Stopped;
        }
        let printed = self.boards.last().map_or(0, |last| last.span.end)..self.printout.output.len();
        self.note_slip(number, Slip::NoBoard, Proof::NoBoard { printed });
        self.found.stops_short = true;
        Progress::Stopped
    }

    /// Returns the state that the program is in, if that is known.
    fn blame_wrong_board(&mut self, number: usize, board: &Board) -> Option<G::State> {
        let (faults, real) = match self.step(number) {
            Some(step) => {
                let fault = G::wrong_board(&step, &board.frame, board.closing_meant());
                let real = G::real_state(&step, &board.frame, &fault);
                (vec![fault], real)
            }
            None => G::wrong_opening(&self.replay.script.setup, &self.states[0], &board.frame),
        };
        faults.into_iter().for_each(|fault| self.note(number, fault, Proof::Boards, false));
        real
    }

    /// What a right program prints ahead of this step's board, and the board.
    pub(super) fn right_pieces(&self, number: usize) -> (String, String) {
        let text = self.right_text(number);
        let span = G::find_board(text.as_bytes()).map_or(0..text.len(), |(_, span)| span);
        (text[..span.start].into(), text[span].into())
    }

    pub(super) fn judge_prompt(&mut self) {
        let Some(board) = self.boards.first() else { return };
        let (right, printed) = (self.right_pieces(0).0, 0..board.span.start);
        let text = &self.printout.output[printed.clone()];
        if self.is_same_piece(right.as_bytes(), text) {
            return;
        }
        let slip = if text.starts_with(right.as_bytes()) {
            Slip::ExtraText { is_routine: true }
        } else {
            Slip::Prompt
        };
        self.has_wrong_prompt = true;
        self.note_slip(0, slip, Proof::Text { printed, right });
    }

    fn is_laid_out(&self, number: usize, board: &Board) -> bool {
        let output = self.printout.output;
        let printed = &output[board.span.clone()];
        // Nearly every board is just right, and this spares reading the right one back.
        if printed == self.right_text(number).as_bytes() {
            return true;
        }
        let right = self.right_pieces(number).1;
        if board.span.end == output.len() {
            return (self.printout.is_same)(right.as_bytes(), printed);
        }
        self.is_same_piece(right.as_bytes(), printed)
    }
}
