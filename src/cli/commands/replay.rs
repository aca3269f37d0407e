//! `playmark replay`

use std::io::{self, BufWriter, IsTerminal, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::Args;

use super::play_reference::cannot_run;
use crate::base::file_set::{MAX_BYTES, read_input, read_up_to};
use crate::base::input_error::InputError;
use crate::base::text::decode;
use crate::cli::args::{GameArgs, RunArgs, SelectionArgs};
use crate::cli::{Console, Error, Exit};
use crate::engine::{AnyGame, DynScript, Source};
use crate::games;
use crate::runner::Unisolated;
use crate::suite::{
    EXPECTED_FILE, GameSource, INPUT_FILE, LoadPurpose, generated_case, read_keys, read_text,
    replays_a_program, select, suite_above,
};

/// Print the transcript that a game's engine or a suite's reference gives for a case or a script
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
    /// Show a reference's output with each line of input where it was typed [default: on a terminal]
    #[arg(long, conflicts_with_all = ["input", "game"])]
    echo: bool,
    #[command(flatten)]
    game_args: GameArgs,
    #[command(flatten)]
    run_args: RunArgs,
}

impl Replay {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        if let Some(folder) = self.case_of_no_game() {
            return self.replay_program(&folder, console);
        }
        if let Some(path) = self.path.as_deref().filter(|path| is_generated_by_reference(path)) {
            return self.replay_generated(path, console);
        }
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
        conclude(written.and_then(|()| out.flush()))
    }

    /// The folder of the case that is named, if it plays no built-in game.
    fn case_of_no_game(&self) -> Option<PathBuf> {
        let path = self.path.as_deref().filter(|_| self.game.is_none())?;
        let folder = if path.ends_with(INPUT_FILE) {
            Path::new(".").join(path).with_file_name("")
        } else {
            path.into()
        };
        (folder.join(INPUT_FILE).is_file() && replays_a_program(&folder)).then_some(folder)
    }

    fn replay_program(&self, folder: &Path, console: &mut Console) -> Result<Exit, Error> {
        if self.game_args.seed.is_some() || self.game_args.has_options() {
            return Err(Error::usage("--seed and --set are only for a built-in game"));
        }
        if !folder.canonicalize().is_ok_and(|real| suite_above(&real).is_some()) {
            return print(&read_input(&folder.join(if self.input { INPUT_FILE } else { EXPECTED_FILE }))?);
        }
        let mut suite = SelectionArgs::default().one_suite_for(folder, LoadPurpose::InputOnly, &[])?;
        if self.input {
            return print(&suite.cases[0].run.input);
        }
        suite.refuse_interactor("replay")?;
        let mut runners = self.run_args.runners(std::slice::from_ref(&suite), &[], Unisolated::Warn)?;
        let runner = runners.start(&suite, console)?;
        if suite.reference().is_some() {
            match runner.reference_output(&suite, &suite.cases[0])? {
                Ok(output) => suite.cases[0].expected.stdout = Some(output),
                Err(failure) => return Ok(cannot_run(&failure, console)),
            }
        }
        let case = &suite.cases[0];
        let Some(output) = &case.expected.stdout else {
            return Err(InputError::new(
                folder,
                "this case has no expected.txt, and its suite has no `reference`",
            )
            .into());
        };
        if !self.echo && !io::stdout().is_terminal() {
            return print(output);
        }
        // A program that has no steps reads all of its input first.
        print(
            &runner
                .with_input_in_place(&suite, case)
                .unwrap_or_else(|| [&case.run.input[..], output].concat()),
        )
    }

    fn replay_generated(&self, path: &Path, console: &mut Console) -> Result<Exit, Error> {
        let mut suites = [SelectionArgs::default().one_suite(path, &[])?];
        self.run_args.generate_cases(&mut suites, &[], Unisolated::Warn, console)?;
        let case = &suites[0].cases[0];
        if !self.input {
            return print(case.expectation().output);
        }
        let mut text = case
            .run
            .invocation
            .as_ref()
            .map(|line| format!("command:\n{line}\n"))
            .unwrap_or_default()
            .into_bytes();
        for (name, data) in &case.run.files.by_path {
            text.extend([format!("{}:\n", name.display()).as_bytes(), &data.bytes].concat());
        }
        if !text.is_empty() {
            text.extend(format!("{INPUT_FILE}:\n").bytes());
        }
        print(&[text, case.run.input.clone()].concat())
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

fn print(text: &[u8]) -> Result<Exit, Error> {
    conclude(io::stdout().write_all(text).and_then(|()| io::stdout().flush()))
}

fn conclude(written: io::Result<()>) -> Result<Exit, Error> {
    match written {
        // The reader, such as `head`, has all that it wants.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::machine(format!("cannot write the output: {error}")))
        }
        _ => Ok(Exit::Success),
    }
}

fn is_generated_by_reference(path: &Path) -> bool {
    generated_case(path).is_some_and(|(root, _)| read_keys(&root).is_ok_and(|(_, keys)| keys.game.is_none()))
}

fn generated_source(path: &Path) -> Result<GameSource, InputError> {
    let suite = select(&[path.into()], None)?.remove(0).load(LoadPurpose::Expected, &[])?;
    let game_source = suite
        .and_then(|suite| Some(GameSource::new(*suite.game()?, suite.cases[0].source().cloned()?, path)));
    game_source.ok_or_else(|| InputError::new(path, "the suite generates no case of this name"))
}
