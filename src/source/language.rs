//! The languages that can be parsed.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Java,
    JavaScript,
    Python,
    Racket,
}

impl Language {
    /// The language of a file with this extension. A `.h` file is C++ if the program has any other C++.
    pub fn of_extension(extension: &str, has_cpp: bool) -> Option<Self> {
        match extension {
            "h" if has_cpp => Some(Self::Cpp),
            "c" | "h" => Some(Self::C),
            "cpp" | "cc" | "cxx" | "hpp" | "hh" => Some(Self::Cpp),
            "java" => Some(Self::Java),
            "js" | "mjs" | "cjs" => Some(Self::JavaScript),
            "py" => Some(Self::Python),
            "rkt" => Some(Self::Racket),
            _ => None,
        }
    }

    pub fn is_c_or_cpp(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    /// Whether `audit` can plant mistakes in it.
    pub fn can_be_mutated(self) -> bool {
        !matches!(self, Self::JavaScript | Self::Racket)
    }

    pub(super) fn grammar(self) -> tree_sitter::Language {
        match self {
            Self::C => tree_sitter_c::LANGUAGE.into(),
            Self::Cpp => tree_sitter_cpp::LANGUAGE.into(),
            Self::Java => tree_sitter_java::LANGUAGE.into(),
            Self::JavaScript => tree_sitter_javascript::LANGUAGE.into(),
            Self::Python => tree_sitter_python::LANGUAGE.into(),
            Self::Racket => tree_sitter_racket::LANGUAGE.into(),
        }
    }
}
