//! Source files that the student never built, and that a build of `*.c` or `*.java` would trip over.

use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use super::WorkingCopy;
use super::java::MODULE_FILE;
use super::referenced_names::ReferencedNames;
use crate::base::text::decode;
use crate::submissions::names::{clip_path, is_c_or_cpp, is_code, is_java, list_paths};
use crate::suite::JavaFile;
use crate::suite::language::defines_c_main;

/// The Code Runner extension of VS Code saves the selected lines under this name.
const SELECTION: &str = "tempCodeRunnerFile";
const JAVA_TEST_LIBRARIES: &[&str] = &["org.junit.", "junit.", "org.testng."];

impl WorkingCopy<'_> {
    /// It would keep the classes from moving to the package in which the suite starts them.
    pub(super) fn drop_java_module_file(&mut self) {
        let uses_modules = self.suite.builds.iter().any(|line| line.contains("module"));
        let is_spare = |path: &&PathBuf| path.ends_with(MODULE_FILE) && !self.expected.may_require(path);
        if !uses_modules && !self.expected.needs_makefile {
            self.leave_out(self.paths().filter(is_spare).cloned().collect(), "the suite uses no modules");
        }
    }

    pub(super) fn drop_spare_sources(&mut self) {
        let compiled = self.paths().filter(|path| is_code(path) && self.expected.uses(path));
        let (named, others): (Vec<PathBuf>, Vec<PathBuf>) =
            compiled.cloned().partition(|path| self.expected.anchors().contains(path));
        if others.is_empty() {
            return;
        }
        let referenced = ReferencedNames::in_code_of(&self.collector.files);
        let others: Vec<PathBuf> = others.into_iter().filter(|path| !referenced.contains(path)).collect();
        let those = |is_spare: &dyn Fn(&Path) -> bool| -> Vec<PathBuf> {
            others.iter().filter(|path| is_spare(path)).cloned().collect()
        };
        let selections = those(&|path| path.file_stem().is_some_and(|stem| stem == SELECTION));
        let tests = those(&|path| self.needs_a_test_library(path));
        let copies = those(&|path| named.iter().any(|work| self.clashes(work, path)));
        let programs = those(&|path| self.starts_a_c_program(path));
        if copies.is_empty() && programs.len() > 1 {
            self.portability_issues.push(format!("several files have a `main`: {}", list_paths(programs)));
        }
        self.leave_out(selections, "an editor made them");
        self.leave_out(tests, "they are tests that need a library");
        self.leave_out(copies, &format!("they cannot be built together with {}", list_paths(&named)));
    }

    /// An IDE names a folder after the project, and the compiler cannot then write a program of that name.
    pub(super) fn drop_folders_in_the_way(&mut self) {
        if self.suite.builds.is_empty() {
            return;
        }
        let is_in_the_way = |program: &&PathBuf| {
            self.collector.files.folders.contains(*program)
                && !self.paths().any(|path| path.starts_with(program) && is_code(path))
        };
        let programs: Vec<PathBuf> = self.expected.implied.iter().filter(is_in_the_way).cloned().collect();
        for program in &programs {
            self.collector
                .remove_files("its folder has the program's name", |path| path.starts_with(program));
            self.collector.files.folders.retain(|path| !path.starts_with(program));
            let note =
                format!("the folder {} was left out, as the program has that name", clip_path(program));
            self.notes.push(note);
        }
    }

    fn needs_a_test_library(&self, path: &Path) -> bool {
        let sets_class_path =
            |line: &String| ["-cp", "-classpath", "--class-path"].iter().any(|flag| line.contains(flag));
        if !is_java(path) || self.suite.builds.iter().any(sets_class_path) {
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
        if !is_java(work) || !is_java(other) {
            return self.starts_a_c_program(work) && self.starts_a_c_program(other);
        }
        let sources = [work, other].map(|path| decode(self.bytes(path)));
        let [work, other] = sources.each_ref().map(|source| JavaFile::read(source));
        work.types.iter().any(|one| other.types.iter().any(|another| one.name == another.name))
    }

    /// A `main` that an `#ifdef` may switch off does not count.
    fn starts_a_c_program(&self, path: &Path) -> bool {
        is_c_or_cpp(path) && defines_c_main(self.bytes(path)) && !self.bytes(path).contains_str("#if")
    }
}
