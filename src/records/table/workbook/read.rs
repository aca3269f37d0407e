//! Reading the rows of a workbook's sheets.

use std::collections::{BTreeMap, HashMap};
use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Style, Xlsx};

use super::package::{Package, attribute, damaged, find};
use super::values::{is_percentage, text_of};
use crate::base::input_error::InvalidValue;
use crate::records::table::split::{Cell, CellKind, Row};

/// Blank cells count too, where a filled one follows them in their row.
const MAX_CELLS: usize = 2_000_000;
/// A workbook keeps each text once, however many cells hold it.
const MAX_TEXT_BYTES: usize = 64 << 20;

pub struct Workbook<'a> {
    xlsx: Xlsx<Cursor<&'a [u8]>>,
    /// Whether it asks to be calculated as it is opened, as one that a script wrote does.
    awaits_calculation: bool,
    cells_left: usize,
    text_left: usize,
}

/// What it takes to write to a sheet.
pub struct SheetPlace {
    pub name: String,
    /// The blank columns on its left, which its rows leave out.
    pub margin: usize,
    /// For each style of the workbook, whether it shows a number as a percentage.
    pub percent_styles: Vec<bool>,
}

/// By row and column, from 0.
type Cells = BTreeMap<(u32, u32), Cell>;

impl<'a> Workbook<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, InvalidValue> {
        let mut package = Package::open(bytes)?;
        package.check_size()?;
        let index = package.index()?;
        let on_load = find(&index.xml, "calcPr", |_| true).and_then(|tag| attribute(&tag, "fullCalcOnLoad"));
        Ok(Self {
            xlsx: Xlsx::new(Cursor::new(bytes)).map_err(damaged)?,
            awaits_calculation: matches!(on_load.as_deref(), Some("1" | "true")),
            cells_left: MAX_CELLS,
            text_left: MAX_TEXT_BYTES,
        })
    }

    /// Those that hold cells, each with whether it is visible.
    pub fn sheet_names(&self) -> Vec<(String, bool)> {
        let sheets = self.xlsx.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
        sheets.map(|sheet| (sheet.name.clone(), sheet.visible == SheetVisible::Visible)).collect()
    }

    /// The rows of a sheet that are not blank.
    pub fn rows(&mut self, name: &str) -> Result<(Vec<Row>, SheetPlace), InvalidValue> {
        let (mut cells, percent_styles) = self.values(name)?;
        self.mark_formulas(name, &mut cells)?;
        self.spread_merged(name, &mut cells)?;
        let filled = cells.iter().filter(|(_, cell)| !cell.text.is_empty());
        let margin = filled.map(|((_, column), _)| *column as usize).min().unwrap_or(0);
        let mut rows = Vec::<Row>::new();
        for ((row, column), cell) in cells {
            let (line, Some(column)) = (row as usize + 1, (column as usize).checked_sub(margin)) else {
                continue;
            };
            if rows.last().is_none_or(|last| last.line != line) {
                rows.push(Row { line, cells: Vec::new() });
            }
            let Some(Row { cells, .. }) = rows.last_mut() else { continue };
            spend(&mut self.cells_left, column - cells.len())?;
            cells.resize_with(column, Cell::default);
            cells.push(cell);
        }
        rows.retain(|row| row.width() > 0);
        Ok((rows, SheetPlace { name: name.into(), margin, percent_styles }))
    }

    fn values(&mut self, name: &str) -> Result<(Cells, Vec<bool>), InvalidValue> {
        fn format(style: &Style) -> &str {
            style.number_format.as_ref().map_or("General", |format| &format.format_code)
        }
        let (mut cells, is_1904) = (Cells::new(), self.xlsx.has_1904_epoch());
        let mut reader = self.xlsx.worksheet_cells_reader(name).map_err(damaged)?;
        while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(damaged)? {
            let text =
                text_of(cell.get_value(), reader.styles().get(style).map_or("General", format), is_1904);
            if text.is_empty() {
                continue;
            }
            spend(&mut self.cells_left, 1)?;
            spend(&mut self.text_left, text.len())?;
            let kind =
                if matches!(cell.get_value(), DataRef::Error(_)) { CellKind::Error } else { CellKind::Plain };
            cells.insert(cell.get_position(), Cell { kind, ..Cell::new(text, 0..0) });
        }
        Ok((cells, reader.styles().iter().map(format).map(is_percentage).collect()))
    }

    /// A formula counts for the value that was saved with it. Scripts save none, or save 0 for every one.
    fn mark_formulas(&mut self, name: &str, cells: &mut Cells) -> Result<(), InvalidValue> {
        let mut reader = self.xlsx.worksheet_cells_reader(name).map_err(damaged)?;
        let (mut has_no_value, mut are_all_zero) = (HashMap::new(), self.awaits_calculation);
        while let Some(cell) = reader.next_cell_with_formula().map_err(damaged)? {
            if cell.formula.is_some() {
                spend(&mut self.cells_left, 1)?;
                are_all_zero &= [DataRef::Float(0.0), DataRef::Empty].contains(&cell.value);
                has_no_value.insert(cell.pos, cell.value == DataRef::Empty);
            }
        }
        for (position, has_no_value) in has_no_value {
            let cell = cells.entry(position).or_default();
            if has_no_value || are_all_zero {
                *cell = Cell { kind: CellKind::Uncalculated, ..Cell::new("=...".into(), 0..0) };
            }
            cell.is_locked = true;
        }
        Ok(())
    }

    /// A cell that is merged down over several rows, as a team's name may be, is on each of them.
    fn spread_merged(&mut self, name: &str, cells: &mut Cells) -> Result<(), InvalidValue> {
        let last_row = cells.last_key_value().map_or(0, |((row, _), _)| *row);
        for area in self.xlsx.merge_cells_by_sheet_name(name).map_err(damaged)? {
            let ((top, left), (bottom, right)) = (area.start, area.end);
            if left != right || top >= bottom {
                continue;
            }
            let cell = Cell { is_locked: true, ..cells.get(&area.start).cloned().unwrap_or_default() };
            for row in top..=bottom.min(last_row) {
                spend(&mut self.cells_left, 1)?;
                spend(&mut self.text_left, cell.text.len())?;
                cells.insert((row, left), cell.clone());
            }
        }
        Ok(())
    }
}

fn spend(left: &mut usize, amount: usize) -> Result<(), InvalidValue> {
    *left = left.checked_sub(amount).ok_or_else(|| {
        format!(
            "this workbook is past the limit of {MAX_CELLS} cells and {} MiB of text; save only the sheet that is needed",
            MAX_TEXT_BYTES >> 20
        )
    })?;
    Ok(())
}
