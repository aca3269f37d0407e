//! `playmark pack`

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use tempfile::TempDir;

use super::autograde::AutogradeArgs;
use crate::authoring::pack::{self, Audience, SuiteCopy, gradescope};
use crate::base::input_error::{InputError, display_path};
use crate::base::text::{abbreviate_list, pluralize, quoted};
use crate::cli::args::selection::SelectionArgs;
use crate::cli::console::Console;
use crate::cli::exit::{Error, Exit};
use crate::cli::marking::warn_about;
use crate::exec::find_program;
use crate::suite::Suite;

/// Bundle a suite for students to check themselves with, or for Gradescope
#[derive(Args)]
#[command(
    after_help = "Examples:\n  playmark pack student cases/freefall\n  playmark pack gradescope cases/freefall"
)]
pub struct Pack {
    #[command(subcommand)]
    kind: Kind,
}

#[derive(Subcommand)]
enum Kind {
    Student(Student),
    Gradescope(Gradescope),
}

/// A copy of a suite without its hidden cases, secret seeds or reference
#[derive(Args)]
#[command(after_help = "Example:\n  playmark pack student cases/freefall --out freefall-check.zip")]
struct Student {
    /// The suite's folder
    suite: PathBuf,
    /// A new folder, or a file that ends in .zip [default: <suite>-student]
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
}

/// The zip to upload as a Gradescope autograder
#[derive(Args)]
#[command(
    after_help = "Example:\n  playmark pack gradescope cases/freefall --hidden-visibility after_published"
)]
struct Gradescope {
    /// The suite's folder
    suite: PathBuf,
    /// The zip to write [default: <suite>-autograder.zip]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// A further Ubuntu package to install. May be repeated
    #[arg(long, value_name = "NAME")]
    package: Vec<String>,
    /// A playmark for x86-64 Linux to put in the zip [default: this one]
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
    #[command(flatten)]
    autograding: AutogradeArgs,
}

impl Pack {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        let (Kind::Student(Student { suite: path, .. }) | Kind::Gradescope(Gradescope { suite: path, .. })) =
            &self.kind;
        let suite = SelectionArgs { filter: Vec::new() }.one_suite(path, &[])?;
        if !suite.whole {
            return Err(InputError::new(
                path,
                "this is part of a suite; name the folder that holds suite.yaml",
            )
            .into());
        }
        suite.require_run()?;
        warn_about(std::slice::from_ref(&suite), true, console);
        let copy = SuiteCopy { suite: &suite, audience: Audience::Students };
        let exposed: Vec<_> = copy.exposed().map(|file| quoted(display_path(file))).collect();
        if !exposed.is_empty() {
            console.warn(&format!(
                "students can read all of `supply`, and only hidden tests name {}; keep a secret in the hidden case's folder, or in the check's own `supply`",
                abbreviate_list(&exposed, 6)
            ));
        }
        let words = match self.kind {
            Kind::Student(command) => command.pack(&suite),
            Kind::Gradescope(command) => command.pack(&suite, console),
        };
        console.say(&words?);
        Ok(Exit::Success)
    }
}

impl Student {
    fn pack(self, suite: &Suite) -> Result<String, Error> {
        let out = self.out.unwrap_or_else(|| format!("{}-student", suite.name).into());
        let is_zip = is_zip(&out);
        let is_empty = out.read_dir().is_ok_and(|mut entries| entries.next().is_none());
        if !is_zip && out.symlink_metadata().is_ok() && !is_empty {
            return Err(InputError::new(&out, "this already exists; remove it, or give another --out").into());
        }
        let (draft, copy) = (draft_beside(&out, suite)?, SuiteCopy { suite, audience: Audience::Students });
        let folder = draft.path().join(&suite.name);
        copy.write(&folder)?;
        let written = if is_zip { pack::zip(draft.path(), &out) } else { fs::rename(folder, &out) };
        written.map_err(|error| Error::cannot_write(&out, &error))?;
        let kept = copy.cases().count();
        let supplied: Vec<_> =
            suite.supplied.files.by_path.keys().map(|file| quoted(display_path(file))).collect();
        let supplied = match supplied.is_empty() {
            true => String::new(),
            false => format!(" They can read the supplied {}.", abbreviate_list(&supplied, 20)),
        };
        Ok(format!(
            "{} holds {}, and leaves out {}. Students run `playmark check` on it, with --submission.{supplied}",
            display_path(&out),
            pluralize(kept, "visible case"),
            pluralize(suite.cases.len() - kept, "hidden one")
        ))
    }
}

impl Gradescope {
    fn pack(self, suite: &Suite, console: &mut Console) -> Result<String, Error> {
        let out = self.out.unwrap_or_else(|| format!("{}-autograder.zip", suite.name).into());
        if out.exists() && !is_zip(&out) {
            return Err(
                InputError::new(&out, "this already exists, and is no zip; give another --out").into()
            );
        }
        let binary = match self.binary {
            Some(binary) if binary.is_file() => binary,
            Some(binary) => return Err(InputError::new(&binary, "there is no such file").into()),
            None if cfg!(all(target_os = "linux", target_arch = "x86_64")) => "/proc/self/exe".into(),
            None => {
                return Err(Error::usage(
                    "Gradescope runs x86-64 Linux, so give --binary and a playmark built for that",
                ));
            }
        };
        let program = fs::read(&binary).map_err(|error| InputError::unreadable(&binary, &error))?;
        if !gradescope::can_run_there(&program) {
            let cause = "this is not a program for x86-64 Linux, which Gradescope runs; give a playmark built for that";
            return Err(InputError::new(&binary, cause).into());
        }
        if let Some(memory) = gradescope::excess_memory(suite) {
            console.warn(&format!(
                "a case may use {} of memory, and Gradescope's default container has 768 MB for everything; choose a larger container in the assignment's settings, or lower `memory` under `limits`",
                bytesize::ByteSize(memory)
            ));
        }
        let draft = draft_beside(&out, suite)?;
        SuiteCopy { suite, audience: Audience::Staff }
            .write(&draft.path().join(gradescope::SUITES).join(&suite.name))?;
        let write = || {
            for (name, content) in [
                (
                    "setup.sh",
                    gradescope::setup(suite, &self.package, |tool| find_program(tool).is_some()).into_bytes(),
                ),
                ("run_autograder", gradescope::run_autograder(&self.autograding.flags()).into_bytes()),
                (gradescope::PROGRAM, program),
            ] {
                fs::write(draft.path().join(name), content)?;
                fs::set_permissions(draft.path().join(name), Permissions::from_mode(0o755))?;
            }
            pack::zip(draft.path(), &out)
        };
        write().map_err(|error| Error::cannot_write(&out, &error))?;
        let max = suite.scheme.tally(&suite.attempts(&[])).max;
        Ok(format!(
            "Upload {} under Configure Autograder, and set Autograder Points to {max}. It holds the hidden cases, so keep it from students.",
            display_path(&out)
        ))
    }
}

fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("zip"))
}

/// A folder on the same disk as `out`, which is removed when it is dropped.
fn draft_beside(out: &Path, suite: &Suite) -> Result<TempDir, Error> {
    let make = || {
        let parent = std::path::absolute(out)?.parent().map(PathBuf::from).unwrap_or_default();
        fs::create_dir_all(&parent)?;
        tempfile::Builder::new().prefix(crate::base::atomic_write::PREFIX).tempdir_in(parent.canonicalize()?)
    };
    let draft = make().map_err(|error| Error::cannot_write(out, &error))?;
    if suite.root.canonicalize().is_ok_and(|root| draft.path().starts_with(root)) {
        return Err(InputError::new(out, "this lies inside the suite; give another --out").into());
    }
    Ok(draft)
}
