//! Recognising the code that students were given, wherever they have put it.

use std::ops::Range;

use tree_sitter::Node;

use crate::source::language::Language;
use crate::source::names::is_function;
use crate::source::parse::descendants;
use crate::source::paths::file_name;
use crate::source::preprocess::tokens;
use crate::source::syntax::has_parent;
use crate::source::unit::Unit;

const LONGEST_LINE: usize = 1000;

/// Each of staff's files by its name, as its [`essence`].
#[derive(Default)]
pub struct StaffCode(Vec<(String, String)>);

impl StaffCode {
    pub fn add(&mut self, path: &str, language: Language, text: &str) {
        self.0.push((file_name(path).into(), essence(language, text)));
    }

    pub fn is_copy(&self, language: Language, text: &str) -> bool {
        // No change of layout or comments makes a file this much longer.
        if self.0.iter().all(|(_, given)| text.len() > 10 * given.len() + 100_000) {
            return false;
        }
        let own = essence(language, text);
        self.0.iter().any(|(_, given)| *given == own)
    }

    /// Takes out of the student's hands each function that is one of staff's. In a file that has the name of one
    /// of staff's, that goes for declarations and imports too.
    pub fn exempt_from(&self, unit: &mut Unit) {
        if self.0.is_empty() || unit.is_staffs {
            return;
        }
        let (written, language) = (unit.written.clone(), unit.language());
        let lines: Vec<&str> = written.lines().collect();
        let name = file_name(&unit.path).to_owned();
        let was_given = |rows: Range<usize>, is_anywhere: bool| {
            let own = essence(language, &lines.get(rows).unwrap_or_default().join("\n"));
            let mut files = self.0.iter().filter(|(given, _)| is_anywhere || *given == name);
            !own.is_empty() && files.any(|(_, given)| given.contains(&own))
        };
        let is_given = |node: &Node| {
            let rows = node.start_position().row..node.end_position().row + 1;
            // On a very long line, each node would cost the whole line.
            if lines.get(rows.start).is_some_and(|line| line.len() > LONGEST_LINE) {
                return false;
            }
            if is_function(unit, *node) {
                return was_given(rows, true);
            }
            let is_item = ["declaration", "statement", "list"].iter().any(|end| node.kind().ends_with(end));
            is_item
                && has_parent(*node, &["translation_unit", "program", "module", "class_body"])
                && was_given(rows, language == Language::Racket)
        };
        let given: Vec<_> =
            descendants(unit.source.root()).filter(is_given).map(|node| node.byte_range()).collect();
        unit.add_exempt(given);
        unit.includes.retain(|include| !was_given(include.line - 1..include.line, false));
    }
}

/// The text without its layout and comments.
fn essence(language: Language, text: &str) -> String {
    let comment = match language {
        Language::Python => '#',
        Language::Racket => ';',
        _ => return tokens(text).iter().map(|token| &*token.text).collect(),
    };
    text.lines()
        .filter(|line| !line.trim_start().starts_with(comment))
        .flat_map(str::split_whitespace)
        .collect()
}
