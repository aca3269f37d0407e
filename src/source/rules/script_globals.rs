//! Global variables in the languages whose files have statements at the top level.

use std::collections::HashSet;

use indexmap::IndexMap;
use tree_sitter::Node;

use super::statements::LOOPS;
use crate::base::text::quoted;
use crate::source::finding::{Finding, FindingKind, MOST_FINDINGS};
use crate::source::language::Language;
use crate::source::names::racket::{head, items};
use crate::source::names::{
    Bindings, Bound, FILE_SCOPE, bindings_of, call_parts, has_word, is_function, last_name, member_access,
};
use crate::source::parse::{ancestors, descendants, parts};
use crate::source::program::Code;
use crate::source::syntax::{field, has_parent, is_block};
use crate::source::unit::{Unit, line_of};

/// Methods that change a list, a set or a dictionary.
const MUTATORS: &str = "add append appendleft clear discard extend insert pop popitem popleft remove reverse \
    setdefault sort update";
/// Calls that give the same value on every run, or a tool that nobody takes for a variable.
const CONSTANT_MAKERS: &str = "Decimal Enum Fraction NewType Path TypeVar abs abspath chr compile dict dirname float \
    format frozenset getLogger int join len list log lower max min namedtuple object ord pow range round set sorted \
    split sqrt str sum tuple type upper zip";

/// What a browser or Node declares, and a script may assign to.
const OF_THE_HOST: &str = "exports location onclick onkeydown onkeyup onload onresize";

fn is_in(list: &str, name: &str) -> bool {
    list.split(' ').any(|known| known == name)
}

fn is_in_capitals(name: &str) -> bool {
    !name.contains(char::is_lowercase)
}

/// How the code uses one name of the top level.
#[derive(Default)]
struct Usage<'a> {
    /// The first place where a function uses it, and where one changes it.
    read_in_function: Option<Node<'a>>,
    changed_in_function: Option<Node<'a>>,
    is_changed_by_script: bool,
}

/// A variable of the script is global only if a function uses it.
pub fn in_python(unit: &Unit) -> Vec<Finding> {
    let bindings = bindings_of(unit);
    let mut by_name = IndexMap::<&str, Usage>::new();
    for node in unit.nodes_of(&["identifier"]) {
        let (name, offset) = (unit.text_of(node), node.start_byte());
        if bindings.scope_of(name, offset) != Some(FILE_SCOPE) || is_not_a_variable(node) {
            continue;
        }
        let (usage, is_mutated) = (by_name.entry(name).or_default(), is_mutated(unit, node));
        if !runs_in_function(&bindings, node) {
            usage.is_changed_by_script |= is_mutated;
        } else if is_mutated || bindings.unused_nodes.contains(&node.id()) {
            usage.changed_in_function.get_or_insert(node);
        } else {
            usage.read_in_function.get_or_insert(node);
        }
    }
    let findings = by_name.iter().flat_map(|(name, usage)| judge_python(unit, &bindings, name, usage));
    findings.take(MOST_FINDINGS).collect()
}

fn judge_python(unit: &Unit, bindings: &Bindings, name: &str, usage: &Usage) -> Vec<Finding> {
    let all = &bindings.names[&(FILE_SCOPE, name)];
    let values: Vec<(Node, Option<Node>)> = (all.iter())
        .filter_map(|binding| match binding.bound {
            Bound::Variable { value, .. } => Some((binding.name, value)),
            _ => None,
        })
        .collect();
    let (Some(&(first, _)), Some(used)) =
        (values.first(), usage.changed_in_function.or(usage.read_in_function))
    else {
        return Vec::new();
    };
    let is_repeated =
        || values.iter().flat_map(|(name, _)| ancestors(*name)).any(|above| LOOPS.contains(&above.kind()));
    let calls: Vec<Node> = values
        .iter()
        .filter_map(|(_, value)| *value)
        .flat_map(descendants)
        .filter_map(|it| Some(call_parts(it)?.0))
        .collect();
    let callees = || calls.iter().map(|callee| unit.text_of(last_name(*callee)));
    let makes_an_object = |callee: &str| {
        let found = bindings.names.get(&(FILE_SCOPE, callee)).into_iter().flatten();
        found.into_iter().any(|binding| matches!(binding.bound, Bound::Class(_)))
    };
    // The branches of an `if` or a `try` may each give a constant its value.
    let blocks: HashSet<_> =
        values.iter().map(|(name, _)| ancestors(*name).find(|above| is_block(*above))).collect();
    let is_reassigned = blocks.len() < values.len()
        || values.iter().any(|(name, value)| value.is_none() && !is_unpacked(*name));
    let holds_state = callees().any(|callee| callee == "input" || makes_an_object(callee));
    let kind = if usage.changed_in_function.is_some() || is_repeated() {
        FindingKind::Broken
    } else if is_in_capitals(name) || values.len() < all.len() {
        // A table may be filled in and then left alone, and a name may stand in for an import that failed.
        return Vec::new();
    } else if is_reassigned || usage.is_changed_by_script || holds_state {
        FindingKind::Broken
    } else if callees().all(|callee| is_in(CONSTANT_MAKERS, callee)) {
        return Vec::new();
    } else {
        FindingKind::Unsure
    };
    let is = if kind == FindingKind::Broken { "is" } else { "may be" };
    let verb = if usage.changed_in_function.is_some() { "changes" } else { "uses" };
    let sentence =
        format!("{} {is} a global variable that a function {verb} on line {}", quoted(name), line_of(used));
    let places = [first, used].into_iter().filter(|place| !unit.is_exempt(place.start_byte()));
    places.map(|place| unit.finding(kind, place, &sentence)).collect()
}

/// As in `rows, columns = 3, 4`.
fn is_unpacked(name: Node) -> bool {
    let value =
        ancestors(name).find_map(|above| field(above, "right").filter(|_| above.kind() == "assignment"));
    value.is_some_and(|value| descendants(value).all(|inner| inner.kind() != "call"))
}

/// A default value is worked out by the script, and so is a lambda that no function holds.
fn runs_in_function(bindings: &Bindings, node: Node) -> bool {
    let holds =
        |function: Node| field(function, "body").is_some_and(|body| body.start_byte() <= node.start_byte());
    let mut around = bindings.around(node.start_byte()).map(|scope| &bindings.scopes[scope]);
    around.any(|scope| scope.name.is_some() && holds(scope.node))
}

fn is_not_a_variable(name: Node) -> bool {
    name.parent().is_some_and(|parent| match parent.kind() {
        "attribute" => field(parent, "attribute") == Some(name),
        "keyword_argument" | "function_definition" | "class_definition" => {
            field(parent, "name") == Some(name)
        }
        kind => ["dotted_name", "type", "global_statement"].contains(&kind),
    })
}

/// As in `name[key] = value`, `name.field += 1` or `name.append(value)`.
fn is_mutated(unit: &Unit, name: Node) -> bool {
    let mut whole = name;
    while let Some(outer) =
        whole.parent().filter(|outer| field(*outer, "object").or(field(*outer, "value")) == Some(whole))
        && ["attribute", "subscript"].contains(&outer.kind())
    {
        whole = outer;
    }
    let Some(holder) = whole.parent().filter(|_| whole != name) else { return false };
    match holder.kind() {
        "assignment" | "augmented_assignment" => field(holder, "left") == Some(whole),
        "call" => is_in(MUTATORS, unit.text_of(last_name(whole))),
        kind => ["delete_statement", "pattern_list"].contains(&kind),
    }
}

/// The names that the program's JavaScript declares for all its scripts to see.
pub fn top_level_names<'a>(code: &Code<'a>) -> HashSet<&'a str> {
    let scripts = code.all_units().filter(|unit| unit.language() == Language::JavaScript);
    let names = scripts.flat_map(|unit| bindings_of(unit).names.into_keys());
    names.filter(|(scope, _)| *scope == FILE_SCOPE).map(|(_, name)| name).collect()
}

/// A `let` or `var` at the top level, or a name that is assigned and never declared.
pub fn in_javascript<'a>(unit: &'a Unit, declared: &HashSet<&str>) -> Vec<Node<'a>> {
    let bindings = bindings_of(unit);
    let changes =
        unit.nodes_of(&["assignment_expression", "augmented_assignment_expression", "update_expression"]);
    let targets: Vec<Node> =
        changes.filter_map(|change| field(change, "left").or(field(change, "argument"))).collect();
    let changed: HashSet<&str> = targets.iter().map(|target| unit.text_of(*target)).collect();
    let is_variable = |name: Node, bound: &Bound| {
        let declaration = ancestors(name)
            .find(|above| above.kind().ends_with("_declaration") || above.kind() == "for_in_statement");
        let value = ancestors(name).find_map(|above| field(above, "value"));
        let is_fixed = |value: Node| {
            is_function(unit, value)
                || unit.text_of(value).starts_with("require(")
                || is_in_capitals(unit.text_of(name))
        };
        matches!(bound, Bound::Variable { .. } | Bound::Member { .. })
            && declaration.is_some_and(|it| {
                has_parent(it, &["program", "export_statement"])
                    && it.kind() != "for_in_statement"
                    && !has_word(unit, it, "const")
            })
            && (changed.contains(unit.text_of(name)) || !value.is_some_and(is_fixed))
    };
    let top_level =
        bindings.names.iter().filter(|((scope, _), _)| *scope == FILE_SCOPE).flat_map(|(_, all)| all);
    let mut names: Vec<Node> =
        top_level.filter(|it| is_variable(it.name, &it.bound)).map(|it| it.name).collect();
    let is_declared =
        |name: Node| declared.contains(unit.text_of(name)) || is_in(OF_THE_HOST, unit.text_of(name));
    let mut seen = HashSet::new();
    for target in targets {
        let is_new = match member_access(target) {
            Some((object, _)) => ["globalThis", "global"].contains(&unit.text_of(object)),
            None => {
                let scope = bindings.scope_of(unit.text_of(target), target.start_byte());
                target.kind() == "identifier"
                    && scope.is_none()
                    && seen.insert(unit.text_of(target))
                    && !is_declared(target)
            }
        };
        names.extend(is_new.then_some(target));
    }
    names.retain(|name| !unit.is_exempt(name.start_byte()));
    names.sort_by_key(Node::start_byte);
    names
}

/// A definition at the top level that `set!` changes.
pub fn in_racket(unit: &Unit) -> Vec<Node<'_>> {
    let bindings = bindings_of(unit);
    let is_change = |form: &Node| {
        ["set!", "set!-values", "set-box!", "hash-set!", "vector-set!"].contains(&head(unit, *form))
    };
    let targets = unit.nodes_of(&["list"]).filter(is_change).filter_map(|form| items(form).get(1).copied());
    let names = targets.flat_map(|target| if target.kind() == "list" { parts(target) } else { vec![target] });
    let global =
        names.filter(|name| bindings.scope_of(unit.text_of(*name), name.start_byte()) == Some(FILE_SCOPE));
    let definitions = global.flat_map(|name| &bindings.names[&(FILE_SCOPE, unit.text_of(name))]);
    definitions.filter(|it| matches!(it.bound, Bound::Variable { .. })).map(|it| it.name).collect()
}
