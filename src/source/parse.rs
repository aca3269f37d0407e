//! One file of code and its syntax tree.

use std::ops::{ControlFlow, Range};

use tree_sitter::{LanguageError, Node, ParseOptions, ParseState, Parser, Tree};

use super::Language;
use crate::base::text::decode;

const MOST_BYTES: usize = 1 << 20;
/// The parser reports after each hundred steps. Steps are counted, and not time, so that every machine agrees.
const MOST_REPORTS: usize = 100_000;
/// Code that works on a tree may recurse this deep.
const MOST_DEPTH: u32 = 500;

#[derive(Debug, thiserror::Error)]
pub enum ParseError {
    #[error("it is larger than the limit of {} MiB", MOST_BYTES >> 20)]
    TooLarge,
    #[error("it takes too long to parse")]
    TooHard,
    #[error("line {0} is nested more than {MOST_DEPTH} deep")]
    TooDeep(usize),
    #[error(transparent)]
    Grammar(#[from] LanguageError),
}

/// Code that has been parsed. Parts that the grammar does not know are error nodes in its tree.
pub struct SourceFile {
    pub language: Language,
    /// As an editor shows it: UTF-8, with LF line ends and no BOM. All ranges are in this.
    pub text: String,
    tree: Tree,
}

impl SourceFile {
    pub fn parse(language: Language, bytes: &[u8]) -> Result<Self, ParseError> {
        if bytes.len() > MOST_BYTES {
            return Err(ParseError::TooLarge);
        }
        let text = decode(bytes);
        let mut parser = Parser::new();
        parser.set_language(&language.grammar())?;
        let mut reports = 0;
        let mut count = |_: &ParseState| {
            reports += 1;
            if reports > MOST_REPORTS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let mut read = |offset: usize, _| text.as_bytes().get(offset..).unwrap_or_default();
        let options = ParseOptions::new().progress_callback(&mut count);
        let tree = parser.parse_with_options(&mut read, None, Some(options)).ok_or(ParseError::TooHard)?;
        if let Some((node, _)) = walk(tree.root_node()).find(|&(_, depth)| depth > MOST_DEPTH) {
            return Err(ParseError::TooDeep(node.start_position().row + 1));
        }
        Ok(Self { language, text, tree })
    }

    pub fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }

    pub fn text_of(&self, node: Node) -> &str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    /// The line that holds this byte, counting from 1.
    pub fn line_at(&self, offset: usize) -> usize {
        self.text[..offset].matches('\n').count() + 1
    }

    /// The bytes of the line that holds this byte, without its line end.
    pub fn line_around(&self, offset: usize) -> Range<usize> {
        let start = self.text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
        start..self.text[offset..].find('\n').map_or(self.text.len(), |length| offset + length)
    }

    /// A measure of what it costs to climb from every node to the root. Each step up is a search from the top.
    pub fn climbing_cost(&self) -> u64 {
        walk(self.root()).map(|(_, depth)| u64::from(depth).pow(2)).sum()
    }

    /// The first line that the grammar could not read.
    pub fn first_error_line(&self) -> Option<usize> {
        let error = descendants(self.root()).find(|node| node.is_error() || node.is_missing())?;
        Some(error.start_position().row + 1)
    }
}

/// `top` and all below it, in the order of the text.
pub fn descendants(top: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    walk(top).map(|(node, _)| node)
}

/// The nodes above `node`, nearest first.
pub fn ancestors(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(node.parent(), Node::parent)
}

/// Its named children, less comments.
pub fn parts(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra()).collect()
}

/// Each node with its depth below `top`.
fn walk(top: Node<'_>) -> impl Iterator<Item = (Node<'_>, u32)> {
    let (mut cursor, mut depth, mut is_done) = (top.walk(), 0, false);
    std::iter::from_fn(move || {
        if is_done {
            return None;
        }
        let current = (cursor.node(), depth);
        if cursor.goto_first_child() {
            depth += 1;
            return Some(current);
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                is_done = true;
                break;
            }
            depth -= 1;
        }
        Some(current)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_saved_on_windows_reads_like_a_clean_one() {
        let file = SourceFile::parse(Language::Python, b"\xef\xbb\xbfa = 1\r\nb = (\r\n").unwrap();
        assert_eq!(file.text, "a = 1\nb = (\n");
        assert_eq!(file.first_error_line(), Some(2));
    }

    #[test]
    fn code_past_a_limit_is_refused() {
        let nested = format!("int a = {}1{};", "(".repeat(600), ")".repeat(600));
        assert!(matches!(SourceFile::parse(Language::C, nested.as_bytes()), Err(ParseError::TooDeep(1))));
        assert!(matches!(SourceFile::parse(Language::C, &[b' '; 2 << 20]), Err(ParseError::TooLarge)));
    }
}
