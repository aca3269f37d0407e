//! A checklist of what works and what does not.

use super::{GOOD, PLAIN, TextBuffer, WARY, sentence};

impl TextBuffer {
    /// `advice` is shown only for what does not work.
    pub fn finding(&mut self, name: &str, finding: &Result<String, String>, advice: &str) -> &mut Self {
        match finding {
            Ok(detail) => self.put(GOOD, "  ok       ").put(PLAIN, format_args!("{name:12}{detail}")).end(),
            Err(why) => {
                self.put(WARY, "  missing  ").put(PLAIN, name).end();
                self.paragraph(11, PLAIN, &format!("{} {advice}", sentence(why)))
            }
        }
    }
}
