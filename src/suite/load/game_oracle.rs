//! A built-in game as an oracle.

use std::path::Path;
use std::sync::Arc;

use super::generated::digest_of;
use crate::base::file_set::Digest;
use crate::base::text::unknown;
use crate::engine::generator::Generator;
use crate::engine::mistake::Mistake;
use crate::engine::{AnyGame, ScriptError, Source};
use crate::suite::model::case::GameScript;
use crate::suite::model::defaults::Defaults;
use crate::suite::{Answer, Blessing, Case, CaseKind, LoadPurpose, Oracle, Suite};

impl Oracle for AnyGame {
    fn bless(&self, cases: &[Case], _: &mut dyn FnMut(&Path) -> Vec<Blessing>) -> Vec<Blessing> {
        let bless = |case: &Case| {
            Ok(case.changes(Answer { stdout: case.transcript()?, extra: case.expected.extra.clone() }))
        };
        cases.iter().map(bless).collect()
    }

    fn case_for(
        &self,
        defaults: &Defaults,
        id: &str,
        rule: &str,
        mut source: Source,
        purpose: LoadPurpose,
    ) -> Result<Case, ScriptError> {
        for (name, value) in &defaults.options {
            source.options.entry(name.clone()).or_insert_with(|| value.clone());
        }
        let script = (self.read)(&source)?;
        let too_long = || ScriptError::new(1, "its transcript is longer than `limits.output`");
        let expected = script.transcript(defaults.limits.output).ok_or_else(too_long)?;
        let mut case = defaults.blank_case(id);
        script.files().into_iter().for_each(|(name, text)| case.run.files.add(name, text, false));
        if let Some(name) = script.variant().filter(|_| !defaults.builds.is_empty()) {
            let lacking = || {
                ScriptError::new(
                    1,
                    unknown("build variant", name, defaults.builds.keys().map(String::as_str)),
                )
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

    fn generator(&self) -> Option<Arc<dyn Generator>> {
        Some(Arc::new(self.generator?))
    }

    fn hunt_budget(&self, _: &Suite) -> usize {
        self.hunt_budget
    }

    fn mistakes(&self) -> &'static [Mistake] {
        (self.mistakes)()
    }

    fn game(&self) -> Option<&AnyGame> {
        Some(self)
    }
}
