//! Taking out what a copier adds to break up a match: unused variables, branches that are never taken, and
//! variables that only carry a value to the one place that uses it.

use std::collections::HashMap;

use super::term::{Kind, Term, is_in_capitals};

/// A larger value is real work, even if only another file reads it.
const LARGEST_DEAD_VALUE: usize = 16;
const LARGEST_MOVED_VALUE: usize = 40;
/// How many statements after a value is stored are searched for its use.
const LOOKAHEAD: usize = 8;
/// Removing one dead variable may leave another dead.
const MOST_ROUNDS: usize = 4;

#[derive(Default)]
struct Usage<'a> {
    is_local: bool,
    reads: usize,
    /// Those of the reads that are in a condition made only of names, literals and operators.
    tests: usize,
    writes: usize,
    /// The last literal that it was given.
    literal: Option<&'a str>,
}

#[derive(Default)]
struct Variables<'a>(HashMap<&'a str, Usage<'a>>);

/// By name, the literals that a file's constants stand for, such as `DEBUG`.
type Constants<'a> = HashMap<&'a str, &'a str>;

/// Clears a whole file.
pub fn remove(program: &mut Term) {
    let mut variables = Variables::default();
    variables.count(program, true);
    let constants = variables.0.into_iter().filter(|(name, usage)| is_in_capitals(name) && usage.writes == 1);
    clear_functions(program, &constants.filter_map(|(name, usage)| Some((name, usage.literal?))).collect());
}

fn clear_functions(term: &mut Term, constants: &Constants) {
    term.parts.iter_mut().for_each(|part| clear_functions(part, constants));
    if term.kind != Kind::Function {
        return;
    }
    for round in 1..=MOST_ROUNDS {
        let (mut variables, size) = (Variables::default(), term.size());
        variables.count(term, true);
        for_each_block(term, &|block| variables.drop_dead(block, constants));
        if term.size() == size || round == MOST_ROUNDS {
            return for_each_block(term, &|block| variables.move_values(block));
        }
    }
}

/// Innermost first, and not those of functions inside it.
fn for_each_block<'a>(term: &mut Term<'a>, change: &dyn Fn(&mut Vec<Term<'a>>)) {
    for part in term.parts.iter_mut().filter(|part| part.kind != Kind::Function) {
        for_each_block(part, change);
    }
    if term.kind == Kind::Block {
        change(&mut term.parts);
    }
}

impl<'a> Variables<'a> {
    fn usage(&mut self, name: &'a str) -> &mut Usage<'a> {
        self.0.entry(name).or_default()
    }

    /// `is_own` is false inside an inner function, whose declarations are its own.
    fn count(&mut self, term: &Term<'a>, is_own: bool) {
        match term.kind {
            Kind::Name => self.usage(term.text).reads += 1,
            Kind::Declare => self.usage(term.text).is_local |= is_own,
            Kind::If | Kind::Loop => term.parts.iter().take(1).for_each(|test| self.count_tests(test)),
            _ => {}
        }
        for part in &term.parts {
            let is_own = is_own && part.kind != Kind::Function;
            let Some((name, value)) = part.assignment().filter(|_| term.kind == Kind::Block) else {
                self.count(part, is_own);
                continue;
            };
            // To feed a variable its own value is not to use it.
            let reads = self.usage(name).reads;
            self.count(value, is_own);
            let usage = self.usage(name);
            (usage.reads, usage.writes) = (reads, usage.writes + 1);
            usage.literal = (value.kind == Kind::Literal && part.text.is_empty()).then_some(value.text);
        }
    }

    fn count_tests(&mut self, test: &Term<'a>) {
        match test.kind {
            Kind::Name => self.usage(test.text).tests += 1,
            Kind::Operation if !test.text.starts_with(char::is_alphabetic) => {
                test.parts.iter().for_each(|part| self.count_tests(part))
            }
            _ => {}
        }
    }

    fn local(&self, name: &str) -> Option<&Usage<'a>> {
        self.0.get(name).filter(|usage| usage.is_local)
    }

    fn drop_dead(&self, block: &mut Vec<Term<'a>>, constants: &Constants) {
        let live = std::mem::take(block).into_iter().map(|statement| self.live_part(statement, constants));
        *block = Term::block(live).parts;
    }

    fn live_part(&self, mut statement: Term<'a>, constants: &Constants) -> Term<'a> {
        if let Some((name, value)) = statement.assignment()
            && self.local(name).is_some_and(|usage| usage.reads == 0)
            && value.size() <= LARGEST_DEAD_VALUE
        {
            return if value.kind == Kind::Call { statement.parts.swap_remove(1) } else { Term::nothing() };
        }
        let is_true = || Some(self.value(statement.parts.first()?, constants)? != 0.0);
        match statement.kind {
            Kind::If if is_true() == Some(true) => statement.parts.swap_remove(1),
            Kind::If if is_true() == Some(false) => statement.parts.swap_remove(2),
            // `do { ... } while (0)` is a loop here too, so a large body is kept.
            Kind::Loop if is_true() == Some(false) && statement.size() <= LARGEST_DEAD_VALUE => {
                Term::nothing()
            }
            _ => statement,
        }
    }

    /// If it is the same on every run.
    fn value(&self, term: &Term, constants: &Constants) -> Option<f64> {
        let value = |part| self.value(part, constants);
        let number = |text: &str| match text {
            "true" | "True" | "#t" | "#true" => Some(1.0),
            "false" | "False" | "#f" | "#false" => Some(0.0),
            _ => text.parse().ok(),
        };
        match (term.kind, &term.parts[..]) {
            (Kind::Literal, _) => number(term.text),
            (Kind::Name, _) if constants.contains_key(term.text) => number(constants[term.text]),
            (Kind::Name, _) => {
                number(self.local(term.text).filter(|it| it.writes == 1 && it.reads == it.tests)?.literal?)
            }
            (Kind::Operation, [only]) if term.is("!") => Some((value(only)? == 0.0).into()),
            (Kind::Operation, [left, right]) => {
                let (left, right) = (value(left)?, value(right)?);
                Some(match term.text {
                    "+" => left + right,
                    "-" => left - right,
                    "*" => left * right,
                    "==" => (left == right).into(),
                    "!=" => (left != right).into(),
                    "<" => (left < right).into(),
                    "<=" => (left <= right).into(),
                    ">" => (left > right).into(),
                    ">=" => (left >= right).into(),
                    _ => return None,
                })
            }
            _ => None,
        }
    }

    /// Puts each value that is stored only to be used once in the place where it is used.
    fn move_values(&self, block: &mut Vec<Term<'a>>) {
        block.retain(|statement| statement.kind != Kind::Declare);
        for index in (0..block.len()).rev() {
            let (before, after) = block.split_at_mut(index + 1);
            let statement = &mut before[index];
            let Some((name, value)) = statement.assignment() else { continue };
            let is_carrier = self.local(name).is_some_and(|usage| usage.reads == usage.writes);
            if !is_carrier
                || !statement.text.is_empty()
                || value.is_operand()
                || value.size() > LARGEST_MOVED_VALUE
            {
                continue;
            }
            let mut later =
                after.iter_mut().take(4 * LOOKAHEAD).filter(|next| !next.is_nothing()).take(LOOKAHEAD);
            let mut found = later.find_map(|next| {
                let mut places = Vec::new();
                find_mentions(next, name, &mut places);
                (!places.is_empty()).then_some(places)
            });
            if let Some([place]) = found.as_deref_mut() {
                **place = std::mem::replace(statement, Term::nothing()).parts.swap_remove(1);
            }
        }
        block.retain(|statement| !statement.is_nothing());
    }
}

fn find_mentions<'b, 'a>(term: &'b mut Term<'a>, name: &str, places: &mut Vec<&'b mut Term<'a>>) {
    if term.kind == Kind::Name && term.text == name {
        places.push(term);
    } else if term.kind != Kind::Function {
        term.parts.iter_mut().for_each(|part| find_mentions(part, name, places));
    }
}
