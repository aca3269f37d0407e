//! Mistakes in whole statements: one that is dropped, misplaced or done only once.

use tree_sitter::Node;

use super::{Change, Planter};
use crate::source::Language;
use crate::source::parse::{ancestors, descendants, parts};
use crate::source::syntax::{enclosing_function, field, has_parent, holds, is_block, is_loop, is_number};

const JUMPS: &[&str] =
    &["return_statement", "break_statement", "continue_statement", "raise_statement", "throw_statement"];
const CASES: &[&str] = &["case_statement", "switch_block_statement_group", "switch_rule", "case_clause"];

impl<'a> Planter<'a> {
    pub(super) fn mutate_statement(&mut self, node: Node<'a>) {
        match node.kind() {
            "expression_statement" | "delete_statement" if self.is_optional(node) => {
                self.drop_statement(node);
                self.run_only_once(node);
                self.move_above_check(node);
            }
            "if_statement" => self.mutate_else(node),
            "declaration" => self.keep_between_calls(node),
            "while_statement" if !holds(node, JUMPS) && self.may_change_flow(node) => {
                let keyword = node.start_byte()..node.start_byte() + "while".len();
                self.add(keyword, "if", Change::Replaced { from: "while".into(), to: "if".into() });
            }
            kind if JUMPS.contains(&kind) && self.may_change_flow(node) && !self.gives_the_result(node) => {
                self.mutate_jump(node);
            }
            kind if CASES.contains(&kind) && self.may_change_flow(node) && !self.gives_the_result(node) => {
                let label = self.text(node).lines().next().unwrap_or_default();
                if node.parent().is_some_and(|cases| parts(cases).len() > 1) {
                    self.add(node.byte_range(), "", Change::Dropped(label.into()));
                }
            }
            _ => {}
        }
    }

    /// Whether the program could build and start without this statement.
    fn is_optional(&self, node: Node) -> bool {
        let Some(&expression) = parts(node).first() else { return false };
        let Some(target) = field(expression, "left").filter(|_| expression.kind().starts_with("assignment"))
        else {
            return !has_parent(node, &["switch_rule", "init_statement", "translation_unit"]);
        };
        let name = self.text(target).trim_start_matches("this.");
        match self.file.language {
            Language::Python if matches!(target.kind(), "identifier" | "pattern_list") => {
                let scope = enclosing_function(node).unwrap_or(self.file.root());
                let earlier = descendants(scope).take_while(|&other| other != node);
                earlier.filter(|other| other.kind() == "identifier").any(|other| self.text(other) == name)
            }
            Language::Java => !self.unset_variables(self.file.root()).any(|unset| unset == name),
            _ => true,
        }
    }

    /// The variables below `top` that Java insists on seeing set.
    fn unset_variables(&self, top: Node<'a>) -> impl Iterator<Item = &'a str> {
        let must_be_set = |declarator: &Node| {
            let is_strict = |declaration: Node| {
                declaration.kind() == "local_variable_declaration" || holds(declaration, &["final"])
            };
            declarator.kind() == "variable_declarator"
                && field(*declarator, "value").is_none()
                && declarator.parent().is_some_and(is_strict)
        };
        descendants(top).filter(must_be_set).map(|declarator| self.text(declarator))
    }

    /// Java refuses a path on which a variable is not set, and says so far from the change.
    fn may_change_flow(&self, node: Node<'a>) -> bool {
        let is_a_path = |above: Node| matches!(above.kind(), "catch_clause" | "switch_block");
        let sets_one = |function: Node<'a>| {
            self.unset_variables(function)
                .any(|name| self.text(node).contains(&format!("{name} =")) || ancestors(node).any(is_a_path))
        };
        self.file.language != Language::Java || !enclosing_function(node).is_some_and(sets_one)
    }

    /// Whether a function would end with no result, or end just the same, without this.
    fn gives_the_result(&self, node: Node) -> bool {
        let returns = holds(node, &["return_statement"])
            || (self.file.language == Language::Java && holds(node, &["throw_statement"]));
        let is_last = |inner: Node| {
            let Some(outer) = inner.parent() else { return true };
            let is_only_branch = outer.kind() == "if_statement" && field(outer, "alternative").is_none();
            !is_loop(outer) && !is_only_branch && (!is_block(outer) || parts(outer).last() == Some(&inner))
        };
        let function = enclosing_function(node);
        returns
            && [node]
                .into_iter()
                .chain(ancestors(node))
                .take_while(|&above| Some(above) != function)
                .all(is_last)
    }

    fn drop_statement(&mut self, node: Node) {
        let nothing = if self.is_python() { "pass" } else { "{}" };
        self.add(node.byte_range(), nothing, Change::Dropped(self.text(node).into()));
    }

    fn mutate_jump(&mut self, node: Node) {
        self.drop_statement(node);
        let around = ancestors(node).find(|&above| is_loop(above) || CASES.contains(&above.kind()));
        if around.is_some_and(is_loop) {
            match node.kind() {
                "break_statement" => self.replace(node, &self.text(node).replacen("break", "continue", 1)),
                "continue_statement" => self.replace(node, &self.text(node).replacen("continue", "break", 1)),
                _ => {}
            }
        }
    }

    fn mutate_else(&mut self, node: Node<'a>) {
        let branches: Vec<Node> = node.children_by_field_name("alternative", &mut node.walk()).collect();
        let Some(&last) = branches.last() else { return };
        let goes_on = |branch: Node| matches!(branch.kind(), "if_statement" | "elif_clause");
        if goes_on(last) || parts(last).into_iter().any(|part| last.kind() == "else_clause" && goes_on(part))
        {
            return;
        }
        // Java's grammar has no node for the whole `else`.
        let keyword = node.children(&mut node.walk()).find(|child| child.kind() == "else");
        if self.may_change_flow(last) && !self.gives_the_result(last) {
            self.add(keyword.unwrap_or(last).start_byte()..last.end_byte(), "", Change::DroppedElse);
        }
    }

    /// This stands for all state that is not reset, and all that works only the first time.
    fn run_only_once(&mut self, node: Node) {
        if enclosing_function(node).is_none() && !ancestors(node).any(is_loop) {
            return;
        }
        let text = self.text(node);
        let once = match self.file.language {
            Language::C | Language::Cpp => format!("{{ static int done_once; if (!done_once++) {text} }}"),
            Language::Java => format!("{{ if (System.setProperty(\"done.once\", \"\") == null) {text} }}"),
            Language::JavaScript | Language::Racket => return,
            Language::Python if self.file.own_indent(node).is_none() => return,
            Language::Python => {
                format!("if 'done once' not in globals(): globals()['done once'] = 1; {text}")
            }
        };
        self.add(node.byte_range(), once, Change::OnlyOnce(text.into()));
    }

    fn keep_between_calls(&mut self, node: Node) {
        let values: Vec<Node> = parts(node).into_iter().filter_map(|part| field(part, "value")).collect();
        let is_local = node.parent().is_some_and(is_block)
            && !holds(node, &["storage_class_specifier", "type_qualifier"]);
        if is_local && !values.is_empty() && values.into_iter().all(is_number) {
            self.replace_within(node, node.start_byte()..node.start_byte(), "static ");
        }
    }

    /// A refused command then leaves a trace.
    fn move_above_check(&mut self, node: Node) {
        let Some(block) = node.parent().filter(|&parent| is_block(parent)) else { return };
        let is_check = |other: &Node| other.kind() == "if_statement" && holds(*other, JUMPS);
        let earlier = parts(block).into_iter().take_while(|&other| other != node);
        let Some(check) = earlier.filter(is_check).last() else { return };
        let passed = &self.file.text[check.start_byte()..node.start_byte()];
        let names: Vec<&str> = descendants(node)
            .filter(|word| word.kind() == "identifier")
            .map(|word| self.text(word))
            .collect();
        let needs_what_is_passed = names.iter().any(|name| passed.contains(&format!("{name} = ")));
        let indent = self.file.own_indent(check).filter(|&indent| Some(indent) == self.file.own_indent(node));
        let has_long_text = ["\"\"\"", "'''"]
            .iter()
            .any(|quotes| passed.contains(quotes) || self.text(node).contains(quotes));
        let Some(indent) = indent.filter(|_| !needs_what_is_passed && !has_long_text) else { return };
        let moved = format!("{}\n{indent}{}\n{indent}", self.text(node), passed.trim_end());
        self.add(check.start_byte()..node.end_byte(), moved, Change::MovedAboveCheck(self.text(node).into()));
        self.mutants.last_mut().into_iter().for_each(|mutant| mutant.line = node.start_position().row + 1);
    }
}
