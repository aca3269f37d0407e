//! What `generator` names: a grammar, or staff's own program.

use std::path::Path;
use std::sync::Arc;

use crate::base::input_error::InputError;
use crate::engine::generator::Generator;
use crate::suite::config::generator::GeneratorKeys;
use crate::suite::config::keys::SuiteFile;
use crate::suite::config::limits::BUILD_LIMITS;
use crate::suite::config::yaml::YamlFile;
use crate::suite::model::reference::GeneratorProgram;
use crate::suite::{Recipe, StaffFiles, grammar};

/// At most one of the two is there.
pub type GrammarOrProgram = (Option<Arc<dyn Generator>>, Option<GeneratorProgram>);

pub fn read(yaml: &YamlFile, suite: &SuiteFile, root: &Path) -> Result<GrammarOrProgram, InputError> {
    let Some(keys) = suite.generator.as_ref().map(|key| &key.0) else { return Ok((None, None)) };
    let refuse = |cause| Err(yaml.error_at(&["generator"], cause));
    if suite.reference.is_none() {
        return refuse("a `generator` needs a `reference`, which gives the right output for its inputs");
    }
    if suite.interactor.is_some() {
        return refuse("a suite with an `interactor` cannot have a `generator`");
    }
    let gives_text =
        keys.setup.is_some() || keys.commands.is_some() || keys.args.is_some() || !keys.files.is_empty();
    let is_grammar = gives_text || keys.ending.is_some() || keys.length.is_some() || !keys.words.is_empty();
    let has_program_keys = keys.run.is_some() || keys.build.is_some() || keys.limits.is_some();
    match &keys.program {
        Some(_) if is_grammar => refuse("a generator is a grammar or a `program`, not both"),
        Some(name) => Ok((None, Some(program(yaml, keys, root, name)?))),
        None if has_program_keys => {
            refuse("`build`, `run` and `limits` need `program`, the generator's source")
        }
        None if gives_text => Ok((Some(Arc::new(grammar::compile(yaml, keys)?)), None)),
        None => refuse("a generator needs `setup`, `commands`, `args` or `files`, or else a `program`"),
    }
}

fn program(
    yaml: &YamlFile,
    keys: &GeneratorKeys,
    root: &Path,
    name: &str,
) -> Result<GeneratorProgram, InputError> {
    let invalid = |cause: String| yaml.error_at(&["generator"], cause);
    let source = StaffFiles::named(root, name).map_err(|cause| invalid(cause.0))?;
    let own_build = keys.build.clone().map(|line| line.0.0);
    let (build, run) = match keys.run.clone().filter(|run| !run.0.is_empty()) {
        Some(run) => (own_build, run.0),
        None if own_build.is_some() => {
            return Err(invalid("this generator needs `run`, the command that starts it".into()));
        }
        None => Recipe::of(&source.files).map(|recipe| (recipe.build, recipe.run)).map_err(|why| {
            invalid(format!("{why}, so give the generator's `run`, and its `build` if it has one"))
        })?,
    };
    let limits = keys.limits.unwrap_or_default().over(BUILD_LIMITS);
    Ok(GeneratorProgram { path: root.join(name), source, build, run, limits })
}
