//! Source files that the student never built, and that a build of `*.c` or `*.java` would trip over.

use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use super::Layout;
use super::java::MODULE_FILE;
use super::referenced_names::ReferencedNames;
use crate::base::text::decode;
use crate::submissions::names::{has_extension, is_code, name, names};
use crate::suite::{CPP_EXTENSIONS, JavaFile, defines_c_main};

/// The Code Runner extension of VS Code saves the selected lines under this name.
const SELECTION: &str = "tempCodeRunnerFile";
const JAVA_TEST_LIBRARIES: &[&str] = &["org.junit.", "junit.", "org.testng."];

impl Layout<'_> {
    /// It would keep the classes from moving to the package in which the suite starts them.
    pub(super) fn drop_java_module_file(&mut self) {
        let uses_modules = self.suite.builds.iter().any(|line| line.contains("module"));
        let is_spare = |path: &&PathBuf| path.ends_with(MODULE_FILE) && !self.wanted.may_require(path);
        if !uses_modules && !self.wanted.needs_makefile {
            self.leave_out(self.paths().filter(is_spare).cloned().collect(), "the suite uses no modules");
        }
    }

    pub(super) fn drop_spare_sources(&mut self) {
        let compiled = self.paths().filter(|path| is_code(path) && self.wanted.uses(path));
        let (named, others): (Vec<PathBuf>, Vec<PathBuf>) =
            compiled.cloned().partition(|path| self.wanted.anchors().contains(path));
        if others.is_empty() {
            return;
        }
        let mentions = ReferencedNames::in_code_of(&self.collector.files);
        let others: Vec<PathBuf> = others.into_iter().filter(|path| !mentions.include(path)).collect();
        let those = |is_spare: &dyn Fn(&Path) -> bool| -> Vec<PathBuf> {
            others.iter().filter(|path| is_spare(path)).cloned().collect()
        };
        let selections = those(&|path| path.file_stem().is_some_and(|stem| stem == SELECTION));
        let tests = those(&|path| self.needs_a_test_library(path));
        let copies = those(&|path| named.iter().any(|work| self.clashes(work, path)));
        let programs = those(&|path| self.starts_a_c_program(path));
        if copies.is_empty() && programs.len() > 1 {
            self.doubts.push(format!("several files have a `main`: {}", names(programs)));
        }
        self.leave_out(selections, "an editor made them");
        self.leave_out(tests, "they are tests that need a library");
        self.leave_out(copies, &format!("they cannot be built together with {}", names(&named)));
    }

    /// An IDE names a folder after the project, and the compiler cannot then write a program of that name.
    pub(super) fn drop_folders_in_the_way(&mut self) {
        let is_in_the_way = |program: &&PathBuf| {
            self.collector.files.folders.contains(*program)
                && !self.paths().any(|path| path.starts_with(program) && is_code(path))
        };
        let programs: Vec<PathBuf> = self.wanted.implied.iter().filter(is_in_the_way).cloned().collect();
        for program in programs.iter().filter(|_| !self.suite.builds.is_empty()) {
            self.collector.files.by_path.retain(|path, _| !path.starts_with(program));
            self.collector.files.folders.retain(|path| !path.starts_with(program));
            self.notes
                .push(format!("the folder {} was left out, as the program has that name", name(program)));
        }
    }

    fn needs_a_test_library(&self, path: &Path) -> bool {
        let sets_class_path =
            |line: &String| ["-cp", "-classpath", "--class-path"].iter().any(|flag| line.contains(flag));
        if !has_extension(path, &["java"]) || self.suite.builds.iter().any(sets_class_path) {
            return false;
        }
        let source = decode(self.bytes(path));
        let imports = JavaFile::read(&source).imports;
        imports
            .iter()
            .any(|import| JAVA_TEST_LIBRARIES.iter().any(|library| import.name.starts_with(library)))
    }

    /// Whether both define `main`, or in Java the same class.
    fn clashes(&self, work: &Path, other: &Path) -> bool {
        if !has_extension(work, &["java"]) || !has_extension(other, &["java"]) {
            return self.starts_a_c_program(work) && self.starts_a_c_program(other);
        }
        let sources = [work, other].map(|path| decode(self.bytes(path)));
        let [work, other] = sources.each_ref().map(|source| JavaFile::read(source));
        work.types.iter().any(|one| other.types.iter().any(|another| one.name == another.name))
    }

    /// A `main` that an `#ifdef` may switch off does not count.
    fn starts_a_c_program(&self, path: &Path) -> bool {
        let is_c = has_extension(path, &["c"]) || has_extension(path, CPP_EXTENSIONS);
        is_c && defines_c_main(self.bytes(path)) && !self.bytes(path).contains_str("#if")
    }
}
