//! 3.2: with the wrong arguments, or a file that will not open, the program says so and ends.

use super::behaviours::{MISSING_FILE, NO_ARGUMENT, TOO_MANY};
use super::board::Board;
use super::fault::Fault;
use super::opening::quote_screen;
use super::screen::Reader;
use crate::engine::referee::terminal::{Activity, Terminal, TerminalFault};
use crate::engine::referee::{Charge, RefereeResult, Violation};
use crate::games::treasure::map::Map;
use crate::games::treasure::rules::Misuse;

pub fn judge(misuse: Misuse, map: &Map, terminal: &mut dyn Terminal) -> RefereeResult {
    let (given, behaviour) = match misuse {
        Misuse::NoArgument => ("no argument", NO_ARGUMENT),
        Misuse::TwoArguments => ("two arguments", TOO_MANY),
        Misuse::MissingFile => ("a file that does not exist", MISSING_FILE),
    };
    let seen = terminal.seen().clone();
    let starts_game =
        Reader::new(map.rows, map.columns).read(&seen.screen, &Board::of(map, map.start, None)).is_some();
    if !starts_game && matches!(seen.activity, Activity::AwaitsKey | Activity::AwaitsLine) {
        terminal.press('\n');
    }
    let violation = match terminal.seen().activity {
        Activity::Died => Violation {
            remarks: vec![format!("Given {given}, the program must print a message and end.")],
            ..Violation::new(TerminalFault::Died)
        },
        _ if starts_game => Violation::new(Fault::MisuseStartsGame { given }),
        Activity::Exited if seen.printed.trim().is_empty() => Violation::new(Fault::MisuseIsSilent { given }),
        Activity::Exited => return RefereeResult::Pass,
        _ => Violation::new(Fault::MisuseDoesNotEnd { given }),
    };
    RefereeResult::broken(Violation {
        charge: Charge::to(&[behaviour]),
        quote: quote_screen(terminal),
        ..violation
    })
}
