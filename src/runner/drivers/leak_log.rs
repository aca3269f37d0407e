//! Giving a function and a line to each block that a program never freed, as valgrind would.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::run_outcome::Limits;
use crate::exec::{Bundle, Clock, Executor, Launch, LostBlock, StdioMode};

/// A log in valgrind's form, which is what referees read. `program` is in `files`.
/// `None` if some call cannot be placed, for want of `addr2line` or of line numbers.
pub fn of_blocks(
    executor: &mut Executor,
    files: &Bundle,
    program: &str,
    limits: Limits,
    blocks: &[LostBlock],
) -> Option<String> {
    let addresses = BTreeSet::from_iter(blocks.iter().flat_map(|block| &block.calls));
    let mut command = ["addr2line", "-aCfis", "-e", program].map(String::from).to_vec();
    command.extend(addresses.iter().map(|address| format!("{address:x}")));
    let launch = Launch {
        command: &command,
        env: &[],
        files: &[files],
        limits,
        stdio: StdioMode::Pipes,
        clock: Clock::REAL,
        keep_files: false,
    };
    let outcome = executor.start(&launch).ok()?.finish().ok()?.outcome;
    let frames = read_frames(&String::from_utf8_lossy(&outcome.printed.stdout))?;

    let mut log = String::new();
    for LostBlock { bytes, calls } in blocks {
        log += &format!("==1== {bytes} bytes in 1 blocks are definitely lost in loss record 1 of 1\n");
        for call in calls {
            log += frames.get(call)?;
        }
        log += "==1==\n";
    }
    Some(log)
}

/// For each address, a line of the log for its function and for each that this was inlined into.
fn read_frames(said: &str) -> Option<BTreeMap<u32, String>> {
    let (mut frames, mut address, mut lines) = (BTreeMap::<u32, String>::new(), 0, said.lines());
    while let Some(line) = lines.next() {
        if let Some(digits) = line.strip_prefix("0x") {
            address = u32::from_str_radix(digits, 16).ok()?;
            continue;
        }
        let place = lines.next()?.split(" (discriminator").next()?;
        if place.contains('?') {
            return None;
        }
        *frames.entry(address).or_default() += &format!("==1==    by 0x0: {line} ({place})\n");
    }
    Some(frames)
}
