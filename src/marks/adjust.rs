//! A marker's decisions, and the outcomes of appeals.

use std::fmt;

use super::Points;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Adjustment {
    pub target: Target,
    pub action: Action,
    pub reason: String,
    /// The id of the one member of a team whom it is for. The others do not see it.
    pub member: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Case(String),
    Group(String),
    Total,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Set(Amount),
    Add(Amount),
    Subtract(Amount),
    Cap(Amount),
    Multiply(Points),
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Amount {
    Points(Points),
    /// Of the most that the thing can earn.
    Percent(Points),
}

impl Amount {
    pub fn out_of(&self, most: &Points) -> Points {
        match self {
            Self::Points(points) => points.clone(),
            Self::Percent(percent) => percent.percent_of(most),
        }
    }
}

impl Adjustment {
    /// Whether it overrides every earlier step.
    pub fn sets_total(&self) -> bool {
        self.target == Target::Total && matches!(self.action, Action::Set(_))
    }
}

impl Action {
    /// The result is never below 0, and never raised above `most`. Bonus points may have put it there already.
    pub fn apply(&self, now: &Points, most: &Points) -> Points {
        self.unbounded(now, most).min(most.max(now).clone())
    }

    fn unbounded(&self, now: &Points, most: &Points) -> Points {
        match self {
            Self::Set(amount) => amount.out_of(most),
            Self::Add(amount) => now + &amount.out_of(most),
            Self::Subtract(amount) => now - &amount.out_of(most),
            Self::Cap(amount) => amount.out_of(most).min(now.clone()),
            Self::Multiply(factor) => now * factor,
        }
    }

    /// Such as "raised by 2", and why that came to less if it did.
    pub fn describe(&self, now: &Points, most: &Points) -> String {
        let words = match self {
            Self::Set(amount) => format!("set to {amount}"),
            Self::Add(amount) => format!("raised by {amount}"),
            Self::Subtract(amount) => format!("lowered by {amount}"),
            Self::Cap(amount) => format!("capped at {amount}"),
            Self::Multiply(factor) => format!("multiplied by {}", factor.in_full()),
        };
        if self.unbounded(now, most) > *most.max(now) {
            format!("{words}, up to its maximum of {most}")
        } else {
            words
        }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Points(points) => write!(out, "{}", points.in_full()),
            Self::Percent(percent) => write!(out, "{}%", percent.in_full()),
        }
    }
}
