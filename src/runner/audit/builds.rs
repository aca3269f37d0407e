//! Building the reference with its mutants behind a switch, and finding those that do not compile.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::server::{JAVA_SERVER, PYTHON_SERVER};
use crate::analysis::audit::Planted;
use crate::base::file_set::FileSet;
use crate::base::run_outcome::Limits;
use crate::exec::{Bundle, ExecError};
use crate::runner::build::sanitize::{SANITIZER_FLAGS, with_flags};
use crate::runner::build::toolchain::{BuildMode, Builder};
use crate::runner::build::{BuildOutput, PreparedSubmission};
use crate::source::schemata::{self, MOST_SITES, Schema};
use crate::source::{Language, SourceFile};

/// The copies draw warnings that the reference does not, and optimising them would take longer than running them.
const C_FLAGS: &str = "-w -O0";
/// Joining strings in the old way spares each run the cost of linking every `+` anew.
const JAVAC_OPTIONS: &str = "-XDstringConcat=inline -Xmaxerrs 9999 -nowarn";

/// One build for each of the suite's variants. Those that no transcript uses are left out.
pub type Variants = Vec<Option<Arc<BuildOutput>>>;

/// The reference's sources, ready to be written with any of their mutants.
pub struct Schemata<'a> {
    reference: &'a PreparedSubmission<'a>,
    files: &'a [(PathBuf, SourceFile)],
    schemas: Vec<Schema<'a>>,
    /// A mutant's number is its index here, plus 1.
    planted: &'a [Planted],
}

enum Attempt {
    Built(Variants),
    /// With the mutants that the compiler complained of, by index.
    Failed(BTreeSet<usize>),
}

impl<'a> Schemata<'a> {
    /// `None` if the program has more sites than can be counted.
    pub fn new(
        reference: &'a PreparedSubmission<'a>,
        files: &'a [(PathBuf, SourceFile)],
        planted: &'a [Planted],
    ) -> Option<Self> {
        let mut schemas: Vec<Schema> = Vec::new();
        for (index, (_, file)) in files.iter().enumerate() {
            let own: Vec<_> =
                planted.iter().filter(|one| one.file == index).map(|one| one.mutant.clone()).collect();
            schemas.push(Schema::new(file, &own, schemas.last().map_or(1, |last| last.next_site)));
        }
        (schemas.last()?.next_site < MOST_SITES).then_some(Self { reference, files, schemas, planted })
    }

    pub fn site_of(&self, index: usize) -> Option<usize> {
        self.schemas[self.planted[index].file].site_of(&self.planted[index].mutant)
    }

    pub fn sites_beside(&self, index: usize) -> Vec<usize> {
        self.schemas[self.planted[index].file].sites_beside(&self.planted[index].mutant)
    }

    /// A build with no switch, which holds `fixed` or else is the original. `None` if it does not compile.
    pub fn build_one(&self, fixed: Option<usize>) -> Result<Option<Variants>, ExecError> {
        Ok(match self.attempt(&[], fixed)? {
            Attempt::Built(variants) => Some(variants),
            Attempt::Failed(_) => None,
        })
    }

    /// Builds that between them hold each of `wanted` that compiles. There is nearly always one.
    /// The original must be known to build.
    pub fn build_switched(&self, mut wanted: Vec<usize>) -> Result<Vec<(Vec<usize>, Variants)>, ExecError> {
        while !wanted.is_empty() {
            match self.attempt(&wanted, None)? {
                Attempt::Built(variants) => return Ok(vec![(wanted, variants)]),
                Attempt::Failed(blamed) if !blamed.is_empty() => {
                    wanted.retain(|index| !blamed.contains(index))
                }
                Attempt::Failed(_) if wanted.len() == 1 => break,
                // The error is far from its cause, or a method has grown too large.
                Attempt::Failed(_) => {
                    let second = wanted.split_off(wanted.len() / 2);
                    let (first, second) =
                        rayon::join(|| self.build_switched(wanted), || self.build_switched(second));
                    return Ok(first?.into_iter().chain(second?).collect());
                }
            }
        }
        Ok(Vec::new())
    }

    fn attempt(&self, switched: &[usize], fixed: Option<usize>) -> Result<Attempt, ExecError> {
        let mut files = self.reference.submission.files.clone();
        let mut copies = Vec::new();
        for (file, ((path, source), schema)) in self.files.iter().zip(&self.schemas).enumerate() {
            let own = |&index: &usize| {
                (self.planted[index].file == file).then(|| (index + 1, &self.planted[index].mutant))
            };
            let switched: Vec<_> = switched.iter().filter_map(own).collect();
            let rendered = schema.render(&switched, fixed.as_ref().and_then(own).map(|(_, mutant)| mutant));
            files.by_path.entry(path.clone()).and_modify(|data| data.bytes = rendered.text.into_bytes());
            copies.extend(rendered.copies.into_iter().map(|(number, lines)| (path, number - 1, lines)));
            add_runtime(&mut files, path, source.language);
        }
        let suite = self.reference.suite;
        let mut variants = Vec::new();
        for variant in 0..suite.builds.len().max(1) {
            if !suite.cases.iter().any(|case| case.is_transcript() && case.run.variant == variant) {
                variants.push(None);
                continue;
            }
            match self.build_variant(variant, &files)? {
                Ok(built) => {
                    variants.push(Some(Arc::new(BuildOutput::new(built, self.reference.chance_signs)?)))
                }
                Err(log) => {
                    let errors: Vec<&str> = log
                        .lines()
                        .filter(|line| line.contains("error") || line.contains("required from"))
                        .collect();
                    log::debug!(
                        "a build of {} mutants failed: {}",
                        switched.len(),
                        errors.first().unwrap_or(&"")
                    );
                    let blamed = copies.iter().filter(|(path, _, lines)| {
                        errors
                            .iter()
                            .any(|error| line_in(error, path).is_some_and(|line| lines.contains(&line)))
                    });
                    return Ok(Attempt::Failed(blamed.map(|&(_, index, _)| index).collect()));
                }
            }
        }
        Ok(Attempt::Built(variants))
    }

    /// The files, or the log of the failure.
    fn build_variant(&self, variant: usize, files: &FileSet) -> Result<Result<Bundle, String>, ExecError> {
        let PreparedSubmission { suite, jobs, .. } = self.reference;
        let has = |is_it: fn(Language) -> bool| self.files.iter().any(|(_, file)| is_it(file.language));
        let mut line = suite.builds.get(variant).map_or(":".into(), String::clone);
        if has(|language| language == Language::Python) {
            let cases = suite.cases.iter().filter_map(|case| case.run.command.first());
            let python =
                cases.into_iter().find(|word| word.contains("python")).map_or("python3", String::as_str);
            let sources = self.files.iter().filter(|(_, file)| file.language == Language::Python);
            let sources = sources.map(|(path, _)| path.to_string_lossy());
            let check =
                format!("{} -m py_compile {}", shell_words::quote(python), shell_words::join(sources));
            line = format!("{check} || exit\n{line}");
        }
        if has(|language| language == Language::Java) {
            let runtime = schemata::runtime(Language::Java).map_or("", |(name, _)| name);
            line = format!(
                "export JDK_JAVAC_OPTIONS=\"{JAVAC_OPTIONS} '$PWD/{runtime}' '$PWD/{}'\"\n{line}",
                JAVA_SERVER.0
            );
        }
        let flags = format!("{C_FLAGS} {}", if suite.sanitize { SANITIZER_FLAGS } else { "" });
        let (line, mut all) = with_flags(&line, &flags, jobs.policy());
        all.by_path.retain(|_, _| has(Language::is_c_or_cpp));
        all.by_path.extend(files.by_path.clone());
        all.folders.clone_from(&files.folders);
        let Limits { cpu, wall, memory, output, .. } = suite.build_limits;
        let limits = Limits {
            cpu: cpu * 5,
            wall: wall * 5,
            memory: memory * 2,
            output: output * 8,
            ..suite.build_limits
        };
        let finished = Builder { jobs, limits, build_mode: BuildMode::Plain }.run(&line, &all)?;
        Ok(finished
            .files
            .ok_or_else(|| String::from_utf8_lossy(&finished.outcome.printed.stdout).into_owned()))
    }
}

fn add_runtime(files: &mut FileSet, source: &Path, language: Language) {
    let Some((name, text)) = schemata::runtime(language) else { return };
    let (server, server_text) = if language == Language::Java { JAVA_SERVER } else { PYTHON_SERVER };
    files.add(name, text, false);
    files.add(server, server_text, false);
    // Python looks beside the file that it was started with.
    if language == Language::Python {
        files.add(source.with_file_name(name), text, false);
    }
}

/// The number in a message such as `src/main.c:12:5: error: ...`, if it is about `path`.
fn line_in(message: &str, path: &Path) -> Option<usize> {
    let mut parts = message.split(':');
    let is_same_file = Path::new(parts.next()?).file_name() == path.file_name();
    parts.next()?.parse().ok().filter(|_| is_same_file)
}
