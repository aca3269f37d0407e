//! Looking up what follows a dot: a member of a module, a class or an object.

use super::{MOST_STEPS, Meaning, Place, Resolver};
use crate::source::language::Language;
use crate::source::names::functions::{is_function, last_name};
use crate::source::names::scopes::{Bound, FILE_SCOPE};
use crate::source::names::well_known::is_library_method;
use crate::source::syntax::field;

impl<'a> Resolver<'a> {
    pub(super) fn member(
        &self,
        index: usize,
        object: Meaning<'a>,
        name: &str,
        is_method: bool,
    ) -> Meaning<'a> {
        let joined = |paths: &[String]| -> Vec<String> {
            paths
                .iter()
                .map(|path| format!("{path}{}{name}", if path.ends_with('.') { "" } else { "." }))
                .collect()
        };
        let is_javascript = self.units[index].language() == Language::JavaScript;
        let found = match object {
            Meaning::Library(_) | Meaning::Functions(_) | Meaning::Method(_) | Meaning::AnyMethod { .. }
                if is_javascript && ["call", "apply"].contains(&name) =>
            {
                return object;
            }
            Meaning::Library(paths) => {
                let paths = joined(&paths);
                let own = paths.iter().find_map(|path| self.own_module(index, path));
                return own.map_or(Meaning::Library(paths), Meaning::Module);
            }
            Meaning::Object(paths) => return Meaning::Method([joined(&paths), vec![name.into()]].concat()),
            Meaning::Module(module) => self.in_module(module, name),
            Meaning::Class(class) => self.own_member(&class, name, is_method).or_else(|| {
                let is_librarys = |&(unit, parent): &Place<'a>| {
                    matches!(self.of_type(unit, Some(parent)), Meaning::Object(_))
                };
                self.parents(&class).find(is_librarys).map(|_| Meaning::Method(vec![name.into()]))
            }),
            _ => None,
        };
        found.unwrap_or_else(|| self.any_method(name, true))
    }

    fn in_module(&self, module: usize, name: &str) -> Option<Meaning<'a>> {
        let all = self.bindings[module].names.get(&(FILE_SCOPE, name)).into_iter().flatten();
        let own = self.of_bound(all.map(|binding| (module, &binding.bound)), false);
        own.or_else(|| self.own_module(module, name).map(Meaning::Module))
    }

    fn any_method(&self, name: &str, may_be_librarys: bool) -> Meaning<'a> {
        let function = |(_, unit, bound): &(String, usize, Bound<'a>)| match bound {
            Bound::Function(node) | Bound::Variable { value: Some(node), .. } => {
                (is_function(&self.units[*unit], *node) && field(*node, "body").is_some())
                    .then_some((*unit, *node))
            }
            _ => None,
        };
        let own: Vec<Place> =
            self.members.get(name).into_iter().flatten().filter_map(function).take(MOST_STEPS).collect();
        let may_be_librarys = may_be_librarys && (own.is_empty() || is_library_method(name));
        Meaning::AnyMethod { name: name.into(), own, may_be_librarys }
    }

    /// A field or method of one of the program's classes, or of a class of the program that it extends.
    pub fn own_member(&self, class: &str, name: &str, is_method: bool) -> Option<Meaning<'a>> {
        let all = self.members.get(name)?.iter().filter(|(own, ..)| own == class);
        let is_abstract = |&(_, function): &Place| field(function, "body").is_none();
        match self.of_bound(all.map(|(_, unit, bound)| (*unit, bound)), is_method) {
            Some(Meaning::Functions(all)) if all.iter().all(is_abstract) => {
                Some(self.any_method(name, false))
            }
            Some(found) => Some(found),
            None if self.steps.replace(self.steps.get() + 1) > MOST_STEPS => None,
            None => self.parents(class).find_map(|(unit, parent)| {
                let parent = if parent.kind() == "generic_type" { parent.named_child(0)? } else { parent };
                self.own_member(self.units[unit].text_of(last_name(parent)), name, is_method)
            }),
        }
    }

    /// The functions that make an object of a class.
    pub fn constructors(&self, class: &str) -> Vec<Place<'a>> {
        let all = [class, "__init__", "constructor"]
            .into_iter()
            .filter_map(|name| self.members.get(name))
            .flatten();
        let constructor = |(own, unit, bound): &(String, usize, Bound<'a>)| match bound {
            Bound::Function(function) if own == class => Some((*unit, *function)),
            _ => None,
        };
        all.filter_map(constructor).collect()
    }
}
