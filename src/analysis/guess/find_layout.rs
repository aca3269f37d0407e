//! Working out the layout that some examples share, from the top down.

use std::collections::BTreeSet;

use super::layout::{Layout, Part, Slot, Unit, Width};
use super::script::Setup;
use super::words::{Class, Line};

const MOST_PARTS: usize = 40;
const MOST_ITEM_LINES: usize = 4;
/// Lines that usually end a list. So does any that holds only numbers below 1.
const MARKERS: [&str; 7] = ["", "end", "done", "stop", ".", "---", "#"];

/// What the prompts have shown of where the set-up ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// Each example is its set-up and no more.
    Exact,
    /// Commands may follow, but no sooner than after so many lines.
    AtLeast(usize),
}

struct Reader<'a> {
    setup: Setup,
    rest: &'a [&'a str],
}

/// An example that does not fit what two in three do is left out.
pub fn find_layout(examples: &[&[&str]], extent: Extent) -> Layout {
    let mut readers: Vec<Reader> = examples.iter().map(|rest| Reader { setup: Setup::new(), rest }).collect();
    let (mut layout, mut slots, mut certain) = (Layout::default(), Vec::new(), 0);
    while layout.parts.len() < MOST_PARTS && readers.iter().any(|reader| !reader.rest.is_empty()) {
        let Some(part) = next_part(&layout, &slots, &readers, extent) else { break };
        let fitting = readers.iter().filter(|reader| fits(&part, reader)).count();
        // It is too easily chance that a count fits a second list in only some examples.
        let is_second_list = matches!(part, Part::Counted { count, .. } if layout.counts_a_list(count));
        if 3 * fitting < 2 * examples.len() || (is_second_list && fitting < examples.len()) {
            break;
        }
        readers.retain(|reader| fits(&part, reader));
        for Reader { setup, rest } in &mut readers {
            let (own, after) = rest.split_at(part.length(setup, rest).unwrap_or(0));
            setup.push(own.iter().map(|&line| line.into()).collect());
            *rest = after;
        }
        let index = layout.parts.len();
        let width = find_width(index, &slots, &readers).filter(|_| part.item_lines().unwrap_or(1) == 1);
        if part == Part::Line {
            let own = (0..8).map(|word| Slot { part: index, word });
            slots.extend(own.filter(|slot| readers.iter().all(|reader| slot.value(&reader.setup).is_some())));
        }
        let is_asked_for = matches!(extent, Extent::AtLeast(lines) if index < lines);
        let is_heading = certain == index && stands_apart(&readers);
        if part != Part::Line || width.is_some() || is_asked_for || is_heading {
            certain = index + 1;
        }
        layout.widths.extend(width);
        layout.parts.push(part);
    }
    let is_all_read = readers.iter().all(|reader| reader.rest.is_empty());
    match extent {
        Extent::Exact if !is_all_read => layout.parts.push(Part::Rest),
        Extent::Exact => {}
        Extent::AtLeast(_) if is_all_read && is_a_form(&readers, certain) => {}
        Extent::AtLeast(_) => layout.parts.truncate(certain),
    }
    layout
}

fn is_most(some: usize, readers: &[Reader]) -> bool {
    3 * some >= 2 * readers.len()
}

fn next_part(layout: &Layout, slots: &[Slot], readers: &[Reader], extent: Extent) -> Option<Part> {
    if matches!(layout.parts.last(), Some(Part::Until(_))) {
        return Some(Part::Marker);
    }
    let counted = slots
        .iter()
        .flat_map(|&count| (1..=MOST_ITEM_LINES).map(move |lines| Part::Counted { count, lines }));
    let scored = counted.filter_map(|part| Some((score(layout, &part, readers)?, part)));
    if let Some((_, part)) = scored.rev().max_by_key(|(score, _)| *score) {
        return Some(part);
    }
    let length = |part: &Part, reader: &Reader| part.length(&reader.setup, reader.rest).unwrap_or(0);
    let is_list = |part: &Part| {
        readers.iter().all(|reader| fits(part, reader))
            && readers.iter().any(|reader| length(part, reader) > 1)
    };
    let is_once =
        |marker: &str, reader: &Reader| reader.rest.iter().filter(|line| **line == marker).count() == 1;
    let markers = readers[0].rest.iter().filter(|line| {
        let ends_input = readers.iter().all(|reader| reader.rest.last() == Some(line));
        let may_be = if extent == Extent::Exact {
            is_marker(line) || (ends_input && readers.len() > 1)
        } else {
            is_marker(line) && !ends_input
        };
        may_be && readers.iter().all(|reader| is_once(line, reader))
    });
    let mut lists = [Part::Rows].into_iter().chain(markers.map(|&marker| Part::Until(marker.into())));
    lists.find(is_list).or_else(|| {
        let first = |reader: &Reader| reader.rest.first().map(|line| Line::read(line).rough_classes());
        let agreeing = |one: &Reader| readers.iter().filter(|other| first(other) == first(one)).count();
        readers
            .iter()
            .any(|one| first(one).is_some() && is_most(agreeing(one), readers))
            .then_some(Part::Line)
    })
}

fn is_marker(line: &str) -> bool {
    MARKERS.contains(&&*line.trim().to_lowercase())
        || line.split_whitespace().all(|word| word.parse::<i64>().is_ok_and(|number| number < 1))
}

/// Whether the part is there, with items that are alike.
fn fits(part: &Part, reader: &Reader) -> bool {
    let Some(length) = part.length(&reader.setup, reader.rest) else { return false };
    let Some(period) = part.item_lines() else { return true };
    let lines: Vec<Line> = reader.rest[..length].iter().map(|line| Line::read(line)).collect();
    lines.iter().zip(lines.iter().skip(period)).all(|(one, other)| are_alike(one, other))
}

fn are_alike(one: &Line, other: &Line) -> bool {
    let may_vary = one.classes().contains(&Class::Word) || (one.counts_itself() && other.counts_itself());
    one.classes() == other.classes() || (may_vary && one.rough_classes() == other.rough_classes())
}

/// How well a counted list fits: in how many examples, in how many it ends where the lines change, and
/// whether its count is still unused. `None` if it may well be chance.
fn score(layout: &Layout, part: &Part, readers: &[Reader]) -> Option<(usize, usize, bool)> {
    let Part::Counted { count, lines } = *part else { return None };
    let fitting: Vec<&Reader> = readers.iter().filter(|reader| fits(part, reader)).collect();
    let counts: BTreeSet<usize> = fitting.iter().filter_map(|reader| count.value(&reader.setup)).collect();
    let ends_there = |reader: &&&Reader| {
        let length = part.length(&reader.setup, reader.rest).unwrap_or(0);
        let classes = |line: &&str| Line::read(line).classes();
        length >= lines
            && reader.rest.get(length).map(classes) != reader.rest.get(length - lines).map(classes)
    };
    let (ends, is_new) = (fitting.iter().filter(ends_there).count(), !layout.is_a_size(count));
    let is_in_all = fitting.len() == readers.len();
    let is_shown = ends == fitting.len()
        || (is_in_all && is_new && (2 * ends >= fitting.len() || (counts.len() > 1 && lines == 1)));
    (is_most(fitting.len(), readers) && counts.last() > Some(&1) && is_shown).then_some((
        fitting.len(),
        ends,
        is_new,
    ))
}

fn find_width(part: usize, slots: &[Slot], readers: &[Reader]) -> Option<Width> {
    let lines =
        || readers.iter().flat_map(|reader| reader.setup[part].iter().map(move |line| (reader, line)));
    let is_numeric = lines().all(|(_, line)| Line::read(line).rough_classes() == [Class::Number]);
    let holds = |slot: Slot, unit: Unit| {
        let size = |text: &str| match (unit, Line::read(text)) {
            (Unit::Characters, line) => (line.words.len() == 1).then(|| text.chars().count()),
            (_, line) => (line.rough_classes().len() == 1).then_some(line.words.len()),
        };
        let sizes: BTreeSet<_> = lines().map(|(_, line)| size(line)).collect();
        let is_row = lines().any(|(_, line)| Line::read(line).classes() == [Class::Row]);
        // One size throughout could be the number of fields in a record.
        let is_shown = sizes.len() > 1 || is_row || (sizes.last() > Some(&Some(2)) && readers.len() == 1);
        is_shown && lines().all(|(reader, line)| size(line) == slot.value(&reader.setup))
    };
    let units = [if is_numeric { Unit::Numbers } else { Unit::Words }, Unit::Characters];
    let all = slots.iter().rev().flat_map(|&slot| units.map(|unit| Width { part, slot, unit }));
    all.into_iter().find(|width| holds(width.slot, width.unit))
}

/// Whether the line that was just read is unlike all that follow it, as a heading or a size is.
fn stands_apart(readers: &[Reader]) -> bool {
    let last =
        |reader: &Reader| reader.setup.last().and_then(|lines| lines.first()).cloned().unwrap_or_default();
    let later = || readers.iter().flat_map(|reader| reader.rest).map(|line| Line::read(line));
    readers.iter().map(|reader| Line::read(&last(reader))).all(|line| {
        let is_constant = readers.len() > 1 && readers.iter().all(|reader| last(reader) == line.to_string());
        let is_plain = line.rough_classes().len() == 1 || is_constant;
        let starts_alike = |other: Line| {
            other.words.first().map(|word| &word.text) == line.words.first().map(|word| &word.text)
        };
        (is_plain && later().all(|other| other.classes() != line.classes()) && !later().any(starts_alike))
            || (is_constant && !later().any(starts_alike))
    })
}

/// Whether the single lines from `first` on, which every example has as many of, are the answers of a form,
/// and not commands that happen to be as many.
fn is_a_form(readers: &[Reader], first: usize) -> bool {
    let is_form = |reader: &Reader| {
        let lines: Vec<Line> = reader.setup[first..].iter().flatten().map(|line| Line::read(line)).collect();
        let are_all_alike = lines.windows(2).all(|pair| pair[0].rough_classes() == pair[1].rough_classes());
        let is_numeric = lines.iter().all(|line| line.rough_classes() == [Class::Number]);
        lines.len() <= 1 || (readers.len() > 1 && (!are_all_alike || is_numeric))
    };
    readers.iter().all(is_form)
}
