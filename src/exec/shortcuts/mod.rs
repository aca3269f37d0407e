//! Preloaded libraries that make a refereed run on a terminal cheaper, and leave its verdict as it was.
//!
//! `terminal.c` spares a shell for each frame, and the wait for an endless loop. `heap.c` lists the blocks
//! that a program never freed, and so spares it valgrind.

use serde::{Deserialize, Serialize};

use crate::base::run_outcome::{Ending, Outcome};

const TERMINAL: (&str, &[u8]) = ("terminal.so", include_bytes!(concat!(env!("OUT_DIR"), "/terminal.so")));
const HEAP: (&str, &[u8]) = ("heap.so", include_bytes!(concat!(env!("OUT_DIR"), "/heap.so")));
pub(super) const FILES: [(&str, &[u8]); 2] = [TERMINAL, HEAP];

/// As in `heap.c`.
const START: &str = "\nplaymark: blocks not freed\n";
const END: &str = "playmark: end of blocks\n";

/// From this version on, glibc itself has `dlsym`. Every program that is linked against it holds the name.
pub(super) const NEEDED_LIBRARY: &str = "GLIBC_2.34";

/// With these, a program has another allocator, or may have the last word on standard error itself.
pub(super) const HIDES_THE_COUNT: &[&str] = &[
    "__asan_init",
    "__lsan_init",
    "__msan_init",
    "__tsan_init",
    "_exit",
    "_Exit",
    "quick_exit",
    "syscall",
    "close",
    "dup2",
    "freopen",
];

/// Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Shortcuts {
    Nothing,
    Terminal,
    CountBlocks,
}

impl Shortcuts {
    /// Preloads its libraries from the folder `files`, ahead of any other.
    pub(super) fn add_to(self, env: &mut Vec<String>, files: &str) {
        let libraries = match self {
            Self::Nothing => return,
            Self::Terminal => format!("{files}/{}", TERMINAL.0),
            Self::CountBlocks => format!("{files}/{} {files}/{}", HEAP.0, TERMINAL.0),
        };
        match env.iter_mut().rfind(|setting| setting.starts_with("LD_PRELOAD=")) {
            Some(setting) => setting.insert_str("LD_PRELOAD=".len(), &format!("{libraries} ")),
            None => env.push(format!("LD_PRELOAD={libraries}")),
        }
    }
}

/// A block that a program never freed.
pub struct LostBlock {
    pub bytes: usize,
    /// The calls that led to it, innermost first, as addresses in the program's file.
    pub calls: Vec<u32>,
}

/// What a run with [`Shortcuts::CountBlocks`] left unfreed. `None` if it cannot say.
pub fn lost_blocks(outcome: &Outcome) -> Option<Vec<LostBlock>> {
    if !matches!(outcome.ending, Ending::Exited(_)) {
        return None;
    }
    let said = String::from_utf8_lossy(&outcome.printed.stderr);
    let (_, lines) = said.strip_suffix(END)?.rsplit_once(START)?;
    let block = |line: &str| {
        let (bytes, calls) = line.split_once(' ')?;
        let calls = calls.split(' ').map(|call| u32::from_str_radix(call, 16).ok()).collect::<Option<_>>()?;
        Some(LostBlock { bytes: bytes.parse().ok()?, calls })
    };
    lines.lines().map(block).collect()
}
