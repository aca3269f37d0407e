//! A workbook's values as text, in the forms that the readers of sheets take.

use calamine::{DataRef, ExcelDateTime, ExcelDateTimeType};

const SECONDS_IN_A_DAY: f64 = 86_400.0;

/// `format` is the cell's number format, such as `0.00%`.
pub fn text_of(value: &DataRef, format: &str, is_1904: bool) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::Int(whole) => number(*whole as f64, format),
        DataRef::Float(float) => number(*float, format),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.clone(),
        DataRef::SharedString(text) => (*text).into(),
        DataRef::Bool(truth) => truth.to_string().to_uppercase(),
        DataRef::DateTime(time) => moment(time, format, is_1904),
        DataRef::Error(error) => error.to_string(),
    }
}

pub fn is_percentage(format: &str) -> bool {
    codes(format).contains('%')
}

/// A format without its quoted text, its escaped characters, and its colours and languages in brackets.
fn codes(format: &str) -> String {
    let (mut codes, mut letters) = (String::new(), format.chars());
    while let Some(letter) = letters.next() {
        match letter {
            '"' => _ = letters.find(|&next| next == '"'),
            '[' => _ = letters.find(|&next| next == ']'),
            '\\' | '_' | '*' => _ = letters.next(),
            code => codes.push(code),
        }
    }
    codes
}

/// A format never rounds a figure here, since it may hide half a point.
fn number(value: f64, format: &str) -> String {
    if is_percentage(format) {
        return format!("{}%", plain(value * 100.0));
    }
    // An id may be kept as a number, and given its zeros and its letter by a format such as `"z"0000000`.
    let start = format.trim_end_matches('0');
    let (width, letters) = (format.len() - start.len(), start.replace(['"', '\\'], ""));
    let is_id = start.is_empty() || (width > 3 && letters.chars().all(char::is_alphabetic));
    if is_id && value >= 0.0 && value.fract() == 0.0 {
        return format!("{letters}{:0>width$}", plain(value));
    }
    plain(value)
}

/// Without the noise of binary arithmetic: 0.1 + 0.2 is 0.3.
fn plain(value: f64) -> String {
    let whole_digits = format!("{:.0}", value.abs()).len();
    let text = format!("{value:.*}", 15_usize.saturating_sub(whole_digits).clamp(1, 12));
    match text.trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".into(),
        text => text.into(),
    }
}

fn moment(time: &ExcelDateTime, format: &str, is_1904: bool) -> String {
    let seconds = (time.as_f64() * SECONDS_IN_A_DAY).round();
    if time.is_duration() {
        return format!("{}s", plain(seconds));
    }
    // The half second keeps a time that is stored as 16:59:59.9999 from being cut short.
    let rounded =
        ExcelDateTime::new((seconds + 0.5) / SECONDS_IN_A_DAY, ExcelDateTimeType::DateTime, is_1904);
    let (year, month, day, hour, minute, second, _) = rounded.to_ymd_hms_milli();
    let (date, clock) =
        (format!("{year:04}-{month:02}-{day:02}"), format!("{hour:02}:{minute:02}:{second:02}"));
    if seconds < SECONDS_IN_A_DAY {
        return clock;
    }
    // A day alone must not pass for the midnight at its start.
    if seconds % SECONDS_IN_A_DAY == 0.0 && !codes(format).contains(['h', 'H']) {
        return date;
    }
    format!("{date} {clock}")
}
