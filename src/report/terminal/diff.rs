//! A unified diff, with carets under the characters that differ.

use unicode_width::UnicodeWidthStr;

use super::{BAD, FAINT, GOOD, PLAIN, TextBuffer};
use crate::judge::{Diff, Side};

impl TextBuffer {
    pub fn labelled_diff(&mut self, diff: &Diff, [old, new]: [&str; 2]) {
        self.put(GOOD, format_args!("    --- {old}")).end().put(BAD, format_args!("    +++ {new}")).end();
        for hunk in &diff.hunks {
            let [expected, actual] = [Side::Actual, Side::Expected]
                .map(|other| hunk.lines.iter().filter(|line| line.side != other).count());
            let (old_line, new_line) = (hunk.expected_line, hunk.actual_line);
            self.put(FAINT, format_args!("    @@ -{old_line},{expected} +{new_line},{actual} @@")).end();
            for line in &hunk.lines {
                let (sign, style) = match line.side {
                    Side::Both => (' ', PLAIN),
                    Side::Expected => ('-', GOOD),
                    Side::Actual => ('+', BAD),
                };
                self.put(style, format_args!("    {sign}"));
                let mut carets = String::new();
                for (piece, changed) in line.pieces.iter().zip([false, true].into_iter().cycle()) {
                    self.put(if changed { style.invert() } else { style }, piece);
                    carets += &if changed { "^" } else { " " }.repeat(piece.width());
                }
                self.end();
                if carets.contains('^') {
                    self.put(style, format_args!("     {}", carets.trim_end())).end();
                }
            }
        }
        if diff.cut {
            self.put(FAINT, "    ... and no more is shown").end();
        }
    }
}
