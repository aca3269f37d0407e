//! What makes a case interactive: a `dialogue`, an `interactor`, or `prompts: ignore`.

use bstr::ByteSlice;

use super::case_keys::CaseKeys;
use crate::base::file_set::Digest;
use crate::base::input_error::InputError;
use crate::judge::{DialogueStep, MOST_TYPED_LINES};
use crate::suite::config::dialogue::{DialogueItem, steps};
use crate::suite::model::defaults::Defaults;
use crate::suite::{Case, CaseKind, EXPECTED_FILE, FILES_FOLDER, INPUT_FILE, STDERR_FILE};

impl CaseKeys<'_> {
    /// Gives `case`, which has been read as a plain one, its kind.
    pub(super) fn add_interaction(&self, mut case: Case, defaults: &Defaults) -> Result<Case, InputError> {
        let own =
            self.keys.interactor.as_ref().map(|keys| defaults.checkers.load_interactor(&keys.0)).transpose();
        let own = own.map_err(|cause| self.error_at(&["interactor"], cause))?;
        match (&self.keys.dialogue, own) {
            (Some(_), Some(_)) => {
                return Err(
                    self.error_at(&["interactor"], "a case has a `dialogue` or an `interactor`, not both")
                );
            }
            (Some(items), None) => self.add_dialogue(&mut case, items)?,
            (None, own) => {
                let Some(interactor) = own.or_else(|| defaults.interactor.clone()) else {
                    return self.check_comparison(&case).map(|()| case);
                };
                if case.expected.checker.is_some() || case.expected.filter.is_some() {
                    let cause = "an interactor judges this case, so it cannot use a checker or a filter";
                    return Err(InputError::new(&self.path, cause));
                }
                case.hash = Digest::default().add(&case.hash).add(&interactor.source.hash).finish();
                case.kind = CaseKind::Interactive(Box::new(interactor));
            }
        }
        let extra = &case.expected.extra;
        if case.game.is_some() || extra.stderr.is_some() || !extra.files.is_empty() {
            let cause = "a case with a dialogue or an interactor cannot play a `game`, or compare standard error or files";
            return Err(InputError::new(&self.path, cause));
        }
        Ok(case)
    }

    fn add_dialogue(&self, case: &mut Case, items: &[DialogueItem]) -> Result<(), InputError> {
        let unused = [(INPUT_FILE, Some(&case.run.input)), (EXPECTED_FILE, case.expected.stdout.as_ref())];
        if let Some((name, _)) = unused.iter().find(|(_, text)| text.is_some_and(|text| !text.is_empty())) {
            let cause = "this case has a `dialogue`, so this file would not be used; remove it";
            return Err(InputError::new(&self.path.join(name), cause));
        }
        let steps = steps(items, &case.expected.compare)
            .map_err(|(index, cause)| self.error_at(&["dialogue", &format!("[{index}]")], cause))?;
        for step in &steps {
            match step {
                DialogueStep::Send(text) => case.run.input.extend_from_slice(text.as_bytes()),
                DialogueStep::Exit(rule) => case.expected.exit = *rule,
                _ => {}
            }
        }
        // The suite's tools are for its other cases.
        (case.expected.checker, case.expected.filter) = (None, None);
        case.kind = CaseKind::Dialogue(steps);
        Ok(())
    }

    fn check_comparison(&self, Case { run, expected, game, .. }: &Case) -> Result<(), InputError> {
        let compare = &expected.compare;
        if game.is_some() && (compare.ignores_prompts || compare.patterns) {
            return Err(InputError::new(
                &self.path,
                "a game's transcript cannot be compared with `prompts` or `patterns`",
            ));
        }
        if compare.ignores_prompts && run.input.lines().nth(MOST_TYPED_LINES).is_some() {
            let cause = format!(
                "with `prompts: ignore`, an input can have at most {MOST_TYPED_LINES} lines; give this case a `compare` of its own"
            );
            return Err(InputError::at(&self.path.join(INPUT_FILE), Some(MOST_TYPED_LINES + 1), cause));
        }
        let streams = [(EXPECTED_FILE, &expected.stdout), (STDERR_FILE, &expected.extra.stderr)];
        let streams = streams.into_iter().map(|(name, text)| (self.path.join(name), text));
        let files =
            expected.extra.files.iter().map(|(name, text)| (self.path.join(FILES_FOLDER).join(name), text));
        for (path, text) in streams.chain(files).filter(|_| compare.patterns) {
            let checked = compare.check_patterns(text.as_deref().unwrap_or_default());
            checked.map_err(|(line, cause)| InputError::at(&path, Some(line), cause))?;
        }
        Ok(())
    }
}
