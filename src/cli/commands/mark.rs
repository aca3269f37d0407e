//! `playmark mark`

use std::io::IsTerminal;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use clap::{ArgGroup, Args};

use crate::base::notices::Notices;
use crate::base::text::pluralize;
use crate::cli::{Console, Error, Exit};
use crate::exec::listen_for_interrupts;
use crate::records::marking::{MarkerName, Sample, SaveError, Session};
use crate::records::run::publish;
use crate::report::{MarkingServer, REPORTS, published};

/// Mark by hand in a browser: read the code, comment on lines, and apply deductions
#[derive(Args)]
#[command(
    group(ArgGroup::new("division").multiple(true)),
    after_help = "Examples:\n  playmark mark reports/freefall --as ana\n  playmark mark reports/freefall --as ana --divide ana,ben --twice 10%\n\nEvery change is saved at once, in RUN/marking/NAME.jsonl. Ctrl-C publishes the marks and stops."
)]
pub struct Mark {
    /// A folder of reports that `grade` wrote
    run: PathBuf,
    /// Your name. Each marker has a file of their own
    #[arg(long = "as", value_name = "NAME")]
    marker: MarkerName,
    /// Start with students' names and ids hidden
    #[arg(long, alias = "anonymous")]
    hide_names: bool,
    /// Mark only these `manual` lines, and leave the others to someone else. Separate several with commas
    #[arg(long, value_name = "LINES", value_delimiter = ',')]
    only: Vec<String>,
    /// The port to serve the page on, or 0 for any that is free [default: one that stays the same for you and this run]
    #[arg(long, value_name = "PORT")]
    port: Option<u16>,
    /// Only print the page's address, and open no browser
    #[arg(long)]
    no_open: bool,
    /// Leave the reports and the gradebook as they are when you stop
    #[arg(long)]
    no_publish: bool,
    /// Divide the class evenly among these markers. Separate them with commas
    #[arg(long, value_name = "NAMES", value_delimiter = ',', group = "division", help_heading = DIVIDING)]
    divide: Vec<MarkerName>,
    /// Divide it by this column of the roster. Its values are markers, or groups that --divide deals out whole
    #[arg(long, value_name = "COLUMN", group = "division", help_heading = DIVIDING)]
    by: Option<String>,
    /// The sheet that has that column [default: the run's gradebook]
    #[arg(long, value_name = "FILE", requires = "by", help_heading = DIVIDING)]
    roster: Option<PathBuf>,
    /// How many students get a second marker, such as 10 or 10%
    #[arg(long, value_name = "SAMPLE", requires = "division", help_heading = DIVIDING)]
    twice: Option<Sample>,
}

const DIVIDING: &str = "Dividing the class (one marker does this, for everyone)";

impl Mark {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        let mut session = Session::open(&self.run, self.marker, self.only, console)?;
        if !self.divide.is_empty() || self.by.is_some() {
            let id = format!(
                "divide-{:016x}",
                getrandom::u64().map_err(|error| Error::machine(error.to_string()))?
            );
            let sample = self.twice.unwrap_or_default();
            session.divide(&id, self.divide, sample, self.by.as_deref(), self.roster.as_deref()).map_err(
                |error| match error {
                    SaveError::Refused(_) => Error::usage(error.to_string()),
                    SaveError::CannotWrite(_) => Error::machine(error.to_string()),
                },
            )?;
        }
        console.say(&progress(&session));
        let failed = |error| Error::machine(format!("cannot serve the page: {error}"));
        let stop = listen_for_interrupts(Exit::Interrupted as i32).map_err(failed)?;
        let server =
            MarkingServer::bind(session, self.port, self.hide_names, &REPORTS).map_err(|error| match self
                .port
            {
                Some(port) => Error::usage(format!(
                    "cannot use the port {port} ({error}); give another --port, or none"
                )),
                None => failed(error),
            })?;
        console.say("Open this address, and keep it to yourself. Press Ctrl-C here when you have finished.");
        console.print(format!("{}\n", server.address()).as_bytes());
        if !self.no_open && std::io::stdout().is_terminal() {
            open_in_browser(&server.address());
        }

        let session = server.serve(&stop).map_err(failed)?;
        console.say(&progress(&session));
        if session.has_unpublished_work() && !self.no_publish {
            let (results, saved) = publish(&session.folder, &REPORTS, console)?;
            console.say(&published(&results));
            saved.iter().for_each(|words| console.say(words));
        }
        Ok(Exit::Success)
    }
}

fn progress(session: &Session) -> String {
    let (views, marker) = (session.views(), &session.marker);
    let own = || views.iter().filter(|view| view.is_mine);
    let (left, all) =
        (own().filter(|view| !view.is_finished).count(), pluralize(own().count(), "submission"));
    match session.history.division().filter(|division| !division.markers.contains(marker)) {
        Some(_) => format!(
            "The class is divided among others, and {marker} has no students. You can still open any of them."
        ),
        None => format!("{marker} has {all} to mark, with {left} left."),
    }
}

/// If none opens, the address has been printed all the same.
fn open_in_browser(address: &str) {
    use std::os::unix::process::CommandExt;
    let is_mac = cfg!(target_os = "macos");
    // With no desktop, a browser for the terminal might start instead.
    if !is_mac && ["DISPLAY", "WAYLAND_DISPLAY"].iter().all(|name| std::env::var_os(name).is_none()) {
        return;
    }
    let mut opener = Command::new(if is_mac { "open" } else { "xdg-open" });
    // In a group of its own, the browser outlives Ctrl-C.
    opener.arg(address).process_group(0).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    std::thread::spawn(move || {
        opener.status().inspect_err(|error| log::debug!("cannot open a browser: {error}"))
    });
}
