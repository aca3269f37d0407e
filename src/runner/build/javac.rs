//! Making `javac` start sooner. It writes the same classes and the same messages.
//!
//! The programs that it builds get none of this, since a program could tell: an archive changes the hash codes of
//! its objects, and so the order of a `HashSet`, and without the optimising compiler it would meet its limits sooner.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::toolchain::{BuildMode, Builder};
use crate::base::file_set::FileSet;
use crate::exec::Bundle;
use crate::runner::cache::StoredTool;
use crate::runner::log_subject::subject;
use crate::runner::schedule::jobs::Jobs;
use crate::suite::BUILD_LIMITS;
use crate::suite::shell::path_words;

/// A compilation ends before Java's optimising compiler has paid for itself.
const NO_OPTIMISING: &str = r#"JAVA_TOOL_OPTIONS="$JAVA_TOOL_OPTIONS -XX:TieredStopAtLevel=1";"#;
const ARCHIVE: &str = ".playmark-javac.jsa";
/// Making the archive costs what it saves in about this many builds.
const BUILDS_THAT_PAY: usize = 4;

/// Holds an archive of `javac`'s own classes, which Java can map instead of loading them. It is made from a program
/// of ours, and kept among the user's caches. Each build gets a copy, so none can change it for another.
#[derive(Default)]
pub struct QuickJavac {
    stored: OnceLock<Option<Bundle>>,
    made: OnceLock<Option<Bundle>>,
    builds: AtomicUsize,
}

impl QuickJavac {
    /// The shell line to run instead of `line`, and the files that it needs. The shell numbers its lines as before.
    pub fn prepare(&self, jobs: &Jobs, line: &str, files: &FileSet) -> (String, Option<&Bundle>) {
        if !files.has_extension(&["java"]) {
            return (line.into(), None);
        }
        // With another PATH it may be another Java. A line that asks where `javac` is would find the function below.
        let starts_javac = path_words(line).any(|word| word == "javac")
            && !line.contains("PATH=")
            && !path_words(line).any(|word| ["command", "type"].contains(&word));
        let Some(archive) = starts_javac.then(|| self.archive(jobs)).flatten() else {
            return (format!("{NO_OPTIMISING} {line}"), None);
        };
        // Java goes on without an archive that does not suit it, and must not say so in a student's messages.
        let options = format!(r#""-J-XX:SharedArchiveFile=$playmark_folder/{ARCHIVE}" "-J-Xlog:cds*=off""#);
        let with_archive = format!(
            r#"playmark_folder=$TMPDIR; mv {ARCHIVE} "$TMPDIR"; javac() {{ command javac {options} "$@"; }};"#
        );
        (format!("{NO_OPTIMISING} {with_archive} {line}"), Some(archive))
    }

    /// One job makes it, and the others do without until it is there.
    fn archive(&self, jobs: &Jobs) -> Option<&Bundle> {
        if let Some(stored) = self.stored.get_or_init(|| StoredTool::of("javac", &training())?.read()) {
            return Some(stored);
        }
        if self.builds.fetch_add(1, Ordering::Relaxed) + 1 == BUILDS_THAT_PAY {
            self.made.get_or_init(|| make_archive(jobs));
        }
        self.made.get()?.as_ref()
    }
}

fn training() -> FileSet {
    let mut files = FileSet::default();
    files.add("Training.java", include_str!("Training.java"), false);
    files
}

/// `None` before Java 13, which cannot make one.
fn make_archive(jobs: &Jobs) -> Option<Bundle> {
    log::debug!("{}: making an archive of javac's classes, so that later builds start sooner", subject());
    let line = format!(
        "{NO_OPTIMISING} javac -J-XX:ArchiveClassesAtExit={ARCHIVE} -encoding UTF-8 -d . Training.java \
         && rm Training* && test -s {ARCHIVE}"
    );
    let builder = Builder { jobs, limits: BUILD_LIMITS, build_mode: BuildMode::Plain };
    let archive = builder.run(&line, &training()).ok()?.files?;
    // Failing to keep it costs only time.
    let _ = StoredTool::of("javac", &training()).map(|stored| stored.write(&archive));
    Some(archive)
}
