//! The words of a `tests.txt`, and the Python literals among them.

use super::lexer::{Lexer, Value};
use super::strings::{Lookup, is_name, prefix_length, string};
use crate::base::input_error::InvalidValue;
use crate::base::text::quoted;

const DEEPEST: usize = 16;

#[derive(Debug, PartialEq)]
pub enum Token {
    /// Written without quotes, so that it may be a name or a label.
    Bare(String),
    Literal(Value),
    Equals,
}

impl Lexer<'_> {
    /// Passes over blanks and comments, and inside brackets over line ends too.
    fn skip(&mut self, in_brackets: bool) {
        loop {
            self.take_while(|next| next.is_whitespace() && (in_brackets || next != '\n'));
            if self.rest.starts_with('#') {
                self.take_while(|next| next != '\n');
            } else if !self.eat("\\\n") {
                return;
            }
        }
    }

    /// The next token of this line. With `glues_equals`, an `=` is part of a word.
    pub fn token(&mut self, glues_equals: bool, lookup: Lookup) -> Result<Option<Token>, InvalidValue> {
        self.skip(false);
        if self.rest.is_empty() || self.eat("\n") {
            return Ok(None);
        }
        if !glues_equals && self.eat("=") {
            return Ok(Some(Token::Equals));
        }
        if self.rest.starts_with(['[', '{']) {
            return self.literal(0, lookup).map(|value| Some(Token::Literal(value)));
        }
        let (mut word, mut is_bare) = (Vec::new(), true);
        while let Some(next) = self.rest.chars().next() {
            if prefix_length(self.rest).is_some() {
                is_bare = false;
                word.extend(string(self, lookup)?);
            } else if next.is_whitespace()
                || next == '#'
                || (next == '=' && !glues_equals)
                || self.rest.starts_with("\\\n")
            {
                break;
            } else if "\\[]{}".contains(next) || next.is_control() {
                let cause = format!("a word that holds {} must be in quotes", quoted(next.to_string()));
                return Err(cause.into());
            } else {
                let part = if is_name(next) { self.take_while(is_name) } else { self.take(next.len_utf8()) };
                word.extend(part.bytes());
            }
        }
        Ok(Some(match is_bare {
            true => Token::Bare(String::from_utf8_lossy(&word).into()),
            false => Token::Literal(Value::Text(word.into())),
        }))
    }

    fn literal(&mut self, depth: usize, lookup: Lookup) -> Result<Value, InvalidValue> {
        if depth > DEEPEST {
            return Err(format!("lists may be nested {DEEPEST} deep at most").into());
        }
        self.skip(true);
        if let Some((_, close)) = [("[", "]"), ("(", ")")].into_iter().find(|(open, _)| self.eat(open)) {
            return self
                .items(close, |lexer| lexer.literal(depth + 1, lookup))
                .map(|items| Value::List(items.into()));
        }
        if self.eat("{") {
            let pair = |lexer: &mut Self| {
                let key = lexer.literal(depth + 1, lookup)?;
                lexer.skip(true);
                if !lexer.eat(":") {
                    return Err("expected `:` after this key of a dict".into());
                }
                Ok((key, lexer.literal(depth + 1, lookup)?))
            };
            return self.items("}", pair).map(|pairs| Value::Dict(pairs.into()));
        }
        if prefix_length(self.rest).is_some() {
            let mut text = Vec::new();
            while prefix_length(self.rest).is_some() {
                text.extend(string(self, lookup)?);
                self.skip(true);
            }
            return Ok(Value::Text(text.into()));
        }
        match self.take_while(|next| is_name(next) || "+-.".contains(next)) {
            "None" => Ok(Value::Text([].into())),
            word if ["True", "False"].contains(&word) || word.parse::<f64>().is_ok_and(f64::is_finite) => {
                Ok(Value::Text(word.as_bytes().into()))
            }
            "" => Err("expected a string, a number, a list or a dict".into()),
            word => {
                Err(format!("{} needs quotes here; playmark does not evaluate Python", quoted(word)).into())
            }
        }
    }

    fn items<T>(
        &mut self,
        close: &str,
        item: impl Fn(&mut Self) -> Result<T, InvalidValue>,
    ) -> Result<Vec<T>, InvalidValue> {
        let (mut items, opened) = (Vec::new(), self.line);
        let mut wants_item = true;
        loop {
            self.skip(true);
            if self.eat(close) {
                return Ok(items);
            } else if self.rest.is_empty() {
                self.line = opened;
                return Err(format!("this bracket is never closed by `{close}`").into());
            } else if wants_item {
                items.push(item(self)?);
            } else if !self.eat(",") {
                let cause = format!("expected `,` or `{close}` for the bracket that opens on line {opened}");
                return Err(cause.into());
            }
            wants_item = !wants_item;
        }
    }
}
