//! An entry point to each of our parsers, for `scripts/fuzz` and for the test that replays its finds.
//!
//! Each takes any bytes, panics if something is wrong, and returns whether the parser accepted them.

mod games;
mod results;

use std::io::{Cursor, Write};
use std::path::Path;

use bstr::ByteSlice;
use zip::write::SimpleFileOptions;

use crate::base::text::decode;
use crate::judge::{Characters, Compare, CompareMode, Tolerance, diff_of, find_memory_error};
use crate::marks::{DateOrder, Moment, Points, Rate, Zone, duration};
use crate::records::table::{Table, fuzzy_key, number};

type Parser = fn(&[u8]) -> bool;

/// Each has a folder of this name in `tests/fixtures/fuzz`.
pub const PARSERS: &[(&str, Parser)] = &[
    ("autotest", autotest),
    ("compare", compare),
    ("download", download),
    ("map", games::map),
    ("results", results::stored),
    ("results-edited", results::edited),
    ("sanitizer", sanitizer),
    ("screen", games::screen),
    ("script", games::script),
    ("sheet", sheet),
    ("time", time),
    ("transcript", games::transcript),
    ("valgrind", games::valgrind),
];

/// Divides an input that holds several texts.
const DIVIDER: &str = "\n---\n";

fn assert_within(line: Option<usize>, text: &str) {
    let lines = 1..=text.split('\n').count();
    assert!(line.is_none_or(|line| lines.contains(&line)), "line {line:?} is outside {lines:?}");
}

fn autotest(bytes: &[u8]) -> bool {
    let text = decode(bytes);
    // A test may name files to read. Without an absolute path, none leads out of the missing folder.
    let is_relative = text.matches('/').count() == text.matches("./").count()
        && text.matches('\\').count() == text.matches("\\n").count();
    let read =
        crate::authoring::import::try_autotest(Path::new("no-such-folder/tests.txt"), &text, is_relative);
    read.inspect_err(|problem| assert_within(problem.line, &text)).is_ok()
}

/// Two bytes of options, the expected text, and the actual one.
fn compare(bytes: &[u8]) -> bool {
    let [mode, flags, texts @ ..] = bytes else { return false };
    let Some((expected, actual)) = texts.split_once_str(DIVIDER) else { return false };
    let is = |byte: &u8, bit: u8| byte >> bit & 1 == 1;
    let mut compare = Compare::of(match mode % 4 {
        0 => CompareMode::Lines,
        1 => CompareMode::Exact,
        2 => CompareMode::Tokens { exact_spaces: is(mode, 2) },
        _ => CompareMode::Autotest { trims: is(mode, 2), minds_emptiness: is(mode, 3) },
    });
    if !compare.is_exact() {
        [compare.ignore_case, compare.ignore_blank_lines, compare.ignore_whitespace] =
            [0, 1, 2].map(|bit| is(flags, bit));
        compare.characters = match flags >> 3 & 3 {
            1 => Characters::Ignore(",-.İ".into()),
            2 => Characters::Keep("0123456789.eÉ\n".into()),
            _ => Characters::All,
        };
    }
    let is_equal = |compare: &Compare, one, other| diff_of(compare, one, other).is_none();
    let is_equal_strictly = is_equal(&compare, expected, actual);
    if is(flags, 5) && !compare.is_exact() {
        compare.tolerance = Some(Tolerance { absolute: 0.01, relative: 1e-6 });
    }
    let is_equal_tolerantly = is_equal(&compare, expected, actual);
    assert!(is_equal_tolerantly || !is_equal_strictly, "a tolerance failed what passed without it");
    assert!(is_equal(&compare, expected, expected));
    // Identical bytes take a short cut, so the text is also held against itself with a line after it.
    let [one, other] = ["1", "2"].map(|last| [expected, b"\n", last.as_bytes()].concat());
    let mismatch = compare.first_mismatch(&one, &other);
    let line = mismatch.and_then(|mismatch| mismatch.expected);
    assert!(line.is_some_and(|line| line.text == b"1"), "a text differs from itself at {line:?}");
    true
}

/// Each line names a member of a class's zip. The indented lines under it are its content.
fn download(bytes: &[u8]) -> bool {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for line in decode(bytes).split_inclusive('\n') {
        let is_added = match line.strip_prefix('\t') {
            Some(content) => zip.write_all(content.as_bytes()).is_ok(),
            None => zip.start_file(line.trim_end_matches('\n'), stored).is_ok(),
        };
        if !is_added {
            return false;
        }
    }
    let Ok(zip) = zip.finish() else { return false };
    let file = scratch_file(".zip", zip.get_ref());
    crate::submissions::open_class(file.path(), &[]).is_ok_and(|entries| {
        crate::submissions::describe_class(&entries);
        entries.iter().any(|entry| entry.student.platform.is_some())
    })
}

fn scratch_file(suffix: &str, bytes: &[u8]) -> tempfile::NamedTempFile {
    let mut file = tempfile::NamedTempFile::with_suffix(suffix).expect("a temporary file");
    file.write_all(bytes).expect("room for a temporary file");
    file
}

fn sanitizer(bytes: &[u8]) -> bool {
    let sources: [(&str, &[u8]); 2] = [("a.c", b"one\n  two\r\n"), ("my lib/é.c", b"\xff\n")];
    find_memory_error(&String::from_utf8_lossy(bytes), &sources)
        .inspect(|error| assert!(!error.fault.contains(char::is_control), "{error:?}"))
        .is_some()
}

fn sheet(bytes: &[u8]) -> bool {
    // In UTF-16 too, each line end has one of these bytes.
    let most_lines = 1 + bytes.iter().filter(|byte| b"\r\n".contains(byte)).count();
    let table = match Table::read_best(Path::new("sheet.csv"), bytes, None, Table::names_anyone) {
        Ok(table) => table,
        Err(problem) => {
            assert!(problem.line.is_none_or(|line| (1..=most_lines).contains(&line)), "{problem}");
            return false;
        }
    };
    assert!(table.with_cells(&[]).is_ok_and(|copy| copy == bytes), "a sheet with no new cell was changed");
    let moodle = table.moodle();
    for row in &table.rows {
        assert!(row.line <= most_lines || table.sheet_name().is_some());
        let _ = (moodle.map(|columns| columns.id(row)), fuzzy_key(row.get(0)), number(row.get(1)));
    }
    let last = table.headings.cells.len() - 1;
    let marks: Vec<_> =
        table.rows.iter().map(|row| (row, last, crate::records::table::Value::Text("7,5".into()))).collect();
    let _ = table.with_cells(&marks);
    true
}

/// A moment, a zone, a length of time, a rate or a number of points.
fn time(bytes: &[u8]) -> bool {
    let text = decode(bytes);
    let zone = "Australia/Lord_Howe".parse::<Zone>().expect("a bundled zone");
    let moments = [None, Some(DateOrder::DayFirst), Some(DateOrder::MonthFirst)]
        .map(|order| Moment::read(&text, order).ok());
    for moment in moments.iter().flatten() {
        assert_eq!(moment.to_string().parse().as_ref(), Ok(moment), "it is stored as text");
        if let Some((earliest, latest)) = moment.earliest(Some(&zone)).zip(moment.latest(Some(&zone))) {
            assert!(earliest <= latest, "{} is after {}", zone.show(earliest), zone.show(latest));
        }
    }
    let points = text.parse::<Points>().inspect(|points| {
        assert_eq!(Points::from_exact(&points.exact()).as_ref(), Some(points));
    });
    let others = [text.parse::<Zone>().is_ok(), text.parse::<Rate>().is_ok(), duration(&text).is_ok()];
    moments.iter().any(Option::is_some) || points.is_ok() || others.contains(&true)
}

#[test]
fn seeds_are_accepted_and_finds_stay_mended() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/fuzz");
    assert_eq!(root.read_dir().unwrap().count(), PARSERS.len());
    for (name, parser) in PARSERS {
        let mut seeds = 0;
        for file in root.join(name).read_dir().unwrap().map(Result::unwrap) {
            println!("{}", file.path().display());
            let is_accepted = parser(&std::fs::read(file.path()).unwrap());
            let is_named = |start: &str| file.file_name().to_string_lossy().starts_with(start);
            assert_eq!(is_accepted, !is_named("refused-"), "{}", file.path().display());
            seeds += usize::from(is_named("seed"));
        }
        assert!(seeds > 0, "{name} has no seed");
    }
}
