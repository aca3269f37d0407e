//! Whether a program ended cleanly, and words for how it did not.

use bytesize::ByteSize;
use humantime::format_duration;

use super::Verdict;
use crate::base::run_outcome::{Ending, Limit, Limits};

/// Which exit status is a clean one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExitRule {
    Any,
    Status(u8),
    /// Even a crash will do, as in UNSW's autotest. Limits still count.
    Unchecked,
}

impl ExitRule {
    /// The verdict that this ending earns, unless it is clean.
    pub fn fault(self, ending: Ending) -> Option<Verdict> {
        match ending {
            Ending::Exceeded(Limit::Output | Limit::Disk) => Some(Verdict::OutputLimit),
            Ending::Exceeded(Limit::Memory) => Some(Verdict::MemoryLimit),
            Ending::Exceeded(Limit::Cpu | Limit::Wall) => Some(Verdict::Timeout),
            Ending::Signalled(_) if self == Self::Unchecked => None,
            Ending::Exceeded(Limit::Processes) | Ending::Signalled(_) => Some(Verdict::Crash),
            Ending::Exited(status) if matches!(self, Self::Status(wanted) if status != i32::from(wanted)) => {
                Some(Verdict::BadExit)
            }
            Ending::Exited(_) | Ending::Stopped => None,
        }
    }
}

/// What happened, to follow "the program" or "the build". It names limits and
/// never measurements, so that it is the same on every run.
pub fn describe_ending(ending: Ending, limits: Limits) -> String {
    let size = |bytes| ByteSize(bytes).to_string().replace(".0 ", " ");
    match ending {
        Ending::Exited(status) => format!("exited with status {status}"),
        Ending::Signalled(signal) => format!("crashed with {}", describe_signal(signal).0),
        Ending::Exceeded(Limit::Output) => format!("printed more than the limit of {}", size(limits.output)),
        Ending::Exceeded(Limit::Disk) => {
            format!("wrote too much to files (the limit is {})", size(limits.disk))
        }
        Ending::Exceeded(Limit::Memory) => {
            format!("used more than the limit of {} of memory", size(limits.memory))
        }
        Ending::Exceeded(Limit::Cpu) => {
            format!("used up its {} of processor time", format_duration(limits.cpu))
        }
        Ending::Exceeded(Limit::Wall) => format!("was still waiting after {}", format_duration(limits.wall)),
        Ending::Exceeded(Limit::Processes) => {
            format!("started more than the limit of {} processes", limits.processes)
        }
        Ending::Stopped => "was stopped".into(),
    }
}

/// What usually lies behind such an ending.
pub(super) fn usual_cause(ending: Ending) -> Option<&'static str> {
    match ending {
        Ending::Signalled(signal) => describe_signal(signal).1,
        Ending::Exceeded(Limit::Output | Limit::Cpu) => Some("This usually means a loop that never ends."),
        Ending::Exceeded(Limit::Wall) => Some("It was asleep, or waiting for something that never came."),
        _ => None,
    }
}

fn describe_signal(signal: i32) -> (String, Option<&'static str>) {
    let Some(name) = signal_hook::low_level::signal_name(signal) else {
        return (format!("signal {signal}"), None);
    };
    let (meaning, cause) = match name {
        "SIGSEGV" => (
            "segmentation fault",
            "It used memory that is not its own. Look for an array index out of range, a bad pointer or endless recursion.",
        ),
        "SIGABRT" => {
            ("aborted", "An assertion failed, it called abort(), or a check found its memory damaged.")
        }
        "SIGFPE" => ("arithmetic error", "This usually means a whole number was divided by zero."),
        "SIGBUS" => ("bus error", "It used a bad pointer."),
        "SIGILL" => ("illegal instruction", "It did something that the language leaves undefined."),
        _ => return (name.into(), None),
    };
    (format!("{name} ({meaning})"), Some(cause))
}
