//! The flags that hold `audit` and `hunt` to a part of the handout.

use clap::Args;

use crate::base::input_error::InputError;
use crate::cli::Error;
use crate::engine::generator::Topic;
use crate::suite::{SUITE_FILE, Suite, choose_topics};

#[derive(Args)]
pub struct TopicArgs {
    /// Only this group of the game's shipped suite, such as `laser`. May be repeated
    #[arg(long, value_name = "NAME", visible_alias = "topic")]
    group: Vec<String>,
    /// Only what the handout asks for up to this stage
    #[arg(long, value_name = "N")]
    stage: Option<usize>,
}

impl TopicArgs {
    pub fn choose(&self, suite: &Suite) -> Result<Vec<Topic>, Error> {
        if suite.reference().is_some() {
            if !self.group.is_empty() || self.stage.is_some() {
                return Err(Error::usage("--group and --stage are for a suite with a `game`"));
            }
            return Ok(vec![Topic::whole_program()]);
        }
        if suite.generator().is_none() {
            let cause = match suite.game() {
                Some(_) => "this game has no generator of scripts, so it cannot be hunted or audited",
                None => "this needs a suite with a `game` or a `reference`, which knows the right output",
            };
            return Err(InputError::new(&suite.root.join(SUITE_FILE), cause).into());
        }
        choose_topics(&suite.topics(), &self.group, self.stage).map_err(Error::usage)
    }
}
