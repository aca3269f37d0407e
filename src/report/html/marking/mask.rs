//! Hiding who a submission is by. It is done before anything is sent, so the browser never has the name.

use std::sync::LazyLock;

use regex::{Captures, Regex, RegexBuilder};

use crate::records::sources::Sources;
use crate::source::Token;

const HIDDEN: &str = "▒▒▒";
/// An id of digits that is shorter than this is more often a number in the code.
const SHORTEST_NUMBER: usize = 4;

/// How people sign their work, and any email address.
static SIGNATURES: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let labels = r"(?:authors?|(?:student |full )?names?|students?|student (?:id|number|no\.?)|z?id|members?|partners?)\s*:";
    let phrases = r"@author|(?:written|created|made|submitted|coded) by";
    Regex::new(&format!(r"(?i-u)(^[\s/*#;!<-]*{labels}|{phrases})(?u:.*[^\s*/>-])|[\w.+-]+@[\w-]+\.[\w.-]+"))
        .ok()
});

/// The default hides nothing.
#[derive(Default)]
pub struct Mask {
    /// Each id and name, and each word of a name.
    words: Option<Regex>,
    /// Those of them that are hidden in code too, in lower case. A name such as Max is also an ordinary word there.
    in_code: Vec<String>,
}

impl Mask {
    pub fn new(names: &[&str], sources: Option<&Sources>) -> Self {
        let parts = names
            .iter()
            .flat_map(|name| name.split('@').next())
            .flat_map(|name| name.split(|letter: char| !letter.is_alphanumeric()));
        let is_telling = |word: &&str| match word.bytes().all(|byte| byte.is_ascii_digit()) {
            true => word.len() >= SHORTEST_NUMBER,
            false => word.len() > 1,
        };
        let mut words: Vec<String> =
            names.iter().copied().chain(parts).filter(is_telling).map(str::to_lowercase).collect();
        words.sort_by_key(|word| std::cmp::Reverse(word.len()));
        let pattern: Vec<String> =
            words.iter().map(|word| regex::escape(word)).chain([r"\b\B".into()]).collect();
        let mut mask = Self {
            words: RegexBuilder::new(&pattern.join("|")).case_insensitive(true).build().ok(),
            in_code: words,
        };
        // A class or module that is named after its author has the name of its file.
        let paths: Vec<&str> =
            sources.iter().flat_map(|sources| &sources.files).map(|file| &*file.path).collect();
        let in_paths = paths.join("/").to_lowercase();
        mask.in_code
            .retain(|word| word.contains(|letter: char| !letter.is_alphabetic()) || in_paths.contains(word));
        mask
    }

    /// For a comment, a string, a file's name, or anything else that is not code.
    pub fn text(&self, text: &str) -> String {
        let Some(signatures) = SIGNATURES.as_ref().filter(|_| self.words.is_some()) else {
            return text.into();
        };
        let keep_label = |found: &Captures| {
            found.get(1).map_or(HIDDEN.into(), |label| format!("{} {HIDDEN}", label.as_str()))
        };
        self.replace(&signatures.replace_all(text, keep_label), |_| true)
    }

    pub fn source(&self, text: &str, token: Option<Token>) -> String {
        match token {
            None | Some(Token::Comment) => self.text(text),
            // A string such as "Name: " is a prompt, and no signature.
            Some(Token::String) => self.replace(text, |_| true),
            Some(_) => self.replace(text, |word| self.in_code.contains(&word.to_lowercase())),
        }
    }

    /// For markup of our own, where every `<` of the text is escaped.
    pub fn markup(&self, html: &str) -> String {
        let pieces =
            html.split_inclusive('>').map(|piece| piece.split_at(piece.find('<').unwrap_or(piece.len())));
        pieces.map(|(text, tag)| self.replace(text, |_| true) + tag).collect()
    }

    fn replace(&self, text: &str, is_wanted: impl Fn(&str) -> bool) -> String {
        let Some(words) = &self.words else { return text.into() };
        let hide = |found: &Captures| {
            let (word, range) = found.get(0).map_or(("", 0..0), |found| (found.as_str(), found.range()));
            let is_whole = word.chars().count() > 5
                || (are_apart(&text[..range.start], word) && are_apart(word, &text[range.end..]));
            if is_whole && is_wanted(word) { HIDDEN.to_owned() } else { word.to_owned() }
        };
        words.replace_all(text, hide).into_owned()
    }
}

/// Whether a word ends between these two, as it does in `lab_Ada`, `Ada2` and `AdaGame`.
fn are_apart(before: &str, after: &str) -> bool {
    let (Some(last), Some(next)) = (before.chars().next_back(), after.chars().next()) else { return true };
    let is_one_word =
        last.is_alphabetic() && next.is_alphabetic() && !(last.is_lowercase() && next.is_uppercase());
    !(is_one_word || (last.is_numeric() && next.is_numeric()))
}
