//! Splitting C into the tokens that its preprocessor sees.

use std::borrow::Cow;
use std::ops::Range;

const SPLICE: &str = "\\\n";
/// The longer ones come first.
const OPERATORS: &[&str] = &[
    "<<=", ">>=", "...", "->*", "<=>", "##", "::", "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=",
    "&&", "||", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", ".*",
];

#[derive(Clone, Debug, Default)]
pub struct Token<'a> {
    pub text: Cow<'a, str>,
    /// Where it is written.
    pub range: Range<usize>,
    pub starts_line: bool,
    /// Whether it named a macro while that macro was being expanded, and so is never expanded.
    pub is_spent: bool,
    /// Whether it comes from a macro that staff wrote.
    pub is_staffs: bool,
}

impl Token<'_> {
    pub fn is_name(&self) -> bool {
        self.text.starts_with(|first: char| is_in_name(first) && !first.is_ascii_digit())
            && !self.text.ends_with(['"', '\''])
    }
}

/// A directive, or all the code between two of them.
#[derive(Clone, Copy)]
pub enum Line<'t, 'a> {
    /// `tokens` start at the `#`, and `operands` after the name.
    Directive {
        name: &'t str,
        operands: &'t [Token<'a>],
        tokens: &'t [Token<'a>],
    },
    Code(&'t [Token<'a>]),
}

impl<'t> Line<'t, '_> {
    /// The name in `#ifndef NAME` or `#if !defined(NAME)`.
    pub fn tests_absence_of(self) -> Option<&'t str> {
        let Self::Directive { name, operands, .. } = self else { return None };
        let words = operands.iter().map(|token| &*token.text).filter(|word| !["(", ")"].contains(word));
        match (name, &words.collect::<Vec<_>>()[..]) {
            ("ifndef", [tested, ..]) | ("if", ["!", "defined", tested]) => Some(tested),
            _ => None,
        }
    }
}

pub fn lines<'t, 'a>(mut rest: &'t [Token<'a>]) -> impl Iterator<Item = Line<'t, 'a>> {
    let is_hash = |token: &Token| token.starts_line && token.text == "#";
    std::iter::from_fn(move || {
        let is_directive = is_hash(rest.first()?);
        let ends = |token: &Token| if is_directive { token.starts_line } else { is_hash(token) };
        let length = rest[1..].iter().position(ends).map_or(rest.len(), |others| others + 1);
        let tokens;
        (tokens, rest) = rest.split_at(length);
        if !is_directive {
            return Some(Line::Code(tokens));
        }
        let name = tokens.get(1).map_or("", |name| &name.text);
        Some(Line::Directive { name, operands: tokens.get(2..).unwrap_or_default(), tokens })
    })
}

/// Comments and white space give none.
pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let (mut found, mut at, mut starts_line) = (Vec::new(), 0, true);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        if let Some(length) = blank_length(rest, first) {
            starts_line |= first == '\n';
            at += length;
            continue;
        }
        let written = &rest[..token_length(rest, first)];
        let text = if written.contains('\\') { written.replace(SPLICE, "").into() } else { written.into() };
        found.push(Token { text, range: at..at + written.len(), starts_line, ..Token::default() });
        (at, starts_line) = (at + written.len(), false);
    }
    found
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

fn blank_length(rest: &str, first: char) -> Option<usize> {
    match first {
        // An editor may leave spaces after the backslash, and compilers allow that.
        '\\' => {
            let after = rest[1..].trim_start_matches([' ', '\t']);
            after.starts_with('\n').then(|| rest.len() - after.len() + 1)
        }
        '/' if rest.starts_with("/*") => Some(rest[2..].find("*/").map_or(rest.len(), |length| length + 4)),
        '/' if rest.starts_with("//") => {
            let mut ends = rest.match_indices('\n').map(|(end, _)| end);
            Some(ends.find(|&end| !rest[..end].ends_with('\\')).unwrap_or(rest.len()))
        }
        _ => first.is_whitespace().then(|| first.len_utf8()),
    }
}

fn token_length(rest: &str, first: char) -> usize {
    if first == '"' || first == '\'' {
        return quoted_length(rest).unwrap_or(1);
    }
    if first.is_ascii_digit() || (first == '.' && rest[1..].starts_with(|next: char| next.is_ascii_digit())) {
        return number_length(rest);
    }
    if !is_in_name(first) {
        let operator = OPERATORS.iter().find(|operator| rest.starts_with(**operator));
        return operator.map_or(first.len_utf8(), |operator| operator.len());
    }
    let mut after = rest.trim_start_matches(is_in_name);
    while let Some(next) = after.strip_prefix(SPLICE).filter(|next| next.starts_with(is_in_name)) {
        after = next.trim_start_matches(is_in_name);
    }
    let name = &rest[..rest.len() - after.len()];
    let literal = match name {
        "R" | "LR" | "uR" | "UR" | "u8R" => raw_length(after),
        "L" | "u" | "U" | "u8" if after.starts_with(['"', '\'']) => quoted_length(after),
        _ => None,
    };
    name.len() + literal.unwrap_or(0)
}

/// `None` if it is not closed on its line, as with an apostrophe in the prose of an `#if 0`.
fn quoted_length(rest: &str) -> Option<usize> {
    let (bytes, mut at) = (rest.as_bytes(), 1);
    loop {
        match *bytes.get(at)? {
            b'\n' => return None,
            b'\\' => at += 2,
            byte if byte == bytes[0] => return Some(at + 1),
            _ => at += 1,
        }
    }
}

fn raw_length(rest: &str) -> Option<usize> {
    let inside = rest.strip_prefix('"')?;
    let delimiter = &inside[..inside.bytes().take(17).position(|byte| byte == b'(')?];
    let end = format!("){delimiter}\"");
    Some(rest.find(&end).map_or(rest.len(), |start| start + end.len()))
}

fn number_length(rest: &str) -> usize {
    let bytes = rest.as_bytes();
    let continues = |&at: &usize| match bytes[at] {
        b'+' | b'-' => b"eEpP".contains(&bytes[at - 1]),
        b'\'' => bytes.get(at + 1).is_some_and(u8::is_ascii_hexdigit),
        byte => byte.is_ascii_alphanumeric() || b"._".contains(&byte),
    };
    1 + (1..bytes.len()).take_while(continues).count()
}
