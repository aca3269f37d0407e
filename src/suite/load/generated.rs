//! Cases that have no folder: a generator makes their scripts, and an oracle their answers.

use std::path::Path;

use crate::base::file_set::Digest;
use crate::base::input_error::{InputError, InvalidValue};
use crate::base::text::unknown;
use crate::engine::generator::{Generator, Scope, Topic};
use crate::engine::{ScriptError, Seeded, Source};
use crate::suite::config::keys::{GenerateKeys, SuiteFile};
use crate::suite::model::defaults::Defaults;
use crate::suite::model::oracle::no_game;
use crate::suite::{Case, LoadPurpose, Oracle, Suite, read_text};

/// Beside `suite.yaml`, so that the suite can be shared without it.
pub const SECRET_FILE: &str = "secret-seed.txt";
/// How the name of a generated case begins.
pub const GENERATED: &str = "generated-";
const MOST_SCRIPTS: u16 = 1000;

/// A generated case, before its script is made.
pub struct PlannedCase<'a> {
    pub id: String,
    pub group: String,
    hidden: bool,
    oracle: &'a dyn Oracle,
    generator: &'a dyn Generator,
    scope: Scope,
    seed: u64,
}

/// The topics that were named, or else those up to `stage`, or else all that are no rulings.
pub fn choose_topics(
    all: &[Topic],
    names: &[String],
    stage: Option<usize>,
) -> Result<Vec<Topic>, InvalidValue> {
    if let Some(name) = names.iter().find(|name| !all.iter().any(|topic| topic.name == **name)) {
        return Err(unknown("topic", name, all.iter().map(|topic| &*topic.name)).into());
    }
    let last = all.iter().map(|topic| topic.stage).max().unwrap_or(1);
    if stage.is_some_and(|stage| !(1..=last).contains(&stage)) {
        return Err(format!("the stages run from 1 to {last}").into());
    }
    let is_chosen = |topic: &&Topic| {
        let by_stage = stage.map_or(names.is_empty(), |stage| topic.stage <= stage);
        names.contains(&topic.name) || (by_stage && !topic.is_ruling)
    };
    Ok(all.iter().filter(is_chosen).cloned().collect())
}

pub fn plan<'a>(
    root: &Path,
    keys: &SuiteFile,
    defaults: &Defaults,
    oracle_and_generator: Option<(&'a dyn Oracle, &'a dyn Generator)>,
) -> Result<Vec<PlannedCase<'a>>, InputError> {
    let mut planned = Vec::new();
    for (group, group_keys) in keys.groups.iter().flatten() {
        let Some(GenerateKeys { scripts, seed, topics, stage }) = &group_keys.generate else { continue };
        let invalid = |cause: String| defaults.yaml.error_at(&["groups", group, "generate"], cause);
        let (oracle, generator) = oracle_and_generator
            .ok_or_else(|| invalid("only a suite with a `game` can generate cases".into()))?;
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
        let all = generator.topics(&defaults.options);
        let own = all.iter().any(|topic| topic.name == *group && stage.is_none()).then(|| group.clone());
        let names = topics.as_ref().map_or(Vec::from_iter(own), |names| names.0.clone());
        let topics = choose_topics(&all, &names, *stage).map_err(|error| invalid(error.0))?;
        for (number, focus) in (1..=scripts.get()).zip(topics.iter().cycle()) {
            let id = format!("{group}/{GENERATED}{number:03}");
            let others = topics.iter().map(|topic| topic.name.clone()).collect();
            planned.push(PlannedCase {
                // One script that leaks gives away neither the secret nor any other script.
                seed: Digest::default().add(secret.trim()).add(&id).number(),
                id,
                group: group.clone(),
                hidden: group_keys.hidden.unwrap_or(true),
                oracle,
                generator,
                scope: Scope { focus: focus.name.clone(), others, options: defaults.options.clone() },
            });
        }
    }
    Ok(planned)
}

impl PlannedCase<'_> {
    pub fn make(&self, defaults: &Defaults, purpose: LoadPurpose) -> Result<Case, InputError> {
        let source = self.generator.generate(&self.scope, &mut Seeded::new(self.seed));
        let case = self.oracle.case_for(defaults, &self.id, &self.scope.focus, source, purpose).map_err(
            |error| {
                defaults
                    .yaml
                    .error_at(&["groups", &self.group, "generate"], format!("{}: {}", self.id, error.cause))
            },
        )?;
        Ok(Case { hidden: self.hidden, ..case })
    }
}

impl Suite {
    /// A case for a script of this suite, run and judged as the suite's own are.
    /// `rule` is what a referee judges.
    pub fn case_for(&self, id: &str, rule: &str, source: Source) -> Result<Case, ScriptError> {
        self.oracle.as_ref().ok_or_else(no_game)?.case_for(
            &self.defaults,
            id,
            rule,
            source,
            LoadPurpose::Marking,
        )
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

impl Case {
    /// Whether it has no folder.
    pub fn is_generated(&self) -> bool {
        self.game.is_some() && self.folder.as_os_str().is_empty()
    }
}
