//! The key `steps`, which corrects what is guessed about a program's prompts and board.

use serde::Deserialize;

pub enum StepsKey {
    Off,
    Stated(StepKeys),
}

#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct StepKeys {
    /// The text with which the program asks for each line of input, or a list of such texts.
    pub prompt: Option<Prompts>,
    /// The characters that the board's rows are made of, or `none`.
    pub board: Option<String>,
}

pub struct Prompts(pub Vec<String>);
