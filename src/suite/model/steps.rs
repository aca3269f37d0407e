//! What a suite says about its steps, and the steps that a copy without the reference carries.

use std::collections::BTreeMap;
use std::path::Path;

use super::case::Case;
use crate::base::file_set::{Digest, read_input};
use crate::base::input_error::InputError;
use crate::base::text::{decode, normalize_newlines};
use crate::judge::{BoardRule, Steps};
use crate::suite::config::steps::{StepKeys, StepsKey};
use crate::suite::config::yaml::YamlFile;

/// `pack` writes this beside `suite.yaml`. It holds places in the expected files, and nothing of the reference.
pub const STEPS_FILE: &str = "steps.json";

/// By [`Case::steps_key`].
pub type RecordedSteps = BTreeMap<String, Steps>;

#[derive(Debug)]
pub struct StepSettings {
    pub source: StepSource,
    pub board: BoardRule,
}

/// How a suite knows which output answers which line of input.
#[derive(Debug)]
pub enum StepSource {
    Off,
    Prompts(Vec<String>),
    Reference,
    Recorded(RecordedSteps),
}

impl StepSettings {
    pub fn read(
        yaml: &YamlFile,
        key: Option<&StepsKey>,
        root: &Path,
        has_reference: bool,
    ) -> Result<Self, InputError> {
        let StepKeys { prompt, board } = match key {
            Some(StepsKey::Off) => return Ok(Self { source: StepSource::Off, board: BoardRule::NoBoard }),
            Some(StepsKey::Stated(keys)) => keys,
            None => &StepKeys::default(),
        };
        let board = match board.as_deref().map(str::trim) {
            None => BoardRule::Guess,
            Some("none") => BoardRule::NoBoard,
            Some("") => {
                let cause = "give the characters that the board is made of, in quotes, or `none`";
                return Err(yaml.error_at(&["steps", "board"], cause));
            }
            Some(cells) => BoardRule::MadeOf(cells.into()),
        };
        let source = match prompt {
            Some(prompts)
                if prompts.0.is_empty() || prompts.0.iter().any(|prompt| prompt.trim().is_empty()) =>
            {
                let cause = "give the text with which the program asks for a line, in quotes, such as \"> \"";
                return Err(yaml.error_at(&["steps", "prompt"], cause));
            }
            Some(prompts) => StepSource::Prompts(prompts.0.clone()),
            None if has_reference => StepSource::Reference,
            None => recorded(&root.join(STEPS_FILE))?,
        };
        Ok(Self { source, board })
    }
}

fn recorded(path: &Path) -> Result<StepSource, InputError> {
    if !path.is_file() {
        return Ok(StepSource::Off);
    }
    let damaged = |error: serde_json::Error| {
        let cause = "this is not the file that `playmark pack` wrote; get a new copy of the suite, or remove this file";
        InputError::at(path, Some(error.line().max(1)), cause)
    };
    serde_json::from_str(&decode(&read_input(path)?)).map(StepSource::Recorded).map_err(damaged)
}

impl Case {
    /// Names its input and expected output, so that recorded steps are never used for an edited case.
    pub fn steps_key(&self) -> String {
        let expected = normalize_newlines(self.expected.stdout.as_deref().unwrap_or_default());
        Digest::default().add(&self.run.input).add(expected).finish()
    }

    /// Whether its output is compared directly, and is no built-in game's.
    pub fn may_have_steps(&self) -> bool {
        matches!(self.kind, super::case_kind::CaseKind::Transcript)
            && self.game.is_none()
            && self.expected.checker.is_none()
            && self.expected.filter.is_none()
            && !self.expected.compare.patterns
            && !self.expected.compare.ignores_prompts
    }
}
