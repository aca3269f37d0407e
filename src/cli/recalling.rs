//! Putting the records on the command line together with those that folders of reports remember.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use clap::ValueEnum;

use super::args::records::{Forget, MarkingContext, RecordArgs, RepairsUse};
use super::console::Console;
use super::exit::Error;
use crate::base::input_error::{display_path, from_here};
use crate::base::text::{abbreviate_list, escape_control, pluralize, quoted};
use crate::records::{InputFile, InputKind, REPAIRS, Records, Repairs, SavedInputs};

type Remembered<'a> = [(&'a Path, SavedInputs)];

impl RecordArgs {
    /// A flag replaces what is remembered of its kind, or with `--add` joins it. It leaves the other kinds in force.
    pub(super) fn recall(
        &self,
        suite: &str,
        folders: &[&Path],
        console: &mut Console,
    ) -> Result<SavedInputs, Error> {
        let old = self.remembered(suite, folders)?;
        let mut memory = SavedInputs { suite: suite.into(), ..SavedInputs::default() };
        let mut recalled = Vec::new();
        for kind in InputKind::ALL {
            let given = self
                .files(kind)
                .iter()
                .map(|path| InputFile::read(kind, path))
                .collect::<Result<Vec<_>, _>>()?;
            let sheets = if !given.is_empty() && self.adds_to(kind) {
                let earlier = agreed(&old, kind.name(), |old| old.sheets.get(&kind))?.unwrap_or_default();
                let (replaced, mut kept): (Vec<_>, Vec<_>) =
                    earlier.into_iter().partition(|sheet| sheet.is_among(&given));
                warn_of_lost_rows(kind, &replaced, &given, console);
                recalled.extend(
                    kept.iter().map(|sheet| {
                        format!("--{} {}", kind.name(), display_path(&from_here(&sheet.original)))
                    }),
                );
                kept.extend(given);
                kept
            } else if !given.is_empty() {
                old.iter()
                    .take(1)
                    .for_each(|(_, old)| warn_of_lost_rows(kind, old.of(kind), &given, console));
                given
            } else if self.forgets(kind.into()) {
                continue;
            } else {
                let Some(sheets) = agreed(&old, kind.name(), |old| old.sheets.get(&kind))? else { continue };
                for sheet in &sheets {
                    let original = display_path(&from_here(&sheet.original));
                    recalled.push(format!("--{} {original}", kind.name()));
                    if sheet.original_has_changed() {
                        warn_of_changed_original(&original, kind.name(), console);
                    }
                }
                sheets
            };
            memory.sheets.insert(kind, sheets);
        }
        (memory.deadline, memory.zone, memory.column) =
            (self.deadline.clone(), self.zone.clone(), self.column.clone());
        if memory.deadline.is_none() && !self.forgets(Forget::Deadline) {
            memory.deadline = agreed(&old, "deadline", |old| old.deadline.as_ref())?;
            recalled.extend(memory.deadline.iter().map(|deadline| format!("--deadline '{deadline}'")));
        }
        if memory.zone.is_none() && !self.forgets(Forget::Deadline) {
            memory.zone = agreed(&old, "zone", |old| old.zone.as_ref())?;
            recalled.extend(memory.zone.iter().map(|zone| format!("--zone {zone}")));
        }
        if memory.column.is_none() && !self.forgets(Forget::Gradebook) {
            memory.column = agreed(&old, "column", |old| old.column.as_ref())?;
            recalled.extend(memory.column.iter().map(|column| format!("--column '{column}'")));
        }
        if !recalled.is_empty() {
            console
                .note(&format!("remembered from the last run (--forget drops any): {}", recalled.join(" ")));
        }
        Ok(memory)
    }

    fn adds_to(&self, kind: InputKind) -> bool {
        self.add && kind != InputKind::Gradebook && !self.forgets(kind.into())
    }

    /// A sheet that is given again stands for its earlier self. But one that is merely left out must
    /// not take marks, comments or appeals with it.
    pub(super) fn refuse_to_drop_sheets(
        &self,
        memory: &SavedInputs,
        records: &Records,
        occasion: &MarkingContext,
        console: &mut Console,
    ) -> Result<(), Error> {
        let (Some(suite), Some(folder)) = (occasion.suites.first(), occasion.folders.first()) else {
            return Ok(());
        };
        let old = SavedInputs::load(folder, |_| false).unwrap_or_default();
        let is_replaced = |kind: &InputKind| !self.files(*kind).is_empty() && !self.forgets((*kind).into());
        for kind in
            InputKind::ALL.into_iter().filter(is_replaced).filter(|&kind| kind != InputKind::Gradebook)
        {
            if old.of(kind).iter().all(|sheet| memory.of(kind).contains(sheet)) {
                continue;
            }
            let who = match records.lacking_from(&old, kind, suite, &occasion.class) {
                Some(ids) if ids.is_empty() => continue,
                Some(ids) => abbreviate_list(&ids.iter().map(quoted).collect::<Vec<_>>(), 10),
                None => "any student".into(),
            };
            let left_out = old.of(kind).iter().filter(|sheet| !sheet.is_among(memory.of(kind)));
            let names: Vec<String> =
                left_out.map(|sheet| display_path(&from_here(&sheet.original))).collect();
            let flag = kind.name();
            if names.is_empty() {
                if matches!(kind, InputKind::Manual | InputKind::HandedIn) {
                    console.warn(&format!("the new --{flag} lacks what the last one had for {who}"));
                }
                continue;
            }
            console.warn(&format!(
                "this --{flag} leaves out {}, with what was given there for {who}",
                abbreviate_list(&names, 10)
            ));
            if !self.replace {
                return Err(Error::usage(
                    "nothing was changed; give --add to keep the earlier sheets too, or --replace to drop them",
                ));
            }
        }
        Ok(())
    }

    /// A new folder of repairs replaces the remembered one, or with `--add` joins it.
    pub(super) fn recall_repairs(
        &self,
        wanted: RepairsUse,
        folders: &[&Path],
        console: &mut Console,
    ) -> Result<Option<Repairs>, Error> {
        let load = |&folder| Some((folder, SavedInputs::load(folder, |_| false).ok()?));
        let mut old: Vec<(&Path, SavedInputs)> = folders.iter().filter_map(load).collect();
        match wanted {
            RepairsUse::Apply(Some(path)) => {
                let mut new = Repairs::read(path)?;
                for (folder, memory) in old.iter_mut().filter(|_| !self.forgets(Forget::Repairs)) {
                    match (memory.load_repairs(folder), &memory.repairs) {
                        (Err(problem), _) if self.add => return Err(problem.into()),
                        (Ok(()), Some(old)) if self.add => new.add_others_from(old),
                        (Ok(()), Some(old)) => self.refuse_to_drop_repairs(old, &new, console)?,
                        // A damaged copy is what the flag is given again for.
                        _ => {}
                    }
                }
                return Ok(Some(new));
            }
            RepairsUse::Apply(None) if self.forgets(Forget::Repairs) => return Ok(None),
            RepairsUse::Apply(None) | RepairsUse::Keep => {}
        }
        old.iter_mut().try_for_each(|(folder, memory)| memory.load_repairs(folder))?;
        if wanted == RepairsUse::Keep {
            // The stored runs come last, and it is their repairs that the results have.
            return Ok(old.into_iter().rev().find_map(|(_, memory)| memory.repairs));
        }
        let Some(repairs) = agreed(&old, REPAIRS, |old| old.repairs.as_ref())? else { return Ok(None) };
        let original = display_path(&from_here(&repairs.original));
        console.note(&format!(
            "remembered from the last run (`--forget repairs` drops it): --repairs {original}"
        ));
        if repairs.original_has_changed() {
            warn_of_changed_original(&original, REPAIRS, console);
        }
        Ok(Some(repairs))
    }

    fn refuse_to_drop_repairs(
        &self,
        old: &Repairs,
        new: &Repairs,
        console: &mut Console,
    ) -> Result<(), Error> {
        let kept = new.students();
        let lost: Vec<String> =
            old.students().iter().filter(|name| !kept.contains(name)).map(quoted).collect();
        if lost.is_empty() {
            return Ok(());
        }
        console.warn(&format!(
            "this --repairs has no folder for {}, which the last one had",
            abbreviate_list(&lost, 20)
        ));
        if self.replace || old.original == new.original {
            return Ok(());
        }
        Err(Error::usage(
            "nothing was changed; give --add to keep the earlier repairs too, or --replace to drop them",
        ))
    }

    /// Stored results may have come without their folder of records, and marking them again would undo those.
    pub(super) fn refuse_to_lose(
        &self,
        memory: &SavedInputs,
        marked_with: &BTreeSet<String>,
    ) -> Result<(), Error> {
        for flag in marked_with.difference(&memory.flags()) {
            let name = if flag == "zone" { "deadline" } else { flag };
            if !Forget::from_str(name, false).map_or(self.forgets(Forget::All), |what| self.forgets(what)) {
                return Err(Error::usage(format!(
                    "these marks were made with --{}, and no `records` folder beside them has it; give it again, or `--forget {}`",
                    escape_control(flag),
                    escape_control(name)
                )));
            }
        }
        Ok(())
    }

    fn remembered<'a>(
        &self,
        suite: &str,
        folders: &[&'a Path],
    ) -> Result<Vec<(&'a Path, SavedInputs)>, Error> {
        let mut all = Vec::new();
        for &folder in folders.iter().filter(|_| !self.forgets(Forget::All)) {
            let memory = SavedInputs::load(folder, |kind| {
                (self.files(kind).is_empty() || self.adds_to(kind)) && !self.forgets(kind.into())
            })?;
            if memory.is_empty() {
                continue;
            }
            if memory.suite != suite {
                return Err(Error::usage(format!(
                    "{}: this remembers records for the suite {}; give another --out, or `--forget all`",
                    display_path(folder),
                    quoted(&memory.suite)
                )));
            }
            all.push((folder, memory));
        }
        Ok(all)
    }
}

/// What every folder that remembers this flag has for it.
fn agreed<T: Clone + PartialEq>(
    old: &Remembered,
    flag: &str,
    pick: impl Fn(&SavedInputs) -> Option<&T>,
) -> Result<Option<T>, Error> {
    let mut values = old.iter().filter_map(|(folder, memory)| Some((folder, pick(memory)?)));
    let Some((first, value)) = values.next() else { return Ok(None) };
    match values.find(|(_, other)| *other != value) {
        Some((other, _)) => Err(Error::usage(format!(
            "{} and {} were marked with different --{flag}; give the one that counts",
            display_path(first),
            display_path(other)
        ))),
        None => Ok(Some(value.clone())),
    }
}

fn warn_of_changed_original(original: &str, flag: &str, console: &mut Console) {
    console.warn(&format!(
        "{original} has changed, and the remembered copy was used; give --{flag} again to use it as it is now"
    ));
}

/// A file of this week's appeals alone would undo last week's.
fn warn_of_lost_rows(kind: InputKind, old: &[InputFile], new: &[InputFile], console: &mut Console) {
    if !matches!(kind, InputKind::Adjust | InputKind::Extensions) {
        return;
    }
    let rows = |sheet: &InputFile| {
        let rows = sheet.table().into_iter().flat_map(|table| table.rows);
        rows.map(|row| row.texts().take(row.width()).collect::<Vec<_>>().join(",")).collect::<Vec<_>>()
    };
    let kept: HashSet<String> = new.iter().flat_map(rows).collect();
    for sheet in old {
        let lost: Vec<String> = rows(sheet).into_iter().filter(|row| !kept.contains(row)).collect();
        if let Some(first) = lost.first() {
            console.warn(&format!(
                "this --{} replaces the last one, and lacks {} of it, such as {}; the last one is kept as {}",
                kind.name(),
                pluralize(lost.len(), "row"),
                quoted(first),
                display_path(&sheet.path)
            ));
        }
    }
}
