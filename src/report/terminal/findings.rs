//! A checklist of what works and what does not.

use super::{GOOD, PLAIN, STRONG, TextBuffer, WARY};

impl TextBuffer {
    pub fn heading(&mut self, text: &str) -> &mut Self {
        self.paragraph(0, STRONG, text)
    }

    pub fn remark(&mut self, text: &str) -> &mut Self {
        self.paragraph(2, PLAIN, text)
    }

    /// `advice` is shown only for what does not work.
    pub fn finding(&mut self, name: &str, finding: &Result<String, String>, advice: &str) -> &mut Self {
        match finding {
            Ok(detail) => self.put(GOOD, "  ok       ").put(PLAIN, format_args!("{name:12}{detail}")).end(),
            Err(why) => self.put(WARY, "  missing  ").put(PLAIN, name).end().paragraph(
                11,
                PLAIN,
                &format!("{} {advice}", super::sentence(why)),
            ),
        }
    }
}
