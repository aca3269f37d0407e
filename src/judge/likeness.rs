//! Holding one run of a program against one known mistake.

use std::ops::{ControlFlow, Range};

use serde::{Deserialize, Serialize};

use super::Expectation;
use super::compare::Gap;
use crate::engine::Source;
use crate::engine::mistake::Mistake;
use crate::engine::referee::{Referee, Ruling, Violation, Violations};
use crate::outcome::Ending;

/// What a program did in a case that it failed.
pub enum Conduct {
    Printed(Vec<u8>, Ending),
    Fouled(Violations),
}

/// How a known mistake fails a case.
pub enum Departure {
    /// All that it prints, and the lines of its first wrong step, which are none if it just stops.
    Prints(Vec<u8>, Range<usize>),
    Fouls(Violations),
}

/// What a run says about a mistake that fails the same case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Likeness {
    /// The mistake accounts for all of it.
    Exact,
    /// It goes wrong just as the mistake does, and later in some other way too.
    AtFirst,
    /// It went wrong before the mistake could show.
    Untold,
    /// Where the mistake shows, it did something else.
    Unlike,
}

/// A game's case, as a known mistake meets it.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub expectation: Expectation<'a>,
    pub source: &'a Source,
    pub referee: Option<&'a Referee>,
}

impl Trial<'_> {
    /// `None` if a program with this mistake would pass.
    pub fn departure(&self, mistake: &Mistake) -> Option<Departure> {
        if let Some(referee) = self.referee {
            return match mistake.flaw.face(referee, self.source)? {
                Ruling::Fair => None,
                Ruling::Broken(violations) => Some(Departure::Fouls(violations)),
                Ruling::Unread(first) => {
                    Some(Departure::Fouls(Violations { first, others: Vec::new(), held: Vec::new() }))
                }
            };
        }
        let Expectation { compare, output, limits, .. } = &self.expectation;
        let (mut text, mut step_ends) = (Vec::new(), vec![0]);
        mistake.flaw.print(self.source, &mut |step| {
            text.extend(step.bytes());
            step_ends.push(text.len());
            if text.len() as u64 > limits.output { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let agreed = compare.first_mismatch(output, &text)?.agreed;
        let mut lines = 0..0;
        for step in step_ends.windows(2) {
            lines = lines.end..lines.end + compare.lines(&text[step[0]..step[1]]).count();
            if agreed < lines.end {
                return Some(Departure::Prints(text, lines));
            }
        }
        Some(Departure::Prints(text, agreed..agreed))
    }

    /// Whether it is up to a program's own draws if this case shows the mistake.
    pub fn leaves_to_luck(&self, mistake: &Mistake) -> bool {
        self.referee.is_some() && mistake.flaw.depends_on_luck()
    }

    /// What a run says about such a mistake. Only a foul that it commits says anything.
    pub fn lucky_likeness(&self, mistake: &Mistake, conduct: &Conduct) -> Option<Likeness> {
        let Conduct::Fouled(violations) = conduct else { return None };
        let commits = |violation| mistake.flaw.commits(self.source, violation, violation);
        violations.iter().any(commits).then_some(Likeness::Exact)
    }

    pub fn likeness(&self, mistake: &Mistake, departure: &Departure, conduct: &Conduct) -> Likeness {
        match (departure, conduct) {
            (Departure::Prints(text, wrong), Conduct::Printed(stdout, ending)) => {
                let died = matches!(ending, Ending::Signalled(_));
                let was_cut_off = matches!(ending, Ending::Exceeded(_));
                match self.expectation.compare.first_mismatch(text, stdout) {
                    None if wrong.is_empty() && (died || was_cut_off) => Likeness::Untold,
                    None => Likeness::Exact,
                    Some(parting) if parting.agreed < wrong.start => Likeness::Untold,
                    Some(parting) if wrong.is_empty() || parting.agreed < wrong.end => Likeness::Unlike,
                    // Failing to stop at the end of the input is no matter of the rules.
                    Some(parting) if parting.gap == Gap::Extra && was_cut_off => Likeness::Exact,
                    Some(_) => Likeness::AtFirst,
                }
            }
            (Departure::Fouls(own), Conduct::Fouled(students)) => {
                let is_committed = |student: &Violation| {
                    own.iter().any(|own| mistake.flaw.commits(self.source, own, student))
                };
                if students.iter().any(is_committed) {
                    Likeness::Exact
                } else if students.first.step >= own.first.step {
                    Likeness::Unlike
                } else {
                    Likeness::Untold
                }
            }
            _ => Likeness::Untold,
        }
    }
}
