//! `playmark replay`

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::Args;

use crate::base::file_set::{MAX_BYTES, read_up_to};
use crate::base::input_error::InputError;
use crate::base::text::decode;
use crate::cli::args::GameArgs;
use crate::cli::{Error, Exit};
use crate::engine::{AnyGame, DynScript, Source};
use crate::games;
use crate::suite::{GameSource, INPUT_FILE, LoadPurpose, generated_case, read_text, select};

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
    /// Print what a program is given, its files included, instead of what it should print
    #[arg(long)]
    input: bool,
    #[command(flatten)]
    game_args: GameArgs,
}

impl Replay {
    pub fn run(self) -> Result<Exit, Error> {
        let (wants_input, recording) = (self.input, self.recording()?);
        let mut out = BufWriter::with_capacity(64 << 10, io::stdout().lock());
        let mut written = Ok(());
        let mut print = |text: &str| {
            written = out.write_all(text.as_bytes());
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        if wants_input {
            let files =
                recording.files().into_iter().map(|(name, text)| format!("{name}:\n{text}{INPUT_FILE}:\n"));
            let _ = print(&files.chain([recording.canonical()]).collect::<String>());
        } else {
            recording.print(&mut print);
        }
        match written.and_then(|()| out.flush()) {
            // The reader, such as `head`, has all that it wants.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Error::machine(format!("cannot write the output: {error}")))
            }
            _ => Ok(Exit::Success),
        }
    }

    fn recording(self) -> Result<Box<dyn DynScript>, InputError> {
        let stdin = Path::new("<stdin>");
        let generated = self.path.as_deref().filter(|path| generated_case(path).is_some());
        let mut game_source = match (self.path.as_deref().filter(|path| *path != Path::new("-")), self.game) {
            (Some(case), _) if generated.is_some() => generated_source(case)?,
            (Some(case), game) if case.is_dir() => GameSource::case_alone(case, game)?,
            (Some(script), None) if script.ends_with(INPUT_FILE) => {
                GameSource::case_alone(&script.with_file_name(""), None)?
            }
            (Some(script), Some(game)) => GameSource::new(game, Source::new(read_text(script)?), script),
            (None, Some(game)) => {
                let bytes = read_up_to(io::stdin(), 0, MAX_BYTES)
                    .map_err(|error| InputError::unreadable(stdin, &error))?;
                GameSource::new(game, Source::new(decode(&bytes)), stdin)
            }
            (Some(path), None) if !path.exists() => {
                return Err(InputError::unreadable(path, &io::ErrorKind::NotFound.into()));
            }
            (script, None) => {
                let cause = "this is not a case's folder, so give --game";
                return Err(InputError::new(script.unwrap_or(stdin), cause));
            }
        };
        self.game_args.apply(&mut game_source)?;
        game_source.parse()
    }
}

fn generated_source(path: &Path) -> Result<GameSource, InputError> {
    let suite = select(&[path.into()], None)?.remove(0).load(LoadPurpose::Expected, &[])?;
    let game_source = suite
        .and_then(|suite| Some(GameSource::new(*suite.game()?, suite.cases[0].source().cloned()?, path)));
    game_source.ok_or_else(|| InputError::new(path, "the suite generates no case of this name"))
}
