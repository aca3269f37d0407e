//! The right boards around each failure, kept once for the whole class.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::{Deserialize, Serialize};

use super::SubmissionResult;
use crate::base::text::clip;
use crate::engine::{DynScript, ReplayStep};
use crate::judge::{ActualFrames, PackedFrame};

/// By case and then by step. It holds only the steps that some failure's player shows.
#[derive(Clone, Default, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Replays(BTreeMap<String, BTreeMap<usize, ExpectedStep>>);

/// One step of a game, rightly played.
#[derive(Clone, Serialize, Deserialize, schemars::JsonSchema)]
pub struct ExpectedStep {
    /// The event, as the program received it. Step 0 has none.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub input: String,
    pub action: String,
    pub rule: String,
    pub frame: PackedFrame,
}

impl Replays {
    /// `cases` gives the id and the recording of each case that has one.
    pub fn of<'a>(
        class: impl Iterator<Item = &'a SubmissionResult>,
        cases: impl Iterator<Item = (&'a str, &'a dyn DynScript)>,
    ) -> Self {
        let mut wanted = HashMap::<&str, BTreeSet<usize>>::new();
        for cause in class.flat_map(|result| &result.failures) {
            if let Some(footage) = &cause.failure.actual_frames {
                wanted.entry(&cause.case).or_default().extend(footage.steps());
            }
        }
        let replay = |(id, recording): (&str, &dyn DynScript)| {
            let stills = recording.replay_steps(wanted.get(id)?).into_iter();
            Some((id.into(), stills.map(|still| (still.step, ExpectedStep::of(still))).collect()))
        };
        Self(cases.filter_map(replay).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The steps for one failure's player. They do not depend on who else is in the class.
    pub fn around(&self, case: &str, footage: &ActualFrames) -> impl Iterator<Item = (usize, &ExpectedStep)> {
        let steps = footage.steps();
        let by_step = self.0.get(case).into_iter().flat_map(move |by_step| by_step.range(steps.clone()));
        by_step.map(|(step, expected)| (*step, expected))
    }

    /// Adds the steps that another part of the same class needs.
    pub fn merge(&mut self, other: Self) {
        for (case, by_step) in other.0 {
            self.0.entry(case).or_default().extend(by_step);
        }
    }
}

impl ExpectedStep {
    fn of(ReplayStep { input, caption, frame, .. }: ReplayStep) -> Self {
        Self {
            input: clip(input.trim_end_matches('\n'), 40),
            action: caption.action,
            rule: caption.rule.into(),
            frame: PackedFrame::of(&frame),
        }
    }
}
