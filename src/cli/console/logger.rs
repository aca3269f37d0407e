//! `--verbose`

use std::io::{self, Write};

use crate::base::text::escape_control;

/// Prints playmark's own `log` records from here on, one to a line.
pub fn start_logging() {
    if log::set_logger(&Logger).is_ok() {
        log::set_max_level(log::LevelFilter::Debug);
    }
}

struct Logger;

impl log::Log for Logger {
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        metadata.target().starts_with(env!("CARGO_CRATE_NAME"))
    }

    /// A record may quote a student's file name or output, so it is escaped.
    fn log(&self, record: &log::Record) {
        if self.enabled(record.metadata()) {
            let line = format!("debug: {}\n", escape_control(record.args().to_string()));
            let _ = io::stderr().write_all(line.as_bytes());
        }
    }

    fn flush(&self) {}
}
