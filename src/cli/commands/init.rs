//! `playmark init`

use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};

use super::bless::Bless;
use super::import::{Step, TO_GRADE, save, suggest};
use crate::authoring::import::{self, Draft, Overrides};
use crate::base::input_error::display_path;
use crate::base::notices::Notices;
use crate::cli::args::RunArgs;
use crate::cli::{Console, Error, Exit};
use crate::suite::read_keys;

const TO_CHECK: Step = ("To check one submission:", "check", " --submission PATH");
const TO_ADD_TEST: Step = ("After any change to the tests:", "bless", "");
const TO_AUDIT: Step = ("To find the mistakes that its cases miss:", "audit", "");
const TO_FIX: Step = ("When that is fixed:", "bless", "");
const TO_ADD: Step = ("To add a case, make a folder with an input.txt in the suite, and then:", "bless", "");

/// Start a suite, from a built-in game or from your own solution
#[derive(Args)]
#[command(
    group(ArgGroup::new("from").required(true).args(["game", "reference"])),
    after_help = "Examples:\n  playmark init --game freefall\n  playmark init --reference stats.py --inputs inputs/ --float-tolerance 1e-6"
)]
pub struct Init {
    /// A new folder for the suite [default: cases/<the game's or program's name>]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    /// A built-in game, with all its cases: freefall, tetris, tetris-web, treasure, ducks, tetra or tetra-full
    #[arg(long, value_name = "NAME", conflicts_with_all = ["inputs", "tests", "build", "run", "float_tolerance"])]
    game: Option<String>,
    /// Your solution, as a file or folder. It is copied into the suite, and gives the expected output
    #[arg(long, value_name = "PATH")]
    reference: Option<PathBuf>,
    /// A folder with a file of standard input for each case [default: one case with no input]
    #[arg(long, value_name = "DIR")]
    inputs: Option<PathBuf>,
    /// A folder or file of pytest, unittest or JUnit 5 tests [default: those in the solution, or in `tests` beside it]
    #[arg(long, value_name = "PATH")]
    tests: Option<PathBuf>,
    /// The shell line that builds a program [default: worked out from the solution]
    #[arg(long, value_name = "LINE")]
    build: Option<String>,
    /// The command that runs it [default: worked out from the solution]
    #[arg(long, value_name = "COMMAND")]
    run: Option<String>,
    /// Accept numbers that are off by this much, or by this share of the right number
    #[arg(long, value_name = "E", value_parser = tolerance)]
    float_tolerance: Option<f64>,
    #[command(flatten)]
    run_args: RunArgs,
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|bound: &f64| bound.is_finite() && *bound >= 0.0)
        .ok_or("expected a number such as 0.001")
}

impl Init {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        let place = |name: &Path| self.folder.clone().unwrap_or_else(|| Path::new("cases").join(name));
        let Some(reference) = &self.reference else {
            let game = self.game.as_deref().unwrap_or_default();
            let place = place(game.as_ref());
            save(&import::built_in(game).map_err(Error::usage)?, &place, console)?;
            suggest(&[TO_CHECK, TO_GRADE], &place, console);
            return Ok(Exit::Success);
        };
        let real = reference.canonicalize().unwrap_or_else(|_| reference.clone());
        let place = place(real.file_stem().map_or(Path::new("suite"), Path::new));
        Draft::require_free(&place)?;
        let run = self.run.as_deref().map(shell_words::split).transpose();
        let run = run.map_err(|error| Error::usage(format!("--run: {error}")))?;
        let overrides = Overrides {
            inputs: self.inputs,
            tests: self.tests,
            build: self.build,
            run,
            float_tolerance: self.float_tolerance,
        };
        save(&import::reference(reference, &overrides)?, &place, console)?;

        let exit = Bless::whole(place.clone(), self.run_args).run(console)?;
        if !read_keys(&place)?.1.tests.is_empty() {
            console.say(&format!(
                "Say in {} what the tests are worth, and which are hidden.",
                display_path(&place.join("suite.yaml"))
            ));
            let steps: &[Step] =
                if exit == Exit::Success { &[TO_ADD_TEST, TO_CHECK, TO_GRADE] } else { &[TO_FIX] };
            suggest(steps, &place, console);
            return Ok(exit);
        }
        let first = display_path(&place.join(import::FIRST_INPUT));
        match (exit, &overrides.inputs) {
            (Exit::Success, Some(_)) => {}
            (Exit::Success, None) => {
                console.say(&format!("Its one case has no input yet: write some in {first}."))
            }
            (_, None) => console
                .say(&format!("If the solution needs input, which it was not given, write that in {first}.")),
            (_, Some(_)) => console.say(
                "Some cases have no expected output yet. The solution is in the suite's own folder now.",
            ),
        }
        let file = display_path(&place.join("suite.yaml"));
        console.say(&format!("Check that {file} says how students' work should be built and run."));
        let steps: &[Step] =
            if exit == Exit::Success { &[TO_ADD, TO_AUDIT, TO_CHECK, TO_GRADE] } else { &[TO_FIX] };
        suggest(steps, &place, console);
        Ok(exit)
    }
}
