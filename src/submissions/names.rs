//! What the name of a file says about it.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use crate::base::text::{abbreviate_list, clip, escape_control};
use crate::suite::language::{self, LanguageKind};

/// These are code too, though playmark has no recipe for them.
const OTHER_SCRIPTS: &[&str] = &["lua", "php", "cjs", "awk"];
const OTHER_CODE: &[&str] = &[
    "h", "hpp", "hh", "s", "kt", "scala", "cs", "go", "hs", "ml", "ts", "scm", "ss", "mk", "sql", "r", "asm",
    "swift", "hxx", "tpp", "inc",
];
/// Documents into which a program, or a link to one, may have been pasted.
const RICH_DOCUMENTS: &[&str] =
    &["pdf", "doc", "docx", "odt", "rtf", "pages", "html", "htm", "url", "webloc"];
const OTHER_DOCUMENTS: &[&str] = &["txt", "md", "csv", "tsv", "xls", "xlsx", "ods"];

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

pub fn same_extension(one: &Path, other: &Path) -> bool {
    one.extension().unwrap_or_default().eq_ignore_ascii_case(other.extension().unwrap_or_default())
}

fn language_kind(path: &Path) -> Option<LanguageKind> {
    Some(language::ALL.iter().find(|language| has_extension(path, language.extensions))?.kind)
}

pub fn is_c_or_cpp(path: &Path) -> bool {
    language_kind(path) == Some(LanguageKind::Linked)
}

pub fn is_java(path: &Path) -> bool {
    language_kind(path) == Some(LanguageKind::Java)
}

pub fn is_script(path: &Path) -> bool {
    language_kind(path) == Some(LanguageKind::Script) || has_extension(path, OTHER_SCRIPTS)
}

pub fn is_code(path: &Path) -> bool {
    language_kind(path).is_some() || has_extension(path, OTHER_SCRIPTS) || has_extension(path, OTHER_CODE)
}

pub fn is_makefile(path: &Path) -> bool {
    resembles(path, Path::new("Makefile")) || path.ends_with("GNUmakefile")
}

pub fn is_rich_document(path: &Path) -> bool {
    has_extension(path, RICH_DOCUMENTS)
}

pub fn is_document(path: &Path) -> bool {
    let is_named = |name: &str| path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name));
    is_rich_document(path)
        || is_named("readme")
        || (has_extension(path, OTHER_DOCUMENTS) && !is_named("CMakeLists.txt") && !is_makefile(path))
}

/// Whether it, or a folder that it is in, starts with a dot.
pub fn is_dotted(path: &Path) -> bool {
    path.iter().any(|part| part.as_encoded_bytes().starts_with(b"."))
}

/// What macOS and Windows add to a folder.
pub fn is_os_junk(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b"._")
        || ["__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"].iter().any(|os_junk| name == *os_junk)
}

/// Whether it lies among the packages that npm installed.
pub fn is_in_node_modules(path: &Path) -> bool {
    path.iter().any(|part| part == "node_modules")
}

pub fn parent(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

/// A name as text, with the accents that macOS stores apart joined to their letters.
pub fn text_of(name: &OsStr) -> String {
    name.to_str().map_or_else(|| escape_control(name.as_encoded_bytes()), |text| text.nfc().collect())
}

pub fn composed(path: &Path) -> PathBuf {
    path.to_str()
        .filter(|text| !text.is_ascii())
        .map_or(path.into(), |text| String::from_iter(text.nfc()).into())
}

/// `game.c` for Canvas's `game-1.c` and a browser's `game (1).c`. Any other path is unchanged.
/// Where there are several dots, the number may be before the first, as in `work-1.tar.gz`.
pub fn unnumbered(path: &Path) -> PathBuf {
    let plain = unnumbered_at_last_dot(path);
    let parts = path.file_name().and_then(OsStr::to_str).and_then(|name| name.split_once('.'));
    match parts {
        // `tool-1.2.jar` has a version, and no copy's number.
        Some((first, rest)) if plain == path && !first.is_empty() && !rest.starts_with(char::is_numeric) => {
            path.with_file_name(format!("{}.{rest}", unnumbered_at_last_dot(Path::new(first)).display()))
        }
        _ => plain,
    }
}

fn unnumbered_at_last_dot(path: &Path) -> PathBuf {
    fn shorter(stem: &str) -> Option<&str> {
        let (rest, number) = match stem.strip_suffix(')') {
            Some(open) => open.rsplit_once('(').map(|(rest, number)| (rest.trim_end(), number))?,
            None => stem.rsplit_once('-')?,
        };
        (!rest.is_empty() && number.len() <= 2 && is_number(number)).then_some(rest)
    }
    let Some(mut stem) = path.file_stem().and_then(OsStr::to_str).and_then(shorter) else {
        return path.into();
    };
    while let Some(rest) = shorter(stem).filter(|rest| !rest.ends_with('.')) {
        stem = rest;
    }
    if stem.ends_with('.') {
        return path.into();
    }
    let mut name = OsStr::new(stem).to_owned();
    name.extend(path.extension().into_iter().flat_map(|extension| [OsStr::new("."), extension]));
    path.with_file_name(name)
}

/// Digits, with no zero in front.
pub fn is_number(text: &str) -> bool {
    !text.is_empty() && !text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether the file has the wanted name, but for capitals, a copy's number or the `.txt` that Notepad adds.
pub fn resembles(file: &Path, wanted: &Path) -> bool {
    let (Some(name), Some(wanted)) = (file.file_name(), wanted.file_name()) else { return false };
    let same = |name: &OsStr| match (name.to_str(), wanted.to_str()) {
        (Some(name), Some(wanted)) if !wanted.is_ascii() => {
            name.to_lowercase().nfc().eq(wanted.to_lowercase().nfc())
        }
        _ => name.eq_ignore_ascii_case(wanted),
    };
    let plain = unnumbered(Path::new(name));
    // `hw-4-1.c` is a copy of `hw-4.c`.
    let once =
        Path::new(name).file_stem().and_then(OsStr::to_str).and_then(|stem| stem.rsplit_once(['-', '(']));
    let is_copy = once.is_some_and(|(rest, _)| {
        plain != name
            && same_extension(file, Path::new(wanted))
            && Path::new(wanted).file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(rest.trim_end()))
    });
    // `game.txt` is more likely about the program `game` than a copy of it.
    let is_program = Path::new(wanted).extension().is_none() && !wanted.eq_ignore_ascii_case("makefile");
    same(name)
        || same(plain.as_os_str())
        || is_copy
        || (has_extension(&plain, &["txt"]) && !is_program && plain.file_stem().is_some_and(same))
}

/// A path in a message.
pub fn clip_path(path: impl AsRef<Path>) -> String {
    clip(path.as_ref().as_os_str().as_encoded_bytes(), 100)
}

pub fn list_paths(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> String {
    abbreviate_list(&paths.into_iter().map(clip_path).collect::<Vec<_>>(), 8)
}
