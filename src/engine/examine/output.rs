//! Splitting what a program printed into boards, and the text that follows each.

use std::ops::Range;

use bstr::ByteSlice;

use super::Classifier;
use crate::engine::Frame;

/// All the ranges are bytes of the output.
#[derive(Clone)]
pub struct Board {
    pub frame: Frame,
    pub span: Range<usize>,
    /// From its end to the next board, or to the end of the output.
    pub gap: Range<usize>,
    /// The first closing line of the gap: the one that is meant, and where it is.
    pub closing: Option<(&'static str, Range<usize>)>,
}

/// How many lines after a board may be a closing line.
const CLOSING_REACH: usize = 4;

/// How many bytes are searched for the next board. A program that loops prints far more.
const BOARD_REACH: usize = 64 << 10;

/// The first `most` boards.
pub fn read<G: Classifier>(output: &[u8], most: usize) -> Vec<Board> {
    let find_from = |start: usize| {
        G::find_board(&output[start..output.len().min(start + BOARD_REACH)])
            .map(|(frame, span)| (frame, start + span.start..start + span.end))
    };
    let (mut boards, mut next) = (Vec::new(), find_from(0));
    while let Some((frame, span)) = next.filter(|_| boards.len() < most) {
        next = find_from(span.end);
        let gap = span.end..next.as_ref().map_or(output.len(), |(_, next)| next.start);
        boards.push(Board { closing: find_closing::<G>(output, gap.clone()), frame, span, gap });
    }
    boards
}

fn find_closing<G: Classifier>(output: &[u8], gap: Range<usize>) -> Option<(&'static str, Range<usize>)> {
    let mut start = gap.start;
    for line in output[gap].lines_with_terminator().take(CLOSING_REACH) {
        if let Some(meant) = G::closing_meant_by(line) {
            return Some((meant, start..start + line.len()));
        }
        start += line.len();
    }
    None
}

impl Board {
    /// Whether it only stands in for one that was not printed.
    pub fn is_filled_in(&self) -> bool {
        self.span.is_empty()
    }

    pub fn closing_meant(&self) -> Option<&'static str> {
        self.closing.as_ref().map(|(meant, _)| *meant)
    }
}
