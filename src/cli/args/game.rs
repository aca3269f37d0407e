//! The flags that set a game up, which `replay` and `play` share.

use clap::Args;

use crate::base::input_error::InputError;
use crate::suite::GameSource;

#[derive(Args)]
pub struct GameArgs {
    /// The seed of the game's random choices
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// One of the game's options, or one of its files as in map=FILE. May be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = pair)]
    set: Vec<(String, String)>,
}

fn pair(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(key, value)| (key.into(), value.into())).ok_or("expected KEY=VALUE")
}

impl GameArgs {
    pub fn has_options(&self) -> bool {
        !self.set.is_empty()
    }

    pub fn apply(&self, game_source: &mut GameSource) -> Result<(), InputError> {
        game_source.source.seed = self.seed.unwrap_or(game_source.source.seed);
        self.set.iter().try_for_each(|(key, value)| game_source.set(key, value))
    }
}
