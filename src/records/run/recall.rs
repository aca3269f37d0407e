//! Putting the records that are given now together with those that folders of reports remember.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use clap::ValueEnum;

use super::error::RunError;
use super::options::{Forget, RecordOptions};
use crate::base::input_error::{InputError, display_path, from_here};
use crate::base::notices::Notices;
use crate::base::text::{abbreviate_list, escape_control, pluralize, quoted, quoted_list};
use crate::records::repairs::{REPAIRS, Repairs};
use crate::records::saved::{InputFile, InputKind, SavedInputs};

type Remembered<'a> = Vec<(&'a Path, SavedInputs)>;

impl RecordOptions {
    /// A flag replaces what is remembered of its kind, or with `--add` joins it. It leaves the other kinds in force.
    pub(super) fn recall(
        &self,
        suite: &str,
        folders: &[&Path],
        notices: &mut dyn Notices,
    ) -> Result<SavedInputs, RunError> {
        let old = self.remembered(suite, folders)?;
        let mut inputs = SavedInputs { suite: suite.into(), ..SavedInputs::default() };
        let mut recalled = Vec::new();
        for kind in InputKind::ALL {
            let given = self.files(kind).iter().map(|path| InputFile::read(kind, path));
            let given = given.collect::<Result<Vec<_>, _>>()?;
            let earlier = || agreed(&old, kind.name(), |old| old.sheets.get(&kind));
            let mut kept = Vec::new();
            if given.is_empty() {
                if self.forgets(kind) {
                    continue;
                }
                let Some(sheets) = earlier()? else { continue };
                for sheet in sheets.iter().filter(|sheet| sheet.original_has_changed()) {
                    warn_of_changed_original(&sheet.original, kind.name(), notices);
                }
                kept = sheets;
            } else if self.adds_to(kind) {
                let replaced: Vec<_>;
                (replaced, kept) = earlier()?.into_iter().flatten().partition(|sheet| sheet.is_among(&given));
                warn_of_lost_rows(kind, &replaced, &given, notices);
            } else if let Some((_, old)) = old.first() {
                warn_of_lost_rows(kind, old.of(kind), &given, notices);
            }
            recalled
                .extend(kept.iter().map(|sheet| format!("--{} {}", kind.name(), as_typed(&sheet.original))));
            kept.extend(given);
            inputs.sheets.insert(kind, kept);
        }
        (inputs.deadline, inputs.zone, inputs.column) =
            (self.deadline.clone(), self.zone.clone(), self.column.clone());
        if inputs.deadline.is_none() && !self.forgets(Forget::Deadline) {
            inputs.deadline = agreed(&old, "deadline", |old| old.deadline.as_ref())?;
            recalled.extend(inputs.deadline.iter().map(|deadline| format!("--deadline '{deadline}'")));
        }
        if inputs.zone.is_none() && !self.forgets(Forget::Deadline) {
            inputs.zone = agreed(&old, "zone", |old| old.zone.as_ref())?;
            recalled.extend(inputs.zone.iter().map(|zone| format!("--zone {zone}")));
        }
        if inputs.column.is_none() && !self.forgets(Forget::Gradebook) {
            inputs.column = agreed(&old, "column", |old| old.column.as_ref())?;
            recalled.extend(inputs.column.iter().map(|column| format!("--column '{column}'")));
        }
        if !recalled.is_empty() {
            let flags = recalled.join(" ");
            notices.note(&format!("remembered from the last run (--forget drops any): {flags}"));
        }
        Ok(inputs)
    }

    fn adds_to(&self, kind: InputKind) -> bool {
        self.add && kind != InputKind::Gradebook && !self.forgets(kind)
    }

    /// A sheet that is given again stands for its earlier self. But one that is merely left out must not take
    /// marks, comments or appeals with it. `losers` gives the ids of those who would lose any, if that is known.
    pub(super) fn refuse_to_drop_sheets(
        &self,
        old: &SavedInputs,
        new: &SavedInputs,
        losers: impl Fn(InputKind) -> Option<Vec<String>>,
        notices: &mut dyn Notices,
    ) -> Result<(), RunError> {
        for kind in InputKind::ALL.into_iter().filter(|&kind| kind != InputKind::Gradebook) {
            let is_replaced = !self.files(kind).is_empty() && !self.forgets(kind);
            if !is_replaced || old.of(kind).iter().all(|sheet| new.of(kind).contains(sheet)) {
                continue;
            }
            let who = match losers(kind) {
                Some(ids) if ids.is_empty() => continue,
                Some(ids) => quoted_list(ids, 10),
                None => "any student".into(),
            };
            let left_out = old.of(kind).iter().filter(|sheet| !sheet.is_among(new.of(kind)));
            let names: Vec<String> = left_out.map(|sheet| as_typed(&sheet.original)).collect();
            let (flag, files) = (kind.name(), abbreviate_list(&names, 10));
            if !names.is_empty() {
                notices.warn(&format!("this --{flag} leaves out {files}, and so loses its rows for {who}"));
                if !self.replace {
                    return Err(RunError::WouldDropRecords("sheets"));
                }
            } else if matches!(kind, InputKind::Manual | InputKind::HandedIn | InputKind::Teams) {
                notices
                    .warn(&format!("the new --{flag} file is missing what the previous file had for {who}"));
            }
        }
        Ok(())
    }

    /// For a run of programs. A new folder of repairs replaces the remembered one, or with `--add` joins it.
    pub(super) fn recall_repairs(
        &self,
        folders: &[&Path],
        notices: &mut dyn Notices,
    ) -> Result<Option<Repairs>, RunError> {
        let mut old = if self.forgets(Forget::Repairs) { Vec::new() } else { readable(folders) };
        if let Some(path) = &self.repairs {
            let mut new = Repairs::read(path)?;
            for (folder, inputs) in &mut old {
                match (inputs.load_repairs(folder), &inputs.repairs) {
                    (Err(error), _) if self.add => return Err(error.into()),
                    (Ok(()), Some(old)) if self.add => new.add_others_from(old),
                    (Ok(()), Some(old)) => self.refuse_to_drop_repairs(old, &new, notices)?,
                    // A damaged copy is what the flag is given again for.
                    _ => {}
                }
            }
            return Ok(Some(new));
        }
        old.iter_mut().try_for_each(|(folder, inputs)| inputs.load_repairs(folder))?;
        let Some(repairs) = agreed(&old, REPAIRS, |old| old.repairs.as_ref())? else { return Ok(None) };
        let path = as_typed(&repairs.original);
        notices
            .note(&format!("remembered from the last run (`--forget repairs` drops it): --repairs {path}"));
        if repairs.original_has_changed() {
            warn_of_changed_original(&repairs.original, REPAIRS, notices);
        }
        Ok(Some(repairs))
    }

    fn refuse_to_drop_repairs(
        &self,
        old: &Repairs,
        new: &Repairs,
        notices: &mut dyn Notices,
    ) -> Result<(), RunError> {
        let (kept, mut lost) = (new.students(), old.students());
        lost.retain(|name| !kept.contains(name));
        if lost.is_empty() {
            return Ok(());
        }
        let who = quoted_list(lost, 20);
        notices.warn(&format!("this --repairs has no folder for {who}, which the last one had"));
        if self.replace || old.original == new.original {
            return Ok(());
        }
        Err(RunError::WouldDropRecords("repairs"))
    }

    /// Stored results may have come without their folder of records, and marking them again would undo those.
    pub(super) fn refuse_to_lose(
        &self,
        inputs: &SavedInputs,
        flags: &BTreeSet<String>,
    ) -> Result<(), RunError> {
        for flag in flags.difference(&inputs.flags()).map(escape_control) {
            let name = if flag == "zone" { "deadline" } else { &flag };
            if !self.forgets(Forget::from_str(name, false).unwrap_or(Forget::All)) {
                return Err(RunError::options(format!(
                    "these marks were made with --{flag}, and no `records` folder beside them has it; give it again, or `--forget {name}`"
                )));
            }
        }
        Ok(())
    }

    fn remembered<'a>(&self, suite: &str, folders: &[&'a Path]) -> Result<Remembered<'a>, InputError> {
        if self.forgets(Forget::All) {
            return Ok(Vec::new());
        }
        let is_needed = |kind| (self.files(kind).is_empty() || self.adds_to(kind)) && !self.forgets(kind);
        let mut all = Vec::new();
        for &folder in folders {
            let inputs = SavedInputs::load(folder, is_needed)?;
            if inputs.is_empty() {
                continue;
            }
            if inputs.suite != suite {
                let other = quoted(&inputs.suite);
                let cause = format!(
                    "this remembers records for the suite {other}; give another --out, or `--forget all`"
                );
                return Err(InputError::new(folder, cause));
            }
            all.push((folder, inputs));
        }
        Ok(all)
    }
}

/// The repairs that stored results were made with. Their folders come last in `folders`.
pub fn stored_repairs(folders: &[&Path]) -> Result<Option<Repairs>, InputError> {
    let mut old = readable(folders);
    old.iter_mut().try_for_each(|(folder, inputs)| inputs.load_repairs(folder))?;
    Ok(old.into_iter().rev().find_map(|(_, inputs)| inputs.repairs))
}

fn readable<'a>(folders: &[&'a Path]) -> Remembered<'a> {
    folders.iter().map(|&folder| (folder, SavedInputs::load_or_default(folder))).collect()
}

/// What every folder that remembers this flag has for it.
fn agreed<T: Clone + PartialEq>(
    old: &Remembered,
    flag: &str,
    pick: impl Fn(&SavedInputs) -> Option<&T>,
) -> Result<Option<T>, RunError> {
    let mut values = old.iter().filter_map(|(folder, inputs)| Some((display_path(folder), pick(inputs)?)));
    let Some((first, value)) = values.next() else { return Ok(None) };
    match values.find(|(_, other)| *other != value) {
        Some((other, _)) => Err(RunError::options(format!(
            "{first} and {other} were marked with different --{flag}; give the one that counts"
        ))),
        None => Ok(Some(value.clone())),
    }
}

fn as_typed(path: &Path) -> String {
    display_path(&from_here(path))
}

fn warn_of_changed_original(original: &Path, flag: &str, notices: &mut dyn Notices) {
    notices.warn(&format!(
        "{} has changed, and the remembered copy was used; give --{flag} again to use it as it is now",
        as_typed(original)
    ));
}

/// A file of this week's appeals alone would undo last week's.
fn warn_of_lost_rows(kind: InputKind, old: &[InputFile], new: &[InputFile], notices: &mut dyn Notices) {
    if !matches!(kind, InputKind::Adjust | InputKind::Extensions) {
        return;
    }
    let rows = |sheet: &InputFile| {
        let rows = sheet.table_for(kind, None).into_iter().flat_map(|table| table.rows);
        rows.map(|row| row.texts().take(row.width()).collect::<Vec<_>>().join(",")).collect::<Vec<_>>()
    };
    let kept: HashSet<String> = new.iter().flat_map(rows).collect();
    for sheet in old {
        let lost: Vec<String> = rows(sheet).into_iter().filter(|row| !kept.contains(row)).collect();
        if let Some(first) = lost.first() {
            notices.warn(&format!(
                "the new --{} file is missing {} that the previous file had, such as {}; the previous file is kept as {}",
                kind.name(),
                pluralize(lost.len(), "row"),
                quoted(first),
                display_path(&sheet.path)
            ));
        }
    }
}
