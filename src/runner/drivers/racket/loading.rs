//! Finding a submission's Racket files, and explaining why one did not load.

use std::path::Path;

use super::adaptations::{Adaptations, listed};
use super::process::{Reply, driver_failed};
use crate::base::text::clip;
use crate::judge::{Evidence, Failure, Keep, Verdict};
use crate::submissions::Submission;

/// The files that may be the program. Failing the usual names, those that look like Racket will do.
pub fn programs(submission: &Submission) -> Result<Vec<&str>, Failure> {
    let files = submission.files.by_path.iter().filter(|(path, _)| !is_left_over(path));
    let files: Vec<_> = files.filter_map(|(path, data)| Some((path.to_str()?, &data.bytes[..]))).collect();
    let is_named = |name: &str, _: &[u8]| {
        [".rkt", ".ss", ".scm", ".rktl"].iter().any(|end| name.to_lowercase().ends_with(end))
    };
    let looks_right = |_: &str, bytes: &[u8]| {
        let mut lines = bytes.split(|&byte| byte == b'\n');
        lines.any(|line| {
            ["#reader", "#lang ", "(define "].iter().any(|start| line.starts_with(start.as_bytes()))
        })
    };
    let matching = |test: &dyn Fn(&str, &[u8]) -> bool| {
        let names: Vec<_> =
            files.iter().filter(|(name, bytes)| test(name, bytes)).map(|file| file.0).collect();
        (!names.is_empty()).then_some(names)
    };
    matching(&is_named).or_else(|| matching(&looks_right)).ok_or_else(|| {
        let verdict =
            if submission.files.by_path.is_empty() { Verdict::MissingFile } else { Verdict::NeedsReview };
        Failure::new(verdict, "the submission has no Racket file")
            .with([Evidence::text(format!("It holds: {}.", submission.listing))])
    })
}

/// Backups, and what Racket or an archiver made.
fn is_left_over(path: &Path) -> bool {
    path.iter().map(|part| part.to_string_lossy()).any(|part| {
        part.starts_with(['.', '#'])
            || part.ends_with('~')
            || part.ends_with(".bak")
            || ["compiled", "__MACOSX"].contains(&&*part)
    })
}

/// From the reply to `load`: what was adapted in a program that loaded.
pub fn loaded(reply: Reply) -> Result<Adaptations, Failure> {
    let in_rackets_words = |verdict, lead: &str, words: String| {
        let first = clip(words.lines().next().unwrap_or_default(), 300);
        let all = Evidence::quote("Racket said:", words.as_bytes(), Keep::Start(3));
        Failure::new(verdict, format!("{lead}: {first}")).with(all.filter(|_| words.contains('\n')))
    };
    let endless = |what: &str| {
        Failure::new(Verdict::BuildFailed, format!("the program {what} as it loaded")).with([Evidence::text(
            "Look for a definition or a top-level call that uses a function which never ends.",
        )])
    };
    Err(match reply {
        Reply::Loaded(adaptations) => return Ok(adaptations),
        Reply::Raised(raised) => {
            in_rackets_words(Verdict::BuildFailed, "the program does not load", raised.error)
        }
        Reply::Unclear(words) => in_rackets_words(
            Verdict::NeedsReview,
            "the program does not load here",
            words,
        )
        .with([Evidence::text(
            "It may load where it was written, with another file, picture, library or version of Racket.",
        )]),
        Reply::Ambiguous(names) => Failure::new(
            Verdict::NeedsReview,
            format!("several files may be the program ({}); keep one", listed(&names)),
        ),
        Reply::Timeout(site) | Reply::Delayed(site) => endless(&format!("ran out of time{site}")),
        Reply::Memory(site) => endless(&format!("ran out of memory{site}")),
        Reply::Ready | Reply::Answer(_) | Reply::Examined(_) | Reply::Broken(_) => {
            driver_failed(b"a reply came out of turn")
        }
    })
}
