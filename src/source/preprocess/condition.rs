//! Working out the condition of an `#if`.

use super::macros::{Macros, TooMuch};
use super::tokens::{Token, tokens};

/// From the loosest to the tightest.
const PRECEDENCE: &[&[&str]] = &[
    &["||", "or"],
    &["&&", "and"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", ">", "<=", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];
/// This bounds how deep the evaluation goes.
const MOST_TOKENS: usize = 500;

#[derive(Default)]
pub struct Condition {
    pub holds: bool,
    /// The names that it depends on, and the numbers that it has.
    pub names: Vec<String>,
    pub numbers: Vec<i64>,
}

impl Condition {
    /// `directive` is such as `ifndef` or `elif`.
    pub fn of<'a>(directive: &str, operands: &[Token<'a>], macros: &mut Macros<'a>) -> Result<Self, TooMuch> {
        let names = |tokens: &[Token]| -> Vec<String> {
            let names = tokens.iter().filter(|token| token.is_name() && token.text != "defined");
            names.map(|token| token.text.to_string()).collect()
        };
        if directive.ends_with("def") {
            let is_defined = operands.first().is_some_and(|name| macros.has(&name.text));
            let holds = is_defined != directive.ends_with("ndef");
            return Ok(Self { holds, names: names(operands), numbers: Vec::new() });
        }
        let expanded = macros.expand_all(&without_defined(operands, macros))?;
        if expanded.len() > MOST_TOKENS {
            return Err(TooMuch);
        }
        let words: Vec<&str> = expanded.iter().map(|token| &*token.text).collect();
        Ok(Self {
            holds: choice(&mut &words[..]) != 0,
            names: [names(operands), names(&expanded)].concat(),
            numbers: words.iter().filter_map(|word| number(word)).collect(),
        })
    }
}

/// Whether an expression holds, if it has only whole numbers and operators, as `!0` and `(1 == 1)` do.
pub fn constant_truth(expression: &str) -> Option<bool> {
    let tokens = tokens(expression);
    let words: Vec<&str> = tokens.iter().map(|token| &*token.text).collect();
    let is_constant = |word: &&str| {
        number(word).is_some()
            || ["(", ")", "!"].contains(word)
            || PRECEDENCE.iter().any(|level| level.contains(word))
    };
    (words.len() <= MOST_TOKENS && words.iter().all(is_constant)).then(|| choice(&mut &words[..]) != 0)
}

fn without_defined<'a>(mut rest: &[Token<'a>], macros: &Macros) -> Vec<Token<'a>> {
    let mut tokens = Vec::new();
    while let Some(token) = rest.split_off_first() {
        let (name, after) = match rest {
            [open, name, _, after @ ..] if token.text == "defined" && open.text == "(" => (name, after),
            [name, after @ ..] if token.text == "defined" => (name, after),
            _ => {
                tokens.push(token.clone());
                continue;
            }
        };
        tokens
            .push(Token { text: if macros.has(&name.text) { "1" } else { "0" }.into(), ..Token::default() });
        rest = after;
    }
    tokens
}

fn choice(rest: &mut &[&str]) -> i64 {
    let test = binary(rest, 0);
    if rest.first() != Some(&"?") {
        return test;
    }
    let [yes, no] = [(); 2].map(|()| {
        rest.split_off_first();
        choice(rest)
    });
    if test != 0 { yes } else { no }
}

fn binary(rest: &mut &[&str], loosest: usize) -> i64 {
    let level_of = |word: &&str| PRECEDENCE.iter().position(|operators| operators.contains(word));
    let mut left = unary(rest);
    while let Some(level) = rest.first().and_then(level_of).filter(|&level| level >= loosest) {
        let operator = rest[0];
        *rest = &rest[1..];
        left = apply(operator, left, binary(rest, level + 1));
    }
    left
}

fn apply(operator: &str, left: i64, right: i64) -> i64 {
    match operator {
        "||" | "or" => (left != 0 || right != 0).into(),
        "&&" | "and" => (left != 0 && right != 0).into(),
        "|" => left | right,
        "^" => left ^ right,
        "&" => left & right,
        "==" => (left == right).into(),
        "!=" => (left != right).into(),
        "<" => (left < right).into(),
        ">" => (left > right).into(),
        "<=" => (left <= right).into(),
        ">=" => (left >= right).into(),
        "<<" => left.wrapping_shl(right as u32),
        ">>" => left.wrapping_shr(right as u32),
        "+" => left.wrapping_add(right),
        "-" => left.wrapping_sub(right),
        "*" => left.wrapping_mul(right),
        "/" => left.checked_div(right).unwrap_or(0),
        _ => left.checked_rem(right).unwrap_or(0),
    }
}

fn unary(rest: &mut &[&str]) -> i64 {
    match rest.split_off_first().copied().unwrap_or_default() {
        "!" | "not" => (unary(rest) == 0).into(),
        "-" => unary(rest).wrapping_neg(),
        "+" => unary(rest),
        "~" => !unary(rest),
        "(" => {
            let value = choice(rest);
            rest.split_off_first();
            value
        }
        "true" => 1,
        // Such as `__has_include(<x>)`, which a compiler of today is taken to say yes to.
        word if word.starts_with("__has_") && rest.first() == Some(&"(") => {
            while rest.split_off_first().is_some_and(|word| *word != ")") {}
            1
        }
        word => number(word).unwrap_or(0),
    }
}

fn number(word: &str) -> Option<i64> {
    if let [b'\'', character, b'\''] = word.as_bytes() {
        return Some((*character).into());
    }
    let digits = word.trim_end_matches(['u', 'U', 'l', 'L']).to_ascii_lowercase();
    let (digits, radix) = match digits.split_at_checked(2) {
        Some(("0x", digits)) => (digits, 16),
        Some(("0b", digits)) => (digits, 2),
        _ => (&*digits, if digits.starts_with('0') { 8 } else { 10 }),
    };
    u64::from_str_radix(digits, radix).ok().map(|number| number as i64)
}
