//! The libraries that a Racket file asks for: by `require` and its relations, or as teachpacks in its header.

use tree_sitter::Node;

use super::racket::{head, items};
use crate::source::parse::descendants;
use crate::source::syntax::has_parent;
use crate::source::unit::Unit;

/// Of one `multi-in`, which names every mix of its parts.
const MOST_NAMES: usize = 100;

/// Those that this list names, if it is a form that loads any.
pub fn libraries_of(unit: &Unit, list: Node) -> Vec<String> {
    let parts = items(list);
    let specs: Vec<Node> = match head(unit, list) {
        _ if has_parent(list, &["sexp_comment", "quote"]) => Vec::new(),
        "require" | "local-require" | "#%require" => parts[1..].into(),
        "dynamic-require" | "namespace-require" => {
            parts.get(1).and_then(|it| unquoted(unit, *it)).into_iter().collect()
        }
        "lazy-require" => parts[1..].iter().filter_map(|clause| items(*clause).first().copied()).collect(),
        "teachpacks" if is_in_header(list) => parts.get(1).map(|all| items(*all)).unwrap_or_default(),
        _ => Vec::new(),
    };
    specs.into_iter().flat_map(|spec| required_by(unit, spec)).collect()
}

/// DrRacket's settings are the list that follows `#reader(...)`.
fn is_in_header(setting: Node) -> bool {
    setting
        .parent()
        .and_then(|all| all.prev_named_sibling())
        .is_some_and(|before| before.kind() == "extension")
}

fn unquoted<'a>(unit: &Unit, node: Node<'a>) -> Option<Node<'a>> {
    match node.kind() {
        "quote" | "quasiquote" => items(node).first().copied(),
        "string" => Some(node),
        _ => items(node).get(1).copied().filter(|_| head(unit, node) == "quote"),
    }
}

/// One name for all the ways to write a library or its teachpack.
fn library_name(written: &str) -> String {
    let name = written.trim_start_matches("teachpack/").trim_end_matches(".rkt").trim_end_matches(".ss");
    name.trim_end_matches("/main").into()
}

fn required_by(unit: &Unit, spec: Node) -> Vec<String> {
    let text = |node: Node| unit.text_of(node).trim_matches('"').to_owned();
    let inner = items(spec);
    let specs = match head(unit, spec) {
        "" if spec.kind() == "symbol" => return vec![library_name(&text(spec))],
        // A file's name, or a module of this file after a quote.
        "" => return Vec::from_iter((spec.kind() != "list").then(|| text(spec))),
        "quote" | "for-label" => None,
        "lib" => {
            let mut path: Vec<String> = inner[1..].iter().copied().map(text).collect();
            path.rotate_left(usize::from(inner.len() > 1));
            return vec![library_name(&path.join("/"))];
        }
        "planet" => return vec![format!("planet/{}", inner.get(1).copied().map(text).unwrap_or_default())],
        "multi-in" => {
            let choices = |part: Node| {
                Vec::from_iter(
                    descendants(part).filter(|it| ["symbol", "string"].contains(&it.kind())).map(text),
                )
            };
            return inner[1..].iter().fold(vec![String::new()], |starts, part| {
                let join = |start: &String| {
                    Vec::from_iter(choices(*part).iter().map(|next| format!("{start}/{next}")))
                };
                starts
                    .iter()
                    .flat_map(join)
                    .take(MOST_NAMES)
                    .map(|name| name.trim_start_matches('/').into())
                    .collect()
            });
        }
        "prefix-in"
        | "for-meta"
        | "only-meta-in"
        | "only-space-in"
        | "for-space"
        | "filtered-in"
        | "matching-identifiers-in"
        | "just-meta"
        | "prefix" => inner.get(2..),
        "only-in" | "except-in" | "rename-in" | "subtract-in" | "submod" | "file" | "only" | "all-except"
        | "rename" => inner.get(1..2),
        _ => inner.get(1..),
    };
    specs.unwrap_or_default().iter().flat_map(|&spec| required_by(unit, spec)).collect()
}
