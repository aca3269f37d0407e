//! The hosts that run pytest, unittest and JUnit inside the sandbox, and where this machine has those frameworks.
//!
//! A host reads a [`Plan`] on its standard input, and prints the events that `judge::unit` reads.

mod installations;

use std::path::{Path, PathBuf};

use serde::Serialize;

pub use installations::{is_junit, junit_jars, pythons_for_pytest, user_packages};

use crate::base::file_set::FileSet;

/// Inside the folder that the tests run in. A submission's own folder of this name is left out.
pub const HOST_FOLDER: &str = ".playmark-tests";

const PYTHON: &[(&str, &str)] = &[
    ("playmark_events.py", include_str!("python/playmark_events.py")),
    ("playmark_host.py", include_str!("python/playmark_host.py")),
    ("playmark_imports.py", include_str!("python/playmark_imports.py")),
    ("playmark_problems.py", include_str!("python/playmark_problems.py")),
    ("playmark_pytest.py", include_str!("python/playmark_pytest.py")),
    ("playmark_unittest.py", include_str!("python/playmark_unittest.py")),
];

const JAVA: &[(&str, &str)] = &[
    ("Compile.java", include_str!("java/Compile.java")),
    ("Events.java", include_str!("java/Events.java")),
    ("MissingMethods.java", include_str!("java/MissingMethods.java")),
    ("NotCompiled.java", include_str!("java/NotCompiled.java")),
    ("Problems.java", include_str!("java/Problems.java")),
    ("Run.java", include_str!("java/Run.java")),
    ("Selection.java", include_str!("java/Selection.java")),
    ("Source.java", include_str!("java/Source.java")),
    ("META-INF/services/org.junit.jupiter.api.extension.Extension", "playmark.Selection\n"),
];

/// What a host is to do. Paths are relative to the folder that the tests run in.
#[derive(Serialize)]
pub struct Plan<'a> {
    /// Starts each line that the host prints.
    pub token: &'a str,
    /// How many bytes one test may print.
    pub output_limit: u64,
    /// `None` asks for every test that can be found.
    pub names: Option<&'a [&'a str]>,
    /// The tests' folder, or their one file.
    pub source: &'a Path,
    pub staff_files: &'a [PathBuf],
    /// The files that the tests expect of a submission.
    pub work_files: &'a [PathBuf],
}

impl Plan<'_> {
    pub fn for_python(&self) -> serde_json::Result<Vec<u8>> {
        serde_json::to_vec(self)
    }

    /// Java has no reader of JSON.
    pub fn for_java(&self) -> Vec<u8> {
        let names = self.names.into_iter().flatten().map(|name| format!("n{name}\n"));
        let staff = self.staff_files.iter().map(|path| format!("s{}\n", path.display()));
        let work = self.work_files.iter().map(|path| format!("w{}\n", path.display()));
        format!(
            "{}\n{}\n{}",
            self.token,
            self.output_limit,
            names.chain(staff).chain(work).collect::<String>()
        )
        .into()
    }
}

fn host_files(sources: &[(&str, &str)]) -> FileSet {
    let mut files = FileSet::default();
    for (name, text) in sources {
        files.add(Path::new(HOST_FOLDER).join(name), *text, false);
    }
    files
}

pub fn python_host() -> FileSet {
    host_files(PYTHON)
}

/// `framework` is `pytest` or `unittest`.
pub fn python_command(python: &str, framework: &str) -> Vec<String> {
    vec![python.into(), "-B".into(), format!("{HOST_FOLDER}/playmark_host.py"), framework.into()]
}

pub fn java_host() -> FileSet {
    host_files(JAVA)
}

fn class_path(parts: impl IntoIterator<Item: AsRef<Path>>) -> String {
    parts.into_iter().map(|part| part.as_ref().display().to_string()).collect::<Vec<_>>().join(":")
}

/// The shell line that compiles [`java_host`].
pub fn java_host_build(jars: &[PathBuf]) -> String {
    let jars = class_path(jars);
    format!(
        "javac -nowarn -proc:none -XDstringConcat=inline -cp {} -d {HOST_FOLDER} {HOST_FOLDER}/*.java",
        shell_words::quote(&jars)
    )
}

/// The command that compiles a submission together with its tests.
pub fn java_compile_command(jars: &[PathBuf]) -> Vec<String> {
    let path = format!("{HOST_FOLDER}:{}", class_path(jars));
    ["java", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-cp", &path, "playmark.Compile"]
        .map(String::from)
        .into()
}

/// The command that then runs them. `folder` holds the tests' own resources.
pub fn java_run_command(jars: &[PathBuf], folder: &Path) -> Vec<String> {
    let mut path = format!("{HOST_FOLDER}:{}:{HOST_FOLDER}/classes", class_path(jars));
    // The top folder is the submission's, which may hold JUnit's settings or old classes.
    if folder != Path::new("") {
        path += &format!(":{}", class_path([folder, &folder.join("resources")]));
    }
    let options = ["-ea", "-XX:+UseSerialGC", "-XX:-OmitStackTraceInFastThrow", "-Dfile.encoding=UTF-8"];
    ["java"].iter().chain(&options).chain(&["-cp", &path, "playmark.Run"]).map(|&word| word.into()).collect()
}
