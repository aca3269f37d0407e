//! Lowering code that has no grammar here, word by word.

use std::sync::LazyLock;

use regex::Regex;

use super::library;
use super::term::{Kind, Term};

/// The commonest in other languages. Any other word is taken for a name.
const KEYWORDS: &str = "and begin break by case catch class continue def do elif else elseif elsif end esac fi fn \
    for foreach from fun func function group if impl in join lambda loop match new not of or order repeat return \
    select struct switch then throw try unless until when where while with yield \
    add addi beq bge bgt ble blt bne call cmp div jal je jmp jne jr la ldr li lw mov move mul ret sub sw syscall";

static PIECE: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r#"^(?:/\*(?s:.*?)(?:\*/|$)|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\w+|\s+|.)"#).ok()
});

/// `comment` starts a comment that ends with its line. `line` is the number of the first.
pub fn lower<'a>(text: &'a str, comment: &str, mut line: usize) -> Term<'a> {
    let (first_line, mut rest, mut terms) = (line, text, Vec::new());
    while let Some(found) = PIECE.as_ref().and_then(|piece| piece.find(rest)) {
        let piece = found.as_str();
        if rest.starts_with(comment) {
            rest = rest.find('\n').map_or("", |end| &rest[end..]);
            continue;
        }
        // Elsewhere these two characters may be part of a path.
        if piece.starts_with("/*") && comment == "#" {
            rest = &rest[2..];
            continue;
        }
        terms.extend(term(piece, line));
        line += piece.matches('\n').count();
        rest = &rest[piece.len()..];
    }
    Term::function(first_line, [Term::operation("text", first_line, terms)])
}

fn term(piece: &str, line: usize) -> Option<Term<'_>> {
    let first = piece.chars().next()?;
    if first.is_whitespace() || piece.starts_with("/*") || "{}();,".contains(first) {
        return None;
    }
    if first.is_ascii_digit() || (piece.len() > 1 && "\"'".contains(first)) {
        return Some(Term::literal(piece, line));
    }
    if !first.is_alphabetic() && first != '_' {
        return Some(Term::operation(piece, line, []));
    }
    let keyword = KEYWORDS.split(' ').find(|keyword| keyword.eq_ignore_ascii_case(piece));
    Some(match keyword.or_else(|| library::known(piece)) {
        Some(word) => Term::operation(word, line, []),
        None => Term::new(Kind::Name, piece, line, []),
    })
}
