//! Whether `make clean` removes what was built, and nothing else.

use std::path::Path;

use super::trial::Trial;
use crate::base::file_set::has_exact_extension;
use crate::base::text::quoted_list;
use crate::source::Finding;

/// A tidy makefile may remove these too, though it did not make them.
const LITTER: &[&str] =
    &["o", "d", "gch", "a", "out", "exe", "log", "bak", "swp", "tmp", "gcda", "gcno", "gcov", "zip"];

pub fn clean(trial: &Trial) -> Vec<Finding> {
    let (log, line) = (trial.log, trial.text.rule_naming("clean"));
    if !log.clean.succeeded && log.clean.said.contains("No rule to make target 'clean'") {
        return vec![trial.broken(None, "the makefile has no `clean` rule".into())];
    }
    let was_handed_in = |path: &&String| trial.files.get(path).is_some();
    let was_built = |path: &String| {
        log.build.calls.iter().any(|call| call.outputs.contains(path))
            || trial.files.get(path).is_some_and(|data| data.is_compiled())
    };
    let is_left = |path: &&String| log.clean.files.contains_key(*path);
    let (handed_in, mut built): (Vec<&String>, Vec<&String>) =
        log.build.files.keys().partition(was_handed_in);
    // This is the experiment's own copy of a makefile with an odd name.
    built.retain(|path| is_left(path) && *path != "Makefile");
    let lost: Vec<&String> =
        handed_in.into_iter().filter(|path| !is_left(path) && !is_litter(path) && !was_built(path)).collect();

    let mut findings = Vec::new();
    if !built.is_empty() {
        let sentence = format!("`make clean` does not remove {}, which make built", quoted_list(built, 4));
        findings.push(trial.broken(line, sentence));
    }
    if !lost.is_empty() {
        let sentence = format!("`make clean` removes {}, which make did not build", quoted_list(lost, 4));
        findings.push(trial.broken(line, sentence));
    }
    findings
}

fn is_litter(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    has_exact_extension(Path::new(path), LITTER)
        || path.contains(".dSYM/")
        || name.ends_with(['~', '#'])
        || name == "core"
        || name.starts_with("vgcore.")
}
