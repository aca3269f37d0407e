//! Functions, classes and C's declarators, under each grammar's names.

use tree_sitter::Node;

use super::racket;
use crate::source::language::Language;
use crate::source::parse::parts;
use crate::source::syntax::field;
use crate::source::unit::Unit;

pub const FUNCTIONS: &[&str] = &[
    "function_definition",
    "method_declaration",
    "constructor_declaration",
    "compact_constructor_declaration",
    "function_declaration",
    "generator_function_declaration",
    "method_definition",
    "function_expression",
    "generator_function",
    "arrow_function",
    "lambda",
    "lambda_expression",
];

/// Those with or without a name.
pub fn is_function(unit: &Unit, node: Node) -> bool {
    match unit.language() {
        Language::Racket => racket::is_function(unit, node),
        _ => node.is_named() && FUNCTIONS.contains(&node.kind()),
    }
}

/// Its own name, or that of the variable or property that it is the value of.
pub fn function_name<'a>(unit: &Unit, function: Node<'a>) -> Option<Node<'a>> {
    if unit.language() == Language::Racket {
        return racket::function_name(unit, function);
    }
    if function.kind() == "function_definition" && unit.language().is_c_or_cpp() {
        return declarators(function).first().map(|declarator| last_name(declarator.name));
    }
    field(function, "name").or_else(|| {
        let holder = function.parent()?;
        let target = match holder.kind() {
            "variable_declarator" => field(holder, "name"),
            "init_declarator" => declarators(holder).first().map(|declarator| declarator.name),
            "assignment" | "assignment_expression" => field(holder, "left"),
            "pair" if unit.language() == Language::JavaScript => field(holder, "key"),
            "field_definition" => field(holder, "property"),
            _ => None,
        };
        target.map(last_name)
    })
}

/// The `c` of `a.b.c`, `a::b::c` or `c<T>`.
pub fn last_name(node: Node<'_>) -> Node<'_> {
    let mut last = node;
    while let Some(next) =
        ["name", "property", "attribute", "field"].iter().find_map(|name| field(last, name))
    {
        last = next;
    }
    last
}

/// The object and the name of `object.name`.
pub fn member_access(node: Node<'_>) -> Option<(Node<'_>, Node<'_>)> {
    let (object, name) = match node.kind() {
        "attribute" => ("object", "attribute"),
        "member_expression" => ("object", "property"),
        "field_access" => ("object", "field"),
        "field_expression" => ("argument", "field"),
        "scoped_identifier" => ("scope", "name"),
        "method_reference" | "scoped_type_identifier" => {
            return parts(node).first().copied().zip(parts(node).pop());
        }
        _ => return None,
    };
    Some((field(node, object)?, last_name(field(node, name)?)))
}

/// Whether a declaration has a word such as `static` or `const` before its names.
pub fn has_word(unit: &Unit, declaration: Node, word: &str) -> bool {
    let is_it = |node: Node| unit.text_of(node) == word;
    declaration.children(&mut declaration.walk()).any(|child| match child.kind() {
        "modifiers" => child.children(&mut child.walk()).any(is_it),
        _ => is_it(child),
    })
}

/// One name that a declaration of C or C++ declares.
pub struct Declarator<'a> {
    pub name: Node<'a>,
    /// Its pointers, arrays and lists of parameters, the nearest to the name first.
    pub layers: Vec<Node<'a>>,
    pub value: Option<Node<'a>>,
}

impl Declarator<'_> {
    pub fn is_function(&self) -> bool {
        self.layers.first().is_some_and(|layer| layer.kind() == "function_declarator")
    }
}

pub fn declarators<'a>(declaration: Node<'a>) -> Vec<Declarator<'a>> {
    let read = |outermost: Node<'a>| {
        let (mut name, mut layers) = (outermost, Vec::new());
        loop {
            let inner = match name.kind() {
                "parenthesized_declarator" | "reference_declarator" | "variadic_declarator" => {
                    parts(name).pop()
                }
                "attributed_declarator" => name.named_child(0),
                _ => field(name, "declarator"),
            };
            let Some(inner) = inner else { break };
            if ["pointer", "array", "function", "reference"]
                .iter()
                .any(|start| name.kind().starts_with(start))
            {
                layers.insert(0, name);
            }
            name = inner;
        }
        Declarator { name, layers, value: field(outermost, "value") }
    };
    declaration.children_by_field_name("declarator", &mut declaration.walk()).map(read).collect()
}

/// Its list of parameters, less comments and the `void` of C.
pub fn parameters<'a>(unit: &Unit, function: Node<'a>) -> Vec<Node<'a>> {
    let holder = declarators(function).first().and_then(|declarator| declarator.layers.first().copied());
    let list = field(holder.or(field(function, "declarator")).unwrap_or(function), "parameters");
    let all =
        list.map_or(Vec::new(), |list| if list.kind() == "identifier" { vec![list] } else { parts(list) });
    all.into_iter().chain(field(function, "parameter")).filter(|one| unit.text_of(*one) != "void").collect()
}

/// What is inside the quotes of a string that is plain text.
pub fn string_value<'a>(unit: &'a Unit, node: Node) -> Option<&'a str> {
    let text = ["string", "template_string"].contains(&node.kind()).then(|| unit.text_of(node))?;
    (!text.contains('{')).then(|| text.trim_matches(['"', '\'', '`']))
}

/// The function that is called and the arguments, with `new` counted as a call. In Java the first is the call itself.
pub fn call_parts(node: Node<'_>) -> Option<(Node<'_>, Vec<Node<'_>>)> {
    let callee = match node.kind() {
        "call" | "call_expression" => field(node, "function")?,
        "new_expression" | "object_creation_expression" => {
            field(node, "constructor").or(field(node, "type"))?
        }
        "method_invocation" => node,
        _ => return None,
    };
    let is_list = |list: &Node| ["argument_list", "arguments"].contains(&list.kind());
    let arguments =
        field(node, "arguments").map(|list| if is_list(&list) { parts(list) } else { vec![list] });
    Some((callee, arguments.unwrap_or_default()))
}
