//! What counts as a difference, and how one is shown in plain text.

use crate::support::{Run, SHELL_SUITE, TestDir};

/// A suite whose one case expects `expected`, and a program that prints `actual`.
fn printing(keys: &str, expected: &str, actual: impl AsRef<[u8]>) -> TestDir {
    let dir = TestDir::with_suite(&format!("format: 1\nrun: cat actual\n{keys}"), &[("one", "", expected)]);
    dir.write("work/actual", actual);
    dir
}

/// The character that the first caret under the actual line points at.
fn marked_in_actual(run: &Run) -> char {
    let mut lines =
        run.stdout.lines().skip_while(|line| !line.starts_with("    +") || line.starts_with("    +++"));
    let (line, carets) = (lines.next().unwrap(), lines.next().unwrap());
    line.chars().nth(carets.find('^').unwrap()).unwrap()
}

#[test]
fn a_small_difference_is_named_by_line_and_column_and_shows_without_colour() {
    let long = "x".repeat(400);
    let changed = format!("{}y{}", &long[..299], &long[300..]);
    for (expected, actual, words, shown, first_marked) in [
        ("a b", "a\tb", "line 2, column 2: expected a space, got a tab", "+a<TAB>b", '<'),
        ("a b", "a\u{a0}b", "line 2, column 2: expected a space, got a no-break space", "+a<U+00A0>b", '<'),
        ("a b", "a  b", "line 2, column 3: expected `b`, got a space", "+a ·b", '·'),
        ("cat", "c\u{430}t", "line 2, column 2: expected `a`, got `\u{430}` (U+0430)", "-cat", '\u{430}'),
        (&long, &changed, "line 2, column 300: expected `x`, got `y`", "+...xxx", 'y'),
    ] {
        let run =
            printing("", &format!("same\n{expected}\n"), format!("same\n{actual}\n")).expect("wrong-output");
        run.says(words).says(shown).says("--- expected").fits_80_columns();
        assert_eq!(marked_in_actual(&run), first_marked, "{run}");
    }
}

#[test]
fn different_bytes_that_are_not_utf8_are_different() {
    let dir = printing("", "", b"caf\xe8\n");
    dir.write("suite/one/expected.txt", b"caf\xe9\n")
        .expect("wrong-output")
        .says("expected the byte 0xE9, got the byte 0xE8");
    dir.write("work/actual", b"caf\xe9").expect("pass");
}

#[test]
fn a_huge_difference_gives_a_capped_diff() {
    let lines = |word| (0..100_000).map(|number| format!("{word} {number}\n")).collect::<String>();
    for (expected, actual) in [(lines("old"), lines("new")), ("a".repeat(5 << 20), "b".repeat(5 << 20))] {
        let dir = printing("", &expected, actual);
        let run = dir.expect("wrong-output");
        run.says("line 1, column 1").fits_80_columns();
        assert!(run.stdout.lines().count() < 60, "{run}");
        for (file, (bytes, _)) in dir.snapshot("out") {
            // A page brings its own styles and scripts.
            let most = if file.extension().is_some_and(|end| end == "html") { 100_000 } else { 10_000 };
            assert!(bytes.len() < most, "{file:?} has {} bytes", bytes.len());
        }
    }
}

#[test]
fn line_ends_count_only_under_exact() {
    for (expected, actual, words) in [
        ("a\nb\n", "a\r\nb\r\n", "expected a newline, got a carriage return"),
        ("a\nb\n", "a \nb\n", "expected a newline, got a space"),
        ("a\nb\n", "a\nb", "expected a newline, got the end of the output"),
        ("\u{feff}a\r\n", "a\n", "<U+FEFF>"),
    ] {
        printing("", expected, actual).expect("pass");
        printing("compare: exact", expected, actual).expect("wrong-output").says(words);
    }
}

#[test]
fn missing_and_extra_lines_fail() {
    printing("", "a\nb\n", "").expect("wrong-output").says("printed nothing");
    printing("", "a\nb\n", "a\n")
        .expect("wrong-output")
        .says("line 2: the output stops before this line")
        .says("-b");
    printing("", "a\n", "a\nb\n")
        .expect("wrong-output")
        .says("line 2: the output should have stopped")
        .says("+b");
}

#[test]
fn a_case_may_loosen_the_comparison() {
    let dir = printing("", "Total: 3\n", "\ntotal:3\n");
    dir.expect("wrong-output");
    dir.write(
        "suite/one/case.yaml",
        "compare: {ignore_case: true, ignore_whitespace: true, ignore_blank_lines: true}",
    )
    .expect("pass");
}

#[test]
fn standard_error_is_shown_with_a_failure_and_never_compared() {
    let dir = TestDir::with_suite(SHELL_SUITE, &[("one", "", "a\n")]);
    dir.write("work/main.sh", "echo debugging >&2; echo a").expect("pass").never_says("debugging");
    dir.write("work/main.sh", "echo debugging >&2; echo b").expect("wrong-output").says("debugging");
}

#[test]
fn input_loses_its_bom_and_crs_unless_it_is_raw() {
    let dir = TestDir::with_suite("format: 1\nrun: wc -c\n", &[("one", "\u{feff}a\r\nb\r\n", "4\n")]);
    dir.write("work/notes", "").expect("pass");
    dir.write("suite/one/case.yaml", "input: raw\n").write("suite/one/expected.txt", "9\n").expect("pass");
}
