//! Choosing one form for each of the things that can be written in several ways.

use super::library::PRINT;
use super::term::{Kind, Term};

const NULLS: &[&str] = &["NULL", "nullptr", "null", "None", "undefined", "false", "False"];

pub fn rewrite(mut term: Term) -> Term {
    term.parts = std::mem::take(&mut term.parts).into_iter().map(rewrite).collect();
    match term.kind {
        Kind::Operation => operation(term),
        Kind::Block => block(term),
        Kind::If => join_conditions(term),
        Kind::Return => return_in_each_branch(term),
        Kind::Call => {
            // A function's parameters are easily reordered.
            sort(&mut term.parts[1..]);
            term
        }
        _ => term,
    }
}

/// Whether a condition is the negation of its canonical form.
pub fn is_negative(condition: &Term) -> bool {
    ["!", "!=", "<=", "||"].iter().any(|operator| condition.is(operator))
}

pub fn negate(mut term: Term) -> Term {
    let opposite = match (term.kind, term.text) {
        (Kind::Operation, "!") if term.parts.len() == 1 => return term.parts.swap_remove(0),
        (Kind::Operation, "==") => "!=",
        (Kind::Operation, "!=") => "==",
        (Kind::Operation, "<") => ">=",
        (Kind::Operation, "<=") => ">",
        (Kind::Operation, "&&") => "||",
        (Kind::Operation, "||") => "&&",
        _ => return Term::operation("!", term.line, [term]),
    };
    if ["&&", "||"].contains(&opposite) {
        term.parts = term.parts.into_iter().map(negate).collect();
    }
    operation(Term { text: opposite, ..term })
}

fn operation(mut term: Term) -> Term {
    let is_literal = |part: &Term, texts: &[&str]| part.kind == Kind::Literal && texts.contains(&part.text);
    match term.text {
        "!" if term.parts.len() == 1 => return negate(term.parts.swap_remove(0)),
        ">" | ">=" => {
            term.text = if term.text == ">" { "<" } else { "<=" };
            term.parts.reverse();
        }
        "==" | "!=" if term.parts.len() == 2 => {
            let is_truth = |part: &Term| is_literal(part, NULLS) || is_literal(part, &["true", "True"]);
            if let Some(place) = term.parts.iter().position(is_truth) {
                let is_kept = is_literal(&term.parts[place], NULLS) != term.is("==");
                let tested = term.parts.swap_remove(1 - place);
                return if is_kept { tested } else { negate(tested) };
            }
            sort(&mut term.parts);
        }
        "+" | "*" | "&&" | "||" | "&" | "|" | "^" | "min" | "max" => {
            term.parts = spread(term.parts, &[term.text]);
            sort(&mut term.parts);
        }
        // `cout << x` prints.
        "<<" if term.parts.first().is_some_and(|first| first.is(PRINT) || first.text == "cout") => {
            term.parts.retain(|part| !["cout", "endl"].contains(&part.text));
            return operation(Term { text: PRINT, ..term });
        }
        // Only the values that are printed count, and not how the words around them are put together.
        PRINT => {
            term.parts = spread(term.parts, &[PRINT, "+", "format", "str", "list"]);
            term.parts.retain(|part| part.kind != Kind::Literal);
        }
        _ => {}
    }
    term
}

/// Replaces each of these operations with its operands.
fn spread<'a>(parts: Vec<Term<'a>>, operations: &[&str]) -> Vec<Term<'a>> {
    let operands = |part: Term<'a>| {
        if operations.iter().any(|name| part.is(name)) { spread(part.parts, operations) } else { vec![part] }
    };
    parts.into_iter().flat_map(operands).collect()
}

fn sort(terms: &mut [Term]) {
    if terms.len() > 1 {
        terms.sort_by_cached_key(|term| (std::cmp::Reverse(term.size()), term.shape(), term.is_constant()));
    }
}

fn block(term: Term) -> Term {
    // Such as `count = 0`, which says little and can go almost anywhere.
    let is_trivial = |statement: &Term| {
        statement.kind == Kind::Declare
            || (statement.text.is_empty()
                && statement.assignment().is_some_and(|(_, value)| value.is_operand()))
    };
    let prints_only_words = |statement: &Term| statement.is(PRINT) && statement.parts.is_empty();
    let mut block = Term::block(term.parts);
    block.parts.retain(|statement| !is_trivial(statement));
    block.parts.dedup_by(|one, other| prints_only_words(one) && prints_only_words(other));
    block
        .parts
        .chunk_by_mut(|one, next| one.kind == Kind::Assign && next.kind == Kind::Assign)
        .for_each(sort);
    block
}

/// `if (a) if (b) ...` is `if (a && b) ...`.
fn join_conditions(mut term: Term) -> Term {
    let has_no_else = |term: &Term| term.kind == Kind::If && term.parts[2].is_nothing();
    if !has_no_else(&term) || !matches!(&term.parts[1].parts[..], [inner] if has_no_else(inner)) {
        return term;
    }
    let mut inner = term.parts.swap_remove(1).parts.swap_remove(0);
    let then = inner.parts.swap_remove(1);
    let both = Term::operation("&&", term.line, [term.parts.swap_remove(0), inner.parts.swap_remove(0)]);
    Term::branch(term.line, operation(both), then, Term::nothing())
}

/// `return a ? b : c` is `if (a) return b; else return c;`.
fn return_in_each_branch(mut term: Term) -> Term {
    if !matches!(&term.parts[..], [only] if only.kind == Kind::If) {
        return term;
    }
    let mut branch = term.parts.swap_remove(0);
    for arm in &mut branch.parts[1..] {
        let value = Term::new(Kind::Return, "", term.line, std::mem::take(&mut arm.parts));
        arm.parts.push(return_in_each_branch(value));
    }
    branch
}
