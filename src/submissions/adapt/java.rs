//! Making a Java program start as the suite starts it, whatever package and class an IDE gave it.
//!
//! Every edit keeps each line where it was, so that the compiler's messages fit the student's own copy.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use super::WorkingCopy;
use super::expected_files::is_pattern;
use crate::base::text::decode;
use crate::submissions::names::{clip_path, is_java, list_paths, parent, resembles};
use crate::suite::JavaFile;

type Edit = (Range<usize>, String);

pub const MODULE_FILE: &str = "module-info.java";

impl WorkingCopy<'_> {
    /// `root` is about to become the top folder. If it is one package of a project, the others come along.
    pub(super) fn gather_java_packages(&mut self, root: &Path) {
        let Some(lead) = self.paths().find(|path| is_java(path) && parent(path) == root) else { return };
        let package =
            PathBuf::from(JavaFile::read(&decode(self.bytes(lead))).package_name().replace('.', "/"));
        let Some(sources) = root.ancestors().nth(package.iter().count()).filter(|_| root.ends_with(&package))
        else {
            return;
        };
        let is_other =
            |path: &&PathBuf| is_java(path) && !path.starts_with(root) && !path.ends_with(MODULE_FILE);
        for path in self.paths().filter(is_other).cloned().collect::<Vec<_>>() {
            if let Ok(below) = path.strip_prefix(sources)
                && !self.has(&root.join(below))
            {
                self.move_file(&path, &root.join(below));
            }
        }
    }

    pub(super) fn adapt_java(&mut self) {
        if !self.paths().any(|path| is_java(path)) {
            return;
        }
        self.name_files_after_their_classes();
        let entry = self.java_entry();
        if entry.is_none() {
            self.move_to_package_of_tests();
        }
        let (package, class) = match entry.as_deref() {
            Some(entry) => entry.rsplit_once('.').unwrap_or(("", entry)),
            None => ("", ""),
        };
        let own_file = PathBuf::from(format!("{class}.java"));
        let by_name =
            self.paths().filter(|path| path.ends_with(&own_file)).min_by_key(|path| path.iter().count());
        // Where staff supply the class that starts, their code needs the files that the suite requires.
        let required = self.expected.required.iter().find(|path| is_java(path) && self.has(path));
        let compiled = || {
            self.paths()
                .find(|path| is_java(path) && !path.ends_with(MODULE_FILE) && self.expected.uses(path))
        };
        let Some(lead) = by_name.or(required).or_else(compiled).cloned() else { return };
        let source = decode(self.bytes(&lead));
        let own_package = JavaFile::read(&source).package_name().to_owned();
        let is_supplied = self.suite.supplied.files.by_path.keys().any(|path| path.ends_with(&own_file));
        let must_move = match entry {
            Some(_) if is_supplied => package.is_empty() && !own_package.is_empty(),
            Some(_) => own_package != package,
            // A build of `*.java` finds no class in another package's folder.
            None => {
                !own_package.is_empty()
                    && self.expected.implied.iter().any(|path| is_pattern(path) && is_java(path))
                    && self.java_files().iter().any(|path| parent(path) != parent(&lead))
            }
        };
        if must_move && !self.is_named_by_staff(&own_package) {
            self.move_to_package(package, parent(&lead));
        }
        if entry.is_some() && !is_supplied {
            self.give_entry_point(&lead, class);
        }
    }

    /// Unit tests look for the classes in the package that the reference has.
    fn move_to_package_of_tests(&mut self) {
        let Some(record) =
            self.suite.test_groups().map(|test| &test.set.record).find(|record| record.package().is_some())
        else {
            return;
        };
        let is_tested = |path: &&PathBuf| record.files.iter().any(|file| path.ends_with(file));
        let lead = self.paths().filter(is_tested).min_by_key(|path| path.iter().count()).cloned();
        if let Some((lead, package)) = lead.zip(record.package())
            && JavaFile::read(&decode(self.bytes(&lead))).package_name() != package
        {
            self.move_to_package(package, parent(&lead));
        }
    }

    /// The student's own sources that can be edited, without those that staff's replace.
    fn java_files(&self) -> Vec<PathBuf> {
        let is_own =
            |path: &&PathBuf| self.suite.supplied.files.get(path).is_none() && self.bytes(path).is_utf8();
        self.paths().filter(|path| is_java(path)).filter(is_own).cloned().collect()
    }

    /// The class that the suite's `run` gives to `java`.
    fn java_entry(&self) -> Option<String> {
        let command =
            &self.suite.cases.iter().find(|case| !case.is_check() && case.unit_test().is_none())?.run.command;
        let words = command.iter().flat_map(|part| part.split_whitespace());
        let mut words = words.skip_while(|word| !Path::new(word).ends_with("java")).skip(1);
        while let Some(word) = words.next() {
            match word {
                "-jar" | "-m" | "--module" => return None,
                "-cp" | "-classpath" | "--class-path" | "-p" | "--module-path" | "--add-modules" => {
                    _ = words.next()
                }
                _ if word.starts_with('-') => {}
                _ => {
                    let is_class =
                        word.chars().all(|letter| letter.is_alphanumeric() || "._".contains(letter));
                    return (is_class && !word.ends_with(".java")).then(|| word.into());
                }
            }
        }
        None
    }

    fn is_named_by_staff(&self, package: &str) -> bool {
        let supplied = self.suite.supplied.files.by_path.iter().filter(|(path, _)| is_java(path));
        let mut sources = supplied.map(|(_, data)| decode(&data.bytes));
        !package.is_empty()
            && sources.any(|source| {
                let file = JavaFile::read(&source);
                let prefix = format!("{package}.");
                file.package_name() == package
                    || file.imports.iter().any(|import| import.name.starts_with(&prefix))
            })
    }

    /// `helper.java` and `Helper (1).java` cannot hold the public class `Helper`.
    fn name_files_after_their_classes(&mut self) {
        let mut paths = self.java_files();
        paths.retain(|path| !self.expected.anchors().contains(path));
        for path in paths {
            let source = decode(self.bytes(&path));
            let file = JavaFile::read(&source);
            let Some(public) = file.types.iter().find(|declared| declared.public.is_some()) else { continue };
            let meant = path.with_file_name(format!("{}.java", public.name));
            if resembles(&path, &meant) && !self.has(&meant) {
                self.rename(&path, &meant);
            }
        }
    }

    /// Puts every class in `package`, and its file in `folder`.
    fn move_to_package(&mut self, package: &str, folder: &Path) {
        self.collector.remove_files("its packages are moved", |path| path.ends_with(MODULE_FILE));
        let sources: Vec<(PathBuf, String)> =
            self.java_files().into_iter().map(|path| (path.clone(), decode(self.bytes(&path)))).collect();
        let files: Vec<JavaFile> = sources.iter().map(|(_, source)| JavaFile::read(source)).collect();
        // Each class as other packages name it, and each package as an import of all its classes does.
        let mut qualified = BTreeSet::new();
        for file in files.iter().filter(|file| file.package.is_some()) {
            let classes = file.types.iter().map(|declared| declared.name).chain(["*"]);
            qualified.extend(classes.map(|class| format!("{}.{class}", file.package_name())));
        }
        let packages: BTreeSet<&str> = files.iter().map(JavaFile::package_name).collect();
        let mut is_certain = packages.len() == 1;
        for ((path, source), file) in sources.iter().zip(&files) {
            let line = if package.is_empty() { String::new() } else { format!("package {package};") };
            let mut edits = vec![(file.package.as_ref().map_or(0..0, |old| old.span.clone()), line)];
            for import in &file.imports {
                if qualified.contains(&import.name) {
                    edits.push((import.span.clone(), String::new()));
                } else if import.name.rsplit_once('.').is_some_and(|(class, _)| qualified.contains(class)) {
                    // Nothing can be imported from a class in the default package.
                    edits.push((import.span.clone(), String::new()));
                    is_certain = false;
                }
            }
            edits.extend(qualifiers(file, &qualified));
            self.rewrite(path, edited(source, edits), "was put in the package that the suite starts");
            let flat = folder.join(path.file_name().unwrap_or_default());
            if !self.has(&flat) {
                self.move_file(path, &flat);
            }
        }
        let label = |package: &str| {
            if package.is_empty() { "the default package".into() } else { clip_path(package) }
        };
        let from = list_paths(packages.iter().filter(|own| **own != package).map(|own| label(own)));
        self.notes
            .push(format!("its classes were moved from {from} to {}, where the suite looks", label(package)));
        if !is_certain {
            self.portability_issues
                .push("its classes had to be moved out of their packages, which may have broken it".into());
        }
    }

    /// If `lead` starts in a class of another name, adds the class that the suite starts.
    fn give_entry_point(&mut self, lead: &Path, class: &str) {
        let Ok(source) = String::from_utf8(self.bytes(lead).to_vec()) else { return };
        let file = JavaFile::read(&source);
        if file.main_class.as_deref() == Some(class) {
            return;
        }
        let has_class = |path: &PathBuf| {
            JavaFile::read(&decode(self.bytes(path))).types.iter().any(|declared| declared.name == class)
        };
        match &file.main_class {
            Some(own) if !self.java_files().iter().any(has_class) => {
                // Only a class that is not public may be in a file of another name.
                let others =
                    file.types.iter().filter(|declared| lead.file_stem() != Some(declared.name.as_ref()));
                let mut edits: Vec<Edit> =
                    others.filter_map(|declared| Some((declared.public.clone()?, String::new()))).collect();
                let start = format!(
                    "public static void main(String[] words) throws Throwable {{ {own}.main(words); }}"
                );
                edits.push((source.len()..source.len(), format!("\nclass {class} {{ {start} }}\n")));
                self.rewrite(lead, edited(&source, edits), "was given the class that the suite starts");
                let (own, class) = (clip_path(own), clip_path(class));
                self.notes.push(format!("it was started in the class {own}, as it has no class {class}"));
            }
            _ if self.java_files().iter().any(|path| JavaFile::read(&decode(self.bytes(path))).has_main) => {
                self.portability_issues.push(format!(
                    "it has a `main`, but the class {} has no `public static void main(String[])`",
                    clip_path(class)
                ));
            }
            _ => {}
        }
    }
}

/// Removes the `lab1.` of `lab1.Helper` wherever the code writes a class's whole name.
fn qualifiers(file: &JavaFile, qualified: &BTreeSet<String>) -> Vec<Edit> {
    const MOST_TOKENS: usize = 15;
    let mut edits = Vec::new();
    for (index, first) in file.tokens.iter().enumerate() {
        let follows_a_dot = index > 0 && file.tokens[index - 1].text == ".";
        if follows_a_dot || file.tokens.get(index + 1).is_none_or(|next| next.text != ".") {
            continue;
        }
        let mut written = String::new();
        for token in file.tokens[index..].iter().take(MOST_TOKENS) {
            written += token.text;
            if qualified.contains(&written) {
                edits.push((first.start..token.start, String::new()));
                break;
            }
        }
    }
    edits
}

/// An edit that lies inside an earlier one is passed over.
fn edited(source: &str, mut edits: Vec<Edit>) -> Vec<u8> {
    edits.sort_by_key(|(span, _)| span.start);
    let (mut text, mut copied) = (String::new(), 0);
    for (span, new) in edits {
        if span.start >= copied {
            text.extend([&source[copied..span.start], &new]);
            text.extend(source[span.clone()].matches('\n'));
            copied = span.end;
        }
    }
    (text + &source[copied..]).into_bytes()
}
