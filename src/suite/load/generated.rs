//! Cases that have no folder: a game's generator makes their scripts, and its engine their transcripts.

use std::path::Path;

use crate::base::file_set::Digest;
use crate::base::input_error::{InputError, InvalidValue};
use crate::base::text::unknown;
use crate::engine::scripts::{Generator, Scope, Topic};
use crate::engine::{ScriptError, Seeded, Source};
use crate::suite::config::keys::{GenerateKeys, SuiteFile};
use crate::suite::model::case::GameScript;
use crate::suite::model::defaults::Defaults;
use crate::suite::{Case, CaseKind, LoadPurpose, Suite, read_text};

/// Beside `suite.yaml`, so that the suite can be shared without it.
pub const SECRET_FILE: &str = "secret-seed.txt";
/// How the name of a generated case begins.
pub const GENERATED: &str = "generated-";
const MOST_SCRIPTS: u16 = 1000;

/// A generated case, before its script is made.
pub struct PlannedCase {
    pub id: String,
    pub group: String,
    hidden: bool,
    generator: Generator,
    scope: Scope,
    seed: u64,
}

/// The topics that were named, or else those up to `stage`, or else all that are no rulings.
pub fn choose_topics(
    all: &[Topic],
    names: &[String],
    stage: Option<usize>,
) -> Result<Vec<Topic>, InvalidValue> {
    if let Some(name) = names.iter().find(|name| !all.iter().any(|topic| topic.name == *name)) {
        return Err(unknown("topic", name, all.iter().map(|topic| topic.name)).into());
    }
    let last = all.iter().map(|topic| topic.stage).max().unwrap_or(1);
    if stage.is_some_and(|stage| !(1..=last).contains(&stage)) {
        return Err(format!("the stages run from 1 to {last}").into());
    }
    let is_chosen = |topic: &&Topic| {
        let by_stage = stage.map_or(names.is_empty(), |stage| topic.stage <= stage);
        names.iter().any(|name| name == topic.name) || (by_stage && !topic.is_ruling)
    };
    Ok(all.iter().filter(is_chosen).copied().collect())
}

pub fn plan(root: &Path, keys: &SuiteFile, defaults: &Defaults) -> Result<Vec<PlannedCase>, InputError> {
    let mut planned = Vec::new();
    for (group, group_keys) in keys.groups.iter().flatten() {
        let Some(GenerateKeys { scripts, seed, topics, stage }) = &group_keys.generate else { continue };
        let invalid = |cause: String| defaults.yaml.error_at(&["groups", group, "generate"], cause);
        let generator = defaults.game.and_then(|game| game.generator);
        let generator =
            generator.ok_or_else(|| invalid("only a suite with a `game` can generate cases".into()))?;
        if scripts.get() > MOST_SCRIPTS {
            return Err(invalid(format!("a group can generate at most {MOST_SCRIPTS} scripts")));
        }
        let secret = match seed {
            Some(seed) => seed.clone(),
            None if root.join(SECRET_FILE).exists() => read_text(&root.join(SECRET_FILE))?,
            None => String::new(),
        };
        if secret.trim().is_empty() {
            let cause =
                format!("this needs a secret: any text, as `seed` or in {SECRET_FILE} beside this file");
            return Err(invalid(cause));
        }
        let all = (generator.topics)(&defaults.options);
        let own = all.iter().any(|topic| topic.name == group && stage.is_none()).then(|| group.clone());
        let names = topics.as_ref().map_or(Vec::from_iter(own), |names| names.0.clone());
        let topics = choose_topics(&all, &names, *stage).map_err(|error| invalid(error.0))?;
        for (number, focus) in (1..=scripts.get()).zip(topics.iter().cycle()) {
            let id = format!("{group}/{GENERATED}{number:03}");
            let others = topics.iter().map(|topic| topic.name).collect();
            planned.push(PlannedCase {
                // One script that leaks gives away neither the secret nor any other script.
                seed: Digest::default().add(secret.trim()).add(&id).number(),
                id,
                group: group.clone(),
                hidden: group_keys.hidden.unwrap_or(true),
                generator,
                scope: Scope { focus: focus.name, others, options: defaults.options.clone() },
            });
        }
    }
    Ok(planned)
}

impl PlannedCase {
    pub fn make(&self, defaults: &Defaults, purpose: LoadPurpose) -> Result<Case, InputError> {
        let source = (self.generator.generate)(&self.scope, &mut Seeded::new(self.seed));
        let case =
            case_from_source(defaults, &self.id, self.scope.focus, source, purpose).map_err(|error| {
                defaults
                    .yaml
                    .error_at(&["groups", &self.group, "generate"], format!("{}: {}", self.id, error.cause))
            })?;
        Ok(Case { hidden: self.hidden, ..case })
    }
}

impl Suite {
    /// A case for a script of this suite's game, run and judged as the suite's own are.
    /// `rule` is what a referee judges.
    pub fn case_for(&self, id: &str, rule: &str, source: Source) -> Result<Case, ScriptError> {
        case_from_source(&self.defaults, id, rule, source, LoadPurpose::Marking)
    }
}

/// Stored results and the names of saved cases hold this, so it must not follow the shape of a type.
pub fn digest_of(source: &Source) -> Digest {
    let mut digest = Digest::default();
    digest.add(&source.script).add(source.seed.to_le_bytes());
    for texts in [&source.options, &source.files] {
        digest.add((texts.len() as u64).to_le_bytes());
        texts.iter().for_each(|(name, text)| _ = digest.add(name).add(text));
    }
    digest
}

fn case_from_source(
    defaults: &Defaults,
    id: &str,
    rule: &str,
    mut source: Source,
    purpose: LoadPurpose,
) -> Result<Case, ScriptError> {
    let game = defaults.game.ok_or_else(|| ScriptError::new(1, "this suite has no game"))?;
    for (name, value) in &defaults.options {
        source.options.entry(name.clone()).or_insert_with(|| value.clone());
    }
    let script = (game.read)(&source)?;
    let too_long = || ScriptError::new(1, "its transcript is longer than `limits.output`");
    let expected = script.transcript(defaults.limits.output).ok_or_else(too_long)?;
    let mut case = defaults.blank_case(id);
    script.files().into_iter().for_each(|(name, text)| case.run.files.add(name, text, false));
    if let Some(name) = script.variant().filter(|_| !defaults.builds.is_empty()) {
        let lacking = || {
            ScriptError::new(1, unknown("build variant", name, defaults.builds.keys().map(String::as_str)))
        };
        case.run.variant = defaults.builds.get_index_of(name).ok_or_else(lacking)?;
    }
    let referee = defaults.referee.filter(|_| purpose == LoadPurpose::Marking);
    case.kind = CaseKind::judged_by(referee.map(|make| make(&source, rule)).transpose()?);
    case.hash = Digest::default().add(id).add(digest_of(&source).hex()).finish();
    case.run.seed = source.seed;
    case.run.input = script.canonical().into_bytes();
    case.expected.stdout = Some(expected.into_bytes());
    case.game = Some(GameScript { source, script, rule: rule.into(), follows_engine: true });
    Ok(case)
}

impl Case {
    /// Whether it has no folder.
    pub fn is_generated(&self) -> bool {
        self.game.is_some() && self.folder.as_os_str().is_empty()
    }
}
