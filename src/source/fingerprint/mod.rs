//! Fingerprints of code: hashes of its small pieces, which stay the same when the code is disguised.
//!
//! A file is lowered to a [`term::Term`], cleared of dead code, put in a canonical form, and flattened to tokens.
//! No step needs to keep the meaning of the code. It only has to give a copy and its original the same form.

mod canonical;
mod dead_code;
mod embedded;
mod library;
mod lower;
mod lower_racket;
mod plain;
mod prints;
mod term;
mod tokens;

pub use prints::Window;
use term::Term;
use tokens::Token;

use super::parse::ParseError;
use super::wxme::racket_text;
use super::{Language, SourceFile};
use crate::base::text::decode;

/// How the code is got out of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Parsed(Language),
    /// The scripts of a web page.
    Html,
    /// The code cells of a Jupyter notebook.
    Notebook,
    /// A language without a grammar here, and what starts a comment in it.
    Plain(&'static str),
}

impl Format {
    /// `extension` is in small letters. `None` if such a file is not code.
    pub fn of_extension(extension: &str, has_cpp: bool) -> Option<Self> {
        Some(match extension {
            "html" | "htm" | "vue" | "svelte" => Self::Html,
            "ipynb" => Self::Notebook,
            "jsx" => Self::Parsed(Language::JavaScript),
            "scm" | "ss" => Self::Parsed(Language::Racket),
            "hxx" | "tpp" | "c++" | "ino" | "cu" => Self::Parsed(Language::Cpp),
            "cs" | "dart" | "fs" | "frag" | "glsl" | "go" | "groovy" | "kt" | "ml" | "pas" | "php" | "rs"
            | "scala" | "sv" | "swift" | "ts" | "tsx" | "v" | "vert" | "zig" => Self::Plain("//"),
            "awk" | "bash" | "ex" | "exs" | "jl" | "pl" | "ps1" | "r" | "rb" | "s" | "sh" => Self::Plain("#"),
            "adb" | "elm" | "hs" | "lua" | "sql" | "vhd" | "vhdl" => Self::Plain("--"),
            "asm" | "clj" | "el" | "lisp" => Self::Plain(";"),
            "erl" | "m" | "pro" => Self::Plain("%"),
            _ => Self::Parsed(Language::of_extension(extension, has_cpp)?),
        })
    }

    /// For a file that names its interpreter on its first line.
    pub fn of_script(bytes: &[u8]) -> Option<Self> {
        let line = bytes.strip_prefix(b"#!")?.split(|&byte| byte == b'\n').next()?;
        let line = String::from_utf8_lossy(line);
        let known =
            [("python", Language::Python), ("node", Language::JavaScript), ("racket", Language::Racket)];
        let found = known.into_iter().find(|(name, _)| line.contains(name));
        Some(found.map_or(Self::Plain("#"), |(_, language)| Self::Parsed(language)))
    }

    /// The code in a file, as an editor shows it. `None` if the file is not of this format after all.
    pub fn text_of(self, bytes: &[u8]) -> Option<String> {
        let text = match self {
            Self::Parsed(Language::Racket) => racket_text(bytes)?,
            Self::Notebook => embedded::cells_of_notebook(&decode(bytes))?,
            Self::Html => embedded::scripts_of_page(&decode(bytes)),
            Self::Parsed(_) | Self::Plain(_) => decode(bytes),
        };
        (!text.contains('\0')).then_some(text)
    }
}

/// Why a file's fingerprints may miss a copy.
#[derive(Debug, thiserror::Error)]
pub enum Flaw {
    #[error("line {0} could not be parsed, so the code near it may match less well")]
    Syntax(usize),
    #[error("it was compared as plain text, as {0}")]
    Unparsed(ParseError),
}

/// One file, ready to be fingerprinted.
pub struct Code {
    pub text: String,
    pub flaw: Option<Flaw>,
    /// A list of tokens for each function, and for each stretch of code between functions.
    units: Vec<Vec<Token>>,
}

impl Code {
    /// `text` is from [`Format::text_of`].
    pub fn new(format: Format, text: String) -> Self {
        Self::read(format, text, dead_code::remove)
    }

    /// For starter code, in which much is unused until a student has filled in the gaps.
    pub fn with_dead_code(format: Format, text: String) -> Self {
        Self::read(format, text, |_| ())
    }

    fn read(format: Format, text: String, prune: fn(&mut Term)) -> Self {
        let as_plain = |text: String, comment, flaw| Self {
            units: tokens::flatten(plain::lower(&text, comment, 1)),
            text,
            flaw,
        };
        let language = match format {
            Format::Parsed(language) => language,
            Format::Html => Language::JavaScript,
            Format::Notebook => Language::Python,
            Format::Plain(comment) => return as_plain(text, comment, None),
        };
        let file = match (SourceFile::parse(language, text.as_bytes()), language) {
            (Ok(file), _) => file,
            (Err(error), Language::Python) => return as_plain(text, "#", Some(Flaw::Unparsed(error))),
            (Err(error), Language::Racket) => return as_plain(text, ";", Some(Flaw::Unparsed(error))),
            (Err(error), _) => return as_plain(text, "//", Some(Flaw::Unparsed(error))),
        };
        let body =
            if language == Language::Racket { lower_racket::lower(&file) } else { lower::lower(&file) };
        let mut program = Term::function(1, [body]);
        prune(&mut program);
        let units = tokens::flatten(canonical::rewrite(program));
        Self { units, flaw: file.first_error_line().map(Flaw::Syntax), text }
    }

    /// The hashes of its structure. Names, values, comments and layout have no part in them.
    pub fn structure(&self) -> impl Iterator<Item = u64> {
        self.units.iter().flat_map(|unit| prints::of_unit(unit))
    }

    /// Some of [`Self::structure`], in order and with their lines, for finding the passages that match.
    pub fn windows(&self) -> impl Iterator<Item = Window<'_>> {
        self.units.iter().flat_map(|unit| prints::windows(unit))
    }

    /// The hashes of the words in its names, strings and comments.
    pub fn wording(&self) -> impl Iterator<Item = u64> {
        let words = self.text.split(|next: char| !next.is_alphanumeric() && next != '_');
        words.filter(|word| word.len() > 2).map(term::hash_of)
    }
}
