//! Saying where in a student's code an error is.

use crate::base::text::quoted;

/// `what` as a sentence that starts with its place, which is a file and a line.
pub fn at(place: Option<(&str, &str)>, what: &str) -> String {
    match place {
        Some((file, line)) => format!("At line {line} of {}, {what}.", quoted(file.trim_start_matches("./"))),
        None => format!("The error means that {what}."),
    }
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
