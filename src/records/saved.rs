//! The records that a folder of reports was last marked with, kept in it for the next time.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::repairs::{REPAIRS, Repairs};
use super::table::{MAX_SHEET_BYTES, Table, is_workbook};
use crate::base::atomic_write::replace_durably;
use crate::base::file_set::{read_limited, read_up_to};
use crate::base::input_error::InputError;
use crate::marks::{Moment, Zone};

pub const FOLDER: &str = "records";
const INDEX: &str = "index.json";

/// The file that changes whenever what `reports` remembers does.
pub fn index_path(reports: &Path) -> PathBuf {
    reports.join(FOLDER).join(INDEX)
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum InputKind {
    Manual,
    HandedIn,
    Extensions,
    Adjust,
    Gradebook,
    Teams,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedInputs {
    pub suite: String,
    pub deadline: Option<Moment>,
    pub zone: Option<Zone>,
    pub column: Option<String>,
    pub sheets: BTreeMap<InputKind, Vec<InputFile>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub repairs: Option<Repairs>,
    /// The names of filled gradebooks that the next finished run is to remove, as it will not renew them.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub outdated: BTreeSet<String>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct InputFile {
    /// Where the user's own file was.
    pub original: PathBuf,
    /// The sheet of a workbook that the user named.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    sheet: Option<String>,
    /// The name of the copy. It is made from the content, so no copy is ever replaced.
    copy: String,
    /// Where it was read from this time.
    #[serde(skip)]
    pub path: PathBuf,
    #[serde(skip)]
    pub bytes: Vec<u8>,
}

impl InputKind {
    pub const ALL: [Self; 6] =
        [Self::Teams, Self::Manual, Self::HandedIn, Self::Extensions, Self::Adjust, Self::Gradebook];

    pub fn name(self) -> &'static str {
        match self {
            Self::Manual => "manual",
            Self::HandedIn => "handed-in",
            Self::Extensions => "extensions",
            Self::Adjust => "adjust",
            Self::Gradebook => "gradebook",
            Self::Teams => "teams",
        }
    }
}

impl InputFile {
    /// The path may be a pipe, or `FILE#SHEET`.
    pub fn read(kind: InputKind, path: &Path) -> Result<Self, InputError> {
        let (path, sheet) = split_sheet_name(path);
        let sheet = sheet.map(String::from);
        let bytes = match path.is_file() {
            true => read_limited(path, MAX_SHEET_BYTES),
            false => std::fs::File::open(path).and_then(|file| read_up_to(file, 0, MAX_SHEET_BYTES)),
        };
        let bytes = bytes.map_err(|error| InputError::unreadable(path, &error))?;
        let original = std::path::absolute(path).unwrap_or(path.into()).to_string_lossy().into_owned().into();
        let mut sheet = Self { original, sheet, copy: String::new(), path: path.into(), bytes };
        sheet.copy = sheet.name_of_copy(kind);
        Ok(sheet)
    }

    fn name_of_copy(&self, kind: InputKind) -> String {
        format!("{}-{}.{}", kind.name(), &blake3::hash(&self.bytes).to_hex()[..12], self.extension())
    }

    /// Whether it is the same file as one of these, or has the same content.
    pub fn is_among(&self, others: &[Self]) -> bool {
        others
            .iter()
            .any(|other| (&other.original, &other.sheet) == (&self.original, &self.sheet) || other == self)
    }

    fn load_copy(&mut self, kind: InputKind) -> Result<(), String> {
        self.bytes = read_limited(&self.path, MAX_SHEET_BYTES)
            .map_err(|error| format!("cannot read this copy ({error})"))?;
        if self.copy != self.name_of_copy(kind) {
            return Err("this copy is damaged, or has been changed".into());
        }
        Ok(())
    }

    /// Blackboard calls its tab-separated text `.xls`, and wants that name back.
    pub fn extension(&self) -> &'static str {
        let own = self.original.extension().unwrap_or_default();
        if is_workbook(&self.bytes) {
            return if own.eq_ignore_ascii_case("xlsm") { "xlsm" } else { "xlsx" };
        }
        ["tsv", "txt", "xls"].into_iter().find(|known| own.eq_ignore_ascii_case(known)).unwrap_or("csv")
    }

    /// `rank` chooses among the sheets of a workbook, unless the user has.
    pub fn best_table<Rank: Ord>(&self, rank: impl Fn(&Table) -> Rank) -> Result<Table, InputError> {
        Table::read_best(&self.path, &self.bytes, self.sheet.as_deref(), rank)
    }

    pub fn original_has_changed(&self) -> bool {
        read_limited(&self.original, MAX_SHEET_BYTES).is_ok_and(|bytes| bytes != self.bytes)
    }
}

/// The file and the sheet of `marks.xlsx#Lab 1`. A `#` that is part of a file's own name stays there.
pub fn split_sheet_name(path: &Path) -> (&Path, Option<&str>) {
    let text = path.to_str().filter(|_| !path.exists()).unwrap_or_default();
    let mut splits = text.match_indices('#').map(|(at, _)| (Path::new(&text[..at]), Some(&text[at + 1..])));
    splits.find(|(file, _)| file.is_file()).unwrap_or((path, None))
}

impl PartialEq for InputFile {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes && self.sheet == other.sheet
    }
}

impl SavedInputs {
    pub fn is_empty(&self) -> bool {
        !self.has_decisions() && self.repairs.is_none()
    }

    /// Whether it holds anything that leads from a score to a mark.
    pub fn has_decisions(&self) -> bool {
        !self.sheets.is_empty() || self.deadline.is_some() || self.zone.is_some()
    }

    /// Reads the copy of its repairs, which [`Self::load`] leaves unread.
    pub fn load_repairs(&mut self, reports: &Path) -> Result<(), InputError> {
        self.repairs.iter_mut().try_for_each(|repairs| repairs.load_copy(&reports.join(FOLDER)))
    }

    /// The flags that it stands for, of those that can move a mark.
    pub fn flags(&self) -> BTreeSet<String> {
        let sheets = self.sheets.keys().filter(|kind| **kind != InputKind::Gradebook).map(|kind| kind.name());
        let times = [self.deadline.as_ref().map(|_| "deadline"), self.zone.as_ref().map(|_| "zone")];
        let repairs = self.repairs.as_ref().map(|_| REPAIRS);
        sheets.chain(times.into_iter().flatten()).chain(repairs).map(String::from).collect()
    }

    pub fn of(&self, kind: InputKind) -> &[InputFile] {
        self.sheets.get(&kind).map_or(&[], Vec::as_slice)
    }

    /// What a folder of reports remembers, as far as that can be read.
    pub fn load_or_default(reports: &Path) -> Self {
        Self::load(reports, |_| false).unwrap_or_default()
    }

    /// What a folder of reports remembers. A copy that cannot be read is an error if its kind is `needed`.
    pub fn load(reports: &Path, needed: impl Fn(InputKind) -> bool) -> Result<Self, InputError> {
        let folder = reports.join(FOLDER);
        let index = folder.join(INDEX);
        if !index.exists() {
            return Ok(Self::default());
        }
        let bytes =
            read_limited(&index, MAX_SHEET_BYTES).map_err(|error| InputError::unreadable(&index, &error))?;
        let mut inputs: Self = serde_json::from_slice(&bytes).map_err(|error| {
            let cause = format!("it is damaged ({error}); give `--forget all`, and each file again");
            InputError::at(&index, Some(error.line()), cause)
        })?;
        for (kind, sheets) in &mut inputs.sheets {
            for sheet in sheets {
                sheet.copy = Path::new(&sheet.copy).file_name().unwrap_or_default().to_string_lossy().into();
                sheet.path = folder.join(&sheet.copy);
                if let Err(cause) = sheet.load_copy(*kind)
                    && needed(*kind)
                {
                    let advice = format!("give --{0} again, or `--forget {0}`", kind.name());
                    return Err(InputError::new(&sheet.path, format!("{cause}; {advice}")));
                }
            }
        }
        Ok(inputs)
    }

    pub fn save(&self, reports: &Path) -> io::Result<()> {
        let folder = reports.join(FOLDER);
        if self.is_empty() && !folder.join(INDEX).exists() {
            return Ok(());
        }
        std::fs::create_dir_all(&folder)?;
        for sheet in self.sheets.values().flatten() {
            replace_durably(&folder.join(&sheet.copy), &sheet.bytes)?;
        }
        self.repairs.iter().try_for_each(|repairs| repairs.save_copy(&folder))?;
        replace_durably(&folder.join(INDEX), &[serde_json::to_vec_pretty(self)?, vec![b'\n']].concat())
    }
}
