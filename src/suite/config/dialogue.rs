//! The steps under `dialogue`, as they are written.

use serde::Deserialize;

use super::values::{ExitKey, Parsed, Phrase};
use crate::base::input_error::InvalidValue;
use crate::base::text::unknown;
use crate::judge::{Compare, DialogueStep};

/// One item of the list: a bare word, or keys.
#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct DialogueStepKeys {
    /// A line to type, once the program waits for input.
    send: Option<Parsed<Phrase>>,
    /// Text that the program must print next. It may hold patterns.
    expect: Option<Parsed<Phrase>>,
    /// The same, on standard error.
    expect_stderr: Option<Parsed<Phrase>>,
    /// The program must ask for input again.
    reject: bool,
    /// Ends the program's input.
    end_input: bool,
    /// The program must have printed nothing more.
    end_output: bool,
    /// The program must end, with this status or with `any`.
    exit: Option<Parsed<ExitKey>>,
}

pub struct DialogueItem(pub DialogueStepKeys);

impl DialogueStepKeys {
    pub const WORDS: [&str; 3] = ["reject", "end_input", "end_output"];

    pub fn of_word(word: &str) -> Result<Self, InvalidValue> {
        let [reject, end_input, end_output] = Self::WORDS.map(|known| known == word);
        if ["send", "expect", "expect_stderr", "exit"].contains(&word) {
            return Err(format!("`{word}` needs a colon and a value after it").into());
        }
        if !Self::WORDS.contains(&word) {
            return Err(unknown("step", word, Self::WORDS).into());
        }
        Ok(Self { reject, end_input, end_output, ..Self::default() })
    }

    fn step(&self, compare: &Compare) -> Result<DialogueStep, InvalidValue> {
        let text = |key: &Option<Parsed<Phrase>>| key.as_ref().map(|text| text.0.0.clone());
        let line = |text: String| if text.ends_with('\n') { text } else { text + "\n" };
        let exit = match self.exit.map(|exit| exit.0) {
            Some(ExitKey::Recorded) => {
                return Err("nothing is recorded for a dialogue; give the status".into());
            }
            Some(ExitKey::Rule(rule)) => Some(DialogueStep::Exit(rule)),
            None => None,
        };
        let given = [
            text(&self.send).map(line).map(DialogueStep::Send),
            text(&self.expect).map(DialogueStep::Expect),
            text(&self.expect_stderr).map(DialogueStep::ExpectOnStderr),
            self.reject.then_some(DialogueStep::Reject),
            self.end_input.then_some(DialogueStep::EndInput),
            self.end_output.then_some(DialogueStep::EndOutput),
            exit,
        ];
        let mut given = given.into_iter().flatten();
        let step = given.next().ok_or("this step has no value; write an empty line as \"\", and put text that starts with `#` in quotes")?;
        if given.next().is_some() {
            return Err("each step needs a line of its own that starts with `-`".into());
        }
        if let DialogueStep::Expect(text) | DialogueStep::ExpectOnStderr(text) = &step {
            if text.is_empty() {
                return Err("this step expects no text, so it could never fail".into());
            }
            compare.search(text, b"")?;
        }
        Ok(step)
    }
}

/// An error comes with the index of its step.
pub fn steps(items: &[DialogueItem], compare: &Compare) -> Result<Vec<DialogueStep>, (usize, InvalidValue)> {
    let (mut steps, mut is_input_ended) = (Vec::new(), false);
    for (index, DialogueItem(keys)) in items.iter().enumerate() {
        let step = keys.step(compare).map_err(|cause| (index, cause))?;
        if matches!(steps.last(), Some(DialogueStep::Exit(_))) {
            return Err((index, "no step can follow `exit`".into()));
        }
        if is_input_ended
            && matches!(step, DialogueStep::Send(_) | DialogueStep::Reject | DialogueStep::EndInput)
        {
            return Err((index, "this step needs the program's input, which `end_input` has closed".into()));
        }
        is_input_ended |= step == DialogueStep::EndInput;
        steps.push(step);
    }
    if steps.is_empty() { Err((0, "this dialogue has no steps".into())) } else { Ok(steps) }
}
