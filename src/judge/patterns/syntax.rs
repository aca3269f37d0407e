//! Reading `{{...}}` in expected text, and turning the whole into a regular expression.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use regex::bytes::{Regex, RegexBuilder};

use crate::base::input_error::InvalidValue;
use crate::base::text::quoted;
use crate::judge::compare::{Characters, Compare, Mode, number_at};

pub const ANY_TEXT: &str = "{{*}}";
pub const ANY_LINES: &str = "{{**}}";
/// How a line that marks a prompt begins. It is no pattern.
pub const PROMPT_MARK: &str = "{{prompt";
const BRACES: &str = r"{{\{\{}}";
const NUMBER: &str = r"[-+]?(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?";
/// A line of expected text is not compiled anew for each submission, unless a suite has more than this many.
const MOST_CACHED: usize = 500;

/// A word, a sign, a number or a pattern.
pub struct Piece<'a> {
    pub written: &'a str,
    pub regex: String,
    /// Present for a number that is compared within a tolerance.
    pub number: Option<f64>,
}

pub fn has_pattern(text: &str) -> bool {
    next_pattern(text).is_some()
}

/// Text that stands for itself where patterns are read.
pub fn escaped(text: &[u8]) -> Vec<u8> {
    use bstr::ByteSlice;
    let parts: Vec<Vec<u8>> = text.split_str(PROMPT_MARK).map(|part| part.replace("{{", BRACES)).collect();
    parts.join(PROMPT_MARK.as_bytes())
}

/// Where the first pattern starts. Of several braces, the last two open it.
fn next_pattern(text: &str) -> Option<usize> {
    let opens = |&at: &usize| {
        let rest = &text[at..];
        rest.starts_with("{{") && !rest.starts_with("{{{") && !rest.starts_with(PROMPT_MARK)
    };
    text.match_indices('{').map(|(at, _)| at).find(opens)
}

/// The length of the pattern that `text` starts with. Braces within it come in pairs, or after a backslash.
fn pattern_length(text: &str) -> Option<usize> {
    let (mut depth, mut bytes) = (0, text.bytes().enumerate().skip(2));
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\n' => break,
            b'\\' => _ = bytes.next(),
            b'{' => depth += 1,
            b'}' if depth > 0 => depth -= 1,
            b'}' if text[at..].starts_with("}}") => return Some(at + 2),
            _ => {}
        }
    }
    None
}

impl Compare {
    pub(super) fn pieces<'a>(&self, text: &'a str) -> Result<Vec<Piece<'a>>, InvalidValue> {
        let (mut pieces, mut done) = (Vec::new(), 0);
        while let Some(start) = next_pattern(&text[done..]).map(|at| done + at) {
            self.add_literal(&text[done..start], &mut pieces);
            let unclosed =
                || format!("this `{{{{` has no `}}}}` on its line; for two plain braces, write `{BRACES}`");
            done = start + pattern_length(&text[start..]).ok_or_else(unclosed)?;
            let written = &text[start..done];
            let regex = match &written[2..written.len() - 2] {
                "*" => r"(?-u:[^\n])*?".into(),
                "number" => NUMBER.into(),
                "**" => {
                    let rest_of_line = text[done..].split_inclusive('\n').next().unwrap_or_default();
                    if !text[..start].rsplit('\n').next().unwrap_or_default().is_empty()
                        || !rest_of_line.trim().is_empty()
                    {
                        return Err(format!(
                            "`{ANY_LINES}` stands for whole lines, so it needs a line of its own"
                        )
                        .into());
                    }
                    done += rest_of_line.len();
                    r"(?-u:[^\n]*\n)*?".into()
                }
                own => self
                    .compile(own)
                    .map(|_| format!("(?:{own})"))
                    .map_err(|why| format!("{} is not a valid pattern: {why}", quoted(written)))?,
            };
            pieces.push(Piece { written: &text[start..done], regex: regex + &self.ignored(), number: None });
        }
        self.add_literal(&text[done..], &mut pieces);
        Ok(pieces)
    }

    fn add_literal<'a>(&self, text: &'a str, pieces: &mut Vec<Piece<'a>>) {
        let (mut start, ignored) = (0, self.ignored());
        while let Some(first) = text[start..].chars().next() {
            let rest = &text[start..];
            let run =
                |belongs: fn(char) -> bool| start + rest.find(|one| !belongs(one)).unwrap_or(rest.len());
            let number = self.tolerance.and_then(|_| number_at(text.as_bytes(), start, |_| true));
            let number = number.filter(|(_, value)| value.is_finite());
            let end = match number {
                Some((end, _)) => end,
                None if first.is_alphanumeric() => run(char::is_alphanumeric),
                None if first == ' ' => run(|one| one == ' '),
                None => start + first.len_utf8(),
            };
            let written = &text[start..end];
            let regex = match first {
                _ if number.is_some() => format!("{NUMBER}{ignored}"),
                ' ' | '\t' | '\n' if matches!(self.mode, Mode::Tokens { .. }) => r"(?:\s+|$)".into(),
                '\n' if self.ignore_blank_lines => format!(r"(?:[ \t\r]*(?:\n|\z))+{ignored}"),
                '\n' => format!(r"[ \t\r]*(?:\n|\z){ignored}"),
                // Blanks at the end of a line do not count.
                ' ' | '\t' if self.counts(first) => format!("(?:{written}|$){ignored}"),
                _ => {
                    let counted = written.chars().filter(|&one| self.counts(one));
                    counted.map(|one| regex::escape(&one.to_string()) + &ignored).collect()
                }
            };
            pieces.push(Piece { written, regex, number: number.map(|(_, value)| value) });
            start = end;
        }
    }

    /// What matches any run of the characters that do not count.
    pub(super) fn ignored(&self) -> String {
        let blanks = if self.ignore_whitespace { r" \t\r" } else { "" };
        match &self.characters {
            Characters::Keep(kept) => format!(r"[^\n{}]*", regex::escape(kept)),
            Characters::Ignore(listed) if !listed.is_empty() => {
                format!("[{blanks}{}]*", regex::escape(listed))
            }
            _ if self.ignore_whitespace => format!("[{blanks}]*"),
            _ => String::new(),
        }
    }

    /// The engine never backtracks, so matching takes time in proportion to the text.
    pub(super) fn compile(&self, source: &str) -> Result<Arc<Regex>, InvalidValue> {
        static CACHE: Mutex<BTreeMap<(String, bool), Arc<Regex>>> = Mutex::new(BTreeMap::new());
        let lock = || CACHE.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (source.to_owned(), self.ignore_case);
        if let Some(known) = lock().get(&key).cloned() {
            return Ok(known);
        }
        let built =
            RegexBuilder::new(source).case_insensitive(self.ignore_case).multi_line(true).crlf(true).build();
        let regex = Arc::new(built.map_err(|error| {
            // The lines before the last repeat the pattern.
            let message = error.to_string();
            message.lines().last().unwrap_or_default().trim_start_matches("error: ").to_owned()
        })?);
        let mut cache = lock();
        if cache.len() == MOST_CACHED {
            cache.clear();
        }
        cache.insert(key, Arc::clone(&regex));

        Ok(regex)
    }
}
