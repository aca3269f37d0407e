//! `source`: rules about the code. Each entry is a group, and each of its rules is a case.

use std::collections::BTreeSet;
use std::path::Path;

use super::case_keys::CaseKeys;
use super::checks::is_plain_name;
use super::groups::curve;
use crate::base::file_set::Digest;
use crate::base::input_error::InputError;
use crate::base::text::{quoted, unknown};
use crate::marks::{Group, Points, Scheme};
use crate::source::rules::{Query, QueryError, Rule, Subject};
use crate::suite::config::keys::SuiteFile;
use crate::suite::config::racket_keys::Percentage;
use crate::suite::config::source_keys::{HEADER_GUARDS, LibraryName, QueryKeys, SourceKeys};
use crate::suite::config::values::{Names, Parsed};
use crate::suite::config::yaml::YamlFile;
use crate::suite::model::case::{Expected, RunSettings, Worth};
use crate::suite::model::defaults::Defaults;
use crate::suite::model::source_rule::{FileChoice, RacketRule, RuleKind, SourceRule, SourceSettings};
use crate::suite::shell::words;
use crate::suite::{Case, CaseKind, StaffFiles};

/// Whether the suite has any use for a submission's code.
pub fn reads_code(keys: &SuiteFile) -> bool {
    !keys.source.is_empty() || keys.manual.values().any(|line| !line.evidence.is_empty())
}

/// `cases` are all of the suite's, whether they were selected or not.
pub fn settings(
    root: &Path,
    keys: &SuiteFile,
    defaults: &Defaults,
    supplied: &StaffFiles,
    cases: &[CaseKeys],
) -> Result<SourceSettings, InputError> {
    let starter = keys.starter.as_ref().map(|folder| StaffFiles::named(root, folder)).transpose();
    let starter = starter.map_err(|cause| defaults.yaml.error_at(&["starter"], cause))?.unwrap_or_default();
    let own_commands = cases.iter().filter_map(|case| case.keys.run.as_ref()).flat_map(|command| &command.0);
    let lines = defaults.builds.values().chain(&defaults.run).chain(&defaults.args).chain(own_commands);
    let command_words =
        Vec::from_iter(BTreeSet::from_iter(lines.flat_map(|line| words(line)).map(String::from)));
    let topics =
        keys.manual.iter().flat_map(|(name, line)| line.evidence.iter().map(|topic| (name.clone(), *topic)));
    let (mut digest, has_unit_tests) = (Digest::default(), !keys.tests.is_empty());
    digest.add(&starter.hash).add(&supplied.hash).add(format!("{:?}", (&command_words, has_unit_tests)));
    Ok(SourceSettings {
        starter,
        command_words,
        has_unit_tests,
        evidence: topics.collect(),
        hash: digest.finish(),
    })
}

#[derive(Default)]
pub struct SourceGroups {
    groups: Vec<Group>,
    pub cases: Vec<Case>,
}

impl SourceGroups {
    /// `is_taken` says whether something else of the suite has a name.
    pub fn read(
        keys: &SuiteFile,
        defaults: &Defaults,
        settings: &SourceSettings,
        is_taken: impl Fn(&str) -> bool,
    ) -> Result<Self, InputError> {
        let (yaml, mut all) = (&defaults.yaml, Self::default());
        for (name, own) in &keys.source {
            let invalid =
                |cause: &str| yaml.error_at(&["source", name], format!("the group {} {cause}", quoted(name)));
            if !is_plain_name(name) {
                return Err(invalid("needs a name of letters, digits and dashes"));
            }
            if keys.manual.contains_key(name) {
                return Err(invalid(
                    "has the name of a line under `manual`; to split that line, name each part and give both `part_of`",
                ));
            }
            if is_taken(name) {
                return Err(invalid("has the name of another group, or of a folder of cases"));
            }
            let rules = rules_of(yaml, name, own)?;
            if let Some(stray) = own.shares.keys().find(|share| rules.iter().all(|(rule, _)| rule != *share))
            {
                let cause = unknown("rule", stray, rules.iter().map(|(rule, _)| rule.as_str()));
                return Err(yaml.error_at(&["source", name, "shares", stray], cause));
            }
            let mut seen = BTreeSet::new();
            if let Some((rule, _)) = rules.iter().find(|(rule, _)| !seen.insert(rule)) {
                return Err(invalid(&format!("has the rule {} twice", quoted(rule))));
            }
            if rules.is_empty() {
                return Err(invalid("has no rule; add one, such as `forbid: [goto]`"));
            }
            if own.evidence_only
                && (own.points.as_ref().is_some_and(|it| !it.0.is_zero()) || !own.caps.is_empty())
            {
                return Err(invalid("is only evidence, so it cannot have `points` or `caps`"));
            }
            let [only, except] =
                [&own.files, &own.except].map(|globs| Vec::from_iter(globs.0.iter().map(|it| &it.0)));
            let files = FileChoice::new(&only, &except)
                .map_err(|error| invalid(&format!("has a bad pattern: {error}")))?;
            let case = |(rule, kind): (String, RuleKind)| {
                let weight = own.shares.get(&rule).map_or(Points::whole(1), |share| share.0.clone());
                let blank = defaults.blank_case(&format!("{name}/{rule}"));
                Case {
                    // The suite's hash has the rule's keys from suite.yaml.
                    hash: Digest::default().add(&*blank.id).add(&settings.starter.hash).finish(),
                    kind: CaseKind::Source(Box::new(SourceRule {
                        kind,
                        files: files.clone(),
                        is_evidence_only: own.evidence_only,
                        settings_hash: settings.hash.clone(),
                    })),
                    description: own.description.clone(),
                    hint: own.hint.clone(),
                    hidden: own.hidden,
                    worth: Worth { points: weight.clone(), weight, parts: Vec::new() },
                    run: RunSettings { command: Vec::new(), ..blank.run },
                    expected: Expected::clean_exit(),
                    ..blank
                }
            };
            let cases: Vec<Case> = rules.into_iter().map(case).collect();
            let weight: Points = cases.iter().map(|case| &case.worth.weight).sum();
            if weight.is_zero() {
                return Err(invalid("gives each of its rules a share of 0"));
            }
            all.groups.push(Group {
                name: name.clone(),
                points: own.points.as_ref().map(|points| points.0.clone()).unwrap_or_default(),
                weight,
                curve: curve(own.curve.as_ref())
                    .map_err(|cause| yaml.error_at(&["source", name, "curve"], cause))?,
                ..Group::default()
            });
            all.cases.extend(cases);
        }
        Ok(all)
    }

    /// Adds each group that still has a case.
    pub fn add_groups(&self, scheme: &mut Scheme) {
        for group in &self.groups {
            scheme.cap = scheme.cap.take().map(|cap| &cap + &group.points);
            if self.cases.iter().any(|case| case.group() == group.name) {
                scheme.checks.push(group.name.clone());
                scheme.groups.push(group.clone());
            }
        }
    }
}

/// Each rule of a group, with its name.
fn rules_of(yaml: &YamlFile, group: &str, keys: &SourceKeys) -> Result<Vec<(String, RuleKind)>, InputError> {
    let mut rules = Vec::new();
    let mut add = |name: String, rule: Rule| rules.push((name, RuleKind::Static(rule)));
    for Parsed(forbidden) in &keys.forbid.0 {
        let cause = format!("`{HEADER_GUARDS}` can only be required");
        let construct =
            forbidden.construct.ok_or_else(|| yaml.error_at(&["source", group, "forbid"], cause))?;
        add(forbidden.name.clone(), Rule::Forbid(Subject::Construct(construct)));
    }
    for Parsed(required) in &keys.require.0 {
        let rule = required.construct.map_or(Rule::HeaderGuards, |it| Rule::Require(Subject::Construct(it)));
        add(required.name.clone(), rule);
    }
    let listed =
        |names: &Names<Parsed<LibraryName>>| Vec::from_iter(names.0.iter().map(|name| name.0.0.clone()));
    let mut add_each = |names, start: &str, rule: fn(String) -> Rule| {
        listed(names).into_iter().for_each(|name| add(format!("{start}-{}", plain(&name)), rule(name)));
    };
    add_each(&keys.forbid_calls, "call", |name| Rule::Forbid(Subject::Call(name)));
    add_each(&keys.require_calls, "call", |name| Rule::Require(Subject::Call(name)));
    add_each(&keys.forbid_imports, "import", |name| Rule::Forbid(Subject::Import(name)));
    add_each(&keys.require_imports, "import", |name| Rule::Require(Subject::Import(name)));
    if let Some(allowed) = &keys.allow_imports {
        add("imports".into(), Rule::AllowImports(listed(allowed)));
    }
    if let Some(most) = keys.max_function_lines {
        add("function-length".into(), Rule::MaxFunctionLines(most.get()));
    }
    for (name, query) in &keys.queries {
        add(name.clone(), query_rule(yaml, group, name, query)?);
    }
    if let Some(Parsed(standard)) = keys.standard {
        rules.push(("standard".into(), RuleKind::Standard(standard)));
    }
    if let Some(makefile) = &keys.makefile {
        let parts = makefile.parts().into_iter();
        rules.extend(parts.map(|(name, part)| (name.into(), RuleKind::Makefile(part, makefile.command()))));
    }
    if keys.generic_list {
        rules.push(("generic-list".into(), RuleKind::GenericList));
    }
    rules.extend(racket_rules(keys).into_iter().map(|(name, rule)| (name.into(), RuleKind::Racket(rule))));
    Ok(rules)
}

fn racket_rules(keys: &SourceKeys) -> Vec<(&'static str, RacketRule)> {
    let mut rules = Vec::new();
    let levels = Vec::from_iter(keys.language_level.0.iter().map(|level| level.0));
    if !levels.is_empty() {
        rules.push(("language-level", RacketRule::Level(levels)));
    }
    if keys.own_tests {
        rules.push(("own-tests", RacketRule::OwnTests));
    }
    for (goal, is_proportional) in [(&keys.min_coverage, false), (&keys.target_coverage, true)] {
        if let Some(Parsed(Percentage(goal))) = goal {
            rules.push(("coverage", RacketRule::Coverage { goal: goal.clone(), is_proportional }));
        }
    }
    rules
}

/// A library's name as a part of a case's id, which is used in paths and filters.
fn plain(name: &str) -> String {
    name.trim_matches(['<', '>', '"', '.']).replace("::", ".").replace(".*", "").replace('/', "-")
}

fn query_rule(yaml: &YamlFile, group: &str, name: &str, keys: &QueryKeys) -> Result<Rule, InputError> {
    let place = ["source", group, "queries", name];
    let invalid = |cause: &str| yaml.error_at(&place, format!("the query {} {cause}", quoted(name)));
    let (key, text, rule, usual): (_, _, fn(Subject) -> Rule, _) = match (&keys.forbid, &keys.require) {
        _ if !is_plain_name(name) => return Err(invalid("needs a name of letters, digits and dashes")),
        (Some(text), None) => ("forbid", text, Rule::Forbid, "this code breaks the rule"),
        (None, Some(text)) => ("require", text, Rule::Require, "the program has nothing that meets the rule"),
        _ => return Err(invalid("needs either `forbid` or `require`")),
    };
    let message = keys.message.as_ref().map_or(format!("{usual} {}", quoted(name)), |own| {
        own.split_whitespace().collect::<Vec<_>>().join(" ").trim_end_matches('.').into()
    });
    let languages = Vec::from_iter(keys.language.0.iter().map(|language| language.0));
    let located = |QueryError { row, cause, .. }| {
        let mut error = yaml.error_at(
            &[&place[..], &[key]].concat(),
            format!("the query {} cannot be used: {cause}", quoted(name)),
        );
        // A query of several lines starts on the line after its key.
        let opens_block =
            |line: &usize| yaml.text.lines().nth(line - 1).is_some_and(|text| text.contains(": |"));
        error.line = error.line.map(|line| if opens_block(&line) { line + 1 + row } else { line });
        error
    };
    Ok(rule(Subject::Query(Query::new(text, &languages, message).map_err(located)?)))
}
