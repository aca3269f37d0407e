//! Telling keywords, strings and comments from the rest of some code, to colour it.

use std::ops::Range;
use std::sync::OnceLock;

use tree_sitter_highlight::{HighlightConfiguration, HighlightEvent, Highlighter};

use super::{Language, SourceFile};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token {
    Plain,
    Comment,
    Constant,
    Function,
    Keyword,
    String,
    Type,
}

/// The names that the grammars' own queries use.
const CAPTURES: [(&str, Token); 12] = [
    ("attribute", Token::Type),
    ("comment", Token::Comment),
    ("constant", Token::Constant),
    ("constructor", Token::Type),
    ("embedded", Token::Plain),
    ("escape", Token::Constant),
    ("function", Token::Function),
    ("keyword", Token::Keyword),
    ("number", Token::Constant),
    ("string", Token::String),
    ("type", Token::Type),
    ("variable.builtin", Token::Keyword),
];

/// Ranges that cover all of `text`, in order. `None` if the code is too large or too hard to parse.
pub fn highlight(language: Language, text: &str) -> Option<Vec<(Range<usize>, Token)>> {
    // The highlighter's own parser has no bounds.
    SourceFile::parse(language, text.as_bytes()).ok()?;
    let (mut tokens, mut open) = (Vec::<(Range<usize>, Token)>::new(), Vec::new());
    let mut highlighter = Highlighter::new();
    for event in highlighter.highlight(configuration(language)?, text.as_bytes(), None, |_| None).ok()? {
        match event.ok()? {
            HighlightEvent::HighlightStart(capture) => open.push(CAPTURES.get(capture.0)?.1),
            HighlightEvent::HighlightEnd => _ = open.pop(),
            HighlightEvent::Source { start, end } => {
                text.get(start..end)?;
                let token = open.last().copied().unwrap_or(Token::Plain);
                match tokens.last_mut() {
                    Some((range, last)) if *last == token => range.end = end,
                    _ => tokens.push((start..end, token)),
                }
            }
        }
    }
    Some(tokens)
}

/// Compiling a query is slow, so each is compiled once, when it is first needed.
fn configuration(language: Language) -> Option<&'static HighlightConfiguration> {
    static COMPILED: [OnceLock<Option<HighlightConfiguration>>; 6] = [const { OnceLock::new() }; 6];
    let (place, queries): (usize, &[&str]) = match language {
        Language::C => (0, &[tree_sitter_c::HIGHLIGHT_QUERY]),
        Language::Cpp => (1, &[tree_sitter_c::HIGHLIGHT_QUERY, tree_sitter_cpp::HIGHLIGHT_QUERY]),
        Language::Java => (2, &[tree_sitter_java::HIGHLIGHTS_QUERY]),
        Language::JavaScript => (3, &[tree_sitter_javascript::HIGHLIGHT_QUERY]),
        Language::Python => (4, &[tree_sitter_python::HIGHLIGHTS_QUERY]),
        Language::Racket => (5, &[tree_sitter_racket::HIGHLIGHTS_QUERY]),
    };
    let compile = || {
        let compiled = HighlightConfiguration::new(language.grammar(), "", &queries.concat(), "", "");
        let mut configuration = compiled.inspect_err(|error| log::debug!("no colours: {error}")).ok()?;
        configuration.configure(&CAPTURES.map(|(name, _)| name));
        Some(configuration)
    };
    COMPILED[place].get_or_init(compile).as_ref()
}
