//! `playmark import`

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};

use crate::authoring::import::{self, Draft, KattisLanguage, SaveError};
use crate::base::input_error::display_path;
use crate::base::notices::Notices;
use crate::base::text::pluralize;
use crate::cli::{Console, Error, Exit, own_name};
use crate::report::TextBuffer;

/// Convert another tool's tests into a suite
#[derive(Args)]
#[command(
    after_help = "Example:\n  playmark import autotest lab03/tests.txt cases/lab03",
    subcommand_value_name = "FORMAT",
    subcommand_help_heading = "Formats"
)]
pub struct Import {
    #[command(subcommand)]
    format: Format,
}

#[derive(Subcommand)]
enum Format {
    /// The tests.txt of UNSW's autotest
    #[command(after_help = "Example:\n  playmark import autotest lab03/tests.txt cases/lab03")]
    Autotest {
        /// The file, or its folder
        source: PathBuf,
        /// A new folder for the suite
        dest: PathBuf,
    },
    /// A Kattis problem package, or any folder of .in files with .ans or .out
    #[command(after_help = "Example:\n  playmark import kattis problems/hello cases/hello")]
    Kattis {
        /// The package's folder
        source: PathBuf,
        /// A new folder for the suite
        dest: PathBuf,
        /// The languages that submissions may be in
        #[arg(long, value_name = "NAME", value_delimiter = ',', default_value = "c,cpp,java,python")]
        language: Vec<KattisLanguage>,
        /// For the output validator, such as 'case_sensitive float_tolerance 1e-6'
        #[arg(long, value_name = "FLAGS", allow_hyphen_values = true)]
        validator_flags: Option<String>,
    },
}

impl Import {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        let (Format::Autotest { dest, .. } | Format::Kattis { dest, .. }) = &self.format;
        Draft::require_free(dest)?;
        let draft = match &self.format {
            Format::Autotest { source, .. } => import::autotest(source)?,
            Format::Kattis { source, language, validator_flags, .. } => {
                let flags =
                    validator_flags.iter().flat_map(|flags| flags.split_whitespace()).map(String::from);
                import::kattis(source, language, &flags.collect::<Vec<_>>())?
            }
        };
        save(&draft, dest, console)?;
        if !draft.notes.is_empty() {
            let things = pluralize(draft.notes.len(), "thing");
            console.say(&format!("{things} could not be carried over; suite.yaml lists them too."));
        }
        suggest(&[("To try it on a solution:", "check", " --submission SOLUTION"), TO_GRADE], dest, console);
        Ok(Exit::Success)
    }
}

/// A purpose, a command, and what follows the suite in it.
pub type Step = (&'static str, &'static str, &'static str);

pub const TO_GRADE: Step = ("To mark a class, from a folder or a download:", "grade", " CLASS");

pub fn save(draft: &Draft, place: &Path, console: &mut Console) -> Result<(), Error> {
    let cases = draft.save(place).map_err(|error| match error {
        SaveError::Refused(error) => error.into(),
        SaveError::Disk(error) => {
            Error::machine(format!("{}: cannot make a suite there: {error}", display_path(place)))
        }
    })?;
    draft.notes.iter().for_each(|note| console.warn(&note.to_string()));
    let content = if cases == 0 { "its unit tests".into() } else { pluralize(cases, "case") };
    console.say(&format!("Made the suite {}, with {content}.", display_path(place)));
    Ok(())
}

pub fn suggest(steps: &[Step], suite: &Path, console: &mut Console) {
    let word = |path: &Path| shell_words::quote(&path.to_string_lossy()).into_owned();
    let (program, plain) = (word(&own_name()), anstyle::Style::new());
    let mut buffer = TextBuffer::default();
    for (purpose, command, rest) in steps {
        buffer.end().text(purpose);
        buffer.put(plain, format_args!("  {program} {command} {}{rest}", word(suite))).end();
    }
    console.show(&buffer);
}
