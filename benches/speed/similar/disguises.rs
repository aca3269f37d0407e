//! Disguising code mechanically, as a tool for hiding copies would. The result must parse, and need not run.

use std::collections::BTreeSet;
use std::ops::Range;

use playmark::engine::{Chance, Seeded};
use tree_sitter::{Node, Parser};

type Edits = Vec<(Range<usize>, String)>;

/// Each level does all that those before it do.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Level {
    /// Names, comments, layout and the order of functions.
    Light,
    /// Literals, comparisons, increments, braces, and a split into two files.
    Medium,
    /// Loops, the order of branches and declarations, and dead code after every third statement or so.
    Heavy,
}

/// Takes and returns names of files with their text. What is not code is dropped.
pub fn disguise(files: &[(String, String)], level: Level, seed: u64) -> Vec<(String, String)> {
    let mut own_names = BTreeSet::new();
    let mut codes = Vec::new();
    for (path, text) in files {
        let extension = path.rsplit('.').next().unwrap_or_default();
        let mut code = match text.split_once("<script>") {
            Some((_, rest)) => Code { extension: "js", text: rest.split("</script>").take(1).collect() },
            None => Code { extension, text: text.clone() },
        };
        code.edit(|code, node| {
            own_names.extend(code.is_definition(node).then(|| code.of(node).to_owned()));
            None
        });
        codes.extend(code.grammar().map(|_| code));
    }
    own_names.retain(|name| !["main", "self", "__init__", "constructor"].contains(&name.as_str()));
    let (mut chance, mut disguised) = (Seeded::new(seed), Vec::new());
    for mut code in codes {
        code.edit(|_, node| node.kind().ends_with("comment").then(|| vec![(node.byte_range(), "\n".into())]));
        if level >= Level::Heavy {
            code.edit(Code::swap_branches);
            code.edit(Code::for_to_while);
            code.edit(Code::swap_declarations);
            code.edit(|code, node| code.add_dead_code(node, &mut chance));
        }
        if level >= Level::Medium {
            code.edit(Code::add_braces);
            code.edit(Code::flip);
            code.edit(Code::change_literal);
        }
        code.edit(|code, node| {
            let place = own_names.iter().position(|name| node.child_count() == 0 && name == code.of(node))?;
            node.is_named().then(|| vec![(node.byte_range(), format!("item{}", place + seed as usize % 50))])
        });
        let parts = code.shuffled(&mut chance, if level >= Level::Medium { 2 } else { 1 });
        for part in parts {
            disguised.push((format!("part{}.{}", disguised.len(), code.extension), part));
        }
    }
    disguised
}

pub struct Code<'a> {
    pub extension: &'a str,
    pub text: String,
}

impl Code<'_> {
    fn grammar(&self) -> Option<tree_sitter::Language> {
        Some(match self.extension {
            "c" | "h" => tree_sitter_c::LANGUAGE.into(),
            "cpp" => tree_sitter_cpp::LANGUAGE.into(),
            "java" => tree_sitter_java::LANGUAGE.into(),
            "js" => tree_sitter_javascript::LANGUAGE.into(),
            "py" => tree_sitter_python::LANGUAGE.into(),
            "rkt" => tree_sitter_racket::LANGUAGE.into(),
            _ => return None,
        })
    }

    /// Shows every node to `change`, and makes those of its edits that overlap no earlier ones.
    pub fn edit(&mut self, mut change: impl FnMut(&Self, Node) -> Option<Edits>) {
        let mut parser = Parser::new();
        let is_ready = self.grammar().is_some_and(|grammar| parser.set_language(&grammar).is_ok());
        let Some(tree) = is_ready.then(|| parser.parse(&self.text, None)).flatten() else { return };
        let (mut edits, mut waiting) = (Edits::new(), vec![tree.root_node()]);
        while let Some(node) = waiting.pop() {
            let overlaps = |(new, _): &(Range<usize>, String)| {
                edits.iter().any(|(old, _)| old.start < new.end && new.start < old.end)
            };
            let new = change(self, node).filter(|new| !new.iter().any(overlaps));
            edits.extend(new.into_iter().flatten());
            waiting.extend(node.children(&mut node.walk()));
        }
        edits.sort_by_key(|(range, _)| (range.start, range.end));
        edits.into_iter().rev().for_each(|(range, text)| self.text.replace_range(range, &text));
    }

    pub fn of(&self, node: Node) -> &str {
        &self.text[node.byte_range()]
    }

    /// The items of a Racket form that starts with one of these.
    fn form<'t>(&self, node: Node<'t>, heads: &[&str]) -> Option<Vec<Node<'t>>> {
        let items = children(node);
        (self.extension == "rkt" && heads.contains(&self.of(*items.first()?))).then_some(items)
    }

    fn exchange(&self, one: Node, other: Node) -> Edits {
        vec![(one.byte_range(), self.of(other).into()), (other.byte_range(), self.of(one).into())]
    }

    fn is_definition(&self, node: Node) -> bool {
        let Some(parent) = node.parent() else { return false };
        let is_defined = |node: Node| {
            let items = node.parent().and_then(|form| self.form(form, &["define", "lambda"]));
            items.is_some_and(|items| items.get(1) == Some(&node))
        };
        let is_named = ["name", "declarator", "left"].iter().any(|name| field(parent, name) == Some(node));
        match node.kind() {
            "symbol" => is_defined(node) || is_defined(parent),
            kind if !kind.ends_with("identifier") => false,
            _ if ["method_invocation", "qualified_identifier", "keyword_argument"]
                .contains(&parent.kind()) =>
            {
                false
            }
            _ => is_named || parent.kind().ends_with("parameters") || parent.kind() == "pattern_list",
        }
    }

    fn swap_branches(&self, node: Node) -> Option<Edits> {
        if let Some(&[_, test, then, otherwise]) = self.form(node, &["if"]).as_deref() {
            let [test, then, otherwise] = [test, then, otherwise].map(|part| self.of(part));
            return Some(vec![(
                node.byte_range(),
                format!("(cond [(not {test}) {otherwise}] [else {then}])"),
            )]);
        }
        let (test, then) = (field(node, "condition")?, field(node, "consequence")?);
        let otherwise = field(node, "alternative").filter(|other| other.kind() != "elif_clause")?;
        let otherwise =
            if otherwise.kind() == "else_clause" { *children(otherwise).last()? } else { otherwise };
        let negated = match self.extension {
            "py" => format!("not ({})", self.of(test)),
            _ if node.kind() == "if_statement" && otherwise.kind() == "if_statement" => return None,
            _ => format!("(!({}))", self.of(test)),
        };
        Some([self.exchange(then, otherwise), vec![(test.byte_range(), negated)]].concat())
    }

    fn for_to_while(&self, node: Node) -> Option<Edits> {
        let body = field(node, "body").filter(|_| node.kind() == "for_statement")?;
        let (header, end) = (node.start_byte()..body.start_byte(), body.end_byte()..body.end_byte());
        if self.extension == "py" {
            let (name, range) = (self.of(field(node, "left")?), field(node, "right")?);
            let bounds =
                children(field(range, "arguments").filter(|_| self.of(range).starts_with("range("))?);
            let (start, stop) = match bounds[..] {
                [stop] => ("0", self.of(stop)),
                [start, stop] => (self.of(start), self.of(stop)),
                _ => return None,
            };
            let [outer, inner] = [node, body].map(indent);
            let header = (header, format!("{name} = {start}\n{outer}while {name} < {stop}:\n{inner}"));
            return Some(vec![header, (end, format!("\n{inner}{name} += 1"))]);
        }
        let part =
            |names: [&str; 2]| names.iter().find_map(|name| field(node, name)).map(|part| self.of(part));
        let start = part(["initializer", "init"])?.trim_end_matches(';');
        let (test, step) = (part(["condition"; 2])?.trim_end_matches(';'), part(["update", "increment"])?);
        Some(vec![(header, format!("{{ {start};\nwhile ({test}) {{\n")), (end, format!("\n{step};\n}} }}"))])
    }

    fn swap_declarations(&self, node: Node) -> Option<Edits> {
        let declares = |node: &Node| {
            ["declaration", "local_variable_declaration", "lexical_declaration"].contains(&node.kind())
                && node.parent().is_some_and(is_block)
        };
        Some(self.exchange(Some(node).filter(declares)?, node.next_named_sibling().filter(declares)?))
    }

    fn add_dead_code(&self, node: Node, chance: &mut Seeded) -> Option<Edits> {
        let (name, number) = (format!("spare{}", node.start_byte()), 2 + chance.pick(90));
        let at = |offset: usize, text: String| (offset..offset, text);
        if let Some(&[_, header, body]) = self.form(node, &["define"]).as_deref() {
            let opening = format!("(local [(define {name} (* 2 {number}))]\n");
            return (header.kind() == "list")
                .then(|| vec![at(body.start_byte(), opening), at(body.end_byte(), ")".into())]);
        }
        let is_in_class = node.parent()?.parent().is_some_and(|owner| owner.kind() == "class_definition");
        if !node.is_named() || !is_block(node.parent()?) || is_in_class || node.kind() == "case_statement" {
            return None;
        }
        let (kind, indent) = (if self.extension == "js" { "let" } else { "int" }, indent(node));
        let dead = match (self.extension, chance.pick(9)) {
            ("py", 0) => format!("{name} = {number}"),
            ("py", 1) => format!("{name} = {number} * 2\n{indent}{name} += 1"),
            ("py", 2) => format!("if {number} < 1:\n{indent}    print({number})"),
            (_, 0) => format!("{kind} {name} = {number};"),
            (_, 1) => format!("{kind} {name} = {number} * 2; {name}++;"),
            (_, 2) => format!("if ({number} < 1) {{ report({number}); }}"),
            _ => return None,
        };
        Some(vec![at(node.start_byte(), format!("{dead}\n{indent}"))])
    }

    fn add_braces(&self, node: Node) -> Option<Edits> {
        let body = field(node, "consequence").or(field(node, "body"))?;
        let (start, end) = (body.start_byte(), body.end_byte());
        (self.extension != "py"
            && node.kind().ends_with("_statement")
            && body.kind() == "expression_statement")
            .then(|| vec![(start..start, "{\n".into()), (end..end, "\n}".into())])
    }

    fn flip(&self, node: Node) -> Option<Edits> {
        const FLIPS: [(&str, &str); 7] =
            [("<", ">"), (">", "<"), ("<=", ">="), (">=", "<="), ("==", "=="), ("!=", "!="), ("=", "=")];
        if node.kind() == "update_expression" && self.of(node).ends_with("++") {
            let target = self.of(node.named_child(0)?);
            let is_alone = node.parent()?.kind().ends_with("_statement");
            return is_alone.then(|| vec![(node.byte_range(), format!("{target} = {target} + 1"))]);
        }
        let [left, operator, right] = match (node.kind(), node.child_count(), &children(node)[..]) {
            ("list", _, &[operator, left, right]) if self.extension == "rkt" => [left, operator, right],
            ("binary_expression" | "comparison_operator", 3, &[left, right]) => [left, node.child(1)?, right],
            _ => return None,
        };
        let (_, flipped) = FLIPS.iter().find(|(old, _)| *old == self.of(operator))?;
        Some([self.exchange(left, right), vec![(operator.byte_range(), flipped.to_string())]].concat())
    }

    /// Strings get other words, and numbers other than 0 and 1 get names.
    fn change_literal(&self, node: Node) -> Option<Edits> {
        let text = self.of(node);
        let is_number =
            node.is_named() && node.child_count() == 0 && text.parse::<u32>().is_ok_and(|it| it > 1);
        let new = match node.kind() {
            _ if node.start_position().row < 3 && self.extension == "rkt" => return None,
            "string_literal" | "string" if text.starts_with('"') => format!("\"text {}\"", text.len()),
            kind if is_number && !kind.starts_with("string") => format!("VALUE_{text}"),
            _ => return None,
        };
        Some(vec![(node.byte_range(), new)])
    }

    /// Shuffles the functions of each scope, and then cuts the file into parts between its top-level items.
    fn shuffled(&mut self, chance: &mut Seeded, parts: usize) -> Vec<String> {
        self.edit(|code, node| {
            let is_function = |node: &Node| {
                ["function_definition", "function_declaration", "method_declaration"].contains(&node.kind())
                    || code.form(*node, &["define"]).is_some()
            };
            let places: Vec<Node> = children(node).into_iter().filter(is_function).collect();
            let mut texts: Vec<&str> = places.iter().map(|&place| code.of(place)).collect();
            let moved = places
                .iter()
                .map(|place| (place.byte_range(), texts.swap_remove(chance.pick(texts.len())).into()));
            (places.len() > 1).then(|| moved.collect())
        });
        let mut cut = 0;
        self.edit(|_, node| {
            let items = Some(node).filter(|node| node.parent().is_none() && parts > 1).map(children)?;
            cut = items.get(items.len() / 2)?.start_byte();
            None
        });
        let comment = match self.extension {
            "py" => "#",
            "rkt" => ";",
            _ => "//",
        };
        let halves = [&self.text[..cut], &self.text[cut..]].into_iter().filter(|half| !half.is_empty());
        halves
            .map(|half| format!("{comment} All my own work.\n{}\n", half.replace("\n\n", "\n\n\n")))
            .collect()
    }
}

fn field<'t>(node: Node<'t>, name: &str) -> Option<Node<'t>> {
    node.child_by_field_name(name)
}

fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).collect()
}

fn is_block(node: Node) -> bool {
    ["compound_statement", "block", "statement_block"].contains(&node.kind())
}

fn indent(node: Node) -> String {
    " ".repeat(node.start_position().column)
}
