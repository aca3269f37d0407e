//! What the user asks to change in a run's records.

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::ValueEnum;

use crate::marks::{Moment, Zone};
use crate::records::saved::InputKind;

/// Each field stands for the flag of its name. The default keeps whatever the folder remembers.
#[derive(Default)]
pub struct RecordOptions {
    pub sheets: BTreeMap<InputKind, Vec<PathBuf>>,
    pub deadline: Option<Moment>,
    pub zone: Option<Zone>,
    pub column: Option<String>,
    /// Only a run of programs uses it.
    pub repairs: Option<PathBuf>,
    pub forget: Vec<Forget>,
    pub add: bool,
    pub replace: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Forget {
    Teams,
    Manual,
    Deadline,
    HandedIn,
    Extensions,
    Adjust,
    Gradebook,
    Repairs,
    All,
}

impl From<InputKind> for Forget {
    fn from(kind: InputKind) -> Self {
        match kind {
            InputKind::Teams => Self::Teams,
            InputKind::Manual => Self::Manual,
            InputKind::HandedIn => Self::HandedIn,
            InputKind::Extensions => Self::Extensions,
            InputKind::Adjust => Self::Adjust,
            InputKind::Gradebook => Self::Gradebook,
        }
    }
}

impl RecordOptions {
    pub fn files(&self, kind: InputKind) -> &[PathBuf] {
        self.sheets.get(&kind).map_or(&[], Vec::as_slice)
    }

    pub fn forgets(&self, what: impl Into<Forget>) -> bool {
        self.forget.contains(&what.into()) || self.forget.contains(&Forget::All)
    }

    pub fn changes_anything(&self) -> bool {
        let has_value = self.deadline.is_some() || self.zone.is_some() || self.column.is_some();
        has_value || self.sheets.values().any(|files| !files.is_empty()) || !self.forget.is_empty()
    }
}
