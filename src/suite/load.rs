//! Reading one suite, and the cases selected from it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use rayon::prelude::*;

use super::case::{CaseKeys, Defaults};
use super::generated::plan;
use super::policy::Policy;
use super::schema::{BUILD_LIMITS, ClockKey, FORMAT, RUN_LIMITS, SuiteFile, Version};
use super::scheme::{Found, scheme};
use super::values::{Builds, InputMode, JudgeBy};
use super::walk::{CaseFolder, case_folders};
use super::yaml::YamlFile;
use super::{Case, EXPECTED_FILE, Oracle, SUITE_FILE, Selection, Suite};
use crate::files::Digest;
use crate::judge::ExitRule;
use crate::marks::{ManualLine, Points};
use crate::problem::{Problem, from_here};
use crate::text::{count, quoted};

/// What the cases are wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    /// Checking the engine: each must have its expected file.
    Expected,
    /// Marking a program: each must have one, unless it is refereed.
    Marking,
    /// Replaying or blessing.
    InputOnly,
}

impl Selection {
    /// Returns `None` if no case is selected. `foreign` are folders of submissions
    /// or reports, which are no part of the suite even if they lie inside it.
    pub fn load(&self, need: Need, foreign: &[&Path]) -> Result<Option<Suite>, Problem> {
        let root = from_here(&self.root);
        let (yaml, keys) = read_keys(&root)?;
        let policy = Policy::read(&yaml, &keys)?;
        let oracle = oracle(&yaml, &keys, &root)?;
        let (files, defaults) = defaults(&yaml, &keys, &oracle)?;

        let mut foreign = foreign.to_vec();
        if let Oracle::Reference(path) = &oracle {
            foreign.push(path);
        }
        let folders =
            self.folders(&foreign.iter().filter_map(|path| path.canonicalize().ok()).collect::<Vec<_>>())?;
        let all = first_error(folders.par_iter().map(|folder| CaseKeys::read(&root, folder)).collect())?;
        let mut found = IndexMap::<String, Found>::new();
        for case in &all {
            let group = found.entry(case.folder.group().into()).or_default();
            group.weight = &group.weight + &case.weight();
            group.any_selected |= self.includes(&case.folder.id);
        }
        let mut planned = if need == Need::InputOnly { Vec::new() } else { plan(&root, &keys, &defaults)? };
        for case in &planned {
            if all.iter().any(|other| other.folder.id == case.id) {
                return Err(Problem::new(
                    &root.join(&case.id),
                    "a generated case has this name; rename the folder",
                ));
            }
            let group = found.entry(case.group.clone()).or_default();
            group.weight = &group.weight + &Points::whole(1);
            group.any_selected |= self.includes(&case.id);
        }
        let in_all = all.len() + planned.len();
        planned.retain(|case| self.includes(&case.id));
        let selected: Vec<&CaseKeys> = all.iter().filter(|case| self.includes(&case.folder.id)).collect();
        if selected.is_empty() && planned.is_empty() {
            return Ok(None);
        }
        let whole = selected.len() + planned.len() == in_all && self.parts.contains(&PathBuf::new());
        let scheme = scheme(&yaml, &keys, &found, whole)?;
        let mut cases = first_error(selected.par_iter().map(|case| case.load(&defaults, need)).collect())?;
        cases.extend(first_error(planned.par_iter().map(|case| case.make(&defaults, need)).collect())?);
        cases.sort_by(|one, other| one.id.cmp(&other.id));

        require_expected(&oracle, &cases, need)?;
        let mut digest = Digest::default();
        digest.add(&yaml.text);
        cases.iter().for_each(|case| _ = digest.add(&case.hash));
        let stale = cases
            .iter()
            .filter(|case| case.recording.is_some() && !case.follows_engine && case.is_compared(need));
        let warning = "this is not the engine's transcript; if that is not meant, run `playmark bless`";
        let for_referees: BTreeSet<&str> = cases
            .iter()
            .flat_map(|case| &case.referee)
            .flat_map(|referee| referee.requires())
            .copied()
            .collect();
        let requires = keys
            .requires
            .into_iter()
            .flat_map(|names| names.0)
            .chain(for_referees.into_iter().map(String::from))
            .collect();
        Ok(Some(Suite {
            name: self.root.file_name().unwrap_or_default().to_string_lossy().into(),
            files,
            builds: defaults.builds.values().cloned().collect(),
            build_limits: keys.build_limits.over(BUILD_LIMITS),
            requires,
            manual: keys
                .manual
                .into_iter()
                .map(|(name, line)| ManualLine { name, points: line.points.0, description: line.description })
                .collect(),
            allow: keys.allow.into_iter().map(|path| path.0.0).collect(),
            sanitize: keys.sanitize,
            scheme,
            policy,
            lists_groups: keys.groups.is_some(),
            whole,
            hash: digest.finish(),
            warnings: stale.map(|case| Problem::new(&case.folder.join(EXPECTED_FILE), warning)).collect(),
            cases,
            oracle,
            root,
            defaults,
        }))
    }

    /// Every case of each group that a part lies in, since they share its points.
    fn folders(&self, foreign: &[PathBuf]) -> Result<Vec<CaseFolder>, Problem> {
        let mut starts: BTreeSet<&Path> =
            self.parts.iter().map(|part| part.iter().next().map_or(&**part, Path::new)).collect();
        if starts.contains(Path::new("")) {
            starts.retain(|start| *start == Path::new(""));
        }
        let mut folders = Vec::new();
        // A group whose cases are all generated has no folder.
        for start in starts.into_iter().filter(|start| self.root.join(start).exists()) {
            folders.extend(case_folders(&self.root, &self.root.join(start), foreign)?);
        }
        folders.sort_by(|one, other| one.id.cmp(&other.id));
        Ok(folders)
    }
}

pub(super) fn read_keys(root: &Path) -> Result<(YamlFile, SuiteFile), Problem> {
    let yaml = YamlFile::read(&root.join(SUITE_FILE))?;
    if let Some(format) = yaml.parse::<Version>()?.format.filter(|format| !(1..=FORMAT).contains(format)) {
        return Err(
            yaml.problem(&["format"], format!("this playmark reads format {FORMAT}, not format {format}"))
        );
    }
    yaml.parse().map(|keys| (yaml, keys))
}

/// The same error on every run, whichever thread met one first.
fn first_error<T>(results: Vec<Result<T, Problem>>) -> Result<Vec<T>, Problem> {
    results.into_iter().collect()
}

fn oracle(yaml: &YamlFile, keys: &SuiteFile, root: &Path) -> Result<Oracle, Problem> {
    match (&keys.game, &keys.reference) {
        (Some(_), Some(_)) => {
            Err(yaml.problem(&["reference"], "a suite has a `game` or a `reference`, not both"))
        }
        (Some(game), None) => Ok(Oracle::Game(game.0.0)),
        (None, Some(path)) if root.join(path).exists() => Ok(Oracle::Reference(root.join(path))),
        (None, Some(path)) => {
            Err(yaml.problem(&["reference"], format!("there is no {} beside this file", quoted(path))))
        }
        (None, None) => Ok(Oracle::ByHand),
    }
}

/// The required files, and what each case starts from.
fn defaults(yaml: &YamlFile, keys: &SuiteFile, oracle: &Oracle) -> Result<(Vec<PathBuf>, Defaults), Problem> {
    let game = if let Oracle::Game(game) = oracle { Some(*game) } else { None };
    let assignment = game.map(|game| game.assignment);
    let usual_files: Vec<PathBuf> =
        assignment.iter().flat_map(|assignment| assignment.files).map(PathBuf::from).collect();
    let files = keys
        .files
        .as_ref()
        .map_or(usual_files.clone(), |names| names.0.iter().map(|name| name.0.0.clone()).collect());
    // The game's build is for the game's files.
    let has_usual_files = usual_files.iter().all(|file| files.contains(file));
    let usual_builds = assignment.filter(|_| has_usual_files).map_or(&[][..], |assignment| assignment.builds);
    let builds = match &keys.build {
        Builds::Variants(variants) => variants.clone(),
        Builds::Unset => usual_builds.iter().map(|&(name, line)| (name.into(), line.into())).collect(),
    };
    if game.is_none() && !keys.options.is_empty() {
        return Err(yaml.problem(&["options"], "only a suite with a `game` has options"));
    }
    if keys.sanitize && builds.is_empty() {
        return Err(
            yaml.problem(&["sanitize"], "sanitizers are added by the build, and this suite has no `build`")
        );
    }
    let usual_run = || Some(assignment?.run?.split(' ').map(String::from).collect());
    let run: Vec<String> = keys.run.clone().map(|run| run.0).or_else(usual_run).unwrap_or_default();
    if run.is_empty() && game.is_none() {
        return Err(yaml.problem(
            &["run"],
            "a suite needs `run`, the command that starts the program, or a `game` that gives one",
        ));
    }
    // Where the game names no command, a suite that gives one has its own kind of program.
    let has_own_program = keys.run.is_some() && assignment.is_some_and(|assignment| assignment.run.is_none());
    let referee = match (keys.judge.map(|judge| judge.0), game.and_then(|game| game.referee)) {
        (Some(JudgeBy::Referee), None) => {
            return Err(yaml.problem(&["judge"], "this suite has no game with a referee"));
        }
        (Some(JudgeBy::Transcript), _) => None,
        (None, _) if has_own_program => None,
        (_, referee) => referee,
    };
    let defaults = Defaults {
        referee,
        hidden_groups: (keys.groups.iter().flatten())
            .filter(|(_, keys)| keys.hidden == Some(true))
            .map(|(name, _)| name.clone())
            .collect(),
        real_clock: keys.clock == ClockKey::Real,
        game,
        yaml: yaml.clone(),
        options: keys.options.clone(),
        builds,
        run,
        limits: keys.limits.over(RUN_LIMITS),
        input: keys.input.map_or(InputMode::Text, |input| input.0),
        compare: keys.compare.unwrap_or_default(),
        exit: keys
            .exit
            .map_or(if game.is_some() { ExitRule::Any } else { ExitRule::Status(0) }, |exit| exit.0),
    };
    Ok((files, defaults))
}

fn require_expected(oracle: &Oracle, cases: &[Case], need: Need) -> Result<(), Problem> {
    let mut lacking = cases.iter().filter(|case| case.expected.is_none() && case.is_compared(need));
    let Some(first) = lacking.next() else { return Ok(()) };
    let others = match lacking.count() {
        0 => String::new(),
        others => format!(" (nor for {})", count(others, "other case")),
    };
    let advice = if matches!(oracle, Oracle::ByHand) { "write one" } else { "`playmark bless` writes it" };
    Err(Problem::new(&first.folder, format!("there is no expected.txt for this case{others}; {advice}")))
}
