//! Taking the hidden tests out of a group's source, with whatever only they use.
//!
//! What is left is all that a visible test's process gets, and all that `pack student` hands out. Each line
//! stays where it was, so that feedback fits staff's own copy too.

use std::ops::Range;
use std::path::Path;

use super::outline::{Definition, DefinitionKind, names_word, outline};
use super::pattern::{Pattern, function_name, without_row};
use crate::base::file_set::{FileSet, has_exact_extension};
use crate::base::input_error::InvalidValue;
use crate::base::text::quoted;
use crate::suite::languages::table::is_source;

/// Text that shows a definition to be used by the framework or the language, though nothing names it.
const USED_UNNAMED: &[&str] = &["autouse", "@Before", "@After", "@RegisterExtension", "@Override"];
const NAMES_USED_UNNAMED: &[&str] = &["setup", "teardown", "pytest", "load_tests", "__"];

struct File<'a> {
    path: &'a Path,
    /// Empty unless it is text.
    text: &'a str,
    definitions: Vec<Definition>,
    is_removed: bool,
    /// The indices of the definitions that are removed.
    removed: Vec<usize>,
}

/// Fails if some hidden test cannot be told apart from the visible ones.
pub fn without_hidden(
    source: &FileSet,
    patterns: &[Pattern],
    visible: &[String],
    hidden: &[String],
) -> Result<FileSet, InvalidValue> {
    let mut files: Vec<File> =
        source.by_path.iter().map(|(path, data)| File::new(path, &data.bytes)).collect();
    for file in &mut files {
        file.remove_matches(patterns, visible);
    }
    let unplaced: Vec<&String> =
        hidden.iter().filter(|test| !remove_test(&mut files, test, visible)).collect();
    while remove_unused(&mut files, visible, hidden) {}
    // A test that its class inherits, or that its file makes as it is loaded, goes with that class or file.
    if let Some(test) =
        unplaced.iter().find(|test| !files.iter().any(|file| file.has_removed_holder_of(test)))
    {
        let advice = if without_row(test).len() < test.len() {
            "hide all the rows of a parametrised test, or move the hidden rows to a function of their own"
        } else {
            "put it in a file that holds only hidden tests, or in a group of its own with `hidden: true`"
        };
        return Err(format!(
            "the source of the hidden test {} cannot be taken out of the visible tests; {advice}",
            quoted(test)
        )
        .into());
    }
    let mut kept = FileSet::default();
    for (file, data) in files.iter().zip(source.by_path.values()).filter(|(file, _)| !file.is_removed) {
        let bytes = if file.removed.is_empty() { data.bytes.clone() } else { file.kept_text(&[]).into() };
        kept.add(file.path, bytes, data.executable);
    }
    Ok(kept)
}

/// Whether `scope` is this test, or a function, class or file that holds it.
fn holds(scope: &str, test: &str) -> bool {
    without_row(test).strip_prefix(scope).is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
}

/// Returns whether the test's source was found, and could be removed.
fn remove_test(files: &mut [File], test: &str, visible: &[String]) -> bool {
    let (path, name) = (without_row(test), function_name(test));
    if visible.iter().any(|other| without_row(other) == path) {
        return false;
    }
    let mut remove_functions = |is_it: &dyn Fn(&Definition) -> bool| {
        let is_it =
            |definition: &Definition| definition.kind == DefinitionKind::Function && is_it(definition);
        files.iter_mut().map(|file| file.remove(is_it)).filter(|found| *found).count() > 0
    };
    let is_shared = visible.iter().any(|other| function_name(other) == name);
    if remove_functions(&|definition| definition.path == path)
        || (!is_shared && remove_functions(&|definition| definition.names[0] == name))
    {
        return true;
    }
    // In any other language, only whole files can be left out.
    let holders: Vec<&mut File> =
        files.iter_mut().filter(|file| file.definitions.is_empty() && names_word(file.text, name)).collect();
    let is_mixed = |file: &&mut File| visible.iter().any(|other| names_word(file.text, function_name(other)));
    if holders.is_empty() || holders.iter().any(is_mixed) {
        return false;
    }
    holders.into_iter().for_each(|file| file.is_removed = true);
    true
}

/// Removes each file and definition that only removed code names. Returns whether there was any.
fn remove_unused(files: &mut [File], visible: &[String], hidden: &[String]) -> bool {
    let gone: String = files.iter().map(File::removed_text).chain([hidden.join("\n")]).collect();
    let kept: Vec<String> =
        files.iter().map(|file| if file.is_code() { file.kept_text(&[]) } else { String::new() }).collect();
    let (visible_names, mut changed) = (visible.join("\n"), false);
    for (place, file) in files.iter_mut().enumerate().filter(|(_, file)| !file.is_removed) {
        let others = || kept.iter().enumerate().filter(|(other, _)| *other != place).map(|(_, text)| text);
        let is_used_elsewhere =
            |name: &str| others().chain([&visible_names]).any(|text| names_word(text, name));
        let name = if is_source(file.path) { file.path.file_stem() } else { file.path.file_name() };
        let name = name.unwrap_or_default().to_string_lossy();
        let has_visible_test = visible
            .iter()
            .any(|test| names_word(file.text, function_name(test)) && file.definitions.is_empty())
            || file.definitions.iter().any(|own| visible.iter().any(|test| holds(&own.path, test)));
        let is_implicit = ["conftest", "__init__"].contains(&&*name);
        if names_word(&gone, &name) && !is_used_elsewhere(&name) && !has_visible_test && !is_implicit {
            (file.is_removed, changed) = (true, true);
            continue;
        }
        for index in 0..file.definitions.len() {
            let definition = &file.definitions[index];
            let is_in_tests = |class: usize| {
                visible.iter().chain(hidden).any(|test| holds(&file.definitions[class].path, test))
            };
            if file.is_gone(index)
                || !definition.names.iter().any(|name| names_word(&gone, name))
                || !definition.parent.is_none_or(is_in_tests)
                || file.is_used_unnamed(definition, hidden)
            {
                continue;
            }
            let is_twin = |other: &usize| file.definitions[*other].path == definition.path;
            let rest = file.kept_text(&(0..file.definitions.len()).filter(is_twin).collect::<Vec<_>>());
            let is_import = file.text[definition.start..].trim_start().starts_with("from ");
            let is_used = |name: &String| names_word(&rest, name) || (!is_import && is_used_elsewhere(name));
            if !definition.names.iter().any(is_used) {
                file.removed.push(index);
                changed = true;
            }
        }
    }
    changed
}

impl<'a> File<'a> {
    fn new(path: &'a Path, bytes: &'a [u8]) -> Self {
        let text = str::from_utf8(bytes).unwrap_or_default();
        Self { path, text, definitions: outline(path, text), is_removed: false, removed: Vec::new() }
    }

    fn is_code(&self) -> bool {
        !self.is_removed && (is_source(self.path) || self.text.starts_with("#!"))
    }

    /// A pattern may also name a file of data, or a test that the reference skips or that has just been written.
    fn remove_matches(&mut self, patterns: &[Pattern], visible: &[String]) {
        let is_hidden = |name: &str| {
            patterns.iter().any(|pattern| pattern.matches(name))
                && !visible.iter().any(|test| holds(name, test))
        };
        let holds_visible =
            self.definitions.iter().any(|own| visible.iter().any(|test| holds(&own.path, test)));
        self.is_removed = !holds_visible && is_hidden(&self.path.to_string_lossy());
        let text = self.text;
        self.remove(|own| {
            let is_test =
                own.names[0].starts_with("test") || text[own.span.start..own.start].contains("Test");
            own.kind == DefinitionKind::Function && is_test && is_hidden(&own.path)
        });
    }

    /// Returns whether it has any such definition.
    fn remove(&mut self, is_it: impl Fn(&Definition) -> bool) -> bool {
        let before = self.removed.len();
        let found =
            self.definitions.iter().enumerate().filter(|(_, own)| !own.names.is_empty() && is_it(own));
        self.removed.extend(found.map(|(index, _)| index));
        self.removed.len() > before
    }

    fn is_gone(&self, index: usize) -> bool {
        self.removed.contains(&index)
            || self.definitions[index].parent.is_some_and(|parent| self.is_gone(parent))
    }

    fn is_used_unnamed(&self, definition: &Definition, hidden: &[String]) -> bool {
        let heading = &self.text[definition.span.start..definition.start];
        let is_special =
            |name: &String| NAMES_USED_UNNAMED.iter().any(|start| name.to_lowercase().starts_with(start));
        !hidden.iter().any(|test| holds(&definition.path, test))
            && (USED_UNNAMED.iter().any(|sign| heading.contains(sign))
                || definition.names.iter().any(is_special))
    }

    fn has_removed_holder_of(&self, test: &str) -> bool {
        let mut holders =
            (0..self.definitions.len()).filter(|&index| holds(&self.definitions[index].path, test));
        (self.is_removed && holds(&self.path.to_string_lossy(), test))
            || holders.any(|index| self.is_removed || self.is_gone(index))
    }

    fn removed_text(&self) -> String {
        if self.is_removed {
            return format!("{}\n", self.text);
        }
        self.removed
            .iter()
            .map(|&index| format!("{}\n", &self.text[self.definitions[index].span.clone()]))
            .collect()
    }

    /// Its text without the removed definitions, and without those in `also`.
    fn kept_text(&self, also: &[usize]) -> String {
        let mut gaps: Vec<&Definition> =
            self.removed.iter().chain(also).map(|&index| &self.definitions[index]).collect();
        gaps.sort_by_key(|gap| gap.span.start);
        let (mut text, mut copied) = (String::new(), 0);
        for gap in gaps {
            let Range { start, end } = gap.span;
            if start < copied {
                continue;
            }
            text += &self.text[copied..start];
            // A class of Python's must not be left with an empty body.
            let mut members =
                (0..self.definitions.len()).filter(|&other| self.definitions[other].parent == gap.parent);
            let is_first =
                members.clone().next().is_some_and(|first| self.definitions[first].start == gap.start);
            let empties_class =
                gap.parent.is_some() && is_first && members.all(|other| self.removed.contains(&other));
            if empties_class && has_exact_extension(self.path, &["py"]) {
                text.extend(self.text[gap.start..].chars().take_while(|letter| [' ', '\t'].contains(letter)));
                text += "pass";
            }
            text.extend(self.text[start..end].matches('\n'));
            copied = end;
        }
        text + &self.text[copied..]
    }
}
