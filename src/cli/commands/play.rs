//! `playmark play`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::SystemTime;

use clap::Args;
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

use crate::authoring::play::{ExitReason, play};
use crate::authoring::{CaseMetadata, NewCase};
use crate::base::input_error::display_path;
use crate::base::notices::Notices;
use crate::cli::args::GameArgs;
use crate::cli::{Console, Error, Exit};
use crate::engine::AnyGame;
use crate::games;
use crate::suite::{GameSource, read_text};

/// Play a game in the terminal, and optionally save it as a case
#[derive(Args)]
#[command(
    after_help = "It needs 80 columns by 24 rows. Each game shows its keys; `p` pauses and `q` quits.\n\
                  Without --seed, each game is different.\n\nExample:\n  playmark play freefall --record cases/freefall/tnt/my-game"
)]
pub struct Play {
    /// The game to play
    #[arg(value_parser = games::named)]
    game: AnyGame,
    /// Save the seed, options, script and transcript in this new or empty folder, even after Ctrl-C or a signal.
    /// Inside a suite of that game it is a case, and `replay` can read it anywhere
    #[arg(long, value_name = "CASE")]
    record: Option<PathBuf>,
    /// Start from where this script leaves off, instead of the built-in level
    #[arg(long, value_name = "SCRIPT")]
    level: Option<PathBuf>,
    #[command(flatten)]
    game_args: GameArgs,
}

impl Play {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        let clock = || SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| u64::from(time.subsec_micros()));
        let seed = self.game_args.seed.unwrap_or_else(clock);
        let mut source = (self.game.level)(seed);
        source.seed = seed;
        if let Some(path) = &self.level {
            source.script = read_text(path)?;
        }
        let origin = self.level.as_deref().unwrap_or(Path::new("the built-in level"));
        let mut level = GameSource::new(self.game, source, origin);
        self.game_args.apply(&mut level)?;
        let mut live = (self.game.play)(&level.source).map_err(|error| level.explain(error))?;
        let case = self.record.as_deref().map(NewCase::reserve).transpose()?;
        if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
            let cause = "playing needs a terminal; `playmark replay` runs a script without one";
            return Err(Error::usage(cause));
        }

        // No signal ends the process at once, so the terminal is restored and the recording saved.
        let interrupted = Arc::new(AtomicBool::new(false));
        let listen = |signal| signal_hook::flag::register(signal, Arc::clone(&interrupted)).map(drop);
        let played = [SIGINT, SIGTERM, SIGHUP, SIGQUIT]
            .into_iter()
            .try_for_each(listen)
            .and_then(|()| play(&self.game, &mut *live, console.has_colour(), &interrupted));
        if let (Some(case), Some(path)) = (case, &self.record) {
            case.save(&self.game, &live.source(), CaseMetadata::default())
                .map_err(|error| Error::machine(format!("{}: {error}", display_path(path))))?;
            console.say(&format!("Recorded {}", display_path(path)));
        }
        match played.map_err(|error| Error::machine(format!("the terminal failed: {error}")))? {
            ExitReason::Quit => Ok(Exit::Success),
            ExitReason::Interrupted => Ok(Exit::Interrupted),
        }
    }
}
