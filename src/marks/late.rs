//! What late work costs. Lateness is time that really passed, so a day is always 24 hours.

use std::str::FromStr;

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::{Amount, Moment, Points, Zone};
use crate::base::input_error::InvalidValue;
use crate::base::text::{pluralize, quoted};

#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
pub struct LatePolicy {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deadline: Option<Moment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub zone: Option<Zone>,
    /// Work no later than this is on time. Work that is later counts from the deadline.
    #[schemars(with = "String")]
    pub grace: SignedDuration,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub penalty: Option<Penalty>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub zero_after: Option<Cutoff>,
}

#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Penalty {
    /// With a unit, how fast the highest possible mark falls. Without one, the highest possible mark.
    Cap(Rate),
    Deduct(Rate),
    Zero,
}

/// Such as `1 per hour`, `5% per day` or `10% of earned per day`.
#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Rate {
    pub amount: Amount,
    /// Whether a percentage is of the student's own mark, as opposed to the maximum.
    pub of_earned: bool,
    pub per: Option<Unit>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    Hour,
    Day,
}

#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Cutoff {
    /// From each student's own deadline.
    After(#[schemars(with = "String")] SignedDuration),
    At(Moment),
}

/// A policy whose moments are all known.
#[derive(Clone)]
pub struct Deadline {
    pub policy: LatePolicy,
    pub due: Timestamp,
    /// The course's clock.
    pub zone: Option<Zone>,
}

/// Words for the breakdown, and the mark that is left.
pub type LateCharge = (String, Points);

impl FromStr for Rate {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        let spaced = text.to_lowercase().replace('%', " % ").replace('/', " per ");
        let words: Vec<&str> = spaced.split_whitespace().collect();
        let (words, per) = match &words[..] {
            [words @ .., "per", "hour"] => (words, Some(Unit::Hour)),
            [words @ .., "per", "day"] => (words, Some(Unit::Day)),
            words => (words, None),
        };
        let amount = match words {
            [number] | [number, "point" | "points"] => number.parse().ok().map(Amount::Points),
            [number, "%"] | [number, "%", "of", "earned"] => {
                number.parse().ok().filter(|percent| *percent <= Points::whole(100)).map(Amount::Percent)
            }
            _ => None,
        };
        amount.map(|amount| Self { amount, of_earned: words.ends_with(&["earned"]), per }).ok_or_else(|| {
            let examples = "`1 per hour`, `5% per day`, `10% of earned per day` or `50%`";
            format!("expected a rate such as {examples}, found {}", quoted(text)).into()
        })
    }
}

impl Rate {
    /// A unit that has started counts whole.
    fn over(&self, late: SignedDuration, mark: &Points, full: &Points) -> Points {
        let units = self.per.map_or(1, |unit| {
            let seconds = match unit {
                Unit::Hour => 3600,
                Unit::Day => 24 * 3600,
            };
            late.as_secs().unsigned_abs().div_ceil(seconds)
        });
        &self.amount.out_of(if self.of_earned { mark } else { full })
            * &Points::whole(units.try_into().unwrap_or(u32::MAX))
    }
}

impl Penalty {
    fn charge(&self, late: SignedDuration, mark: &Points, full: &Points) -> LateCharge {
        match self {
            Self::Zero => ("late work earns 0".into(), Points::default()),
            Self::Deduct(rate) => {
                let cost = rate.over(late, mark, full).min(mark.clone());
                (format!("{cost} deducted"), mark - &cost)
            }
            Self::Cap(rate) => {
                let amount = rate.over(late, mark, full);
                let cap = if rate.per.is_some() { full - &amount } else { amount };
                match cap < *mark {
                    true => (format!("capped at {cap}"), cap),
                    false => (format!("the cap of {cap} takes nothing off"), mark.clone()),
                }
            }
        }
    }
}

impl Deadline {
    /// For work handed in at this instant, against a student's own deadline. `None` if it is on time.
    pub fn charge(
        &self,
        due: Timestamp,
        handed_in: Timestamp,
        mark: &Points,
        full: &Points,
    ) -> Option<LateCharge> {
        let late = SignedDuration::from_secs(handed_in.as_second() - due.as_second());
        if late <= self.policy.grace {
            return late
                .is_positive()
                .then(|| (format!("{} late, within the grace", length(late)), mark.clone()));
        }
        let is_too_late = self.policy.zero_after.as_ref().is_some_and(|cutoff| match cutoff {
            Cutoff::After(most) => late > *most,
            Cutoff::At(last) => {
                last.latest(self.zone.as_ref()).is_some_and(|last| handed_in.as_second() > last.as_second())
            }
        });
        let (words, left) = match &self.policy.penalty {
            _ if is_too_late => ("too late to earn a mark".into(), Points::default()),
            Some(penalty) => penalty.charge(late, mark, full),
            None => ("no penalty".into(), mark.clone()),
        };
        Some((format!("{} late: {words}", length(late)), left))
    }

    /// For work known only to be late. `None` if the cost depends on how late.
    pub fn charge_without_time(&self, mark: &Points, full: &Points) -> Option<LateCharge> {
        let penalty = self.policy.penalty.as_ref().filter(|penalty| match penalty {
            Penalty::Zero => true,
            Penalty::Cap(rate) | Penalty::Deduct(rate) => {
                rate.per.is_none() && self.policy.zero_after.is_none()
            }
        });
        let (words, left) =
            penalty.filter(|_| self.policy.grace.is_zero())?.charge(SignedDuration::ZERO, mark, full);
        Some((format!("Late: {words}"), left))
    }

    pub fn show(&self, instant: Timestamp) -> String {
        match &self.zone {
            Some(zone) => zone.show(instant),
            None => instant.strftime("%Y-%m-%d %H:%M UTC").to_string(),
        }
    }
}

/// "30 hours", or "1 hour 5 seconds".
fn length(time: SignedDuration) -> String {
    let seconds = time.as_secs().unsigned_abs() as usize;
    let parts = [(seconds / 3600, "hour"), (seconds / 60 % 60, "minute"), (seconds % 60, "second")];
    let parts = parts.into_iter().filter(|(number, _)| *number > 0);
    parts.map(|(number, unit)| pluralize(number, unit)).collect::<Vec<_>>().join(" ")
}
