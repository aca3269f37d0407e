//! Python's string literals: single and triple, raw, bytes, and f-strings of plain names.

use bstr::ByteVec;

use super::lexer::{Lexer, Value};
use crate::base::input_error::InvalidValue;
use crate::base::text::quoted;

const LONGEST: usize = 16 << 20;
const MOST_EXPANDED: usize = 64 << 20;

/// The value that an earlier line gave a name.
pub type Lookup<'a> = &'a dyn Fn(&str) -> Option<Value>;

pub fn is_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// How many letters come before the quote, if a string starts here.
pub fn prefix_length(text: &str) -> Option<usize> {
    let length = text.bytes().take(3).position(|byte| byte == b'"' || byte == b'\'')?;
    let prefix = text[..length].to_ascii_lowercase();
    ["", "r", "b", "f", "u", "rb", "br", "rf", "fr"].contains(&&*prefix).then_some(length)
}

pub fn string(lexer: &mut Lexer, lookup: Lookup) -> Result<Vec<u8>, InvalidValue> {
    let prefix = lexer.take(prefix_length(lexer.rest).unwrap_or(0)).to_ascii_lowercase();
    let [is_raw, is_bytes, is_format] = ['r', 'b', 'f'].map(|letter| prefix.contains(letter));
    let opened = lexer.line;
    let quote = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quote| lexer.eat(quote)).unwrap_or("\"");
    let mut text = Vec::new();
    while !lexer.eat(quote) {
        let Some(next) = lexer.rest.chars().next().filter(|&next| next != '\n' || quote.len() == 3) else {
            lexer.line = opened;
            return Err(format!("this string is never closed by `{quote}`").into());
        };
        lexer.take(next.len_utf8());
        match next {
            '\\' if is_raw => {
                let is_protected = lexer.rest.starts_with(['\\', '"', '\'', '\n']);
                text.push(b'\\');
                text.extend(lexer.take(is_protected.into()).bytes());
            }
            '\\' => escape(lexer, is_bytes, &mut text)?,
            '{' if is_format && !lexer.eat("{") => text.extend(&*field(lexer, lookup)?),
            '}' if is_format && !lexer.eat("}") => return Err("in an f-string, write `}` as `}}`".into()),
            _ => text.push_char(next),
        }
        if text.len() > LONGEST {
            return Err(format!("this string is longer than {} MiB", LONGEST >> 20).into());
        }
    }
    Ok(text)
}

fn field(lexer: &mut Lexer, lookup: Lookup) -> Result<std::rc::Rc<[u8]>, InvalidValue> {
    let name = lexer.take(lexer.rest.find(|next| !is_name(next)).unwrap_or(0));
    if !lexer.eat("}") {
        return Err("playmark does not evaluate Python, so an f-string may hold only a plain `{name}`".into());
    }
    match lookup(name) {
        Some(Value::Text(text)) => {
            // Each line can double a text, so the bound is on the whole file.
            lexer.expanded += text.len();
            if lexer.expanded > MOST_EXPANDED {
                let cause =
                    format!("the f-strings of a file may fill in {} MiB at most", MOST_EXPANDED >> 20);
                return Err(cause.into());
            }
            Ok(text)
        }
        Some(_) => {
            Err(format!("{} is a list or a dict, which an f-string cannot hold here", quoted(name)).into())
        }
        None => Err(format!("no earlier line sets {}", quoted(name)).into()),
    }
}

/// What follows a backslash. One that starts no escape stands for itself.
fn escape(lexer: &mut Lexer, is_bytes: bool, text: &mut Vec<u8>) -> Result<(), InvalidValue> {
    let digits =
        |text: &str, most, radix| text.chars().take(most).take_while(|digit| digit.is_digit(radix)).count();
    let next = lexer.rest.chars().next().unwrap_or(' ');
    let code = match next {
        '0'..='7' => u32::from_str_radix(lexer.take(digits(lexer.rest, 3, 8)), 8).ok(),
        'x' | 'u' | 'U' if next == 'x' || !is_bytes => {
            let length = 2 << "xuU".find(next).unwrap_or(0);
            lexer.take(1);
            let found = lexer.take(digits(lexer.rest, length, 16));
            u32::from_str_radix(found, 16).ok().filter(|_| found.len() == length)
        }
        'N' if !is_bytes => return Err("write this character itself, or as `\\u` and its number".into()),
        _ if lexer.eat("\n") => return Ok(()),
        _ => {
            let known = "ntrabfv\\'\"".find(next).map(|index| b"\n\t\r\x07\x08\x0c\x0b\\'\""[index]);
            lexer.take(known.is_some().into());
            Some(known.unwrap_or(b'\\').into())
        }
    };
    match code.and_then(char::from_u32).ok_or("this escape is cut short, or names no character")? {
        character if is_bytes => text.push(character as u8),
        character => text.push_char(character),
    }
    Ok(())
}
