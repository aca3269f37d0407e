//! Stored builds and judgements, each under a hash of all that went into it.
//!
//! Nothing stored is trusted until its checksum holds, and nothing is needed: an entry that is
//! missing or damaged is made again. That is also how a killed run resumes.

mod framing;
mod journal;
mod machine;
mod tool;

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

pub use journal::{Journal, StoredJudgement};
use serde::{Deserialize, Serialize};
pub use tool::StoredTool;

use super::log_subject::subject;
use super::sandbox::Sandbox;
use crate::base::file_set::Digest;
use crate::base::text::pluralize;
use crate::exec::{Bundle, Packed};
use crate::judge::{Failure, Screenshot, Steps};
use crate::submissions::Submission;
use crate::suite::Suite;

/// A larger build is made again when it is needed.
const LARGEST_BUILD: u64 = 16 << 20;
const UNCHANGED: &str = "the files, settings and tools have not changed";
/// Tells backup programs that the folder can be made again.
const TAG: &str = "Signature: 8a477f597d28d172789f06886806bc55\n# playmark's cache. It is safe to delete.\n";

#[derive(Clone)]
pub struct CacheSettings {
    pub folder: PathBuf,
    /// If not, what was stored is removed, and everything is run again.
    pub reuse: bool,
}

pub struct Cache {
    settings: CacheSettings,
    /// A hash of the machine, and of what the suite says about all builds.
    context: String,
    reused: AtomicUsize,
    /// The first failure to store something, which costs only time.
    store_error: OnceLock<io::Error>,
}

/// A failure with the fields that `results.json` leaves out.
#[derive(Clone, Serialize, Deserialize)]
struct WholeFailure {
    failure: Failure,
    cause: String,
    may_be: Box<[String]>,
    traits: Box<[String]>,
    is_general: bool,
    exact_share: Option<Box<str>>,
    screenshots: Box<[Screenshot]>,
}

impl From<&Failure> for WholeFailure {
    fn from(failure: &Failure) -> Self {
        Self {
            cause: failure.cause.clone(),
            may_be: failure.may_be.clone(),
            traits: failure.traits.clone(),
            is_general: failure.is_general,
            exact_share: failure.exact_share.clone(),
            screenshots: failure.screenshots.clone(),
            failure: failure.clone(),
        }
    }
}

impl From<WholeFailure> for Failure {
    fn from(
        WholeFailure { failure, cause, may_be, traits, is_general, exact_share, screenshots }: WholeFailure,
    ) -> Self {
        Self { cause, may_be, traits, is_general, exact_share, screenshots, ..failure }
    }
}

#[derive(Serialize, Deserialize)]
enum StoredBuild {
    Built(Packed),
    /// A [`WholeFailure`] as JSON.
    Failed(Vec<u8>),
}

impl Cache {
    pub fn open(settings: &CacheSettings, suite: &Suite, sandbox: &Sandbox) -> io::Result<Self> {
        for part in ["builds", "results", "steps"] {
            let folder = settings.folder.join(part);
            fs::create_dir_all(&folder)?;
            // All go at once, or a run that was cut short would resume with what it set out to replace.
            if !settings.reuse {
                remove_entries(&folder)?;
            }
        }
        let tag = settings.folder.join("CACHEDIR.TAG");
        if !tag.exists() {
            fs::write(tag, TAG)?;
        }
        let mut digest = Digest::default();
        machine::digest_into(&mut digest, suite, sandbox)?;
        digest.add(format!("{:?}", (suite.game().map(|game| game.name), &suite.files)));
        suite
            .libraries
            .iter()
            .for_each(|library| _ = digest.add(library.addresses.glob().glob()).add(&library.bytes));
        // Without `unclean_end`, the output of a program that ends badly is not put to a checker.
        digest.add(format!("{:?}", (suite.build_limits, suite.sanitize, suite.scheme.unclean_end.is_some())));
        Ok(Self {
            settings: settings.clone(),
            context: digest.finish(),
            reused: 0.into(),
            store_error: OnceLock::new(),
        })
    }

    /// How many of the suite's cases were not run again.
    pub fn reused(&self) -> usize {
        self.reused.load(Ordering::Relaxed)
    }

    pub(super) fn count_reused(&self, reused: usize, missed: usize) {
        self.reused.fetch_add(reused, Ordering::Relaxed);
        if reused > 0 {
            log::debug!("{}: reusing {}, as {UNCHANGED}", subject(), pluralize(reused, "stored result"));
        }
        if missed > 0 {
            let why = if reused == 0 {
                self.why_missing()
            } else {
                "each is new, changed or was not marked last time"
            };
            log::debug!("{}: running {}, as {why}", subject(), pluralize(missed, "case"));
        }
    }

    fn why_missing(&self) -> &'static str {
        if self.settings.reuse {
            "nothing is stored for these files, settings and tools"
        } else {
            "this run was told not to reuse the cache"
        }
    }

    pub fn store_error(&self) -> Option<&io::Error> {
        self.store_error.get()
    }

    fn tolerate(&self, stored: io::Result<()>) {
        if let Err(error) = stored {
            let _ = self.store_error.set(error);
        }
    }

    /// What names a submission, once it has been put through these build lines.
    fn key(&self, submission: &Submission, lines: &[&str]) -> String {
        let mut digest = Digest::default();
        digest.add(&self.context).add(format!("{lines:?}"));
        submission.files.digest_with_modes_into(&mut digest);
        digest.hex()
    }

    pub(super) fn journal(&self, suite: &Suite, submission: &Submission) -> Journal<'_> {
        // A referee may consult a variant that is not its case's own, so all of them count.
        let key = self.key(submission, &suite.builds.iter().map(String::as_str).collect::<Vec<_>>());
        Journal::open(self, self.settings.folder.join("results").join(&key), key)
    }

    pub(super) fn build(&self, submission: &Submission, line: &str) -> Option<Result<Bundle, Failure>> {
        let key = self.key(submission, &[line]);
        let path = self.settings.folder.join("builds").join(&key);
        let stored = if self.settings.reuse { framing::load(&path, &key, 2 * LARGEST_BUILD) } else { None };
        let Some(stored) = stored else {
            log::debug!("{}: building, as {}", subject(), self.why_missing());
            return None;
        };
        log::debug!("{}: reusing the stored build, as {UNCHANGED}", subject());
        match stored {
            StoredBuild::Built(packed) => Bundle::from_packed(packed).ok().map(Ok),
            StoredBuild::Failed(json) => {
                Some(Err(serde_json::from_slice::<WholeFailure>(&json).ok()?.into()))
            }
        }
    }

    pub(super) fn store_build(&self, submission: &Submission, line: &str, built: Result<&Bundle, &Failure>) {
        let store = || {
            let stored = match built {
                Ok(bundle) if bundle.size()? > LARGEST_BUILD => return Ok(()),
                Ok(bundle) => StoredBuild::Built(bundle.to_packed()?),
                Err(failure) if failure.verdict.withholds_mark() => return Ok(()),
                Err(failure) => StoredBuild::Failed(serde_json::to_vec(&WholeFailure::from(failure))?),
            };
            let key = self.key(submission, &[line]);
            framing::store(&self.settings.folder.join("builds").join(&key), &key, &stored)
        };
        self.tolerate(store());
    }

    /// What was learned of a case's steps, which may be that it has none. `reference` names the reference.
    pub(super) fn steps(&self, reference: &str, fingerprint: &str) -> Option<Option<Steps>> {
        let (path, key) = self.place_for_steps(reference, fingerprint);
        framing::load(&path, &key, LARGEST_BUILD).filter(|_| self.settings.reuse)
    }

    pub(super) fn store_steps(&self, reference: &str, fingerprint: &str, steps: Option<&Steps>) {
        let (path, key) = self.place_for_steps(reference, fingerprint);
        self.tolerate(framing::store(&path, &key, &steps));
    }

    fn place_for_steps(&self, reference: &str, fingerprint: &str) -> (PathBuf, String) {
        let key = Digest::default().add(&self.context).add(reference).add(fingerprint).hex();
        (self.settings.folder.join("steps").join(&key), key)
    }
}

/// Anything that is not named by a hash is someone else's.
fn remove_entries(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)?.flatten() {
        if blake3::Hash::from_hex(entry.file_name().as_encoded_bytes()).is_ok() {
            // Another run that shares the cache may be removing it too.
            let _ = fs::remove_file(entry.path());
        }
    }
    Ok(())
}
