//! Cases that have no folder: a generator makes their scripts, and an oracle their answers.

use std::path::Path;

use crate::base::file_set::Digest;
use crate::base::input_error::{InputError, InvalidValue};
use crate::base::text::unknown;
use crate::engine::generator::{Generator, Scope, Topic};
use crate::engine::{ScriptError, Seeded, Source};
use crate::suite::config::keys::{GenerateKeys, SuiteFile};
use crate::suite::model::case::Expected;
use crate::suite::model::defaults::Defaults;
use crate::suite::model::oracle::no_game;
use crate::suite::{Case, LoadPurpose, Oracle, Suite, read_text};

/// Beside `suite.yaml`, so that the suite can be shared without it.
pub const SECRET_FILE: &str = "secret-seed.txt";
/// How the name of a generated case begins.
pub const GENERATED: &str = "generated-";
const MOST_SCRIPTS: u16 = 1000;
const MOST_ATTEMPTS: usize = 30;

/// A generated case, before its script is made.
pub struct PlannedCase<'a> {
    pub id: String,
    pub group: String,
    hidden: bool,
    oracle: &'a dyn Oracle,
    /// `None` if the answer takes a run of the reference.
    generator: Option<&'a dyn Generator>,
    scope: Scope,
    seed: u64,
}

/// A generated case whose input is chosen, and answered, by running the reference.
pub struct PendingCase {
    pub id: String,
    seed: u64,
}

impl PendingCase {
    /// The seed of each input to try, until the reference accepts one. This is part of the suite format.
    pub fn seeds(&self) -> impl Iterator<Item = u64> {
        (0..MOST_ATTEMPTS).map(|attempt| Digest::default().add(format!("{} {attempt}", self.seed)).number())
    }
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
    oracle: Option<&'a dyn Oracle>,
    generator: Option<&'a dyn Generator>,
) -> Result<Vec<PlannedCase<'a>>, InputError> {
    let mut planned = Vec::new();
    for (group, group_keys) in keys.groups.iter().flatten() {
        let Some(GenerateKeys { scripts, seed, topics, stage }) = &group_keys.generate else { continue };
        let invalid = |cause: String| defaults.yaml.error_at(&["groups", group, "generate"], cause);
        let Some(oracle) = oracle.filter(|_| generator.is_some() || keys.generator.is_some()) else {
            let cause =
                "only a suite with a `game`, or with a `reference` and a `generator`, can generate cases";
            return Err(invalid(cause.into()));
        };
        let generator = generator.filter(|_| oracle.program().is_none());
        if generator.is_none() && (topics.is_some() || stage.is_some()) {
            return Err(invalid("only a `game` has `topics` and a `stage`".into()));
        }
        if generator.is_none() && defaults.comparison.compare.patterns {
            let cause = "a generated case has no patterns, so it would fail a right program whose output varies; \
                         move `patterns: true` to the `compare` of the cases that need it, or use a checker";
            return Err(invalid(cause.into()));
        }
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
        let all = generator.map_or(vec![Topic::whole_program()], |game| game.topics(&defaults.options));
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
    pub fn pending(&self) -> Option<PendingCase> {
        self.generator.is_none().then(|| PendingCase { id: self.id.clone(), seed: self.seed })
    }

    pub fn make(&self, defaults: &Defaults, purpose: LoadPurpose) -> Result<Case, InputError> {
        let generate =
            |generator: &dyn Generator| generator.generate(&self.scope, &mut Seeded::new(self.seed));
        let source = self.generator.map(generate).unwrap_or_default();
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
        if let Some(base) = self.base_of(&source) {
            return Ok(self.case_like(base, id, source));
        }
        let oracle = self.oracle.as_ref().ok_or_else(no_game)?;
        let mut case = oracle.case_for(&self.defaults, id, rule, source, LoadPurpose::Marking)?;
        // A generated case must be the same whichever other cases were selected.
        if oracle.program().is_some() && self.pending.iter().all(|pending| pending.id != id) {
            self.look_for_every_file(&mut case);
        }
        Ok(case)
    }

    /// Puts in the cases that were pending, now that they have inputs and answers.
    pub fn complete(&mut self, answered: Vec<Case>) {
        let mut digest = Digest::default();
        digest.add(&self.hash);
        for case in answered {
            digest.add(&case.hash);
            let fill = |place: &mut Case| {
                if place.id == case.id {
                    // Its own checker knows what it is worth.
                    let checker = place.expected.checker.take();
                    place.expected = Expected { checker, ..case.expected.clone() };
                    place.run = case.run.clone();
                    place.hash = case.hash.clone();
                }
            };
            for place in &mut self.cases {
                fill(place);
                place.covers.iter_mut().for_each(fill);
            }
        }
        self.hash = digest.finish();
        self.pending.clear();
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
    source.args.iter().flatten().for_each(|word| _ = digest.add(word));
    digest
}

impl Case {
    /// Whether it has no folder.
    pub fn is_generated(&self) -> bool {
        (self.game.is_some() || self.is_transcript()) && self.folder.as_os_str().is_empty()
    }
}
