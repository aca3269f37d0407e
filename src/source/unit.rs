//! One parsed file of a submission. For C and C++ it is one variant of that file, after preprocessing.

use std::ops::Range;
use std::sync::Arc;

use tree_sitter::Node;

use super::finding::{Finding, FindingKind};
use super::language::Language;
use super::parse::{SourceFile, descendants};
use super::preprocess::Include;

pub struct Unit {
    pub path: String,
    /// The file as the student sees it. `source` has the same lines.
    pub written: Arc<str>,
    pub source: SourceFile,
    /// The macros that give this variant, such as `DARK=1`.
    pub defines: Vec<String>,
    pub(super) includes: Vec<Include>,
    /// Whether the whole file is staff's, or a copy of one that is.
    pub(super) is_staffs: bool,
    /// The parts of `source` that the student did not write, or that are no code, in order and apart.
    pub(super) exempt: Vec<Range<usize>>,
}

impl Unit {
    pub fn language(&self) -> Language {
        self.source.language
    }

    pub fn text_of(&self, node: Node) -> &str {
        self.source.text_of(node)
    }

    /// The student's own nodes, in the order of the text.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        descendants(self.source.root()).filter(|node| !self.is_exempt(node.start_byte()))
    }

    /// Those of them that have one of these kinds.
    pub fn nodes_of<'a>(&'a self, kinds: &[&str]) -> impl Iterator<Item = Node<'a>> + use<'a> {
        // Numbers are much quicker to compare than names.
        let grammar = self.source.language.grammar();
        let ids: Vec<u16> = kinds.iter().map(|kind| grammar.id_for_node_kind(kind, true)).collect();
        let is_possible = ids.iter().any(|&id| id != 0);
        let all = descendants(self.source.root()).take_while(move |_| is_possible);
        all.filter(move |node| ids.contains(&node.kind_id()) && !self.is_exempt(node.start_byte()))
    }

    pub(super) fn is_exempt(&self, offset: usize) -> bool {
        let next = self.exempt.partition_point(|range| range.end <= offset);
        self.is_staffs || self.exempt.get(next).is_some_and(|range| range.start <= offset)
    }

    /// Marks parts of `source` as not written by the student, or as no code.
    pub(super) fn add_exempt(&mut self, mut ranges: Vec<Range<usize>>) {
        ranges.append(&mut self.exempt);
        ranges.sort_by_key(|range| range.start);
        for range in ranges.into_iter().filter(|range| !range.is_empty()) {
            match self.exempt.last_mut() {
                Some(last) if range.start <= last.end => last.end = last.end.max(range.end),
                _ => self.exempt.push(range),
            }
        }
    }

    pub fn finding(&self, kind: FindingKind, node: Node, sentence: impl AsRef<str>) -> Finding {
        self.finding_on(kind, line_of(node), sentence)
    }

    pub fn finding_on(&self, kind: FindingKind, line: usize, sentence: impl AsRef<str>) -> Finding {
        Finding::new(kind, sentence).at(&self.path, line, &self.written)
    }
}

/// From 1.
pub fn line_of(node: Node) -> usize {
    node.start_position().row + 1
}
