//! Defining and expanding macros.

use std::borrow::Cow;
use std::collections::HashMap;
use std::rc::Rc;

use super::tokens::Token;

/// For one file with all that it includes.
const MOST_TOKENS: usize = 500_000;
const MOST_DEPTH: usize = 100;
const VARIADIC: &str = "__VA_ARGS__";

/// The macros grow past a limit.
pub struct TooMuch;

struct Macro<'a> {
    /// `None` if it takes no brackets.
    parameters: Option<Vec<Cow<'a, str>>>,
    /// Whether the last parameter takes all the arguments that are left.
    is_variadic: bool,
    body: Vec<Token<'a>>,
}

enum Pending<'a> {
    Token(Token<'a>),
    /// The body of the latest active macro ends here.
    End,
}

#[derive(Default)]
pub struct Macros<'a> {
    defined: HashMap<Cow<'a, str>, Rc<Macro<'a>>>,
    /// Those that are being expanded.
    active: Vec<Cow<'a, str>>,
    made: usize,
    depth: usize,
}

impl<'a> Macros<'a> {
    pub fn has(&self, name: &str) -> bool {
        self.defined.contains_key(name)
    }

    pub fn undefine(&mut self, name: &str) {
        self.defined.remove(name);
    }

    /// `operands` are what follows `#define`.
    pub fn define(&mut self, operands: &[Token<'a>], is_staffs: bool) {
        let [name, rest @ ..] = operands else { return };
        let (mut parameters, mut is_variadic, mut body) = (None, false, rest);
        if rest.first().is_some_and(|open| open.text == "(" && open.range.start == name.range.end) {
            let Some(close) = rest.iter().position(|token| token.text == ")") else { return };
            let listed = rest[1..close].split(|token| token.text == ",").filter_map(<[_]>::first);
            let named =
                |first: &Token<'a>| if first.text == "..." { VARIADIC.into() } else { first.text.clone() };
            parameters = Some(listed.map(named).collect());
            (is_variadic, body) = (rest[close - 1].text == "...", &rest[close + 1..]);
        }
        let body = body.iter().map(|token| Token { is_staffs, ..token.clone() }).collect();
        self.defined.insert(name.text.clone(), Rc::new(Macro { parameters, is_variadic, body }));
    }

    pub fn expand_all(&mut self, mut rest: &[Token<'a>]) -> Result<Vec<Token<'a>>, TooMuch> {
        self.depth += 1;
        if self.depth > MOST_DEPTH {
            return Err(TooMuch);
        }
        let mut expanded = Vec::new();
        while !rest.is_empty() {
            expanded.extend(self.expand_first(&mut rest)?);
        }
        self.depth -= 1;
        Ok(expanded)
    }

    /// Takes the first token off `rest`, with any arguments that it needs, and returns what they become.
    pub fn expand_first(&mut self, rest: &mut &[Token<'a>]) -> Result<Vec<Token<'a>>, TooMuch> {
        let mut pending = Vec::from_iter(rest.split_off_first().cloned().map(Pending::Token));
        let mut expanded = Vec::new();
        while let Some(mut token) = self.next(&mut pending, &mut &[][..]) {
            token.is_spent |= self.active.contains(&token.text);
            let Some(found) = self.defined.get(&token.text).filter(|_| !token.is_spent).cloned() else {
                expanded.push(token);
                continue;
            };
            let mut arguments = Vec::new();
            if found.parameters.is_some() {
                let Some(length) = bracketed_length(&pending, rest)? else {
                    expanded.push(token);
                    continue;
                };
                let call: Vec<Token> = (0..length).map_while(|_| self.next(&mut pending, rest)).collect();
                arguments = found.split_arguments(&call[1..length - 1]);
            }
            let body = self.substitute(&found, &arguments)?;
            self.made += body.len() + arguments.iter().map(Vec::len).sum::<usize>() + 1;
            if self.made > MOST_TOKENS || self.active.len() > MOST_DEPTH {
                return Err(TooMuch);
            }
            self.active.push(token.text);
            pending.push(Pending::End);
            pending.extend(body.into_iter().rev().map(Pending::Token));
        }
        Ok(expanded)
    }

    fn next(&mut self, pending: &mut Vec<Pending<'a>>, rest: &mut &[Token<'a>]) -> Option<Token<'a>> {
        loop {
            match pending.pop() {
                Some(Pending::Token(token)) => return Some(token),
                Some(Pending::End) => _ = self.active.pop(),
                None => return rest.split_off_first().cloned(),
            }
        }
    }

    fn substitute(
        &mut self,
        found: &Macro<'a>,
        arguments: &[Vec<Token<'a>>],
    ) -> Result<Vec<Token<'a>>, TooMuch> {
        let argument = |token: &Token| {
            let index = found.parameters.as_ref()?.iter().position(|name| *name == token.text)?;
            Some(arguments.get(index).map_or(&[][..], Vec::as_slice))
        };
        let (mut body, mut rest) = (Vec::<Token>::new(), &found.body[..]);
        // Whether the next piece is pasted on, and whether there is anything to paste it to.
        let (mut pastes, mut has_left) = (false, false);
        while let Some(token) = rest.split_off_first() {
            if token.text == "##" {
                pastes = true;
                continue;
            }
            let is_pasted = pastes || rest.first().is_some_and(|next| next.text == "##");
            let mut piece = match (argument(token), rest.first().and_then(argument)) {
                (_, Some(quoted)) if token.text == "#" => {
                    rest = &rest[1..];
                    vec![stringify(quoted)]
                }
                (Some(given), _) if is_pasted => given.to_vec(),
                (Some(given), _) => self.expand_all(given)?,
                (None, _) => vec![token.clone()],
            };
            let follows_comma = pastes && has_left && body.last().is_some_and(|last| last.text == ",");
            let (is_joined, is_empty) = (pastes && has_left, piece.is_empty());
            match body.last_mut() {
                // This is how GNU C drops the comma before no arguments.
                Some(_) if follows_comma && is_empty => _ = body.pop(),
                Some(left) if is_joined && !is_empty && !follows_comma => {
                    left.text.to_mut().push_str(&piece.remove(0).text);
                    left.is_spent = false;
                    self.made += left.text.len();
                }
                _ => {}
            }
            self.made += piece.iter().map(|token| token.text.len() / 16).sum::<usize>();
            body.extend(piece);
            if self.made + body.len() > MOST_TOKENS {
                return Err(TooMuch);
            }
            (pastes, has_left) = (false, is_joined || !is_empty);
        }
        Ok(body)
    }
}

impl<'a> Macro<'a> {
    fn split_arguments(&self, inside: &[Token<'a>]) -> Vec<Vec<Token<'a>>> {
        let most = self.parameters.as_ref().filter(|_| self.is_variadic).map_or(usize::MAX, Vec::len);
        let mut depth = 0;
        let separates = |token: &Token| {
            depth += nesting(token);
            depth == 0 && token.text == ","
        };
        inside.splitn(most, separates).map(<[_]>::to_vec).collect()
    }
}

fn nesting(token: &Token) -> i32 {
    i32::from(token.text == "(") - i32::from(token.text == ")")
}

/// How many tokens the brackets that come next hold, with the brackets themselves. `None` if none come next.
fn bracketed_length(pending: &[Pending], rest: &[Token]) -> Result<Option<usize>, TooMuch> {
    let pending = pending.iter().rev().filter_map(|item| match item {
        Pending::Token(token) => Some(token),
        Pending::End => None,
    });
    let mut depth = 0;
    let last = pending.chain(rest).position(|token| {
        depth += nesting(token);
        depth <= 0
    });
    // Each of many brackets that are never closed would be searched to the end of the file.
    if depth > MOST_DEPTH as i32 {
        return Err(TooMuch);
    }
    Ok(last.filter(|&last| last > 0).map(|last| last + 1))
}

fn stringify<'a>(tokens: &[Token]) -> Token<'a> {
    let words: Vec<&str> = tokens.iter().map(|token| &*token.text).collect();
    let text = words.join(" ").replace('\\', "\\\\").replace('"', "\\\"");
    Token { text: format!("\"{text}\"").into(), ..Token::default() }
}
