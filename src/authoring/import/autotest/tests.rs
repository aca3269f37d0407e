use proptest::prelude::*;

use super::lexer::Value;
use super::*;

const PATH: &str = "no-such-folder/tests.txt";

fn shown_value(value: &Value) -> String {
    let joined = |items: Vec<String>| items.join(",");
    match value {
        Value::Text(text) => text.escape_ascii().to_string(),
        Value::List(items) => format!("[{}]", joined(items.iter().map(shown_value).collect())),
        Value::Dict(pairs) => {
            format!(
                "{{{}}}",
                joined(
                    pairs.iter().map(|(key, value)| shown_value(key) + ":" + &shown_value(value)).collect()
                )
            )
        }
    }
}

/// What the test `t` has for `name`, or else the error.
fn value(text: &str, name: &str) -> String {
    match Spec::parse(Path::new(PATH), text) {
        Ok(spec) => spec.tests["t"].get(name).map_or("unset".into(), shown_value),
        Err(error) => format!("{}: {}", error.line.unwrap_or(0), error.cause),
    }
}

#[test]
fn values_are_read_as_python_reads_them() {
    for (written, read) in [
        (r#""a\tb\x41\101\u00e9\q""#, r"a\tbAA\xc3\xa9\\q"),
        (r"r'a\n\''", r"a\\n\\\'"),
        (r"b'\xff\u0041'", r"\xff\\u0041"),
        ("'''one\n# two\\\n'''", r"one\n# two"),
        ("a'b c'\"d\"-1.5 # comment", "ab cd-1.5"),
        ("./g 1 \\\n 2 _b=3", "[./g,1,2]"),
        (" _b=3", ""),
        ("['a' 'b', # note\n [1, None], (True,),]", "[ab,[1,],[True]]"),
        ("{'k': ['v'],\n}", "{k:[v]}"),
        ("f'{_x}{{}}{max_cpu}'", "early{}5"),
    ] {
        assert_eq!(value(&format!("_x = early cpu=5\nt _a={written}\n"), "_a"), read, "{written}");
    }
    assert_eq!(value("compiler_args=-Dmain=_main a.c\nt", "compiler_args"), "[-Dmain=_main,a.c]");
}

#[test]
fn a_test_copies_the_defaults_when_it_is_first_named() {
    let text = "cpu=1\nt stdin=a\ncpu=2 timeout=3\n1u stdin=b\nt arguments=c\n";
    let found = ["max_cpu_seconds", "max_real_seconds", "stdin", "arguments"].map(|name| value(text, name));
    assert_eq!(found, ["1", "unset", "a", "c"]);
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (line, words) in [
        ("t max_cpu=2", "is given `max_cpu_seconds` twice"),
        ("t stdn=a", "did you mean `stdin`?"),
        ("t __x=a", "unknown parameter"),
        ("t u stdin=a", "at most one label"),
        ("t stdin='a\nb'", "never closed"),
        ("t stdin=['a',\n\n", "never closed"),
        ("t stdin=f'{1 + 1}'", "only a plain `{name}`"),
        ("t _y=1 stdin=f'{_y}'", "no earlier line sets `_y`"),
        ("t stdin=[a]", "needs quotes"),
        ("t stdin=a\\b", "must be in quotes"),
        ("t stdin==a", "needs a name"),
    ] {
        let error = value(&format!("t cpu=1\n{line}"), "stdin");
        assert!(error.starts_with("2: ") && error.contains(words), "{line}: {error}");
    }
    assert!(value(&format!("t stdin={}", "[".repeat(100_000)), "stdin").contains("nested"));
    let doubling = "_a='0123456789'\n".to_owned() + &"_a=f'{_a}{_a}{_a}{_a}'\n".repeat(40);
    assert!(value(&doubling, "stdin").contains("longer than"));
}

const NAMES: &str = "files program command arguments stdin stdin_file expected_stdout expected_files compilers \
                     compiler_args compile_commands checkers setup_command environment_set cpu max_rss_bytes \
                     prediff_filter unicode_stdout expected_file_name compare_only_characters _x";
const VALUES: &[&str] = &[
    "a.c",
    "./a",
    "A.java",
    "*.py",
    "''",
    "' '",
    "0",
    "1e400",
    "[]",
    "[[]]",
    "[[[]]]",
    "['a', ['b']]",
    "{}",
    "{'a': 'b'}",
    "{'..': []}",
    "b'\\xff'",
    "'\\0'",
    "é",
    "%",
    "a b",
    ":",
    "f'{_x}'",
];
const SCRAPS: &[&str] = &[
    "t",
    " ",
    "\n",
    "=",
    "'",
    "\"",
    "'''",
    "\\",
    "[",
    "]",
    "{",
    "}",
    "(",
    ",",
    ":",
    "#",
    "f",
    "r",
    "b",
    "x",
    "U",
    "7",
    "é",
    "漢",
    "\0",
    "_x",
    "stdin=",
    "compiler_args=",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, ..crate::testing::seeded() })]

    #[test]
    fn no_text_causes_a_panic_and_an_error_has_a_line_of_it(
        pairs in prop::collection::vec((prop::sample::select(NAMES.split(' ').collect::<Vec<_>>()), prop::sample::select(VALUES)), 0..5),
        scraps in prop::collection::vec(prop::sample::select(SCRAPS), 0..14),
        is_tidy in any::<bool>(),
    ) {
        let defaults: String = pairs.iter().map(|(name, value)| format!("{name}={value}\n")).collect();
        let text = format!("files=a.c\n{defaults}t _y={}", if is_tidy { String::new() } else { scraps.concat() });
        let path = Path::new(PATH);
        if let Err(error) = Spec::parse(path, &text).and_then(|spec| convert(path, spec, SupportFiles::default())) {
            prop_assert!(error.line.is_some_and(|line| (1..=text.split('\n').count()).contains(&line)), "{error}");
        }
    }
}
