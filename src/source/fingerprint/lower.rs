//! Lowering C, C++, Java, JavaScript and Python. Their grammars name most things alike, so one table serves.

use tree_sitter::Node;

use super::term::{Kind, Term};
use super::{library, plain};
use crate::source::parse::parts;
use crate::source::syntax::{binaries, field};
use crate::source::{Language, SourceFile};

/// What can be added, dropped or changed without any thought.
#[rustfmt::skip]
const IGNORED: &[&str] = &[
    "access_specifier", "alias_declaration", "auto", "base_class_clause", "break_statement", "catch_formal_parameter",
    "continue_statement", "decorator", "dimensions", "empty_statement", "enum_constant", "enum_specifier",
    "export_clause", "friend_declaration", "future_import_statement", "global_statement", "hash_bang_line",
    "import_declaration", "import_from_statement", "import_statement", "modifiers", "nonlocal_statement",
    "package_declaration", "parameter_list", "pass_statement", "preproc_call", "preproc_include",
    "sized_type_specifier", "statement_identifier", "storage_class_specifier", "template_argument_list",
    "template_parameter_list", "type", "type_arguments", "type_definition", "type_descriptor", "type_identifier",
    "type_qualifier", "using_declaration",
];
#[rustfmt::skip]
const LITERALS: &[&str] = &[
    "char_literal", "character_literal", "false", "float", "integer", "none", "null", "null_literal", "number",
    "number_literal", "raw_string_literal", "regex", "sizeof_expression", "string_literal", "true", "undefined",
];

pub fn lower(file: &SourceFile) -> Term<'_> {
    Lowering { file }.term(file.root())
}

struct Lowering<'a> {
    file: &'a SourceFile,
}

impl<'a> Lowering<'a> {
    fn term(&self, node: Node) -> Term<'a> {
        let (kind, line) = (node.kind(), line_of(node));
        if IGNORED.contains(&kind) || kind.ends_with("_type") {
            return Term::nothing();
        }
        if LITERALS.contains(&kind) || kind.ends_with("integer_literal") || kind.ends_with("point_literal") {
            return Term::literal(self.file.text_of(node), line);
        }
        match kind {
            "qualified_identifier" | "template_function" | "template_method" => self.field(node, "name"),
            _ if kind.ends_with("identifier") || kind == "this" => {
                Term::new(Kind::Name, self.file.text_of(node), line, [])
            }
            "function_definition"
            | "function_declaration"
            | "function_expression"
            | "method_definition"
            | "method_declaration"
            | "constructor_declaration"
            | "generator_function_declaration"
            | "arrow_function"
            | "lambda"
            | "lambda_expression"
            | "preproc_function_def" => self.function(node),
            "class_definition"
            | "class_declaration"
            | "class_specifier"
            | "struct_specifier"
            | "enum_declaration"
            | "interface_declaration"
            | "record_declaration"
            | "namespace_definition" => self.field(node, "body"),
            "declaration"
            | "field_declaration"
            | "local_variable_declaration"
            | "lexical_declaration"
            | "variable_declaration" => self.declaration(node),
            "preproc_def" => {
                let value =
                    field(node, "value").and_then(|value| self.file.text_of(value).split_whitespace().next());
                Term::declare(self.field(node, "name"), Term::literal(value.unwrap_or_default(), line))
            }
            "field_definition" => Term::declare(self.field(node, "property"), self.field(node, "value")),
            "if_statement" | "conditional_expression" | "ternary_expression" => self.branch(node),
            "switch_statement" | "switch_expression" | "match_statement" => self.switch(node),
            "for_statement"
            | "while_statement"
            | "do_statement"
            | "for_in_statement"
            | "for_range_loop"
            | "enhanced_for_statement" => self.repeat(node),
            "return_statement" if parts(node).is_empty() => Term::nothing(),
            "return_statement" => Term::new(Kind::Return, "", line, self.parts(node)),
            "expression_statement" => Term::block(self.parts(node).filter(|term| !term.is_operand())),
            "assignment"
            | "assignment_expression"
            | "augmented_assignment"
            | "augmented_assignment_expression"
            | "update_expression" => self.assignment(node),
            "binary_expression" | "binary_operator" | "boolean_operator" | "comparison_operator" => {
                self.binary(node)
            }
            "unary_expression" | "unary_operator" | "not_operator" => self.unary(node),
            "call" | "call_expression" | "method_invocation" => self.call(node),
            "new_expression" | "object_creation_expression" => {
                Term::operation("new", line, self.arguments(node))
            }
            "field_expression" | "field_access" | "member_expression" | "attribute" => self.member(node),
            "subscript" | "subscript_expression" | "array_access" => {
                Term::operation("[]", line, self.parts(node))
            }
            "keyword_argument" | "cast_expression" => self.field(node, "value"),
            "string" | "template_string" | "concatenated_string" => self.string(node),
            "list" | "tuple" | "array" | "array_initializer" | "initializer_list" | "expression_list"
            | "pattern_list" | "tuple_pattern" | "array_pattern" | "set" => {
                Term::operation("list", line, self.parts(node))
            }
            "object" | "dictionary" => Term::operation("dict", line, self.parts(node)),
            "ERROR"
            | "translation_unit"
            | "program"
            | "module"
            | "compound_statement"
            | "block"
            | "statement_block"
            | "class_body"
            | "constructor_body"
            | "declaration_list"
            | "enum_body"
            | "enum_body_declarations"
            | "interface_body"
            | "field_declaration_list"
            | "comma_expression"
            | "sequence_expression"
            | "preproc_if"
            | "preproc_ifdef"
            | "preproc_else"
            | "try_statement" => Term::block(self.parts(node).filter(|term| !term.is_operand())),
            _ => {
                // What only wraps one thing, as brackets do, is that thing.
                let mut whole = Term::operation(kind, line, self.parts(node));
                if whole.parts.len() > 1 { whole } else { whole.parts.pop().unwrap_or_else(Term::nothing) }
            }
        }
    }

    fn parts(&self, node: Node) -> impl Iterator<Item = Term<'a>> {
        parts(node).into_iter().map(|part| self.term(part))
    }

    fn field(&self, node: Node, name: &str) -> Term<'a> {
        field(node, name).map_or_else(Term::nothing, |child| self.term(child))
    }

    /// All that it has in any of these fields.
    fn fields(&self, node: Node, names: &[&str]) -> Term<'a> {
        Term::block(names.iter().flat_map(|name| children(node, name)).map(|child| self.term(child)))
    }

    fn function(&self, node: Node) -> Term<'a> {
        let line = line_of(node);
        if let Some(expansion) = field(node, "value").filter(|_| node.kind() == "preproc_function_def") {
            return plain::lower(self.file.text_of(expansion), "//", line);
        }
        let body = self.field(node, "body");
        let is_expression = body.kind != Kind::Block;
        Term::function(line, [if is_expression { Term::new(Kind::Return, "", line, [body]) } else { body }])
    }

    fn declaration(&self, node: Node) -> Term<'a> {
        let declare = |declarator: Node| {
            let name = field(declarator, "name").map(|name| self.term(name));
            let value = field(declarator, "value").or_else(|| field(node, "default_value"));
            let value = value.map_or_else(Term::nothing, |value| self.term(value));
            Term::declare(name.unwrap_or_else(|| self.declared_name(declarator)), value)
        };
        let mut declarators = children(node, "declarator");
        if self.file.language == Language::JavaScript {
            declarators = parts(node);
        }
        // The type may be a class, with methods.
        Term::block([self.field(node, "type")].into_iter().chain(declarators.into_iter().map(declare)))
    }

    fn declared_name(&self, mut declarator: Node) -> Term<'a> {
        while let Some(inner) = field(declarator, "declarator").or_else(|| declarator.named_child(0)) {
            declarator = inner;
        }
        Term::new(Kind::Name, self.file.text_of(declarator), line_of(declarator), [])
    }

    fn branch(&self, node: Node) -> Term<'a> {
        if let (None, &[then, condition, otherwise]) = (field(node, "condition"), &parts(node)[..]) {
            return Term::branch(line_of(node), self.term(condition), self.term(then), self.term(otherwise));
        }
        let arm = |node: Node| (self.field(node, "condition"), self.field(node, "consequence"));
        let (further, last): (Vec<Node>, _) =
            children(node, "alternative").into_iter().partition(|other| other.kind() == "elif_clause");
        let otherwise = Term::block(last.into_iter().map(|other| self.term(other)));
        Term::branches([node].into_iter().chain(further).map(arm).collect(), otherwise)
    }

    /// As the chain of `if`s that would do the same.
    fn switch(&self, node: Node) -> Term<'a> {
        let subject = ["condition", "value", "subject"].into_iter().find_map(|name| field(node, name));
        let subject = subject.map_or_else(Term::nothing, |subject| self.term(subject));
        let (mut arms, mut otherwise) = (Vec::new(), Vec::new());
        for arm in field(node, "body").map(parts).unwrap_or_default() {
            let value = field(arm, "value");
            let is_label =
                |part: &Node| Some(*part) == value || ["switch_label", "case_pattern"].contains(&part.kind());
            let (labels, body): (Vec<Node>, _) = parts(arm).into_iter().partition(is_label);
            let body = Term::block(body.into_iter().map(|statement| self.term(statement)));
            match labels.first().map(|&label| (self.file.text_of(label), line_of(label))) {
                None | Some(("default" | "_", _)) => otherwise.push(body),
                Some((text, line)) => {
                    let sides =
                        [subject.repeated(line), Term::literal(text.trim_start_matches("case "), line)];
                    arms.push((Term::operation("==", line, sides), body));
                }
            }
        }
        Term::branches(arms, Term::block(otherwise))
    }

    /// Every loop that counts is written as a `while`.
    fn repeat(&self, node: Node) -> Term<'a> {
        let (line, body) = (line_of(node), self.field(node, "body"));
        let Some(items) = field(node, "right").or_else(|| field(node, "value")) else {
            let condition = field(node, "condition").map(|condition| self.term(condition));
            let condition = condition.filter(|condition| !condition.is_nothing());
            let step = self.fields(node, &["update", "increment"]);
            let repeat = Term::repeat(line, condition.unwrap_or(Term::literal("true", line)), [body, step]);
            return Term::block([self.fields(node, &["initializer", "init"]), repeat]);
        };
        let variable = match field(node, "left").or_else(|| field(node, "name")) {
            Some(variable) => self.term(variable),
            None => self.declared_name(field(node, "declarator").unwrap_or(node)),
        };
        let items = self.term(items);
        if !items.is("range") || items.parts.is_empty() {
            return Term::repeat(line, Term::operation("each", line, [variable, items]), [body]);
        }
        let mut bounds = items.parts.into_iter();
        let start = if bounds.len() > 1 { bounds.next() } else { None };
        let start = Term::assign("", variable.repeated(line), start.unwrap_or(Term::literal("0", line)));
        let condition =
            Term::operation("<", line, [variable.repeated(line)].into_iter().chain(bounds.next()));
        let step = Term::assign("+", variable, bounds.next().unwrap_or(Term::literal("1", line)));
        Term::block([start, Term::repeat(line, condition, [body, step])])
    }

    fn assignment(&self, node: Node) -> Term<'a> {
        if node.kind() == "update_expression" {
            let text = self.file.text_of(node);
            let operator = if text.starts_with("++") || text.ends_with("++") { "+" } else { "-" };
            let target = self.parts(node).next().unwrap_or_else(Term::nothing);
            return Term::assign(operator, target, Term::literal("1", line_of(node)));
        }
        let (target, value) = (self.field(node, "left"), self.field(node, "right"));
        let is_plain = field(node, "left").is_some_and(|left| left.kind() == "identifier");
        if node.kind() == "assignment" && (is_plain || value.is_nothing()) {
            return Term::declare(target, value);
        }
        let operator = field(node, "operator").map_or("", |operator| operator.kind());
        Term::assign(operator.trim_end_matches('='), target, value)
    }

    fn binary(&self, node: Node) -> Term<'a> {
        let line = line_of(node);
        let (mut links, mut left) = (Vec::new(), None);
        for binary in binaries(node) {
            let right = self.term(binary.right);
            let left = left.replace(right.repeated(line)).unwrap_or_else(|| self.term(binary.left));
            let operation = |name| Term::operation(name, line, [left, right]);
            links.push(match binary.operator.kind() {
                "and" => operation("&&"),
                "or" => operation("||"),
                "===" | "is" => operation("=="),
                "!==" | "is not" => operation("!="),
                "//" => operation("/"),
                "not in" => Term::operation("!", line, [operation("in")]),
                other => operation(other),
            });
        }
        if links.len() == 1 { links.swap_remove(0) } else { Term::operation("&&", line, links) }
    }

    fn unary(&self, node: Node) -> Term<'a> {
        let operand = self.parts(node).next().unwrap_or_else(Term::nothing);
        match field(node, "operator").map_or("!", |operator| operator.kind()) {
            "-" | "+" if operand.is_operand() => Term::literal(self.file.text_of(node), operand.line),
            "not" => Term::operation("!", line_of(node), [operand]),
            operator => Term::operation(operator, line_of(node), [operand]),
        }
    }

    fn call(&self, node: Node) -> Term<'a> {
        let callee = field(node, "function").unwrap_or(node);
        let (object, function) = match member_of(callee) {
            Some((object, name)) => (object.filter(|&object| !self.is_implied(object)), self.term(name)),
            None => (None, self.field(node, "function")),
        };
        let arguments = object.map(|object| self.term(object)).into_iter().chain(self.arguments(node));
        match function.text {
            "equals" => Term::operation("==", function.line, arguments),
            _ => library::call(function, arguments),
        }
    }

    fn arguments(&self, node: Node) -> Vec<Term<'a>> {
        match field(node, "arguments") {
            Some(list) if list.kind().starts_with("argument") => self.parts(list).collect(),
            other => Vec::from_iter(other.map(|only| self.term(only))),
        }
    }

    fn member(&self, node: Node) -> Term<'a> {
        match member_of(node) {
            Some((Some(object), name)) if self.file.text_of(name) == "length" => {
                library::call(self.term(name), [self.term(object)])
            }
            Some((Some(object), name)) if !self.is_implied(object) => {
                let name = Term::new(Kind::Field, self.file.text_of(name), line_of(name), []);
                Term::operation(".", line_of(node), [self.term(object), name])
            }
            Some((_, name)) => self.term(name),
            None => Term::nothing(),
        }
    }

    fn is_implied(&self, object: Node) -> bool {
        let text = self.file.text_of(object);
        text == "this" || library::is_namespace(text)
    }

    /// A string with holes is its text joined to what fills them.
    fn string(&self, node: Node) -> Term<'a> {
        let text = Term::literal(self.file.text_of(node), line_of(node));
        let is_hole = |part: &Node| ["interpolation", "template_substitution"].contains(&part.kind());
        let holes: Vec<Node> = parts(node).into_iter().filter(is_hole).collect();
        if holes.is_empty() {
            return text;
        }
        let values = holes.into_iter().filter_map(|hole| self.parts(hole).next());
        Term::operation("+", text.line, [text].into_iter().chain(values))
    }
}

pub fn line_of(node: Node) -> usize {
    node.start_position().row + 1
}

fn children<'tree>(node: Node<'tree>, name: &str) -> Vec<Node<'tree>> {
    node.children_by_field_name(name, &mut node.walk()).filter(Node::is_named).collect()
}

/// The object and the name, in `object.name` or a call of it.
fn member_of(node: Node<'_>) -> Option<(Option<Node<'_>>, Node<'_>)> {
    let (object, name) = match node.kind() {
        "field_expression" => ("argument", "field"),
        "field_access" => ("object", "field"),
        "member_expression" => ("object", "property"),
        "attribute" => ("object", "attribute"),
        "method_invocation" => ("object", "name"),
        _ => return None,
    };
    Some((field(node, object), field(node, name)?))
}
