//! `audit --fix`

use std::path::PathBuf;

use super::counterexample::simplest_counterexample;
use crate::analysis::hunt::Finding;
use crate::authoring::{CaseMetadata, NewCase};
use crate::base::input_error::{InvalidValue, display_path};
use crate::base::text::quoted;
use crate::engine::Source;
use crate::engine::mistake::Mistake;
use crate::suite::Suite;

/// Saves a shrunk case that catches `mistake`, in `group` or else that of its topic. Returns the case's folder.
pub fn add_case(suite: &Suite, mistake: &Mistake, group: Option<&str>) -> Result<PathBuf, InvalidValue> {
    let script =
        || simplest_counterexample(suite, mistake).ok_or("no script that this suite allows shows it".into());
    save(suite, mistake.name, mistake.topic, group, script)
}

/// The same for what a hunt found in the wrong program called `name`.
pub fn add_found_case(
    suite: &Suite,
    name: &str,
    find: &Finding,
    group: Option<&str>,
) -> Result<PathBuf, InvalidValue> {
    let name = name.replace(|letter: char| !letter.is_alphanumeric(), "-");
    save(suite, &name, &find.topic, group, || Ok(find.source.clone()))
}

fn save(
    suite: &Suite,
    name: &str,
    topic: &str,
    group: Option<&str>,
    script: impl FnOnce() -> Result<Source, InvalidValue>,
) -> Result<PathBuf, InvalidValue> {
    let game = suite.game().ok_or("the suite has no game")?;
    let group = group.unwrap_or(topic);
    let has_points = suite.scheme.groups.iter().any(|other| other.name == group && !other.points.is_zero());
    if suite.lists_groups && !has_points {
        return Err(
            format!("no group {} with points was selected; name one with --into", quoted(group)).into()
        );
    }
    let source = script()?;
    let folder = suite.root.join(group).join(format!("catches-{name}"));
    let is_refereed = suite.is_refereed();
    let about = CaseMetadata { rule: (is_refereed && group != topic).then_some(topic), description: None };
    let place = NewCase::reserve(&folder).map_err(|problem| problem.to_string())?;
    place.save(game, &source, about).map_err(|error| format!("{}: {error}", display_path(&folder)))?;
    Ok(folder)
}
