//! The line that a comment is on, and finding it again after the files have changed.

use serde::{Deserialize, Serialize};

use super::text::{SourceText, Sources};
use crate::base::file_set::Digest;
use crate::base::text::clip;

#[derive(Clone, Serialize, Deserialize)]
pub struct Place {
    pub file: String,
    /// From 1.
    pub line: usize,
    /// That line, as the marker read it.
    pub code: String,
    /// Of the file's text.
    hash: String,
    /// A hash of the line and the two beside it, if the file had no other three like them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    context: Option<String>,
}

impl Place {
    /// `None` if the file has no such line.
    pub fn new(file: &SourceText, line: usize) -> Option<Self> {
        let lines: Vec<&str> = file.text.lines().collect();
        let code = lines.get(line.checked_sub(1)?)?;
        let context = context(&lines, line - 1);
        let context = (only_line_with(&lines, &context) == Some(line)).then_some(context);
        Some(Self { file: file.path.clone(), line, code: excerpt(code), hash: file.hash(), context })
    }

    /// Where the line is now. `None` unless that is beyond doubt.
    pub fn find<'a>(&self, sources: &'a Sources) -> Option<(&'a SourceText, usize)> {
        let file = sources.file(&self.file)?;
        if file.hash() == self.hash {
            return Some((file, self.line));
        }
        let lines: Vec<&str> = file.text.lines().collect();
        Some((file, only_line_with(&lines, self.context.as_ref()?)?))
    }
}

fn excerpt(line: &str) -> String {
    clip(line.trim().replace('\t', " "), 200)
}

fn context(lines: &[&str], index: usize) -> String {
    let mut digest = Digest::default();
    for near in [index.checked_sub(1), Some(index), Some(index + 1)] {
        digest.add(near.and_then(|near| lines.get(near)).unwrap_or(&"").trim_end());
    }
    digest.hex()[..16].into()
}

fn only_line_with(lines: &[&str], wanted: &str) -> Option<usize> {
    let mut found = (0..lines.len()).filter(|&index| context(lines, index) == wanted);
    let first = found.next()?;
    found.next().is_none().then_some(first + 1)
}
