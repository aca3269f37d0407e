//! One line of a marker's file.

use serde::{Deserialize, Serialize};

use super::division::Division;
use super::name::MarkerName;
use crate::marks::Points;
use crate::records::sources::Place;

#[derive(Serialize, Deserialize)]
pub struct Entry {
    /// The same in every copy of this line, and in no other line.
    pub id: String,
    /// One more than the highest that its marker could see. It orders entries without trusting any clock.
    pub seq: u64,
    /// For people to read.
    #[serde(default)]
    pub at: String,
    pub by: MarkerName,
    /// The id of the submission that it is about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub student: Option<String>,
    #[serde(flatten)]
    pub change: Change,
    /// The ids of the entries that it takes the place of. Two that were made apart both stand.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replaces: Vec<String>,
    /// The hash of the submission that the marker read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub files: Option<String>,
}

/// In each, `line` names a line of the rubric.
#[derive(Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum Change {
    Comment(Comment),
    Points(TypedPoints),
    /// The marker has finished. Those of `lines` that have no deduction get full marks.
    Done {
        lines: Vec<String>,
    },
    Adjust(Adjust),
    Decide(Decision),
    Item(ItemChange),
    Divide(Division),
    /// It only replaces.
    Remove,
    /// The entry with this id counts for nothing, and whatever it replaced stands again.
    Undo {
        entry: String,
    },
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Comment {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<String>,
    /// The name of a deduction of that line, which this applies.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub item: Option<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub text: String,
    /// Whether it is for markers only.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub private: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<Place>,
}

#[derive(Serialize, Deserialize)]
pub struct TypedPoints {
    pub line: String,
    /// What the line earns before the marker's deductions.
    pub start: Points,
    pub out_of: Points,
}

/// The cells of a row of `--adjust`.
#[derive(Clone, Serialize, Deserialize)]
pub struct Adjust {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub member: Option<String>,
    pub target: String,
    pub action: String,
    pub value: String,
    pub reason: String,
    /// The other adjustments that the marker saw, and meant this one to follow.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub after: Vec<String>,
}

/// Settles a disagreement, for as long as the marks that it chose among stay as they were.
#[derive(Serialize, Deserialize)]
pub struct Decision {
    pub line: String,
    /// A hash of those marks.
    pub among: String,
    pub choice: Choice,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Choice {
    Marker(MarkerName),
    Sheet,
    Points(Points),
}

/// Makes a deduction, or changes it for everyone who has it.
#[derive(Serialize, Deserialize)]
pub struct ItemChange {
    pub line: String,
    /// It never changes, since comments refer to it.
    pub name: String,
    pub title: String,
    pub points: Points,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// Its points in `suite.yaml` at the time. If those change, they count again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub in_suite: Option<Points>,
}
