//! Why a program could not be refereed at all.

use serde::{Deserialize, Serialize};

use crate::engine::referee::{FaultKind, RefereeResult, Violation};

/// None of these shows that the program is wrong, so each leaves the mark to a person.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(tag = "code", rename_all = "kebab-case")]
pub enum StartFault {
    #[error("no way to start the game was found")]
    NoBigBang,
    #[error("no way to start the game was found")]
    NoEntry,
    #[error("no board could be found in the scene")]
    NoBoard,
    #[error("{reason}")]
    UnreadableBoard { reason: String },
}

impl FaultKind for StartFault {
    fn hint(&self) -> Option<&'static str> {
        match self {
            Self::NoBigBang => Some("Write a `main` function that gives your handlers to `big-bang`."),
            Self::NoEntry => {
                Some("Add a call that starts your game, such as `(main ...)`, at the end of the file.")
            }
            Self::NoBoard | Self::UnreadableBoard { .. } => None,
        }
    }
}

impl StartFault {
    pub fn ruling(self, remarks: Vec<String>) -> RefereeResult {
        RefereeResult::Unreadable(Box::new(Violation { remarks, ..Violation::new(self) }))
    }
}
