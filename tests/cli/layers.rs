//! The imports in `src/` keep to the table of modules on the architecture page, and no two files import
//! each other. An import counts against the file that defines the item. Test code may import anything.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{ItemMod, ItemUse, UseTree, Visibility};

use crate::support::{TestDir, files_under, repo};

/// A path from the crate's root, such as `["suite", "Case"]`.
type ItemPath = Vec<String>;

/// One file's paths, as they are written.
#[derive(Default)]
struct SourceFile {
    imports: Vec<ItemPath>,
    /// What each name that a `use` brings in stands for. A re-export is one of these, and no import.
    names: BTreeMap<String, ItemPath>,
}

impl SourceFile {
    fn add_tree(&mut self, prefix: &[String], tree: &UseTree, is_import: bool) {
        let with = |last: &syn::Ident| [prefix, &[last.to_string()]].concat();
        let (name, path) = match tree {
            UseTree::Path(part) => return self.add_tree(&with(&part.ident), &part.tree, is_import),
            UseTree::Group(group) => {
                return group.items.iter().for_each(|item| self.add_tree(prefix, item, is_import));
            }
            UseTree::Name(leaf) => (leaf.ident.to_string(), with(&leaf.ident)),
            UseTree::Rename(leaf) => (leaf.rename.to_string(), with(&leaf.ident)),
            UseTree::Glob(_) => ("*".into(), prefix.to_vec()),
        };
        if is_import {
            self.imports.push(path.clone());
        }
        self.names.insert(name, path);
    }
}

impl Visit<'_> for SourceFile {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_tree(&[], &item.tree, matches!(item.vis, Visibility::Inherited));
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        if item.ident != "tests" {
            visit::visit_item_mod(self, item);
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.imports.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }
}

/// Each file, by its module's path.
struct Sources(BTreeMap<ItemPath, SourceFile>);

impl Sources {
    fn read(root: &Path) -> Self {
        let mut sources = BTreeMap::new();
        for path in files_under(root).iter().filter(|path| path.extension().is_some_and(|end| end == "rs")) {
            let relative = path.strip_prefix(root).unwrap().with_extension("");
            let parts = relative.iter().map(|part| part.to_str().unwrap().to_owned());
            let mut file = SourceFile::default();
            file.visit_file(&syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap());
            sources.insert(parts.filter(|part| part != "mod").collect(), file);
        }
        Self(sources)
    }

    /// The module that defines what `module` calls `written`. `None` for anything outside the crate.
    fn home(&self, module: &[String], written: &[String]) -> Option<ItemPath> {
        let (mut home, mut rest) = (module.to_vec(), written);
        while let Some((first, others)) = rest.split_first() {
            let child = [&home[..], &rest[..1]].concat();
            match first.as_str() {
                "crate" => home.clear(),
                "super" => _ = home.pop(),
                "self" => {}
                _ if self.0.contains_key(&child) => home = child,
                _ if rest.len() == written.len() => return None,
                _ => {
                    return match self.0.get(&home)?.names.get(first) {
                        Some(target) => self.home(&home, &[target, others].concat()),
                        None => Some(home),
                    };
                }
            }
            rest = others;
        }
        Some(home)
    }

    /// Every import that breaks a rule, in words. `layers` starts from the bottom.
    fn faults(&self, layers: &[&str]) -> Vec<String> {
        let layer =
            |module: &ItemPath| layers.iter().position(|name| module.first().is_some_and(|top| top == name));
        let is_checked =
            |module: &ItemPath| layer(module).is_some() && !module.iter().any(|part| part == "tests");
        let mut imports = BTreeSet::new();
        for (module, file) in self.0.iter().filter(|(module, _)| is_checked(module)) {
            let homes = file.imports.iter().filter_map(|written| self.home(module, written));
            imports.extend(homes.map(|home| (module.clone(), home)));
        }
        let mut faults = Vec::new();
        for (from, to) in &imports {
            let (one, other) = (from.join("::"), to.join("::"));
            if layer(to) > layer(from) {
                faults.push(format!("{one} imports {other}, which is in a higher layer"));
            } else if from < to && imports.contains(&(to.clone(), from.clone())) {
                faults.push(format!("{one} and {other} import each other"));
            }
        }
        faults
    }
}

#[test]
fn imports_keep_to_the_table_of_modules() {
    let page = fs::read_to_string(repo("docs/internals/architecture.md")).unwrap();
    let table = page.split_once("\n## Modules\n").unwrap().1.split("\n## ").next().unwrap();
    let layers: Vec<&str> =
        table.lines().filter_map(|row| Some(row.strip_prefix("| `")?.split_once("` |")?.0)).collect();
    let sources = Sources::read(Path::new(&repo("src")));
    let tops: BTreeSet<&str> = sources.0.keys().map(|module| module[0].as_str()).collect();
    assert_eq!(tops, layers.iter().copied().chain(["lib", "main", "testing"]).collect());
    assert_eq!(sources.faults(&layers), [""; 0]);
}

#[test]
fn an_upward_import_and_a_mutual_one_are_both_seen() {
    let dir = TestDir::new();
    dir.write("low/mod.rs", "mod a; mod b; pub use a::A; pub use b::B;")
        .write("low/a.rs", "use super::{B}; pub struct A; mod tests { use crate::high::High; }")
        .write("low/b.rs", "pub struct B(crate::low::A, crate::high::High);")
        .write("high.rs", "use crate::low::A; pub struct High;");
    assert_eq!(
        Sources::read(&dir.path("")).faults(&["low", "high"]),
        ["low::a and low::b import each other", "low::b imports high, which is in a higher layer"]
    );
}
