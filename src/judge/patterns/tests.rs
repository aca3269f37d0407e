use proptest::prelude::*;

use crate::judge::{Compare, Side, Tolerance, diff_of};

fn patterns() -> Compare {
    Compare { patterns: true, ..Compare::default() }
}

/// The lines that a diff marks, with `|` around what it marks in each.
fn faults(compare: &Compare, expected: &str, actual: &str) -> Vec<String> {
    let filled = compare.fill_patterns(expected.as_bytes(), actual.as_bytes());
    let lines = diff_of(compare, &filled, actual.as_bytes())
        .into_iter()
        .flat_map(|diff| diff.hunks)
        .flat_map(|hunk| hunk.lines);
    lines.filter(|line| line.side != Side::Both).map(|line| line.pieces.join("|")).collect()
}

#[test]
fn each_kind_of_pattern_matches_only_what_it_should() {
    for (expected, right, wrong) in [
        ("Hi {{*}}!", "Hi Ann Lee!", "Hi Ann"),
        ("Name: {{*}}", "Name:", "Name"),
        ("{{number}} ms", "-1.5e3 ms", "1. ms"),
        (r"id {{\d{2}}}", "id 42", "id 421"),
        ("{{yes|no}}.", "no.", "yes"),
        ("{{{*}}}", "{a}", "a"),
        (r"{{\{\{}}a}}", "{{a}}", "{a}}"),
        ("1+1 (a) {{*}}", "1+1 (a) b", "11 a b"),
        ("a\n{{**}}\nb\nc\n{{**}}\nb", "a\nb\nb\nc\nb\nb\n", "a\nb\nc\n"),
        ("{{**}}", "", "\0"),
        (r"{{\d+}}", "7", r"{{\d+}}"),
        ("\u{feff}a {{*}}\r\n", "a b\n", "a b\nc\n"),
    ] {
        assert!(patterns().check_patterns(expected.as_bytes()).is_ok(), "{expected}");
        assert_eq!(faults(&patterns(), expected, right), [""; 0], "{expected}");
        assert_eq!(faults(&patterns(), expected, wrong).is_empty(), expected == "{{**}}", "{expected}");
    }
    assert!(!faults(&Compare::default(), "{{*}}", "a").is_empty());
}

#[test]
fn the_other_keys_apply_around_a_pattern() {
    let tolerance = Some(Tolerance { absolute: 0.1, relative: 0.0 });
    let loose = Compare { ignore_case: true, ignore_whitespace: true, tolerance, ..patterns() };
    assert_eq!(faults(&loose, "Mean of {{[a-z]+}} = 2.5", "MEAN OF X=2.55"), [""; 0]);
    assert_eq!(
        faults(&loose, "Mean of {{[a-z]+}} = 2.5", "Mean of x = 2.7"),
        ["Mean of x = |2.5", "Mean of x = |2.7"]
    );
}

#[test]
fn a_diff_marks_only_what_failed() {
    let expected = "at {{number}}\n{{*}} has 3 of {{number}}\nend {{*}}\n";
    assert_eq!(
        faults(&patterns(), expected, "at 1\nAnn has 4 of 9\nend x\n"),
        ["Ann has |3| of 9", "Ann has |4| of 9"]
    );
    assert_eq!(faults(&patterns(), expected, "debug\nat 1\nAnn has 3 of 9\nend x\n"), ["debug"]);
    assert_eq!(faults(&patterns(), expected, "Ann has 3 of 9\nend x\n"), ["at {{number}}"]);
    assert_eq!(faults(&patterns(), "{{**}}\nSum 7\n{{**}}\n", "a\nSum 8\nb\n"), ["Sum |7", "Sum |8"]);
}

#[test]
fn patterns_that_make_other_engines_backtrack_end() {
    let line = "a".repeat(20_000);
    assert!(!faults(&patterns(), "{{(a+)+}}{{*}}{{*}}{{(a|aa)*}}b", &line).is_empty());
    assert!(!faults(&patterns(), &("{{**}}\na\n".repeat(30) + "b\n"), &"a\n".repeat(2000)).is_empty());
}

#[test]
fn a_search_never_ends_inside_a_number_or_a_word() {
    let finds = |wanted: &str, output: &str| patterns().search(wanted, output.as_bytes()).unwrap().is_some();
    for output in ["It is 42.", "42", "(42)", "x=42\n", "So...42"] {
        assert!(finds("42", output), "{output}");
    }
    for output in ["142", "420", "-42", "42.5", "1.42"] {
        assert!(!finds("42", output), "{output}");
    }
    assert!(!finds("valid", "invalid") && finds("Name: ", "Name:"));
    assert!(finds(" #\n##\n", " # \r\n##") && !finds(" #\n##\n", "  #\n##\n") && !finds("#\n", "##\n"));
}

proptest! {
    #![proptest_config(crate::testing::seeded())]

    #[test]
    fn what_is_blessed_matches(old in r"([ab{}\n]|\{\{\*\}\}|\n\{\{\*\*\}\}\n){0,8}", new in "[ab{}* \n]{0,20}") {
        let kept = String::from_utf8(patterns().keep_patterns(Some(old.as_bytes()), new.clone().into())).unwrap();
        prop_assert_eq!(faults(&patterns(), &kept, &new), [""; 0], "{}", kept);
    }
}
