//! What a suite's keys and its game give each case.

use std::path::{Path, PathBuf};

use crate::base::input_error::{InputError, display_path};
use crate::base::text::quoted;
use crate::engine::AnyGame;
use crate::judge::ExitRule;
use crate::suite::StaffFiles;
use crate::suite::config::keys::{SeededOrReal, SuiteFile};
use crate::suite::config::limits::RUN_LIMITS;
use crate::suite::config::values::{Builds, ExitKey, InputMode, JudgeBy, Names};
use crate::suite::config::yaml::YamlFile;
use crate::suite::model::checker::Checkers;
use crate::suite::model::defaults::{Defaults, variables};

/// The required files, and what each case starts from.
pub fn defaults(
    yaml: &YamlFile,
    keys: &SuiteFile,
    game: Option<AnyGame>,
    root: &Path,
) -> Result<(Vec<PathBuf>, Defaults), InputError> {
    let assignment = game.map(|game| game.assignment);
    let usual_files: Vec<PathBuf> =
        assignment.iter().flat_map(|assignment| assignment.files).map(PathBuf::from).collect();
    let files = keys.files.as_ref().map_or(usual_files.clone(), Names::paths);
    // The game's build is for the game's files.
    let has_usual_files = usual_files.iter().all(|file| files.contains(file));
    let usual_builds = assignment.filter(|_| has_usual_files).map_or(&[][..], |assignment| assignment.builds);
    let builds = match &keys.build {
        Builds::Variants(variants) => variants.clone(),
        Builds::Unset => usual_builds.iter().map(|&(name, line)| (name.into(), line.into())).collect(),
    };
    if game.is_none() && !keys.options.is_empty() {
        return Err(yaml.error_at(&["options"], "only a suite with a `game` has options"));
    }
    if keys.sanitize && builds.is_empty() {
        let cause = "sanitizers are added by the build, and this suite has no `build`";
        return Err(yaml.error_at(&["sanitize"], cause));
    }
    let usual_run = || Some(assignment?.run?.split(' ').map(String::from).collect());
    let run: Vec<String> = keys.run.clone().map(|run| run.0).or_else(usual_run).unwrap_or_default();
    if run.is_empty()
        && game.is_none()
        && keys.checks.is_empty()
        && keys.tests.is_empty()
        && keys.source.is_empty()
    {
        return Err(lacks_run(yaml));
    }
    if keys.random == Some(SeededOrReal::Seeded) && isolates_python(&run) {
        let cause =
            "Python cannot be seeded when it is started with `-I`, `-E` or `-S`; leave that option out";
        return Err(yaml.error_at(&["run"], cause));
    }
    // Where the game names no command, a suite that gives one has its own kind of program.
    let has_own_program = keys.run.is_some() && assignment.is_some_and(|assignment| assignment.run.is_none());
    let referee = match (keys.judge.map(|judge| judge.0), game.and_then(|game| game.referee)) {
        (Some(JudgeBy::Referee), None) => {
            return Err(yaml.error_at(&["judge"], "this suite has no game with a referee"));
        }
        (Some(JudgeBy::Transcript), _) => None,
        (None, _) if has_own_program => None,
        (_, referee) => referee,
    };
    let (comparison, checkers) =
        (keys.compare.clone().unwrap_or_default(), Checkers::new(root, keys.supply.clone()));
    let checker = comparison.checker.as_ref().map(|checker| checkers.load(checker)).transpose();
    let interactor = keys.interactor.as_ref().map(|keys| checkers.load_interactor(&keys.0)).transpose();
    let usual_exit = if game.is_some() { ExitRule::Any } else { ExitRule::Status(0) };
    let defaults = Defaults {
        referee,
        hidden_groups: (keys.groups.iter().flatten())
            .filter(|(_, keys)| keys.hidden == Some(true))
            .map(|(name, _)| name.clone())
            .collect(),
        real_clock: keys.clock == Some(SeededOrReal::Real),
        clock_is_given: keys.clock.or(keys.random) == Some(SeededOrReal::Seeded),
        seeds_interpreters: keys.random == Some(SeededOrReal::Seeded),
        game,
        yaml: yaml.clone(),
        options: keys.options.clone(),
        builds,
        run,
        limits: keys.limits.over(RUN_LIMITS),
        input: keys.input.map_or(InputMode::Text, |input| input.0),
        args: keys.args.clone().map(|args| args.0).unwrap_or_default(),
        env: variables(&keys.env).collect(),
        comparison,
        checker: checker.map_err(|cause| yaml.error_at(&["compare", "checker"], cause))?,
        interactor: interactor.map_err(|cause| yaml.error_at(&["interactor"], cause))?,
        checkers,
        exit: keys.exit.map_or(ExitKey::Rule(usual_exit), |exit| exit.0),
        stderr: keys.stderr,
        output_files: keys.output_files.as_ref().map_or(Vec::new(), Names::paths),
    };
    Ok((files, defaults))
}

/// Whether `run` starts Python so that it does not load the file that seeds it.
fn isolates_python(run: &[String]) -> bool {
    let [program, arguments @ ..] = run else { return false };
    let mut options = arguments.iter().map_while(|argument| argument.strip_prefix('-'));
    program.rsplit('/').next().is_some_and(|name| name.starts_with("python"))
        && options
            .any(|letters| !letters.starts_with(['W', 'X', 'm', 'c']) && letters.contains(['I', 'E', 'S']))
}

pub fn supplied(
    yaml: &YamlFile,
    keys: &SuiteFile,
    root: &Path,
    files: &[PathBuf],
) -> Result<StaffFiles, InputError> {
    let Some(folder) = &keys.supply else { return Ok(StaffFiles::default()) };
    let supplied = StaffFiles::named(root, folder).map_err(|cause| yaml.error_at(&["supply"], cause))?;
    if let Some(name) = files.iter().find(|name| supplied.files.get(name).is_some()) {
        let cause =
            format!("this holds {}, which would replace each student's own", quoted(display_path(name)));
        return Err(yaml.error_at(&["supply"], cause));
    }
    Ok(supplied)
}

/// Only a suite of checks, unit tests or source rules alone can do without it.
pub fn lacks_run(yaml: &YamlFile) -> InputError {
    let cause = "a suite needs `run`, the command that starts the program, or a `game` that gives one";
    yaml.error_at(&["run"], cause)
}
