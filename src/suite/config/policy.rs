//! The keys `scale` and `late`, which lead from a score to a mark.

use jiff::SignedDuration;
use serde::Deserialize;

use super::keys::SuiteFile;
use super::values::{Parsed, Scalar};
use super::yaml::YamlFile;
use crate::base::input_error::InputError;
use crate::marks::{Cutoff, LatePolicy, Moment, Penalty, Points, Rate, Rules, Zone, duration};
use crate::suite::Suite;

#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a map such as `{cap: 1 per hour}`")]
pub struct LateKeys {
    deadline: Option<Parsed<Moment>>,
    zone: Option<Parsed<Zone>>,
    grace: Option<Parsed<SignedDuration>>,
    cap: Option<Parsed<Rate>>,
    deduct: Option<Parsed<Rate>>,
    zero: bool,
    zero_after: Option<Parsed<Cutoff>>,
}

pub struct Policy {
    scale: Option<Points>,
    late: Option<LatePolicy>,
}

impl Policy {
    pub fn read(yaml: &YamlFile, keys: &SuiteFile) -> Result<Self, InputError> {
        let scale = keys.scale.clone().map(|scale| scale.0);
        if scale.as_ref().is_some_and(Points::is_zero) {
            return Err(yaml.problem(&["scale"], "a `scale` of 0 would give everyone 0"));
        }
        Ok(Self { scale, late: keys.late.as_ref().map(|late| late.policy(yaml)).transpose()? })
    }
}

impl LateKeys {
    fn policy(&self, yaml: &YamlFile) -> Result<LatePolicy, InputError> {
        let penalty = match (self.cap.clone(), self.deduct.clone(), self.zero) {
            (Some(rate), None, false) if rate.0.of_earned => {
                return Err(
                    yaml.problem(&["late", "cap"], "a cap is on the maximum; `of earned` is for `deduct`")
                );
            }
            (Some(rate), None, false) => Some(Penalty::Cap(rate.0)),
            (None, Some(rate), false) => Some(Penalty::Deduct(rate.0)),
            (None, None, true) => Some(Penalty::Zero),
            (None, None, false) if self.zero_after.is_some() => None,
            _ => {
                return Err(
                    yaml.problem(&["late"], "`late` takes just one of `cap`, `deduct` and `zero: true`")
                );
            }
        };
        Ok(LatePolicy {
            deadline: self.deadline.clone().map(|deadline| deadline.0),
            zone: self.zone.clone().map(|zone| zone.0),
            grace: self.grace.map_or(SignedDuration::ZERO, |grace| grace.0),
            penalty,
            zero_after: self.zero_after.clone().map(|cutoff| cutoff.0),
        })
    }
}

impl Suite {
    pub fn rules(&self) -> Rules {
        Rules {
            scheme: self.scheme.clone(),
            weights: self.cases.iter().map(|case| (case.id.to_string(), case.weight.clone())).collect(),
            hidden: self.cases.iter().filter(|case| case.hidden).map(|case| case.id.to_string()).collect(),
            scale: self.policy.scale.clone(),
            late: self.policy.late.clone(),
        }
    }
}

impl Scalar for Moment {
    const EXPECTED: &'static str = "a date and time, such as `2025-07-13 18:00`";

    fn parse(text: &str) -> Result<Self, String> {
        text.parse()
    }
}

impl Scalar for Zone {
    const EXPECTED: &'static str = "a time zone, such as `Europe/Paris`";

    fn parse(text: &str) -> Result<Self, String> {
        text.parse()
    }
}

impl Scalar for Rate {
    const EXPECTED: &'static str = "a rate, such as `5% per day`";

    fn parse(text: &str) -> Result<Self, String> {
        text.parse()
    }
}

impl Scalar for SignedDuration {
    const EXPECTED: &'static str = "a length of time, such as `15m`";

    fn parse(text: &str) -> Result<Self, String> {
        duration(text)
    }
}

impl Scalar for Cutoff {
    const EXPECTED: &'static str = "a length of time such as `5 days`, or a date and time";

    fn parse(text: &str) -> Result<Self, String> {
        match text.contains(':') {
            true => text.parse().map(Self::At),
            false => duration(text).map(Self::After).or_else(|_| Self::not_one(text)),
        }
    }
}
