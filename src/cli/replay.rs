//! `playmark replay`

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::Args;

use super::exit::{Error, Exit};
use crate::engine::{AnyGame, Options, Recording};
use crate::files::{MAX_BYTES, read_up_to};
use crate::games;
use crate::problem::Problem;
use crate::suite::{INPUT_FILE, read_script_settings, suite_game};
use crate::text::{decode, unknown};

/// Print the transcript that a game's engine gives for a case or a script
#[derive(Args)]
#[command(
    after_help = "Examples:\n  playmark replay cases/freefall/laser/three-at-most\n  echo 1  0 7 1 1  2 | playmark replay --game freefall"
)]
pub struct Replay {
    /// A case's folder, or with --game a script [default: standard input]
    #[arg(value_name = "CASE|SCRIPT", required_unless_present = "game")]
    path: Option<PathBuf>,
    /// The game to play
    #[arg(long, value_parser = games::named)]
    game: Option<AnyGame>,
    /// The seed of the game's random choices [default: the case's, or 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// One of the game's options. May be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = pair)]
    set: Vec<(String, String)>,
}

fn pair(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(key, value)| (key.into(), value.into())).ok_or("expected KEY=VALUE")
}

impl Replay {
    pub fn run(self) -> Result<Exit, Error> {
        let recording = self.recording()?;
        let mut out = BufWriter::with_capacity(64 << 10, io::stdout().lock());
        let mut written = Ok(());
        recording.print(&mut |step| {
            written = out.write_all(step.as_bytes());
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        match written.and_then(|()| out.flush()) {
            // The reader, such as `head`, has all that it wants.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Error::machine(format!("cannot write the output: {error}")))
            }
            _ => Ok(Exit::Success),
        }
    }

    fn recording(self) -> Result<Box<dyn Recording>, Error> {
        let path = self.path.filter(|path| path != Path::new("-"));
        let case = match &path {
            Some(path) if path.is_dir() => Some(path.as_path()),
            Some(path) if self.game.is_none() && path.ends_with(INPUT_FILE) => path.parent(),
            _ => None,
        };
        let (seed, mut options) = case.map(read_script_settings).transpose()?.unwrap_or((0, Options::new()));
        let script = case.map(|case| case.join(INPUT_FILE)).or(path.clone());
        let name = script.as_deref().unwrap_or(Path::new("<stdin>"));
        let bytes = match &script {
            Some(path) => std::fs::File::open(path).and_then(|file| read_up_to(file, 0, MAX_BYTES)),
            None => read_up_to(io::stdin(), 0, MAX_BYTES),
        };
        let text = decode(&bytes.map_err(|error| Problem::unreadable(name, &error))?);
        let game = match (self.game, case) {
            (None, Some(case)) => suite_game(&Path::new(".").join(case))?,
            (game, _) => game,
        };
        let game = game
            .ok_or_else(|| Problem::new(name, "this is not in a suite that has a `game`, so give --game"))?;
        options.extend(self.set);
        if let Some(key) = options.keys().find(|key| !game.options.contains(&key.as_str())) {
            return Err(Error::usage(unknown("option", key, game.options.iter().copied())));
        }
        Ok(game
            .read(&text, &options, self.seed.unwrap_or(seed))
            .map_err(|error| Problem::at(name, Some(error.line), error.cause))?)
    }
}
