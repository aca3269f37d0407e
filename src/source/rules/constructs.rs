//! The parts of a language that a suite can forbid or require by name.

use super::{globals, imports, recursion, returns, statements};
use crate::source::finding::{Finding, FindingKind, MOST_FINDINGS};
use crate::source::language::Language;
use crate::source::names::racket::LAMBDAS;
use crate::source::program::Code;
use statements::Test;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Construct {
    GlobalVariable,
    MultipleReturns,
    Recursion,
    IncludedCFile,
    /// One of [`PLAIN`], by its name.
    Plain(&'static str),
}

/// A construct that can be told from one node.
struct Plain {
    name: &'static str,
    words: &'static str,
    /// Words of which its code must have one. None are given if it has no such words.
    signs: &'static [&'static str],
    /// The kinds of node, in any grammar, and what else must be true of one.
    kinds: &'static [&'static str],
    test: Test,
    /// Racket's names for it. A `*` at the start or after a `/` stands for any text.
    racket: &'static [&'static str],
}

const fn plain(name: &'static str, words: &'static str, kinds: &'static [&'static str]) -> Plain {
    Plain { name, words, signs: &[], kinds, test: |_, _| true, racket: &[] }
}

const RACKET_LOOPS: &[&str] = &["for", "for*", "for/*", "for*/*", "do"];
const LOOP_SIGNS: &[&str] = &["for", "while", "do"];

const PLAIN: &[Plain] = &[
    Plain { signs: &["goto"], ..plain("goto", "`goto`", &["goto_statement"]) },
    Plain { signs: &["continue"], ..plain("continue", "`continue`", &["continue_statement"]) },
    Plain { signs: &["break"], ..plain("break", "`break`", &["break_statement"]) },
    Plain {
        signs: &["break", "switch", "for", "while", "{", "}"],
        test: statements::is_outside_switch,
        ..plain("break-outside-switch", "`break` outside a `switch`", &["break_statement"])
    },
    Plain {
        signs: LOOP_SIGNS,
        test: statements::repeats,
        racket: RACKET_LOOPS,
        ..plain("loop", "a loop", statements::LOOPS)
    },
    Plain {
        signs: LOOP_SIGNS,
        test: statements::repeats,
        ..plain("while", "a `while` loop", &["while_statement", "do_statement"])
    },
    Plain {
        signs: LOOP_SIGNS,
        test: statements::repeats,
        racket: &["do"],
        ..plain("do-while", "a `do` loop", &["do_statement"])
    },
    Plain {
        signs: &["for"],
        racket: &["for", "for*", "for/*", "for*/*"],
        ..plain(
            "for",
            "a `for` loop",
            &["for_statement", "for_in_statement", "for_range_loop", "enhanced_for_statement"],
        )
    },
    Plain {
        signs: LOOP_SIGNS,
        test: statements::is_nested_loop,
        ..plain("nested-loop", "a loop inside a loop", statements::LOOPS)
    },
    Plain {
        signs: LOOP_SIGNS,
        test: statements::is_endless,
        ..plain("infinite-loop", "a loop whose condition is always true", statements::LOOPS)
    },
    Plain {
        signs: &["if"],
        racket: &["if", "cond", "when", "unless"],
        ..plain("if", "`if`", &["if_statement"])
    },
    Plain {
        signs: &["switch"],
        racket: &["case", "match"],
        ..plain(
            "switch",
            "`switch` or `match`",
            &["switch_statement", "switch_expression", "match_statement"],
        )
    },
    Plain {
        signs: &["?"],
        ..plain("ternary", "a conditional expression", &["conditional_expression", "ternary_expression"])
    },
    Plain {
        signs: &["try"],
        racket: &["with-handlers"],
        ..plain("try", "`try`", &["try_statement", "try_with_resources_statement"])
    },
    Plain {
        signs: &["class", "record"],
        test: statements::has_body,
        racket: &["class", "class*"],
        ..plain(
            "class",
            "a class",
            &["class_specifier", "class_definition", "class_declaration", "record_declaration", "class"],
        )
    },
    Plain {
        test: statements::extends,
        ..plain(
            "inheritance",
            "inheritance",
            &["base_class_clause", "class_definition", "superclass", "class_heritage"],
        )
    },
    Plain {
        signs: &["struct", "record"],
        test: statements::has_body,
        racket: &["struct", "define-struct"],
        ..plain("struct", "a structure", &["struct_specifier", "record_declaration"])
    },
    Plain {
        signs: &["["],
        test: statements::is_array,
        racket: &["vector", "make-vector", "build-vector"],
        ..plain(
            "array",
            "an array",
            &["array_declarator", "new_declarator", "dimensions", "dimensions_expr", "array"],
        )
    },
    Plain {
        signs: &["static"],
        test: globals::is_static_local,
        ..plain("static-local", "a `static` variable in a function", &["declaration"])
    },
    Plain {
        signs: &["for"],
        racket: &["for/*", "for*/*"],
        ..plain(
            "comprehension",
            "a comprehension",
            &["list_comprehension", "set_comprehension", "dictionary_comprehension", "generator_expression"],
        )
    },
    Plain {
        signs: &["[", "->"],
        test: statements::is_anonymous,
        racket: LAMBDAS,
        ..plain(
            "lambda",
            "a lambda",
            &["lambda", "lambda_expression", "arrow_function", "function_expression"],
        )
    },
    Plain {
        test: statements::is_nested_function,
        racket: &["local"],
        ..plain(
            "nested-function",
            "a function inside a function",
            &["function_definition", "function_declaration"],
        )
    },
    Plain { signs: &["yield"], ..plain("yield", "`yield`", &["yield", "yield_expression"]) },
    Plain { signs: &["["], ..plain("slice", "a slice", &["slice"]) },
    Plain {
        signs: &["var"],
        test: statements::is_var,
        ..plain("var", "`var`", &["variable_declaration", "for_in_statement", "type_identifier"])
    },
    Plain { signs: &["!"], racket: &["*!"], ..plain("mutation", "mutation", &[]) },
];

impl Construct {
    pub fn all() -> impl Iterator<Item = Self> {
        let others = [Self::GlobalVariable, Self::MultipleReturns, Self::Recursion, Self::IncludedCFile];
        others.into_iter().chain(PLAIN.iter().map(|plain| Self::Plain(plain.name)))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::GlobalVariable => "global-variable",
            Self::MultipleReturns => "multiple-returns",
            Self::Recursion => "recursion",
            Self::IncludedCFile => "included-c-file",
            Self::Plain(name) => name,
        }
    }

    fn plain(self) -> Option<&'static Plain> {
        PLAIN.iter().find(|plain| plain.name == self.name())
    }

    /// They follow "the program must use".
    pub(super) fn words(self) -> &'static str {
        match self {
            Self::GlobalVariable => "a global variable",
            Self::MultipleReturns => "more than one `return` in a function",
            Self::IncludedCFile => "an `#include` of a `.c` file",
            _ => self.plain().map_or(self.name(), |plain| plain.words),
        }
    }

    /// Words of which code must have one, if it is to bear on this. `None` if any code may.
    pub(super) fn signs(self) -> Option<&'static [&'static str]> {
        match self {
            Self::MultipleReturns => Some(&["return", "{", "}"]),
            Self::IncludedCFile => Some(&[]),
            _ => self.plain().map(|plain| plain.signs).filter(|signs| !signs.is_empty()),
        }
    }

    /// Each place that has it is `Broken`, and each that may have it is `Unsure`.
    pub fn find(self, code: &Code) -> Vec<Finding> {
        match self {
            Self::GlobalVariable => globals::global_variables(code),
            Self::MultipleReturns => code.units().flat_map(returns::extra_returns).collect(),
            Self::Recursion => recursion::recursive_calls(code),
            Self::IncludedCFile => imports::included_sources(code),
            Self::Plain(_) => self.plain().map_or(Vec::new(), |plain| plain.find(code)),
        }
    }
}

impl Plain {
    fn find(&self, code: &Code) -> Vec<Finding> {
        let sentence = format!("the code uses {}", self.words);
        let mut found = Vec::new();
        for unit in code.units().filter(|unit| unit.language() != Language::Racket) {
            let nodes = unit.nodes_of(self.kinds).filter(|node| (self.test)(unit, *node));
            found.extend(
                nodes.take(MOST_FINDINGS).map(|node| unit.finding(FindingKind::Broken, node, &sentence)),
            );
        }
        if self.racket.is_empty() || code.units().all(|unit| unit.language() != Language::Racket) {
            return found;
        }
        for used in code.uses().all.iter().filter(|used| used.is_students) {
            let unit = code.unit(used.unit);
            let is_it = unit.language() == Language::Racket
                && used.library.iter().any(|name| self.has_racket_name(name));
            if is_it && code.judges(unit) && found.len() < MOST_FINDINGS {
                found.push(unit.finding_on(FindingKind::Broken, used.line, &sentence));
            }
        }
        found
    }

    fn has_racket_name(&self, name: &str) -> bool {
        self.racket.iter().any(|pattern| match (pattern.strip_prefix('*'), pattern.strip_suffix('*')) {
            (Some(end), _) => name.ends_with(end),
            (_, Some(start)) if start.ends_with('/') => name.starts_with(start),
            _ => name == *pattern,
        })
    }
}
