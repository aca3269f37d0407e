//! One submission's adjustments, from markers and from `--adjust`, and whether any two of them disagree.

use super::entry::{Adjust, Change, Entry};
use crate::base::file_set::Digest;
use crate::base::input_error::InvalidValue;
use crate::marks::results::SuiteInfo;
use crate::marks::{Action, Adjustment};
use crate::records::adjustments;

pub struct Given<'a> {
    /// What another adjustment's `after` calls it.
    pub key: String,
    /// `None` for a row of the sheet.
    pub made: Option<(&'a Entry, &'a Adjust)>,
    /// A marker's may name a case or group that the suite has since lost.
    pub adjustment: Result<Adjustment, InvalidValue>,
    pub state: AdjustmentState,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AdjustmentState {
    Counted,
    /// Someone else made the same one, and it counts once.
    Repeated,
    /// Someone else adjusted the same thing in another way, and neither had seen the other's.
    Disputed,
    /// It was for files that have been replaced.
    Outdated,
}

impl Adjust {
    pub fn parse(&self, suite: &SuiteInfo) -> Result<Adjustment, InvalidValue> {
        let cells = [&*self.target, &self.action, &self.value, &self.reason];
        Ok(Adjustment {
            member: self.member.clone(),
            ..adjustments::parse(cells, suite, &suite.full_mark())?
        })
    }
}

/// In the order that they apply: the sheet's, and then the markers'.
pub fn gather<'a>(
    from_sheet: &[Adjustment],
    entries: impl Iterator<Item = &'a Entry>,
    version: &str,
    suite: &SuiteInfo,
) -> Vec<Given<'a>> {
    let of_sheet = |row: &Adjustment| {
        let target = format!("{:?}", (&row.member, &row.target));
        let action = row.action.describe(&Default::default(), &suite.full_mark());
        let key = format!("sheet-{}", &Digest::default().add(target).add(action).hex()[..12]);
        Given { key, made: None, adjustment: Ok(row.clone()), state: AdjustmentState::Counted }
    };
    let mut all: Vec<Given> = from_sheet.iter().map(of_sheet).collect();
    for entry in entries {
        let Change::Adjust(adjust) = &entry.change else { continue };
        let is_current = entry.files.as_deref() == Some(version);
        let mut given = Given {
            key: entry.id.clone(),
            made: Some((entry, adjust)),
            adjustment: adjust.parse(suite),
            state: if is_current { AdjustmentState::Counted } else { AdjustmentState::Outdated },
        };
        for earlier in all.iter_mut().filter(|_| is_current) {
            let (Ok(one), Ok(other)) = (&earlier.adjustment, &given.adjustment) else { continue };
            let is_known = adjust.after.contains(&earlier.key)
                || earlier.made.is_some_and(|(old, _)| old.by == entry.by);
            if is_known || (&one.member, &one.target) != (&other.member, &other.target) {
                continue;
            }
            let both_set = [one, other].iter().all(|each| matches!(each.action, Action::Set(_)));
            if earlier.state == AdjustmentState::Counted
                && one.action == other.action
                && (earlier.made.is_some() || both_set || one.reason == other.reason)
            {
                given.state = AdjustmentState::Repeated;
            } else if earlier.state != AdjustmentState::Outdated && (earlier.made.is_some() || both_set) {
                // The sheet's other rows are appeals and the like, which a marker's adjustment adds to.
                (earlier.state, given.state) = (AdjustmentState::Disputed, AdjustmentState::Disputed);
            }
        }
        all.push(given);
    }
    all
}
