//! Taking out of a test's messages what would differ from run to run.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;

/// A pattern, and what takes its place. They are applied in order.
const UNSTEADY: &[(&str, &str)] = &[
    // Addresses, also where pytest has cut the middle out of a long value.
    (r" at 0x[0-9a-fA-F]+", ""),
    (r"\.\.\.(?:t? ?0?x)?[0-9a-f]+>", "...>"),
    (r"\b0x[0-9a-f]{9,16}\b", "0x..."),
    (r" id='\d+'", ""),
    (r"\$\$Lambda[$/][\w$/.]*(?:@[0-9a-f]+)?", "$$$$Lambda"),
    (r"([A-Z][\w$]*;?|\[[A-Z])@[0-9a-f]{4,8}\b", "$1@..."),
    // Temporary files.
    (r"(?:\.\.|/playmark)?/tmp/(?:pytest-of-[^/\s]+/pytest-\d+/)?", "(temporary folder)/"),
    (r"(\(temporary folder\)/[A-Za-z_-]*?)(?:tmp\.?\w{6,10}|\d{6,})", "$1..."),
    // Times.
    (r"(?:\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d[.,]\d{3,}", "(time)"),
    (r"datetime\((?:\d+, ){6}\d+", "datetime(..."),
    (r"(exceeded timeout of \d+ ms) by \d+ ms", "$1"),
    (r"\b(in|took|after) \d+\.\d+ ?(?:m?s|sec|seconds)\b", "$1 ... seconds"),
    (r" ?\(\d+(?:\.\d+)? ?ms\)", ""),
    (r"(?m)^\W*(?:duration_ms|Time elapsed|Time:|Finished in).*\n?", ""),
    (r"==\d+==", "=="),
    // The insides of Node's own runner.
    (r"(?m)^.*(?:\bnode:(?:internal|async_hooks)|\(<anonymous>\)$|^failureType: ).*\n?", ""),
    // Colours.
    (r"\x1b\[[0-9;]*m", ""),
];

pub fn steady(text: &str) -> String {
    static RULES: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
        UNSTEADY.iter().filter_map(|(pattern, fixed)| Some((Regex::new(pattern).ok()?, *fixed))).collect()
    });
    let mut text = text.to_owned();
    for (pattern, fixed) in RULES.iter() {
        if let Cow::Owned(changed) = pattern.replace_all(&text, *fixed) {
            text = changed;
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_times_and_temporary_names_are_taken_out_and_values_stay() {
        assert!(UNSTEADY.iter().all(|(pattern, _)| Regex::new(pattern).is_ok()));
        for (said, wanted) in [
            ("<bank.Account object at 0x7f3a2b1c4d90> == 0xff", "<bank.Account object> == 0xff"),
            ("<bank.Accoun...x7f3a2b1c4d90>", "<bank.Accoun...>"),
            ("<Mock name='f' id='140213'>", "<Mock name='f'>"),
            ("<Box@1b6d3586> <[I@4554617c> ann@face.org", "<Box@...> <[I@...> ann@face.org"),
            ("../tmp/pytest-of-root/pytest-0/test_a0/f", "(temporary folder)/test_a0/f"),
            (
                "../tmp/tmpk2_9xq1z/f ../tmp/junit81726354/g",
                "(temporary folder)/.../f (temporary folder)/junit.../g",
            ),
            ("at 2026-01-02 10:11:12.123456, not 10:11:12", "at (time), not 10:11:12"),
            ("  duration_ms: 0.52\n1 failed in 0.03s; 2.5 s", "1 failed in ... seconds; 2.5 s"),
        ] {
            assert_eq!(steady(said), wanted);
        }
    }
}
