//! Looking a name up through the scopes around it, then the program's other files, and then the libraries.

use tree_sitter::Node;

use super::{MOST_STEPS, Meaning, Place, Resolver};
use crate::source::language::Language;
use crate::source::names::functions::{has_word, is_function, last_name};
use crate::source::names::imports::dotted;
use crate::source::names::scopes::{Bound, FILE_SCOPE, ScopeKind};
use crate::source::paths::is_header;
use crate::source::syntax::field;

impl<'a> Resolver<'a> {
    /// `a::b::name` in C++.
    pub(super) fn qualified(&self, index: usize, node: Node<'a>) -> Meaning<'a> {
        let (unit, name) = (&self.units[index], last_name(node));
        let scopes = std::iter::successors(Some(node), |outer| field(*outer, "name"));
        let scopes: Vec<Node> = scopes.filter_map(|outer| field(outer, "scope")).map(last_name).collect();
        let standard = || Meaning::Library(vec![format!("std.{}", unit.text_of(name))]);
        let is_standard =
            |scope: &Node<'a>| match self.bindings[index].names.get(&(FILE_SCOPE, unit.text_of(*scope))) {
                Some(found) => found.iter().any(|binding| matches!(binding.bound, Bound::Import { .. })),
                None => dotted(unit, *scope) == "std",
            };
        if scopes.first().is_some_and(is_standard) {
            return standard();
        }
        let in_class =
            scopes.last().and_then(|class| self.own_member(unit.text_of(*class), unit.text_of(name), false));
        in_class.or_else(|| self.top_level(index, unit.text_of(name), false)).unwrap_or_else(standard)
    }

    /// In Java, a method and a variable may have one name, and `is_method` says which is meant.
    pub(super) fn name(&self, index: usize, node: Node<'a>, is_method: bool) -> Meaning<'a> {
        let (unit, bindings, offset) = (&self.units[index], &self.bindings[index], node.start_byte());
        let (name, language) = (unit.text_of(node), unit.language());
        for (depth, scope) in bindings.around(offset).enumerate() {
            let own = &bindings.scopes[scope];
            if scope == FILE_SCOPE && language.is_c_or_cpp() {
                break;
            }
            if own.kind != ScopeKind::Class || (language == Language::Python && depth == 0) {
                // A function runs after the lines of its file have.
                let has_run = scope == FILE_SCOPE && bindings.is_in_function(offset);
                let all = bindings.names.get(&(scope, name)).into_iter().flatten();
                let seen = all.filter(|binding| has_run || binding.from <= offset);
                if let Some(found) = self.of_bound(seen.map(|binding| (index, &binding.bound)), is_method) {
                    return found;
                }
            }
            let class = own.class.as_ref().filter(|_| matches!(language, Language::Java | Language::Cpp));
            if let Some(found) = class.and_then(|class| self.own_member(class, name, is_method)) {
                return found;
            }
        }
        self.top_level(index, name, is_method).unwrap_or_else(|| self.library(index, name, is_method))
    }

    /// A name at the top level of another file, or in C of any file.
    fn top_level(&self, index: usize, name: &'a str, is_method: bool) -> Option<Meaning<'a>> {
        let is_c = self.units[index].language().is_c_or_cpp();
        let in_unit = |other: usize| {
            let unit = &self.units[other];
            let is_visible = move |bound: &&Bound| match bound {
                _ if other == index => true,
                Bound::Import { .. } => is_header(&unit.path),
                _ if !is_c || is_header(&unit.path) => true,
                Bound::Function(function) => !has_word(unit, *function, "static"),
                _ => false,
            };
            let all = self.bindings[other].names.get(&(FILE_SCOPE, name)).into_iter().flatten();
            all.map(|binding| &binding.bound).filter(is_visible).map(move |bound| (other, bound))
        };
        let own = || in_unit(index).filter(|_| is_c);
        let others = self.neighbours[index].iter().flat_map(|&other| in_unit(other));
        // `void space::name()` looks like a method.
        let in_namespaces = self.members.get(name).into_iter().flatten();
        let in_namespaces = in_namespaces.filter(|(class, ..)| is_c && !self.classes.contains(class));
        match self.units[index].language() {
            Language::C if own().next().is_some() => self.of_bound(own(), false),
            _ => self.of_bound(
                own().chain(others).chain(in_namespaces.map(|(_, unit, bound)| (*unit, bound))),
                is_method,
            ),
        }
    }

    fn library(&self, index: usize, name: &str, is_method: bool) -> Meaning<'a> {
        let wildcards = &self.bindings[index].wildcards;
        let home = match self.units[index].language() {
            Language::Racket => {
                let plain = wildcards.iter().find_map(|prefix| name.strip_prefix(prefix.as_str()));
                return Meaning::Library(vec![plain.unwrap_or(name).into()]);
            }
            Language::JavaScript if ["window", "globalThis", "global"].contains(&name) => {
                return Meaning::Library(vec!["globalThis".into()]);
            }
            // It may have been imported from one of the program's own classes.
            Language::Java if is_method && !wildcards.is_empty() => {
                let classes = wildcards.iter().filter_map(|path| path.rsplit('.').next());
                if let Some(own) = classes.into_iter().find_map(|class| self.own_member(class, name, true)) {
                    return own;
                }
                "java.lang"
            }
            Language::Java if ["java", "javax"].contains(&name) => {
                return Meaning::Library(vec![name.into()]);
            }
            Language::Java => "java.lang",
            Language::JavaScript => "globalThis",
            Language::Python => "builtins",
            Language::C | Language::Cpp => "std",
        };
        let homes = wildcards.iter().map(String::as_str).chain([home]);
        Meaning::Library(homes.map(|home| format!("{home}.{name}")).collect())
    }

    /// What some bindings of one name come to. `None` if there are none.
    pub(super) fn of_bound<'b>(
        &self,
        all: impl Iterator<Item = (usize, &'b Bound<'a>)>,
        is_method: bool,
    ) -> Option<Meaning<'a>>
    where
        'a: 'b,
    {
        let (mut functions, mut others) = (Vec::new(), Vec::new());
        for (unit, bound) in all.take(MOST_STEPS) {
            match bound {
                Bound::Function(function) => functions.push((unit, *function)),
                Bound::Variable { .. } | Bound::Class(_) if is_method => {}
                _ => others.push((unit, bound)),
            }
        }
        // A constructor has the name of its class, and in Java a field may have that of a method.
        let is_java =
            functions.first().is_some_and(|&(unit, _)| self.units[unit].language() == Language::Java);
        let is_constructor = |&(unit, function): &Place| match self.units[unit].language() {
            Language::Cpp => field(function, "type").is_none(),
            _ => false,
        };
        if (is_java && !is_method) || functions.iter().all(is_constructor) {
            functions.clear();
        }
        if !functions.is_empty() {
            return Some(Meaning::Functions(functions));
        }
        let mut meanings = others.iter().map(|&(unit, bound)| self.of_one(unit, bound));
        let known = meanings.find(|meaning| !matches!(meaning, Meaning::Unknown));
        others.first().map(|_| known.unwrap_or(Meaning::Unknown))
    }

    fn of_one(&self, unit: usize, bound: &Bound<'a>) -> Meaning<'a> {
        if self.steps.replace(self.steps.get() + 1) > MOST_STEPS {
            return Meaning::Unknown;
        }
        match bound {
            Bound::Function(function) => Meaning::Functions(vec![(unit, *function)]),
            Bound::Class(class) => Meaning::Class(class.clone()),
            Bound::Variable { declared, value } => match (value, self.of_type(unit, *declared)) {
                (Some(value), typed)
                    if matches!(typed, Meaning::Unknown) || is_function(&self.units[unit], *value) =>
                {
                    self.meaning(unit, *value)
                }
                (_, typed) => typed,
            },
            Bound::Member { object, name } => self.member(unit, self.meaning(unit, *object), name, false),
            Bound::Import { module, members } => {
                let own =
                    self.imported_class(module).filter(|_| self.units[unit].language() == Language::Java);
                let start = own.unwrap_or_else(|| self.module(unit, module));
                members.iter().fold(start, |object, name| self.member(unit, object, name, false))
            }
        }
    }

    /// For Java's import of one of the program's own classes, or of a method of one.
    fn imported_class(&self, path: &str) -> Option<Meaning<'a>> {
        let mut names = path.rsplit('.');
        let last = names.next().filter(|_| !path.starts_with("java"))?;
        if self.classes.contains(last) {
            return Some(Meaning::Class(last.into()));
        }
        self.own_member(names.next()?, last, true)
    }
}
