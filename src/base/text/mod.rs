//! Small, pure helpers for text that people wrote or will read.

mod decode;
mod escape;
mod numeral;

pub use decode::{Decoded, decode, has_old_line_ends, normalize_newlines, without_bom};
pub use escape::{Glyph, clip, escape_control, glyphs, quoted};
pub use numeral::Numeral;

use super::input_error::InvalidValue;

/// Makes enums whose variants have no fields display as the names that serde stores for them.
macro_rules! display_as_stored {
    ($($name:ident),+) => {$(
        impl std::fmt::Display for $name {
            fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                serde::Serialize::serialize(self, out)
            }
        }
    )+};
}
pub(crate) use display_as_stored;

/// "unknown key `limts`; did you mean `limits`?", or the whole list if none is near.
pub fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    // The distance takes memory for each pair of letters, and no known name is this long.
    let lower = name.chars().take(200).collect::<String>().to_lowercase();
    let nearest = known.iter().map(|other| (strsim::damerau_levenshtein(&lower, other), other)).min();
    let advice = match nearest {
        Some((distance, other)) if distance <= 2.max(other.len() / 3) => {
            format!("did you mean {}?", quoted(other))
        }
        Some((_, other)) if known.len() > 1 => {
            format!("the nearest is {}, out of: {}", quoted(other), known.join(", "))
        }
        Some((_, other)) => format!("the only one is {}", quoted(other)),
        None => "there are none".into(),
    };
    format!("unknown {kind} {}; {advice}", quoted(name))
}

/// Such as `1h 30m`.
pub fn time_span(text: &str) -> Result<std::time::Duration, InvalidValue> {
    // `humantime` panics on a sum of just 2^64 seconds, which a text within these bounds cannot reach.
    if text.len() > 100
        || text
            .split(|next: char| !next.is_ascii_digit() && !next.is_whitespace())
            .any(|number| number.trim().len() > 10)
    {
        return Err("this time has too many digits".into());
    }
    humantime::parse_duration(text).map_err(|error| error.to_string().into())
}

/// "1 case", "2 cases".
pub fn pluralize(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The first `most` names, and how many more there are.
pub fn abbreviate_list<T: AsRef<str>>(names: &[T], most: usize) -> String {
    let shown: Vec<&str> = names.iter().take(most).map(AsRef::as_ref).collect();
    match names.len() - shown.len() {
        0 => shown.join(", "),
        rest => format!("{} and {rest} more", shown.join(", ")),
    }
}

/// The same, with each name [`quoted`].
pub fn quoted_list(names: impl IntoIterator<Item: AsRef<[u8]>>, most: usize) -> String {
    abbreviate_list(&names.into_iter().map(quoted).collect::<Vec<_>>(), most)
}
