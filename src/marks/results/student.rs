//! Who handed a submission in, and when, as far as a download tells.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Student {
    /// The system that the download came from. It says what kind of id the submission has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub platform: Option<Platform>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Further ids of the same person, such as an email address.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_ids: Vec<String>,
    /// What the download calls work that several people handed in together.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub team: Option<String>,
}

/// The file of a Canvas download that feedback is sent back for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Attachment {
    pub id: u64,
    /// The name that the student gave the file.
    pub name: String,
}

impl Student {
    pub fn is_unknown(&self) -> bool {
        *self == Self::default()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Platform {
    /// The id is Canvas's own user id, the gradebook's `ID`.
    Canvas,
    /// The id is the participant number of the worksheet's `Identifier`.
    Moodle,
    /// The id is the username.
    Blackboard,
    /// The id is the `SID`, or else the email address.
    Gradescope,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum HandIn {
    At(#[schemars(with = "String")] jiff::Timestamp),
    /// By the course's clock, with no time zone given.
    Local(#[schemars(with = "String")] jiff::civil::DateTime),
    /// The download gives no time, and says only this.
    OnTime,
    Late,
}

impl std::fmt::Display for Platform {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{self:?}")
    }
}
