//! The keys of an entry under `source`.

use std::num::NonZeroUsize;

use globset::Glob;
use indexmap::IndexMap;
use serde::Deserialize;

use super::makefile_keys::MakefileKeys;
use super::racket_keys::{Level, Percentage};
use super::values::{Names, Parsed, Scalar};
use crate::base::input_error::InvalidValue;
use crate::base::text::{quoted, unknown};
use crate::marks::{Amount, Points};
use crate::source::Language;
use crate::source::rules::Construct;

#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a map such as `{points: 5, forbid: [goto]}`")]
pub struct SourceKeys {
    /// Its rules share them. The default is 0.
    pub points: Option<Parsed<Points>>,
    /// Other groups, and the most that each can earn if a rule of this one is broken: points, or a percentage.
    pub caps: IndexMap<String, Parsed<Amount>>,
    /// Constructs that the code must not have.
    pub forbid: Names<Parsed<ConstructName>>,
    /// Constructs that it must have.
    pub require: Names<Parsed<ConstructName>>,
    /// Functions that it must not call, such as `exit`, `sys.exit` or `std::sort`.
    pub forbid_calls: Names<Parsed<LibraryName>>,
    pub require_calls: Names<Parsed<LibraryName>>,
    /// Modules, packages or headers that it must not use.
    pub forbid_imports: Names<Parsed<LibraryName>>,
    pub require_imports: Names<Parsed<LibraryName>>,
    /// The only ones that it may use.
    pub allow_imports: Option<Names<Parsed<LibraryName>>>,
    /// The version of C, C++ or Java that it must keep to.
    pub standard: Option<Parsed<Standard>>,
    /// The most lines of code in one function.
    pub max_function_lines: Option<NonZeroUsize>,
    /// What its makefile must do when it is tried.
    pub makefile: Option<MakefileKeys>,
    /// Whether a C program must use a linked list that can hold data of any type.
    pub generic_list: bool,
    /// The languages that a Racket file may be in, such as `bsl` or `isl+`.
    pub language_level: Names<Parsed<Level>>,
    /// Whether a Racket program must have tests of its own, and pass them all.
    pub own_tests: bool,
    /// The share of its branches that those tests must reach.
    pub min_coverage: Option<Parsed<Percentage>>,
    /// The same, but a smaller share earns in proportion.
    pub target_coverage: Option<Parsed<Percentage>>,
    /// Rules of your own, each a tree-sitter query.
    pub queries: IndexMap<String, QueryKeys>,
    /// The weight of a rule within the group, by its name. The default is 1.
    pub shares: IndexMap<String, Parsed<Points>>,
    /// Percent kept to percent earned.
    pub curve: Option<IndexMap<String, Parsed<Points>>>,
    /// Patterns for the only files that these rules judge.
    pub files: Names<Parsed<Glob>>,
    /// Patterns for files that they pass over.
    pub except: Names<Parsed<Glob>>,
    /// A line of the rubric that this is a part of. A sheet may give one value for that whole line.
    pub part_of: Option<String>,
    /// Shown with a broken rule.
    pub description: Option<String>,
    /// Shown with a broken rule.
    pub hint: Option<String>,
    /// Whether what its rules find is only shown to staff. Its rules then always pass.
    pub evidence_only: bool,
    /// Whether students are told only its points.
    pub hidden: bool,
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a map such as `{forbid: (goto_statement), message: ...}`")]
pub struct QueryKeys {
    /// A query that must match nowhere.
    pub forbid: Option<String>,
    /// A query that must match somewhere.
    pub require: Option<String>,
    /// The default is each language that the query suits.
    #[serde(default)]
    pub language: Names<Parsed<Language>>,
    /// What a student is told when the rule is broken.
    pub message: Option<String>,
}

impl<T> Default for Names<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

pub const HEADER_GUARDS: &str = "header-guards";

pub struct ConstructName {
    /// As it is written, which is the name of its rule.
    pub name: String,
    /// `None` for [`HEADER_GUARDS`].
    pub construct: Option<Construct>,
}

impl Scalar for ConstructName {
    const EXPECTED: &'static str = "the name of a construct, such as `goto` or `recursion`";

    fn parse(text: &str) -> Result<Self, InvalidValue> {
        let singulars = [Some(text), text.strip_suffix('s'), text.strip_suffix("es")];
        let construct = Construct::all().find(|known| singulars.contains(&Some(known.name())));
        if construct.is_none() && text != HEADER_GUARDS {
            return Err(unknown(
                "construct",
                text,
                Construct::all().map(Construct::name).chain([HEADER_GUARDS]),
            )
            .into());
        }
        Ok(Self { name: text.into(), construct })
    }
}

pub struct LibraryName(pub String);

impl Scalar for LibraryName {
    const EXPECTED: &'static str = "one name, such as `exit`, `os.path` or `string.h`";

    fn parse(text: &str) -> Result<Self, InvalidValue> {
        let name = text.trim_end_matches("()");
        let is_odd = |next: char| next.is_whitespace() || next.is_control() || "(),".contains(next);
        if name.is_empty() || name.contains(is_odd) || name.ends_with(['.', ':']) {
            return Self::unexpected(text);
        }
        Ok(Self(name.into()))
    }
}

/// A version of a language, by the name that its compiler knows.
#[derive(Clone, Copy, Debug)]
pub struct Standard {
    pub name: &'static str,
    pub language: Language,
}

impl Scalar for Standard {
    const EXPECTED: &'static str = "a standard, such as `c89`, `c++17` or `java11`";

    fn words() -> Vec<&'static str> {
        "c89 c90 c99 c11 c17 c++98 c++03 c++11 c++14 c++17 c++20 java8 java11 java17 java21"
            .split(' ')
            .collect()
    }

    fn parse(text: &str) -> Result<Self, InvalidValue> {
        let name = Self::words().into_iter().find(|name| name.eq_ignore_ascii_case(text));
        let name = name.ok_or_else(|| unknown("standard", text, Self::words()))?;
        let starts = [("java", Language::Java), ("c++", Language::Cpp)];
        let language =
            starts.into_iter().find(|(start, _)| name.starts_with(start)).map_or(Language::C, |(_, it)| it);
        Ok(Self { name, language })
    }
}

const LANGUAGES: [(&str, Language); 6] = [
    ("c", Language::C),
    ("c++", Language::Cpp),
    ("java", Language::Java),
    ("javascript", Language::JavaScript),
    ("python", Language::Python),
    ("racket", Language::Racket),
];

impl Scalar for Language {
    const EXPECTED: &'static str = "the name of a language";

    fn words() -> Vec<&'static str> {
        LANGUAGES.map(|(name, _)| name).into()
    }

    fn parse(text: &str) -> Result<Self, InvalidValue> {
        let found =
            LANGUAGES.into_iter().find(|(name, _)| *name == text.to_lowercase().replace("cpp", "c++"));
        found.map(|(_, language)| language).ok_or_else(|| unknown("language", text, Self::words()).into())
    }
}

impl Scalar for Glob {
    const EXPECTED: &'static str = "a file name or a pattern, such as `*.c`";

    fn parse(text: &str) -> Result<Self, InvalidValue> {
        Self::new(text).map_err(|error| format!("{} is no pattern: {}", quoted(text), error.kind()).into())
    }
}

impl Scalar for Amount {
    const EXPECTED: &'static str = "a number of points, or a percentage such as `50%`";

    fn parse(text: &str) -> Result<Self, InvalidValue> {
        match text.strip_suffix('%') {
            Some(percent) => percent.trim().parse().map(Self::Percent),
            None => text.parse().map(Self::Points),
        }
    }
}
