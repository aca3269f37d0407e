//! The whole difference between two versions of a source file.

use bstr::ByteSlice;
use similar::{Algorithm, DiffTag, capture_diff_slices, group_diff_ops};

use super::diff::{Diff, DiffLine, Hunk, Side};
use crate::base::text::clip;

const CONTEXT: usize = 1;
const MOST_LINES_SHOWN: usize = 300;
/// Comparing longer files could take minutes.
const MOST_LINES_COMPARED: usize = 20_000;
const COLUMNS: usize = 200;

/// `None` if either is not text, is very long, or differs from the other only in blanks at line ends,
/// which an editor may change unasked.
pub fn diff_of_sources(old: &[u8], new: &[u8]) -> Option<Diff> {
    let is_text = !old.contains(&0) && !new.contains(&0);
    let [old, new] = [old, new].map(|text| text.lines().map(<[u8]>::trim_ascii_end).collect::<Vec<_>>());
    if !is_text || old == new || old.len().max(new.len()) > MOST_LINES_COMPARED {
        return None;
    }
    let (mut diff, mut room) = (Diff { hunks: Vec::new(), cut: false }, MOST_LINES_SHOWN);
    for operations in group_diff_ops(capture_diff_slices(Algorithm::Myers, &old, &new), CONTEXT) {
        let mut lines = Vec::new();
        for operation in &operations {
            let (tag, removed, added) = operation.as_tag_tuple();
            if tag == DiffTag::Equal {
                lines.extend(old[removed].iter().map(|line| (Side::Both, line)));
            } else {
                lines.extend(old[removed].iter().map(|line| (Side::Expected, line)));
                lines.extend(new[added].iter().map(|line| (Side::Actual, line)));
            }
        }
        diff.cut |= lines.len() > room;
        let line = |(side, text): (Side, &&[u8])| DiffLine {
            side,
            pieces: vec![clip(text.replace("\t", "    "), COLUMNS)],
        };
        let lines: Vec<DiffLine> = lines.into_iter().take(room).map(line).collect();
        room -= lines.len();
        if let Some(first) = operations.first().filter(|_| !lines.is_empty()) {
            let (expected_line, actual_line) = (first.old_range().start + 1, first.new_range().start + 1);
            diff.hunks.push(Hunk { expected_line, actual_line, lines });
        }
    }
    Some(diff)
}
