//! A picture of a student's screen.

use std::fmt;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

/// Its bytes may differ from machine to machine, so `results.json` holds nothing of it.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Screenshot {
    pub caption: String,
    pub png: Png,
}

/// It is stored, and shown in a page, as base 64.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Png(pub Arc<[u8]>);

impl Png {
    /// Equal pictures share a file.
    pub fn file_name(&self) -> String {
        format!("{}.png", &blake3::hash(&self.0).to_hex()[..20])
    }
}

impl From<Png> for String {
    fn from(png: Png) -> Self {
        BASE64_STANDARD.encode(png.0)
    }
}

impl TryFrom<String> for Png {
    type Error = base64::DecodeError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Ok(Self(BASE64_STANDARD.decode(text)?.into()))
    }
}

impl fmt::Debug for Screenshot {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.caption.fmt(out)
    }
}
