use proptest::prelude::*;

use super::*;

fn gap(compare: Compare, expected: &str, actual: &str) -> Option<(Gap, usize)> {
    let mismatch = compare.first_mismatch(expected.as_bytes(), actual.as_bytes());
    mismatch.map(|mismatch| (mismatch.gap, mismatch.agreed))
}

#[test]
fn the_default_ignores_line_ends_on_both_sides_and_exact_does_not() {
    for (one, other) in
        [("a\nb\n", "a\r\nb\r\n"), ("a\nb\n", "a \t\nb"), ("a\n", "a\n  "), ("", "\n"), ("\n", " \r\n")]
    {
        assert_eq!(gap(Compare::default(), one, other), None, "{one:?} {other:?}");
        assert_eq!(gap(Compare::default(), other, one), None, "{other:?} {one:?}");
        assert_ne!(gap(Compare::of(Mode::Exact), one, other), None, "{one:?} {other:?}");
    }
}

#[test]
fn the_default_ignores_nothing_else() {
    for (expected, actual, found) in [
        ("a\n", "a\n\n", (Gap::Extra, 1)),
        ("a\n", " a\n", (Gap::Different, 0)),
        ("a\n", "A\n", (Gap::Different, 0)),
        ("a\nb\n", "a\n\nb\n", (Gap::Different, 1)),
        ("a\nb\n", "a\rb\n", (Gap::Different, 0)),
        ("a\n", "a\0\n", (Gap::Different, 0)),
        ("a\n", "\u{feff}a\n", (Gap::Different, 0)),
        ("a\nbc\n", "a\n", (Gap::Missing, 1)),
        ("a\nbc\n", "a\nb", (Gap::Missing, 1)),
        ("a\nbc\n", "a\nb\n", (Gap::Different, 1)),
    ] {
        assert_eq!(gap(Compare::default(), expected, actual), Some(found), "{expected:?} {actual:?}");
    }
}

#[test]
fn each_loosening_ignores_its_own_difference_only() {
    let actuals = ["É B\nc\n", "\né b\n \nc\n\n", " éb\nc\n"];
    for chosen in 0..3 {
        let compare = Compare {
            ignore_case: chosen == 0,
            ignore_blank_lines: chosen == 1,
            ignore_whitespace: chosen == 2,
            ..Compare::default()
        };
        for (index, actual) in actuals.iter().enumerate() {
            assert_eq!(
                gap(compare.clone(), "é b\nc\n", actual).is_none(),
                index == chosen,
                "{compare:?} {actual:?}"
            );
        }
    }
}

#[test]
fn a_bom_in_the_expected_file_is_ignored() {
    for actual in ["a\n", "\u{feff}a"] {
        assert_eq!(gap(Compare::default(), "\u{feff}a\n", actual), None);
    }
}

fn passes(compare: &Compare, expected: &str, actual: &str) -> bool {
    compare.first_mismatch(expected.as_bytes(), actual.as_bytes()).is_none()
}

#[test]
fn characters_may_be_ignored_or_be_the_only_ones_kept() {
    let ignoring = Compare { characters: Characters::Ignore(".é".into()), ..Compare::default() };
    assert!(passes(&ignoring, "a .\nb\n", "a\néb..\n"));
    assert!(!passes(&ignoring, "a\n", "a,\n"));
    let keeping = Compare {
        characters: Characters::Keep("0123456789X".into()),
        ignore_case: true,
        ignore_blank_lines: true,
        ..Compare::default()
    };
    assert!(passes(&keeping, "Sum: 12\nX\n", "Hello\nthe total → 12\nx\n"));
    assert!(!passes(&keeping, "12\nX\n", "12\n"));
    assert!(!passes(&keeping, "12\n", "1\n2\n"));
}

#[test]
fn numbers_are_found_among_words_and_punctuation() {
    let within = |absolute, relative| Compare {
        tolerance: Some(Tolerance { absolute, relative }),
        ..Compare::default()
    };
    for (expected, actual, pass) in [
        ("(1.5,2.5)", "(1.501,2.499)", true),
        ("0.3", "0.31", true),
        ("0.3", "0.3101", false),
        ("It is 3.", "It is 3.004.", true),
        ("It is 3.", "It is 3", false),
        ("5cm $2", "5.0cm $2.00", true),
        ("1000", "1e3", true),
        (".5", "+0.5", true),
        ("0.0", "-0.00", true),
        ("1", "-1", false),
        ("3-4", "3-4.0", true),
        ("3-0", "3+0", false),
        ("x1", "x1.0", false),
        ("USD1.5", "USD1.05", false),
        ("nan inf", "-NaN Infinity", true),
        ("inf", "-inf", false),
        ("inf", "1e999", false),
        ("1", "nan", false),
        ("nan", "1", false),
        ("info", "Info", false),
        ("1 2", "1  2", false),
        ("1 2", "1", false),
    ] {
        assert_eq!(passes(&within(0.01, 0.0), expected, actual), pass, "{expected} {actual}");
    }
    assert!(passes(&within(0.0, 0.5), "100", "50") && !passes(&within(0.0, 0.5), "50", "100"));
    assert!(!passes(&within(0.0, 0.5), "0", "0.0001"));
    let spaced = Compare { ignore_whitespace: true, ..within(0.01, 0.0) };
    assert!(passes(&spaced, "a: 1.5 2.5", "a:1.501   2.5"));
}

/// autotest's steps, on the whole text at once.
fn as_autotest_has_it(text: &str, compare: &Compare, trims: bool) -> String {
    let mut text = text.replace("\r\n", "\n").replace('\r', "\n");
    if compare.ignore_case {
        text = text.to_lowercase();
    }
    text.retain(|one| {
        let is_space = compare.ignore_whitespace && " \t\x0b".contains(one);
        match &compare.characters {
            _ if one == '\n' => true,
            Characters::Keep(kept) => one > '\u{ff}' || kept.contains(one),
            Characters::Ignore(ignored) => !is_space && !ignored.contains(one),
            Characters::All => !is_space,
        }
    });
    if compare.ignore_blank_lines {
        let pieces: Vec<&str> = text.split('\n').collect();
        let stays = |(index, piece): &(usize, &&str)| {
            [0, pieces.len() - 1].contains(index) || !piece.trim().is_empty()
        };
        let kept: Vec<&str> = pieces.iter().enumerate().filter(stays).map(|(_, piece)| *piece).collect();
        text = kept.join("\n").trim_start_matches('\n').into();
    }
    while trims && (text.contains(" \n") || text.contains("\t\n")) {
        text = text.replace(" \n", "\n").replace("\t\n", "\n");
    }
    text
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, ..crate::testing::seeded() })]

    #[test]
    fn autotest_mode_agrees_with_its_steps(
        pieces in prop::collection::vec((0..12usize, 0..3u8), 0..7), flags in any::<[bool; 4]>(), filter in 0..3usize,
    ) {
        const PIECES: [&str; 12] = ["a", "A", ".", " ", " ", "\t", "\x0b", "\n", "\n", "\r", "é", "漢"];
        let side = |own| pieces.iter().filter(|(_, side)| *side != own).map(|(piece, _)| PIECES[*piece]).collect::<String>();
        let (expected, actual) = (side(0), side(1));
        let compare = Compare { patterns: false, ignores_prompts: false,
            mode: Mode::Autotest { trims: flags[0], minds_emptiness: true },
            ignore_case: flags[1],
            ignore_blank_lines: flags[2],
            ignore_whitespace: flags[3],
            characters: [Characters::All, Characters::Ignore(".\n".into()), Characters::Keep("A. ".into())][filter].clone(),
            tolerance: None,
        };
        let [want, got] = [&expected, &actual].map(|text| (text.is_empty(), as_autotest_has_it(text, &compare, flags[0])));
        prop_assert_eq!(passes(&compare, &expected, &actual), want == got);
    }

    #[test]
    fn passing_over_a_shared_start_finds_the_same_difference(
        parts in any::<[[u8; 4]; 3]>(), lengths in [0..5usize, 0..5usize, 0..5usize], flags in any::<[bool; 3]>(), mode in 0..3usize,
    ) {
        // Halves of characters too, so that the lines can part in the middle of one.
        const PIECES: [&[u8]; 12] =
            [b"a", b"A", b" ", b" ", b".", b"\xc3", b"\xa9", b"\xe6\xbc", b"\xa2", b"\xf0", "İ".as_bytes(), "漢".as_bytes()];
        let part = |at: usize| parts[at][..lengths[at]].iter().flat_map(|piece| PIECES[usize::from(*piece) % 12]).copied();
        let texts = [1, 2].map(|own| part(0).chain(part(own)).collect::<Vec<_>>());
        let modes = [Mode::Exact, Mode::Lines, Mode::Autotest { trims: true, minds_emptiness: true }];
        let characters = if flags[0] { Characters::Ignore(".".into()) } else { Characters::All };
        let compare = Compare { ignore_case: flags[1], characters, ..Compare::of(modes[mode]) };
        let lines = texts.each_ref().map(|text| Line { index: 0, text, ended: flags[2], from: 0 });

        let [want, got] = lines.map(|line| compare.units(line).collect::<Vec<_>>());
        let agreed = want.iter().zip(&got).take_while(|(want, got)| want.value == got.value).count();
        for (all, rest) in [want, got].into_iter().zip(compare.units_from_difference(lines[0], lines[1])) {
            let plain = all.into_iter().skip(agreed).map(|unit| (unit.span, unit.value));
            prop_assert_eq!(Vec::from_iter(plain), Vec::from_iter(rest.map(|unit| (unit.span, unit.value))));
        }
    }
}
