//! The modules, packages and headers that a file asks for.

use tree_sitter::Node;

use super::functions::{call_parts, last_name, string_value};
use super::racket_imports::libraries_of;
use crate::source::language::Language;
use crate::source::parse::{descendants, parts};
use crate::source::paths::find_file;
use crate::source::syntax::field;
use crate::source::unit::{Unit, line_of};

pub struct Import {
    /// Such as `stdio.h`, `java.util.List`, `racket/list`, or `os.path` for `from os import path`.
    pub name: String,
    pub line: usize,
    /// Whether the student wrote it.
    pub is_students: bool,
}

pub fn imports_of(unit: &Unit) -> Vec<Import> {
    if unit.language().is_c_or_cpp() {
        let includes = unit.includes.iter();
        return includes
            .map(|one| Import { name: one.name.clone(), line: one.line, is_students: true })
            .collect();
    }
    let mut imports = Vec::new();
    for node in descendants(unit.source.root()).filter(Node::is_named) {
        let names = names_imported_by(unit, node);
        let is_students = !names.is_empty() && !unit.is_exempt(node.start_byte());
        imports.extend(names.into_iter().map(|name| Import { name, line: line_of(node), is_students }));
    }
    imports
}

fn names_imported_by(unit: &Unit, node: Node) -> Vec<String> {
    let listed = || -> Vec<String> {
        let names = node.children_by_field_name("name", &mut node.walk()).collect::<Vec<_>>().into_iter();
        names.map(|name| dotted(unit, field(name, "name").unwrap_or(name))).collect()
    };
    match (unit.language(), node.kind()) {
        (Language::Python, "import_statement") => listed(),
        (Language::Python, "import_from_statement") => {
            let module = field(node, "module_name").map(|module| dotted(unit, module)).unwrap_or_default();
            let dot = if module.ends_with('.') { "" } else { "." };
            let names: Vec<String> = listed().iter().map(|name| format!("{module}{dot}{name}")).collect();
            if names.is_empty() { vec![module] } else { names }
        }
        (Language::JavaScript, "import_statement" | "export_statement") => field(node, "source")
            .and_then(|source| string_value(unit, source))
            .into_iter()
            .map(module_name)
            .collect(),
        (_, "call" | "call_expression") => Vec::from_iter(module_loaded_by(unit, node)),
        (_, "import_declaration") => Vec::from_iter(parts(node).first().map(|name| dotted(unit, *name))),
        // A name that is written in full needs no import.
        (_, "scoped_type_identifier" | "field_access") if unit.text_of(node).starts_with("java") => {
            let name = dotted(unit, node);
            let is_class = |part: &str| part.starts_with(char::is_uppercase);
            let is_whole = name.split('.').position(is_class) == Some(name.matches('.').count());
            let is_library = name.starts_with("java.") || name.starts_with("javax.");
            Vec::from_iter((is_whole && is_library && !name.starts_with("java.lang.")).then_some(name))
        }
        (Language::Racket, "list") => libraries_of(unit, node),
        _ => Vec::new(),
    }
}

pub fn dotted(unit: &Unit, node: Node) -> String {
    unit.text_of(node).split_whitespace().collect()
}

pub fn module_name(written: &str) -> String {
    written.strip_prefix("node:").unwrap_or(written).into()
}

/// For a call such as `require("fs")` or `__import__("os")`.
pub fn module_loaded_by(unit: &Unit, call: Node) -> Option<String> {
    let (callee, arguments) = call_parts(call)?;
    let loaders = match unit.language() {
        Language::Python => ["__import__", "import_module"],
        Language::JavaScript => ["require", "import"],
        _ => return None,
    };
    let name = string_value(unit, *arguments.first()?)?;
    loaders.contains(&unit.text_of(last_name(callee))).then(|| module_name(name))
}

/// What `look_up` gives for the program's own file that an import in the file `from` names, if there is one.
pub fn own_module<T>(
    language: Language,
    name: &str,
    from: &str,
    look_up: impl Fn(&str) -> Option<T>,
) -> Option<T> {
    let (path, endings): (String, &[&str]) = match language {
        Language::Python => {
            let below = name.trim_start_matches('.');
            let up = "../".repeat((name.len() - below.len()).saturating_sub(1));
            (up + &below.replace('.', "/"), &[".py", "/__init__.py"])
        }
        Language::JavaScript if name.starts_with(['.', '/']) => {
            (name.into(), &["", ".js", ".mjs", ".cjs", "/index.js"])
        }
        Language::Racket | Language::C | Language::Cpp => (name.into(), &[""]),
        _ => return None,
    };
    endings.iter().find_map(|ending| find_file(&format!("{path}{ending}"), from, &look_up))
}
