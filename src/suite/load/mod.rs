//! Reading one suite, and the cases selected from it.

pub mod behaviours;
pub mod case_folder;
pub mod case_keys;
pub mod checks;
pub mod defaults;
pub mod discover;
pub mod filtered;
mod game_oracle;
pub mod game_source;
pub mod generated;
mod generator;
pub mod groups;
mod interaction;
mod leaks;
mod libraries;
pub mod near_names;
mod overruling;
mod source_rules;
mod unit_tests;
pub mod walk;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;
use rayon::prelude::*;

use super::config::keys::{SuiteFile, read_keys};
use super::config::yaml::YamlFile;
use super::model::defaults::Defaults;
use super::model::expected::FILES_FOLDER;
use super::model::reference::ReferenceProgram;
use super::{
    Case, CaseKind, EXPECTED_FILE, LoadPurpose, Oracle, RuleKind, Selection, SourceSettings, StaffFiles,
    StepSettings, Suite,
};
use crate::base::file_set::Digest;
use crate::base::input_error::{InputError, from_here};
use crate::base::text::{pluralize, quoted};
use crate::marks::{ManualLine, Points};
use crate::suite::config::limits::BUILD_LIMITS;
use behaviours::Shares;
use case_keys::CaseKeys;
use defaults::{defaults, lacks_run, supplied};
use generated::plan;
use groups::{GroupTotals, scheme};
use source_rules::SourceGroups;
use unit_tests::UnitTests;
use walk::{CaseFolder, case_folders};

impl Selection {
    /// Returns `None` if no case is selected. `excluded` are folders of submissions
    /// or reports, which are no part of the suite even if they lie inside it.
    pub fn load(&self, purpose: LoadPurpose, excluded: &[&Path]) -> Result<Option<Suite>, InputError> {
        self.load_with(purpose, excluded, true)
    }

    fn load_with(
        &self,
        purpose: LoadPurpose,
        excluded: &[&Path],
        counts_leaks: bool,
    ) -> Result<Option<Suite>, InputError> {
        let root = from_here(&self.root);
        let (yaml, keys) = read_keys(&root)?;
        let scale = keys.scale.clone().map(|scale| scale.0);
        if scale.as_ref().is_some_and(Points::is_zero) {
            return Err(yaml.error_at(&["scale"], "a `scale` of 0 would give everyone 0"));
        }
        let late = keys.late.as_ref().map(|late| late.policy(&yaml)).transpose()?;
        let oracle = oracle(&yaml, &keys, &root)?;
        let (grammar, generator_program) = generator::read(&yaml, &keys, &root)?;
        let generator = grammar.or_else(|| oracle.as_deref().and_then(Oracle::generator));
        let game = oracle.as_deref().and_then(Oracle::game).copied();
        let (files, defaults) = defaults(&yaml, &keys, game, &root)?;
        let supplied = supplied(&yaml, &keys, &root, &files)?;
        if game.is_some() && keys.steps.is_some() {
            return Err(yaml.error_at(&["steps"], "a built-in game has steps of its own; remove `steps`"));
        }
        let steps = StepSettings::read(&yaml, keys.steps.as_ref(), &root, keys.reference.is_some())?;

        let libraries = libraries::libraries(&yaml, &keys, &root)?;

        let checker = defaults.comparison.checker.as_ref().and_then(|checker| checker.source.as_ref());
        let interactor = keys.interactor.as_ref().and_then(|interactor| interactor.0.source.as_ref());
        let for_checks = keys.checks.values().flat_map(|check| &check.supply);
        let for_tests = keys.tests.values().flat_map(|group| &group.source);
        let tools: Vec<PathBuf> = keys
            .supply
            .iter()
            .chain(&keys.starter)
            .chain(checker)
            .chain(interactor)
            .chain(for_checks)
            .chain(for_tests)
            .map(|name| root.join(name))
            .collect();
        let mut excluded = excluded.to_vec();
        excluded.extend(tools.iter().map(PathBuf::as_path));
        excluded.extend(oracle.as_deref().and_then(Oracle::program));
        excluded.extend(generator_program.as_ref().map(|program| &*program.path));
        let students_own = walk::students_own(&self.root, &keys);
        excluded.extend(students_own.iter().map(PathBuf::as_path));
        let folders =
            self.folders(&excluded.iter().filter_map(|path| path.canonicalize().ok()).collect::<Vec<_>>())?;
        let all = first_error(folders.par_iter().map(|folder| CaseKeys::read(&root, folder)).collect())?;
        let shares = Shares::new(&keys, &all)?;
        let mut found = IndexMap::<String, GroupTotals>::new();
        for case in &all {
            let group = found.entry(case.folder.group().into()).or_default();
            group.weight = &group.weight + &shares.own_weight(case);
            group.present = &group.present + &shares.weight(case);
            group.any_selected |= self.includes(&case.folder.id);
        }
        let mut planned = if purpose == LoadPurpose::InputOnly {
            Vec::new()
        } else {
            plan(&root, &keys, &defaults, oracle.as_deref(), generator.as_deref())?
        };
        for case in &planned {
            if all.iter().any(|other| other.folder.id == case.id) {
                let cause = "a generated case has this name; rename the folder";
                return Err(InputError::new(&root.join(&case.id), cause));
            }
            let group = found.entry(case.group.clone()).or_default();
            group.weight = &group.weight + &Points::whole(1);
            group.present = &group.present + &Points::whole(1);
            group.any_selected |= self.includes(&case.id);
        }
        let mut checks = checks::cases(&root, &keys, &defaults, |name| found.contains_key(name))?;
        // A check needs a program's files, and an engine has none.
        let has_program =
            purpose == LoadPurpose::Marking || (purpose == LoadPurpose::Expected && game.is_none());
        if !has_program {
            checks.clear();
        }
        let mut pending: Vec<_> = planned.iter().filter_map(|case| case.pending()).collect();
        if let Some(leaks) = keys.leaks.as_ref().filter(|_| counts_leaks && purpose == LoadPurpose::Marking) {
            let whole = Self { root: self.root.clone(), parts: vec![PathBuf::new()], filter: None };
            let cases = whole.load_with(purpose, &excluded, false)?.map_or(Vec::new(), |suite| suite.cases);
            checks.push(leaks::case(&keys, leaks, &defaults, cases)?);
        }
        let mut tests = UnitTests::read(&root, &keys, &defaults, purpose, |name| found.contains_key(name))?;
        let source = self.source_settings(&root, &keys, &defaults, &supplied, &excluded)?;
        let is_taken =
            |name: &str| found.contains_key(name) || overruling::listed_groups(&keys).any(|it| it == name);
        let mut rules = SourceGroups::read(&keys, &defaults, &source, is_taken)?;
        if !has_program {
            rules.cases.clear();
        }
        let in_all = all.len() + planned.len() + checks.len() + tests.cases.len() + rules.cases.len();
        rules.cases.retain(|case| self.includes(&case.id));
        tests.cases.retain(|case| self.includes(&case.id));
        checks.retain(|case| self.includes(&case.id));
        planned.retain(|case| self.includes(&case.id));
        let selected: Vec<&CaseKeys> = all.iter().filter(|case| self.includes(&case.folder.id)).collect();
        let in_selection =
            selected.len() + planned.len() + checks.len() + tests.cases.len() + rules.cases.len();
        if in_selection == 0 {
            return Ok(None);
        }
        let whole = in_selection == in_all && self.parts.contains(&PathBuf::new());
        let mut scheme = scheme(&yaml, &keys, &found, &shares, whole)?;
        tests.add_groups(&mut scheme);
        checks::add_groups(&mut scheme, &keys, &checks);
        rules.add_groups(&mut scheme);
        overruling::add_to(&mut scheme, &yaml, &keys, &root)?;
        let mut cases =
            first_error(selected.par_iter().map(|case| case.load(&defaults, &shares, purpose)).collect())?;
        cases.extend(first_error(planned.par_iter().map(|case| case.make(&defaults, purpose)).collect())?);
        // A count of leaks runs the cases that were not selected too.
        if checks.iter().all(|case| case.covers.is_empty()) {
            pending.retain(|case| self.includes(&case.id));
        }
        if defaults.game.is_none() && cases.iter().any(|case| case.run.command.is_empty()) {
            return Err(lacks_run(&yaml));
        }
        for case in &mut cases {
            if case.validator_mut().is_none() {
                continue;
            }
            let group = scheme.group(case.group());
            let worth = group.map(|group| &group.points * &case.worth.weight.share_of(&group.weight));
            if let (Some(validator), Some(worth)) = (case.validator_mut(), worth) {
                validator.worth = worth;
            }
        }
        cases.extend(checks.into_iter().chain(tests.cases).chain(rules.cases));
        cases.sort_by(|one, other| one.id.cmp(&other.id));

        cases.iter().try_for_each(|case| refuse_unused(case, &yaml, &root))?;
        require_expected(oracle.is_some(), &cases, purpose)?;
        let mut digest = Digest::default();
        digest.add(&yaml.text);
        keys.supply.iter().for_each(|_| _ = digest.add(&supplied.hash));
        libraries.iter().for_each(|library| _ = digest.add(&library.bytes));
        cases.iter().for_each(|case| _ = digest.add(&case.hash));
        let stale = cases
            .iter()
            .filter(|case| case.script().is_some() && !case.follows_engine() && case.is_compared(purpose));
        let warning =
            "this is not the engine's transcript; unless you changed it on purpose, run `playmark bless`";
        let mut warnings: Vec<InputError> =
            stale.map(|case| InputError::new(&case.folder.join(EXPECTED_FILE), warning)).collect();
        warnings.extend(tests.warnings);
        warnings.extend(near_names::warnings_of_other_suite_files(&root));
        warnings.extend(found.keys().flat_map(|group| shares.warnings(&yaml, group)));
        let referees = cases.iter().filter_map(|case| case.kind.referee());
        let for_referees: BTreeSet<&str> = referees.flat_map(|referee| referee.requires()).copied().collect();
        let rule_kinds = cases
            .iter()
            .filter_map(|case| if let CaseKind::Source(rule) = &case.kind { Some(&rule.kind) } else { None });
        let for_rules: BTreeSet<&str> = rule_kinds.flat_map(RuleKind::requires).copied().collect();
        let mut requires = keys.requires.map_or(Vec::new(), |names| names.0);
        requires.extend(for_referees.union(&for_rules).copied().map(String::from));
        requires.extend(cases.iter().any(|case| !case.covers.is_empty()).then(|| "valgrind".into()));
        let mut suite = Suite {
            name: self.root.file_name().unwrap_or_default().to_string_lossy().into(),
            files,
            supplied,
            libraries,
            builds: defaults.builds.values().cloned().collect(),
            build_limits: keys.build_limits.over(BUILD_LIMITS),
            requires,
            manual: keys
                .manual
                .into_iter()
                .map(|(name, line)| ManualLine {
                    name,
                    points: line.points.0,
                    description: line.description,
                    items: line.items.0,
                })
                .collect(),
            source,
            allow: keys.allow.into_iter().map(|path| path.0.0).collect(),
            sanitize: keys.sanitize,
            steps,
            scheme,
            scale,
            late,
            lists_groups: keys.groups.is_some() || !keys.tests.is_empty() || !keys.source.is_empty(),
            whole,
            visible_only: keys.visible_only,
            tool_paths: tools.iter().filter_map(|path| path.canonicalize().ok()).collect(),
            students_own: students_own.clone(),
            hash: digest.finish(),
            warnings,
            cases,
            oracle,
            generator,
            generator_program,
            pending,
            root,
            defaults,
        };
        if purpose == LoadPurpose::Marking
            && suite.whole
            && !suite.libraries.is_empty()
            && !suite.plays_pages()
        {
            return Err(yaml.error_at(&["libraries"], "only a suite for web pages has `libraries`"));
        }
        if purpose != LoadPurpose::InputOnly {
            suite.warnings.extend(suite.warning_of_changed_reference());
        }
        Ok(Some(suite))
    }

    /// They must be the same whichever cases are selected, so the keys of every case are read.
    fn source_settings(
        &self,
        root: &Path,
        keys: &SuiteFile,
        defaults: &Defaults,
        supplied: &StaffFiles,
        excluded: &[&Path],
    ) -> Result<SourceSettings, InputError> {
        if !source_rules::reads_code(keys) {
            return Ok(SourceSettings::default());
        }
        let whole = Self { root: self.root.clone(), parts: vec![PathBuf::new()], filter: None };
        let folders = whole
            .folders(&excluded.iter().filter_map(|path| path.canonicalize().ok()).collect::<Vec<_>>())?;
        let cases = first_error(folders.par_iter().map(|folder| CaseKeys::read(root, folder)).collect())?;
        source_rules::settings(root, keys, defaults, supplied, &cases)
    }

    /// Every case of each group that a part lies in, since they share its points.
    fn folders(&self, excluded: &[PathBuf]) -> Result<Vec<CaseFolder>, InputError> {
        let mut starts: BTreeSet<&Path> =
            self.parts.iter().map(|part| part.iter().next().map_or(&**part, Path::new)).collect();
        if starts.contains(Path::new("")) {
            starts.retain(|start| *start == Path::new(""));
        }
        let mut folders = Vec::new();
        // A group whose cases are all generated has no folder.
        let has_folder = |start: &&Path| {
            let path = self.root.join(start);
            // A submission may be in the suite's own folder.
            path.exists() && (path == self.root || !excluded.contains(&path))
        };
        for start in starts.into_iter().filter(has_folder) {
            folders.extend(case_folders(&self.root, &self.root.join(start), excluded)?);
        }
        folders.sort_by(|one, other| one.id.cmp(&other.id));
        Ok(folders)
    }
}

/// The same error on every run, whichever thread met one first.
fn first_error<T>(results: Vec<Result<T, InputError>>) -> Result<Vec<T>, InputError> {
    results.into_iter().collect()
}

fn oracle(yaml: &YamlFile, keys: &SuiteFile, root: &Path) -> Result<Option<Arc<dyn Oracle>>, InputError> {
    match (&keys.game, &keys.reference) {
        (Some(_), Some(_)) => {
            Err(yaml.error_at(&["reference"], "a suite has a `game` or a `reference`, not both"))
        }
        (Some(game), None) => Ok(Some(Arc::new(game.0.0))),
        (None, Some(path)) if root.join(path).exists() => {
            Ok(Some(Arc::new(ReferenceProgram(root.join(path)))))
        }
        (None, Some(path)) => {
            Err(yaml.error_at(&["reference"], format!("there is no {} beside this file", quoted(path))))
        }
        (None, None) => Ok(None),
    }
}

/// What would never be looked at must not seem to be.
fn refuse_unused(case: &Case, yaml: &YamlFile, root: &Path) -> Result<(), InputError> {
    let has_tools = case.expected.checker.is_some() || case.expected.filter.is_some();
    let cause = match &case.kind {
        _ if case.source().is_some() && !case.expected.extra.files.is_empty() => {
            "a game's case cannot expect output files; remove `output_files` and expected-files"
        }
        _ if case.is_refereed() && (has_tools || case.expected.extra.stderr.is_some()) => {
            "a referee judges this case, so it cannot use a checker, a filter or expected standard error"
        }
        CaseKind::Page(_) if !case.run.env.is_empty() => "a web page cannot be given `env`",
        CaseKind::Racket(_) if !case.run.env.is_empty() => {
            "Racket cases share a process, so they cannot have `env`"
        }
        _ => return Ok(()),
    };
    Err(if case.is_generated() {
        yaml.error_at(&["groups"], cause)
    } else {
        InputError::new(&root.join(&*case.id), cause)
    })
}

fn require_expected(has_oracle: bool, cases: &[Case], purpose: LoadPurpose) -> Result<(), InputError> {
    let lacks = |case: &Case| {
        let file = case.expected.extra.files.iter().find(|(_, text)| text.is_none());
        let file = file.map(|(name, _)| format!("{FILES_FOLDER}/{}", name.display()));
        case.expected.stdout.is_none().then(|| EXPECTED_FILE.to_owned()).or(file)
    };
    let stored = cases.iter().filter(|case| case.is_compared(purpose) && !case.is_generated());
    let mut lacking = stored.filter_map(|case| Some((case, lacks(case)?)));
    let Some((first, name)) = lacking.next() else { return Ok(()) };
    let others = match lacking.count() {
        0 => String::new(),
        others => format!(" (nor for {})", pluralize(others, "other case")),
    };
    let advice = if has_oracle { "`playmark bless` writes it" } else { "write one" };
    Err(InputError::new(&first.folder, format!("there is no {name} for this case{others}; {advice}")))
}
