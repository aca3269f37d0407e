//! A checklist of what works and what does not.

use super::{GOOD, PLAIN, TextBuffer, WARY, sentence};

pub enum Availability {
    Works { detail: String },
    Missing { why: String },
}

impl Availability {
    pub fn of(probe: Result<impl ToString, impl ToString>) -> Self {
        match probe {
            Ok(detail) => Self::Works { detail: detail.to_string() },
            Err(why) => Self::Missing { why: why.to_string() },
        }
    }
}

impl TextBuffer {
    /// `advice` is shown only for what does not work.
    pub fn finding(&mut self, name: &str, finding: Availability, advice: &str) -> &mut Self {
        match finding {
            Availability::Works { detail } => {
                self.put(GOOD, "  ok       ").put(PLAIN, format_args!("{name:12}{detail}")).end()
            }
            Availability::Missing { why } => {
                self.put(WARY, "  missing  ").put(PLAIN, name).end();
                self.paragraph(11, PLAIN, &format!("{} {advice}", sentence(&why)))
            }
        }
    }
}
