//! Standard output and standard error, with or without colour.

use std::io::{self, Write};

use anstream::AutoStream;
use anstyle::AnsiColor;
use clap::ColorChoice;

use super::exit::{Error, Exit};
use crate::report::Page;
use crate::text::visible;

pub struct Console {
    out: AutoStream<io::Stdout>,
    err: AutoStream<io::Stderr>,
    /// The first failure to write, which must not stop reports from being saved.
    trouble: Option<io::Error>,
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
        }
    }

    pub fn has_colour(&self) -> bool {
        self.out.current_choice() != anstream::ColorChoice::Never
    }

    pub fn show(&mut self, page: &Page) {
        if let Err(error) = self.out.write_all(page.coloured().as_bytes()).and_then(|()| self.out.flush()) {
            self.trouble.get_or_insert(error);
        }
    }

    pub fn say(&mut self, text: &str) {
        self.show(Page::default().paragraph(0, anstyle::Style::new(), text));
    }

    /// Something about the run itself, which is no part of its result.
    pub fn note(&mut self, text: &str) {
        let _ = writeln!(self.err, "{}", visible(text));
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
        result.unwrap_or_else(|error| {
            self.complain(AnsiColor::Red, "error", &error.message);
            error.exit
        })
    }

    fn complain(&mut self, colour: AnsiColor, label: &str, text: &str) {
        let style = colour.on_default().bold();
        let _ = writeln!(self.err, "{style}{label}:{style:#} {}", visible(text));
    }
}
