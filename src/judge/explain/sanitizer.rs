//! Reading a sanitizer's report for the line of the student's code at fault.

use crate::base::text::clip;

/// What a sanitizer found, without the addresses that differ between runs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MemoryError {
    pub file: String,
    pub line: usize,
    pub fault: String,
    /// That line of the source.
    pub source: String,
}

/// Finds the first place in the report that lies in one of `sources`, given as (path, content).
pub fn find_memory_error(report: &str, sources: &[(&str, &[u8])]) -> Option<MemoryError> {
    let mut fault = None;
    for line in report.lines() {
        let place = if let Some((place, words)) = line.split_once(": runtime error: ") {
            fault.get_or_insert_with(|| without_addresses(words));
            place
        } else if let Some((_, words)) = line.split_once("ERROR: AddressSanitizer: ") {
            fault.get_or_insert_with(|| plain_words(words));
            continue;
        } else if line.trim_start().starts_with('#') {
            line
        } else {
            continue;
        };
        if let (Some(fault), Some((file, text, line))) = (&fault, locate(place, sources)) {
            let source = text.split(|&byte| byte == b'\n').nth(line.checked_sub(1)?).unwrap_or_default();
            return Some(MemoryError {
                file: clip(file, 100),
                line,
                fault: clip(fault, 200),
                source: clip(source.trim_ascii(), 200),
            });
        }
    }
    None
}

/// `place` ends `FILE:LINE` or `FILE:LINE:COLUMN`.
fn locate<'a>(place: &str, sources: &[(&'a str, &'a [u8])]) -> Option<(&'a str, &'a [u8], usize)> {
    let split_number =
        |text| str::rsplit_once(text, ':').and_then(|(rest, number)| Some((rest, number.parse().ok()?)));
    let last = split_number(place)?;
    let (path, line) = split_number(last.0).unwrap_or(last);
    let names = |file: &str| {
        path.strip_suffix(file).is_some_and(|rest| rest.is_empty() || rest.ends_with(['/', ' ']))
    };
    let &(file, text) = sources.iter().filter(|(file, _)| names(file)).max_by_key(|(file, _)| file.len())?;
    Some((file, text, line))
}

fn without_addresses(words: &str) -> String {
    words
        .split(' ')
        .map(|word| if word.starts_with("0x") { "0x..." } else { word })
        .collect::<Vec<_>>()
        .join(" ")
}

fn plain_words(words: &str) -> String {
    let kind = words.trim_start_matches("attempting ").split(' ').next().unwrap_or_default();
    let meaning = match kind {
        "stack-buffer-overflow"
        | "stack-buffer-underflow"
        | "global-buffer-overflow"
        | "dynamic-stack-buffer-overflow" => "it went outside an array",
        "heap-buffer-overflow" => "it went outside a block of allocated memory",
        "heap-use-after-free" => "it used memory after freeing it",
        "stack-use-after-return" | "stack-use-after-scope" => "it used a variable that no longer exists",
        "double-free" => "it freed the same memory twice",
        "free" => "it freed memory that was not allocated",
        "stack-overflow" => "it ran out of stack, through endless recursion or a huge local array",
        "SEGV" => "it followed a bad pointer",
        "FPE" => "it divided by zero",
        "ABRT" => "it was aborted here",
        _ => return kind.into(),
    };
    format!("{meaning} ({kind})")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(report: &str) -> Option<String> {
        let sources: [(&str, &[u8]); 2] = [("a.c", b"one\n  two\r\n"), ("my lib/a.c", b"uno\n")];
        find_memory_error(report, &sources)
            .map(|error| format!("{}:{} {} | {}", error.file, error.line, error.fault, error.source))
    }

    #[test]
    fn the_first_frame_in_the_submission_is_named() {
        let report = "==7==ERROR: AddressSanitizer: attempting double-free on 0x60 in thread T0:\n\
                      \x20   #0 0x7f in free ../../src/asan/malloc_a.c:52\n\
                      \x20   #1 0x55 in main /somewhere/a.c:2\n";
        assert_eq!(found(report).unwrap(), "a.c:2 it freed the same memory twice (double-free) | two");
        let report = "my lib/a.c:1:9: runtime error: load of misaligned address 0x01 for type 'int'\n";
        assert_eq!(
            found(report).unwrap(),
            "my lib/a.c:1 load of misaligned address 0x... for type 'int' | uno"
        );
    }

    #[test]
    fn other_text_is_no_report() {
        assert_eq!(found("#1 debug a.c:2\n"), None);
        assert_eq!(found("a.c:0:1: runtime error: x\n"), None);
    }
}
