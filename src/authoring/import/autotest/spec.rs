//! The tests that a `tests.txt` names, each with its parameters and the lines that gave them.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use indexmap::IndexMap;

use super::lexer::{Lexer, Value};
use super::names::{Meaning, meaning};
use super::strings::is_name;
use super::tokens::Token;
use crate::base::input_error::{InputError, InvalidValue};
use crate::base::text::quoted;

const MOST_TESTS: usize = 5000;
const MOST_NAMES: usize = 500;

#[derive(Clone)]
pub struct Setting {
    pub value: Value,
    pub line: usize,
}

/// By their usual names, whatever alias was written.
type Settings = BTreeMap<String, Setting>;

pub struct Test<'a> {
    pub path: &'a Path,
    pub label: String,
    /// Where the label first appears.
    pub line: usize,
    settings: Settings,
    own: HashSet<String>,
}

pub struct Spec<'a> {
    pub tests: IndexMap<String, Test<'a>>,
    pub notes: Vec<InputError>,
    path: &'a Path,
    defaults: Settings,
}

impl<'a> Spec<'a> {
    pub fn parse(path: &'a Path, text: &str) -> Result<Self, InputError> {
        let mut spec = Self { tests: IndexMap::new(), notes: Vec::new(), path, defaults: Settings::new() };
        let mut lexer = Lexer { rest: text, line: 1, expanded: 0 };
        while !lexer.rest.is_empty() {
            let tokens =
                spec.tokens(&mut lexer).map_err(|cause| InputError::at(path, Some(lexer.line), cause))?;
            spec.apply(&tokens)?;
        }
        if spec.tests.is_empty() {
            let cause = "this names no test; a test is a label and then `name=value` pairs";
            return Err(InputError::new(path, cause));
        }
        Ok(spec)
    }

    /// One line's tokens, each with the line that it starts on.
    fn tokens(&self, lexer: &mut Lexer) -> Result<Vec<(Token, usize)>, InvalidValue> {
        let mut tokens = Vec::new();
        loop {
            let (glues_equals, test) = match &tokens[..] {
                [(Token::Bare(name), _), (Token::Equals, _), ..] => (name == "compiler_args", None),
                [(Token::Bare(label), _), ..] => (false, self.tests.get(label)),
                _ => (false, None),
            };
            let settings = test.map_or(&self.defaults, |test| &test.settings);
            let lookup = |name: &str| Some(settings.get(&meaning(name).ok()?.0)?.value.clone());
            let line = lexer.line;
            match lexer.token(glues_equals, &lookup)? {
                Some(token) => tokens.push((token, line)),
                None => return Ok(tokens),
            }
        }
    }

    fn apply(&mut self, tokens: &[(Token, usize)]) -> Result<(), InputError> {
        let path = self.path;
        let invalid = |line: usize, cause: String| InputError::at(path, Some(line), cause);
        let next_pair = |tokens: &[(Token, usize)]| {
            tokens.windows(2).position(|pair| pair[1].0 == Token::Equals).unwrap_or(tokens.len())
        };
        let (before, mut rest) = tokens.split_at(next_pair(tokens));
        let label = match before {
            [] => None,
            [(Token::Bare(label), line)] if label.chars().all(is_name) && label.len() <= 200 => {
                Some((label, *line))
            }
            [.., (_, line)] => {
                let cause = "expected at most one label, of letters, digits and underscores, and then `name=value` pairs";
                return Err(invalid(*line, cause.into()));
            }
        };
        if let Some((label, line)) = label.filter(|(label, _)| !self.tests.contains_key(*label)) {
            if self.tests.len() == MOST_TESTS {
                return Err(invalid(line, format!("a file may name {MOST_TESTS} tests at most")));
            }
            let test = Test {
                path,
                label: label.clone(),
                line,
                settings: self.defaults.clone(),
                own: HashSet::new(),
            };
            self.tests.insert(label.clone(), test);
        }
        while let [(name, line), _, after @ ..] = rest {
            let (values, later) = after.split_at(next_pair(after));
            rest = later;
            let values = values.iter().map(|(token, _)| match token {
                Token::Bare(word) => Some(Value::Text(word.as_bytes().into())),
                Token::Literal(value) => Some(value.clone()),
                Token::Equals => None,
            });
            let (Token::Bare(written), Some(values)) = (name, values.collect::<Option<Vec<_>>>()) else {
                let cause = "an `=` needs a name before it; put a word that holds one in quotes";
                return Err(invalid(*line, cause.into()));
            };
            let value = match &values[..] {
                [] => Value::Text([].into()),
                [one] => one.clone(),
                _ => Value::List(values.into()),
            };
            let (name, meaning) = meaning(written).map_err(|cause| invalid(*line, cause.0))?;
            match (meaning, &value) {
                (Meaning::Dropped(why), _) => {
                    self.notes.push(invalid(*line, format!("{} {why}", quoted(written))))
                }
                (Meaning::Switch, Value::Text(text))
                    if ["no", "n", "off", "none"]
                        .iter()
                        .any(|no| text.eq_ignore_ascii_case(no.as_bytes())) =>
                {
                    let cause = format!(
                        "{} is taken as true, as in the autotest of February 2025; later ones take it as false, so write 1 or 0",
                        quoted(text)
                    );
                    self.notes.push(invalid(*line, cause));
                }
                _ => {}
            }
            let settings = match label.and_then(|(label, _)| self.tests.get_mut(label)) {
                None => &mut self.defaults,
                Some(test) => {
                    if !test.own.insert(name.clone()) {
                        let cause =
                            format!("the test {} is given {} twice", quoted(&test.label), quoted(name));
                        return Err(invalid(*line, cause));
                    }
                    &mut test.settings
                }
            };
            settings.insert(name, Setting { value, line: *line });
            if settings.len() > MOST_NAMES {
                return Err(invalid(*line, format!("a test may have {MOST_NAMES} parameters at most")));
            }
        }
        Ok(())
    }
}

impl Test<'_> {
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.settings.get(name).map(|setting| &setting.value)
    }

    /// An error on the line that set this parameter, or else on the test's first.
    pub fn error_at(&self, name: &str, cause: impl Into<String>) -> InputError {
        let line = self.settings.get(name).map_or(self.line, |setting| setting.line);
        InputError::at(self.path, Some(line), cause)
    }

    /// Of some parameters that say the same thing, the one that was set last.
    pub fn latest<'n>(&self, names: &[&'n str]) -> Option<&'n str> {
        let given = names.iter().rev().copied().filter(|name| self.get(name).is_some());
        given.max_by_key(|name| self.settings[*name].line)
    }

    pub fn read<T>(
        &self,
        name: &str,
        wanted: &str,
        read: impl Fn(&Value) -> Option<T>,
    ) -> Result<Option<T>, InputError> {
        let wrong = || self.error_at(name, format!("{} must be {wanted}", quoted(name)));
        self.get(name).map(|value| read(value).ok_or_else(wrong)).transpose()
    }

    pub fn text(&self, name: &str) -> Result<Option<String>, InputError> {
        self.read(name, "one string", Value::word)
    }

    pub fn words(&self, name: &str) -> Result<Option<Vec<String>>, InputError> {
        self.read(name, "a string or a list of strings", Value::words)
    }

    pub fn number(&self, name: &str) -> Result<Option<f64>, InputError> {
        let read = |value: &Value| {
            let number: f64 = value.word()?.replace('_', "").parse().ok()?;
            (number.is_finite() && number >= 0.0).then_some(number)
        };
        self.read(name, "a number", read)
    }

    pub fn switch(&self, name: &str, default: bool) -> bool {
        self.get(name).map_or(default, |value| match value {
            Value::Text(text) => text.first().is_some_and(|first| !b"0fF".contains(first)),
            Value::List(items) => !items.is_empty(),
            Value::Dict(pairs) => !pairs.is_empty(),
        })
    }
}
