//! Hashing a list of tokens, in three ways that different disguises leave alone.

use std::collections::HashMap;

use super::term::mix;
use super::tokens::Token;

const WINDOW: usize = 8;
/// An outline has only the labels of its tokens, so it must be longer than a window to say as much.
const OUTLINE: usize = 14;
/// A function with fewer tokens than this says nothing.
const SHORTEST_UNIT: usize = 5;
const LONGEST_STATEMENT: usize = 40;

/// A few tokens in a row. The hash covers their labels, and which of their operands are the same.
pub struct Window<'a> {
    pub hash: u64,
    /// Whether it starts a function, and so does not follow on from the window before.
    pub is_first: bool,
    tokens: &'a [Token],
}

impl Window<'_> {
    /// From 1. A line may come more than once.
    pub fn lines(&self) -> impl Iterator<Item = usize> {
        self.tokens.iter().map(|token| token.line)
    }
}

pub fn of_unit(unit: &[Token]) -> impl Iterator<Item = u64> {
    let outlines = runs(unit, OUTLINE).map(labels);
    windows(unit).map(|window| window.hash).chain(outlines).chain(trails(unit))
}

pub fn windows(unit: &[Token]) -> impl Iterator<Item = Window<'_>> {
    runs(unit, WINDOW).enumerate().map(|(place, tokens)| Window {
        hash: pattern(tokens),
        is_first: place == 0,
        tokens,
    })
}

/// A unit that is shorter than `length` is one run.
fn runs(unit: &[Token], length: usize) -> impl Iterator<Item = &[Token]> {
    unit.windows(length.min(unit.len()).max(SHORTEST_UNIT))
}

fn labels(tokens: &[Token]) -> u64 {
    tokens.iter().fold(1, |hash, token| mix(hash, token.label))
}

/// Each operand stands for the place where it first comes in these tokens.
fn pattern(tokens: &[Token]) -> u64 {
    tokens.iter().fold(2, |hash, token| {
        let first =
            token.operand.and_then(|_| tokens.iter().position(|other| other.operand == token.operand));
        mix(hash, first.map_or(token.label, |place| place as u64))
    })
}

/// For each variable, each statement that uses it with the next that does. Statements between them do not matter.
fn trails(unit: &[Token]) -> Vec<u64> {
    let (mut last_uses, mut trails) = (HashMap::new(), Vec::new());
    let statements = unit.chunk_by(|_, next| !next.starts_statement);
    for statement in statements.filter(|statement| statement.len() <= LONGEST_STATEMENT) {
        let hash = pattern(statement);
        for (place, token) in statement.iter().enumerate() {
            let Some(name) = token.operand.filter(|_| !token.is_constant) else { continue };
            if statement[..place].iter().all(|earlier| earlier.operand != token.operand) {
                let this_use = mix(hash, place as u64);
                trails.extend(last_uses.insert(name, this_use).map(|last_use| mix(last_use, this_use)));
            }
        }
    }
    trails
}
