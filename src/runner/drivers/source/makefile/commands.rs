//! What reaches the compiler: variables, flags, and the macro of another build.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::experiment::CODE;
use super::text::Variable;
use super::trial::Trial;
use crate::base::file_set::has_exact_extension;
use crate::base::text::{decode, quoted, quoted_list};
use crate::runner::make_log::{Call, Step};
use crate::source::{Finding, FindingKind};

/// Flags in one row mean the same.
const SAME_FLAGS: &[&[&str]] = &[
    &["-ansi", "--ansi", "-std=c89", "-std=c90", "-std=iso9899:1990"],
    &["-std=gnu89", "-std=gnu90"],
    &["-std=c17", "-std=c18"],
    &["-pedantic", "--pedantic", "-Wpedantic", "-pedantic-errors"],
    &["-Wextra", "-W"],
    &["-g", "-g2", "-g3", "-ggdb", "-ggdb3"],
];

static COMMENT_OR_STRING: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r#"(?s)/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#).ok());

/// Some variable decides what is run, and no command spells out what an unused one holds.
pub fn variables(trial: &Trial) -> Vec<Finding> {
    let (variables, matter) = (trial.text.variables(), &trial.log.variables_that_matter);
    let is_spelt_out = |variable: &Variable| {
        let holds_value = |call: &Call| {
            variable.value.split_whitespace().all(|word| call.words.iter().any(|other| other == word))
        };
        !variable.value.is_empty() && trial.log.build.calls.iter().any(holds_value)
    };
    let unused = variables.iter().filter(|variable| !matter.contains(variable.name));
    let passed_over =
        unused.filter(|variable| !trial.text.refers_to(variable.name) && is_spelt_out(variable));
    let mut findings = Vec::from_iter(passed_over.map(|Variable { name, line, .. }| {
        let sentence = format!(
            "the variable `{name}` is never used; write `$({name})` where a command spells out its value"
        );
        trial.broken(Some(line), sentence)
    }));
    // An `override` cannot be given another value, so only its text can tell.
    let is_fixed_and_used =
        |variable: &Variable| variable.line.is_override() && trial.text.refers_to(variable.name);
    if findings.is_empty() && matter.is_empty() && !variables.iter().any(is_fixed_and_used) {
        let sentence = "no variable of the makefile is used to build the program";
        findings.push(trial.broken(variables.first().map(|variable| variable.line), sentence.into()));
    }
    findings
}

/// Each of `wanted` is a flag, or several with `|` between them of which one is enough.
pub fn flags(trial: &Trial, wanted: &[String]) -> Vec<Finding> {
    let mut findings = Vec::new();
    for choice in wanted {
        let flags: Vec<&str> = choice.split('|').map(str::trim).collect();
        let lacks_it = |call: &Call| !flags.iter().any(|flag| has_flag(call, flag));
        let named = flags.iter().map(quoted).collect::<Vec<_>>().join(" or ");
        let written = flags.iter().find_map(|flag| trial.text.line_with(flag));
        let written = written.or_else(|| trial.text.line_with("FLAGS"));
        if flags.iter().any(|flag| flag.starts_with("-l")) {
            let mut links = trial.log.build.calls.iter().filter(|call| call.is_link).peekable();
            if links.peek().is_some() && links.all(lacks_it) {
                findings.push(trial.broken(written, format!("the program is linked without {named}")));
            }
            continue;
        }
        for (step, when) in [(&trial.log.build, ""), (&trial.log.switched, " in the other build")] {
            let mut without = trial.own_sources(step);
            without.retain(|(_, call)| lacks_it(call));
            let Some((source, call)) = without.first() else { continue };
            let sources = quoted_list(without.iter().map(|(source, _)| source), 3);
            let sentence = format!("the flag {named} is not in force when make compiles {sources}{when}");
            // If only some sources lack it, their own rule is at fault.
            let is_passed_elsewhere = trial.log.build.calls.iter().any(|call| !lacks_it(call));
            let rule = trial.text.rule_for(call.product_of(source));
            let line = if is_passed_elsewhere { rule.or(written) } else { written.or(rule) };
            findings.push(trial.broken(line, sentence));
            break;
        }
    }
    findings
}

/// Whether the call has this flag or its like, and no other flag that undoes it.
fn has_flag(call: &Call, flag: &str) -> bool {
    let row = SAME_FLAGS.iter().find(|row| row.contains(&flag));
    let is_it = |word: &str| word == flag || row.is_some_and(|row| row.contains(&word));
    let is_standard = |word: &str| word.starts_with("-std=") || SAME_FLAGS[0].contains(&word);
    let words = || {
        call.words
            .iter()
            .map(String::as_str)
            .map(|word| word.strip_prefix('-').filter(|rest| rest.starts_with("-std=")).unwrap_or(word))
    };
    if is_standard(flag) {
        return words().rfind(|word| is_standard(word)).is_some_and(is_it);
    }
    let Some(warning) = flag.strip_prefix("-W") else { return words().any(is_it) };
    let opposite = format!("-Wno-{warning}");
    !words().any(|word| word == "-w")
        && words().rfind(|word| is_it(word) || *word == opposite).is_some_and(is_it)
}

/// The switch changes what is compiled. `has_variants` says whether the code tests any macro that it does not define.
pub fn conditional(trial: &Trial, switch: &str, has_variants: bool) -> Vec<Finding> {
    let (log, typed) = (trial.log, quoted(format!("make {switch}")));
    let line = trial.text.line_with(switch.split('=').next().unwrap_or(switch));
    if log.switched.compiled().next().is_none() {
        return vec![trial.broken(line, format!("{typed} compiles nothing"))];
    }
    if has_other_code(&log.build, &log.switched) {
        return Vec::new();
    }
    let mut changed = BTreeSet::new();
    for (source, call) in log.switched.compiled() {
        let Some((_, usual)) = log.build.compiled().find(|(other, _)| *other == source) else { continue };
        for setting in macros(call).symmetric_difference(&macros(usual)) {
            let name = setting[2..].split(['=', '(']).next().unwrap_or_default();
            if setting.starts_with("-i") || log.files_behind(source).any(|file| mentions(trial, file, name)) {
                return Vec::new();
            }
            changed.insert(name.to_owned());
        }
    }
    if changed.is_empty() {
        let sentence = format!("{typed} gives the compiler the same macros as a plain `make` does");
        return vec![trial.broken(line, sentence)];
    }
    let sentence = format!(
        "{typed} sets the macro {}, but no file that is compiled with it tests that macro",
        quoted_list(&changed, 3)
    );
    // Code with no other build at all lacks a feature, and pays for that elsewhere.
    let kind = if has_variants { FindingKind::Broken } else { FindingKind::Evidence };
    let line = changed.iter().find_map(|name| trial.text.line_with(&format!("-D{name}"))).or(line);
    vec![trial.text.finding(kind, line, sentence)]
}

/// Whether the other build picks another source, or writes a header of its own.
fn has_other_code(usual: &Step, other: &Step) -> bool {
    let is_new_code = |(path, sum): (&String, &String)| {
        has_exact_extension(Path::new(path), CODE) && usual.files.get(path) != Some(sum)
    };
    other.compiled().any(|(source, _)| !usual.compiles(source)) || other.files.iter().any(is_new_code)
}

/// Its `-D`, `-U` and `-include` flags, each joined to its value.
fn macros(call: &Call) -> BTreeSet<String> {
    let (mut found, mut words) = (BTreeSet::new(), call.words.iter());
    while let Some(word) = words.next() {
        if ["-D", "-U", "-include"].contains(&word.as_str()) {
            found.extend(words.next().map(|value| format!("{word}{value}")));
        } else if word.starts_with("-D") || word.starts_with("-U") {
            found.insert(word.clone());
        }
    }
    found
}

fn mentions(trial: &Trial, file: &str, name: &str) -> bool {
    let Some((data, noise)) = trial.files.get(file).zip(COMMENT_OR_STRING.as_ref()) else { return false };
    let text = decode(&data.bytes);
    let code = noise.replace_all(&text, " ");
    code.split(|letter: char| !letter.is_alphanumeric() && letter != '_').any(|word| word == name)
}
