//! The scripts of a web page.

use std::sync::LazyLock;

use regex::Regex;

type Pattern = LazyLock<Option<Regex>>;

/// A comment is matched so that a script inside it is not.
static SCRIPT: Pattern = LazyLock::new(|| {
    Regex::new(r"(?s-u)<!--(?u:.)*?-->|(?i:<script\b)((?u:[^>])*)>((?u:.)*?)(?i:</script)").ok()
});
static ATTRIBUTE: Pattern = LazyLock::new(|| Regex::new(r#"(?i)\s(src|type)\s*=\s*["']?([^"'\s?#]*)"#).ok());

#[derive(Default)]
pub struct Scripts {
    /// The inline ones, each on the lines that it has in the page.
    pub code: String,
    /// The addresses of the others.
    pub sources: Vec<String>,
}

pub fn scripts(page: &str) -> Scripts {
    let (mut scripts, mut done) = (Scripts::default(), 0);
    for found in SCRIPT.iter().flat_map(|pattern| pattern.captures_iter(page)) {
        let (Some(attributes), Some(body)) = (found.get(1), found.get(2)) else { continue };
        let value_of = |wanted: &str| {
            let mut all = ATTRIBUTE.iter().flat_map(|pattern| pattern.captures_iter(attributes.as_str()));
            all.find(|pair| pair[1].eq_ignore_ascii_case(wanted)).map(|pair| pair[2].to_owned())
        };
        let is_javascript = |kind: String| kind.is_empty() || kind == "module" || kind.ends_with("script");
        if let Some(source) = value_of("src") {
            scripts.sources.push(source);
        } else if value_of("type").is_none_or(is_javascript) {
            scripts.code.extend(page[done..body.start()].matches('\n'));
            scripts.code.extend([";", body.as_str()]);
            done = body.end();
        }
    }
    scripts
}
