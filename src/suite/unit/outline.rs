//! The classes, functions and variables of a Python or Java file, and where each lies.
//!
//! Any text gives an outline, whether or not it compiles.

use std::ops::Range;
use std::path::Path;

use crate::base::file_set::has_exact_extension;
use crate::suite::languages::java::{JavaFile, Token};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DefinitionKind {
    Class,
    Function,
    /// A variable, or an import.
    Value,
}

pub struct Definition {
    pub kind: DefinitionKind,
    /// Only an import may have more than one.
    pub names: Vec<String>,
    /// As a test's name has it, such as `test_calc.py::TestAdd::test_zero` or `shop.CartTest::total`.
    pub path: String,
    /// With its decorators or annotations, and the comments before them.
    pub span: Range<usize>,
    /// Where its name is.
    pub start: usize,
    /// The index of the class that holds it.
    pub parent: Option<usize>,
}

/// Each class comes before its members. Empty for any other language.
pub fn outline(path: &Path, text: &str) -> Vec<Definition> {
    let mut found = Vec::new();
    if has_exact_extension(path, &["py"]) {
        python_block(text, &logical_lines(text), &format!("{}::", path.display()), None, &mut found);
    } else if has_exact_extension(path, &["java"]) {
        let file = JavaFile::read(text);
        let prefix = file.package.as_ref().map_or(String::new(), |package| format!("{}.", package.name));
        java_members(text, &file.tokens, 0, &prefix, None, &mut found);
    }
    found
}

fn is_word_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Whether `text` has `word`, and not just as a part of a longer one.
pub fn names_word(text: &str, word: &str) -> bool {
    !word.is_empty()
        && text.match_indices(word).any(|(start, _)| {
            !text[..start].ends_with(is_word_letter)
                && !text[start + word.len()..].starts_with(is_word_letter)
        })
}

fn first_word(text: &str) -> &str {
    text.split(|letter| !is_word_letter(letter)).next().unwrap_or_default()
}

/// A statement's lines, from the start of the first to the end of the last.
struct LogicalLine {
    span: Range<usize>,
    indent: usize,
}

fn logical_lines(text: &str) -> Vec<LogicalLine> {
    let bytes = text.as_bytes();
    let (mut lines, mut start, mut at, mut depth) = (Vec::new(), 0, 0, 0_usize);
    while at <= bytes.len() {
        match bytes.get(at) {
            Some(b'#') => at += bytes[at..].iter().take_while(|&&byte| byte != b'\n').count() - 1,
            Some(b'\\') if at + 1 < bytes.len() => at += 1,
            Some(b'(' | b'[' | b'{') => depth += 1,
            Some(b')' | b']' | b'}') => depth = depth.saturating_sub(1),
            Some(b'"' | b'\'') => at = end_of_string(bytes, at) - 1,
            Some(b'\n') if depth > 0 => {}
            Some(b'\n') | None => {
                let code = text[start..at].trim_start();
                if !code.is_empty() && !code.starts_with('#') {
                    lines.push(LogicalLine { span: start..at, indent: at - start - code.len() });
                }
                start = at + 1;
            }
            Some(_) => {}
        }
        at += 1;
    }
    lines
}

fn end_of_string(bytes: &[u8], start: usize) -> usize {
    let triple = [bytes[start]; 3];
    let quote = if bytes[start..].starts_with(&triple) { &triple[..] } else { &triple[..1] };
    let mut at = start + quote.len();
    while at < bytes.len() && (quote.len() == 3 || bytes[at] != b'\n') {
        if bytes[at..].starts_with(quote) {
            return at + quote.len();
        }
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    at.min(bytes.len())
}

fn python_block(
    text: &str,
    lines: &[LogicalLine],
    prefix: &str,
    parent: Option<usize>,
    found: &mut Vec<Definition>,
) {
    let code = |line: &LogicalLine| &text[line.span.start + line.indent..line.span.end];
    let mut rest = lines;
    while let Some(first) = rest.first() {
        let decorators =
            rest.iter().take(rest.len() - 1).take_while(|line| code(line).starts_with('@')).count();
        let header = &rest[decorators];
        let body = rest[decorators + 1..].iter().take_while(|line| line.indent > header.indent).count();
        let (own, later) = rest.split_at(decorators + 1 + body);
        rest = later;
        let Some((kind, names)) = python_names(code(header)) else { continue };
        let end = own.last().map_or(header.span.end, |last| last.span.end);
        let path = format!("{prefix}{}", names.first().map_or("", String::as_str));
        let span = comments_before(text, first)..comments_after(text, end, header.indent);
        let inner = format!("{path}::");
        found.push(Definition { kind, names, path, span, start: header.span.start, parent });
        if kind == DefinitionKind::Class && prefix.matches("::").count() < MOST_NESTING {
            python_block(text, &own[decorators + 1..], &inner, Some(found.len() - 1), found);
        }
    }
}

const MOST_NESTING: usize = 16;

/// Where the comments that lead up to `line` start. Those that are indented further belong to what came before.
fn comments_before(text: &str, line: &LogicalLine) -> usize {
    let (mut start, mut at) = (line.span.start, line.span.start);
    for earlier in text[..at].split_inclusive('\n').rev() {
        at -= earlier.len();
        let code = earlier.trim_start();
        // The last line of a long string may look like a comment.
        let is_comment = code.starts_with('#') && !code.contains("\"\"\"") && !code.contains("'''");
        if is_comment && earlier.len() - code.len() <= line.indent && !code.starts_with("#!") {
            start = at;
        } else if !code.is_empty() {
            break;
        }
    }
    start
}

fn comments_after(text: &str, last: usize, indent: usize) -> usize {
    let (mut end, mut at) = (last, last);
    for later in text[last..].split_inclusive('\n') {
        let code = later.trim_start();
        if code.starts_with('#') && later.len() - code.len() > indent {
            end = at + later.trim_end().len();
        } else if !code.is_empty() {
            break;
        }
        at += later.len();
    }
    end
}

/// What a statement defines or changes.
fn python_names(statement: &str) -> Option<(DefinitionKind, Vec<String>)> {
    let statement = statement.strip_prefix("async ").unwrap_or(statement).trim_start();
    let word = first_word(statement);
    let rest = statement[word.len()..].trim_start();
    let imported = |list: &str| {
        let code: String = list.lines().filter_map(|line| line.split('#').next()).collect();
        let last_words = code
            .split(',')
            .filter_map(|name| name.replace(['(', ')'], " ").split_whitespace().last().map(String::from));
        last_words.map(|name| first_word(&name).to_owned()).collect()
    };
    match word {
        "def" => Some((DefinitionKind::Function, vec![first_word(rest).into()])),
        "class" => Some((DefinitionKind::Class, vec![first_word(rest).into()])),
        "import" => Some((DefinitionKind::Value, imported(rest))),
        "from" if !rest.contains('*') => {
            Some((DefinitionKind::Value, imported(rest.split_once(" import")?.1)))
        }
        "" | "else" | "try" | "except" | "finally" | "if" | "elif" | "for" | "while" | "with" | "assert" => {
            None
        }
        _ => rest.starts_with(['=', ':', '.', '[', '+']).then(|| (DefinitionKind::Value, vec![word.into()])),
    }
}

/// `tokens` are those of a file, or between the braces of a class. `after` is where the text before them ends.
fn java_members(
    text: &str,
    tokens: &[Token],
    after: usize,
    prefix: &str,
    parent: Option<usize>,
    found: &mut Vec<Definition>,
) {
    let (mut rest, mut previous_end) = (tokens, after);
    while !rest.is_empty() {
        let (own, later) = rest.split_at(java_member_length(rest));
        // A comment on the line where a member ends belongs to that member.
        let mut end = own[own.len() - 1].span().end;
        let tail = text[end..].lines().next().unwrap_or_default();
        if tail.trim_start().starts_with("//") {
            end += tail.len();
        }
        if let Some((kind, index)) = java_name(own) {
            let (name, path) = (own[index], format!("{prefix}{}", own[index].text));
            let inner = format!("{path}::");
            found.push(Definition {
                kind,
                names: vec![name.text.into()],
                path,
                span: previous_end..end,
                start: name.start,
                parent,
            });
            let open =
                own.iter().skip(index).position(|token| token.text == "{").map(|offset| index + offset);
            if let Some(open) = open.filter(|open| kind == DefinitionKind::Class && open + 1 < own.len())
                && prefix.matches("::").count() < MOST_NESTING
            {
                let members = &own[open + 1..own.len() - 1];
                java_members(text, members, own[open].span().end, &inner, Some(found.len() - 1), found);
            }
        }
        (rest, previous_end) = (later, end);
    }
}

/// How many tokens the first member has: up to its semicolon, or the brace that ends its body.
fn java_member_length(tokens: &[Token]) -> usize {
    let (mut depth, mut has_value) = (0_usize, false);
    for (index, token) in tokens.iter().enumerate() {
        match token.text {
            "(" | "{" => depth += 1,
            ")" | "}" => depth = depth.saturating_sub(1),
            "=" if depth == 0 => has_value = true,
            _ => {}
        }
        if depth == 0 && (token.text == ";" || (token.text == "}" && !has_value)) {
            return index + 1;
        }
    }
    tokens.len()
}

/// What a member is, and the index of its name.
fn java_name(tokens: &[Token]) -> Option<(DefinitionKind, usize)> {
    let text = |index: usize| tokens.get(index).map_or("", |token| token.text);
    let mut index = 0;
    while index < tokens.len() {
        match text(index) {
            "package" | "import" | "{" => return None,
            "@" if text(index + 1) != "interface" => {
                index += 1;
                while text(index + 1) == "." {
                    index += 2;
                }
                let mut depth = 0;
                while index < tokens.len() && (depth > 0 || text(index + 1) == "(") {
                    index += 1;
                    depth += i32::from(text(index) == "(") - i32::from(text(index) == ")");
                }
            }
            "class" | "interface" | "enum" | "record" if text(index + 1).starts_with(is_word_letter) => {
                return Some((DefinitionKind::Class, index + 1));
            }
            "(" => return Some((DefinitionKind::Function, index.checked_sub(1)?)),
            "=" | ";" => {
                let name = (0..index).rfind(|&before| text(before).starts_with(is_word_letter))?;
                return Some((DefinitionKind::Value, name));
            }
            _ => {}
        }
        index += 1;
    }
    None
}
