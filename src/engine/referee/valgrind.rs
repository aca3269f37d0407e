//! Leaks, from valgrind's log. Its other complaints are not counted: a course's own code can cause them.

use std::collections::BTreeMap;

pub const ALLOCATORS: &[&str] = &["malloc", "calloc", "realloc"];
/// These allocate for their caller.
const HELPERS: &[&str] = &["strdup", "strndup", "getline", "getdelim"];

/// The blocks that one chain of calls allocated and nothing freed.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Leak {
    /// The student's function that asked for them.
    pub function: String,
    /// Such as `list.c:9`, if the program has debugging information.
    pub line: Option<String>,
    pub bytes: usize,
    pub blocks: usize,
}

/// Each leak, by its chain of calls.
pub type Leaks = BTreeMap<Vec<String>, Leak>;

/// What the C library keeps for an open file is not the student's. Blocks that the program still
/// pointed to at its end are left out, unless `counts_reachable`.
pub fn leaks(log: &str, counts_reachable: bool) -> Leaks {
    let lines: Vec<&str> =
        log.lines().filter_map(|line| Some(line.strip_prefix("==")?.split_once("==")?.1.trim())).collect();
    let mut leaks = Leaks::new();
    for (head, frames) in lines.split(|line| line.is_empty()).filter_map(<[_]>::split_first) {
        let Some((bytes, blocks)) =
            size(head).filter(|_| counts_reachable || !head.contains("still reachable"))
        else {
            continue;
        };
        let calls: Vec<&str> = frames.iter().filter_map(|frame| Some(frame.split_once(": ")?.1)).collect();
        if calls.iter().any(|call| call.contains("fopen") || call.starts_with("_IO_file")) {
            continue;
        }
        let mut callers = calls.iter().map(|call| call.split_once(' ').unwrap_or((call, "")));
        let is_own =
            |(function, _): &(&str, &str)| !ALLOCATORS.contains(function) && !HELPERS.contains(function);
        let (function, place) = callers.find(is_own).unwrap_or(("?", ""));
        let line = place
            .strip_prefix('(')
            .and_then(|place| place.strip_suffix(')'))
            .filter(|place| !place.starts_with("in "));
        // A program's folder differs from run to run.
        let chain = calls.iter().map(|call| call.split(" (in ").next().unwrap_or(call).to_owned()).collect();
        let leak = leaks.entry(chain).or_default();
        (leak.function, leak.line) = (function.into(), line.map(String::from));
        (leak.bytes, leak.blocks) = (leak.bytes.saturating_add(bytes), leak.blocks.saturating_add(blocks));
    }
    leaks
}

/// The bytes and blocks of a loss record. Its indirect bytes have records of their own.
fn size(head: &str) -> Option<(usize, usize)> {
    let number = |text: &str| {
        text.split(' ').next()?.replace(',', "").parse::<u32>().ok().map(|number| number as usize)
    };
    let (bytes, blocks) = head.split_once(" in loss record ")?.0.split_once(" bytes in ")?;
    Some((number(bytes.split_once('(').map_or(bytes, |(_, direct)| direct))?, number(blocks)?))
}
