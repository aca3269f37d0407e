//! The keys under `late`: the deadline, and what missing it costs.

use jiff::SignedDuration;
use serde::Deserialize;

use super::values::{Parsed, Scalar};
use super::yaml::YamlFile;
use crate::base::input_error::{InputError, InvalidValue};
use crate::marks::{Cutoff, LatePolicy, Moment, Penalty, Rate, Zone, duration};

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

impl LateKeys {
    pub fn policy(&self, yaml: &YamlFile) -> Result<LatePolicy, InputError> {
        let penalty = match (self.cap.clone(), self.deduct.clone(), self.zero) {
            (Some(rate), None, false) if rate.0.of_earned => {
                let cause =
                    "`cap` lowers the maximum mark, so it cannot be `of earned`; use `deduct` for that";
                return Err(yaml.error_at(&["late", "cap"], cause));
            }
            (Some(rate), None, false) => Some(Penalty::Cap(rate.0)),
            (None, Some(rate), false) => Some(Penalty::Deduct(rate.0)),
            (None, None, true) => Some(Penalty::Zero),
            (None, None, false) if self.zero_after.is_some() => None,
            _ => {
                let cause = "`late` takes just one of `cap`, `deduct` and `zero: true`";
                return Err(yaml.error_at(&["late"], cause));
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

impl Scalar for SignedDuration {
    const EXPECTED: &'static str = "a length of time, such as `15m`";

    fn parse(text: &str) -> Result<Self, InvalidValue> {
        duration(text)
    }
}

impl Scalar for Cutoff {
    const EXPECTED: &'static str = "a length of time such as `5 days`, or a date and time";

    fn parse(text: &str) -> Result<Self, InvalidValue> {
        if text.contains(':') {
            return Ok(Self::At(text.parse()?));
        }
        duration(text).map(Self::After).or_else(|_| Self::unexpected(text))
    }
}
