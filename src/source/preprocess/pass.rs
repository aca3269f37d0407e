//! One pass over a file and all that it includes, with one set of macros defined.

use std::cell::{Cell, OnceCell};
use std::collections::{BTreeMap, HashSet};

use super::condition::Condition;
use super::macros::{Macros, TooMuch};
use super::tokens::{Line, Token, lines, tokens};
use super::writer::{Include, Output, Writer};
use crate::source::language::Language;
use crate::source::paths::find_file;

const MOST_INCLUDE_DEPTH: usize = 40;
/// For all of one submission's files, and for all the passes over them.
const MOST_BYTES_SPLIT: usize = 4 << 20;
const MOST_BYTES_READ: usize = 64 << 20;

/// The machine that marks, and some words of the language and its headers that the grammar cannot read.
const PRELUDE: &str = "#define __STDC__ 1\n#define __GNUC__ 12\n#define __linux__ 1\n#define __unix__ 1\n\
                       #define va_arg(list, type) ((type) va_arg(list))\n#define _Pragma(text)\n#define _Complex\n";
const CPP_PRELUDE: &str = "#define __cplusplus 201703L\n";

#[derive(Debug, thiserror::Error)]
pub enum PreprocessError {
    #[error("it is too large, with its macros and what it includes")]
    TooLarge,
    #[error("it has too many variants under `#if`")]
    TooManyVariants,
}

impl From<TooMuch> for PreprocessError {
    fn from(TooMuch: TooMuch) -> Self {
        Self::TooLarge
    }
}

struct File<'a> {
    text: &'a str,
    is_staffs: bool,
    tokens: OnceCell<Vec<Token<'a>>>,
}

/// The files that can be included.
#[derive(Default)]
pub struct Sources<'a> {
    files: BTreeMap<&'a str, File<'a>>,
    /// `#define` lines for those macros of system headers that the code cannot be parsed without.
    pub library_macros: &'a str,
    bytes_split: Cell<usize>,
    bytes_read: Cell<usize>,
}

impl<'a> Sources<'a> {
    pub fn add(&mut self, path: &'a str, text: &'a str, is_staffs: bool) {
        self.files.insert(path, File { text, is_staffs, tokens: OnceCell::new() });
    }

    fn tokens_of<'s>(&self, file: &'s File<'a>) -> Result<&'s [Token<'a>], TooMuch> {
        if file.tokens.get().is_none() {
            spend(&self.bytes_split, file.text.len(), MOST_BYTES_SPLIT)?;
        }
        Ok(file.tokens.get_or_init(|| tokens(file.text)))
    }

    /// Beside the file that asks, or else wherever an `-I` might lead.
    fn find(&self, name: &str, from: &str, is_quoted: bool) -> Option<&'a str> {
        let paths = || self.files.keys().copied().filter(|path| is_quoted || *path != from);
        let in_any_folder =
            || paths().find(|path| path.strip_suffix(name).is_some_and(|to| to.ends_with('/')));
        find_file(name, from, |wanted| paths().find(|path| *path == wanted)).or_else(in_any_folder)
    }
}

fn spend(spent: &Cell<usize>, bytes: usize, most: usize) -> Result<(), TooMuch> {
    if spent.get() + bytes > most {
        return Err(TooMuch);
    }
    spent.set(spent.get() + bytes);
    Ok(())
}

/// A branch of an `#if`, by the place of its directive. The `#endif` stands for an `#else` that is not written.
pub type Branch = (String, usize);

/// A branch that was passed over, with what could be defined to change that.
pub struct Missed {
    pub branch: Branch,
    pub names: Vec<String>,
    pub numbers: Vec<i64>,
}

#[derive(Default)]
pub struct PassResult {
    pub outputs: Vec<Output>,
    pub taken: Vec<Branch>,
    pub missed: Vec<Missed>,
    /// How many times it met an `#error`.
    pub errors: usize,
}

/// An `#if` that has not ended yet.
#[derive(Default)]
struct Conditional {
    is_reached: bool,
    is_active: bool,
    was_taken: bool,
    /// Whether it has an `#else`, or only defines what it tests, so that there is no other branch to try.
    is_complete: bool,
    names: Vec<String>,
    numbers: Vec<i64>,
}

struct Pass<'s, 'a> {
    sources: &'s Sources<'a>,
    macros: Macros<'a>,
    /// Those that are defined only if the build has not defined them.
    defaulted: HashSet<String>,
    included_once: HashSet<&'a str>,
    /// The files that are being read.
    open: Vec<&'a str>,
    result: PassResult,
}

/// `definitions` are `#define` lines.
pub fn pass<'a>(
    sources: &Sources<'a>,
    path: &'a str,
    language: Language,
    definitions: &str,
) -> Result<PassResult, PreprocessError> {
    let of_language = if language == Language::Cpp { CPP_PRELUDE } else { "" };
    let prelude = [sources.library_macros, PRELUDE, of_language, definitions].concat();
    let owned = |token: Token| Token { text: token.text.into_owned().into(), ..token };
    let prelude: Vec<Token> = tokens(&prelude).into_iter().map(owned).collect();
    let mut macros = Macros::default();
    for line in lines(&prelude) {
        if let Line::Directive { operands, .. } = line {
            macros.define(operands, false);
        }
    }
    let (defaulted, included_once, open, result) = Default::default();
    let mut pass = Pass { sources, macros, defaulted, included_once, open, result };
    let output = pass.file(path)?;
    pass.result.outputs.push(output);
    Ok(pass.result)
}

impl<'a> Pass<'_, 'a> {
    fn file(&mut self, path: &'a str) -> Result<Output, PreprocessError> {
        let sources = self.sources;
        let file = &sources.files[path];
        self.open.push(path);
        let mut writer = Writer::new(file.text);
        let mut conditionals = Vec::<Conditional>::new();
        let mut lines = lines(sources.tokens_of(file)?).peekable();
        while let Some(line) = lines.next() {
            let is_active = conditionals.last().is_none_or(|last| last.is_active);
            let (name, operands, tokens) = match line {
                Line::Directive { name, operands, tokens } => (name, operands, tokens),
                Line::Code(tokens) if is_active => {
                    self.code(tokens, &mut writer)?;
                    continue;
                }
                Line::Code(_) => continue,
            };
            let range = tokens[0].range.start..tokens[tokens.len() - 1].range.end;
            if is_active {
                writer.copy_to(range.start);
            }
            match name {
                "if" | "ifdef" | "ifndef" => {
                    let guarded = guarded_name(line, lines.peek()).filter(|_| is_active);
                    if let Some((name, true)) = guarded.filter(|(name, _)| !self.macros.has(name)) {
                        self.defaulted.insert(name.into());
                    }
                    let is_complete = guarded.is_some();
                    conditionals.push(Conditional {
                        is_reached: is_active,
                        is_complete,
                        ..Default::default()
                    });
                }
                "define" if is_active => self.macros.define(operands, file.is_staffs),
                "undef" if is_active => operands.iter().for_each(|name| self.macros.undefine(&name.text)),
                "include" if is_active => self.include(path, operands, &mut writer)?,
                "pragma" if is_active && operands.iter().any(|word| word.text == "once") => {
                    self.included_once.insert(path);
                }
                "error" => self.result.errors += usize::from(is_active),
                _ => {}
            }
            if name.starts_with("if") || name.starts_with("el") || name == "endif" {
                if let Some(last) = conditionals.last_mut().filter(|last| last.is_reached) {
                    self.branch(last, name, operands, (path.into(), range.start))?;
                }
                conditionals.pop_if(|_| name == "endif");
            }
            writer.skip_to(range.end);
        }
        if conditionals.last().is_none_or(|last| last.is_active) {
            writer.copy_to(file.text.len());
        }
        self.open.pop();
        spend(&sources.bytes_read, file.text.len() + writer.output.text.len(), MOST_BYTES_READ)?;
        Ok(Output { path: path.into(), ..writer.output })
    }

    fn branch(
        &mut self,
        conditional: &mut Conditional,
        directive: &str,
        operands: &[Token<'a>],
        branch: Branch,
    ) -> Result<(), TooMuch> {
        let condition = match directive {
            "endif" if conditional.is_complete => return Ok(()),
            "else" | "endif" => Condition { holds: true, ..Condition::default() },
            _ => Condition::of(directive, operands, &mut self.macros)?,
        };
        let is_free = |name: &String| !self.macros.has(name) || self.defaulted.contains(name);
        conditional.names.extend(condition.names.into_iter().filter(is_free));
        conditional.numbers.extend(condition.numbers);
        conditional.is_complete |= directive == "else";
        conditional.is_active = condition.holds && !conditional.was_taken;
        conditional.was_taken |= condition.holds;
        if conditional.is_active {
            self.result.taken.push(branch);
        } else {
            // The latest condition is the likeliest to matter.
            let names = conditional.names.iter().rev().take(8).cloned().collect();
            let numbers = conditional.numbers.iter().rev().take(4).copied().collect();
            self.result.missed.push(Missed { branch, names, numbers });
        }
        Ok(())
    }

    fn code(&mut self, mut rest: &[Token<'a>], writer: &mut Writer) -> Result<(), TooMuch> {
        while let Some(first) = rest.first() {
            // Old C lets `main` go without its type, and the grammar does not.
            if first.text == "main" && writer.is_between_items() {
                writer.copy_to(first.range.start);
                writer.insert(&Token { text: "int".into(), ..Token::default() });
            }
            // Nor does it know `template class Stack<int>;`.
            if first.text == "template"
                && writer.is_between_items()
                && rest.get(1).is_some_and(|next| next.text == "class" || next.text == "struct")
            {
                writer.copy_to(first.range.start);
                writer.skip_to(first.range.end);
            }
            let is_spliced = first.text.len() != first.range.len();
            if !self.macros.has(&first.text) && !is_spliced {
                writer.see(first);
                rest = &rest[1..];
                continue;
            }
            let before = rest;
            let expanded = self.macros.expand_first(&mut rest)?;
            writer.copy_to(first.range.start);
            expanded.iter().for_each(|token| writer.insert(token));
            writer.skip_to(before[before.len() - rest.len() - 1].range.end);
        }
        Ok(())
    }

    fn include(
        &mut self,
        from: &str,
        operands: &[Token<'a>],
        writer: &mut Writer,
    ) -> Result<(), PreprocessError> {
        let is_computed = operands.first().is_some_and(Token::is_name);
        let words = if is_computed { self.macros.expand_all(operands)? } else { operands.to_vec() };
        let written: String = words.iter().map(|token| &*token.text).collect();
        let Some(name) = written.split(['"', '<', '>']).nth(1) else { return Ok(()) };
        let is_quoted = written.starts_with('"');
        // Finding the file and the line is work too.
        spend(&self.sources.bytes_read, writer.output.text.len() + 1000, MOST_BYTES_READ)?;
        let found = self.sources.find(name, from, is_quoted);
        let line = writer.output.text.matches('\n').count() + 1;
        writer.output.includes.push(Include { name: name.into(), line, is_quoted, is_own: found.is_some() });
        // Headers that include each other without guards would go on for ever.
        let is_endless = |path: &&str| self.open.iter().filter(|open| *open == path).count() > 1;
        let Some(path) = found.filter(|path| !self.included_once.contains(path) && !is_endless(path)) else {
            return Ok(());
        };
        if self.open.len() > MOST_INCLUDE_DEPTH {
            return Err(PreprocessError::TooLarge);
        }
        let mut output = self.file(path)?;
        // What is included in the middle of a function or a list cannot be parsed by itself.
        if writer.depth > 0 {
            let is_staffs = self.sources.files[path].is_staffs;
            tokens(&output.text).into_iter().for_each(|token| writer.insert(&Token { is_staffs, ..token }));
            output.text.clear();
        }
        self.result.outputs.push(output);
        Ok(())
    }
}

/// For `#ifndef NAME` and then `#define NAME`: the name, and whether it is given a value.
fn guarded_name<'t>(test: Line<'t, '_>, next: Option<&Line>) -> Option<(&'t str, bool)> {
    let Some(Line::Directive { name: "define", operands: [defined, value @ ..], .. }) = next else {
        return None;
    };
    test.tests_absence_of().filter(|name| *name == defined.text).map(|name| (name, !value.is_empty()))
}
