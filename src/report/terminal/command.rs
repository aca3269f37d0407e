//! The shell command that shows a failure again.

use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use super::COLUMNS;
use crate::base::text::escape_control;
use crate::marks::results::SubmissionResult;

/// The command that checks one case of `result`, folded with backslashes to fit.
/// `program` is how playmark itself is started.
pub fn reproduce(program: &Path, result: &SubmissionResult, case: &str) -> Vec<String> {
    let mut parts = vec![format!("{} check", word(program)), word(&result.paths.suite.join(case))];
    parts.extend(result.paths.submission.iter().map(|path| format!("--submission {}", word(path))));
    parts.extend(result.paths.student.iter().map(|id| format!("--student {}", quote("", id.as_bytes()))));
    parts.extend(result.paths.repairs.iter().map(|folder| format!("--repairs {}", word(folder))));
    folded(parts)
}

/// The command that checks a submission against some cases.
pub fn check_command(program: &Path, cases: &Path, submission: &Path) -> Vec<String> {
    let submission = format!("--submission {}", word(submission));
    folded(vec![format!("{} check", word(program)), word(cases), submission])
}

fn folded(parts: Vec<String>) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for part in parts {
        match lines.last_mut() {
            Some(line) if line.len() + part.len() + 7 <= COLUMNS => *line += &format!(" {part}"),
            Some(line) => {
                *line += " \\";
                lines.push(format!("  {part}"));
            }
            None => lines.push(part),
        }
    }
    lines
}

/// A path that a shell passes on unchanged, and that cannot be taken for an option.
fn word(path: &Path) -> String {
    let bytes = path.as_os_str().as_bytes();
    quote(if bytes.starts_with(b"-") { "./" } else { "" }, bytes)
}

fn quote(prefix: &str, bytes: &[u8]) -> String {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"/._-+".contains(byte);
    match str::from_utf8(bytes) {
        Ok(text) if bytes.iter().all(is_plain) => format!("{prefix}{text}"),
        Ok(text) if escape_control(text) == text => format!("'{prefix}{}'", text.replace('\'', r"'\''")),
        _ => {
            let escaped =
                |byte: &u8| if is_plain(byte) { char::from(*byte).into() } else { format!("\\{byte:03o}") };
            format!("$'{prefix}{}'", bytes.iter().map(escaped).collect::<String>())
        }
    }
}
