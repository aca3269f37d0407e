//! Choosing among functions of one name, in Java and C++.

use tree_sitter::Node;

use super::functions::parameters;
use super::resolve::{Place, Resolver};
use super::scopes::Bound;
use crate::source::language::Language;
use crate::source::syntax::field;

impl<'a> Resolver<'a> {
    /// Those of `functions` that a call in `unit` with these arguments may reach.
    pub fn choose(
        &self,
        unit: usize,
        mut functions: Vec<Place<'a>>,
        arguments: &[Node<'a>],
    ) -> Vec<Place<'a>> {
        let language = self.units[unit].language();
        if !matches!(language, Language::Java | Language::Cpp) {
            return functions;
        }
        let listed = |&(unit, function): &Place<'a>| parameters(&self.units[unit], function);
        let takes_any = |place: &Place<'a>| {
            let last = listed(place)
                .pop()
                .filter(|last| ["spread", "variadic"].iter().any(|it| last.kind().starts_with(it)));
            last.is_some() && listed(place).len() <= arguments.len() + 1
        };
        // In C++, a prototype elsewhere may give the last parameters their values.
        let has_exact = functions.iter().any(|place| listed(place).len() == arguments.len());
        functions.retain(|place| match listed(place).len() {
            count if has_exact => count == arguments.len(),
            count => takes_any(place) || (language == Language::Cpp && count > arguments.len()),
        });
        let fits = |place: &Place<'a>| {
            let wanted =
                listed(place).into_iter().map(|parameter| self.declared(place.0, field(parameter, "type")));
            wanted
                .zip(arguments)
                .all(|(wanted, given)| self.type_of(unit, *given).is_none_or(|given| Some(given) == wanted))
        };
        if functions.iter().any(fits) {
            functions.retain(fits);
        }
        functions
    }

    fn declared(&self, unit: usize, node: Option<Node>) -> Option<&'a str> {
        let text = self.units[unit].text_of(node?);
        (!["auto", "var"].contains(&text)).then(|| text.strip_prefix("std::").unwrap_or(text))
    }

    /// Only where it is plain to see.
    fn type_of(&self, unit: usize, value: Node<'a>) -> Option<&'a str> {
        let (text, bindings) = (self.units[unit].text_of(value), &self.bindings[unit]);
        match value.kind() {
            "identifier" => {
                let scope = bindings.scope_of(text, value.start_byte())?;
                let Bound::Variable { declared, .. } = bindings.names[&(scope, text)].first()?.bound else {
                    return None;
                };
                self.declared(unit, declared)
            }
            "binary_expression" if ["+", "-", "*", "/", "%"].contains(&field(value, "operator")?.kind()) => {
                let [left, right] = ["left", "right"].map(|side| self.type_of(unit, field(value, side)?));
                if left == right || right == Some("int") {
                    left
                } else {
                    right.filter(|_| left == Some("int"))
                }
            }
            "cast_expression" | "object_creation_expression" => self.declared(unit, field(value, "type")),
            "decimal_integer_literal" | "number_literal"
                if text.bytes().all(|byte| byte.is_ascii_digit()) =>
            {
                Some("int")
            }
            "string_literal" if self.units[unit].language() == Language::Java => Some("String"),
            "character_literal" | "char_literal" => Some("char"),
            _ => None,
        }
    }
}
