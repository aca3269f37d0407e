//! From the keys of a grammar to its nodes. Each mistake is reported with its line.

use std::sync::Arc;

use indexmap::IndexMap;

use super::node::{Bound, Bounds, Grammar, List, Node, Text};
use super::placeholder::{Piece, assignment, is_name, name_and_offset, pieces};
use super::sizes::{MOST_BYTES, Sizes};
use crate::base::input_error::InputError;
use crate::base::text::{Numeral, quoted, unknown};
use crate::engine::Seeded;
use crate::suite::config::generator::{Choices, GeneratorKeys, Lines, LinesKeys};
use crate::suite::config::yaml::YamlFile;
use crate::suite::{CASE_FILE, EXPECTED_FILE, INPUT_FILE};

const USUAL_LENGTH: &str = "1..40";

struct Compiler<'a> {
    yaml: &'a YamlFile,
    /// The key under `generator` that is being read, if any is.
    key: &'static str,
    words: IndexMap<String, Arc<Node>>,
    /// The variables that have a value here, the latest last.
    in_scope: Vec<(String, usize)>,
    /// For each variable, its greatest value if it is always a whole number.
    greatest: Vec<Option<i64>>,
    has_distinct: bool,
}

pub fn compile(yaml: &YamlFile, keys: &GeneratorKeys) -> Result<Grammar, InputError> {
    let mut compiler = Compiler {
        yaml,
        key: "words",
        words: IndexMap::new(),
        in_scope: Vec::new(),
        greatest: Vec::new(),
        has_distinct: false,
    };
    for (name, choices) in &keys.words {
        if !is_name(name) {
            let cause = format!("{} cannot be a name; use letters, digits and `_`", quoted(name));
            return Err(compiler.error(name, cause));
        }
        let node = compiler.scoped(|compiler| compiler.word(choices))?;
        compiler.words.insert(name.clone(), Arc::new(node));
    }
    let mut texts = Vec::new();
    if let Some(line) = &keys.args {
        texts.push((Text::Arguments, compiler.under("args").template(line)?));
    }
    for (name, lines) in &keys.files {
        let name = name.0.0.to_string_lossy();
        compiler.under("files");
        if [INPUT_FILE, EXPECTED_FILE, CASE_FILE, "expected-", "."].iter().any(|own| name.starts_with(own)) {
            return Err(compiler
                .error(&name, format!("a case cannot give a program a file called {}", quoted(&*name))));
        }
        texts.push((Text::File(name.into()), compiler.lines(lines, "\n")?));
    }
    texts.push((Text::Script, compiler.script(keys)?));
    if texts.iter().map(|(_, node)| Sizes(&compiler.greatest).most_bytes(node)).fold(0, u64::saturating_add)
        > MOST_BYTES
    {
        let cause = "this grammar could give more than 1 MiB; lower a `count`, a `repeat` or the `length`";
        return Err(yaml.error_at(&["generator"], cause));
    }
    let grammar = Grammar { texts, variables: compiler.greatest.len() };
    if compiler.has_distinct
        && (0..8).filter(|&seed| grammar.draft(&mut Seeded::new(seed)).is_some()).count() < 2
    {
        let cause = "a `distinct` list asks for more items than `each` can give";
        return Err(compiler.under("").error("distinct", cause));
    }
    Ok(grammar)
}

impl Compiler<'_> {
    fn under(&mut self, key: &'static str) -> &mut Self {
        self.key = key;
        self
    }

    /// An error on the first line under the current key that holds `text`.
    fn error(&self, text: &str, cause: impl Into<String>) -> InputError {
        let keys = ["generator", self.key];
        let mut error = self.yaml.error_at(&keys[..1 + usize::from(!self.key.is_empty())], cause);
        let mut lines = (1..).zip(self.yaml.text.lines()).skip(error.line.unwrap_or(1) - 1);
        let text = text.lines().next().unwrap_or_default();
        let found = lines.find(|(_, line)| line.contains(text) && !line.trim_start().starts_with('#'));
        error.line = found.map(|(number, _)| number).or(error.line);
        error
    }

    /// Variables that are set inside a list or a choice have no value after it.
    fn scoped<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.in_scope.len();
        let result = read(self);
        self.in_scope.truncate(outer);
        result
    }

    fn script(&mut self, keys: &GeneratorKeys) -> Result<Node, InputError> {
        let mut parts = Vec::new();
        if let Some(lines) = &keys.setup {
            parts.push(self.under("setup").lines(lines, "\n")?);
        }
        match (&keys.commands, &keys.length) {
            (Some(commands), length) => {
                let length = self.under("length").length(length.as_deref().unwrap_or(USUAL_LENGTH))?;
                let item = self.under("commands").choices(commands, "\n")?;
                let list =
                    List { length, item, separator: String::new(), is_distinct: false, is_commands: true };
                parts.push(Node::List(list.into()));
            }
            (None, Some(_)) => {
                return Err(self
                    .under("length")
                    .error("", "this is the number of `commands`, and there are none"));
            }
            (None, None) => {}
        }
        if let Some(lines) = &keys.ending {
            parts.push(self.under("ending").lines(lines, "\n")?);
        }
        Ok(Node::Sequence(parts))
    }

    fn word(&mut self, choices: &Lines) -> Result<Node, InputError> {
        match choices {
            Lines::One(text) if text.contains('<') => self.template(text),
            Lines::One(text) => self.alternatives(text, text),
            Lines::Several(each) => self.listed(each, ""),
            Lines::Keys(_) => self.lines(choices, ""),
        }
    }

    /// `end` follows each line. It is empty for what is only a part of a line.
    fn lines(&mut self, lines: &Lines, end: &str) -> Result<Node, InputError> {
        match lines {
            Lines::One(text) => {
                let line = self.template(text.strip_suffix('\n').unwrap_or(text))?;
                Ok(Node::Sequence(vec![line, Node::Literal(end.into())]))
            }
            Lines::Several(all) => {
                all.iter().map(|lines| self.lines(lines, end)).collect::<Result<_, _>>().map(Node::Sequence)
            }
            Lines::Keys(keys) if keys.weight.is_some() => {
                Err(self.error("weight", "only an item of `commands` or `one_of` has a `weight`"))
            }
            Lines::Keys(keys) => self.keyed(keys, end),
        }
    }

    fn keyed(&mut self, keys: &LinesKeys, end: &str) -> Result<Node, InputError> {
        match (&keys.lines, &keys.one_of, &keys.each) {
            (Some(lines), ..) => self.lines(lines, end),
            (_, Some(choices), _) => self.choices(choices, end),
            (.., Some(each)) => self.list(keys, each, end),
            _ => Err(self.error("", "this needs `each`, `lines` or `one_of`")),
        }
    }

    fn list(&mut self, keys: &LinesKeys, each: &Lines, end: &str) -> Result<Node, InputError> {
        let mut parts = Vec::new();
        let length = match &keys.count {
            Some(count) => {
                let (name, range) = assignment(without_brackets(count));
                let number = Node::Number { range: self.length(range)?, decimals: 0 };
                parts.push(self.assign(name.unwrap_or_default(), number));
                parts.push(Node::Literal(if end.is_empty() { " " } else { end }.into()));
                let written = Bound { variable: Some(self.greatest.len() - 1), offset: 0 };
                Bounds { low: written, high: written }
            }
            None => self.length(keys.repeat.as_deref().unwrap_or_default())?,
        };
        let item =
            self.scoped(|compiler| compiler.lines(each, if keys.join.is_some() { "" } else { end }))?;
        self.has_distinct |= keys.distinct;
        let separator = keys.join.clone().unwrap_or_default();
        let list = List { length, item, separator, is_distinct: keys.distinct, is_commands: false };
        parts.push(Node::List(list.into()));
        parts.extend(keys.join.as_ref().map(|_| Node::Literal(end.into())));
        Ok(Node::Sequence(parts))
    }

    fn choices(&mut self, choices: &Choices, end: &str) -> Result<Node, InputError> {
        match choices {
            Choices::Listed(each) => self.listed(each, end),
            Choices::Weighted(weights) => {
                let weighted = weights.iter().map(|(line, &weight)| {
                    Ok((weight, self.scoped(|compiler| compiler.lines(&Lines::One(line.clone()), end))?))
                });
                let weighted = weighted.collect::<Result<_, InputError>>()?;
                self.choice(weighted)
            }
        }
    }

    fn listed(&mut self, each: &[Lines], end: &str) -> Result<Node, InputError> {
        let weighted = each.iter().map(|lines| {
            self.scoped(|compiler| match lines {
                Lines::Keys(keys) => Ok((keys.weight.unwrap_or(1), compiler.keyed(keys, end)?)),
                _ => Ok((1, compiler.lines(lines, end)?)),
            })
        });
        let weighted = weighted.collect::<Result<_, InputError>>()?;
        self.choice(weighted)
    }

    fn choice(&self, mut weighted: Vec<(u16, Node)>) -> Result<Node, InputError> {
        weighted.retain(|(weight, _)| *weight > 0);
        if weighted.is_empty() {
            return Err(
                self.error("", "there is nothing to choose from; give a choice with a weight above 0")
            );
        }
        Ok(Node::Choice(weighted.into_iter().map(|(weight, node)| (weight.into(), node)).collect()))
    }

    fn template(&mut self, line: &str) -> Result<Node, InputError> {
        let mut nodes = Vec::new();
        for piece in pieces(line).map_err(|cause| self.error(line, cause))? {
            nodes.push(match piece {
                Piece::Literal(text) => Node::Literal(text),
                Piece::Placeholder(inside) => self.placeholder(inside)?,
            });
        }
        Ok(Node::Sequence(nodes))
    }

    fn placeholder(&mut self, inside: &str) -> Result<Node, InputError> {
        let (written, (name, value)) = (format!("<{inside}>"), assignment(inside));
        let node = self.alternatives(value, &written)?;
        if let Node::Literal(text) = &node {
            let names = self.words.keys().chain(self.in_scope.iter().map(|(name, _)| name));
            let mut names = names.map(String::as_str).filter(|name| !name.is_empty()).peekable();
            let cause = if is_name(text) && names.peek().is_some() {
                unknown("name", text, names)
            } else {
                format!(
                    "{} is not a range such as `<1..9>`, a choice such as `<a|b>`, or a name from `words`",
                    quoted(&written)
                )
            };
            return Err(self.error(&written, cause));
        }
        Ok(match name {
            Some(name) => self.assign(name, node),
            None => node,
        })
    }

    /// `written` is where to look for it in the file.
    fn alternatives(&self, text: &str, written: &str) -> Result<Node, InputError> {
        let each = text.split('|').map(|alternative| Ok((1, self.alternative(alternative.trim(), written)?)));
        let mut each = each.collect::<Result<Vec<_>, InputError>>()?;
        Ok(if each.len() == 1 { each.remove(0).1 } else { Node::Choice(each) })
    }

    fn alternative(&self, text: &str, written: &str) -> Result<Node, InputError> {
        if let Some(variable) = self.variable(text) {
            return Ok(Node::Variable(variable));
        }
        if let Some(word) = self.words.get(text) {
            return Ok(Node::Shared(Arc::clone(word)));
        }
        let is_sum = name_and_offset(text).is_some_and(|(name, _)| self.variable(name).is_some());
        let ends = text.split_once("..").filter(|_| text.contains(char::is_alphanumeric));
        match ends.map(|(low, high)| (low.trim(), high.trim())) {
            Some((low, high)) => match self.letters(low, high) {
                Some(letters) => Ok(letters),
                None => {
                    self.range(low, high, written).map(|(range, decimals)| Node::Number { range, decimals })
                }
            },
            None if is_sum => Ok(Node::Number { range: self.range(text, text, written)?.0, decimals: 0 }),
            None => Ok(Node::Literal(text.into())),
        }
    }

    /// `None` unless it is a range such as `a..h`.
    fn letters(&self, low: &str, high: &str) -> Option<Node> {
        let letter = |text: &str| {
            text.parse::<char>().ok().filter(|one| one.is_ascii_alphabetic() && self.variable(text).is_none())
        };
        let (low, high) = (letter(low)?, letter(high)?);
        (low <= high && low.is_lowercase() == high.is_lowercase())
            .then(|| Node::Choice((low..=high).map(|letter| (1, Node::Literal(letter.into()))).collect()))
    }

    /// With its number of decimals.
    fn range(&self, low: &str, high: &str, written: &str) -> Result<(Bounds, u32), InputError> {
        let decimals = [low, high].into_iter().filter_map(Numeral::read).map(|end| end.decimals).max();
        let decimals = decimals.unwrap_or(0);
        let bound = |text: &str| {
            let scaled = Numeral::read(text).and_then(|end| {
                end.units.checked_mul(10_i64.pow(decimals - end.decimals)).filter(|end| end.abs() < 1 << 60)
            });
            if let Some(offset) = scaled {
                return Ok(Bound { variable: None, offset });
            }
            let named = name_and_offset(text).and_then(|(name, offset)| Some((self.variable(name)?, offset)));
            let cause = match named {
                Some((variable, offset)) if self.greatest[variable].is_some() && decimals == 0 => {
                    return Ok(Bound { variable: Some(variable), offset });
                }
                Some(_) => "can be used here only if it and the range are whole numbers",
                None => {
                    "is not a number of at most 18 digits, or a name that is set earlier, as in `<n=1..9>`"
                }
            };
            Err(self.error(written, format!("{} {cause}", quoted(text))))
        };
        let range = Bounds { low: bound(low)?, high: bound(high)? };
        if range.low.variable == range.high.variable && range.low.offset > range.high.offset {
            let cause = format!("this range is empty; write the smaller end first, as in `{high}..{low}`");
            return Err(self.error(written, cause));
        }
        Ok((range, decimals))
    }

    fn length(&self, text: &str) -> Result<Bounds, InputError> {
        let text = without_brackets(text);
        let (low, high) = text.split_once("..").unwrap_or((text, text));
        match self.range(low.trim(), high.trim(), text)? {
            (range, 0) if range.low.variable.is_some() || range.low.offset >= 0 => Ok(range),
            _ => Err(self.error(text, "a number of items must be a whole number, and at least 0")),
        }
    }

    fn variable(&self, name: &str) -> Option<usize> {
        let found = self.in_scope.iter().rfind(|(other, _)| other == name && !name.is_empty());
        found.map(|(_, variable)| *variable)
    }

    fn assign(&mut self, name: &str, node: Node) -> Node {
        let variable = self.greatest.len();
        self.greatest.push(Sizes(&self.greatest).greatest_value(&node));
        self.in_scope.push((name.into(), variable));
        Node::Assign(variable, node.into())
    }
}

/// A number of items may be written as a placeholder is.
fn without_brackets(text: &str) -> &str {
    text.trim().trim_start_matches('<').trim_end_matches('>')
}
