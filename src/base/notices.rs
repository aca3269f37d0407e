//! How library code tells the user something, without knowing whether there is a terminal.

/// Receives each notice as it arises, so that one can come before a long wait or an error.
pub trait Notices {
    /// Part of a command's result.
    fn say(&mut self, text: &str);
    /// Something about the run itself, which is no part of its result.
    fn note(&mut self, text: &str);
    fn warn(&mut self, text: &str);
}

/// For work that is done again with no terminal in view. `--verbose` shows what it says.
pub struct Logged;

impl Notices for Logged {
    fn say(&mut self, text: &str) {
        log::debug!("{text}");
    }

    fn note(&mut self, text: &str) {
        self.say(text);
    }

    fn warn(&mut self, text: &str) {
        self.say(text);
    }
}
