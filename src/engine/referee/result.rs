//! What a referee found in one case.

use super::Violation;

/// What a referee makes of one case.
#[derive(Debug)]
pub enum RefereeResult {
    /// The case's own situation came about, and no rule was broken.
    Pass,
    Violations(Violations),
    /// The board or the entry point was not found. The case is then untried, and if that
    /// happens in most cases the submission goes to a person instead.
    Unreadable(Box<Violation>),
}

/// All that a referee found in a case that did not pass.
#[derive(Clone, Debug)]
pub struct Violations {
    /// The one that the case is listed under.
    pub first: Box<Violation>,
    /// What it found as it played on.
    pub others: Vec<Violation>,
    /// The behaviours that it tried and saw to be right. One that is neither here nor charged with
    /// a violation counts as untried.
    pub held: Vec<&'static str>,
}

impl RefereeResult {
    /// A case that ended at one violation, with nothing seen to be right.
    pub fn broken(violation: impl Into<Box<Violation>>) -> Self {
        Self::Violations(Violations { first: violation.into(), others: Vec::new(), held: Vec::new() })
    }

    /// A pass if there is no violation. Of several that are the same fault, only the first is kept.
    pub fn of(violations: impl IntoIterator<Item = Violation>, held: Vec<&'static str>) -> Self {
        let mut distinct: Vec<Violation> = Vec::new();
        for violation in violations {
            let is_same =
                |known: &Violation| known.fault.is_same(&violation.fault) && known.charge == violation.charge;
            if !distinct.iter().any(is_same) {
                distinct.push(violation);
            }
        }
        let mut distinct = distinct.into_iter();
        match distinct.next() {
            Some(first) => {
                Self::Violations(Violations { first: first.into(), others: distinct.collect(), held })
            }
            None => Self::Pass,
        }
    }
}

impl Violations {
    pub fn iter(&self) -> impl Iterator<Item = &Violation> {
        std::iter::once(&*self.first).chain(&self.others)
    }
}
