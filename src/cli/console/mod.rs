//! Standard output and standard error, with or without colour.

mod github_actions;
mod logger;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anstream::AutoStream;
use anstyle::AnsiColor;
use clap::ColorChoice;
use crossterm::cursor::MoveTo;
use crossterm::terminal::{Clear, ClearType};
use github_actions::Actions;
pub use logger::start_logging;

use super::exit::{Error, Exit};
use crate::base::input_error::from_here;
use crate::base::notices::Notices;
use crate::base::text::escape_control;
use crate::exec::find_program;
use crate::marks::results::Results;
use crate::report::TextBuffer;

pub struct Console {
    out: AutoStream<io::Stdout>,
    err: AutoStream<io::Stderr>,
    /// The first failure to write, which must not stop reports from being saved.
    write_error: Option<io::Error>,
    actions: Option<Actions>,
}

impl Console {
    pub fn new(choice: ColorChoice) -> Self {
        let choice = match choice {
            ColorChoice::Auto => anstream::ColorChoice::Auto,
            ColorChoice::Always => anstream::ColorChoice::Always,
            ColorChoice::Never => anstream::ColorChoice::Never,
        };
        Self {
            out: AutoStream::new(io::stdout(), choice),
            err: AutoStream::new(io::stderr(), choice),
            write_error: None,
            actions: None,
        }
    }

    /// For a command that may print what a student wrote.
    pub fn guarded(&mut self) -> &mut Self {
        self.actions = Actions::enter(&mut self.out);
        self
    }

    /// Whether output has failed, as it does when its reader has left.
    pub fn is_closed(&self) -> bool {
        self.write_error.is_some()
    }

    pub fn has_colour(&self) -> bool {
        self.out.current_choice() != anstream::ColorChoice::Never
    }

    pub fn show(&mut self, buffer: &TextBuffer) {
        self.print(buffer.coloured().as_bytes());
    }

    /// Empties a terminal's screen, unless the log is being read there. Anywhere else it prints a blank line.
    pub fn clear(&mut self) {
        let is_a_screen = io::stdout().is_terminal() && !log::log_enabled!(log::Level::Debug);
        if !is_a_screen || crossterm::execute!(io::stdout(), Clear(ClearType::All), MoveTo(0, 0)).is_err() {
            self.print(b"\n");
        }
    }

    /// Text of our own, as it is.
    pub fn print(&mut self, text: &[u8]) {
        if let Err(error) = self.out.write_all(text).and_then(|()| self.out.flush()) {
            self.write_error.get_or_insert(error);
        }
    }

    /// In GitHub Actions, adds the results to the job's summary, and prints their annotations at the end.
    pub fn publish(&mut self, results: &Results, annotations: impl FnOnce(&Results) -> Vec<String>) {
        let Some(actions) = &mut self.actions else { return };
        actions.annotations = annotations(results);
        if let Err(error) = github_actions::add_to_summary(results) {
            self.warn(&format!("cannot write the job summary: {error}"));
        }
    }

    /// Reports an error, if there was one. A reader that left early, as `head`
    /// does, changes no exit code: a gate that failed has still failed.
    pub fn conclude(mut self, result: Result<Exit, Error>) -> Exit {
        let write_error = self.write_error.take().filter(|error| error.kind() != io::ErrorKind::BrokenPipe);
        let result = result.and_then(|exit| {
            write_error
                .map_or(Ok(exit), |error| Err(Error::machine(format!("cannot write the output: {error}"))))
        });
        let exit = result.unwrap_or_else(|error| {
            self.print_labelled(AnsiColor::Red, "error", &error.message);
            error.exit
        });
        let _ = self.actions.take().map(|actions| actions.leave(&mut self.out));
        exit
    }

    fn print_labelled(&mut self, colour: AnsiColor, label: &str, text: &str) {
        let style = colour.on_default().bold();
        let _ = writeln!(self.err, "{style}{label}:{style:#} {}", escape_control(text));
    }
}

impl Notices for Console {
    fn say(&mut self, text: &str) {
        self.show(TextBuffer::default().text(text));
    }

    fn note(&mut self, text: &str) {
        let _ = writeln!(self.err, "{}", escape_control(text));
    }

    fn warn(&mut self, text: &str) {
        self.print_labelled(AnsiColor::Yellow, "warning", text);
    }
}

/// How the user can start this same program again.
pub fn own_name() -> PathBuf {
    let real = |path: PathBuf| path.canonicalize().ok();
    match std::env::current_exe().ok().and_then(real) {
        Some(own) if find_program("playmark").and_then(real).as_ref() != Some(&own) => {
            let path = from_here(&own);
            if path.components().count() == 1 { Path::new(".").join(path) } else { path }
        }
        _ => "playmark".into(),
    }
}
