//! Patterns for the names of tests.

use globset::{GlobBuilder, GlobMatcher};

use crate::base::input_error::InvalidValue;

/// Only `*` is special, since the names of parametrised tests hold brackets and question marks.
pub struct Pattern {
    pub text: String,
    matcher: GlobMatcher,
}

impl Pattern {
    pub fn new(text: &str) -> Result<Self, InvalidValue> {
        let literal = |part: &str| globset::escape(part).replace('\\', "[\\]");
        let mut glob = text.trim_end_matches('/').split('*').map(literal).collect::<Vec<_>>().join("*");
        while glob.contains("**") {
            glob = glob.replace("**", "*");
        }
        let glob =
            GlobBuilder::new(&glob).backslash_escape(false).build().map_err(|error| error.to_string())?;
        Ok(Self { text: text.into(), matcher: glob.compile_matcher() })
    }

    /// Whether it matches the whole name, or some parts in a row: a folder, a file, a class or a function.
    pub fn matches(&self, name: &str) -> bool {
        let (mut starts, mut ends) = (vec![0], vec![name.len()]);
        let path = without_row(name);
        ends.push(path.len());
        for (index, separator) in path.match_indices([':', '/', '.']) {
            ends.push(index);
            starts.push(index + separator.len());
        }
        starts
            .iter()
            .any(|&start| ends.iter().any(|&end| start < end && self.matcher.is_match(&name[start..end])))
    }
}

/// The name of a parametrised test's function: `test_add` for `test_add[1-2]`.
pub fn without_row(name: &str) -> &str {
    match name.find('[') {
        Some(start) if start > 0 && name.ends_with(']') => &name[..start],
        _ => name,
    }
}

/// The name of its function alone, without file, class or row.
pub fn function_name(name: &str) -> &str {
    without_row(name).rsplit("::").next().unwrap_or(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_matches_whole_parts_of_a_name() {
        let name = "more/test_calc.py::TestAdd::test_big[1-2?]";
        let matches = |pattern: &str| Pattern::new(pattern).unwrap().matches(name);
        for pattern in [
            "*",
            "more/",
            "test_calc",
            "test_calc.py",
            "TestAdd",
            "TestAdd::test_b*",
            "test_big[1-2?]",
            "**big*",
        ] {
            assert!(matches(pattern), "{pattern}");
        }
        for pattern in ["", "big", "test_bi?", "test_big[1]", "Add", "{test_big,x}", "a\\"] {
            assert!(!matches(pattern), "{pattern}");
        }
    }
}
