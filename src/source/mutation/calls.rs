//! Mistakes in calls: a like function, a step left out, and wrong arguments.

use tree_sitter::Node;

use super::{Planter, substitutes};
use crate::source::syntax::{Call, call, is_text};

#[rustfmt::skip]
const MISTAKEN_FOR: &[(&str, &str)] = &[
    ("min", "max"), ("max", "min"), ("any", "all"), ("all", "any"),
    ("floor", "ceil"), ("ceil", "floor"), ("round", "floor"), ("lround", "floor"),
    ("equals", "equalsIgnoreCase"), ("equals", "startsWith"), ("equalsIgnoreCase", "equals"),
    ("compareToIgnoreCase", "compareTo"), ("startsWith", "contains"), ("indexOf", "lastIndexOf"),
    ("strcmp", "strcasecmp"), ("strcasecmp", "strcmp"), ("stable_sort", "sort"),
    ("strip", "rstrip"), ("strip", "lstrip"), ("isdigit", "isalnum"), ("isalpha", "isalnum"), ("find", "rfind"),
    ("fullmatch", "match"),
];

/// Methods that tidy a value, and are easily forgotten.
const TIDYING_METHODS: &[&str] = &[
    "lower",
    "upper",
    "casefold",
    "title",
    "capitalize",
    "strip",
    "lstrip",
    "rstrip",
    "trim",
    "toLowerCase",
    "toUpperCase",
    "copy",
    "clone",
    "reversed",
    "sorted",
    "distinct",
    "thenComparing",
];
/// Functions that do the same to their first argument.
const TIDYING_FUNCTIONS: &[&str] = &[
    "abs",
    "fabs",
    "tolower",
    "toupper",
    "toLowerCase",
    "toUpperCase",
    "round",
    "sorted",
    "reversed",
    "min",
    "max",
    "deepcopy",
];
/// The order of their arguments makes no difference, or too plain a one.
const ANY_ORDER: &[&str] = &["min", "max", "swap", "strcmp", "fgets", "memset", "isinstance", "range"];

impl<'a> Planter<'a> {
    pub(super) fn mutate_call(&mut self, node: Node<'a>) {
        let Some(Call { object, name, arguments }) = call(node) else { return };
        let word = self.text(name);
        for to in substitutes(MISTAKEN_FOR, word) {
            let to = if self.is_python() && word == "round" { "int" } else { to };
            self.replace_within(node, name.byte_range(), to);
        }
        if let Some(object) = object.filter(|_| TIDYING_METHODS.contains(&word)) {
            self.replace(node, self.text(object));
        }
        let is_value = |argument: &Node| {
            !matches!(
                argument.kind(),
                "keyword_argument" | "list_splat" | "dictionary_splat" | "generator_expression"
            )
        };
        let values: Vec<Node> = arguments.iter().copied().filter(is_value).collect();
        // The first of something, where the current one is meant.
        for variable in values.iter().filter(|value| object.is_none() && value.kind() == "identifier") {
            self.replace_within(node, variable.byte_range(), "0");
        }
        if TIDYING_FUNCTIONS.contains(&word) {
            let kept = if matches!(word, "min" | "max") { 2 } else { 1 };
            for &value in values.iter().take(kept).filter(|_| values.len() >= kept) {
                let is_whole = value.named_child_count() == 0 || call(value).is_some();
                let text = self.text(value);
                self.replace(node, &if is_whole { text.into() } else { format!("({text})") });
            }
        }
        for pair in values
            .windows(2)
            .filter(|pair| !ANY_ORDER.contains(&word) && !pair.iter().any(|&one| is_text(one)))
        {
            let between = &self.file.text[pair[0].end_byte()..pair[1].start_byte()];
            let swapped = [self.text(pair[1]), between, self.text(pair[0])].concat();
            self.replace_within(node, pair[0].start_byte()..pair[1].end_byte(), &swapped);
        }
    }
}
