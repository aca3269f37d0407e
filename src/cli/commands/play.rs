//! `playmark play`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::SystemTime;

use clap::Args;
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

use super::play_reference::PlayReference;
use crate::authoring::play::{ExitReason, play};
use crate::authoring::{CaseMetadata, NewCase};
use crate::base::input_error::{InputError, display_path};
use crate::base::notices::Notices;
use crate::cli::args::{GameArgs, RunArgs, SelectionArgs};
use crate::cli::{Console, Error, Exit};
use crate::engine::AnyGame;
use crate::games;
use crate::suite::{GameSource, LoadPurpose, SUITE_FILE, read_text};

/// Play a built-in game or a suite's reference in the terminal, and optionally save it as a case
#[derive(Args)]
#[command(
    after_help = "A built-in game needs 80 columns by 24 rows. Each game shows its keys; `p` pauses and `q` quits.\n\
                  Without --seed, each game is different. A reference takes a line at a time, and Ctrl-D ends its input.\n\n\
                  Examples:\n  playmark play freefall --record cases/freefall/tnt/my-game\n  \
                  playmark play cases/sokoban --record cases/sokoban/tests/my-game"
)]
pub struct Play {
    /// A built-in game, or the folder of a suite
    #[arg(value_name = "GAME|SUITE")]
    game: PathBuf,
    /// Save what was played, with its expected output, in this new or empty folder, even after Ctrl-C or a signal.
    /// Inside the suite it is a case, and `replay` can read it anywhere
    #[arg(long, value_name = "CASE")]
    record: Option<PathBuf>,
    /// Start from where this script leaves off, instead of the built-in level
    #[arg(long, value_name = "SCRIPT")]
    level: Option<PathBuf>,
    #[command(flatten)]
    game_args: GameArgs,
    #[command(flatten)]
    run_args: RunArgs,
}

impl Play {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        let named = games::named(&self.game.to_string_lossy());
        match named {
            Ok(game) => return self.play_game(game, console),
            Err(unknown) if !self.game.exists() => {
                return Err(Error::usage(format!(
                    "{unknown}. To play your own program, give the folder of its suite"
                )));
            }
            Err(_) => {}
        }
        let suite = SelectionArgs::default().one_suite_for(&self.game, LoadPurpose::InputOnly, &[])?;
        if let Some(game) = suite.game() {
            return self.play_game(*game, console);
        }
        suite.refuse_interactor("play")?;
        if suite.reference().is_none() {
            let cause = "this suite has no `game` or `reference`, so there is nothing to play";
            return Err(InputError::new(&suite.root.join(SUITE_FILE), cause).into());
        }
        if self.level.is_some() || self.game_args.has_options() {
            return Err(Error::usage("--level and --set are only for a built-in game"));
        }
        suite.require_run()?;
        PlayReference {
            suite,
            record: self.record.as_deref(),
            seed: self.game_args.seed,
            run_args: &self.run_args,
        }
        .run(console)
    }

    fn play_game(&self, game: AnyGame, console: &mut Console) -> Result<Exit, Error> {
        let clock = || SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| u64::from(time.subsec_micros()));
        let seed = self.game_args.seed.unwrap_or_else(clock);
        let mut source = (game.level)(seed);
        source.seed = seed;
        if let Some(path) = &self.level {
            source.script = read_text(path)?;
        }
        let origin = self.level.as_deref().unwrap_or(Path::new("the built-in level"));
        let mut level = GameSource::new(game, source, origin);
        self.game_args.apply(&mut level)?;
        let mut live = (game.play)(&level.source).map_err(|error| level.explain(error))?;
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
            .and_then(|()| play(&game, &mut *live, console.has_colour(), &interrupted));
        if let (Some(case), Some(path)) = (case, &self.record) {
            case.save(&game, &live.source(), CaseMetadata::default())
                .map_err(|error| Error::machine(format!("{}: {error}", display_path(path))))?;
            console.say(&format!("Recorded {}", display_path(path)));
        }
        match played.map_err(|error| Error::machine(format!("the terminal failed: {error}")))? {
            ExitReason::Quit => Ok(Exit::Success),
            ExitReason::Interrupted => Ok(Exit::Interrupted),
        }
    }
}
