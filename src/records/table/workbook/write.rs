//! Changing some cells of a workbook, and keeping every other byte of its XML.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use quick_xml::Reader;
use quick_xml::escape::partial_escape;
use quick_xml::events::{BytesStart, Event};

use super::package::{Package, Part, attribute, damaged};
use super::read::SheetPlace;
use crate::base::input_error::InvalidValue;
use crate::records::table::split::Value;

/// The elements of a workbook that its `calcPr` must come before.
const AFTER_CALCULATION: &str = "oleSize customWorkbookViews pivotCaches smartTagPr smartTagTypes webPublishing \
    fileRecoveryPr webPublishObjects extLst";

/// By the number of a row, from 1, and then by column, from 0.
pub type Changes<'a> = BTreeMap<usize, BTreeMap<usize, &'a Value>>;

/// `headings` is the number of the row of headings.
pub fn with_changes(
    bytes: &[u8],
    place: &SheetPlace,
    headings: usize,
    changes: Changes,
) -> Result<Vec<u8>, InvalidValue> {
    if changes.is_empty() {
        return Ok(bytes.into());
    }
    let mut package = Package::open(bytes)?;
    let index = package.index()?;
    let sheet = package.sheet(&index, &place.name)?;
    let writer =
        SheetWriter { place, headings, changes, column_styles: Vec::new(), out: Splicer::of(&sheet.xml) };
    let sheet = Part { xml: writer.run().map_err(damaged)?, name: sheet.name };
    let index = Part { xml: calculating_on_load(&index.xml).map_err(damaged)?, name: index.name };
    package.with_parts(&[sheet, index]).map_err(damaged)
}

/// Reads XML, and copies all of it but what is replaced.
struct Splicer<'a> {
    xml: &'a str,
    reader: Reader<&'a [u8]>,
    copied: usize,
    new: String,
}

impl<'a> Splicer<'a> {
    fn of(xml: &'a str) -> Self {
        Self { xml, reader: Reader::from_str(xml), copied: 0, new: String::with_capacity(xml.len()) }
    }

    fn position(&self) -> usize {
        self.reader.buffer_position() as usize
    }

    fn next(&mut self) -> quick_xml::Result<(Event<'a>, Range<usize>)> {
        let start = self.position();
        Ok((self.reader.read_event()?, start..self.position()))
    }

    /// Spans must come in order.
    fn replace(&mut self, span: Range<usize>, text: &str) {
        self.new.extend([&self.xml[self.copied..span.start], text]);
        self.copied = span.end;
    }

    /// Gives the tag at `span` this attribute, or with `None` takes it away.
    fn set_attribute(&mut self, tag: &BytesStart, span: Range<usize>, name: &str, value: Option<&str>) {
        let mut text = format!("<{}", tag.name().0);
        for other in tag.attributes().flatten().filter(|other| other.key.0 != name) {
            text += &format!(" {}=\"{}\"", other.key.0, other.value.replace('"', "&quot;"));
        }
        text.extend(value.map(|value| format!(" {name}=\"{value}\"")));
        text += if self.xml[span.clone()].ends_with("/>") { "/>" } else { ">" };
        self.replace(span, &text);
    }

    fn finish(self) -> String {
        self.new + &self.xml[self.copied..]
    }
}

/// The values that are saved with formulas may now be out of date.
fn calculating_on_load(xml: &str) -> quick_xml::Result<String> {
    let (mut out, mut prefix) = (Splicer::of(xml), String::new());
    loop {
        let (event, span) = out.next()?;
        match &event {
            Event::Start(tag) if tag.local_name().as_ref() == "workbook" => prefix = prefix_of(tag),
            Event::Start(tag) | Event::Empty(tag) if tag.local_name().as_ref() == "calcPr" => {
                if attribute(tag, "fullCalcOnLoad").as_deref() != Some("1") {
                    out.set_attribute(tag, span, "fullCalcOnLoad", Some("1"));
                }
                return Ok(out.finish());
            }
            Event::Start(tag) if !follows_calculation(tag) => _ = out.reader.read_to_end(tag.name())?,
            Event::Empty(tag) if !follows_calculation(tag) => {}
            Event::Start(_) | Event::Empty(_) | Event::End(_) => {
                out.replace(span.start..span.start, &format!("<{prefix}calcPr fullCalcOnLoad=\"1\"/>"));
                return Ok(out.finish());
            }
            Event::Eof => return Ok(out.finish()),
            _ => {}
        }
    }
}

fn follows_calculation(tag: &BytesStart) -> bool {
    AFTER_CALCULATION.split(' ').any(|name| name == tag.local_name().as_ref())
}

struct SheetWriter<'a> {
    place: &'a SheetPlace,
    headings: usize,
    changes: Changes<'a>,
    /// Columns count from 1 here.
    column_styles: Vec<(RangeInclusive<usize>, usize)>,
    out: Splicer<'a>,
}

impl SheetWriter<'_> {
    fn run(mut self) -> quick_xml::Result<String> {
        let mut line = 0;
        loop {
            let (event, span) = self.out.next()?;
            let tag = match &event {
                Event::Start(tag) | Event::Empty(tag) => tag,
                Event::Eof => return Ok(self.out.finish()),
                _ => continue,
            };
            match tag.local_name().as_ref() {
                "dimension" => self.widen(tag, span),
                "col" => {
                    if let [Some(first), Some(last), Some(style)] =
                        ["min", "max", "style"].map(|name| whole(tag, name))
                    {
                        self.column_styles.push((first..=last, style));
                    }
                }
                "row" => {
                    line = whole(tag, "r").unwrap_or(line + 1);
                    if let (Event::Start(_), Some(changes)) = (&event, self.changes.remove(&line)) {
                        // It is a hint of which columns the row has, and may no longer be true.
                        self.out.set_attribute(tag, span, "spans", None);
                        self.row(tag, line, changes)?;
                    }
                }
                _ => {}
            }
        }
    }

    /// Some programs read no further than the stated dimensions.
    fn widen(&mut self, tag: &BytesStart, span: Range<usize>) {
        let (Some(area), Some(&widest)) =
            (attribute(tag, "ref"), self.changes.values().flat_map(BTreeMap::keys).max())
        else {
            return;
        };
        let (first, last) = area.split_once(':').unwrap_or((&area, &area));
        if column_of(last).is_some_and(|last| last < widest) {
            let area =
                format!("{first}:{}{}", column_name(widest), last.trim_start_matches(char::is_alphabetic));
            self.out.set_attribute(tag, span, "ref", Some(&area));
        }
    }

    /// Reads to the end of the row that `row` opens.
    fn row(
        &mut self,
        row: &BytesStart,
        line: usize,
        mut changes: BTreeMap<usize, &Value>,
    ) -> quick_xml::Result<()> {
        let row_style = whole(row, "s")
            .filter(|_| matches!(attribute(row, "customFormat").as_deref(), Some("1" | "true")));
        let (prefix, mut next_column, mut style_before) = (prefix_of(row), 0, None);
        loop {
            let (event, span) = self.out.next()?;
            let cell = match &event {
                Event::Start(tag) | Event::Empty(tag) => {
                    Some(tag).filter(|tag| tag.local_name().as_ref() == "c")
                }
                Event::End(_) | Event::Eof => None,
                _ => continue,
            };
            let column = cell.map_or(usize::MAX, |cell| {
                attribute(cell, "r").and_then(|name| column_of(&name)).unwrap_or(next_column)
            });
            while let Some(missing) = changes.first_entry().filter(|first| *first.key() < column) {
                let (column, value) = missing.remove_entry();
                let of_column =
                    self.column_styles.iter().find(|(columns, _)| columns.contains(&(column + 1)));
                let style = style_before
                    .filter(|_| line == self.headings)
                    .or(row_style)
                    .or(of_column.map(|(_, style)| *style));
                let text = self.cell(&prefix, (line, column), style, value);
                self.out.replace(span.start..span.start, &text);
            }
            let Some(cell) = cell else { return Ok(()) };
            if let Event::Start(_) = event {
                self.out.reader.read_to_end(cell.name())?;
            }
            (next_column, style_before) = (column + 1, whole(cell, "s"));
            if let Some(value) = changes.remove(&column) {
                let text = self.cell(&prefix, (line, column), style_before, value);
                self.out.replace(span.start..self.out.position(), &text);
            }
        }
    }

    fn cell(
        &self,
        prefix: &str,
        (line, column): (usize, usize),
        style: Option<usize>,
        value: &Value,
    ) -> String {
        let is_percentage = style.and_then(|style| self.place.percent_styles.get(style)) == Some(&true);
        let (kind, content) = match value {
            Value::Mark { share, .. } if is_percentage => {
                ("", format!("<{prefix}v>{}</{prefix}v>", share.in_full()))
            }
            Value::Mark { figure, .. } => {
                ("", format!("<{prefix}v>{}</{prefix}v>", figure.replace(',', ".")))
            }
            Value::Text(text) | Value::Heading(text) => {
                // XML can hold no other control character.
                let text =
                    partial_escape(text.replace(|letter: char| letter < ' ' && !"\t\n".contains(letter), ""));
                (
                    " t=\"inlineStr\"",
                    format!("<{prefix}is><{prefix}t xml:space=\"preserve\">{text}</{prefix}t></{prefix}is>"),
                )
            }
        };
        let style = style.map(|style| format!(" s=\"{style}\"")).unwrap_or_default();
        format!("<{prefix}c r=\"{}{line}\"{style}{kind}>{content}</{prefix}c>", column_name(column))
    }
}

/// With its colon, if the tag has one.
fn prefix_of(tag: &BytesStart) -> String {
    tag.name().0.strip_suffix(tag.local_name().as_ref()).unwrap_or_default().into()
}

fn whole(tag: &BytesStart, name: &str) -> Option<usize> {
    attribute(tag, name)?.parse().ok()
}

/// 27, for `AB5`.
fn column_of(cell: &str) -> Option<usize> {
    let letters = cell.bytes().take_while(u8::is_ascii_alphabetic).take(4);
    letters
        .fold(0, |column, letter| column * 26 + usize::from(letter.to_ascii_uppercase() - b'A') + 1)
        .checked_sub(1)
}

/// `AB`, for 27.
pub fn column_name(column: usize) -> String {
    let mut name = if column < 26 { String::new() } else { column_name(column / 26 - 1) };
    name.push(char::from(b'A' + (column % 26) as u8));
    name
}
