//! Standard output and standard error, with or without colour.

use std::io::{self, Write};

use anstream::AutoStream;
use anstyle::AnsiColor;
use clap::ColorChoice;

use super::exit::{Error, Exit};
use super::github_actions::Actions;
use crate::base::text::escape_control;
use crate::report::TextBuffer;

pub struct Console {
    out: AutoStream<io::Stdout>,
    err: AutoStream<io::Stderr>,
    /// The first failure to write, which must not stop reports from being saved.
    trouble: Option<io::Error>,
    pub(super) actions: Option<Actions>,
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
            trouble: None,
            actions: None,
        }
    }

    /// For a command that may print what a student wrote.
    pub fn guarded(&mut self) -> &mut Self {
        self.actions = Actions::enter(&mut self.out);
        self
    }

    pub fn has_colour(&self) -> bool {
        self.out.current_choice() != anstream::ColorChoice::Never
    }

    pub fn show(&mut self, page: &TextBuffer) {
        self.print(page.coloured().as_bytes());
    }

    /// Text of our own, as it is.
    pub fn print(&mut self, text: &[u8]) {
        if let Err(error) = self.out.write_all(text).and_then(|()| self.out.flush()) {
            self.trouble.get_or_insert(error);
        }
    }

    pub fn say(&mut self, text: &str) {
        self.show(TextBuffer::default().paragraph(0, anstyle::Style::new(), text));
    }

    /// Something about the run itself, which is no part of its result.
    pub fn note(&mut self, text: &str) {
        let _ = writeln!(self.err, "{}", escape_control(text));
    }

    pub fn warn(&mut self, text: &str) {
        self.complain(AnsiColor::Yellow, "warning", text);
    }

    /// Reports an error, if there was one. A reader that left early, as `head`
    /// does, changes no exit code: a gate that failed has still failed.
    pub fn conclude(mut self, result: Result<Exit, Error>) -> Exit {
        let trouble = self.trouble.take().filter(|error| error.kind() != io::ErrorKind::BrokenPipe);
        let result = result.and_then(|exit| {
            trouble.map_or(Ok(exit), |error| Err(Error::machine(format!("cannot write the output: {error}"))))
        });
        let exit = result.unwrap_or_else(|error| {
            self.complain(AnsiColor::Red, "error", &error.message);
            error.exit
        });
        let _ = self.actions.take().map(|actions| actions.leave(&mut self.out));
        exit
    }

    fn complain(&mut self, colour: AnsiColor, label: &str, text: &str) {
        let style = colour.on_default().bold();
        let _ = writeln!(self.err, "{style}{label}:{style:#} {}", escape_control(text));
    }
}
