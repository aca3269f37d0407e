//! One plain sentence for the errors that beginners meet most, to go before the tool's own words.
//!
//! An error that is not recognised gets no sentence.

mod build;
mod java;
mod libraries;
mod place;
mod python;

pub use build::explain_build_error;
pub use libraries::missing_library;

use crate::base::text::quoted;

/// Words of the C and C++ libraries, and what they mean.
const NATIVE: &[(&str, &str)] = &[
    (
        "*** stack smashing detected",
        "The program wrote past the end of an array that is local to a function.",
    ),
    ("*** buffer overflow detected", "The program put more into an array than it has room for."),
    ("free(): double free", "The program called `free` twice on the same memory."),
    (
        "double free or corruption",
        "The program freed the same memory twice, or wrote outside memory from `malloc`.",
    ),
    ("free(): invalid pointer", INVALID_FREE),
    ("munmap_chunk(): invalid pointer", INVALID_FREE),
    ("malloc(): ", DAMAGED_HEAP),
    ("realloc(): ", DAMAGED_HEAP),
    ("free(): ", DAMAGED_HEAP),
    ("instance of 'std::out_of_range'", "The program used an index, a key or a number that is out of range."),
    (
        "instance of 'std::invalid_argument'",
        "A function was given a value that it cannot use, such as letters for `stoi`.",
    ),
    ("instance of 'std::bad_alloc'", "The program asked for more memory than it can have."),
];
const INVALID_FREE: &str =
    "The program called `free` on a pointer that did not come from `malloc`, or whose memory was damaged.";
const DAMAGED_HEAP: &str = "The program wrote outside memory from `malloc`, or used memory after freeing it.";

/// Why a program stopped, from its standard error.
pub fn explain_runtime_error(stderr: &str) -> Option<String> {
    python::explain(stderr).or_else(|| java::explain(stderr)).or_else(|| native(stderr))
}

fn native(stderr: &str) -> Option<String> {
    let last_lines = || stderr.lines().rev().take(2);
    let assertion =
        last_lines().find_map(|line| line.split_once(": Assertion `")?.1.strip_suffix("' failed."));
    if let Some(condition) = assertion {
        return Some(format!(
            "The program stopped because the condition {} of an `assert` was false.",
            quoted(condition)
        ));
    }
    let (_, meaning) = NATIVE.iter().find(|(words, _)| last_lines().any(|line| line.contains(words)))?;
    Some((*meaning).into())
}
