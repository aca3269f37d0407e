//! Reading one line of a grammar: its plain text, and what stands between `<` and `>`.

use crate::base::input_error::InvalidValue;
use crate::base::text::quoted;

pub enum Piece<'a> {
    Literal(String),
    /// What is between the brackets.
    Placeholder(&'a str),
}

pub fn pieces(line: &str) -> Result<Vec<Piece<'_>>, InvalidValue> {
    let (mut pieces, mut rest) = (Vec::new(), line);
    while let Some((before, after)) = rest.split_once('<') {
        pieces.push(Piece::Literal(before.into()));
        if let Some(after) = after.strip_prefix('<') {
            pieces.push(Piece::Literal("<".into()));
            rest = after;
            continue;
        }
        match after.split_once('>') {
            Some((inside, after)) if !inside.contains(['<', '\n']) => {
                pieces.push(Piece::Placeholder(inside));
                rest = after;
            }
            _ => {
                let cause = format!("a `<` in {} has no `>`; write `<<` for the sign itself", quoted(line));
                return Err(cause.into());
            }
        }
    }
    pieces.push(Piece::Literal(rest.into()));
    if let Some(meant) = pieces.iter().find_map(in_other_brackets) {
        return Err(format!("put a range or a choice between `<` and `>`, as in {}", quoted(meant)).into());
    }
    Ok(pieces)
}

/// `{1..9}` would be sent as it stands, which nobody means. Returns how it should be written.
fn in_other_brackets(piece: &Piece) -> Option<String> {
    let Piece::Literal(text) = piece else { return None };
    let is_range = |word: &&str| {
        word.split_once("..")
            .is_some_and(|(low, high)| [low, high].iter().all(|end| end.parse::<i64>().is_ok()))
    };
    text.split([' ', '{', '}', '[', ']', '(', ')']).find(is_range).map(|range| format!("<{range}>"))
}

/// The name in `n=1..5`, and what follows it.
pub fn assignment(inside: &str) -> (Option<&str>, &str) {
    match inside.split_once('=') {
        Some((name, rest)) if is_name(name.trim()) => (Some(name.trim()), rest),
        _ => (None, inside),
    }
}

pub fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic())
        && text.chars().all(|next| next.is_ascii_alphanumeric() || next == '_')
}

/// The name and the number in `n`, `n+1` or `n-1`.
pub fn name_and_offset(text: &str) -> Option<(&str, i64)> {
    let (name, offset) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
    let offset = if offset.is_empty() { 0 } else { offset.replace(' ', "").parse::<i32>().ok()? };
    is_name(name.trim()).then_some((name.trim(), offset.into()))
}
