//! Pointing at the difference that counted within one line, with marks and in words.

use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};
use unicode_normalization::char::is_combining_mark;
use unicode_width::UnicodeWidthStr;

use super::words::{name_with_accents, word_at};
use crate::base::text::{Glyph, glyphs, quoted};
use crate::judge::compare::{Compare, Gap, Line, Mismatch, Mode, Unit, Value, whole_number, without_newline};

pub const COLUMNS: usize = 68;
/// How many characters to keep before the first difference in a long line.
const LEAD: usize = 24;

/// What to point at in a line, in bytes.
#[derive(Default)]
pub struct Highlights {
    first: usize,
    spans: Vec<Range<usize>>,
}

/// What each of two lines has that the other lacks, leaving out what is ignored.
pub fn marks(compare: &Compare, expected: Option<Line>, actual: Option<Line>) -> [Highlights; 2] {
    if let Mode::Tokens { .. } = compare.mode {
        return [expected, actual].map(|line| {
            let spans =
                Vec::from_iter(line.and_then(|line| compare.units(line).next()).map(|unit| unit.span));
            Highlights { first: spans.first().map_or(0, |span| span.start), spans }
        });
    }
    let (Some(expected), Some(actual)) = (expected, actual) else { return Default::default() };
    // A common start is never marked, so the marks begin at the column that is named.
    let [old, new] = compare
        .units_from_difference(expected, actual)
        .map(|units| units.take(2 * COLUMNS).collect::<Vec<_>>());
    // Numbers are lined up with numbers first, and only then compared.
    let [old_kinds, new_kinds] = [&old, &new].map(|units| {
        let kind = |unit: &Unit| match unit.value {
            Value::Char(character) => Some(Glyph::Char(character)),
            Value::Raw(bytes) => bytes.first().copied().map(Glyph::Byte),
            Value::Number(_) | Value::Token(_) => None,
        };
        units.iter().map(kind).collect::<Vec<_>>()
    });
    let mut marks = [(&old, expected), (&new, actual)].map(|(units, line)| Highlights {
        first: units.first().map_or(line.text.len(), |unit| unit.span.start),
        spans: Vec::new(),
    });
    for operation in capture_diff_slices(Algorithm::Myers, &old_kinds, &new_kinds) {
        let (tag, old_range, new_range) = operation.as_tag_tuple();
        let (old, new) = (&old[old_range], &new[new_range]);
        let differs = |at: usize| tag != DiffTag::Equal || !compare.agree(old[at].value, new[at].value);
        for (marks, units) in marks.iter_mut().zip([old, new]) {
            marks.spans.extend((0..units.len()).filter(|&at| differs(at)).map(|at| units[at].span.clone()));
        }
    }
    marks
}

fn length(glyph: Glyph) -> usize {
    if let Glyph::Char(character) = glyph { character.len_utf8() } else { 1 }
}

/// Crops a line to fit around its first mark. The pieces are unmarked and marked by turns.
pub fn pieces(line: &[u8], marks: &Highlights) -> Vec<String> {
    let line = without_newline(line);
    let column = glyphs(&line[..marks.first.min(line.len())]).count();
    let lead_width: usize =
        glyphs(line).take(column.min(COLUMNS)).map(|glyph| glyph.to_string().width()).sum();
    let mut start = if lead_width.max(column) + 12 > COLUMNS { column.saturating_sub(LEAD) } else { 0 };
    // Spelt-out characters are wide, and must not push the difference out of sight.
    let mut lead: Vec<usize> =
        glyphs(line).skip(start).take(column - start).map(|glyph| glyph.to_string().width()).collect();
    while start > 0 && lead.iter().sum::<usize>() > 2 * LEAD {
        lead.remove(0);
        start += 1;
    }
    let mine: Vec<Glyph> = glyphs(line).skip(start).take(2 * COLUMNS).collect();
    let mut offset: usize = glyphs(line).take(start).map(length).sum();
    let changed = mine.iter().map(|&glyph| {
        offset += length(glyph);
        marks.spans.iter().any(|span| span.contains(&(offset - 1)))
    });

    let mut pieces = vec![String::from(if start > 0 { "..." } else { "" })];
    let mut width = pieces[0].len();
    let mut push = |changed: bool, text: &str| {
        if changed == (pieces.len() % 2 == 1) {
            pieces.push(String::new());
        }
        pieces.last_mut().into_iter().for_each(|piece| piece.push_str(text));
    };
    let last_ink = mine.iter().rposition(|&glyph| glyph != Glyph::Char(' '));
    for (index, (glyph, changed)) in mine.iter().zip(changed).enumerate() {
        let is_hidden_space = *glyph == Glyph::Char(' ') && (changed || Some(index) > last_ink);
        let text = match *glyph {
            _ if is_hidden_space => "·".into(),
            // It would be drawn on the letter before it, which then looks just like a composed one.
            Glyph::Char(mark) if changed && is_combining_mark(mark) => format!("<U+{:04X}>", u32::from(mark)),
            other => other.to_string(),
        };
        width += text.width();
        if width > COLUMNS {
            push(false, "...");
            break;
        }
        push(changed, &text);
    }
    // Where the newline itself is the difference, the two lines would otherwise look alike.
    if marks.first == line.len() && marks.spans.iter().any(|span| span.start == line.len()) && width < COLUMNS
    {
        push(true, &Glyph::Char('\n').to_string());
    }
    pieces
}

/// The first difference in words: "line 3, column 7: expected a space, got a tab".
pub fn locate(mismatch: &Mismatch) -> String {
    let (line, column, difference) = difference(mismatch, Detail::Word);
    match column {
        Some(column) => format!("line {line}, column {column}: {difference}"),
        None => format!("line {line}: {difference}"),
    }
}

/// How much is named where two lines differ.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Character,
    /// The whole word or number, where that is plainer.
    Word,
}

/// The output's line and column, from 1, and what differs there.
pub fn difference(mismatch: &Mismatch, detail: Detail) -> (usize, Option<usize>, String) {
    let line = mismatch.actual.or(mismatch.expected).map_or(0, |line| line.index) + 1;
    let compare = mismatch.compare;
    let by_tokens = matches!(compare.mode, Mode::Tokens { .. });
    let column = |line: Line, unit: &Option<Unit>| {
        Some(glyphs(&line.text[..unit.as_ref().map_or(line.text.len(), |unit| unit.span.start)]).count() + 1)
    };
    match (mismatch.expected, mismatch.actual) {
        (Some(expected), Some(actual)) => {
            let [want, got] = compare.first_difference(expected, actual);
            let end = |of_output| if of_output { "the end of the output" } else { "the end of the line" };
            let names = [
                name(expected, &want).unwrap_or(end(compare.mode != Mode::Lines).into()),
                name(actual, &got).unwrap_or(end(mismatch.gap == Gap::Missing).into()),
            ];
            let [wanted, found] = match detail {
                Detail::Word => whole_words([(expected, &want), (actual, &got)], names),
                Detail::Character => names,
            };
            let words = format!(
                "expected {wanted}, got {found}{}",
                allowance(compare, &want, &got).unwrap_or_default()
            );
            (line, column(actual, &got), words)
        }
        (Some(_), None) if mismatch.agreed == 0 => (line, None, "the program printed nothing".into()),
        (Some(expected), None) if by_tokens => {
            let want = name(expected, &compare.units(expected).next()).unwrap_or_default();
            (line, None, format!("expected {want}, got the end of the output"))
        }
        (Some(_), None) => (line, None, "the output stops before this line".into()),
        (None, Some(actual)) if by_tokens => {
            let got = compare.units(actual).next();
            let words =
                format!("expected the end of the output, got {}", name(actual, &got).unwrap_or_default());
            (line, column(actual, &got), words)
        }
        (None, _) => (line, None, "the output should have stopped before this line".into()),
    }
}

/// A unit as it was written.
fn name(line: Line, unit: &Option<Unit>) -> Option<String> {
    let Unit { span, value } = unit.clone()?;
    Some(match value {
        Value::Number(_) | Value::Token(_) => quoted(&line.text[span]),
        Value::Char(_) | Value::Raw(_) => {
            let from_here = &line.text[span.start..];
            name_with_accents(glyphs(&line.text[span]).next().unwrap_or(Glyph::Char('\n')), from_here)
        }
    })
}

/// Widens the `names` of the two units that differ to the words that they lie in.
fn whole_words(sides: [(Line, &Option<Unit>); 2], names: [String; 2]) -> [String; 2] {
    let is_whole = |unit: &Unit| matches!(unit.value, Value::Number(_) | Value::Token(_));
    let ink = |line: &Line| {
        line.text.iter().filter(|byte| !byte.is_ascii_whitespace()).copied().collect::<Vec<_>>()
    };
    if sides.iter().any(|(_, unit)| unit.as_ref().is_some_and(is_whole))
        || ink(&sides[0].0) == ink(&sides[1].0)
    {
        return names;
    }
    let places = sides.map(|(line, unit)| {
        (line.text, unit.as_ref().map_or(without_newline(line.text).len(), |unit| unit.span.start))
    });
    let words = places.map(|(text, at)| word_at(text, at));
    if words[0] == words[1] {
        return names;
    }
    let is_plain =
        places.iter().all(|(text, at)| text.get(*at).is_none_or(|byte| matches!(byte, b' '..=b'~' | b'\n')));
    let [wanted, found] = names;
    match words {
        [one, other] if is_plain => [one.map_or(wanted, quoted), other.map_or(found, quoted)],
        // Two such words may look alike, so the characters are named as well.
        [Some(one), Some(other)] => {
            [wanted, format!("{found}, so {} instead of {}", quoted(other), quoted(one))]
        }
        _ => [wanted, found],
    }
}

/// How near a wrong number had to be.
fn allowance(compare: &Compare, expected: &Option<Unit>, actual: &Option<Unit>) -> Option<String> {
    let number = |unit: &Option<Unit>| match unit.as_ref()?.value {
        Value::Number(number) => number.is_finite().then_some(number),
        Value::Token(token) => whole_number(token),
        Value::Char(_) | Value::Raw(_) => None,
    };
    let bound = compare.tolerance?.bound(number(actual).and(number(expected))?);
    let rounded: f64 = format!("{bound:.2e}").parse().ok()?;
    Some(format!(" (it may be off by at most {rounded:?})"))
}
