//! Whether make builds again all that a change affects, and nothing else.

use std::path::Path;

use super::experiment::{MOST_TRIED, code_files};
use super::trial::Trial;
use crate::base::file_set::has_exact_extension;
use crate::base::text::{quoted, quoted_list};
use crate::runner::make_log::Call;
use crate::source::{Finding, FindingKind};

/// With nothing changed, make does nothing.
pub fn targets(trial: &Trial) -> Vec<Finding> {
    let calls = &trial.log.again.calls;
    // A link that follows a needless compile is no fault of its own.
    let has_compile = calls.iter().any(|call| !call.is_link);
    let outputs = calls.iter().filter(|call| call.is_link != has_compile).flat_map(|call| &call.outputs);
    let finding = |output: &String| {
        let sentence = format!(
            "make builds {} again although nothing has changed; a rule's target should be the file that it makes",
            quoted(output)
        );
        trial.broken(trial.text.rule_for(output), sentence)
    };
    outputs.map(finding).collect()
}

/// A change to one source compiles that source alone.
pub fn objects(trial: &Trial) -> Vec<Finding> {
    let log = trial.log;
    for (source, call) in trial.own_sources(&log.build) {
        let after_change = log.after_change.get(source).into_iter().flat_map(|step| step.compiled());
        // What is compiled on every run is a fault of the targets.
        let needless = after_change.map(|(other, _)| other).filter(|other| !log.again.compiles(other));
        let mut others: Vec<&str> = call.sources.iter().map(String::as_str).chain(needless).collect();
        others.retain(|other| !log.files_behind(other).any(|file| file == source));
        others.retain(|other| trial.files.get(other).is_some() && !trial.excused.contains(other));
        others.sort_unstable();
        others.dedup();
        if !others.is_empty() {
            let sentence = format!(
                "a change to {} also compiles {}; give each source file a rule for its own object file",
                quoted(source),
                quoted_list(others, 3)
            );
            return vec![trial.broken(trial.text.rule_for(call.product_of(source)), sentence)];
        }
    }
    Vec::new()
}

/// A change to a source, or to a header that it includes, compiles it and links the program again.
pub fn prerequisites(trial: &Trial) -> Vec<Finding> {
    let log = trial.log;
    let sources = trial.own_sources(&log.build);
    if !sources.is_empty() && sources.iter().all(|(source, _)| log.again.compiles(source)) {
        let sentence = "make compiles every file each time, so no prerequisite decides what is built";
        return vec![trial.broken(None, sentence.into())];
    }
    let mut findings = Vec::new();
    for (source, call) in sources {
        findings.extend(missed_changes(trial, source, call));
        findings.extend(missed_link(trial, source, call.product_of(source)));
    }
    findings.extend(unbuilt_objects(trial));
    if code_files(trial.files).count() > MOST_TRIED {
        let sentence = format!("the prerequisites of only the first {MOST_TRIED} files could be tried");
        findings.push(trial.text.finding(FindingKind::Unsure, None, sentence));
    }
    findings
}

fn missed_changes(trial: &Trial, source: &str, call: &Call) -> Option<Finding> {
    let log = trial.log;
    // To include a `.c` file is a fault of the code.
    let is_fair = |file: &&str| {
        *file == source || !(trial.excused.contains(file) || has_exact_extension(Path::new(file), &["c"]))
    };
    let is_missed = |file: &&str| log.after_change.get(*file).is_some_and(|step| !step.compiles(source));
    let missed: Vec<&str> = log.files_behind(source).filter(is_fair).filter(is_missed).collect();
    let (product, first) = (call.product_of(source), *missed.first()?);
    let why = if first == source { String::new() } else { format!(", which {} includes", quoted(source)) };
    let sentence = format!(
        "make does not build {} again after a change to {}{why}; add {} to the prerequisites",
        quoted(product),
        quoted_list(&missed, 4),
        if missed.len() == 1 { "it" } else { "them" }
    );
    Some(trial.broken(trial.text.rule_for(product), sentence))
}

fn missed_link(trial: &Trial, source: &str, object: &str) -> Option<Finding> {
    let uses_it = |call: &&Call| call.is_link && call.inputs.iter().any(|input| input == object);
    let program = trial.log.build.calls.iter().find(uses_it)?.outputs.first()?;
    let after_change = trial.log.after_change.get(source).filter(|step| step.compiles(source))?;
    if after_change.calls.iter().any(|call| uses_it(&call)) {
        return None;
    }
    let sentence = format!(
        "make does not link {} again after {} has changed; add it to the prerequisites",
        quoted(program),
        quoted(object)
    );
    Some(trial.broken(trial.text.rule_for(program), sentence))
}

/// Objects that a link names, and that nothing has made.
fn unbuilt_objects(trial: &Trial) -> Vec<Finding> {
    let build = &trial.log.build;
    let is_made = |object: &String| {
        build.files.contains_key(object) || build.calls.iter().any(|call| call.outputs.contains(object))
    };
    let mut findings = Vec::new();
    for link in build.calls.iter().filter(|call| call.is_link) {
        let program = link.outputs.first().map_or("", String::as_str);
        let objects = link.inputs.iter().filter(|input| input.ends_with(".o") && !input.starts_with('/'));
        findings.extend(objects.filter(|object| !is_made(object)).map(|object| {
            let sentence = format!(
                "{} is linked from {}, which make never builds; add it to the prerequisites",
                quoted(program),
                quoted(object)
            );
            trial.broken(trial.text.rule_for(program), sentence)
        }));
    }
    findings
}
