//! Staff's own wrong programs, as `audit --wrong` judges them.

use std::path::PathBuf;

use crate::marks::results::SubmissionResult;

pub enum WrongOutcome {
    /// With its score, out of the maximum.
    Caught(String),
    /// It gets full marks.
    Missed,
    /// It gets full marks, and a hunt found nothing either.
    NeverFailed,
    /// It got full marks, and fails the new case in this folder.
    CaughtBy(PathBuf),
    /// Why it says nothing about the cases.
    NotRun(String),
}

impl WrongOutcome {
    pub fn of(marked: &SubmissionResult) -> Self {
        let never_ran = marked.cases.iter().all(|case| case.verdict.precedes_every_case());
        let why = || {
            let headline = marked.failures.first().map(|group| group.failure.headline.clone());
            marked.reason.clone().or(headline).unwrap_or_else(|| "it could not be marked".into())
        };
        match &marked.score {
            Some(score) if !never_ran && *score < marked.max => {
                Self::Caught(format!("{score}/{}", marked.max))
            }
            Some(_) if !never_ran => Self::Missed,
            _ => Self::NotRun(why()),
        }
    }

    pub fn is_missed(&self) -> bool {
        matches!(self, Self::Missed | Self::NeverFailed)
    }
}
